"""Builds blocks for the structure tests, and shows a draft as an outline."""

from dataclasses import replace

import support

from rulebinder.errata.split import find_entries
from rulebinder.model.block import Block
from rulebinder.model.document import Work
from rulebinder.model.traced import Traced
from rulebinder.structure import find_structure

PROSE = "Each company may cross the marsh once a turn, and must stop when it comes to the causeway."


def block(text, kind="text", bold=0, ocr=None, **fields):
    """A newline in `text` starts a line. `bold` counts words; `ocr` is the first word's fields."""
    words = Traced.of_source(text, "book").words
    words = [replace(word, bold=nth < bold) for nth, word in enumerate(words)]
    if ocr is not None:
        words = [replace(word, confidence=0.99) for word in words]
        words[0] = replace(words[0], **ocr)
    return Block(kind, Traced.of_words(words), **fields)


def table(*rows):
    return Block("table", rows=tuple(tuple(block(cell).text for cell in row) for row in rows))


def draft(*parts):
    """The draft of these blocks. A string is a paragraph, and "~" in it stands for prose."""
    blocks = [block(part.replace("~", PROSE)) if isinstance(part, str) else part for part in parts]
    return find_structure(blocks, Work(id="w"), find_entries)


def read(text, name="book.txt"):
    return find_structure(
        support.read(text.replace("~", PROSE), name).blocks, Work(id="w"), find_entries
    )


def outline(found):
    """Ids without the work's, with children in brackets: "1.0[1.1 1.2] 2.0"."""

    def show(records):
        return " ".join(
            record.id[2:] + (f"[{below}]" if (below := show(record.children)) else "")
            for record in records
            if record.kind != "furniture"
        )

    return show(found.records)


def record(found, name):
    return next(record for record in found.walk() if record.id == f"w/{name}")
