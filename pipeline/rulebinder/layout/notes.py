"""The footnotes of a chart, and the caption of a figure."""

from itertools import pairwise

from rulebinder.geometry import text_cues
from rulebinder.geometry.shapes import around
from rulebinder.geometry.typography import FLUSH, SAME_TYPE, SMALL_TYPE
from rulebinder.layout.parts import Chart, Figure, Part, Prose

_CAPTION_REACH = 1.8  # ems under a figure; a blank line and a little
_LONGEST_CAPTION = 5  # lines; more are a paragraph of the text
_ITALIC_PASSAGE = 3  # lines; so many in italics are an example or a note


def with_notes(parts: list[Part], em: float) -> list[Part]:
    """The parts of one column, with its notes marked."""
    for before, part in pairwise(parts):
        if isinstance(part, Prose) and part.kind == "text":
            if _is_footnote(part, before, em):
                part.kind = "footnote"
            elif isinstance(before, Figure) and _is_caption(part, before, em):
                part.aside = True
    return parts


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
