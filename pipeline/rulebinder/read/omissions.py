"""Findings for what a file holds and its records do not show."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from rulebinder.model.block import Block
from rulebinder.model.finding import Finding
from rulebinder.model.place import Place
from rulebinder.model.traced import Traced

_LONGEST_QUOTE = 200  # characters; keeps a finding readable


@dataclass(slots=True)
class Omitted:
    """What a reader has passed over so far."""

    pictures: int = 0
    texts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by their kind
    numberings: set[str] = field(default_factory=set)  # that could not be followed

    def findings(self, file: str) -> list[Finding]:
        found = []
        if self.pictures:
            message = f"{file} has pictures that are not shown or read: {self.pictures}"
            remedy = "If they hold rules or charts, add the document as a PDF instead."
            found.append(("pictures-left-out", message, remedy))
        for what, texts in self.texts.items():
            if text := " ".join(" ".join(texts).split()):
                message = f"{file} has {what}, left out of the records: {text[:_LONGEST_QUOTE]}"
                remedy = (
                    "If it belongs to the rules, make it ordinary text and save the document again."
                )
                found.append(("text-left-out", message, remedy))
        if self.numberings:
            ways = ", ".join(sorted(self.numberings))[:_LONGEST_QUOTE]
            message = f"{file} has automatic numbers that may be wrong or missing: {ways}"
            remedy = (
                "Add the document as a PDF instead. For a .doc, installing LibreOffice will do."
            )
            found.append(("list-numbers-lost", message, remedy))
        return [
            Finding(code=code, message=message, remedy=remedy, place=Place(file))
            for code, message, remedy in found
        ]


def strokes_lost(blocks: Sequence[Block], file: str) -> list[Finding]:
    """Findings for struck words outside a record's body, where the stroke cannot be shown."""
    texts = [block.text for block in blocks if block.kind == "heading"]
    texts += [cell for block in blocks for row in block.rows for cell in row]
    return [
        Finding(
            code="struck-text",
            message=f"“{Traced.of_words(struck).text[:_LONGEST_QUOTE]}” is struck through in "
            f"{file}, but a heading or a table cell cannot show that",
            remedy="Delete the words with a fix, if they no longer apply.",
            place=struck[0].place,
        )
        for text in texts
        if (struck := [word for word in text.words if word.struck])
    ]
