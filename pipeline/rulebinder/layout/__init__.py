"""Positioned words become blocks in reading order."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rulebinder.layout.blocks import block_of, with_list_levels
from rulebinder.layout.columns import gutters_across
from rulebinder.layout.figures import drop_decoration
from rulebinder.layout.flow import joined
from rulebinder.layout.furniture import take_furniture
from rulebinder.layout.page import find_floats, read_columns
from rulebinder.layout.parts import Part
from rulebinder.layout.sheet import Sheet, body_size, sheets_of
from rulebinder.model.block import Block
from rulebinder.model.page import Page
from rulebinder.read.hyphens import Hyphens


def lay_out(pages: Sequence[Page]) -> list[Block]:
    """The blocks of a whole work. Each page gains its folio and any findings."""
    em = body_size(pages)
    sheets = [sheet for page in pages for sheet in sheets_of(page, em)]
    hyphens = Hyphens(word.text for s in sheets for phrase in s.phrases for word in phrase.words)
    return list(with_list_levels(block_of(part, hyphens, em) for part in joined(_columns(sheets))))


def _columns(sheets: list[Sheet]) -> Iterator[list[Part]]:
    drop_decoration(sheets)
    furniture = take_furniture(sheets)
    for sheet in sheets:
        find_floats(sheet)
    usual = _usual_gutters(sheets)
    for sheet, (heads, feet) in zip(sheets, furniture, strict=True):
        yield list(heads)
        yield from read_columns([*sheet.phrases, *sheet.floats], sheet, usual)
        yield list(feet)


def _usual_gutters(sheets: list[Sheet]) -> list[float]:
    """Where many pages part their columns, so that a page with little text may follow them."""
    sample = sheets[:: len(sheets) // 20 * 2 + 1]
    gutters = (gutter for sheet in sample for gutter in gutters_across(sheet.phrases, sheet.em))
    seen = Counter(round(gutter.right - 3) for gutter in gutters)
    return [
        x for x in seen if sum(seen[x + step] for step in range(-2, 3)) >= max(2, len(sample) / 5)
    ]
