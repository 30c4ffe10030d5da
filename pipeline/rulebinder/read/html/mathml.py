"""MathML on one line."""

import re

from rulebinder.read.html.dom import Node, children
from rulebinder.read.markup import formulas

_UNSHOWN = ("annotation", "annotation-xml", "mphantom", "#comment")
_INVISIBLE_OPERATOR = re.compile("[\u2061-\u2064]")


def formula(node: Node) -> str:
    if node.name == "#text":
        is_words = node.parent.name in ("mtext", "ms")
        return _INVISIBLE_OPERATOR.sub(formulas.APART, node.data if is_words else node.data.strip())
    if node.name in _UNSHOWN:
        return ""
    if node.name == "mtable":
        rows = (children(row) for row in children(node) if row.name[0] != "#")
        return formulas.matrix([formula(c) for c in row if c.name[0] != "#"] for row in rows)
    inner = [each for each in children(node) if each.name != "#text" or each.data.strip()]
    return _composed(node, [formula(each) for each in inner if each.name != "#comment"])


def _composed(node: Node, parts: list[str]) -> str:
    match node.name, parts:
        case "mfrac", [above, below] if re.fullmatch(
            "0[a-z]*", node.attrs.get("linethickness") or ""
        ):
            return formulas.matrix([[above], [below]])
        case "mfrac", [above, below]:
            return formulas.fraction(above, below)
        case "msup" | "mover", [base, above]:
            return formulas.scripts(base, above=above)
        case "msub" | "munder" | "msubsup" | "munderover", [base, *scripts] if len(scripts) < 3:
            return formulas.scripts(base, *scripts)
        case "msqrt", _:
            return formulas.root("".join(parts))
        case "mroot", [radicand, degree]:
            return formulas.root(radicand, degree)
        case "mfenced", _:
            opening, closing = node.attrs.get("open", "("), node.attrs.get("close", ")")
            return f"{opening or ''}{', '.join(parts)}{closing or ''}"
        case "math" | "mrow" | "mstyle" | "mtd" | "mi" | "mn" | "mo" | "mtext", _:
            return "".join(parts)
    return formulas.APART.join(["", *parts, ""])
