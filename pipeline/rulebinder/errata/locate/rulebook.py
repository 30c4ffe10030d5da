"""An index of a work whose rules a sheet's entries may concern."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from rulebinder.errata.split.regions import SHEET_KINDS
from rulebinder.errata.vocabulary import pattern, says
from rulebinder.model.document import Document
from rulebinder.model.record import Record
from rulebinder.text import numbers
from rulebinder.text.align import occurrences
from rulebinder.text.words import stems

_NEVER_TARGETS = ("erratum", "furniture", "footnote", "figure")


def digits(number: str) -> str:
    """A number without its prefix, leading zeros or final ".0": r021 is 21, and 7.0 is 7."""
    return re.sub(r"^(?:[a-z]{1,2}\.)?0*(?=\d)|(?:\.0+)+$", "", numbers.key(number))


def name_key(title: str) -> tuple[str, ...]:
    return tuple(
        "table" if word == "chart" else word
        for word in stems(re.sub(r"(?i)\btables?\b", "chart", title))
    )


def part_words(title: str) -> frozenset[str]:
    return frozenset(name_key(pattern("heading.any_part").sub(" ", title)))


class Rulebook:
    """A work's own rules, without its errata."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.records: dict[str, Record] = {}
        self.children: dict[str | None, list[Record]] = defaultdict(list)
        self.by_number: dict[str, list[Record]] = defaultdict(list)
        self.by_digits: dict[str, list[Record]] = defaultdict(list)
        self.by_name: dict[tuple[str, ...], list[Record]] = defaultdict(list)
        self.parts: set[frozenset[str]] = set()
        hidden = _errata_sections(document.records, document.work.kind in SHEET_KINDS)
        for record in document.records:
            if record.kind not in _NEVER_TARGETS and record.id not in hidden:
                self.add(record)

    def add(self, record: Record) -> None:
        self.records[record.id] = record
        self.children[record.parent].append(record)
        if record.number:
            for number in dict.fromkeys([record.number, self._outline_number(record)]):
                self.by_number[numbers.key(number)].append(record)
                self.by_digits[digits(number)].append(record)
        is_cover = not (record.parent or record.number) and record.title == self.document.work.title
        if record.title and not is_cover:
            self.by_name[name_key(record.title)].append(record)
        if record.title and "." not in (record.number or "") and (key := part_words(record.title)):
            self.parts.add(key)

    def _outline_number(self, record: Record) -> str:
        """In an outline that restarts, the number with those above it: VII.A.1."""
        if record.number and "." in record.number:
            return record.number
        return ".".join([above.number for above in self.lineage(record) if above.number][::-1])

    def lineage(self, record: Record) -> Iterator[Record]:
        above: Record | None = record
        while above:
            yield above
            above = self.records.get(above.parent or "")

    def family(self, record: Record) -> list[Record]:
        return [record, *(r for child in self.children[record.id] for r in self.family(child))]

    @cached_property
    def _records_with(self) -> dict[str, list[Record]]:
        index: dict[str, list[Record]] = defaultdict(list)
        for record in self.records.values():
            cells = [cell for row in record.table.grid for cell in row] if record.table else []
            for word in set(stems(" ".join([record.title or "", record.text, *cells]))):
                index[word].append(record)
        return index

    def using(self, word: str) -> list[Record]:
        """The records that have a word with this stem."""
        return self._records_with.get(word, [])

    def uses(self, word: str) -> bool:
        return bool(self.using(word))

    def respelt(self, words: str, family: Sequence[Record]) -> str:
        """Quoted words, with the fixes that have since been applied to the rule."""
        ids = {record.id for record in family}
        for fix in self.document.fixes:
            if fix.record in ids and fix.status == "applied" and fix.after:
                for start, end in reversed(occurrences(fix.before, words)):
                    words = words[:start] + fix.after.strip(".,;:") + words[end:]
        return words


def _errata_sections(records: Sequence[Record], is_sheet: bool) -> set[str]:
    """What stands under an entry, and the headings that stand over nothing but entries."""
    by_id = {record.id: record for record in records}
    heads_entries = {record.parent for record in records if record.kind == "erratum"}
    inside: set[str] = set()
    over_entries: set[str] = set()
    over_rules: set[str] = set()
    for record in records:
        parent = by_id.get(record.parent or "")
        if parent and (parent.kind == "erratum" or parent.id in inside):
            inside.add(record.id)
        elif record.kind == "erratum" or (
            record.kind in ("rule", "paragraph") and (record.text or record.id not in heads_entries)
        ):
            over = over_entries if record.kind == "erratum" else over_rules
            over.add(record.id)
            while parent and parent.id not in over:
                over.add(parent.id)
                announces = says(parent.title or "", "sheet.title", "sheet.title_if_alone")
                if announces and over is over_entries and not is_sheet:
                    break  # above it is the chapter that a book's errata happen to follow
                parent = by_id.get(parent.parent or "")
    return inside | (over_entries - over_rules)
