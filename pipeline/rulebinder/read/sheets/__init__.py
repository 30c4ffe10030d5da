"""A spreadsheet's cells become its titles, its tables with the header first, and its notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.read.lines.styled_text import StyledText, trace
from rulebinder.read.markup import flow
from rulebinder.text.numbers import is_rule_number

Cells = dict[int, Traced]  # the filled ones of a row, by column
_UNNAMED = re.compile(r"(?:Sheet|Tabelle|Feuille|Feuil|Hoja|Foglio|Blad) ?\d*", re.IGNORECASE)
_LONGEST_TITLE = 15  # words; a longer line is a note
_HEADER_REACH = 5  # rows; a better header is not sought further
_LONGEST_HEADER = 4  # words; a longer cell is data


@dataclass(slots=True)
class Spreadsheet:
    name: str = ""
    rows: dict[int, Cells] = field(default_factory=dict)  # by their number

    def put(self, row: int, column: int, text: Traced) -> None:
        if text.words:
            self.rows.setdefault(row, {})[column] = Traced.of_words(text.words)


def blocks_of_sheets(sheets: Sequence[Spreadsheet], file: str) -> list[Block]:
    """A workbook's blocks. A tab's name heads its sheet, unless the sheet's title says as much."""
    filled = [sheet for sheet in sheets if sheet.rows]
    blocks: list[Block] = []
    for sheet in filled:
        own = list(_blocks(sheet))
        if sheet.name.strip() and not _UNNAMED.fullmatch(sheet.name):
            name = trace([StyledText(sheet.name)], file)
            title = own[0].text.text if own[0].kind == "heading" else ""
            heads = (len(filled) > 1 or not title) and not _abbreviates(sheet.name, title)
            own = [_lowered(block) for block in own] if heads and title else own
            blocks.append(Block("heading", name, 1) if heads else Block("furniture", name))
        blocks += own
    return blocks


def _abbreviates(name: str, title: str) -> bool:
    """Whether each word of the name begins a word of the title, or gives its initials."""
    words = re.findall(r"\w+", title.casefold())
    initials = "".join(word[0] for word in words)
    return all(
        (part.isalpha() and part in initials)
        or any(word == part or (part.isalpha() and word.startswith(part)) for word in words)
        for part in re.findall(r"\w+", name.casefold())
    )


def _lowered(block: Block) -> Block:
    return (
        replace(block, level=block.level + 1) if block.kind == "heading" and block.level else block
    )


def parts_of(sheet: Spreadsheet) -> Iterator[tuple[list[int], list[int]]]:
    """The numbers of the rows above each table, and of the table's own."""
    numbers = sorted(sheet.rows)
    above: list[int] = []
    table: list[int] = []
    for index, number in enumerate(numbers):
        ahead = numbers[index : index + _HEADER_REACH]
        if table and _ends_table(sheet, table, ahead):
            yield above, table
            above, table = [], []
        (table if table or _is_header(sheet, ahead) else above).append(number)
    yield above, table


def _blocks(sheet: Spreadsheet) -> Iterator[Block]:
    for index, (above, table) in enumerate(parts_of(sheet)):
        for number in above:
            row = sheet.rows[number]
            text = Traced.join(" ", [row[column] for column in sorted(row)])
            is_title = table and number == above[0] and len(text.words) <= _LONGEST_TITLE
            yield Block("heading", text, min(index + 1, 2)) if is_title else Block("text", text)
        columns = sorted({column for number in table for column in sheet.rows[number]})
        grid = [
            [sheet.rows[number].get(column, Traced()) for column in columns] for number in table
        ]
        yield from flow.data_table(grid) if grid else []


def _is_header(sheet: Spreadsheet, ahead: list[int]) -> bool:
    """Whether the first row is a header, and not a line such as "Updated: May" above one."""
    first, *below = (sheet.rows[number] for number in ahead)
    is_aside = ahead[0] + 1 not in ahead or not _is_wording(first)
    has_better = any(len(row) > len(first) and _is_wording(row) for row in below[:2])
    return len(first) > 1 and not (is_aside and has_better)


def _ends_table(sheet: Spreadsheet, table: list[int], ahead: list[int]) -> bool:
    """Whether a new table begins. An empty row is not enough, as people space entries out."""
    header, row = sheet.rows[table[0]], sheet.rows[ahead[0]]
    wide = next((sheet.rows[number] for number in ahead if len(sheet.rows[number]) > 1), None)
    is_apart = ahead[0] > table[-1] + 1
    if len(row) > 1:
        is_bold = all(word.bold for cell in row.values() for word in cell.words)
        return _texts(row) == _texts(header) or (is_apart and is_bold and _is_wording(row))
    column, text = next(iter(row.items()))
    if column > min(header) or is_rule_number(text.text):
        return False
    if wide is None:
        return is_apart
    return _texts(wide) == _texts(header) or (is_apart and _is_wording(wide))


def _texts(row: Cells) -> list[str]:
    return [row[column].text for column in sorted(row)]


def _is_wording(row: Cells) -> bool:
    """Whether each cell has a few words and no number, as a header's do."""
    return all(
        len(cell.words) <= _LONGEST_HEADER and not re.search(r"\d", cell.text)
        for cell in row.values()
    )
