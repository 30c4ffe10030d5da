"""Repairs a photocopy, in which hairlines become rows of dots and tints become grain."""

import cv2
import numpy as np

from rulebinder.ocr.networks import sessions
from rulebinder.ocr.pixels import PixelBox, Pixels, blobs, brush, rects, resized, window
from rulebinder.ocr.prepare.scan import Scan

_BLACK = 128  # grey level; halfway
_MIN_GRAIN_BLACK = 0.42  # share of pixels; lighter grain does no harm
_MAX_GREY = 0.9  # grey pixels to each black one; levelling blurs the edges of ink
_MIN_GRAIN_CHANGES = 0.21  # from black to white, to a pixel; type has fewer
_MAX_STROKE_BRIGHTNESS = 0.35  # share of the grain's mean; type is darker after smoothing
_SAMPLE_WIDTH = 120  # pixels; enough of a row to show whether it is fine print
_MIN_DIFFERENT_LETTERS = 5  # a row of dots is read as one sign, repeated
_MAX_DOT_THICKNESS = 0.24  # letter heights; a copier thickens a hairline no more
_MAX_BREAK = 1.3  # letter heights; a wider gap ends the rule
_MIN_RULE_LENGTH = 6  # letter heights; a shorter row may be an ellipsis or dashes
_MAX_HAIRLINE_HEIGHT = 0.2  # letter heights; fine print is higher
_MIN_TYPE_STROKE = 0.13  # letter heights; a mark's area over its width plus height
_MAX_INK_BESIDE = 0.13  # share of pixels; a line's serifs have more ink beside them
_DARKEST_GREY = 70  # grey level; darker pixels count as black
_PALEST_GREY = 185  # grey level; paler pixels count as white
_GRAIN_BLUR = 0.09  # letter heights; evens out grain, and leaves strokes
_GROUND_RADIUS = 1.2  # letter heights; wide enough that the median is ground and not type
_STROKE_CONTRAST = 1200  # grey levels for the whole range of brightness; keeps edges sharp
_PALEST_DOT = 200  # grey level; levelling makes a hairline's dots grey
_MAX_TYPE_GIRTH = 4  # letter heights; a larger mark is no single letter
_MIN_DOTTED = 0.25  # share of the length that is inked; less is specks
_MAX_DOTTED = 0.95  # the same; more is an unbroken rule, which `lines/ruled_lines.py` finds
_MAX_WAVER = 0.7  # letter heights; a deeper row is not straight
_HAIRLINE_SHARE = 0.7  # of its length that must be that low; the rest may be blots


def is_black_and_white(scan: Scan) -> bool:
    """Whether it has almost no grey. A grey or colour scan keeps its hairlines and tints."""
    sample = scan.grey[::7, ::7]
    return bool(
        ((sample > _DARKEST_GREY) & (sample < _PALEST_GREY)).sum()
        < _MAX_GREY * (sample <= _DARKEST_GREY).sum()
    )


def clear_grain(scan: Scan) -> None:
    """Erases the grain of tints, and leaves the solid strokes in it."""
    black = (scan.grey < _BLACK).view(np.uint8)
    height, width = black.shape
    step = max(round(scan.letter / 2), 1)
    changes = [cv2.absdiff(black[2:], black[:-2]), cv2.absdiff(black[:, 2:], black[:, :-2])]
    down, across = (resized(each * 255, width / step, height / step) for each in changes)
    busy = cv2.blur(np.minimum(down, across), (3, 3)) > 255 * _MIN_GRAIN_CHANGES
    dark = (
        cv2.blur(resized(black * 255, width / step, height / step), (3, 3)) > 255 * _MIN_GRAIN_BLACK
    )
    grainy: Pixels = (busy & dark).view(np.uint8)
    grainy = cv2.morphologyEx(grainy, cv2.MORPH_OPEN, brush(3, 2))
    grainy = cv2.dilate(cv2.morphologyEx(grainy, cv2.MORPH_CLOSE, brush(9, 5)), brush(3, 3))
    for left, top, right, bottom in rects(grainy):
        area = window((left * step, top * step, right * step, bottom * step))
        grey = scan.grey[area]
        own = resized(grainy[top:bottom, left:right] * 255, *grey.shape[::-1]) > _BLACK
        smooth = cv2.GaussianBlur(grey, (0, 0), _GRAIN_BLUR * scan.letter)
        ground = cv2.medianBlur(smooth, 2 * round(_GROUND_RADIUS * scan.letter) + 1)
        strokes = np.clip(
            (smooth / np.maximum(ground, 1) - _MAX_STROKE_BRIGHTNESS) * _STROKE_CONTRAST + _BLACK,
            0,
            255,
        )
        scan.grey = np.require(scan.grey, requirements="W")
        scan.grey[area][own] = scan.flat[area][own] = strokes[own]


def lift_broken_rules(scan: Scan) -> list[PixelBox]:
    """Finds and erases long straight rows of thin marks that have bare paper beside them."""
    ink = (scan.flat < _PALEST_DOT).view(np.uint8)
    # A column of ones, or a row of dashes, is in line too.
    labels, stats = blobs(ink)
    girth = stats[:, 2] + stats[:, 3]
    is_type = (stats[:, 4] >= _MIN_TYPE_STROKE * scan.letter * girth) & (
        girth < _MAX_TYPE_GIRTH * scan.letter
    )
    hairs = np.append(False, ~is_type)[labels].view(np.uint8)
    level = _broken_rules(ink, hairs, scan.flat, scan.letter)
    upright = _broken_rules(
        np.ascontiguousarray(ink.T), np.ascontiguousarray(hairs.T), scan.flat.T, scan.letter
    )
    return level + [(top, left, bottom, right) for left, top, right, bottom in upright]


def _broken_rules(ink: Pixels, hairs: Pixels, flat: Pixels, letter: float) -> list[PixelBox]:
    thickest = round(_MAX_DOT_THICKNESS * letter)
    thin = cv2.morphologyEx(hairs, cv2.MORPH_TOPHAT, brush(1, thickest + 1))
    beside = np.ones((4 * thickest + 1, round(letter) | 1), np.float32)
    beside[thickest + 1 : -thickest - 1] = 0
    crowding = cv2.sepFilter2D(
        ink * 255, -1, beside[0] / len(beside[0]), beside[:, 0] / (2 * thickest + 2)
    )
    thin[crowding > 255 * _MAX_INK_BESIDE] = 0
    # A line that was levelled still wavers by a pixel.
    rows = cv2.dilate(thin, brush(3, 3))[::2, ::2]
    rows = cv2.morphologyEx(rows, cv2.MORPH_CLOSE, brush(_MAX_BREAK * letter / 2, 1))
    rows = cv2.morphologyEx(rows, cv2.MORPH_OPEN, brush(_MIN_RULE_LENGTH * letter / 2, 1))
    rules = []
    for x, y, w, h, _ in blobs(rows)[1].tolist():
        left, top, right, bottom = 2 * x, max(2 * y - 1, 0), 2 * (x + w), 2 * (y + h) + 1
        own, marks = ink[top:bottom, left:right], thin[top:bottom, left:right]
        sides = (
            ink[max(top - thickest, 0) : top, left:right],
            ink[bottom : bottom + thickest, left:right],
        )
        is_broken = marks.any(axis=0).mean() > _MIN_DOTTED and own.any(axis=0).mean() < _MAX_DOTTED
        is_clear = all(
            side.size and side.mean() < min(_MAX_INK_BESIDE / 2, own.mean() / 3) for side in sides
        )
        is_rule = (
            is_broken
            and is_clear
            and bottom - top < _MAX_WAVER * letter
            and _is_hairline(own, letter)
        )
        if is_rule and not _spells_words(flat[top:bottom, left:right]):
            flat[top:bottom, left:right][
                cv2.dilate(hairs[top:bottom, left:right], brush(3, 3)).astype(bool)
            ] = 255
            rules.append((left, top, right, bottom))
    return rules


def _is_hairline(ink: Pixels, letter: float) -> bool:
    """Whether its marks are lower than those of fine print."""
    inked = ink[:, ink.any(axis=0)]
    heights = len(ink) - inked.argmax(axis=0) - inked[::-1].argmax(axis=0)
    return bool(np.quantile(heights, _HAIRLINE_SHARE) <= _MAX_HAIRLINE_HEIGHT * letter)


def _spells_words(row: Pixels) -> bool:
    """Whether the recogniser reads letters in it. The smallest print is as low as a hairline."""
    sample = np.pad(row[:, :_SAMPLE_WIDTH], 2, constant_values=255)
    width = sessions.STEP * round(sample.shape[1] * 32 / len(sample) / sessions.STEP)
    labels = sessions.character_odds(resized(sample, width, 32), pruned=False).argmax(axis=1)
    letters = {sessions.alphabet()[label] for label in labels.tolist()}
    return sum(map(str.isalpha, letters)) >= _MIN_DIFFERENT_LETTERS
