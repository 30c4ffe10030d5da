"""A long chart that is set in several parts: side by side, or over columns and pages."""

from collections.abc import Sequence

from rulebinder.geometry.shapes import TextLine
from rulebinder.geometry.text_cues import opens_lower
from rulebinder.tables.chart import Chart, ChartCell
from rulebinder.text.sentences import ends_clause

_Row = list[ChartCell]
_SAME_PITCH = 1.5  # ems by which a column may move from one page to the next


def fold_width(headings: _Row) -> int:
    """How many columns each part has, if the same headings come again side by side. Else 0."""
    texts = [cell.text.casefold() for cell in headings]
    sizes = (n for n in range(2, len(texts) // 2 + 1) if texts[0] and not len(texts) % n)
    return next((n for n in sizes if texts == texts[:n] * (len(texts) // n)), 0)


def run_on(upper: Chart, lower: Chart) -> bool:
    """Adds the rows of a later part to the chart, if they are its continuation."""
    if len(upper.rows[0]) != len(lower.rows[0]) or not upper.body:
        return False
    count = upper.header_rows
    repeats = count > 0 and _texts(upper.rows[:count]) == _texts(lower.rows[:count])
    if not repeats and (lower.title or lower.header_rows or not _are_set_alike(upper, lower)):
        return False
    if lower.title and not _is_same_title(upper, lower):
        return False
    rows = lower.rows[count:] if repeats else lower.rows
    labels = [row[0].text for row in upper.body if row[0].lines]
    if not rows or rows[0][0].text in labels[:1]:
        return False  # the same dice again
    if repeats:
        heads = (line for row in lower.rows[:count] for cell in row for line in cell.lines)
        upper.repeats += [*lower.title, *heads]
    if _is_rest_of(upper.rows[-1], rows[0]):
        _add_to(upper.rows[-1], rows.pop(0))
    upper.rows += rows
    upper.notes += lower.notes
    upper.repeats += lower.repeats
    return True


def _texts(rows: Sequence[_Row]) -> list[list[str]]:
    return [[cell.text.casefold() for cell in row] for row in rows]


def _is_same_title(upper: Chart, lower: Chart) -> bool:
    """The second may add a word such as "continued"."""
    first, second = (" ".join(line.text for line in chart.title) for chart in (upper, lower))
    return bool(first) and second.startswith(first) and "cont" in second[len(first) :].casefold()


def _are_set_alike(upper: Chart, lower: Chart) -> bool:
    def firsts(chart: Chart) -> list[TextLine | None]:
        columns = zip(*chart.body, strict=True)
        return [next((c.lines[0] for c in column if c.lines), None) for column in columns]

    pairs = [(a, b) for a, b in zip(firsts(upper), firsts(lower), strict=True) if a and b]
    shifts = [(b.left - a.left, b.x - a.x) for a, b in pairs]
    return len(pairs) > 1 and all(
        min(abs(one - other) for one in shift for other in shifts[0]) < _SAME_PITCH * a.size
        for shift, (a, _) in zip(shifts, pairs, strict=True)
    )


def _is_rest_of(upper: _Row, lower: _Row) -> bool:
    """A row with no label that takes up a sentence is the end of the one before."""
    if lower[0].lines:
        return False
    stacked = [(a.text, b.text) for a, b in zip(upper, lower, strict=True) if b.lines]
    return all(first for first, _ in stacked) and (
        len(stacked) == 1 or any(opens_lower(b) and not ends_clause(a) for a, b in stacked)
    )


def _add_to(upper: _Row, lower: _Row) -> None:
    for cell, rest in zip(upper, lower, strict=True):
        cell.lines += rest.lines
