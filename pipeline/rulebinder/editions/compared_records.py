"""An edition as it is compared: the wording of every record in force, in reading order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rulebinder.export.in_force import in_force, live_text
from rulebinder.model.document import Document
from rulebinder.model.record import Record
from rulebinder.text.words import forms

_TYPOGRAPHY = str.maketrans("‘’“”–—−", "''\"\"---")
_NUMBERED = ("section", "rule", "paragraph")


@dataclass(frozen=True, eq=False)
class ComparedRecord:
    record: Record
    holder: "ComparedRecord | None"
    position: int

    @property
    def title(self) -> str:
        return self.record.amended_title or self.record.title or ""

    @cached_property
    def text(self) -> str:
        return wording_in_force(self.record)

    @cached_property
    def words(self) -> tuple[str, ...]:
        return plain_words(self.text)

    @cached_property
    def forms(self) -> list[str]:
        """Its words without case or punctuation, to judge how alike two passages are."""
        return forms(self.text)

    @cached_property
    def name(self) -> str:
        return " ".join(forms(self.title))

    @property
    def rule(self) -> "ComparedRecord | None":
        """The nearest numbered rule that is it or holds it."""
        numbered = (p for p in self.outwards() if p.record.number and p.record.kind in _NUMBERED)
        return next(numbered, None)

    def outwards(self) -> Iterator["ComparedRecord"]:
        """Itself, and then all that hold it."""
        passage: ComparedRecord | None = self
        while passage:
            yield passage
            passage = passage.holder


def passages_of(document: Document) -> list[ComparedRecord]:
    """The passages in force. A picture with no words has none."""
    found: dict[str | None, ComparedRecord] = {}
    for record in in_force(document):
        passage = ComparedRecord(record, found.get(record.parent), len(found))
        if passage.words or record.number:
            found[record.id] = passage
    return list(found.values())


def wording(title: str | None, body: str, grid: list[list[str]]) -> str:
    rows = (f"{' | '.join(row)} |" for row in grid)
    return "\n".join([f"{title}: {body}" if title else body, *rows]).strip()


def wording_in_force(record: Record) -> str:
    return wording(record.amended_title or record.title, live_text(record), record.grid_in_force)


def tokens(text: str) -> list[str]:
    """Each word with the space or the line break that follows it."""
    return [word + " \n"["\n" in gap] for word, gap in re.findall(r"(\S+)(\s*)", text)]


def plain_words(text: str) -> tuple[str, ...]:
    """A text's words, with one style of quotation marks and dashes."""
    return tuple(text.translate(_TYPOGRAPHY).split())
