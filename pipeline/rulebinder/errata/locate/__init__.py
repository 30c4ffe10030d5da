"""Finds the place of each of an entry's instructions in its rule."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

from rulebinder.errata.locate.by_position import place_counted
from rulebinder.errata.locate.by_quotation import place_quoted, repeats_neighbour
from rulebinder.errata.locate.cells import Axes, place_cells
from rulebinder.errata.locate.claims import place_claim
from rulebinder.errata.locate.scope import Scope
from rulebinder.errata.locate.side_prose import is_accounted_for
from rulebinder.errata.locate.splices import Plan, Splice, spliced
from rulebinder.errata.parse.instructions import Claim, Command, Instruction
from rulebinder.errata.parse.remarks import warns
from rulebinder.errata.reasons import Reason, UnplacedError
from rulebinder.errata.vocabulary import pattern
from rulebinder.text.align import coverage, occurrences
from rulebinder.text.words import forms, values

_MOSTLY = 0.8  # share of one wording's words that the other has, when it restates it
_LONGEST_VALUE = 4  # words, as in "four hexes a turn"


def locate(instructions: Sequence[Instruction], scope: Scope, corrects: bool) -> Plan:
    """One plan for all the instructions. Prose that makes no edit must agree with the result."""
    plan = Plan(doubt=None if instructions else Reason.NO_WORDING)
    axes = defaultdict[str, Axes](Axes)  # by table
    has_command = any(isinstance(each, Command) for each in instructions)
    unplaced: list[tuple[Claim, Plan]] = []
    for instruction in instructions:
        own = _place(instruction, scope, corrects, axes)
        if isinstance(instruction, Claim) and (own.doubt or has_command):
            unplaced.append((instruction, own))
        else:
            plan.add(own)
            is_lost = bool(own.doubt) and not own.splices
            plan.is_partial |= is_lost or own.doubt is Reason.UNCLEAR_REMARK
            plan.is_partly_made |= isinstance(instruction, Command) and own == Plan()
    if unplaced and not plan.splices and not has_command:
        unplaced.sort(key=lambda pair: (not pair[0].old, not pair[0].has_cue, not pair[1].splices))
        plan.add(unplaced.pop(0)[1])
    for claim, own in unplaced:
        if plan.doubt:
            plan.is_partial |= bool(plan.splices) and not is_accounted_for(claim, plan, scope)
        elif not is_accounted_for(claim, plan, scope):
            is_another = claim.old and own.splices and not own.doubt and not warns(claim.text)
            plan.add(own if is_another else Plan(doubt=Reason.UNCLEAR_REMARK))
    if plan.doubt and not has_command and (whole := _whole_restatement(instructions, scope)):
        return whole
    return _without_repeats(plan)


def _whole_restatement(claims: Sequence[Instruction], scope: Scope) -> Plan | None:
    """A proposal to replace the whole rule, if several sentences open as it does."""
    said = [
        each.sentence
        for each in claims
        if isinstance(each, Claim) and not (each.old or each.has_cue)
    ]
    new = " ".join(dict.fromkeys(said))
    opens_alike = forms(new)[:3] == forms(scope.body.text)[:3]
    if len(said) == len(claims) > 1 and opens_alike and coverage(scope.body.text, new) >= _MOSTLY:
        return Plan([Splice(scope.body, new)], Reason.NO_WORDING)
    return None


def _place(
    instruction: Instruction, scope: Scope, corrects: bool, axes: Mapping[str, Axes]
) -> Plan:
    """Places an instruction in the rule's wording or a chart of it, whichever is clear."""
    if isinstance(instruction, Command):
        scope = scope.narrowed(f"{instruction.topic} {instruction.context}")
    elif instruction.has_cue and pattern("place.operation").match(instruction.said):
        return Plan(doubt=Reason.NO_WORDING)
    plans = [_attempt(instruction, scope, corrects)]
    for table in (record for record in scope.family if record.table):
        try:
            plans.append(place_cells(instruction, table, scope, axes[table.id]))
        except UnplacedError as error:
            plans.append(Plan(doubt=error.reason))
    sure = [plan for plan in plans if not plan.doubt]
    plan = next(iter(sure or [plan for plan in plans[::-1] if plan.splices]), plans[0])
    if any(_changes(other) != _changes(plan) for other in sure):
        plan.doubt = Reason.PLACE_UNCLEAR
    if any(s.place.text and s.new and repeats_neighbour(s.place, s.new) for s in plan.splices):
        plan.doubt = plan.doubt or Reason.WORDING_UNCLEAR
    if isinstance(instruction, Command) and instruction.doubt:
        plan.doubt = instruction.doubt
    return plan


def _changes(plan: Plan) -> list[object]:
    return [(splice.place.key, spliced(splice.place.whole, [splice])) for splice in plan.splices]


def _attempt(instruction: Instruction, scope: Scope, corrects: bool) -> Plan:
    try:
        if isinstance(instruction, Claim):
            return place_claim(instruction, scope, corrects)
        given = (instruction.old, instruction.new, instruction.after, instruction.before)
        if any(wording and not wording.text.strip(" .…") for wording in given):
            raise UnplacedError(Reason.WORDING_UNCLEAR)
        if instruction.old or instruction.after or instruction.before:
            return place_quoted(instruction, scope)
        return _place_wording(instruction, scope)
    except UnplacedError as error:
        return Plan(doubt=error.reason)


def _place_wording(command: Command, scope: Scope) -> Plan:
    """A few words with a number in them are placed like prose: "The range should be "four"."""
    new = command.new.text.rstrip(".") if command.new else ""
    is_value = values(new) and len(forms(new)) <= _LONGEST_VALUE and not new[0].isupper()
    if command.verb == "replace" and is_value and not (command.place or command.in_title):
        return place_claim(Claim(command.context, new, has_cue=True), scope, corrects=True)
    return place_counted(command, scope)


def _without_repeats(plan: Plan) -> Plan:
    """The plan without an edit that is given twice. Any other overlap is a doubt."""
    dropped: list[Splice] = []
    for pair in combinations(plan.splices, 2):
        inner, outer = sorted(pair, key=lambda splice: len(splice.place.text) + len(splice.new))
        if inner.place.overlaps(outer.place) or inner == outer:
            is_repeat = outer.place.holds(inner.place) and (
                occurrences(inner.new, outer.new) or inner == outer
            )
            plan.doubt = plan.doubt if is_repeat else plan.doubt or Reason.UNCLEAR_REMARK
            dropped.append(inner)
    plan.splices = [s for s in plan.splices if not any(s is other for other in dropped)]
    return plan
