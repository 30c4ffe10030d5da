"""Which lines of a chart's body make one row: by its rules and bands, its white and its wording."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from rulebinder.geometry.shapes import TextLine, around
from rulebinder.geometry.text_cues import opens_lower
from rulebinder.geometry.typography import EXACT, FLUSH, IN_LINE, LINE_WHITE
from rulebinder.tables.cell_kinds import is_terse, is_value, kind_of, style_of
from rulebinder.tables.chart import Slots
from rulebinder.text.hyphens import is_broken
from rulebinder.text.sentences import ends_clause

Row = list[Slots]
_Seen = Counter[tuple[int, str]]  # how often each column has each text

_STEP_UP = 0.3  # ems; cells of one line each stand level within less
_CELL_LEADING = 0.6  # ems of white between two lines of one cell, at most
_HANGING = 1.6  # ems that a cell's later lines may stand in
_ROW_WHITE = 0.35  # ems more between two rows than between the lines of a cell
_LONG_BAND = 5  # lines; one rule among more parts groups of rows, not rows
_STACKED = 0.4  # of a line's height; the lines of one cell overlap less
_LONGEST_OPTION = 4  # words; a longer cell is a sentence, which may wrap
_SHORTEST_DASHED = 3  # characters; two dashes and a letter are a value


def find_rows(lines: Sequence[Slots], heights: Sequence[float]) -> list[Row]:
    """`heights` are where a rule or a seam crosses the chart."""
    if rows := _by_paint_order(lines, heights) or _by_white(lines, heights):
        return rows
    bands = [
        list(band) for _, band in groupby(lines, lambda slots: bisect_right(heights, middle(slots)))
    ]
    seen = Counter((column, cell.text) for slots in lines for column, cell in slots.items())
    ruled = len(bands) > 2 or (len(bands) == 2 and max(map(len, bands)) < _LONG_BAND)
    rows = []
    for band in bands:
        rows += [band] if ruled and not _is_stack(band, seen) else _by_wording(band, seen)
    return rows


def is_painted_by_cells(lines: Sequence[Slots]) -> bool:
    """Whether a PDF paints each cell whole, as a step up to the next cell of a row shows."""
    return any(
        after > before and first.y - second.y > _STEP_UP * first.size and not first.is_scanned
        for (before, first), (after, second) in pairwise(_as_painted(lines))
    )


def _as_painted(lines: Sequence[Slots]) -> list[tuple[int, TextLine]]:
    return sorted((item for slots in lines for item in slots.items()), key=lambda i: i[1].order)


def _by_paint_order(lines: Sequence[Slots], heights: Sequence[float]) -> list[Row] | None:
    """The rows, if cells are painted whole. A row then ends where painting returns to the left."""
    if not is_painted_by_cells(lines):
        return None
    first, *painted = _as_painted(lines)
    rows: list[Row] = [[dict([first])]]
    for column, cell in painted:
        [(before, upper)] = rows[-1][-1].items()
        if cell.y > upper.bottom and cell.shared_width(upper) > 0 and _is_next_line(upper, cell):
            column = before  # a short last line may stand nearer to another column
        elif column <= before:
            rows.append([])
        rows[-1].append({column: cell})
    boxes = [around(cell for slots in row for cell in slots.values()) for row in rows]
    are_apart = all(upper.bottom < lower.y for upper, lower in pairwise(boxes))
    are_whole = not any(
        middle(min(row, key=middle)) < y < middle(max(row, key=middle))
        for row in rows
        for y in heights
    )
    return rows if are_apart and are_whole and len(rows) > 1 else None


def _is_next_line(upper: TextLine, lower: TextLine) -> bool:
    """Whether two lines that stand in one column can be one cell."""
    is_close = lower.top - upper.bottom < _CELL_LEADING * lower.size
    is_restyled = upper.bold != lower.bold and not opens_lower(lower.text)
    are_values = is_value(upper) and is_value(lower) and upper.text[-1] not in "-–/,"
    return is_close and not (is_restyled or are_values)


def _by_white(lines: Sequence[Slots], heights: Sequence[float]) -> list[Row] | None:
    """The rows, if white parts each from the next and a column has just one value in each.

    That holds whether wrapped cells are set at the top, the middle or the foot of their row.
    """
    columns = {n: [slots[n] for slots in lines if n in slots] for slots in lines for n in slots}
    leadings = [b.top - a.bottom for cells in columns.values() for a, b in pairwise(cells)]
    if not leadings:
        return None
    boxes = [around(t for cell in slots.values() for t in cell.tokens) for slots in lines]
    rows = [[lines[0]]]
    for slots, (above, box) in zip(lines[1:], pairwise(boxes), strict=True):
        size = next(iter(slots.values())).size
        if box.top - above.bottom > max(min(leadings), 0.0) + _ROW_WHITE * size:
            rows.append([])
        elif any(above.y < y < box.y for y in heights):
            return None
        rows[-1].append(slots)
    cells = [[[slots[n] for slots in row if n in slots] for n in sorted(columns)] for row in rows]
    is_counted = any(
        all(len(cell) == 1 and is_terse(cell[0]) for cell in column)
        for column in zip(*cells, strict=True)
    )
    are_whole = all(row[0] and all(map(_is_one_cell, row)) for row in cells)
    return rows if len(rows) > 2 and is_counted and are_whole else None


def _is_one_cell(lines: list[TextLine]) -> bool:
    return len(set(map(style_of, lines))) < 2 and sum(map(is_value, lines)) < 2


def middle(slots: Slots) -> float:
    return max(slots.values(), key=lambda cell: cell.width).y


def are_whole_rows(lines: Sequence[Slots]) -> bool:
    seen = Counter((column, cell.text) for slots in lines for column, cell in slots.items())
    return all(_is_own_row(upper, lower, seen) for upper, lower in pairwise(lines))


def _is_stack(band: Row, seen: _Seen) -> bool:
    """Whether several rows stand between two rules."""
    whole = [slots for slots in band if len(slots) > 1 and 0 in slots]
    values = [s for s in whole if any(is_value(cell) for cell in s.values())]
    return (
        len(values) > 1
        or sum(not any(opens_lower(c.text) for c in s.values()) for s in whole) > 2
        or any(_is_own_row(upper, lower, seen) for upper, lower in pairwise(band))
    )


def _is_own_row(upper: Slots, lower: Slots, seen: _Seen) -> bool:
    """Whether half of the lower line's cells are whole in themselves, unlike wrapped words."""
    if len(lower) < 2 or around(upper.values()).bottom > middle(lower):
        return False
    if sum(n in upper and is_value(upper[n]) and is_value(cell) for n, cell in lower.items()) > 1:
        return True
    if any(is_broken(cell.text) or cell.text[-1] in ",/&" for cell in upper.values()):
        return False
    if any(kind_of(cell) == "prose" or cell.text[0] == "(" for cell in lower.values()):
        return False
    whole = sum(
        is_value(cell) or (seen[column, cell.text] > 1 and not _runs_in(cell))
        for column, cell in lower.items()
    )
    return 2 * whole >= len(lower) and not any(map(_runs_in, lower.values()))


def _runs_in(cell: TextLine) -> bool:
    return opens_lower(cell.text) and not is_terse(cell)


def _round_labels(band: Row) -> list[Row] | None:
    """The rows, if each one's first cell stands halfway down it."""
    groups, start = [], 0
    ys = [slots[max(slots)].y for slots in band]
    for index, slots in enumerate(band):
        if 0 in slots:
            if index < start:
                return None
            bottom = 2 * slots[0].y - ys[start] + LINE_WHITE * slots[0].size
            end = max(bisect_right(ys, bottom), index + 1)
            groups.append(band[start:end])
            start = end
    if start < len(band):
        return None
    # Labels at the tops of their rows may happen to fit as well. The wording tells.
    tops = [index for index, slots in enumerate(band) if 0 in slots]
    middles = list(accumulate(map(len, groups[:-1]), initial=0))
    level = all(abs(band[index][0].y - ys[index]) < EXACT * band[index][0].size for index in tops)
    if level and tops[0] == 0 and _clean_starts(band, tops) >= _clean_starts(band, middles):
        return None
    return groups


def _clean_starts(band: Row, starts: list[int]) -> int:
    texts = [slots[max(slots)].text for slots in band]
    return sum(ends_clause(texts[i - 1]) + (not opens_lower(texts[i])) for i in starts[1:])


def _by_wording(band: Row, seen: _Seen) -> list[Row]:
    unlabelled = [pair for pair in pairwise(band) if 0 not in pair[1]]
    wraps = unlabelled and not any(
        _is_own_row(upper, lower, seen) or _is_aside(upper, lower) for upper, lower in unlabelled
    )
    if wraps and (centred := _round_labels(band)):
        return centred
    boxes = [around(slots.values()) for slots in band]
    whites = [below.top - above.bottom for above, below in pairwise(boxes)]
    tightest = max(min(whites, default=0.0), 0.0)
    groups = [[band[0]]]
    for slots, white, box in zip(band[1:], whites, boxes[1:], strict=True):
        spaced = white > tightest + _ROW_WHITE * box.height
        row = groups[-1]
        if not _interleaves(row[-1], slots, white / box.height) and (
            spaced or _is_own_row(row[-1], slots, seen) or not _continues(row, slots)
        ):
            groups.append([])
        groups[-1].append(slots)
    return groups


def _interleaves(upper: Slots, lower: Slots, white: float) -> bool:
    """Cells of one line and of two, each centred in the row, overlap in height."""
    stacked = (
        upper[n].shared_height(lower[n]) < _STACKED * lower[n].height for n in upper if n in lower
    )
    return white <= -IN_LINE and sum(stacked) < 2


def _continues(row: Row, slots: Slots) -> bool:
    above = {column: cell for earlier in row for column, cell in earlier.items()}
    stacked = [(above[column], cell) for column, cell in slots.items() if column in above]
    if any(is_value(upper) and is_value(lower) for upper, lower in stacked):
        return False
    if any(is_value(a) and not _is_wrapped_value(a, b, slots) for a, b in stacked):
        return False
    if len(above) == 1 and len(slots) > 1:
        return False
    if min(slots) > min(above):
        return not _is_aside(above, slots)
    if len(stacked) > 1 and stacked[0][0].text.isupper() and not is_broken(stacked[0][0].text):
        # A code in small letters under one in capitals, beside a new sentence, is a new row.
        is_code = len(stacked[0][0].tokens) == len(stacked[0][1].tokens) == 1
        if is_code and all(lower.text[0].isupper() for _, lower in stacked[1:]):
            return False
    wraps = [
        is_broken(upper.text)
        or (opens_lower(lower.text) and not opens_lower(row[0].get(min(slots), upper).text))
        or (lower.text[0] == "(" and len(slots) == 1)
        for upper, lower in stacked
    ]
    return (
        bool(wraps)
        and wraps[0]
        and not any(is_value(cell) for cell in slots.values())
        and not is_value(stacked[0][0])
    )


def _is_wrapped_value(value: TextLine, lower: TextLine, line: Slots) -> bool:
    """A capitalised word alone under a value is a subheading."""
    is_word = lower.text.istitle() and len(line) == 1 and not is_terse(lower)
    return opens_lower(lower.text) or (_is_next_line(value, lower) and not is_word)


def _is_aside(above: Slots, slots: Slots) -> bool:
    """A word between two rows, such as "or", is not in line with the cell over it."""
    (column, lower), *others = slots.items()
    if others or not (upper := above.get(column)):
        return False
    if opens_lower(lower.text) or len(lower.tokens) > 1 or len(upper.tokens) > _LONGEST_OPTION:
        return False
    offsets = abs(lower.x - upper.x), abs(lower.right - upper.right)
    is_dashed = (
        len(lower.text) > _SHORTEST_DASHED
        and lower.text[0] == lower.text[-1]
        and lower.text[0] in "-–—"
    )
    return is_dashed or (
        abs(lower.left - upper.left) > _HANGING * lower.size and min(offsets) > FLUSH * lower.size
    )
