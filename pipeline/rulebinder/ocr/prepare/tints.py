"""Where a page's ground is not bare paper: shaded boxes, photographs and art."""

import cv2
import numpy as np

from rulebinder.model.page import Fill
from rulebinder.ocr.pixels import Pixels, Rect, blobs, brush, resized, window
from rulebinder.ocr.prepare.scan import Scan
from rulebinder.read.paint import fills_in

CELLS = 3  # of the map, to the height of a letter


class Tints:
    def __init__(self, scan: Scan) -> None:
        self._cell = scan.letter / CELLS
        height, width = scan.flat.shape
        colour = resized(scan.colour, width / self._cell, height / self._cell)
        self._ground = cv2.medianBlur(cv2.morphologyEx(colour, cv2.MORPH_CLOSE, brush(5, 5)), 5)
        self.map = _tinted(self._ground)

    def fills(self) -> list[Fill]:
        return fills_in(self._ground, 2 * CELLS) if self.map.any() else []

    def touch(self, rect: Rect) -> bool:
        left, top, right, bottom = (round(side / self._cell) for side in rect)
        return bool(self.map[window((left, top, right, bottom), CELLS)].any())


def _tinted(ground: Pixels) -> Pixels:
    """Where the ground is not the paper. A shadow is not a tint: it has no sharp edge."""
    edges: Pixels = cv2.morphologyEx(ground, cv2.MORPH_GRADIENT, brush(3, 3)).max(axis=2) > 14
    labels, stats = blobs(~edges)
    if not len(stats):
        return edges
    sums = [np.bincount(labels.ravel(), ground[..., i].ravel())[1:] for i in range(3)]
    shade = np.stack(sums, 1) / stats[:, 4:]
    large = stats[:, 4] >= 0.15 * stats[:, 4].max()
    paper = shade[large][shade[large].min(axis=1).argmax()]
    tinted = np.append(True, (paper - shade).max(axis=1) > 20)[labels]
    return cv2.morphologyEx(tinted.view(np.uint8), cv2.MORPH_OPEN, brush(5, 5)).astype(bool)
