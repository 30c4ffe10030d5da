"""A mark alone in a chart's cell, told by its size and shape against the words of its row.

The recogniser sees it enlarged and alone, where x is X, o is 0 and a tilde is a dash.
"""

from typing import NamedTuple

import numpy as np

from rulebinder.ocr.pixels import Pixels
from rulebinder.ocr.recognise.decode import Line

_TWO_CASES = "cosuvwxz"
_RINGS = "oO0Q○"
# In heights of a capital.
_SMALL, _LARGE = 0.83, 0.9  # between them, a letter may be of either case
_FLAT = 0.45  # the highest dash or tilde
_ON_BASELINE = 0.08  # an underscore's middle is no higher
_LEVEL = 0.8  # how far apart the middles of one row's lines may be
# Widths over heights.
_NARROW_RING, _WIDE_RING = 0.74, 0.86  # a 0 and an O; between them, either
_WAVE = 0.055  # of a tilde's width: how far its middle falls between its crest and its trough


class _Ink(NamedTuple):
    mask: Pixels
    middle: float  # on the page


def tell_lone_marks(lines: list[Line]) -> None:
    worded = [line for line in lines if _has_capitals(line)]
    for line in lines:
        if worded and len(line.text) == 1 and line.strip.ink.any():
            _tell(line, min(worded, key=lambda other: _distance(line, other)))


def _has_capitals(line: Line) -> bool:
    """Or other letters as tall, so that its height is that of a capital."""
    tall = (c.isupper() or c.isdigit() or c in "bdfhkl" for c in line.text)
    return len(line.text) > 1 and line.confidence > 0.9 and any(tall)


def _distance(line: Line, other: Line) -> float:
    """Lines of its own row come first."""
    one, two = line.strip.track, other.strip.track
    return 30 * abs(one.middle - two.middle) + abs(one.left - two.left)


def _ink(line: Line) -> _Ink:
    strip = line.strip
    rows, columns = np.flatnonzero(strip.ink.any(axis=1)), np.flatnonzero(strip.ink.any(axis=0))
    mask = strip.ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return _Ink(mask, _baseline(line) + (rows[0] + rows[-1]) / 2 - strip.baseline)


def _baseline(line: Line) -> float:
    return line.strip.track.middle + line.strip.drop


def _tell(line: Line, beside: Line) -> None:
    token, ink, capital = line.tokens[0], _ink(line), beside.strip.tall
    height, width = ink.mask.shape
    size, text, rival = height / capital, token.text, None
    if size < _FLAT and width > 1.5 * height and text not in "=≈←→↔…":
        is_level = abs(line.strip.track.middle - beside.strip.track.middle) < _LEVEL * capital
        if _is_wavy(ink.mask):
            text = "~"
        elif is_level and _baseline(beside) - ink.middle < _ON_BASELINE * capital:
            text, rival = "_", token.text
        else:
            return
    elif text in _RINGS and size < _SMALL:
        text, rival = "o", "0"  # an old-style 0 is as small
    elif text in "0O":
        text = "O" if width > _WIDE_RING * height else text
        rival = None if text == "0" and width < _NARROW_RING * height else "0O".replace(text, "")
    elif text.lower() in _TWO_CASES:
        text = text.lower() if size < (_SMALL + _LARGE) / 2 else text.upper()
        rival = text.swapcase() if _SMALL < size < _LARGE else None
    else:
        return
    is_other_shape = token.doubtful and text in _RINGS and (token.rival or text) not in _RINGS
    token.doubtful = rival is not None or is_other_shape
    token.text, token.rival = text, rival or (token.rival if is_other_shape else None)


def _is_wavy(mask: Pixels) -> bool:
    """A dash may slope, but it does not rise, fall and rise again."""
    middles = (np.arange(len(mask)) @ mask) / np.maximum(mask.sum(axis=0), 1)
    if len(middles) < 8:
        return False
    start, crest, trough, end = (
        float(middles[round(share * (len(middles) - 1))]) for share in (0.04, 0.28, 0.72, 0.96)
    )
    return trough - crest > _WAVE * len(middles) and start > crest and end < trough
