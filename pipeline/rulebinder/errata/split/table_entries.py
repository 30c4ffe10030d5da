"""Errata that are laid out as a table: one entry a row."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rulebinder.errata.vocabulary import pattern
from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.model.traced import Traced
from rulebinder.text.numbers import NUMBERS, is_unmistakable

_NUMBERS = re.compile(NUMBERS)


class ErrataColumns(NamedTuple):
    target: int
    old: int | None
    new: int


def errata_columns(header: Sequence[str]) -> ErrataColumns | None:
    """Which columns name the rule and give its wording, if this is a table of errata."""

    def headed(role: str) -> list[int]:
        return [at for at, cell in enumerate(header) if pattern(f"column.{role}").search(cell)]

    pages = [at for at, cell in enumerate(header) if pattern("sheet.page").match(cell)]
    named = [at for at in headed("target") if at not in headed("new") + headed("old")]
    target = next(iter(named or pages), None)
    remarks = headed("remarks")
    wordings = [at for at in headed("new") if at not in (target, *remarks)]
    new = next(reversed(wordings), None)
    if target is None or new is None:
        return None
    return ErrataColumns(
        target, next((at for at in headed("old") if at not in (target, new, *remarks)), None), new
    )


def _columns(block: Block) -> ErrataColumns | None:
    return errata_columns([cell.text for cell in block.rows[0]]) if len(block.rows) > 1 else None


def is_errata_table(block: Block) -> bool:
    return _columns(block) is not None


def headerless_entries(block: Block) -> list[DraftRecord]:
    """The rows of a table in which every one opens with a rule's number."""
    firsts = [row[0].text if row else "" for row in block.rows]
    if block.text.text or not all(_NUMBERS.fullmatch(n) and is_unmistakable(n) for n in firsts):
        return []
    return [
        DraftRecord("erratum", number=row[0], body=Traced.join("\n", row[1:])) for row in block.rows
    ]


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
