"""The texts of a record that links and terms can point into."""

from collections.abc import Iterator
from typing import NamedTuple

from rulebinder.model.link import LinkField, Span
from rulebinder.model.record import Record, Table


class Text(NamedTuple):
    record: Record
    field: LinkField
    text: str
    row: int | None = None
    column: int | None = None

    @property
    def table(self) -> Table | None:
        tables = {"table": self.record.table, "amended_table": self.record.amended_table}
        return tables.get(self.field)

    def span(self, start: int, end: int) -> Span:
        return Span(
            record=self.record.id,
            start=start,
            end=end,
            field=self.field,
            row=self.row,
            column=self.column,
        )


def texts_of(record: Record) -> Iterator[Text]:
    """A record's title, body and cells, before and after errata. Furniture has none."""
    if record.kind == "furniture":
        return
    yield from _layer(record, "title", record.title)
    yield from _layer(record, "text", record.text)
    yield from _layer(record, "table", record.table)
    yield from _layer(record, "amended_title", record.amended_title)
    yield from _layer(record, "amended", record.amended)
    yield from _layer(record, "amended_table", record.amended_table)


def _layer(record: Record, field: LinkField, value: str | Table | None) -> Iterator[Text]:
    if isinstance(value, Table):
        for row, cells in enumerate(value.grid):
            yield from (
                Text(record, field, cell, row, nth) for nth, cell in enumerate(cells) if cell
            )
    elif value:
        yield Text(record, field, value)
