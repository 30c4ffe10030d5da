"""Measures the size of type, and tells bold by the width of its stems."""

import re
from statistics import median

import numpy as np

from rulebinder.ocr.lines.strips import small_height
from rulebinder.ocr.recognise.decode import DecodedLine, DecodedWord

_TALL_CHARACTER = re.compile(r"[A-ZÀ-Þ\dbdfhklß()\[\]/?!]")
_CAP_HEIGHT = 0.70  # ems; in most text faces
_X_HEIGHT = 0.48  # ems; likewise
_BOLD = 1.22  # times the usual stem, beside another bold word
_BOLD_ALONE = 1.36  # the same, among regular words
_CAPITAL_STEM = 1.15  # a capital's strokes are wider, so ZOC in a sentence would pass for bold
_LONG_LINE = 20  # characters; a longer line is measured more exactly
_LONG_LINE_NOISE = 0.09  # share of the size
_SHORT_LINE_NOISE = 0.13  # share of the size
_STEM_GROWTH = 0.4  # power of the type's size
_REGULAR_PERCENTILE = 40  # of all stems; under half, for a page with much bold
_MIN_TALL_SHARE = 0.1  # of characters; with more, the strip was measured by them
_MAX_X_HEIGHT = 0.82  # cap heights; more shows that the strip was measured by small letters
_STEM_TOP = 0.55  # cap heights; stems are measured below the curves of small letters
_STEM_FOOT = 0.15  # cap heights; and above the serifs
_STEM_DARKNESS = 0.45  # share of black at a stem's edge
_MIN_LETTERS = 3  # a shorter word's own stems are unreliable
_MIN_STEM_EDGES = 4  # two crossings of a stroke; one gives no usual width
_NEIGHBOUR_WEIGHT = 0.3  # share of a short word's stem that comes from its one neighbour


def type_sizes(lines: list[DecodedLine]) -> list[float]:
    """Each line's em in pixels. Sizes that differ only by a scan's noise are made equal."""
    ems = np.array([_em(line) for line in lines])
    weights = np.array([len(line.text) for line in lines])
    slack = np.array(
        [_LONG_LINE_NOISE if weight > _LONG_LINE else _SHORT_LINE_NOISE for weight in weights]
    )
    sizes = np.zeros(len(lines))
    while (left := sizes == 0).any():
        usual = float(np.median(ems[left].repeat(weights[left])))
        usual = float(ems[left][np.abs(ems[left] - usual).argmin()])
        alike = left & (np.abs(ems / usual - 1) <= slack)
        sizes[alike] = np.average(ems[alike], weights=weights[alike])
    body = float(np.median(sizes.repeat(weights))) if lines else 0.0
    return [
        float(size) if line.strip.track.fine or any(map(str.isalnum, line.text)) else body
        for line, size in zip(lines, sizes, strict=True)
    ]


def mark_bold(lines: list[DecodedLine], sizes: list[float]) -> None:
    """Marks the words whose stems are clearly thicker than the page's usual ones."""
    if not lines:
        return
    body = median(size for line, size in zip(lines, sizes, strict=True) for _ in line.tokens)
    # Blur adds the same width to every stem, so stems grow more slowly than the type.
    stems = [
        [_stem(line, token) / (size / body) ** _STEM_GROWTH for token in line.tokens]
        for line, size in zip(lines, sizes, strict=True)
    ]
    usual = float(
        np.percentile([stem for row in stems for stem in row if stem] or [1.0], _REGULAR_PERCENTILE)
    )
    for line, row in zip(lines, stems, strict=True):
        weights = [_weight(line.tokens, row, i) / usual for i in range(len(row))]
        in_prose = False
        for i, token in enumerate(line.tokens):
            if in_prose and token.text.isupper():
                weights[i] /= _CAPITAL_STEM
            in_prose = in_prose or (token.text.islower() and weights[i] < _BOLD)
        for i, token in enumerate(line.tokens):
            # One heavy word inside a line is more often blotted than bold.
            alone = i > 0 and max(weights[i - 1 : i] + weights[i + 1 : i + 2]) < _BOLD
            token.bold = weights[i] > (_BOLD_ALONE if alone else _BOLD)


def _em(line: DecodedLine) -> float:
    tall = len(_TALL_CHARACTER.findall(line.text))
    if tall > _MIN_TALL_SHARE * len(line.text) or not re.search("[a-z]", line.text):
        return line.strip.cap_height / _CAP_HEIGHT
    # With few tall letters the strip may have been measured by the small ones.
    small = small_height(line.strip.ink[: line.strip.baseline])
    return (
        line.strip.cap_height / _CAP_HEIGHT
        if small < _MAX_X_HEIGHT * line.strip.cap_height
        else small / _X_HEIGHT
    )


def _stem(line: DecodedLine, token: DecodedWord) -> float:
    """The usual width of a word's upright strokes, to a fraction of a pixel; 0 if it has none."""
    strip = line.strip
    rows = slice(
        strip.baseline - round(_STEM_TOP * strip.cap_height),
        strip.baseline - round(_STEM_FOOT * strip.cap_height),
    )
    word = strip.image[rows, max(0, token.left - 1) : max(0, token.right + 1)]
    framed = np.zeros((word.shape[0], word.shape[1] + 4))
    framed[:, 2:-2] = 1 - word / 255
    dark = framed.ravel()
    solid = dark > _STEM_DARKNESS
    edges = (solid[1:] != solid[:-1]).nonzero()[0]
    if len(edges) < _MIN_STEM_EDGES or not any(map(str.isalnum, token.text)):
        return 0.0
    total = np.cumsum(dark)
    widths = np.sort(total[edges[1::2] + 1] - total[edges[::2] - 1])
    return float(widths[len(widths) // 4 : max(len(widths) * 3 // 4, 1)].mean())


def _weight(tokens: list[DecodedWord], stems: list[float], i: int) -> float:
    """A word's stem width. A short word's is averaged with its neighbours'."""
    around = [stems[j] for j in (i - 1, i + 1) if 0 <= j < len(stems) and stems[j]]
    if not stems[i]:
        return min(around) if len(around) == 2 else 0.0
    if (
        len(tokens[i].text) >= _MIN_LETTERS
        or not around
        or (i == 0 and tokens[0].text[0].isdigit())
    ):
        return stems[i]
    return (
        median([stems[i], *around])
        if len(around) == 2
        else (1 - _NEIGHBOUR_WEIGHT) * stems[i] + _NEIGHBOUR_WEIGHT * around[0]
    )
