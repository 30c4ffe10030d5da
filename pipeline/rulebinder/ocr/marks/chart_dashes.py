"""Finds dashes and bullets in a chart without rules. The detector skips them as specks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from rulebinder.model.word import UNREADABLE
from rulebinder.ocr.assemble.words import PlacedWord, word_beside
from rulebinder.ocr.pixels import PixelBox, Pixels, blobs, ink_in, overlap
from rulebinder.ocr.prepare.scan import Scan

_MAX_CELL_WORDS = 3  # a longer line is prose
_MIN_WIDTH = 0.2  # ems; a hyphen is wider
_MAX_WIDTH = 1.3  # ems; an em dash is shorter
_ROW_REACH = 25  # ems; to another cell of the row
_COLUMN_REACH = 15  # ems; to another cell of the column
_MIN_CELLS = 4  # fewer are no chart
_MIN_NEIGHBOURS = 3  # cells in the mark's row and column; fewer line up by chance
_TOP_MARGIN = 0.15  # ems; a dash is lower in its row
_BOTTOM_MARGIN = 0.2  # ems; a dash is above the baseline
_DASH_CONFIDENCE = 0.9  # probability; given to a dash
_BLOT_CONFIDENCE = 0.5  # probability; given to any other mark
_CLEARANCE = 0.3  # letter heights; of bare paper above and below
_MAX_INK_AROUND = 1.3  # ink near the mark over its own; allows for a speck
_MIN_BULLET_FILL = 0.65  # share of its box; a disc fills 0.79
_MAX_BULLET_ASPECT = 1.33  # long side over short
_MAX_BULLET_HEIGHT = 0.5  # ems; a larger mark is a blotted letter
_SURE_DASH_ASPECT = 4  # width over height; so long a mark is a dash, however frayed
_MIN_DASH_ASPECT = 1.35  # width over height; a dot is rounder
_MIN_DASH_FILL = 0.55  # share of its box; allows for rounded corners
_MAX_DASH_HEIGHT = 0.24  # ems; a bullet is higher
_MAX_HYPHEN = 0.42  # ems; an en dash is longer
_MAX_EN_DASH = 0.75  # ems; an em dash is longer
_MIN_BLOT = 0.3  # ems; a smaller mark is a speck


def find_chart_dashes(
    scan: Scan, ink: Pixels, placed: list[PlacedWord], taken: list[PixelBox]
) -> Iterator[PlacedWord]:
    """The lone marks that stand where a row of short cells crosses a column of them."""
    lengths = Counter(word.line for word, _ in placed)
    cells = [(w, rect) for w, rect in placed if lengths[w.line] <= _MAX_CELL_WORDS and not w.angle]
    if len(cells) < _MIN_CELLS:
        return
    left, top, right, bottom = np.array([rect for _, rect in cells]).T
    em, lines = bottom - top, np.array([word.line for word, _ in cells])
    words = np.array([rect for _, rect in placed]).T
    number = max(word.line or 0 for word, _ in placed)
    for mark, area in _lone_marks(ink, scan.letter, _MIN_WIDTH * em.min()):
        x, y = (mark[0] + mark[2]) / 2, (mark[1] + mark[3]) / 2
        level = (top + _TOP_MARGIN * em < y) & (y < bottom - _BOTTOM_MARGIN * em)
        row = np.flatnonzero(level & (np.abs(left - x) < _ROW_REACH * em))
        column = (left < x) & (x < right) & (np.abs(top - y) < _COLUMN_REACH * em)
        read = (words[0] < mark[2]) & (mark[0] < words[2]) & (words[1] < y) & (y < words[3])
        if (
            not len(row)
            or not column.any()
            or len(set(lines[row])) + column.sum() < _MIN_NEIGHBOURS
        ):
            continue
        nearest = row[np.abs(left[row] - x).argmin()]
        text = _sign(mark, area, int(em[nearest]))
        if text and not read.any() and not any(overlap(mark, other) for other in taken):
            word, rect = word_beside(cells[nearest], text, mark[0], mark[2], scan)
            number += 1
            is_dash = text not in ("•", UNREADABLE)  # a blot can be round
            word = replace(
                word,
                starts_line=True,
                line=number,
                confidence=_DASH_CONFIDENCE if is_dash else _BLOT_CONFIDENCE,
                doubtful=not is_dash,
            )
            yield word, rect


def _lone_marks(ink: Pixels, letter: float, least: float) -> list[tuple[PixelBox, int]]:
    """The box and area of each blob that has bare paper around it."""
    stats = blobs(ink)[1]
    x, y, w, h, area = stats[stats[:, 2] >= least].T
    across, down = round(letter), round(_CLEARANCE * letter)
    sums = cv2.integral(ink.view(np.uint8))
    alone = (
        ink_in(sums, x - across, y - down, x + w + across, y + h + down) < _MAX_INK_AROUND * area
    )
    marks = np.stack([x, y, x + w, y + h, area], axis=1)[alone].tolist()
    return [((left, top, right, bottom), size) for left, top, right, bottom, size in marks]


def _sign(mark: PixelBox, area: int, em: float) -> str | None:
    width, height = mark[2] - mark[0], mark[3] - mark[1]
    if not _MIN_WIDTH * em <= width <= _MAX_WIDTH * em or height > em:
        return None
    solid = area > _MIN_BULLET_FILL * width * height
    # A photocopy rounds a hyphen's corners, and frays a dash.
    is_bar = width >= _SURE_DASH_ASPECT * height or (
        width >= _MIN_DASH_ASPECT * height and area > _MIN_DASH_FILL * width * height
    )
    if is_bar and height < _MAX_DASH_HEIGHT * em:
        return "-–—"[(width > _MAX_HYPHEN * em) + (width > _MAX_EN_DASH * em)]
    if (
        solid
        and 1 / _MAX_BULLET_ASPECT < width / height < _MAX_BULLET_ASPECT
        and height < _MAX_BULLET_HEIGHT * em
    ):
        return "•"
    return UNREADABLE if min(width, height) > _MIN_BLOT * em else None
