"""OpenDocument's styles and automatic numbering."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rulebinder.read.characters import is_symbol_font
from rulebinder.read.lines.styled_text import TextStyle
from rulebinder.read.markup.colours import stated_colour
from rulebinder.read.markup.counting import written
from rulebinder.read.markup.zipped import Element, whole

_LONGEST_CHAIN = 20  # styles based on one another; a longer chain is a loop
_COUNTING = {"a": "lower", "A": "upper", "i": "lowerRoman", "I": "upperRoman", "": "none"}
Properties = dict[str, str]
_LONGEST_PATTERN, _LONGEST_FORMAT = 100, 20  # characters; bounds what a damaged file can ask for


class OdfStyles:
    def __init__(self, parts: Sequence[Element]) -> None:
        """Each part's own automatic styles win over those of the parts before it."""
        self._styles = {
            (each.get("family"), each.get("name")): each
            for part in parts
            for each in part.iter("style", "default-style")
        }
        self.lists = {e.get("name"): e for part in parts for e in part.iter("list-style")}
        self.outline = next((e for part in parts for e in part.iter("outline-style")), None)

    def properties(self, family: str, name: str | None) -> Properties:
        """Those of a style, over those that it inherits."""
        found: Properties = {}
        for _ in range(_LONGEST_CHAIN):
            if (style := self._styles.get((family, name))) is None:
                break
            for owner in (style, *style):
                found = {str(key): str(value) for key, value in owner.items()} | found
            if name is None:
                break
            name = style.get("parent-style-name")
        return found


def restyled(look: TextStyle, properties: Properties) -> TextStyle:
    """`properties` are those of a paragraph or a span inside text that has `look`."""

    def holds(name: str, pattern: str, otherwise: bool) -> bool:
        return bool(re.match(pattern, properties[name])) if name in properties else otherwise

    size = re.fullmatch(r"(\d{1,3}(?:\.\d+)?)pt", properties.get("font-size", ""))
    font = properties.get("font-name", look.font).rstrip("0123456789")
    return replace(
        look,
        bold=holds("font-weight", "bold|[6-9]00", look.bold),
        italic=holds("font-style", "italic|oblique", look.italic),
        struck=look.deleted or holds("text-line-through-style", "(?!none)", look.struck),
        colour=stated_colour(properties.get("color"), look.colour),
        raised=holds("text-position", r"super|[1-9]\d", look.raised),
        lowered=holds("text-position", r"sub|-[1-9]\d*% (?!100)", look.lowered),
        size=float(size[1]) if size else look.size,
        font=font if is_symbol_font(font) else "",
    )


@dataclass(slots=True)
class Count:
    """The numbers reached at each level of a list, or of the headings."""

    style: Element | None
    reached: dict[int, int] = field(default_factory=dict)

    def next_marker(self, depth: int, start: str | None) -> str:
        level = self._level(depth)
        for above in range(1, depth):
            self.reached.setdefault(above, self._start(above))
        following = self.reached[depth] + 1 if depth in self.reached else self._start(depth)
        self.reached = {each: n for each, n in self.reached.items() if each < depth}
        self.reached[depth] = whole(start, following)
        if level is None or level.tag.endswith(("bullet", "image")):
            return "" if self.style is not None and self.style.tag == "outline-style" else "•"
        if pattern := level.get("num-list-format"):
            return re.sub(
                r"%(\d\d?)%", lambda m: self._number(int(m[1])), pattern[:_LONGEST_PATTERN]
            ).strip()
        shown = range(max(depth - whole(level.get("display-levels"), 1), 0) + 1, depth + 1)
        number = ".".join(filter(None, map(self._number, shown)))
        return f"{level.get('num-prefix', '')}{number}{level.get('num-suffix', '')}".strip()

    def _level(self, depth: int) -> Element | None:
        levels = () if self.style is None else self.style
        return next((each for each in levels if whole(each.get("level")) == depth), None)

    def _start(self, depth: int) -> int:
        level = self._level(depth)
        return 1 if level is None else whole(level.get("start-value"), 1)

    def _number(self, depth: int) -> str:
        level = self._level(depth)
        if level is None:
            return ""
        form = level.get("num-format", "")
        counting = _COUNTING.get(form, form[:_LONGEST_FORMAT])
        if form in ("a", "A"):
            counting += "Letter" if level.get("num-letter-sync") == "true" else "Alphabet"
        return written(self.reached.get(depth, 1), counting)
