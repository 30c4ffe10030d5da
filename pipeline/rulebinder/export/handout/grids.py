"""A record's table as a grid."""

from rulebinder.export.handout.model import Column, Grid, Row, Run, plain
from rulebinder.export.handout.runs import Marking, is_changed
from rulebinder.export.in_force import is_deleted
from rulebinder.export.layers import ErrataView, View
from rulebinder.export.texts import SHORT_CELL, Texts


def grid_of(texts: Texts, marking: Marking, view: View | ErrataView) -> Grid | None:
    every = list(texts.rows())
    if view != "tracked" and is_deleted(texts.record):
        return None
    rows = [
        Row([marking.runs(cell.shown(view)) for cell in cells], False, change, marking.author)
        for cells, change in every
        if cells and (view == "tracked" or change != "removed")
    ]
    if not rows:
        return None
    rows[0].is_header = texts.has_header and every[0].cells != [] and len(rows) > 1
    width = max(len(row.cells) for row in rows)
    full = [row for row in rows if len(row.cells) > 1 or width == 1]
    for row in full:
        row.cells += [[] for _ in range(width - len(row.cells))]
    columns = [_column([row.cells[nth] for row in full]) for nth in range(width)]
    changed = any(row.change for row in every) or any(is_changed(c) for r in rows for c in r.cells)
    return Grid(rows, columns, changed=changed and view != "in-force")


def _column(cells: list[list[Run]]) -> Column:
    texts = [plain(cell) for cell in cells]
    word = max((word for text in texts for word in text.split()), key=len, default="")
    is_short = all(len(text) <= SHORT_CELL for text in texts[1:])
    return Column(word, max(texts, key=len), is_short)
