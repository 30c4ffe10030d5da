"""Finds the cells of ruled charts, and searches again those that look empty."""

import numpy as np

from rulebinder.ocr.lines.detect import Track
from rulebinder.ocr.pixels import PixelBox, blobs, window
from rulebinder.ocr.prepare.scan import FAINT_INK, Scan

_STEP = 4  # pixels; to a cell of the coarse map, which is quicker to search
_MIN_FILL = 0.85  # share of its box; a cell is a rectangle
_MIN_SIDE = 0.8  # letter heights; less is the gap in a double rule
_MAX_HEIGHT = 6  # letter heights; more is a panel or a frame
_MIN_CELLS = 4  # fewer boxes are no chart
_MIN_MARK_HEIGHT = 0.3  # letter heights; less is a speck
_MIN_MARK_AREA = 10  # pixels; less is a speck
_MIN_CORE = 5.0  # pixels; less cannot be cut out
_CORE_SHARE = 0.7  # of a mark's height; as a small letter is to a capital


def find_cells(scan: Scan, rules: list[PixelBox]) -> list[PixelBox]:
    """The insides of small boxes that are ruled on all sides, where there are several."""
    clear = np.ones([side // _STEP + 1 for side in scan.flat.shape], bool)
    for left, top, right, bottom in rules:
        clear[window((left // _STEP, top // _STEP, right // _STEP, bottom // _STEP), 1)] = False
    cells = [
        (x * _STEP, y * _STEP, (x + w) * _STEP, (y + h) * _STEP)
        for x, y, w, h, area in blobs(clear)[1].tolist()
        if area > _MIN_FILL * w * h and min(w, h) * _STEP > _MIN_SIDE * scan.letter
        if h * _STEP < _MAX_HEIGHT * scan.letter
    ]
    return cells if len(cells) >= _MIN_CELLS else []


def is_in_cell(cell: PixelBox, track: Track) -> bool:
    return cell[0] < (track.left + track.right) / 2 < cell[2] and cell[1] < track.middle < cell[3]


def tracks_in_empty_cells(scan: Scan, cells: list[PixelBox], tracks: list[Track]) -> list[Track]:
    """A track for the faint or tiny marks in each cell that has none."""
    found = []
    for cell in cells:
        if any(is_in_cell(cell, track) for track in tracks):
            continue
        stats = blobs(scan.flat[window(cell)] < FAINT_INK)[1]
        stats = stats[
            (stats[:, 3] >= _MIN_MARK_HEIGHT * scan.letter) & (stats[:, 4] >= _MIN_MARK_AREA)
        ]
        if len(stats):
            left, top = (stats[:, :2].min(axis=0) + cell[:2]).tolist()
            right, bottom = ((stats[:, :2] + stats[:, 2:4]).max(axis=0) + cell[:2]).tolist()
            core = max(_MIN_CORE, _CORE_SHARE * (bottom - top))
            found.append(Track(left - 2, right + 2, core, ((top + bottom - 1) / 2,), sure=False))
    return found
