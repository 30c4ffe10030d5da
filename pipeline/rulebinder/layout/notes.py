"""The footnotes of a page or a chart, and the caption of a figure."""

from itertools import pairwise

from rulebinder.geometry import text_cues
from rulebinder.geometry.shapes import around
from rulebinder.geometry.typography import FLUSH, SAME_TYPE, SMALL_TYPE
from rulebinder.layout.parts import Chart, Figure, Part, Prose
from rulebinder.model.word import Word

_CAPTION_REACH = 1.8  # ems under a figure; a blank line and a little
_LONGEST_CAPTION = 5  # lines; more are a paragraph of the text
_ITALIC_PASSAGE = 3  # lines; so many in italics are an example or a note


def with_notes(parts: list[Part], em: float) -> list[Part]:
    """The parts of one column, with its notes marked."""
    for before, part in pairwise(parts):
        if isinstance(part, Prose) and part.kind == "text":
            if _is_footnote(part, before, em):
                part.kind = "footnote"
                part.is_at_foot = isinstance(before, Prose) and (
                    before.is_at_foot or before.kind != "footnote"
                )
            elif isinstance(before, Figure) and _is_caption(part, before, em):
                part.aside = True
    return parts


def with_footnotes_placed(parts: list[Part]) -> list[Part]:
    """A note at the foot of a page moves to the one paragraph there that carries its mark."""
    placed: list[Part] = []
    for part in parts:
        at = len(placed)
        if isinstance(part, Prose) and part.kind == "footnote" and part.is_at_foot:
            callers = [nth for nth, other in enumerate(placed) if _calls(other, part)]
            at = callers[0] + 1 if len(callers) == 1 else at
            while at < len(placed) and getattr(placed[at], "kind", "") == "footnote":
                at += 1
        placed.insert(at, part)
    return placed


def _calls(part: Part, note: Prose) -> bool:
    if not isinstance(part, Prose) or part.kind in ("footnote", "furniture"):
        return False
    first = note.lines[0].words[0]
    if _page_of(part.lines[-1].words[0]) != _page_of(first) != _page_of(part.lines[0].words[0]):
        return False
    mark = text_cues.note_mark(first.text)
    words = (word for line in part.lines for word in line.words)
    return any(
        text_cues.called_mark(word.text) == mark and _page_of(word) == _page_of(first)
        for word in words
    )


def _page_of(word: Word) -> tuple[str, int | None]:
    return word.place.file, word.place.page


def _is_footnote(part: Prose, before: Part, em: float) -> bool:
    first = part.lines[0]
    if not text_cues.opens_note(first.text.partition(" ")[0]):
        return False
    follows = isinstance(before, Chart) or (isinstance(before, Prose) and before.kind == "footnote")
    return follows or first.size < SMALL_TYPE * em


def _is_caption(part: Prose, figure: Figure, em: float) -> bool:
    box, first = around(part.lines), part.lines[0]
    if (
        not -FLUSH * em < box.top - figure.bottom < _CAPTION_REACH * em
        or box.shared_width(figure) <= 0
    ):
        return False
    if text_cues.opens_caption(first.text):
        return True
    if (
        len(part.lines) > _LONGEST_CAPTION
        or text_cues.is_label(first.tokens[0].text)
        or text_cues.opens_lower(first.text)
    ):
        return False
    italic = all(word.italic for line in part.lines for word in line.words)
    return first.size < SMALL_TYPE * em or (
        italic and len(part.lines) < _ITALIC_PASSAGE and first.size < SAME_TYPE * em
    )
