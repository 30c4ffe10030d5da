"""Blanks to be filled in, such as "Turn ____". The engines skip them, or take them for ruling."""

import cv2
import numpy as np

from rulebinder.ocr.pixels import Pixels, Rect, blobs, ink_in, quantile, window
from rulebinder.ocr.prepare.scan import Scan

# In heights of the page's usual letter.
_SHORTEST, _LONGEST, _THICKEST = 1.5, 45, 0.3
_BESIDE = 1.6  # the farthest that its word stands


def lift_blanks(scan: Scan) -> list[Rect]:
    """Level strokes with paper above, at the foot of a word beside. This erases them."""
    ink, letter = scan.ink(), scan.letter
    # A typewriter's underscores leave hairline gaps.
    joined = cv2.morphologyEx(ink.view(np.uint8), cv2.MORPH_CLOSE, np.ones((1, 3), np.uint8))
    x, y, w, h, _ = blobs(joined.view(bool))[1].T
    thin = (h < _THICKEST * letter) & (w > _SHORTEST * letter) & (w < _LONGEST * letter)
    if not thin.any():
        return []
    sums = cv2.integral(ink.view(np.uint8))
    strokes = np.stack([x, y, x + w, y + h], axis=1)[thin].tolist()
    blanks = [tuple(rect) for rect in strokes if _is_blank(tuple(rect), sums, letter)]
    scan.grey = np.require(scan.grey, requirements="W")
    for rect in blanks:
        paper = quantile(scan.grey[window(rect, letter / 2)], 0.7)
        scan.flat[window(rect, 1)], scan.grey[window(rect, 1)] = 255, paper
    return blanks


def _is_blank(rect: Rect, sums: Pixels, letter: float) -> bool:
    left, top, right, bottom = rect
    high, low, reach = (round(share * letter) for share in (1.1, 0.25, _BESIDE))
    if ink_in(sums, left + low, top - high, right - low, top - 2) > 0.02 * letter * (right - left):
        return False  # it underlines something
    for start, end in ((left - reach, left - 1), (right + 1, right + reach)):
        above = ink_in(sums, start, top - high, end, top - low)
        # Beside a dash, the letters go on below it.
        below = ink_in(sums, start, top + 1, end, bottom + 2 * low)
        if above > 0.1 * letter**2 and below < 0.2 * above:
            return True
    return False
