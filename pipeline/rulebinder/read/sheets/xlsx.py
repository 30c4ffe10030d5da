"""Excel workbooks, with each cell as the spreadsheet shows it."""

import io
import warnings
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.utils.escape import unescape
from xlfmt import format_value

from rulebinder.model import limits
from rulebinder.model.block import Content
from rulebinder.model.errors import LimitError, SourceError
from rulebinder.model.word import UNREADABLE
from rulebinder.read.characters import symbols
from rulebinder.read.lines.styled_text import StyledText, TextStyle, trace
from rulebinder.read.markup.zipped import AGAIN, Zipped, text_in
from rulebinder.read.omissions import Omitted
from rulebinder.read.sheets import Spreadsheet, blocks_of_sheets

_LOCAL_DATE = "mm-dd-yy"  # openpyxl's name for the format that follows each computer's locale


def read_xlsx(zipped: Zipped) -> Content:
    omitted = Omitted(
        pictures=sum(p.startswith(("xl/media/", "xl/charts/chart")) for p in zipped.parts)
    )
    for part in sorted(zipped.parts):
        if part.startswith("xl/drawings/") and part.endswith(".xml"):
            omitted.texts["text boxes"] += [text_in(p, "t") for p in zipped.xml(part).iter("p")]
    _check_size(zipped)
    # Its warnings are of features that it would lose on saving.
    warnings.filterwarnings("ignore", module=r"openpyxl\.")
    try:
        values, formulas = (
            openpyxl.load_workbook(
                io.BytesIO(zipped.data), data_only=only, rich_text=True, keep_links=False
            )
            for only in (True, False)
        )
        sheets = [
            _sheet(shown, typed, zipped.name, omitted)
            for shown, typed in zip(values.worksheets, formulas.worksheets, strict=True)
        ]
    except Exception as error:  # the library lets through whatever a damaged part causes
        raise SourceError(zipped.name, "it is a damaged workbook", AGAIN) from error
    return Content(blocks_of_sheets(sheets, zipped.name), findings=omitted.findings(zipped.name))


def _check_size(zipped: Zipped) -> None:
    """Refuses too many cells. openpyxl makes an object of each, even in a merged range."""
    count = 0
    for part in zipped.parts:
        if part.startswith("xl/worksheets/") and part.endswith(".xml"):
            for each in zipped.xml(part).iter("c", "mergeCell", "hyperlink"):
                count += _area(each.get("ref", "A1"))
    if count > limits.CELLS:
        cause = f"it has more than {limits.CELLS:,} cells"
        raise LimitError(
            zipped.name, cause, "Copy the tables to a new workbook, or save it as CSV."
        )


def _area(reference: str) -> int:
    try:
        left, top, right, bottom = (side or 1 for side in range_boundaries(reference))
    except ValueError:
        return 1
    return abs(right - left + 1) * abs(bottom - top + 1)


def _sheet(shown: Any, typed: Any, file: str, omitted: Omitted) -> Spreadsheet:
    sheet = Spreadsheet(shown.title)
    hidden_columns = [(d.min, d.max) for d in shown.column_dimensions.values() if d.hidden]
    is_filtered = bool(shown.auto_filter.filterColumn)  # a filter hides rows only for the moment
    # Its public iterators fill in every empty cell up to the last one that has a format.
    for (row, column), cell in sorted(shown._cells.items()):
        pieces = list(_pieces(cell, shown.parent.epoch == CALENDAR_MAC_1904))
        formula = typed.cell(row, column)
        if cell.value is None and formula.data_type == "f" and cell.data_type != "str":
            omitted.texts["formulas with no saved result"].append(
                f"{shown.title}!{cell.coordinate}"
            )
            pieces = [StyledText(UNREADABLE)]
        if cell.value and not any(piece.text.strip() for piece in pieces):  # by its format
            omitted.texts["hidden cells"].append(str(cell.value))
        if cell.comment:
            omitted.texts["comments"].append(cell.comment.text)
        if (
            shown.sheet_state != "visible"
            or (shown.row_dimensions[row].hidden and not is_filtered)
            or any(first <= column <= last for first, last in hidden_columns)
        ):
            omitted.texts["hidden cells"].append("".join(piece.text for piece in pieces))
        else:
            sheet.put(row, column, trace(pieces, file))
    return sheet


def _pieces(cell: Any, from_1904: bool) -> Iterator[StyledText]:
    if isinstance(cell.value, CellRichText):
        for run in cell.value:
            font = getattr(run, "font", cell.font)
            yield _piece(str(run), font, getattr(font, "rFont", None) or cell.font.name)
    elif cell.value is not None:
        form = "yyyy-mm-dd" if cell.number_format == _LOCAL_DATE else cell.number_format
        value = cell.value / timedelta(days=1) if isinstance(cell.value, timedelta) else cell.value
        text = str(format_value(value, form, date1904=from_1904))
        yield _piece(text, cell.font, cell.font.name)


def _piece(text: str, font: Any, typeface: str | None) -> StyledText:
    look = TextStyle(
        bold=bool(font.b),
        italic=bool(font.i),
        struck=bool(font.strike),
        raised=font.vertAlign == "superscript",
        lowered=font.vertAlign == "subscript",
    )
    return StyledText(symbols(unescape(text).replace("\r", " "), typeface or ""), look)
