"""A printed contents list that disagrees with the body."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from rapidfuzz import fuzz, process

from rulebinder.check.naming import listing
from rulebinder.model.document import Document
from rulebinder.model.finding import Finding
from rulebinder.model.record import Record
from rulebinder.structure import conventions
from rulebinder.structure.contents import title_key
from rulebinder.structure.labels import NUMBERED
from rulebinder.structure.line_kinds import key_of
from rulebinder.text.lists import BULLETS

_PAGE = re.compile(r"\s\d{1,3}$")
_POINTS = re.compile(r"(?:\s|\D\.)\d{1,3}$|(?:\. ?){3}$")
_STRAY_PAGE = re.compile(r"^\d{1,3} (?=\[?\d)")
_PAGE_WORDS = frozenset(["page", "seite"])
_FEWEST_ENTRIES = 3  # lines; fewer are a running head
_MOST_ENTRIES = 500  # more is an index
_ALIKE = 80  # per cent; a contents list often shortens a heading
_MOSTLY_MARKED = 0.7  # share of entries with a number or a page
_ENTRIES_PER_FAULT = 3  # with more faults than one in so many, they are reported as one
_SHORTEST_INDEX = 10  # lines; a shorter list may be in order by chance
_ALPHABETICAL = 0.75  # share of lines; an index has sub-entries out of order


def check_contents(document: Document) -> Iterator[Finding]:
    lists = [record for record in document.records if _is_contents(record)]
    if not lists:
        return
    body = _Body(document)
    for record in lists:
        lines = [
            _STRAY_PAGE.sub("", line.strip(f" {BULLETS}")) for line in record.text.splitlines()
        ]
        entries = [line for line in lines if not _heads_list(line)]
        # Where entries have a number or a page, a line with neither is an imprint or a wrapped end.
        marked = [entry for entry in entries if _number(entry) or _POINTS.search(entry)]
        entries = marked if len(marked) > _MOSTLY_MARKED * len(entries) else entries
        faults = [fault for entry in entries if (fault := body.fault_of(entry))]
        # A list that mostly disagrees is badly read, or is the list of another booklet.
        if len(faults) > len(entries) / _ENTRIES_PER_FAULT:
            faults = [f"{len(faults)} of its {len(entries)} entries match no heading"]
        if faults:
            yield Finding(
                code="contents-mismatch",
                record=record.id,
                message=f"The contents list disagrees with the body: {listing(faults)}",
                remedy="Look for a missed page or heading. If the list is wrong, dismiss this.",
            )


def _heads_list(line: str) -> bool:
    """Whether a line is the list's heading, or that of its columns: "Section  Page"."""
    words = key_of(line).split()
    heads_columns = len(words) <= 2 and not _PAGE_WORDS.isdisjoint(words)
    return heads_columns or title_key(line) in conventions.CONTENTS


def _number(entry: str) -> str:
    label = NUMBERED.match(entry)
    return label["number"] if label and not entry[label.end() :][:1].isdigit() else ""


def _is_contents(record: Record) -> bool:
    lines = record.text.splitlines()
    if record.kind != "furniture" or not _FEWEST_ENTRIES <= len(lines) <= _MOST_ENTRIES:
        return False
    # An index has its sub-entries in any order, so only initials are compared, of long lists.
    initials = [title_key(line)[:1] for line in lines if not line[:1].islower()]
    in_order = sum(a <= b for a, b in pairwise(initials))
    alphabetical = len(initials) > _SHORTEST_INDEX and in_order > _ALPHABETICAL * len(initials)
    return title_key(lines[0]) not in conventions.INDEX and not alphabetical


class _Body:
    def __init__(self, document: Document) -> None:
        records = [record for record in document.records if record.kind != "furniture"]
        self.by_number: dict[str, list[str]] = defaultdict(list)
        self.numbers: dict[str, str | None] = {}  # by title
        for record in records:
            opening = key_of(record.title or record.text[:80])
            self.numbers.setdefault(opening, record.number)
            if record.number:
                self.by_number[record.number.removesuffix(".0")].append(opening)
        # A heading that was not recognised is still in the text, at the start of a line.
        self.openings = {
            title_key(line[:80])
            for record in document.records
            if not _is_contents(record)
            for line in record.text.splitlines()
        }
        self.openings |= {*self.numbers, key_of(document.work.title)}

    def fault_of(self, entry: str) -> str | None:
        key = title_key(_PAGE.sub("", entry))
        if not key or not key.strip("0123456789 ") or entry[0].islower():
            return None
        number = _number(entry)
        shown = re.sub(r"[.·…_ ]{4,}\S*$", "", entry)[:60]
        if number and self.by_number:
            titles = self.by_number.get(number.removesuffix(".0"), [])
            if any(fuzz.token_set_ratio(key, title) >= _ALIKE for title in titles):
                return None
            if elsewhere := self.numbers.get(key):
                return f"“{shown}” is numbered {elsewhere} there"
            if titles:
                return None if self._has(key) else f"“{shown}” has another title there"
        if title_key(entry) in self.openings or self._has(key):
            return None
        return f"“{shown}” is not there"

    def _has(self, key: str) -> bool:
        if key in self.openings:
            return True
        titles = self.numbers.keys()
        return bool(process.extractOne(key, titles, scorer=fuzz.token_set_ratio, score_cutoff=90))
