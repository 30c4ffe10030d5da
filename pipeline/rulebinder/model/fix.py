"""The provenance log's entries, and the readings that are still in doubt."""

from collections.abc import Iterable
from typing import Literal

from rulebinder.model.place import Place
from rulebinder.model.stored import Stored, TextField

FixKind = Literal["misreading", "normalisation", "misprint", "gap", "kept"]


class Fix(Stored):
    """One named, reversible change between the source and the text that is shown."""

    id: str = ""
    """A stable id."""
    record: str
    """The record that it changes."""
    start: int
    """Offset into the read layer for a misreading or normalisation, else into the printed one."""
    before: str
    """The words as they were."""
    after: str
    """The words as they are shown. The same as `before` for a gap or a kept spelling."""
    field: TextField = "text"
    """The part of the record that it changes."""
    row: int | None = None
    """A table cell's row; the header is 0."""
    column: int | None = None
    """A table cell's column, from 0."""
    kind: FixKind = "misprint"
    """What was wrong."""
    status: Literal["applied", "proposed", "rejected"] = "applied"
    """Only an applied fix changes the text."""
    origin: Literal["declared", "automatic", "editor"] = "automatic"
    """Whether the source's own notes, Rulebinder or an editor made it."""
    by: str = "Rulebinder"
    """Who made or settled it."""
    reason: str
    """Why."""
    when: str | None = None
    """The date of an editor's decision."""
    confidence: float | None = None
    """How likely an automatic fix is to be right, from 0 to 1."""
    place: Place | None = None
    """Where the words stand in the source."""

    @property
    def end(self) -> int:
        return self.start + len(self.before)

    @property
    def changes_reading(self) -> bool:
        return self.kind in ("misreading", "normalisation")


class Doubt(Stored):
    """A word that OCR may have misread."""

    record: str
    """The record that holds it."""
    field: TextField = "text"
    """The part of the record."""
    row: int | None = None
    """A table cell's row; the header is 0."""
    column: int | None = None
    """A table cell's column, from 0."""
    start: int
    """Offset into the printed layer."""
    word: str
    """The reading that is shown."""
    rival: str | None = None
    """The other engine's reading."""
    confidence: float | None = None
    """From 0 to 1."""
    place: Place
    """Where the word stands in the source."""
    glyphs: list[str] = []
    """For each character, the font's glyph that is in doubt, or "". Empty for a scan."""


def apply_fixes(text: str, fixes: Iterable[Fix]) -> str:
    """The text after fixes of one layer, which must match it and must not overlap."""
    pieces, end = [], 0
    for fix in sorted(fixes, key=lambda fix: (fix.start, fix.end)):
        if fix.start < end or text[fix.start : fix.end] != fix.before:
            raise ValueError(f"{fix.record} does not read {fix.before!r} at {fix.start}")
        pieces += [text[end : fix.start], fix.after]
        end = fix.end
    return "".join(pieces) + text[end:]
