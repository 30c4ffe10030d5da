"""White channels down a page, and which of them part two columns of text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rulebinder.geometry.shapes import (
    NARROWEST_COLUMN,
    PHRASE_GAP,
    Rect,
    TextLine,
    around,
    lines_of,
)
from rulebinder.geometry.text_cues import ends_in_leader, is_label, opens_lower
from rulebinder.geometry.typography import (
    BREAK_WHITE,
    EXACT,
    FEWEST_IN_LINE,
    HALF,
    IN_LINE,
    LINE_WHITE,
    LONGEST_CELL,
    MOST,
    SHORT_PHRASE,
    TALL_COLUMN,
)
from rulebinder.text.line_breaks import has_leader
from rulebinder.text.lists import BULLETS
from rulebinder.text.sentences import ends_clause

Row = list[Rect]

# In ems.
_NARROWEST_GUTTER = 0.55  # ems; most spaces between words are narrower
_LOOSEST_SPACE = 1.6  # ems; the widest that justification stretches a space

_SHARE_ITEMS = 0.3  # of the lines of a list, whose items may wrap
_SHORT_CHANNEL = 6  # ems; spaces between words can line up for so long
_NARROWER = 0.7  # times the right column's width; the columns of a page are about equal
_WIDER = 1.4  # times the right column's width, likewise
_MOSTLY = 0.7  # of a side's lines; the rest may be wrapped lines or headings
_IN_STEP = 0.85  # of a side's lines or entries; two columns of prose agree far less
_ALL_LEVEL = 0.9  # of the lines; one in ten may be out of step
_SAME_ROW = 0.25  # ems; the lines of two columns are seldom so exactly level
_CELL_GAP = 0.9  # ems; a label hangs closer to its text


@dataclass(frozen=True, slots=True)
class Channel:
    left: float
    right: float
    first: int  # row
    end: int

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2


def channels(rows: Sequence[Row], box: Rect, em: float) -> Iterator[Channel]:
    """Every white strip between the box's sides, for as many rows as it lasts."""
    least = _NARROWEST_GUTTER * em
    running: dict[tuple[float, float], int] = {}
    for index, row in enumerate([*rows, [box]]):
        whites = list(_whites(row, box, least))
        following: dict[tuple[float, float], int] = {}
        for (left, right), first in running.items():
            narrowed = [(max(left, start), min(right, end)) for start, end in whites]
            narrowed = [(start, end) for start, end in narrowed if end - start >= least]
            for white in narrowed:
                following[white] = min(first, following.get(white, first))
            lasts = any(end - start > MOST * min(right - left, 2 * em) for start, end in narrowed)
            if not lasts and index - first > 1 and box.left < left and right < box.right:
                yield Channel(left, right, first, index)
        running = dict.fromkeys(whites, index) | following


def _whites(row: Row, box: Rect, least: float) -> Iterator[tuple[float, float]]:
    edge = box.left
    for item in row:
        if item.left - edge >= least:
            yield edge, item.left
        edge = max(edge, item.right)
    if box.right - edge >= least:
        yield edge, box.right


@dataclass(slots=True)
class _Side:
    """The text next to one side of a channel, row by row."""

    lines: list[TextLine]
    box: Rect | None

    def prose(self, em: float) -> list[TextLine]:
        return [
            line
            for line in self.lines
            if line.width > NARROWEST_COLUMN * min(em, line.size) and len(line.tokens) > 2
        ]

    def flows(self, em: float) -> int:
        """How often a sentence runs from one full line into the next."""
        prose = set(self.prose(em))
        return sum(
            first in prose
            and second.top - first.bottom < first.size
            and (
                (opens_lower(second.text) and not ends_clause(first.text)) or has_leader(first.text)
            )
            for first, second in pairwise(self.lines)
        )

    def is_list(self) -> bool:
        """Whether it is items whose bullets stand in line."""
        items = [line for line in self.lines if line.text[0] in BULLETS and len(line.tokens) > 2]
        in_line = (abs(a.left - b.left) < IN_LINE * a.size for a, b in pairwise(items))
        return len(items) >= _SHARE_ITEMS * len(self.lines) and any(in_line)

    def starts(self) -> list[TextLine]:
        """The lines that have white above them."""
        return [b for a, b in pairwise(self.lines) if b.top - a.bottom > BREAK_WHITE * b.size]


def _side(rows: Sequence[Row], channel: Channel, leftwards: bool) -> _Side:
    parts: list[TextLine] = []
    everything: list[Rect] = []
    for row in rows:
        own = [item for item in row if (item.x < channel.x) == leftwards]
        everything += own
        chain: list[TextLine] = []
        for item in reversed(own) if leftwards else own:
            if not isinstance(item, TextLine):
                break
            hangs = len(chain) == 1 and not leftwards and is_label(chain[0].text)
            if chain and -item.shared_width(chain[-1]) > _LOOSEST_SPACE * item.size * (
                1 + 2 * hangs
            ):
                break
            chain.append(item)
        parts += chain
    return _Side(lines_of(parts), around(everything) if everything else None)


def is_gutter(channel: Channel, rows: Sequence[Row], em: float, usual: Sequence[float]) -> bool:
    """`usual` is where the book's other pages have gutters."""
    beside = rows[channel.first : channel.end]
    left, right = _side(beside, channel, True), _side(beside, channel, False)
    if not (left.box and right.box):
        return False
    is_usual = any(channel.left - IN_LINE * em < x < channel.right + IN_LINE * em for x in usual)
    if not is_usual and min(left.box.width, right.box.width) < NARROWEST_COLUMN * em:
        return False
    if left.is_list() and right.is_list():
        return True
    if _hangs(left, channel, em) or _in_step(left, right):
        return False
    shared = beside if is_usual else [row for row in beside if row[0].x < channel.x < row[-1].x]
    if sum(is_chart_row(row, channel) for row in beside) > MOST * len(shared):
        return False
    fewer, more = sorted([left.flows(em), right.flows(em)])
    height = max(left.box.height, right.box.height) / em
    if channel.right - channel.left < em and height < _SHORT_CHANNEL and not is_usual:
        return False
    if fewer >= 2 or (is_usual and (fewer or _runs_over(left, right, em))):
        return True
    fewer_lines = min(len(left.prose(em)), len(right.prose(em)))
    balanced = _NARROWER < (channel.x - left.box.left) / (right.box.right - channel.x) < _WIDER
    if more >= FEWEST_IN_LINE:
        return (
            is_usual
            or balanced
            or fewer_lines >= FEWEST_IN_LINE
            or not (left.lines and right.lines)
        )
    return (
        height > TALL_COLUMN
        and (is_usual or balanced)
        and not _level_throughout(left, right, height)
    )


def _runs_over(left: _Side, right: _Side, em: float) -> bool:
    """Whether a few lines of prose fill the left, with no more than as many on the right."""
    is_prose = left.flows(em) > 0 and len(left.prose(em)) > MOST * len(left.lines)
    return is_prose and 0 < len(right.lines) <= len(left.lines) + 1


def _hangs(left: _Side, channel: Channel, em: float) -> bool:
    """Whether all that touches the channel's left is the labels of the text on its right."""
    touching = [line for line in left.lines if line.right > channel.left - em]
    labels = sum(
        is_label(line.tokens[-1].text)
        and (len(line.tokens) == 1 or line.gaps[-1] > PHRASE_GAP * em)
        for line in touching
    )
    return labels > _MOSTLY * len(touching) > 0


def _in_step(left: _Side, right: _Side) -> bool:
    """Whether each entry on the left opens one on the right, as in a chart or side headings."""
    starts = left.starts()
    if len(starts) < 2 or len(left.lines) > _IN_STEP * len(right.lines):
        return False
    opening = [
        b
        for a, b in pairwise(right.lines)
        if b.top - a.bottom > LINE_WHITE * b.size or ends_clause(a.text) or not opens_lower(b.text)
    ]
    matched = sum(
        any(abs(start.y - line.y) < IN_LINE * line.size for line in opening) for start in starts
    )
    return matched >= _IN_STEP * len(starts)


def _level_throughout(left: _Side, right: _Side, height: float) -> bool:
    """Whether the two sides could be the halves of a chart's rows."""
    fewer, more = sorted([left.lines, right.lines], key=len)
    matched = sum(
        any(abs(line.y - other.y) < EXACT * line.size for other in more) for line in fewer
    )
    labelled = sum(is_label(line.tokens[0].text) or ends_clause(line.text) for line in left.lines)
    return matched >= _ALL_LEVEL * len(fewer) > 0 and labelled < HALF * len(left.lines)


def is_chart_row(row: Row, channel: Channel) -> bool:
    """Whether short cells stand exactly level on both sides of the channel."""
    phrases = [item for item in row if isinstance(item, TextLine)]
    if len(phrases) < FEWEST_IN_LINE or not phrases[0].x < channel.x < phrases[-1].x:
        return False
    if max(p.y for p in phrases) - min(p.y for p in phrases) > _SAME_ROW * phrases[0].size:
        return False
    cells = TextLine.of(token for phrase in phrases for token in phrase.tokens).pieces(_CELL_GAP)
    cells = [cell for cell in cells if not is_label(cell.text) or cell.text[-1].isdigit()]
    wordy = sum(
        len(cell.tokens) > LONGEST_CELL or has_leader(cell.text) or ends_in_leader(cell.text)
        for cell in cells
    )
    return (
        len(cells) > 2
        and not wordy
        and sum(len(c.tokens) for c in cells) < SHORT_PHRASE * len(cells)
    )
