"""A chart's columns, from its upright rules and from the white that its lines leave open."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate, groupby, pairwise
from operator import attrgetter
from statistics import median

from rulebinder.geometry.shapes import PlacedWord, Rect, TextLine, around
from rulebinder.geometry.typography import EXACT, FEWEST_IN_LINE, HALF, IN_LINE, SHORT_PHRASE
from rulebinder.tables.cell_kinds import is_terse, kind_of
from rulebinder.tables.chart import Slots

# In ems.
CELL_GAP = 0.62  # ems; just over the space of a typewriter's font
_IN_LINE = 0.45  # how far a cell may stand from its column's edge or middle
_SPACE = 0.3  # ems between two words
_NARROWEST_WHITE = 0.25  # ems; tight cells may stand a thin space apart

_OVER = 0.35  # of the narrower of a column and some words, for these to stand over it
_STEPS = 2  # to a point, in which white is measured
_SAME_WALL = 4.0  # points; the two lines of a double rule count once
_SHORT_LINE = 1 / 3  # the weight of a line with few cells, which may be merged ones

_Side = Callable[[TextLine], float]
_SIDES: list[_Side] = [attrgetter("left"), attrgetter("x"), attrgetter("right")]
_WIDER = 1.25  # times a space, for a gap that parts two cells
_WIDE_SPACE = 0.4  # ems; an ordinary space is narrower
_SAME_EDGE = 0.6  # points; cells that one program set flush differ by less
_PARTING_PER_COVERING = 3  # lines that leave a gap open, for each that may span it
_LABEL_INDENT = 1.2  # ems; words that start within it are in the first column
_JUST_UNDER = 0.99  # of a gap, so that rounding does not lose it


class ChartColumns:
    def __init__(self, lines: Sequence[TextLine], walls: Sequence[Rect] = ()) -> None:
        self._walls = walls
        self._margin = min(line.left for line in lines) + _LABEL_INDENT * lines[0].size
        self._starts = _shared_starts(lines, self._margin)
        pieces = [self._pieces(line) for line in lines]
        self.dividers = _without_offsets(pieces, _white_dividers(pieces))
        if walls:
            self.dividers = _with_walls(pieces, self.dividers, walls)
        self._cells = _by_column(pieces, self.dividers)
        # Where each column's own words stand.
        self.cores = [around(cells) for cells in self._cells]
        self._slots: dict[TextLine, Slots] = {}

    def __len__(self) -> int:
        return len(self.cores)

    def slots(self, line: TextLine) -> Slots:
        """Words that run over a divider stay together, in the first column that they touch."""
        if line not in self._slots:
            slots = self._slots[line] = {}
            for cell in (part for piece in self._pieces(line) for part in self._parted(piece)):
                column = self.reach(cell)[0]
                held = slots.get(column)
                slots[column] = TextLine.of(held.tokens + cell.tokens) if held else cell
        return self._slots[line]

    def reach(self, cell: Rect) -> tuple[int, int]:
        """The first and the last column that the words stand over."""
        over = [
            nth
            for nth, core in enumerate(self.cores)
            if core.shared_width(cell) > _OVER * min(core.width, cell.width)
        ]
        own = bisect_right(self.dividers, cell.x)
        if not (over or self._walls):
            own = max(range(len(self)), key=lambda nth: self.cores[nth].shared_width(cell))
        return (over[0], over[-1]) if over else (own, own)

    def spans(self, cell: Rect) -> bool:
        first, last = self.reach(cell)
        return last > first

    def aligns(self, cell: TextLine, column: int) -> bool:
        """Whether it is set as the column's other cells are: flush or centred."""
        others = [other for other in self._cells[column] if other.tokens[0] is not cell.tokens[0]]
        return bool(others) and any(
            abs(side(cell) - median(map(side, others))) < _IN_LINE * cell.size
            for side in _setting(others)
        )

    def is_flush_left(self, column: int) -> bool:
        return _SIDES[0] in _setting(self._cells[column])

    def cut(self, cell: TextLine) -> Slots:
        """The words column by column: parted at the widest spaces, or each where it stands."""
        first, last = self.reach(cell)
        gaps = sorted(cell.gaps, reverse=True)
        if 0 < last - first < len(gaps) and gaps[last - first - 1] > _WIDER * gaps[last - first]:
            parts = cell.pieces(_JUST_UNDER * gaps[last - first - 1] / cell.size)
            if [self.reach(part) for part in parts] == [(n, n) for n in range(first, last + 1)]:
                return dict(enumerate(parts, first))
        groups: dict[int, list[PlacedWord]] = defaultdict(list)
        for token in cell.tokens:
            column = max(range(first, last + 1), key=lambda n: self.cores[n].shared_width(token))
            groups[column].append(token)
        return {column: TextLine.of(tokens) for column, tokens in groups.items()}

    def _parted(self, piece: TextLine) -> list[TextLine]:
        """Cells may stand a mere space apart, if each is in line with its own column."""
        first, last = self.reach(piece)
        if last == first or _is_sentence(piece) or len(parts := self.cut(piece)) <= last - first:
            return [piece]
        cells = list(parts.values())
        space = min(piece.gaps) if len(cells) < len(piece.tokens) else _SPACE * piece.size
        is_spaced = all(b.left - a.right > _WIDER * space for a, b in pairwise(cells))
        fits = all(
            self.aligns(part, column) and not self.spans(part) and kind_of(part) != "prose"
            for column, part in parts.items()
        )
        return cells if fits and (is_spaced or all(map(is_terse, cells))) else [piece]

    def _pieces(self, line: TextLine) -> list[TextLine]:
        walls = [wall.x for wall in self._walls if wall.top < line.y < wall.bottom]
        if not walls and _is_sentence(line):
            return [line]
        groups = [[line.tokens[0]]]
        for first, second in pairwise(line.tokens):
            gap = (second.left - first.right) / second.size
            reads_on = line.left > self._margin or (first.text.islower() and second.text.islower())
            if (
                gap >= CELL_GAP
                or any(
                    starts_at(second, x, gap)
                    for x, sure in self._starts
                    if gap > _WIDE_SPACE or (sure and not reads_on)
                )
                or any(first.x < x < second.x for x in walls)
            ):
                groups.append([])
            groups[-1].append(second)
        return [line] if len(groups) == 1 else [TextLine.of(group) for group in groups]


def _is_sentence(line: TextLine) -> bool:
    """Evenly spaced words that open as a sentence does. One may start at a column by chance."""
    if len(line.tokens) <= SHORT_PHRASE:
        return False
    first, *rest = (token.text for token in line.tokens)
    is_worded = (
        first.isalpha() and first.istitle() and sum(map(str.islower, rest)) > HALF * len(rest)
    )
    return is_worded and max(line.gaps) < min(_WIDE_SPACE * line.size, _WIDER * median(line.gaps))


def _setting(cells: list[TextLine]) -> list[_Side]:
    """The sides on which most of the cells agree. Cells of one width agree on all."""

    def agreeing(side: _Side) -> int:
        usual = median(map(side, cells))
        return sum(abs(side(cell) - usual) < EXACT * cell.size for cell in cells)

    counts = {side: agreeing(side) for side in _SIDES}
    return [side for side, count in counts.items() if count == max(counts.values())]


def starts_at(token: PlacedWord, edge: float, gap: float) -> bool:
    """Whether a word opens the column at this edge. The less white before it, the more exactly."""
    return abs(token.left - edge) < (IN_LINE * token.size if gap > _WIDE_SPACE else _SAME_EDGE)


def _shared_starts(lines: Sequence[TextLine], margin: float) -> list[tuple[float, bool]]:
    """Left edges that several cells share, and whether so many do that a mere space may part two.

    Centred cells of one width share an edge by chance.
    """
    pieces = [piece for line in lines for piece in line.pieces(CELL_GAP) if piece.left > margin]
    groups: list[list[TextLine]] = []
    for piece in sorted(pieces, key=lambda piece: piece.left):
        if not groups or piece.left - groups[-1][0].left > EXACT * piece.size:
            groups.append([])
        groups[-1].append(piece)
    return [
        (
            median(piece.left for piece in group),
            len(group) >= min(HALF * len(lines), len(lines) - 2),
        )
        for group in groups
        if len(group) >= min(2, len(lines) - 2)
        and (len(group) == 1 or max(p.right for p in group) - min(p.right for p in group) > 1)
        and any(kind_of(piece) != "value" for piece in group)
    ]


def _white_dividers(lines: list[list[TextLine]]) -> list[float]:
    """Where columns begin: after white in nearly every line, though a few cells may span it."""
    box = around(piece for line in lines for piece in line)
    width = int(box.width * _STEPS) + 2
    covering, parting = [0.0] * width, [0.0] * width  # as changes from one step to the next
    full = sorted(map(len, lines))[-3:][0]  # as many cells as three lines have
    for line in lines:
        weight = _SHORT_LINE if len(line) < full else 1.0
        spans = [
            (int(_STEPS * (p.left - box.left)), int(_STEPS * (p.right - box.left))) for p in line
        ]
        for start, end in spans:
            covering[start] += weight
            covering[end] -= weight
        for (_, start), (end, _) in pairwise(spans):
            parting[start] += 1
            parting[max(start, end)] -= 1
    covered, parted = [round(sum_, 2) for sum_ in accumulate(covering)], list(accumulate(parting))
    narrowest = _NARROWEST_WHITE * median(line[0].size for line in lines) * _STEPS
    ends = []
    for is_white, stretch in groupby(
        range(width), lambda x: _PARTING_PER_COVERING * covered[x] < parted[x] + (parted[x] > 2)
    ):
        if is_white:
            ends += _clearings(list(stretch), covered, narrowest)
    return [box.left + end / _STEPS for end in ends]


def _clearings(stretch: list[int], covered: list[float], narrowest: float) -> list[int]:
    """The ends of the parts of a white stretch that fewest lines cross."""
    for count in sorted({covered[x] for x in stretch}):
        clear = [x for x in stretch if covered[x] <= count]
        runs = [list(run) for _, run in groupby(enumerate(clear), lambda pair: pair[1] - pair[0])]
        if ends := [run[-1][1] for run in runs if len(run) > narrowest]:
            return ends
    return []


def _column_of(piece: TextLine, dividers: Sequence[float]) -> int:
    return bisect_right(dividers, min(piece.x, piece.left + piece.size))


def _without_offsets(lines: list[list[TextLine]], dividers: list[float]) -> list[float]:
    """Two neighbours that no line fills together are one column, set out of line."""
    filled = [{_column_of(piece, dividers) for piece in line} for line in lines]
    kept, first = [], 0
    for index, divider in enumerate(dividers):
        if any(index + 1 in row and not row.isdisjoint(range(first, index + 1)) for row in filled):
            kept.append(divider)
            first = index + 1
    return kept


def _with_walls(
    lines: list[list[TextLine]], whites: list[float], walls: Sequence[Rect]
) -> list[float]:
    """Rules part columns. So does white, where it parts most of the cells between two rules."""
    ruled: list[float] = []
    for x in sorted(wall.x for wall in walls):
        if not ruled or x - ruled[-1] > _SAME_WALL:
            ruled.append(x)
    gaps = [(a.right, b.left) for line in lines for a, b in pairwise(line)]
    rows = sum(len(line) > 1 for line in lines)
    extra = []
    for x in whites:
        here = [(left, right) for left, right in gaps if left < x <= right + 1]
        unruled = sum(
            not any(left - 2 < wall < right + 2 for wall in ruled) for left, right in here
        )
        if unruled >= max(2, HALF * rows):
            extra.append(x)
    dividers = sorted(ruled + extra)
    used = sorted({bisect_right(dividers, piece.x) for line in lines for piece in line})
    return [dividers[column - 1] for column in used[1:]]


def _by_column(lines: list[list[TextLine]], dividers: list[float]) -> list[list[TextLine]]:
    """The cells that keep within each column. A divider with none after it is dropped."""
    columns: list[list[TextLine]] = [[] for _ in range(len(dividers) + 1)]
    for line in lines:
        for piece in line if len(line) > 1 or len(lines) < FEWEST_IN_LINE else ():
            first = bisect_right(dividers, piece.left + IN_LINE * piece.size)
            if first >= bisect_right(dividers, piece.right - IN_LINE * piece.size):
                columns[bisect_right(dividers, piece.x)].append(piece)
    if all(columns):
        return columns
    if not dividers:
        return [[piece for line in lines for piece in line]]
    del dividers[max(columns.index([]) - 1, 0)]
    return _by_column(lines, dividers)
