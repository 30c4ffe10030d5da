"""A placed edit: the characters of a record that it would replace."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from rulebinder.errata.reasons import Reason
from rulebinder.model.draft import Slot
from rulebinder.model.record import Record
from rulebinder.text.align import shared_end, shared_start
from rulebinder.text.sentences import FINAL_STOPS
from rulebinder.text.words import forms, words_in

BODY, TITLE = Slot("text"), Slot("title")
# Gives a text of a record: as printed, or as errata have left it so far.
View = Callable[[Record, Slot], str]
_FEW_WORDS = 3  # in so few, a change of capitals or marks is the point of the entry


@dataclass(frozen=True, slots=True)
class TextRange:
    """A range of one of a record's texts."""

    record: Record
    slot: Slot
    whole: str
    start: int
    end: int

    @staticmethod
    def of(record: Record, slot: Slot, view: View) -> "TextRange":
        text = view(record, slot)
        return TextRange(record, slot, text, 0, len(text))

    @property
    def text(self) -> str:
        return self.whole[self.start : self.end]

    @property
    def before(self) -> str:
        return self.whole[: self.start]

    @property
    def after(self) -> str:
        return self.whole[self.end :]

    @property
    def key(self) -> tuple[str, Slot]:
        return self.record.id, self.slot

    def at(self, start: int, end: int) -> "TextRange":
        return replace(self, start=start, end=end)

    def part(self, start: int, end: int) -> "TextRange":
        """A part of the passage, by offsets into its own text."""
        return self.at(self.start + start, self.start + end)

    def holds(self, other: "TextRange") -> bool:
        return self.key == other.key and self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "TextRange") -> bool:
        return self.key == other.key and self.start < other.end and other.start < self.end


@dataclass(frozen=True, slots=True)
class Splice:
    place: TextRange
    new: str

    def narrowed(self) -> "Splice":
        """The splice without the whole words that stay the same at either end."""
        old, new = self.place.text, self.new
        head = shared_start(old, new)
        head = min(_outside_words(old, head)[0], _outside_words(new, head)[0])
        tail = shared_end(old[head:], new[head:])
        tail = min(len(text) - _outside_words(text, len(text) - tail)[1] for text in (old, new))
        return Splice(self.place.part(head, len(old) - tail), new[head : len(new) - tail])


def _outside_words(text: str, at: int) -> tuple[int, int]:
    """The ends of the word that an offset is inside, or else the offset twice."""
    return next(((w.start, w.end) for w in words_in(text) if w.start < at < w.end), (at, at))


@dataclass(slots=True)
class Plan:
    """The splices that carry out an entry, or a doubt. With neither, the rule already reads so."""

    splices: list[Splice] = field(default_factory=list)
    doubt: Reason | None = None
    is_partial: bool = field(default=False, compare=False)  # the splices leave something out
    is_partly_made: bool = field(default=False, compare=False)  # the rule obeys one command already

    def add(self, other: "Plan") -> None:
        self.doubt = self.doubt or other.doubt
        self.splices += other.splices


def printed(record: Record, slot: Slot) -> str:
    if slot.row is not None and slot.column is not None:
        assert record.table
        return record.table.grid[slot.row][slot.column]
    return record.text if slot == BODY else record.title or ""


def cells(record: Record) -> Iterator[Slot]:
    for row, texts in enumerate(record.table.grid if record.table else []):
        yield from (Slot("table", row, column) for column in range(len(texts)))


def spliced(text: str, splices: Iterable[Splice]) -> str:
    pieces, end = [], 0
    for splice in sorted(splices, key=lambda splice: (splice.place.start, splice.place.end)):
        pieces += [text[end : splice.place.start], splice.new]
        end = max(end, splice.place.end)
    return "".join(pieces) + text[end:]


def replacement(place: TextRange, new: str) -> Plan:
    """The new words, with a capital where the old had one only for opening a sentence."""
    if opens_sentence(place) and place.text[:1].isupper():
        new = new[:1].upper() + new[1:]
    is_same = forms(place.text) == forms(new) and (
        place.text == new or len(forms(new)) > _FEW_WORDS
    )
    return Plan([] if is_same else [Splice(place, new)])


def removal(place: TextRange) -> Plan:
    """Deletes a passage with its spare space or separator, and restores a capital."""
    start, end, whole = place.start, place.end, place.whole
    before, after = place.before, place.after
    if not before.rstrip(" ") or before.rstrip(" ").endswith("\n") or opens_sentence(place):
        if after.strip() and not (after[0] == "\n" and before.rstrip(" ")[-1:] not in "\n"):
            gap = len(after) - len(after.lstrip(" \n,;:"))
            if after[:gap].count("\n") > len(before) - len(before.rstrip("\n")) > 0:
                return Plan([Splice(place.at(len(before.rstrip()), end), "")])
            first = whole[end + gap : end + gap + 1]
            capital = first.upper() if place.text[:1].isupper() and first.islower() else ""
            return Plan([Splice(place.at(start, end + gap + len(capital)), capital)])
        return Plan([Splice(place.at(len(before.rstrip()), end), "")])
    if before.endswith("(") and after.startswith(")"):
        return removal(place.at(start - 1, end + 1))
    if before.endswith(("(", "[")):
        return Plan([Splice(place.at(start, len(whole) - len(after.lstrip(" ,;"))), "")])
    strips = " ,;" if after[:1] in (".", ",", ";", ")", "") else " "
    return Plan([Splice(place.at(len(before.rstrip(strips)), end), "")])


def opens_sentence(place: TextRange) -> bool:
    before = place.before.rstrip(" ").rstrip('"”’)')
    return not before or before[-1] in f"{FINAL_STOPS}\n"
