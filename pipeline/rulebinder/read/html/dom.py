"""A page's tree, built as a browser builds it."""

import re
from collections.abc import Iterator
from typing import Any

from justhtml import Comment, JustHTML

Node = Any  # the library's documents, elements, texts and comments, told apart by `name`
_INSTRUCTION = re.compile(r"<(?:[!?]|/ )[^<>]*>")  # such as Word's <![if !supportLists]>
UNCLOSED = "\0"  # ends a comment that runs to the end of the page
_VERBATIM = ("script", "style", "textarea", "xmp", "plaintext")
_MOST_DIGITS = 7  # digits; a longer number is damage


def parse(source: str) -> Node:
    """A page's tree, less the comments that the library leaves as text when it tracks offsets."""
    page = JustHTML(source, sanitize=False, track_node_locations=True, scripting_enabled=False)
    for node in descendants(page.root):
        if node.name == "#text" and "<" in node.data and node.parent.name not in _VERBATIM:
            _end_at_open_comment(node, source)
            node.data = _INSTRUCTION.sub(lambda m: "" if m[0][:4] in source else m[0], node.data)
        elif node.name.endswith(":math"):  # XHTML may give MathML a prefix
            for each in (node, *descendants(node)):
                each.name = each.name.rpartition(":")[2]
    return page.root


def _end_at_open_comment(text: Node, source: str) -> None:
    start = source.find("<!--", text.origin_offset or 0) if "<!--" in text.data else -1
    if start >= 0 and source.find("-->", start) < 0:
        text.data, _, rest = text.data.partition("<!--")
        text.parent.append_child(Comment(data=rest + UNCLOSED))


def children(node: Node) -> list[Node]:
    return node.children or []


def descendants(node: Node) -> Iterator[Node]:
    """The nodes below, in order. It does not recurse, as each unclosed <font> adds a level."""
    pending = children(node)[::-1]
    while pending:
        yield (node := pending.pop())
        pending += reversed(children(node))


def text_in(node: Node) -> str:
    return "".join(each.data for each in descendants(node) if each.name == "#text")


def whole(node: Node, name: str) -> int | None:
    """An attribute that is a whole number."""
    value = (node.attrs.get(name) or "").strip()
    return (
        int(value) if value.removeprefix("-").isdecimal() and len(value) <= _MOST_DIGITS else None
    )
