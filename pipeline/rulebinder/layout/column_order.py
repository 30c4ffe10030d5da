"""Whether columns run on under a wide chart or picture, or start again below it.

Both are common and they look alike, so the wording and the rule numbers decide.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rulebinder.geometry import text_cues
from rulebinder.geometry.shapes import Rect
from rulebinder.geometry.typography import HALF
from rulebinder.layout.parts import Chart, Figure, Part, Prose
from rulebinder.text.numbers import UNMISTAKABLE, comes_before
from rulebinder.text.sentences import ends_clause

_NUMBER = re.compile(rf"\W?({UNMISTAKABLE})")
_LEVEL_START = 4  # ems; one of the columns may start under a heading
_UNDER_PICTURE = 0.5  # points of fit; it settles a tie, as columns usually run on under a picture


class TextColumn(NamedTuple):
    box: Rect
    parts: list[Part]

    @property
    def text(self) -> list[Prose]:
        paragraphs = (part for part in self.parts if isinstance(part, Prose))
        return [part for part in paragraphs if not part.aside and part.kind != "footnote"]


def in_reading_order(columns: Sequence[TextColumn], em: float) -> list[TextColumn]:
    """The columns of one page in the order that reads best."""
    done: list[list[TextColumn]] = []
    for band in _bands(columns, em):
        interrupted = len(band) > 1 and len(done) > 1 and len(done[-1]) == 1
        above = done[-2] if interrupted else done[-1] if done else []
        between = done[-1][0].parts if interrupted else []
        if _are_aligned(above, band) and _runs_down(above, between, band):
            merged = [
                TextColumn(a.box, a.parts + b.parts) for a, b in zip(above, band, strict=True)
            ]
            merged[0] = TextColumn(above[0].box, above[0].parts + between + band[0].parts)
            done[-2 if interrupted else -1 :] = [merged]
        else:
            done.append(band)
    return [column for band in done for column in band]


def _runs_down(above: list[TextColumn], between: list[Part], below: list[TextColumn]) -> bool:
    floats = [part for part in between if isinstance(part, Chart | Figure)]
    if not floats and len(between) > 1:
        return False
    habit = _UNDER_PICTURE if floats and isinstance(floats[0], Figure) else 0.0
    downwards = [column for pair in zip(above, below, strict=True) for column in pair]
    return _fit(downwards) + habit > _fit(above + below)


def _bands(columns: Sequence[TextColumn], em: float) -> Iterator[list[TextColumn]]:
    """Columns that start level, side by side."""
    band: list[TextColumn] = []
    for column in columns:
        box = column.box
        if band and not (
            box.left > band[-1].box.x and abs(box.top - band[0].box.top) < _LEVEL_START * em
        ):
            yield band
            band = []
        band.append(column)
    yield band


def _are_aligned(above: list[TextColumn], below: list[TextColumn]) -> bool:
    return len(above) == len(below) > 1 and all(
        upper.box.shared_width(lower.box) > HALF * min(upper.box.width, lower.box.width)
        for upper, lower in zip(above, below, strict=True)
    )


def _fit(columns: list[TextColumn]) -> int:
    """How well each column leads into the next."""
    texts = [text for column in columns if (text := column.text)]
    numbers = [
        match[1]
        for text in texts
        for paragraph in text
        if (match := _NUMBER.match(paragraph.lines[0].text))
    ]
    fit = -2 * sum(comes_before(second, first) for first, second in pairwise(numbers))
    for first, second in pairwise(texts):
        end, start = first[-1], second[0].lines[0]
        is_open = end.runs_on and not ends_clause(end.lines[-1].text)
        if text_cues.opens_lower(start.text):
            fit += 1 if is_open else -1
        elif is_open and (start.bold or text_cues.is_label(start.tokens[0].text)):
            fit -= 1
    return fit
