"""Lines that are plainly a chart's, though its columns could not be found."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rulebinder.sheet import Sheet, wording
from rulebinder.sheet.geometry import Line, edges
from rulebinder.tables.chart import Cell, Chart
from rulebinder.tables.likeness import is_datum

_GAP = 1.2  # ems; justified prose seldom has two such in a line
_FARTHEST = 2.0  # ems of white between two rows


def loose_charts(lines: Sequence[Line], sheet: Sheet) -> Iterator[tuple[int, int, Chart]]:
    """Each with its range of lines. It has a fault, so its picture is what a reader sees."""
    for is_row, group in groupby(range(len(lines)), lambda index: _is_row(lines[index])):
        run = list(group)
        own = lines[run[0] : run[-1] + 1]
        if is_row and len(own) > 1 and own[1].top - own[0].bottom < _FARTHEST * sheet.em:
            rows = [[Cell([piece]) for piece in line.pieces(_GAP)] for line in own]
            width = max(map(len, rows))
            rows = [row + [Cell() for _ in range(width - len(row))] for row in rows]
            chart = Chart(*edges(own), rows, 0, faults=["its columns could not be found"])
            yield run[0], run[-1] + 1, chart


def _is_row(line: Line) -> bool:
    if max(line.gaps, default=0) < _GAP * line.size:
        return False
    cells = [cell for cell in line.pieces(_GAP) if not wording.is_bullet(cell.text)]
    return len(cells) > 1 and 2 * sum(map(is_datum, cells)) > len(cells)
