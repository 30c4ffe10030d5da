"""Finds and compares wording, whatever its case, spacing, dashes and quotation marks."""

import re

from rapidfuzz import fuzz

from rulebinder.amend.wording import ELLIPSIS

Span = tuple[int, int]

_INITIALS = r"[^\W\d_](?:\.[^\W\d_])+\b"
_WORD = re.compile(rf"{_INITIALS}|(?:(?<![\w)])[+–−-](?=\d))?[^\W_]+(?:[.:/](?=\d)\d+)*")
_DASHES = str.maketrans("–−", "--")


def word_spans(text: str) -> list[Span]:
    return [found.span() for found in _WORD.finditer(text)]


def words(text: str) -> list[str]:
    """Words and numbers with their signs, in lower case. U.S. is the same word as US."""
    found: list[str] = _WORD.findall(text.translate(_DASHES).casefold())
    return [word if word[-1].isdigit() else word.replace(".", "") for word in found]


def stems(text: str) -> set[str]:
    """The beginnings of the longer words, which show what a text is about."""
    return {word[:5] for word in words(text) if len(word) > 3}


def likeness(first: str, second: str) -> float:
    """From 0 to 1: how much of their wording two texts share, in order."""
    return fuzz.ratio(words(first), words(second)) / 100


def occurrences(needle: str, text: str, within: Span | None = None) -> list[Span]:
    """Where these words stand, whole: 3 is not found in 3.5, 3-5 or +3."""
    pieces = re.findall(r"\w+|\S", needle)
    if not pieces:
        return []
    body = ""
    for before, piece in zip(["", *pieces], pieces, strict=False):
        gap = r"\s+" if before[-1:].isalnum() and piece[0].isalnum() else r"\s*"
        body += (gap if before else "") + _alike(piece)
    if pieces[0][0].isalnum():
        body = rf"(?<!\w)(?<!\w['’]){body}"
        body = rf"(?<![+–−-])(?<!\d[.,/:]){body}" if pieces[0][0].isdigit() else rf"(?<!\w-){body}"
    if pieces[-1][-1].isalnum():
        body += r"(?!\w|[.,/:–-]\d)" if pieces[-1][-1].isdigit() else r"(?!\w|-\w)"
    start, end = within or (0, len(text))
    return [found.span() for found in re.compile(body, re.IGNORECASE).finditer(text, start, end)]


def _alike(piece: str) -> str:
    for group in ("'‘’\"“”", "-–—−"):
        if piece in group:
            return f"[{re.escape(group)}]"
    return re.escape(piece)


def carries(text: str, wording: str) -> bool:
    """Whether a text has this wording, in which "..." stands for any words."""
    rest = f" {' '.join(words(text))} "
    pieces = [piece for piece in map(words, ELLIPSIS.split(wording)) if piece]
    for piece in pieces:
        _, found, rest = rest.partition(f" {' '.join(piece)} ")
        if not found:
            return False
        rest = f" {rest}"
    return bool(pieces)


def same_name(first: str, second: str) -> float:
    """From 0 to 1: how alike two titles are. A misprint costs little; another number, all."""
    ours, theirs = ([word for word in words(name) if word != "the"] for name in (first, second))
    if [word for word in ours if word.isdigit()] != [word for word in theirs if word.isdigit()]:
        return 0.0
    return fuzz.ratio(" ".join(ours), " ".join(theirs)) / 100 if ours else 0.0
