"""A speck in a narrow gutter is read as a mark, and would join two columns' lines into one."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rulebinder.geometry.shapes import (
    LINE_REACH,
    NARROWEST_COLUMN,
    PHRASE_GAP,
    PlacedWord,
    TextLine,
    level,
)
from rulebinder.geometry.typography import FEWEST_IN_LINE

# In ems.
_REACH = 6.0  # up and down, for the lines that show the gutter
_WIDEST_GUTTER = 2.5  # that one mark can bridge
_OVERHANG = 0.2  # a mark that stands no further out is the line's own


def parted_at_specks(phrases: list[TextLine]) -> list[TextLine]:
    """The mark is kept, and put in doubt, but it takes up no room in the gutter."""
    by_height = sorted(phrases, key=lambda phrase: phrase.y)
    heights = [phrase.y for phrase in by_height]
    parts: list[TextLine] = []
    for phrase in phrases:
        first, end = (
            bisect_left(heights, phrase.y + way * _REACH * phrase.size) for way in (-1, 1)
        )
        near = [other for other in by_height[first:end] if not level(phrase, other)]
        parts += _parts(phrase, near)
    # Each line that is parted shows the gutter better to the next.
    return parted_at_specks(parts) if len(parts) > len(phrases) else parts


def _parts(phrase: TextLine, near: list[TextLine]) -> Iterator[TextLine]:
    tokens, start = phrase.tokens, 0
    worded = [i for i, token in enumerate(tokens) if any(map(str.isalnum, token.text))]
    for before, after in pairwise(worded):
        last, first = tokens[before], tokens[after]
        trails, leads = not last.text[-1].isalnum(), not first.text[0].isalnum()
        if not (trails or leads or after == before + 2):
            continue
        gutter = _gutter_at((last.right + first.left) / 2, phrase, near)
        if gutter is None:
            continue
        left = gutter[0] if trails else max(gutter[0], last.right)
        right = gutter[1] if leads else min(gutter[1], first.left)
        if right - left >= PHRASE_GAP * phrase.size and last.left < left and right < first.right:
            for token in tokens[before:after]:
                _fit(token, min(token.left, left), min(token.right, left))
            _fit(first, max(first.left, right), first.right)
            yield TextLine.of(tokens[start:after])
            start = after
    yield TextLine.of(tokens[start:]) if start else phrase


def _gutter_at(x: float, phrase: TextLine, near: list[TextLine]) -> tuple[float, float] | None:
    """The white between two columns of prose, if the phrase is set close among their lines."""
    em = phrase.size
    if sum(other.left < x < other.right for other in near) > 1:  # one may have a speck too
        return None
    beside = [other for other in near if other.shared_width(phrase) > 0]
    lefts = [other for other in beside if other.right <= x]
    rights = [other for other in beside if other.left >= x]
    for side in (lefts, rights):
        if sum(other.width > NARROWEST_COLUMN * em for other in side) < FEWEST_IN_LINE:
            return None
        # A line that spans the columns has more white around it.
        if not any(other.shared_height(phrase) > -LINE_REACH * em for other in side):
            return None
    left, right = max(other.right for other in lefts), min(other.left for other in rights)
    return (left, right) if right - left < _WIDEST_GUTTER * em else None


def _fit(token: PlacedWord, left: float, right: float) -> None:
    if max(token.right - right, left - token.left) > _OVERHANG * token.size:
        token.words = [replace(word, doubtful=True) for word in token.words]
    token.left, token.right = left, right
