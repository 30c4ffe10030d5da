"""Writes a hand-out as a Word file, whose errata may be tracked changes."""

import io
import re
import zipfile
from collections.abc import Sequence
from itertools import count, groupby
from pathlib import Path
from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_UNDERLINE
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from rulebinder.export.handout.character_codes import UNSHOWABLE, characters_of, coded
from rulebinder.export.handout.model import (
    COLOURS,
    Author,
    Block,
    Cell,
    Grid,
    Group,
    Handout,
    Heading,
    Paragraph,
    Pictures,
    Row,
    Run,
    Written,
    plain,
    said,
)
from rulebinder.export.handout.pictures import jpeg_of
from rulebinder.export.handout.word_styles import (
    ROLE_STYLES,
    RULE_NUMBER,
    element,
    new_file,
    room_of,
)

_UNDERLINES = {
    "added": WD_UNDERLINE.SINGLE,
    "fixed": WD_UNDERLINE.DOTTED,
    "unresolved": WD_UNDERLINE.DASH,
    "doubt": WD_UNDERLINE.WAVY,
}
_CHARACTER, _CELL_MARGINS = 5.2, 12  # points that a letter of a chart takes, and a cell besides
_LONGEST_UNBROKEN = 20  # rows; moving a longer table to the next page would leave a gap
_RULE_HERE = "RuleHere"  # a variable, which LibreOffice shows where Word quotes a style
_TALLEST = 0.88  # of the page, which leaves a picture room for its caption
# Word refuses properties out of order. These may follow a paragraph's borders and shading.
_AFTER_SHADING = ("w:tabs", "w:spacing", "w:ind", "w:jc", "w:rPr")
_AFTER_UPDATE_FIELDS = ("w:hdrShapeDefaults", "w:footnotePr", "w:endnotePr", "w:compat", "w:rsids")


def write_word(handout: Handout, corpus: Path) -> Written:
    handout = coded(handout, list(filter(UNSHOWABLE.match, characters_of(handout))))
    return Written(_Writer(handout, corpus).written(), [])


class _Writer:
    def __init__(self, handout: Handout, corpus: Path) -> None:
        self._handout, self._corpus = handout, corpus
        self._file: Any = new_file(handout)
        self._width, self._height = (length.pt for length in room_of(handout))
        self._ids = count(1)
        self._starts_page = False  # whether the next paragraph does
        # The library would search all the styles for each paragraph.
        self._styles = {style.name: style.style_id for style in self._file.styles}

    def written(self) -> bytes:
        handout = self._handout
        self._paragraph("Title", [said(handout.title)])
        self._paragraph("Subtitle", [said(handout.subtitle)])
        self._paragraph("Subtitle", [said(handout.version)]).paragraph_format.space_after = Pt(120)
        self._blocks(handout.front)
        self._contents()
        for part in filter(None, [handout.body, handout.appendix]):
            self._starts_page = True
            self._blocks(part)
        self._running_heads()
        data = io.BytesIO()
        self._file.save(data)
        return _undated(data)

    def _contents(self) -> None:
        """Writes the contents list, and asks Word to fill in its page numbers."""
        listed = [b for b in self._handout.blocks() if isinstance(b, Heading) and b.listed]
        if not listed:
            return
        self._starts_page = True
        self._paragraph("TOC Heading", [said("Contents")])
        # Not a TOC field, whose page numbers LibreOffice would leave empty.
        for heading in listed:
            name = plain(run for run in heading.runs if "removed" not in run.looks)
            line, anchor = self._paragraph(f"toc {heading.level}"), heading.anchors[0]
            words, page = line.add_run(f"{name}\t")._r, _field(f"PAGEREF {anchor} \\h")
            line._p.append(element("hyperlink", words, *page, anchor=anchor))
        update = element("updateFields", val="true")
        self._file.settings.element.insert_element_before(update, *_AFTER_UPDATE_FIELDS)

    def _running_heads(self) -> None:
        section = self._file.sections[0]
        head, foot = section.header.paragraphs[0], section.footer.paragraphs[0]
        head.add_run(f"{self._handout.title}\t")
        if any(map(_running_name, self._handout.blocks())):
            # Word replaces the field's result. LibreOffice 7.4 lacks the field, and shows it.
            head._p.extend(_field(f'STYLEREF "{RULE_NUMBER}"', *_field(f"REF {_RULE_HERE}")))
        foot.add_run(f"{self._handout.version}\t")
        foot._p.extend(_field("PAGE"))

    def _blocks(self, blocks: Sequence[Block], shade: str | None = None) -> None:
        for block in blocks:
            match block:
                case Group():
                    self._blocks(block.blocks, "shade" if block.role == "note" else shade)
                case Heading():
                    self._frame(self._line(f"Heading {block.level}", block), block, None)
                case Paragraph():
                    self._text(block, shade)
                case Grid():
                    self._grid(block)
                case Pictures():
                    self._pictures(block)

    def _paragraph(self, style: str, runs: Sequence[Run] = ()) -> Any:
        paragraph = self._file.add_paragraph()
        paragraph._p.style = self._styles[style]
        if self._starts_page:
            paragraph.paragraph_format.page_break_before, self._starts_page = True, False
        self._runs(paragraph, runs)
        return paragraph

    def _line(self, style: str, block: Heading | Paragraph) -> Any:
        paragraph = self._paragraph(style)
        if name := _running_name(block):
            quoted = re.sub(r'["\\]', r"\\\g<0>", name)
            paragraph._p.extend(_field(f'SET {_RULE_HERE} "{quoted}"'))
        self._bookmarks(paragraph, block)
        self._runs(paragraph, block.runs, block.number)
        if name and not block.number:
            for run in paragraph._p.xpath(".//w:r[w:t]"):
                run.style = self._styles[RULE_NUMBER]
        return paragraph

    def _text(self, block: Paragraph, shade: str | None) -> None:
        paragraph = self._line(ROLE_STYLES[block.role], block)
        if block.stays_with_next:
            paragraph.paragraph_format.keep_with_next = True
        if hanging := 12 * (block.role == "item"):
            paragraph.paragraph_format.first_line_indent = Pt(-hanging)
        if hanging or block.indent:
            paragraph.paragraph_format.left_indent = Pt(hanging + 12 * block.indent)
        if block.ending and block.ending.author:
            change = self._tracking(block.ending.looks[0], block.ending.author)
            paragraph._p.get_or_add_pPr().append(element("rPr", change))
        self._frame(paragraph, block, "wash" if block.role == "caution" else shade)

    def _frame(self, paragraph: Any, block: Heading | Paragraph, shade: str | None) -> None:
        """Sets a paragraph's borders and shade. Word draws its own bar by a tracked change."""
        borders = []
        if shade == "wash":
            borders = [_border(side, "caution", 6) for side in ("top", "left", "bottom", "right")]
        elif block.changed and not any(run.author for run in block.runs):
            borders = [_border("left", "added", 18)]
        frame = [element("pBdr", *borders)] * bool(borders) + ([_shading(shade)] if shade else [])
        for each in frame:
            paragraph._p.get_or_add_pPr().insert_element_before(each, *_AFTER_SHADING)

    def _bookmarks(self, paragraph: Any, block: Block) -> None:
        for name, nth in zip(block.anchors, self._ids, strict=False):
            paragraph._p.append(element("bookmarkStart", id=nth, name=name))
            paragraph._p.append(element("bookmarkEnd", id=nth))

    def _runs(
        self, paragraph: Any, runs: Sequence[Run], number: str = "", bold: bool = False
    ) -> None:
        for link, linked in groupby(runs, lambda run: run.link):
            made: list[Any] = []
            for run in linked:
                if run.is_page:
                    made += _field(f"PAGEREF {link} \\h")
                    continue
                before, found, after = run.text.partition(number) if number else (run.text, "", "")
                for text, is_number in ((before, False), (found, True), (after, False)):
                    made += [self._run(paragraph, run, text, is_number, bold)] if text else []
                number = "" if found else number
            paragraph._p.extend([element("hyperlink", *made, anchor=link)] if link else made)

    def _run(
        self, paragraph: WordParagraph, run: Run, text: str, is_number: bool, bold: bool
    ) -> Any:
        made: Any = paragraph.add_run(text)
        if is_number:
            made._r.style = self._styles[RULE_NUMBER]
        change = next((look for look in run.looks if look in ("added", "removed")), None)
        looks = {*run.looks, *["bold"] * bold} - ({change} if run.author else set())
        if looks or run.ink or run.link:
            _dress(made, run, looks)
        if not (run.author and change):
            return made._r
        for words in made._r.findall(qn("w:t")) if change == "removed" else ():
            words.tag = qn("w:delText")
        return self._tracking(change, run.author, made._r)

    def _tracking(self, change: str, author: Author, *children: Any) -> Any:
        dated = {"date": f"{(author.date + '-01-01')[:10]}T00:00:00Z"} if author.date else {}
        tag, name = "ins" if change == "added" else "del", UNSHOWABLE.sub(" ", author.name)
        return element(tag, *children, id=next(self._ids), author=name, **dated)

    def _grid(self, grid: Grid) -> None:
        if grid.anchors:
            self._bookmarks(self._paragraph("Normal"), grid)
        table = self._file.add_table(0, len(grid.columns), "Table Grid")
        for column, width in zip(table.columns, self._widths(grid), strict=True):
            column.width = Pt(width)
        if grid.changed and not any(row.author for row in grid.rows):
            borders = element("tblBorders", _border("left", "added", 24))
            table._tbl.tblPr.insert_element_before(borders, "w:shd", "w:tblLayout", "w:tblLook")
        places = [self._row(table, row) for row in grid.rows]
        for nth, row in enumerate(grid.rows):
            for cell in row.cells:
                made = places[nth][cell.column]
                if cell.rows * cell.columns > 1:
                    made = made.merge(places[nth + cell.rows - 1][cell.column + cell.columns - 1])
                centred = row.is_header if cell.columns > 1 else grid.columns[cell.column].centred
                self._cell(made, cell, row.is_header, centred)
        if len(grid.rows) <= _LONGEST_UNBROKEN:
            for made in (made for cells in places[:-1] for made in cells):
                made.paragraphs[0].paragraph_format.keep_with_next = True
        self._paragraph("Chart Text")

    def _row(self, table: Any, row: Row) -> Any:
        """The new row's cells."""
        made = table.add_row()
        properties = made._tr.get_or_add_trPr()
        properties.extend([element("tblHeader")] * row.is_header)
        if row.change and row.author:
            properties.append(self._tracking(row.change, row.author))
        return made.cells

    def _cell(self, made: Any, cell: Cell, is_header: bool, centred: bool) -> None:
        paragraph = made.paragraphs[0]
        paragraph._p.style = self._styles["Chart Text"]
        if centred:
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        if cell.ground or is_header:
            made._tc.get_or_add_tcPr().append(_shading(cell.ground or "shade"))
        self._runs(paragraph, cell.runs, bold=is_header)

    def _widths(self, grid: Grid) -> list[float]:
        """Each column gets its longest word, and a share of the rest by its longest cell."""
        least = [_CELL_MARGINS + _CHARACTER * len(each.longest_word) for each in grid.columns]
        most = [_CELL_MARGINS + _CHARACTER * len(each.longest_cell) for each in grid.columns]
        if sum(least) >= self._width:
            return [each * self._width / sum(least) for each in least]
        share = min(1, (self._width - sum(least)) / max(sum(most) - sum(least), 1))
        return [low + share * (high - low) for low, high in zip(least, most, strict=True)]

    def _pictures(self, block: Pictures) -> None:
        paragraph = self._paragraph("Picture")
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        self._bookmarks(paragraph, block)
        for picture in block.pictures:
            shrunk = min(1, self._width / picture.width, _TALLEST * self._height / picture.height)
            data = io.BytesIO(jpeg_of(picture, self._corpus))
            shape = paragraph.add_run().add_picture(data, Pt(picture.width * shrunk))
            shape._inline.docPr.set("descr", UNSHOWABLE.sub(" ", picture.description))
            paragraph.add_run(" ")


def _running_name(block: Block) -> str:
    """What the running head says from here on: a rule's number, or else a chapter's title."""
    if isinstance(block, Heading) and block.level == 1 and not block.number:
        return plain(run for run in block.runs if not {"removed", "sign"}.intersection(run.looks))
    return block.number if isinstance(block, Heading | Paragraph) else ""


def _dress(made: Any, run: Run, looks: set[str]) -> None:
    font = made.font
    font.bold = bool(looks & {"bold", "sign"}) or None
    font.italic = "italic" in looks or None
    font.strike = bool(looks & {"struck", "removed"}) or None
    colours: list[str] = [look for look in ("added", "removed") if look in looks]
    colours += ["caution"] * ("sign" in looks) + [run.ink or ""] + ["accent"] * bool(run.link)
    if colour := next(filter(None, colours), None):
        font.color.rgb = RGBColor.from_string(COLOURS[colour])
    font.underline = next((line for look, line in _UNDERLINES.items() if look in looks), None)
    if shade := "wash" if looks & {"doubt", "code"} else run.ink and "shade":
        made._r.get_or_add_rPr().append(_shading(shade))
    font.superscript = "sign" in looks or None


def _shading(colour: str) -> Any:
    return element("shd", val="clear", color="auto", fill=COLOURS.get(colour, colour))


def _border(side: str, colour: str, eighths: int) -> Any:
    return element(side, val="single", sz=eighths, space=4, color=COLOURS[colour])


def _field(code: str, *result: Any) -> list[Any]:
    instruction = element("instrText")
    instruction.text = code
    begin, separate, end = (element("fldChar", fldCharType=k) for k in ("begin", "separate", "end"))
    opening = [element("r", each) for each in (begin, instruction, separate)]
    return [*opening, *result, element("r", end)]


def _undated(data: io.BytesIO) -> bytes:
    """The zip without the clock's dates, so that the same rules give the same bytes."""
    again = io.BytesIO()
    with zipfile.ZipFile(data) as old, zipfile.ZipFile(again, "w") as new:
        for name in old.namelist():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, on any machine
            new.writestr(entry, old.read(name), zipfile.ZIP_DEFLATED)
    return again.getvalue()
