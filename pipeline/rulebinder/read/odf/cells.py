"""The cells of an OpenDocument spreadsheet, which hold their text as it shows."""

from collections.abc import Iterator

from rulebinder.model import limits
from rulebinder.model.errors import LimitError
from rulebinder.model.traced import Traced
from rulebinder.read.lines.styled_text import PLAIN, StyledText
from rulebinder.read.markup import flow
from rulebinder.read.markup.zipped import Element, text_in, whole
from rulebinder.read.odf.spans import Spans
from rulebinder.read.odf.styles import OdfStyles
from rulebinder.read.omissions import Omitted
from rulebinder.read.sheets import Spreadsheet


class Workbook:
    def __init__(self, file: str, styles: OdfStyles, spans: Spans, omitted: Omitted) -> None:
        self.file, self.styles, self.spans, self.omitted = file, styles, spans, omitted
        self.cells = 0

    def sheet(self, table: Element) -> Spreadsheet:
        sheet = Spreadsheet(table.get("name", ""))
        is_shown = (
            self.styles.properties("table", table.get("style-name")).get("display") != "false"
        )
        hidden = [
            span
            for column, span in _spans(table, "table-column", "columns")
            if column.get("visibility") == "collapse"
        ]
        self.omitted.texts["text boxes"] += [
            text_in(p) for e in table.iter("custom-shape", "frame") for p in e.iter("p")
        ]
        for row, rows in _spans(table, "table-row", "rows"):
            for cell, columns in _spans(row, "table-cell", "columns"):
                text = self._cell(cell)
                if (
                    not is_shown
                    or row.get("visibility") == "collapse"
                    or any(columns[0] in span for span in hidden)
                ):
                    self.omitted.texts["hidden cells"].append(text.text)
                elif text.words:
                    self._fill(sheet, rows, columns, text)
        return sheet

    def _cell(self, cell: Element) -> Traced:
        self.omitted.texts["comments"] += map(text_in, cell.iterfind("annotation/p"))
        properties = self.styles.properties("table-cell", cell.get("style-name"))
        pieces = [
            p
            for each in cell.iterfind("p")
            for p in (*self.spans.read(each, PLAIN, properties), StyledText(" "))
        ]
        return Traced.of_words(flow.words_in(flow.paragraph(pieces, self.file)))

    def _fill(self, sheet: Spreadsheet, rows: range, columns: range, text: Traced) -> None:
        self.cells += len(rows) * len(columns)
        if self.cells > limits.CELLS:
            cause = f"it has more than {limits.CELLS:,} cells"
            raise LimitError(self.file, cause, "Copy the tables to a new spreadsheet.")
        for row in rows:
            for column in columns:
                sheet.put(row, column, text)


def table_parts(parent: Element, tag: str) -> Iterator[Element]:
    """A table's rows, columns or cells, out of the groups that wrap them."""
    for child in parent:
        if child.tag.removeprefix("covered-") == tag:
            yield child
        elif child.tag.endswith(("rows", "columns", "group")):
            yield from table_parts(child, tag)


def _spans(parent: Element, tag: str, unit: str) -> Iterator[tuple[Element, range]]:
    """Each row, column or cell with the positions that it fills. Repeats are written once."""
    start = 0
    for part in table_parts(parent, tag):
        end = start + max(whole(part.get(f"number-{unit}-repeated"), 1), 1)
        yield part, range(start, end)
        start = end
