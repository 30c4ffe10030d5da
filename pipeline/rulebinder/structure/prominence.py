"""How prominent a heading or a block is, by its markup, type and wording."""

import re
from typing import NamedTuple

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.text.capitals import in_capitals

SIZE_STEP = 1.09  # ratio of type sizes; a smaller difference is noise
CHAPTER = 2  # its rank among the divisions
_CITED = re.compile(r" \(\d[\w.]*\)$")  # a rule's number after a heading, often in plain type
_DIVISION = re.compile(r"(\w+) +(?:#? ?\d+|[IVX]+|[A-Z]|(?i:one|two|three|four|five|six))\b")


class Prominence(NamedTuple):
    """The evidence for a heading's level."""

    level: int | None = None  # by the source's markup
    depth: int | None = None  # in the contents list
    scale: float = 1.0
    division: int = 0  # a part is above a chapter, and that above a scenario
    listed: bool = False
    capitals: bool = False
    bold: bool = False
    centred: bool = False
    run_in: bool = False  # the opening words of a paragraph

    @staticmethod
    def of(block: Block, title: Traced) -> "Prominence":
        return Prominence(
            level=block.level if block.kind == "heading" else None,
            scale=block.scale,
            division=division_of(title.text),
            capitals=in_capitals(title.text),
            bold=is_bold(title[: cited.start()] if (cited := _CITED.search(title.text)) else title),
            centred=block.centred,
        )

    def is_set_like(self, other: "Prominence") -> bool:
        """Whether neither markup, contents list nor type size ranks the two."""
        sizes = max(self.scale, other.scale) <= SIZE_STEP * min(self.scale, other.scale)
        return sizes and not (self.level and other.level) and not (self.depth and other.depth)

    def over(self, other: "Prominence") -> int:
        """Positive if this heading ranks above the other, negative if below, else 0."""
        if self.run_in or other.run_in:
            return other.run_in - self.run_in
        marked_up = self.level and other.level
        if self.depth and other.depth and (self.depth != other.depth or not marked_up):
            return other.depth - self.depth
        if self.level and other.level:
            return other.level - self.level
        if max(self.scale, other.scale) > SIZE_STEP * min(self.scale, other.scale):
            return 1 if self.scale > other.scale else -1
        ours, theirs = (
            (
                prominence.division,
                prominence.capitals,
                prominence.centred,
                prominence.bold,
                prominence.listed,
            )
            for prominence in (self, other)
        )
        return (ours > theirs) - (ours < theirs)


def is_large(block: Block | Prominence) -> bool:
    return block.scale > SIZE_STEP


def is_set_off(block: Block) -> bool:
    """Whether markup or type shows that it is no ordinary paragraph."""
    return block.kind == "heading" or is_large(block) or is_bold(block.text)


def division_of(title: str) -> int:
    """The rank of a title such as "Part 2" or "Scenario B", from 1 upwards; else 0."""
    match = _DIVISION.match(title)
    ranks = enumerate(reversed(conventions.DIVISIONS), 1)
    return next((rank for rank, words in ranks if match and match[1].casefold() in words), 0)


def is_bold(text: Traced) -> bool:
    some = False
    for _, word in text.marks:
        if any(map(str.isalnum, word.text)):
            if not word.bold:
                return False
            some = True
    return some
