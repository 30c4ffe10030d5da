"""One sitting at the review page: what it asks for, checked, carried out, and kept for undoing."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from rulebinder.archive.build import build, was_built_fast
from rulebinder.archive.report import no_progress
from rulebinder.correct.editor.anchors import Spot
from rulebinder.model.decisions import Decision, Scope
from rulebinder.model.draft import Slot
from rulebinder.model.errors import UsageError
from rulebinder.model.finding import Finding
from rulebinder.model.stored import TextField
from rulebinder.review import queue, views
from rulebinder.review.desk import Desk
from rulebinder.review.pen import Pen
from rulebinder.review.proof import Proof
from rulebinder.review.sheets import Json, Sheet, sheets_of

_PROOFS_KEPT = 4
_RELOAD = "Load the page again."


class Request(BaseModel):
    """`version` names the proof that the editor was looking at."""

    model_config = ConfigDict(extra="forbid")

    version: str
    action: Literal[
        "accept", "reject", "remove", "follow", "change", "erratum", "proofread",
        "set", "split", "merge", "table",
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

    @property
    def spot(self) -> Spot:
        return Spot(self.record, Slot(self.field, self.row, self.column), self.start or 0, self.end)

    def given(self, *keys: str) -> Json:
        return {key: self.values.get(key) for key in keys}


class Session:
    def __init__(self, desk: Desk, editor: str, first_work: str | None = None) -> None:
        self.desk, self._editor, self._first_work = desk, editor, first_work
        self._seen: dict[str, Proof] = {}
        self._undoings: list[tuple[Json, Callable[[], object]]] = []

    def works(self) -> Json:
        works = [
            {"id": name, "title": p.work.title or name} for name, p in self.desk.works().items()
        ]
        return {"works": works, "editor": self._editor, "first": self._first_work}

    def work(self, work: str) -> Json:
        return views.work_view(self.desk, self._proof(work))

    def sheet(self, work: str, index: int) -> Json:
        proof = self._proof(work)
        return views.sheet_view(self.desk, proof, _sheet(proof, index))

    def picture(self, work: str, file: str, page: int) -> Path:
        seen = (proof for proof in self._seen.values() if proof.work == work)
        proof = next(seen, None) or self._proof(work)
        if picture := self.desk.picture(proof.document, file, page):
            return picture
        raise UsageError(file, f"it has no page {page} to show", _RELOAD)

    def decide(self, request: Request) -> Json:
        proof = self._seen.get(request.version)
        if proof is None:
            raise UsageError("The page", "it is out of date", _RELOAD)
        warnings: list[str] = []
        if request.action in ("remove", "follow"):
            undoing = self._tidy(proof, request)
        else:
            pen = Pen(proof, request.by.strip() or self._editor, request.why.strip())
            decisions = _decisions(pen, request)
            # The queue's answers are anchored on what is there, and need not wait for a trial.
            is_sure = bool(request.item) and not request.item.startswith("erratum")
            warnings = self.desk.add(proof.work, decisions, tried=not is_sure)

            def undoing() -> None:
                self.desk.remove(proof.work, decisions)

        self._undoings.append(({"work": proof.work, "item": request.item}, undoing))
        return {"warnings": warnings}

    def undo(self) -> Json:
        if not self._undoings:
            remedy = "`rulebinder decide undo` takes back earlier decisions."
            raise UsageError("Undo", "nothing has been decided in this sitting", remedy)
        subject, undoing = self._undoings.pop()
        undoing()
        return subject

    def build(self) -> Json:
        folders, fast = self.desk.folders, was_built_fast(self.desk.folders)
        done = build(folders, site=True, jobs=None, fast=fast, scheduler=None, progress=no_progress)
        return {"warnings": done.failures}

    def _proof(self, work: str) -> Proof:
        proof = self.desk.proof(work)
        self._seen.pop(proof.version, None)
        self._seen = dict([*self._seen.items(), (proof.version, proof)][-_PROOFS_KEPT:])
        return proof

    def _tidy(self, proof: Proof, request: Request) -> Callable[[], object]:
        """Removes a stale decision, or gives a moved one its new record."""
        finding, desk = _item(proof, request).subject, self.desk
        decision = proof.decision_at(finding.line) if isinstance(finding, Finding) else None
        if decision is None:
            raise UsageError(request.item, "it is not about a decision", _RELOAD)
        if request.action == "remove" or finding.record is None:
            desk.remove(proof.work, [decision])
            return lambda: desk.add(proof.work, [decision], tried=False)
        desk.repoint(proof.work, decision, finding.record)
        moved = decision.model_copy(update={"record": finding.record})
        return lambda: desk.repoint(proof.work, moved, getattr(decision, "record", ""))


def _decisions(pen: Pen, request: Request) -> list[Decision]:
    head = request.given("kind", "number", "title", "parent", "follows")
    match request.action:
        case "accept" | "reject":
            item = _item(pen.proof, request)
            return queue.decide(pen, item, request.action, request.scope, request.words)
        case "change":
            return pen.change(request.spot, request.words or "", request.kind, request.scope)
        case "erratum":
            return [pen.erratum(request.record, **request.given("verdict", "target", "old", "new"))]
        case "proofread":
            sheet = _sheet(pen.proof, request.sheet)
            if sheet.page:
                return [pen.proofread_page(sheet.page.page, sheet.page.file)]
            return [pen.proofread_records(sheet.records[0].id, sheet.records[-1].id)]
        case action if request.start is None:
            return [pen.restructure(request.record, action, **head, **request.given("rows"))]
        case action:
            return [pen.restructure_at(request.spot, action, **head, **request.given("rows"))]


def _item(proof: Proof, request: Request) -> queue.Item:
    if item := queue.find(proof, request.item):
        return item
    raise UsageError(request.item, "nothing with this id waits for a decision", _RELOAD)


def _sheet(proof: Proof, index: int) -> Sheet:
    sheets = sheets_of(proof)
    if not 0 <= index < len(sheets):
        raise UsageError(proof.work, "it has no such page", _RELOAD)
    return sheets[index]
