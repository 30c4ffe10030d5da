"""A page as a browser shows it: nested boxes, whose text has its look and its place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rulebinder.read.characters import symbols
from rulebinder.read.html import unshown
from rulebinder.read.html.cascade import Cascade, Sheets, Style
from rulebinder.read.html.counters import Counters
from rulebinder.read.html.dom import Node, children, descendants, parse
from rulebinder.read.html.mathml import formula
from rulebinder.read.html.styles import (
    BODY,
    TABLE_PARTS,
    browser_style,
    leaves_gap,
    restyled,
    usual_display,
)
from rulebinder.read.html.visibility import Visibility, conceals
from rulebinder.read.lines.styled_text import StyledText, TextStyle
from rulebinder.read.markup.flow import check_depth
from rulebinder.read.markup.places import Places
from rulebinder.read.omissions import Omitted

SOFT_SPACE = StyledText(" ")  # white space that shows once at most
OFFSET = "data-source-offset"  # on a page that was made from another format
_SPACES = {
    "normal": re.compile(r"([ \t\r\n\f]{2,}|[\t\r\n\f]|^ | $)"),
    "pre-line": re.compile(r"([ \t]+)"),
}
_KEEPS_SPACES = ("pre", "pre-wrap", "break-spaces")
_STYLED_TABLE = {
    "table": "table",
    "table-row": "tr",
    "table-cell": "td",
    "table-row-group": "tbody",
}
_NOTE_MARK = re.compile(r"\[\d{1,3}\]")
_DROP_CAP = re.compile(r"[\"“‘«]?[^\W\d_]")
_FILE_NAME = re.compile(
    r"\.(?:gif|jpe?g|png|bmp)\b|\d bytes|^(?:image|picture|spacer|line)\d*$", re.I
)


@dataclass(slots=True)
class Box:
    tag: str
    node: Node
    style: Style = field(default_factory=dict)
    children: list["Box | StyledText"] = field(default_factory=list)
    marker: str = ""
    is_furniture: bool = False
    is_note: bool = False  # the game's text in the page's margin
    links: int = 0  # to other pages. These three leave its inner boxes out
    has_anchor: bool = False
    has_prose: bool = False  # letters outside those links


@dataclass(frozen=True, slots=True)
class _Context:
    """What an element hands down to its children."""

    box: Box
    look: TextStyle = BODY
    depth: int = 0
    white_space: str = "normal"
    list_type: str = "disc"
    visibility: Visibility = field(default_factory=Visibility)
    unseen: list[StyledText] | None = None  # the words of the hidden block that it is in
    is_link: bool = False
    is_row: bool = False  # a flex or grid container, which sets its children apart

    @property
    def is_visible(self) -> bool:
        return self.visibility.shows


class Layout:
    """Turns a page into nested boxes of styled text.

    `origin` is the text that places point into: the page, what it was made from, or None.
    """

    def __init__(
        self, source: str, file: str, origin: str | None, sheets: Sheets, omitted: Omitted
    ) -> None:
        document = parse(source)
        self.root = Box("html", document)
        self._omitted = omitted
        self.hidden_blocks: list[list[StyledText]] = []
        self._counters = Counters(omitted.numberings)
        self._source, self._file, self._is_origin = source, file, origin is source
        self._cascade, self._places = Cascade(document, sheets), Places(origin)
        self._unfolded = unshown.ids_with_controls(document)
        self._end_tags = set(re.findall(r"</([^\s<>]+)", source.lower()))
        # A stack of generators, because each unclosed <font> is one level more.
        pending = [self._inside(document, _Context(self.root))]
        while pending:
            if step := next(pending[-1], None):
                pending.append(self._element(*step))
            else:
                pending.pop()

    def _inside(self, node: Node, context: _Context) -> Iterator[tuple[Node, _Context]]:
        before = None
        for child in children(node):
            self._seek(child)
            if child.name == "#text":
                self._text(child.data, context)
            elif swallowed := unshown.swallowed_by(child, self._source):
                self._omitted.texts["hidden text"].append(swallowed)
            elif shadowed := unshown.shadow_text(child):
                self._omitted.texts["an embedded page"].append(shadowed)
            elif child.name[0] not in "#!" and not unshown.is_silent(child, before):
                yield child, context
                before = child

    def _seek(self, node: Node) -> None:
        if self._is_origin and node.origin_offset is not None:
            self._places.cursor = node.origin_offset
        elif node.name[0] not in "#!" and (node.attrs.get(OFFSET) or "").isdecimal():
            self._places.cursor = int(node.attrs[OFFSET][:9])

    def _element(self, node: Node, outer: _Context) -> Iterator[tuple[Node, _Context]]:
        style = browser_style(node) | self._cascade.style(node)
        if style.get("display") == "none":
            style["display"] = usual_display(node.name)
            if not unshown.can_be_unfolded(node, style, self._unfolded):
                self._hide(node, is_block=style["display"] != "inline")
                return
        self._counters.enter(node, style)
        context = self._context(node, style, outer)
        is_inline = context.box is outer.box
        self._gap(outer, is_inline and (outer.is_row or leaves_gap(style, "left")))
        self._open(node, style, context, is_inline)
        if not self._replaced(node, context):
            yield from self._inside(node, context)
        self._generated(node, "after", context)
        self._gap(outer, is_inline and (outer.is_row or leaves_gap(style, "right")), after=True)
        self._counters.leave(node)

    def _context(self, node: Node, style: Style, outer: _Context) -> _Context:
        display = style.get("display", "inline")
        box, look = outer.box, restyled(outer.look, node, style)
        # A floated number or initial stands on the first line of the text beside it.
        is_beside = "float" in style and usual_display(node.name) == "inline"
        is_inline = is_beside or display.startswith(
            ("inline", "contents", "ruby", "initial", "unset")
        )
        if node.name in TABLE_PARTS or not (is_inline or node.name in ("img", "math", "br")):
            tag = node.name if node.name in TABLE_PARTS else _STYLED_TABLE.get(display, node.name)
            box, look = Box(tag, node, style), replace(look, raised=False, lowered=False, lift=0.0)
            outer.box.children.append(box)
            check_depth(outer.depth + 1, self._file)
        address = (node.attrs.get("href") or "") if node.name == "a" else ""
        is_link = bool(address) and not address.startswith("#")
        box.links += is_link
        box.has_anchor |= bool(address)
        visibility = outer.visibility.inside(node, style, self._cascade.is_complete)
        if conceals(node, style) and not unshown.can_be_unfolded(node, style, self._unfolded):
            visibility = visibility._replace(is_concealed=True)
        unseen = outer.unseen if box is outer.box else None
        if box is not outer.box and not visibility.shows:
            self.hidden_blocks.append(unseen := [])
        return _Context(
            box,
            look,
            depth=outer.depth + (box is not outer.box),
            white_space=_inherited(style, "white-space", outer.white_space),
            list_type=_inherited(style, "list-style-type", outer.list_type),
            visibility=visibility,
            unseen=unseen,
            is_link=is_link or outer.is_link,
            is_row=display.endswith(("flex", "grid")),
        )

    def _open(self, node: Node, style: Style, context: _Context, is_inline: bool) -> None:
        """What stands before an element's own content."""
        if tag := unshown.wording_taken_for_tag(node, self._source, self._end_tags):
            self._text(tag, context)
        is_item = style.get("display") == "list-item"
        if is_item and context.is_visible:
            own = self._cascade.style(node, "marker")
            context.box.marker = (
                self._counters.content(node, own)
                if "content" in own
                else self._counters.marker(node, context.list_type)
            ).strip()
        before = self._cascade.style(node, "before")
        if not is_inline and (is_item or "counter" in before.get("content", "")):
            text = self._counters.content(node, before)
            context.box.marker = (
                f"{context.box.marker} {text}".strip() if context.is_visible else ""
            )
        else:
            self._generated(node, "before", context)

    def _generated(self, node: Node, part: str, context: _Context) -> None:
        style = self._cascade.style(node, part)
        if node.name == "q":
            style.setdefault("content", "open-quote" if part == "before" else "close-quote")
        elif node.name == "rt":  # a gloss above its word, written as in the other formats
            style.setdefault("content", '" ("' if part == "before" else '")"')
        text = self._counters.content(node, style)
        if text and not conceals(node, style) and style.get("visibility") != "hidden":
            look = restyled(context.look, node, style)
            is_apart = style.get("display", "inline") != "inline" or "float" in style
            self._gap(context, is_apart or leaves_gap(style, "left"))
            self._add(self._places.added(text.replace("\n", " "), look), context)
            self._gap(context, is_apart or leaves_gap(style, "right"))

    def _replaced(self, node: Node, context: _Context) -> bool:
        """Shows an element that is not drawn as its text, and says whether it is one."""
        shown = ""
        if node.name == "br":
            context.box.children.append(StyledText("\n"))
        elif node.name == "img":
            self._omitted.pictures += not _is_ornament(node)
            self._gap(context, True)
            shown = _stand_in(node)
        elif node.name == "math":
            shown = formula(node)
        elif node.name == "input":
            self._gap(context, True)
            shown = unshown.field_value(node)
        elif node.name in unshown.NOT_READ:
            self._omitted.pictures += node.name == "svg"
            self._omitted.texts[unshown.NOT_READ[node.name]].append(unshown.description(node))
            self._gap(context, True)
        else:
            return False
        self._add(self._places.added(shown, context.look), context)
        self._gap(context, node.name in ("img", "input"))
        return True

    def _text(self, text: str, context: _Context) -> None:
        if context.look.raised and _NOTE_MARK.fullmatch(text):  # [1] would pass for a reference
            text = text[1:-1]
        spaces = _SPACES.get(context.white_space, _SPACES["normal"])
        parts = [text] if context.white_space in _KEEPS_SPACES else spaces.split(text)
        for index, part in enumerate(parts):
            for piece in self._places.pieces(part, context.look):
                self._add(SOFT_SPACE if index % 2 else piece, context)

    def _add(self, piece: StyledText, context: _Context) -> None:
        if not piece.text:
            return
        if not context.is_visible:
            self._omitted.texts["hidden text"].append(piece.text)
            if context.unseen is not None:
                context.unseen.append(piece)
            piece = SOFT_SPACE
        elif context.look.font and piece is not SOFT_SPACE:
            piece = piece._replace(text=symbols(piece.text, context.look.font))
        context.box.children.append(piece)
        if not (context.box.has_prose or context.is_link):
            context.box.has_prose = any(map(str.isalpha, piece.text))

    def _gap(self, context: _Context, wanted: bool, after: bool = False) -> None:
        """Adds a space if one is `wanted`, but not after a drop cap, which is part of its word."""
        shown = context.box.children
        last = shown[-1] if shown else None
        opens = len(shown) < 2 or shown[-2] is SOFT_SPACE
        is_initial = (
            after and opens and isinstance(last, StyledText) and _DROP_CAP.fullmatch(last.text)
        )
        if wanted and not is_initial:
            shown.append(SOFT_SPACE)

    def _hide(self, node: Node, is_block: bool) -> None:
        pieces: list[StyledText] = []
        for each in descendants(node):
            if each.name == "#text" and not unshown.is_silent(each.parent, None):
                self._seek(each)
                pieces += [*self._places.pieces(each.data, BODY), StyledText(" ")]
        self._omitted.texts["hidden text"] += ["".join(piece.text for piece in pieces)]
        self.hidden_blocks += [pieces] if is_block else []


def _inherited(style: Style, name: str, outer: str) -> str:
    value = style.get(name, "inherit")
    return outer if value in ("inherit", "unset", "") else value


def _is_ornament(image: Node) -> bool:
    """A spacer, a bullet or a rule."""
    return any(re.fullmatch(r"1?\d", image.attrs.get(side) or "") for side in ("width", "height"))


def _stand_in(image: Node) -> str:
    """What a browser shows for a picture that it does not fetch, such as a die's face."""
    text = " ".join((image.attrs.get("alt") or "").split())
    is_bullet = "bullet" in f"{text} {image.attrs.get('src')}".lower() or text in ("*", "o")
    if is_bullet and _is_ornament(image):
        return "•"
    return "" if _FILE_NAME.search(text) else text
