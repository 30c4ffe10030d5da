"""A record's number, title, body and cells, each in all its layers."""

import re
from collections.abc import Iterator, Sequence
from itertools import product, zip_longest
from typing import NamedTuple

from rulebinder.export.display.alignment import Alignment
from rulebinder.export.display.layers import Change, ErrataView, Layers, RecordLayers, View
from rulebinder.export.display.tied_works import TiedWorks
from rulebinder.model.draft import Slot
from rulebinder.model.record import CellStyle, Record, Table
from rulebinder.text.align import align
from rulebinder.text.lists import BULLETS, ENUMERATOR

LINE = re.compile(r"\S(?:[^\n]*\S)?")
ITEM = re.compile(rf"(?:[{BULLETS}*–—-]|{ENUMERATOR})(?=\s+\S)")
SHORT_CELL = 14  # characters; a chart of shorter cells is centred, and its cells do not wrap
_ROLL = re.compile(r"\d+(?:\s*[-–,]\s*\d+)*")


class LayeredCell(NamedTuple):
    layers: Layers
    style: CellStyle  # its column, its spans and its colour


class LayeredRow(NamedTuple):
    cells: list[LayeredCell]  # but those that a merged cell covers
    change: Change | None  # whether errata added or removed the whole row


class Texts:
    def __init__(self, record: Record, tied: TiedWorks) -> None:
        self.record = record
        self._layers = layers = RecordLayers(record, tied)
        self.number = layers.of(Slot("number"), record.printed_number, record.number or "", None)
        self.title = layers.of(
            Slot("title"), record.printed_title, record.title or "", record.amended_title
        )
        self.body = layers.of(Slot("text"), record.printed, record.text, record.amended)

    @property
    def header_rows(self) -> int:
        """How many rows are headings. A list of die rolls often has none."""
        first_cells = [row[0] for row in _grid(self.record.table)[:2] if row]
        is_list = len(first_cells) > 1 and all(map(_ROLL.fullmatch, first_cells))
        return 0 if is_list else self.record.header_rows

    def around_number(self, view: View | ErrataView) -> tuple[str, str]:
        """What is set before and after the number."""
        before, found, after = (self.record.label or "").partition(self.number.printed or "\0")
        if not found:
            return "", ""
        # A star tells something about the rule; brackets and dots are the printer's.
        return (before, after) if view == "printed" else (before.strip("[( "), after.strip("]).: "))

    def lines_before(self, breaks: Sequence[int], text: str) -> Sequence[int]:
        """Counts of printed lines, as counts of the lines of the body in another view."""
        printed = self.record.printed
        if not breaks or self.record.amended is None:
            return breaks
        was, now = ([line.start() for line in LINE.finditer(each)] for each in (printed, text))
        alignment = Alignment.between(printed, text)
        offsets = (was[n] if n < len(was) else len(printed) for n in breaks)
        moved = (alignment.span(offset, offset + 1)[0] for offset in offsets)
        return [sum(start < offset for start in now) for offset in moved]

    def rows(self) -> Iterator[LayeredRow]:
        """Every row that a table has or had, the header first."""
        record = self.record
        grid = _grid(record.table)
        printed, amended = _grid(record.printed_table) or grid, _grid(record.amended_table) or grid
        styles = _styles(record)
        covered = {place for style in styles.values() for place in _covered(style)}
        for nth, (old, new) in enumerate(_paired_rows(grid, amended)):
            layers = zip_longest(
                _row(printed, old), _row(grid, old), _row(amended, new), fillvalue=""
            )
            cells = [
                LayeredCell(
                    self._layers.of(Slot("table", old, column), was, text, now, new),
                    styles.get((old, column)) or CellStyle(row=nth, column=column),
                )
                for column, (was, text, now) in enumerate(layers)
                if (old, column) not in covered
            ]
            yield LayeredRow(cells, "added" if old is None else "removed" if new is None else None)


def _styles(record: Record) -> dict[tuple[int | None, int], CellStyle]:
    """The cells' styles. Merging is dropped if an erratum adds a row or fills a covered cell."""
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
    for _, was, now in align(list(map(tuple, old)), list(map(tuple, new))):
        yield from zip_longest(range(was.start, was.stop), range(now.start, now.stop))
