"""An editor's decisions are carried out. One that no longer matches becomes a finding."""

from collections.abc import Iterator

from rulebinder.decisions.apply import outline, readings
from rulebinder.decisions.apply.edited import EditedDraft
from rulebinder.decisions.apply.pages import pages_named
from rulebinder.decisions.apply.proofread import Checked, mark_proofread, note_proofread
from rulebinder.decisions.apply.tables import build_table
from rulebinder.decisions.apply.verdicts import judge
from rulebinder.decisions.schema import (
    Confirmation,
    Decisions,
    FixDecision,
    Proofread,
    StructureDecision,
)
from rulebinder.model.document import Document, Restructuring
from rulebinder.model.draft import Draft, DraftRecord
from rulebinder.model.fix import Fix
from rulebinder.model.page import PageInfo
from rulebinder.model.passage import passages


class Editor:
    """Carries out one work's decisions. Call `revise`, `judge` and `sign` in that order."""

    def __init__(self, draft: Draft, work_id: str, decisions: Decisions) -> None:
        self._edited, self._decisions = EditedDraft(draft, work_id), decisions
        self._confirmed: readings.Confirmed = {}
        self._checked = Checked()
        self._restructured: list[tuple[DraftRecord, StructureDecision]] = []

    def revise(self, pages: list[PageInfo]) -> None:
        """Changes the draft in the file's order, as a decision may quote an earlier one."""
        edited = self._edited
        for decision in self._decisions.in_order():
            with edited.deciding(decision):
                match decision:
                    case StructureDecision():
                        self._restructured.append((self._restructure(decision), decision))
                    case FixDecision(kind="misreading"):
                        readings.mend(edited, decision, self._confirmed, self._checked.pages)
                    case Confirmation():
                        readings.confirm(edited, decision, self._confirmed, self._checked.pages)
                    case Proofread():
                        note_proofread(edited, decision, pages, self._checked)
        if self._decisions.structure or self._decisions.fix or self._decisions.confirm:
            self._update_ids()

    def judge(self, fixes: list[Fix]) -> list[Fix]:
        """The fixes of the printed layer, after the editor's verdicts and with their own."""
        verdicts = [decision for decision in self._decisions.fix if decision.kind == "misprint"]
        return [*judge(self._edited, fixes, verdicts), *self._confirmations()]

    def sign(self, document: Document) -> None:
        mark_proofread(document, self._checked)
        document.doubts = [
            doubt
            for doubt in document.doubts
            if (doubt.place.file, doubt.place.page) not in self._checked.pages
        ]
        document.restructurings = [
            Restructuring(
                record=self._edited.current_id(record.id) or record.id,
                action=decision.action,
                by=decision.by,
                when=decision.when,
                reason=decision.why,
            )
            for record, decision in self._restructured
        ]
        document.restructurings += self._marked_pages(document)

    def _marked_pages(self, document: Document) -> Iterator[Restructuring]:
        """Logs the decisions on pages, which were carried out before the draft was made."""
        stale = {f.line or 0 for f in self._edited.draft.findings if f.code == "stale-decision"}
        for decision in (d for d in self._decisions.pages if d.line not in stale):
            keys = pages_named(decision, document.pages)
            made = (
                r.id
                for r in document.records
                if r.places and (r.places[0].file, r.places[0].page) in keys
            )
            yield Restructuring(
                record=next(made, document.work.id),
                action=decision.are,
                by=decision.by,
                when=decision.when,
                reason=decision.why,
            )

    def _restructure(self, decision: StructureDecision) -> DraftRecord:
        edited = self._edited
        match decision.action:
            case "set":
                return outline.set_fields(edited, edited.find_record(decision), decision)
            case "merge":
                return outline.merge(edited, edited.find_record(decision))
            case "split":
                return outline.split(edited, edited.find_start(decision), decision)
            case "table":
                return build_table(edited, edited.find_start(decision), decision)

    def _update_ids(self) -> None:
        """Updates the ids in findings and reprints, and drops the doubts on checked numbers."""
        edited = self._edited
        for record in edited.draft.walk():
            if record.replaced_by:
                replacement = edited.current_id(record.replaced_by)
                record.replaced_by = None if replacement == record.id else replacement
        findings = []
        for finding in edited.draft.findings:
            finding = finding.model_copy(update={"record": edited.current_id(finding.record)})
            holder = edited.lookup(finding.record or "")
            if not (finding.code == "doubtful-number" and holder and self._has_seen(holder)):
                findings.append(finding)
        edited.draft.findings = findings

    def _has_seen(self, record: DraftRecord) -> bool:
        words = record.number.words
        return all(w.place in self._confirmed or (w.repair and w.repair.by) for w in words)

    def _confirmations(self) -> Iterator[Fix]:
        for passage in passages(self._edited.draft) if self._confirmed else ():
            for mark in passage.traced.marks:
                if decision := self._confirmed.get(mark.word.place):
                    yield passage.fix(
                        *(mark.start, mark.end, mark.word.text, decision.why),
                        kind="kept",
                        origin="editor",
                        by=decision.by,
                        when=decision.when,
                    )
