"""Takes the entries in the order of their sheets, and records what comes of each."""

from collections.abc import Mapping, Sequence

from rulebinder.decisions.schema import ErratumDecision
from rulebinder.errata.apply.conflicts import Conflicts
from rulebinder.errata.apply.decisions import SheetDecisions
from rulebinder.errata.apply.ledger import Act, Ledger
from rulebinder.errata.apply.order import Publication, in_order, issues_of
from rulebinder.errata.apply.rows import mark_held
from rulebinder.errata.apply.sheet import SheetSettler
from rulebinder.errata.entries import Entry, read_entries
from rulebinder.errata.locate.rulebook import Rulebook
from rulebinder.errata.locate.targets import TargetFinder
from rulebinder.model.document import Document
from rulebinder.model.ties import reachable


def apply_sheets(
    sheets: Sequence[Document],
    group: Sequence[Document],
    decisions: Mapping[str, Sequence[ErratumDecision]],
) -> None:
    books = {document.work.id: Rulebook(document) for document in group}
    ledger, issues = Ledger(), dict[Entry, Publication]()
    rivals = Conflicts(ledger, issues)
    readers: dict[str, SheetSettler] = {}
    for sheet in sheets:
        entries, own = read_entries(sheet), sheet.work.id
        issues |= issues_of(sheet, entries)
        finder = TargetFinder(
            entries, books[own], [books[d.work.id] for d in reachable(sheet, group)]
        )
        rulings = SheetDecisions(sheet, entries, decisions.get(own, []))
        readers[own] = SheetSettler(entries, finder, rulings, rivals)
    acts: dict[Entry, list[Act]] = {}
    for issue in in_order([*dict.fromkeys(issues.values())]):
        if issue.withdraws:
            rivals.suspend(
                act
                for own in acts.values()
                for act in own
                if act.splices and issues[act.entry].sheet != issue.sheet
            )
        for entry in (entry for entry in issues if issues[entry] == issue):
            acts[entry] = readers[issue.sheet].settle(entry)
    ledger.write()
    records = {record.id: record for document in group for record in document.records}
    for act in (act for entry in issues for act in acts[entry]):
        act.entry.sheet.errata.append(act.row)
        if act.row.status == "held":
            act.row.proposed = ledger.with_proposal(act)
            mark_held(act.row, records)
