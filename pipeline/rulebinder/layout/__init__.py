"""Positioned words become blocks in reading order."""

from collections.abc import Sequence

from rulebinder.model.block import Block
from rulebinder.model.page import Page
from rulebinder.model.traced import Traced


def lay_out(pages: Sequence[Page]) -> list[Block]:
    """The blocks of a whole work. Each page gains its folio and any findings."""
    return [Block("text", Traced.of_words(page.words)) for page in pages if page.words]
