"""A chart as it stands on a page."""

from dataclasses import dataclass, field
from statistics import median

from rulebinder.sheet.geometry import Line, Rect

# One line's words, by the first column that each stretch of them stands in.
Slots = dict[int, Line]


@dataclass(slots=True, eq=False)
class Cell:
    """A merged cell has its words in its first position, and its other positions are empty."""

    lines: list[Line] = field(default_factory=list)
    rows: int = 1
    columns: int = 1
    ground: str | None = None  # as #rrggbb

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


@dataclass(slots=True, eq=False)
class Chart(Rect):
    rows: list[list[Cell]]
    header_rows: int = 1  # none if the first row is like the rest
    title: list[Line] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)  # that share its grid
    repeats: list[Line] = field(default_factory=list)  # headings that a later part has again
    faults: list[str] = field(default_factory=list)  # that its finder knows of
    is_placed: bool = False  # in a column already, so what stands over its panel is not its title

    @property
    def body(self) -> list[list[Cell]]:
        return self.rows[self.header_rows :]

    @property
    def size(self) -> float:
        """Of most of its type."""
        return median(line.size for row in self.rows for cell in row for line in cell.lines)

    @property
    def lines(self) -> list[Line]:
        cells = [line for row in self.rows for cell in row for line in cell.lines]
        return [*self.title, *cells, *self.notes]
