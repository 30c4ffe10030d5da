"""Places an entry in a rule that other entries have changed already."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rulebinder.errata.apply.ledger import Act, Ledger
from rulebinder.errata.entries import Entry
from rulebinder.errata.locate.rewriting import ALIKE, is_sentence
from rulebinder.errata.locate.scope import Scope
from rulebinder.errata.locate.splices import Plan, Splice, spliced
from rulebinder.errata.reasons import Reason
from rulebinder.text.align import likeness
from rulebinder.text.words import forms


@dataclass(slots=True)
class Placement:
    plan: Plan  # in the printed text or in the text in force, whichever the entry quotes
    splices: list[Splice] = field(default_factory=list)  # those still to make, of the printed text
    rivals: list[tuple[Act, Splice]] = field(default_factory=list)  # the edits that they replace
    builds_on: bool = False  # it quotes their words, and so is the later


def place_over(
    ledger: Ledger,
    scope: Scope,
    place: Callable[[Scope], Plan],
    entry: Entry,
    prefers_now: bool = False,
) -> Placement:
    """Places an entry in the printed or the amended words. Where both fit, they must agree."""
    first, live = place(scope), ledger.live(scope.family)
    if not live:
        return Placement(first, [splice.narrowed() for splice in first.splices])
    now = place(replace(scope, view=ledger.in_force))
    is_clear_now = bool(now.splices) and not now.doubt
    over = _over_printed(first, live, entry) if first.splices else None
    if now == Plan() and not (over and over.rivals and not first.doubt):
        return Placement(now)
    if over and not first.doubt and not (prefers_now and is_clear_now):
        is_other_sheet = any(act.entry.sheet is not entry.sheet for act, _ in live)
        is_split = now.doubt is Reason.PLACE_UNCLEAR or (
            is_clear_now and _words(now) != _words(first)
        )
        if over.splices and not over.rivals and is_other_sheet and is_split:
            over.plan = Plan(first.splices, Reason.PLACE_UNCLEAR)
        return over
    if not now.splices:
        is_blocked = first.splices and not first.doubt
        return over or Placement(Plan(first.splices, Reason.CONFLICT if is_blocked else now.doubt))
    moved, taken = ledger.as_printed([splice.narrowed() for splice in now.splices])
    return Placement(now, moved, taken, builds_on=True)


def _words(plan: Plan) -> list[tuple[list[str], list[str]]]:
    narrow = (splice.narrowed() for splice in plan.splices)
    return [(forms(splice.place.text), forms(splice.new)) for splice in narrow]


def _competes(edit: Splice, later: Splice) -> bool:
    """Whether two edits change the same words, counting words added at a phrase's edge."""
    extends = not edit.place.text and later.place.text and not is_sentence(edit.new.strip())
    is_new_version = edit.place == later.place and likeness(edit.new, later.new) >= ALIKE
    return (
        later.place.overlaps(edit.place)
        or is_new_version
        or bool(extends and later.place.holds(edit.place))
    )


def _over_printed(plan: Plan, live: list[tuple[Act, Splice]], entry: Entry) -> Placement | None:
    """The plan placed in the printed text, or None if it cuts into an earlier edit."""
    placed = Placement(plan)
    for splice in plan.splices:
        narrow = splice.narrowed()
        rivals = [
            (act, edit)
            for act, edit in live
            if _competes(edit, narrow if act.entry.sheet is entry.sheet else splice)
        ]  # a sheet's own entries are all meant, so between them only the changed words count
        same = [s for _, s in live if s.place.key == splice.place.key]
        whole = splice.place.whole
        if any(spliced(whole, [each]) == spliced(whole, [splice]) for each in same) or (
            rivals and spliced(whole, [s for _, s in rivals]) == spliced(whole, [splice])
        ):
            continue
        if not all(splice.place.holds(each.place) for _, each in rivals):
            return None
        placed.splices.append(narrow)
        placed.rivals += rivals
    return placed
