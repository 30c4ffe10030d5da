"""Text that only looks like furniture: a card's fixed lines, a chart's rows, a paragraph's number.

A true running head falls wherever the page ends, so some of its printings cut a sentence. A line
that never does is furniture only if nothing shows it to be text.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import TextLine, around, rows
from rulebinder.geometry.typography import BREAK_WHITE, HEADING_TYPE, LONGEST_CELL, WIDE_GAP
from rulebinder.layout.page_edges import (
    EDGE,
    NEARBY_PAGES,
    PART_GAP,
    RUNNING,
    Edge,
    counts_on,
    depth_of,
    is_level,
)
from rulebinder.read.margins import CUTTING, is_game_text, is_imprint, names_book, sent_to
from rulebinder.text.line_breaks import runs_on
from rulebinder.text.page_numbers import names_page, page_number

Sides = list[list[Edge]]  # a page's heads and its feet, each from the edge inwards
_FEWEST_PAGES = 3  # pages; fewer do not show what runs through them


def without_text(suspects: list[Sides], pages: Sequence[MeasuredPage]) -> list[Sides]:
    """The suspects up to the first that is text, and a page number that stands beside that one."""
    judge = _Judge(suspects, pages)
    return [[judge.furniture_in(side) for side in sides] for sides in suspects]


class _Judge:
    def __init__(self, suspects: list[Sides], pages: Sequence[MeasuredPage]) -> None:
        self.pages = pages
        self.on_page = [[edge for side in sides for edge in side] for sides in suspects]
        self.printings: dict[str, list[Edge]] = defaultdict(list)
        for edge in (edge for edges in self.on_page for edge in edges):
            self.printings[edge.key].append(edge)
        taken = {phrase for edges in self.on_page[:1] for edge in edges for phrase in edge.phrases}
        self.front = [p.text for page in pages[:1] for p in page.phrases if p not in taken]
        ends = [_ends(page, edges) for page, edges in zip(pages, self.on_page, strict=True)]
        self.opens_in_sentence = [
            nth > 0 and runs_on(ends[nth - 1][1], ends[nth][0]) for nth in range(len(pages))
        ] + [False]

    def furniture_in(self, side: list[Edge]) -> list[Edge]:
        for nth, edge in enumerate(side):
            if _is_chart_row(edge, self.pages[edge.page]):
                return side[:nth]
            if self._is_text(edge):
                return side[:nth] + (self._folio_in(edge) if len(edge.phrases) > 1 else [])
        return side

    def _is_text(self, edge: Edge) -> bool:
        text = edge.line.text
        if page_number(text):
            return text.isdecimal() and self._numbers_paragraph(edge)
        if sent_to(text):
            return True
        if is_imprint(text) or self._cuts_sentences(edge):
            return False
        return any(is_game_text(p.text) for p in edge.line.pieces(WIDE_GAP)) or self._is_title(edge)

    def _cuts_sentences(self, edge: Edge) -> bool:
        """Whether its printings do; or, if its wording changes, the lines in its place."""
        alike = self.printings[edge.key]
        if len(alike) == 1 and not is_game_text(edge.line.text):
            alike = [edge, *self._in_its_place(edge)]
        cuts = sum(self.opens_in_sentence[each.page + (not each.at_top)] for each in alike)
        return cuts > CUTTING * len(alike)

    def _in_its_place(self, edge: Edge) -> list[Edge]:
        nearby = self.on_page[max(0, edge.page - NEARBY_PAGES) : edge.page + NEARBY_PAGES + 1]
        others = (other for edges in nearby for other in edges if other.page != edge.page)
        return [other for other in others if is_level(edge, other, self.pages[edge.page])]

    def _is_title(self, edge: Edge) -> bool:
        """Whether it opens its page in a heading's type, and is that page's or a few pages' own."""
        page, count = self.pages[edge.page], len(self.pages)
        if not (edge.at_top and edge.key) or count < _FEWEST_PAGES or names_page(edge.line.text):
            return False
        if page.scanned:  # where a misread running head differs from all the others
            return False
        if names_book(edge.line.text, self.front):
            return False
        name = _name(edge)
        uses = sum(_name(other) == name for other in self.printings[edge.key])
        if edge.line.size > HEADING_TYPE * page.em:
            return uses == 1 or uses < RUNNING * count
        return uses == 1 and edge.line.bold and edge.line.size >= page.em

    def _numbers_paragraph(self, edge: Edge) -> bool:
        """Whether a lone number heads what follows it, or is a value, and so is not the page's."""
        page = self.pages[edge.page]
        depth = depth_of(edge.line, page, edge.at_top)
        if depth < EDGE or page.scanned:
            return False
        counts = any(counts_on(edge, other) for other in self._in_its_place(edge))
        others = [o for o in self.on_page[edge.page] if o is not edge and self._folio_in(o)]
        is_large = edge.line.size > HEADING_TYPE * page.em
        if edge.at_top and (edge.line.bold or is_large):
            return bool(others) or ((is_large or not counts) and not self._cuts_sentences(edge))
        return any(
            edge.numbers[0] not in other.numbers
            and (not counts or depth_of(other.line, page, other.at_top) < depth)
            for other in others
        )

    def _folio_in(self, edge: Edge) -> list[Edge]:
        """The page number at one end of the row, as a row of its own."""
        for phrase in (edge.phrases[-1], edge.phrases[0]):
            number = page_number(phrase.text) or ""
            if number.isdecimal() and not (phrase is edge.phrases[0] and _heads_words(edge)):
                folio = replace(edge, phrases=[phrase], line=phrase, key="", numbers=[int(number)])
                if any(counts_on(folio, other) for other in self._in_its_place(edge)):
                    return [folio]
        return []


def _heads_words(edge: Edge) -> bool:
    """Whether the row's first phrase is a label, close to the words that follow it."""
    return len(edge.phrases) > 1 and len(edge.line.pieces(PART_GAP)[0].tokens) > 1


def _name(edge: Edge) -> list[str]:
    """Its wording, less a page number that stands apart."""
    return sorted(phrase.text for phrase in edge.phrases if not page_number(phrase.text))


def _ends(page: MeasuredPage, edges: list[Edge]) -> tuple[str, str]:
    """The first and the last words of the page's text."""
    taken = {phrase for edge in edges for phrase in edge.phrases}
    table = list(rows(p for p in page.phrases if not p.angle and p not in taken))
    return (table[0][0].text, table[-1][-1].text) if table else ("", "")


def _is_chart_row(edge: Edge, page: MeasuredPage) -> bool:
    """Whether it has the columns and about the spacing of two rows of cells beside it."""
    if len(edge.phrases) < 2 or len(edge.inner) < 2:
        return False
    near, far = edge.inner
    white = -around(near).shared_height(around(far)) / page.em
    return edge.white < white + BREAK_WHITE and all(_line_up(edge.phrases, r) for r in edge.inner)


def _line_up(row: list[TextLine], cells: list[TextLine]) -> bool:
    return (
        len(row) == len(cells)
        and len(cells[0].tokens) <= LONGEST_CELL
        and all(a.shared_width(b) > 0 for a, b in zip(row, cells, strict=True))
    )
