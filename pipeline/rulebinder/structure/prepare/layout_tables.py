"""Rules that were laid out as a table, with the numbers in its first column."""

import re
from collections.abc import Iterator, Sequence
from statistics import mean

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.structure.elements import Element
from rulebinder.structure.labels import compound_number

_RANGE = re.compile(r"(\d+)[-–/]\d+|\d+:\d+")  # of a die's rolls, or odds
_SHORTEST_RULE = 8  # words in a row, on average; a chart's rows are shorter
_FEWEST_RULES = 3  # rows; fewer show no sequence
_NEW_SHARE = 0.8  # of the first cells; so many must be numbers that the text does not define


def without_layout_tables(elements: Sequence[Element]) -> Iterator[Element]:
    """Turns such tables into text. One about rules that the text defines stays a table."""
    defined = {
        compound_number(element.text.text) for element in elements if isinstance(element, Block)
    }
    for element in elements:
        if (
            isinstance(element, Block)
            and element.kind == "table"
            and _holds_rules(element, defined)
        ):
            lines = [element.text, *(Traced.join(" ", row) for row in element.rows)]
            yield from (Block("text", line) for line in lines if line.text)
        else:
            yield element


def _holds_rules(table: Block, defined: set[str]) -> bool:
    if len(table.rows) < _FEWEST_RULES or any(len(row) > 2 for row in table.rows):
        return False
    labels = [row[0].text for row in table.rows if len(row) == 2 and row[0].text]
    numbers = {compound_number(label) for label in labels if " " not in label} - {""}
    length = mean(sum(len(cell.marks) for cell in row) for row in table.rows)
    rolls = [found[1] or number for number in numbers if (found := _RANGE.fullmatch(number))]
    # No two ranges of a die begin alike, as 4-1 and 4-2 do.
    new = len(numbers - defined) - len(rolls) * (len(set(rolls)) == len(rolls))
    return new >= max(_FEWEST_RULES, _NEW_SHARE * len(labels)) and length >= _SHORTEST_RULE
