"""A record's own words as HTML, in any view. Nothing is added to them but markup."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from rulebinder.export.display.alignment import Alignment
from rulebinder.export.display.layers import Layers, View
from rulebinder.export.display.texts import SHORT_CELL, Texts
from rulebinder.export.display.tied_works import TiedWorks
from rulebinder.model.record import CellStyle, Record
from rulebinder.publish.html.elements import Href, marked
from rulebinder.publish.html.markup import HtmlMark, halves, inline, paragraphs


class HtmlCell(NamedTuple):
    html: Markup
    is_short: bool
    style: CellStyle  # its position, its spans and its colour


class RecordHtml:
    def __init__(self, record: Record, tied: TiedWorks, href: Href) -> None:
        self.record, self._texts, self._href = record, Texts(record, tied), href
        self.header_rows = self._texts.header_rows

    @cached_property
    def other_views(self) -> list[View]:
        """The views that read differently from the one in force."""
        texts = (self._texts.number, self._texts.title, self._texts.body)
        same = all(text.printed == text.amended for text in texts)
        tables = self.record.printed_table or self.record.amended_table
        return ["changes", "printed"] if tables or not same else []

    def has_table(self, view: View) -> bool:
        return bool(self.record.table or (self.record.amended_table and view != "printed"))

    def number(self, view: View) -> Markup:
        before, after = self._texts.around_number(view)
        number = inline(*self._marked(self._texts.number, view))
        return Markup("{}{}{}").format(before, number, after)

    def title(self, view: View) -> Markup:
        return inline(*self._marked(self._texts.title, view))

    def body(self, view: View, breaks: Sequence[int] = ()) -> list[Markup]:
        """The body in runs, parted after each of these counts of printed lines."""
        text, marks = self._marked(self._texts.body, view)
        lines = paragraphs(text, marks)
        cuts = [0, *self._texts.lines_before(breaks, text), len(lines)]
        return [Markup().join(line.html for line in lines[a:b]) for a, b in pairwise(cuts)]

    def parted_at(self, words: str, view: View) -> list[Markup]:
        """What names the record, and the rest from `words` on: two cells of a table."""
        text, marks = self._marked(self._texts.body, view)
        if name := Markup(" ").join(filter(None, [self.number(view), self.title(view)])):
            return [name, inline(text, marks)]
        cut = max(self.record.text.find(words), 0)
        return halves(text, marks, Alignment.between(self.record.text, text).span(0, cut)[1])

    def rows(self, view: View) -> list[list[HtmlCell]]:
        """A table's rows, the header first."""
        absent = {"printed": "added", "in-force": "removed"}.get(view, "")
        rows = (row.cells for row in self._texts.rows() if row.change != absent)
        return [[self._cell(*cell, view) for cell in row] for row in rows]

    def _cell(self, layers: Layers, style: CellStyle, view: View) -> HtmlCell:
        text, marks = self._marked(layers, view)
        return HtmlCell(inline(text, marks), len(text) <= SHORT_CELL, style)

    def _marked(self, layers: Layers, view: View) -> tuple[str, list[HtmlMark]]:
        return marked(layers.shown(view), self._href)
