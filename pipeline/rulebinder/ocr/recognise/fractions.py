"""Reads fractions digit by digit. The recogniser knows only ¼, ½ and ¾, and confuses those."""

import re
import unicodedata
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rulebinder.model.word import UNREADABLE
from rulebinder.ocr.lines.strips import Strip
from rulebinder.ocr.pixels import Pixels, blobs, resized
from rulebinder.ocr.recognise.decode import CLOSE, SURE, DecodedLine, DecodedWord, read_strip

_SIGNS = {unicodedata.normalize("NFKC", sign)[::2]: sign for sign in "¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
_SUSPECT = re.compile(r"[¼½¾%/²³]|^\W*\d?[123]\d\W*$")  # what a fraction is read as
_SLANTS = np.arange(0.35, 1.0, 0.04)  # cap heights; how far a stroke leans from its foot to its top
_BLUR = 0.03  # cap heights; on each side of the stroke
_DIGIT_HEIGHTS = 0.33, 0.72  # cap heights; the range for a small digit
_MAX_REACH = 1.0  # cap heights; from the stroke to the far side of a digit
# Cap heights; of the numerator above the baseline, and the denominator below the top.
_CLEARANCE = 0.22
_MIN_INKED = 0.95  # share of the stroke's length; allows for a pixel's break
_STROKE_INSET = 0.15  # cap heights; a stroke may stop short of the line's top and foot
_MAX_LONE_WIDTH = 3  # cap heights; a digit and a fraction
_MAX_CHARACTERS = 3  # a fraction is misread as no more
_MIN_ROWS = 8  # pixels; a lower stroke has no measurable slant
_HALF_WIDTHS = np.arange(0.03, 0.2, 0.015)  # cap heights; those that a stroke may have
_MAX_HALF_WIDTH = 0.2  # cap heights; for a stroke that has no clear edge
_BAND = 0.02  # cap heights; about half a pixel
_MIN_DIGIT_AREA = 0.035  # squared cap heights; a sliver of the stroke has less
_MIN_MARK_AREA = 0.008  # squared cap heights; a full stop has more
_MAX_STOP_HEIGHT = 0.3  # cap heights; a higher mark is given to the recogniser
_MIN_COMMA_DROP = 0.12  # cap heights; a full stop ends higher
_INK = 150  # grey level; halfway, on a strip at full contrast


class _FractionParts(NamedTuple):
    digits: tuple[Pixels, Pixels]  # masks as large as the strip
    left: int
    right: int


def read_fractions(line: DecodedLine) -> None:
    for nth, token in enumerate(line.tokens):
        is_short_and_unsure = len(token.text) <= _MAX_CHARACTERS and (
            token.doubtful or token.confidence < SURE
        )
        if is_short_and_unsure or _SUSPECT.search(token.text):
            parts = _parts(line.strip, token)
            line.tokens[nth] = (parts and _with_fraction(line.strip, token, parts)) or token


def as_lone_fraction(line: DecodedLine) -> DecodedLine | None:
    """The line as a fraction that stands alone, which the recogniser may read as nothing."""
    strip, width = line.strip, line.strip.ink.shape[1]
    if width > _MAX_LONE_WIDTH * strip.cap_height:
        return None
    unread = DecodedWord(UNREADABLE, 0, width, np.zeros(0), 0.0, doubtful=True)
    parts = _parts(strip, unread)
    if parts and (token := _with_fraction(strip, unread, parts)):
        return DecodedLine(strip, [replace(token, rival=None)])
    return None


def _parts(strip: Strip, token: DecodedWord) -> _FractionParts | None:
    """A small digit high on the left of a slanting stroke, and another low on its right."""
    top = strip.baseline - round(strip.cap_height)
    inset = round(_STROKE_INSET * strip.cap_height)
    rows = np.arange(top + inset, strip.baseline - inset + 1)
    if len(rows) < _MIN_ROWS or top < 0:
        return None
    ink = np.zeros_like(strip.ink)
    ink[:, token.left : token.right] = strip.ink[:, token.left : token.right]
    feet = np.arange(token.left, token.right)
    lean = _SLANTS[:, None] * (strip.baseline - rows)
    columns = np.minimum(np.rint(feet[:, None, None] + lean).astype(int), ink.shape[1] - 1)
    widened = ink | np.roll(ink, -1, axis=1)  # a hairline steps from column to column
    strokes = np.argwhere(widened[rows, columns].mean(axis=2) >= _MIN_INKED)
    if not len(strokes):
        return None
    ys, xs = np.mgrid[: ink.shape[0], : ink.shape[1]]
    groups: list[Pixels] = np.split(strokes, np.flatnonzero(np.diff(strokes[:, 0]) > 2) + 1)
    # The lines that lie in one stroke are neighbours, and the mean of them is its middle.
    for group in groups:
        foot, slant = feet[group[:, 0]].mean() + 0.5, _SLANTS[group[:, 1]].mean()
        aside = (xs - foot - slant * (strip.baseline - ys)) / strip.cap_height
        half = _half_width(ink[rows], aside[rows]) + _BLUR
        above = _digit(ink & (aside < -half), aside, strip)
        below = _digit(ink & (aside > half), aside, strip)
        if above is None or below is None:
            continue
        is_raised = ys[above].max() < strip.baseline - _CLEARANCE * strip.cap_height
        if is_raised and ys[below].min() > top + _CLEARANCE * strip.cap_height:
            whole = above | below | (ink & (np.abs(aside) <= half))
            columns = np.flatnonzero(whole.any(axis=0))
            return _FractionParts((above, below), int(columns[0]), int(columns[-1]) + 1)
    return None


def _half_width(ink: Pixels, aside: Pixels) -> float:
    """Half the stroke's width: the distance at which under half of its rows are inked."""
    steps = _HALF_WIDTHS
    inked = [ink[np.abs(np.abs(aside) - step) < _BAND].sum() for step in steps]
    room = [(np.abs(np.abs(aside) - step) < _BAND).sum() for step in steps]
    return next(
        (float(s) for s, a, b in zip(steps, inked, room, strict=True) if a < b / 2), _MAX_HALF_WIDTH
    )


def _digit(side: Pixels, aside: Pixels, strip: Strip) -> Pixels | None:
    """The blob of a small digit's size that is nearest to the stroke."""
    labels, stats = blobs(side)
    sized = (stats[:, 3] > _DIGIT_HEIGHTS[0] * strip.cap_height) & (
        stats[:, 3] < _DIGIT_HEIGHTS[1] * strip.cap_height
    )
    sized &= (
        stats[:, 4] > _MIN_DIGIT_AREA * strip.cap_height**2
    )  # a sliver of the stroke is as high
    masks = (labels == label + 1 for label in np.flatnonzero(sized))
    near = [mask for mask in masks if np.abs(aside[mask]).max() < _MAX_REACH]
    return max(near, key=lambda mask: int(mask.sum()), default=None)


def _with_fraction(strip: Strip, token: DecodedWord, parts: _FractionParts) -> DecodedWord | None:
    digits = _read_apart(strip, parts)
    sign = _SIGNS.get("".join(digit.text for digit in digits))
    if sign is None:
        return None
    left, right = parts.left, parts.right
    before, after = _beside(strip, token.left, left - 1), _beside(strip, right + 1, token.right)
    whole = "".join(each.text for each in before)
    whole = whole if whole in token.text else whole.rstrip(".,")  # a serif, cut from its digit
    rest = "".join(each.text for each in after)
    if rest in (".", ",") and token.text[-1] in ".,":  # the whole line's reading is the better
        rest = token.text[-1]
    text = whole + sign + rest
    confidence = min(each.confidence for each in (*before, *digits, *after))
    rival = None if text == token.text else token.text
    return replace(token, text=text, confidence=confidence, rival=rival, doubtful=True)


def _read_apart(strip: Strip, parts: _FractionParts) -> list[DecodedWord]:
    """The two digits at full size, side by side on a line of their own."""
    tall, gap = round(strip.cap_height), round(0.5 * strip.cap_height)
    pieces = [np.full((tall, gap), 255, np.uint8)]
    for mask in parts.digits:
        box = np.ix_(mask.any(axis=1), mask.any(axis=0))
        digit = np.where(mask, strip.image, 255).astype(np.uint8)[box]
        pieces += [resized(digit, digit.shape[1] * tall / len(digit), tall), pieces[0]]
    margins = strip.baseline - tall, len(strip.image) - strip.baseline
    image = np.pad(np.hstack(pieces), (margins, (0, 0)), constant_values=255)
    return read_strip(replace(strip, image=image, ink=image < _INK), CLOSE)


def _beside(strip: Strip, left: int, right: int) -> list[DecodedWord]:
    """The rest of the word. A full stop alone is too little for the recogniser."""
    ink = strip.ink[:, left : max(left, right)]
    rows = np.flatnonzero(ink.any(axis=1))
    if ink.sum() < _MIN_MARK_AREA * strip.cap_height**2:
        return []
    if rows[0] > strip.baseline - _MAX_STOP_HEIGHT * strip.cap_height:
        mark = "," if rows[-1] > strip.baseline + _MIN_COMMA_DROP * strip.cap_height else "."
        return [DecodedWord(mark, left, right, np.zeros(0), 1.0)]
    unread = DecodedWord(UNREADABLE, left, right, np.zeros(0), 0.0)
    return read_strip(strip, CLOSE, left, right) or [unread]
