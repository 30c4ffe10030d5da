"""Web pages, old ones above all. Nothing that a page points to is fetched."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rulebinder.model.block import Block, Content
from rulebinder.model.traced import Traced
from rulebinder.read import flow, omissions
from rulebinder.read.counting import written
from rulebinder.read.html.menus import mark_menus
from rulebinder.read.html.styles import declared
from rulebinder.read.html.tree import HEADINGS, LISTS, PREFORMATTED, SOFT_SPACE, Element, Tree
from rulebinder.read.pieces import Piece
from rulebinder.read.text.lines import Line

_FURNITURE = ("nav", "footer", "title", "noscript")
_FURNITURE_ROLES = ("navigation", "header", "footer")  # the last two are LibreOffice's
_NOTE_ID = re.compile(r"(?:ftn|edn|sdfootnote|sdendnote)\d+")
_WORD_LIST = re.compile(r"l\d+level(\d)")
_COUNTING = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_STYLE_NAMES = {"lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}
_INDENT = 2.5  # ems, of a quotation or a list


def read_html(source: str, name: str) -> Content:
    tree = Tree(source, name)
    mark_menus(tree.root)
    findings = omissions.pictures_left_out(tree.pictures, name)
    findings += omissions.text_left_out(
        "hidden text", " ".join(" ".join(tree.hidden).split()), name
    )
    blocks = flow.blocks_of(_Walker(name).lines(tree.root, flow.TEXT))
    return Content(blocks, decoded=source, findings=findings)


def html_lines(fragment: str, name: str, offset: int) -> list[Line]:
    """Part of a page that stands at `offset` in a file of another format."""
    return _Walker(name).lines(Tree(fragment, name, offset).root, flow.TEXT)


class _Walker:
    def __init__(self, file: str) -> None:
        self.file = file
        self.list_depth = 0
        self.marker = ""  # of a list item whose text has not begun

    def lines(self, element: Element, form: Block) -> list[Line]:
        form = _form_inside(element, form)
        if element.tag == "table" and form.kind != "furniture":
            return self._table(element, form)
        lines: list[Line] = []
        pieces: list[Piece] = []
        markers = _markers(element)
        self.list_depth += element.tag in LISTS
        for child in element.children:
            if isinstance(child, Piece):
                pieces.append(child)
                continue
            lines += self._paragraph(pieces, element, form)
            pieces = []
            if child.tag == "li" and form.kind != "furniture":
                self.marker = next(markers)
            lines += self.lines(child, form)
        lines += self._paragraph(pieces, element, form)
        self.list_depth -= element.tag in LISTS
        if element.tag == "li":
            self.marker = ""
        return lines

    def _paragraph(self, pieces: list[Piece], element: Element, form: Block) -> list[Line]:
        first = next((piece for piece in pieces if piece.text.strip()), None)
        if first is None:
            return []
        shown = list(_collapsed(pieces))
        if self.marker:
            shown.insert(0, Piece(f"{self.marker} ", first.look, first.start, first.start))
            form = flow.numbered_form(self.marker, form, max(self.list_depth, 1))
            self.marker = ""
        elif level := _WORD_LIST.match(declared(element.style, "mso-list")):
            form = flow.numbered_form(first.text.split()[0], form, int(level[1]))
        is_typed = element.tag in PREFORMATTED or form == flow.TEXT
        return flow.paragraph(shown, self.file, None if is_typed else form)

    def _table(self, element: Element, form: Block) -> list[Line]:
        strays: list[Element | Piece] = []  # browsers show these before the table
        caption: list[Line] = []
        rows: list[list[flow.Cell]] = []
        for child in _unwrapped(element):
            if isinstance(child, Element) and child.tag == "tr":
                rows.append([])
                for part in _unwrapped(child):
                    if isinstance(part, Element):
                        spans = (_whole(part, "colspan", 1), _whole(part, "rowspan", 1))
                        rows[-1].append(flow.Cell(self.lines(part, flow.TEXT), *spans))
                    else:
                        strays.append(part)
            elif isinstance(child, Element) and child.tag == "caption":
                caption += self.lines(child, flow.TEXT)
            else:
                strays.append(child)
        title = Traced.of_words(flow.words_in(caption))
        return self.lines(Element("div", children=strays), form) + flow.table(rows, title)


def _unwrapped(element: Element) -> Iterator[Element | Piece]:
    """A table's rows or a row's cells, out of any form that was put round them."""
    for child in element.children:
        if isinstance(child, Element) and child.tag == "form":
            yield from _unwrapped(child)
        else:
            yield child


def _collapsed(pieces: list[Piece]) -> Iterator[Piece]:
    before = "\n"
    for piece in pieces:
        if piece.text and not (piece is SOFT_SPACE and before in " \n"):
            yield piece
            before = piece.text[-1]


def _form_inside(element: Element, form: Block) -> Block:
    tag, attributes = element.tag, element.attributes
    role = attributes.get("role") or (tag == "div" and attributes.get("title"))
    if tag in _FURNITURE or form.kind == "furniture" or role in _FURNITURE_ROLES:
        return flow.FURNITURE
    if _NOTE_ID.fullmatch(attributes.get("id", "")):
        return Block("footnote")
    if tag in HEADINGS:
        form = replace(form, kind="heading", level=int(tag[1]))
    if tag in ("blockquote", "dd", "ul", "ol"):
        form = replace(form, indent=form.indent + _INDENT)
    alignment = declared(element.style, "text-align") or attributes.get("align", "").lower()
    if tag == "center" or alignment == "center":
        form = replace(form, centred=True)
    return replace(form, aside=True) if tag in ("aside", "figcaption") else form


def _markers(element: Element) -> Iterator[str]:
    """What a browser would print before each of this element's list items."""
    # A style sheet that takes the markers off usually draws its own, so only the element may.
    style = element.attributes.get("style", "")
    kind = next((v for name, v in _STYLE_NAMES.items() if name in element.style), None)
    counting = _COUNTING.get(kind or element.attributes.get("type", ""), "decimal")
    count = _whole(element, "start", 1)
    for child in element.children:
        if isinstance(child, Element) and child.tag == "li":
            count = _whole(child, "value", count)
            marker = f"{written(count, counting)}." if element.tag == "ol" else "•"
            yield "" if re.search("list-style(?:-type)?:none", style) else marker
            count += 1


def _whole(element: Element, name: str, default: int) -> int:
    value = element.attributes.get(name, "").strip()
    return int(value) if value.isdecimal() and len(value) < 7 else default
