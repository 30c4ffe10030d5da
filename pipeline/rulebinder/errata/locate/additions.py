"""Places an addition that quotes nothing of the rule."""

import re
from collections.abc import Sequence

from rulebinder.errata.locate.by_quotation import beside
from rulebinder.errata.locate.rewriting import (
    NEARLY_THE_SAME,
    is_sentence,
    joined,
    without_label,
)
from rulebinder.errata.locate.scope import Scope
from rulebinder.errata.locate.splices import (
    Plan,
    TextRange,
)
from rulebinder.errata.locate.text_units import units, without_mark
from rulebinder.errata.parse.instructions import Command, PlaceStep
from rulebinder.errata.reasons import Reason, UnplacedError
from rulebinder.text.align import likeness, occurrences
from rulebinder.text.lists import BULLET, list_mark
from rulebinder.text.sentences import FINAL_STOPS, ends_sentence
from rulebinder.text.words import forms


def place_addition(command: Command, scope: Scope, picked: Sequence[TextRange]) -> Plan:
    assert command.new
    new = command.new.text.strip("… ").removeprefix("...").strip()
    if any(
        occurrences(new, text.text) for text in ([] if command.side else picked) or scope.texts()
    ) and (is_sentence(new) or len(forms(new)) > 2):
        return Plan()
    place = joined(picked) if picked else _without_announcement(scope.body)
    unit = command.as_unit or ("item" if list_mark(new) else None)
    after = command.side != "before" and (command.edge != "start" or command.side == "after")
    if command.side and command.edge == "start" and picked:
        place = picked[0]  # between two
    if own := own_position(command):
        place, after = _neighbour(place, own)
        unit = own.unit
    elif command.side and not picked and not (command.names_rule or scope.only):
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    place = place if after else without_label(place, new)
    items = units(place, "item")
    if unit == "item" and items:
        return _insert_item(items[-1 if after else 0], new, after)
    if not is_sentence(new) and unit not in ("paragraph", "sentence", "item"):
        return _insert_words(place, new, after, command)
    ends_in_list = after and items and items[-1].end == place.end and not picked
    between_paragraphs = (
        command.side
        and unit is None
        and command.place[-1:]
        and command.place[-1].unit == "paragraph"
    )
    gap = "\n\n" if unit in ("paragraph", "item") or ends_in_list or between_paragraphs else " "
    plan = beside(place, new if ends_sentence(new) or "\n" in new else f"{new}.", after, gap)
    if (
        command.place
        and command.place[-1].unit == "sentence"
        and not (own or command.side or command.edge)
    ):
        plan.doubt = Reason.PLACE_UNCLEAR
    elif unit == "item" and not list_mark(new):
        plan.doubt = Reason.PLACE_UNCLEAR  # there is no list to add it to
    elif command.is_reported and not (picked or command.edge or own):
        plan.doubt = Reason.PLACE_UNCLEAR  # a change list need not mean the end
    elif command.is_implied and any(
        likeness(new, s.text) >= NEARLY_THE_SAME for s in scope.sentences()
    ):
        plan.doubt = Reason.PLACE_UNCLEAR  # it restates a sentence
    return plan


def _without_announcement(body: TextRange) -> TextRange:
    """The body without a last line such as "CASES:", which belongs to what follows."""
    label = re.search(r"\s+[A-Z][A-Za-z ]{2,20}:$", body.text)
    return body.part(0, label.start()) if label and "\n" in label[0] else body


def _neighbour(within: TextRange, own: PlaceStep) -> tuple[TextRange, bool]:
    """The unit beside which a new one takes this position, and whether it goes after it."""
    choices = units(within, own.unit)
    position = own.positions[0] if own.positions else len(choices) + 1
    if not choices or position < -1 or position == 0 or position > len(choices) + 1:
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    return (
        (choices[-1], True)
        if position in (-1, len(choices) + 1)
        else (choices[position - 1], False)
    )


def _insert_item(item: TextRange, new: str, after: bool) -> Plan:
    mark = list_mark(item.text)
    if BULLET.match(mark):
        new = mark + new[len(list_mark(new)) :]
    plan = beside(item, new, after, "\n" + item.before.rpartition("\n")[2])
    return Plan(plan.splices, None if list_mark(new) else Reason.WORDING_UNCLEAR)


def _insert_words(place: TextRange, new: str, after: bool, command: Command) -> Plan:
    """Inserts words that are no sentence into one, before its full stop."""
    words = (
        place.part(0, len(place.text.rstrip(f"{FINAL_STOPS};"))) if after else without_mark(place)
    )
    said = forms(new)
    seam = words.end if after else words.start
    if said and said in (
        forms(words.whole[:seam])[-len(said) :],
        forms(words.whole[seam:])[: len(said)],
    ):
        return Plan()
    plan = beside(words, new.removesuffix("."), after)
    by_a_word = command.side and any(step.unit == "word" for step in command.place)
    is_placed = by_a_word or (after and (command.edge or (command.place and new[0] in ",;(")))
    return Plan(plan.splices, None if is_placed else Reason.PLACE_UNCLEAR)


def own_position(command: Command) -> PlaceStep | None:
    """The position that the new wording is to have, as in "add a fourth bullet"."""
    return command.place[-1] if command.place and command.names_new_place else None
