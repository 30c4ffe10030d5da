"""What opens a record, and how prominent it is."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.wording import is_bold
from rulebinder.text.capitals import in_capitals
from rulebinder.text.numbers import Path

SIZE_STEP = 1.09  # smaller differences in type size are noise
SCENARIO, CHAPTER = 1, 2  # ranks of division
_DIVISION = re.compile(r"(\w+) +(?:#? ?\d+|[IVX]+|[A-Z]|(?i:one|two|three|four|five|six))\b")


class Look(NamedTuple):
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
    def of(block: Block, title: Traced) -> "Look":
        return Look(
            level=block.level if block.kind == "heading" else None,
            scale=block.scale,
            division=division_of(title.text),
            capitals=in_capitals(title.text),
            bold=is_bold(title),
            centred=block.centred,
        )

    def is_set_like(self, other: "Look") -> bool:
        """Whether neither markup, contents list nor type size ranks the two."""
        sizes = max(self.scale, other.scale) <= SIZE_STEP * min(self.scale, other.scale)
        return sizes and not (self.level and other.level) and not (self.depth and other.depth)

    def over(self, other: "Look") -> int:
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
                look.division,
                look.capitals,
                look.centred,
                look.bold,
                look.listed,
            )
            for look in (self, other)
        )
        return (ours > theirs) - (ours < theirs)


@dataclass(slots=True, eq=False)
class Opener:
    """A heading or a number. The blocks after it are its record's body."""

    record: DraftRecord
    look: Look
    scheme: str = ""  # names the sequence that its number belongs to
    path: Path = ()
    stands_alone: bool = True  # false when the body runs on from the number or title

    stray: bool = False  # its number is out of sequence
    bare: bool = False  # its number has a line to itself

    def holds(self, other: "Opener") -> bool:
        """Whether the other's number lies under this one's."""
        depth = len(self.path)
        related = bool(self.scheme) and self.scheme == other.scheme
        return related and depth < len(other.path) and other.path[:depth] == self.path


# The book in reading order, as it is passed from step to step. A bare record is an erratum.
Piece = Block | Opener | DraftRecord


def is_large(block: Block | Look) -> bool:
    return block.scale > SIZE_STEP


def is_set_off(block: Block) -> bool:
    """Whether markup or type shows that it is no ordinary paragraph."""
    return block.kind == "heading" or is_large(block) or is_bold(block.text)


def division_of(title: str) -> int:
    """The rank of a title such as "Part 2" or "Scenario B", from 1 upwards; else 0."""
    match = _DIVISION.match(title)
    ranks = enumerate(reversed(conventions.DIVISIONS), 1)
    return next((rank for rank, words in ranks if match and match[1].casefold() in words), 0)
