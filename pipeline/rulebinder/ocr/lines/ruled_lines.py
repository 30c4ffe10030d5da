"""Finds ruled lines for layout, and erases them so that none is read as a 1."""

import cv2
import numpy as np

from rulebinder.ocr.lines.detect import Track
from rulebinder.ocr.pixels import PixelBox, Pixels, blobs, brush, overlap, window
from rulebinder.ocr.prepare.scan import Scan

_PALEST_RULE = 190  # grey level; a thin rule is never black
PALEST_HAIRLINE = 222  # grey level; with bare paper on both sides, so pale a line is still one
_HAIRLINE_REACH = 2  # pixels at half the resolution; from a hairline to that paper
_LARGE_CORE = 1.7  # letter heights; larger type has strokes as long as rules
_MIN_LEVEL_LENGTH = 6  # letter heights; a dash is shorter
_MIN_UPRIGHT_LENGTH = 4  # letter heights; a bracket is shorter
_MAX_THICKNESS = 0.7  # letter heights; more is a bar, which may hold text
_SURE_LENGTH = 25  # letter heights; letters never run together for so long
_MAX_INK_BESIDE_LEVEL = 0.1  # share of pixels; joined serifs have more
_MAX_INK_BESIDE_UPRIGHT = 0.2  # share of pixels; stacked stems have more


def lift_rules(scan: Scan, ink: Pixels, tracks: list[Track]) -> list[PixelBox]:
    """The ruled lines, which this erases from `scan.flat` and from `ink`."""
    letter = scan.letter
    # Half the resolution is enough, and a thin rule that wavers is solid there.
    half = cv2.erode(scan.flat, np.ones((2, 2), np.uint8), anchor=(0, 0))[::2, ::2].copy()
    faint = (half < _PALEST_RULE) | _level_hairlines(half)
    large = [track for track in tracks if track.core > _LARGE_CORE * letter]
    rules: list[PixelBox] = []
    for level, length in (
        (True, _MIN_LEVEL_LENGTH * letter),
        (False, _MIN_UPRIGHT_LENGTH * letter),
    ):
        crossing = list(rules)
        shape = brush(length / 2, 1) if level else brush(1, length / 2)
        labels, stats = blobs(cv2.morphologyEx(faint.view(np.uint8), cv2.MORPH_OPEN, shape))
        for label, (x, y, w, h, area) in enumerate(stats.tolist(), 1):
            mask = labels[y : y + h, x : x + w] == label
            rect = 2 * x, 2 * y, 2 * (x + w), 2 * (y + h)
            thickness = 2 * area / (w if level else h)
            if any(_is_stroke_of(track, rect) for track in large):
                continue
            if thickness < _MAX_THICKNESS * letter and (
                _stands_clear(ink, rect, level, letter) or _joins(rect, crossing)
            ):
                rules.append(rect)
                _erase(scan.flat, ink, rect, mask)
    return rules


def _level_hairlines(half: Pixels) -> Pixels:
    """Pale marks with paper over and under them. A grey rule fades in and out along its length."""
    pale, reach = half < PALEST_HAIRLINE, _HAIRLINE_REACH
    thin = np.zeros_like(pale)
    thin[reach:-reach] = pale[reach:-reach] & ~(pale[: -2 * reach] | pale[2 * reach :])
    return thin


def _joins(rect: PixelBox, rules: list[PixelBox]) -> bool:
    """Whether it runs from one level rule to another, as the stems of stacked letters do not."""
    left, top, right, bottom = rect
    ends = ((left, y - (right - left), right, y + (right - left)) for y in (top, bottom))
    return all(any(overlap(end, rule) for rule in rules) for end in ends)


def _is_stroke_of(track: Track, rect: PixelBox) -> bool:
    """Whether the stroke lies within a line of large type."""
    left, top, right, bottom = track.rect
    across = left - track.core < rect[0] and rect[2] < right + track.core
    return across and top - track.core < rect[1] and rect[3] < bottom + track.core


def _stands_clear(ink: Pixels, rect: PixelBox, level: bool, letter: float) -> bool:
    """Whether there is bare paper beside it, unlike blurred serifs and stacked stems."""
    left, top, right, bottom = rect
    if max(right - left, bottom - top) > _SURE_LENGTH * letter:
        return True
    if level:
        sides = [(left, top - 3, right, top - 1), (left, bottom + 1, right, bottom + 3)]
    else:
        sides = [(left - 4, top, left - 1, bottom), (right + 1, top, right + 4, bottom)]
    crowding = max(
        float(ink[window(side)].mean()) if ink[window(side)].size else 0 for side in sides
    )
    return crowding < (_MAX_INK_BESIDE_LEVEL if level else _MAX_INK_BESIDE_UPRIGHT)


def _erase(flat: Pixels, ink: Pixels, rect: PixelBox, half_mask: Pixels) -> None:
    left, top = rect[:2]
    mask: Pixels = np.pad(half_mask.repeat(2, axis=0).repeat(2, axis=1), 1).view(np.uint8)
    mask = cv2.dilate(mask, brush(3, 3))[int(top == 0) :, int(left == 0) :]
    area = window(rect, 1)
    height, width = flat[area].shape
    covered = mask[:height, :width].astype(bool)
    flat[area][covered] = 255
    ink[area][covered] = False
