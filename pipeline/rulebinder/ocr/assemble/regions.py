"""Finds what a page holds besides text: shades, pictures, unread ink and a gutter."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from rulebinder.ocr.pixels import (
    PixelBox,
    Pixels,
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
from rulebinder.ocr.prepare.tints import LETTER_CELLS

_WORD_MARGIN = 0.35  # ems; takes in the accents and tails outside a word's box
_MIN_CELL_INK = 30  # of 255; a map cell with less is bare
_MIN_HALVED_INK = 100  # of 255; two pixels in four
_MAX_TEXT_IN_PICTURE = 0.12  # share of its area; labels cover less
_MAX_INK_ON_TINT = 0.1  # share of its words' area; unread dashes and specks make less
_MIN_SHADE_TINT = 0.7  # share of its area; allows for rounded corners
_MIN_UNREAD_FILL = 0.35  # share of its box; scattered specks fill less
_MIN_BAR_LENGTH = 20  # letter heights; a blurred word is shorter
_MIN_BAR_FILL = 0.9  # share of its fullest row; words have gaps
_MIN_PRINT_LENGTH = 3  # letter heights; specks line up by chance for less
_MIN_PRINT_HEIGHT = 0.25  # letter heights; a dotted rule is lower
_MIN_PRINT_FILL = 0.15  # share of its box; specks fill less
_MAX_PRINT_FILL = 0.7  # share of its box; a bar fills more
_MIN_PRINT_STROKES = 0.8  # for each height of length; dashes have fewer
_MIN_SPREAD_ASPECT = 1.15  # width over height; two upright pages side by side
_MIN_SPREAD_WORDS = 40  # fewer leave wide gaps by chance
_MAX_GUTTER_OFFSET = 0.04  # share of the width; a book is seldom laid further off centre
_MIN_GUTTER = 3  # ems; the gap between columns is narrower
_RIVAL_GAP = 0.6  # share of the gutter's width
_FEW_LINES = 3  # a side with no more lines has no prose
_MIN_PROSE_WIDTH = 0.25  # share of the spread's width, on each side
_MAX_SPECK_AREA = 0.2  # squared letter heights; a letter has more
_MIN_PART_SIDE = 1.5  # letter heights; a thinner blob is a rule
_MIN_PART_SIZE = 5  # letter heights; the side of the smallest picture's square
_MAX_FRAMED_TEXT = 0.08  # share of its box; with more, the blob is a frame
_MIN_SOLID_FILL = 0.85  # share of its box; a frame fills less
_MAX_FRAME_WIDTH = 8  # letter heights; a wider part of a frame is a picture
_EDGE_REACH = 3  # letter heights; the sheet's edge lies this near the image's
_MAX_EDGE_WIDTH = 5  # letter heights; with its shadow
_MAX_BORDER_WIDTH = 4  # letter heights; a picture is wider
_BORDER_REACH = 0.02  # share of the page's long side
_MAX_BORDER_INK = 0.02  # share of its area; a picture has more detail


@dataclass(slots=True)
class PageRegions:
    shades: list[PixelBox] = field(default_factory=list)
    pictures: list[PixelBox] = field(default_factory=list)
    unread: list[PixelBox] = field(default_factory=list)


def find_regions(
    scan: Scan, ink: Pixels, tinted: Pixels, words: list[PixelBox], illegible: list[PixelBox]
) -> PageRegions:
    """Sorts what is left once `words` are read and ruled lines are taken from `ink`."""
    cell = scan.letter / LETTER_CELLS
    size = ink.shape[1] / cell, ink.shape[0] / cell
    rest = ink.copy()
    for rect in words:
        rest[window(rect, _WORD_MARGIN * (rect[3] - rect[1]))] = False
    marks = (
        resized(_without_specks(_halved(rest), scan.letter / 2).view(np.uint8) * 255, *size)
        > _MIN_CELL_INK
    )
    text = np.zeros(marks.shape, bool)
    for rect in words:
        text[window(_scaled(rect, 1 / cell), 1)] = True

    found = PageRegions()
    busy = cv2.morphologyEx((marks | tinted).view(np.uint8), cv2.MORPH_CLOSE, brush(4, 4))
    for rect in _parts(busy, text):
        area = window(rect)
        # A chart's tint has few words on it too, but next to no other ink.
        is_bare = marks[area].mean() < _MAX_INK_ON_TINT * text[area].mean()
        if text[area].mean() < _MAX_TEXT_IN_PICTURE and not (is_bare or _is_border(rect, marks)):
            found.pictures.append(rect)
        elif tinted[area].mean() > _MIN_SHADE_TINT and text[area].any():
            heart = _scaled((rect[0] + 2, rect[1] + 2, rect[2] - 2, rect[3] - 2), cell)
            if not any(contains(word, heart) for word in words):  # heavy type is no shade
                found.shades.append(rect)
    found.pictures = _outermost(found.pictures)
    for rect in illegible:
        marks[window(_scaled(rect, 1 / cell), rect[3] - rect[1] < scan.letter)] = True
    for rect in found.pictures:
        marks[window(rect, 2)] = False
    for rect in rects(
        cv2.morphologyEx(marks.view(np.uint8), cv2.MORPH_CLOSE, brush(2 * LETTER_CELLS, 1))
    ):
        width, height = rect[2] - rect[0], rect[3] - rect[1]
        like_text = (
            height >= LETTER_CELLS and width >= 2 and marks[window(rect)].mean() > _MIN_UNREAD_FILL
        )
        is_bar = width > _MIN_BAR_LENGTH * LETTER_CELLS and _is_solid(
            rest[window(_scaled(rect, cell))]
        )
        if like_text and not is_bar and not _along_edge(rect, marks.shape):
            found.unread.append(rect)
    found.unread += [
        rect
        for rect in (_scaled(row, 1 / cell) for row in _small_print(rest, scan.letter))
        if not any(overlap(rect, other) for other in found.pictures + found.unread)
        and not _along_edge(rect, marks.shape)
    ]
    return PageRegions(
        *([_scaled(r, cell) for r in kind] for kind in (found.shades, found.pictures, found.unread))
    )


def _small_print(rest: Pixels, letter: float) -> list[PixelBox]:
    """Rows of type too small to be read, whose letters pass for specks one by one."""
    rows = []
    closed = cv2.morphologyEx(rest.view(np.uint8), cv2.MORPH_CLOSE, brush(round(letter), 1))
    for rect in rects(closed):
        width, height = rect[2] - rect[0], rect[3] - rect[1]
        if width > _MIN_PRINT_LENGTH * letter and _MIN_PRINT_HEIGHT * letter < height < letter:
            ink = rest[window(rect)]
            strokes = len(runs(ink[len(ink) // 2]))
            if (
                _MIN_PRINT_FILL < ink.mean() < _MAX_PRINT_FILL
                and strokes > _MIN_PRINT_STROKES * width / height
            ):
                rows.append(rect)
    return rows


def find_gutter(words: list[PixelBox], width: int, height: int, em: float) -> float | None:
    """Where a spread divides: a wide clear band near the middle, with prose on both sides."""
    if width < _MIN_SPREAD_ASPECT * height or len(words) < _MIN_SPREAD_WORDS:
        return None
    covered = np.zeros(width, int)
    for left, _, right, _ in words:
        covered[left:right] += 1
    clear = [(a, b) for a, b in runs(covered == 0) if a > 0 and b < width]
    central = [
        (a, b)
        for a, b in clear
        if a - _MAX_GUTTER_OFFSET * width < width / 2 < b + _MAX_GUTTER_OFFSET * width
    ]
    start, end = max(central, key=lambda gap: gap[1] - gap[0], default=(0, 0))
    others = [b - a for a, b in clear if (a, b) != (start, end)]
    # A chart has other gaps as wide as its middle one.
    if (
        end - start < _MIN_GUTTER * em
        or sum(gap > _RIVAL_GAP * (end - start) for gap in others) > 1
    ):
        return None
    sides = covered[:start], covered[end:]
    if min(float((side > _FEW_LINES).sum()) for side in sides) < _MIN_PROSE_WIDTH * width:
        return None
    return round(float(np.clip(0.5, (start + em) / width, (end - em) / width)), 4)


def _scaled(rect: PixelBox, factor: float) -> PixelBox:
    left, top, right, bottom = (round(side * factor) for side in rect)
    return left, top, right, bottom


def _halved(ink: Pixels) -> Pixels:
    return resized(ink.view(np.uint8) * 255, ink.shape[1] // 2, ink.shape[0] // 2) > _MIN_HALVED_INK


def _is_solid(ink: Pixels) -> bool:
    return bool(ink.size and ink.mean(axis=1).max() > _MIN_BAR_FILL)


def _without_specks(ink: Pixels, letter: float) -> Pixels:
    labels, stats = blobs(ink)
    kept: Pixels = np.append(False, stats[:, 4] > _MAX_SPECK_AREA * letter**2)[labels]
    return kept


def _parts(busy: Pixels, text: Pixels) -> list[PixelBox]:
    """The boxes of large blobs. A frame or a border that takes in text is broken up first."""
    parts = []
    labels, stats = blobs(busy)
    for label, (x, y, w, h, area) in enumerate(stats.tolist(), 1):
        if (
            min(w, h) < _MIN_PART_SIDE * LETTER_CELLS
            or w * h < (_MIN_PART_SIZE * LETTER_CELLS) ** 2
        ):
            continue
        own = labels[y : y + h, x : x + w] == label
        if (
            text[y : y + h, x : x + w] & ~own
        ).sum() < _MAX_FRAMED_TEXT * w * h or area > _MIN_SOLID_FILL * w * h:
            parts.append((x, y, x + w, y + h))
            continue
        solid = cv2.morphologyEx(
            own.view(np.uint8),
            cv2.MORPH_OPEN,
            brush(_MAX_FRAME_WIDTH * LETTER_CELLS, _MAX_FRAME_WIDTH * LETTER_CELLS),
            borderValue=(0,),
        )
        parts += [(x + a, y + b, x + c, y + d) for a, b, c, d in rects(solid)]
    return parts


def _at_edge(rect: PixelBox, shape: tuple[int, ...], reach: float) -> bool:
    return min(rect[0], rect[1], shape[1] - rect[2], shape[0] - rect[3]) <= reach


def _along_edge(rect: PixelBox, shape: tuple[int, ...]) -> bool:
    """The sheet's own edge or its shadow. A line that only starts near the edge is text."""
    return any(
        min(start, whole - end) <= _EDGE_REACH * LETTER_CELLS
        and end - start <= _MAX_EDGE_WIDTH * LETTER_CELLS
        for start, end, whole in ((rect[0], rect[2], shape[1]), (rect[1], rect[3], shape[0]))
    )


def _is_border(rect: PixelBox, marks: Pixels) -> bool:
    """The scanner's lid or the table under the book: at the edge, and narrow or featureless."""
    narrow = min(rect[2] - rect[0], rect[3] - rect[1]) < _MAX_BORDER_WIDTH * LETTER_CELLS
    at_edge = _at_edge(rect, marks.shape, _BORDER_REACH * max(marks.shape))
    return narrow or (at_edge and marks[window(rect, -LETTER_CELLS)].mean() < _MAX_BORDER_INK)


def _outermost(boxes: list[PixelBox]) -> list[PixelBox]:
    return [
        box for box in boxes if not any(other != box and contains(other, box) for other in boxes)
    ]
