"""Splits a very long work into parts."""

from dataclasses import dataclass

from rulebinder.export.display.arrangement import ArrangedRecord, arrange
from rulebinder.model.document import Document
from rulebinder.model.record import Record

# In characters of text: about 200 printed pages, beyond which a phone lays a page out slowly.
LONGEST_PAGE = 700_000
PART = 250_000  # characters; about what a phone lays out without a pause
_MARKUP = 100  # what a record weighs apart from its text


@dataclass(slots=True)
class PagePart:
    page: str
    entries: list[ArrangedRecord]


def split(document: Document) -> list[PagePart]:
    """A work's pages. A full one ends before a chapter, or anywhere at twice its length."""
    entries = arrange(document)
    weights = [sum(map(_weight, entry.records())) for entry in entries]
    if sum(weights) <= LONGEST_PAGE or len(entries) == 1:
        return [PagePart("index.html", entries)]
    parts: list[PagePart] = []
    filled = 0
    for entry, weight in zip(entries, weights, strict=True):
        if not parts or filled >= (PART if entry.depth == 0 else 2 * PART):
            parts.append(PagePart(f"part-{len(parts) + 1}.html", []))
            filled = 0
        parts[-1].entries.append(entry)
        filled += weight
    return parts


def _weight(record: Record) -> int:
    cells = (cell for row in (record.table.grid if record.table else []) for cell in row)
    return _MARKUP + len(record.in_force) + sum(map(len, cells))
