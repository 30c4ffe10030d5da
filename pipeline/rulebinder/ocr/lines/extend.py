"""Extends the detector's lines, whose ends it clips, and adds the lone marks that it skips."""

from itertools import pairwise

import cv2
import numpy as np

from rulebinder.ocr.lines.detect import Track
from rulebinder.ocr.pixels import PixelBox, Pixels, brush, rects, window
from rulebinder.ocr.prepare.scan import Scan

_MIN_MARK_AREA = 0.015  # squared letter heights; less is a speck
_MIN_STOP_AREA = 0.022  # squared letter heights; a full stop has more
_MIN_THIN_AREA = 0.05  # squared letter heights; a thin 1 has more
_MIN_THIN_HEIGHT = 0.4  # letter heights; a full stop is lower
_MIN_SOLID_AREA = 0.13  # squared letter heights; most letters have more
_MIN_SOLID_WIDTH = 0.45  # letter heights; a hyphen is as wide
_MAX_REACH = 2  # track cores; how far a line's own letters go beyond its track
_ROW_REACH = 0.8  # track cores; a mark within this of the track is level with it
_MIN_STOP_DROP = 0.2  # track cores; a full stop's foot is further below the track
_MAX_STOP_DROP = 1.3  # track cores; a comma's foot is no lower
_LETTER_GAP = 2.2  # track cores; a letter joins a line across a wide space
_STOP_GAP = 1.2  # track cores; a full stop joins it across a thin space
_SPECK_GAP = 0.5  # track cores; any other mark must nearly touch it
_MIN_CORE = 0.8  # letter heights; for those gaps, since a short track's core is unreliable
_MAX_CORE = 1.5  # letter heights; likewise
_MAX_MARK_SIZE = 4  # track cores; a larger blob is a rule or a picture
_MAX_TRACK_OFFSET = 0.6  # track cores; tracks further apart are separate lines
_STRAY_GAP = 0.6  # letter heights; lone marks this close are one cell
_STRAY_CLEARANCE = 0.4  # letter heights; of bare paper around a lone mark
_MAX_INK_AROUND = 1.2  # ink with that margin over ink without; a picture's parts have more
_MAX_STRAY_HEIGHT = 3  # letter heights; higher is no single line
_CORE_SHARE = 0.7  # of a mark's height; as a small letter is to a capital


def complete_tracks(
    scan: Scan, ink: Pixels, stats: Pixels, tracks: list[Track], rules: list[PixelBox]
) -> list[Track]:
    """The tracks grown over the marks at their ends, and new ones for stray letters."""
    stats = stats[stats[:, 4] >= _MIN_MARK_AREA * scan.letter**2]
    left, top = stats[:, 0], stats[:, 1]
    right, bottom = left + stats[:, 2], top + stats[:, 3]
    solid = (stats[:, 4] >= _MIN_SOLID_AREA * scan.letter**2) | (
        stats[:, 2] >= _MIN_SOLID_WIDTH * scan.letter
    )
    free = np.ones(len(stats), bool)
    rows = []
    for track in tracks:
        y = track.y(np.clip((left + right) / 2, track.left, track.right))
        fits = (top > y - _MAX_REACH * track.core) & (bottom < y + _MAX_REACH * track.core)
        in_row = (bottom > y - _ROW_REACH * track.core) & (top < y + _ROW_REACH * track.core)
        on_track = in_row & (right > track.left) & (left < track.right)
        rows.append((np.flatnonzero(in_row & fits), np.flatnonzero(on_track & fits)))
        free &= ~on_track
    for track, (row, own) in zip(tracks, rows, strict=True):
        if len(own):
            track.left = max(
                min(track.left, int(left[own].min())), int(track.left - _MAX_REACH * track.core)
            )
            track.right = min(
                max(track.right, int(right[own].max())), int(track.right + _MAX_REACH * track.core)
            )
        near = row[free[row]]
        gaps = np.maximum(track.left - right[near], left[near] - track.right)
        for i in near[np.argsort(gaps, kind="stable")].tolist():
            gap = max(track.left - right[i], left[i] - track.right)
            on_baseline = (
                _MIN_STOP_DROP < (bottom[i] - float(track.y(left[i]))) / track.core < _MAX_STOP_DROP
            )
            is_stop = (
                on_baseline
                and left[i] > track.left
                and stats[i, 4] > _MIN_STOP_AREA * scan.letter**2
            )
            reach = _LETTER_GAP if solid[i] else _STOP_GAP if is_stop else _SPECK_GAP
            unit = min(max(track.core, _MIN_CORE * scan.letter), _MAX_CORE * scan.letter)
            if gap < reach * unit and stats[i, 2] < _MAX_MARK_SIZE * track.core:
                track.left, track.right = (
                    min(track.left, int(left[i])),
                    max(track.right, int(right[i])),
                )
                free[i] = False
    small = (stats[:, 3] >= _MIN_THIN_HEIGHT * scan.letter) & (
        stats[:, 4] >= _MIN_THIN_AREA * scan.letter**2
    )
    strays = stats[
        free & (solid | small) & (stats[:, 2:4].max(axis=1) < _MAX_MARK_SIZE * scan.letter)
    ]
    whole = _joined(tracks) + _stray_tracks(scan, ink, strays)
    return [part for track in whole for part in _cut_at_rules(track, rules)]


def _joined(tracks: list[Track]) -> list[Track]:
    """Merges tracks that lie over the same letters, which would otherwise be read twice."""
    kept: list[Track] = []
    spans: list[tuple[int, int]] = []
    for track in sorted(tracks, key=lambda track: track.left - track.right):
        _, top, _, bottom = track.rect
        for other in [k for k, (a, b) in zip(kept, spans, strict=True) if a < bottom and top < b]:
            start, end = max(track.left, other.left), min(track.right, other.right)
            small, large = sorted((track.core, other.core))
            if start < end and large < 2 * small:
                x = (start + end) / 2
                if abs(track.y(x) - other.y(x)) < _MAX_TRACK_OFFSET * large:
                    other.left, other.right = (
                        min(track.left, other.left),
                        max(track.right, other.right),
                    )
                    break
        else:
            kept.append(track)
            spans.append((top, bottom))
    return kept


def _stray_tracks(scan: Scan, ink: Pixels, strays: Pixels) -> list[Track]:
    """Tracks for marks with bare paper around them, such as a digit or a dash in a table."""
    letter = scan.letter
    mask = np.zeros((ink.shape[0] // 2 + 1, ink.shape[1] // 2 + 1), np.uint8)
    for x, y, w, h, _ in strays.tolist():
        mask[y // 2 : (y + h) // 2 + 1, x // 2 : (x + w) // 2 + 1] = 1
    tracks = []
    for half in rects(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, brush(_STRAY_GAP * letter, 1))):
        left, top, right, bottom = (2 * side for side in half)
        rect = left, top, right, bottom
        own, around = ink[window(rect)].sum(), ink[window(rect, _STRAY_CLEARANCE * letter)].sum()
        if bottom - top < _MAX_STRAY_HEIGHT * letter and around < _MAX_INK_AROUND * own:
            core = max(letter, _CORE_SHARE * (bottom - top))
            tracks.append(Track(left, right, core, ((top + bottom) / 2 - 1,), sure=False))
    return tracks


def _cut_at_rules(track: Track, rules: list[PixelBox]) -> list[Track]:
    y = track.middle
    cuts = sorted(
        (left + right) // 2
        for left, top, right, bottom in rules
        if top < y - track.core and y + track.core < bottom and right - left < bottom - top
        if track.left < left and right < track.right
    )
    edges = [track.left, *cuts, track.right]
    return [
        Track(left, right, track.core, track.path, track.sure)
        for left, right in pairwise(edges)
        if right > left
    ]
