"""What a photocopier makes of a chart: hairlines turn to rows of dots, and tints to grain."""

import cv2
import numpy as np

from rulebinder.ocr.networks import sessions
from rulebinder.ocr.pixels import Pixels, Rect, blobs, brush, rects, resized, window
from rulebinder.ocr.prepare.scan import Scan

_BLACK = 128
_DARK = 0.42  # the share of black; lighter grain does no harm
_MOST_GREY = 0.9  # pixels to each black one; levelling blurs the edges of its ink
_GRAIN = 0.21  # changes between black and white to a pixel, down and across; type has fewer
_STROKE = 0.35  # of the grain's mean brightness; what is darker after smoothing is type
_SAMPLE = 120  # pixels of a row that show whether it is fine print
_FEWEST_LETTERS = 5  # different ones; a row of dots is read as one sign over and over
# In heights of a letter.
_THICKEST, _WIDEST_BREAK, _SHORTEST = 0.24, 1.3, 6
_HAIRLINE = 0.2  # for most of its length
_THINNEST_TYPE = 0.13  # a mark's area over its width and height together
_MOST_CROWDED = 0.13  # the share of ink beside a rule; the serifs of a line have more


def is_black_and_white(scan: Scan) -> bool:
    """A scan in grey or in colour keeps its hairlines and its tints."""
    sample = scan.grey[::7, ::7]
    return bool(((sample > 70) & (sample < 185)).sum() < _MOST_GREY * (sample <= 70).sum())


def clear_grain(scan: Scan) -> None:
    """Only solid strokes are left where the ground is grain."""
    black = (scan.grey < _BLACK).view(np.uint8)
    height, width = black.shape
    step = max(round(scan.letter / 2), 1)
    changes = [cv2.absdiff(black[2:], black[:-2]), cv2.absdiff(black[:, 2:], black[:, :-2])]
    down, across = (resized(each * 255, width / step, height / step) for each in changes)
    busy = cv2.blur(np.minimum(down, across), (3, 3)) > 255 * _GRAIN
    dark = cv2.blur(resized(black * 255, width / step, height / step), (3, 3)) > 255 * _DARK
    grainy: Pixels = (busy & dark).view(np.uint8)
    grainy = cv2.morphologyEx(grainy, cv2.MORPH_OPEN, brush(3, 2))
    grainy = cv2.dilate(cv2.morphologyEx(grainy, cv2.MORPH_CLOSE, brush(9, 5)), brush(3, 3))
    for left, top, right, bottom in rects(grainy):
        area = window((left * step, top * step, right * step, bottom * step))
        grey = scan.grey[area]
        own = resized(grainy[top:bottom, left:right] * 255, *grey.shape[::-1]) > _BLACK
        smooth = cv2.GaussianBlur(grey, (0, 0), 0.09 * scan.letter)
        ground = cv2.medianBlur(smooth, 2 * round(1.2 * scan.letter) + 1)
        strokes = np.clip((smooth / np.maximum(ground, 1) - _STROKE) * 1200 + _BLACK, 0, 255)
        scan.grey = np.require(scan.grey, requirements="W")
        scan.grey[area][own] = scan.flat[area][own] = strokes[own]


def lift_broken_rules(scan: Scan) -> list[Rect]:
    """Thin marks in a long straight row with bare paper beside it, which this erases."""
    ink = (scan.flat < 200).view(np.uint8)
    # A column of ones, or a row of dashes, is in line too.
    labels, stats = blobs(ink)
    girth = stats[:, 2] + stats[:, 3]
    is_type = (stats[:, 4] >= _THINNEST_TYPE * scan.letter * girth) & (girth < 4 * scan.letter)
    hairs = np.append(False, ~is_type)[labels].view(np.uint8)
    level = _broken_rules(ink, hairs, scan.flat, scan.letter)
    upright = _broken_rules(
        np.ascontiguousarray(ink.T), np.ascontiguousarray(hairs.T), scan.flat.T, scan.letter
    )
    return level + [(top, left, bottom, right) for left, top, right, bottom in upright]


def _broken_rules(ink: Pixels, hairs: Pixels, flat: Pixels, letter: float) -> list[Rect]:
    thickest = round(_THICKEST * letter)
    thin = cv2.morphologyEx(hairs, cv2.MORPH_TOPHAT, brush(1, thickest + 1))
    beside = np.ones((4 * thickest + 1, round(letter) | 1), np.float32)
    beside[thickest + 1 : -thickest - 1] = 0
    crowding = cv2.sepFilter2D(
        ink * 255, -1, beside[0] / len(beside[0]), beside[:, 0] / (2 * thickest + 2)
    )
    thin[crowding > 255 * _MOST_CROWDED] = 0
    # A line that was levelled still wavers by a pixel.
    rows = cv2.dilate(thin, brush(3, 3))[::2, ::2]
    rows = cv2.morphologyEx(rows, cv2.MORPH_CLOSE, brush(_WIDEST_BREAK * letter / 2, 1))
    rows = cv2.morphologyEx(rows, cv2.MORPH_OPEN, brush(_SHORTEST * letter / 2, 1))
    rules = []
    for x, y, w, h, _ in blobs(rows)[1].tolist():
        left, top, right, bottom = 2 * x, max(2 * y - 1, 0), 2 * (x + w), 2 * (y + h) + 1
        own, marks = ink[top:bottom, left:right], thin[top:bottom, left:right]
        sides = (
            ink[max(top - thickest, 0) : top, left:right],
            ink[bottom : bottom + thickest, left:right],
        )
        is_broken = marks.any(axis=0).mean() > 0.25 and own.any(axis=0).mean() < 0.95
        is_clear = all(
            side.size and side.mean() < min(_MOST_CROWDED / 2, own.mean() / 3) for side in sides
        )
        is_rule = (
            is_broken and is_clear and bottom - top < 0.7 * letter and _is_hairline(own, letter)
        )
        if is_rule and not _spells_words(flat[top:bottom, left:right]):
            flat[top:bottom, left:right][
                cv2.dilate(hairs[top:bottom, left:right], brush(3, 3)).astype(bool)
            ] = 255
            rules.append((left, top, right, bottom))
    return rules


def _is_hairline(ink: Pixels, letter: float) -> bool:
    """A row of fine print is as faint, but its marks are taller."""
    inked = ink[:, ink.any(axis=0)]
    heights = len(ink) - inked.argmax(axis=0) - inked[::-1].argmax(axis=0)
    return bool(np.quantile(heights, 0.7) <= _HAIRLINE * letter)


def _spells_words(row: Pixels) -> bool:
    """The smallest legible print is as low as a hairline, and only reading tells them apart."""
    sample = np.pad(row[:, :_SAMPLE], 2, constant_values=255)
    width = sessions.STEP * round(sample.shape[1] * 32 / len(sample) / sessions.STEP)
    labels = sessions.guesses(resized(sample, width, 32)).argmax(axis=1)
    letters = {sessions.alphabet()[label] for label in labels.tolist()}
    return sum(map(str.isalpha, letters)) >= _FEWEST_LETTERS
