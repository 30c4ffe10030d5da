"""Tells a full stop from a comma by its depth. A worn comma has no tail, but it sits lower."""

import numpy as np

from rulebinder.ocr.lines.strips import Strip
from rulebinder.ocr.pixels import quantile
from rulebinder.ocr.recognise.decode import DecodedLine

_TWINS = {".": ",", ",": ".", ":": ";", ";": ":"}
_MIN_MARKS = 5  # of each kind on the page; fewer give no usual depth
_MAX_ODDS = 4.0  # log odds; depth alone never settles it
_MARK_HEIGHT = 0.35  # cap heights; a stop's top is lower
_MARK_WIDTH = 0.2  # cap heights; a stop is no wider
_BASELINE_BEFORE = 6  # cap heights; the stretch of the line that gives its baseline at the mark
_BASELINE_AFTER = 3  # cap heights
_BASELINE_DEPTH = 0.55  # cap heights; from the mark's top, how far down the baseline is sought
_PAPER = 0.8  # share of white; anything paler has no weight
_MEDIAN_TO_SPREAD = 1.5  # a normal distribution's deviation over its median deviation
_MIN_SPREAD = 0.012  # cap heights; a quarter of a pixel
_MAX_OUTLIER = 0.1  # cap heights; beyond the usual depths


def _depth(strip: Strip, right: int) -> float:
    """How far under the baseline the mark that ends at column `right` has its weight."""
    tall = strip.cap_height
    first = strip.baseline - round(_MARK_HEIGHT * tall)
    dark = np.maximum(_PAPER - strip.image[first:] / 255, 0)
    nearby = dark[
        :, max(0, right - round(_BASELINE_BEFORE * tall)) : right + round(_BASELINE_AFTER * tall)
    ].sum(axis=1)
    falls = np.maximum(-np.diff(nearby), 0)[: round(_BASELINE_DEPTH * tall)] ** 2
    mark = dark[:, max(0, right - round(_MARK_WIDTH * tall)) : right + 1].sum(axis=1)
    if not falls.any() or not mark.any():
        return 0.0
    baseline = np.average(np.arange(len(falls)) + 0.5, weights=falls)
    return float(np.average(np.arange(len(mark)), weights=mark) - baseline) / tall


def weigh_stops(lines: list[DecodedLine]) -> None:
    """Sets each closing mark's `tail`, by how deep this page's own stops and commas sit."""
    marks = [
        (token, _depth(line.strip, token.right))
        for line in lines
        for token in line.tokens
        if token.text[-1] in ".,"
    ]
    stops, commas = (
        np.array([depth for token, depth in marks if token.text[-1] == mark]) for mark in ".,"
    )
    if min(len(stops), len(commas)) < _MIN_MARKS:
        return
    high, low = quantile(stops, 0.5), quantile(commas, 0.5)
    spread = _MEDIAN_TO_SPREAD * quantile(np.abs(np.concatenate([stops - high, commas - low])), 0.5)
    for token, depth in marks:
        odds = (depth - (high + low) / 2) * max(0, low - high) / max(spread, _MIN_SPREAD) ** 2
        if (
            high - _MAX_OUTLIER < depth < low + _MAX_OUTLIER
        ):  # further out, the baseline was misjudged
            token.tail = min(_MAX_ODDS, max(-_MAX_ODDS, odds))


def other_stop(text: str) -> str:
    """The text with its closing mark's tail put on or taken off."""
    return text[:-1] + _TWINS.get(text[-1], text[-1])


def tail_odds(text: str, tail: float) -> float:
    return tail / 2 if text[-1] in ",;" else -tail / 2 if text[-1] in ".:" else 0.0
