"""Finds the path of each line of text with the detector."""

import math
from dataclasses import dataclass

import numpy as np

from rulebinder.ocr.networks import sessions
from rulebinder.ocr.pixels import PixelBox, Pixels, blobs, quantile, resized
from rulebinder.ocr.prepare.scan import Scan

_DETECTOR_LETTER = 6.0  # pixels; the detector needs no more, and its cost grows with the square
_SIDE_RANGE = 800, 4000  # pixels; the long side that the detector is given
_TILE = 1280  # pixels; a larger input would take too much memory
_OVERLAP = 64  # pixels; more than a line's height, so that one tile has the whole line
_MIN_PIXEL_ODDS = 0.3  # probability; PP-OCR's own threshold for a pixel of a line
_MIN_LINE_ODDS = 0.5  # probability; PP-OCR's own threshold for the mean of a line
_MIN_LINE_AREA = 4  # pixels of the detector's map; less is noise
_MIN_UPRIGHT_ASPECT = 2.5  # height over width; a lone letter is squarer
_MIN_UPRIGHT_LENGTH = 3  # letter heights; a lone digit is shorter
_MAX_WAIST = 0.5  # share of the rows around; a narrower row lies between two lines
_CORE_QUANTILE = 0.6  # of the columns' thicknesses; a line tapers at its ends
# Track cores; a shorter line would be overfitted.
_MIN_LENGTH_BY_DEGREE = ((1, 6), (2, 20), (3, 40))
_MIN_BEND = 0.2  # track cores; a curve that differs by less gains nothing


@dataclass(slots=True)
class Track:
    """The middle of one line of text, which may slope or bend."""

    left: int
    right: int
    core: float  # the thickness of its middle, near the height of a small letter
    path: tuple[float, ...]  # y as a polynomial in x
    sure: bool = True  # false for stray ink that the detector passed over
    fine: bool = False  # far smaller than the page's usual type

    def y(self, x: Pixels | float) -> Pixels:
        y = x * 0.0 + self.path[0]
        for factor in self.path[1:]:
            y = y * x + factor
        return np.asarray(y)

    @property
    def middle(self) -> float:
        return float(self.y((self.left + self.right) / 2))

    @property
    def rect(self) -> PixelBox:
        level = len(self.path) == 1
        ys = self.path if level else self.y(np.linspace(self.left, self.right, 5)).tolist()
        return self.left, int(min(ys) - self.core / 2), self.right, int(max(ys) + self.core / 2) + 1


def find_tracks(scan: Scan) -> tuple[list[Track], list[PixelBox]]:
    """The lines that run across the page, and the boxes of those that run up or down it."""
    height, width = scan.grey.shape
    side = float(np.clip(max(width, height) * _DETECTOR_LETTER / scan.letter, *_SIDE_RANGE))
    scale = min(side / max(width, height), 2 * _DETECTOR_LETTER / scan.letter)
    small = resized(scan.grey, *(32 * math.ceil(n * scale / 32) for n in (width, height)))
    across, down = width / small.shape[1], height / small.shape[0]
    likely = _tiled_map(small)
    labels, stats = blobs(likely > _MIN_PIXEL_ODDS)
    tracks, upright = [], []
    for label, (x, y, w, h, area) in enumerate(stats.tolist(), 1):
        mask = labels[y : y + h, x : x + w] == label
        if area < _MIN_LINE_AREA or likely[y : y + h, x : x + w][mask].mean() < _MIN_LINE_ODDS:
            continue
        left, right = round(x * across), round((x + w) * across)
        if h > _MIN_UPRIGHT_ASPECT * w and h > _MIN_UPRIGHT_LENGTH * _DETECTOR_LETTER:
            upright.append((left, round(y * down), right, round((y + h) * down)))
            continue
        for columns, middles, core in _split_touching_lines(mask):
            xs, ys = (x + columns + 0.5) * across, (y + middles + 0.5) * down - 0.5
            path = _fit_path(xs, ys, core * down)
            tracks.append(
                Track(int(xs[0] - across / 2), int(xs[-1] + across / 2), core * down, path)
            )
    return tracks, upright


def _tiled_map(small: Pixels) -> Pixels:
    likely = np.zeros(small.shape, np.float32)
    for rows, kept_rows in _tile_spans(small.shape[0]):
        for columns, kept_columns in _tile_spans(small.shape[1]):
            tile = sessions.text_map(small[rows, columns])
            likely[rows, columns][kept_rows, kept_columns] = tile[kept_rows, kept_columns]
    return likely


def _tile_spans(length: int) -> list[tuple[slice, slice]]:
    """Overlapping spans, each with the part of it that overrules the span before."""
    count = max(1, math.ceil((length - _OVERLAP) / (_TILE - _OVERLAP)))
    step = 32 * math.ceil((length - _OVERLAP) / count / 32) if count > 1 else length
    return [
        (slice(i * step, (i + 1) * step + _OVERLAP), slice(_OVERLAP // 2 if i else 0, None))
        for i in range(count)
    ]


def _split_touching_lines(mask: Pixels) -> list[tuple[Pixels, Pixels, float]]:
    """The columns, middle rows and thickness of each line in a blob: close lines can touch."""
    rows = mask.sum(axis=1)
    above, below = np.maximum.accumulate(rows), np.maximum.accumulate(rows[::-1])[::-1]
    depth = rows / np.minimum(above, below)
    waist = int(depth.argmin())
    parts = [(0, len(rows))] if depth[waist] > _MAX_WAIST else [(0, waist), (waist + 1, len(rows))]
    if len(parts) > 1:
        return [
            (columns, middles + start, core)
            for start, end in parts
            for columns, middles, core in _split_touching_lines(mask[start:end])
        ]
    counts = mask.sum(axis=0)
    columns = np.flatnonzero(counts)
    middles = (np.arange(len(rows)) @ mask)[columns] / counts[columns]
    return [(columns, middles, quantile(counts[columns], _CORE_QUANTILE))]


def _fit_path(xs: Pixels, ys: Pixels, core: float) -> tuple[float, ...]:
    """The simplest curve that keeps to the line. A levelled page seldom needs a slope."""
    length = (xs[-1] - xs[0]) / core
    path: Pixels = np.array([np.median(ys)])
    for degree, least_length in _MIN_LENGTH_BY_DEGREE:
        if length >= least_length:
            finer = np.polyfit(xs, ys, degree)
            if np.abs(np.polyval(finer, xs) - np.polyval(path, xs)).max() > _MIN_BEND * core:
                path = finer
    return tuple(path.tolist())
