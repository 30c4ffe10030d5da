"""Text that lines up as a chart does: lists, contents, side headings and loosely set prose."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import Literal

from rulebinder.geometry import text_cues
from rulebinder.geometry.shapes import Rect, TextLine, around, lines_of
from rulebinder.geometry.typography import (
    FEWEST_IN_LINE,
    FLUSH,
    IN_LINE,
    MOST,
    SHORT_PHRASE,
    WIDE_GAP,
)
from rulebinder.tables.cell_kinds import is_terse, kind_of
from rulebinder.tables.chart import Chart, ChartCell
from rulebinder.text.line_breaks import has_leader
from rulebinder.text.lists import BULLETS, is_bullet
from rulebinder.text.sentences import ends_clause

Verdict = Literal["chart", "text", "contents", "side headings"]
_Rows = list[list[ChartCell]]

_FEWEST_TIGHT = 4  # columns of two rows with narrow gaps; fewer line up in prose by chance
_SHARE_LEADERS = 0.4  # of a contents list's lines; the rest are headings and wraps
_FEWEST_LINES = 5  # in a chart of sentences; two beside two line up by chance
_RAISED_TYPE = 0.75  # times the size of the line that they stand over
_PLAIN_GAP = 2.5  # ems; gaps so wide part columns even if the cells are out of line
_SHARE_MARKED = 0.7  # of a list's labels; OCR may misread the rest
_PARAGRAPH = 200  # characters; a chart's results are shorter
_HIGHEST_ROLL = 12  # of two dice
_YEAR_DIGITS = 4  # digits; a page number has fewer
_CONTENTS_COLUMNS = 3  # a number, a title and a page
_FEW_ENTRIES = 5  # entries; so few rising numbers may be a chart's costs
_FULL_LINE = 60  # characters; text beside a side heading fills a line
_LINES_PER_HEADING = 2.5  # lines of text; a chart's cells have fewer
_LONGEST_RIVER = 5  # lines; spaces in prose line up no further


def has_leaders(lines: Sequence[TextLine]) -> bool:
    return sum(has_leader(line.text) for line in lines) > _SHARE_LEADERS * len(lines)


def verdict_on(chart: Chart, measure: Rect) -> Verdict:
    """What unruled rows are. `measure` is the column of text that they stand in."""
    rows = chart.rows
    if any(text_cues.ends_in_leader(cell.text) for row in rows for cell in row) and _ends_in_pages(
        rows
    ):
        return "contents"
    if not _lines_up(rows) or _is_list(rows) or _are_fields(chart) or _is_torn_prose(rows, measure):
        return "text"
    kinds = {kind_of(line) for row in rows for cell in row for line in cell.lines}
    is_labelled = all(any(is_terse(line) for c in row for line in c.lines) for row in rows)
    if (
        len(chart.lines) < _FEWEST_LINES
        and "prose" in kinds
        and not (is_labelled or all(c.lines and c.lines[0].bold for c in rows[0]))
    ):
        return "text"  # two lines beside two others
    if len(rows) == 2 and chart.lines[0].size < _RAISED_TYPE * chart.lines[-1].size:
        return "text"  # raised marks over a line
    if _is_contents(rows):
        return "contents"
    return "side headings" if _has_side_headings(rows) else "chart"


def _lines_up(rows: _Rows) -> bool:
    """Chance gaps in prose are narrow, and the words after them start anywhere."""
    firsts = ({n: cell.lines[0] for n, cell in enumerate(row) if cell.lines} for row in rows)
    split = [slots for slots in firsts if len(slots) > 1]
    if len(split) < 2:
        return False
    size = next(iter(split[0].values())).size
    gaps = [b.left - a.right for slots in split for a, b in pairwise(slots.values())]
    is_slight = len(split) == 2 and median(gaps) < WIDE_GAP * size
    if is_slight and min(map(len, split)) < _FEWEST_TIGHT:
        return False
    aligned = columns = 0
    for column in {column for slots in split for column in slots} - {0}:
        cells = [slots[column] for slots in split if column in slots]
        sides = ([c.left for c in cells], [c.x for c in cells], [c.right for c in cells])
        best = max(
            sum(abs(x - usual) < IN_LINE * size for x in xs)
            for xs in sides[: 3 if median(len(c.tokens) for c in cells) < SHORT_PHRASE else 2]
            for usual in [median(xs)]
        )
        columns += 1
        aligned += best >= max(2, MOST * len(cells))
    return aligned >= (columns if is_slight else columns / 2) or median(gaps) > _PLAIN_GAP * size


def _is_list(rows: _Rows) -> bool:
    """Numbers that hang beside their text."""
    labels = [row[0].text for row in rows if row[0].lines]
    if not labels:
        return False
    bulleted = sum(label[0] in BULLETS for label in labels)
    if bulleted > MOST * len(labels):
        return True
    if len(rows[0]) > 2:
        return all(map(is_bullet, labels)) or (
            _is_list([row[1:] for row in rows]) and all(map(text_cues.is_label, labels))
        )
    marked = sum(text_cues.is_label(label) or text_cues.opens_note(label) for label in labels)
    if marked >= _SHARE_MARKED * len(labels):
        return marked == len(labels) or text_cues.is_label(labels[0]) or marked < 2
    # Numbers from 1 are a die's faces; others, beside long text, are a gamebook's paragraphs.
    numbers = [int(label) for label in labels if label.isdecimal()]
    is_long = median(len(row[-1].text) for row in rows) > _PARAGRAPH
    return is_long and len(numbers) == len(labels) and max(numbers) > _HIGHEST_ROLL


def _are_fields(chart: Chart) -> bool:
    """Names that each end in a colon, with no headings. Those of one length line up by chance."""
    if len(chart.rows[0]) != 2 or not all(row[0].text.endswith(":") for row in chart.body):
        return False
    names = [row[0].lines[-1] for row in chart.body]
    values = [row[1].lines[0] for row in chart.body if row[1].lines]
    is_tabbed = bool(values) and around(values).left - around(names).right > _PLAIN_GAP * chart.size
    has_headings = chart.header_rows and ": " not in " ".join(c.text for c in chart.rows[0]) + " "
    return not (has_headings or is_tabbed)


def _ends_in_pages(rows: _Rows) -> bool:
    last = [row[-1].text for row in rows if row[-1].lines]
    return all(text.isdecimal() for text in last) and last == sorted(
        last, key=lambda t: (len(t), t)
    )


def _is_contents(rows: _Rows) -> bool:
    last = [row[-1].text for row in rows if row[-1].lines]
    pages = [int(text) for text in last if text.isdecimal() and len(text) < _YEAR_DIGITS]
    if (
        len(rows[0]) > _CONTENTS_COLUMNS
        or len(pages) < max(FEWEST_IN_LINE, len(last) - 1)
        or pages != sorted(pages)
    ):
        return False
    if 2 * sum(any(map(str.isalpha, "".join(c.text for c in row))) for row in rows) < len(rows):
        return False  # no titles
    numbered = sum(text_cues.is_label(row[0].text.partition(" ")[0]) for row in rows)
    return numbered > len(rows) / 2 or (
        len(pages) == len(last) > _FEW_ENTRIES
        and len(rows[0]) == 2
        and not any(row[0].text[:1].isdigit() for row in rows)
    )


def _has_side_headings(rows: _Rows) -> bool:
    if len(rows[0]) != 2 or len(rows[0][1].text) < _FULL_LINE:
        return False
    labels = [row[0].text for row in rows if row[0].lines]
    wordy = all(any(map(str.isalpha, label)) for label in labels)
    return wordy and sum(len(row[1].lines) for row in rows) >= _LINES_PER_HEADING * len(labels)


def _is_torn_prose(rows: _Rows, measure: Rect) -> bool:
    """Loose spaces in running text may line up for a few lines."""
    lines = lines_of(line for row in rows for cell in row for line in cell.lines)
    reach = [abs(measure.right - line.right) < FLUSH * line.size for line in lines]
    if len(lines) > _LONGEST_RIVER or sum(reach) < len(lines) - 1:
        return False
    return any(
        full
        and not ends_clause(line.text)
        and (text_cues.opens_lower(following.text) or line.text[-1] in ",-")
        and following.left < lines[0].left + 2 * line.size
        and len(line.tokens) > SHORT_PHRASE
        for (line, following), full in zip(pairwise(lines), reach, strict=False)
    )
