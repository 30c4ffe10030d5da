"""One sitting at the review page: what it asks for, checked, carried out, and kept for undoing."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict
from rapidfuzz.distance import Levenshtein

from rulebinder.decisions.anchors import Spot
from rulebinder.decisions.schema import Decision, Dismissal, GlyphDecision, Scope
from rulebinder.model.draft import Slot
from rulebinder.model.errors import UsageError
from rulebinder.model.finding import Finding
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.stored import TextField
from rulebinder.review import errata_views, queue, rulings, views
from rulebinder.review.desk import Desk
from rulebinder.review.history import described
from rulebinder.review.journal import appended
from rulebinder.review.outcome import Outcome, changed_rules
from rulebinder.review.pen import Pen
from rulebinder.review.proof import Proof
from rulebinder.review.rulings import Ruling, Settlement
from rulebinder.review.sheets import Json, Sheet, sheets_of
from rulebinder.review.works import Works

_PROOFS_KEPT = 4
_SLIP = 2  # characters by which a heading may differ and still be the same words
_RELOAD = "Load the page again."


class Request(BaseModel):
    """`version` names the proof that the editor was looking at."""

    model_config = ConfigDict(extra="forbid")

    version: str
    action: Literal[
        "accept", "reject", "remove", "follow", "change", "erratum", "confirm", "proofread",
        "set", "split", "merge", "table", "ruling",
    ]  # fmt: skip
    by: str = ""
    why: str = ""
    scope: Scope = "here"
    item: str = ""
    sheet: int = 0
    record: str = ""
    field: TextField = "text"
    row: int | None = None
    column: int | None = None
    start: int | None = None
    end: int = 0
    words: str | None = None
    kind: Literal["misprint", "misreading"] = "misprint"
    values: dict[str, str | list[list[str]]] = {}
    settlement: Settlement | None = None
    entries: list[str] = []
    line: int | None = None  # of a decision to remove
    tab: str = ""  # each tab of the browser undoes only its own decisions

    @property
    def spot(self) -> Spot:
        return Spot(self.record, Slot(self.field, self.row, self.column), self.start or 0, self.end)

    def given(self, *keys: str) -> Json:
        return {key: self.values.get(key) for key in keys}


class _Undoing(NamedTuple):
    work: str
    item: str
    says: str  # what was decided
    run: Callable[[], object]


class Session:
    def __init__(self, desk: Desk, editor: str, first_work: str | None = None) -> None:
        self.desk, self._editor, self._first_work = desk, editor, first_work
        self.shelf = Works(desk)
        self._seen: dict[str, Proof] = {}
        self._undoings: dict[str, list[_Undoing]] = defaultdict(list)

    def works(self) -> Json:
        has_site = (self.desk.folders.site / "index.html").exists()
        sitting = {"editor": self._editor, "first": self._first_work, "has_site": has_site}
        return self.shelf.listing() | sitting

    def work(self, work: str) -> Json:
        return views.work_view(self.desk, self._proof(work))

    def sheet(self, work: str, index: int) -> Json:
        proof = self._proof(work)
        return views.sheet_view(self.desk, proof, _sheet(proof, index))

    def entry(self, work: str, entry: str, target: str | None) -> Json:
        proof = self._proof(work)
        base = rulings.without_entry(self.desk, proof, entry)
        return errata_views.form_view(proof, base, entry, target)

    def rule(self, version: str, entry: str, target: str) -> Json:
        base = rulings.without_entry(self.desk, self._seen_proof(version), entry)
        return errata_views.rule_view(base, target)

    def targets(self, version: str, query: str) -> list[Json]:
        return errata_views.targets_view(self._seen_proof(version), query)

    def picture(self, work: str, file: str, page: int) -> Path:
        seen = (proof for proof in self._seen.values() if proof.work == work)
        proof = next(seen, None) or self._proof(work)
        if picture := self.desk.picture(proof.document, file, page):
            return picture
        raise UsageError(file, f"it has no page {page} to show", _RELOAD)

    def decide(self, request: Request) -> Json:
        proof = self._seen_proof(request.version)
        if request.action not in ("remove", "follow"):
            return asdict(self._write(proof, request))

        def tidy() -> None:
            self._remember(proof, request, *self._tidy(proof, request))

        return asdict(self.desk.outcome(proof.work, tidy))

    def preview(self, request: Request) -> list[str]:
        """Every rule that a decision would change, as it would read. Nothing is written."""
        proof = self._seen_proof(request.version)
        decisions = self._ruling(self._pen(proof, request), request).decisions
        trial = self.desk.proof(proof.work, appended(self.desk.file_text(proof.work), decisions))
        return list(changed_rules(self.desk.proof(proof.work), trial))

    def undo(self, tab: str) -> Json:
        if not self._undoings[tab]:
            remedy = "Earlier ones are under Decisions, each with its own undo."
            raise UsageError("Undo", "nothing has been decided in this tab", remedy)
        last = self._undoings[tab].pop()
        outcome = self.desk.outcome(last.work, last.run)
        return {"work": last.work, "item": last.item, "undone": last.says, **asdict(outcome)}

    def build(self) -> Json:
        done = self.desk.build(site=True)
        return {"warnings": [*done.failures, *done.notices]}

    def _proof(self, work: str) -> Proof:
        proof = self.desk.proof(work)
        self._seen.pop(proof.version, None)
        self._seen = dict([*self._seen.items(), (proof.version, proof)][-_PROOFS_KEPT:])
        return proof

    def _seen_proof(self, version: str) -> Proof:
        if version not in self._seen:
            raise UsageError("The page", "it is out of date", _RELOAD)
        return self._seen[version]

    def _pen(self, proof: Proof, request: Request) -> Pen:
        return Pen(proof, request.by.strip() or self._editor, request.why.strip())

    def _ruling(self, pen: Pen, request: Request) -> Ruling:
        if request.action == "set" and (respelt := _respelt_head(pen, request)):
            return Ruling(respelt)
        if request.action == "confirm":
            return rulings.confirm(pen, request.entries)
        if request.action == "erratum" and request.settlement:
            return rulings.settle(self.desk, pen, request.record, request.settlement)
        return Ruling(_decisions(pen, request))

    def _write(self, proof: Proof, request: Request) -> Outcome:
        desk, work = self.desk, proof.work
        ruling = self._ruling(self._pen(proof, request), request)
        new, old = ruling.decisions, ruling.replacing
        # Most of the queue's answers are anchored on what is there, and need not wait for a trial.
        told = _plain_answer(proof, request, new) if request.item else None

        def write() -> None:
            desk.add(work, new, replacing=old, tried=not told, expecting=ruling.expecting)
            says = (
                described(new[0], proof) + f", and {len(new) - 1} more" * (len(new) > 1)
                if new
                else "a removal"
            )
            self._remember(
                proof, request, says, partial(desk.add, work, old, replacing=new, tried=False)
            )

        if told:
            write()
            return Outcome([told])
        return desk.outcome(work, write, new)

    def _remember(
        self, proof: Proof, request: Request, says: str, undoing: Callable[[], object]
    ) -> None:
        self._undoings[request.tab].append(_Undoing(proof.work, request.item, says, undoing))

    def _tidy(self, proof: Proof, request: Request) -> tuple[str, Callable[[], object]]:
        """Removes a decision, or gives a moved one its new record."""
        subject = None if request.line else _item(proof, request).subject
        finding, desk = subject if isinstance(subject, Finding) else None, self.desk
        decision = proof.decision_at(finding.line if finding else request.line)
        if decision is None:
            raise UsageError(request.item, "it is not about a decision", _RELOAD)
        says = described(decision, proof)
        if request.action == "remove" or finding is None or finding.record is None:
            desk.remove(proof.work, [decision])
            return f"the removal of: {says}", lambda: desk.add(proof.work, [decision], tried=False)
        desk.repoint(proof.work, decision, finding.record)
        moved = decision.model_copy(update={"record": finding.record})
        return f"the new id for: {says}", lambda: desk.repoint(
            proof.work, moved, getattr(decision, "record", "")
        )


def _decisions(pen: Pen, request: Request) -> list[Decision]:
    head = request.given("kind", "number", "title", "parent", "follows")
    match request.action:
        case "accept" | "reject":
            item = _item(pen.proof, request)
            return queue.decide(pen, item, request.action, request.scope, request.words)
        case "change":
            return pen.change(request.spot, request.words or "", request.kind, request.scope)
        case "erratum" | "confirm":
            raise UsageError(request.record, "no verdict is given", _RELOAD)
        case "ruling":
            kind, date = (str(request.values.get(key, "")) for key in ("kind", "date"))
            return [pen.club_ruling(request.record, request.words or "", kind, date or None)]
        case "proofread":
            sheet = _sheet(pen.proof, request.sheet)
            if sheet.page:
                return [pen.proofread_page(sheet.page.page, sheet.page.file)]
            return [pen.proofread_records(sheet.records[0].id, sheet.records[-1].id)]
        case action if request.start is None:
            return [pen.restructure(request.record, action, **head, **request.given("rows"))]
        case action:
            return [pen.restructure_at(request.spot, action, **head, **request.given("rows"))]


def _respelt_head(pen: Pen, request: Request) -> list[Decision]:
    """A number or title with a character changed is a fix to its words, not a new outline."""
    if len(request.values) != 1 or not (field := {"number", "title"} & set(request.values)):
        return []
    slot, words = Slot("number" if "number" in field else "title"), str(*request.values.values())
    old = pen.proof.text(request.record, slot)
    is_near = (
        len(words.split()) == len(old.text.split())
        and words.strip()
        and Levenshtein.distance(words, old.text) <= _SLIP
    )
    if not is_near or words == old.text:
        return []
    is_scanned = any(word.confidence is not None for word in old.words)
    spot = Spot(request.record, slot, 0, len(old.text))
    return pen.change(spot, words, "misreading" if is_scanned else "misprint")


def _plain_answer(proof: Proof, request: Request, decisions: list[Decision]) -> str | None:
    """What an answer puts in force, when that is plain since no erratum can bear on it."""
    if all(isinstance(decision, Dismissal) for decision in decisions):
        return "The finding is dismissed, and no wording is changed."
    item = _item(proof, request)
    if any(isinstance(decision, GlyphDecision) for decision in decisions):
        return None
    if not isinstance(subject := item.subject, Fix | Doubt) or _meets_errata(
        proof, subject.record, request.scope
    ):
        return None
    kept, other = (
        (subject.before, subject.after)
        if isinstance(subject, Fix)
        else (subject.rival, subject.word)
    )
    words = (
        request.words
        if request.words is not None
        else other
        if request.action == "accept"
        else kept
    )
    where = "there and in the like cases" if request.scope != "here" else "there"
    return f"{proof.name(subject.record)} reads “{words}” {where}."


def _meets_errata(proof: Proof, record: str, scope: Scope) -> bool:
    """Whether a change to a record's words could change what an entry does."""
    if scope != "here" or proof.document.errata:
        return bool(proof.errata)
    targets = {row.target for row in proof.errata}
    line = proof.records.get(record)
    while line and line.id not in targets and not line.history:
        line = proof.records.get(line.parent or "")
    return line is not None


def _item(proof: Proof, request: Request) -> queue.Item:
    if item := queue.find(proof, request.item):
        return item
    raise UsageError(request.item, "nothing with this id waits for a decision", _RELOAD)


def _sheet(proof: Proof, index: int) -> Sheet:
    sheets = sheets_of(proof)
    if not 0 <= index < len(sheets):
        raise UsageError(proof.work, "it has no such page", _RELOAD)
    return sheets[index]
