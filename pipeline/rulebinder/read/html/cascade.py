"""Which declarations apply to each element, on a desktop's screen."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any
from urllib.parse import urljoin
from xml.etree import ElementTree

import cssselect2
import tinycss2

from rulebinder.model import limits
from rulebinder.read.html.dom import Node, children, descendants, text_in
from rulebinder.read.html.variables import Variables, substituted, with_own

Style = dict[str, str]
Sheets = Callable[[str], str]  # the style sheet at an address, if the file itself holds it
_Declarations = tuple[tuple[str, str, bool], ...]  # name, value, and whether it is !important

_SCREEN_WIDTH = 1280  # pixels; pages are read as a desktop shows them
_LONGEST_SELECTOR = 2_000  # characters; nesting can multiply its length at each level
_WIDTH_QUERY = re.compile(r"\((min|max)-(?:device-)?width: *(\d{1,5}(?:\.\d+)?)(px|r?em)\)")
_WITH_WORDING = ("content", "list-style", "list-style-type")
_LIST_POSITION = re.compile(r"\b(?:inside|outside)\b|url\([^)]*\)")
_EM = 16  # pixels; a browser's default


class Cascade:
    def __init__(self, root: Node, sheets: Sheets) -> None:
        self._sheets, self._fetched = sheets, set[str]()
        self._matcher = cssselect2.Matcher()
        self._has_rules = False
        self._variables: dict[int, Variables] = {}
        self.is_complete = True  # the file holds every style sheet that it names
        stated = [found for node in descendants(root) if (found := _sheet_in(node))]
        # A forum repeats one sheet in every post, and only its last place counts.
        for kind, text in reversed(dict.fromkeys(reversed(stated))):
            if kind == "link":
                self._import(text)
            else:
                self._add_sheet(text, "")
        self._matches = dict(self._matched(root)) if self._has_rules else {}

    def style(self, node: Node, part: str | None = None) -> Style:
        """What is declared for an element, or for its "before", "after" or "marker".

        An element must be asked about after its parent, whose variables it inherits.
        """
        found = [rule for *_, pseudo, rule in self._matches.get(id(node), ()) if pseudo == part]
        if not part and (own := node.attrs.get("style")):
            found.append(_inline(own))
        declared = sorted((each for rule in found for each in rule), key=lambda each: each[2])
        variables = with_own(
            self._variables.get(id(node if part else node.parent), {}),
            {name: value for name, value, _ in declared if name.startswith("--")},
        )
        if variables and not part:
            self._variables[id(node)] = variables
        style: Style = {}
        for name, stated, _ in declared:
            if name.startswith("--"):
                continue
            if value := substituted(stated, variables.get):
                style.update(_longhands(name, value if name in _WITH_WORDING else value.lower()))
            elif stated:  # a variable with no value still outranks the earlier declarations
                style.pop(name, None)
        return style

    def _import(self, address: str) -> None:
        if address not in self._fetched:
            self._fetched.add(address)
            source = self._sheets(address)
            self.is_complete &= bool(source)
            self._add_sheet(source, address)

    def _add_sheet(self, source: str, address: str) -> None:
        self._add_rules(tinycss2.parse_stylesheet(source, True, True), address)

    def _add_rules(self, rules: list[Any], address: str) -> None:
        for rule in rules:
            if rule.type == "qualified-rule":
                self._add_rule(tinycss2.serialize(rule.prelude), rule.content)
            elif rule.type == "at-rule":
                self._add_at_rule(rule, address)

    def _add_at_rule(self, rule: Any, address: str) -> None:
        keyword, condition = rule.lower_at_keyword, tinycss2.serialize(rule.prelude).strip()
        if keyword == "import":
            target = re.match(r"""(?:url\()?["']?([\w./:%?=&-]*)["']?\)?(.*)""", condition)
            if target and _is_for_screen(target[2]):
                self._import(urljoin(address, target[1]))
        elif rule.content and (
            (keyword == "media" and _is_for_screen(condition))
            or (keyword in ("layer", "supports") and not condition.startswith("not"))
        ):
            self._add_rules(tinycss2.parse_rule_list(rule.content, True, True), address)

    def _add_rule(self, selecting: str, content: Any) -> None:
        try:
            selectors = cssselect2.compile_selector_list(selecting)
        except cssselect2.SelectorError:
            return  # as a browser does
        declarations = _declarations(content)
        for selector in selectors:
            self._matcher.add_selector(selector, declarations)
            self._has_rules = True
        for inner in tinycss2.parse_blocks_contents(content, True, True):
            if inner.type == "qualified-rule" and len(selecting) < _LONGEST_SELECTOR:
                own = tinycss2.serialize(inner.prelude).split(",")
                nested = ",".join(each if "&" in each else f"& {each}" for each in own)
                self._add_rule(nested.replace("&", f":is({selecting})"), inner.content)

    def _matched(self, root: Node) -> Iterator[tuple[int, list[Any]]]:
        """Each element's matching rules. cssselect2 needs a copy of the tree as an ElementTree."""
        top = ElementTree.Element("document")
        originals: dict[ElementTree.Element, int] = {}
        pending = [(root, top, 0)]
        while pending:
            node, copy, depth = pending.pop()
            for child in children(node):
                if child.name == "#text":
                    copy.text = child.data  # for :empty
                elif child.name[0] not in "#!":
                    attributes = {name: value or "" for name, value in child.attrs.items()}
                    inner = ElementTree.SubElement(copy, child.name.lstrip("{"), attributes)
                    originals[inner] = id(child)
                    pending.append((child, inner if depth < limits.NESTING else copy, depth + 1))
        for element in cssselect2.ElementWrapper.from_html_root(top[0]).iter_subtree():
            yield originals[element.etree_element], self._matcher.match(element)


def _sheet_in(node: Node) -> tuple[str, str] | None:
    """The element's tag, with a style sheet or the address of one."""
    if node.name not in ("style", "link") or not _is_for_screen(node.attrs.get("media") or ""):
        return None
    if node.name == "style":
        return node.name, text_in(node)
    is_sheet = (node.attrs.get("rel") or "").lower() == "stylesheet"
    return (node.name, node.attrs.get("href") or "") if is_sheet else None


def _is_for_screen(media: str) -> bool:
    def holds(term: str) -> bool:
        if width := _WIDTH_QUERY.fullmatch(term):
            pixels = float(width[2]) * (1 if width[3] == "px" else _EM)
            return (pixels <= _SCREEN_WIDTH) == (width[1] == "min")
        return term in ("", "all", "screen", "only screen", "not print")

    queries = " ".join(media.lower().split()).split(",")
    return any(all(holds(term.strip()) for term in query.split(" and ")) for query in queries)


@lru_cache(maxsize=4096)
def _inline(style: str) -> _Declarations:
    return _declarations(style)


def _declarations(content: Any) -> _Declarations:
    found = []
    for each in tinycss2.parse_blocks_contents(content, True, True):
        if each.type == "declaration":
            name = each.name if each.name.startswith("--") else each.lower_name
            found.append((name, tinycss2.serialize(each.value).strip(), each.important))
    return tuple(found)


@lru_cache(maxsize=4096)
def _longhands(name: str, value: str) -> list[tuple[str, str]]:
    """A shorthand as those of its parts that bear on the text."""
    words = value.split()
    if name == "list-style":
        return [("list-style-type", _LIST_POSITION.sub("", value).strip() or "disc")]
    if name == "text-decoration":
        return [("text-decoration-line", value)]
    if name in ("margin", "padding") and words:
        right = words[min(len(words) - 1, 1)]
        bottom, left = words[2 if len(words) > 2 else 0], words[3] if len(words) > 3 else right
        sides = {"top": words[0], "right": right, "bottom": bottom, "left": left}
        return [(f"{name}-{side}", width) for side, width in sides.items()]
    if name == "background":
        return [("background-color", value), ("background-image", value)]
    if name == "font" and (
        parts := re.fullmatch(r"(.*?)([\d.]{1,9}(?:p[tx]|r?em|%)|^0(?=[/ ]))\S* (.+)", value)
    ):
        weight = re.search(r"bold|[1-9]00", parts[1])
        return [
            ("font-weight", weight[0] if weight else "normal"),
            ("font-style", "italic" if "italic" in parts[1] else "normal"),
            ("font-size", parts[2]),
            ("font-family", parts[3]),
        ]
    return [(name, value)]
