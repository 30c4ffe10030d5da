"""The lines of one chart become its title, headings, cells and notes."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from rulebinder.geometry import text_cues
from rulebinder.geometry.fills import PAPER, differ
from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import TextLine, around, edges
from rulebinder.tables.cell_kinds import could_be_title, is_terse, is_title
from rulebinder.tables.chart import Chart, ChartCell, Slots
from rulebinder.tables.grid.columns import ChartColumns
from rulebinder.tables.grid.continuations import fold_width, run_on
from rulebinder.tables.grid.headers import count_header, header_rows
from rulebinder.tables.grid.merged_cells import (
    TallCell,
    lacks_wall,
    partial_rules,
    span_across,
    span_by_blanks,
    take_centred_labels,
    take_tall,
)
from rulebinder.tables.grid.rows import Row, find_rows, middle
from rulebinder.tables.ruling import Ruling

_TITLE_GAP = 1.5  # ems between a title and what else shares its line
_MIXED_TYPE = 1.7  # the largest type over the smallest, more than a chart's cells have
_MOST_ASTRAY = 0.3  # of the cells
_FAINTEST_GROUND = 20  # levels of 255; a paler tint only guides the eye
_FAINTEST_SCANNED = 45  # paper yellows, and light is uneven


def read_grid(lines: Sequence[TextLine], page: MeasuredPage) -> Chart | None:
    """None, unless the lines make two rows of two columns."""
    whole = around(lines)
    title, rest = _title_of(lines, Ruling(whole, page))
    if len(rest) < 2:
        return None
    ruling = Ruling(around(rest), page)
    columns = ChartColumns(rest, ruling.walls)
    while len(rest) > 2 and _heads_all(rest[0], columns, is_titled=bool(title)):
        title.append(rest.pop(0))
    notes = _take_notes(rest, columns)
    if len(rest) < len(lines):
        ruling = Ruling(around(rest), page)
        columns = ChartColumns(rest, ruling.walls)
    slotted = [dict(columns.slots(line)) for line in rest]
    if sum(len(slots) > 1 for slots in slotted) < 2:
        return None
    count = count_header(slotted, columns, ruling)
    if count > 1 and sum(len(slots) > 1 for slots in slotted[count:]) > 2:
        # Headings that span would blur the columns, which the last of them and the body show.
        lower = ChartColumns(rest[count - 1 :], ruling.walls)
        if len(lower) >= len(columns):
            columns, slotted = lower, [dict(lower.slots(line)) for line in rest]
    head = header_rows(slotted[:count], columns, ruling)
    size = fold_width(head[0]) if len(head) == 1 else 0
    if size and (chart := _unfolded(slotted, range(0, len(columns), size), page)):
        chart.left, chart.top, chart.right, chart.bottom = edges([whole])
        chart.title, chart.notes = title + chart.title, chart.notes + notes
        return chart
    rows = [*head, *_body(slotted[count:], columns, ruling)]
    if len(rows) < 2:
        return None
    _paint(rows, page)
    chart = Chart(*edges([whole]), rows, len(head), title, notes)
    if _is_scattered(chart, columns, ruling):
        chart.faults.append("its cells are not in line, so it may be a diagram")
    return chart


def _is_scattered(chart: Chart, columns: ChartColumns, ruling: Ruling) -> bool:
    cells = [
        (n, c.lines[0])
        for row in chart.body
        for n, c in enumerate(row)
        if c.lines and c.columns == 1
    ]
    sizes = [line.size for _, line in cells if line.words[0].confidence is None]
    if sizes and max(sizes) > _MIXED_TYPE * min(sizes):
        return True
    astray = sum(not columns.aligns(line, column) for column, line in cells)
    return not ruling.walls and len(chart.body) > 1 and astray > _MOST_ASTRAY * len(cells)


def _unfolded(lines: Sequence[Slots], starts: range, page: MeasuredPage) -> Chart | None:
    """Parts that stand side by side go one under another, if each takes up where the last ends."""
    whole = None
    for start in starts:
        own = ([c for n, c in slots.items() if start <= n < start + starts.step] for slots in lines)
        part = read_grid(
            [TextLine.of(t for c in cells for t in c.tokens) for cells in own if cells], page
        )
        if not part or (whole and not run_on(whole, part)):
            return None
        whole = whole or part
    return whole


def _title_of(lines: Sequence[TextLine], ruling: Ruling) -> tuple[list[TextLine], list[TextLine]]:
    """A title may share its line with a heading over the columns on the right."""
    size = median(line.size for line in lines)
    title: list[TextLine] = []
    rest = list(lines)
    while len(rest) > 2 and not ruling.walls_at(rest[0].y):
        first, *others = rest[0].pieces(_TITLE_GAP)
        if len(others) > 1 or len(first.pieces(1.2)) > 2 or not is_title(first, size):
            break
        if others and (len(first.tokens) < 2 or abs(others[0].size - first.tokens[0].size) < 0.5):
            break
        title.append(first)
        rest[:1] = others
        if others:
            break
    return title, rest


def _heads_all(line: TextLine, columns: ChartColumns, is_titled: bool) -> bool:
    """Whether the line is a title: alone, and over the rows' labels or the chart's middle."""
    slots = columns.slots(line)
    if len(slots) > 1 or len(columns) < 2 or not could_be_title(line):
        return False
    if 0 in slots:
        return columns.spans(line) or line.right > columns.cores[0].right + line.size
    if is_titled or (len(columns) > 4 and not line.text.isupper()):
        return False  # it names the axis
    left, second, right = columns.cores[0].left, columns.cores[1].left, columns.cores[-1].right
    off_centre = abs(line.x - (left + right) / 2)
    return off_centre < min(abs(line.x - (second + right) / 2), 0.6 * line.size)


def _take_notes(lines: list[TextLine], columns: ChartColumns) -> list[TextLine]:
    """The last lines, from one that opens with a note's mark or runs on from the first column."""
    start = len(lines)
    for index in range(len(lines) - 1, 1, -1):
        line = lines[index]
        if list(columns.slots(line)) != [0]:
            break
        if columns.spans(line) or text_cues.opens_note(line.text):
            start = index
    notes = lines[start:]
    del lines[start:]
    return notes


def _body(lines: list[Slots], columns: ChartColumns, ruling: Ruling) -> list[list[ChartCell]]:
    tall = list(take_tall(lines, columns, ruling)) or take_centred_labels(lines)
    heights = sorted({*ruling.heights, *(level.y for level in partial_rules(ruling) if tall)})
    groups = find_rows([slots for slots in lines if slots], heights)
    rows = [
        [ChartCell([slots[n] for slots in group if n in slots]) for n in range(len(columns))]
        for group in groups
    ]
    covered = {place for cell in tall for place in _hang(cell, groups, rows)}
    filled = sum(bool(cell.lines) for row in rows for cell in row)
    is_full = filled > 0.75 * len(rows) * len(columns)
    for nth, row in enumerate(rows):
        _merge_across(row, {n for at, n in covered if at == nth}, is_full, columns, ruling)
    if not ruling.walls:
        for row in rows:
            _merge_over_blanks(row, [other for other in rows if other is not row])
    return rows


def _merge_over_blanks(row: list[ChartCell], others: list[list[ChartCell]]) -> None:
    filled = [nth for nth, cell in enumerate(row) if cell.lines]
    taken = 0
    for column, following in pairwise([*filled, len(row)]):
        cell, free = row[column], range(taken, following)
        taken = column + cell.columns
        if len(free) > 1 and cell.columns == cell.rows == 1:
            span = span_by_blanks(cell.lines[0], column, free, others)
            row[column] = ChartCell()
            row[span.start], cell.columns, taken = cell, len(span), span.stop


def _hang(tall: TallCell, groups: list[Row], rows: list[list[ChartCell]]) -> list[tuple[int, int]]:
    """Puts a tall cell in its first row, and gives the positions that it covers."""
    beside = [nth for nth, group in enumerate(groups) if tall.top < middle(group[0]) < tall.bottom]
    if not beside:
        nth = sum(middle(group[0]) < tall.top for group in groups)
        groups.insert(nth, [{tall.column: tall.lines[0]}])
        rows.insert(nth, [ChartCell() for _ in (rows[0] if rows else range(tall.column + 1))])
        beside = [nth]
    cell = rows[beside[0]][tall.column]
    cell.lines, cell.rows = cell.lines + tall.lines, len(beside)
    return [(nth, tall.column) for nth in beside]


def _merge_across(
    row: list[ChartCell], covered: set[int], is_full: bool, columns: ChartColumns, ruling: Ruling
) -> None:
    filled = [nth for nth, cell in enumerate(row) if cell.lines or nth in covered]
    taken = 0
    for column, following in zip(filled, [*filled[1:], len(row)], strict=True):
        cell, free = row[column], range(taken, following)
        taken = column + 1
        if len(free) < 2 or not cell.lines or column in covered:
            continue
        line = max(cell.lines, key=lambda line: line.width)
        # Words alone in a row of a chart of values stand for all of them, however short.
        stands_alone = (
            is_full
            and column > 0
            and len(free) > 2
            and len(free) >= len(row) - 1
            and not is_terse(line)
            and not ruling.walls
            and not columns.aligns(line, column)
        )
        is_unwalled = lacks_wall(line, column, free, columns, ruling) and not (
            line.words[0].confidence is not None and columns.aligns(line, column)
        )
        if columns.spans(line) or stands_alone or is_unwalled:
            span = span_across(line, free, columns, ruling)
            if is_full and column and not ruling.walls:  # a full chart has no blanks to spare
                span = range(max(free.start, 1), free.stop)
            row[column] = ChartCell()
            row[span.start], cell.columns, taken = cell, len(span), span.stop


def _paint(rows: list[list[ChartCell]], page: MeasuredPage) -> None:
    """A colour that is under every cell tells nothing."""
    grounds = {
        cell: page.fills.under(cell.lines[0].x, cell.lines[0].y)
        for row in rows
        for cell in row
        if cell.lines
    }
    least = _FAINTEST_SCANNED if page.source.info.read_by == "ocr" else _FAINTEST_GROUND
    first = next(iter(grounds.values()))
    if any(differ(first, rgb, least) for rgb in grounds.values()):
        for cell, rgb in grounds.items():
            cell.ground = f"#{bytes(rgb).hex()}" if differ(rgb, PAPER, least) else None
