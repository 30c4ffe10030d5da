"""The page's request for a decision, and the call to the API that it stands for."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict
from rapidfuzz.distance import Levenshtein

from rulebinder import Editing, Outcome, Settlement, Slot, Snapshot, Spot
from rulebinder.model.errors import UsageError
from rulebinder.model.finding import Finding
from rulebinder.model.stored import TextField
from rulebinder.review.page_views import RELOAD, page_at

_MAX_SLIP = 2  # characters; a heading that differs by more is other words, and not a misspelling


class Request(BaseModel):
    """`version` names the snapshot that the editor was looking at."""

    model_config = ConfigDict(extra="forbid")

    version: str
    action: Literal[
        "accept", "reject", "remove", "follow", "change", "erratum", "confirm", "proofread",
        "set", "split", "merge", "table", "ruling",
    ]  # fmt: skip
    by: str = ""
    why: str = ""
    scope: Literal["here", "like", "everywhere"] = "here"
    item: str = ""
    sheet: int = 0  # the index of a page in the page view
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


def steps_of(request: Request, seen: Snapshot) -> list[Request]:
    """A respelt number or title is a decision of its own, made before the rest of its form."""
    alone = [request.model_copy(update={"values": {k: v}}) for k, v in request.values.items()]
    steps = [step for step in alone if _respelt(step, seen)]
    rest = {k: v for k, v in request.values.items() if all(k not in s.values for s in steps)}
    if not steps or rest.keys() & {"number", "title"}:  # words may move between the two
        return [request]
    return [*steps, request.model_copy(update={"values": rest})] if rest else steps


def carry_out(request: Request, editing: Editing, seen: Snapshot) -> Outcome:
    match request.action:
        case "accept" | "reject":
            return _answer(request, editing, seen)
        case "remove":
            return editing.undo(_line(request, seen))
        case "follow":
            return editing.follow(_line(request, seen))
        case "change":
            misread, words = request.kind == "misreading", request.words or ""
            return editing.fix(request.spot, words, misreading=misread, scope=request.scope)
        case "erratum":
            if request.settlement is None:
                raise UsageError(request.record, "no verdict is given", RELOAD)
            return editing.resettle(request.record, request.settlement)
        case "confirm":
            return editing.confirm(*request.entries)
        case "ruling":
            departs = request.values.get("kind") == "house-rule"
            text, date = request.words or "", str(request.values.get("date", "")) or None
            return editing.add_ruling(request.record, text, house_rule=departs, date=date)
        case "proofread":
            page = page_at(seen, request.sheet)
            if page.info:
                return editing.proofread_pages(page.info.page, file=page.info.file)
            return editing.proofread_records(page.records[0].id, page.records[-1].id)
        case "set" if spot := _respelt(request, seen):
            old = seen.printed()[spot.record, spot.slot]
            is_scanned = any(word.confidence is not None for word in old.words)
            return editing.fix(spot, str(*request.values.values()), misreading=is_scanned)
        case action:
            keys = ("kind", "number", "title", "parent", "follows", "rows")
            given: dict[str, Any] = {key: request.values.get(key) for key in keys}
            where = request.record if request.start is None else request.spot
            return editing.restructure(where, action, **given)


def _answer(request: Request, editing: Editing, seen: Snapshot) -> Outcome:
    if request.words is not None:
        return editing.correct(request.item, request.words, scope=request.scope)
    if seen.item(request.item).kind == "finding":
        return editing.dismiss(request.item, scope=request.scope)
    answer = editing.accept if request.action == "accept" else editing.reject
    return answer(request.item, scope=request.scope)


def _line(request: Request, seen: Snapshot) -> int:
    """The line of the decision that the request names, or that its finding is about."""
    if request.line:
        return request.line
    if isinstance(finding := seen.item(request.item).subject, Finding) and finding.line:
        return finding.line
    raise UsageError(request.item, "it is not about a decision", RELOAD)


def _respelt(request: Request, seen: Snapshot) -> Spot | None:
    """A number or title with a character changed is a fix to its words, not a new outline."""
    if request.action != "set" or list(request.values) not in (["number"], ["title"]):
        return None
    slot = Slot("number" if "number" in request.values else "title")
    old, words = seen.printed().get((request.record, slot)), str(*request.values.values())
    if old is None or not words.strip() or len(words.split()) != len(old.text.split()):
        return None
    is_near = Levenshtein.distance(words, old.text) <= _MAX_SLIP
    return Spot(request.record, slot, 0, len(old.text)) if is_near else None
