"""A chart as it stands on a page."""

from dataclasses import dataclass, field
from statistics import median

from rulebinder.geometry.shapes import Rect, TextLine

_LONGEST_QUOTED = 40  # characters of a cell in a message

# One line's words, by the first column that each stretch of them stands in.
Slots = dict[int, TextLine]


@dataclass(slots=True, eq=False)
class ChartCell:
    """A merged cell has its words in its first position, and its other positions are empty."""

    lines: list[TextLine] = field(default_factory=list)
    rows: int = 1
    columns: int = 1
    ground: str | None = None  # as #rrggbb

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def quoted(self) -> str:
        text = self.text
        return text if len(text) < _LONGEST_QUOTED else f"{text[: _LONGEST_QUOTED - 1]}…"


@dataclass(slots=True, eq=False)
class Chart(Rect):
    rows: list[list[ChartCell]]
    header_rows: int = 1  # none if the first row is like the rest
    title: list[TextLine] = field(default_factory=list)
    notes: list[TextLine] = field(default_factory=list)  # that share its grid
    repeats: list[TextLine] = field(default_factory=list)  # headings that a later part has again
    faults: list[str] = field(default_factory=list)  # that its finder knows of
    is_placed: bool = False  # in a column already, so what stands over its panel is not its title

    @property
    def body(self) -> list[list[ChartCell]]:
        return self.rows[self.header_rows :]

    @property
    def size(self) -> float:
        """Of most of its type."""
        return median(line.size for row in self.rows for cell in row for line in cell.lines)

    @property
    def lines(self) -> list[TextLine]:
        cells = [line for row in self.rows for cell in row for line in cell.lines]
        return [*self.title, *cells, *self.notes]
