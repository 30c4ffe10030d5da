"""Tag soup becomes a tree of block elements, whose text has its look and its offsets.

Library parsers give no offsets for text, and take each unclosed <font> for one more level.
"""

import re
from collections.abc import Container
from dataclasses import dataclass, field, replace
from html import unescape

from rulebinder.read.flow import check_depth
from rulebinder.read.pieces import Look, Piece
from rulebinder.read.text.wording import word_set

_TOKEN = re.compile(
    r"""<!--(?:.*?--!?>|[^>]*>)
    | <(?P<raw>script|style|xml|template|svg|select)\b[^<>]*(?<!/)>.*?(?:</(?P=raw)\s*>|\Z)
    | <[!?][^<>]*>
    | <(?P<close>/?)(?P<tag>[a-z][\w:-]*+)
        (?P<attributes>(?:=\s*+"[^"]{0,2000}+"(?=[\s/>])|[^<>])*+)>
    | (?P<entity>&(?:\#\d{1,7}|\#x[\da-f]{1,6}|[a-z]\w{1,30});?)
    | [^<&]+ | .""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)(?:\s*+=\s*+(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
HEADINGS = word_set("h1 h2 h3 h4 h5 h6")
LISTS = word_set("ul ol dl menu dir")
_CELLS = word_set("td th caption")
_BLOCKS = (
    HEADINGS
    | LISTS
    | _CELLS
    | word_set(
        """p div center blockquote pre li dt dd table tr title address article section main aside
        nav header footer figure figcaption form fieldset details summary"""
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
_LOOKS = {
    **dict.fromkeys(("b", "strong"), "font-weight:bold"),
    **dict.fromkeys(("i", "em", "cite"), "font-style:italic"),
    **dict.fromkeys(("s", "strike", "del"), "text-decoration:line-through"),
    "sup": "vertical-align:super",
}
_INLINE = word_set("font span big small ins u a") | set(_LOOKS)
_FONT_SIZES = (7.5, 10.0, 12.0, 13.5, 18.0, 24.0, 36.0)  # points, for size=1 to size=7
_BODY = Look(size=12.0)
_MOST_OPEN_INLINE = 50
SOFT_SPACE = Piece(" ")  # white space that shows once at most
_SPACES = re.compile(r"[ \t\r\n\f]+")


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element | Piece"] = field(default_factory=list)
    look: Look = _BODY


class Tree:
    def __init__(self, source: str, file: str) -> None:
        self.file = file
        self.root = Element("html")
        self.pictures = 0
        self._open = [self.root]
        self._inline: list[tuple[str, Look]] = []
        # Without a closing mark, each comment would be followed to the end of the file.
        last_closed = source.rfind("-->")
        source = source[: last_closed + 1] + source[last_closed + 1 :].replace("<!--", "<!..")
        for match in _TOKEN.finditer(source):
            if match["tag"] and match["close"]:
                self._end(match["tag"].lower())
            elif match["tag"]:
                self._start(match["tag"].lower(), _attributes(match["attributes"]))
            elif match["entity"]:
                self._add(Piece(unescape(match[0]), self._look, *match.span()))
            elif match[0] == "<" or not match[0].startswith("<"):
                self._text(match[0], match.start())

    @property
    def _look(self) -> Look:
        return self._inline[-1][1] if self._inline else self._open[-1].look

    def _add(self, piece: Piece) -> None:
        self._open[-1].children.append(piece._replace(text=piece.text.replace("\xa0", " ")))

    def _text(self, text: str, offset: int) -> None:
        children, start = self._open[-1].children, 0
        if not any(element.tag == "pre" for element in self._open):
            for space in _SPACES.finditer(text):
                if space[0] != " " or space.start() == 0:
                    children.append(self._piece(text, start, space.start(), offset))
                    children.append(SOFT_SPACE)
                    start = space.end()
        children.append(self._piece(text, start, len(text), offset))

    def _piece(self, text: str, start: int, end: int, offset: int) -> Piece:
        return Piece(text[start:end], self._look, offset + start, offset + end)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _BLOCKS or tag == "hr":
            self._start_block(tag, attributes)
        elif tag == "br":
            self._add(Piece("\n"))
        elif tag == "img":
            self.pictures += not _is_ornament(attributes)
            self._add(Piece(" "))
        elif tag in _INLINE:
            self._inline.append((tag, _restyled(self._look, tag, attributes)))
            del self._inline[:-_MOST_OPEN_INLINE]

    def _start_block(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _IMPLIED_ENDS:
            self._close(*_IMPLIED_ENDS[tag])
        current = self._open[-1].tag
        if current in ("p", "title") or (current in HEADINGS and tag != "center"):
            self._open.pop()
        if tag in ("td", "th") and self._open[-1].tag == "table":
            self._start_block("tr", {})
        if tag in _CELLS:
            self._inline.clear()
        element = Element(tag, attributes, look=_restyled(self._open[-1].look, tag, attributes))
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
            tags = [name for name, _ in self._inline]
            if tag in tags:
                del self._inline[len(tags) - 1 - tags[::-1].index(tag) :]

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


def _restyled(look: Look, tag: str, attributes: dict[str, str]) -> Look:
    style = f"{_LOOKS.get(tag, '')};{attributes.get('style', '')}"
    size = look.size or 12.0
    if stated := re.search(r"(?<![\w-])font-size:(\d{1,3}(?:\.\d{1,3})?)(pt|px)", style):
        size = float(stated[1]) * (0.75 if stated[2] == "px" else 1)
    elif tag == "font" and (step := re.fullmatch(r"([+-]?)\d", attributes.get("size", ""))):
        size = _FONT_SIZES[min(max(int(step[0]) + (3 if step[1] else 0), 1), 7) - 1]
    elif tag in ("big", "small"):
        size = size * 1.2 if tag == "big" else size / 1.2
    return replace(
        look,
        bold=look.bold or bool(re.search(r"(?<![\w-])font-weight:(?:bold|[6-9]00)", style)),
        italic=look.italic or "font-style:italic" in style,
        struck=look.struck or "line-through" in style,
        inserted=look.inserted or tag == "ins",
        raised=look.raised or "vertical-align:super" in style,
        size=size,
    )
