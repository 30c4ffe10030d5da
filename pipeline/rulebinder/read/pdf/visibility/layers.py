"""What stands on a layer that is switched off.

PDFium honours layers when it paints, but does not say which are on. So each is taken away in
turn, and one whose absence changes nothing was not shown.
"""

import ctypes
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from rulebinder.read.pdf.coordinates import UprightPage
from rulebinder.read.pdf.rendering import render
from rulebinder.read.pdf.text.glyphs import address

_DPI = 50  # dots to an inch; enough for any word to change a pixel
_OBJECT_WITH_LAYER = re.compile(rb"/OC(?: \d+ 0 R|<<)")
_Layers = tuple[str | int, ...]  # the names of an object's layers, and the forms that hold it


def switched_off(page: pdfium.PdfPage, data: Callable[[], bytes]) -> list[Any]:
    """The objects on layers that do not show. `data` gives the page as a PDF of its own."""
    handles = [raw.FPDFPage_GetObject(page, i) for i in range(raw.FPDFPage_CountObjects(page))]
    groups: dict[_Layers, list[Any]] = defaultdict(list)
    for layers, handle in _layered(handles, ()):
        groups[layers].append(handle)
    suspects = [
        members
        for layers, members in groups.items()
        if any(map(_is_inked_text, members))
        and (any(isinstance(each, str) for each in layers) or _OBJECT_WITH_LAYER.search(data()))
    ]
    if not suspects:
        return []
    upright = UprightPage(page.get_bbox(), page.get_rotation())
    whole = render(page, upright, _DPI)
    off: list[Any] = []
    for members in suspects:
        set_active(members, False)
        off += members if render(page, upright, _DPI) == whole else []
        set_active(members, True)
    return off


def set_active(handles: list[Any], active: bool) -> None:
    """PDFium neither paints nor extracts an object that is not active."""
    for handle in handles:
        raw.FPDFPageObj_SetIsActive(handle, active)


def _layered(handles: list[Any], outer: _Layers) -> Iterator[tuple[_Layers, Any]]:
    for handle in handles:
        layers = (*outer, *_layer_names(handle))
        if raw.FPDFPageObj_GetType(handle) == raw.FPDF_PAGEOBJ_FORM:
            count = raw.FPDFFormObj_CountObjects(handle)
            inner = [raw.FPDFFormObj_GetObject(handle, index) for index in range(count)]
            yield from _layered(inner, (*layers, address(handle)))
        elif layers:
            yield layers, handle


def _layer_names(handle: Any) -> Iterator[str]:
    for index in range(raw.FPDFPageObj_CountMarks(handle)):
        mark = raw.FPDFPageObj_GetMark(handle, index)
        if _string(raw.FPDFPageObjMark_GetName, mark) == "OC":
            name = _string(raw.FPDFPageObjMark_GetParamStringValue, mark, b"Name")
            yield name or f"#{address(mark)}"


def _string(getter: Any, *arguments: Any) -> str:
    buffer, size = (ctypes.c_ushort * 256)(), ctypes.c_ulong()
    getter(*arguments, buffer, ctypes.sizeof(buffer), size)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")


def _is_inked_text(handle: Any) -> bool:
    """A scan's OCR leaves no mark either, and is not switched off for that."""
    return bool(
        raw.FPDFPageObj_GetType(handle) == raw.FPDF_PAGEOBJ_TEXT
        and raw.FPDFTextObj_GetTextRenderMode(handle) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
    )
