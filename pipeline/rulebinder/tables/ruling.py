"""The rules and the seams of fills that run through one chart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulebinder.geometry.fills import differ
from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect
from rulebinder.geometry.typography import HALF

_SAME_LINE = 3.0  # points; a rule and the edge of a tint beside it count once
_MOST_OF_WIDTH = 0.6  # of a chart; a rule between rows may leave out their labels
_SHORTEST_WALL = 0.7  # ems; a shorter stroke is part of a sign
_TINT = 14  # levels of 255; one tint varies less across a scan
_LEAST_INSIDE = 0.4  # ems; a wall of the chart above may just reach this one


@dataclass(slots=True)
class RuleLevel:
    """The marks at one height."""

    y: float
    parts: list[Rect]

    def share(self, left: float, right: float) -> float:
        covered, reached = 0.0, left
        for part in sorted(self.parts, key=lambda part: part.left):
            end = min(part.right, right)
            covered += max(end - max(part.left, reached), 0.0)
            reached = max(reached, end)
        return covered / max(right - left, 1.0)


def heights_across(levels: Sequence[RuleLevel], column: Rect) -> list[float]:
    """Of the levels that cross most of a column."""
    return [level.y for level in levels if level.share(column.left, column.right) > HALF]


class ChartRuling:
    def __init__(self, box: Rect, page: MeasuredPage) -> None:
        self.box, self._fills = box, page.fills
        self.walls = [
            wall
            for wall in page.down
            if box.left < wall.x < box.right
            and wall.height > _SHORTEST_WALL * page.em
            and wall.shared_height(box) > _LEAST_INSIDE * page.em
        ]
        rules = [rule for rule in page.across if self._crosses(rule)]
        self.rules = list(_levels(rules))
        every = _levels(rules + [seam for seam in page.fills.seams if self._crosses(seam)])
        self.levels = [each for each in every if each.share(box.left, box.right) > _MOST_OF_WIDTH]

    def _crosses(self, mark: Rect) -> bool:
        return self.box.top < mark.y < self.box.bottom and mark.shared_width(self.box) > 0

    @property
    def heights(self) -> list[float]:
        """Where a rule or a seam crosses most of the chart."""
        return [level.y for level in self.levels]

    def parts(self, upper: float, lower: float) -> bool:
        return any(upper < level.y < lower for level in self.levels)

    def is_retinted(self, upper: float, lower: float) -> bool:
        return differ(self._fills.along(upper, self.box), self._fills.along(lower, self.box), _TINT)

    def head_band(self, ys: Sequence[float]) -> int:
        """How many of the first lines stand on a colour that no later one has."""
        alike = [not self.is_retinted(ys[0], y) for y in ys]
        count = alike.index(False) if False in alike else 0
        is_bare = not differ(self._fills.along(ys[0], self.box), self._fills.paper, _TINT)
        return 0 if is_bare or any(alike[count:]) or 2 * count > len(ys) else count

    def walls_at(self, y: float) -> list[float]:
        return [wall.x for wall in self.walls if wall.top < y < wall.bottom]


def _levels(ruling: list[Rect]) -> Iterator[RuleLevel]:
    level: RuleLevel | None = None
    for mark in sorted(ruling, key=lambda mark: mark.y):
        if level and mark.y - level.y > _SAME_LINE:
            yield level
            level = None
        level = level or RuleLevel(mark.y, [])
        level.parts.append(mark)
    if level:
        yield level
