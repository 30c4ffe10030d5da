"""Pages of positioned words, and the job of reading one by OCR."""

from dataclasses import dataclass, field
from typing import Literal

from rulebinder.model.finding import Finding
from rulebinder.model.place import Box
from rulebinder.model.stored import Stored
from rulebinder.model.word import Word

_WHITE = 247  # of 255 in each channel; a paler tint does not show in print


class PageInfo(Stored):
    """One page of a source, and how to turn it upright."""

    file: str
    """The source file."""
    page: int
    """The page's position in that file, from 1."""
    width: float = 612.0
    """The upright page's width in points."""
    height: float = 792.0
    """The upright page's height in points."""
    read_by: Literal["text", "ocr", "both", "unread"] = "text"
    """Whether its words come from a text layer or from OCR."""
    engines: list[str] = []
    """The OCR engines that read it."""
    language: str | None = None
    """The language that OCR read it in."""
    turn: int = 0
    """Degrees anticlockwise, a multiple of 90, that turn the page upright."""
    skew: float = 0.0
    """Further degrees anticlockwise that level its lines."""
    gutter: float | None = None
    """Where a two-page spread divides, as a fraction of the width."""
    folio: str | None = None
    """The page number printed on it."""
    proofread: bool = False
    """Whether an editor has checked the whole page."""


@dataclass(frozen=True, slots=True)
class Fill:
    """An area of one colour, painted over the fills before it."""

    box: Box
    rgb: tuple[int, int, int]  # each from 0 to 255

    @property
    def is_white(self) -> bool:
        return min(self.rgb) >= _WHITE


@dataclass(slots=True)
class Page:
    """What layout works on, whether it came from a text layer or from OCR."""

    info: PageInfo
    words: list[Word] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)  # ruled lines, as thin boxes
    shades: list[Box] = field(default_factory=list)  # filled areas behind text
    pictures: list[Box] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    fills: list[Fill] = field(default_factory=list)  # each band and cell, white ones too


@dataclass(frozen=True, slots=True)
class ScanJob:
    """All that OCR needs for one page, so that a worker on another machine can read it."""

    data: bytes  # a one-page PDF or a one-frame image
    key: str  # names the content for the cache: the source's checksum and the page
    file: str
    page: int
    language: str | None = None  # eng, deu or fra; None to detect it
    fast: bool = False
    known: Page | None = None  # the usable part of the page's text layer, to be completed
