"""Where a chart starts and ends, once its columns are known from some of its rows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from rulebinder.geometry import text_cues
from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine, around
from rulebinder.geometry.typography import (
    BREAK_WHITE,
    EXACT,
    FEWEST_IN_LINE,
    HALF,
    LINE_WHITE,
    LONGEST_CELL,
    MOST,
    NEARLY_ALL,
    PAGE_HEADING_TYPE,
)
from rulebinder.tables.captions.titles import is_numbered, stands_out
from rulebinder.tables.cell_kinds import (
    is_close_over,
    is_datum,
    is_display,
    is_fragment,
    is_terse,
    is_title,
    kind_of,
    names_dice,
    share_unlike,
    style_of,
)
from rulebinder.tables.chart import Slots
from rulebinder.tables.find.shared_gaps import opens_rule
from rulebinder.tables.grid.columns import ChartColumns
from rulebinder.tables.grid.headers import opens_heading
from rulebinder.tables.ruling import ChartRuling
from rulebinder.text.lists import BULLETS, is_bullet
from rulebinder.text.sentences import ends_clause, ends_sentence

# In ems.
_WIDEST_BREAK = 4.0  # of white between two groups of rows
_UNDER_HEADINGS = 1.3  # ems of white; a rule and its margins fit in them
_UNDER_AXIS = 2.4  # a label over all the headings may stand further off

_MOST_BETWEEN = 3  # lines between two groups of rows: totals, subheadings, a remark
_LONGEST_CELL = 14  # lines; it bounds the search for the next row
_MOST_ABOVE = 4  # lines of headings
_LONGEST_HEADING = 8  # words; more are an instruction
_LONG_HEADING = 4  # words; the heading of one column has fewer
_SHARE_ALIGNED = 0.7  # of a row's cells; the rest may be merged or blank
_CLOSER = 0.35  # ems less white than between rows, for two lines of one cell
_SMALLER = 0.95  # times the size of the line above; any smaller type opens a note
_OFF_CENTRE = 0.3  # of the width of the values, for a label over them all
_TITLE_REACH = 8  # ems from a label over the values up to the chart's title
_OVERHANG = 4  # ems that a heading or a remark may stand outside the cells
_SHARE_HEADED = 0.75  # of the columns; a corner and a merged heading may be missing
_LAST_ROW = 4  # ems; the rule under a last row of three lines is no further
_BAND_DEPTH = 2.5  # ems under a line of headings, where their band of colour ends


class RowRange:
    """The run of `lines` from `start` to `end`, which grows by what fits its columns."""

    def __init__(self, lines: Sequence[TextLine], start: int, end: int, page: MeasuredPage) -> None:
        self.lines, self.start, self.end, self._page = lines, start, end, page
        own = lines[start:end]
        self._tops = own[:2]
        self._box, self._size = around(own), median(line.size for line in own)
        self._columns = ChartColumns(own, ChartRuling(self._box, page).walls)
        self._rows = [s for line in own if len(s := self._columns.slots(line)) > 1]
        self._prose_columns = {
            n for slots in self._rows for n, cell in slots.items() if kind_of(cell) == "prose"
        }

    def grow(self, limit: int = 0) -> tuple[int, int]:
        """Takes in no line before `limit`."""
        if len(self._rows) > 1:
            self._drop_stragglers()
            while (index := self._next_row(range(self.end - 1, len(self.lines)))) is not None:
                self.end = index + 1
            self._add_last_band()
            while not self._is_headed():
                if (index := self._next_row(range(self.start, limit - 1, -1))) is None:
                    break
                self.start = index
            for _ in range(min(_MOST_ABOVE, self.start - limit)):
                if not self._is_heading(self.lines[self.start - 1], self.lines[self.start]):
                    break
                self.start -= 1
        return self.start, self.end

    def _drop_stragglers(self) -> None:
        """Headings of the text under a chart may happen to leave its gaps open."""
        lines = self.lines[self.start : self.end]
        whites = [lower.top - upper.bottom for upper, lower in pairwise(lines)]
        for index in range(max(len(lines) - 2, 3), len(lines)):
            is_apart = whites[index - 1] > max(whites[: index - 1]) + BREAK_WHITE * self._size
            slots = self._columns.slots(lines[index])
            if is_apart and not self._fits(slots, strictly=False):
                self.end = self.start + index
                return

    def _is_headed(self) -> bool:
        first = self._columns.slots(self.lines[self.start])
        rest = [slots for slots in self._rows if slots is not first]
        return len(first) >= _SHARE_HEADED * len(self._columns) and share_unlike(first, rest) > HALF

    def _next_row(self, way: range) -> int | None:
        """The next line that is plainly a row, past a few that may part two groups of rows."""
        passed = 0
        for previous, index in pairwise(way[: _LONGEST_CELL + 2]):
            line = self.lines[index]
            white = -line.shared_height(self.lines[previous]) / self._size
            if white > _WIDEST_BREAK or self._ends_chart(line):
                return None
            if passed and way.step > 0 and any(line.text == top.text for top in self._tops):
                return None
            slots = self._columns.slots(line)
            if passed and way.step > 0 and line.bold and len(slots) > 1:
                return None  # the headings of the next chart, under its title
            is_far = passed > 0 or white > _UNDER_HEADINGS
            if self._fits(slots, strictly=is_far):
                odd = share_unlike(slots, self._rows)
                if way.step < 0:
                    return index if not is_far or odd < HALF or len(slots) > 2 else None
                if (not is_far and odd < 1) or odd < HALF:
                    return index
                if odd > HALF and len(slots) == len(self._columns):
                    return None
            if way.step < 0 and self._heads_each_column(slots):
                return index
            if white < _UNDER_HEADINGS and 0 not in slots and self._is_in_columns(slots):
                continue  # a long cell's own lines
            if (passed := passed + 1) > _MOST_BETWEEN or not self._may_part_rows(line, slots):
                return None
        return None

    def _heads_each_column(self, slots: Slots) -> bool:
        columns = self._columns
        if (
            len(slots) != len(columns)
            or len(columns) < FEWEST_IN_LINE
            or share_unlike(slots, self._rows) < MOST
        ):
            return False
        return all(
            len(c.tokens) < _LONG_HEADING and c.text[0].isupper() and not columns.spans(c)
            for c in slots.values()
        )

    def _ends_chart(self, line: TextLine) -> bool:
        return opens_rule(line) or is_title(line, self._size) or line.text[0] in BULLETS

    def _is_in_columns(self, slots: Slots) -> bool:
        columns = self._columns
        return all(columns.aligns(c, n) and not columns.spans(c) for n, c in slots.items())

    def _fits(self, slots: Slots, strictly: bool) -> bool:
        columns = self._columns
        aligned = [n for n, c in slots.items() if columns.aligns(c, n) and not columns.spans(c)]
        if strictly and len(columns) < FEWEST_IN_LINE:
            return False  # any list has two columns
        if len(slots) == 2 and aligned == [0] and not strictly and len(columns) > 2:
            # A label, and one cell for the rest of its row.
            label, rest = slots.values()
            return columns.spans(rest) and rest.left - label.right > label.size
        wordy = {n for n, cell in slots.items() if kind_of(cell) == "prose"}
        if wordy - self._prose_columns and len(aligned) < FEWEST_IN_LINE:
            return False
        least = max(
            2 + strictly, (_SHARE_ALIGNED if strictly else HALF) * median(map(len, self._rows))
        )
        return len(aligned) >= max(least, _SHARE_ALIGNED * len(slots))

    def _may_part_rows(self, line: TextLine, slots: Slots) -> bool:
        if not self._is_within(line) or text_cues.names_chart(line.text):
            return False
        is_prose = any(kind_of(cell) == "prose" for cell in slots.values())
        return not is_prose or (len(self._columns) > FEWEST_IN_LINE and not ends_clause(line.text))

    def _is_within(self, line: TextLine) -> bool:
        slack = _OVERHANG * self._size
        return line.left > self._box.left - slack and line.x < self._box.right + slack

    def _add_last_band(self) -> None:
        """A chart that is ruled row by row goes on to the rule under its last row."""
        lines, box = self.lines, around(self.lines[self.start : self.end])
        under = Rect(
            box.left, lines[self.end - 1].y, box.right, box.bottom + _LAST_ROW * self._size
        )
        below = ChartRuling(under, self._page).heights
        is_ruled = bool(below) and len(ChartRuling(box, self._page).levels) > 1
        while self.end < len(lines):
            line, last = lines[self.end], lines[self.end - 1]
            if (
                line.top - last.bottom > line.size
                or not self._is_within(line)
                or self._ends_chart(line)
            ):
                return
            in_band = is_ruled and line.y < below[0] and line.width <= NEARLY_ALL * box.width
            if not (in_band or self._wraps(line, last)):
                return
            self.end += 1

    def _wraps(self, line: TextLine, last: TextLine) -> bool:
        slots, above = self._columns.slots(line), self._columns.slots(last)
        if self._hangs_from(line, last):
            return True
        if line.top - last.bottom > LINE_WHITE * line.size or (0 in slots and 0 in above):
            return False
        reads_on = bool(self._prose_columns) or text_cues.opens_lower(line.text)
        return reads_on and self._is_in_columns(slots) and not any(map(is_datum, slots.values()))

    def _hangs_from(self, line: TextLine, last: TextLine) -> bool:
        """Whether it is set as the cells over it are, and closer to them than any row would be."""
        columns, own = self._columns, self.lines[self.start + 1 : self.end]
        slots, above = columns.slots(line), columns.slots(last)
        whites = [b.top - a.bottom for a, b in pairwise(own) if len(columns.slots(b)) > 1]
        if len(whites) < 2 or line.top - last.bottom > median(whites) - _CLOSER * line.size:
            return False
        is_alike = all(
            n in above and style_of(cell) == style_of(above[n]) and not is_datum(cell)
            for n, cell in slots.items()
        )
        is_note = text_cues.opens_note(line.text) or line.size < _SMALLER * last.size
        return is_alike and not is_note and self._is_in_columns(slots)

    def _is_heading(self, line: TextLine, under: TextLine) -> bool:
        """Headings may be too wide, or too few, for their gaps to match those of the rows."""
        slots = self._columns.slots(line)
        white = (under.top - line.bottom) / self._size
        first = line.tokens[0].text
        if white > _UNDER_AXIS or not self._is_within(line) or opens_rule(line):
            return False
        if opens_heading(line, under, self._columns) or self._is_in_head_band(line, white):
            return True
        if is_bullet(first) or (
            text_cues.is_label(first)
            and not names_dice(first)
            and 0 in slots
            and len(slots) < FEWEST_IN_LINE
        ):
            return False
        pieces = line.pieces(1.0)
        if any(len(piece.tokens) > _LONGEST_HEADING for piece in pieces):
            return False
        is_sentence = ends_sentence(line.text) and (len(pieces[-1].tokens) > 1 or len(slots) == 1)
        if is_sentence and len(slots) < FEWEST_IN_LINE:
            return False
        if len(slots) > 1 or len(pieces) > 1:
            return white < _UNDER_HEADINGS and self._are_headings(line, pieces, slots)
        return self._is_lone_heading(line, under, white)

    def _is_in_head_band(self, line: TextLine, white: float) -> bool:
        """Whether it stands on the colour that only the chart's headings have."""
        ys = [line.y, *(own.y for own in self.lines[self.start : self.end])]
        is_banded = ChartRuling(self._box, self._page).head_band(ys) > 1
        is_other = is_title(line, self._size) or ends_sentence(line.text)
        return is_banded and white < _UNDER_HEADINGS and not is_other

    def _are_headings(self, line: TextLine, pieces: list[TextLine], slots: Slots) -> bool:
        columns = self._columns
        if (is_numbered(line) and len(slots) < FEWEST_IN_LINE) or (
            len(pieces) == 1 and is_title(line, self._size)
        ):
            return False
        placed = sum(columns.spans(c) or columns.aligns(c, n) for n, c in slots.items())
        is_torn = any(map(is_fragment, pieces)) or line.text.endswith(").")
        if is_torn and placed < max(len(slots), len(pieces)):
            return False
        is_short = all(len(p.tokens) < LONGEST_CELL or p.bold for p in pieces) or len(slots) > 2
        return is_short or (len(pieces) == 2 and text_cues.names_chart(pieces[0].text))

    def _is_lone_heading(self, line: TextLine, under: TextLine, white: float) -> bool:
        """The first line of one column's heading, or a label over all the columns of values."""
        columns, slots = self._columns, self._columns.slots(line)
        if is_numbered(line) or is_title(line, self._size) or is_display(line, self._size):
            return False
        # Headings that are merged downwards stand between this line and the one with the rest.
        is_tiered = (
            columns.slots(under).keys().isdisjoint(columns.slots(self.lines[self.start + 1]))
        )
        if (is_tiered and white < LINE_WHITE and 0 not in slots) or self._shares_band(line, under):
            return True
        if 0 not in slots and self._is_first_line(line, under):
            return True
        if 0 in slots:
            return (white < -EXACT or self._is_between_tiers(line, under)) and not columns.spans(
                line
            )
        is_outside = ChartRuling(
            Rect(self._box.left, line.y, self._box.right, under.y), self._page
        ).levels
        column = next(iter(slots))
        if (
            not columns.spans(line)
            and columns.aligns(line, column)
            and white < LINE_WHITE
            and not is_outside
        ):
            return True
        values = around(columns.cores[1:])
        if text_cues.names_chart(line.text) or not self._is_under_title(line):
            return False  # a title, or a section's heading
        is_over = (
            abs(line.x - values.x) < _OFF_CENTRE * values.width or abs(line.left - values.left) < 1
        )
        return is_over and len(columns) > 2 and not is_terse(line)

    def _is_first_line(self, line: TextLine, under: TextLine) -> bool:
        """Of a label over several columns that wraps, with the chart's title further up."""
        box = Rect(self._box.left, line.y, self._box.right, under.y)
        labels = (cell for column, cell in self._columns.slots(under).items() if column)
        is_wrapped = any(is_close_over(line, cell) and cell.width < line.width for cell in labels)
        return is_wrapped and not ChartRuling(box, self._page).levels and self._is_under_title(line)

    def _is_between_tiers(self, line: TextLine, under: TextLine) -> bool:
        """The heading of the rows' labels may stand halfway down two rows of headings."""
        if self.start < 2:
            return False
        over = self.lines[self.start - 2]
        is_free = all(0 not in self._columns.slots(other) for other in (over, under))
        return (
            is_free
            and max(line.top - over.bottom, under.top - line.bottom) < LINE_WHITE * line.size
        )

    def _is_under_title(self, line: TextLine) -> bool:
        above = [
            other
            for other in self.lines[: self.start - 1][-3:]
            if line.top - other.top < _TITLE_REACH * line.size
        ]
        size = self._size
        return any(
            (stands_out(other, size) or text_cues.names_chart(other.text))
            and other.size < PAGE_HEADING_TYPE * size
            for other in above
        )

    def _shares_band(self, line: TextLine, under: TextLine) -> bool:
        """Whether one narrow band of colour holds the line and the one under it."""
        top, bottom = line.top - self._size, under.bottom + _BAND_DEPTH * self._size
        ruling = ChartRuling(Rect(self._box.left, top, self._box.right, bottom), self._page)
        return (
            style_of(line) == style_of(under)
            and ruling.parts(top, line.y)
            and ruling.parts(under.y, bottom)
            and not ruling.parts(line.y, under.y)
            and not self._columns.spans(line)
        )


def charts_among(lines: Sequence[TextLine]) -> Iterator[tuple[int, int]]:
    """The ranges of charts that stand one under another, each later one with a caption."""
    columns = ChartColumns(lines)
    slotted = [columns.slots(line) for line in lines]
    first = next((slots for slots in slotted if len(slots) > 1), {})
    start = 0
    for index in range(3, len(lines) - 2):
        slots, caption = slotted[index], slotted[index - 1]
        if len(caption) > 1 or len(slots) < 2 or index - start < FEWEST_IN_LINE or 0 not in slots:
            continue
        rows = [row for row in slotted[index + 1 :] if len(row) > 1]
        is_repeat = 0 in first and first[0].text == slots[0].text and not is_terse(slots[0])
        is_styled = {*map(style_of, slots.values())} == {*map(style_of, first.values())}
        over_values = all(any(is_terse(row[n]) for row in rows if n in row) for n in slots)
        is_new = is_styled and over_values and not any(map(is_terse, slots.values()))
        is_new |= is_styled and all(cell.bold for cell in slots.values())
        if rows and share_unlike(slots, rows) > MOST and (is_repeat or is_new):
            yield start, index - 1
            start = index
    yield start, len(lines)
