"""The cells of ruled charts. One that looks empty is searched again, for it would pass as blank."""

import numpy as np

from rulebinder.ocr.lines.detect import Track
from rulebinder.ocr.pixels import Rect, blobs, window
from rulebinder.ocr.prepare.scan import FAINT_INK, Scan

_STEP = 4  # pixels to a cell of the coarse map


def find_cells(scan: Scan, rules: list[Rect]) -> list[Rect]:
    """The insides of small boxes that are ruled on all sides, where there are several."""
    clear = np.ones([side // _STEP + 1 for side in scan.flat.shape], bool)
    for left, top, right, bottom in rules:
        clear[window((left // _STEP, top // _STEP, right // _STEP, bottom // _STEP), 1)] = False
    cells = [
        (x * _STEP, y * _STEP, (x + w) * _STEP, (y + h) * _STEP)
        for x, y, w, h, area in blobs(clear)[1].tolist()
        if area > 0.85 * w * h and min(w, h) * _STEP > 0.8 * scan.letter
        if h * _STEP < 6 * scan.letter
    ]
    return cells if len(cells) >= 4 else []


def holds(cell: Rect, track: Track) -> bool:
    return cell[0] < (track.left + track.right) / 2 < cell[2] and cell[1] < track.middle < cell[3]


def overlooked_tracks(scan: Scan, cells: list[Rect], tracks: list[Track]) -> list[Track]:
    """A track for the faint or tiny marks in each cell that has none."""
    found = []
    for cell in cells:
        if any(holds(cell, track) for track in tracks):
            continue
        stats = blobs(scan.flat[window(cell)] < FAINT_INK)[1]
        stats = stats[(stats[:, 3] >= 0.3 * scan.letter) & (stats[:, 4] >= 10)]
        if len(stats):
            left, top = (stats[:, :2].min(axis=0) + cell[:2]).tolist()
            right, bottom = ((stats[:, :2] + stats[:, 2:4]).max(axis=0) + cell[:2]).tolist()
            core = max(5.0, 0.7 * (bottom - top))
            found.append(Track(left - 2, right + 2, core, ((top + bottom - 1) / 2,), sure=False))
    return found
