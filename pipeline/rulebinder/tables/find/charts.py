"""Finding a page's charts.

Rules, or short cells in rows and columns, show where a chart is before the page's columns are
known. A chart of longer text is found later, among the lines of one column. Either way its bounds
grow from its columns, and `read_grid` reads it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine, around, edges, lines_of
from rulebinder.geometry.typography import NEARLY_ALL
from rulebinder.tables.captions.by_position import take_titles_and_notes
from rulebinder.tables.captions.titles import take_title
from rulebinder.tables.cell_kinds import kind_of
from rulebinder.tables.chart import Chart
from rulebinder.tables.find.aligned_cells import find_aligned_cells
from rulebinder.tables.find.bands import Band, find_bands
from rulebinder.tables.find.edge_rows import RowRange
from rulebinder.tables.find.frames import Frame, by_panel, find_frames
from rulebinder.tables.find.line_runs import read_runs, runs_in
from rulebinder.tables.find.paint_order import painted_groups
from rulebinder.tables.find.ruled_grids import RuledGrid, find_grids
from rulebinder.tables.find.side_columns import widened
from rulebinder.tables.find.titled_panels import titled_panels
from rulebinder.tables.grid.read import read_grid

_FEWEST_FILLED = 0.3  # of a grid's cells; one with fewer is a diagram or a track
_LONGEST_LABEL = 28  # characters, in the middle one of a chart's first cells
_FEWEST_ON_ART = 12  # cells of a chart that is printed over a picture
_BACKGROUND = 0.5  # of the page; a larger picture lies behind everything
_LABEL_REACH = 3.0  # ems from a chart to the label of its axis
_CAPTION_REACH = 4.0  # ems from a chart to its title or its notes
_BORDER = 1.15  # times a grid's area; a larger frame has room for other words
_IN_FRAME = 0.9  # of a band's width; its ends may lie on the frame
_FEWEST_RULED = 4  # phrases; two rows of two
_FEWEST_OPEN = 6  # cells without rules; three rows of two
_CELL_PICTURE = 0.25  # of a chart's area; a larger picture is its background
_SHARE_ON_ART = 0.3  # of the cells; with more on pictures they are counters' values
_TITLE_REACH = 10  # ems over a chart, for its title and an instruction
_LONGEST_AXIS = 4  # words in the label of an axis
_OFF_MIDDLE = 0.2  # of the rows' height, from their middle to that of their label
_ROWS_PER_RULE = 5  # rows; a long chart may be ruled in groups of so many
_OVERSHOOT = 6  # points that a grid's rules may run past its corners
_SAME_RULE = 4  # points; the two lines of a double rule count once


class Diagram(NamedTuple):
    """A grid that is mostly empty."""

    box: Rect
    lines: list[TextLine]


def take_charts(page: MeasuredPage) -> Iterator[Chart | Diagram]:
    """The charts that show without the page's columns. Their words and rules leave the page."""
    grids = list(find_grids(page))
    frames = find_frames(page, without=[wall for grid in grids for wall in grid.inner_walls])
    frames = [f for f in frames if not any(_is_part(f, grid.box) for grid in grids)]
    framed: dict[Frame | None, list[TextLine]] = defaultdict(list)
    panels = []
    for group in titled_panels(page) if page.scanned and page.is_aid else painted_groups(page):
        parts: dict[Frame | None, list[TextLine]] = defaultdict(list)
        for phrase, frame in zip(group.phrases, by_panel(group.phrases, frames), strict=True):
            parts[frame].append(phrase)
            framed[frame].append(phrase)
        panels += [_Panel(own, page, frame, group.is_single) for frame, own in parts.items()]
    bands = list(find_bands(page)) if grids else []
    for grid, frame in zip(grids, by_panel([grid.box for grid in grids], frames), strict=True):
        if own := [panel for panel in panels if panel.frame is frame]:
            panel = max(own, key=lambda panel: sum(map(grid.box.holds, panel.phrases)))
            panel.found += panel.take_ruled(grid, grids, bands)
    bands = list(find_bands(page))  # without the grids' rules
    for panel in panels:
        panel.take_unruled(bands)
    by_frame: dict[Frame | None, list[Chart | Diagram]] = defaultdict(list)
    for panel in panels:
        by_frame[panel.frame] += panel.found
    # A frame round a chart and no other words is the chart's own border.
    for frame in frames:
        if len(_charts(by_frame[frame])) == 1 and set(framed[frame]).isdisjoint(page.phrases):
            outer = next((f for f in frames if f.area > frame.area and f.holds(frame)), None)
            by_frame[outer] += by_frame.pop(frame)
    for frame, found in by_frame.items():
        phrases = framed[frame]
        if frame is None or len(_charts(found)) > 1:  # a frame gives its one chart all its words
            free = set(page.phrases)
            take_titles_and_notes(_charts(found), [p for p in phrases if p in free], page)
        yield from found


def _charts(found: Sequence[Chart | Diagram]) -> list[Chart]:
    return [item for item in found if isinstance(item, Chart)]


def _is_part(frame: Rect, grid: Rect) -> bool:
    return grid.holds(frame) and frame.area < _BORDER * grid.area


class _Panel:
    """The phrases of one frame, or of a part that was painted apart from what is beside it."""

    def __init__(
        self, phrases: list[TextLine], page: MeasuredPage, frame: Frame | None, is_single: bool
    ) -> None:
        """`is_single` if no two of its charts or passages stand side by side."""
        self.phrases, self.frame, self._page, self._is_single = phrases, frame, page, is_single
        self.found: list[Chart | Diagram] = []

    def take_unruled(self, bands: list[Band]) -> None:
        if self._page.is_aid and (self._is_single or (self.frame and not self._page.scanned)):
            self.found += self._take_stacked()
        for band in bands:
            if self.frame is None or self.frame.shared_width(band.box) > _IN_FRAME * band.box.width:
                self.found += self._take_banded(band, bands)
        groups = find_aligned_cells(self.upright, self._page, _charts(self.found))
        for cells in groups:
            others = {cell for other in groups if other is not cells for cell in other}
            others |= self._captions_beside(around(cells), _charts(self.found))
            self.found += self._take_aligned(cells, others)

    def _take_stacked(self) -> Iterator[Chart]:
        """The panel is one column, so all the words on a line are in one row."""
        lines = lines_of(self.upright)
        for run in list(runs_in(lines, around(lines), self._page)) if lines else ():
            chart = run.chart
            if chart and run.verdict == "chart" and not (chart.faults or self._has_picture(chart)):
                yield self._finished(chart)

    def _has_picture(self, chart: Chart) -> bool:
        """Labels and captions line up round pictures."""
        return any(picture.is_near(chart, chart.size) for picture in self._pictures)

    @property
    def _pictures(self) -> list[Rect]:
        page = self._page
        small = [picture for picture in page.pictures if picture.area < _BACKGROUND * page.box.area]
        # OCR takes a tint with few words on it for a picture.
        return [p for p in small if not (page.scanned and page.fills.is_banded(p))]

    @property
    def upright(self) -> list[TextLine]:
        return [phrase for phrase in self.phrases if not phrase.angle]

    def take_ruled(
        self, grid: RuledGrid, grids: list[RuledGrid], bands: list[Band]
    ) -> Iterator[Chart | Diagram]:
        inside = [phrase for phrase in self.phrases if grid.box.holds(phrase)]
        if len(inside) < _FEWEST_RULED:
            return
        others = {p for p in self.phrases if any(g.box.holds(p) for g in grids if g is not grid)}
        others |= self._neighbours(grid.box, bands)
        box = widened(grid.box, inside, self.upright, others, marked=True) or grid.box
        lines, start, end = self._window(box, inside)
        start, end = RowRange(lines, start, end, self._page).grow()
        chart = read_grid(lines[start:end], self._page)
        cells = [cell for row in chart.rows for cell in row] if chart else []
        walls = {round(rule.x / _SAME_RULE) for rule in grid.rules if rule.height > rule.width}
        levels = {round(rule.y / _SAME_RULE) for rule in grid.rules if rule.height < rule.width}
        ruled = max(len(cells), (len(walls) - 1) * (len(levels) - 1))
        is_headed = chart and all(c.lines for c in chart.rows[max(chart.header_rows - 1, 0)][1:])
        filled = sum(c.rows * c.columns for c in cells if c.lines) if chart else len(inside)
        if filled < _FEWEST_FILLED * ruled and not is_headed:
            self._take(lines_of(inside))
            yield Diagram(box, lines_of(inside))
        elif not chart or self._is_art(chart):
            return
        else:
            chart.left, chart.top, chart.right, chart.bottom = edges([chart, box])
            yield self._finished(chart)
        spent = {rule for rule in grid.rules if _lies_in(rule, box)}
        self._page.across = [rule for rule in self._page.across if rule not in spent]
        self._page.down = [rule for rule in self._page.down if rule not in spent]

    def _take_banded(self, band: Band, bands: list[Band]) -> Iterator[Chart]:
        upright = self.upright
        inside = [phrase for phrase in upright if band.box.holds(phrase)]
        if sum(max(row.gaps, default=0) > row.size for row in lines_of(inside)) < 2:
            return
        others = self._neighbours(band.box, bands)
        box = widened(band.box, inside, upright, others, marked=True) or band.box
        lines, start, end = self._window(box, inside)
        for run in list(runs_in(lines, box, self._page, banded=range(start, end))):
            chart = run.chart
            if not chart or chart.width > box.width + 2 * self._page.em:
                continue
            if run.verdict == "chart" and _is_banded(chart, band) and not self._is_art(chart):
                yield self._finished(chart)

    def _take_aligned(self, cells: list[TextLine], others: set[TextLine]) -> Iterator[Chart]:
        """`others` are the cells of the panel's other lattices."""
        left = set(self.phrases)
        cells = [cell for cell in cells if cell in left]
        if len(cells) < _FEWEST_OPEN:
            return
        if not (box := widened(around(cells), cells, self.upright, others, marked=False)):
            return
        lines, start, end = self._window(box, cells)
        for run in list(read_runs(lines, start, end, 0, around(lines), self._page)):
            if run.chart and run.verdict == "chart" and self._is_clear(run.chart):
                yield self._finished(run.chart)

    def _captions_beside(self, box: Rect, charts: Sequence[Chart]) -> set[TextLine]:
        """What stands just over or under the charts beside the box, and so is no column of it."""
        beside = [chart for chart in charts if chart.shared_width(box) < 0]
        return {
            phrase
            for phrase in self.phrases
            for chart in beside
            if phrase.shared_width(chart) > 0 and phrase.is_near(chart, _CAPTION_REACH * chart.size)
        }

    def _neighbours(self, box: Rect, bands: list[Band]) -> set[TextLine]:
        """The phrases beside the box that have rules, bands or columns of their own."""
        beside = [band.box for band in bands if band.box.shared_width(box) < 0]
        groups = map(around, find_aligned_cells(self.upright, self._page))
        beside += [other for other in groups if other.shared_width(box) < 0]
        return {p for p in self.upright if any(other.holds(p) for other in beside)}

    def _window(self, box: Rect, cells: list[TextLine]) -> tuple[list[TextLine], int, int]:
        """The panel's lines over and under the box, and the range of those in it."""
        own, upright = set(cells), set(self.upright)
        phrases = [
            phrase
            for phrase in self.phrases
            if phrase in own or (phrase in upright and _is_over(phrase, box, cells))
        ]
        lines = lines_of(phrases)
        tokens = {token for cell in cells for token in cell.tokens}
        inside = [nth for nth, line in enumerate(lines) if not tokens.isdisjoint(line.tokens)]
        return lines, inside[0], inside[-1] + 1

    def _is_art(self, chart: Chart) -> bool:
        """The values on counters and cards stand in line too, but make no large, full grid."""
        cells = [cell for row in chart.rows for cell in row]
        lines = [cell.lines[0] for cell in cells if cell.lines]
        pictures = self._pictures
        is_full = len(lines) >= _FEWEST_ON_ART and len(lines) > NEARLY_ALL * len(cells)
        pictures = [p for p in pictures if not is_full or p.area < _CELL_PICTURE * chart.area]
        return sum(any(p.holds(line) for p in pictures) for line in lines) > _SHARE_ON_ART * len(
            lines
        )

    def _is_clear(self, chart: Chart) -> bool:
        """Whether the chart has whole phrases only, and no part of a line of prose beside it."""
        own = {token for line in [*chart.lines, *chart.repeats] for token in line.tokens}
        cells = around(line for row in chart.rows for cell in row for line in cell.lines)
        return not self._is_art(chart) and not any(
            phrase.tokens[0] not in own and cells.holds(phrase) and kind_of(phrase) == "prose"
            for phrase in self.upright
        )

    def _finished(self, chart: Chart) -> Chart:
        self._take([*chart.lines, *chart.repeats])
        self._add_axis(chart)
        if not chart.title:
            is_own = self._is_single and self._page.is_aid
            top = chart.top - _TITLE_REACH * chart.size
            near = [p for p in self.upright if p.y < chart.top and p.bottom > top]
            over = [p for p in near if p.shared_width(chart) > 0]
            # A title may stand to one side, but so may the last rows of another chart.
            if not is_own or any(p.is_near(chart, _LABEL_REACH * chart.size) for p in over):
                near = over
            self._take(take_title(chart, lines_of(near), any_heading=is_own))
        return chart

    def _add_axis(self, chart: Chart) -> None:
        """A label beside the rows' labels, often sideways, is their heading."""
        corner = chart.rows[max(chart.header_rows - 1, 0)][0]
        labels = [line for row in chart.body for line in row[0].lines]
        if corner.lines or not labels or not chart.header_rows:
            return
        column, reach = around(labels), _LABEL_REACH * self._page.em
        strip = Rect(column.left - reach, column.top, column.left, column.bottom)
        found = [p for p in self.phrases if p.x < column.left and p.is_near(strip, 0)]
        if found and sum(len(phrase.tokens) for phrase in found) <= _LONGEST_AXIS:
            label = around(found)
            if abs(label.y - column.y) < _OFF_MIDDLE * column.height:
                corner.lines = sorted(found, key=lambda phrase: phrase.y)
                chart.left = min(chart.left, label.left)
                self._take(found)

    def _take(self, lines: Sequence[TextLine]) -> None:
        tokens = {token for line in lines for token in line.tokens}
        taken = [phrase for phrase in self.phrases if phrase.tokens[0] in tokens]
        self.phrases[:] = [phrase for phrase in self.phrases if phrase.tokens[0] not in tokens]
        self._page.take(taken)


def _is_over(phrase: TextLine, box: Rect, cells: list[TextLine]) -> bool:
    """A remark beside the headings may just reach the chart, but is flush with no column."""
    shared = phrase.shared_width(box)
    if shared <= 0 or box.left < phrase.x < box.right or shared > 2 * phrase.size:
        return shared > 0
    return any(abs(cell.left - phrase.left) < 1 for cell in cells)


def _is_banded(chart: Chart, band: Band) -> bool:
    """Columns of prose may have rules across them too, but few, and no labels for their rows."""
    levels = sum(chart.top < y < chart.bottom for y in band.heights)
    labels = [row[0] for row in chart.body if row[0].lines]
    is_labelled = bool(labels) and median(len(cell.text) for cell in labels) < _LONGEST_LABEL
    ends = sum(
        any(abs(y - end) < chart.size for y in band.heights) for end in (chart.top, chart.bottom)
    )
    return is_labelled and levels >= (1 if ends == 2 else max(2, len(chart.rows) / _ROWS_PER_RULE))


def _lies_in(rule: Rect, box: Rect) -> bool:
    return rule.width < box.width + _OVERSHOOT and rule.height < box.height + _OVERSHOOT
