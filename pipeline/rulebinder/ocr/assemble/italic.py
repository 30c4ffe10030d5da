"""Tells italic type by the slant of its stems."""

import cv2
import numpy as np

from rulebinder.ocr.pixels import Pixels
from rulebinder.ocr.recognise.decode import DecodedLine

_SLANT = 0.24  # columns to a row, about 13 degrees
_MIN_GAIN = 1.15  # sharpness of stems when set upright over as printed, beside italic
_MIN_GAIN_ALONE = 1.4  # the same, among upright words
_DIAGONALS = frozenset("AVWXYZvwxyz/7")
_MIN_LETTERS = 3  # without diagonals; fewer show no slant


def mark_italic(line: DecodedLine) -> None:
    """Marks the italic words. One with few stems is italic only among italic words."""
    upright, slanted = _stem_edges(line, 0), _stem_edges(line, _SLANT)
    gains: list[float | None] = []
    for token in line.tokens:
        columns = slice(max(0, token.left - 2), token.right + 2)
        telling = sum(c.isalnum() and c not in _DIAGONALS for c in token.text) >= _MIN_LETTERS
        gain = float(slanted[columns].sum() / (upright[columns].sum() + 1))
        gains.append(gain if telling or gain < 1 / _MIN_GAIN else None)
    told = [(i, gain) for i, gain in enumerate(gains) if gain is not None]
    for nth, (i, gain) in enumerate(told):
        beside = [other for _, other in told[max(0, nth - 1) : nth] + told[nth + 1 : nth + 2]]
        line.tokens[i].italic = gain > (
            _MIN_GAIN if max(beside, default=0) > _MIN_GAIN else _MIN_GAIN_ALONE
        )
    for i in (i for i, gain in enumerate(gains) if gain is None):
        near = [j for j, _ in told if j < i][-1:] + [j for j, _ in told if j > i][:1]
        line.tokens[i].italic = bool(near) and all(line.tokens[j].italic for j in near)


def _stem_edges(line: DecodedLine, slant: float) -> Pixels:
    """For each column, how sharply the ink changes there once `slant` is taken out."""
    strip = line.strip
    dark = 255 - strip.image[max(0, strip.baseline - round(strip.cap_height)) : strip.baseline]
    height, width = dark.shape
    # Both views are resampled alike, or the one left alone would always be the sharper.
    shear = np.array([[1, slant, 0.25 - slant * height / 2], [0, 1, 0]])
    columns = cv2.warpAffine(dark, shear, (width, height)).sum(axis=0, dtype=np.float32)
    edges: Pixels = np.square(np.diff(columns, prepend=0))
    return edges
