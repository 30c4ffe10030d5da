"""Full stop or comma. A worn comma loses its tail, but it still sits lower on the line."""

import numpy as np

from rulebinder.ocr.lines.strips import Strip
from rulebinder.ocr.pixels import quantile
from rulebinder.ocr.recognise.decode import Line

_TWINS = {".": ",", ",": ".", ":": ";", ";": ":"}
_LEAST_MARKS = 5
_MOST_ODDS = 4.0


def _depth(strip: Strip, right: int) -> float:
    """How far under the baseline the mark that ends at column `right` has its weight."""
    tall = strip.tall
    first = strip.baseline - round(0.35 * tall)
    dark = np.maximum(0.8 - strip.image[first:] / 255, 0)
    nearby = dark[:, max(0, right - round(6 * tall)) : right + round(3 * tall)].sum(axis=1)
    falls = np.maximum(-np.diff(nearby), 0)[: round(0.55 * tall)] ** 2
    mark = dark[:, max(0, right - round(0.2 * tall)) : right + 1].sum(axis=1)
    if not falls.any() or not mark.any():
        return 0.0
    baseline = np.average(np.arange(len(falls)) + 0.5, weights=falls)
    return float(np.average(np.arange(len(mark)), weights=mark) - baseline) / tall


def weigh_stops(lines: list[Line]) -> None:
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
    if min(len(stops), len(commas)) < _LEAST_MARKS:
        return
    high, low = quantile(stops, 0.5), quantile(commas, 0.5)
    spread = 1.5 * quantile(np.abs(np.concatenate([stops - high, commas - low])), 0.5)
    for token, depth in marks:
        odds = (depth - (high + low) / 2) * max(0, low - high) / max(spread, 0.012) ** 2
        if high - 0.1 < depth < low + 0.1:  # further out, the baseline was misjudged
            token.tail = min(_MOST_ODDS, max(-_MOST_ODDS, odds))


def other_stop(text: str) -> str:
    """The text with its closing mark's tail put on or taken off."""
    return text[:-1] + _TWINS.get(text[-1], text[-1])


def tail_odds(text: str, tail: float) -> float:
    return tail / 2 if text[-1] in ",;" else -tail / 2 if text[-1] in ".:" else 0.0
