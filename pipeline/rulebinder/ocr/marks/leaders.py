"""Finds and erases rows of dots before the page is read. Both engines misread words beside them."""

from collections import defaultdict
from typing import NamedTuple

import cv2
import numpy as np

from rulebinder.ocr.pixels import PixelBox, Pixels, blobs, ink_in, quantile, window
from rulebinder.ocr.prepare.scan import Scan

_MIN_DOTS = 6  # an ellipsis has up to four
_MIN_DOT_SIZE = 0.1  # letter heights; less is a speck
_MAX_DOT_SIZE = 0.45  # letter heights; more is a bullet
_MAX_GAP = 2.6  # letter heights; between the dots of an open leader
_CLEARANCE = 0.5  # letter heights; of bare paper above and below a dot
_MAX_DOT_ASPECT = 1.7  # long side over short; a hyphen is longer
_MIN_DOT_FILL = 0.6  # share of its box; a disc fills 0.79
_MAX_INK_AROUND = 1.3  # ink in that clearance over the dot's own; allows for a speck
_MAX_INK_BETWEEN = 0.4  # pixels for each pixel of letter height; any letter has more
_STEP_TOLERANCE = 0.1  # share of the usual step, beyond one pixel
_MIN_EVEN_STEPS = 0.7  # share of the steps
_PAPER_QUANTILE = 0.6  # of the pixels around, most of which are paper


class DotLeader(NamedTuple):
    rect: PixelBox
    dots: int


def lift_leaders(scan: Scan) -> list[DotLeader]:
    """The leaders and dotted rules, which this erases from the scan."""
    ink = scan.ink()
    sums = cv2.integral(ink.view(np.uint8))
    scan.grey = np.require(scan.grey, requirements="W")
    leaders = []
    for row in _rows(_lone_dots(ink, sums, scan.letter), sums, scan.letter):
        if row := _in_step(row):
            rect = row[0][0], min(dot[1] for dot in row), row[-1][2], max(dot[3] for dot in row)
            leaders.append(DotLeader(rect, len(row)))
            paper = quantile(scan.grey[window(rect, _CLEARANCE * scan.letter)], _PAPER_QUANTILE)
            for dot in row:
                scan.flat[window(dot, 2)], scan.grey[window(dot, 2)] = 255, paper
    return leaders


def _lone_dots(ink: Pixels, sums: Pixels, letter: float) -> list[PixelBox]:
    """Dots with nothing over or under them, unlike those of an i, a colon or a tint."""
    x, y, w, h, area = blobs(ink)[1].T
    short, long, clear = np.minimum(w, h), np.maximum(w, h), round(_CLEARANCE * letter)
    dot = (
        (short >= _MIN_DOT_SIZE * letter)
        & (long <= _MAX_DOT_SIZE * letter)
        & (long <= _MAX_DOT_ASPECT * short)
    )
    dot &= (area > _MIN_DOT_FILL * w * h) & (
        ink_in(sums, x, y - clear, x + w, y + h + clear) < _MAX_INK_AROUND * area
    )
    return sorted(map(tuple, np.stack([x, y, x + w, y + h], axis=1)[dot].tolist()))


def _rows(dots: list[PixelBox], sums: Pixels, letter: float) -> list[list[PixelBox]]:
    """Level dots with bare paper between them, unlike those of 1.2.3 or U.S.A."""
    rows: list[list[PixelBox]] = []
    ending: dict[int, list[PixelBox]] = defaultdict(list)
    clear = round(_CLEARANCE * letter)
    for dot in dots:
        left, top, _, bottom = dot
        level = (ending[y] for y in range(bottom - 2, bottom + 3) if ending[y])
        row = max(level, key=lambda row: row[-1][2], default=[])
        if not (
            row
            and 0 < left - row[-1][2] < _MAX_GAP * letter
            and ink_in(sums, row[-1][2], top - clear, left, bottom + 2) < _MAX_INK_BETWEEN * letter
        ):
            rows.append(row := [])
        row.append(dot)
        ending[bottom] = row
    return rows


def _in_step(row: list[PixelBox]) -> list[PixelBox]:
    """The leader in a row of dots. One out of step at an end is a full stop, or the point of .5."""
    if len(row) < _MIN_DOTS:
        return []
    steps = np.diff([dot[0] + dot[2] for dot in row]) / 2
    usual = quantile(steps, 0.5)
    even = np.abs(steps - usual) <= 1 + _STEP_TOLERANCE * usual
    # Specks keep no step, but a worn leader may lack a dot here and there.
    return (
        row[int(not even[0]) : len(row) - int(not even[-1])]
        if even.mean() > _MIN_EVEN_STEPS
        else []
    )
