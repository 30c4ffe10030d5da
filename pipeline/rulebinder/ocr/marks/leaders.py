"""Rows of dots, lifted off the page before it is read: they cost both engines the words beside."""

from collections import defaultdict
from typing import NamedTuple

import cv2
import numpy as np

from rulebinder.ocr.pixels import Pixels, Rect, blobs, ink_in, quantile, window
from rulebinder.ocr.prepare.scan import Scan

_LEAST_DOTS = 6  # an ellipsis has up to four
# In heights of the page's usual letter.
_SMALLEST, _LARGEST, _WIDEST_GAP, _CLEAR = 0.1, 0.45, 2.6, 0.5


class Leader(NamedTuple):
    rect: Rect
    dots: int


def lift_leaders(scan: Scan) -> list[Leader]:
    """The leaders and dotted rules, which this erases from the scan."""
    ink = scan.ink()
    sums = cv2.integral(ink.view(np.uint8))
    scan.grey = np.require(scan.grey, requirements="W")
    leaders = []
    for row in _rows(_lone_dots(ink, sums, scan.letter), sums, scan.letter):
        if row := _in_step(row):
            rect = row[0][0], min(dot[1] for dot in row), row[-1][2], max(dot[3] for dot in row)
            leaders.append(Leader(rect, len(row)))
            paper = quantile(scan.grey[window(rect, _CLEAR * scan.letter)], 0.6)
            for dot in row:
                scan.flat[window(dot, 2)], scan.grey[window(dot, 2)] = 255, paper
    return leaders


def _lone_dots(ink: Pixels, sums: Pixels, letter: float) -> list[Rect]:
    """With nothing over or under them, unlike those of an i, a colon or a tint."""
    x, y, w, h, area = blobs(ink)[1].T
    short, long, clear = np.minimum(w, h), np.maximum(w, h), round(_CLEAR * letter)
    dot = (short >= _SMALLEST * letter) & (long <= _LARGEST * letter) & (long <= 1.7 * short)
    dot &= (area > 0.6 * w * h) & (ink_in(sums, x, y - clear, x + w, y + h + clear) < 1.3 * area)
    return sorted(map(tuple, np.stack([x, y, x + w, y + h], axis=1)[dot].tolist()))


def _rows(dots: list[Rect], sums: Pixels, letter: float) -> list[list[Rect]]:
    """Level dots with bare paper between them, unlike those of 1.2.3 or U.S.A."""
    rows: list[list[Rect]] = []
    ending: dict[int, list[Rect]] = defaultdict(list)
    clear = round(_CLEAR * letter)
    for dot in dots:
        left, top, _, bottom = dot
        level = (ending[y] for y in range(bottom - 2, bottom + 3) if ending[y])
        row = max(level, key=lambda row: row[-1][2], default=[])
        if not (
            row
            and 0 < left - row[-1][2] < _WIDEST_GAP * letter
            and ink_in(sums, row[-1][2], top - clear, left, bottom + 2) < 0.4 * letter
        ):
            rows.append(row := [])
        row.append(dot)
        ending[bottom] = row
    return rows


def _in_step(row: list[Rect]) -> list[Rect]:
    """The leader in a row of dots. One out of step at an end is a full stop, or the point of .5."""
    if len(row) < _LEAST_DOTS:
        return []
    steps = np.diff([dot[0] + dot[2] for dot in row]) / 2
    usual = quantile(steps, 0.5)
    even = np.abs(steps - usual) <= 1 + 0.1 * usual
    # Specks keep no step, but a worn leader may lack a dot here and there.
    return row[int(not even[0]) : len(row) - int(not even[-1])] if even.mean() > 0.7 else []
