"""Errata that are laid out as a table: one entry a row."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rulebinder.errata.split.heads import NUMBERS
from rulebinder.errata.split.phrases import pattern
from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.model.traced import Traced

_NUMBERS = re.compile(NUMBERS)


class Columns(NamedTuple):
    target: int
    old: int | None
    new: int


def errata_columns(header: Sequence[str]) -> Columns | None:
    """Which columns name the rule and give its wording, if this is a table of errata."""

    def headed(role: str) -> list[int]:
        return [at for at, cell in enumerate(header) if pattern(role, "columns").search(cell)]

    pages = [at for at, cell in enumerate(header) if pattern("page").match(cell)]
    target = next(iter(headed("target") or pages), None)
    new = next((at for at in reversed(headed("new")) if at != target), None)
    if target is None or new is None:
        return None
    return Columns(target, next((at for at in headed("old") if at not in (target, new)), None), new)


def _columns(block: Block) -> Columns | None:
    return errata_columns([cell.text for cell in block.rows[0]]) if len(block.rows) > 1 else None


def is_errata_table(block: Block) -> bool:
    return _columns(block) is not None


def table_of_entries(block: Block) -> DraftRecord:
    """The header, with the rows as its entries. An entry's body has a line for each other cell."""
    columns = _columns(block)
    assert columns
    table = DraftRecord("table", title=block.text, rows=block.rows[:1])
    for row in block.rows[1:]:
        target = row[columns.target] if columns.target < len(row) else Traced()
        cells = [c if c.text else Traced(" ") for at, c in enumerate(row) if at != columns.target]
        entry = DraftRecord("erratum", body=Traced.join("\n", cells))
        if _NUMBERS.fullmatch(target.text):
            entry.number = target
        else:
            entry.title = target
        table.children.append(entry)
    return table
