"""The records that a player should go by, as JSON Lines with their citations."""

import json
from collections.abc import Iterator

from rulebinder.export.cautions import (
    HELD,
    SUPERSEDED,
    UNCHECKED,
    held_entries,
    lapsed_entries,
)
from rulebinder.export.citation import Citation, cite_record
from rulebinder.export.display.alignment import Alignment
from rulebinder.model.document import Document
from rulebinder.model.record import Record, Table
from rulebinder.model.settings import Settings


def in_force(document: Document) -> Iterator[Record]:
    """The records, without furniture, deleted rules, and printings that a cut-out replaces."""
    gone: set[str | None] = set()
    for record in document.records:
        inherits = record.parent in gone and record.kind in ("table", "footnote", "figure")
        if record.kind == "furniture" or record.replaced_by or is_deleted(record) or inherits:
            gone.add(record.id)
        else:
            yield record


def is_added(record: Record) -> bool:
    """Whether an erratum brought the record into a book that never printed it."""
    return bool(record.history) and not (record.places or record.printed or record.table)


def is_deleted(record: Record) -> bool:
    """Whether errata emptied its body or its cells. A heading that they added does not count."""
    table = record.amended_table or record.table
    is_bare = record.amended == "" and not (table and any(map(any, table.grid)))
    return is_bare and not (is_added(record) and len(record.history) == 1)


def table_in_force(record: Record) -> Table | None:
    return None if is_deleted(record) else record.amended_table or record.table


def struck_spans(record: Record) -> list[tuple[int, int]]:
    """The ranges of the body in force that the source strikes out and no erratum has rewritten."""
    spans = [(style.start, style.end) for style in record.styles if style.style == "struck"]
    if not spans or record.amended is None:
        return spans
    amending = Alignment.between(record.text, record.amended)
    return [amending.span(*span) for span in spans if not amending.touches(*span)]


def live_text(record: Record) -> str:
    """The body in force, less wording that the source strikes out."""
    text = record.in_force
    for start, end in reversed(struck_spans(record)):
        text = text[:start] + text[end:].removeprefix(" ")
    return text


def plain_wording(record: Record) -> str:
    """The live text with any table's cells."""
    table = table_in_force(record)
    rows = ["\t".join(row) for row in table.grid] if table else []
    return "\n".join(filter(None, [live_text(record), *rows]))


def json_lines(document: Document, settings: Settings) -> Iterator[str]:
    work = document.work
    root = settings.url.removesuffix("/") + "/" if settings.url else ""
    held, lapsed = held_entries(document), lapsed_entries(document)
    for record in in_force(document):
        table = table_in_force(record)
        cautions = [
            SUPERSEDED if work.superseded_by else None,
            HELD if held[record.id] else lapsed.get(record.id),
            UNCHECKED if record.unchecked else None,
        ]
        line = {
            "id": record.id,
            "game": work.game,
            "work": work.id,
            "kind": record.kind,
            "number": record.number,
            "title": record.amended_title or record.title,
            "parent": record.parent,
            "text": live_text(record),
            "table": table and table.model_dump(),
            "errata": [revision.erratum for revision in record.history],
            "held_errata": held[record.id],
            "unchecked": record.unchecked,
            "caution": " ".join(filter(None, cautions)) or None,
            "citation": Citation(cite_record(record, work), work, settings.title, root).text(),
        }
        # Some readers split lines at U+2028 and the like, so all but ASCII is escaped.
        yield json.dumps(line) + "\n"
