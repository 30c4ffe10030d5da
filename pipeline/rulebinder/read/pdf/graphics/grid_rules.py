"""The rules of a page's grids, as pdfplumber reads them.

It snaps and joins the strokes that programs draw cell by cell, doubled or with gaps. Its parser is
slow, so it gets only pages that seem to have a grid, and those without their text and images. It
knows nothing of clipping, so a line of its own counts only if PDFium shows strokes along it.
"""

import io
import logging
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from rulebinder.model.page import Page
from rulebinder.model.place import Box, enclosing
from rulebinder.read.pdf.coordinates import Bounds, UprightPage, common, holds_centre
from rulebinder.read.pdf.graphics.drawings import THICKEST_RULE

_FEWEST_CROSSINGS = 2  # of rules that both run on; the sides of frames only meet
_MOST_RULES = 3000  # more are a map or a drawing
_RUN_ON = 5.0  # points past a crossing; a thick line's corner reaches less far
_SNAP = 2.0  # points between the strokes of one rule; the tightest rows are far taller
_FEWEST_CELLS = 4  # two rows of two
_SHOWN = 0.8  # of a line's length; the rest may be the gaps between its strokes


def has_grid(page: Page) -> bool:
    """Whether level and upright rules cross."""
    if len(page.rules) > _MOST_RULES:
        return False
    dx, dy = _RUN_ON / page.info.width, _RUN_ON / page.info.height
    levels = {round(r[1] / dy): r[1] for r in page.rules if r[2] - r[0] > dx}
    walls = {round(r[0] / dx): r[0] for r in page.rules if r[3] - r[1] > dy}

    def is_ruled(x: float, y: float, slack_x: float, slack_y: float) -> bool:
        return any(
            left - slack_x < x < right + slack_x and top - slack_y < y < bottom + slack_y
            for left, top, right, bottom in page.rules
        )

    crossings = (
        all(is_ruled(x + way * dx, y, 0, dy / 2) for way in (-1, 1))
        and all(is_ruled(x, y + way * dy, dx / 2, 0) for way in (-1, 1))
        for x in walls.values()
        for y in levels.values()
    )
    return all(any(crossings) for _ in range(_FEWEST_CROSSINGS))


def with_grid_rules(rules: list[Box], data: bytes, upright: UprightPage) -> list[Box]:
    """The rules, with the strokes of each grid made whole lines. `data` is the page as a PDF."""
    width, height = upright.size
    dx, dy = _SNAP / width, _SNAP / height

    def length(box: Box) -> float:
        return max((box[2] - box[0]) * width, (box[3] - box[1]) * height)

    kept, whole = dict.fromkeys(rules), []
    for line in map(upright.box, _grid_lines(data)):
        reach = line[0] - dx, line[1] - dy, line[2] + dx, line[3] + dy
        strokes = [r for r in rules if holds_centre(reach, r) and common(r, reach) == r]
        if sum(map(length, strokes)) > _SHOWN * length(line):
            whole.append(enclosing(strokes))
            for stroke in strokes:
                kept.pop(stroke, None)
    return [*kept, *whole]


def _grid_lines(data: bytes) -> Iterator[Bounds]:
    import pdfplumber

    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    settings = {"snap_tolerance": _SNAP, "join_tolerance": 2 * _SNAP, "edge_min_length": _RUN_ON}
    try:
        with pdfplumber.open(_paths_only(data)) as document:
            page = document.pages[0]
            finder = page.filter(_is_stroke).debug_tablefinder(settings)
    except Exception:  # its errors share no base class
        return  # PDFium's strokes serve
    grids = [table.bbox for table in finder.tables if len(table.cells) >= _FEWEST_CELLS]
    for edge in finder.edges:
        left, top, right, bottom = box = edge["x0"], edge["top"], edge["x1"], edge["bottom"]
        if any(holds_centre(grid, box) for grid in grids):
            yield left, page.height - bottom, right, page.height - top


def _is_stroke(shape: dict[str, Any]) -> bool:
    """The edge of a tint is no rule."""
    return bool(shape.get("stroke")) or min(shape["width"], shape["height"]) <= THICKEST_RULE


def _paths_only(data: bytes) -> io.BytesIO:
    """The page without its text and images, unturned, and measured from the PDF's own origin."""
    with closing(pdfium.PdfDocument(data)) as document, closing(document[0]) as page:
        for item in list(page.get_objects([raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_IMAGE], 1)):
            page.remove_obj(item)
            item.close()
        page.gen_content()
        page.set_rotation(0)
        page.set_mediabox(0, 0, *page.get_size())
        document.save(stripped := io.BytesIO())
    return stripped
