"""An editor's verdicts on misprints: proposals accepted or rejected, and fixes of their own."""

from collections import defaultdict
from collections.abc import Iterator

from rulebinder.decisions.anchors import Span, occurrences
from rulebinder.decisions.apply.edited import EditedDraft, StaleError
from rulebinder.decisions.apply.readings import empty_place
from rulebinder.decisions.schema import FixDecision
from rulebinder.model.draft import Slot
from rulebinder.model.fix import Fix
from rulebinder.model.passage import Passage, passages

_Log = dict[tuple[str, Slot], list[Fix]]
_QUOTATION_MARKS = {'""', "“”", "‘’", "''", "«»", "„“"}


def judge(edited: EditedDraft, fixes: list[Fix], decisions: list[FixDecision]) -> list[Fix]:
    """The log after the decisions. Later ones win, and those for one place beat wider ones."""
    log: _Log = defaultdict(list)
    for fix in fixes:
        log[fix.record, Slot(fix.field, fix.row, fix.column)].append(fix)
    wide: list[tuple[Passage, Span, FixDecision]] = []
    own: list[tuple[Passage, Span, FixDecision]] = []
    for decision in decisions:
        cases = [(passage, span, decision) for passage, span in _like_cases(edited, log, decision)]
        wide += cases
        with edited.deciding(decision):
            try:
                own.append((*_own_place(edited, decision), decision))
            except StaleError:
                if not cases:
                    raise
    for passage, span, decision in [*wide, *own]:
        _settle(log[passage.address], passage, span, decision)
    return [fix for together in log.values() for fix in together]


def _own_place(edited: EditedDraft, decision: FixDecision) -> tuple[Passage, Span]:
    if not decision.before.strip():
        return empty_place(edited, decision), (0, 0)
    spot, is_changed = edited.find_words(decision, decision.before, decision.after)
    if is_changed:
        raise StaleError(f"{spot.record} is printed “{decision.after}” there already.")
    return edited.passage(spot), (spot.start, spot.end)


def _like_cases(
    edited: EditedDraft, log: _Log, decision: FixDecision
) -> Iterator[tuple[Passage, Span]]:
    if decision.scope == "here":
        return
    for passage in passages(edited.draft):
        if decision.scope == "like" or decision.verdict == "reject":
            like = (fix for fix in log.get(passage.address, []) if _is_same_change(fix, decision))
            yield from ((passage, (fix.start, fix.end)) for fix in like)
            continue
        for start, end in occurrences(decision.before, passage.text):
            around = passage.text[max(0, start - 1) : start] + passage.text[end : end + 1]
            if around not in _QUOTATION_MARKS:  # a quoted form is wrong on purpose
                yield passage, (start, end)


def _is_same_change(fix: Fix, decision: FixDecision) -> bool:
    ours = decision.before.split(), decision.after.split()
    return fix.kind == "misprint" and (fix.before.split(), fix.after.split()) == ours


def _settle(fixes: list[Fix], passage: Passage, span: Span, decision: FixDecision) -> None:
    start, end = span
    accepts = decision.verdict == "accept"
    same = next(
        (f for f in fixes if (f.start, f.end) == span and _is_same_change(f, decision)), None
    )
    if same is None:
        same = passage.fix(start, end, decision.after, "", origin="editor")
        fixes.append(same)
    same.status = "applied" if accepts else "rejected"
    same.origin = "editor" if accepts and same.origin == "automatic" else same.origin
    same.by, same.when, same.reason = decision.by, decision.when, decision.why or same.reason
    for other in fixes if accepts else ():
        overlaps = other.start == start or (other.start < end and start < other.end)
        live = other.kind == "misprint" and other.status != "rejected"
        if other is not same and overlaps and live:
            other.status, other.by, other.when = "rejected", decision.by, decision.when
            other.reason = f"An editor changed “{same.before}” to “{same.after}” instead."
