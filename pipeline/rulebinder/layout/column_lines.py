"""One column's lines become paragraphs, but for those that line up as a chart's do."""

from collections.abc import Iterator, Sequence

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import TextLine
from rulebinder.layout.paragraphs import ColumnSetting, find_paragraphs, setting_of
from rulebinder.layout.parts import Part, Passage
from rulebinder.tables.chart import Chart
from rulebinder.tables.find.gridless import gridless_charts
from rulebinder.tables.find.line_runs import runs_in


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
        yield from find_paragraphs(lines[done:start], setting)
        yield chart
        done = end
    yield from find_paragraphs(lines[done:], setting)


def _headed(chart: Chart, setting: ColumnSetting, page: MeasuredPage) -> Iterator[Passage]:
    yield from find_paragraphs(chart.title, setting)
    for heading, text in chart.rows:
        if heading.lines:
            yield Passage(heading.lines, setting.measure, kind="heading")
        if text.lines:
            yield from find_paragraphs(text.lines, setting_of(text.lines, page.scanned))
    yield from find_paragraphs([*chart.notes, *chart.repeats], setting)


def _entries(lines: Sequence[TextLine], setting: ColumnSetting) -> list[Passage]:
    """A contents list: each entry ends with its page number."""
    entries: list[Passage] = []
    for line in lines:
        ended = not entries or entries[-1].lines[-1].text[-1].isdigit()
        if ended or line.text[0].isdigit():
            entries.append(Passage([], setting.measure, entry=True))
        entries[-1].lines.append(line)
    return entries
