"""What a table's own cells say against it. The header is row 0."""

import re
from collections.abc import Iterator, Sequence

from rulebinder.model.record import Record
from rulebinder.model.word import UNREADABLE
from rulebinder.tables.die_ranges import ranges_of

Grid = Sequence[Sequence[str]]

_VALUE = r"[-+−–]?\d+(?:[-–]\d+|\+)?"
_SEVERAL_VALUES = re.compile(rf"(?<!\S){_VALUE}(?:\s+{_VALUE})+$")
_THOUSANDS = re.compile(r"\d{1,3}(?:\s\d{3})+")
_WORDS_THEN_VALUE = re.compile(rf"[^\W\d]\D*\s{_VALUE}")
_FEWEST_ALIKE = 3  # values that show what a column holds
_SHARE_ALIKE = 0.7  # of its filled cells
_SHARE_REPEATED = 0.5  # of the headings


def spread(record: Record) -> Grid:
    """A table from its last row of headings, with each merged cell in all its positions."""
    grid = [list(row) for row in record.table.grid] if record.table else []
    for style in record.cell_styles:
        for row in grid[style.row : style.row + style.rows]:
            text = grid[style.row][style.column]
            row[style.column : style.column + style.columns] = [text] * style.columns
    return grid[max(min(record.header_rows, len(grid)) - 1, 0) :]


def cell_faults(grid: Grid) -> Iterator[str]:
    """Faults that any table can have, whatever it was read from."""
    if unread := sum(UNREADABLE in cell for row in grid for cell in row):
        yield f"{unread} of its cells could not be read"
    for column in _columns(grid):
        if _holds_values(column):
            merged = (c for c in column if _SEVERAL_VALUES.search(c))
            if cell := next((c for c in merged if not _THOUSANDS.fullmatch(c)), None):
                yield f"“{' '.join(cell.split())}” is several values in a column of single ones"


def heading_faults(grid: Grid, is_tiered: bool) -> Iterator[str]:
    """Faults of a grid that was inferred from where its words stand on a page."""
    header, columns = grid[0], _columns(grid)
    if any(header):
        # The corner over the rows' labels is often blank in print.
        bare = [str(nth) for nth, cell in enumerate(header, 1) if nth > 1 and not cell]
        if bare:
            yield f"no heading stands over column {', '.join(bare)}"
    if not is_tiered and lacks_header(grid):
        yield "its first row reads as values, so its headings may be lost"
    for nth, column in enumerate(columns):
        # A column with several blanks is a sparse one.
        holes = [row for row in grid[1:] if nth < len(row) and not row[nth]]
        if nth and len(holes) == 1 and _lacks_one(holes[0]) and _holds_values(column):
            yield f"one row has no value in column {nth + 1}"
    # Several such headings are a series, as in Turn 1, Turn 2.
    numbered = [nth for nth, cell in enumerate(header) if _WORDS_THEN_VALUE.fullmatch(cell)]
    if len(numbered) == 1 and _holds_values(columns[numbered[0]]):
        yield f"the heading “{header[numbered[0]]}” may have taken in a row"


def lacks_header(grid: Grid) -> bool:
    """Headings do not come again in their own columns, except where the rows have them too."""
    header, columns = grid[0], _columns(grid)
    filled = [(cell, column) for cell, column in zip(header, columns, strict=True) if cell]
    if _are_jumbled_numbers(header[1:]):
        return True
    if not filled or set(header[1:]) <= set(columns[0]) or _counts_up(header[1:]):
        return False
    if any(list(row) == list(header) for row in grid[1:]):
        return False
    return sum(cell in column for cell, column in filled) >= _SHARE_REPEATED * len(filled)


def _lacks_one(row: Sequence[str]) -> bool:
    """A row with more blanks, or with a label alone, has a cell that spans them."""
    return row.count("") == 1 and sum(map(bool, row)) > 1


def _are_jumbled_numbers(headings: Sequence[str]) -> bool:
    """Numbers that head columns differ, unless the same run of them comes again."""
    numbers = [cell for cell in headings if cell.isdecimal()]
    distinct = list(dict.fromkeys(numbers))
    if len(numbers) < max(_FEWEST_ALIKE, _SHARE_ALIKE * len(headings)):
        return False
    return len(distinct) == 1 or numbers != distinct * (len(numbers) // len(distinct))


def _counts_up(headings: Sequence[str]) -> bool:
    numbers = [int(cell) for cell in headings if re.fullmatch(r"\d{1,3}", cell)]
    is_run = bool(numbers) and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return is_run and len(numbers) >= _FEWEST_ALIKE


def _columns(grid: Grid) -> list[list[str]]:
    """The filled cells under each heading."""
    return [
        [row[nth] for row in grid[1:] if nth < len(row) and row[nth]] for nth in range(len(grid[0]))
    ]


def _holds_values(column: Sequence[str]) -> bool:
    values = sum(bool(re.fullmatch(_VALUE, cell) or ranges_of(cell)) for cell in column)
    return values >= max(_FEWEST_ALIKE, _SHARE_ALIKE * len(column))
