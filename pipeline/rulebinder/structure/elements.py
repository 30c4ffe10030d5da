"""The elements that the steps of this stage pass on: blocks, record openers and errata."""

from dataclasses import dataclass

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.structure.prominence import Prominence
from rulebinder.text.numbers import Path


@dataclass(slots=True, eq=False)
class RecordOpener:
    """A heading or a number. The blocks after it are its record's body."""

    record: DraftRecord
    prominence: Prominence
    scheme: str = ""  # names the sequence that its number belongs to
    path: Path = ()
    stands_alone: bool = True  # false when the body runs on from the number or title

    stray: bool = False  # its number is out of sequence
    bare: bool = False  # its number has a line to itself
    is_step: bool = False  # it belongs to the heading over its run, inside the number that holds it

    def holds(self, other: "RecordOpener") -> bool:
        """Whether the other's number lies under this one's."""
        depth = len(self.path)
        related = bool(self.scheme) and self.scheme == other.scheme
        return related and depth < len(other.path) and other.path[:depth] == self.path

    def has_same_run(self, other: "RecordOpener") -> bool:
        return self.scheme == other.scheme and self.path[:-1] == other.path[:-1]


# One element of the book in reading order. A bare record is an erratum.
Element = Block | RecordOpener | DraftRecord
