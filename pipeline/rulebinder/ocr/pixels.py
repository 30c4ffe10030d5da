"""Small operations on arrays of pixels."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
PixelBox = tuple[int, int, int, int]  # left, top, right, bottom, in pixels
_LARGE_MASK = 20_000  # pixels; below this, OpenCV's own measuring of blobs is the quicker
_STRONG_SHRINK = 0.6  # share of the area; below it, cubic sampling would skip thin strokes


def brush(width: float, height: float) -> Pixels:
    """A rectangle for morphology, with odd sides so that it shifts nothing."""
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)


def blobs(mask: Pixels) -> tuple[Pixels, Pixels]:
    """The label of each pixel, and a row of left, top, width, height and area for labels 1 on."""
    if mask.size < _LARGE_MASK:
        _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=8)
        return labels, stats[1:]
    count, labels = cv2.connectedComponents(mask.view(np.uint8), connectivity=8)
    return labels, _blob_stats(mask, labels, count)[1:]


def _blob_stats(mask: Pixels, labels: Pixels, count: int) -> Pixels:
    """Measures blobs run by run, which takes a fifth of OpenCV's time on a page."""
    height, width = mask.shape
    framed = np.zeros((height, width + 2), bool)
    framed[:, 1:-1] = mask
    edges = np.flatnonzero(framed.ravel()[1:] != framed.ravel()[:-1]).astype(np.int32)
    y, x = np.divmod(edges[::2], width + 2)
    lengths, label = edges[1::2] - edges[::2], labels[y, x]
    stats = np.zeros((5, count), np.int32)
    stats[0], stats[1] = width, height
    np.minimum.at(stats[0], label, x)
    np.minimum.at(stats[1], label, y)
    np.maximum.at(stats[2], label, x + lengths)
    np.maximum.at(stats[3], label, y + 1)
    np.add.at(stats[4], label, lengths)
    stats[2:4] -= stats[:2]
    return stats.T


def rects(mask: Pixels) -> list[PixelBox]:
    return [(x, y, x + w, y + h) for x, y, w, h, _ in blobs(mask)[1].tolist()]


def inked_columns(ink: Pixels) -> Pixels:
    return np.asarray(ink.any(axis=0))


def ink_in(sums: Pixels, *sides: Pixels | int) -> Pixels:
    """The ink in each box, from an integral image and the boxes' left, top, right and bottom."""
    left, right = (np.clip(side, 0, sums.shape[1] - 1) for side in sides[::2])
    top, bottom = (np.clip(side, 0, sums.shape[0] - 1) for side in sides[1::2])
    return np.asarray(sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left])


def runs(flags: Pixels) -> list[tuple[int, int]]:
    """The start and end of each run of true values."""
    padded = np.zeros(len(flags) + 2, bool)
    padded[1:-1] = flags
    edges = (padded[1:] != padded[:-1]).nonzero()[0].tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def quantile(values: Pixels, share: float) -> float:
    """The nearest value, at a fraction of the cost of NumPy's own on small arrays."""
    ordered = np.sort(values, axis=None, kind="stable")
    return float(ordered[round(share * (len(ordered) - 1))]) if len(ordered) else 0.0


def resized(image: Pixels, width: float, height: float) -> Pixels:
    size = max(1, round(width)), max(1, round(height))
    shrinks = size[0] * size[1] < _STRONG_SHRINK * image.shape[0] * image.shape[1]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_CUBIC)


def window(rect: PixelBox, margin: float = 0) -> tuple[slice, slice]:
    """The index of a rectangle and its margin, kept on the page."""
    left, top, right, bottom = rect
    grow = round(margin)
    return np.s_[
        max(0, top - grow) : max(0, bottom + grow), max(0, left - grow) : max(0, right + grow)
    ]


def contains(outer: PixelBox, inner: PixelBox) -> bool:
    return all(outer[i] <= inner[i] and inner[i + 2] <= outer[i + 2] for i in (0, 1))


def overlap(one: PixelBox, other: PixelBox) -> bool:
    return one[1] < other[3] and other[1] < one[3] and one[0] < other[2] and other[0] < one[2]


def ink_level(grey: Pixels) -> float:
    """The grey at or below which a pixel is ink."""
    return float(cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)[0])
