"""Where one word ends. The network's guess is weighed with the gap on the paper."""

import math
from itertools import pairwise

import numpy as np

from rulebinder.ocr.pixels import Pixels, quantile

_USUAL_SPACE, _SURE_SPACE = 0.45, 1.1  # in heights of a capital
_STRAY = 0.4  # the cost of a gap far from where the network saw the space
_BEARINGS = 0.0, 0.1, 0.32  # beside no 1, one, and two: a 1 is narrower than its place in the line


def space_chances(text: str, seen: list[float], gaps: list[float]) -> list[float]:
    """The probability of a space after each character but the last.

    `seen` is the network's probability there, and `gaps` the paper's, in heights of a capital.
    """
    pairs = list(pairwise(text))
    widths = np.array(_placed(gaps, seen)) - [_BEARINGS[pair.count("1")] for pair in pairs]
    guesses = np.array(seen)
    # Justified and letter-spaced lines have their own measure of both kinds of gap.
    inner = min(quantile(widths[guesses < 0.5], 0.5), 0.5) if len(pairs) > 4 else 0.08
    spaces = widths[(guesses > 0.9) & (widths < _SURE_SPACE)]
    usual = min(quantile(spaces, 0.5), inner + 0.6) if len(spaces) > 1 else _USUAL_SPACE
    usual = max(usual, inner + 0.25)
    chances = []
    for pair, guess, width in zip(pairs, seen, widths.tolist(), strict=True):
        # Letters can overhang a space, as f and italics do. Digits cannot.
        least = -5.0 if all(map(str.isdigit, pair)) else -2.0
        by_gap = min(5.0, max(least, 8 * ((width - inner) / (usual - inner) - 0.55)))
        # The network needs a step between twins such as ll, and may fill it with a space.
        guess = min(max(guess, 1e-4), 0.8 if pair[0] == pair[1] else 0.999)
        odds = 12.0 if width > _SURE_SPACE else math.log(guess / (1 - guess)) + by_gap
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
    totals = worth - _STRAY * np.maximum(away, 0) ** 2
    for earlier, total in pairwise(totals):
        total += np.append(-np.inf, np.maximum.accumulate(earlier)[:-1])
    chosen = [len(choices)]
    for total in totals[::-1]:
        chosen.append(int(total[: chosen[-1]].argmax()))
    return [int(choices[i].mean()) for i in chosen[:0:-1]]


def _placed(gaps: list[float], seen: list[float]) -> list[float]:
    """The network can give a word's last letter so late that it seems to follow the gap."""
    placed = list(gaps)
    for i in range(len(gaps) - 1):
        if gaps[i] > _SURE_SPACE and seen[i] < 0.5 < seen[i + 1] and gaps[i + 1] < _USUAL_SPACE / 2:
            placed[i], placed[i + 1] = gaps[i + 1], gaps[i]
    return placed
