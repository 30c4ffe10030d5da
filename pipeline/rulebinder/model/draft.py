"""A draft: a book's records in the printed layer, with every word still traced."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rulebinder.model.block import Rows
from rulebinder.model.finding import Finding
from rulebinder.model.place import Place
from rulebinder.model.record import RecordKind
from rulebinder.model.stored import TextField
from rulebinder.model.traced import Traced


class Slot(NamedTuple):
    """Names one text of a record: its number, title or body, or a table cell."""

    field: TextField
    row: int | None = None
    column: int | None = None


@dataclass(slots=True, eq=False)
class DraftRecord:
    kind: RecordKind
    number: Traced = field(default_factory=Traced)  # bare: 6.33
    title: Traced = field(default_factory=Traced)
    body: Traced = field(default_factory=Traced)
    rows: Rows = ()
    children: list["DraftRecord"] = field(default_factory=list)
    id: str = ""
    label: str | None = None  # these three are as in `Record`
    follows_line: int | None = None
    replaced_by: str | None = None
    place: Place | None = None  # a figure's box

    def walk(self) -> Iterator["DraftRecord"]:
        """This record and all below it, in reading order."""
        yield self
        for child in self.children:
            yield from child.walk()

    def texts(self) -> Iterator[tuple[Slot, Traced]]:
        yield Slot("number"), self.number
        yield Slot("title"), self.title
        yield Slot("text"), self.body
        for row, cells in enumerate(self.rows):
            for column, cell in enumerate(cells):
                yield Slot("table", row, column), cell

    def put(self, slot: Slot, text: Traced) -> None:
        if slot.field == "number":
            self.number = text
        elif slot.field == "title":
            self.title = text
        elif slot.field == "text":
            self.body = text
        else:
            assert slot.row is not None and slot.column is not None
            cells = self.rows[slot.row]
            changed = (*cells[: slot.column], text, *cells[slot.column + 1 :])
            self.rows = (*self.rows[: slot.row], changed, *self.rows[slot.row + 1 :])


@dataclass(slots=True)
class Draft:
    records: list[DraftRecord] = field(default_factory=list)  # the top of the outline
    title: str | None = None  # this and the rest are detected; work.toml overrides them
    game_title: str | None = None
    edition: str | None = None
    publisher: str | None = None
    designer: str | None = None
    kind: str | None = None
    date: str | None = None
    language: str | None = None
    findings: list[Finding] = field(default_factory=list)

    def walk(self) -> Iterator[DraftRecord]:
        for record in self.records:
            yield from record.walk()
