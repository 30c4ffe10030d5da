"""What a hand-out says, apart from any file format."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulebinder.export.display.layers import Change
from rulebinder.model.colour import Colour

Paper = Literal["a4", "letter"]
Format = Literal["pdf", "docx"]
# A sign is ours, and no word of the book. A code stands for a character that cannot be shown.
Look = Literal[
    "bold", "italic", "struck", "added", "removed", "doubt", "fixed", "unresolved", "sign", "code"
]

_HALF_A_COLUMN = 120  # points
COLOURS = {
    "accent": "6B2415",
    "added": "0B4FC4",
    "removed": "A81C1C",
    "caution": "8A4B00",
    "wash": "FFE9B0",
    "muted": "555555",
    "shade": "EEEBE6",
    "red": "A81C1C",
    "orange": "8F4700",
    "yellow": "6E5A00",
    "green": "1D6620",
    "blue": "1739C4",
    "purple": "7A2AA0",
}


@dataclass(frozen=True, slots=True)
class Options:
    marks: bool = True
    tracked: bool = False
    only: tuple[str, ...] = ()
    changed: bool = False
    paper: Paper = "a4"
    rulings: bool = True


@dataclass(frozen=True, slots=True)
class Author:
    """The sheet that a tracked change comes from."""

    name: str
    date: str | None


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    looks: tuple[Look, ...] = ()
    ink: Colour | None = None  # as the book prints it
    link: str | None = None  # an anchor
    is_page: bool = False  # it stands for the number of the page that it links to
    author: Author | None = None  # makes "added" or "removed" a tracked change


@dataclass(slots=True, kw_only=True)
class _Placed:
    anchors: list[str] = field(default_factory=list)
    number: str = ""  # of the rule that starts here, for running heads
    changed: bool = False  # it has a bar in the margin


@dataclass(slots=True)
class Heading(_Placed):
    runs: list[Run]
    level: int  # from 1
    listed: bool = False  # in the contents
    kind: Literal["heading"] = "heading"


@dataclass(slots=True)
class Paragraph(_Placed):
    runs: list[Run]
    role: Literal["text", "item", "caption", "small", "remark", "caution"] = "text"
    indent: int = 0
    close: bool = False  # no blank line parts it from the one before
    stays_with_next: bool = False  # no column or page ends after it
    ending: Run | None = None  # the break after it, where that is a tracked change
    kind: Literal["paragraph"] = "paragraph"


@dataclass(slots=True)
class Cell:
    runs: list[Run]
    column: int
    rows: int = 1  # that it spans
    columns: int = 1
    ground: str | None = None  # rrggbb


@dataclass(slots=True)
class Row:
    cells: list[Cell]
    is_header: bool = False
    change: Change | None = None
    author: Author | None = None


@dataclass(slots=True)
class GridColumn:
    """What a writer needs to choose a width."""

    longest_word: str
    longest_cell: str
    centred: bool


@dataclass(slots=True)
class Grid(_Placed):
    rows: list[Row]
    columns: list[GridColumn]
    kind: Literal["grid"] = "grid"


@dataclass(frozen=True, slots=True)
class Picture:
    """A band of an image in the corpus, with its size in points."""

    file: str
    description: str
    width: float
    height: float
    top: float = 0.0  # fractions of the image's height
    bottom: float = 1.0

    @property
    def is_small(self) -> bool:
        return self.width <= _HALF_A_COLUMN


@dataclass(slots=True)
class Pictures(_Placed):
    """Pictures that stand side by side, as far as they fit."""

    pictures: list[Picture]
    kind: Literal["pictures"] = "pictures"


@dataclass(slots=True)
class Group(_Placed):
    """A chart or a figure with its cautions and footnotes, or an erratum's note on a rule."""

    blocks: list["Block"]
    role: Literal["chart", "figure", "note"]
    kind: Literal["group"] = "group"


Block = Heading | Paragraph | Grid | Pictures | Group


@dataclass(slots=True)
class Handout:
    title: str
    subtitle: str
    version: str
    language: str
    paper: Paper
    front: list[Block]  # the rest of the title page
    body: list[Block]
    appendix: list[Block]

    def blocks(self) -> Iterator[Block]:
        return walk([*self.front, *self.body, *self.appendix])


class Written(NamedTuple):
    data: bytes
    notices: list[str]


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Group):
            yield from walk(block.blocks)


def lines_of(blocks: Iterable[Block]) -> Iterator[list[Run]]:
    """The runs of each heading, paragraph and cell, of blocks that have been walked."""
    for block in blocks:
        if isinstance(block, Grid):
            yield from (cell.runs for row in block.rows for cell in row.cells)
        elif isinstance(block, Heading | Paragraph):
            yield block.runs


def plain(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs)


def said(text: str, *looks: Look) -> Run:
    return Run(text, looks)
