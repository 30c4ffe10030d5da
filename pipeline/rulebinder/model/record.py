"""A record: one rule, section, table or other unit of a book, in all its layers."""

from typing import Annotated, Literal

from pydantic import Field

from rulebinder.model.colour import Colour
from rulebinder.model.place import Place
from rulebinder.model.stored import Stored

RecordKind = Literal[
    "section", "rule", "paragraph", "erratum", "table", "footnote", "note", "figure", "furniture"
]


class Table(Stored):
    """Cells as printed. The header is row 0, and short rows are not padded."""

    header: list[str]
    rows: list[list[str]]

    @property
    def grid(self) -> list[list[str]]:
        return [self.header, *self.rows]


class Style(Stored):
    """Emphasis that the source shows, as a range of a record's `text`."""

    start: int
    end: int
    style: Literal["bold", "italic", "struck", "coloured"]
    colour: Colour | None = None
    """The ink of a coloured range. A book often marks changed or optional wording so."""


class CellStyle(Stored):
    """A cell of a record's `table` that is merged, coloured or emphasised."""

    row: int
    """The header is row 0."""
    column: int
    rows: int = 1
    """How many rows it spans. Its other positions are empty in `table`."""
    columns: int = 1
    """How many columns it spans."""
    ground: Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")] | None = None
    """The colour under it, as #rrggbb."""
    styles: list[Style] = []
    """Bold, italic, struck-through and coloured ranges of its text."""


class Revision(Stored):
    """A rule as it stood once an erratum had been applied."""

    erratum: str
    """The id of the erratum's record."""
    date: str | None = None
    """The date of the erratum's sheet."""
    title: str | None = None
    text: str = ""
    table: Table | None = None


class Record(Stored):
    """One unit of a book."""

    id: str
    """Built from printed numbers and titles, so that it survives edits."""
    kind: RecordKind
    """What the record is. A paragraph is a numbered look-up paragraph."""
    number: str | None = None
    """Without brackets, star or final dot."""
    title: str | None = None
    """Its heading."""
    parent: str | None = None
    """The id of the record that holds it."""
    printed: str = ""
    """Its own body as it stands on the paper, without its children's."""
    text: str = ""
    """The body with misprints fixed. A blank line parts paragraphs; list items take a line each."""
    amended: str | None = None
    """The body in force, when an erratum changed it."""
    table: Table | None = None
    """A table's cells."""
    printed_number: str | None = None
    """The number on the paper, when a fix changed it."""
    printed_title: str | None = None
    """The title on the paper, when a fix changed it."""
    printed_table: Table | None = None
    """The cells on the paper, when a fix changed one."""
    amended_title: str | None = None
    """The title in force, when an erratum changed it."""
    amended_table: Table | None = None
    """The cells in force, when an erratum changed one."""
    places: list[Place] = []
    """Where it stands in the sources."""
    label: str | None = None
    """The number as set, when it has brackets, a star or the like: [6.33]."""
    heading_mark: str | None = None
    """The colon, stop or dash that parts a run-in heading from its body."""
    follows_line: int | None = None
    """For a record that interrupts its parent's body: how many non-empty lines come before it."""
    replaced_by: str | None = None
    """The id of a second printing, such as a cut-out, that is in force instead."""
    styles: list[Style] = []
    """Bold, italic, struck-through and coloured ranges of `text`."""
    image: str | None = None
    """The picture of a figure or an unchecked table, relative to the corpus folder."""
    history: list[Revision] = []
    """The rule after each erratum that changed it, oldest first."""
    held_errata: list[str] = []
    """The ids of the entries that may correct it, and wait for an editor."""
    proofread: bool = False
    """Whether an editor has checked all of it against the source."""
    cited_by: list[str] = []
    """The ids of the records that refer to this one."""
    unchecked: bool = False
    """Whether it is a table that fails a check and that no editor has passed."""
    header_rows: int = 1
    """How many of a table's first rows, counting its header, are headings. It may be none."""
    cell_styles: list[CellStyle] = []
    """A table's merged, coloured and emphasised cells."""

    @property
    def in_force(self) -> str:
        return self.text if self.amended is None else self.amended

    @property
    def grid_in_force(self) -> list[list[str]]:
        table = self.amended_table or self.table
        return table.grid if table else []
