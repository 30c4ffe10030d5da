"""Whether a printing of the book may have an entry's correction already.

The old words of a correction that was made often stand elsewhere in the rule, and are right there.
"""

from collections.abc import Sequence
from typing import Literal

from rulebinder.errata.locate.claims import find_words
from rulebinder.errata.locate.scope import Scope, best_place
from rulebinder.errata.locate.splices import BODY, Plan, Splice, TextRange
from rulebinder.errata.parse.instructions import Command, ParsedEntry
from rulebinder.errata.reasons import UnplacedError
from rulebinder.text.words import forms

# How many of a sheet's corrections the book has, as far as their wording shows.
Carried = Literal["most", "some", "none", "unknown"]
_ENOUGH = 2  # corrections that show what a book is; one may be a slip, or be the entry in question
_LONGEST_COMMON_PHRASE = 4  # words; a longer one hardly stands twice in a rule


def carried_by(trials: Sequence[Plan]) -> Carried:
    """`trials` are the plans of a sheet's entries in the book as printed."""
    made = sum(plan == Plan() for plan in trials)
    lacking = sum(bool(plan.splices) and not plan.doubt for plan in trials)
    if made >= max(lacking, _ENOUGH):
        return "most"
    return "some" if made else "none" if lacking >= _ENOUGH else "unknown"


def may_be_made_already(reading: ParsedEntry, plan: Plan, scope: Scope, carried: Carried) -> bool:
    """Whether the book may be corrected, and the rule does not show that it lacks this edit."""
    commands = reading.commands
    seems_corrected = carried in ("most", "some") or plan.is_partly_made
    if carried == "none" and not seems_corrected:
        return False
    if not (seems_corrected or any(command.is_reported for command in commands)):
        return any(_has_better_twin(reading, splice, scope) for splice in plan.splices)
    if seems_corrected and any(each.verb == "replace" and not each.old for each in commands):
        return True  # a whole passage would lose what a later edition added to it
    if carried == "most" and not (all(c.old for c in commands) and _quotes(reading)):
        return True  # a later edition may have it in other words
    return any(map(_could_delete_twice, commands)) or any(_twins(s, scope) for s in plan.splices)


def _quotes(reading: ParsedEntry) -> bool:
    return any(instruction.old for instruction in reading.instructions)


def _could_delete_twice(command: Command) -> bool:
    if command.verb != "delete":
        return False
    if command.old:
        return len(forms(command.old.text)) <= _LONGEST_COMMON_PHRASE
    return any(step.positions for step in command.place)


def _twins(splice: Splice, scope: Scope) -> list[TextRange]:
    """The other places of the rule that have a replacement's new words."""
    if not (splice.place.text and splice.new) or splice.place.slot != BODY:
        return []
    return [
        each for each in find_words(splice.new, scope.texts()) if not each.overlaps(splice.place)
    ]


def _has_better_twin(reading: ParsedEntry, splice: Splice, scope: Scope) -> bool:
    """Whether the new words stand where the entry points, by its count or by its other words."""
    twins = _twins(splice, scope)
    if twins and any(command.nth for command in reading.commands):
        return True
    if any(step.picks for each in reading.instructions for step in each.place):
        return False
    said = " ".join([*(c.context for c in reading.commands), *(c.text for c in reading.claims)])
    try:
        return best_place([splice.place, *twins], said) is not splice.place
    except UnplacedError:
        return False
