"""Signs that a label for several rows was not read as one cell, so that some have the wrong one."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, around
from rulebinder.geometry.typography import EXACT
from rulebinder.tables.cell_kinds import is_line_over, is_value, reads_on
from rulebinder.tables.chart import Chart, ChartCell
from rulebinder.tables.ruling import ChartRuling, heights_across


class _Row(NamedTuple):
    label: ChartCell
    rest: Rect


def loose_labels(chart: Chart, page: MeasuredPage) -> Iterator[str]:
    labels = [line for row in chart.body for line in row[0].lines if row[0].columns == 1]
    rows = list(_rows(chart))
    if not labels or all(row.label.lines and row.label.rows == 1 for row in rows):
        return
    column, size = around(labels), chart.size
    closed = heights_across(ChartRuling(chart, page).levels, column)
    is_ruled = any(column.top < y < column.bottom for y in closed)
    alone = [row[0] for row in chart.body if row[0].lines and not any(c.lines for c in row[1:])]
    for upper, lower in pairwise(rows):
        if upper.label.rows > 1 or any(upper.rest.y < y < lower.rest.y for y in closed):
            continue
        label = lower.label if lower.label.lines else upper.label
        if upper.label.lines and lower.label.lines:
            is_loose = _may_be_one(upper, lower, is_ruled)
        elif label.lines:
            opens_group = any(0 < upper.rest.top - y < size for y in closed)
            is_loose = (opens_group and label is lower.label) or _is_between(label, upper, lower)
        else:
            label = next((cell for cell in alone if _is_between(cell, upper, lower)), label)
            # A subheading has a line of its own.
            is_loose = bool(label.lines) and lower.rest.top - upper.rest.bottom < (1 + EXACT) * size
        if is_loose:
            yield f"it is not clear which rows “{label.quoted}” labels"
            return


def _rows(chart: Chart) -> Iterator[_Row]:
    """Each row that a merged label covers has that label."""
    label, end = ChartCell(), 0
    for nth, row in enumerate(chart.body):
        if nth >= end:
            label, end = row[0], nth + row[0].rows
        if rest := [line for cell in row[1:] for line in cell.lines]:
            yield _Row(label, around(rest))


def _may_be_one(upper: _Row, lower: _Row, is_ruled: bool) -> bool:
    """Whether the labels of two rows that no rule parts may be the lines of one."""
    above, below = upper.label.lines[-1], lower.label.lines[0]
    step = lower.rest.top - upper.rest.top
    is_tighter = below.y - upper.label.lines[0].y < step - EXACT * below.size
    is_wrapped = is_line_over(above, below) and not (is_value(above) and is_value(below))
    return reads_on(above, below) or (is_wrapped and (is_tighter or is_ruled))


def _is_between(label: ChartCell, upper: _Row, lower: _Row) -> bool:
    edge = EXACT * label.lines[0].size
    is_inside = upper.rest.bottom - edge < around(label.lines).y < lower.rest.top + edge
    return is_inside and label.rows == 1
