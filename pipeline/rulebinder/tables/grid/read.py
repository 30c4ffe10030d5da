"""The lines of one chart become its title, headings, cells and notes."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from rulebinder.geometry import text_cues
from rulebinder.geometry.fills import PAPER, differ
from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine, around, edges
from rulebinder.geometry.typography import FEWEST_IN_LINE
from rulebinder.tables.captions.titles import stands_out
from rulebinder.tables.cell_kinds import could_be_title, is_terse, is_title, names_dice
from rulebinder.tables.chart import Chart, ChartCell, Slots
from rulebinder.tables.grid.columns import CELL_GAP, ChartColumns
from rulebinder.tables.grid.continuations import fold_width, run_on
from rulebinder.tables.grid.group_labels import row_breaks, take_group_labels
from rulebinder.tables.grid.headers import count_header, header_rows, opens_heading
from rulebinder.tables.grid.merged_cells import (
    TallCell,
    lacks_wall,
    row_rules,
    span_across,
    span_by_blanks,
    span_of_result,
    take_tall,
)
from rulebinder.tables.grid.rows import Row, find_rows, middle
from rulebinder.tables.ruling import ChartRuling
from rulebinder.text.sentences import ends_clause

_TITLE_GAP = 1.5  # ems between a title and what else shares its line
_TITLE_REACH = 5.0  # ems over a chart's first line, which leaves room for an instruction
_PAGE_HEADING = 1.8  # times a chart's type; larger type heads the page
_OFF_CENTRE = 0.06  # of a chart's width; its outer cells have margins that do not show
_SMALLER = 0.92  # times a chart's type; notes are set at least so much smaller
_MIXED_TYPE = 1.7  # the largest type over the smallest, more than a chart's cells have
_MOST_ASTRAY = 0.3  # of the cells
_FAINTEST_GROUND = 20  # levels of 255; a paler tint only guides the eye
_FAINTEST_SCANNED = 45  # paper yellows, and light is uneven
_HEADING_GAP = 1.2  # ems; a line with several such gaps is a row of headings
_SAME_SIZE = 0.5  # points; two sizes of type differ by more
_FEW_COLUMNS = 4  # over more, a centred line names their axis
_TITLE_OFF_CENTRE = 0.6  # ems from the middle of the chart
_TITLE_ASTRAY = 2.0  # ems from the middle of its words, as the outer margins do not show
_FULL = 0.75  # of the cells; in such a chart a blank is part of a merged cell


def read_grid(lines: Sequence[TextLine], page: MeasuredPage) -> Chart | None:
    """None, unless the lines make two rows of two columns."""
    whole = around(lines)
    title, rest = _title_of(lines, ChartRuling(whole, page))
    if len(rest) < 2:
        return None
    ruling = ChartRuling(around(rest), page)
    columns = ChartColumns(rest, ruling.walls)
    is_headed = opens_heading(rest[0], rest[1], columns)
    is_untitled = not (title or is_headed) and len(rest) > FEWEST_IN_LINE
    if is_untitled and _is_only_title(rest[0], whole, rest[1].size, page):
        title.append(rest.pop(0))
    if not title and len(rest) > FEWEST_IN_LINE and _is_over_axis(rest, columns, ruling):
        title.append(rest.pop(0))
    while len(rest) > 2 and not is_headed and _heads_all(rest[0], columns, is_titled=bool(title)):
        title.append(rest.pop(0))
    notes = _take_notes(rest, columns)
    if len(rest) < len(lines):
        ruling = ChartRuling(around(rest), page)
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
    is_scattered = _is_scattered(rows[len(head) :], columns, ruling)
    if len(rows) < 2:
        return None
    _fold_axis_label(rows, len(head))
    _spare_repeated_labels(rows, len(head))
    _paint(rows, page)
    chart = Chart(*edges([whole]), rows, len(head), title, notes)
    if is_scattered:
        chart.faults.append("its cells are not in line, so it may be a diagram")
    return chart


def _fold_axis_label(rows: list[list[ChartCell]], count: int) -> None:
    """A first column that holds one label for all the rows is the heading of the second."""
    head, body = rows[:count], rows[count:]
    labels = [row[0] for row in body if row[0].lines]
    if not head or len(labels) != 1 or len(rows[0]) < FEWEST_IN_LINE or labels[0].columns > 1:
        return
    is_bare = not any(cell.lines for row in head for cell in row[:2])
    if is_bare and all(row[1].lines for row in body):
        head[-1][1].lines = labels[0].lines
        for row in rows:
            del row[0]


def _spare_repeated_labels(rows: list[list[ChartCell]], count: int) -> None:
    """A wide chart repeats its rows' labels on the right, and no heading of values spans them."""
    if all(row[0].text == row[-1].text for row in rows[count:]):
        for row in rows[:count]:
            for column, cell in enumerate(row[1:], 1):
                cell.columns -= cell.columns > 2 and column + cell.columns == len(row)


def _is_scattered(body: list[list[ChartCell]], columns: ChartColumns, ruling: ChartRuling) -> bool:
    cells = [
        (n, c.lines[0]) for row in body for n, c in enumerate(row) if c.lines and c.columns == 1
    ]
    sizes = [line.size for _, line in cells if line.words[0].confidence is None]
    if sizes and max(sizes) > _MIXED_TYPE * min(sizes):
        return True
    astray = sum(not columns.aligns(line, column) for column, line in cells)
    return not ruling.walls and len(body) > 1 and astray > _MOST_ASTRAY * len(cells)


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


def _title_of(
    lines: Sequence[TextLine], ruling: ChartRuling
) -> tuple[list[TextLine], list[TextLine]]:
    """A title may share its line with a heading over the columns on the right."""
    size = median(line.size for line in lines)
    title: list[TextLine] = []
    rest = list(lines)
    while len(rest) > 2 and not ruling.walls_at(rest[0].y):
        first, *others = rest[0].pieces(_TITLE_GAP)
        if len(others) > 1 or len(first.pieces(_HEADING_GAP)) > 2 or not is_title(first, size):
            break
        if others and (
            len(first.tokens) < 2 or abs(others[0].size - first.tokens[0].size) < _SAME_SIZE
        ):
            break
        title.append(first)
        rest[:1] = others
        if others:
            break
    return title, rest


def _is_only_title(line: TextLine, box: Rect, size: float, page: MeasuredPage) -> bool:
    """Every chart of a player aid has a title. With none above, a lone first line is it."""
    if not (page.is_aid and len(line.pieces(CELL_GAP)) == 1 and could_be_title(line)):
        return False
    near = (p for p in page.phrases if 0 < line.y - p.y < _TITLE_REACH * size)
    above = (p for p in near if p.shared_width(box) > -_TITLE_REACH * size)
    return stands_out(line, size) and not any(
        (stands_out(p, size) or text_cues.names_chart(p.text))
        and could_be_title(p)
        and p.size < _PAGE_HEADING * size
        and p.y < line.top
        for p in above
    )


def _heads_all(line: TextLine, columns: ChartColumns, is_titled: bool) -> bool:
    """Whether the line is a title: alone, and over the rows' labels or the chart's middle."""
    slots = columns.slots(line)
    if len(slots) > 1 or len(columns) < 2 or not could_be_title(line):
        return False
    if 0 in slots:
        return columns.spans(line) or line.right > columns.cores[0].right + line.size
    if is_titled or (len(columns) > _FEW_COLUMNS and not line.text.isupper()):
        return False  # it names the axis
    left, second, right = columns.cores[0].left, columns.cores[1].left, columns.cores[-1].right
    off_centre = abs(line.x - (left + right) / 2)
    return off_centre < min(abs(line.x - (second + right) / 2), _TITLE_OFF_CENTRE * line.size)


def _is_over_axis(lines: Sequence[TextLine], columns: ChartColumns, ruling: ChartRuling) -> bool:
    """Of two lone lines over the headings, the upper is the title unless they are one label."""
    first, second = lines[:2]
    labels = [cell for column, cell in columns.slots(second).items() if column]
    if len(first.pieces(CELL_GAP)) > 1 or len(labels) != 1 or len(columns) < FEWEST_IN_LINE:
        return False
    under = next(
        (slots for slots in map(columns.slots, lines[2:]) if 2 * len(slots) > len(columns)), {}
    )
    is_axis = columns.spans(labels[0]) or columns.reach(labels[0])[0] in under
    if not is_axis or is_terse(labels[0]) or names_dice(labels[0].text):
        return False  # the heading of one column
    is_parted = ruling.parts(first.y, second.y) or ruling.is_retinted(first.y, second.y)
    is_centred = abs(first.x - ruling.box.x) < _TITLE_ASTRAY * first.size
    is_apart = abs(first.x - labels[0].x) > _TITLE_OFF_CENTRE * first.size
    is_wrapped = not is_parted and abs(first.left - labels[0].left) < _TITLE_OFF_CENTRE * first.size
    return is_centred and (is_parted or is_apart) and not is_wrapped and could_be_title(first)


def _take_notes(lines: list[TextLine], columns: ChartColumns) -> list[TextLine]:
    """The last lines, from one that opens with a note's mark or runs on from the first column."""
    start = len(lines)
    for index in range(len(lines) - 1, 1, -1):
        line = lines[index]
        slots = columns.slots(line)
        if all(" = " in cell.text for cell in slots.values()) and " = " not in lines[1].text:
            start = index  # a key
            continue
        if list(slots) != [0]:
            break
        is_remark = line.size < _SMALLER * lines[1].size and ends_clause(line.text)
        if columns.spans(line) or text_cues.opens_note(line.text) or is_remark:
            start = index
    notes = lines[start:]
    del lines[start:]
    return notes


def _body(lines: list[Slots], columns: ChartColumns, ruling: ChartRuling) -> list[list[ChartCell]]:
    if tall := list(take_tall(lines, columns, ruling)):
        heights = sorted({*ruling.heights, *(level.y for level in row_rules(columns, ruling))})
        groups = find_rows([slots for slots in lines if slots], heights)
    elif tall := take_group_labels(lines, columns, ruling):
        heights = sorted({*ruling.heights, *row_breaks(lines, columns, ruling)})
        groups = _rows_beside_labels([slots for slots in lines if slots], heights)
    else:
        groups = find_rows(lines, ruling.heights)
    rows = [
        [ChartCell([slots[n] for slots in group if n in slots]) for n in range(len(columns))]
        for group in groups
    ]
    covered = {place for cell in tall for place in _hang(cell, groups, rows)}
    filled = sum(bool(cell.lines) for row in rows for cell in row)
    is_full = filled > _FULL * len(rows) * len(columns)
    for nth, row in enumerate(rows):
        if nth + 1 < len(rows) and _is_subheading(row, columns):
            row[:] = [max(row, key=lambda cell: len(cell.lines)), *(ChartCell() for _ in row[1:])]
            row[0].columns = len(row)
        else:
            _merge_across(row, {n for at, n in covered if at == nth}, is_full, columns, ruling)
    if not any(ruling.walls_at(middle(group[0])) for group in groups):
        for row in rows:
            _merge_over_blanks(row, [other for other in rows if other is not row])
    return rows


def _rows_beside_labels(lines: list[Slots], heights: Sequence[float]) -> list[Row]:
    """With the labels of their groups gone, rows open with the next column."""
    if any(0 in slots and 1 in slots for slots in lines):
        return find_rows(lines, heights)
    shifted = [{max(n - 1, 0): cell for n, cell in slots.items()} for slots in lines]
    columns = {cell: n for slots in lines for n, cell in slots.items()}
    return [
        [{columns[cell]: cell for cell in slots.values()} for slots in row]
        for row in find_rows(shifted, heights)
    ]


def _is_subheading(row: list[ChartCell], columns: ChartColumns) -> bool:
    """Words alone in their row, and centred on the whole chart."""
    filled = [(nth, cell) for nth, cell in enumerate(row) if cell.lines]
    if len(filled) != 1 or len(row) < FEWEST_IN_LINE:
        return False
    [(column, cell)] = filled
    line = cell.lines[0]
    whole, values = (abs(line.x - around(columns.cores[first:]).x) for first in (0, 1))
    is_centred = whole < min(values, _OFF_CENTRE * around(columns.cores).width)
    return column > 0 and cell.rows == 1 and is_centred and not is_terse(line)


def _merge_over_blanks(row: list[ChartCell], others: list[list[ChartCell]]) -> None:
    filled = [nth for nth, cell in enumerate(row) if cell.lines]
    taken = 0
    for column, following in pairwise([*filled, len(row)]):
        cell, free = row[column], range(taken, following)
        taken = column + cell.columns
        if len(free) > 1 and cell.columns == cell.rows == 1:
            span = span_by_blanks(cell.lines[0], column, free, others)
            if len(span) == 1:
                span = span_of_result(cell.lines[0], column, free, others)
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
    row: list[ChartCell],
    covered: set[int],
    is_full: bool,
    columns: ChartColumns,
    ruling: ChartRuling,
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
            line.is_scanned and is_terse(line) and columns.aligns(line, column)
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
