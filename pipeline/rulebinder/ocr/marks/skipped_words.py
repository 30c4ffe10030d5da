"""Restores short words that the recogniser skipped. Their ink lies within a neighbour's bounds."""

from dataclasses import replace
from itertools import pairwise
from statistics import median

import numpy as np

from rulebinder.model.word import UNREADABLE
from rulebinder.ocr.lines.strips import Strip
from rulebinder.ocr.pixels import inked_columns, runs
from rulebinder.ocr.recognise.decode import CLOSE, DecodedLine, DecodedWord, read_strip
from rulebinder.ocr.recognise.glyphs import PageGlyphs

_MIN_SPACE_SHARE = 0.75  # of the line's usual space; a gap as wide divides two words
_PALEST_BLUR = 215  # grey level; a blurred stroke is darker
_MIN_SPACE = 0.25  # cap heights; a narrower gap is inside a word
_MIN_LETTER_HEIGHT = 0.6  # cap heights; that of a small letter
_BLUR = 0.3  # cap heights; how far a blurred word spreads beyond its dark pixels
_MIN_GREY_SHARE = 0.25  # of a row's pixels; a speck's halo has fewer
_LIKELY = 0.5  # probability; a less sure reading of a blur is left unread


def restore_skipped(line: DecodedLine, page_glyphs: PageGlyphs) -> None:
    spaces = [after.left - before.right for before, after in pairwise(line.tokens)]
    if len(spaces) > 1:
        space = max(_MIN_SPACE_SHARE * median(spaces), _MIN_SPACE * line.strip.cap_height)
        words = range(len(line.tokens))
        line.tokens = [token for nth in words for token in _words_in(line, nth, space, page_glyphs)]


def _words_in(
    line: DecodedLine, nth: int, space: float, page_glyphs: PageGlyphs
) -> list[DecodedWord]:
    """A word with a space inside it and more marks than letters is read again in two parts."""
    token = line.tokens[nth]
    gaps = runs(~inked_columns(line.strip.ink[:, token.left : token.right]))
    start, end = max(gaps, key=lambda gap: gap[1] - gap[0], default=(0, 0))
    if end - start < space:
        return [token]
    spans = (token.left, token.left + start), (token.left + end, token.right)
    if faded := _faded_word(line.strip, *spans[1]):
        return [replace(token, right=spans[0][1]), faded]
    if faded := _faded_word(line.strip, *spans[0]):
        return [faded, replace(token, left=spans[1][0])]
    if not page_glyphs.unexplained(line, nth, nth + 1, token.text):
        return [token]
    parts = [read_strip(line.strip, CLOSE, max(0, left - 2), right + 2) for left, right in spans]
    is_same = [[each.text for each in part] == [token.text] for part in parts]
    if is_same.count(True) != 1 or not all(parts):
        return [replace(token, doubtful=True)]
    return [
        replace(each, doubtful=not same)
        for part, same in zip(parts, is_same, strict=True)
        for each in part
    ]


def _faded_word(strip: Strip, left: int, right: int) -> DecodedWord | None:
    """A word that is only a grey blur, as where a page curls away from the glass."""
    blur, least = round(_BLUR * strip.cap_height), _MIN_LETTER_HEIGHT * strip.cap_height
    left, right = max(0, left - blur), right + blur
    grey = strip.image[:, left:right]
    inked_rows = strip.ink[:, left:right].any(axis=1).sum()
    if (
        inked_rows > least / 2
        or ((grey < _PALEST_BLUR).mean(axis=1) > _MIN_GREY_SHARE).sum() < least
    ):
        return None
    darkest = float(grey.min())
    image = np.full_like(strip.image, 255)
    image[:, left:right] = np.clip((grey - darkest) * 255 / max(_PALEST_BLUR - darkest, 1), 0, 255)
    read = read_strip(replace(strip, image=image, ink=image < _PALEST_BLUR), CLOSE, left, right)
    text = "".join(token.text for token in read if token.confidence > _LIKELY) or UNREADABLE
    return DecodedWord(text, left, min(right, image.shape[1]), np.zeros(0), _LIKELY, doubtful=True)
