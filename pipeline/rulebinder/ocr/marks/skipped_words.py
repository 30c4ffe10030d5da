"""Short words that the recogniser skipped. Their ink is left inside a neighbour's bounds."""

from dataclasses import replace
from itertools import pairwise
from statistics import median

import numpy as np

from rulebinder.model.word import UNREADABLE
from rulebinder.ocr.lines.strips import Strip
from rulebinder.ocr.pixels import inked_columns, runs
from rulebinder.ocr.recognise.decode import CLOSE, Line, Token, read_strip
from rulebinder.ocr.recognise.glyphs import Marks

_SPACE = 0.75  # of the line's usual space; a gap as wide parts two words
_GREY = 215  # a blurred stroke is darker than this
# In heights of a capital.
_NARROWEST_SPACE, _LETTER, _BLUR = 0.25, 0.6, 0.3


def restore_skipped(line: Line, marks: Marks) -> None:
    spaces = [after.left - before.right for before, after in pairwise(line.tokens)]
    if len(spaces) > 1:
        space = max(_SPACE * median(spaces), _NARROWEST_SPACE * line.strip.tall)
        words = range(len(line.tokens))
        line.tokens = [token for nth in words for token in _words_in(line, nth, space, marks)]


def _words_in(line: Line, nth: int, space: float, marks: Marks) -> list[Token]:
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
    if not marks.unexplained(line, nth, nth + 1, token.text):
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


def _faded_word(strip: Strip, left: int, right: int) -> Token | None:
    """Where a page curls from the glass, a word is a grey blur that leaves only crumbs of ink."""
    blur, least = round(_BLUR * strip.tall), _LETTER * strip.tall
    left, right = max(0, left - blur), right + blur
    grey = strip.image[:, left:right]
    inked_rows = strip.ink[:, left:right].any(axis=1).sum()
    if inked_rows > least / 2 or ((grey < _GREY).mean(axis=1) > 0.25).sum() < least:
        return None
    darkest = float(grey.min())
    image = np.full_like(strip.image, 255)
    image[:, left:right] = np.clip((grey - darkest) * 255 / max(_GREY - darkest, 1), 0, 255)
    read = read_strip(replace(strip, image=image, ink=image < _GREY), CLOSE, left, right)
    text = "".join(token.text for token in read if token.confidence > 0.5) or UNREADABLE
    return Token(text, left, min(right, image.shape[1]), np.zeros(0), 0.5, doubtful=True)
