"""A record's own words as HTML, in any view. Nothing is added to them but markup."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product, zip_longest
from typing import NamedTuple

from markupsafe import Markup
from rapidfuzz.distance import Levenshtein

from rulebinder.export.alignment import Alignment
from rulebinder.model.draft import Slot
from rulebinder.model.record import CellStyle, Record, Table
from rulebinder.publish.layers import RecordLayers, View
from rulebinder.publish.markup import Line, halves, inline, paragraphs
from rulebinder.publish.shelf import Shelf

_SHORT_CELL = 14  # characters; a chart of shorter cells is centred, and its cells do not wrap
_ROLL = re.compile(r"\d+(?:\s*[-–,]\s*\d+)*")


class Cell(NamedTuple):
    html: Markup
    is_short: bool
    style: CellStyle  # its position, its spans and its colour


class Wording:
    def __init__(self, record: Record, shelf: Shelf, href: Callable[[str], str]) -> None:
        self.record = record
        self._layers = layers = RecordLayers(record, shelf, href)
        self._number = layers.of(Slot("number"), record.printed_number, record.number or "", None)
        self._title = layers.of(
            Slot("title"), record.printed_title, record.title or "", record.amended_title
        )
        self._body = layers.of(Slot("text"), record.printed, record.text, record.amended)

    @cached_property
    def other_views(self) -> list[View]:
        """The views that read differently from the one in force."""
        texts = (self._number, self._title, self._body)
        same = all(text.printed == text.amended for text in texts)
        tables = self.record.printed_table or self.record.amended_table
        return ["changes", "printed"] if tables or not same else []

    @cached_property
    def header_rows(self) -> int:
        """A list of die rolls often starts with its first result, under no header."""
        first_cells = [row[0] for row in _grid(self.record.table)[:2] if row]
        is_list = len(first_cells) > 1 and all(map(_ROLL.fullmatch, first_cells))
        return 0 if is_list else self.record.header_rows

    def has_table(self, view: View) -> bool:
        return bool(self.record.table or (self.record.amended_table and view != "printed"))

    def number(self, view: View) -> Markup:
        number = inline(*self._number.shown(view))
        before, found, after = (self.record.label or "").partition(self._number.printed or "\0")
        # A star tells something about the rule; brackets and dots are the printer's.
        if found and view != "printed":
            before, after = before.strip("[( "), after.strip("]).: ")
        return Markup("{}{}{}").format(before, number, after) if found else number

    def title(self, view: View) -> Markup:
        return inline(*self._title.shown(view))

    def body(self, view: View, breaks: Sequence[int] = ()) -> list[Markup]:
        """The body in runs, parted after each of these counts of printed lines."""
        shown = self._body.shown(view)
        lines = paragraphs(*shown)
        cuts = [0, *self._lines_before(breaks, shown.text, lines), len(lines)]
        return [Markup().join(line.html for line in lines[a:b]) for a, b in pairwise(cuts)]

    def _lines_before(self, breaks: Sequence[int], text: str, lines: list[Line]) -> Sequence[int]:
        if not breaks or self.record.amended is None:
            return breaks
        starts = [line.start for line in paragraphs(self.record.printed)]
        alignment = Alignment.between(self.record.printed, text)
        offsets = (starts[n] if n < len(starts) else len(self.record.printed) for n in breaks)
        moved = (alignment.span(offset, offset + 1)[0] for offset in offsets)
        return [sum(line.start < offset for line in lines) for offset in moved]

    def parted_at(self, words: str, view: View) -> list[Markup]:
        """What names the record, and the rest from `words` on: two cells of a table."""
        text, marks = self._body.shown(view)
        if name := Markup(" ").join(filter(None, [self.number(view), self.title(view)])):
            return [name, inline(text, marks)]
        cut = max(self._body.text.find(words), 0)
        return halves(text, marks, Alignment.between(self._body.text, text).span(0, cut)[1])

    def rows(self, view: View) -> list[list[Cell]]:
        """A table's rows, the header first."""
        record = self.record
        grid = _grid(record.table)
        printed, amended = _grid(record.printed_table) or grid, _grid(record.amended_table) or grid
        styles = _styles(record)
        covered = {place for style in styles.values() for place in _covered(style)}
        rows: list[list[Cell]] = []
        for old, new in _paired_rows(grid, amended):
            if {"printed": old, "in-force": new, "changes": 0}[view] is None:
                continue
            layers = zip_longest(
                _row(printed, old), _row(grid, old), _row(amended, new), fillvalue=""
            )
            cells = []
            for column, (was, text, now) in enumerate(layers):
                if (old, column) in covered:
                    continue
                slot = Slot("table", old, column)
                style = styles.get((old, column)) or CellStyle(row=len(rows), column=column)
                shown = self._layers.of(slot, was, text, now, new).shown(view)
                cells.append(Cell(inline(*shown), len(shown.text) <= _SHORT_CELL, style))
            rows.append(cells)
        return rows


def _styles(record: Record) -> dict[tuple[int | None, int], CellStyle]:
    """An erratum that adds a row, or fills a covered position, undoes the merging."""
    grid = _grid(record.table)
    amended = _grid(record.amended_table) or grid
    is_kept = len(amended) == len(grid) and all(a == b for a, b in _paired_rows(grid, amended))
    styles: dict[tuple[int | None, int], CellStyle] = {}
    for style in record.cell_styles:
        has_room = is_kept and not any(any(amended[r][c : c + 1]) for r, c in _covered(style))
        single = {"rows": 1, "columns": 1}
        styles[style.row, style.column] = style if has_room else style.model_copy(update=single)
    return styles


def _covered(style: CellStyle) -> list[tuple[int, int]]:
    rows = range(style.row, style.row + style.rows)
    return list(product(rows, range(style.column, style.column + style.columns)))[1:]


def _grid(table: Table | None) -> list[list[str]]:
    return table.grid if table else []


def _row(grid: list[list[str]], index: int | None) -> list[str]:
    return [] if index is None else grid[index]


def _paired_rows(
    old: list[list[str]], new: list[list[str]]
) -> Iterator[tuple[int | None, int | None]]:
    """Each row's index before and after errata, or None where they added or removed it."""
    for step in Levenshtein.opcodes(list(map(tuple, old)), list(map(tuple, new))):
        before, after = range(step.src_start, step.src_end), range(step.dest_start, step.dest_end)
        yield from zip_longest(before, after)
