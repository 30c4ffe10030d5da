"""Finds the cells of a table that an instruction names by their row and column."""

import re
from collections.abc import Sequence

from rulebinder.amend.changes import Change, Splice, cells, grid_in_force, in_force
from rulebinder.amend.clauses import leftover
from rulebinder.amend.edits import Edit
from rulebinder.amend.targets import Target
from rulebinder.amend.vocabulary import terms
from rulebinder.amend.words import occurrences, stems
from rulebinder.errata.split.phrases import pattern
from rulebinder.model.draft import Slot
from rulebinder.model.record import Record


def place_cell(edit: Edit, target: Target) -> Change | None:
    """A new value for the cell whose row and column the instruction names, if it names one."""
    named = [
        (record, slot)
        for record in target.family
        for slot in named_cells(record, edit, target, True)
    ]
    if len(named) != 1:
        return None
    (record, slot), new = named[0], edit.new.rstrip(".,")
    old = in_force(record, slot)
    if old.replace("–", "-") == new.replace("–", "-"):
        return Change()
    doubt = "The cell holds more than one value." if len(old.split()) > len(new.split()) else None
    row = grid_in_force(record)[slot.row or 0]
    if not all(row[slot.column :][:2]):
        doubt = "The cell, or the next, is empty, so one value may span several columns."
    splice = Splice(record, slot, 0, len(old), new)
    return Change((splice,), doubt or cell_doubt(edit, splice, target))


def cell_doubt(edit: Edit, splice: Splice, target: Target) -> str | None:
    """ "In marsh, DE becomes DR" is a rule of play, unless the table has a line for marsh."""
    grid = grid_in_force(splice.record)
    titles = [record.title or "" for record in target.book.lineage(splice.record)]
    known = stems(" ".join([*titles, *grid[0], *grid[splice.slot.row or 0]]))
    said = terms("cell").sub(" ", leftover(edit.context))
    if stems(said) - known:
        return f"Nothing in the table answers to “{' '.join(said.split())}”."
    return None


def named_cells(record: Record, edit: Edit, target: Target, both: bool) -> list[Slot]:
    """The cells in the rows and columns whose headings the instruction has."""
    grid, context = grid_in_force(record), f"{target.subtitle or ''} {edit.context}"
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
