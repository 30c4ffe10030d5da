"""Word documents in the DOCX format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from rulebinder.model.block import Block, Content
from rulebinder.read import flow, omissions
from rulebinder.read.docx.package import Element, Package, value, whole
from rulebinder.read.docx.runs import Anchored, Runs, look_of
from rulebinder.read.docx.styles import Numbering, Styles, setting
from rulebinder.read.pieces import Look, Piece, is_deleted
from rulebinder.read.text.lines import Line

_TWIPS_PER_EM = 220
_BODY_OUTLINE_LEVEL = 9


def read_docx(path: Path, name: str, checksum: str) -> Content:
    package = Package(path, name)
    reader = _Reader(package)
    margins = [
        line
        for kind in ("header", "footer")
        for part in package.related(kind)
        for line in reader.lines(part, flow.FURNITURE)
    ]
    body = reader.lines(package.body, flow.TEXT)
    findings = omissions.pictures_left_out(reader.pictures, name)
    left_out = {
        "hidden text": " ".join(reader.hidden),
        "comments": " ".join(
            text.text or "" for part in package.related("comments") for text in part.iter("t")
        ),
        "an embedded document": "its text" if package.body.find(".//altChunk") is not None else "",
    }
    for what, text in left_out.items():
        findings += omissions.text_left_out(what, text, name)
    return Content(flow.blocks_of([*margins, *body]), findings=findings)


class _Reader:
    def __init__(self, package: Package) -> None:
        self.file = package.name
        self.styles = Styles(package)
        self.numbering = Numbering(package, self.styles)
        self.runs = Runs(self.styles)
        self.notes = {
            f"{kind} {note.get('id')}": note
            for kind in ("footnote", "endnote")
            for part in package.related(f"{kind}s")
            for note in part
        }
        self.pictures = 0
        self.hidden: list[str] = []
        self.waiting = Anchored()  # notes and boxes come after the paragraph or table that has them
        self.table_depth = 0

    def lines(self, container: Element, form: Block) -> list[Line]:
        lines: list[Line] = []
        for element in _children(container, "p", "tbl"):
            if element.tag == "p":
                lines += self._paragraph(element, form)
            else:
                lines += self._table(element, form)
            if not self.table_depth:
                lines += self._anchored(form)
        return lines

    def _anchored(self, form: Block) -> list[Line]:
        anchored, self.waiting = self.waiting, Anchored()
        self.pictures += anchored.pictures
        self.hidden += anchored.hidden
        lines: list[Line] = []
        for key, mark in anchored.notes:
            if (note := self.notes.pop(key, None)) is not None:
                pieces = [Piece(mark, Look(raised=True))]
                for paragraph in note.iter("p"):
                    styles = self.styles.of_paragraph(paragraph)
                    pieces += [Piece(" "), *self.runs.read(paragraph, styles, Anchored())]
                lines += flow.paragraph(pieces, self.file, Block("footnote"))
        for box in anchored.boxes:
            lines += self.lines(box, replace(form, aside=True))
        return lines

    def _paragraph(self, paragraph: Element, form: Block) -> list[Line]:
        styles = self.styles.of_paragraph(paragraph)
        owners = [paragraph, *styles]
        pieces = self.runs.read(paragraph, styles, self.waiting)
        first = next((piece for piece in pieces if piece.text.strip()), None)
        # Word does not count a paragraph that a tracked change has deleted.
        deleted = any(paragraph.find(f"pPr/rPr/{tag}") is not None for tag in ("del", "moveFrom"))
        marker, depth = self.numbering.marker(owners, counts=not deleted)
        form = _form(owners, form)
        if marker and (first or marker != "•"):
            deleted = deleted and (not first or is_deleted(pieces))
            look = first.look if first else look_of(styles)
            look = replace(look, struck=deleted, deleted=deleted, inserted=False, raised=False)
            pieces.insert(0, Piece(f"{marker} ", look))
            form = flow.numbered_form(marker, form, depth)
        return flow.paragraph(pieces, self.file, form)

    def _table(self, table: Element, form: Block) -> list[Line]:
        self.table_depth += 1
        rows = [
            [
                *[flow.Cell()] * min(whole(value(row, "trPr/gridBefore")), 100),
                *(
                    flow.Cell(self.lines(cell, form), whole(value(cell, "tcPr/gridSpan"), 1))
                    for cell in _children(row, "tc")
                ),
            ]
            for row in _children(table, "tr")
        ]
        self.table_depth -= 1
        if form.kind == "furniture":
            return [line for row in rows for cell in row for line in cell.lines]
        return flow.table(rows)


def _children(container: Element, *tags: str) -> Iterator[Element]:
    """Children with these tags, out of any content control or the like that wraps them."""
    for child in container:
        if child.tag in tags:
            yield child
        elif child.tag != "Fallback":
            yield from _children(child, *tags)


def _form(owners: Sequence[Element], form: Block) -> Block:
    style = (setting(owners[1:2], "name") or "").lower()
    if form.kind == "furniture" or re.fullmatch(r"toc \d", style):
        return flow.FURNITURE
    indent = setting(owners, "pPr/ind", "left") or setting(owners, "pPr/ind", "start")
    form = replace(
        form,
        centred=setting(owners, "pPr/jc") == "center",
        indent=round(max(whole(indent), 0) / _TWIPS_PER_EM, 1),
    )
    named = re.fullmatch(r"heading (\d)", style)
    rank = whole(setting(owners, "pPr/outlineLvl"), int(named[1]) - 1 if named else 9)
    # Authors give a rule a heading's style for the sake of its number.
    words = "".join(text.text or "" for text in owners[0].iter("t")).split()
    is_sentence = len(words) > 20 or (len(words) > 6 and words[-1].endswith("."))
    if 0 <= rank < _BODY_OUTLINE_LEVEL and not is_sentence:
        return replace(form, kind="heading", level=rank + 1)
    return form
