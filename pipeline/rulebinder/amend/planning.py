"""Works out what an entry's edits would do to a rule. Nothing is changed here."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rulebinder.amend.cell_edits import place_cell
from rulebinder.amend.changes import BODY, Change
from rulebinder.amend.edits import Edit
from rulebinder.amend.passage_edits import place_passage
from rulebinder.amend.passages import UnplacedError, units
from rulebinder.amend.targets import Target
from rulebinder.amend.word_edits import place_words
from rulebinder.amend.words import likeness, occurrences, words

_REWORDED = "It reads like a new wording of the rule, but gives no instruction."
_SAME_OPENING = 4  # words


def plan(edits: Sequence[Edit], target: Target, wary: bool = False) -> Change:
    """All the edits as one change. `wary` says that the book has taken in some of the sheet."""
    changes = [_plan(edit, target, wary) for edit in edits]
    splices = [splice for change in changes for splice in change.splices]
    splices.sort(
        key=lambda s: (s.record.id, s.slot.field, s.slot.row or 0, s.slot.column or 0, s.start)
    )
    doubt = next((change.doubt for change in changes if change.doubt), None)
    for first, second in pairwise(splices):
        if first.record is second.record and first.slot == second.slot and first.end > second.start:
            return Change((), "Two of its instructions change the same words.")
    return Change(tuple(splices), doubt or (target.doubt if splices else None))


def _plan(edit: Edit, target: Target, wary: bool) -> Change:
    try:
        change = _place(edit, target, wary)
        if edit.place and target.record.amended is not None:
            change = _recounted(edit, target, change)
    except UnplacedError as error:
        return Change((), edit.doubt or str(error))
    return replace(change, doubt=edit.doubt or change.doubt) if change.splices else change


def _place(edit: Edit, target: Target, wary: bool) -> Change:
    if edit.verb == "set":
        if cell := place_cell(edit, target):
            return cell
        raise UnplacedError("It gives a new value, but not the one that it replaces.")
    if edit.verb != "delete" and not edit.new:
        raise UnplacedError("The new wording is not in the entry's text.")
    if edit.old is not None:
        return place_words(edit, target, wary)
    if edit.verb == "replace" and not edit.place and (cell := place_cell(edit, target)):
        return cell
    return place_passage(edit, target, wary)


def _recounted(edit: Edit, target: Target, change: Change) -> Change:
    """After an earlier edit, "the third sentence" may count in the printed rule or the amended."""
    if len(change.splices) != 1 or edit.old is not None or change.splices[0].slot != BODY:
        return change
    printed = replace(target, record=target.record.model_copy(update={"amended": None}))
    try:
        [then] = _place(edit, printed, False).splices
    except (UnplacedError, ValueError):
        return change
    now, text = change.splices[0], target.record.in_force
    if edit.verb == "insert":
        same = target.record.text[: then.start][-20:] == text[: now.start][-20:]
        return change if same else replace(change, doubt=_SHIFTED)
    if words(then.old) == words(now.old) or likeness(then.old, now.old) >= 0.6:
        return change
    moved = occurrences(then.old.strip(), text)
    if not moved and edit.verb == "replace":
        return change
    fits = likeness(then.old, edit.new) - likeness(now.old, edit.new)
    if len(moved) == 1 and fits > 0.2:
        return Change((replace(then, record=target.record, start=moved[0][0], end=moved[0][1]),))
    return change if fits < -0.2 else replace(change, doubt=_SHIFTED)


_SHIFTED = "An earlier erratum changed the count, and this one may count the old text or the new."


def restatement(body: str, labels: Sequence[str], target: Target) -> Edit | None:
    """An entry with no instruction may be the rule, or one of its sentences, reworded."""
    text = target.record.in_force
    if labels:
        fits = (likeness(text[a:b], body) for a, b in units(text, "sentence", (0, len(text))))
        is_reworded = {"correction", "change"} & set(labels) and max(fits, default=0) >= 0.6
        return Edit("replace", body, doubt=_REWORDED) if is_reworded else None
    ours, theirs = words(body), words(target.record.in_force)
    if len(ours) > _SAME_OPENING and ours[:_SAME_OPENING] == theirs[:_SAME_OPENING]:
        return Edit("replace", body, whole=True, doubt=_REWORDED)
    return None
