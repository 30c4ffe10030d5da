"""The words round a chart that are its own: its title, how to use it, its key and its notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine, around
from rulebinder.geometry.text_cues import names_chart
from rulebinder.layout.parts import Chart, Figure, Panel, Part, Prose
from rulebinder.tables.captions.titles import (
    add_axis_heading,
    heading_from,
    is_numbered,
    stands_out,
    take_title,
)
from rulebinder.tables.cell_kinds import could_be_title, is_display
from rulebinder.tables.find.shared_gaps import opens_rule

_MOST_NOTES = 16  # paragraphs; a panel with more is a page of rules
_CHART_SHEET = 0.25  # of a page's words that stand in charts
_MARK = re.compile(r"[(\[](?:[a-z]|\d\d?)[)\]]|[*†‡]+|[¹²³⁴⁵⁶⁷⁸⁹]+")
_KEY = re.compile(r"(?:key|notes?|legend|legende|légende|anmerkungen)(?:[.:]|$)", re.IGNORECASE)
_KEY_REACH = 4  # ems from a chart's last line to its key
_AXIS_REACH = 1.5  # ems from the label over a chart's headings down to them
_MOST_UNMARKED = 7  # lines among a chart's notes; more are the text going on
_LARGER = 1.1  # times a chart's type; its notes may be set a little larger


def title_charts(parts: list[Part], page: MeasuredPage) -> list[Part]:
    """The parts of one column, with the heading over each chart moved into it."""
    result: list[Part] = []
    for part in parts:
        if isinstance(part, Chart) and not part.title and not part.is_placed:
            _take_title(result, part, _is_chart_sheet(page, parts))
        if isinstance(part, Chart):
            part.is_placed = True
        result.append(part)
    return result


def _is_chart_sheet(page: MeasuredPage, parts: Sequence[Part]) -> bool:
    charts = {item for item in [*page.floats, *parts] if isinstance(item, Chart)}
    words = sum(len(line.tokens) for chart in charts for line in chart.lines)
    least = _CHART_SHEET / 2 if len(charts) > 2 else _CHART_SHEET
    return words > least * len(page.source.words)


def _take_title(above: list[Part], chart: Chart, any_heading: bool) -> None:
    lines: list[TextLine] = []
    for part in reversed(above[-3:]):
        if not isinstance(part, Prose) or part.kind not in ("text", "heading"):
            break
        lines[:0] = part.lines
    if taken := take_title(chart, lines, any_heading):
        _remove(above, taken)


def _remove(parts: list[Part], lines: Sequence[TextLine]) -> None:
    for part in parts:
        if isinstance(part, Prose):
            part.lines = [line for line in part.lines if line not in lines]
    parts[:] = [part for part in parts if not isinstance(part, Prose) or part.lines]


def title_panel(parts: list[Part], floats: Sequence[Rect]) -> list[Part]:
    """A panel's heading is the title of its one chart. `floats` may be panels inside it."""
    inner = {part for item in floats if isinstance(item, Panel) for part in item.parts}
    own = [part for part in parts if part not in inner]
    charts = [part for part in own if isinstance(part, Chart)]
    if len(charts) == 1 and isinstance(own[0], Prose) and _is_outranked(charts[0], own[0].lines[0]):
        chart = charts[0]
        if not add_axis_heading(chart, chart.title[0]):
            chart.notes[:0] = chart.title
        chart.title = heading_from(own[0].lines)
        if inner:  # the chart goes where its title stood, with the text under it
            after = parts[parts.index(chart) + 1 :]
            notes = list(_notes_among(takewhile(lambda part: part not in inner, after), chart))
            parts = [chart, *notes, *(p for p in parts if p is not chart and p not in notes)]
        _remove(parts, chart.title)
    return _with_panel_notes(parts)


def note_chart_page(parts: list[Part]) -> None:
    """A page of a player aid that has one chart at its head, and no other heading, is its panel."""
    if parts and isinstance(chart := parts[0], Chart) and chart.title:
        size = chart.size
        firsts = [part.lines[0] for part in parts if isinstance(part, Prose)]
        is_headed = any(stands_out(line, size) and could_be_title(line) for line in firsts)
        if is_display(chart.title[0], size) and not is_headed:
            _with_panel_notes(parts)


def _is_outranked(chart: Chart, top: TextLine) -> bool:
    """Whether the panel's first line names a chart, in larger type than the line over this one."""
    if len(chart.title) != 1 or names_chart(chart.title[0].text) or is_numbered(top):
        return False
    is_larger = top.tokens[0].size > _LARGER * chart.title[0].size
    return is_larger and top.y < chart.title[0].y and names_chart(top.text) and could_be_title(top)


def _notes_among(following: Iterable[Part], chart: Chart) -> Iterator[Prose]:
    for part in following:
        if not isinstance(part, Prose) or is_display(part.lines[0], _LARGER * chart.size):
            return
        part.kind = "footnote"
        yield part


def _with_panel_notes(parts: list[Part]) -> list[Part]:
    """A panel that is one chart gives it its heading, and the rest of its words as notes."""
    charts = [part for part in parts if isinstance(part, Chart)]
    paragraphs = [part for part in parts if isinstance(part, Prose)]
    if len(charts) != 1 or len(paragraphs) > _MOST_NOTES:
        return parts
    firsts = [paragraph.lines[0] for paragraph in paragraphs]
    if any(opens_rule(line) or (is_numbered(line) and line.text.isupper()) for line in firsts):
        return parts
    chart = charts[0]
    lines = sorted((line for p in paragraphs for line in p.lines), key=lambda line: line.y)
    top = lines[0] if lines and not chart.title and lines[0].y < chart.y else None
    if top and could_be_title(top) and stands_out(top, chart.size):
        chart.title = heading_from([line for line in lines if line.shared_width(top) > 0])
        _remove(parts, chart.title)
    if not chart.title:
        return parts
    over = [line for line in lines if chart.title[-1].bottom < line.y < chart.top][-1:]
    for line in over:
        is_close = chart.top - line.bottom < _AXIS_REACH * line.size
        if is_close and line.bold and could_be_title(line) and add_axis_heading(chart, line):
            _remove(parts, over)
    for paragraph in paragraphs:
        paragraph.kind, paragraph.aside = "footnote", False
    notes = [part for part in parts if isinstance(part, Prose)]
    return [chart, *notes, *(part for part in parts if isinstance(part, Figure))]


def with_chart_notes(parts: Sequence[Part]) -> Iterator[Part]:
    """Each chart is followed by its notes, and then by the headings that it repeated."""
    repeats: list[Prose] = []
    for index, part in enumerate(parts):
        if not (isinstance(part, Prose) and part.kind == "footnote"):
            yield from repeats
            repeats = []
        yield part
        if isinstance(part, Chart):
            _mark_notes(part, parts[index + 1 : index + 1 + _MOST_NOTES])
            yield from _paragraphs(part.notes, part)
            repeats += [Prose(part.repeats, part, kind="furniture")] if part.repeats else []
    yield from repeats


def _paragraphs(lines: Sequence[TextLine], measure: Rect) -> list[Prose]:
    notes: list[Prose] = []
    for line in lines:
        is_new = not notes or _MARK.match(line.text) or notes[-1].lines[-1].text[-1] == "."
        if is_new or line.top - notes[-1].lines[-1].bottom > line.size:
            notes.append(Prose([], measure, kind="footnote"))
        notes[-1].lines.append(line)
    return notes


def _mark_notes(chart: Chart, following: Sequence[Part]) -> None:
    """A key, and all down to the last note that the chart calls for, belong to it."""
    called = {mark for line in chart.lines for mark in _MARK.findall(line.text)}
    pending: list[Prose] = []
    size, page = chart.size, chart.lines[-1].words[0].place.page
    for nth, part in enumerate(following):
        if not isinstance(part, Prose) or part.kind not in ("text", "footnote") or part.aside:
            return
        first = part.lines[0]
        mark = _MARK.match(first.text)
        is_elsewhere = first.words[0].place.page != page
        if is_elsewhere or is_display(first, _LARGER * size) or (not mark and is_numbered(first)):
            return
        pending.append(part)
        is_close = 0 < around(part.lines).top - chart.bottom + size < _KEY_REACH * size
        if (mark and mark[0] in called) or (
            not nth and is_close and _KEY.match(first.text) and len(first.tokens) > 1
        ):
            for paragraph in pending:
                paragraph.kind = "footnote"
            pending = []
        elif (
            sum(len(p.lines) for p in pending if not _MARK.match(p.lines[0].text)) > _MOST_UNMARKED
        ):
            return
