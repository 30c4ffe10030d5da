"""Reading order: a page is cut at its tallest gutter, and each piece again, down to columns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from rulebinder.geometry.shapes import Rect, TextLine, around, rows
from rulebinder.geometry.text_cues import opens_lower
from rulebinder.geometry.typography import EXACT, HALF, HEADING_TYPE, TALL_COLUMN
from rulebinder.layout.barriers import cut_by_barriers, heading_barriers
from rulebinder.layout.gutters import Channel, Row, channels, is_chart_row, is_gutter
from rulebinder.layout.parts import Chart, Figure

_DEEPEST_CUT = 24  # levels; it bounds the time that a page of scattered words takes
_LONGEST_CAPTION = 6  # words in a line
_FULL_WIDTH = 0.7  # of the text's width; a wider figure leaves no room for a column
_LABEL_WIDTH = 4  # ems; white nearer to the left edge follows labels that hang
_AS_TALL = 0.95  # of the tallest gutter's height; those of one page differ by a line or two
_WALLED = 0.9  # of a gutter's height; a rule so long proves it
_AID_HEADING = 1.5  # times the text's size; a chart's own title is smaller
_MOST_TRIED = 40  # channels, tallest first; the rest are gaps between words


def find_columns(
    items: Sequence[Rect],
    em: float,
    usual: Sequence[float],
    barriers: Sequence[Rect],
    depth: int = 0,
) -> Iterator[list[Rect]]:
    """The items of each column. Text flows round figures, so only the widest close a gutter."""
    table = rows_of(items)
    placed = {item for row in table for item in row}
    figures = [item for item in items if item not in placed]
    if table and not depth:
        barriers = [*barriers, *heading_barriers(table, figures, em)]
    gutter = find_gutter(table, em, usual, barriers, figures) if depth < _DEEPEST_CUT else None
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
    for figure in figures:
        crosses = figure.left < gutter.left - 2 * em and figure.right > gutter.right + 2 * em
        if (top and figure.y < top) or (crosses and figure.y < span.top):
            above.append(figure)
        elif (bottom and figure.y > bottom) or (crosses and figure.y > span.bottom):
            below.append(figure)
        else:
            (left if figure.x < gutter.x else right).append(figure)
    if span.height > TALL_COLUMN * em:  # shorter columns above and below may follow it
        usual = [*usual, gutter.right - 3]
    for piece in pieces:
        yield from find_columns(piece, em, usual, barriers, depth + 1)


def rows_of(items: Sequence[Rect]) -> list[Row]:
    """Phrases by their lines. A panel, a chart or a figure of full width is a row of its own."""
    lines = [item for item in items if isinstance(item, TextLine)]
    table: list[Row] = [list(row) for row in rows(lines)]
    for item in items:
        if isinstance(item, Figure):
            clear = all(item.shared_height(line) < HALF * line.height for line in lines)
            if lines and clear and item.width > _FULL_WIDTH * around(lines).width:
                table.append([item])
        elif not (isinstance(item, TextLine) or _is_island(item, lines)):
            table.append([item])
    return sorted(table, key=lambda row: row[0].y)


def _is_island(item: Rect, lines: Sequence[TextLine]) -> bool:
    """Whether text runs down both its sides, as round a sidebar that sits astride a gutter."""
    beside = [line for line in lines if item.top < line.y < item.bottom]
    return min(sum(b.x < item.left for b in beside), sum(b.x > item.right for b in beside)) > 1


def gutters_across(phrases: Sequence[TextLine], em: float) -> Iterator[Channel]:
    """A page's main gutters, from left to right."""
    while gutter := find_gutter(table := rows_of(phrases), em):
        yield gutter
        beside = (item for row in table[gutter.first : gutter.end] for item in row)
        phrases = [item for item in beside if isinstance(item, TextLine) and item.x > gutter.x]


def find_gutter(
    table: Sequence[Row],
    em: float,
    usual: Sequence[float] = (),
    barriers: Sequence[Rect] = (),
    figures: Sequence[Rect] = (),
) -> Channel | None:
    if len(table) < 2:
        return None
    box = around(item for row in table for item in row)
    boxes = [around(row) for row in table]

    def height(channel: Channel) -> float:
        return around(boxes[channel.first : channel.end]).height

    def is_inside(channel: Channel) -> bool:
        return box.left + _LABEL_WIDTH * em < channel.right and channel.left < box.right - 2 * em

    whole = filter(is_inside, channels(table, box, em))
    stretches = (
        part for channel in whole for part in cut_by_barriers(channel, table, barriers, em)
    )
    # A tall sidebar gives one height to every channel beside it; the most rows then win.
    found = sorted(
        dict.fromkeys(stretches), key=lambda c: (height(c), c.end - c.first), reverse=True
    )
    gutters: list[Channel] = []
    for channel in found[:_MOST_TRIED]:
        if gutters and height(channel) < _AS_TALL * height(gutters[0]):
            break
        if is_gutter(channel, table, em, usual) and not _parts_captions(channel, table, figures):
            gutters.append(channel)
    if not gutters:
        return None
    clear = [c for c in gutters if not any(f.left < c.left < c.right < f.right for f in figures)]
    gutters = clear or gutters
    leftmost = min(channel.right for channel in gutters)
    gutter = next(channel for channel in gutters if channel.left < leftmost)
    if not any(
        gutter.left < wall.x < gutter.right and wall.height > _WALLED * height(gutter)
        for wall in barriers
    ):
        gutter = _clear_of_charts(gutter, table)
    return _trimmed(gutter, table, boxes, em)


def _parts_captions(channel: Channel, table: Sequence[Row], figures: Sequence[Rect]) -> bool:
    """Whether it runs through pictures, between nothing but their captions. Those read by rows."""
    beside = [item for row in table[channel.first : channel.end] for item in row]
    span = around(beside)
    crossing = (f for f in figures if f.left < channel.left and channel.right < f.right)
    return any(span.top < figure.y < span.bottom for figure in crossing) and all(
        isinstance(item, TextLine)
        and len(item.tokens) <= _LONGEST_CAPTION
        and not opens_lower(item.text)
        for item in beside
    )


def _clear_of_charts(gutter: Channel, table: Sequence[Row]) -> Channel:
    """A chart that spans the columns may happen to leave the gutter white."""
    stretches, first = [], gutter.first
    # The rows just outside count too: a rule may part a chart from its header or its last row.
    indices = range(max(gutter.first - 2, 0), min(gutter.end + 2, len(table)))
    for is_chart, run in groupby(indices, lambda index: is_chart_row(table[index], gutter)):
        chart = list(run)
        goes_on = chart[0] < gutter.first or chart[-1] >= gutter.end
        if (
            is_chart
            and len(chart) > 2
            and (goes_on or _stands_clear(table, chart[0], chart[-1] + 1))
        ):
            stretches.append(replace(gutter, first=first, end=max(chart[0], first)))
            first = chart[-1] + 1
    stretches.append(replace(gutter, first=first))
    longest = max(stretches, key=lambda stretch: stretch.end - stretch.first)
    return longest if longest.end - longest.first > 1 else gutter


def _stands_clear(table: Sequence[Row], first: int, end: int) -> bool:
    """Whether white runs right across the page above and below these rows."""
    return all(
        around(table[index]).top - around(table[index - 1]).bottom > HALF * table[first][0].height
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
        end = max(tail, key=lambda index: white[index] + EXACT * em * (index == gutter.end))
        if end - 1 > two_sided[-1] and _is_heading(table[end - 1], em):  # it ends no column
            end -= 1
    if first > 0:
        head = range(first, min(two_sided[0], first + 3) + 1)
        first = max(head, key=lambda index: white[index])
    elif _heads_charts(table, em):
        first = 1
    return replace(gutter, first=first, end=end) if end - first > 1 else gutter


def _heads_charts(table: Sequence[Row], em: float) -> bool:
    """A page's own heading may stand clear of the charts under it, and is read before them."""
    first, second = table[0][0], table[1][0]
    is_large = len(table[0]) == 1 and isinstance(first, TextLine) and first.size > _AID_HEADING * em
    has_chart = any(isinstance(row[0], Chart) for row in table[1:3])  # a title may come first
    return is_large and has_chart and first.bottom < second.top


def _is_heading(row: Row, em: float) -> bool:
    return all(
        isinstance(item, TextLine) and (item.bold or item.size > HEADING_TYPE * em) for item in row
    )
