"""What a page says against the reading of one of its charts."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine, around
from rulebinder.geometry.typography import FEWEST_IN_LINE, FLUSH, NEARLY_ALL, WIDE_GAP
from rulebinder.model.finding import Finding
from rulebinder.model.place import merge_places
from rulebinder.tables.cell_kinds import (
    could_be_title,
    is_fragment,
    is_line_over,
    is_title,
    is_value,
    kind_of,
    names_dice,
    style_of,
)
from rulebinder.tables.chart import Chart
from rulebinder.tables.find.aligned_cells import are_level, in_line
from rulebinder.tables.find.frames import by_panel, find_frames
from rulebinder.tables.ruling import ChartRuling, RuleLevel
from rulebinder.tables.verify.labels import loose_labels
from rulebinder.tables.verify.on_scan import scan_faults

_REACH = 2.0  # ems above and below
_BESIDE = 8.0  # ems; a chart's own columns stand no further apart
_MOST = 0.6  # of a chart's rows, or of its columns
_TWO_TITLES = 3.0  # ems of white within a title; one title's words stand closer
_GUTTER = 0.8  # ems; the tints or rules of one chart's cells stand closer
_WORD_SPACE = 0.45  # ems; cells stand further apart, and the words of a sentence closer
_FEWEST_ALIKE = 4  # cells that show what a column holds


def doubts_on(
    charts: Sequence[Chart], rest: Sequence[TextLine], page: MeasuredPage
) -> Iterator[Finding]:
    """`rest` are the page's other lines.

    A finding has a place but no record yet. The check of tables finds the one that stands there.
    """
    frames = find_frames(page)
    for chart, frame in zip(charts, by_panel(charts, frames), strict=True):
        box = around(line for row in chart.rows for cell in row for line in cell.lines)
        near = [line for line in rest if line.is_near(box, _BESIDE * chart.size)]
        near = [p for p, own in zip(near, by_panel(near, frames), strict=True) if own is frame]
        peers = [c for c, own in zip(charts, by_panel(charts, frames), strict=True) if own is frame]
        outside = [
            *_left_out(chart, box, near),
            *_halves(chart, peers, rest),
            *_skipped(chart, near),
        ]
        outside += [*_cut_headings(chart, near), *_lost_axis(chart, box, near)]
        outside += _lost_start(chart, near)
        faults = [*chart.faults, *(fault for fault, _ in outside)]
        if faults := [
            *faults,
            *_fused(chart, page),
            *_crowded(chart),
            *_cut_sentences(chart),
            *_gapped(chart),
            *loose_labels(chart, page),
            *scan_faults(chart, page),
        ]:
            # A table's record is found by its box, which takes in the title.
            whole = around([chart, *chart.title, *(part for _, parts in outside for part in parts)])
            place = merge_places([page.place(whole)])[0]
            yield Finding(
                code="doubtful-table",
                message="; ".join(dict.fromkeys(faults)),
                remedy="",
                place=place,
            )


def _halves(
    chart: Chart, peers: Sequence[Chart], rest: Sequence[TextLine]
) -> Iterator[tuple[str, Sequence[Rect]]]:
    for other in peers:
        if other is chart or (_is_titled(chart, rest) and _is_titled(other, rest)):
            continue
        is_abreast = (
            len(chart.body) == len(other.body)
            and abs(chart.bottom - other.bottom) < FLUSH * chart.size
        )
        reach = _BESIDE * chart.size
        if chart.lines[0].is_scanned:  # its rules may be too faint to hold it together
            is_abreast = is_abreast or _are_in_step(chart, other)
            reach = max(reach, *(each.width / len(each.rows[0]) * 2 for each in (chart, other)))
            upper, lower = sorted([chart, other], key=lambda each: each.y)
            if not _is_titled(lower, rest) and _shares_columns(upper, lower):
                yield "it may be one with the chart over or under it", [other]
        if is_abreast and chart.is_near(other, reach):
            yield "it may be one with the chart beside it", [other]


def _is_titled(chart: Chart, rest: Sequence[TextLine]) -> bool:
    """A heading with a rule's number stays outside the chart."""
    over = (line for line in rest if line.y < chart.top and line.is_near(chart, _REACH * line.size))
    return bool(chart.title) or any(
        chart.left < line.x < chart.right and is_title(line, chart.size) for line in over
    )


def _are_in_step(chart: Chart, other: Chart) -> bool:
    ours, theirs = (
        [line for row in each.rows if (line := next((c.lines[0] for c in row if c.lines), None))]
        for each in (chart, other)
    )
    paired = sum(any(are_level(line, beside) for beside in theirs) for line in ours)
    return paired > NEARLY_ALL * max(len(ours), len(theirs))


def _shares_columns(upper: Chart, lower: Chart) -> bool:
    if len(upper.rows[0]) != len(lower.rows[0]) or not upper.is_near(lower, _REACH * upper.size):
        return False
    pairs = zip(upper.rows[-1], lower.rows[-1], strict=True)
    return all(in_line(a.lines[0], b.lines[0]) for a, b in pairs if a.lines and b.lines)


def _skipped(chart: Chart, near: list[TextLine]) -> Iterator[tuple[str, Sequence[Rect]]]:
    """A PDF paints a chart's cells one after another, so words painted among them are cells."""
    cells = [line for row in chart.rows for cell in row for line in cell.lines]
    if any(line.is_scanned for line in cells):
        return
    orders = {token.order for line in cells for token in line.tokens}
    among = range(min(orders), max(orders))
    short = (line for line in [*near, *chart.notes] if kind_of(line) != "prose")
    skipped = [line for line in short if all(token.order in among for token in line.tokens)]
    if skipped and len(orders) > _MOST * len(among):
        yield f"“{skipped[0].text}” is set among its cells and is in none", skipped


def _cut_headings(chart: Chart, near: list[TextLine]) -> Iterator[tuple[str, Sequence[Rect]]]:
    """A line that is set as part of a heading, and stands over no other."""
    tops = [cell.lines[0] for cell in chart.rows[0] if cell.lines and chart.header_rows]
    # A title may be set as the headings are, so it counts only over one that reads on from it.
    titles = chart.title if tops and is_fragment(tops[0]) else []
    for line in [*near, *chart.notes, *titles]:
        under = [top for top in tops if top.shared_width(line) > 0]
        if len(under) == 1 and kind_of(line) != "prose" and is_line_over(line, under[0]):
            yield f"“{line.text}” may be the first line of the heading under it", [line]


def _lost_start(chart: Chart, near: list[TextLine]) -> Iterator[tuple[str, Sequence[Rect]]]:
    """With no headings, nothing shows that a chart starts at its first row."""
    tops = [cell.lines[0] for cell in chart.rows[0][1:] if cell.lines and not chart.header_rows]
    for line in [*near, *chart.notes]:
        if any(is_line_over(line, top) for top in tops):
            yield "the line over it may be one of its rows", [line]


def _lost_axis(
    chart: Chart, box: Rect, near: list[TextLine]
) -> Iterator[tuple[str, Sequence[Rect]]]:
    """Headings that are all numbers mean nothing without the label over them."""
    tops = [cell.lines[0] for cell in chart.rows[0] if cell.lines]
    if chart.header_rows == 1 and all(kind_of(top) == "value" for top in tops):
        for line in [*near, *chart.notes]:
            is_over = 0 < box.top - line.y < _REACH * line.size and box.left < line.x < box.right
            if is_over and kind_of(line) == "words" and could_be_title(line):
                yield f"“{line.text}” may say what its headings are", [line]


def _cut_sentences(chart: Chart) -> Iterator[str]:
    """A sentence over or under a chart may have a space just where two columns part."""
    for row in (chart.rows[0], chart.rows[-1]):
        firsts = [cell.lines[0] for cell in row if cell.lines]
        pairs = list(pairwise(firsts))
        is_one_line = all(0 < b.left - a.right < _WORD_SPACE * b.size for a, b in pairs)
        if is_one_line and any(b.tokens[0].text.islower() or is_fragment(a) for a, b in pairs):
            yield f"the row that opens “{firsts[0].text}” may be a sentence cut into cells"


def _fused(chart: Chart, page: MeasuredPage) -> Iterator[str]:
    """Signs that two charts which stand side by side have been read as one."""
    if levels := ChartRuling(chart, page).levels:
        yield from _parted_rules(chart, levels)
        return
    if any(max(line.gaps, default=0) > _TWO_TITLES * line.size for line in chart.title):
        yield "its title may be those of two charts"
    headings = [cell.text for cell in chart.rows[chart.header_rows - 1]]
    others = set(headings[2:]) - set(headings[:2]) if chart.header_rows else ()
    if len(headings) > FEWEST_IN_LINE and any(map(names_dice, others)):
        yield "a column of dice stands among its values, so it may be two charts"
    for column in zip(*chart.body, strict=True):
        for upper, lower in pairwise(cell for cell in column if cell.lines):
            is_open = kind_of(upper.lines[-1]) == "prose" and upper.text[-1].isalpha()
            if is_open and upper.text[0].isupper() and is_fragment(lower.lines[0]):
                yield "a sentence runs on from one row to the next, so it may be text beside it"
    filled = [[bool(cell.lines) for cell in row] for row in chart.body]
    if any(cell.rows * cell.columns > 1 for row in chart.body[-2:] for cell in row):
        return
    width = len(chart.rows[0])
    is_grouped = all(all(row[1:]) for row in filled) or _has_tall_cells(chart)
    if sum(not row[0] and any(row) for row in filled) > 1 and not is_grouped:
        yield "several of its rows have no label, so it may be two charts"
    for cut in range(2, width - 1):
        sides = [(row[:cut], row[cut:]) for row in filled]
        is_uneven = bool(sides) and any(sides[-1][0]) != any(sides[-1][1])
        if is_uneven and all(all(side) or not any(side) for row in sides for side in row):
            yield "some of its columns end before the others, so it may be two charts"


def _parted_rules(chart: Chart, levels: Sequence[RuleLevel]) -> Iterator[str]:
    """Each of two charts has its own rules, and none runs from one to the other."""
    columns = [
        around(lines)
        for column in zip(*chart.body, strict=True)
        if (lines := [line for cell in column if cell.columns == 1 for line in cell.lines])
    ]
    for left, right in pairwise(columns[1:-1]):
        gap = right.left - left.right
        holes = ((1 - level.share(left.right, right.left)) * gap for level in levels)
        sides = (min(level.share(c.left, c.right) for c in (left, right)) for level in levels)
        if min(holes) > _GUTTER * chart.size and max(sides) > _MOST:
            yield "all its rules stop between two columns, so it may be two charts"


def _left_out(
    chart: Chart, box: Rect, near: list[TextLine]
) -> Iterator[tuple[str, Sequence[Rect]]]:
    if inside := [line for line in near if box.holds(line) and line.width < box.width]:
        yield f"“{inside[0].text}” stands in its frame and is in no cell", inside
    short = [line for line in near if kind_of(line) != "prose" and not box.holds(line)]
    firsts = [
        line for row in chart.body if (line := next((c.lines[0] for c in row if c.lines), None))
    ]
    for side in (
        [p for p in short if p.right < box.left],
        [p for p in short if p.left > box.right],
    ):
        level = [p for p in side if any(are_level(p, first) for first in firsts)]
        column = max(([p for p in level if in_line(p, q)] for q in level), key=len, default=[])
        if len(column) >= max(FEWEST_IN_LINE, _MOST * len(firsts)):
            yield "words beside its rows may be a column that was left out", column
    columns = [
        [line for c in column for line in c.lines] for column in zip(*chart.body, strict=True)
    ]
    for y, way in ((box.top, -1), (box.bottom, 1)):
        close = [
            p for p in near if 0 < way * (p.y - y) < _REACH * p.size and p.shared_width(box) > 0
        ]
        pieces = [piece for line in close for piece in line.pieces(1.0)]
        fitting = [
            piece
            for piece in pieces
            if kind_of(piece) != "prose"
            and any(column and in_line(column[-(way > 0)], piece) for column in columns)
        ]
        if any(
            sum(are_level(p, q) for q in fitting) >= max(2, _MOST * len(columns)) for p in fitting
        ):
            yield f"the line {'under' if way > 0 else 'over'} it may be one of its rows", fitting


def _crowded(chart: Chart) -> Iterator[str]:
    """Cells that look like several: side by side, or one over another."""
    labels = [row[0] for row in chart.body]
    if labels and not labels[0].lines and any(cell.lines for cell in labels):
        yield "its first row has no label, so the labels may stand in the wrong rows"
    cells = [cell for row in chart.rows for cell in row if cell.lines]
    size = chart.size
    for cell in cells:
        if cell.columns == 1 and any(_is_heading(line, size) for line in cell.lines):
            yield f"“{cell.quoted}” may hold the title or the headings of another chart"
            return
    for cell in (cell for row in chart.body for cell in row):
        if any(is_value(upper) and is_value(lower) for upper, lower in pairwise(cell.lines)):
            yield f"“{cell.quoted}” may be the cells of several rows"
            return
        if any(max(line.gaps, default=0) > WIDE_GAP * line.size for line in cell.lines[-1:]):
            yield f"“{cell.quoted}” may be the cells of several columns"
            return


def _gapped(chart: Chart) -> Iterator[str]:
    """In a chart that is otherwise full, a row with a run of blanks is merged or wrapped."""
    body = chart.body
    if _has_tall_cells(chart):
        return
    widths = [sum(cell.columns for cell in row if cell.lines) for row in body]
    full = [row for row, width in zip(body, widths, strict=True) if width == len(row)]
    if len(full) < max(_FEWEST_ALIKE, _MOST * len(body)):
        return
    styles = {style_of(row[0].lines[0]) for row in full if row[0].lines}
    for row, width in zip(body, widths, strict=True):
        label = row[0]
        if width == 1 and (rest := next((c for c in row[1:] if c.text[:1].islower()), None)):
            yield f"“{rest.quoted}” may be the end of the cell over it"
            return
        if label.lines and width <= min(2, len(row) - 2):
            is_subheading = style_of(label.lines[0]) not in styles or label.text[-1] == ":"
            if width > 1 or not (is_subheading or label.text.isupper() or label.ground):
                yield f"the row “{label.quoted}” may have a merged cell, or be part of another"
                return


def _has_tall_cells(chart: Chart) -> bool:
    return any(cell.rows > 1 for row in chart.body for cell in row)


def _is_heading(line: TextLine, size: float) -> bool:
    return line.bold and len(line.tokens) > 1 and is_title(line, size)
