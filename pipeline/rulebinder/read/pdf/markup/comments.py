"""Notes and typed-in text that someone has added to a page as annotations."""

import ctypes
import re
from collections.abc import Iterator
from html import unescape
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from rulebinder.model.finding import Finding
from rulebinder.model.place import Box, Place, merge_places
from rulebinder.read.pdf.coordinates import UprightPage

_WITHOUT_WORDING = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)
_REMEDY = "Nothing, unless it corrects a rule: then make the fix in fixes.toml."
_TAG = re.compile("<[^<>]*>")  # of a comment that is kept as rich text alone


def comments(
    page: pdfium.PdfPage, upright: UprightPage, file: str, number: int
) -> Iterator[Finding]:
    """They are not the book's text, but they may be its owner's corrections."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, rect = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        wording = _value(annotation, b"V" if kind == raw.FPDF_ANNOT_WIDGET else b"Contents")
        wording = wording or " ".join(unescape(_TAG.sub(" ", _value(annotation, b"RC"))).split())
        raw.FPDFAnnot_GetRect(annotation, rect)
        raw.FPDFPage_CloseAnnot(annotation)
        if kind not in _WITHOUT_WORDING and wording not in ("", "Off"):
            box = upright.box((rect.left, rect.bottom, rect.right, rect.top))
            yield Finding(
                code="pdf-comment",
                message=f"Page {number} has a comment, which is not part of its text: {wording}",
                remedy=_REMEDY,
                place=merge_places([Place(file, number, box)])[0],
            )


def unplaced_strokes(strokes: list[Box], file: str, number: int) -> Iterator[Finding]:
    """Strike-outs over a scan, whose words OCR reads without them."""
    for box in strokes:
        yield Finding(
            code="pdf-comment",
            message=f"Page {number} has a comment that strikes out some of its words",
            remedy=_REMEDY,
            place=merge_places([Place(file, number, box)])[0],
        )


def _value(annotation: Any, key: bytes) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = ctypes.create_string_buffer(size)
    raw.FPDFAnnot_GetStringValue(
        annotation, key, ctypes.cast(buffer, ctypes.POINTER(ctypes.c_ushort)), size
    )
    return " ".join(buffer.raw[:-2].decode("utf-16-le", "replace").split())
