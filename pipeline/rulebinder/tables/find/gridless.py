"""Lines that are plainly a chart's, though its columns could not be found."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import TextLine, edges
from rulebinder.tables.cell_kinds import is_datum
from rulebinder.tables.chart import Chart, ChartCell
from rulebinder.text.lists import is_bullet

_GAP = 1.2  # ems; justified prose seldom has two such in a line
_FARTHEST = 2.0  # ems of white between two rows


def gridless_charts(
    lines: Sequence[TextLine], page: MeasuredPage
) -> Iterator[tuple[int, int, Chart]]:
    """Each with its range of lines. It has a fault, so its picture is what a reader sees."""
    for is_row, group in groupby(range(len(lines)), lambda index: _is_row(lines[index])):
        run = list(group)
        own = lines[run[0] : run[-1] + 1]
        if is_row and len(own) > 1 and own[1].top - own[0].bottom < _FARTHEST * page.em:
            rows = [[ChartCell([piece]) for piece in line.pieces(_GAP)] for line in own]
            width = max(map(len, rows))
            rows = [row + [ChartCell() for _ in range(width - len(row))] for row in rows]
            chart = Chart(*edges(own), rows, 0, faults=["its columns could not be found"])
            yield run[0], run[-1] + 1, chart


def _is_row(line: TextLine) -> bool:
    if max(line.gaps, default=0) < _GAP * line.size:
        return False
    cells = [cell for cell in line.pieces(_GAP) if not is_bullet(cell.text)]
    return len(cells) > 1 and 2 * sum(map(is_datum, cells)) > len(cells)
