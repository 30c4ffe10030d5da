"""The rows of text nearest to a page's top and foot."""

import re
from dataclasses import dataclass

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine, around, lines_of, rows
from rulebinder.geometry.typography import FLUSH, WIDE_GAP
from rulebinder.text.page_numbers import running_head_key

NEARBY_PAGES = 4  # on each side; enough to see a head that alternates twice
RUNNING = 0.35  # of the pages; a head that alternates is on half, less the covers
EDGE = 0.05  # of the page's height; no text is set so near the edge
PART_GAP = 3.0  # ems between the left, middle and right parts of a running head
_DEEPEST_MARGIN = 0.25  # of the height, for a small page printed on a large sheet
_MOST_ROWS = 4  # lines at each edge; a head, a rule's number and an imprint fit in them
_SIZE_SLACK = 0.25  # of a line's size; OCR measures type roughly
_SCAN_DRIFT = 2.5  # ems; pages lie differently on a scanner


@dataclass(slots=True, eq=False)
class Edge:
    """One row of text near the top or the bottom of a page."""

    page: int
    at_top: bool
    phrases: list[TextLine]
    line: TextLine
    white: float  # between it and the next row inwards, in ems
    key: str  # its letters, which a changing page number leaves alone
    numbers: list[int]
    inner: list[list[TextLine]]  # the next two rows inwards


def edges_of(page: MeasuredPage, index: int, at_top: bool) -> list[Edge]:
    table = list(rows(p for p in page.phrases if not p.angle))
    table = table if at_top else table[::-1]
    edges = []
    for nth, row in enumerate(table[:_MOST_ROWS], 1):
        inner = table[nth : nth + 2]
        (line,) = (
            lines_of(row) if len(row) == 1 else [TextLine.of(t for p in row for t in p.tokens)]
        )
        if depth_of(line, page, at_top) > _DEEPEST_MARGIN:
            break
        white = -line.shared_height(around(inner[0])) / page.em if inner else 99.0
        key = running_head_key(line.text)
        ends = [p for piece in line.pieces(WIDE_GAP) for p in (piece.tokens[0], piece.tokens[-1])]
        numbers = [
            int(t.text.strip("-–—[]()"))
            for t in ends
            if re.fullmatch(r"[-–—\[(]?[1-9]\d{0,2}[-–—\])]?", t.text)
        ]
        numbers += [
            int(n) for n in re.findall(r"(?i)(?:page|seite|[-–—]) ?([1-9]\d{0,2})(?!\d)", line.text)
        ]
        edges.append(Edge(index, at_top, row, line, white, key, numbers, inner))
    return edges


def depth_of(line: Rect, page: MeasuredPage, at_top: bool) -> float:
    depth = line.y / page.box.height
    return depth if at_top else 1 - depth


def is_level(edge: Edge, other: Edge, page: MeasuredPage) -> bool:
    reach = (_SCAN_DRIFT if page.scanned else FLUSH) * page.em
    alike = abs(other.line.size - edge.line.size) < _SIZE_SLACK * edge.line.size
    return alike and other.at_top == edge.at_top and abs(other.line.y - edge.line.y) < reach


def counts_on(edge: Edge, other: Edge) -> bool:
    """A scan may hold two pages."""
    step = other.page - edge.page
    return any(n + pages * step in other.numbers for n in edge.numbers for pages in (1, 2))
