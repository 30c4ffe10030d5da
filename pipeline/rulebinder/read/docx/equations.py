"""Word's equations, and the EQ fields that came before them, on one line."""

import re

from rulebinder.model.word import UNREADABLE
from rulebinder.read.markup import formulas
from rulebinder.read.markup.zipped import Element, value

_INNERMOST = re.compile(r"\\([a-z])((?:\s*\\[a-z]{2}\s*-?\d*(?:\\.)?)*)\s*\(([^()]*)\)", re.I)
# An EQ field's own brackets and commas are kept out of the way while its commands are read.
_GUARDED = str.maketrans("(),;", "\ue000\ue001\ue002\ue003")
_UNGUARDED = str.maketrans("\ue000\ue001\ue002\ue003", "(),;")
_PLAIN_BRACKETS = re.compile(r"\([^()\\]*\)")
_DEEPEST = 50  # levels; bounds the recursion


def equation(element: Element) -> str:
    def part(tag: str) -> str:
        return "".join(map(equation, element.iterfind(tag)))

    match element.tag:
        case "t":
            return element.text or ""
        case "del" | "moveFrom":
            return ""
        case "f" if value(element, "fPr/type") == "noBar":
            return formulas.matrix([[part("num")], [part("den")]])
        case "f":
            return formulas.fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            return formulas.scripts(part("e"), part("sub"), part("sup"))
        case "sPre":
            return formulas.APART + formulas.scripts("", part("sub"), part("sup")) + part("e")
        case "limLow" | "limUpp":
            return formulas.scripts(
                part("e"), **{"below" if "Low" in element.tag else "above": part("lim")}
            )
        case "rad":
            return formulas.root(part("e"), part("deg"))
        case "nary":
            sign = value(element, "naryPr/chr") or "∫"
            return f"{formulas.scripts(sign, part('sub'), part('sup'))} {part('e')}"
    return _sequence(element)


def _sequence(element: Element) -> str:
    if element.tag == "d":
        opening, between, closing = (
            usual if (stated := value(element, f"dPr/{name}Chr")) is None else stated
            for name, usual in (("beg", "("), ("sep", "|"), ("end", ")"))
        )
        return opening + (between or " ").join(map(equation, element.iterfind("e"))) + closing
    if element.tag == "m":
        return formulas.matrix(map(equation, row.iterfind("e")) for row in element.iterfind("mr"))
    if element.tag in ("eqArr", "oMathPara"):
        return formulas.matrix([equation(row)] for row in element if row.tag in ("e", "oMath"))
    if element.tag == "phant" and value(element, "phantPr/show") in ("0", "off", "false"):
        return ""
    is_run = element.tag in ("oMath", "r", "e", "num", "den", "sub", "sup", "deg", "lim", "ins")
    parts = filter(None, map(equation, element))
    return "".join(parts) if is_run else formulas.APART.join(parts)


def equation_field(code: str) -> str:
    """An EQ field, such as \\f(1,2), on one line. One that is not understood is unreadable."""
    code = re.sub(r"(?<!\\[lrb]c)\\([(),;])", lambda m: m[1].translate(_GUARDED), code.strip())
    for _ in range(_DEEPEST):
        code, count = _INNERMOST.subn(lambda m: _command(m).translate(_GUARDED), code)
        if not count:
            code = _PLAIN_BRACKETS.sub(lambda m: m[0].translate(_GUARDED), code, count=1)
    return UNREADABLE if "\\" in code else code.translate(_UNGUARDED)


def _command(match: re.Match[str]) -> str:
    options = match[2].lower()
    parts = [part.translate(_UNGUARDED) for part in match[3].split(";" if ";" in match[3] else ",")]
    match match[1].lower(), parts:
        case "f", [above, below]:
            return formulas.fraction(above, below)
        case "r", [*degree, radicand] if len(degree) < 2:
            return formulas.root(radicand, *degree)
        case "s", [text]:
            return (
                formulas.scripts("", text) if "\\do" in options else formulas.scripts("", "", text)
            )
        case "b", [text] if not options:
            return f"({text})"
        case (("x" | "l"), _):
            return formulas.matrix([parts])
    return "\\"
