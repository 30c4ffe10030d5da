"""Errata find their targets and change them."""

from collections.abc import Mapping, Sequence

from rulebinder.model.decisions import Decisions
from rulebinder.model.document import Document
from rulebinder.model.ties import reachable


def amend(group: Sequence[Document], decisions: Mapping[str, Decisions]) -> None:
    """Fill in `errata` and the amended layer of works tied by `amends` or `companions`."""
    decided = {work: own.erratum for work, own in decisions.items()}
    sheets = [
        document
        for document in group
        if decided.get(document.work.id) or any(r.kind == "erratum" for r in document.records)
    ]
    if not sheets:
        return
    # Compiling the phrases takes a moment, which a work without errata is spared.
    from rulebinder.amend.books import Book
    from rulebinder.amend.entries import read_entries
    from rulebinder.amend.ledger import Ledger
    from rulebinder.amend.sheets import Sheet
    from rulebinder.amend.targets import Finder
    from rulebinder.amend.verdicts import Verdicts

    books = {document.work.id: Book(document) for document in group}
    ledger = Ledger()
    for sheet in sorted(sheets, key=_date_order):
        entries = read_entries(sheet)
        others = [books[other.work.id] for other in reachable(sheet, group)]
        finder = Finder(entries, books[sheet.work.id], others)
        verdicts = Verdicts(sheet, entries, decided.get(sheet.work.id, []))
        Sheet(sheet, entries, finder, ledger, verdicts).settle()
    records = {record.id: record for document in group for record in document.records}
    for row in (row for sheet in sheets for row in sheet.errata):
        if row.status == "held" and row.target in records:
            records[row.target].held_errata.append(row.record)


def _date_order(sheet: Document) -> tuple[str, bool, str]:
    """Undated sheets go first, and a book's own errata before those of a separate sheet."""
    return sheet.work.date or "", bool(sheet.work.amends), sheet.work.id
