"""Signs whose font names no character, known by their shapes.

PDFium has the two standard fonts of signs built in, and they serve as specimens.
"""

import ctypes
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from rulebinder.read.pdf.coordinates import Bounds
from rulebinder.read.pdf.text.glyphs import PdfGlyph
from rulebinder.read.pdf.text.spelling import is_unreadable
from rulebinder.read.unnamed_glyphs import is_sign_font

if TYPE_CHECKING:
    from numpy import ndarray

_EM = 96  # pixels; enough to tell a shadowed square from a plain one
_GRID = 24  # cells on each side, in which shapes are compared
_ALIKE = 0.93  # the least correlation of two shapes
_SAME_SIZE = 0.12  # ems by which their widths and heights may differ
_NEARER = 0.85  # the most that the best may differ, as a share of how the next does
_FONTS = (b"ZapfDingbats", b"Symbol")
_CODES = [*range(33, 127), *range(161, 255)]
_SPECIMEN_SIDE = 3  # ems of paper for one sign
_THINNEST = 4  # pixels; a thinner sign has no shape to compare


class _Shape(NamedTuple):
    cells: "ndarray"
    width: float  # ems
    height: float


def name_signs(glyphs: Sequence[PdfGlyph], page: pdfium.PdfPage) -> None:
    """Only in fonts of signs: in a text font, a ring is more often the letter o."""
    signs: dict[str, str | None] = {}
    for glyph in glyphs:
        if is_unreadable(glyph) and is_sign_font(glyph.identity):
            if glyph.identity not in signs:
                signs[glyph.identity] = _sign_of(page, glyph)
            if sign := signs[glyph.identity]:
                glyph.text, glyph.mapped, glyph.by_shape = sign, True, True


def _sign_of(page: pdfium.PdfPage, glyph: PdfGlyph) -> str | None:
    """The standard sign that it looks like, if just one does. Ringed digits are too much alike."""
    shape = _shape(page, glyph.ink, glyph.type.size) if glyph.ink else None
    if shape is None or glyph.type.angle != page.get_rotation():
        return None
    likeness = {
        sign: float(shape.cells @ other.cells)
        for sign, other in _specimens().items()
        if max(abs(shape.width - other.width), abs(shape.height - other.height)) < _SAME_SIZE
    }
    ranked = [*sorted(likeness.values(), reverse=True), 0.0, 0.0]
    is_clear = ranked[0] >= _ALIKE and 1 - ranked[0] <= _NEARER * (1 - ranked[1])
    best = max(likeness, key=likeness.__getitem__) if is_clear else None
    return best if best and best > "\xff" and not (best.isalnum() or best >= "\ue000") else None


def _shape(page: pdfium.PdfPage, ink: Bounds, size: float) -> _Shape | None:
    import numpy as np
    from PIL import Image

    left, bottom, right, top = page.get_bbox()
    margins = ink[0] - left, ink[1] - bottom, right - ink[2], top - ink[3]
    width, height = (ink[2] - ink[0]) / size, (ink[3] - ink[1]) / size
    if min(margins) < 0 or min(width, height) * _EM < _THINNEST:
        return None
    turn = page.get_rotation() // 90
    crop: Sequence[float] = [margins[(side + turn) % 4] for side in range(4)]
    with closing(page.render(_EM / size, crop=crop, grayscale=True, draw_annots=False)) as bitmap:
        small = bitmap.to_pil().resize((_GRID, _GRID), Image.Resampling.BILINEAR)
    # With a border of paper, a solid square has a shape too.
    cells = np.pad(255 - np.asarray(small, np.float32), 2).ravel()
    cells -= cells.mean()
    return _Shape(cells / max(float(np.linalg.norm(cells)), 1.0), width, height)


@cache
def _specimens() -> dict[str, _Shape]:
    shapes: dict[str, _Shape] = {}
    with closing(pdfium.PdfDocument.new()) as document:
        for name in _FONTS:
            for code in _CODES:
                with closing(document.new_page(*[_SPECIMEN_SIDE * _EM] * 2)) as page:
                    shapes = _specimen(document, page, name, code) | shapes
    return shapes


def _specimen(
    document: pdfium.PdfDocument, page: pdfium.PdfPage, font: bytes, code: int
) -> dict[str, _Shape]:
    text = raw.FPDFPageObj_NewTextObj(document, font, _EM)
    raw.FPDFText_SetCharcodes(text, (ctypes.c_uint32 * 1)(code), 1)
    raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, _EM, _EM)
    raw.FPDFPage_InsertObject(page, text)
    with closing(page.get_textpage()) as words:
        sign = words.get_text_range()
        shape = _shape(page, words.get_charbox(0), _EM) if len(sign) == 1 else None
    return {sign: shape} if shape else {}
