"""One text of a record in each view, with its references, fixes and doubts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulebinder.export.display.alignment import Alignment, Edit
from rulebinder.export.display.tied_works import TiedWorks
from rulebinder.model.draft import Slot
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.link import Link, LinkField
from rulebinder.model.record import Record, Style
from rulebinder.model.stored import TextField

View = Literal["in-force", "changes", "printed"]
# What errata alone changed: marked in the text in force, or tracked with the old words put back.
ErrataView = Literal["marked", "tracked"]
Change = Literal["added", "removed"]

_AMENDED: dict[TextField, LinkField] = {
    "title": "amended_title",
    "text": "amended",
    "table": "amended_table",
}
_DRIFT = 40  # how far a transcriber's own fixes may have moved a word from its read offset


class MarkedStretch(NamedTuple):
    """A range of a text, and what is known about it."""

    start: int
    end: int
    subject: Link | Style | Fix | Doubt | Change

    def moved(self, alignment: Alignment) -> "MarkedStretch":
        return MarkedStretch(*alignment.span(self.start, self.end), self.subject)


class Shown(NamedTuple):
    text: str
    stretches: list[MarkedStretch]


@dataclass(slots=True)
class Layers:
    """`notes` are ranges of `printed`; `amended_links` of `amended`; the others of `text`."""

    printed: str
    text: str
    amended: str
    fixed: Alignment = field(default_factory=Alignment)
    notes: list[MarkedStretch] = field(default_factory=list)
    links: list[MarkedStretch] = field(default_factory=list)
    styles: list[MarkedStretch] = field(default_factory=list)
    amended_links: list[MarkedStretch] = field(default_factory=list)

    def shown(self, view: View | ErrataView) -> Shown:
        match view:
            case "printed":
                back = self.fixed.reversed()
                moved = [each.moved(back) for each in (*self.links, *self.styles)]
                return Shown(self.printed, [*moved, *self.notes])
            case "in-force":
                return self._in_force()
            case "marked":
                return self._marked()
            case "changes" if self.amended == self.text:
                return self._with_restored(self.printed, self.fixed)
        old = self.printed if view == "changes" else self.text
        return self._with_restored(old, Alignment.between(old, self.amended))

    def _in_force(self) -> Shown:
        notes = [each.moved(self.fixed) for each in self.notes]
        if self.amended == self.text:
            return Shown(self.text, [*self.links, *self.styles, *notes])
        amending = Alignment.between(self.text, self.amended)
        kept = (m for m in (*self.styles, *notes) if not amending.touches(m.start, m.end))
        return Shown(self.amended, [*self.amended_links, *(m.moved(amending) for m in kept)])

    def _marked(self) -> Shown:
        """The text in force with its changes marked. A deletion is an empty stretch."""
        changes = (
            MarkedStretch(start, end, "added" if end > start else "removed")
            for _, _, start, end in Alignment.between(self.text, self.amended).edits
        )
        return Shown(self.amended, [*self._in_force().stretches, *changes])

    def _with_restored(self, old: str, changes: Alignment) -> Shown:
        """The text in force, with what it replaced put back before each change."""
        pieces, stretches, restored = [], [], []
        done = shift = 0
        for start, end, new_start, new_end in changes.edits:
            pieces += [self.amended[done:new_start], old[start:end]]
            at, length = new_start + shift, end - start
            if length:
                stretches.append(MarkedStretch(at, at + length, "removed"))
                restored.append(Edit(new_start, new_start, at, at + length))
            if new_end > new_start:
                stretches.append(
                    MarkedStretch(at + length, at + length + new_end - new_start, "added")
                )
            done, shift = new_start, shift + length
        widening = Alignment(tuple(restored))
        stretches += (each.moved(widening) for each in self._in_force().stretches)
        return Shown("".join(pieces) + self.amended[done:], stretches)


def compared(old: str, new: str) -> Shown:
    """Both wordings in one text."""
    return Layers(old, old, new).shown("changes")


class RecordLayers:
    """Sorts what is known about a record by the text that it belongs to."""

    def __init__(self, record: Record, tied: TiedWorks) -> None:
        self._record = record
        self._emphasis: dict[tuple[int | None, int | None], list[Style]] = {
            (cell.row, cell.column): cell.styles for cell in record.cell_styles
        }
        self._fixes: dict[Slot, list[Fix]] = defaultdict(list)
        self._doubts: dict[Slot, list[Doubt]] = defaultdict(list)
        self._links: dict[tuple[str, int | None, int | None], list[Link]] = defaultdict(list)
        for fix in tied.fixes[record.id]:
            self._fixes[Slot(fix.field, fix.row, fix.column)].append(fix)
        for doubt in tied.doubts[record.id]:
            self._doubts[Slot(doubt.field, doubt.row, doubt.column)].append(doubt)
        for link in tied.links[record.id]:
            self._links[link.field, link.row, link.column].append(link)

    def of(
        self,
        slot: Slot,
        printed: str | None,
        text: str,
        amended: str | None,
        row: int | None = None,
    ) -> Layers:
        """The layers of one text.

        None stands for a layer that equals `text`. `row` is a cell's in the amended table.
        """
        printed = text if printed is None else printed
        fixes = self._fixes[slot]
        in_cell = self._emphasis.get((slot.row, slot.column), [])
        styles = self._record.styles if slot.field == "text" else in_cell
        amended_links = self._links[_AMENDED.get(slot.field, ""), row, slot.column]
        doubts = (MarkedStretch(d.start, d.start + len(d.word), d) for d in self._doubts[slot])
        return Layers(
            printed=printed,
            text=text,
            amended=text if amended is None else amended,
            fixed=Alignment.of_fixes(fix for fix in fixes if not fix.changes_reading),
            notes=[*_fix_stretches(printed, fixes), *doubts],
            links=[MarkedStretch(link.start, link.end, link) for link in self._links[slot]],
            styles=[MarkedStretch(style.start, style.end, style) for style in styles],
            amended_links=[MarkedStretch(link.start, link.end, link) for link in amended_links],
        )


def _fix_stretches(printed: str, fixes: Sequence[Fix]) -> Iterator[MarkedStretch]:
    reading = Alignment.of_fixes(fix for fix in fixes if fix.changes_reading)
    for fix in fixes:
        if fix.status == "rejected":
            continue
        start, end = fix.start, fix.end
        if fix.changes_reading:
            words = fix.after if fix.status == "applied" else fix.before
            start = _nearest(printed, words, reading.span(start, end)[0])
            end = start + len(words)
        yield MarkedStretch(start, end, fix)


def _nearest(text: str, words: str, expected: int) -> int:
    if text.startswith(words, expected):
        return expected
    around = range(max(expected - _DRIFT, 0), expected + _DRIFT)
    found = (start for start in around if text.startswith(words, start))
    return min(found, key=lambda start: abs(start - expected), default=expected)
