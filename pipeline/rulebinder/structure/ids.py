"""Record ids. They come from printed numbers and titles, and from the words as a last resort.

An id is the work's id, a slash and a name. A name is letters, digits, dots and hyphens, and
"--" joins a record's own name to that of the record that qualifies it.
"""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import count

from rulebinder.model.draft import Draft, DraftRecord
from rulebinder.model.ids import digest, slug
from rulebinder.text.numbers import Number, Path, parse, shape

_LONGEST_QUALIFIER = 70  # characters; a longer name is shortened, to keep ids readable
_LOOK_AHEAD = 6  # records; enough to tell a new part from a page out of order
_Lineage = tuple[DraftRecord, ...]
_LONGEST_PART = 40  # characters of a title or a number; stored ids depend on this
_DIGEST_LENGTH = 6  # characters; stored ids depend on this
_USED_AGAIN = 1 / 3  # of those records; if so many repeat a number, a new part has begun


def assign_ids(draft: Draft, work_id: str, strays: Container[DraftRecord] = ()) -> None:
    """Names each record that has no id yet. Ids that are already given stay as they are.

    `strays` are out of sequence, and leave their number's id to a record that is in sequence.
    """
    _IdMaker(draft, work_id, strays).name_all(draft.records, ())


class _IdMaker:
    def __init__(self, draft: Draft, work_id: str, strays: Container[DraftRecord]) -> None:
        self.work_id, self.strays = work_id, strays
        self.in_sequence = [r for r in draft.walk() if _is_numbered(r) and r not in strays]
        self.places = {record: at for at, record in enumerate(self.in_sequence)}
        self.first_places = {r.number.text: self.places[r] for r in reversed(self.in_sequence)}
        self.taken = {record.id for record in draft.walk() if record.id}
        self.repeats: dict[str, int] = {}
        # For each style of number: the last outermost one, what held it, and the current part.
        self.last: dict[str, tuple[Path, _Lineage, str]] = {}
        self.part = ""

    def name_all(self, records: Sequence[DraftRecord], above: _Lineage) -> None:
        for record in records:
            if _is_numbered(record):
                name = self._by_number(record, above)
            else:
                name = _by_words(record, above[-1] if above else None)
            if not record.id:
                record.id = self._unique(f"{self.work_id}/{name}", record)
                self.taken.add(record.id)
            self.name_all(record.children, (*above, record))

    def _by_number(self, record: DraftRecord, above: _Lineage) -> str:
        own = _safe(re.sub(r"[)\]]?(?: ?[(\[]|\.)", ".", record.number.text))
        number = parse(record.number.text)
        if any(holder.kind == "erratum" for holder in above):
            return _qualified(next(holder for holder in above if holder.kind == "erratum"), own)
        # A lettered chapter is a heading to the rules in it, which count on or restart under it.
        if not any(_is_numbered(holder) and holder.kind != "section" for holder in above):
            if record not in self.strays:
                self._note_restart(record, number, above)
        elif not _names_itself(record, number):
            parent = above[-1]
            return f"{_name(parent)}.{own}" if _is_numbered(parent) else _qualified(parent, own)
        return f"{self.part}--{own}" if self.part else own

    def _note_restart(self, record: DraftRecord, number: Number | None, above: _Lineage) -> None:
        """Once numbers go back under a new heading, that heading qualifies them all."""
        text = record.number.text
        if number:
            style, order = (
                f"{record.kind} {_names_itself(record, number)} {number.prefix}",
                number.case_path,
            )
            begins = all(part <= 1 for part in order)
        else:
            begins = text in ("A", "a", "I", "i")
            style, order = f"letters {text.isupper()}", (1,)
        last, holders, part = self.last.get(style, ((), above, ""))
        goes_back = order[:1] < last[:1] or (begins and order <= last)
        if goes_back and self._uses_numbers_again(record):
            part = next((_qualifier(holder) for holder in above if holder not in holders), part)
        self.last[style] = order, above, part
        self.part = part

    def _uses_numbers_again(self, record: DraftRecord) -> bool:
        """Whether those from here on have been given before. If not, pages are out of order."""
        start = self.places[record]
        ahead = self.in_sequence[start : start + _LOOK_AHEAD]
        alike = [r.number.text for r in ahead if shape(r.number.text) == shape(record.number.text)]
        return sum(self.first_places[number] < start for number in alike) >= _USED_AGAIN * len(
            alike
        )

    def _unique(self, wanted: str, record: DraftRecord) -> str:
        names = (name for name in self._names(wanted, record) if name not in self.taken)
        return next(names)

    def _names(self, wanted: str, record: DraftRecord) -> Iterator[str]:
        if record not in self.strays or record.number.text not in self.first_places:
            yield wanted
        if (
            record.number.text
            and record.kind != "erratum"
            and (title := slug(record.title.text, _LONGEST_PART))
        ):
            yield f"{wanted}-{title}"
        by_words = wanted if wanted.endswith(_digest(record)) else f"{wanted}-{_digest(record)}"
        yield by_words
        # Only records that are the same word for word are told apart by counting.
        for nth in count(self.repeats.get(by_words, 2)):
            self.repeats[by_words] = nth + 1
            yield f"{by_words}-{nth}"


def _is_numbered(record: DraftRecord) -> bool:
    return record.kind in ("section", "rule", "paragraph") and bool(record.number.text)


def _names_itself(record: DraftRecord, number: Number | None) -> bool:
    """Whether the number is enough to find the record, as 4.2 and 021 are and "b" is not."""
    if number is None:
        return len(record.number.text) > 2 and not record.number.text.isalpha()
    return (
        record.kind == "paragraph" or len(number.digits) > 1 or bool(number.prefix or number.suffix)
    )


def _by_words(record: DraftRecord, parent: DraftRecord | None) -> str:
    title = slug(record.title.text)
    match record.kind:
        case "furniture":
            return f"furniture-{_digest(record)}"
        case "erratum":
            own = _safe(record.number.text) if record.number.text else title or _digest(record)
            return _qualified(parent, f"erratum-{own}")
        case "footnote" if record.number.text.isalnum():
            return _qualified(parent, f"footnote-{_safe(record.number.text)}")
        case "section" | "rule" | "paragraph" if title:
            # A title such as "1944" must not pass for a number.
            return _qualified(parent, title if re.search("[a-z]{2}", title) else f"section-{title}")
        case "section" if not record.title.text and parent is None:
            return "opening"
        case "table":
            return _qualified(parent, f"table-{title}" if title else "table")
    return _qualified(parent, f"{record.kind}-{title or _digest(record)}")


def _name(record: DraftRecord) -> str:
    return record.id.partition("/")[2]


def _qualifier(record: DraftRecord) -> str:
    name = _name(record)
    if len(name) <= _LONGEST_QUALIFIER:
        return name
    own = name.rpartition("--")[2][:_LONGEST_PART].rstrip("-.")
    return f"{own}-{digest(name, length=_DIGEST_LENGTH)}"


def _qualified(parent: DraftRecord | None, own: str) -> str:
    return f"{_qualifier(parent)}--{own}" if parent else own


def _safe(number: str) -> str:
    dotted = re.sub(r"(?<=[0-9])[(/]", ".", number)
    return re.sub(r"[^A-Za-z0-9.]+", "-", dotted)[:_LONGEST_PART].strip("-.") or digest(
        number, length=_DIGEST_LENGTH
    )


def _digest(record: DraftRecord) -> str:
    words = [text.text for _, text in record.texts()]
    if not any(words) and record.children:
        words = [text.text for _, text in record.children[0].texts()]
    return digest(*" ".join(words).split(), length=_DIGEST_LENGTH)
