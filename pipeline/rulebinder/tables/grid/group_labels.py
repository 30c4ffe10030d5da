"""Labels that each stand for several rows, in a chart whose cells are not boxed."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise

from rulebinder.geometry.shapes import TextLine, around
from rulebinder.geometry.text_cues import opens_lower
from rulebinder.geometry.typography import EXACT, FLUSH, HALF, IN_LINE, LINE_WHITE, NEARLY_ALL
from rulebinder.tables.cell_kinds import is_value, reads_on, style_of
from rulebinder.tables.chart import Slots
from rulebinder.tables.grid.columns import ChartColumns
from rulebinder.tables.grid.merged_cells import TallCell
from rulebinder.tables.grid.rows import are_whole_rows, middle
from rulebinder.tables.ruling import ChartRuling, heights_across

_TIGHTER = 0.07  # ems; in a PDF, the lines of labels that each have a row keep its pitch so well


def take_group_labels(
    lines: Sequence[Slots], columns: ChartColumns, ruling: ChartRuling
) -> list[TallCell]:
    """Takes such labels out of the lines, whose rows they would otherwise part or join."""
    if len(columns) < 2:
        return []
    tall = _between_rules(lines, columns, ruling) or _centred(lines)
    taken = {line for cell in tall for line in cell.lines}
    for slots in lines:
        if slots.get(0) in taken:
            del slots[0]
    return tall


def row_breaks(lines: Sequence[Slots], columns: ChartColumns, ruling: ChartRuling) -> list[float]:
    """The heights that part the rows within a group."""
    return sorted([*_inner_rules(columns, ruling), *_sentence_breaks(_unlabelled(lines))])


def _sentence_breaks(lines: Sequence[Slots]) -> list[float]:
    """Between lines that each have several cells, of which the last is a whole sentence."""

    def is_whole(slots: Slots) -> bool:
        texts = [cell.text for cell in slots.values()]
        return len(texts) > 1 and texts[-1].endswith(".") and not any(map(opens_lower, texts))

    pairs = ((a, b) for a, b in pairwise(lines) if is_whole(a) and is_whole(b))
    return [(middle(a) + middle(b)) / 2 for a, b in pairs if a.keys() == b.keys()]


def _inner_rules(columns: ChartColumns, ruling: ChartRuling) -> list[float]:
    """Where a rule leaves out the labels and crosses all the rest. An underline is shorter."""
    labels, rest = columns.cores[0], around(columns.cores[1:])
    return [
        level.y
        for level in ruling.rules
        if level.share(labels.left, labels.right) < HALF
        and level.share(rest.left, rest.right) > NEARLY_ALL
    ]


def _between_rules(
    lines: Sequence[Slots], columns: ChartColumns, ruling: ChartRuling
) -> list[TallCell]:
    """Rules or tints that cross the labels' column part the groups, and each has one label."""
    closed = heights_across(ruling.levels, columns.cores[0])
    inner = _inner_rules(columns, ruling)
    bands = [list(band) for _, band in groupby(lines, lambda s: bisect_right(closed, middle(s)))]
    tall, has_group = [], False
    for band in bands if len(bands) > 1 else ():
        labels = [slots[0] for slots in band if 0 in slots]
        rest = _unlabelled(band)
        if not (labels and rest) or any(map(columns.spans, labels)):
            continue
        rows = _row_heights(rest, inner)
        if len(rows) > 1 and not _is_one_label(labels, rest, rows):
            return []
        has_group = has_group or len(rows) > 1
        box = around(cell for slots in band for cell in slots.values())
        if len(rows) > 1 or _are_close(labels):
            tall.append(TallCell(0, box.top, box.bottom, labels))
    return tall if has_group else []


def _unlabelled(lines: Sequence[Slots]) -> list[Slots]:
    return [rest for slots in lines if (rest := {n: c for n, c in slots.items() if n})]


def _row_heights(lines: Sequence[Slots], rules: Sequence[float]) -> list[float]:
    """The middles of the rows that rules, or values one over another, show the lines to make."""
    parts = [list(part) for _, part in groupby(lines, lambda s: bisect_right(rules, middle(s)))]
    if len(parts) > 1:
        return [around(cell for slots in part for cell in slots.values()).y for part in parts]
    first = min(min(slots) for slots in lines)
    cells = [slots[first] for slots in lines if first in slots]
    if are_whole_rows(lines) or len(_sentence_breaks(lines)) == len(lines) - 1:
        return [middle(slots) for slots in lines]
    is_counted = all(map(is_value, cells)) and any(len(slots) > 1 for slots in lines[1:])
    return [cell.y for cell in cells] if is_counted else []


def _are_close(labels: Sequence[TextLine]) -> bool:
    return all(b.top - a.bottom < LINE_WHITE * b.size for a, b in pairwise(labels))


def _is_one_label(labels: list[TextLine], rest: list[Slots], rows: list[float]) -> bool:
    """It is at the top or the middle of its rows, and its lines are not each one row's label."""
    block, beside = around(labels), around(cell for slots in rest for cell in slots.values())
    size = labels[0].size
    is_placed = abs(block.y - beside.y) < FLUSH * size or abs(block.top - beside.top) < FLUSH * size
    pitch = min(lower - upper for upper, lower in pairwise(rows))
    return is_placed and all(_is_wrapped(a, b, pitch) for a, b in pairwise(labels))


def _is_wrapped(upper: TextLine, lower: TextLine, pitch: float) -> bool:
    """Whether the two are lines of one label, beside rows that are `pitch` apart."""
    if not _are_close([upper, lower]) or (is_value(upper) and is_value(lower)):
        return False
    is_tighter = lower.y - upper.y < pitch - (EXACT if lower.is_scanned else _TIGHTER) * lower.size
    return reads_on(upper, lower) or (is_tighter and style_of(upper) == style_of(lower))


def _centred(lines: Sequence[Slots]) -> list[TallCell]:
    """Labels that each stand halfway down several whole rows, where no rules show it."""
    rest = _unlabelled(lines)
    if len(rest) < 2 or len(ys := _row_heights(rest, [])) < 2:
        return []
    pitch = min(lower - upper for upper, lower in pairwise(ys))
    labels: list[list[TextLine]] = []
    for line in (slots[0] for slots in lines if 0 in slots):
        if not (labels and _is_wrapped(labels[-1][-1], line, pitch)):
            labels.append([])
        labels[-1].append(line)
    if not 1 < len(labels) < len(ys):
        return []
    are_level = (any(abs(label[0].y - y) < EXACT * label[0].size for y in ys) for label in labels)
    if 0 in lines[0] and len(lines[0]) > 1 and len(labels[0]) == 1 and all(are_level):
        return []  # each is in the first of its rows, and is halfway down others by chance
    tall, start = [], 0
    for label in labels:
        y, reach = around(label).y, IN_LINE * label[0].size
        ends = (end for end in range(start, len(ys)) if abs((ys[start] + ys[end]) / 2 - y) < reach)
        if (end := next(ends, None)) is None:
            return []
        tall.append(TallCell(0, ys[start] - pitch / 2, ys[end] + pitch / 2, label))
        start = end + 1
    return tall if start == len(ys) else []
