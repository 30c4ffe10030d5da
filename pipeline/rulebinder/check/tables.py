"""Tables with rows of the wrong length, and footnotes that nothing calls."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from rulebinder.check.naming import listing
from rulebinder.model.document import Document
from rulebinder.model.finding import Finding
from rulebinder.model.record import Record

_CALL = re.compile(
    r"[(\[]\^?(\w{1,20}(?:, ?\w{1,2}){0,5})[)\]]"
    r"|(\*+|[†‡§+]+|[⁰¹²³⁴⁵⁶⁷⁸⁹]+)|(?<=[^\W\d]|[.)])(\d\d?)\b"
)


def check_tables(document: Document) -> Iterator[Finding]:
    for record in document.records:
        table = record.amended_table or record.table
        if table is None:
            continue
        # One cell across the table is a subheading if whole rows follow it.
        ragged = [
            f"{index} ({len(row)})"
            for index, row in enumerate(table.rows, 1)
            if len(row) != len(table.header) and (len(row) != 1 or index == len(table.rows))
        ]
        if ragged:
            yield Finding(
                code="ragged-table",
                record=record.id,
                message=f"The header has {len(table.header)} cells, unlike "
                f"{'rows' if len(ragged) > 1 else 'row'} {listing(ragged)}",
                remedy="Compare the table with the page: a value may be under the wrong heading.",
            )


def check_footnotes(document: Document) -> Iterator[Finding]:
    """Where tables reuse a mark, each must call its own footnote. Otherwise any call will do."""
    footnotes = [each for each in document.records if each.kind == "footnote" and each.number]
    if not footnotes:
        return
    calls = {record.id: _calls(record) for record in document.records}
    anywhere = set[str]().union(*calls.values())
    marks = Counter(footnote.number for footnote in footnotes)
    tables = {record.id for record in document.records if record.table}
    for footnote in footnotes:
        if footnote.parent in tables:
            calls[footnote.parent] |= calls[footnote.id] - {footnote.number}
    for footnote in footnotes:
        # A footnote that is printed under a table may still belong to the text.
        is_shared = footnote.parent in tables and marks[footnote.number] > 1
        called = calls[footnote.parent or ""] if is_shared else anywhere
        if _plain(footnote.number or "") not in called:
            yield Finding(
                code="unused-footnote",
                record=footnote.id,
                message=f"Nothing carries the mark of footnote {footnote.number}",
                remedy="Look on the page for the mark, which may have been lost, and restore it.",
            )


def _calls(record: Record) -> set[str]:
    cells = [cell for row in record.table.grid for cell in row] if record.table else []
    return {
        _plain(mark.strip())
        for text in (record.title or "", record.label or "", record.text, *cells)
        if not (record.kind == "footnote" and text == record.label)
        for groups in _CALL.findall(text)
        for mark in "".join(groups).split(",")
    }


def _plain(mark: str) -> str:
    return unicodedata.normalize("NFKC", mark)
