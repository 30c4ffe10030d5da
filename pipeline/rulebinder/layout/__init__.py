"""Positioned words become blocks in reading order."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rulebinder.layout.blocks import block_of, with_list_levels
from rulebinder.layout.captions import with_chart_notes
from rulebinder.layout.columns import gutters_across
from rulebinder.layout.figures import drop_decoration
from rulebinder.layout.flow import joined
from rulebinder.layout.furniture import take_furniture
from rulebinder.layout.page import find_floats, read_columns
from rulebinder.layout.parts import Chart, Part
from rulebinder.model.block import Block
from rulebinder.model.page import Page
from rulebinder.read.hyphens import Hyphens
from rulebinder.sheet import Sheet, body_size, sheets_of
from rulebinder.tables.codes import settle_codes
from rulebinder.tables.doubts import doubts_on


def lay_out(pages: Sequence[Page]) -> list[Block]:
    """The blocks of a whole work. Each page gains its folio and any findings."""
    em = body_size(pages)
    sheets = [sheet for page in pages for sheet in sheets_of(page, em)]
    hyphens = Hyphens(word.text for s in sheets for phrase in s.phrases for word in phrase.words)
    parts = with_chart_notes(joined(_columns(sheets)))
    return list(with_list_levels(block_of(part, hyphens, em) for part in parts))


def _columns(sheets: list[Sheet]) -> Iterator[list[Part]]:
    drop_decoration(sheets)
    furniture = take_furniture(sheets)
    for sheet in sheets:
        find_floats(sheet)
    usual = _usual_gutters(sheets)
    for sheet, (heads, feet) in zip(sheets, furniture, strict=True):
        yield list(heads)
        columns = read_columns([*sheet.phrases, *sheet.floats], sheet, usual)
        parts = [part for column in columns for part in column]
        if charts := [part for part in parts if isinstance(part, Chart)]:
            for chart in charts if sheet.scanned else ():
                settle_codes(chart)
            rest = [line for part in parts if not isinstance(part, Chart) for line in part.lines]
            sheet.page.findings += doubts_on(charts, rest, sheet)
        yield from columns
        yield list(feet)


def _usual_gutters(sheets: list[Sheet]) -> list[float]:
    """Where many pages part their columns, so that a page with little text may follow them."""
    sample = sheets[:: len(sheets) // 20 * 2 + 1]
    gutters = (gutter for sheet in sample for gutter in gutters_across(sheet.phrases, sheet.em))
    seen = Counter(round(gutter.right - 3) for gutter in gutters)
    return [
        x for x in seen if sum(seen[x + step] for step in range(-2, 3)) >= max(2, len(sample) / 5)
    ]
