"""A table's merged and coloured cells, from the settings that its words carry."""

from itertools import product, takewhile

from rulebinder.model.block import Rows
from rulebinder.model.record import CellStyle
from rulebinder.model.word import CellSetting


def header_rows(rows: Rows) -> int:
    settings = [
        [each for cell in row for word in cell.words if (each := word.cell)] for row in rows
    ]
    if not any(settings):
        return 1
    return len(list(takewhile(lambda row: any(each.is_heading for each in row), settings)))


def cell_styles(rows: Rows) -> list[CellStyle]:
    styles = []
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if setting := cell.marks[0].word.cell if cell.marks else None:
                is_merged = _has_room(rows, row, column, setting)
                down, across = (setting.rows, setting.columns) if is_merged else (1, 1)
                if down * across > 1 or setting.ground:
                    styles.append(
                        CellStyle(
                            row=row, column=column, rows=down, columns=across, ground=setting.ground
                        )
                    )
    return styles


def _has_room(rows: Rows, row: int, column: int, setting: CellSetting) -> bool:
    """Whether the positions that a merged cell covers are still empty after an editor's work."""
    _, *covered = product(range(row, row + setting.rows), range(column, column + setting.columns))
    return all(r < len(rows) and c < len(rows[r]) and not rows[r][c].text for r, c in covered)
