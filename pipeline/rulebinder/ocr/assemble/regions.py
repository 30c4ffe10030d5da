"""What a page holds besides text: shades, pictures, ink that nothing explains, and a gutter."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from rulebinder.ocr.pixels import (
    Pixels,
    Rect,
    blobs,
    brush,
    contains,
    overlap,
    rects,
    resized,
    runs,
    window,
)
from rulebinder.ocr.prepare.scan import Scan
from rulebinder.ocr.prepare.tints import CELLS


@dataclass(slots=True)
class Regions:
    shades: list[Rect] = field(default_factory=list)
    pictures: list[Rect] = field(default_factory=list)
    unread: list[Rect] = field(default_factory=list)


def find_regions(
    scan: Scan, ink: Pixels, tinted: Pixels, words: list[Rect], illegible: list[Rect]
) -> Regions:
    """Sorts what is left once `words` are read and ruled lines are taken from `ink`."""
    cell = scan.letter / CELLS
    size = ink.shape[1] / cell, ink.shape[0] / cell
    rest = ink.copy()
    for rect in words:
        rest[window(rect, 0.35 * (rect[3] - rect[1]))] = False
    marks = (
        resized(_without_specks(_halved(rest), scan.letter / 2).view(np.uint8) * 255, *size) > 30
    )
    text = np.zeros(marks.shape, bool)
    for rect in words:
        text[window(_scaled(rect, 1 / cell), 1)] = True

    found = Regions()
    busy = cv2.morphologyEx((marks | tinted).view(np.uint8), cv2.MORPH_CLOSE, brush(4, 4))
    for rect in _parts(busy, text):
        area = window(rect)
        if text[area].mean() < 0.12 and not _is_border(rect, marks):
            found.pictures.append(rect)
        elif tinted[area].mean() > 0.7 and text[area].any():
            heart = _scaled((rect[0] + 2, rect[1] + 2, rect[2] - 2, rect[3] - 2), cell)
            if not any(contains(word, heart) for word in words):  # heavy type is no shade
                found.shades.append(rect)
    found.pictures = _outermost(found.pictures)
    for rect in illegible:
        marks[window(_scaled(rect, 1 / cell), rect[3] - rect[1] < scan.letter)] = True
    for rect in found.pictures:
        marks[window(rect, 2)] = False
    for rect in rects(cv2.morphologyEx(marks.view(np.uint8), cv2.MORPH_CLOSE, brush(2 * CELLS, 1))):
        width, height = rect[2] - rect[0], rect[3] - rect[1]
        like_text = height >= CELLS and width >= 2 and marks[window(rect)].mean() > 0.35
        is_bar = width > 20 * CELLS and _is_solid(rest[window(_scaled(rect, cell))])
        if like_text and not is_bar and not _along_edge(rect, marks.shape):
            found.unread.append(rect)
    found.unread += [
        rect
        for rect in (_scaled(row, 1 / cell) for row in _small_print(rest, scan.letter))
        if not any(overlap(rect, other) for other in found.pictures + found.unread)
        and not _along_edge(rect, marks.shape)
    ]
    return Regions(
        *([_scaled(r, cell) for r in kind] for kind in (found.shades, found.pictures, found.unread))
    )


def _small_print(rest: Pixels, letter: float) -> list[Rect]:
    """Rows of type too small to be read, whose letters pass for specks one by one."""
    rows = []
    closed = cv2.morphologyEx(rest.view(np.uint8), cv2.MORPH_CLOSE, brush(round(letter), 1))
    for rect in rects(closed):
        width, height = rect[2] - rect[0], rect[3] - rect[1]
        if width > 3 * letter and 0.25 * letter < height < letter:
            ink = rest[window(rect)]
            strokes = len(runs(ink[len(ink) // 2]))
            if 0.15 < ink.mean() < 0.7 and strokes > 0.8 * width / height:
                rows.append(rect)
    return rows


def find_gutter(words: list[Rect], width: int, height: int, em: float) -> float | None:
    """Where a spread divides: a wide clear band near the middle, with prose on both sides."""
    if width < 1.15 * height or len(words) < 40:
        return None
    covered = np.zeros(width, int)
    for left, _, right, _ in words:
        covered[left:right] += 1
    clear = [(a, b) for a, b in runs(covered == 0) if a > 0 and b < width]
    central = [(a, b) for a, b in clear if a < 0.54 * width and b > 0.46 * width]
    start, end = max(central, key=lambda gap: gap[1] - gap[0], default=(0, 0))
    others = [b - a for a, b in clear if (a, b) != (start, end)]
    # A chart has other gaps as wide as its middle one.
    if end - start < 3 * em or sum(gap > 0.6 * (end - start) for gap in others) > 1:
        return None
    sides = covered[:start], covered[end:]
    if min(float((side > 3).sum()) for side in sides) < 0.25 * width:
        return None
    return round(float(np.clip(0.5, (start + em) / width, (end - em) / width)), 4)


def _scaled(rect: Rect, factor: float) -> Rect:
    left, top, right, bottom = (round(side * factor) for side in rect)
    return left, top, right, bottom


def _halved(ink: Pixels) -> Pixels:
    return resized(ink.view(np.uint8) * 255, ink.shape[1] // 2, ink.shape[0] // 2) > 100


def _is_solid(ink: Pixels) -> bool:
    return bool(ink.size and ink.mean(axis=1).max() > 0.9)


def _without_specks(ink: Pixels, letter: float) -> Pixels:
    labels, stats = blobs(ink)
    kept: Pixels = np.append(False, stats[:, 4] > 0.2 * letter**2)[labels]
    return kept


def _parts(busy: Pixels, text: Pixels) -> list[Rect]:
    """The boxes of large blobs. A frame or a border that takes in text is broken up first."""
    parts = []
    labels, stats = blobs(busy)
    for label, (x, y, w, h, area) in enumerate(stats.tolist(), 1):
        if min(w, h) < 1.5 * CELLS or w * h < (5 * CELLS) ** 2:
            continue
        own = labels[y : y + h, x : x + w] == label
        if (text[y : y + h, x : x + w] & ~own).sum() < 0.08 * w * h or area > 0.85 * w * h:
            parts.append((x, y, x + w, y + h))
            continue
        solid = cv2.morphologyEx(
            own.view(np.uint8), cv2.MORPH_OPEN, brush(8 * CELLS, 8 * CELLS), borderValue=(0,)
        )
        parts += [(x + a, y + b, x + c, y + d) for a, b, c, d in rects(solid)]
    return parts


def _at_edge(rect: Rect, shape: tuple[int, ...], reach: float) -> bool:
    return min(rect[0], rect[1], shape[1] - rect[2], shape[0] - rect[3]) <= reach


def _along_edge(rect: Rect, shape: tuple[int, ...]) -> bool:
    """The sheet's own edge or its shadow. A line that only starts near the edge is text."""
    return any(
        min(start, whole - end) <= 3 * CELLS and end - start <= 5 * CELLS
        for start, end, whole in ((rect[0], rect[2], shape[1]), (rect[1], rect[3], shape[0]))
    )


def _is_border(rect: Rect, marks: Pixels) -> bool:
    """The scanner's lid or the table under the book: at the edge, and narrow or featureless."""
    narrow = min(rect[2] - rect[0], rect[3] - rect[1]) < 4 * CELLS
    at_edge = _at_edge(rect, marks.shape, 0.02 * max(marks.shape))
    return narrow or (at_edge and marks[window(rect, -CELLS)].mean() < 0.02)


def _outermost(boxes: list[Rect]) -> list[Rect]:
    return [
        box for box in boxes if not any(other != box and contains(other, box) for other in boxes)
    ]
