"""Blocks: a source in reading order, before anything is known of its rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from rulebinder.model.finding import Finding
from rulebinder.model.page import Page, ScanJob
from rulebinder.model.place import Place
from rulebinder.model.traced import Traced

BlockKind = Literal["text", "heading", "item", "table", "footnote", "figure", "furniture"]
Rows = tuple[tuple[Traced, ...], ...]


@dataclass(frozen=True, slots=True)
class Block:
    """One paragraph, heading, list item, table, figure or running head.

    `text` is on one line, with wrapped lines joined by a space; `Word.starts_line` shows where
    they began. A list item keeps its printed marker. A kind other than `text` is given only on
    the evidence of markup or geometry: structure decides the rest from the wording.
    """

    kind: BlockKind
    text: Traced = field(default_factory=Traced)  # a table's title; a figure's words
    level: int | None = None  # a heading's rank or a list item's depth, from 1, if the source says
    rows: Rows = ()  # a table's cells, header first; rows may be ragged
    scale: float = 1.0  # type size over the body's
    indent: float = 0.0  # from the column's left edge, in ems
    centred: bool = False
    aside: bool = False  # in a sidebar or a caption, outside the flow of the text
    place: Place | None = None  # a figure's box


@dataclass(slots=True)
class Content:
    """What a reader finds in one file: blocks, or pages for layout to turn into blocks."""

    blocks: list[Block] = field(default_factory=list)
    pages: Iterable[Page | ScanJob] = ()  # lazy, so that memory stays flat
    page_count: int = 0
    title: str = ""  # as the file's properties give it
    decoded: str | None = None  # the text that the places' offsets point into
    findings: list[Finding] = field(default_factory=list)
