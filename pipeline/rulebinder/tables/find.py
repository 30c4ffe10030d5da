"""Finding a sheet's charts.

Rules, or short cells in rows and columns, show where a chart is before the page's columns are
known. A chart of longer text is found later, among the lines of one column. Either way its bounds
grow from its columns, and `read_grid` reads it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from rulebinder.sheet import Sheet
from rulebinder.sheet.geometry import Line, Rect, around, edges, lines_of
from rulebinder.tables.bands import Band, find_bands
from rulebinder.tables.bounds import Bounds
from rulebinder.tables.chart import Chart
from rulebinder.tables.grid import read_grid
from rulebinder.tables.lattices import find_lattices
from rulebinder.tables.likeness import kind_of
from rulebinder.tables.panels import Frame, by_panel, find_frames
from rulebinder.tables.ruled import Grid, find_grids
from rulebinder.tables.runs import read_runs, runs_in
from rulebinder.tables.sides import widened
from rulebinder.tables.surrounds import take_surrounds
from rulebinder.tables.titles import take_title

_FEWEST_FILLED = 0.3  # of a grid's cells; one with fewer is a diagram or a track
_LONGEST_LABEL = 28  # characters, in the middle one of a chart's first cells
_FEWEST_ON_ART = 12  # cells of a chart that is printed over a picture
_LABEL_REACH = 3.0  # ems from a chart to the label of its axis
_CAPTION_REACH = 4.0  # ems from a chart to its title or its notes


class Diagram(NamedTuple):
    """A grid that is mostly empty."""

    box: Rect
    lines: list[Line]


def take_charts(sheet: Sheet) -> Iterator[Chart | Diagram]:
    """The charts that show without the page's columns. Their words and rules leave the sheet."""
    grids = list(find_grids(sheet))
    frames = find_frames(sheet, without=[wall for grid in grids for wall in grid.inner_walls])
    frames = [f for f in frames if not any(_is_part(f, grid.box) for grid in grids)]
    panels: dict[Frame | None, list[Line]] = defaultdict(list)
    for phrase, frame in zip(sheet.phrases, by_panel(sheet.phrases, frames), strict=True):
        panels[frame].append(phrase)
    found: dict[Frame | None, list[Chart | Diagram]] = defaultdict(list)
    bands = list(find_bands(sheet)) if grids else []
    for grid, frame in zip(grids, by_panel([grid.box for grid in grids], frames), strict=True):
        found[frame] += _Panel(panels[frame], sheet).take_ruled(grid, grids, bands)
    bands = list(find_bands(sheet))  # without the grids' rules
    for frame, phrases in panels.items():
        for band in bands:
            if frame is None or frame.shared_width(band.box) > 0.9 * band.box.width:
                found[frame] += _Panel(phrases, sheet).take_banded(band, bands)
        panel = _Panel(phrases, sheet)
        lattices = find_lattices(panel.upright, sheet, _charts(found[frame]))
        for cells in lattices:
            others = {cell for other in lattices if other is not cells for cell in other}
            others |= panel.captions_beside(around(cells), _charts(found[frame]))
            found[frame] += panel.take_aligned(cells, others)
        charts = _charts(found[frame])
        if frame is None or len(charts) > 1:  # a frame gives its one chart all its words
            take_surrounds(charts, phrases, sheet)
        yield from found[frame]


def _charts(found: Sequence[Chart | Diagram]) -> list[Chart]:
    return [item for item in found if isinstance(item, Chart)]


def _is_part(frame: Rect, grid: Rect) -> bool:
    return grid.holds(frame) and frame.area < 1.15 * grid.area


class _Panel:
    def __init__(self, phrases: list[Line], sheet: Sheet) -> None:
        self._phrases, self._sheet = phrases, sheet

    @property
    def upright(self) -> list[Line]:
        return [phrase for phrase in self._phrases if not phrase.tokens[0].words[0].angle]

    def take_ruled(
        self, grid: Grid, grids: list[Grid], bands: list[Band]
    ) -> Iterator[Chart | Diagram]:
        inside = [phrase for phrase in self._phrases if grid.box.holds(phrase)]
        if len(inside) < 4:
            return
        others = {p for p in self._phrases if any(g.box.holds(p) for g in grids if g is not grid)}
        others |= self._neighbours(grid.box, bands)
        box = widened(grid.box, inside, self.upright, others, marked=True) or grid.box
        lines, start, end = self._window(box, inside)
        start, end = Bounds(lines, start, end, self._sheet).grow()
        chart = read_grid(lines[start:end], self._sheet)
        cells = [cell for row in chart.rows for cell in row] if chart else []
        walls = {round(rule.x / 4) for rule in grid.rules if rule.height > rule.width}
        levels = {round(rule.y / 4) for rule in grid.rules if rule.height < rule.width}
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
        self._sheet.across = [rule for rule in self._sheet.across if rule not in spent]
        self._sheet.down = [rule for rule in self._sheet.down if rule not in spent]

    def take_banded(self, band: Band, bands: list[Band]) -> Iterator[Chart]:
        upright = self.upright
        inside = [phrase for phrase in upright if band.box.holds(phrase)]
        if sum(max(row.gaps, default=0) > row.size for row in lines_of(inside)) < 2:
            return
        others = self._neighbours(band.box, bands)
        box = widened(band.box, inside, upright, others, marked=True) or band.box
        lines, start, end = self._window(box, inside)
        for run in list(runs_in(lines, box, self._sheet, banded=range(start, end))):
            chart = run.chart
            if not chart or chart.width > box.width + 2 * self._sheet.em:
                continue
            if run.verdict == "chart" and _is_banded(chart, band) and not self._is_art(chart):
                yield self._finished(chart)

    def take_aligned(self, cells: list[Line], others: set[Line]) -> Iterator[Chart]:
        """`others` are the cells of the panel's other lattices."""
        left = set(self._phrases)
        cells = [cell for cell in cells if cell in left]
        if len(cells) < 6:
            return
        if not (box := widened(around(cells), cells, self.upright, others, marked=False)):
            return
        lines, start, end = self._window(box, cells)
        for run in list(read_runs(lines, start, end, 0, around(lines), self._sheet)):
            if run.chart and run.verdict == "chart" and self._is_clear(run.chart):
                yield self._finished(run.chart)

    def captions_beside(self, box: Rect, charts: Sequence[Chart]) -> set[Line]:
        """What stands just over or under the charts beside the box, and so is no column of it."""
        beside = [chart for chart in charts if chart.shared_width(box) < 0]
        return {
            phrase
            for phrase in self._phrases
            for chart in beside
            if phrase.shared_width(chart) > 0 and phrase.is_near(chart, _CAPTION_REACH * chart.size)
        }

    def _neighbours(self, box: Rect, bands: list[Band]) -> set[Line]:
        """The phrases beside the box that have rules, bands or columns of their own."""
        beside = [band.box for band in bands if band.box.shared_width(box) < 0]
        lattices = map(around, find_lattices(self.upright, self._sheet))
        beside += [other for other in lattices if other.shared_width(box) < 0]
        return {p for p in self.upright if any(other.holds(p) for other in beside)}

    def _window(self, box: Rect, cells: list[Line]) -> tuple[list[Line], int, int]:
        """The panel's lines over and under the box, and the range of those in it."""
        own, upright = set(cells), set(self.upright)
        phrases = [
            phrase
            for phrase in self._phrases
            if phrase in own or (phrase in upright and _is_over(phrase, box))
        ]
        lines = lines_of(phrases)
        tokens = {token for cell in cells for token in cell.tokens}
        inside = [nth for nth, line in enumerate(lines) if not tokens.isdisjoint(line.tokens)]
        return lines, inside[0], inside[-1] + 1

    def _is_art(self, chart: Chart) -> bool:
        """The values on counters and cards stand in line too, but make no large, full grid."""
        cells = [cell for row in chart.rows for cell in row]
        lines = [cell.lines[0] for cell in cells if cell.lines]
        pictures = [p for p in self._sheet.pictures if p.area < 0.5 * self._sheet.box.area]
        is_full = len(lines) >= _FEWEST_ON_ART and len(lines) > 0.8 * len(cells)
        pictures = [p for p in pictures if not is_full or p.area < 0.25 * chart.area]
        return sum(any(p.holds(line) for p in pictures) for line in lines) > 0.3 * len(lines)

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
            over = [p for p in self.upright if p.y < chart.top and p.shared_width(chart) > 0]
            near = [phrase for phrase in over if phrase.bottom > chart.top - 10 * chart.size]
            self._take(take_title(chart, lines_of(near), any_heading=False))
        return chart

    def _add_axis(self, chart: Chart) -> None:
        """A label beside the rows' labels, often sideways, is their heading."""
        corner = chart.rows[max(chart.header_rows - 1, 0)][0]
        labels = [line for row in chart.body for line in row[0].lines]
        if corner.lines or not labels or not chart.header_rows:
            return
        column, reach = around(labels), _LABEL_REACH * self._sheet.em
        strip = Rect(column.left - reach, column.top, column.left, column.bottom)
        found = [p for p in self._phrases if p.x < column.left and p.is_near(strip, 0)]
        if found and sum(len(phrase.tokens) for phrase in found) <= 4:
            label = around(found)
            if abs(label.y - column.y) < 0.2 * column.height:
                corner.lines = sorted(found, key=lambda phrase: phrase.y)
                chart.left = min(chart.left, label.left)
                self._take(found)

    def _take(self, lines: Sequence[Line]) -> None:
        tokens = {token for line in lines for token in line.tokens}
        taken = [phrase for phrase in self._phrases if phrase.tokens[0] in tokens]
        self._phrases[:] = [phrase for phrase in self._phrases if phrase.tokens[0] not in tokens]
        self._sheet.take(taken)


def _is_over(phrase: Line, box: Rect) -> bool:
    """A remark beside the headings may just reach the chart."""
    shared = phrase.shared_width(box)
    return shared > 0 and (box.left < phrase.x < box.right or shared > 2 * phrase.size)


def _is_banded(chart: Chart, band: Band) -> bool:
    """Columns of prose may have rules across them too, but few, and no labels for their rows."""
    levels = sum(chart.top < y < chart.bottom for y in band.heights)
    labels = [row[0] for row in chart.body if row[0].lines]
    is_labelled = bool(labels) and median(len(cell.text) for cell in labels) < _LONGEST_LABEL
    ends = sum(
        any(abs(y - end) < chart.size for y in band.heights) for end in (chart.top, chart.bottom)
    )
    return is_labelled and levels >= (1 if ends == 2 else max(2, len(chart.rows) / 5))


def _lies_in(rule: Rect, box: Rect) -> bool:
    return rule.width < box.width + 6 and rule.height < box.height + 6
