"""An index of the works that a sheet's entries may concern."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rulebinder.amend.vocabulary import terms
from rulebinder.amend.words import words
from rulebinder.model.document import Document
from rulebinder.model.record import Record
from rulebinder.text.numbers import bare

_PUNCTUATION = re.compile(
    r"(?<=\d)\.(?=[a-z])|(?<=[a-z])[.–-](?=\d)|(?<=[ivx])[.–-](?=[a-h])|[\s()]"
)
_NEVER_TARGETS = ("erratum", "furniture", "footnote", "figure")


def spelling(number: str) -> str:
    """A number without the punctuation that books differ in: 4.5(C) and 4.5.c are 4.5c."""
    return _PUNCTUATION.sub("", bare(number).casefold())


def digits(number: str) -> str:
    """A number without its prefix, leading zeros or final ".0": r021 is 21, and 7.0 is 7."""
    return re.sub(r"^[a-z]{0,2}0*(?=\d)|(?:\.0+)+$", "", spelling(number))


def name_key(title: str) -> tuple[str, ...]:
    return tuple(word.removesuffix("s") for word in words(title) if word not in ("the", "s"))


def part_words(title: str) -> frozenset[str]:
    return frozenset(name_key(terms("any_part").sub(" ", title)))


class Book:
    """A work's own rules, without its errata."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.records: dict[str, Record] = {}
        self.children: dict[str | None, list[Record]] = defaultdict(list)
        self.by_spelling: dict[str, list[Record]] = defaultdict(list)
        self.by_digits: dict[str, list[Record]] = defaultdict(list)
        self.by_name: dict[tuple[str, ...], list[Record]] = defaultdict(list)
        self.parts: dict[frozenset[str], set[str]] = defaultdict(set)
        hidden = _errata_sections(document.records)
        for record in document.records:
            if record.kind in _NEVER_TARGETS or record.id in hidden:
                continue
            self.add(record)

    def add(self, record: Record) -> None:
        self.records[record.id] = record
        self.children[record.parent].append(record)
        if record.number:
            for number in dict.fromkeys([record.number, self._outline_number(record)]):
                self.by_spelling[spelling(number)].append(record)
                self.by_digits[digits(number)].append(record)
        if record.title:
            self.by_name[name_key(record.title)].append(record)
            if "." not in (record.number or "") and (key := part_words(record.title)):
                self.parts[key].add(record.id)

    def _outline_number(self, record: Record) -> str:
        """In an outline that restarts, the number with those above it: VII.A.1."""
        path = [above.number for above in self.lineage(record) if above.number][::-1]
        if record.number and "." in record.number:
            return record.number
        return ".".join(path)

    def lineage(self, record: Record) -> Iterator[Record]:
        above: Record | None = record
        while above:
            yield above
            above = self.records.get(above.parent or "")

    def family(self, record: Record) -> list[Record]:
        return [record, *(r for child in self.children[record.id] for r in self.family(child))]


def _errata_sections(records: Sequence[Record]) -> set[str]:
    """What stands under an entry, and the headings that stand over nothing but entries."""
    by_id = {record.id: record for record in records}
    inside: set[str] = set()
    over_entries: set[str] = set()
    over_rules: set[str] = set()
    for record in records:
        parent = by_id.get(record.parent or "")
        if parent and (parent.kind == "erratum" or parent.id in inside):
            inside.add(record.id)
        elif record.kind in ("erratum", "rule", "paragraph"):
            over = over_entries if record.kind == "erratum" else over_rules
            over.add(record.id)
            while parent and parent.id not in over:
                over.add(parent.id)
                parent = by_id.get(parent.parent or "")
    return inside | (over_entries - over_rules)
