"""The footnotes of a chart, and the caption of a figure."""

from itertools import pairwise

from rulebinder.layout.parts import Chart, Figure, Paragraph, Part
from rulebinder.sheet import wording
from rulebinder.sheet.geometry import around


def with_notes(parts: list[Part], em: float) -> list[Part]:
    """The parts of one column, with its notes marked."""
    for before, part in pairwise(parts):
        if isinstance(part, Paragraph) and part.kind == "text":
            if _is_footnote(part, before, em):
                part.kind = "footnote"
            elif isinstance(before, Figure) and _is_caption(part, before, em):
                part.aside = True
    return parts


def _is_footnote(part: Paragraph, before: Part, em: float) -> bool:
    first = part.lines[0]
    if not wording.opens_note(first.text.partition(" ")[0]):
        return False
    follows = isinstance(before, Chart) or (
        isinstance(before, Paragraph) and before.kind == "footnote"
    )
    return follows or first.size < 0.92 * em


def _is_caption(part: Paragraph, figure: Figure, em: float) -> bool:
    box, first = around(part.lines), part.lines[0]
    if not -0.5 * em < box.top - figure.bottom < 1.8 * em or box.shared_width(figure) <= 0:
        return False
    if wording.opens_caption(first.text):
        return True
    if (
        len(part.lines) > 5
        or wording.is_label(first.tokens[0].text)
        or wording.opens_lower(first.text)
    ):
        return False
    italic = all(word.italic for line in part.lines for word in line.words)
    return first.size < 0.92 * em or (italic and len(part.lines) < 3 and first.size < 1.05 * em)
