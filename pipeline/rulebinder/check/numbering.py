"""Numbers that are printed twice, skipped or out of order."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rulebinder.check.absent_numbers import disowned
from rulebinder.check.naming import listing
from rulebinder.model.document import Document
from rulebinder.model.finding import Finding
from rulebinder.model.record import Record
from rulebinder.text.numbers import parse, uses_case_system

_LONGEST_GAP = 9  # a wider one parts two series
_MOST_MISSING = 0.1  # of a series of look-up paragraphs; one with more is sparse by design
_BLOCK = 100  # numbers; a booklet may begin each part at the next hundred


class Counted(NamedTuple):
    """A number as the count that tells it from its siblings, and the text round that."""

    before: str
    value: int
    width: int
    after: str
    record: Record

    def spelt(self, count: int) -> str:
        return f"{self.before}{count:0{self.width}}{self.after}"


def check_numbering(document: Document) -> Iterator[Finding]:
    if document.work.kind == "errata":  # a sheet names only the rules that it changes
        return
    numbered = [
        record
        for record in document.records
        if record.number and record.kind in ("section", "rule", "paragraph")
    ]
    yield from _duplicates([record for record in numbered if not record.replaced_by])
    yield from _out_of_order(numbered)
    known = {_plain(record.number or "") for record in numbered if not _is_local(record)}
    absent = disowned(document)
    case_system = uses_case_system([record.number or "" for record in numbered])
    series: dict[tuple[object, ...], list[Counted]] = defaultdict(list)
    for record in numbered:
        if counted := _counted(record, case_system):
            parent = None if record.kind == "paragraph" else record.parent
            series[parent, counted.before, counted.after].append(counted)
    for siblings in series.values():
        for run in _runs(sorted(siblings, key=lambda each: each.value)):
            yield from _skips(run, known, absent)


def _duplicates(records: list[Record]) -> Iterator[Finding]:
    """Reports numbers that are used twice, except in a list that starts again."""
    seen: dict[str | None, dict[str | None, Record]] = defaultdict(dict)
    for record in records:
        siblings = seen[record.parent]
        if record.number == next(iter(siblings), None) and len(siblings) > 1:
            siblings.clear()
        if first := siblings.get(record.number):
            yield Finding(
                code="duplicate-number",
                record=record.id,
                message=f"{record.number} is also the number of {first.id}",
                remedy="Fix the number if one is a misprint; otherwise dismiss this.",
            )
        siblings.setdefault(record.number, record)


def _out_of_order(records: list[Record]) -> Iterator[Finding]:
    """A new number from an earlier section: columns or pages may have been read out of turn."""
    seen: set[str] = set()
    rules = [(r, n) for r in records if (n := parse(r.number or "")) and len(n.digits) > 1]
    for (before, last), (record, number) in pairwise(rules):
        seen.add(before.number or "")
        goes_back = number.prefix == last.prefix and 1 < number.path[0] < last.path[0]
        if goes_back and record.number not in seen:
            yield Finding(
                code="number-out-of-order",
                record=record.id,
                message=f"{record.number} comes after {before.number}",
                remedy="Check the order of the columns and pages here, and each rule's ending.",
            )


def _counted(record: Record, case_system: bool) -> Counted | None:
    number = record.number or ""
    last = r"\d" if case_system and number.count(".") == 1 else r"\d{1,4}"
    match = re.fullmatch(r"(\D*)(\d{1,4})(\.0+)", number) or re.fullmatch(
        rf"(.*?)({last})()", number
    )
    if match is None:
        return None
    width = len(match[2]) if match[2].startswith("0") else 1
    return Counted(match[1], int(match[2]), width, match[3], record)


def _runs(siblings: list[Counted]) -> Iterator[list[Counted]]:
    run = siblings[:1]
    for before, after in pairwise(siblings):
        gap = after.value - before.value - 1
        opens_block = gap > 0 and after.value >= _BLOCK and after.value % _BLOCK <= 1
        if opens_block or (gap > _LONGEST_GAP and after.record.kind != "paragraph"):
            yield run
            run = []
        run.append(after)
    yield run


def _skips(run: list[Counted], known: set[str], absent: set[str]) -> Iterator[Finding]:
    gaps = [
        (after, [before.spelt(count) for count in range(before.value + 1, after.value)])
        for before, after in pairwise(run)
    ]
    first = run[0]
    if first.value == 2 and "." in first.before:
        gaps.insert(0, (first, [first.spelt(1)]))
    missing = sum(len(numbers) for _, numbers in gaps)
    if first.record.kind == "paragraph" and missing > max(1, _MOST_MISSING * len(run)):
        return
    if _is_local(first.record) and first.value > 1:  # the rolls of a chart, more likely than rules
        return
    for after, numbers in gaps:
        is_local = _is_local(after.record)
        lacking = [each for each in numbers if is_local or _plain(each) not in known]
        is_meant = absent.issuperset(lacking[:1] + lacking[-1:])
        is_count = (after.record.number or "").isdigit() and after.record.kind != "paragraph"
        if not is_meant and not (is_count and len(lacking) > 2):
            yield Finding(
                code="skipped-number",
                record=after.record.id,
                message=f"The numbering skips {listing(lacking)} before {after.record.number}",
                remedy="Look on the page for the number. If the book skips it, dismiss this.",
            )


def _is_local(record: Record) -> bool:
    """Whether it has a plain count, which starts again under each rule and so is not in its id."""
    is_whole = record.kind != "paragraph" and (record.number or "").isdigit()
    return is_whole and record.id.partition("/")[2] != record.number


def _plain(number: str) -> str:
    """A number without its letter or final ".0", as some books count across both."""
    return re.sub(r"^[A-Z]-?|\.0+$", "", number)
