"""Bullets that are drawn as shapes, as browsers draw them, and so are in no font."""

from collections.abc import Iterator, Sequence

from rulebinder.model.place import Box, Place
from rulebinder.model.word import Word
from rulebinder.read.pdf.coordinates import Bounds, UprightPage
from rulebinder.read.pdf.graphics.drawings import WHITE, Drawings

_SMALLEST, _LARGEST = 2.0, 8.0  # points  # points; bullets of text from 6 to 20 points
_MOST_SHAPES = 200  # more are a map's dots, or letters drawn as outlines
_REACH = 1.8  # ems from a bullet to its text
_WIDEST = 0.55  # ems; a larger square is a box to tick or a key's colour
_ROUND = 1.2  # times its breadth; a longer shape is a dash


def drawn_bullets(
    drawings: Drawings, words: Sequence[Word], upright: UprightPage
) -> Iterator[Word]:
    """A dot or a small square that stands alone before the first word of a line."""
    squares = (fill.bounds for fill in drawings.fills if (fill.lightness or 0) < WHITE)
    dots = list(dict.fromkeys(filter(_is_dot, [*drawings.art, *squares])))
    if len(dots) > _MOST_SHAPES:
        return
    width, _ = upright.size
    boxes = [upright.box(dot) for dot in dots]
    for box in boxes:
        level = [word for word in words if _is_level(box, word.box) and not word.angle]
        after = [word for word in level if word.box[0] > box[2]]
        first = min(after, key=lambda word: word.box[0], default=None)
        if not first or not first.size:
            continue
        em = first.size / width
        others = [*(word.box for word in level), *(b for b in boxes if _is_level(b, first.box))]
        crowded = any(b != box and b[0] < box[2] and b[2] > box[0] - em for b in others)
        if not crowded and first.box[0] - box[2] < _REACH * em and box[2] - box[0] < _WIDEST * em:
            cell = box[0], first.box[1], box[2], first.box[3]
            yield Word("•", Place(first.place.file, first.place.page, cell), first.size)


def _is_dot(bounds: Bounds) -> bool:
    narrow, wide = sorted([bounds[2] - bounds[0], bounds[3] - bounds[1]])
    return narrow >= _SMALLEST and wide <= min(_LARGEST, _ROUND * narrow)


def _is_level(dot: Box, word: Box) -> bool:
    return word[1] < dot[1] and dot[3] < word[3]
