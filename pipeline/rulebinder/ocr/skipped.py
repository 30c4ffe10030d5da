"""Short words that the recogniser skipped. Their ink is left inside a neighbour's bounds."""

from dataclasses import replace
from itertools import pairwise
from statistics import median

from rulebinder.ocr.glyphs import Marks
from rulebinder.ocr.pixels import inked_columns, runs
from rulebinder.ocr.recognise import CLOSE, Line, Token, read_strip

_SPACE = 0.75  # of the line's usual space; a gap as wide parts two words
_NARROWEST_SPACE = 0.25  # in heights of a capital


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
    if end - start < space or not marks.unexplained(line, nth, nth + 1, token.text):
        return [token]
    spans = (token.left, token.left + start), (token.left + end, token.right)
    parts = [read_strip(line.strip, CLOSE, max(0, left - 2), right + 2) for left, right in spans]
    is_same = [[each.text for each in part] == [token.text] for part in parts]
    if is_same.count(True) != 1 or not all(parts):
        return [replace(token, doubtful=True)]
    return [
        replace(each, doubtful=not same)
        for part, same in zip(parts, is_same, strict=True)
        for each in part
    ]
