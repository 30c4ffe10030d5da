"""A table's merged, coloured and emphasised cells, from the settings that its words carry."""

from collections.abc import Mapping
from itertools import product, takewhile

from rulebinder.model.block import Rows
from rulebinder.model.record import CellStyle, Style
from rulebinder.model.word import CellSetting


def header_rows(rows: Rows) -> int:
    settings = [
        [each for cell in row for word in cell.words if (each := word.cell)] for row in rows
    ]
    if not any(settings):
        return 1
    return len(list(takewhile(lambda row: any(each.is_heading for each in row), settings)))


def cell_styles(rows: Rows, emphasis: Mapping[tuple[int, int], list[Style]]) -> list[CellStyle]:
    """Headings are shown in bold anyway, so only the body's emphasis is kept."""
    styles, heads = [], header_rows(rows)
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            setting = (cell.marks[0].word.cell if cell.marks else None) or CellSetting()
            is_merged = _has_room(rows, row, column, setting)
            down, across = (setting.rows, setting.columns) if is_merged else (1, 1)
            own = emphasis.get((row, column), []) if row >= heads else []
            if down * across > 1 or setting.ground or own:
                spans = {"rows": down, "columns": across}
                styles.append(
                    CellStyle(row=row, column=column, **spans, ground=setting.ground, styles=own)
                )
    return styles


def _has_room(rows: Rows, row: int, column: int, setting: CellSetting) -> bool:
    """Whether the positions that a merged cell covers are still empty after an editor's work."""
    _, *covered = product(range(row, row + setting.rows), range(column, column + setting.columns))
    return all(r < len(rows) and c < len(rows[r]) and not rows[r][c].text for r, c in covered)
