"""The detector's lines made whole: it clips their ends, and passes over lone marks."""

from itertools import pairwise

import cv2
import numpy as np

from rulebinder.ocr.lines.detect import Track
from rulebinder.ocr.pixels import Pixels, Rect, brush, rects, window
from rulebinder.ocr.prepare.scan import Scan


def complete_tracks(
    scan: Scan, ink: Pixels, stats: Pixels, tracks: list[Track], rules: list[Rect]
) -> list[Track]:
    """The tracks grown over the marks at their ends, and new ones for stray letters."""
    stats = stats[stats[:, 4] >= 0.015 * scan.letter**2]
    left, top = stats[:, 0], stats[:, 1]
    right, bottom = left + stats[:, 2], top + stats[:, 3]
    solid = (stats[:, 4] >= 0.13 * scan.letter**2) | (stats[:, 2] >= 0.45 * scan.letter)
    free = np.ones(len(stats), bool)
    rows = []
    for track in tracks:
        y = track.y(np.clip((left + right) / 2, track.left, track.right))
        fits = (top > y - 2 * track.core) & (bottom < y + 2 * track.core)
        in_row = (bottom > y - 0.8 * track.core) & (top < y + 0.8 * track.core)
        on_track = in_row & (right > track.left) & (left < track.right)
        rows.append((np.flatnonzero(in_row & fits), np.flatnonzero(on_track & fits)))
        free &= ~on_track
    for track, (row, own) in zip(tracks, rows, strict=True):
        if len(own):
            track.left = max(
                min(track.left, int(left[own].min())), int(track.left - 2 * track.core)
            )
            track.right = min(
                max(track.right, int(right[own].max())), int(track.right + 2 * track.core)
            )
        near = row[free[row]]
        gaps = np.maximum(track.left - right[near], left[near] - track.right)
        for i in near[np.argsort(gaps, kind="stable")].tolist():
            gap = max(track.left - right[i], left[i] - track.right)
            on_baseline = 0.2 < (bottom[i] - float(track.y(left[i]))) / track.core < 1.3
            is_stop = on_baseline and left[i] > track.left and stats[i, 4] > 0.022 * scan.letter**2
            reach = 2.2 if solid[i] else 1.2 if is_stop else 0.5
            unit = min(max(track.core, 0.8 * scan.letter), 1.5 * scan.letter)
            if gap < reach * unit and stats[i, 2] < 4 * track.core:
                track.left, track.right = (
                    min(track.left, int(left[i])),
                    max(track.right, int(right[i])),
                )
                free[i] = False
    small = (stats[:, 3] >= 0.4 * scan.letter) & (stats[:, 4] >= 0.05 * scan.letter**2)
    strays = stats[free & (solid | small) & (stats[:, 2:4].max(axis=1) < 4 * scan.letter)]
    whole = _joined(tracks) + _stray_tracks(scan, ink, strays)
    return [part for track in whole for part in _cut_at_rules(track, rules)]


def _joined(tracks: list[Track]) -> list[Track]:
    """Two tracks over the same letters become one, or the letters would be read twice."""
    kept: list[Track] = []
    spans: list[tuple[int, int]] = []
    for track in sorted(tracks, key=lambda track: track.left - track.right):
        _, top, _, bottom = track.rect
        for other in [k for k, (a, b) in zip(kept, spans, strict=True) if a < bottom and top < b]:
            start, end = max(track.left, other.left), min(track.right, other.right)
            small, large = sorted((track.core, other.core))
            if start < end and large < 2 * small:
                x = (start + end) / 2
                if abs(track.y(x) - other.y(x)) < 0.6 * large:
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
    """Marks that stand alone, as a digit or a dash does in a table. A picture's do not."""
    letter = scan.letter
    mask = np.zeros((ink.shape[0] // 2 + 1, ink.shape[1] // 2 + 1), np.uint8)
    for x, y, w, h, _ in strays.tolist():
        mask[y // 2 : (y + h) // 2 + 1, x // 2 : (x + w) // 2 + 1] = 1
    tracks = []
    for half in rects(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, brush(0.6 * letter, 1))):
        left, top, right, bottom = (2 * side for side in half)
        rect = left, top, right, bottom
        own, around = ink[window(rect)].sum(), ink[window(rect, 0.4 * letter)].sum()
        if bottom - top < 3 * letter and around < 1.2 * own:
            core = max(letter, 0.7 * (bottom - top))
            tracks.append(Track(left, right, core, ((top + bottom) / 2 - 1,), sure=False))
    return tracks


def _cut_at_rules(track: Track, rules: list[Rect]) -> list[Track]:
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
