"""What the painted page shows that its text layer does not say."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from rulebinder.model.place import Box
from rulebinder.read.pdf.coordinates import UprightPage

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_PIXELS = 4_000_000  # pixels; it bounds the memory that a poster takes
_TEXT_DPI = 110  # dots to an inch; the least at which letters stand apart
_SHORTEST_LINE = 14  # letters; labels on a map or a counter are shorter
_INK = 128  # grey level of 255; halfway to black
_SOLID = 0.68  # of its box; a disc fills 0.79, and no letter so much
_NARROWEST_DOT = 0.75  # width over height
_WIDEST_DOT = 1.33  # width over height
_SMALLEST_DOT = 0.15  # of the line's height; less is a full stop
_LARGEST_DOT = 0.56  # of the line's height; more is a box
_SMALLEST_LETTER = 4  # pixels at _TEXT_DPI; the small letters of 5-point type
_LARGEST_LETTER = 36  # pixels at _TEXT_DPI; the capitals of a heading
_WIDEST_LETTER = 4  # times its height, for letters that touch
_LINE_SHAPE = 5  # times its height; a line of text is at least so long
_NEIGHBOURHOOD = 25  # pixels, more than a letter, that ink is compared with
_DARKER = 25  # grey levels; a tint's grain differs by less


def render(page: pdfium.PdfPage, upright: UprightPage, dpi: int) -> "Image":
    """The upright page in grey."""
    width, height = upright.size
    scale = min(dpi / 72, math.sqrt(_MOST_PIXELS / (width * height)))
    turn = (upright.rotation - page.get_rotation()) % 360
    bitmap = page.render(scale=scale, rotation=turn, grayscale=True, draw_annots=False)
    image: Image = bitmap.to_pil().copy()
    bitmap.close()
    return image


def pixels(box: Box, image: "Image") -> tuple[int, int, int, int]:
    width, height = image.size
    left, top = max(int(box[0] * width), 0), max(int(box[1] * height), 0)
    return left, top, max(left + 1, math.ceil(box[2] * width)), max(top + 1, int(box[3] * height))


def is_blob(image: "Image", box: Box) -> bool:
    """Whether the glyph in this box is a solid dot or square, as no letter or sign is."""
    left, top, right, bottom = box
    wider = left - (right - left) / 3, top, right + (right - left) / 3, bottom + (bottom - top) / 4
    ink = image.crop(pixels(wider, image)).point(lambda level: 255 if level < _INK else 0)
    if not (bounds := ink.getbbox()):
        return False
    width, height = bounds[2] - bounds[0], bounds[3] - bounds[1]
    solid = ink.histogram()[255] > _SOLID * width * height
    return (
        solid
        and _NARROWEST_DOT < width / height < _WIDEST_DOT
        and _SMALLEST_DOT < height / ink.height < _LARGEST_DOT
    )


def unread_letters(page: pdfium.PdfPage, upright: UprightPage, words: Sequence[Box]) -> int:
    """About how many letters stand in lines outside these words."""
    import cv2
    import numpy as np

    image = render(page, upright, _TEXT_DPI)
    ink = cv2.adaptiveThreshold(
        np.asarray(image),
        255,
        cv2.ADAPTIVE_THRESH_MEAN_C,
        cv2.THRESH_BINARY_INV,
        _NEIGHBOURHOOD,
        _DARKER,
    )
    for box in words:
        left, top, right, bottom = pixels(box, image)
        ink[max(top - 2, 0) : bottom + 2, max(left - 2, 0) : right + 2] = 0
    marks = cv2.connectedComponentsWithStats(ink)[2][1:].tolist()
    lines = np.zeros(ink.shape, np.uint8)
    letters = [
        (x, y, w, h)
        for x, y, w, h, _ in marks
        if _SMALLEST_LETTER <= h <= _LARGEST_LETTER and w <= _WIDEST_LETTER * h
    ]
    for x, y, w, h in letters:
        lines[y + h // 3 : y + h - h // 3, max(x - h // 2, 0) : x + w + h // 2] = 1
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(lines)
    members = np.bincount([labels[y + h // 2, x] for x, y, _, h in letters] or [0], minlength=count)
    is_line = (members >= _SHORTEST_LINE) & (boxes[:, 2] > _LINE_SHAPE * boxes[:, 3])
    return int(members[is_line].sum())
