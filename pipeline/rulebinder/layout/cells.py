"""The lines of a chart become rows of cells, by its rules where it has them and else by white."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise

from rulebinder.layout.geometry import Line, Rect, Token, around
from rulebinder.layout.parts import Cell
from rulebinder.layout.wording import is_broken, opens_lower

CELL_GAP = 0.62  # ems

_VALUE = re.compile(r"[^a-z]{0,8}")
_Slots = dict[int, Line]  # one line's words, by column


def white_dividers(lines: Sequence[Line]) -> list[float]:
    """Where columns part: white in nearly every line, though a few cells may span it."""
    box = around(lines)
    width = int(box.width * 2) + 2
    covered, parted = [0] * width, [0] * width
    for line in lines:
        pieces = line.pieces(CELL_GAP)
        spans = [(int(2 * (p.left - box.left)), int(2 * (p.right - box.left)) + 1) for p in pieces]
        for start, end in spans:
            covered[start:end] = [count + 1 for count in covered[start:end]]
        for (_, start), (end, _) in pairwise(spans):
            parted[start:end] = [count + 1 for count in parted[start:end]]
    dividers = []
    for is_white, stretch in groupby(
        range(width), lambda x: 3 * covered[x] < parted[x] + (parted[x] > 2)
    ):
        if is_white:
            xs = list(stretch)
            least = min(covered[x] for x in xs)
            for clear, run in groupby(xs, lambda x: covered[x] == least):
                if clear and len(clearing := list(run)) > 0.5 * lines[0].size:
                    dividers.append(box.left + (clearing[0] + clearing[-1]) / 4)
    return _without_offsets(lines, dividers)


def _without_offsets(lines: Sequence[Line], dividers: list[float]) -> list[float]:
    """Two neighbours that no line fills together are one column, set out of line."""
    filled = [set(slots_of(line, dividers)) for line in lines]
    kept, first = [], 0
    for index, divider in enumerate(dividers):
        if any(index + 1 in row and not row.isdisjoint(range(first, index + 1)) for row in filled):
            kept.append(divider)
            first = index + 1
    return kept


def slots_of(line: Line, dividers: Sequence[float], walls: Sequence[Rect] = ()) -> _Slots:
    """A phrase that runs over a divider stays whole, in the first column that it spans."""
    slots: dict[int, list[Token]] = {}
    column = 0
    for previous, token in zip([None, *line.tokens], line.tokens, strict=False):
        if previous is None or _is_parted(previous, token, dividers, walls):
            column = max(column, bisect_right(dividers, min(token.x, token.left + token.size)))
        slots.setdefault(column, []).append(token)
    return {column: Line.of(tokens) for column, tokens in slots.items()}


def _is_parted(
    first: Token, second: Token, dividers: Sequence[float], walls: Sequence[Rect]
) -> bool:
    gap = (second.left - first.right) / second.size
    if gap >= CELL_GAP or (gap > 0.4 and any(first.right < x < second.left for x in dividers)):
        return True
    return any(first.x < wall.x < second.x and wall.top < first.y < wall.bottom for wall in walls)


def find_rows(
    lines: Sequence[Line],
    dividers: Sequence[float],
    levels: Sequence[float],
    walls: Sequence[Rect] = (),
) -> list[list[Cell]]:
    """`levels` are the heights at which a rule or the edge of a shade crosses the chart."""
    levels = sorted(levels)
    bands = [
        [slots_of(line, dividers, walls) for line in band]
        for _, band in groupby(lines, lambda line: bisect_right(levels, line.y))
    ]
    ruled = len(bands) > 3 or (len(bands) == 3 and max(map(len, bands)) < 5)
    groups: list[list[_Slots]] = []
    for index, band in enumerate(bands):
        is_header = index == 0 and len(bands) > 1 and len(band) < 4
        is_row = (ruled and not _is_stack(band)) or (is_header and len(band) < len(lines) / 2)
        groups += (
            _header_rows(band) if is_row and index == 0 else [band] if is_row else _by_wording(band)
        )
    columns = sorted({column for group in groups for slots in group for column in slots})
    return [
        [[slots[column] for slots in group if column in slots] for column in columns]
        for group in groups
    ]


def _header_rows(band: list[_Slots]) -> list[list[_Slots]]:
    """A title may share the first band with the header."""
    if len(band) > 1 and len(band[0]) == 1 and len(band[1]) > 1:
        (title,) = band[0].values()
        if sum(title.shared_width(cell) > 0 for cell in band[1].values()) > 1:
            return [band[:1], band[1:]]
    return [band]


def _is_stack(band: list[_Slots]) -> bool:
    """Whether several whole rows stand between two rules."""
    whole = [slots for slots in band if len(slots) > 1 and 0 in slots]
    values = [s for s in whole if any(_is_value(cell) for cell in s.values())]
    return (
        len(values) > 1 or sum(not any(opens_lower(c.text) for c in s.values()) for s in whole) > 2
    )


def _is_value(cell: Line) -> bool:
    return bool(_VALUE.fullmatch(cell.text)) and any(map(str.isdigit, cell.text))


def _by_wording(band: list[_Slots]) -> list[list[_Slots]]:
    boxes = [around(slots.values()) for slots in band]
    whites = [below.top - above.bottom for above, below in pairwise(boxes)]
    tightest = max(min(whites, default=0.0), 0.0)
    groups = [[band[0]]]
    for slots, white, box in zip(band[1:], whites, boxes[1:], strict=True):
        spaced = white > tightest + 0.35 * box.height
        if white > -0.3 * box.height and (spaced or not _continues(groups[-1], slots)):
            groups.append([])
        groups[-1].append(slots)
    return groups


def _continues(row: list[_Slots], slots: _Slots) -> bool:
    above = {column: cell for earlier in row for column, cell in earlier.items()}
    stacked = [(above[column], cell) for column, cell in slots.items() if column in above]
    if any(_is_value(upper) and _is_value(lower) for upper, lower in stacked):
        return False
    if len(above) == 1 and len(slots) > 1:
        return False
    if min(slots) > min(above):
        return True
    wraps = [
        is_broken(upper.text)
        or (opens_lower(lower.text) and not opens_lower(row[0].get(min(slots), upper).text))
        for upper, lower in stacked
    ]
    return (
        bool(wraps)
        and wraps[0]
        and not any(_is_value(cell) for cell in slots.values())
        and not _is_value(stacked[0][0])
    )
