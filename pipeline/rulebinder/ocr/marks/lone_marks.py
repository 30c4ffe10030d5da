"""Tells a mark that is alone in a chart's cell by its size and shape against its row's words.

The recogniser sees it enlarged and alone, where x is X, o is 0 and a tilde is a dash.
"""

from typing import NamedTuple

import numpy as np

from rulebinder.ocr.pixels import Pixels
from rulebinder.ocr.recognise.decode import DecodedLine

_TWO_CASES = "cosuvwxz"
_RINGS = "oO0Q○"
_MAX_SMALL_LETTER = 0.83  # cap heights; a lower letter is surely a small one
_MIN_CAPITAL = 0.9  # cap heights; a higher letter is surely a capital
_MAX_DASH_HEIGHT = 0.45  # cap heights; a tilde is no higher
_MAX_UNDERSCORE_RISE = 0.08  # cap heights; a dash's middle is higher
_MAX_ROW_OFFSET = 0.8  # cap heights; between the middles of one row's lines
_MAX_ZERO_ASPECT = 0.74  # width over height; a narrower ring is surely 0
_MIN_O_ASPECT = 0.86  # width over height; a wider ring is surely O
_MIN_WAVE = 0.055  # share of a tilde's width, from its crest to its trough
_SOUND = 0.9  # probability; a line that gives the cap height must be read this surely
_ROW_WEIGHT = 30  # of distance down over distance across, so that its own row wins
_MIN_DASH_ASPECT = 1.5  # width over height; a dot is rounder
_MIN_TILDE_WIDTH = 8  # pixels; a narrower mark shows no wave
_WAVE_POINTS = (0.04, 0.28, 0.72, 0.96)  # shares of its width: start, crest, trough and end


class _MarkInk(NamedTuple):
    mask: Pixels
    middle: float  # on the page


def tell_lone_marks(lines: list[DecodedLine]) -> None:
    worded = [line for line in lines if _has_capitals(line)]
    for line in lines:
        if worded and len(line.text) == 1 and line.strip.ink.any():
            _tell(line, min(worded, key=lambda other: _distance(line, other)))


def _has_capitals(line: DecodedLine) -> bool:
    """Whether it has capitals, or other characters as tall."""
    tall = (c.isupper() or c.isdigit() or c in "bdfhkl" for c in line.text)
    return len(line.text) > 1 and line.confidence > _SOUND and any(tall)


def _distance(line: DecodedLine, other: DecodedLine) -> float:
    """How far apart two lines are, with those of one row nearest."""
    one, two = line.strip.track, other.strip.track
    return _ROW_WEIGHT * abs(one.middle - two.middle) + abs(one.left - two.left)


def _ink(line: DecodedLine) -> _MarkInk:
    strip = line.strip
    rows, columns = np.flatnonzero(strip.ink.any(axis=1)), np.flatnonzero(strip.ink.any(axis=0))
    mask = strip.ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return _MarkInk(mask, _baseline(line) + (rows[0] + rows[-1]) / 2 - strip.baseline)


def _baseline(line: DecodedLine) -> float:
    return line.strip.track.middle + line.strip.drop


def _tell(line: DecodedLine, beside: DecodedLine) -> None:
    token, ink, capital = line.tokens[0], _ink(line), beside.strip.cap_height
    height, width = ink.mask.shape
    size, text, rival = height / capital, token.text, None
    if size < _MAX_DASH_HEIGHT and width > _MIN_DASH_ASPECT * height and text not in "=≈←→↔…":
        is_level = (
            abs(line.strip.track.middle - beside.strip.track.middle) < _MAX_ROW_OFFSET * capital
        )
        if _is_wavy(ink.mask):
            text = "~"
        elif is_level and _baseline(beside) - ink.middle < _MAX_UNDERSCORE_RISE * capital:
            text, rival = "_", token.text
        else:
            return
    elif text in _RINGS and size < _MAX_SMALL_LETTER:
        text, rival = "o", "0"  # an old-style 0 is as small
    elif text in "0O":
        text = "O" if width > _MIN_O_ASPECT * height else text
        rival = (
            None if text == "0" and width < _MAX_ZERO_ASPECT * height else "0O".replace(text, "")
        )
    elif text.lower() in _TWO_CASES:
        text = text.lower() if size < (_MAX_SMALL_LETTER + _MIN_CAPITAL) / 2 else text.upper()
        rival = text.swapcase() if _MAX_SMALL_LETTER < size < _MIN_CAPITAL else None
    else:
        return
    is_other_shape = token.doubtful and text in _RINGS and (token.rival or text) not in _RINGS
    token.doubtful = rival is not None or is_other_shape
    token.text, token.rival = text, rival or (token.rival if is_other_shape else None)


def _is_wavy(mask: Pixels) -> bool:
    """Whether it rises, falls and rises again, as a tilde does."""
    middles = (np.arange(len(mask)) @ mask) / np.maximum(mask.sum(axis=0), 1)
    if len(middles) < _MIN_TILDE_WIDTH:
        return False
    start, crest, trough, end = (
        float(middles[round(share * (len(middles) - 1))]) for share in _WAVE_POINTS
    )
    return trough - crest > _MIN_WAVE * len(middles) and start > crest and end < trough
