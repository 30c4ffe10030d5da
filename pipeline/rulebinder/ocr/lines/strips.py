"""Each line cut out of the page: straight, whole, and without its neighbours' tails."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from rulebinder.ocr.lines.detect import Track
from rulebinder.ocr.pixels import (
    Pixels,
    Rect,
    blobs,
    brush,
    ink_level,
    inked_columns,
    quantile,
    runs,
)
from rulebinder.ocr.prepare.scan import Scan

ABOVE, BELOW = 1.25, 0.45  # a strip's reach from the baseline, in heights of a capital
_SAMPLE = 15  # lines
_LEAST_TYPE = 7  # pixels high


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


def cut_strips(scan: Scan, tracks: list[Track]) -> list[Strip]:
    """Lines in the page's usual type get one height, which is surer than each one's own."""
    longest = sorted(tracks, key=lambda track: track.left - track.right)[:_SAMPLE]
    sample = [strip for track in longest if (strip := cut_strip(scan, replace(track)))]
    usual = None
    if len(sample) == _SAMPLE:
        tall = quantile(np.array([strip.tall for strip in sample]), 0.5)
        small = quantile(np.array([small_height(s.ink[: s.baseline]) for s in sample]), 0.5)
        usual = (small, tall) if tall > 1.15 * small else None
    return [strip for track in tracks if (strip := cut_strip(scan, track, usual))]


def small_height(ink: Pixels) -> int:
    """The height of the band that most of the ink is in: that of the small letters, in prose."""
    rows = ink.sum(axis=1)
    return int((rows > 0.4 * rows.max(initial=0)).sum())


def cut_strip(
    scan: Scan, track: Track, usual: tuple[float, float] | None = None, may_shrink: bool = True
) -> Strip | None:
    """The line's own pixels at full contrast. `usual` is the page's small and tall heights."""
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
    labels, stats = blobs(band <= level)
    crosses = (stats[:, 1] < core.stop) & (stats[:, 1] + stats[:, 3] > core.start)
    letters = np.append(False, crosses).take(labels)
    if may_shrink and (smaller := _small_type(track, letters, reach)):
        return cut_strip(scan, smaller, may_shrink=False)
    baseline, tall = _measure(letters, reach, track.core)
    if usual and abs(small_height(letters[:baseline]) / usual[0] - 1) < 0.1:
        tall = usual[1] if tall > 1.1 * usual[0] else tall
    ink = np.append(False, crosses | _loose_parts(stats, letters, baseline, tall)).take(labels)
    others = (band <= level) & ~ink
    image = cv2.LUT(band, stretch.astype(np.uint8))
    image[cv2.dilate(others.view(np.uint8), brush(3, 3)).astype(bool) & ~ink] = 255
    first = baseline - round(ABOVE * tall)
    rows = np.arange(first, baseline + round(BELOW * tall))
    beyond = (rows < 0) | (rows >= len(band))
    image, ink = image.take(rows, axis=0, mode="clip"), ink.take(rows, axis=0, mode="clip")
    image[beyond], ink[beyond] = 255, False
    if not ink.any():
        return None
    return Strip(track, image, ink, tall, baseline - reach, (paper - dark) / 255)


def _small_type(track: Track, letters: Pixels, middle: int) -> Track | None:
    """A closer track, where the type is far smaller than the page's usual one."""
    rows = np.flatnonzero(letters.any(axis=1))
    top, bottom = int(rows[0]), int(rows[-1]) + 1
    if not _LEAST_TYPE <= bottom - top < 0.85 * track.core:
        return None
    inked = letters[top:bottom, inked_columns(letters)]
    if inked.mean() > 0.65 and inked.shape[1] < 4 * len(inked):  # a bullet or a dash
        return None
    path = (*track.path[:-1], track.path[-1] + (top + bottom - 1) / 2 - middle)
    return replace(track, core=0.65 * (bottom - top), path=path)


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


def _loose_parts(stats: Pixels, letters: Pixels, baseline: int, tall: float) -> Pixels:
    """Which blobs are the line's dots, accents, marks and broken tails."""
    top, bottom = (stats[:, 1] - baseline) / tall, (stats[:, 1] + stats[:, 3] - baseline) / tall
    within = (top > -1.35) & (bottom < 0.55) & (bottom > -1.15) & (top < 0.22)
    # Off the baseline a dot is a speck, unless a letter stands under or over it.
    inked = np.append(0, np.cumsum(letters.any(axis=0)))
    left, right = stats[:, 0], stats[:, 0] + stats[:, 2]
    alone = inked[right] == inked[np.maximum(left - 1, 0)]
    speck = alone & (bottom - top < 0.2) & ((bottom < -0.7) | (top > 0.05))
    parts: Pixels = within & ~speck
    return parts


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
    if 1.2 * tall < (tallest := baseline - min(tops, default=baseline)) < 1.65 * tall:
        tall = tallest  # a lone digit among small letters would lose its top
    return baseline, float(np.clip(tall, 0.8 * core, 2.1 * core))
