"""Words that are struck through, by a drawn line or by an editor's annotation."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from rulebinder.model.place import Box
from rulebinder.read.pdf.coordinates import Bounds, UprightPage
from rulebinder.read.pdf.text.words import PdfWord

_STRUCK = 0.6  # of a word's width; a stroke may start or stop inside a word
_HIGHEST = 0.3  # of a word's height from its top; a higher line is a rule over it
_LOWEST = 0.7  # of a word's height from its top; a lower line underlines it


def strike_outs(page: pdfium.PdfPage) -> Iterator[Bounds]:
    """The lines that strike-out annotations stand for."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_STRIKEOUT:
            quad = raw.FS_QUADPOINTSF()
            for line in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                raw.FPDFAnnot_GetAttachmentPoints(annotation, line, quad)
                xs, y = (quad.x1, quad.x2, quad.x3), (quad.y1 + quad.y2 + quad.y3 + quad.y4) / 4
                yield min(xs), y, max(xs), y
        raw.FPDFPage_CloseAnnot(annotation)


def mark_struck(words: Sequence[PdfWord], lines: list[Box], upright: UprightPage) -> list[Box]:
    """Marks the words that a line runs through, and returns the lines that strike none."""
    level = sorted((box for box in lines if _is_level(box, upright)), key=_middle)
    middles = [_middle(box) for box in level]
    crossed: dict[Box, list[PdfWord]] = {}
    for item in words if level else ():
        left, top, right, bottom = item.word.box
        first = bisect_left(middles, top + _HIGHEST * (bottom - top))
        for line in level[first : bisect_right(middles, top + _LOWEST * (bottom - top))]:
            if not item.word.angle and min(right, line[2]) - max(left, line[0]) > _STRUCK * (
                right - left
            ):
                crossed.setdefault(line, []).append(item)
    strokes = set()
    for line, items in crossed.items():
        # A stroke is as long as its words; a chart's rule that happens to cross one is longer.
        reach = 2 * items[0].type.size / upright.size[0]
        start, end = min(i.word.box[0] for i in items), max(i.word.box[2] for i in items)
        if line[0] > start - reach and line[2] < end + reach:
            strokes.add(line)
            for item in items:
                item.word = replace(item.word, struck=True)
    return [line for line in lines if line not in strokes]


def _middle(box: Box) -> float:
    return (box[1] + box[3]) / 2


def _is_level(box: Box, upright: UprightPage) -> bool:
    width, height = upright.size
    return (box[2] - box[0]) * width > (box[3] - box[1]) * height
