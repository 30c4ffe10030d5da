"""Counts the separate marks of a line, and tells how well they suit a reading."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from rulebinder.ocr.pixels import blobs
from rulebinder.ocr.recognise.decode import SURE, DecodedLine

_MIN_LETTER_HEIGHT = 0.5  # cap heights; punctuation is lower
_MIN_DIGIT_PITCH = 0.5  # cap heights; from one digit to the next, in condensed type
_MIN_LETTER_PITCH = 0.22  # cap heights; from one l to the next
_MANY_PARTS = frozenset("%‰¼½¾⅓⅔⅛⅜⅝⅞«»™")
_LOW_MARKS = frozenset(" .,-–—−'’‘")
_MAX_BROKEN_SHARE = 0.03  # of words; with more broken letters, counting marks says little
_CRAMPED_COST = 8.0  # log odds; against more characters than the ink has room for
_MIN_OVERLAP = 0.6  # share of the narrower blob; kerned letters overlap less


class InkGlyph(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def find_glyphs(line: DecodedLine) -> list[InkGlyph]:
    """The strip's blobs from left to right, each with the dots and accents over or under it."""
    glyphs: list[InkGlyph] = []
    for x, y, w, h, _ in sorted(blobs(line.strip.ink)[1].tolist()):
        last = glyphs[-1] if glyphs else None
        if last and min(last.right, x + w) - x > _MIN_OVERLAP * min(w, last.right - last.left):
            right, bottom = max(last.right, x + w), max(last.bottom, y + h)
            glyphs[-1] = InkGlyph(last.left, min(last.top, y), right, bottom)
        else:
            glyphs.append(InkGlyph(x, y, x + w, y + h))
    return glyphs


def _twice_middle(glyph: InkGlyph) -> int:
    return glyph.left + glyph.right


class PageGlyphs:
    """The glyphs of a page's lines. They show a letter that the network has skipped."""

    def __init__(self, lines: Iterable[DecodedLine]) -> None:
        self._glyphs, self._letters = cache(find_glyphs), cache(self._count_letters)
        broken = [
            self.unexplained(line, i, i + 1, token.text) > 0
            for line in lines
            for i, token in enumerate(line.tokens)
            if token.confidence > SURE
        ]
        share = (sum(broken) + 0.5) / (len(broken) + 1)
        self.crisp = share < _MAX_BROKEN_SHARE
        self._surprise = -math.log(share)

    def between(self, line: DecodedLine, left: int, right: int) -> list[InkGlyph]:
        """The glyphs whose middles are in these columns."""
        glyphs = self._glyphs(line)
        first, last = (bisect_left(glyphs, 2 * x, key=_twice_middle) for x in (left, right))
        return glyphs[first:last]

    def unexplained(self, line: DecodedLine, start: int, end: int, text: str) -> int:
        """How many more letter-sized marks these words have than `text` would make."""
        extra = self._extra(line, line.tokens[start].left, line.tokens[end - 1].right, text)
        if extra > 0:  # a mark may belong to the next word, as words are placed only roughly
            beside = line.tokens[max(0, start - 1) : start] + line.tokens[end : end + 1]
            extra += sum(min(0, self._extra(line, t.left, t.right, t.text)) for t in beside)
        return max(0, extra)

    def weight(self, line: DecodedLine, start: int, end: int, text: str) -> float:
        """Log odds against `text` as the reading of these words, from 0 down."""
        pitches = [_MIN_DIGIT_PITCH if c.isdigit() else _MIN_LETTER_PITCH for c in text]
        room = (line.tokens[end - 1].right - line.tokens[start].left) / line.strip.cap_height
        cramped = room < sum(sorted(pitches)[:-1])
        return -self._surprise * self.unexplained(line, start, end, text) - _CRAMPED_COST * cramped

    def _count_letters(self, line: DecodedLine, left: int, right: int) -> int:
        least = _MIN_LETTER_HEIGHT * line.strip.cap_height
        return sum(g.bottom - g.top > least for g in self.between(line, left, right))

    def _extra(self, line: DecodedLine, left: int, right: int, text: str) -> int:
        marks = self._letters(line, left, right)
        return marks - sum(3 if c in _MANY_PARTS else c not in _LOW_MARKS for c in text)
