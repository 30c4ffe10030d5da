"""Findings for what a file holds and its records do not show."""

from collections.abc import Sequence

from rulebinder.model.block import Block
from rulebinder.model.finding import Finding
from rulebinder.model.place import Place


def pictures_left_out(count: int, file: str) -> list[Finding]:
    if not count:
        return []
    finding = Finding(
        code="pictures-left-out",
        message=f"{file} has pictures that are not shown or read: {count}",
        remedy="If they hold rules or charts, add the document as a PDF instead.",
        place=Place(file),
    )
    return [finding]


def text_left_out(what: str, text: str, file: str) -> list[Finding]:
    if not text.strip():
        return []
    finding = Finding(
        code="text-left-out",
        message=f"{file} has {what}, left out of the records: {text[:200]}",
        remedy="If it belongs to the rules, make it ordinary text and save the document again.",
        place=Place(file),
    )
    return [finding]


def strokes_lost(blocks: Sequence[Block], file: str) -> list[Finding]:
    """Only a record's body can show that a word is struck through."""
    texts = [block.text for block in blocks if block.kind == "heading"]
    texts += [cell for block in blocks for row in block.rows for cell in row]
    return [
        Finding(
            code="struck-text",
            message=f"“{' '.join(word.text for word in struck)[:200]}” is struck through in "
            f"{file}, but a heading or a table cell cannot show that",
            remedy="Delete the words with a fix, if they no longer apply.",
            place=struck[0].place,
        )
        for text in texts
        if (struck := [word for word in text.words if word.struck])
    ]
