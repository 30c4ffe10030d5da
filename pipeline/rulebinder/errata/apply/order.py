"""Which of two entries was published first, as far as that is known."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulebinder.errata.entries import Entry
from rulebinder.errata.parse.remarks import role_of
from rulebinder.errata.split.regions import SHEET_KINDS
from rulebinder.errata.vocabulary import phrase, says
from rulebinder.model.document import Document
from rulebinder.text.dates import readings
from rulebinder.text.words import value_of

_SERIAL = re.compile(
    rf"(?:{phrase('sheet.version', 'sheet.serial')}\s?(?:no\.\s?)?#?|#)"
    r"(?P<number>\d{1,3}(?:\.\d+)*)(?![\d/-])"
    rf"|(?P<ordinal>\w+)\s{phrase('sheet.serial')}"
)
_FRONT = 300  # characters of a sheet in which it says what it is


@dataclass(frozen=True, slots=True)
class Publication:
    """A sheet, or a part of one that has a date of its own."""

    sheet: str
    dates: tuple[str, ...]  # each way to read its date
    serial: tuple[int, ...]  # as in "second list" or "version 1.2"
    is_bound_in: bool  # it was printed in the rulebook
    is_latest: bool  # it says that it replaces the earlier ones
    withdraws: bool  # it says that earlier ones are withdrawn


def issues_of(sheet: Document, entries: Sequence[Entry]) -> dict[Entry, Publication]:
    opening = [r for r in sheet.records[:3] if r.kind not in ("erratum", "rule")]
    front = " ".join([sheet.work.title, *(f"{r.title or ''} {r.text}" for r in opening)])
    date, printed = sheet.work.date, readings(front[:_FRONT])
    dates = (
        printed if date and printed and all(each.startswith(date) for each in printed) else [date]
    )
    is_latest = any(
        says(part, "remark.supersedes") and says(part, "remark.earlier")
        for part in front.split(". ")
    )
    withdraws = any(
        role_of(part, False) == "withdraws" and says(part, "remark.earlier")
        for part in front.split(". ")
    )
    issues = {}
    for entry in entries:
        own = next(filter(None, map(readings, entry.titles)), dates)
        serial = _serial(sheet.work.title) or _serial(front[: _FRONT // 2])
        is_bound_in = sheet.work.kind not in SHEET_KINDS
        issues[entry] = Publication(
            sheet.work.id,
            tuple(filter(None, own)),
            serial,
            is_bound_in,
            is_latest or withdraws,
            withdraws,
        )
    return issues


def _serial(text: str) -> tuple[int, ...]:
    for found in _SERIAL.finditer(text):
        number = found["number"] or value_of(found["ordinal"].casefold()) or ""
        if re.fullmatch(r"\d{1,3}(?:\.\d+)*", number):
            return tuple(map(int, number.split(".")))
    return ()


def precedes(first: Publication, second: Publication) -> bool:
    """Whether this is known to be earlier. 1990 neither precedes nor follows 1990-05."""
    if first.is_bound_in != second.is_bound_in:
        return first.is_bound_in
    if _is_dated_before(first, second) or _is_dated_before(second, first):
        return _is_dated_before(first, second)
    if first.serial and second.serial and first.serial != second.serial:
        return first.serial < second.serial
    return second.is_latest and not first.is_latest


def _is_dated_before(first: Publication, second: Publication) -> bool:
    pairs = [(ours, theirs) for ours in first.dates for theirs in second.dates]
    return bool(pairs) and all(a < b and not b.startswith(a) for a, b in pairs)


def in_order(issues: Sequence[Publication]) -> list[Publication]:
    """Sorted by publication. The undated go last, so that they can build on the others."""
    waiting = sorted(issues, key=lambda issue: (not issue.dates, issue.dates, issue.sheet))
    ordered = []
    while waiting:
        free = (issue for issue in waiting if not any(precedes(other, issue) for other in waiting))
        ordered.append(next(free, waiting[0]))
        waiting.remove(ordered[-1])
    return ordered
