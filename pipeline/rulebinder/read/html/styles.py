"""How an element's words look and stand, by its tag and its style."""

import re
from dataclasses import replace

from rulebinder.read.characters import is_symbol_font
from rulebinder.read.html.cascade import Style
from rulebinder.read.html.dom import Node
from rulebinder.read.lines.styled_text import TextStyle
from rulebinder.read.markup.colours import stated_colour
from rulebinder.text.language import word_set

BODY = TextStyle(size=12.0)
HEADINGS = word_set("h1 h2 h3 h4 h5 h6")
LISTS = word_set("ul ol dl menu dir")
PREFORMATTED = word_set("pre xmp listing plaintext textarea")
TABLE_PARTS = word_set("table thead tbody tfoot tr td th caption")
_BLOCKS = word_set(
    """html body p div center blockquote dt dd hr title address article section main aside nav
    header footer hgroup search figure figcaption form fieldset details summary legend dialog
    noscript noframes noembed button"""
)
_BROWSER_STYLES: dict[str, Style] = {
    **{tag: {"display": "block"} for tag in _BLOCKS | HEADINGS | LISTS | TABLE_PARTS},
    **{tag: {"display": "block", "white-space": "pre"} for tag in PREFORMATTED},
    **{tag: {"display": "block", "list-style-type": "disc"} for tag in ("ul", "menu", "dir")},
    **{tag: {"font-weight": "bold"} for tag in ("b", "strong")},
    **{tag: {"font-style": "italic"} for tag in ("i", "em", "cite")},
    **{tag: {"text-decoration-line": "line-through"} for tag in ("s", "strike", "del")},
    "ol": {"display": "block", "list-style-type": "decimal"},
    "li": {"display": "list-item"},
}
_LIST_TYPES = {
    "a": "lower-alpha",
    "A": "upper-alpha",
    "i": "lower-roman",
    "I": "upper-roman",
    "1": "decimal",
    "none": "none",
}
_FONT_SIZES = (7.5, 10.0, 12.0, 13.5, 18.0, 24.0, 36.0)  # points, for size=1 to size=7
_NOTE_LINK = re.compile(r"#(?:_ftn|_edn|sdfootnote|sdendnote)")
_GAP = re.compile(r"(?:[3-9]|[1-9]\d+)(?:\.\d+)?p[xt]|(?:[1-9]|0?\.[2-9])[\d.]*(?:r?em|ch|cm|in)")
_LENGTH = re.compile(r"(-?)[0.]*[1-9][\d.]*(?:p[xt]|r?em|ex|%)")
_OFFSET = re.compile(r"(-?\d{0,4}\.?\d{1,6})(p[xt]|r?em|ex|%)")
_POINTS = {"px": 0.75, "pt": 1.0, "em": 12.0, "rem": 12.0, "ex": 6.0, "%": 0.12}
_SMALL = re.compile(r"0?\.\d+r?em|\d\d(?:\.\d+)?%|smaller|(?:x+-)?small|[5-9](?:\.\d+)?p[xt]")
_DEFAULT_SIZE = 12.0  # points; a browser's default
_POINTS_PER_PIXEL = 0.75  # fixed by CSS
_SIZE_STEP = 1.2  # ratio; what a browser gives <big>
_BASE_FONT = 3  # the step from which <font size="+1"> counts


def usual_display(tag: str) -> str:
    return _BROWSER_STYLES.get(tag, {}).get("display", "inline")


def browser_style(node: Node) -> Style:
    """What the page's own style starts from."""
    style, attributes = dict(_BROWSER_STYLES.get(node.name, {})), node.attrs
    if node.name in ("ol", "ul", "li") and attributes.get("type") in _LIST_TYPES:
        style["list-style-type"] = _LIST_TYPES[attributes["type"]]
    is_hidden = "hidden" in attributes and attributes["hidden"] != "until-found"
    if is_hidden or (node.name == "dialog" and "open" not in attributes):
        style["display"] = "none"
    return style


def restyled(look: TextStyle, node: Node, style: Style) -> TextStyle:
    tag = node.name
    if not (style or tag in ("font", "a", "ins", "big", "small", "sup", "sub")):
        return look
    weight, slant = style.get("font-weight", "inherit"), style.get("font-style", "inherit")
    font = style.get("font-family") or node.attrs.get("face") or ""
    font = font.partition(",")[0].strip("\"' ")
    shift = _shift(node, style)
    colour = style.get("color") or node.attrs.get("color")
    return replace(
        look,
        bold=look.bold if weight == "inherit" else bool(re.match(r"bold|[6-9]00", weight)),
        italic=look.italic if slant == "inherit" else slant != "normal",
        struck=look.struck or "line-through" in style.get("text-decoration-line", ""),
        colour=look.colour if tag == "a" else stated_colour(colour, look.colour),
        inserted=look.inserted or tag == "ins",
        deleted=look.deleted or tag == "del",
        raised=shift > 0 if shift else look.raised,
        lowered=shift < 0 if shift else look.lowered,
        lift=look.lift + _lift(style),
        size=_size(look.size or _DEFAULT_SIZE, node, style),
        font=(font if is_symbol_font(font) else "") if font else look.font,
    )


def leaves_gap(style: Style, side: str) -> bool:
    """Whether white stands to the "left" or "right" of an inline element."""
    is_box = style.get("display", "").startswith("inline-") or "float" in style
    widths = ["width", "min-width"] if is_box and side == "right" else []
    names = [f"margin-{side}", f"padding-{side}", *widths]
    is_placed = style.get("position") == "absolute" or style.get("float") == "right"
    return is_placed or any(_GAP.match(style.get(name, "")) for name in names)


def _shift(node: Node, style: Style) -> int:
    """1 for raised text, -1 for lowered, else 0. Style sheets often move <sup> by other means."""
    stated = style.get("font-variant-position") or style.get("vertical-align", "")
    if node.name == "sup" or stated == "super" or _NOTE_LINK.match(node.attrs.get("href") or ""):
        return 1
    if node.name == "sub" or stated == "sub":
        return -1
    length = _LENGTH.fullmatch(stated) if "font-size" in style else None
    return (-1 if length[1] else 1) if length else 0


def _lift(style: Style) -> float:
    """How many points the element is moved above its line."""

    def points(name: str) -> float:
        stated = _OFFSET.fullmatch(style.get(name, ""))
        return float(stated[1]) * _POINTS[stated[2]] if stated else 0.0

    if style.get("position") == "relative":
        return -points("top") or points("bottom")
    is_small = _SMALL.fullmatch(style.get("font-size", ""))
    if is_small and style.get("vertical-align") in ("top", "text-top"):
        return _POINTS["ex"]
    return points("vertical-align")


def _size(size: float, node: Node, style: Style) -> float:
    if stated := re.match(r"(\d{1,3}(?:\.\d{1,3})?)(pt|px)", style.get("font-size", "")):
        return float(stated[1]) * (_POINTS_PER_PIXEL if stated[2] == "px" else 1)
    if node.name == "font" and (step := re.fullmatch(r"([+-]?)\d", node.attrs.get("size") or "")):
        return _FONT_SIZES[
            min(max(int(step[0]) + (_BASE_FONT if step[1] else 0), 1), len(_FONT_SIZES)) - 1
        ]
    return size * {"big": _SIZE_STEP, "small": 1 / _SIZE_STEP}.get(node.name, 1)
