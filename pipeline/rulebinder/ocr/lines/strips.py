"""Cuts each line out of the page, straightened and without parts of the lines around it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from rulebinder.ocr.lines.detect import Track
from rulebinder.ocr.pixels import (
    PixelBox,
    Pixels,
    blobs,
    brush,
    ink_level,
    inked_columns,
    quantile,
    runs,
)
from rulebinder.ocr.prepare.scan import Scan

ABOVE = 1.25  # cap heights; a strip's reach above the baseline, with room for accents
BELOW = 0.45  # cap heights; its reach below, with room for descenders
_SAMPLE_LINES = 15  # the longest, which give the page's usual heights
_MIN_TYPE_HEIGHT = 7  # pixels; a lower mark is a dash or a dot
# Cap heights below the baseline, from an accent's to a comma's. Other blobs are other lines'.
_PART_TOPS, _PART_BOTTOMS = (-1.35, 0.22), (-1.15, 0.55)
_STOP_BAND = -0.7, 0.05  # the same; punctuation touches this band
_BOX_MARGIN = 0.3  # cap heights; from a track's core to the ends of its letters
_MIN_CAP_RATIO = 1.15  # cap height over small letters'; with less, the page is in capitals
_MIN_BAND_INK = 0.4  # share of the fullest row's ink; ascenders have less
_BAND_REACH = 2.2  # track cores; on each side of the track, enough for any of its letters
_PALEST_INK = 225  # grey level; on bare paper Otsu's threshold would be higher
_DARK_QUANTILE = 0.15  # of the ink; the middle of a stroke, without its blurred edge
_SAME_SIZE = 0.1  # share of the usual small letter; a scan's noise
_HAS_CAPITALS = 1.1  # height over the usual small letter's
_MAX_SMALL_TYPE = 0.85  # track cores; a line's whole height, when its track is too thick
_MIN_SOLID_FILL = 0.65  # share of its box; letters fill less
_MAX_SOLID_ASPECT = 4  # width over height; a longer run is blurred words
_CORE_SHARE = 0.65  # of a line's whole height; that of its small letters
_MAX_WIDTH = 32_000  # pixels; OpenCV's limit for remapping is 32,767
_MAX_SPECK_HEIGHT = 0.2  # cap heights; a quotation mark is higher
_MIN_LETTER_HEIGHT = 0.6  # track cores; a lower line holds only dashes or dots
_USUAL_BASELINE = 0.55  # track cores; below the track, for a line with no letters
_USUAL_CAP_HEIGHT = 1.4  # track cores; for a line with no letters
_HIGHEST_BASELINE = 0.15  # track cores; below the track
_LOWEST_BASELINE = 1.3  # track cores; below the track
_MIN_BASELINE_FALL = 0.6  # share of the ink two rows up; with more, the letters go on
_STOP_HEIGHT = 0.3  # track cores; marks lower than this say nothing of the cap height
_TALL_QUANTILE = 0.12  # of the letters' tops; prose has more tall letters than this
_MIN_LONE_CAPITAL = 1.2  # its height over that of small letters
_MAX_LONE_CAPITAL = 1.65  # the same; higher is two lines that touch
_MIN_CAP_HEIGHT = 0.8  # track cores; a measure outside these is wrong
_MAX_CAP_HEIGHT = 2.1  # track cores


@dataclass(slots=True)
class Strip:
    """The pixels of one line."""

    track: Track
    image: Pixels  # dark on white; column 0 is at the track's left
    ink: Pixels
    cap_height: float  # from the baseline to the top of its tallest letters
    drop: float  # from the track down to the baseline
    contrast: float  # 0 to 1, before it was stretched

    @property
    def baseline(self) -> int:
        """The row that the letters stand on."""
        return round(ABOVE * self.cap_height)

    @property
    def rect(self) -> PixelBox:
        """Its box on the page."""
        left, top, right, bottom = self.track.rect
        return (
            left,
            round(top - _BOX_MARGIN * self.cap_height),
            right,
            round(bottom + _BOX_MARGIN * self.cap_height),
        )

    def clusters(self) -> list[PixelBox]:
        """The box on the page of each run of ink."""
        left, top, _, bottom = self.rect
        return [(left + a, top, left + b, bottom) for a, b in runs(inked_columns(self.ink))]


def cut_strips(scan: Scan, tracks: list[Track]) -> list[Strip]:
    """A strip for each track. Lines in the page's usual type all get the same cap height."""
    longest = sorted(tracks, key=lambda track: track.left - track.right)[:_SAMPLE_LINES]
    sample = [strip for track in longest if (strip := cut_strip(scan, replace(track)))]
    usual = None
    if len(sample) == _SAMPLE_LINES:
        tall = quantile(np.array([strip.cap_height for strip in sample]), 0.5)
        small = quantile(np.array([small_height(s.ink[: s.baseline]) for s in sample]), 0.5)
        usual = (small, tall) if tall > _MIN_CAP_RATIO * small else None
    return [strip for track in tracks if (strip := cut_strip(scan, track, usual))]


def small_height(ink: Pixels) -> int:
    """The height of the band that most of the ink is in: that of the small letters, in prose."""
    rows = ink.sum(axis=1)
    return int((rows > _MIN_BAND_INK * rows.max(initial=0)).sum())


def cut_strip(
    scan: Scan, track: Track, usual: tuple[float, float] | None = None, may_shrink: bool = True
) -> Strip | None:
    """The line's own pixels at full contrast. `usual` is the page's small and tall heights."""
    reach = round(_BAND_REACH * track.core)
    band = _band(scan.flat, track, reach)
    core = slice(round(reach - 0.5 * track.core), round(reach + 0.5 * track.core) + 1)
    near = band[round(reach - track.core) : round(reach + track.core) + 1]
    level = min(ink_level(near), _PALEST_INK)
    if not (band[core] <= level).any():
        return None
    dark = quantile(near[near <= level], _DARK_QUANTILE)
    paper = quantile(near[near > level], 0.5) or 255.0
    stretch = np.clip((np.arange(256) - dark) * 255 / max(paper - dark, 1), 0, 255)
    labels, stats = blobs(band <= level)
    crosses = (stats[:, 1] < core.stop) & (stats[:, 1] + stats[:, 3] > core.start)
    letters = np.append(False, crosses).take(labels)
    if may_shrink and (smaller := _small_type(track, letters, reach)):
        return cut_strip(scan, smaller, may_shrink=False)
    baseline, tall = _measure(letters, reach, track.core)
    if usual and abs(small_height(letters[:baseline]) / usual[0] - 1) < _SAME_SIZE:
        tall = usual[1] if tall > _HAS_CAPITALS * usual[0] else tall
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
    if not _MIN_TYPE_HEIGHT <= bottom - top < _MAX_SMALL_TYPE * track.core:
        return None
    inked = letters[top:bottom, inked_columns(letters)]
    if inked.mean() > _MIN_SOLID_FILL and inked.shape[1] < _MAX_SOLID_ASPECT * len(inked):
        return None  # a bullet or a dash
    path = (*track.path[:-1], track.path[-1] + (top + bottom - 1) / 2 - middle)
    return replace(track, core=_CORE_SHARE * (bottom - top), path=path)


def _band(flat: Pixels, track: Track, reach: int) -> Pixels:
    track.left, track.right = max(0, track.left - 2), min(track.right + 3, track.left + _MAX_WIDTH)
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
    within = (top > _PART_TOPS[0]) & (top < _PART_TOPS[1])
    within &= (bottom > _PART_BOTTOMS[0]) & (bottom < _PART_BOTTOMS[1])
    # Off the baseline a dot is a speck, unless a letter stands under or over it.
    inked = np.append(0, np.cumsum(letters.any(axis=0)))
    left, right = stats[:, 0], stats[:, 0] + stats[:, 2]
    alone = inked[right] == inked[np.maximum(left - 1, 0)]
    speck = (
        alone
        & (bottom - top < _MAX_SPECK_HEIGHT)
        & ((bottom < _STOP_BAND[0]) | (top > _STOP_BAND[1]))
    )
    parts: Pixels = within & ~speck
    return parts


def _measure(ink: Pixels, middle: int, core: float) -> tuple[int, float]:
    """The row under the letters, and the height of the tall ones."""
    profile = ink.sum(axis=1).astype(np.float32)
    filled = np.flatnonzero(profile)
    if filled[-1] - filled[0] < _MIN_LETTER_HEIGHT * core:  # only dashes or dots
        return round(middle + _USUAL_BASELINE * core), _USUAL_CAP_HEIGHT * core
    first, last = round(middle + _HIGHEST_BASELINE * core), round(middle + _LOWEST_BASELINE * core)
    falls = profile[first - 2 : last - 2] - profile[first + 1 : last + 1]
    baseline = first + int(falls.argmax())
    while baseline < last and profile[baseline] > _MIN_BASELINE_FALL * profile[baseline - 2]:
        baseline += 1
    upper = ink[: max(1, baseline - round(_STOP_HEIGHT * core))]
    highest = upper.argmax(axis=0).tolist()
    tops = [min(highest[start:end]) for start, end in runs(inked_columns(upper))]
    tall = baseline - quantile(np.array(tops), _TALL_QUANTILE)
    if (
        _MIN_LONE_CAPITAL * tall
        < (tallest := baseline - min(tops, default=baseline))
        < _MAX_LONE_CAPITAL * tall
    ):
        tall = tallest  # a lone digit among small letters would lose its top
    return baseline, float(np.clip(tall, _MIN_CAP_HEIGHT * core, _MAX_CAP_HEIGHT * core))
