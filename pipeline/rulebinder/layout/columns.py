"""Reading order: a page is cut at its tallest gutter, and each piece again, down to columns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from rulebinder.layout.geometry import Line, Rect, around, rows
from rulebinder.layout.gutters import Channel, Row, channels, is_chart_row, is_gutter
from rulebinder.layout.parts import Figure

_DEEPEST_CUT = 12


def find_columns(
    items: Sequence[Rect], em: float, usual: Sequence[float] = (), depth: int = 0
) -> Iterator[list[Rect]]:
    """The items of each column. Text flows round figures, so they close no gutter."""
    table = rows_of(items)
    gutter = find_gutter(table, em, usual) if depth < _DEEPEST_CUT else None
    if gutter is None:
        if items:
            yield list(items)
        return
    pieces: list[list[Rect]] = [[], [], [], []]
    above, left, right, below = pieces
    for index, row in enumerate(table):
        for item in row:
            beside = left if item.x < gutter.x else right
            (above if index < gutter.first else below if index >= gutter.end else beside).append(
                item
            )
    top = max((item.bottom for item in above), default=None)
    bottom = min((item.top for item in below), default=None)
    span = around(left + right)
    for figure in (item for item in items if isinstance(item, Figure)):
        crosses = figure.left < gutter.left - 2 * em and figure.right > gutter.right + 2 * em
        if (top and figure.y < top) or (crosses and figure.y < span.top):
            above.append(figure)
        elif (bottom and figure.y > bottom) or (crosses and figure.y > span.bottom):
            below.append(figure)
        else:
            (left if figure.x < gutter.x else right).append(figure)
    for piece in pieces:
        yield from find_columns(piece, em, usual, depth + 1)


def rows_of(items: Sequence[Rect]) -> list[Row]:
    """Phrases by their lines; a panel or a rule is a row of its own."""
    table: list[Row] = [list(row) for row in rows(i for i in items if isinstance(i, Line))]
    table += [[item] for item in items if not isinstance(item, Line | Figure)]
    return sorted(table, key=lambda row: row[0].y)


def find_gutter(table: Sequence[Row], em: float, usual: Sequence[float]) -> Channel | None:
    if len(table) < 2:
        return None
    box = around(item for row in table for item in row)
    boxes = [around(row) for row in table]

    def height(channel: Channel) -> float:
        return around(boxes[channel.first : channel.end]).height

    def is_inside(channel: Channel) -> bool:
        return box.left + 4 * em < channel.right and channel.left < box.right - 2 * em

    found = sorted(filter(is_inside, channels(table, box, em)), key=height, reverse=True)
    gutters: list[Channel] = []
    for channel in found[:40]:
        if gutters and height(channel) < 0.95 * height(gutters[0]):
            break
        if is_gutter(channel, table, em, usual):
            gutters.append(channel)
    if not gutters:
        return None
    gutter = _clear_of_charts(min(gutters, key=lambda channel: channel.left), table)
    return _trimmed(gutter, table, boxes, em)


def _clear_of_charts(gutter: Channel, table: Sequence[Row]) -> Channel:
    """A chart that spans the columns may happen to leave the gutter white."""
    stretches, first = [], gutter.first
    indices = range(gutter.first, gutter.end)
    for is_chart, run in groupby(indices, lambda index: is_chart_row(table[index], gutter)):
        chart = list(run)
        if is_chart and len(chart) > 2 and _stands_clear(table, chart[0], chart[-1] + 1):
            stretches.append(replace(gutter, first=first, end=chart[0]))
            first = chart[-1] + 1
    stretches.append(replace(gutter, first=first))
    longest = max(stretches, key=lambda stretch: stretch.end - stretch.first)
    return longest if longest.end - longest.first > 1 else gutter


def _stands_clear(table: Sequence[Row], first: int, end: int) -> bool:
    """Whether white runs right across the page above and below these rows."""
    return all(
        around(table[index]).top - around(table[index - 1]).bottom > 0.5 * table[first][0].height
        for index in (first, end)
        if 0 < index < len(table)
    )


def _trimmed(gutter: Channel, table: Sequence[Row], boxes: list[Rect], em: float) -> Channel:
    """Without the short lines at its ends that belong to the wide text above or below."""
    lowest = list(accumulate((box.bottom for box in boxes), max))
    white = [0.0] + [box.top - bottom for box, bottom in zip(boxes[1:], lowest, strict=False)]
    two_sided = [i for i in range(gutter.first, gutter.end) if boxes[i].right > gutter.right]
    if not two_sided:
        return gutter
    first, end = gutter.first, gutter.end
    if end < len(table):
        tail = range(max(two_sided[-1] + 1, end - 3), end + 1)
        end = max(tail, key=lambda index: white[index] + 0.2 * em * (index == gutter.end))
    if first > 0:
        head = range(first, min(two_sided[0], first + 3) + 1)
        first = max(head, key=lambda index: white[index])
    return replace(gutter, first=first, end=end) if end - first > 1 else gutter
