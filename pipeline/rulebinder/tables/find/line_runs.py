"""Runs of lines whose gaps line up, and what each turns out to be."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine
from rulebinder.tables.cell_kinds import is_datum, is_fragment, kind_of
from rulebinder.tables.chart import Chart
from rulebinder.tables.find.aligned_text import Verdict, has_leaders, verdict_on
from rulebinder.tables.find.edge_rows import RowRange, charts_among
from rulebinder.tables.find.shared_gaps import find_extent
from rulebinder.tables.grid.read import read_grid

_SEEDS = 4  # tries in a run that made no chart; more take long on prose


class LineRun(NamedTuple):
    """Lines of one column that line up, and what they turn out to be."""

    start: int
    end: int
    verdict: Verdict
    chart: Chart | None


def runs_in(
    lines: Sequence[TextLine], measure: Rect, page: MeasuredPage, banded: range | None = None
) -> Iterator[LineRun]:
    """Those of one column's lines, or those that start in a banded stretch of a whole panel's."""
    seeds = banded or range(len(lines))
    prose = [nth for nth, line in enumerate(lines) if banded and _are_sentences(line)]
    done, index = 0, seeds.start
    while index < seeds.stop:
        first = max([done, seeds.start, *(nth + 1 for nth in prose if nth <= index)])
        stop = min([len(lines), *(nth for nth in prose if nth > index)])
        start, end = find_extent(lines[:stop], index, first, measure) if first <= index else (0, 0)
        runs = list(read_runs(lines, start, end, done, measure, page)) if end - start > 1 else []
        for run in (run for run in runs if run.verdict != "text"):
            yield run
            done = run.end
        index = max(done, index + max(1, (end - index) // _SEEDS))


def _are_sentences(line: TextLine) -> bool:
    """Before the page's columns are known, a gap in a line of prose may be their gutter."""
    pieces = line.pieces(1.0)
    is_prose = kind_of(pieces[0]) == "prose" or any(map(is_fragment, pieces[:2]))
    return is_prose and len(pieces) > 1 and not any(map(is_datum, pieces))


def read_runs(
    lines: Sequence[TextLine], start: int, end: int, limit: int, measure: Rect, page: MeasuredPage
) -> Iterator[LineRun]:
    if has_leaders(lines[start:end]):
        yield LineRun(start, end, "contents", None)
        return
    parts = [(start + first, start + last) for first, last in charts_among(lines[start:end])]
    for nth, (first, last) in enumerate(parts):
        if not (chart := read_grid(lines[first:last], page)):
            continue
        verdict = verdict_on(chart, measure)
        if verdict == "chart":
            stop = parts[nth + 1][0] - 1 if nth + 1 < len(parts) else len(lines)
            bounds = RowRange(lines[:stop], first, last, page).grow(limit)
            if bounds != (first, last) and (grown := read_grid(lines[slice(*bounds)], page)):
                chart, (first, last) = grown, bounds
        limit = last
        yield LineRun(first, last, verdict, chart)
