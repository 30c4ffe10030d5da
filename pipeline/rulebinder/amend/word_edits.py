"""Places an edit that quotes the words to change, or that names a table's cell."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulebinder.amend.changes import BODY, TITLE, Change, Splice, cells, grid_in_force, in_force
from rulebinder.amend.clauses import leftover
from rulebinder.amend.edits import Edit
from rulebinder.amend.passages import UnplacedError, locate, under_heading, units
from rulebinder.amend.targets import Target
from rulebinder.amend.vocabulary import terms
from rulebinder.amend.wording import ELLIPSIS
from rulebinder.amend.words import Span, carries, occurrences, words
from rulebinder.model.draft import Slot
from rulebinder.model.record import Record
from rulebinder.structure.errata.phrases import pattern

_Field = tuple[Record, Slot, Span]


def place_words(edit: Edit, target: Target, wary: bool) -> Change:
    old, new = _trimmed(edit.old or "", edit.new)
    fields = _fields(edit, target)
    if ELLIPSIS.search(old) or ELLIPSIS.search(new):
        raise UnplacedError("The quoted words are shortened with “...”.")
    found = [
        Splice(record, slot, start, end, new)
        for record, slot, scope in fields
        for start, end in occurrences(old, in_force(record, slot), scope)
    ]
    if edit.nth and abs(edit.nth) <= len(found := [s for s in found if s.slot != TITLE]):
        found = [found[edit.nth - (edit.nth > 0)]]
    elif edit.nth:
        found = []
    if edit.verb == "insert":
        return _insert(edit, _one(found, old, every=False)[0], new)
    pending = [splice for splice in found if not _is_corrected(splice, old)]
    has_new = any(occurrences(new, in_force(record, slot), scope) for record, slot, scope in fields)
    if not pending and (has_new or (edit.verb == "delete" and wary)):
        return Change()
    if not edit.in_title:
        pending = [splice for splice in pending if splice.slot != TITLE] or pending
    splices = _one(pending, old, edit.every)
    doubt = None if edit.quoted else _unquoted_doubt(edit, splices[0])
    if has_new and len(words(old)) == 1 and (wary or not edit.quoted) and not _is_cell(splices[0]):
        doubt = f"The rule has both “{old}” and “{new}”, and may be corrected already."
    finish = _without if edit.verb == "delete" else lambda splice: _cased(splice, old)
    return Change(tuple(map(finish, splices)), doubt)


def place_cell(edit: Edit, target: Target) -> Change | None:
    """A new value for the cell whose row and column the instruction names, if it names one."""
    named = [
        (record, slot)
        for record in target.family
        for slot in _named_cells(record, edit.context, True)
    ]
    if len(named) != 1:
        return None
    (record, slot), new = named[0], edit.new.rstrip(".,")
    old = in_force(record, slot)
    if words(old) == words(new):
        return Change()
    doubt = "The cell holds more than one value." if len(old.split()) > len(new.split()) else None
    return Change((Splice(record, slot, 0, len(old), new),), doubt)


def _is_cell(splice: Splice) -> bool:
    return splice.slot.field == "table"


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
    named = [whole(r, slot) for r in target.family for slot in _named_cells(r, edit.context, False)]
    return named or [whole(r, slot) for r in target.family for slot in (TITLE, BODY, *cells(r))]


def _named_cells(record: Record, context: str, both: bool) -> list[Slot]:
    """The cells in the rows and columns whose headings the instruction has."""
    grid = grid_in_force(record)
    if not grid:
        return []
    row_words = (
        rf"{terms('row').pattern}|{re.escape(grid[0][0]) if grid[0] and grid[0][0] else '$^'}"
    )
    rows = _named([row[0] if row else "" for row in grid], context, re.compile(row_words, re.I))
    columns = _named(grid[0], context, pattern("column"))
    if len(grid[0]) == 2:
        columns = [1]
    if not (rows and columns) and (both or not (rows or (columns and len(grid[0]) > 2))):
        return []
    return [
        slot
        for slot in cells(record)
        if slot.row and slot.column
        if slot.row in (rows or [slot.row]) and slot.column in (columns or [slot.column])
    ]


def _named(headings: Sequence[str], context: str, axis: re.Pattern[str]) -> list[int]:
    """A heading next to its axis's word wins, as in "row 4, column 3"; then the longest does."""
    found = [
        (at, span) for at, name in enumerate(headings) if at for span in occurrences(name, context)
    ]
    found = [
        (at, (start, end))
        for at, (start, end) in found
        if not any(a <= start and end <= b and b - a > end - start for _, (a, b) in found)
    ]
    cues = [cue.span() for cue in axis.finditer(context)]
    after_cue = [at for at, (start, _) in found if any(0 <= start - end <= 1 for _, end in cues)]
    before_cue = [at for at, (_, end) in found if any(0 <= start - end <= 1 for start, _ in cues)]
    return sorted(set(after_cue or before_cue or [at for at, _ in found]))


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


def _unquoted_doubt(edit: Edit, splice: Splice) -> str | None:
    old, new = words(edit.old or ""), words(edit.new)
    if len(old) != len(new) and not (old and new and old[0] == new[0] and old[-1] == new[-1]):
        return "No quotation marks show where the old and the new words end."
    subject = {word[:5] for word in words(leftover(edit.context)) if len(word) > 3}
    if len(old) > 1 or not subject or _is_cell(splice) or re.search(r"\d\.\d|\d{3}", old[0]):
        return None
    text = in_force(splice.record, splice.slot)
    sentences = units(text, "sentence", (0, len(text)))
    around = next(text[start:end] for start, end in sentences if splice.start < end)
    shared = subject & {word[:5] for word in words(around)}
    return None if 2 * len(shared) >= len(subject) else f"The rule's “{edit.old}” may be another."


def _cased(splice: Splice, old: str) -> Splice:
    """The new words open a sentence with a capital, as the old ones did."""
    if splice.old[:1].isupper() and old[:1].islower() and old.lower() != splice.new.lower():
        return replace(splice, new=splice.new[:1].upper() + splice.new[1:])
    return splice


def _without(splice: Splice) -> Splice:
    """Takes out the space, and the stop of a whole sentence, with the words."""
    text, start, end = in_force(splice.record, splice.slot), splice.start, splice.end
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
