"""One work's records, by the numbers, names and pages that a reference can give."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rulebinder.model.document import Document
from rulebinder.model.record import Record
from rulebinder.references import cues, number_forms
from rulebinder.references.names import (
    Name,
    division_key,
    division_of,
    is_signpost,
    names_of,
    part_words,
    short_names_of,
)
from rulebinder.text.numbers import key as number_key
from rulebinder.text.numbers import shape
from rulebinder.text.numbers import steps as number_steps

MOST_CANDIDATES = 50  # records; bounds the work when a damaged book repeats one number

_NUMBERED = ("section", "rule", "paragraph")
_CODE = re.compile(r"[A-Za-z]{1,3}-?\d+|[\d/-]+")  # no path, though it has two parts
_TABLE_CODE = re.compile(r"[A-Z]{1,2}-?\d{1,2}\b")
_ITEM_LABEL = re.compile(r"(?:^|\s)[(\[]?(\w{1,4})[.)\]](?=\s)")


class RecordIndex:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.records = {record.id: record for record in document.records}
        self.by_name: dict[Name, list[Record]] = defaultdict(list)
        self._by_number: dict[str, list[Record]] = defaultdict(list)
        self._within: dict[tuple[str | None, str], list[Record]] = defaultdict(list)
        self._tables: dict[str, list[Record]] = defaultdict(list)
        self._by_digits: dict[str, list[str]] = defaultdict(list)
        self._divisions: dict[tuple[str, str], list[Record]] = defaultdict(list)
        self._in_chapter: dict[tuple[str, str], list[Record]] = defaultdict(list)
        self._holds_table = {r.parent for r in document.records if r.table}
        self._found: dict[str, list[Record]] = {}
        self._item_labels: dict[str, set[str]] = {}
        self.is_sheet = _is_sheet(document)
        for record in document.records:
            if record.kind not in ("furniture", "erratum", "footnote"):
                self._add(record)
        self._add_numbered_entries()
        numbered = [record for records in self._by_number.values() for record in records]
        self.families = {number_forms.family(record.number or "") for record in numbered}
        self.shapes = _shapes(numbered)
        paragraphs = [record.number or "" for record in numbered if record.kind == "paragraph"]
        sections = (key.partition(".")[0] for key in self._by_number if "." in key)
        counted = [int(section) for section in sections if section.isdigit()]
        self._first_section, self.last_section = min(counted, default=0), max(counted, default=0)
        self.has_paragraphs = bool(paragraphs)
        self.counts_straight_through = bool(numbered) and all(
            key.isdigit() and len(records) == 1 for key, records in self._by_number.items()
        )
        self.padded_families = {number_forms.family(n) for n in paragraphs if re.match(r"0\d\d", n)}
        self._repeats = Counter(
            number_forms.family(records[0].number or "")
            for records in self._by_number.values()
            if len({record.parent for record in records}) > 1
        )
        self._by_folio = _first_records_of_pages(document)

    def _add(self, record: Record) -> None:
        if not self.is_sheet and not is_signpost(record):
            for name in short_names_of(record):
                self.by_name[name].append(record)
            for name in names_of(record):
                self.by_name[name].append(record)
                if len(name) == 2 and name[0] in cues.TABLE:
                    self._tables[number_key(name[1])].append(record)
            if division := division_of(record):
                self._divisions[division].append(record)
            if self.shows_table(record) and (code := _TABLE_CODE.match(record.title or "")):
                self._tables[number_key(code[0])].append(record)
        if not record.number:
            return
        key = number_key(record.number)
        if record.kind == "table":
            self._tables[key].append(record)
        # A sheet's headings and questions are numbered too, but only its new rules are targets.
        if self.is_sheet and (record.kind == "section" or "." not in record.number):
            return
        if record.kind in _NUMBERED or "." in record.number:
            self._by_number[key].append(record)
            self._by_digits[record.number.replace(".", "")].append(record.id)
            holder = next((above.id for above in self.ancestors(record) if above.number), None)
            self._within[holder, key].append(record)
            if record.number[0].isdigit() and (letter := self._chapter_letter(record)):
                self._in_chapter[letter, key].append(record)

    def _chapter_letter(self, record: Record) -> str | None:
        for above in self.ancestors(record):
            name = above.number if above.kind == "section" else None
            name = name or (division_of(above) or ("", ""))[1]
            if len(name) == 1 and name.isalpha():
                return name.upper()
        return None

    def shows_table(self, record: Record) -> bool:
        return bool(record.table) or record.id in self._holds_table

    def division(self, noun: str, number: str) -> list[Record]:
        """The headings such as "Part II" or "Chapter Two"."""
        found = self._divisions.get(division_key(noun, number), [])
        return self.outer(found[:MOST_CANDIDATES])

    def _add_numbered_entries(self) -> None:
        """Entries with numbers of their own, such as A-6.1 on rule 6.1, are cited by them."""
        amended = {erratum.record: erratum.number for erratum in self.document.errata}
        for record in self.document.records:
            number, target = record.number or "", amended.get(record.id)
            if target and number[:1].isalpha() and number_key(number) != number_key(target):
                self._by_number[number_key(number)].append(record)

    def ancestors(self, record: Record) -> Iterator[Record]:
        while parent := self.records.get(record.parent or ""):
            yield parent
            record = parent

    def could_have(self, number: str) -> bool:
        """Whether the number is in the book's own scheme."""
        parts = number_forms.in_chapter(number) if self._in_chapter else None
        return number_forms.family(parts[1] if parts and "." in number else number) in self.families

    def begins_after(self, number: str) -> bool:
        """Whether its rules count on from another booklet's, which would hold this number."""
        section = number.partition(".")[0]
        return "." in number and section.isdigit() and 0 < int(section) < self._first_section > 2

    def restarts(self, number: str) -> bool:
        """Whether numbers like this one start again in each part; one repeat is a misprint."""
        return self._repeats[number_forms.family(number)] > 1

    def is_in_part(self, record: Record, part: frozenset[str]) -> bool:
        return any(part & part_words(above) for above in self.ancestors(record))

    def numbered(self, number: str) -> list[Record]:
        """The records with this number, or at this path, or that hold this lettered clause."""
        if number not in self._found:
            self._found[number] = self._look_up(number)[:MOST_CANDIDATES]
        return self._found[number]

    def _look_up(self, number: str) -> list[Record]:
        if self._in_chapter and (parts := number_forms.in_chapter(number)):
            letter, rule = parts
            keys = [*number_forms.spellings(rule), number_key(number_forms.without_clause(rule))]
            found = next(filter(None, (self._in_chapter.get((letter, key)) for key in keys)), [])
            return self.in_force(found)
        exact, other = number_forms.spellings(number)
        found = self._by_number.get(exact, [])
        if number.endswith(".0"):
            found = found or self.outermost(number)
        else:
            found = found + self._by_number.get(other, [])
        if len(steps := number_steps(number)) > 1 and not _CODE.fullmatch(number):
            found = found or self._at_path(steps)
        if not found and (base := number_forms.without_clause(number)) != number and len(base) > 2:
            found = self.numbered(base)
        return self.outer(self.in_force([r for r in found if r.kind in _NUMBERED] or found))

    def outer(self, records: Sequence[Record]) -> list[Record]:
        """The records, without those that stand under another of them."""
        ids = {record.id for record in records}
        return [r for r in records if ids.isdisjoint(above.id for above in self.ancestors(r))]

    def repunctuated(self, number: str) -> list[str]:
        """The ids of rules with the same digits and other dots: 11.2.3 for 11.23."""
        return self._by_digits.get(number.replace(".", ""), [])[:MOST_CANDIDATES]

    def outermost(self, number: str) -> list[Record]:
        keys = number_forms.spellings(number)
        return [r for key in keys for r in self._within.get((None, key), [])[:MOST_CANDIDATES]]

    def named(self, name: Name) -> list[Record]:
        found = self.in_force(self.by_name.get(name, [])[:MOST_CANDIDATES])
        exact = [record for record in found if name in names_of(record)]
        tables = [record for record in exact if name[-1] in cues.TABLE and self.shows_table(record)]
        return self.outer(tables or exact or found)

    def table(self, number: str) -> list[Record]:
        return self.in_force(self._tables.get(number_key(number), [])[:MOST_CANDIDATES])

    def page(self, folio: str) -> list[Record]:
        return self._by_folio.get(number_key(folio), [])

    def in_force(self, records: Sequence[Record]) -> list[Record]:
        """Each record once, and a replacement instead of what it replaces."""
        current = (self.records.get(record.replaced_by or "", record) for record in records)
        return list({record.id: record for record in current}.values())

    def _at_path(self, steps: list[str]) -> list[Record]:
        for size in range(len(steps) - 1, 0, -1):
            head = ".".join(steps[:size])
            found = self._by_number.get(head, [])
            if size == 1:
                # 4.2 is a path only in an outline; in a decimal book it is a rule that is missing.
                decimal = steps[1].isdigit() and "9.9" in self.families
                found = [] if decimal else self.outermost(head) or found
            if ends := [end for record in found for end in self._descend(record, steps[size:])]:
                return ends
        return []

    def _descend(self, record: Record, steps: list[str]) -> list[Record]:
        if not steps:
            return [record]
        if children := self._within.get((record.id, steps[0])):
            return [end for child in children for end in self._descend(child, steps[1:])]
        if record.id not in self._item_labels:
            self._item_labels[record.id] = set(_ITEM_LABEL.findall(record.in_force.casefold()))
        return [record] if self._item_labels[record.id].issuperset(steps) else []


def _shapes(records: Sequence[Record]) -> set[str]:
    """How the book writes its numbers. Running text may set a hyphen as a dash."""
    shapes = {shape(record.number or "") for record in records}
    return shapes | {each.replace("-", "–") for each in shapes}


def _is_sheet(document: Document) -> bool:
    """Whether the work is errata for another, rather than rules that end with their own."""
    kinds = Counter(record.kind for record in document.records)
    return (
        document.work.kind == "errata"
        or kinds["erratum"] > kinds["rule"] + kinds["paragraph"] + kinds["section"]
    )


def _first_records_of_pages(document: Document) -> dict[str, list[Record]]:
    """For each printed page number, the first record that begins there, or else runs over it."""
    begins: dict[tuple[str, int | None], Record] = {}
    crosses: dict[tuple[str, int | None], Record] = {}
    for record in document.records:
        if record.kind != "furniture":
            for nth, place in enumerate(record.places):
                (crosses if nth else begins).setdefault((place.file, place.page), record)
    first = crosses | begins
    by_folio = defaultdict(list)
    for page in document.pages:
        if page.folio and (page.file, page.page) in first:
            by_folio[number_key(page.folio)].append(first[page.file, page.page])
    return by_folio
