"""Tag soup becomes a tree of block elements, whose text has its look and its offsets.

Library parsers give no offsets for text, and take each unclosed <font> for one more level.
"""

import re
from collections.abc import Container
from dataclasses import dataclass, field, replace
from html import unescape
from typing import NamedTuple

from rulebinder.read.characters import symbols
from rulebinder.read.flow import check_depth
from rulebinder.read.html.styles import BODY, TAG_STYLES, StyleSheet, declared, leaves_gap, restyled
from rulebinder.read.pieces import Look, Piece
from rulebinder.read.text.wording import word_set

_TOKEN = re.compile(
    r"""<!--(?:.*?--!?>|[^>]*>)
    | <(?P<raw>script|style|xml|template|svg|select)(?=[\s>])[^<>]*(?<!/)>
        .*?(?:(?P<closed></(?P=raw)\s*>)|\Z)
    | <[!?][^<>]*>
    | <(?P<close>/?)(?P<tag>(?!d\d)[a-z][\w:-]*+)(?=[\s/>])
        (?P<attributes>(?:=\s*+"[^"]{0,2000}+"(?=[\s/>])|[^<>])*+)>
    | (?P<entity>&(?:\#\d{1,7}|\#x[\da-f]{1,6}|[a-z]\w{1,30});?)
    | [^<&]+ | .""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)(?:\s*+=\s*+(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
HEADINGS = word_set("h1 h2 h3 h4 h5 h6")
LISTS = word_set("ul ol dl menu dir")
PREFORMATTED = word_set("pre xmp listing plaintext textarea")
_CELLS = word_set("td th caption")
_BLOCKS = (
    HEADINGS
    | LISTS
    | PREFORMATTED
    | _CELLS
    | word_set(
        """p div center blockquote li dt dd table tr title address article section main aside
        nav header footer figure figcaption form fieldset details summary legend noscript button"""
    )
)
# Opening a tag closes an open one of the first set, looking no further out than the second.
_IMPLIED_ENDS = {
    "li": (word_set("li"), LISTS | _CELLS),
    "dt": (word_set("dt dd"), LISTS | _CELLS),
    "dd": (word_set("dt dd"), LISTS | _CELLS),
    "td": (_CELLS, word_set("table")),
    "th": (_CELLS, word_set("table")),
    "tr": (word_set("tr caption"), word_set("table")),
}
_INLINE = word_set("font span big small ins u a") | set(TAG_STYLES)
_MOST_OPEN_INLINE = 50
SOFT_SPACE = Piece(" ")  # white space that shows once at most
_SPACES = re.compile(r"[ \t\r\n\f]+")
_NOTE_MARK = re.compile(r"\[\d{1,3}\]")
_FILE_NAME = re.compile(
    r"\.(?:gif|jpe?g|png|bmp)\b|\d bytes|^(?:image|picture|spacer|line)\d*$", re.I
)


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element | Piece"] = field(default_factory=list)
    look: Look = BODY
    style: str = ""  # with what the style sheets say
    links: int = 0  # to other pages. These three leave its children out
    has_anchor: bool = False
    has_prose: bool = False  # letters outside those links


class _Inline(NamedTuple):
    tag: str
    look: Look
    leads_away: bool
    leaves_gap: bool


class Tree:
    """`offset` is where `source` begins in its file."""

    def __init__(self, source: str, file: str, offset: int = 0) -> None:
        self.file = file
        self.root = Element("html")
        self.pictures = 0
        self.hidden: list[str] = []
        self._sheet = StyleSheet()
        self._open = [self.root]
        self._inline: list[_Inline] = []
        # Without a closing mark, each comment would be followed to the end of the file.
        last_closed = source.rfind("-->")
        source = source[: last_closed + 1] + source[last_closed + 1 :].replace("<!--", "<!..")
        for match in _TOKEN.finditer(source):
            start, end = offset + match.start(), offset + match.end()
            if match["raw"]:
                self._raw(match["raw"].lower(), match[0], closed=bool(match["closed"]))
            elif match["tag"] and match["close"]:
                self._end(match["tag"].lower())
            elif match["tag"]:
                self._start(match["tag"].lower(), _attributes(match["attributes"]), start, end)
            elif match["entity"]:
                self._add(unescape(match[0]).replace("\xa0", " "), start, end)
            elif match[0] == "<" or not match[0].startswith("<"):
                self._text(match[0], start)

    @property
    def _look(self) -> Look:
        return self._inline[-1].look if self._inline else self._open[-1].look

    def _raw(self, tag: str, source: str, closed: bool) -> None:
        if not closed:  # it swallows the rest of the page, in a browser too
            self.hidden.append(source)
        elif tag == "style":
            self._sheet.read(source)
        self.pictures += tag == "svg"

    def _add(self, text: str, start: int, end: int) -> None:
        look, element = self._look, self._open[-1]
        if look.hidden:
            self.hidden.append(text)
            return
        element.children.append(Piece(symbols(text, look.font), look, start, end))
        if not (element.has_prose or (self._inline and self._inline[-1].leads_away)):
            element.has_prose = any(map(str.isalpha, text))

    def _text(self, text: str, offset: int) -> None:
        if self._look.raised and _NOTE_MARK.fullmatch(text):  # [1] would pass for a reference
            text, offset = text[1:-1], offset + 1
        start = 0
        if not any(element.tag in PREFORMATTED for element in self._open):
            for space in _SPACES.finditer(text):
                if space[0] != " " or space.start() == 0:
                    self._add(text[start : space.start()], offset + start, offset + space.start())
                    self._open[-1].children.append(SOFT_SPACE)
                    start = space.end()
        self._add(text[start:], offset + start, offset + len(text))

    def _start(self, tag: str, attributes: dict[str, str], start: int, end: int) -> None:
        if tag in _BLOCKS or tag == "hr":
            self._start_block(tag, attributes)
        elif tag == "br":
            self._open[-1].children.append(Piece("\n"))
        elif tag == "img":
            self.pictures += not _is_ornament(attributes)
            self._add(f" {_stand_in(attributes)} ".replace("  ", " "), start, end)
        elif tag in _INLINE:
            self._start_inline(tag, attributes)

    def _start_inline(self, tag: str, attributes: dict[str, str]) -> None:
        style = self._sheet.style(tag, attributes)
        look = restyled(self._look, tag, attributes, style)
        # A hidden block is left in: a script unfolds it, as with the answers of a FAQ.
        if declared(style, "display") == "none" and "mso-hide:screen" not in style:
            look = replace(look, hidden=True)
        address = attributes.get("href", "") if tag == "a" else ""
        is_link = bool(address) and not address.startswith("#")
        self._open[-1].links += is_link
        self._open[-1].has_anchor |= bool(address)
        leads_away = is_link or (tag != "a" and bool(self._inline) and self._inline[-1].leads_away)
        self._inline.append(_Inline(tag, look, leads_away, leaves_gap(style)))
        del self._inline[:-_MOST_OPEN_INLINE]

    def _start_block(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _IMPLIED_ENDS:
            self._close(*_IMPLIED_ENDS[tag])
        current = self._open[-1].tag
        if current in ("p", "title") or (current in HEADINGS and tag != "center"):
            self._open.pop()
        if tag in ("td", "th") and self._open[-1].tag == "table":
            self._start_block("tr", {"style": ""})
        if tag in _CELLS:
            self._inline.clear()
        style = self._sheet.style(tag, attributes)
        look = restyled(self._open[-1].look, tag, attributes, style)
        element = Element(tag, attributes, look=look, style=style)
        self._open[-1].children.append(element)
        if tag != "hr":
            self._open.append(element)
            check_depth(len(self._open), self.file)

    def _end(self, tag: str) -> None:
        if tag in _CELLS or tag in ("table", "tr"):
            self._inline.clear()
            self._close(_CELLS if tag in _CELLS else {tag}, () if tag == "table" else {"table"})
        elif tag in _BLOCKS:
            if not self._close(HEADINGS if tag in HEADINGS else {tag}, _CELLS) and tag == "p":
                self._open[-1].children.append(Element("p"))
        elif tag in _INLINE:
            tags = [each.tag for each in self._inline]
            if tag in tags:
                depth = len(tags) - 1 - tags[::-1].index(tag)
                if self._inline[depth].leaves_gap:
                    self._leave_gap()
                del self._inline[depth:]

    def _leave_gap(self) -> None:
        """After a hanging number. A drop cap is styled alike, and is part of its word."""
        children = self._open[-1].children
        last = children[-1] if children else None
        if isinstance(last, Piece) and not re.fullmatch(r"[\"“‘«]?[^\W\d_]", last.text):
            children.append(SOFT_SPACE)

    def _close(self, tags: Container[str], fence: Container[str]) -> bool:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag in tags:
                del self._open[depth:]
                return True
            if self._open[depth].tag in fence:
                break
        return False


def _attributes(text: str) -> dict[str, str]:
    found = _ATTRIBUTE.findall(text)
    attributes = {name.lower(): "".join(values) for name, *values in found}
    attributes["style"] = "".join(attributes.get("style", "").lower().split())
    return attributes


def _is_ornament(attributes: dict[str, str]) -> bool:
    """A spacer, a bullet or a rule."""
    return any(re.fullmatch(r"1?\d", attributes.get(side, "")) for side in ("width", "height"))


def _stand_in(attributes: dict[str, str]) -> str:
    """What a browser shows for a picture that it does not fetch, such as a die's face."""
    text = " ".join(unescape(attributes.get("alt", "")).split())
    is_bullet = "bullet" in f"{text} {attributes.get('src', '')}".lower() or text in ("*", "o")
    if is_bullet and _is_ornament(attributes):
        return "•"
    return "" if _FILE_NAME.search(text) else text
