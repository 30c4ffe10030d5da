"""What a page is found to hold, before it becomes blocks."""

from dataclasses import dataclass, field

from rulebinder.geometry.shapes import Rect, TextLine
from rulebinder.model.block import BlockKind
from rulebinder.model.place import Place
from rulebinder.tables.chart import Chart as Chart


@dataclass(slots=True, eq=False)
class Prose:
    lines: list[TextLine]
    measure: Rect  # of the column that it starts in
    kind: BlockKind = "text"
    aside: bool = False
    runs_on: bool = False  # its last line is full
    flush: bool = False  # and justified, as the end of a paragraph is not
    entry: bool = False  # of a contents list
    is_at_foot: bool = False  # a footnote that stands under text, and not under a chart
    body_size: float = 0.0  # of the text of its panel, which may be larger than the book's


@dataclass(slots=True, eq=False)
class Figure(Rect):
    place: Place
    lines: list[TextLine] = field(default_factory=list)


Part = Prose | Chart | Figure


@dataclass(slots=True, eq=False)
class Panel(Rect):
    """A sidebar or a ruled chart with its notes, which the text flows round."""

    parts: list[Part]
