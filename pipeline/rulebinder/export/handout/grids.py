"""A record's table as a grid."""

from rulebinder.export.display.layers import ErrataView, View
from rulebinder.export.display.texts import SHORT_CELL, Texts
from rulebinder.export.handout.model import COLOURS, Cell, Grid, GridColumn, Row, plain, said
from rulebinder.export.handout.runs import Marking, is_changed
from rulebinder.export.in_force import is_deleted

_GROUND = 0.4  # of a cell's colour is kept, so that the ink shows


def grid_of(texts: Texts, marking: Marking, view: View | ErrataView) -> Grid | None:
    every = list(texts.rows())
    rows = []
    for nth, (own, change) in enumerate(every):
        cells = [
            Cell(
                marking.runs(layers.shown(view)), at.column, at.rows, at.columns, _paler(at.ground)
            )
            for layers, at in own
        ]
        if view == "tracked" or change != "removed":
            rows.append(Row(cells, nth < texts.header_rows, change, marking.author))
    cells = [cell for row in rows for cell in row.cells]
    if not cells or (view != "tracked" and is_deleted(texts.record)):
        return None
    width = max(cell.column + cell.columns for cell in cells)
    if all(cell.rows == 1 for cell in cells):
        rows = [row for row in rows if row.cells]
        for lone in (row.cells[0] for row in rows if len(row.cells) == 1):
            lone.columns = width - lone.column
    columns = [_column(rows, nth) for nth in range(width)]
    changed = any(row.change for row in every) or any(is_changed(cell.runs) for cell in cells)
    if texts.record.unchecked:  # a header is repeated on each page that the table runs to
        warning = Cell([said("Unchecked")], 0, columns=width, ground=COLOURS["wash"])
        rows.insert(0, Row([warning], is_header=True))
    return Grid(rows, columns, changed=changed and view != "in-force")


def _column(rows: list[Row], nth: int) -> GridColumn:
    own = ((r, c) for r in rows for c in r.cells if (c.column, c.columns) == (nth, 1))
    texts = [(row.is_header, plain(cell.runs)) for row, cell in own]
    word = max((word for _, text in texts for word in text.split()), key=len, default="")
    is_short = all(is_header or len(text) <= SHORT_CELL for is_header, text in texts)
    return GridColumn(word, max((text for _, text in texts), key=len, default=""), is_short)


def _paler(colour: str | None) -> str | None:
    if not colour:
        return None
    return bytes(round(255 - (255 - part) * _GROUND) for part in bytes.fromhex(colour[1:])).hex()
