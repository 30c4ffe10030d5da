"""The whole wording of an errata entry, as plain text."""

from collections import defaultdict
from collections.abc import Iterator

from rulebinder.export.in_force import plain_wording
from rulebinder.model.document import Document
from rulebinder.model.record import Record


def entry_wordings(document: Document) -> dict[str, str]:
    """Each entry's wording by its id, with its heading and what stands under it."""
    entries = {row.record for row in document.errata}
    parts: dict[str | None, list[Record]] = defaultdict(list)
    for record in document.records:
        if record.id not in entries and record.kind != "furniture":
            parts[record.parent].append(record)

    def lines(record: Record) -> Iterator[str]:
        yield " ".join(filter(None, [record.number, record.title, plain_wording(record)]))
        for part in parts[record.id]:
            yield from lines(part)

    return {r.id: "\n".join(filter(None, lines(r))) for r in document.records if r.id in entries}
