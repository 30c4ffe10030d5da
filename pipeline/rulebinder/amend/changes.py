"""An edit, placed: the characters of a record that it would replace."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulebinder.model.draft import Slot
from rulebinder.model.record import Record, Table

BODY, TITLE = Slot("text"), Slot("title")


@dataclass(frozen=True, slots=True)
class Splice:
    record: Record
    slot: Slot
    start: int
    end: int
    new: str

    @property
    def old(self) -> str:
        return in_force(self.record, self.slot)[self.start : self.end]


@dataclass(frozen=True, slots=True)
class Change:
    """No splices and no doubt means that the rule already reads so."""

    splices: tuple[Splice, ...] = ()
    doubt: str | None = None


def grid_in_force(record: Record) -> list[list[str]]:
    table = record.amended_table or record.table
    return table.grid if table else []


def in_force(record: Record, slot: Slot) -> str:
    if slot.row is not None and slot.column is not None:
        table = record.amended_table or record.table
        assert table
        return (table.rows[slot.row - 1] if slot.row else table.header)[slot.column]
    return record.in_force if slot == BODY else record.amended_title or record.title or ""


def cells(record: Record) -> Iterator[Slot]:
    for row, texts in enumerate(grid_in_force(record)):
        yield from (Slot("table", row, column) for column in range(len(texts)))


def spliced(text: str, splices: Sequence[Splice]) -> str:
    pieces, end = [], 0
    for splice in sorted(splices, key=lambda splice: (splice.start, splice.end)):
        pieces += [text[end : splice.start], splice.new]
        end = splice.end
    return "".join(pieces) + text[end:]


def put(record: Record, slot: Slot, text: str) -> None:
    if slot.row is not None and slot.column is not None:
        grid = [list(row) for row in grid_in_force(record)]
        grid[slot.row][slot.column] = text
        record.amended_table = Table(header=grid[0], rows=grid[1:])
    elif slot == BODY:
        record.amended = text
    else:
        record.amended_title = text
