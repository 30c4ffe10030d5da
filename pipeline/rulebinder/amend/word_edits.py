"""Places an edit that quotes the words to change."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulebinder.amend.cell_edits import named_cells
from rulebinder.amend.changes import BODY, TITLE, Change, Splice, cells, in_force
from rulebinder.amend.clauses import leftover
from rulebinder.amend.edits import Edit
from rulebinder.amend.passages import MARKER, UnplacedError, locate, under_heading
from rulebinder.amend.targets import Target
from rulebinder.amend.word_doubts import word_doubt
from rulebinder.amend.wording import ELLIPSIS
from rulebinder.amend.words import Span, carries, occurrences, words
from rulebinder.model.draft import Slot
from rulebinder.model.record import Record

_Field = tuple[Record, Slot, Span]


def place_words(edit: Edit, target: Target, wary: bool) -> Change:
    """A sheet may count paragraphs that this copy lacks. Its words are then sought in all."""
    try:
        fields = _fields(edit, target)
    except UnplacedError as error:
        change = _place(
            edit, target, _fields(replace(edit, place=()), replace(target, place=())), wary
        )
        return replace(change, doubt=str(error)) if change.splices else change
    return _place(edit, target, fields, wary)


def _place(edit: Edit, target: Target, fields: Sequence[_Field], wary: bool) -> Change:
    old, new = _trimmed(edit.old or "", edit.new)
    if ELLIPSIS.search(new):
        raise UnplacedError("The new words are shortened with “...”.")
    found = [
        Splice(record, slot, start, end, new)
        for record, slot, scope in fields
        for start, end in _quoted(old, edit.ahead, in_force(record, slot), scope)
    ]
    if edit.nth:
        found = [splice for splice in found if splice.slot != TITLE]
        found = [found[edit.nth - (edit.nth > 0)]] if abs(edit.nth) <= len(found) else []
    if edit.verb == "insert":
        done = f"{old} {new} {edit.ahead}"
        if edit.ahead and any(carries(in_force(record, slot), done) for record, slot, _ in fields):
            return Change()
        [anchor] = _one([s for s in found if s.slot != TITLE] or found, old, every=False)
        change = _insert(edit, anchor, new)
        doubt = change.doubt or word_doubt(edit, anchor, target)
        return replace(change, doubt=doubt) if change.splices else change
    pending = [splice for splice in found if not _is_corrected(splice, old)]
    has_new = any(occurrences(new, in_force(record, slot), scope) for record, slot, scope in fields)
    if not pending and (has_new or (edit.verb == "delete" and wary)):
        return Change()
    if not edit.in_title:
        pending = [splice for splice in pending if splice.slot != TITLE] or pending
    splices = _one(pending, old, edit.every)
    doubt = next(filter(None, (word_doubt(edit, splice, target) for splice in splices)), None)
    may_be_done = wary or edit.reported or not edit.quoted
    if has_new and len(words(old)) == 1 and may_be_done and splices[0].slot.field != "table":
        doubt = f"The rule has both “{old}” and “{new}”, and may be corrected already."
    finish = _without if edit.verb == "delete" else lambda splice: _cased(splice, old)
    return Change(tuple(map(finish, splices)), doubt)


def _quoted(old: str, ahead: str, text: str, scope: Span) -> list[Span]:
    """Where the words stand. "From here ... to there" stands for all between, in one paragraph."""
    first, *rest = (piece.strip() for piece in ELLIPSIS.split(old))
    if rest and (len(rest) > 1 or not first or not rest[0]):
        raise UnplacedError("The quoted words are shortened with “...”.")
    spans = occurrences(first, text, scope)
    if rest:
        spans = [
            (start, end)
            for start, middle in spans
            for _, end in occurrences(rest[0], text, (middle, scope[1]))
            if "\n" not in text[start:end]
        ]
    wanted = words(ahead)
    return [span for span in spans if words(text[span[1] :])[: len(wanted)] == wanted]


def _trimmed(old: str, new: str) -> tuple[str, str]:
    """Without the "..." round both, or the stop that a printer sets inside quotation marks."""
    for edge in (r"^(?:\.\.\.|…)\s?", r"\s?(?:\.\.\.|…)$"):
        if re.search(edge, old) and (not new or re.search(edge, new)):
            old, new = re.sub(edge, "", old), re.sub(edge, "", new)
    bare = tuple(re.sub(r"(?<!\.)[.,;]$", "", text) for text in (old, new))
    return (old, new) if bare[0] == bare[1] else (bare[0], bare[1])


def _fields(edit: Edit, target: Target) -> list[_Field]:
    """The texts that the words may stand in, as narrowly as the instruction says."""
    rule, text = target.record, target.record.in_force

    def whole(record: Record, slot: Slot) -> _Field:
        return record, slot, (0, len(in_force(record, slot)))

    if edit.in_title and not rule.table:
        return [whole(rule, TITLE)]
    scope = (0, len(text))
    for name in (target.subtitle, leftover(edit.context)):
        scope = (name and under_heading(text, name, scope)) or scope
    place = [step for step in (*target.place, *edit.place) if step.unit != "line"]
    if not rule.table and (place or scope != (0, len(text))):
        return [(rule, BODY, locate(text, place, scope))]
    named = [whole(r, slot) for r in target.family for slot in named_cells(r, edit, target, False)]
    return named or [whole(r, slot) for r in target.family for slot in (TITLE, BODY, *cells(r))]


def _one(found: Sequence[Splice], old: str, every: bool) -> Sequence[Splice]:
    if not found:
        raise UnplacedError(f"The rule does not have the words “{old}” there.")
    if len(found) > 1 and not every:
        raise UnplacedError(f"“{old}” stands {len(found)} times in the rule.")
    return found


def _is_corrected(splice: Splice, old: str) -> bool:
    """Whether the old words stand here only as a part of the new ones."""
    if old.casefold() == splice.new.casefold():
        return splice.old == splice.new
    reach = 2 * len(splice.new)
    near = (max(0, splice.start - reach), splice.end + reach)
    spans = occurrences(splice.new, in_force(splice.record, splice.slot), near)
    return any(start <= splice.start and splice.end <= end for start, end in spans)


def _cased(splice: Splice, old: str) -> Splice:
    """The new words open a sentence with a capital, as the old ones did, and end it only once."""
    text = in_force(splice.record, splice.slot)
    if splice.new.endswith(("!", "?")) and text[splice.end : splice.end + 1] == ".":
        splice = replace(splice, end=splice.end + 1)
    opens = splice.slot == BODY and re.search(r"(?:^|[.!?]\s|\n)$", text[: splice.start])
    if (
        splice.old[:1].isupper()
        and (opens or old[:1].islower())
        and old.lower() != splice.new.lower()
    ):
        return replace(splice, new=splice.new[:1].upper() + splice.new[1:])
    return splice


def _without(splice: Splice) -> Splice:
    """Takes out the space, and the stop of a whole sentence, with the words."""
    text, start, end = in_force(splice.record, splice.slot), splice.start, splice.end
    line = text.rfind("\n", 0, start) + 1
    if MARKER.fullmatch(text, line, start) and (
        rest := re.compile(r"[.,;]?(?:\n|$)").match(text, end)
    ):
        start = line if rest[0].endswith("\n") else len(text[:line].rstrip())
        return replace(splice, start=start, end=rest.end(), new="")
    opens = not text[:start].strip() or bool(
        re.search(r"[.!?]\s+$|\n$", text[max(0, start - 4) : start])
    )
    if opens:
        end += len(text[end:]) - len(text[end:].lstrip(".,; "))
        if text[end : end + 1].islower() and text[start].isupper():
            return replace(splice, end=end + 1, new=text[end].upper())
        if end < len(text) and text[end] != "\n":
            return replace(splice, end=end, new="")
    if text[max(0, start - 2) : start] == ", " and text[end : end + 1] in (",", "."):
        start -= 1
    elif text[start - 1 : start] != " ":
        return replace(splice, end=end + (text[end : end + 1] == " "), new="")
    return replace(splice, start=max(0, start - 1), end=end, new="")


def _insert(edit: Edit, anchor: Splice, new: str) -> Change:
    text, old = in_force(anchor.record, anchor.slot), anchor.old
    if carries(text, f"{new} {old}" if edit.side == "before" else f"{old} {new}"):
        return Change()
    is_sentence = new[:1].isupper() and edit.new.endswith(".") and len(words(new)) > 2
    if edit.side == "before":
        splice = replace(anchor, end=anchor.start, new=f"{edit.new if is_sentence else new} ")
        displaces_capital = old[:1].isupper() and new[:1].islower()
        return Change((splice,), "It would open a sentence." if displaces_capital else None)
    if is_sentence and text[anchor.end : anchor.end + 1] == ".":
        return Change(
            (replace(anchor, start=anchor.end + 1, end=anchor.end + 1, new=f" {edit.new}"),)
        )
    gap = "" if new[:1] in ",;" else " "
    doubt = "It would put a sentence inside another." if is_sentence else None
    return Change((replace(anchor, start=anchor.end, new=gap + new),), doubt)
