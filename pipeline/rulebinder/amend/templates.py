"""Finds the phrases of instructions in an entry whose quotations are masked."""

import re
from bisect import bisect_left, insort
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rulebinder.amend.locators import PLACE
from rulebinder.amend.quotes import CLOSE, HIDDEN, OPEN, QUOTE
from rulebinder.amend.vocabulary import DATA, any_in, term
from rulebinder.errata.split.phrases import phrase

_ABBREVIATIONS = ("p", "pp", "pg", "col", "para", "sent", "no", r"e\.g", r"i\.e")
_ABBREVIATION = "".join(rf"(?i:(?<!\b{short}))" for short in _ABBREVIATIONS)
# Sentences of an entry need no more care than this: they only part one instruction from the next.
BREAK = re.compile(
    rf"(?<!\.){_ABBREVIATION}[.!?][)\]]?\s+(?![a-z])|\n+|(?<={CLOSE})\.?\s+(?=[A-Z]|\d+\.\d)"
)
_FIGURES = r"[+–-]?[A-Za-z]{0,2}\d+(?:[./:–-]\d+){0,3}\w?"
_VALUE = rf"(?<![\w.+-])(?:{_FIGURES}|{any_in('counts')}|(?-i:[A-Z]{{1,3}}\d?))(?![\w/-]|\.\d)"
_BARE = rf"(?:[^.:;\n{OPEN}]|\.(?=\d)){{1,120}}?"
_PARTS = {
    "old": f"(?P<old>{QUOTE})",
    "new": f"(?P<new>{QUOTE})",
    "ahead": f"(?P<ahead>{QUOTE})",
    "old_value": f"(?P<old>{_VALUE})",
    "new_value": f"(?P<new>{_VALUE})",
    "old_bare": f"(?P<old>{_BARE})",
    "new_bare": f"(?P<new>{_BARE})",
    "place": PLACE,
    "wording": r"(?P<wording>)",
    "gap": rf"(?:[^.:!?\n{OPEN}{HIDDEN}]|\.(?=\w|\s\d|\s(?-i:[a-z]))|(?<=\d):(?=\d)){{0,90}}?",
    "filler": rf"(?:(?:{term('filler')}|{phrase('about')}):?\s?){{0,4}}",
    "start": r"(?:(?<=[.:;)]\s)|(?<=\n)|(?<=\s\s)|(?<=^\s)|^)",
    "end": r"(?=[.;]?\s{0,9}$|[.;]\s)",
}


class Phrase(NamedTuple):
    kind: str  # a key of [instructions]
    match: re.Match[str]


@cache
def _templates() -> list[tuple[str, re.Pattern[str]]]:
    def expand(template: str) -> str:
        spaced = template.replace(" ?", r"\s{0,4}").replace(" ", r"\s{1,4}")
        filled = re.sub(r"\{([a-z_]+)\}", lambda name: _PARTS.get(name[1]) or term(name[1]), spaced)
        return rf"(?<![^\W\d]){filled}"

    return [
        (kind, re.compile(expand(template), re.IGNORECASE))
        for kind, templates in DATA["instructions"].items()
        for template in templates
    ]


def find_phrases(masked: str) -> Iterator[Phrase]:
    """The phrases that do not overlap a better one, in order."""
    spans: list[tuple[int, int]] = []
    found: dict[int, Phrase] = {}
    for kind, template in _templates():
        for match in template.finditer(masked):
            start, end = match.span()
            at = bisect_left(spans, (end, 0))
            if not at or spans[at - 1][1] <= start:
                insort(spans, (start, end))
                found[start] = Phrase(kind, match)
    return (found[start] for start, _ in spans)
