"""Each line cut out of the page: straight, whole, and without its neighbours' tails."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from rulebinder.ocr.detect import Track
from rulebinder.ocr.pixels import (
    Pixels,
    Rect,
    blobs,
    brush,
    ink_level,
    inked_columns,
    quantile,
    rects,
    runs,
    window,
)
from rulebinder.ocr.prepare import Scan

ABOVE, BELOW = 1.25, 0.45  # a strip's reach from the baseline, in heights of a capital


@dataclass(slots=True)
class Strip:
    track: Track
    image: Pixels  # dark on white; column 0 is at the track's left
    ink: Pixels
    tall: float  # from the baseline to the top of its tallest letters
    drop: float  # from the track down to the baseline
    contrast: float  # 0 to 1, before it was stretched

    @property
    def baseline(self) -> int:
        """The row that the letters stand on."""
        return round(ABOVE * self.tall)

    @property
    def rect(self) -> Rect:
        """Its box on the page."""
        left, top, right, bottom = self.track.rect
        return left, round(top - 0.3 * self.tall), right, round(bottom + 0.3 * self.tall)

    def clusters(self) -> list[Rect]:
        """The box on the page of each run of ink."""
        left, top, _, bottom = self.rect
        return [(left + a, top, left + b, bottom) for a, b in runs(inked_columns(self.ink))]


def complete_tracks(scan: Scan, ink: Pixels, tracks: list[Track], rules: list[Rect]) -> list[Track]:
    """The tracks grown over the marks at their ends, and new ones for stray letters."""
    stats = blobs(ink)[1]
    stats = stats[stats[:, 4] >= 0.02 * scan.letter**2]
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
            reach = 2.2 if solid[i] else 0.5
            if gap < reach * min(track.core, 1.5 * scan.letter) and stats[i, 2] < 4 * track.core:
                track.left, track.right = (
                    min(track.left, int(left[i])),
                    max(track.right, int(right[i])),
                )
                free[i] = False
    strays = stats[free & solid & (stats[:, 2:4].max(axis=1) < 4 * scan.letter)]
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


def cut_strip(scan: Scan, track: Track) -> Strip | None:
    """The line's own pixels at full contrast, or None if it has none."""
    reach = round(2.2 * track.core)
    band = _band(scan.flat, track, reach)
    core = slice(round(reach - 0.5 * track.core), round(reach + 0.5 * track.core) + 1)
    near = band[round(reach - track.core) : round(reach + track.core) + 1]
    level = min(ink_level(near), 225)
    if not (band[core] <= level).any():
        return None
    dark = quantile(near[near <= level], 0.15)
    paper = quantile(near[near > level], 0.5) or 255.0
    stretch = np.clip((np.arange(256) - dark) * 255 / max(paper - dark, 1), 0, 255)
    letters, ink = _own_ink(band <= level, core, track.core)
    others = (band <= level) & ~ink
    image = cv2.LUT(band, stretch.astype(np.uint8))
    image[cv2.dilate(others.view(np.uint8), brush(3, 3)).astype(bool) & ~ink] = 255
    baseline, tall = _measure(letters, reach, track.core)
    first = baseline - round(ABOVE * tall)
    rows = np.arange(first, baseline + round(BELOW * tall))
    beyond = (rows < 0) | (rows >= len(band))
    image, ink = image.take(rows, axis=0, mode="clip"), ink.take(rows, axis=0, mode="clip")
    image[beyond], ink[beyond] = 255, False
    if not ink.any():
        return None
    return Strip(track, image, ink, tall, baseline - reach, (paper - dark) / 255)


def _band(flat: Pixels, track: Track, reach: int) -> Pixels:
    track.left, track.right = max(0, track.left - 2), min(track.right + 3, track.left + 32_000)
    xs = np.arange(track.left, track.right, dtype=np.float32)
    middle = track.y(xs) if len(track.path) > 1 else np.rint(track.y(xs))
    top = max(0, int(middle.min()) - reach - 2)
    source = flat[top : int(middle.max()) + reach + 3, track.left : track.right]
    if not source.size:
        return np.full((2 * reach + 1, len(xs)), 255, np.uint8)
    ys = (middle - top + np.arange(-reach, reach + 1)[:, None]).astype(np.float32)
    columns = np.tile(xs - np.float32(track.left), (len(ys), 1))
    return cv2.remap(source, columns, ys, cv2.INTER_LINEAR, borderValue=(255,))


def _own_ink(ink: Pixels, core: slice, thickness: float) -> tuple[Pixels, Pixels]:
    """The line's letters; and those with the dots and accents that stand close."""
    labels, stats = blobs(ink)
    top, bottom = stats[:, 1], stats[:, 1] + stats[:, 3]
    crosses = (top < core.stop) & (bottom > core.start)
    close = (top > core.start - 1.1 * thickness) & (bottom < core.stop + 0.8 * thickness)
    close &= (bottom > core.start - 0.5 * thickness) & (top < core.stop + 0.4 * thickness)
    letters = np.append(False, crosses).take(labels)
    # A dot above the line is a speck, unless a letter stands under it.
    under = np.append(0, np.cumsum(letters[core].any(axis=0)))
    left, right = stats[:, 0], stats[:, 0] + stats[:, 2]
    alone = under[right] == under[np.maximum(left - 1, 0)]
    close &= ~(alone & (bottom <= core.start) & (stats[:, 3] < 0.3 * thickness))
    return letters, np.append(False, crosses | close).take(labels)


def _measure(ink: Pixels, middle: int, core: float) -> tuple[int, float]:
    """The row under the letters, and the height of the tall ones."""
    profile = ink.sum(axis=1).astype(np.float32)
    filled = np.flatnonzero(profile)
    if filled[-1] - filled[0] < 0.6 * core:  # only dashes or dots
        return round(middle + 0.55 * core), 1.4 * core
    first, last = round(middle + 0.15 * core), round(middle + 1.3 * core)
    falls = profile[first - 2 : last - 2] - profile[first + 1 : last + 1]
    baseline = first + int(falls.argmax())
    while baseline < last and profile[baseline] > 0.6 * profile[baseline - 2]:
        baseline += 1
    upper = ink[: max(1, baseline - round(0.3 * core))]
    highest = upper.argmax(axis=0).tolist()
    tops = [min(highest[start:end]) for start, end in runs(inked_columns(upper))]
    tall = baseline - quantile(np.array(tops), 0.12)
    return baseline, float(np.clip(tall, 0.8 * core, 2.1 * core))
