"""Dashes and bullets in a chart without rules. The detector passes over them as specks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from rulebinder.model.word import UNREADABLE, Word
from rulebinder.ocr.assemble.words import as_box
from rulebinder.ocr.pixels import Pixels, Rect, blobs, ink_in, overlap
from rulebinder.ocr.prepare.scan import Scan

_CELL_WORDS = 3
# In ems.
_LEAST_MARK, _LONGEST_MARK, _ALONG_ROW, _ALONG_COLUMN = 0.2, 1.3, 25, 15


def overlooked_cells(
    scan: Scan, ink: Pixels, placed: list[tuple[Word, Rect]], taken: list[Rect]
) -> Iterator[tuple[Word, Rect]]:
    """The lone marks that stand where a row of short cells crosses a column of them."""
    lengths = Counter(word.line for word, _ in placed)
    cells = [(w, rect) for w, rect in placed if lengths[w.line] <= _CELL_WORDS and not w.angle]
    if len(cells) < 4:
        return
    left, top, right, bottom = np.array([rect for _, rect in cells]).T
    em, lines = bottom - top, np.array([word.line for word, _ in cells])
    words = np.array([rect for _, rect in placed]).T
    number = max(word.line or 0 for word, _ in placed)
    for mark, area in _lone_marks(ink, scan.letter, _LEAST_MARK * em.min()):
        x, y = (mark[0] + mark[2]) / 2, (mark[1] + mark[3]) / 2
        level = (top + 0.15 * em < y) & (y < bottom - 0.2 * em)
        row = np.flatnonzero(level & (np.abs(left - x) < _ALONG_ROW * em))
        column = (left < x) & (x < right) & (np.abs(top - y) < _ALONG_COLUMN * em)
        read = (words[0] < mark[2]) & (mark[0] < words[2]) & (words[1] < y) & (y < words[3])
        if not len(row) or not column.any() or len(set(lines[row])) + column.sum() < 3:
            continue
        beside, around = cells[row[np.abs(left[row] - x).argmin()]]
        text = _sign(mark, area, around[3] - around[1])
        if text and not read.any() and not any(overlap(mark, other) for other in taken):
            rect, number = (mark[0], around[1], mark[2], around[3]), number + 1
            is_dash = text not in ("•", UNREADABLE)  # a blot can be round
            word = Word(
                text,
                replace(beside.place, box=as_box(rect, scan)),
                size=beside.size,
                starts_line=True,
                line=number,
                confidence=0.9 if is_dash else 0.5,
                doubtful=not is_dash,
            )
            yield word, rect


def _lone_marks(ink: Pixels, letter: float, least: float) -> list[tuple[Rect, int]]:
    """The box and area of each blob that has bare paper around it."""
    stats = blobs(ink)[1]
    x, y, w, h, area = stats[stats[:, 2] >= least].T
    across, down = round(letter), round(0.3 * letter)
    sums = cv2.integral(ink.view(np.uint8))
    alone = ink_in(sums, x - across, y - down, x + w + across, y + h + down) < 1.3 * area
    marks = np.stack([x, y, x + w, y + h, area], axis=1)[alone].tolist()
    return [((left, top, right, bottom), size) for left, top, right, bottom, size in marks]


def _sign(mark: Rect, area: int, em: float) -> str | None:
    width, height = mark[2] - mark[0], mark[3] - mark[1]
    if not _LEAST_MARK * em <= width <= _LONGEST_MARK * em or height > em:
        return None
    solid = area > 0.65 * width * height
    # A photocopy rounds a hyphen's corners, and frays a dash.
    is_bar = width >= 4 * height or (width >= 1.35 * height and area > 0.55 * width * height)
    if is_bar and height < 0.24 * em:
        return "-–—"[(width > 0.42 * em) + (width > 0.75 * em)]
    if solid and 0.75 < width / height < 1.33 and height < 0.5 * em:
        return "•"
    return UNREADABLE if min(width, height) > 0.3 * em else None
