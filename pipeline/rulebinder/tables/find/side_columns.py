"""Whether words that stand beside a chart's rows are more of its columns."""

from collections.abc import Collection, Sequence
from typing import Literal

from rulebinder.geometry import text_cues
from rulebinder.geometry.shapes import Rect, TextLine, around, lines_of
from rulebinder.geometry.typography import MOST, NEARLY_ALL
from rulebinder.tables.cell_kinds import is_fragment, is_terse, kind_of
from rulebinder.tables.find.aligned_cells import are_level, in_line
from rulebinder.text.lists import is_bullet

_IN_STEP = 0.6  # of a chart's rows
_MARKED_REACH = 5.0  # ems from a chart's rules or bands to labels that they leave out

_Side = Literal["column", "other", "unclear"]
_TEXT_REACH = 5  # ems over a chart, in which text shows that a column is prose
_TORN_ONE_IN = 3  # lines; with so many fragments, a column is prose
_HEADING_REACH = 3  # ems over the first row, where its headings stand
_AS_NEAR = 1.5  # times a chart's widest gap; its own next column would stand no further


def widened(
    box: Rect,
    cells: Sequence[TextLine],
    phrases: Sequence[TextLine],
    others: Collection[TextLine],
    marked: bool,
) -> Rect | None:
    """The box with all its columns. None if text beside it may be one, which white cannot tell.

    `others` are known to be another chart's. If `marked`, the box is that of rules or bands.
    """
    rows = lines_of(cells)
    for way in (-1, 1):
        while column := _next_column(box, phrases, way):
            side = _judge(column, box, rows, phrases, others, marked)
            if side == "unclear" and not marked:
                return None
            if side != "column":
                break
            reach = around(column)
            box = Rect(min(box.left, reach.left), box.top, max(box.right, reach.right), box.bottom)
    return box


def _next_column(box: Rect, phrases: Sequence[TextLine], way: int) -> list[TextLine]:
    beside = [
        p
        for p in phrases
        if box.top < p.y < box.bottom and p.shared_width(box) <= 0 and way * (p.x - box.x) > 0
    ]
    nearest = max(beside, key=box.shared_width, default=None)
    return [p for p in beside if nearest and (p.shared_width(nearest) > 0 or in_line(p, nearest))]


def _judge(
    column: list[TextLine],
    box: Rect,
    rows: list[TextLine],
    phrases: Sequence[TextLine],
    others: Collection[TextLine],
    marked: bool,
) -> _Side:
    reach, size = around(column), rows[0].size
    if 2 * sum(phrase in others for phrase in column) >= len(column):
        return "other"
    if marked and not reach.is_near(box, _MARKED_REACH * size + (reach.x < box.x) * box.width / 3):
        return "other"
    level = [p for p in column if any(are_level(p, row) for row in rows)]
    in_step = len(level) >= _IN_STEP * len(rows)
    over = [p for p in phrases if p.shared_width(reach) > 0 >= p.shared_width(box)]
    above = [p for p in over if box.top - _TEXT_REACH * size < p.y < box.top]
    is_torn = _TORN_ONE_IN * sum(map(is_fragment, column)) > len(column)
    if is_torn or any(kind_of(p) == "prose" or is_bullet(p.text) for p in column):
        starts = [p for p in column if not text_cues.opens_lower(p.text)]
        is_own = len(starts) <= len(rows) + 1 and not any(kind_of(p) == "prose" for p in above)
        own_gap = max(gap for row in rows for gap in [size, *row.gaps])
        is_near = reach.is_near(box, _AS_NEAR * own_gap + size)
        return "unclear" if in_step or is_own or is_near else "other"
    if marked and reach.x > box.x and not all(map(is_terse, column[1:] or column)):
        return "other"
    middle = column[len(column) // 2]
    if sum(in_line(middle, phrase) for phrase in column) < MOST * len(column):
        return "unclear" if in_step else "other"
    if in_step and len(level) >= NEARLY_ALL * len(column):
        return "column"
    # A sparse column, or labels between the rows that they span, still has its heading.
    heads = [
        p
        for p in phrases
        if box.top - _HEADING_REACH * size < p.y < rows[0].bottom and box.shared_width(p) > 0
    ]
    tops = [
        p
        for p in over
        if box.top - _HEADING_REACH * size < p.y < rows[0].bottom and kind_of(p) != "prose"
    ]
    is_headed = any(are_level(top, head) for top in tops for head in heads)
    if is_headed and len(column) <= len(rows):
        return "column"
    return "unclear" if not above and len(column) > 1 else "other"
