"""References between records, and the game terms that records mention."""

from typing import Literal

from rulebinder.model.record import Record, Table
from rulebinder.model.stored import Stored

LinkField = Literal["title", "text", "table", "amended", "amended_title", "amended_table"]


class Span(Stored):
    """A range of one of a record's texts."""

    record: str
    """The record that holds it."""
    start: int
    """Offset of its first code point."""
    end: int
    """Offset after its last code point."""
    field: LinkField = "text"
    """The field that the offsets point into."""
    row: int | None = None
    """A table cell's row; the header is 0."""
    column: int | None = None
    """A table cell's column, from 0."""

    def quote(self, record: Record) -> str:
        """The words that it covers in the record that holds it."""
        value: str | Table = getattr(record, self.field)
        if isinstance(value, Table):
            value = value.grid[self.row or 0][self.column or 0]
        return value[self.start : self.end]


class Link(Span):
    """A reference to a rule, paragraph, section, table or page."""

    number: str
    """The number or name that is referred to."""
    target: str | None = None
    """The id of the record that it leads to."""
    status: Literal["resolved", "outside", "ambiguous", "dangling"]
    """Outside means that it leads into a book that the archive lacks."""
    candidates: list[str] = []
    """The records that an ambiguous reference may mean, or errata on an absent rule."""


class Term(Span):
    """A mention of a hex, a unit or another thing in the game."""

    kind: str
    """hex or unit; a term or abbreviation that the book defines; or a kind from its manifest."""
    term: str
    """Its usual form, the same for K7 and K-7. An abbreviation has its long form here."""
    defines: bool = False
    """Whether the book defines it here."""
