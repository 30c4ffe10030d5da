"""How an element looks, by its tag, its attributes and the page's own style sheets."""

import re
from collections import defaultdict
from dataclasses import replace

from rulebinder.read.characters import is_symbol_font
from rulebinder.read.pieces import Look

TAG_STYLES = {
    **dict.fromkeys(("b", "strong"), "font-weight:bold"),
    **dict.fromkeys(("i", "em", "cite"), "font-style:italic"),
    **dict.fromkeys(("s", "strike", "del"), "text-decoration:line-through"),
    "sup": "vertical-align:super",
}
BODY = Look(size=12.0)
_FONT_SIZES = (7.5, 10.0, 12.0, 13.5, 18.0, 24.0, 36.0)  # points, for size=1 to size=7
_SIMPLE_SELECTOR = re.compile(r"[a-z\d]*(?:\.[\w-]+)?")
_NOT_RULES = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|<style[^<>]*>", re.DOTALL)
_NOTE_LINK = re.compile(r"#(?:_ftn|_edn|sdfootnote|sdendnote)")
_GAP = re.compile(r"(?:[3-9]|[1-9]\d+)(?:\.\d+)?p[xt]|(?:[1-9]|0?\.[2-9])[\d.]*(?:r?em|ch|cm|in)")
_LONGEST_STYLE = 2_000


class StyleSheet:
    """Only rules for a tag or a class are kept, which is all that word processors write."""

    def __init__(self) -> None:
        self._rules: dict[str, str] = defaultdict(str)

    def read(self, source: str) -> None:
        depth, selectors = 0, ""
        parts = re.split(r"([{}])", _NOT_RULES.sub("", source.lower()))
        for text, brace in zip(parts[::2], parts[1::2], strict=False):
            if brace == "{" and not depth:
                selectors = text.rpartition(";")[2]
            elif brace == "}" and depth == 1:
                style = "".join(text.split())[:_LONGEST_STYLE]
                for selector in map(str.strip, selectors.split(",")):
                    if selector and _SIMPLE_SELECTOR.fullmatch(selector):
                        self._rules[selector] = f"{style};{self._rules[selector]}"[:_LONGEST_STYLE]
            depth = max(0, depth + (1 if brace == "{" else -1))

    def style(self, tag: str, attributes: dict[str, str]) -> str:
        """All that applies, with the declaration that wins first."""
        classes = attributes.get("class", "").lower().split()[:20]
        selectors = [f"{each}.{name}" for each in (tag, "") for name in classes]
        sheet = [self._rules.get(selector, "") for selector in [*selectors, tag]]
        return ";".join(filter(None, [attributes["style"], *sheet, TAG_STYLES.get(tag)]))


def restyled(look: Look, tag: str, attributes: dict[str, str], style: str) -> Look:
    if not (style or tag in ("font", "a", "ins", "big", "small")):
        return look
    weight = declared(style, "font-weight")
    font = declared(style, "font-family") or attributes.get("face", "")
    font = font.partition(",")[0].strip("\"' ")
    is_note_mark = bool(_NOTE_LINK.match(attributes.get("href", "")))
    return replace(
        look,
        bold=bool(re.match(r"bold|[6-9]00", weight)) if weight else look.bold,
        italic=look.italic or declared(style, "font-style") == "italic",
        struck=look.struck or "line-through" in declared(style, "text-decoration"),
        inserted=look.inserted or tag == "ins",
        deleted=look.deleted or tag == "del",
        raised=look.raised or is_note_mark or declared(style, "vertical-align") == "super",
        size=_size(look.size or 12.0, tag, attributes, style),
        font=(font if is_symbol_font(font) else "") if font else look.font,
    )


def leaves_gap(style: str) -> bool:
    """Whether white follows an inline element that has no space after it."""
    is_box = declared(style, "display").startswith(("inline-", "block")) or declared(style, "float")
    sides = ["margin-right", "padding-right", *(["width", "min-width"] if is_box else [])]
    return any(_GAP.match(declared(style, side)) for side in sides)


def declared(style: str, name: str) -> str:
    start = f";{style}".find(f";{name}:")
    return "" if start < 0 else style[start + len(name) + 1 :].partition(";")[0]


def _size(size: float, tag: str, attributes: dict[str, str], style: str) -> float:
    if stated := re.match(r"(\d{1,3}(?:\.\d{1,3})?)(pt|px)", declared(style, "font-size")):
        return float(stated[1]) * (0.75 if stated[2] == "px" else 1)
    if tag == "font" and (step := re.fullmatch(r"([+-]?)\d", attributes.get("size", ""))):
        return _FONT_SIZES[min(max(int(step[0]) + (3 if step[1] else 0), 1), 7) - 1]
    return size * {"big": 1.2, "small": 1 / 1.2}.get(tag, 1)
