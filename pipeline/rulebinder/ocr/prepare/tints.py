"""Maps where a page's ground is not bare paper: shaded boxes, photographs and art."""

import cv2
import numpy as np

from rulebinder.model.page import Fill
from rulebinder.ocr.pixels import PixelBox, Pixels, blobs, brush, resized, window
from rulebinder.ocr.prepare.scan import Scan
from rulebinder.read.paint import fills_in

LETTER_CELLS = 3  # of the map, to the height of a letter
_MIN_EDGE = 14  # grey levels across three cells; a shadow changes more slowly
_MIN_PAPER_AREA = 0.15  # share of the largest even area; a smaller one may be a highlight
_MIN_TINT = 20  # grey levels below the paper; less is uneven paper


class Tints:
    def __init__(self, scan: Scan) -> None:
        self._cell = scan.letter / LETTER_CELLS
        height, width = scan.flat.shape
        colour = resized(scan.colour, width / self._cell, height / self._cell)
        self._ground = cv2.medianBlur(cv2.morphologyEx(colour, cv2.MORPH_CLOSE, brush(5, 5)), 5)
        self.map = _tinted(self._ground)

    def fills(self) -> list[Fill]:
        return fills_in(self._ground, 2 * LETTER_CELLS) if self.map.any() else []

    def touch(self, rect: PixelBox) -> bool:
        left, top, right, bottom = (round(side / self._cell) for side in rect)
        return bool(self.map[window((left, top, right, bottom), LETTER_CELLS)].any())


def _tinted(ground: Pixels) -> Pixels:
    """Where the ground is not the paper. A shadow is not a tint: it has no sharp edge."""
    edges: Pixels = (
        cv2.morphologyEx(ground, cv2.MORPH_GRADIENT, brush(3, 3)).max(axis=2) > _MIN_EDGE
    )
    labels, stats = blobs(~edges)
    if not len(stats):
        return edges
    sums = [np.bincount(labels.ravel(), ground[..., i].ravel())[1:] for i in range(3)]
    shade = np.stack(sums, 1) / stats[:, 4:]
    large = stats[:, 4] >= _MIN_PAPER_AREA * stats[:, 4].max()
    paper = shade[large][shade[large].min(axis=1).argmax()]
    tinted = np.append(True, (paper - shade).max(axis=1) > _MIN_TINT)[labels]
    return cv2.morphologyEx(tinted.view(np.uint8), cv2.MORPH_OPEN, brush(5, 5)).astype(bool)
