"""Where one word ends. The network's guess is weighed with the gap on the paper."""

import math
from itertools import pairwise

import numpy as np

from rulebinder.ocr.pixels import quantile

_USUAL_SPACE, _SURE_SPACE = 0.45, 1.1  # in heights of a capital
_BEARING = 0.1  # a 1 is narrower than its place in the line


def space_chances(text: str, seen: list[float], gaps: list[float]) -> list[float]:
    """The probability of a space after each character but the last.

    `seen` is the network's probability there, and `gaps` the paper's, in heights of a capital.
    """
    pairs = list(pairwise(text))
    widths = np.array(gaps) - [_BEARING * pair.count("1") for pair in pairs]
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
        guess = min(max(guess, 1e-4), 0.999)
        odds = 12.0 if width > _SURE_SPACE else math.log(guess / (1 - guess)) + by_gap
        chances.append(1 / (1 + math.exp(-odds)))
    return chances
