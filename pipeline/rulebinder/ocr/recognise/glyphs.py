"""The separate marks of a line, and how well their number and width suit a reading."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from rulebinder.ocr.pixels import blobs
from rulebinder.ocr.recognise.decode import SURE, Line

_LETTER = 0.5  # the least height of a letter, in heights of a capital
_NARROWEST_DIGIT, _NARROWEST_LETTER = 0.5, 0.22  # from one character to the next
_MANY_PARTS = frozenset("%‰¼½¾⅓⅔⅛⅜⅝⅞«»™")
_LOW_MARKS = frozenset(" .,-–—−'’‘")
_CRISP = 0.03  # the share of words with a broken letter
_CRAMPED = 8.0  # log odds against more characters than the ink has room for


class Glyph(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def find_glyphs(line: Line) -> list[Glyph]:
    """The strip's blobs from left to right, each with the dots and accents over or under it."""
    glyphs: list[Glyph] = []
    for x, y, w, h, _ in sorted(blobs(line.strip.ink)[1].tolist()):
        last = glyphs[-1] if glyphs else None
        if last and min(last.right, x + w) - x > 0.6 * min(w, last.right - last.left):
            right, bottom = max(last.right, x + w), max(last.bottom, y + h)
            glyphs[-1] = Glyph(last.left, min(last.top, y), right, bottom)
        else:
            glyphs.append(Glyph(x, y, x + w, y + h))
    return glyphs


def _twice_middle(glyph: Glyph) -> int:
    return glyph.left + glyph.right


class Marks:
    """A page's marks. The network can skip a letter and be sure, but the letter's ink remains."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._glyphs = cache(find_glyphs)
        broken = [
            self.unexplained(line, i, i + 1, token.text) > 0
            for line in lines
            for i, token in enumerate(line.tokens)
            if token.confidence > SURE
        ]
        share = (sum(broken) + 0.5) / (len(broken) + 1)
        self.crisp = share < _CRISP
        self._surprise = -math.log(share)

    def between(self, line: Line, left: int, right: int) -> list[Glyph]:
        """The glyphs whose middles are in these columns."""
        glyphs = self._glyphs(line)
        first, last = (bisect_left(glyphs, 2 * x, key=_twice_middle) for x in (left, right))
        return glyphs[first:last]

    def unexplained(self, line: Line, start: int, end: int, text: str) -> int:
        """How many more letter-sized marks these words have than `text` would make."""
        extra = self._extra(line, line.tokens[start].left, line.tokens[end - 1].right, text)
        if extra > 0:  # a mark may belong to the next word, as words are placed only roughly
            beside = line.tokens[max(0, start - 1) : start] + line.tokens[end : end + 1]
            extra += sum(min(0, self._extra(line, t.left, t.right, t.text)) for t in beside)
        return max(0, extra)

    def weight(self, line: Line, start: int, end: int, text: str) -> float:
        """Log odds against `text` as the reading of these words, from 0 down."""
        pitches = [_NARROWEST_DIGIT if c.isdigit() else _NARROWEST_LETTER for c in text]
        room = (line.tokens[end - 1].right - line.tokens[start].left) / line.strip.tall
        cramped = room < sum(sorted(pitches)[:-1])
        return -self._surprise * self.unexplained(line, start, end, text) - _CRAMPED * cramped

    def _extra(self, line: Line, left: int, right: int, text: str) -> int:
        least = _LETTER * line.strip.tall
        marks = sum(g.bottom - g.top > least for g in self.between(line, left, right))
        return marks - sum(3 if c in _MANY_PARTS else c not in _LOW_MARKS for c in text)
