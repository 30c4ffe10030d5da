"""Places the spaces between words, from the recogniser's odds and the gaps on the paper."""

import math
from itertools import pairwise

import numpy as np

from rulebinder.ocr.pixels import Pixels, quantile

_USUAL_SPACE = 0.45  # cap heights; for a line with too few spaces to measure
_SURE_SPACE = 1.1  # cap heights; no gap inside a word is as wide
_DISTANCE_COST = 0.4  # for each squared cap height between a gap and the network's space
# Cap heights; beside no 1, one and two, since a 1 is narrower than its place.
_BEARINGS = 0.0, 0.1, 0.32
_USUAL_INNER_GAP = 0.08  # cap heights; between letters, for a line too short to measure
_MAX_INNER_GAP = 0.5  # cap heights; that of letter-spaced type
_MIN_PAIRS = 4  # of characters; more are needed to measure a line's gaps
_CLEAR_SPACE = 0.9  # probability; such spaces give the line's usual one
_MAX_SPACE_EXCESS = 0.6  # cap heights; of the usual space over the inner gap
_MIN_SPACE_EXCESS = 0.25  # cap heights; likewise
_MAX_GAP_ODDS = 5.0  # log odds; the most that a gap's width counts for
_MAX_OVERHANG_ODDS = 2.0  # log odds; the most that a narrow gap counts against, among letters
_GAP_SLOPE = 8  # log odds; from the inner gap's width to the usual space's
_GAP_MIDPOINT = 0.55  # share of that range at which a gap says nothing
_MIN_GUESS = 1e-4  # probability; the network is never trusted more than these
_MAX_GUESS = 0.999  # probability
_MAX_TWIN_GUESS = 0.8  # probability; between two equal characters
_SURE_ODDS = 12.0  # log odds; for a gap wider than `_SURE_SPACE`


def space_chances(text: str, seen: list[float], gaps: list[float]) -> list[float]:
    """The probability of a space after each character but the last.

    `seen` is the network's probability there, and `gaps` the paper's, in heights of a capital.
    """
    pairs = list(pairwise(text))
    widths = np.array(_corrected_gaps(gaps, seen)) - [_BEARINGS[pair.count("1")] for pair in pairs]
    guesses = np.array(seen)
    # Justified and letter-spaced lines have their own measure of both kinds of gap.
    inner = (
        min(quantile(widths[guesses < 0.5], 0.5), _MAX_INNER_GAP)
        if len(pairs) > _MIN_PAIRS
        else _USUAL_INNER_GAP
    )
    spaces = widths[(guesses > _CLEAR_SPACE) & (widths < _SURE_SPACE)]
    usual = (
        min(quantile(spaces, 0.5), inner + _MAX_SPACE_EXCESS) if len(spaces) > 1 else _USUAL_SPACE
    )
    usual = max(usual, inner + _MIN_SPACE_EXCESS)
    chances = []
    for pair, guess, width in zip(pairs, seen, widths.tolist(), strict=True):
        # Letters can overhang a space, as f and italics do. Digits cannot.
        least = -_MAX_GAP_ODDS if all(map(str.isdigit, pair)) else -_MAX_OVERHANG_ODDS
        by_gap = min(
            _MAX_GAP_ODDS,
            max(least, _GAP_SLOPE * ((width - inner) / (usual - inner) - _GAP_MIDPOINT)),
        )
        if pair[1] == "%" and by_gap > 0:  # the network sees no space here, however wide
            guess = max(guess, 0.5)
        # The network needs a step between twins such as ll, and may fill it with a space.
        guess = min(max(guess, _MIN_GUESS), _MAX_TWIN_GUESS if pair[0] == pair[1] else _MAX_GUESS)
        odds = _SURE_ODDS if width > _SURE_SPACE else math.log(guess / (1 - guess)) + by_gap
        chances.append(1 / (1 + math.exp(-odds)))
    return chances


def word_edges(gaps: Pixels, between: list[tuple[int, int]], tall: float) -> list[int]:
    """For each pair of columns with a space between them, the middle of its gap on the paper.

    The network places characters only roughly, so the gaps are shared out over the whole line.
    Chosen one by one, the gap after a word of one letter would serve for the gap before it too.
    """
    if not between:
        return []
    middles = np.array(between).mean(axis=1)
    choices = np.concatenate([gaps, np.stack([middles, middles], axis=1)])  # letters may touch
    choices = choices[choices.sum(axis=1).argsort(kind="stable")]
    worth = np.minimum((choices[:, 1] - choices[:, 0]) / tall, _USUAL_SPACE)
    away = np.maximum(choices[:, 0] - middles[:, None], middles[:, None] - choices[:, 1]) / tall
    totals = worth - _DISTANCE_COST * np.maximum(away, 0) ** 2
    for earlier, total in pairwise(totals):
        total += np.append(-np.inf, np.maximum.accumulate(earlier)[:-1])
    chosen = [len(choices)]
    for total in totals[::-1]:
        chosen.append(int(total[: chosen[-1]].argmax()))
    return [int(choices[i].mean()) for i in chosen[:0:-1]]


def _corrected_gaps(gaps: list[float], seen: list[float]) -> list[float]:
    """Moves a wide gap past a word's last letter, which the network can place after the gap."""
    placed = list(gaps)
    for i in range(len(gaps) - 1):
        if gaps[i] > _SURE_SPACE and seen[i] < 0.5 < seen[i + 1] and gaps[i + 1] < _USUAL_SPACE / 2:
            placed[i], placed[i + 1] = gaps[i + 1], gaps[i]
    return placed
