"""The size and weight of type, as far as a scan shows them."""

import re
from statistics import median

import numpy as np

from rulebinder.ocr.lines.strips import small_height
from rulebinder.ocr.recognise.decode import Line, Token

_TALL_CHARACTER = re.compile(r"[A-ZÀ-Þ\dbdfhklß()\[\]/?!]")
_CAPITAL, _SMALL_LETTER = 0.70, 0.48  # heights in ems
_BOLD, _BOLD_ALONE = 1.22, 1.36  # times the usual stem
_CAPITAL_STEM = 1.15  # a capital's strokes are wider, so ZOC in a sentence would pass for bold


def type_sizes(lines: list[Line]) -> list[float]:
    """Each line's em in pixels. Sizes that differ only by a scan's noise are made equal."""
    ems = np.array([_em(line) for line in lines])
    weights = np.array([len(line.text) for line in lines])
    slack = np.array([0.09 if weight > 20 else 0.13 for weight in weights])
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


def mark_bold(lines: list[Line], sizes: list[float]) -> None:
    """Marks the words whose stems are clearly thicker than the page's usual ones."""
    if not lines:
        return
    body = median(size for line, size in zip(lines, sizes, strict=True) for _ in line.tokens)
    # Blur adds the same width to every stem, so stems grow more slowly than the type.
    stems = [
        [_stem(line, token) / (size / body) ** 0.4 for token in line.tokens]
        for line, size in zip(lines, sizes, strict=True)
    ]
    usual = float(np.percentile([stem for row in stems for stem in row if stem] or [1.0], 40))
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


def _em(line: Line) -> float:
    tall = len(_TALL_CHARACTER.findall(line.text))
    if tall > 0.1 * len(line.text) or not re.search("[a-z]", line.text):
        return line.strip.tall / _CAPITAL
    # With few tall letters the strip may have been measured by the small ones.
    small = small_height(line.strip.ink[: line.strip.baseline])
    return line.strip.tall / _CAPITAL if small < 0.82 * line.strip.tall else small / _SMALL_LETTER


def _stem(line: Line, token: Token) -> float:
    """The usual width of a word's upright strokes, to a fraction of a pixel; 0 if it has none."""
    strip = line.strip
    rows = slice(
        strip.baseline - round(0.55 * strip.tall), strip.baseline - round(0.15 * strip.tall)
    )
    word = strip.image[rows, max(0, token.left - 1) : max(0, token.right + 1)]
    framed = np.zeros((word.shape[0], word.shape[1] + 4))
    framed[:, 2:-2] = 1 - word / 255
    dark = framed.ravel()
    solid = dark > 0.45
    edges = (solid[1:] != solid[:-1]).nonzero()[0]
    if len(edges) < 4 or not any(map(str.isalnum, token.text)):
        return 0.0
    total = np.cumsum(dark)
    widths = np.sort(total[edges[1::2] + 1] - total[edges[::2] - 1])
    return float(widths[len(widths) // 4 : max(len(widths) * 3 // 4, 1)].mean())


def _weight(tokens: list[Token], stems: list[float], i: int) -> float:
    """A word's stem. A short word's is unsure, so it leans on its neighbours'."""
    around = [stems[j] for j in (i - 1, i + 1) if 0 <= j < len(stems) and stems[j]]
    if not stems[i]:
        return min(around) if len(around) == 2 else 0.0
    if len(tokens[i].text) >= 3 or not around or (i == 0 and tokens[0].text[0].isdigit()):
        return stems[i]
    return median([stems[i], *around]) if len(around) == 2 else 0.7 * stems[i] + 0.3 * around[0]
