"""Web pages, as a browser shows them. Nothing that a page points to is fetched."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from rulebinder.model.block import Block, Content
from rulebinder.model.traced import Traced
from rulebinder.read import omissions
from rulebinder.read.html.boxes import SOFT_SPACE, Box, Layout
from rulebinder.read.html.cascade import Sheets
from rulebinder.read.html.dom import children, whole
from rulebinder.read.html.furniture import mark_furniture, role_of
from rulebinder.read.html.styles import HEADINGS, LISTS, PREFORMATTED
from rulebinder.read.lines.line import SourceLine
from rulebinder.read.lines.styled_text import StyledText, is_deleted
from rulebinder.read.markup import flow

_NOTE_ROLES = ("doc-footnote", "doc-endnote", "footnote", "endnote")
_NOTE_ID = re.compile(r"(?:ftn|edn|sdfootnote|sdendnote)\d+")
_WORD_LIST = re.compile(r"l\d+ level(\d)")
_ROW_GROUPS = ("thead", "tbody", "tfoot", "form")
_INDENT = 2.5  # ems, of a quotation or a list


def no_sheets(address: str) -> str:
    return ""


def read_html(source: str, name: str, sheets: Sheets = no_sheets) -> Content:
    omitted = omissions.Omitted()
    lines = html_lines(source, name, omitted, source, sheets, has_menus=True)
    return Content(flow.blocks_of(lines), decoded=source, findings=omitted.findings(name))


def html_lines(
    source: str,
    name: str,
    omitted: omissions.Omitted,
    origin: str | None = None,
    sheets: Sheets = no_sheets,
    has_menus: bool = False,
) -> list[SourceLine]:
    """`origin` is the text that places point into, and `omitted` is told what is left out."""
    try:
        layout = Layout(source, name, origin, sheets, omitted)
    except RecursionError:  # in a style sheet or a formula
        raise flow.too_deep(name) from None
    mark_furniture(layout.root, has_menus)
    lines = _Walker(name).lines(layout.root, flow.TEXT)
    for pieces in layout.hidden_blocks:
        lines += flow.paragraph(pieces, name, flow.FURNITURE)
    return lines


class _Walker:
    def __init__(self, file: str) -> None:
        self.file = file
        self.list_depth = 0
        self.waiting: list[Box] = []  # with a marker, whose text has not begun

    def lines(self, box: Box, form: Block) -> list[SourceLine]:
        outer, form = form, _form_inside(box, form)
        if box.marker and form.kind != "furniture":
            self.waiting.append(box)
        if box.tag == "table" and form.kind != "furniture":
            return self._table(box)
        if _is_row(box):
            return flow.laid_out(
                [flow.MarkupCell(self.lines(c, form)) for c in box.children if isinstance(c, Box)]
            )
        lines: list[SourceLine] = []
        pieces: list[StyledText] = []
        self.list_depth += box.tag in LISTS
        for child in box.children:
            if isinstance(child, StyledText):
                pieces.append(child)
            else:
                lines += self._paragraph(pieces, box, form)
                # A heading that is never closed ends with its own words.
                form = outer if lines and box.tag in HEADINGS else form
                lines += self.lines(child, form)
                pieces = []
        lines += self._paragraph(pieces, box, form)
        self.list_depth -= box.tag in LISTS
        if any(each is box for each in self.waiting):
            self.waiting = [each for each in self.waiting if each is not box]
            if box.style.get("display") != "list-item":  # such as a cell that holds only a counter
                lines += flow.paragraph([StyledText(box.marker)], self.file, form)
        return lines

    def _paragraph(self, pieces: list[StyledText], box: Box, form: Block) -> list[SourceLine]:
        first = next((piece for piece in pieces if piece.text.strip()), None)
        if first is None:
            return []
        shown = list(_collapsed(pieces))
        if self.waiting:
            numbers = [each.marker for each in self.waiting[:-1] if each.marker != "•"]
            marker = " ".join([*numbers, self.waiting[-1].marker])
            look = replace(first.look, raised=False, lowered=False, deleted=False, inserted=False)
            shown.insert(
                0,
                StyledText(
                    f"{marker} ",
                    first.look if is_deleted(pieces) else look,
                    first.start,
                    first.start,
                ),
            )
            if self.waiting[-1].style.get("display") == "list-item":
                form = flow.numbered_form(marker, form, max(self.list_depth, 1))
            self.waiting = []
        elif level := _WORD_LIST.match(box.style.get("mso-list", "")):
            form = flow.numbered_form(first.text.split()[0], form, int(level[1]))
        is_typed = form.kind == "text" and (box.tag in PREFORMATTED or form == flow.TEXT)
        return flow.paragraph(shown, self.file, None if is_typed else form)

    def _table(self, box: Box) -> list[SourceLine]:
        caption: list[SourceLine] = []
        rows: list[list[flow.MarkupCell]] = []
        loose = Box("tr", box.node)  # a table made by styles need have no rows
        for child in _ungrouped(box):
            if isinstance(child, Box) and child.tag == "tr":
                rows += (
                    [self._cells(loose), self._cells(child)]
                    if loose.children
                    else [self._cells(child)]
                )
                loose.children = []
            elif isinstance(child, Box) and child.tag == "caption":
                caption += self.lines(child, flow.TEXT)
            elif isinstance(child, Box) or child.text.strip() or loose.children:
                loose.children.append(child)
        rows += [self._cells(loose)] if loose.children else []
        title = Traced.of_words(flow.words_in(caption))
        return flow.table(rows, title, is_data=box.node.attrs.get("role") in ("table", "grid"))

    def _cells(self, row: Box) -> list[flow.MarkupCell]:
        if row.marker:
            self.waiting.append(row)
        cells = []
        for is_cell, group in groupby(
            row.children, lambda c: isinstance(c, Box) and c.tag in ("td", "th")
        ):
            parts = list(group)
            for cell in parts if is_cell else [Box("td", row.node, children=parts)]:
                if isinstance(cell, Box) and ((lines := self.lines(cell, flow.TEXT)) or is_cell):
                    spans = (whole(cell.node, name) or 1 for name in ("colspan", "rowspan"))
                    cells.append(flow.MarkupCell(lines, *spans))
        return cells


def _is_row(box: Box) -> bool:
    """Whether a style sets its boxes side by side, as for a rule and its hanging number."""
    has_text = any(isinstance(child, StyledText) and child.text.strip() for child in box.children)
    return box.style.get("display") in ("flex", "grid") and not has_text


def _ungrouped(table: Box) -> Iterator[Box | StyledText]:
    """A table's rows as a browser shows them: the head first and the foot last."""
    order = {"thead": -1, "tfoot": 1}
    for child in sorted(
        table.children, key=lambda c: order.get(c.tag, 0) if isinstance(c, Box) else 0
    ):
        if isinstance(child, Box) and child.tag in _ROW_GROUPS:
            yield from _ungrouped(child)
        else:
            yield child


def _collapsed(pieces: list[StyledText]) -> Iterator[StyledText]:
    before = "\n"
    for piece in pieces:
        if piece.text and not (piece is SOFT_SPACE and before in " \n"):
            yield piece._replace(text=piece.text.replace("\xa0", " "))
            before = piece.text[-1]


def _form_inside(box: Box, form: Block) -> Block:
    tag, attributes = box.tag, box.node.attrs or {}
    if box.is_furniture or form.kind == "furniture":
        return flow.FURNITURE
    if role_of(box) in _NOTE_ROLES or _NOTE_ID.fullmatch(attributes.get("id") or ""):
        return Block("footnote")
    if tag in HEADINGS:
        form = replace(form, kind="heading", level=int(tag[1]))
    if tag in ("blockquote", "dd", "ul", "ol"):
        form = replace(form, indent=form.indent + _INDENT)
    # A caption is centred under its picture, and is no heading for that.
    styled = (
        ""
        if any(child.name == "img" for child in children(box.node))
        else box.style.get("text-align")
    )
    alignment = styled or (attributes.get("align") or "").lower()
    if tag == "center" or (alignment == "center" and tag not in ("html", "body")):
        form = replace(form, centred=True)
    return replace(form, aside=True) if box.is_note or tag in ("aside", "figcaption") else form
