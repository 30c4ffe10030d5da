"""Arranges a work's records for reading."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rulebinder.model.document import Document
from rulebinder.model.record import Record


@dataclass(slots=True)
class ArrangedRecord:
    record: Record
    depth: int
    inserts: list[list["ArrangedRecord"]] = field(default_factory=list)  # what interrupts its body
    closing: list["ArrangedRecord"] = field(default_factory=list)  # charts and figures that end it

    def records(self) -> Iterator[Record]:
        yield self.record
        for insert in (*self.inserts, self.closing):
            for entry in insert:
                yield from entry.records()

    @property
    def breaks(self) -> list[int]:
        return [insert[0].record.follows_line or 0 for insert in self.inserts]


def is_chart_or_figure(record: Record) -> bool:
    return record.kind in ("table", "figure")


def arrange(document: Document) -> list[ArrangedRecord]:
    """The body in reading order. What interrupts or ends a rule goes inside it, with children."""
    body: list[ArrangedRecord] = []
    placed: dict[str, tuple[ArrangedRecord, list[ArrangedRecord]]] = {}
    for record in document.records:
        if record.kind == "furniture":
            continue
        parent, flow = placed.get(record.parent or "", (None, body))
        if parent and record.follows_line is not None and parent.record.text:
            flow = []
            parent.inserts.append(flow)
        elif parent and parent.record.text and flow[-1] is parent and is_chart_or_figure(record):
            flow = parent.closing
        entry = ArrangedRecord(record, parent.depth + 1 if parent else 0)
        flow.append(entry)
        placed[record.id] = entry, flow
    for entry, _ in placed.values():
        entry.inserts.sort(key=lambda insert: insert[0].record.follows_line or 0)
    return body
