"""The records that a player should go by, as JSON Lines with their citations."""

import json
from collections.abc import Iterator

from rulebinder.export.citation import Citation, cite_record
from rulebinder.model.document import Document
from rulebinder.model.record import Record
from rulebinder.model.settings import Settings


def in_force(document: Document) -> Iterator[Record]:
    """Without furniture, deleted rules, and printings that a cut-out replaces."""
    gone: set[str | None] = set()
    for record in document.records:
        deleted = record.amended == "" and not record.amended_table
        inherits = record.parent in gone and record.kind in ("table", "footnote", "figure")
        if record.kind == "furniture" or record.replaced_by or deleted or inherits:
            gone.add(record.id)
        else:
            yield record


def is_added(record: Record) -> bool:
    """Whether an erratum brought the record into a book that never printed it."""
    return bool(record.history) and not (record.places or record.printed or record.table)


def plain_wording(record: Record) -> str:
    """The body in force with any table's cells, less wording that the source strikes out."""
    table = record.amended_table or record.table
    rows = ["\t".join(row) for row in table.grid] if table else []
    return "\n".join(filter(None, [_live_text(record), *rows]))


def _live_text(record: Record) -> str:
    text = record.in_force
    if record.amended is None:
        for style in reversed([style for style in record.styles if style.style == "struck"]):
            text = text[: style.start] + text[style.end :].removeprefix(" ")
    return text


def json_lines(document: Document, settings: Settings) -> Iterator[str]:
    work = document.work
    root = settings.url.removesuffix("/") + "/" if settings.url else ""
    for record in in_force(document):
        table = record.amended_table or record.table
        line = {
            "id": record.id,
            "game": work.game,
            "work": work.id,
            "kind": record.kind,
            "number": record.number,
            "title": record.amended_title or record.title,
            "parent": record.parent,
            "text": _live_text(record),
            "table": table and table.model_dump(),
            "errata": [revision.erratum for revision in record.history],
            "citation": Citation(cite_record(record, work), work, settings.title, root).text(),
        }
        # Some readers split lines at U+2028 and the like, so all but ASCII is escaped.
        yield json.dumps(line) + "\n"
