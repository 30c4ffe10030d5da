"""OpenDocument texts and spreadsheets: ODT and ODS."""

from dataclasses import replace

from rulebinder.model.block import Block, Content
from rulebinder.model.errors import SourceError
from rulebinder.read.lines.line import SourceLine
from rulebinder.read.lines.styled_text import PLAIN, StyledText, TextStyle, is_deleted
from rulebinder.read.markup import flow
from rulebinder.read.markup.page_margins import Section, blocks_in, blocks_with_margins
from rulebinder.read.markup.zipped import Element, Zipped, text_in, whole
from rulebinder.read.odf.cells import Workbook, table_parts
from rulebinder.read.odf.spans import Spans, is_drawing
from rulebinder.read.odf.styles import Count, OdfStyles
from rulebinder.read.omissions import Omitted
from rulebinder.read.sheets import blocks_of_sheets

_MARGINS = ("header", "footer", "header-left", "footer-left", "header-first", "footer-first")
_NOT_TEXT = ("tracked-changes", "forms", "table-of-content-source", "alphabetical-index-source")
_BODY = TextStyle(size=12.0)
_LEVELS = 10  # levels of headings; fixed by the format
_MOST_REPEATS = 100  # cells; bounds what a damaged file can ask for


def read_odf(zipped: Zipped) -> Content:
    manifest = "META-INF/manifest.xml"
    if manifest in zipped.parts and b"encryption-data" in zipped.read(manifest):
        raise SourceError(zipped.name, "it needs a password", "Save a copy without one.")
    parts = [zipped.xml(part) for part in ("styles.xml", "content.xml") if part in zipped.parts]
    reader = _OdfReader(zipped, parts)
    if (workbook := parts[-1].find("body/spreadsheet")) is not None:
        cells = Workbook(zipped.name, reader.styles, reader.spans, reader.omitted)
        sheets = [cells.sheet(table) for table in workbook.iterfind("table")]
        blocks = blocks_of_sheets(sheets, zipped.name)
    elif (text := parts[-1].find("body/text")) is not None:
        blocks = blocks_with_margins(reader.sections(text, parts[0]))
    else:
        cause = "it is an OpenDocument file other than a text or a spreadsheet"
        raise SourceError(zipped.name, cause, "Save it as PDF.")
    return Content(blocks, findings=reader.omitted.findings(zipped.name))


class _OdfReader:
    def __init__(self, zipped: Zipped, parts: list[Element]) -> None:
        self.file = zipped.name
        self.omitted = Omitted()
        self.styles = OdfStyles(parts)
        self.spans = Spans(zipped, parts[-1], self.styles, self.omitted)
        self.headings = Count(self.styles.outline)
        self.lists: dict[str | None, Count] = {}  # by id, and the last of each style by its name
        self.marker = ("", 0)  # of a list item whose text has not begun, with its depth
        self.table_depth = 0

    def sections(self, text: Element, styles: Element) -> list[Section]:
        """A page style's margins go to the first section set in it, or else to the first of all."""
        shown = (each for each in styles.iter(*_MARGINS) if each.get("display") != "false")
        margins = [(each, blocks_in(self.lines(each, flow.FURNITURE))) for each in shown]
        sections = [Section([])]
        users: dict[str, Section] = {}
        for element in text:
            family = "table" if element.tag == "table" else "paragraph"
            if page := self.styles.properties(family, element.get("style-name")).get(
                "master-page-name"
            ):
                sections.append(Section([]))
                users.setdefault(page, sections[-1])
            sections[-1].lines += self._element(element, flow.TEXT, None, 0) + self._anchored(
                flow.TEXT
            )
        for margin, blocks in margins:
            names = (page.get("name", "") for page in margin.iterancestors("master-page"))
            section = users.get(next(names, ""), sections[0])
            (section.heads if margin.tag.startswith("header") else section.feet).extend(blocks)
        return sections

    def lines(
        self, container: Element, form: Block, count: Count | None = None, depth: int = 0
    ) -> list[SourceLine]:
        lines: list[SourceLine] = []
        for element in container:
            lines += self._element(element, form, count, depth)
            if not self.table_depth:  # notes and boxes follow the paragraph or table that has them
                lines += self._anchored(form)
        return lines

    def _element(
        self, element: Element, form: Block, count: Count | None, depth: int
    ) -> list[SourceLine]:
        self.spans.mark(element)
        if element.tag in ("p", "h"):
            return self._paragraph(element, form, is_listed=depth > 0)
        if element.tag == "list":
            return self._list(element, form, count, depth + 1)
        if element.tag == "table":
            return self._table(element, form)
        if element.tag == "change":
            return flow.paragraph(self.spans.deleted(element), self.file)
        if is_drawing(element):
            return flow.paragraph([StyledText(self.spans.drawing(element))], self.file, form)
        if element.tag == "annotation" or element.get("display") == "none":
            what = "comments" if element.tag == "annotation" else "hidden text"
            self.omitted.texts[what] += map(text_in, element.iter("p", "h"))
            return []
        if element.tag in _NOT_TEXT:
            return []
        return self.lines(element, flow.FURNITURE if element.tag == "table-of-content" else form)

    def _anchored(self, form: Block) -> list[SourceLine]:
        (notes, self.spans.notes), (boxes, self.spans.boxes) = (
            (self.spans.notes, []),
            (self.spans.boxes, []),
        )
        lines: list[SourceLine] = []
        for mark, note in notes:
            pieces = [StyledText(mark, TextStyle(raised=True))]
            for paragraph in note.iter("p", "h"):
                pieces += [StyledText(" "), *self.spans.read(paragraph, PLAIN, {})]
            lines += flow.paragraph(pieces, self.file, Block("footnote"))
        return lines + [
            line for box in boxes for line in self.lines(box, replace(form, aside=True))
        ]

    def _paragraph(self, element: Element, form: Block, is_listed: bool) -> list[SourceLine]:
        properties = self.styles.properties("paragraph", element.get("style-name"))
        pieces = list(self.spans.read(element, _BODY, properties))
        rank = (
            min(max(whole(element.get("outline-level"), 1), 1), _LEVELS)
            if element.tag == "h"
            else 0
        )
        (marker, depth), self.marker = self.marker, ("", 0)
        is_counted = (
            properties.get("list-style-name") != "" and element.get("is-list-header") != "true"
        )
        if rank and is_counted and not is_listed:
            marker = self.headings.next_marker(rank, element.get("start-value"))
        if form.kind != "furniture":
            words = "".join(piece.text for piece in pieces if not piece.look.deleted).split()
            form = replace(form, centred=properties.get("text-align") == "center")
            form = flow.heading_form(form, rank, words)
        first = next((piece for piece in pieces if piece.text.strip()), None)
        if marker and first:
            plain = TextStyle(bold=first.look.bold, size=first.look.size)
            pieces.insert(0, StyledText(f"{marker} ", first.look if is_deleted(pieces) else plain))
            form = flow.numbered_form(marker, form, depth or rank)
        return flow.paragraph(pieces, self.file, form)

    def _list(
        self, element: Element, form: Block, outer: Count | None, depth: int
    ) -> list[SourceLine]:
        count = outer or self._count(element)
        lines: list[SourceLine] = []
        for item in element:
            # An item that only holds a deeper list shows no number of its own.
            opening = next((each for each in item if each.tag in ("p", "h", "list")), item)
            if item.tag == "list-item" and opening.tag != "list":
                self.marker = count.next_marker(depth, item.get("start-value")), depth
            lines += self.lines(item, form, count, depth)
            self.marker = ("", 0)
        return lines

    def _count(self, element: Element) -> Count:
        first = next(element.iter("p", "h"), element)
        name = element.get("style-name") or self.styles.properties(
            "paragraph", first.get("style-name")
        ).get("list-style-name")
        style = self.styles.lists.get(name, self.styles.outline if first.tag == "h" else None)
        continued = element.get("continue-list") or (
            element.get("continue-numbering") == "true" and f"style {name}"
        )
        reached = self.lists[continued] if continued and continued in self.lists else Count(style)
        reached.style = style
        self.lists[element.get("id")] = self.lists[f"style {name}"] = reached
        return reached

    def _table(self, table: Element, form: Block) -> list[SourceLine]:
        self.table_depth += 1
        rows = [
            [
                flow.MarkupCell(self.lines(cell, form))
                for cell in row
                for _ in range(min(whole(cell.get("number-columns-repeated"), 1), _MOST_REPEATS))
            ]
            for row in table_parts(table, "table-row")
        ]
        self.table_depth -= 1
        if form.kind == "furniture":
            return [line for row in rows for cell in row for line in cell.lines]
        return flow.table(rows)
