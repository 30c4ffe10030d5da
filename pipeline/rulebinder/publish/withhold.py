"""Takes out of a document all that comes from works, or scans, that may not be published."""

from collections.abc import Iterator, Set
from itertools import takewhile

from rulebinder.export.cautions import WITHHELD
from rulebinder.export.display.alignment import Alignment
from rulebinder.export.in_force import is_added
from rulebinder.model.document import Document
from rulebinder.model.editions import UNPUBLISHED
from rulebinder.model.erratum import Erratum
from rulebinder.model.ids import work_of
from rulebinder.model.link import Span
from rulebinder.model.record import Record
from rulebinder.model.tally import LAPSED


def publishable(documents: list[Document], withheld: Set[str]) -> list[Document]:
    """The documents that may be shown, changed in place. `withheld` holds ids of works."""
    shown = [document for document in documents if document.work.id not in withheld]
    for document in (document for document in shown if not document.work.publish_scans):
        for record in document.records:
            record.image = None
    if not withheld:
        return shown
    removed = {name for document in shown for name in _remove_added(document, withheld)}
    undone = {pair for document in shown for pair in _undo_amendments(document, withheld)}
    reworded = {record for _, record in undone}
    for document in shown:
        _cut_ties(document, withheld, removed, reworded)
        for erratum in document.errata:
            touched = {erratum.target, *(change.record for change in erratum.changes)}
            if touched & (reworded | removed):
                _unquote(erratum)
            if erratum.target and any((erratum.record, name) in undone for name in touched):
                erratum.status, erratum.code, erratum.settled = "held", WITHHELD, None
                erratum.reason = "It builds on wording that is not shown here."
    return shown


def _unquote(erratum: Erratum) -> None:
    """Clears all that may quote withheld wording, an editor's note included."""
    erratum.proposed, erratum.changes = None, []
    if erratum.settled:
        erratum.settled.why = ""


def _remove_added(document: Document, withheld: Set[str]) -> set[str]:
    """Takes out the rules that a withheld sheet added, and gives their ids."""
    removed: set[str] = set()
    for record in document.records:
        is_theirs = is_added(record) and work_of(record.history[0].erratum) in withheld
        if is_theirs or record.parent in removed:
            removed.add(record.id)
    bereft = {record.parent for record in document.records if record.id in removed}
    for record in (record for record in document.records if record.id in bereft):
        record.held_errata.append(WITHHELD)
    document.records = [record for record in document.records if record.id not in removed]
    document.links = [link for link in document.links if link.record not in removed]
    document.terms = [term for term in document.terms if term.record not in removed]
    document.rulings = [each for each in document.rulings if each.record not in removed]
    return removed


def _undo_amendments(document: Document, withheld: Set[str]) -> Iterator[tuple[str, str]]:
    """Each rule goes back to before its first withheld erratum. Yields the entries undone."""
    earlier: dict[str, Record] = {}
    for record in document.records:
        kept = list(takewhile(lambda step: work_of(step.erratum) not in withheld, record.history))
        if len(kept) == len(record.history):
            continue
        yield from ((step.erratum, record.id) for step in record.history[len(kept) :])
        earlier[record.id] = record.model_copy()
        record.held_errata += [step.erratum for step in record.history[len(kept) :]]
        record.history = kept
        record.amended = record.amended_title = record.amended_table = None
        if kept:
            last = kept[-1]
            record.amended = last.text if last.text != record.text else None
            record.amended_title = last.title if last.title != record.title else None
            record.amended_table = last.table if last.table != record.table else None
    records = {record.id: record for record in document.records}

    def survives(span: Span) -> bool:
        if span.record not in earlier or not span.field.startswith("amended"):
            return True
        return _carry_over(span, earlier[span.record], records[span.record])

    document.links = list(filter(survives, document.links))
    document.terms = list(filter(survives, document.terms))


def _carry_over(span: Span, old: Record, new: Record) -> bool:
    """Moves a span of the amended wording to the wording that is left, if its words are there."""
    before, after = _text_at(span, old), _text_at(span, new)
    if before is None or after is None:
        return False
    alignment = Alignment.between(before, after)
    if alignment.touches(span.start, span.end):
        return False
    span.start, span.end = alignment.span(span.start, span.end)
    return True


def _text_at(span: Span, record: Record) -> str | None:
    if span.field != "amended_table":
        return record.amended if span.field == "amended" else record.amended_title
    grid = record.amended_table.grid if record.amended_table else []
    row, column = span.row or 0, span.column or 0
    return grid[row][column] if row < len(grid) and column < len(grid[row]) else None


def _cut_ties(
    document: Document, withheld: Set[str], removed: Set[str], reworded: Set[str]
) -> None:
    def is_withheld(record: str | None) -> bool:
        return record is not None and (work_of(record) in withheld or record in removed)

    def shown(ids: list[str]) -> list[str]:
        return [name for name in ids if not is_withheld(name)]

    work = document.work
    work.amends, work.companions = shown(work.amends), shown(work.companions)
    for editions in (work.supersedes, work.superseded_by):
        editions[:] = [UNPUBLISHED if name in withheld else name for name in editions]
    touched = {*removed, *reworded}
    for record in document.records:
        record.cited_by = shown(record.cited_by)
        held = (WITHHELD if is_withheld(name) else name for name in record.held_errata)
        record.held_errata = list(dict.fromkeys(held))
    for link in document.links:
        if is_withheld(link.target) or shown(link.candidates) != link.candidates:
            touched.add(link.record)
            link.candidates = shown(link.candidates)
            if is_withheld(link.target) or not (link.target or link.candidates):
                link.target, link.status = None, "outside"
    for erratum in document.errata:
        if erratum.settled and any(name in erratum.settled.why for name in withheld):
            erratum.settled.why = ""
        if is_withheld(erratum.target):
            _unquote(erratum)
            touched.add(erratum.record)
            erratum.target, erratum.status = None, "no_target"
            if erratum.code not in LAPSED:
                erratum.code, erratum.reason = WITHHELD, "Its rule is not shown here."
    document.findings = [
        finding
        for finding in document.findings
        if finding.record not in touched
        and not any(f"{name}/" in finding.message + finding.remedy for name in withheld)
    ]
