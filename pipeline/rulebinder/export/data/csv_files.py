"""Writes and reads the datasets with pandas, so that a source's text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pandas import DataFrame

_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
_SIGNED_NUMBER = re.compile(r"[+-][0-9]+(?:\.[0-9]+)?")


def escape(cell: str) -> str:
    """An apostrophe goes before a would-be formula, and before one that already has some."""
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def append_rows(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """Appends rows to a CSV file. Short rows are padded with empty cells."""
    import pandas

    cells = [[escape(_as_text(value)) for value in row] for row in rows]
    width = max(map(len, cells))
    frame = pandas.DataFrame([row + [""] * (width - len(row)) for row in cells], dtype=object)
    path.parent.mkdir(parents=True, exist_ok=True)
    # Quotes keep a spreadsheet that splits on semicolons from finding a formula inside a cell.
    frame.to_csv(
        path, mode="a", header=False, index=False, lineterminator="\n", quoting=csv.QUOTE_ALL
    )


def read_frame(path: Path) -> "DataFrame":
    """A CSV file with every cell a string, so that 001, 7.10 and NA survive."""
    import pandas

    return pandas.read_csv(path, dtype=str, na_filter=False).map(unescape)


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
