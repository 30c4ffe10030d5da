"""Short cells that stand level in rows and in line in columns, wherever they are on a page."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulebinder.geometry import text_cues
from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine, around, level
from rulebinder.geometry.typography import FEWEST_IN_LINE, LONGEST_CELL, MOST, NEARLY_ALL
from rulebinder.tables.cell_kinds import is_datum, is_fragment, is_terse, kind_of
from rulebinder.tables.find.side_by_side import parted_by_titles
from rulebinder.tables.ruling import ChartRuling
from rulebinder.text.lists import BULLETS, is_enumerator

# In ems.
_LEVEL = 0.3  # ems; the cells of a row share a baseline or a middle
_IN_LINE = 0.6  # ems; cells of one column differ by a sign or a digit
_WIDEST_PITCH = 3.2  # from one row to the next

_FEWEST_ROWS = 3  # two line up by chance
_SHARE_TERSE = 0.25  # of the cells, where no rule or band shows a chart
_SHARE_PLAIN = 0.65  # of the cells; so many values make a chart even across a gutter
_BETWEEN_RULES = 0.4  # ems; the rules of one chart's columns stop closer together
_WIDER = 1.3  # times the gaps on each side, for a gap between two charts
_SHARE_ACROSS = 0.2  # of the lines of prose; a few headings may cross a gutter


class _Pair(NamedTuple):
    left: TextLine
    right: TextLine


_Channel = list[_Pair]  # the pairs of cells down one gap


def find_aligned_cells(
    phrases: Sequence[TextLine], page: MeasuredPage, charts: Sequence[Rect] = ()
) -> list[list[TextLine]]:
    """The cells of each, largest first, in one panel. None reaches across one of the `charts`."""
    pairs = [pair for pair in _pairs(phrases) if not any(_is_between(c, pair) for c in charts)]
    channels = [c for c in _channels(pairs) if len(c) >= _FEWEST_ROWS]
    paired = {cell for channel in channels for pair in channel for cell in pair}
    others = [phrase for phrase in phrases if phrase not in paired]
    found = []
    for group in _joined([c for c in channels if not _parts_charts(c, channels, page)]):
        cells = list(dict.fromkeys(cell for channel in group for pair in channel for cell in pair))
        is_marked = len(ChartRuling(around(cells), page).levels) > 1
        has_values = sum(map(is_datum, cells)) >= _SHARE_TERSE * len(cells)
        # A gutter may run through a wide chart, whose rows then go right across.
        longest = max(map(len, group))
        is_even = sum(len(channel) >= NEARLY_ALL * longest for channel in group) > max(
            2, MOST * len(group)
        )
        is_plain = is_even and sum(map(is_terse, cells)) > _SHARE_PLAIN * len(cells) and has_values
        if is_marked or is_plain or (has_values and not any(_is_gutter(c, others) for c in group)):
            found += parted_by_titles(cells, phrases, page)
    return sorted(found, key=len, reverse=True)


def are_level(first: TextLine, second: TextLine) -> bool:
    apart = min(abs(first.y - second.y), abs(first.bottom - second.bottom))
    return apart < _LEVEL * max(first.size, second.size)


def _pairs(phrases: Sequence[TextLine]) -> Iterator[_Pair]:
    """Each short phrase with the next on its right, if that is short and level too."""
    ordered = sorted(phrases, key=lambda phrase: phrase.y)
    heights = [phrase.y for phrase in ordered]
    for cell in (phrase for phrase in ordered if _is_cell(phrase) or _is_note_mark(phrase)):
        first, end = (bisect_left(heights, cell.y + way * cell.size) for way in (-1, 1))
        beside = (p for p in ordered[first:end] if p.left > cell.x and level(cell, p))
        other = min(beside, key=lambda phrase: phrase.left, default=None)
        if not other or other is cell or not are_level(cell, other):
            continue
        # A list's mark opens a line of words; a note's mark stands in for a value among others.
        if (_is_cell(other) or _is_note_mark(other)) and (_is_cell(cell) or is_terse(other)):
            yield _Pair(cell, other)


def _is_note_mark(phrase: TextLine) -> bool:
    return phrase.text[0] == "(" and is_enumerator(phrase.text)


def _is_between(chart: Rect, pair: _Pair) -> bool:
    return pair.left.right < chart.x < pair.right.left and chart.top < pair.left.y < chart.bottom


def _is_cell(phrase: TextLine) -> bool:
    if len(phrase.tokens) > LONGEST_CELL or phrase.text[0] in BULLETS or is_fragment(phrase):
        return False
    if text_cues.ends_in_leader(phrase.text):
        return False
    return not (phrase.text[-1] in ".)" and is_enumerator(phrase.text))


def _channels(pairs: list[_Pair]) -> list[_Channel]:
    channels: list[_Channel] = []
    running: list[_Channel] = []
    for pair in pairs:
        reach = _WIDEST_PITCH * pair.left.size
        running = [channel for channel in running if pair.left.y - channel[-1].left.y < reach]
        channel = next((c for c in running if any(_follows(p, pair) for p in c[-2:])), None)
        if channel is None:
            channels.append(channel := [])
            running.append(channel)
        channel.append(pair)
    return channels


def _follows(upper: _Pair, lower: _Pair) -> bool:
    return in_line(upper.left, lower.left) and in_line(upper.right, lower.right)


def in_line(upper: TextLine, lower: TextLine) -> bool:
    offsets = upper.left - lower.left, upper.x - lower.x, upper.right - lower.right
    return min(map(abs, offsets)) < _IN_LINE * lower.size


def _joined(channels: list[_Channel]) -> list[list[_Channel]]:
    groups: list[tuple[list[_Channel], set[TextLine]]] = []
    for channel in channels:
        cells = {cell for pair in channel for cell in pair}
        linked = [group for group in groups if group[1] & cells]
        groups = [group for group in groups if not group[1] & cells]
        members = [channel, *(other for group in linked for other in group[0])]
        groups.append((members, cells.union(*(group[1] for group in linked))))
    return [members for members, _ in groups]


def _gap(channel: _Channel) -> Rect:
    left, right = around(p.left for p in channel), around(p.right for p in channel)
    return Rect(left.right, min(left.top, right.top), right.left, max(left.bottom, right.bottom))


def _parts_charts(channel: _Channel, channels: list[_Channel], page: MeasuredPage) -> bool:
    """Whether the gap lies between two charts, or a chart and text, that happen to be level."""
    gap = _gap(channel)
    lefts, rights = {pair.left for pair in channel}, {pair.right for pair in channel}
    before = [c for c in channels if any(pair.right in lefts for pair in c)]
    after = [c for c in channels if any(pair.left in rights for pair in c)]
    if not (before or after):
        return False
    reach = Rect(gap.left, gap.top - 2 * page.em, gap.right, gap.bottom + page.em)
    ruling = [m for m in [*page.across, *page.fills.seams] if reach.top < m.y < reach.bottom]
    # The top of a shaded column ends in a gap too, but crosses none.
    gaps = [gap, *map(_gap, before + after)]
    ruling = [m for m in ruling if any(m.left < g.left and m.right > g.right for g in gaps)]
    if any(mark.left < gap.left and mark.right > gap.right for mark in ruling):
        return False
    ends = [mark.right for mark in ruling if mark.left < gap.left < mark.right + 1 < gap.right]
    starts = [mark.left for mark in ruling if gap.left < mark.left - 1 < gap.right < mark.right]
    if len(ends) > 1 and len(starts) > 1:
        return min(starts) - max(ends) > _BETWEEN_RULES * page.em and bool(before and after)
    if not (before and after):
        return False
    # With no marks to go by: a wider gap, and then labels again.
    widest = max(_gap(other).width for other in before + after)
    is_uneven = max(len(other) for other in before + after) > len(channel) + 1
    are_labels = 2 * sum(kind_of(cell) == "words" for cell in rights) > len(rights)
    return gap.width > _WIDER * widest and (is_uneven or are_labels)


def _is_gutter(channel: _Channel, others: Sequence[TextLine]) -> bool:
    """Whether the gap is also the one between the page's columns of prose."""
    gap = _gap(channel)
    prose = [phrase for phrase in others if kind_of(phrase) == "prose"]
    left = sum(
        phrase.right < gap.right and phrase.right > gap.left - phrase.width for phrase in prose
    )
    right = sum(gap.left < phrase.left < gap.right + phrase.width for phrase in prose)
    across = sum(phrase.left < gap.left and phrase.right > gap.right for phrase in prose)
    return min(left, right) >= FEWEST_IN_LINE and across < _SHARE_ACROSS * (left + right)
