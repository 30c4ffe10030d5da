"""Tables that fail a check against themselves, and footnotes that nothing calls."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rulebinder.check.naming import listing
from rulebinder.model.document import Document
from rulebinder.model.finding import Finding
from rulebinder.model.place import Place, enclosing
from rulebinder.model.record import Record, Table
from rulebinder.tables.verify.among_records import Placed, strays, tables_in
from rulebinder.tables.verify.in_cells import cell_faults, heading_faults, spread

_CALL = re.compile(
    r"[(\[]\^?(\w{1,20}(?:, ?\w{1,2}){0,5})[)\]]"
    r"|(\*+|[†‡§+]+|[⁰¹²³⁴⁵⁶⁷⁸⁹]+)|(?<=[^\W\d]|[.)])(\d\d?)\b"
)
# These doubt our reading of a table, so proofreading answers them.
_MISREAD = ("doubtful-table", "ragged-table")
# These may be the book's own fault, and stay open once it is proofread.
_UNCOVERED = ("die-range-gap", "die-range-overlap")

_Pages = Mapping[tuple[str, int | None], Sequence[Placed]]


def check_tables(document: Document) -> Iterator[Finding]:
    pages: dict[tuple[str, int | None], list[Placed]] = defaultdict(list)
    for record in document.records:
        for place in record.places:
            if place.box:
                pages[place.file, place.page].append(Placed(record, place.box))
    doubts: dict[str, list[Finding]] = defaultdict(list)
    for finding in filter(is_from_page, document.findings):
        if (frame := finding.place) and frame.box:
            for record in tables_in(frame.box, pages[frame.file, frame.page]):
                doubts[record.id].append(finding)
    words: dict[str, list[str]] = defaultdict(list)
    for doubt in document.doubts:
        words[doubt.record] += [doubt.word] if doubt.field == "table" else []
    for record in document.records:
        if table := record.amended_table or record.table:
            yield from _ragged(record, table)
            if any(map(any, table.grid)):
                yield from _doubtful(record, table, pages, doubts[record.id], words[record.id])


def is_from_page(finding: Finding) -> bool:
    """What layout saw against a chart, before the chart had a record."""
    return finding.code == "doubtful-table" and finding.record is None


def mark_unchecked(document: Document) -> None:
    """A table is unchecked while it has an open finding about its cells and is not proofread."""
    proofread = {record.id for record in document.records if record.proofread}
    failed = set()
    for finding in document.findings:
        if finding.code in _MISREAD and finding.record in proofread:
            finding.dismissed = finding.dismissed or "The table has been proofread."
        if finding.code in _MISREAD + _UNCOVERED and finding.dismissed is None:
            failed.add(finding.record)
    for record in document.records:
        record.unchecked = bool(record.table) and record.id in failed and not record.proofread


def _ragged(record: Record, table: Table) -> Iterator[Finding]:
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


def _doubtful(
    record: Record, table: Table, pages: _Pages, seen: Sequence[Finding], doubted: Sequence[str]
) -> Iterator[Finding]:
    """One finding has all of a table's faults. Its place takes in what the table left out."""
    faults = list(cell_faults(table.grid))
    faults += [finding.message for finding in seen]
    if doubted:
        faults.append(f"some of its words are in doubt, such as “{doubted[0]}”")
    frames = []
    for place in record.places:
        if place.box:
            outside = list(strays(Placed(record, place.box), pages[place.file, place.page]))
            faults += [stray.fault for stray in outside]
            here = (f.place for f in seen if f.place and f.place.page == place.page)
            boxes = [*(stray.box for stray in outside), *(each.box for each in here if each.box)]
            box = enclosing([place.box, *boxes])
            frames.append(Place(place.file, place.page, box))
    if frames and record.table:
        faults += heading_faults(spread(record), is_tiered=record.header_rows > 1)
    if faults:
        yield Finding(
            code="doubtful-table",
            record=record.id,
            message=f"The table may be misread: {'; '.join(dict.fromkeys(faults))}",
            remedy="Compare it with the source. Correct it, mark it proofread, or dismiss this.",
            place=next(iter(frames), None),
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
    typeset = {(page.file, page.page) for page in document.pages if page.read_by == "text"}
    for footnote in footnotes:
        if footnote.parent in tables and any((p.file, p.page) in typeset for p in footnote.places):
            continue  # a text layer loses no mark, so the note is about the whole table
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
