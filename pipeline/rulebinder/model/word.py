"""One word of a source, with all that is known about how it was read."""

from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Literal

from rulebinder.model.colour import Colour
from rulebinder.model.place import Box, Place
from rulebinder.model.unchanging import unchanging

UNREADABLE = "\ufffd"  # stands for a character that could not be read

RepairKind = Literal["misreading", "normalisation"]


@dataclass(frozen=True, slots=True)
class Repair:
    """Why a word differs from what the file or the engine gave. It is logged as a fix."""

    read: str
    kind: RepairKind
    reason: str
    by: str | None = None  # the editor who made it, and the date
    when: str | None = None


@dataclass(frozen=True, slots=True)
class CellSetting:
    """How a chart sets the cell that a word opens."""

    is_heading: bool = False
    rows: int = 1
    columns: int = 1
    ground: str | None = None


@unchanging
class Word:
    text: str  # as printed; never empty
    place: Place
    size: float | None = None  # type size in points
    bold: bool = False
    italic: bool = False
    struck: bool = False
    colour: Colour | None = None
    starts_line: bool = False
    line: int | None = None  # an OCR engine's line, numbered in its reading order
    confidence: float | None = None  # 0 to 1; None unless read by OCR
    rival: str | None = None  # the other engine's reading, when it differs
    doubtful: bool = False  # a person should look at it
    ruled_out: tuple[str, ...] = ()  # look-alikes that the shapes of its letters do not allow
    repair: Repair | None = None
    rest: Place | None = None  # where a word broken over two lines ends
    angle: int = 0  # degrees anticlockwise from the upright page's lines
    cut: str = ""  # what followed in the same word, when this is only its first part
    # For each character, the glyph that a PDF's font leaves unnamed, or "". Mostly empty.
    glyphs: tuple[str, ...] = ()
    cell: CellSetting | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """A book has many words, and a slotted class's own pickling is several times slower."""
        return Word, _FIELDS(self)

    @property
    def box(self) -> Box:
        """The box of a word that stands on a page."""
        if self.place.box is None:
            raise ValueError(f"{self.text!r} is not on a page")
        return self.place.box

    @property
    def read(self) -> str:
        return self.repair.read if self.repair else self.text

    def repaired(self, text: str, kind: RepairKind, reason: str) -> "Word":
        """This word as `text`, remembering what was first read and every reason since."""
        if text == self.text:
            return self
        if self.repair:
            kind = "misreading" if "misreading" in (kind, self.repair.kind) else kind
            reason = reason if reason in self.repair.reason else f"{self.repair.reason}; {reason}"
        repair = None if text == self.read else Repair(self.read, kind, reason)
        return replace(self, text=text, repair=repair)


_FIELDS = attrgetter(*(field.name for field in fields(Word)))
