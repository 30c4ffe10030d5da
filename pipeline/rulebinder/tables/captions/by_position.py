"""The title over a chart and the notes under it, by where they stand.

On a page of charts the order of reading cannot tell whose they are.
"""

from collections.abc import Sequence

from rulebinder.geometry import text_cues
from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import TextLine, around, clusters, level, lines_of
from rulebinder.geometry.typography import WIDE_GAP
from rulebinder.tables.captions.titles import is_numbered, stands_out, take_title
from rulebinder.tables.cell_kinds import could_be_title
from rulebinder.tables.chart import Chart
from rulebinder.tables.find.shared_gaps import opens_rule
from rulebinder.text.sentences import ends_clause

# In ems.
_TITLE_REACH = 10.0  # ems over a chart, for its title and an instruction
_NOTE_REACH = 2.2  # of white under the last row, which has a margin of its own
_NOTE_LEADING = 0.8  # of white between two lines of notes
_OUTDENT = 3.0  # from a chart's first words to the start of its notes

_SMALLER = 0.95  # times the size of the type
_MOST_LINES = 8  # more are a passage of the text
_MOST_PLAIN = 2  # lines that have neither a mark nor smaller type
_ALL_CHARTS = 0.6  # of a page's words, for the rest to be there for the charts' sake


def take_titles_and_notes(
    charts: Sequence[Chart], phrases: Sequence[TextLine], page: MeasuredPage
) -> None:
    """The charts and the phrases are those of one panel."""
    charted = sum(len(line.tokens) for chart in charts for line in chart.lines)
    is_aid = charted > _ALL_CHARTS * (charted + sum(len(phrase.tokens) for phrase in phrases))
    for chart in charts:
        if not chart.title and (beside := _beside(chart, charts)):
            over = [p for p in _in_line(chart, beside, phrases, page) if p.y < chart.top]
            near = [p for p in over if p.bottom > chart.top - _TITLE_REACH * chart.size]
            _take(take_title(chart, lines_of(near), any_heading=is_aid), page)
    are_abreast = any(_beside(chart, charts) for chart in charts)
    for chart in charts:
        beside = _beside(chart, charts)
        if (are_abreast or is_aid) and not _has_own_tint(chart, charts, page):
            under = [p for p in _in_line(chart, beside, phrases, page) if p.y > chart.bottom]
            notes = _notes(chart, lines_of(under), is_aid, page)
            chart.notes += notes
            chart.bottom = around([chart, *notes]).bottom
            _take(notes, page)


def _beside(chart: Chart, charts: Sequence[Chart]) -> list[Chart]:
    return [other for other in charts if other.shared_height(chart) > 0 > other.shared_width(chart)]


def _has_own_tint(chart: Chart, charts: Sequence[Chart], page: MeasuredPage) -> bool:
    """A tint with room for notes is a panel, which gives its one chart all its words."""
    tints = (around(group) for group in clusters(page.shades, 1.0))
    return any(
        tint.bottom > chart.bottom + chart.size and [c for c in charts if tint.holds(c)] == [chart]
        for tint in tints
    )


def _in_line(
    chart: Chart, beside: list[Chart], phrases: Sequence[TextLine], page: MeasuredPage
) -> list[TextLine]:
    """What is still free over and under this chart, and not its neighbours too."""
    free = set(page.phrases)
    reach = around([chart])
    reach.left -= _OUTDENT * chart.size
    return [
        phrase
        for phrase in phrases
        if phrase in free and not phrase.angle
        if phrase.shared_width(reach) > 0 and all(phrase.shared_width(o) < 0 for o in beside)
    ]


def _notes(chart: Chart, under: list[TextLine], is_aid: bool, page: MeasuredPage) -> list[TextLine]:
    size, bottom = chart.size, chart.bottom
    notes: list[TextLine] = []
    plain = 0
    for line in under:
        white = (line.top - bottom) / size
        is_heading = stands_out(line, size) and could_be_title(line)
        if white > _NOTE_REACH or opens_rule(line) or is_heading:
            break
        is_next = bool(notes) and white < _NOTE_LEADING and line.size < notes[-1].size / _SMALLER
        is_small = not page.scanned and line.size < _SMALLER * min(size, page.em)
        runs_on = is_next and not ends_clause(notes[-1].text)
        if not (is_small or text_cues.opens_note(line.tokens[0].text) or (runs_on and not plain)):
            is_like = line.size < size / _SMALLER and not is_numbered(line)
            if not (is_aid and is_like and (is_next or not notes)):
                break
            plain += 1
        notes.append(line)
        bottom = line.bottom
    if not notes or plain > _MOST_PLAIN or len(notes) > _MOST_LINES or notes[-1].text[-1] == ":":
        return []
    # Wide gaps are a chart's that is yet to be found.
    has_cells = any(max(line.gaps[1:], default=0) > 2 * line.size for line in notes)
    is_cut = len(under) > len(notes) and _goes_on(notes, under[len(notes)], size)
    return [] if has_cells or is_cut or not _are_whole(notes, page) else notes


def _goes_on(notes: list[TextLine], line: TextLine, size: float) -> bool:
    """Unmarked lines that more text follows closely are the start of that text."""
    if line.top - notes[-1].bottom > size or (stands_out(line, size) and could_be_title(line)):
        return False
    return text_cues.opens_lower(line.text) or not text_cues.opens_note(notes[0].tokens[0].text)


def _are_whole(lines: list[TextLine], page: MeasuredPage) -> bool:
    """A note's mark may hang outside the chart's width."""
    own = {token for line in lines for token in line.tokens}
    rest = (phrase for phrase in page.phrases if phrase.tokens[0] not in own)
    return not any(
        level(p, line) and p.is_near(line, WIDE_GAP * p.size) for p in rest for line in lines
    )


def _take(lines: Sequence[TextLine], page: MeasuredPage) -> None:
    tokens = {token for line in lines for token in line.tokens}
    page.take([phrase for phrase in page.phrases if phrase.tokens[0] in tokens])
