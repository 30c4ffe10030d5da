"""Positioned words become blocks in reading order."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rulebinder.geometry.page import MeasuredPage, body_size, measure_page
from rulebinder.layout.aid_order import aid_parts
from rulebinder.layout.blocks import block_of, with_list_levels
from rulebinder.layout.captions import note_chart_page, with_chart_notes
from rulebinder.layout.columns import gutters_across
from rulebinder.layout.continuations import joined
from rulebinder.layout.figures import drop_decoration
from rulebinder.layout.furniture import take_furniture
from rulebinder.layout.notes import with_footnotes_placed
from rulebinder.layout.page import find_floats, read_columns
from rulebinder.layout.parts import Chart, Part
from rulebinder.model.block import Block
from rulebinder.model.page import Page
from rulebinder.tables.grid.ocr_codes import settle_codes
from rulebinder.tables.grid.witnesses import clear_borne_out
from rulebinder.tables.verify.on_page import doubts_on
from rulebinder.text.hyphens import Hyphens

_USUAL_ONE_IN = 5  # pages; a gutter on so many belongs to the book's design
_SAMPLED = 20  # pages; about half so many are enough to show the usual gutters


def lay_out(sources: Sequence[Page]) -> list[Block]:
    """The blocks of a whole work. Each page gains its folio and any findings."""
    em = body_size(sources)
    pages = [page for source in sources for page in measure_page(source, em)]
    hyphens = Hyphens(word.text for s in pages for phrase in s.phrases for word in phrase.words)
    parts = with_chart_notes(with_footnotes_placed(joined(_columns(pages))))
    return list(with_list_levels(block_of(part, hyphens, em) for part in parts))


def _columns(pages: list[MeasuredPage]) -> Iterator[list[Part]]:
    drop_decoration(pages)
    furniture = take_furniture(pages)
    for page in pages:
        find_floats(page)
    usual = _usual_gutters(pages)
    is_aid = 2 * sum(page.is_aid for page in pages) > len(pages)
    for page, (heads, feet) in zip(pages, furniture, strict=True):
        yield list(heads)
        groups = aid_parts([*page.phrases, *page.floats], page)
        columns = [column for group in groups for column in read_columns(group, page, usual)]
        parts = [part for column in columns for part in column]
        if is_aid:
            note_chart_page(parts)
        if charts := [part for part in parts if isinstance(part, Chart)]:
            for chart in charts if page.scanned else ():
                settle_codes(chart)
                clear_borne_out(chart)
            rest = [line for part in parts if not isinstance(part, Chart) for line in part.lines]
            page.source.findings += doubts_on(charts, rest, page)
        yield from columns
        yield list(feet)


def _usual_gutters(pages: list[MeasuredPage]) -> list[float]:
    """Where many pages part their columns, so that a page with little text may follow them."""
    sample = pages[:: len(pages) // _SAMPLED * 2 + 1]
    gutters = (gutter for page in sample for gutter in gutters_across(page.phrases, page.em))
    seen = Counter(round(gutter.right - 3) for gutter in gutters)
    return [
        x
        for x in seen
        if sum(seen[x + step] for step in range(-2, 3)) >= max(2, len(sample) / _USUAL_ONE_IN)
    ]
