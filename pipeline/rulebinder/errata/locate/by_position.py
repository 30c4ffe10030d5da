"""Places a command that quotes nothing of the rule: by position, or by resemblance."""

import re
from collections.abc import Sequence

from rulebinder.errata.locate.additions import own_position, place_addition
from rulebinder.errata.locate.rewriting import (
    ALIKE,
    NEARLY_THE_SAME,
    has_gaps,
    is_sentence,
    joined,
    most_alike,
    rewrite,
)
from rulebinder.errata.locate.scope import Scope
from rulebinder.errata.locate.shortened import place_shortened
from rulebinder.errata.locate.splices import (
    BODY,
    TITLE,
    Plan,
    Splice,
    TextRange,
    removal,
    replacement,
)
from rulebinder.errata.locate.text_units import select, units, without_mark
from rulebinder.errata.parse.instructions import ELLIPSES, Command, PlaceStep
from rulebinder.errata.reasons import Reason, UnplacedError
from rulebinder.text.align import align, coverage, likeness
from rulebinder.text.lists import list_mark
from rulebinder.text.words import forms, stems, words_in

_MARGIN = 0.2  # by which the most alike passage must beat the others
_TIE = 0.01  # likeness; a smaller lead is no lead


def place_counted(command: Command, scope: Scope) -> Plan:
    if command.in_title and command.new and not scope.record.table:
        plan = replacement(
            TextRange.of(scope.record, TITLE, scope.view), command.new.text.rstrip(".")
        )
        return Plan(plan.splices, Reason.OTHER_TEXT if scope.strangers(command.context) else None)
    picked, doubt = _picked(command, scope)
    if command.verb == "insert":
        plan = place_addition(command, scope, picked)
    elif command.verb == "delete":
        plan = _delete(command, scope, picked)
    else:
        plan, doubt = _replace(command, scope, picked, doubt)
        if command.only_adds and len(plan.splices) == 1:
            added = _only_addition(plan.splices[0], command.only_adds)
            loses_words = not added and forms(plan.splices[0].narrowed().place.text)
            plan, doubt = added or plan, Reason.PLACE_UNCLEAR if loses_words else doubt
    places = [splice.place for splice in plan.splices] if picked else []
    if scope.strangers(command.context, places[0] if places else None):
        doubt = Reason.UNCLEAR_REMARK
    return Plan(plan.splices, plan.doubt or doubt) if plan.splices or plan.doubt else plan


def _only_addition(splice: Splice, added: str) -> Plan | None:
    """Keeps only the word that the entry says was left out. The rest is loose quoting."""
    ours, theirs = words_in(splice.place.text), words_in(splice.new)
    differing = [s for s in align([w.form for w in ours], [w.form for w in theirs]) if not s.same]
    gains = [each for each in differing if theirs[each.theirs]]
    if len(gains) != 1 or ours[gains[0].ours] or gains[0].ours.start == len(ours):
        return None
    words, at = theirs[gains[0].theirs], ours[gains[0].ours.start].start
    new = splice.new[words[0].start : theirs[gains[0].theirs.stop].start]
    return Plan([Splice(splice.place.part(at, at), new)]) if forms(new) == forms(added) else None


def _picked(command: Command, scope: Scope) -> tuple[list[TextRange], Reason | None]:
    """The passages that it names; none if it names only the rule."""
    steps = command.place
    if command.verb == "insert" and not (command.side or command.edge):
        steps = [step for step in steps if step is not own_position(command)]
    if any(step.unit == "line" for step in steps) and not _counts(steps):
        return [], Reason.PLACE_UNCLEAR
    if _counts(steps):
        picked, is_sure = select(scope.body, steps)
        leads_on = scope.has_sub_rules and len(units(scope.body, "sentence")) < 2
        from_end = leads_on and any(min(step.positions, default=0) < 0 for step in steps)
        return picked, None if is_sure and not from_end else Reason.PLACE_UNCLEAR
    about = scope.strangers(command.context)
    if command.as_unit and about and (command.verb != "insert" or command.side):
        found = [u for u in units(scope.body, command.as_unit) if set(about) <= set(stems(u.text))]
        if len(found) != 1:
            raise UnplacedError(Reason.PLACE_UNCLEAR if found else Reason.WORDS_MISSING)
        return found, None
    return [], None


def _counts(steps: Sequence[PlaceStep]) -> bool:
    return any(step.picks and step.unit != "line" for step in steps)


def _whole(command: Command, scope: Scope) -> TextRange:
    """The rule's body, for a command that says that it means all of it."""
    if command.as_unit and len(units(scope.body, command.as_unit)) != 1:
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    return scope.body


def _delete(command: Command, scope: Scope, picked: Sequence[TextRange]) -> Plan:
    if picked:
        is_sentence = command.place and command.place[-1].unit == "sentence"
        runs = list(picked) if has_gaps(picked) else [joined(picked)]
        plan = Plan(doubt=Reason.PLACE_UNCLEAR if command.edge or command.side else None)
        for run in runs:
            keeps_mark = is_sentence and list_mark(run.text) and run.after[:1] == " "
            plan.add(removal(without_mark(run) if keeps_mark else run))
        return plan
    if command.edge or command.side:
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    if not (command.whole or command.names_rule or command.as_unit) and scope.strangers(
        command.context
    ):
        raise UnplacedError(Reason.UNCLEAR_REMARK)  # the verb may be one of play, as "strike" is
    body = _whole(command, scope)
    if scope.heading:
        return removal(scope.heading)
    doubt = Reason.PLACE_UNCLEAR if scope.has_sub_rules and not command.whole else None
    texts = [body] if doubt or command.as_unit else [*scope.texts(), *scope.cells()]
    return Plan([Splice(text, "") for text in texts if text.text], doubt)


def _replace(
    command: Command, scope: Scope, picked: Sequence[TextRange], doubt: Reason | None
) -> tuple[Plan, Reason | None]:
    assert command.new
    new = without_head(command.new.text, scope)
    if command.new.is_shortened or any(dots in new for dots in ELLIPSES):
        return place_shortened(new, scope, picked), None
    if command.edge or command.side:
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    best, score, margin = most_alike(new, scope)
    if not picked:
        return _replace_unnamed(command, scope, new, best, score, margin), None
    place = joined(picked)
    fit = likeness(new, place.text)
    if best and not place.overlaps(best) and score >= max(ALIKE, fit + _MARGIN):
        return rewrite(best, new), Reason.PLACE_UNCLEAR
    if best and best.holds(place) and score >= max(NEARLY_THE_SAME, fit + _MARGIN):
        return rewrite(best, new), Reason.PLACE_UNCLEAR
    unit = min((step.unit for step in command.place), key=lambda unit: unit != "word", default="")
    if unit == "word" and len(forms(new)) > len(picked) == 1:
        return place_shortened(
            f"…{new}" if command.place[-1].positions[0] < 0 else f"{new}…", scope, []
        ), None
    if unit == "word":
        return replacement(place, new.rstrip(".")), doubt
    plan = rewrite(place, new)
    is_unlike = fit < ALIKE / 2 and not (is_sentence(new) or list_mark(place.text))
    if is_unlike or (command.is_implied and fit < NEARLY_THE_SAME - _MARGIN / 2):
        plan.doubt = Reason.NO_WORDING
    elif not command.new.has_marks and _runs_on(new, place, command):
        plan.doubt = Reason.WORDING_UNCLEAR
    elif not is_sentence(new) and is_sentence(place.text) and coverage(place.text, new) < ALIKE:
        plan.doubt = Reason.PLACE_UNCLEAR
    return plan, None if fit >= ALIKE and fit >= score - _TIE else doubt


def _runs_on(new: str, place: TextRange, command: Command) -> bool:
    """Whether unquoted wording has more sentences than were named, unlike the old ones."""
    if not any(step.unit == "sentence" for step in command.place):
        return False
    ours = units(TextRange(place.record, BODY, new, 0, len(new)), "sentence")
    surplus = ours[len(units(place, "sentence")) :]
    return any(coverage(sentence.text, place.text) < ALIKE for sentence in surplus)


def _replace_unnamed(
    command: Command, scope: Scope, new: str, best: TextRange | None, score: float, margin: float
) -> Plan:
    """Places a new wording for which the entry names no sentence or paragraph."""
    body = scope.body
    if not is_sentence(new) and not (command.whole or scope.only):
        return place_shortened(f"…{new}…" if new[:1].islower() else f"{new}…", scope, [])
    is_part = best and not best.holds(body) and score >= ALIKE and margin >= _MARGIN / 2
    if (
        command.as_unit
        and not command.whole
        and not scope.only
        and len(units(body, command.as_unit)) != 1
    ):
        alike = sorted((likeness(new, u.text), u.start, u) for u in units(body, command.as_unit))
        if not alike or alike[-1][0] < max(ALIKE, alike[-2][0] + _MARGIN):
            raise UnplacedError(Reason.PLACE_UNCLEAR)
        return rewrite(alike[-1][2], new)
    is_most = coverage(body.text, new) >= ALIKE and len(new) >= NEARLY_THE_SAME * len(body.text)
    is_most = is_most and likeness(new, body.text) >= score - _MARGIN / 2
    if command.whole or is_most or (not is_part and not command.is_implied):
        plan = rewrite(_whole(command, scope), new)
        is_single = len(units(body, "sentence")) == 1
        if scope.has_sub_rules or not (command.whole or command.names_rule or is_most or is_single):
            plan.doubt = Reason.PLACE_UNCLEAR
        return plan
    if not best or not is_part:
        raise UnplacedError(Reason.NO_WORDING)
    plan = rewrite(best, new)
    if command.names_rule or score < NEARLY_THE_SAME:
        plan.doubt = Reason.PLACE_UNCLEAR if plan.splices else None
    return plan


def without_head(new: str, scope: Scope) -> str:
    """A new wording without the rule's number and title, which it often repeats."""
    for head in filter(None, [scope.record.number, scope.record.title]):
        found = re.match(
            rf"(?i)[\[(]?{re.escape(head)}(?:[\])]?[.:]\s+|[\])]\s+|\n+|\s[-–—]\s|(?<=\d)\s+)", new
        )
        new = new[found.end() :] if found else new
    return new
