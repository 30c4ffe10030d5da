"""Finds blanks to be filled in, such as "Turn ____". The engines skip them."""

import cv2
import numpy as np

from rulebinder.ocr.lines.ruled_lines import PALEST_HAIRLINE
from rulebinder.ocr.pixels import (
    PixelBox,
    Pixels,
    blobs,
    ink_in,
    inked_columns,
    quantile,
    runs,
    window,
)
from rulebinder.ocr.prepare.scan import Scan

_MIN_LENGTH = 1.5  # letter heights; two underscores are longer
_MAX_LENGTH = 45  # letter heights; a longer stroke is a rule
_MAX_THICKNESS = 0.3  # letter heights; a thicker stroke is a bar
_MAX_WORD_GAP = 1.6  # letter heights; from the blank to its word
_HEADROOM = 1.1  # letter heights; of bare paper above a blank
_FOOT = 0.25  # letter heights; the band at the baseline, where serifs lie
_MAX_INK_ABOVE = 0.02  # share of the paper above; allows for specks
_MIN_WORD_INK = 0.1  # squared letter heights; one letter has more
_MAX_INK_BELOW = 0.2  # share of the word's ink; descenders have less
_PAPER_QUANTILE = 0.7  # of the pixels around, most of which are paper


def lift_blanks(scan: Scan) -> list[PixelBox]:
    """Finds and erases level strokes that have paper above, and a word's foot beside them."""
    ink, letter = scan.ink(), scan.letter
    # A typewriter's underscores leave hairline gaps.
    joined = cv2.morphologyEx(ink.view(np.uint8), cv2.MORPH_CLOSE, np.ones((1, 3), np.uint8))
    x, y, w, h, _ = blobs(joined.view(bool))[1].T
    thin = (h < _MAX_THICKNESS * letter) & (w > _MIN_LENGTH * letter) & (w < _MAX_LENGTH * letter)
    if not thin.any():
        return []
    sums = cv2.integral(ink.view(np.uint8))
    strokes = np.stack([x, y, x + w, y + h], axis=1)[thin].tolist()
    blanks = [tuple(rect) for rect in strokes if _is_blank(tuple(rect), sums, letter)]
    blanks = [rect for rect in blanks if _is_blank(_whole_stroke(rect, scan, ink), sums, letter)]
    scan.grey = np.require(scan.grey, requirements="W")
    for rect in blanks:
        paper = quantile(scan.grey[window(rect, letter / 2)], _PAPER_QUANTILE)
        scan.flat[window(rect, 1)], scan.grey[window(rect, 1)] = 255, paper
    return blanks


def _whole_stroke(rect: PixelBox, scan: Scan, ink: Pixels) -> PixelBox:
    """With its paler parts, up to any letter. Only stretches of a grey rule are as dark as ink."""
    left, top, right, bottom = rect
    pale = inked_columns(scan.flat[max(top - 1, 0) : bottom + 1] < PALEST_HAIRLINE)
    pale &= ~ink[max(top - 2 - round(_FOOT * scan.letter), 0) : max(top - 2, 0)].any(axis=0)
    pale[left:right] = True
    start, end = next(run for run in runs(pale) if run[1] >= right)
    is_longer = end - start > right - left + _MIN_LENGTH * scan.letter
    return (start, top, end, bottom) if is_longer else rect


def _is_blank(rect: PixelBox, sums: Pixels, letter: float) -> bool:
    left, top, right, bottom = rect
    high, low, reach = (round(share * letter) for share in (_HEADROOM, _FOOT, _MAX_WORD_GAP))
    if ink_in(sums, left + low, top - high, right - low, top - 2) > _MAX_INK_ABOVE * letter * (
        right - left
    ):
        return False  # it underlines something
    for start, end in ((left - reach, left - 1), (right + 1, right + reach)):
        above = ink_in(sums, start, top - high, end, top - low)
        # Beside a dash, the letters go on below it.
        below = ink_in(sums, start, top + 1, end, bottom + 2 * low)
        if above > _MIN_WORD_INK * letter**2 and below < _MAX_INK_BELOW * above:
            return True
    return False
