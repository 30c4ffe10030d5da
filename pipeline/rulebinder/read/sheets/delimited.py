"""CSV, with whichever separator the spreadsheet's locale gave it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice

from rulebinder.model.block import Content
from rulebinder.model.errors import SourceError
from rulebinder.read.lines.styled_text import PLAIN, trace
from rulebinder.read.markup.places import Places
from rulebinder.read.sheets import Spreadsheet, blocks_of_sheets, parts_of

_SEPARATORS = "\t;|,"  # the earlier wins a tie, because prose has commas
_STATED = re.compile(r'"?sep=([\t;|,])"?\s*')
_KEPT_AS_TEXT = re.compile(r'="(.*)"')  # how exports stop a spreadsheet from making 2.10 into 2.1
_FENCE = re.compile(r"```(?:[ct]sv)?\s*")  # round a table that was copied from a chat or a forum
_SAMPLE_ROWS = 200  # rows; enough to show the separator
_REMEDY = "Put quotation marks round that cell and double those inside it, or save it as XLSX."


def read_delimited(text: str, name: str) -> Content:
    lines = io.StringIO(text, newline="").readlines()
    starts = [0, *accumulate(map(len, lines))]
    lines = ["\n" if _FENCE.fullmatch(line) else line for line in lines]
    stated = _STATED.fullmatch(lines[0]) if lines else None
    separator = stated[1] if stated else max(_SEPARATORS, key=lambda each: _fit(lines, each))
    sheet, places = Spreadsheet(), Places(text)
    shapes: list[tuple[int, int]] = []  # each row's first line, and its number of cells
    for line, row in _rows(["\n", *lines[1:]] if stated else lines, separator, name):
        places.cursor = starts[line - 1]
        for column, cell in enumerate(row):
            shown = kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell
            sheet.put(len(shapes), column, trace(list(places.pieces(shown, PLAIN)), name))
        shapes.append((line, len(row)))
    for _, table in parts_of(sheet):
        for number in table:
            if max(sheet.rows[number]) >= shapes[table[0]][1]:
                cause = f"line {shapes[number][0]} has more cells than the header"
                raise SourceError(name, f"{cause}, so one may hold a {separator!r}", _REMEDY)
    return Content(blocks_of_sheets([sheet], name), decoded=text)


def _fit(lines: list[str], separator: str) -> float:
    """The share of the rows that this separator cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        widths.update(len(row) for row in islice(rows, _SAMPLE_ROWS) if row)
    except csv.Error:
        widths[1] += 1
    alike = max((count for width, count in widths.items() if width > 1), default=0)
    return alike / max(widths.total(), 1)


def _rows(lines: list[str], separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f"a cell on line {line} has a stray or unclosed quotation mark, or is too long"
        raise SourceError(name, cause, _REMEDY) from error
