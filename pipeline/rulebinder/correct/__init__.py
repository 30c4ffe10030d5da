"""Records gain their fixes."""

from collections.abc import Mapping, Sequence

from rulebinder.correct.declared import read_declarations
from rulebinder.correct.layers import settle
from rulebinder.correct.misprints import find_misprints
from rulebinder.correct.reread import reread
from rulebinder.decisions.editor import Editor
from rulebinder.decisions.schema import Decisions
from rulebinder.model.document import Document, Work
from rulebinder.model.draft import Draft
from rulebinder.model.page import PageInfo


def correct(
    draft: Draft,
    work: Work,
    decisions: Decisions,
    usage: Mapping[str, int],
    pages: Sequence[PageInfo] = (),
) -> Document:
    """The work's records and provenance log. `usage` counts the words of its game's other works."""
    editor = revise(draft, work, decisions, usage, pages)
    declared = read_declarations(draft)
    misprints = find_misprints(draft, work.language, usage, declared)
    document = settle(draft, editor.judge([*declared.fixes, *misprints]), work)
    document.pages = list(pages)
    editor.sign(document)
    return document


def revise(
    draft: Draft,
    work: Work,
    decisions: Decisions,
    usage: Mapping[str, int],
    pages: Sequence[PageInfo],
) -> Editor:
    """Settles the draft's readings and outline, by the book's evidence and then by an editor's."""
    reread(draft, work.language, usage)
    editor = Editor(draft, work.id, decisions)
    editor.revise(list(pages))
    return editor
