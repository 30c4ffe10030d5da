"""What a page paints besides its text: lines, filled areas, images and vector art."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from rulebinder.model.place import enclosing
from rulebinder.read.pdf.coordinates import Bounds, area, common, is_empty
from rulebinder.read.pdf.text.glyphs import address, fill_colour

_Matrix = tuple[float, float, float, float, float, float]
_Point = tuple[float, float, bool]  # x, y, and whether a straight line leads to it

_IDENTITY: _Matrix = (1, 0, 0, 1, 0, 0)
THICKEST_RULE = 3.0  # points  # points; a thicker bar is a tint
_LONGEST_PATH = 2_000  # segments; more is art, and slow to read
WHITE = 0.97  # lightness from 0 to 1; a paler fill does not show on paper
_LONGEST_CLIP = 40  # segments; a longer clip is an outline, and slow to read
_SLANT = 0.6  # points; a rule's ends may differ by rounding
_SQUARENESS = 3  # times the length of its curves, for a box with round corners


@dataclass(frozen=True, slots=True)
class Paint:
    """An area painted over whatever came before it."""

    bounds: Bounds
    order: int
    lightness: float | None  # None for an image or a gradient
    rgb: tuple[int, int, int] | None = None  # as it looks on white


@dataclass(slots=True)
class Drawings:
    rules: list[Bounds] = field(default_factory=list)
    fills: list[Paint] = field(default_factory=list)
    images: list[Paint] = field(default_factory=list)
    art: list[Bounds] = field(default_factory=list)  # curves and slanted lines
    # By the address of each text object: its place in the painting order, and its clip.
    texts: dict[int, tuple[int, Bounds]] = field(default_factory=dict)


def read_drawings(page: pdfium.PdfPage) -> Drawings:
    drawings = Drawings()
    handles = [raw.FPDFPage_GetObject(page, i) for i in range(raw.FPDFPage_CountObjects(page))]
    for order, (handle, kind, matrix, clip) in enumerate(
        _walk(handles, _IDENTITY, page.get_bbox())
    ):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            drawings.texts[address(handle)] = order, clip
            continue
        bounds = common(_bounds(handle, matrix), clip)
        if is_empty(bounds):
            continue
        if kind == raw.FPDF_PAGEOBJ_PATH:
            _add_path(drawings, handle, matrix, Paint(bounds, order, None))
        elif _is_thin(bounds) and kind != raw.FPDF_PAGEOBJ_IMAGE:
            drawings.rules.append(bounds)
        else:
            target = drawings.images if kind == raw.FPDF_PAGEOBJ_IMAGE else drawings.fills
            target.append(Paint(bounds, order, None))
    return drawings


def _walk(
    handles: list[Any], matrix: _Matrix, clip: Bounds
) -> Iterator[tuple[Any, int, _Matrix, Bounds]]:
    """Every active object, inside forms too, with its container's matrix and its clip."""
    active = ctypes.c_int()
    for handle in handles:
        if raw.FPDFPageObj_GetIsActive(handle, active) and not active.value:
            continue
        kind, own_clip = raw.FPDFPageObj_GetType(handle), _clip(handle, matrix, clip)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            count = raw.FPDFFormObj_CountObjects(handle)
            inner = [raw.FPDFFormObj_GetObject(handle, index) for index in range(count)]
            yield from _walk(inner, _matrix(handle, matrix), own_clip)
        else:
            yield handle, kind, matrix, own_clip


def _matrix(handle: Any, outer: _Matrix) -> _Matrix:
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, own)
    a, b, c, d, _, _ = outer
    return (
        own.a * a + own.b * c,
        own.a * b + own.b * d,
        own.c * a + own.d * c,
        own.c * b + own.d * d,
        *_moved(own.e, own.f, outer),
    )


def _moved(x: float, y: float, matrix: _Matrix) -> tuple[float, float]:
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def _around(points: list[tuple[float, float]]) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _bounds(handle: Any, matrix: _Matrix) -> Bounds:
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    raw.FPDFPageObj_GetBounds(handle, left, bottom, right, top)
    return _around([_moved(x.value, y.value, matrix) for x in (left, right) for y in (bottom, top)])


def _point(segment: Any, matrix: _Matrix) -> tuple[float, float]:
    x, y = ctypes.c_float(), ctypes.c_float()
    raw.FPDFPathSegment_GetPoint(segment, x, y)
    return _moved(x.value, y.value, matrix)


def _clip(handle: Any, matrix: _Matrix, clip: Bounds) -> Bounds:
    path = raw.FPDFPageObj_GetClipPath(handle)
    for index in range(raw.FPDFClipPath_CountPaths(path) if path else 0):
        count = raw.FPDFClipPath_CountPathSegments(path, index)
        if 0 < count <= _LONGEST_CLIP:
            segments = (raw.FPDFClipPath_GetPathSegment(path, index, i) for i in range(count))
            clip = common(clip, _around([_point(segment, matrix) for segment in segments]))
    return clip


def _is_thin(bounds: Bounds) -> bool:
    return min(bounds[2] - bounds[0], bounds[3] - bounds[1]) <= THICKEST_RULE


def _add_path(drawings: Drawings, handle: Any, matrix: _Matrix, whole: Paint) -> None:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(handle, filled, stroked)
    count = raw.FPDFPath_CountSegments(handle)
    if count > _LONGEST_PATH:
        drawings.art.append(whole.bounds)
        return
    lightness, opacity, _ = fill_colour(handle)
    for outline in _outlines(handle, count, _matrix(handle, matrix)):
        bounds = common(_around([point[:2] for point in outline]), whole.bounds)
        edges = _square_edges(outline)
        if is_empty(bounds):
            continue
        if edges is None:
            drawings.art.append(bounds)
            continue
        if stroked.value:
            clipped = (common(edge, whole.bounds) for edge in edges)
            drawings.rules += [edge for edge in clipped if not is_empty(edge)]
        if filled.value and opacity and area(bounds):
            if not _is_thin(bounds):
                seen = 1 - (1 - lightness) * opacity
                drawings.fills.append(Paint(bounds, whole.order, seen, _rgb(handle, opacity)))
            elif lightness < WHITE:
                drawings.rules.append(bounds)


def _rgb(handle: Any, opacity: float) -> tuple[int, int, int] | None:
    channels = [ctypes.c_uint() for _ in range(4)]
    if not raw.FPDFPageObj_GetFillColor(handle, *channels):
        return None
    red, green, blue = (round(255 - (255 - each.value) * opacity) for each in channels[:3])
    return red, green, blue


def _outlines(handle: Any, count: int, matrix: _Matrix) -> Iterator[list[_Point]]:
    outline: list[_Point] = []
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(handle, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO:
            if len(outline) > 1:
                yield outline
            outline = []
        outline.append((*_point(segment, matrix), kind == raw.FPDF_SEGMENT_LINETO))
    if len(outline) > 1:
        yield outline


def _square_edges(outline: list[_Point]) -> list[Bounds] | None:
    """The level and upright edges of a line or a box, rounded or not. None for other shapes."""
    edges, square, other = [], 0.0, 0.0
    for (x0, y0, _), (x1, y1, straight) in pairwise(outline):
        across, down = abs(x1 - x0), abs(y1 - y0)
        if straight and min(across, down) < _SLANT:
            edges.append(enclosing([(x0, y0, x0, y0), (x1, y1, x1, y1)]))
            square += across + down
        else:
            other += across + down
    return edges if square > _SQUARENESS * other else None
