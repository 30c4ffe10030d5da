"""Full stop or comma. A worn comma loses its tail, but it still sits lower on the line."""

import numpy as np

from rulebinder.ocr.strips import Strip


def depth(strip: Strip, right: int) -> float:
    """How far under the baseline the mark that ends at column `right` has its weight."""
    tall = strip.tall
    first = strip.baseline - round(0.35 * tall)
    dark = np.maximum(0.8 - strip.image[first:] / 255, 0)
    nearby = dark[:, max(0, right - round(6 * tall)) : right + round(3 * tall)].sum(axis=1)
    falls = np.maximum(-np.diff(nearby), 0)[: round(0.55 * tall)] ** 2
    mark = dark[:, max(0, right - round(0.2 * tall)) : right + 1].sum(axis=1)
    if not falls.any() or not mark.any():
        return 0.0
    baseline = np.average(np.arange(len(falls)) + 0.5, weights=falls)
    return float(np.average(np.arange(len(mark)), weights=mark) - baseline) / tall
