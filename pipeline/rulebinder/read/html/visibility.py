"""Whether an element's words can be seen, though it keeps its place and its number in a list."""

import re
from functools import lru_cache
from typing import NamedTuple

from tinycss2.color3 import RGBA, parse_color

from rulebinder.read.html.cascade import Style
from rulebinder.read.html.dom import Node
from rulebinder.read.html.styles import TABLE_PARTS

_FAINTEST = 0.05  # of full opacity; fainter ink cannot be read
_SLIT = 1.0  # pixels; a box or a type size that is no larger shows nothing
_OFF_SCREEN = -999.0  # pixels; a hanging number or a pulled box moves far less
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "em": 16, "rem": 16, "in": 96, "cm": 38, "%": 1, "vw": 13}
_QUANTITY = re.compile(r"([+-]?\d{0,9}\.?\d{1,9})([a-z%]*)")
_NO_AREA = re.compile(r"inset\((?:[5-9]\d|100)%\)|circle\(0(?:px|%)?[ )]")
_NO_SCALE = re.compile(r"scale[xy]?\(0(?:\.0+)?[,)]")
_RELATIVE_SIZE = re.compile(r"[\d.]+(?:em|ex|ch|%)|inherit|unset|smaller|larger")
_ALPHA = re.compile(r"\w+\((?:[^/]*/|(?:[^,]*,){3}) *([\d.]+%?) *\)|#(?:\w{3}(0)|\w{6}(00))")
_INK_ATTRIBUTES = {"font": "color", "body": "text"}
_UNSET = ("inherit", "unset", "currentcolor", "")
_NO_EFFECT = ("none", "0s", "auto", "initial", "unset", "")


class Visibility(NamedTuple):
    """What an element hands down. An inner element can undo all but `is_concealed`."""

    is_concealed: bool = False
    is_hidden: bool = False  # by the `visibility` property
    is_tiny: bool = False
    ink: str = ""
    ground: str = ""  # empty unless it is known to be one flat colour
    is_outlined: bool = False  # a shadow, a stroke or a background draws the letters

    @property
    def shows(self) -> bool:
        is_blank = _is_clear(self.ink) or _are_alike(self.ink, self.ground)
        return not (
            self.is_concealed
            or self.is_hidden
            or self.is_tiny
            or (is_blank and not self.is_outlined)
        )

    def inside(self, node: Node, style: Style, knows_grounds: bool) -> "Visibility":
        """`knows_grounds` is false when the file lacks a style sheet, which may paint any box."""
        stated, size = style.get("visibility", ""), style.get("font-size", "inherit")
        stays_tiny = _RELATIVE_SIZE.fullmatch(size) and not (
            node.name == "font" and "size" in node.attrs
        )
        ink = style.get("color") or node.attrs.get(_INK_ATTRIBUTES.get(node.name)) or ""
        is_link = node.name == "a" and "href" in node.attrs  # which has the browser's own colour
        is_page = node.name in ("html", "body")  # which is hidden only until its scripts have run
        return Visibility(
            self.is_concealed,
            self.is_hidden if stated in _UNSET or is_page else stated in ("hidden", "collapse"),
            _is_slit(size) or (self.is_tiny and bool(stays_tiny)),
            self.ink if ink in _UNSET and not (is_link and not ink) else ink,
            _ground(node, style, self.ground) if knows_grounds else "",
            self.is_outlined
            or _has_effect(style, "text-shadow", "-webkit-text-stroke")
            or "text" in (style.get("background-clip"), style.get("-webkit-background-clip")),
        )


def conceals(node: Node, style: Style) -> bool:
    """Whether it is see-through, clipped to nothing or moved off the screen, with all it holds."""
    is_placed = style.get("position") in ("absolute", "fixed")
    is_box = is_placed or "float" in style or style.get("display", "inline") != "inline"
    filtered = re.search(r"opacity\(([^)]*)\)", style.get("filter", ""))
    is_faint = _is_faint(style.get("opacity", "")) or (filtered and _is_faint(filtered[1]))
    is_shrunk = style.get("scale") == "0" or _NO_SCALE.search(style.get("transform", ""))
    is_shut = is_box and node.name not in TABLE_PARTS and _is_shut(style)
    if is_faint or is_shut or (is_box and is_shrunk) or _NO_AREA.match(style.get("clip-path", "")):
        return is_placed or not _makes_entrance(style, bool(is_faint))
    return (is_placed and _is_clipped(style)) or _is_off_screen(style, is_placed, is_box)


def _makes_entrance(style: Style, is_faint: bool) -> bool:
    """Whether a box in the flow is set to fade or slide in, as on scrolling or in an accordion."""
    motions = ("animation", "animation-name", "transition", "transition-property", "will-change")
    return _has_effect(style, *motions) or (is_faint and "translate" in style.get("transform", ""))


def _is_shut(style: Style) -> bool:
    overflows = " ".join(style.get(name, "") for name in ("overflow", "overflow-x", "overflow-y"))
    is_padded = any(_pixels(style.get(f"padding-{side}", "")) for side in ("top", "bottom"))
    sizes = ("width", "max-width", *(() if is_padded else ("height", "max-height")))
    is_slit = any(
        _is_slit(style.get(name, ""))
        and not _pixels(style.get(f"min-{name.removeprefix('max-')}", ""))
        for name in sizes
    )
    is_stretched = any(style.get(name, "0")[:1] not in "0n" for name in ("flex", "flex-grow"))
    is_cut = "hidden" in overflows or "clip" in overflows
    return (is_slit and is_cut and not is_stretched) or style.get("content-visibility") == "hidden"


def _is_clipped(style: Style) -> bool:
    edges = re.split(r"[ ,]+", style.get("clip", "").removeprefix("rect(").rstrip(") "))
    return len(edges) == 4 and all(map(_is_slit, edges))


def _is_off_screen(style: Style, is_placed: bool, is_box: bool) -> bool:
    moves = ["left", "top"] if is_placed or style.get("position") == "relative" else []
    moves += ["margin-left"] if is_placed else []
    # Words that are pushed out of a picture's box say what it shows, as its `alt` would.
    moves += ["text-indent"] if is_box and not _has_picture(style) else []
    return any((_pixels(style.get(name, "")) or 0) <= _OFF_SCREEN for name in moves)


def _ground(node: Node, style: Style, outer: str) -> str:
    stated = style.get("background-color") or node.attrs.get("bgcolor")
    if _has_picture(style) or "background" in node.attrs:
        return ""
    if stated and stated not in ("none", *_UNSET) and not _is_clear(stated):
        return str(stated)
    return outer if style.get("position", "static") == "static" else ""  # it may lie over anything


def _has_picture(style: Style) -> bool:
    painted = style.get("background-image", "")
    return "url(" in painted or "gradient(" in painted


def _has_effect(style: Style, *names: str) -> bool:
    return any(style.get(name, "") not in _NO_EFFECT for name in names)


@lru_cache(256)
def _are_alike(ink: str, ground: str) -> bool:
    if not (ink and ground):
        return False
    first, second = (parse_color(each) or parse_color(f"#{each}") for each in (ink, ground))
    return isinstance(first, RGBA) and first == second


@lru_cache(256)
def _is_clear(colour: str) -> bool:
    if alpha := _ALPHA.fullmatch(colour):
        return _is_faint(alpha[1] or alpha[2] or alpha[3])
    return colour == "transparent"


def _is_faint(opacity: str) -> bool:
    found = _QUANTITY.fullmatch(opacity.strip())
    return bool(found and float(found[1]) / (100 if found[2] == "%" else 1) < _FAINTEST)


def _is_slit(length: str) -> bool:
    pixels = _pixels(length)
    return pixels is not None and (pixels == 0 or (0 < pixels <= _SLIT and "%" not in length))


def _pixels(length: str) -> float | None:
    found = _QUANTITY.fullmatch(length)
    return float(found[1]) * _PIXELS[found[2]] if found and found[2] in _PIXELS else None
