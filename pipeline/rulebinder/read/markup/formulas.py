"""An equation written on one line, so that it keeps its value.

Word's equations, its EQ fields and MathML all come through here.
"""

import re
from collections.abc import Iterable, Sequence

from rulebinder.read.lines.styled_text import LOWERED, RAISED, StyledText

APART = "\u2063"  # becomes a space if its neighbours would otherwise read as one number or word
_SINGLE = re.compile(r"\d+(?:[.,]\d+)?|[^\W\d]+|\([^()]*\)|.?")
_SMALL_NUMBER = re.compile(r"[-−+]?\d+|[-−+]", re.ASCII)
_TOUCHING = re.compile(rf"(?<=[\w)]){APART}+(?=[\w(√])")


def fraction(above: str, below: str) -> str:
    return f"{APART}{_grouped(above)}/{_grouped(below)}{APART}"


def scripts(base: str, below: str = "", above: str = "") -> str:
    """A base with an index, a power or both."""
    base = _grouped(base) if re.search(r"\w[-−+×*/ ]+\w", _plain(base)) else base
    return f"{base}{_script(below, LOWERED, '_')}{_script(above, RAISED, '^')}"


def root(radicand: str, degree: str = "") -> str:
    return f"{APART}{_script(degree, RAISED, '^')}√{_grouped(radicand)}{APART}"


def matrix(rows: Iterable[Iterable[str]]) -> str:
    return APART + "; ".join(", ".join(map(_plain, row)) for row in rows) + APART


def spaced(pieces: Sequence[StyledText]) -> list[StyledText]:
    """The pieces of a paragraph, with each APART settled."""
    settled = list(pieces)
    for index, piece in enumerate(pieces):
        if APART in piece.text:
            before = next((each.text[-1] for each in reversed(settled[:index]) if each.text), " ")
            after = next(
                (t[0] for each in pieces[index + 1 :] if (t := each.text.strip(APART))), " "
            )
            text = _TOUCHING.sub(" ", f"{before}{piece.text}{after}")[1:-1]
            settled[index] = piece._replace(text=text.replace(APART, ""))
    return settled


def _plain(text: str) -> str:
    return _TOUCHING.sub(" ", text).replace(APART, "").strip()


def _grouped(text: str) -> str:
    text = _plain(text)
    return text if _SINGLE.fullmatch(text) else f"({text})"


def _script(text: str, small: dict[int, int], sign: str) -> str:
    text = _plain(text)
    if not text or _SMALL_NUMBER.fullmatch(text):
        return text.translate(small)
    return f"{sign}{_grouped(text)}{APART}"
