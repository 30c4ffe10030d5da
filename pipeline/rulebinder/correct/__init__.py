"""Records gain their fixes."""

from collections.abc import Mapping

from rulebinder.correct.declared import read_declarations
from rulebinder.correct.layers import settle
from rulebinder.correct.misprints import find_misprints
from rulebinder.correct.reread import reread
from rulebinder.model.decisions import Decisions
from rulebinder.model.document import Document, Work
from rulebinder.model.draft import Draft


def correct(draft: Draft, work: Work, decisions: Decisions, usage: Mapping[str, int]) -> Document:
    """The work's records and provenance log. `usage` counts the words of its game's other works."""
    reread(draft, work.language, usage)
    declared = read_declarations(draft)
    misprints = find_misprints(draft, work.language, usage, declared)
    return settle(draft, [*declared.fixes, *misprints], work)
