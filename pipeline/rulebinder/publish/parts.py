"""Arranges a work's records for reading, and splits a very long work into parts."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rulebinder.model.document import Document
from rulebinder.model.record import Record

# In characters of text: about 200 printed pages, beyond which a phone lays a page out slowly.
LONGEST_PAGE = 700_000
PART = 250_000
_MARKUP = 100  # what a record weighs apart from its text
_INSET = ("table", "figure")


@dataclass(slots=True)
class Entry:
    record: Record
    depth: int
    inserts: list[list["Entry"]] = field(default_factory=list)  # what interrupts its body
    closing: list["Entry"] = field(default_factory=list)  # charts and figures that end it

    def records(self) -> Iterator[Record]:
        yield self.record
        for insert in (*self.inserts, self.closing):
            for entry in insert:
                yield from entry.records()

    @property
    def breaks(self) -> list[int]:
        return [insert[0].record.follows_line or 0 for insert in self.inserts]


@dataclass(slots=True)
class Part:
    page: str
    entries: list[Entry]


def arrange(document: Document) -> list[Entry]:
    """The body in reading order. What interrupts or ends a rule goes inside it, with children."""
    body: list[Entry] = []
    placed: dict[str, tuple[Entry, list[Entry]]] = {}
    for record in document.records:
        if record.kind == "furniture":
            continue
        parent, flow = placed.get(record.parent or "", (None, body))
        if parent and record.follows_line is not None and parent.record.text:
            flow = []
            parent.inserts.append(flow)
        elif parent and parent.record.text and flow[-1] is parent and record.kind in _INSET:
            flow = parent.closing
        entry = Entry(record, parent.depth + 1 if parent else 0)
        flow.append(entry)
        placed[record.id] = entry, flow
    for entry, _ in placed.values():
        entry.inserts.sort(key=lambda insert: insert[0].record.follows_line or 0)
    return body


def split(document: Document) -> list[Part]:
    """A full part ends before a chapter, or anywhere once it is twice as long as it should be."""
    entries = arrange(document)
    weights = [sum(map(_weight, entry.records())) for entry in entries]
    if sum(weights) <= LONGEST_PAGE or len(entries) == 1:
        return [Part("index.html", entries)]
    parts: list[Part] = []
    filled = 0
    for entry, weight in zip(entries, weights, strict=True):
        if not parts or filled >= (PART if entry.depth == 0 else 2 * PART):
            parts.append(Part(f"part-{len(parts) + 1}.html", []))
            filled = 0
        parts[-1].entries.append(entry)
        filled += weight
    return parts


def _weight(record: Record) -> int:
    cells = (cell for row in (record.table.grid if record.table else []) for cell in row)
    return _MARKUP + len(record.in_force) + sum(map(len, cells))
