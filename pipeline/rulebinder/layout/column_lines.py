"""One column's lines become paragraphs, but for those that line up as a chart's do."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import PHRASE_GAP, TextLine
from rulebinder.layout.paragraphs import ColumnSetting, find_paragraphs, setting_of
from rulebinder.layout.parts import Part, Prose
from rulebinder.tables.chart import Chart
from rulebinder.tables.find.gridless import gridless_charts
from rulebinder.tables.find.line_runs import runs_in

_FEWEST_ABREAST = 3  # lines that hold words of two passages
_FEWEST_BETWEEN = 5  # words painted between two neighbours; a raised mark displaces fewer
_FEWEST_WORDS = 2  # on each side of a cut; a label that hangs has fewer


def read_lines(
    lines: Sequence[TextLine], setting: ColumnSetting, page: MeasuredPage
) -> Iterator[Part]:
    done = 0
    for start, end, verdict, chart in runs_in(lines, setting.measure, page):
        yield from _running(lines[done:start], setting, page)
        if not chart or verdict == "contents":
            yield from _entries(lines[start:end], setting)
        elif verdict == "side headings":
            yield from _headed(chart, setting, page)
        else:
            yield chart
        done = end
    yield from _running(lines[done:], setting, page)


def _running(
    lines: Sequence[TextLine], setting: ColumnSetting, page: MeasuredPage
) -> Iterator[Part]:
    """Rows of values in which no grid was found must not pass for sentences."""
    done = 0
    for start, end, chart in gridless_charts(lines, page):
        yield from _prose(lines[done:start], setting, page)
        yield chart
        done = end
    yield from _prose(lines[done:], setting, page)


def _prose(lines: Sequence[TextLine], setting: ColumnSetting, page: MeasuredPage) -> list[Prose]:
    """Passages side by side that are too short to show a gutter are still painted in turn."""
    split = [nth for nth, line in enumerate(lines) if len(_painted_pieces(line)) > 1]
    if page.scanned or len(split) < _FEWEST_ABREAST or split[-1] - split[0] >= 2 * len(split):
        return find_paragraphs(lines, setting)
    start, end = split[0], split[-1] + 1
    while end < len(lines) and lines[end].order < lines[split[-1]].tokens[-1].order:
        end += 1  # a passage on the left is longer than the last one
    pieces = sorted((p for line in lines[start:end] for p in _painted_pieces(line)), key=_order)
    stacks = [[pieces[0]]]
    for upper, lower in pairwise(pieces):
        if lower.y < upper.bottom:
            stacks.append([])
        stacks[-1].append(lower)
    parts = [lines[:start], *stacks, lines[end:]]
    return [p for part in parts if part for p in find_paragraphs(part, setting_of(part, False))]


def _painted_pieces(line: TextLine) -> list[TextLine]:
    """The line, cut where painting leaves it for other lines of prose."""
    if max(line.gaps, default=0) <= PHRASE_GAP * line.size:
        return [line]
    groups = [[line.tokens[0]]]
    for first, second in pairwise(line.tokens):
        is_apart = second.left - first.right > PHRASE_GAP * line.size
        if is_apart and abs(second.order - first.order) > _FEWEST_BETWEEN:
            groups.append([])
        groups[-1].append(second)
    is_cut = len(groups) > 1 and min(map(len, groups)) >= _FEWEST_WORDS
    return list(map(TextLine.of, groups)) if is_cut else [line]


def _order(line: TextLine) -> int:
    return line.order


def _headed(chart: Chart, setting: ColumnSetting, page: MeasuredPage) -> Iterator[Prose]:
    yield from find_paragraphs(chart.title, setting)
    for heading, text in chart.rows:
        if heading.lines:
            yield Prose(heading.lines, setting.measure, kind="heading")
        if text.lines:
            yield from find_paragraphs(text.lines, setting_of(text.lines, page.scanned))
    yield from find_paragraphs([*chart.notes, *chart.repeats], setting)


def _entries(lines: Sequence[TextLine], setting: ColumnSetting) -> list[Prose]:
    """A contents list: each entry ends with its page number."""
    entries: list[Prose] = []
    for line in lines:
        ended = not entries or entries[-1].lines[-1].text[-1].isdigit()
        if ended or line.text[0].isdigit():
            entries.append(Prose([], setting.measure, entry=True))
        entries[-1].lines.append(line)
    return entries
