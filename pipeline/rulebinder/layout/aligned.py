"""One column's lines become paragraphs, but for those that line up as a chart's do."""

from collections.abc import Iterator, Sequence

from rulebinder.layout.paragraphs import Setting, find_paragraphs, setting_of
from rulebinder.layout.parts import Paragraph, Part
from rulebinder.sheet import Sheet
from rulebinder.sheet.geometry import Line
from rulebinder.tables.chart import Chart
from rulebinder.tables.loose import loose_charts
from rulebinder.tables.runs import runs_in


def read_lines(lines: Sequence[Line], setting: Setting, sheet: Sheet) -> Iterator[Part]:
    done = 0
    for start, end, verdict, chart in runs_in(lines, setting.measure, sheet):
        yield from _running(lines[done:start], setting, sheet)
        if not chart or verdict == "contents":
            yield from _entries(lines[start:end], setting)
        elif verdict == "side headings":
            yield from _headed(chart, setting, sheet)
        else:
            yield chart
        done = end
    yield from _running(lines[done:], setting, sheet)


def _running(lines: Sequence[Line], setting: Setting, sheet: Sheet) -> Iterator[Part]:
    """Rows of values in which no grid was found must not pass for sentences."""
    done = 0
    for start, end, chart in loose_charts(lines, sheet):
        yield from find_paragraphs(lines[done:start], setting)
        yield chart
        done = end
    yield from find_paragraphs(lines[done:], setting)


def _headed(chart: Chart, setting: Setting, sheet: Sheet) -> Iterator[Paragraph]:
    yield from find_paragraphs(chart.title, setting)
    for heading, text in chart.rows:
        if heading.lines:
            yield Paragraph(heading.lines, setting.measure, kind="heading")
        if text.lines:
            yield from find_paragraphs(text.lines, setting_of(text.lines, sheet.scanned))
    yield from find_paragraphs([*chart.notes, *chart.repeats], setting)


def _entries(lines: Sequence[Line], setting: Setting) -> list[Paragraph]:
    """A contents list: each entry ends with its page number."""
    entries: list[Paragraph] = []
    for line in lines:
        ended = not entries or entries[-1].lines[-1].text[-1].isdigit()
        if ended or line.text[0].isdigit():
            entries.append(Paragraph([], setting.measure, entry=True))
        entries[-1].lines.append(line)
    return entries
