"""An editor's decisions on a sheet's entries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rulebinder.amend.entries import Entry
from rulebinder.amend.targets import Aim, Finder
from rulebinder.model.decisions import ErratumDecision
from rulebinder.model.document import Document
from rulebinder.model.finding import Finding


class Verdicts:
    """The decisions that still match their entries. The others become findings."""

    def __init__(
        self, sheet: Document, entries: Sequence[Entry], decisions: Sequence[ErratumDecision]
    ) -> None:
        self.sheet = sheet
        self.records = {entry.record.id: entry.record for entry in entries}
        self.by_entry: dict[str, list[ErratumDecision]] = defaultdict(list)
        for decision in decisions:
            record = self.records.get(decision.record)
            if record is None:
                self.report_stale(decision, "The sheet has no such entry.")
                continue
            head = f"{record.number or ''} {record.title or ''}"
            quote = " ".join(decision.quote.split())
            if any(quote in " ".join(f"{head} {t}".split()) for t in (record.text, record.printed)):
                self.by_entry[record.id].append(decision)
            else:
                self.report_stale(decision, f"The entry no longer reads “{decision.quote}”.")

    def aims(self, entry: Entry, finder: Finder) -> list[tuple[Aim, ErratumDecision | None]]:
        """The entry's targets, each with the last decision on it.

        A decision that names another target moves an entry with one target, and adds to several.
        """
        aims: list[tuple[Aim, ErratumDecision | None]] = [(aim, None) for aim in finder.aims(entry)]
        for decision in self.by_entry.get(entry.record.id, []):
            if decision.target is None:
                aims = [(aim, decision) for aim, _ in aims]
                continue
            target = finder.by_id(decision.target)
            if target is None:
                self.report_stale(decision, f"No work in reach has a record {decision.target}.")
                continue
            same = [
                at
                for at, (aim, _) in enumerate(aims)
                if aim.target and aim.target.record is target.record
            ]
            lost = [at for at, (aim, _) in enumerate(aims) if not aim.target]
            only = [0] if len(aims) == 1 and not (aims[0][1] and aims[0][1].target) else []
            at = next(iter(same or only or lost), len(aims))
            aim = aims[at][0] if at < len(aims) else Aim(None)
            number = aim.number or target.record.number or target.record.title
            moved = replace(aim, number=number, target=aim.target if same else target, missing="")
            aims[at : at + 1] = [(replace(moved, is_cited=False), decision)]
        return aims

    def report_stale(self, decision: ErratumDecision, cause: str) -> None:
        finding = Finding(
            code="stale-decision",
            record=decision.record if decision.record in self.records else None,
            message=f"The decision on the erratum {decision.record} does not match. {cause}",
            remedy="Correct it in fixes.toml, or remove it.",
            line=decision.line or None,
        )
        self.sheet.findings.append(finding)
