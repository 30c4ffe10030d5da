"""Runs of lines whose gaps line up, and what each turns out to be."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulebinder.sheet import Sheet
from rulebinder.sheet.geometry import Line, Rect
from rulebinder.tables.bounds import Bounds, charts_among
from rulebinder.tables.chart import Chart
from rulebinder.tables.extents import find_extent
from rulebinder.tables.grid import read_grid
from rulebinder.tables.likeness import is_datum, is_fragment, kind_of
from rulebinder.tables.lookalikes import Verdict, has_leaders, verdict_on


class Run(NamedTuple):
    """Lines of one column that line up, and what they turn out to be."""

    start: int
    end: int
    verdict: Verdict
    chart: Chart | None


def runs_in(
    lines: Sequence[Line], measure: Rect, sheet: Sheet, banded: range | None = None
) -> Iterator[Run]:
    """Those of one column's lines, or those that start in a banded stretch of a whole panel's."""
    seeds = banded or range(len(lines))
    prose = [nth for nth, line in enumerate(lines) if banded and _are_sentences(line)]
    done, index = 0, seeds.start
    while index < seeds.stop:
        first = max([done, seeds.start, *(nth + 1 for nth in prose if nth <= index)])
        stop = min([len(lines), *(nth for nth in prose if nth > index)])
        start, end = find_extent(lines[:stop], index, first, measure) if first <= index else (0, 0)
        runs = list(read_runs(lines, start, end, done, measure, sheet)) if end - start > 1 else []
        for run in (run for run in runs if run.verdict != "text"):
            yield run
            done = run.end
        index = max(done, index + max(1, (end - index) // 4))


def _are_sentences(line: Line) -> bool:
    """Before the page's columns are known, a gap in a line of prose may be their gutter."""
    pieces = line.pieces(1.0)
    is_prose = kind_of(pieces[0]) == "prose" or any(map(is_fragment, pieces[:2]))
    return is_prose and len(pieces) > 1 and not any(map(is_datum, pieces))


def read_runs(
    lines: Sequence[Line], start: int, end: int, limit: int, measure: Rect, sheet: Sheet
) -> Iterator[Run]:
    if has_leaders(lines[start:end]):
        yield Run(start, end, "contents", None)
        return
    parts = [(start + first, start + last) for first, last in charts_among(lines[start:end])]
    for nth, (first, last) in enumerate(parts):
        if not (chart := read_grid(lines[first:last], sheet)):
            continue
        verdict = verdict_on(chart, measure)
        if verdict == "chart":
            stop = parts[nth + 1][0] - 1 if nth + 1 < len(parts) else len(lines)
            bounds = Bounds(lines[:stop], first, last, sheet).grow(limit)
            if bounds != (first, last) and (grown := read_grid(lines[slice(*bounds)], sheet)):
                chart, (first, last) = grown, bounds
        limit = last
        yield Run(first, last, verdict, chart)
