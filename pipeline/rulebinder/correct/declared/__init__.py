"""What a transcriber declares in notes: fixes, gaps and wordings kept as printed."""

from typing import NamedTuple

from rulebinder.correct.declared.changes import undo_changes
from rulebinder.correct.declared.notes import notes_in, under_notes_heading
from rulebinder.correct.declared.remarks import Kept, log_remarks
from rulebinder.model.draft import Draft, Slot
from rulebinder.model.fix import Fix
from rulebinder.model.passage import Passage, Span, passages


class Declared(NamedTuple):
    fixes: list[Fix]
    kept: Kept
    notes: dict[tuple[str, Slot], list[Span]]  # where the transcriber speaks


def read_declarations(draft: Draft) -> Declared:
    """Reads a transcriber's notes, undoes their fixes, and reports any that do not fit."""
    noted = _with_notes(draft)
    declared = Declared(undo_changes(draft, noted), Kept(), {})
    for passage, notes in _with_notes(draft) if declared.fixes else noted:
        declared.fixes.extend(log_remarks(passage, notes, declared.kept))
        if notes:
            declared.notes[passage.address] = notes
    return declared


def _with_notes(draft: Draft) -> list[tuple[Passage, list[Span]]]:
    headed = under_notes_heading(draft)
    return [
        (passage, notes_in(passage, headed))
        for passage in passages(draft)
        if passage.record.kind != "furniture"
    ]
