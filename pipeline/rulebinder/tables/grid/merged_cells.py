"""Cells that are merged across columns or down rows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from rulebinder.geometry.shapes import TextLine, around
from rulebinder.geometry.typography import EXACT, FLUSH, HALF, LINE_WHITE
from rulebinder.tables.cell_kinds import is_terse, is_value
from rulebinder.tables.chart import ChartCell, Slots
from rulebinder.tables.find.aligned_cells import in_line
from rulebinder.tables.grid.columns import ChartColumns
from rulebinder.tables.ruling import ChartRuling, RuleLevel, heights_across

_OFF_CENTRE = 1.5  # ems; the outer columns of a span have margins that do not show
_CENTRED = 0.3  # ems; words so near the middle are not there by chance
_MANY_COLUMNS = 7  # among more, words are centred on some of them by chance
_LONGEST_VALUE = 8  # characters; a longer run of signs is a track of boxes
_TOUCH = 3.0  # points; thick lines meet at their edges, not their middles
_OFF_MIDDLE = 0.7  # ems from the middle of its rows, whose margins differ
_SPARE_ROW = 0.7  # of a row's height, that a merged cell leaves empty


class TallCell(NamedTuple):
    """A cell that the rules between several rows stop short of."""

    column: int
    top: float
    bottom: float
    lines: list[TextLine]


def span_across(cell: TextLine, free: range, columns: ChartColumns, ruling: ChartRuling) -> range:
    """The columns that the words stand for, out of the free ones round them."""
    first, last = columns.reach(cell)
    first, last = max(first, free.start), min(last, free.stop - 1)
    cores = columns.cores
    if walls := ruling.walls_at(cell.y):
        before = max((x for x in walls if x < cell.x), default=-1e9)
        after = min((x for x in walls if x > cell.x), default=1e9)
        inside = [nth for nth in free if before < cores[nth].x < after]
        free = range(min([first, *inside]), max([last, *inside]) + 1)
        if _has_all_walls(columns, ruling) and (free.start or not first):
            return free
    start = max(free.start, min(first, 1))  # the rows' labels are seldom spanned
    ranges = [range(a, b + 1) for a in range(start, first + 1) for b in range(last, free.stop)]

    def error(span: range) -> float:
        return abs((cores[span[0]].left + cores[span[-1]].right) / 2 - cell.x) / cell.size

    if walls and start > free.start and error(free) < _CENTRED < error(range(start, free.stop)):
        return free  # centred in its ruled cell, so the first column holds no labels
    if first and len(free) == len(columns) > _MANY_COLUMNS and not ruling.walls_at(cell.y):
        return range(start, free.stop)  # among so many, it is centred on some by chance
    is_flush = abs(cell.left - cores[first].left) < FLUSH * cell.size
    is_flush = is_flush and (first <= start or len(free) < len(columns))
    if first > start and error(range(start, free.stop)) < _CENTRED:
        return range(start, free.stop)
    if is_flush and columns.is_flush_left(first):
        return range(first, free.stop)
    if centred := [span for span in ranges if len(span) > 1 and error(span) < _OFF_CENTRE]:
        return max(centred, key=lambda span: (len(span), -error(span)))
    return range(first if is_flush else start, free.stop)


def span_by_blanks(
    cell: TextLine, column: int, free: range, body: Sequence[Sequence[ChartCell]]
) -> range:
    """The columns that a cell stands for where no rule shows it. `body` has the other rows.

    It is centred on blanks in columns of values, and is unlike those values or out of their line.
    """
    values = {}
    for nth in range(max(free.start, 1), free.stop):
        lines = [row[nth].lines[0] for row in body if row[nth].lines]
        terse = [line for line in lines if is_terse(line) and len(line.text) <= _LONGEST_VALUE]
        if len(terse) > max(1, len(body) / 2):
            values[nth] = terse
    if column not in values:
        return range(column, column + 1)
    middles = {nth: median(line.x for line in lines) for nth, lines in values.items()}

    def error(span: range) -> float:
        return abs((middles[span[0]] + middles[span[-1]]) / 2 - cell.x) / cell.size

    spans = [range(a, b + 1) for a in values for b in values if a <= column <= b and a < b]
    spans = [span for span in spans if set(span) <= values.keys()]
    is_in_line = any(in_line(cell, other) for other in values[column])
    centred = [span for span in spans if error(span) < _OFF_CENTRE]
    if is_terse(cell):
        spans = [] if is_in_line else centred
    else:  # columns of unequal width put the middle of a span where their words do not show it
        spans = centred or ([] if is_in_line else sorted(spans, key=error)[:1])
    return max(spans, key=lambda s: (len(s), -error(s)), default=range(column, column + 1))


def span_of_result(
    cell: TextLine, column: int, free: range, body: Sequence[Sequence[ChartCell]]
) -> range:
    """The columns of worded results that a cell stands for. `body` has the other rows.

    It is centred on the only blanks that they have, and none of them has such a result.
    """
    span, alone = range(max(free.start, 1), free.stop), range(column, column + 1)
    filled = [[row[nth] for nth in span if row[nth].lines] for row in body]
    full = [cells for cells in filled if len(cells) == len(span)]
    if len(span) < 2 or column not in span or is_terse(cell) or len(full) < 2:
        return alone
    if 2 * len(full) <= len(body) or any(1 < len(cells) < len(span) for cells in filled):
        return alone
    first, last = (median(cells[end].lines[0].x for cells in full) for end in (0, -1))
    is_centred = abs((first + last) / 2 - cell.x) < _OFF_MIDDLE * cell.size
    is_usual = any(other.text == cell.text for cells in full for other in cells)
    return span if is_centred and not is_usual else alone


def _has_all_walls(columns: ChartColumns, ruling: ChartRuling) -> bool:
    gaps = pairwise(columns.cores)
    return all(any(a.x < wall.x < b.x for wall in ruling.walls) for a, b in gaps)


def lacks_wall(
    cell: TextLine, column: int, free: range, columns: ChartColumns, ruling: ChartRuling
) -> bool:
    """Whether a rule that parts this column from an empty one leaves this line out."""
    here = ruling.walls_at(cell.y)
    for other in (column - 1, column + 1):
        if other in free:
            low, high = sorted([columns.cores[column].x, columns.cores[other].x])
            is_ruled = any(low < wall.x < high for wall in ruling.walls)
            if is_ruled and not any(low < x < high for x in here):
                return True
    return False


def row_rules(columns: ChartColumns, ruling: ChartRuling) -> list[RuleLevel]:
    """The rules between rows, if they can show a tall cell by stopping short of it."""
    return _from_wall_to_wall(ruling) if ruling.walls else _with_gaps(columns, ruling)


def _with_gaps(columns: ChartColumns, ruling: ChartRuling) -> list[RuleLevel]:
    """Rules across most columns, if one leaves out a column that is not the rows' labels."""
    crossed = [
        (level, [level.share(core.left, core.right) > HALF for core in columns.cores])
        for level in ruling.rules
    ]
    long = [(level, over) for level, over in crossed if sum(over) > HALF * len(over)]
    has_gap = any(over[0] and not all(over) for _, over in long)
    return [level for level, _ in long] if has_gap else []


def _from_wall_to_wall(ruling: ChartRuling) -> list[RuleLevel]:
    """Rules that run from one upright rule to another, or to the side. An underline does not."""
    box = ruling.box

    def is_stop(x: float, y: float) -> bool:
        return not box.left < x < box.right or any(
            abs(wall.x - x) < _TOUCH and wall.top - _TOUCH < y < wall.bottom + _TOUCH
            for wall in ruling.walls
        )

    return [
        level
        for level in ruling.rules
        if any(is_stop(part.left, part.y) and is_stop(part.right, part.y) for part in level.parts)
    ]


def take_tall(
    lines: Sequence[Slots], columns: ChartColumns, ruling: ChartRuling
) -> Iterator[TallCell]:
    """Takes each such cell's words out of the lines, which they would otherwise part or join."""
    rules = row_rules(columns, ruling) if lines else []
    top, bottom = (around(lines[end].values()) for end in (0, -1)) if rules else (None, None)
    if not (top and bottom):
        return
    rules = [level for level in rules if top.y < level.y < bottom.y]
    for column, core in enumerate(columns.cores):
        closed = heights_across(rules, core)
        for upper, lower in pairwise([top.top, *closed, bottom.bottom]):
            passed = [level.y for level in rules if upper < level.y < lower]
            own = [slots for slots in lines if column in slots and upper < slots[column].y < lower]
            cells = [slots[column] for slots in own]
            if passed and cells and _is_one_block(cells, upper, lower, len(passed) + 1):
                for slots in own:
                    del slots[column]
                yield TallCell(column, upper, lower, cells)


def _is_one_block(cells: list[TextLine], top: float, bottom: float, rows: int) -> bool:
    """A column that is simply not ruled has a cell for each row."""
    block, size = around(cells), cells[0].size
    if any(second.top - first.bottom > LINE_WHITE * size for first, second in pairwise(cells)):
        return False
    is_centred = abs(block.y - (top + bottom) / 2) < _OFF_MIDDLE * size
    # On a scan a rule may be broken, and the cell beyond it unread.
    is_first = block.top - top < size and cells[0].words[0].confidence is None
    is_short = block.height < (bottom - top) * (1 - _SPARE_ROW / rows)
    pitch = (bottom - top) / rows - EXACT * size
    is_wrapped = len(cells) > 1 and all(
        b.y - a.y < pitch and not (is_value(a) and is_value(b)) for a, b in pairwise(cells)
    )
    return (is_centred or is_first) and (is_short or (is_wrapped and len(cells) == rows))
