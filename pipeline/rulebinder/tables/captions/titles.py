"""The heading over a chart."""

import re
from collections.abc import Sequence

from rulebinder.geometry import text_cues
from rulebinder.geometry.shapes import TextLine, around
from rulebinder.geometry.typography import BREAK_WHITE, FEWEST_IN_LINE, LINE_WHITE, WIDE_GAP
from rulebinder.tables.cell_kinds import could_be_title, is_display, names_dice
from rulebinder.tables.chart import Chart, ChartCell
from rulebinder.text.capitals import in_title_case
from rulebinder.text.sentences import ends_clause

_REACH = 2.5  # ems of white over a chart
_MOST_BETWEEN = 2  # lines between a title and its chart, such as "Roll two dice."
_REFERENCE = re.compile(r"[(\[][\w.,& ]*\d[\w.,& ]*[)\]]")
_LONGEST_FIRST = 4  # words in the first line of a title; more are a sentence
_OFF_CENTRE = 2.0  # ems; the outer columns have margins that do not show
_SAME_SIZE = 0.08  # of the size; the lines of one title differ only by rounding


def take_title(chart: Chart, above: Sequence[TextLine], any_heading: bool) -> Sequence[TextLine]:
    """Gives the chart its title, and what stands under that as notes. Returns the lines taken.

    Among rules a heading opens a section, so it must name a chart unless `any_heading`.
    """
    size, top = chart.size, chart.top
    for index in reversed(range(len(above))[-_MOST_BETWEEN - 1 :]):
        line = above[index]
        if not -size < top - line.bottom < _REACH * max(size, line.size):
            break
        top = line.top
        if _REFERENCE.fullmatch(line.text):
            continue
        if is_numbered(line):
            if any_heading and text_cues.names_chart(line.text) and stands_out(line, size):
                chart.notes[:0] = above[index + 1 :]  # so that the table follows its heading
                return above[index + 1 :]
            break
        is_alone = index == len(above) - 1 and not (index and _runs_into(above[index - 1], line))
        is_named = text_cues.names_chart(line.text) and line.text[-1] != ":"
        stands = stands_out(line, size)
        # Bold does not always show, on a scan or in a font that has no name.
        is_bare = is_alone and in_title_case(line.text) and _has_white_above(above, index)
        is_heading = ((stands or is_bare) and any_heading) or (is_named and (stands or is_alone))
        if is_heading and could_be_title(line) and len(line.pieces(WIDE_GAP)) < FEWEST_IN_LINE:
            first = index - (index > 0 and _is_same_heading(above[index - 1], line))
            if is_numbered(above[first]):
                break
            chart.title = heading_from(above[first:])
            chart.notes[:0] = above[first + len(chart.title) :]
            return above[first:]
    return []


def add_axis_heading(chart: Chart, line: TextLine) -> bool:
    """Makes a line over the headings a row of them, if it is centred on their columns."""
    width = len(chart.rows[0])

    def off_centre(first: int) -> float:
        cells = [own for row in chart.body for cell in row[first:] for own in cell.lines]
        return abs(around(cells or [chart]).x - line.x) / line.size

    first = min((0, 1), key=off_centre)
    if chart.header_rows != 1 or width < FEWEST_IN_LINE or off_centre(first) > _OFF_CENTRE:
        return False
    tier = [ChartCell() for _ in range(width)]
    tier[first] = ChartCell([line], columns=width - first)
    chart.rows.insert(0, tier)
    chart.header_rows += 1
    chart.top = min(chart.top, line.top)
    return True


def heading_from(lines: Sequence[TextLine]) -> list[TextLine]:
    """The first line, with a second of the same heading and a rule's number in brackets."""
    heading = [lines[0]]
    for line in lines[1:3]:
        if not (_is_same_heading(heading[-1], line) or _REFERENCE.fullmatch(line.text)):
            break
        heading.append(line)
    return heading


def stands_out(line: TextLine, size: float) -> bool:
    return is_display(line, size) or line.bold or line.text.isupper() or bool(line.words[0].colour)


def is_numbered(line: TextLine) -> bool:
    """A heading with a rule's number is a rule, which references must find."""
    first = line.tokens[0].text
    is_label = text_cues.is_label(first) or text_cues.is_label(first.partition("–")[0])
    return is_label and not (first[0].islower() and names_dice(first))


def _has_white_above(lines: Sequence[TextLine], index: int) -> bool:
    line = lines[index]
    is_first = not index or line.top - lines[index - 1].bottom > BREAK_WHITE * line.size
    return is_first and line.text[-1].isalpha() and len(line.pieces(WIDE_GAP)) == 1


def _runs_into(upper: TextLine, lower: TextLine) -> bool:
    is_close = lower.top - upper.bottom < LINE_WHITE * lower.size
    return is_close and len(upper.tokens) > _LONGEST_FIRST and not ends_clause(upper.text)


def _is_same_heading(upper: TextLine, lower: TextLine) -> bool:
    first, second = upper.tokens[0], lower.tokens[0]
    return (
        abs(first.size - second.size) < _SAME_SIZE * second.size
        and first.words[0].bold == second.words[0].bold
        and first.words[0].colour == second.words[0].colour
        and upper.text.isupper() == lower.text.isupper()
        and lower.top - upper.bottom < second.size
        and min(abs(upper.left - lower.left), abs(upper.x - lower.x)) < second.size
        and could_be_title(upper)
        and could_be_title(lower)
        and len(upper.tokens) <= _LONGEST_FIRST
        and upper.text[-1] not in ":…)"
    )
