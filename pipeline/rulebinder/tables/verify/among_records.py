"""What stands in and around a table on its page, and should have been in its cells."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulebinder.model.place import Box
from rulebinder.model.record import Record
from rulebinder.tables.verify.in_cells import lacks_header, spread

# Fractions of the page.
_REACH = 0.06  # the widest gap between two parts of one chart
_WIDEST_STRIP = 0.1  # a column of labels that was taken for a picture
_SHARE_INSIDE = 0.5  # of a box; with more in a table's frame, it stands in the table


class Placed(NamedTuple):
    record: Record
    box: Box


class Stray(NamedTuple):
    """A part of the chart that is not in its table."""

    fault: str
    box: Box


def strays(table: Placed, page: Sequence[Placed]) -> Iterator[Stray]:
    tables = {record.id for record, _ in page if record.table}
    for other in page:
        record = other.record
        if record is table.record:
            continue
        if record.table:
            if _runs_on(table, other) or _runs_on(other, table):
                yield Stray("it may be one part of a chart that was cut in two", other.box)
        elif record.text and record.parent not in tables and _is_left_out(other, table.box):
            yield Stray("words in its frame are in no cell", other.box)


def tables_in(frame: Box, page: Sequence[Placed]) -> Iterator[Record]:
    for record, box in page:
        if record.table and _shared(box, frame, 0) * _shared(box, frame, 1) > _SHARE_INSIDE:
            yield record


def _runs_on(upper: Placed, lower: Placed) -> bool:
    """Whether the lower table goes on with the upper one's columns, under no headings."""
    first, second = upper.record.table, lower.record.table
    return bool(
        first
        and second
        and len(first.header) == len(second.header)
        and upper.box[1] < lower.box[1] <= upper.box[3] + _REACH
        and _shared(lower.box, upper.box, 0) > _SHARE_INSIDE
        and not lower.record.title
        and lacks_header(spread(lower.record))
    )


def _is_left_out(other: Placed, table: Box) -> bool:
    """A passage's box may enclose a chart that interrupts it, so only one inside counts."""
    box = other.box
    if _shared(box, table, 0) * _shared(box, table, 1) > _SHARE_INSIDE and _is_smaller(box, table):
        return True
    is_strip = other.record.kind == "figure" and box[2] - box[0] <= _WIDEST_STRIP
    is_beside = box[0] <= table[2] and table[0] - box[2] <= _REACH
    return is_strip and is_beside and _shared(table, box, 1) > _SHARE_INSIDE


def _is_smaller(box: Box, other: Box) -> bool:
    return box[3] - box[1] < other[3] - other[1]


def _shared(box: Box, other: Box, axis: int) -> float:
    """The share of the box's width (axis 0) or height (1) that the other spans too."""
    common = min(box[axis + 2], other[axis + 2]) - max(box[axis], other[axis])
    return common / (box[axis + 2] - box[axis]) if common > 0 else 0.0
