"""Where upright rules part cells, and are not just the sides of panels."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise, permutations
from statistics import median
from typing import NamedTuple

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, around, clusters, lines_of
from rulebinder.geometry.typography import HALF
from rulebinder.tables.find.frames import MOST_WALLS

_TOUCH = 2.5  # points; thick lines meet at their edges, not their middles
_WIDE_COLUMN = 9  # ems; a page's own columns are wider
_TALLEST_ROW = 6  # ems; a taller wall that no rule crosses parts panels
_TALLEST_SUBHEADING = 3.5  # ems; two lines with their margins
_LONGEST_CELL = 9  # lines, on both sides of a rule at once
_SHORTEST_WALL = 0.8  # ems; a wall is at least as tall as a line of type
_SPANNING_ROWS = 5  # ems that a grid's sides may run on past its inner walls
_RUN_PAST = 0.6  # ems; a rule that ends at a corner passes the wall by less


class RuledGrid(NamedTuple):
    box: Rect
    rules: list[Rect]

    @property
    def inner_walls(self) -> list[Rect]:
        left, right = self.box.left + 2 * _TOUCH, self.box.right - 2 * _TOUCH
        return [rule for rule in self.rules if rule.height > rule.width and left < rule.x < right]


def find_grids(page: MeasuredPage) -> Iterator[RuledGrid]:
    """Each set of inner walls, with the level rules that run past them. Smallest first."""
    walls = [wall for wall in page.down if wall.height > _SHORTEST_WALL * page.em]
    if not 0 < len(walls) <= MOST_WALLS:
        return
    across = sorted(page.across, key=_height)
    crossing = {wall: _levels_past(wall, across, page.em) for wall in walls}
    inner = [w for w in walls if crossing[w] and not _parts_panels(w, crossing[w], walls, page)]
    groups: list[tuple[list[Rect], set[Rect]]] = []
    for wall in inner:
        levels = set(crossing[wall])
        linked = [group for group in groups if group[1] & levels and _abreast(group[0], wall)]
        groups = [group for group in groups if group not in linked]
        own = [wall, *(other for group in linked for other in group[0])]
        groups.append((own, levels.union(*(group[1] for group in linked))))
    grids = [_grid(own, levels, walls, page.em) for own, levels in groups]
    for upper, lower in permutations(grids, 2):
        if _has_row_between(upper, lower, walls, page.em) and not _has_headings(lower, page):
            upper.box.bottom = lower.box.top
    yield from sorted(_stacked(grids, page), key=lambda grid: grid.box.area)


def _height(rule: Rect) -> float:
    return rule.y


def _levels_past(wall: Rect, across: list[Rect], em: float) -> list[Rect]:
    reach = _RUN_PAST * em
    first, end = (bisect_left(across, y, key=_height) for y in (wall.top - em, wall.bottom + em))
    return [
        rule
        for rule in across[first:end]
        if wall.top - _TOUCH < rule.bottom
        and rule.top < wall.bottom + _TOUCH
        and rule.left < wall.x - reach
        and rule.right > wall.x + reach
    ]


def _abreast(walls: list[Rect], wall: Rect) -> bool:
    return around(walls).shared_height(wall) > -2 * _TOUCH


def _parts_panels(wall: Rect, levels: list[Rect], walls: list[Rect], page: MeasuredPage) -> bool:
    """A rule between the columns of a page has wide text beside it, and few rules across it."""
    beside = [w.x for w in walls if w.shared_height(wall) > HALF * wall.height]
    bounds = around(levels)
    left = max([bounds.left, *(x for x in beside if x < wall.x - page.em)])
    right = min([bounds.right, *(x for x in beside if x > wall.x + page.em)])
    is_wide = min(wall.x - left, right - wall.x) > _WIDE_COLUMN * page.em
    inner = sorted(r.y for r in levels if wall.top + page.em < r.y < wall.bottom - page.em)
    if not is_wide and (inner or wall.height < _TALLEST_ROW * page.em):
        return False
    top, bottom = max(pairwise([wall.top, *inner, wall.bottom]), key=lambda ends: ends[1] - ends[0])
    sides = Rect(left, top, wall.x, bottom), Rect(wall.x, top, right, bottom)
    lines = [lines_of(p for p in page.phrases if side.holds(p)) for side in sides]
    if not inner:
        return is_wide or not all(lines)
    wordy = all(side and median(len(line.tokens) for line in side) > 2 for side in lines)
    return wordy and min(map(len, lines)) > _LONGEST_CELL


def _grid(own: list[Rect], levels: set[Rect], walls: list[Rect], em: float) -> RuledGrid:
    """A frame that the walls happen to touch is wider than the grid's own rules."""
    box = around(own)
    within = [rule for rule in levels if box.top + _TOUCH < rule.y < box.bottom - _TOUCH]
    sides = around(within or levels)
    box = Rect(min(sides.left, box.left), box.top, max(sides.right, box.right), box.bottom)
    return RuledGrid(box, [*own, *_follow_sides(box, walls, em), *levels])


def _follow_sides(box: Rect, walls: list[Rect], em: float) -> list[Rect]:
    """Grows the box along its outer walls, and gives those."""
    outer = [
        wall
        for wall in walls
        if min(abs(wall.x - box.left), abs(wall.x - box.right)) < 2 * _TOUCH
        and wall.shared_height(box) > 0
        and wall.height < box.height + _SPANNING_ROWS * em
    ]
    # The sides go on past a row that spans all the columns.
    if len(outer) > 1:
        box.top = min(box.top, sorted(wall.top for wall in outer)[1])
        box.bottom = max(box.bottom, sorted(wall.bottom for wall in outer)[-2])
    return outer


def _has_row_between(upper: RuledGrid, lower: RuledGrid, walls: list[Rect], em: float) -> bool:
    """Whether the grids share their sides and inner walls, with one spanning row between them."""
    first, second = upper.box, lower.box
    if not 0 < second.top - first.bottom < _TALLEST_SUBHEADING * em:
        return False
    sides = [wall for wall in walls if wall.top < first.bottom and wall.bottom > second.top]
    is_closed = all(
        any(abs(wall.x - x) < 2 * _TOUCH for wall in sides)
        for x in (first.left, first.right, second.left, second.right)
    )
    fewer, more = sorted([upper.inner_walls, lower.inner_walls], key=len)
    return is_closed and all(any(abs(a.x - b.x) < _TOUCH for b in more) for a in fewer)


def _has_headings(grid: RuledGrid, page: MeasuredPage) -> bool:
    """Whether its first line is bold and its last is not, so that it starts a chart."""
    lines = lines_of(phrase for phrase in page.phrases if grid.box.holds(phrase))
    return bool(lines) and lines[0].bold and not lines[-1].bold


def _stacked(grids: list[RuledGrid], page: MeasuredPage) -> Iterator[RuledGrid]:
    """Grids that a spanning row parts have the same sides, and overlap once those are followed.

    Where rules are broken, a few cells may also seem a grid of their own inside the whole.
    """
    by_box = {grid.box: grid for grid in grids}
    for group in clusters(by_box, 0.0, across=-page.em):
        box = around(group)
        largest = max(group, key=lambda other: other.area)
        if all(other.width > box.width - page.em or largest.holds(other) for other in group):
            sides = _follow_sides(box, page.down, page.em) if len(group) > 1 else []
            yield RuledGrid(box, [*sides, *(r for other in group for r in by_box[other].rules)])
        else:
            yield from (by_box[other] for other in group)
