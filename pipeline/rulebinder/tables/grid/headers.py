"""Which of a chart's first lines are its headings, and which columns each one stands for."""

from collections.abc import Sequence
from itertools import pairwise

from rulebinder.geometry.shapes import TextLine, around, level
from rulebinder.geometry.text_cues import opens_lower
from rulebinder.geometry.typography import BREAK_WHITE, FEWEST_IN_LINE, FLUSH, HALF, IN_LINE
from rulebinder.tables.cell_kinds import (
    is_close_over,
    is_fragment,
    is_line_over,
    is_terse,
    kind_of,
    share_unlike,
    style_of,
)
from rulebinder.tables.chart import ChartCell, Slots
from rulebinder.tables.grid.columns import ChartColumns
from rulebinder.tables.grid.merged_cells import lacks_wall, span_across
from rulebinder.tables.grid.rows import middle
from rulebinder.tables.ruling import ChartRuling

_MOST_LINES = 6  # of headings; three tiers of two lines
_WRAPPED = 0.5  # ems of white between two lines of one heading, at most
_OFF_LINE = 0.4  # ems; half a line of type is more
_TIER_PITCH = 3.0  # ems from one row of headings to the next, at most
# Shares of a line's cells that are unlike the body's.
_SOME_ODD, _MOSTLY_ODD = 0.3, 0.6


def count_header(lines: Sequence[Slots], columns: ChartColumns, ruling: ChartRuling) -> int:
    """How many lines the headings take. None, if the first line is like the rest."""
    banded = ruling.head_band(list(map(middle, lines)))
    if any(_are_rows(upper, lower) for upper, lower in pairwise(lines[:banded])):
        banded = 0
    if not (_is_heading(lines, columns, ruling) or banded > 1):
        return 0
    count = banded if 1 < banded <= _MOST_LINES else 1
    while count < min(len(lines) - 1, _MOST_LINES) and _goes_on(lines, count, columns, ruling):
        count += 1
    return count


def _are_rows(upper: Slots, lower: Slots) -> bool:
    """No heading wraps from one value to another."""
    stacked = sum(n in upper and is_terse(upper[n]) and is_terse(cell) for n, cell in lower.items())
    return stacked > 1


def opens_heading(line: TextLine, under: TextLine, columns: ChartColumns) -> bool:
    """Whether it is the first line of a heading that goes on under it, whatever it says."""
    below = columns.slots(under)
    return len(below) > 1 and all(
        n in below
        and not columns.spans(cell)
        and _reads_on(cell, below[n], line.shared_height(under) > IN_LINE * line.size)
        for n, cell in columns.slots(line).items()
    )


def _reads_on(upper: TextLine, lower: TextLine, overlaps: bool) -> bool:
    """No heading is only a remark in brackets, which is often set in a lighter type."""
    if lower.text[0] == "(" and lower.text[-1] == ")" and kind_of(lower) != "value":
        return is_close_over(upper, lower)
    return is_line_over(upper, lower) and (overlaps or is_fragment(lower))


def _is_heading(lines: Sequence[Slots], columns: ChartColumns, ruling: ChartRuling) -> bool:
    first, odd = lines[0], share_unlike(lines[0], lines[1:])
    if any(kind_of(cell) == "prose" and not columns.spans(cell) for cell in first.values()):
        return odd > _MOSTLY_ODD
    if odd or 0 not in first:
        return True
    if len(lines) < FEWEST_IN_LINE or (
        len(ruling.levels) == 1 and ruling.parts(middle(first), middle(lines[1]))
    ):
        return True
    # Words over words look alike, and a chart more often has headings than not.
    return not any(map(is_terse, first.values()))


def _goes_on(
    lines: Sequence[Slots], count: int, columns: ChartColumns, ruling: ChartRuling
) -> bool:
    head, line, body = lines[:count], lines[count], lines[count + 1 :]
    odd = share_unlike(line, body)
    wanted = {column for slots in body for column in slots} - {0}
    headed = {n for slots in head for n, cell in slots.items() if not columns.spans(cell)}
    bare = wanted - headed
    if any(kind_of(cell) == "prose" and not columns.spans(cell) for cell in line.values()):
        return False
    if bare & line.keys():
        is_grouped = any(
            columns.spans(c) for slots in head for c in slots.values() if 0 not in slots
        )
        if odd >= _SOME_ODD or (2 * len(bare) >= len(wanted) and (odd or is_grouped)):
            return True
        if len(head[-1]) == 1 and 0 not in head[-1] and len(bare) > 1:
            return True
        # The rows' heading and one label over the values leave this line only the columns'.
        is_axis = sum(len(slots.keys() - {0}) for slots in head) == 1
        if is_axis and len(bare) > 1 and line.keys() == wanted and all(0 in s for s in body):
            return True
    if _stands_between(head, line, body[0]) and _goes_on([*head, *body], count, columns, ruling):
        return True
    above, box = around(head[-1].values()), around(line.values())
    if (
        ruling.parts(middle(head[-1]), middle(line))
        or box.top - above.bottom > BREAK_WHITE * box.height
    ):
        return False
    if box.top < above.bottom - IN_LINE * box.height and not line.keys() & head[-1].keys():
        return True
    ahead = lines[min(count + 2, len(lines) - 1)]
    is_closed = ruling.parts(middle(line), middle(ahead))
    if 0 not in line or len(line) < len(wanted):
        if list(line) == [0]:
            return False  # a subheading
        return odd >= _MOSTLY_ODD or (is_closed and odd > 0)
    styles = {style_of(cell) for cell in line.values()}
    is_styled = any(map(any, styles)) and styles == {style_of(c) for c in head[-1].values()}
    return odd >= _MOSTLY_ODD and (is_closed or is_styled)


def _stands_between(head: Sequence[Slots], line: Slots, under: Slots) -> bool:
    """Headings that are merged downwards stand halfway between two rows of others."""
    if any(line.keys() & slots.keys() for slots in [*head, under]):
        return False
    upper, lower, size = middle(head[-1]), middle(under), next(iter(line.values())).size
    return lower - upper < _TIER_PITCH * size and abs(middle(line) - (upper + lower) / 2) < size / 2


def header_rows(
    lines: Sequence[Slots], columns: ChartColumns, ruling: ChartRuling
) -> list[list[ChartCell]]:
    """Headings that span several columns make rows of their own, over each column's heading."""
    tiers: list[list[ChartCell]] = []
    own = [ChartCell() for _ in columns.cores]
    stacks = {n: [slots[n] for slots in lines if n in slots] for slots in lines for n in slots}
    tall = _merged_downwards(stacks)
    for index, slots in enumerate(lines):
        tier, taken = [ChartCell() for _ in columns.cores], 0
        starts = [*sorted(slots), len(columns)]
        for column, following in pairwise(starts):
            cell, below = slots[column], lines[index + 1 :]
            start = max([min(taken, column), *(n + 1 for n in tall if n < column)])
            free = range(start, min([following, *(n for n in tall if n > column)]))
            is_upper = bool(tall) and _is_upper_tier(cell, column, free, stacks)
            if is_upper or _heads_group(cell, column, free, below, columns, ruling):
                span = span_across(cell, free, columns, ruling)
                if not _extends(tiers, cell, span, ruling):
                    tier[span.start] = ChartCell([cell], columns=len(span))
                taken = span.stop
                continue
            if not (below or own[column].lines) and lacks_wall(cell, column, free, columns, ruling):
                span = span_across(cell, free, columns, ruling)
                if not any(own[nth].lines for nth in span):
                    own[span.start], taken = ChartCell([cell], columns=len(span)), span.stop
                    continue
            parts = columns.cut(cell) if columns.spans(cell) else {column: cell}
            first, last = columns.reach(cell)
            if len(parts) <= last - first or not _are_apart(list(parts.values())):
                parts, own[column].columns = {column: cell}, min(last + 1, following) - column
            for nth, part in parts.items():
                own[nth].lines.append(part)
            taken = column + 1
        if any(cell.lines for cell in tier):
            tiers.append(tier)
    return [*tiers, own] if any(cell.lines for cell in own) else tiers


def _merged_downwards(stacks: dict[int, list[TextLine]]) -> set[int]:
    """The columns whose one heading stands halfway between two rows of others."""
    ys = [cell.y for stack in stacks.values() for cell in stack]
    wrapped = [cell for stack in stacks.values() if len(stack) > 1 for cell in stack]
    return {
        column
        for column, (cell, *others) in stacks.items()
        if not others and min(cell.y - min(ys), max(ys) - cell.y) > _OFF_LINE * cell.size
        if all(abs(cell.y - other.y) > _OFF_LINE * cell.size for other in wrapped)
    }


def _is_upper_tier(
    cell: TextLine, column: int, free: range, stacks: dict[int, list[TextLine]]
) -> bool:
    """Headings that are set halfway down would leave no neighbour on the last line alone."""
    first, *lower = stacks[column]
    others = [stacks.get(nth, []) for nth in free if nth != column]
    is_over = bool(others) and first is cell and len(lower) == 1
    return is_over and all(len(other) == 1 and level(other[0], lower[0]) for other in others)


def _are_apart(parts: list[TextLine]) -> bool:
    """Headings that run into each other each open with a capital, or with no letter."""
    return not any(opens_lower(part.text) for part in parts[1:]) or opens_lower(parts[0].text)


def _heads_group(
    cell: TextLine,
    column: int,
    free: range,
    below: Sequence[Slots],
    columns: ChartColumns,
    ruling: ChartRuling,
) -> bool:
    under = [(nth, other) for slots in below for nth, other in slots.items() if nth in free]
    if len(free) < 2 or len({nth for nth, _ in under}) < 2:
        return False
    if columns.spans(cell):
        return True
    next_below = next((other for nth, other in under if nth == column), None)
    if not column or next_below is None:
        return False
    if columns.spans(next_below) and any(len(slots) > 1 for slots in below[1:]):
        return True
    if lacks_wall(cell, column, free, columns, ruling) and abs(cell.x - next_below.x) > cell.size:
        return True
    between = (rule for rule in ruling.rules if cell.y < rule.y < next_below.y)
    if any(rule.share(cell.left, cell.right) > HALF for rule in between):
        return True
    if any(cell.x < x for x in ruling.walls_at(cell.y)) and ruling.walls_at(next_below.y):
        return False
    if _heads_from_middle(cell, column, free, below[-1]):
        return True
    return _is_unlike_wrapped(cell, next_below, below[-1]) or (
        # One word over a run of numbers names them all.
        len(free) > 2 and not is_terse(cell) and all(is_terse(o) for nth, o in under if nth)
    )


def _heads_from_middle(cell: TextLine, column: int, free: range, last: Slots) -> bool:
    """A label of all the values may stand just over the middle one of their one-word headings."""
    values = [heading for nth, heading in last.items() if nth]
    is_middle = 2 * column == len(values) + 1 and free.start <= 1 and free.stop > len(values)
    are_alike = all(len(each.tokens) == 1 and each.text[0].isupper() for each in values)
    is_label = len(cell.tokens) > 1 and all(cell.width > each.width for each in values)
    return len(values) >= FEWEST_IN_LINE and is_middle and are_alike and is_label


def _is_unlike_wrapped(cell: TextLine, next_below: TextLine, last: Slots) -> bool:
    """Whether two stacked lines are not one heading. `last` is the last line of headings."""
    offsets = cell.left - next_below.left, cell.x - next_below.x, cell.right - next_below.right
    if min(map(abs, offsets)) > FLUSH * cell.size:
        return True
    headings = [other.text for other in last.values()]
    if headings.count(next_below.text) > 1 and len(headings) - len(set(headings)) > 1:
        return True  # the same headings come again under each of several
    is_spaced = next_below.top - cell.bottom > _WRAPPED * cell.size
    is_wider = cell.width > 2 * next_below.width and next_below.text[0].isupper()
    is_last = next_below is last[max(last)]
    return (is_spaced and not is_last) or (len(cell.tokens) > 1 and (is_spaced or is_wider))


def _extends(
    tiers: list[list[ChartCell]], line: TextLine, span: range, ruling: ChartRuling
) -> bool:
    """Adds the line to the spanning heading above it, if it is that one's second line."""
    above = tiers[-1][span.start] if tiers else ChartCell()
    if not above.lines or above.columns != len(span):
        return False
    if any(above.lines[-1].y < rule.y < line.y for rule in ruling.rules):
        return False
    above.lines.append(line)
    return True
