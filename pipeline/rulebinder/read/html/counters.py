"""The numbers and words that a style sheet adds to a page."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import tinycss2

from rulebinder.read.html.cascade import Style
from rulebinder.read.html.dom import Node, children, whole
from rulebinder.read.markup.counting import written

_ITEMS = "list-item"
_COUNTING = {
    **dict.fromkeys(("lower-alpha", "lower-latin"), "lowerAlphabet"),
    **dict.fromkeys(("upper-alpha", "upper-latin"), "upperAlphabet"),
    "lower-roman": "lowerRoman",
    "upper-roman": "upperRoman",
    "lower-greek": "greekAlphabet",
    "decimal": "decimal",
    "decimal-leading-zero": "decimalZero",
    "none": "none",
}
_BULLETS = ("disc", "circle", "square", "disclosure-open", "disclosure-closed", "initial")
_QUOTES = {"open-quote": "“", "close-quote": "”"}
_CHANGE = re.compile(r"([a-z_-][\w-]*)(?:\s+([-+]?\d{1,9}))?")
_ICON = re.compile("[\ue000-\uf8ff]")


@dataclass(slots=True)
class _CssCounter:
    value: int
    scope: Node  # it ends with this element
    step: int = 1
    maker: Node | None = None


class Counters:
    """A page's CSS and list counters. Give it the elements in order."""

    def __init__(self, unknown: set[str]) -> None:
        self._unknown = unknown  # ways of numbering that could not be followed
        self._open: dict[str, list[_CssCounter]] = defaultdict(list)

    def enter(self, node: Node, style: Style) -> None:
        if node.name in ("ol", "ul", "menu", "dir"):
            step = -1 if "reversed" in node.attrs else 1
            start = whole(node, "start")
            if start is None:
                start = 1 if step > 0 else sum(child.name == "li" for child in children(node))
            self._open[_ITEMS].append(_CssCounter(start - step, node, step, node))
        is_item = style.get("display") == _ITEMS
        if is_item and _ITEMS not in style.get("counter-increment", ""):
            counter = self._counter(_ITEMS, node.parent)
            counter.value += counter.step
        if is_item and (value := whole(node, "value")) is not None:
            self._counter(_ITEMS, node.parent).value = value
        self._change(style, node.parent, node)

    def leave(self, node: Node) -> None:
        for nested in self._open.values():
            while nested and nested[-1].scope is node:
                nested.pop()

    def marker(self, node: Node, kind: str) -> str:
        """What stands before a list item whose list-style-type is `kind`."""
        if kind[:1] in "\"'":
            return self.content(node, {"content": kind})
        number = self._written(self._counter(_ITEMS, node.parent).value, kind.lower())
        return number if number in ("", "•") else f"{number}."

    def content(self, node: Node, style: Style) -> str:
        """The words of a ::before, ::after or ::marker that has this style."""
        if style.get("content", "none") in ("none", "normal") or style.get("display") == "none":
            return ""
        self._change(style, node, None)
        parts = []
        for token in tinycss2.parse_component_value_list(style["content"]):
            if token == "/":  # the rest is for screen readers
                break
            parts.append(self._part(token, node))
        return _ICON.sub("", "".join(parts))

    def _change(self, style: Style, parent: Node, node: Node | None) -> None:
        for name, value in _changes(style.get("counter-reset", ""), 0):
            nested = self._open[name]
            last = nested[-1] if nested else None
            if last and (last.scope is node or (last.scope is parent and last.maker is not parent)):
                last.value = value  # it takes the place of its own, or of an earlier sibling's
            else:
                # Only a counter that stands inside no other holds for the siblings that follow.
                scope = node if nested and node is not None else parent
                nested.append(_CssCounter(value, scope, maker=node))
        for name, value in _changes(style.get("counter-increment", ""), 1):
            self._counter(name, parent).value += value
        for name, value in _changes(style.get("counter-set", ""), 0):
            self._counter(name, parent).value = value

    def _counter(self, name: str, scope: Node) -> _CssCounter:
        if not self._open[name]:
            self._open[name].append(_CssCounter(0, scope))
        return self._open[name][-1]

    def _part(self, token: Any, node: Node) -> str:
        if token.type == "string":
            return str(token.value)
        if token.type == "ident":
            return _QUOTES.get(token.lower_value, "")
        if token.type != "function" or token.lower_name == "url":
            return ""
        values = [each.value for each in token.arguments if each.type in ("ident", "string")]
        match token.lower_name, values:
            case "attr", [name, *_]:
                return node.attrs.get(name.lower()) or ""
            case "counter", [name, *kind]:
                return self._written(self._counter(name.lower(), node).value, *kind[:1])
            case "counters", [name, joint, *kind]:
                nested = self._open[name.lower()] or [self._counter(name.lower(), node)]
                return str(joint).join(self._written(each.value, *kind[:1]) for each in nested)
        self._unknown.add(token.serialize())
        return ""

    def _written(self, count: int, kind: str = "decimal") -> str:
        if kind in _BULLETS:
            return "•"
        if kind not in _COUNTING:
            self._unknown.add(kind)
        return written(count, _COUNTING.get(kind, "decimal"))


def _changes(declared: str, default: int) -> list[tuple[str, int]]:
    found = _CHANGE.findall(declared)
    return [(name, int(value) if value else default) for name, value in found if name != "none"]
