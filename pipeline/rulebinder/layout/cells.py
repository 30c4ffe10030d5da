"""The lines of a chart become rows of cells, by its rules where it has them and else by white."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from rulebinder.layout.geometry import Line, Rect, Token, around
from rulebinder.layout.parts import Cell
from rulebinder.layout.wording import ends_sentence, is_broken, opens_lower

CELL_GAP = 0.62  # ems
_STEPS = 2  # to a point, in which white is measured
_SLACK = 0.7  # points between a divider and its column

_VALUE = re.compile(r"[^a-z]{0,8}")
_Slots = dict[int, Line]  # one line's words, by column


def white_dividers(lines: Sequence[Line]) -> list[float]:
    """Where columns begin: after white in nearly every line, though a few cells may span it."""
    box = around(lines)
    width = int(box.width * _STEPS) + 2
    covered, parted = [0] * width, [0] * width
    starts = _aligned_starts(lines)
    for line in lines:
        pieces = _cells_in(line, starts)
        spans = [
            (int(_STEPS * (p.left - box.left)), int(_STEPS * (p.right - box.left))) for p in pieces
        ]
        for start, end in spans:
            covered[start:end] = [count + 1 for count in covered[start:end]]
        for (_, start), (end, _) in pairwise(spans):
            parted[start:end] = [count + 1 for count in parted[start:end]]
    ends = []
    for is_white, stretch in groupby(
        range(width), lambda x: 3 * covered[x] < parted[x] + (parted[x] > 2)
    ):
        if is_white:
            ends += _clearings(list(stretch), covered, 0.25 * lines[0].size * _STEPS)
    return _without_offsets(lines, [box.left + end / _STEPS for end in ends])


def _clearings(stretch: list[int], covered: list[int], narrowest: float) -> list[int]:
    """The ends of the parts of a white stretch that fewest lines cross."""
    for count in sorted({covered[x] for x in stretch}):
        clear = [x for x in stretch if covered[x] <= count]
        runs = [list(run) for _, run in groupby(enumerate(clear), lambda pair: pair[1] - pair[0])]
        if ends := [run[-1][1] for run in runs if len(run) > narrowest]:
            return ends
    return []


def _aligned_starts(lines: Sequence[Line]) -> list[float]:
    """Left edges that several cells share. A word that starts on one starts a cell."""
    lefts = Counter(round(piece.left, 0) for line in lines for piece in line.pieces(CELL_GAP)[1:])
    exact = {round(p.left, 0): p.left for line in lines for p in line.pieces(CELL_GAP)[1:]}
    return sorted(
        exact[left] - _SLACK for left, count in lefts.items() if count >= min(2, len(lines) - 2)
    )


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
    slots: _Slots = {}
    for cell in _cells_in(line, dividers, walls):
        column = bisect_right(dividers, min(cell.x, cell.left + cell.size))
        slots[column] = Line.of(slots[column].tokens + cell.tokens) if column in slots else cell
    return slots


def _cells_in(line: Line, dividers: Sequence[float], walls: Sequence[Rect] = ()) -> list[Line]:
    groups = [[line.tokens[0]]]
    for first, second in pairwise(line.tokens):
        if _is_parted(first, second, dividers, walls):
            groups.append([])
        groups[-1].append(second)
    return [Line.of(group) for group in groups]


def _is_parted(
    first: Token, second: Token, dividers: Sequence[float], walls: Sequence[Rect]
) -> bool:
    gap = (second.left - first.right) / second.size
    if gap >= CELL_GAP or any(starts_at(second, x + _SLACK, gap) for x in dividers):
        return True
    return any(first.x < wall.x < second.x and wall.top < first.y < wall.bottom for wall in walls)


def starts_at(token: Token, edge: float, gap: float) -> bool:
    """Whether a word opens the column at this edge. The less white before it, the more exactly."""
    return abs(token.left - edge) < (0.3 * token.size if gap > 0.4 else 0.6)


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


def _round_labels(band: list[_Slots]) -> list[list[_Slots]] | None:
    """The rows, if each one's first cell stands halfway down it."""
    groups, start = [], 0
    ys = [slots[max(slots)].y for slots in band]
    for index, slots in enumerate(band):
        if 0 in slots:
            if index < start:
                return None
            bottom = 2 * slots[0].y - ys[start] + 0.4 * slots[0].size
            end = max(bisect_right(ys, bottom), index + 1)
            groups.append(band[start:end])
            start = end
    if start < len(band):
        return None
    # Labels at the tops of their rows may happen to fit as well. The wording tells.
    tops = [index for index, slots in enumerate(band) if 0 in slots]
    middles = list(accumulate(map(len, groups[:-1]), initial=0))
    level = all(abs(band[index][0].y - ys[index]) < 0.2 * band[index][0].size for index in tops)
    if level and tops[0] == 0 and _clean_starts(band, tops) >= _clean_starts(band, middles):
        return None
    return groups


def _clean_starts(band: list[_Slots], starts: list[int]) -> int:
    texts = [slots[max(slots)].text for slots in band]
    return sum(ends_sentence(texts[i - 1]) + (not opens_lower(texts[i])) for i in starts[1:])


def _by_wording(band: list[_Slots]) -> list[list[_Slots]]:
    if any(0 not in slots for slots in band[1:]) and (centred := _round_labels(band)):
        return centred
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
    if len(stacked) > 1 and stacked[0][0].text.isupper() and not is_broken(stacked[0][0].text):
        # A code in small letters under one in capitals, beside a new sentence, is a new row.
        is_code = len(stacked[0][0].tokens) == len(stacked[0][1].tokens) == 1
        if is_code and all(lower.text[0].isupper() for _, lower in stacked[1:]):
            return False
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
