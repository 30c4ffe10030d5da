"""Patterns for a label: a number with its word, sign or brackets, before or after its title."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rulebinder.model.block import Block
from rulebinder.structure import conventions
from rulebinder.structure.elements import Element
from rulebinder.text.numbers import COUNT, WRITTEN, steps

ORNAMENT = "•"  # stands for any bullet or row of dashes before a number
AFTER_TITLE = "…"  # stands for the brackets of any number that follows its title
_RUN_IN_TITLE = r"(?P<title>[^\W\d_][^\[\].:;]{1,70}?)"
_LINE_TITLE = r"(?P<title>[^\W\d_][^\[\];]{1,70}?)"
_PARTING = r" ?[-–—:,|/]{1,2} | ?[–—]| ?(?:[._·] ?){3,}| "  # between a title and its number
_ORNAMENT = r"(?:[•*=~-]{1,5} |[=~-]{2,5})(?=(?:[A-Z]{1,4}[-.]?|[0-9]+[-.])[0-9]|[0-9]+[A-Z(])"
_SIGN = r"[§¶#№]{1,2} ?"
_OPEN, _CLOSE = r"(?:[\[({<«]{1,2}?|[/|])", r"(?:[\])}>»]{1,2}?|(?<=\w)[/|])"
_WORD_AND_NUMBER = re.compile(rf"([^\W\d_a-z][^\W\d_]{{1,11}})\.? ({WRITTEN}|{COUNT})(?!\w)")
_FEWEST_USES = 4  # numbers after one word; so many show that it is the book's word for a rule

# A bare number that opens a line, in any usual brackets.
NUMBERED = re.compile(
    rf"\W{{0,3}}(?P<number>{WRITTEN}|{COUNT}(?=[.)\]]))\.?[\])}}J]?[.:]?(?:\s+|$)"
)


class LabelPatterns(NamedTuple):
    """The patterns for one book. Each has the groups `word`, `open`, `number` and `close`."""

    leading: re.Pattern[str]
    trailing: re.Pattern[str]  # with `title` and `label`
    ending: re.Pattern[str]  # the same, when the two are all the line
    marker: re.Pattern[str]  # a single count, as in an outline
    division_marker: re.Pattern[str]  # after a word such as "Part"
    trailing_marker: re.Pattern[str]


def opening_number(line: str) -> str:
    return match["number"] if (match := NUMBERED.match(line)) else ""


@lru_cache(8192)
def compound_number(line: str) -> str:
    """The number that opens a line, if it has more than one count and so names one rule."""
    number = opening_number(line)
    return number if number and len(steps(number)) > 1 else ""


def labels_of(elements: Sequence[Element]) -> LabelPatterns:
    return _labels(conventions.NUMBER_WORDS | _own_words(elements))


def _own_words(elements: Sequence[Element]) -> frozenset[str]:
    """Words such as "Law" that stand before numbers from one end of the book to the other."""
    uses: dict[str, dict[str, int]] = defaultdict(dict)
    plain = 0
    for at, element in enumerate(elements):
        if isinstance(element, Block) and element.kind in ("text", "heading", "item"):
            plain += bool(compound_number(element.text.text))
            if match := _WORD_AND_NUMBER.match(element.text.text):
                uses[match[1].casefold()].setdefault(match[2], at)
    return frozenset(
        word
        for word, places in uses.items()
        if len(places) >= max(_FEWEST_USES, plain) and word not in conventions.COUNTED_WORDS
        if 2 * (max(places.values()) - min(places.values())) >= len(elements)
    )


@lru_cache(8)
def _labels(words: frozenset[str]) -> LabelPatterns:
    word = _any_of(words)
    no_more = rf"(?!{COUNT}(?:[.:)\]]| [^\Wa-z]))"  # else the count is only a number's first

    def marker(word: str) -> re.Pattern[str]:
        return re.compile(
            rf"{word}(?P<open>{_OPEN}|{_SIGN}|\.(?=\d\d? [A-Z]))?(?P<number>{COUNT})"
            rf"(?P<close>\.?{_CLOSE}\.?|\.(?![0-9a-z]){no_more}|(?= +[^\Wa-z\d])|$"
            rf"|(?::|/| ?[–—]| -{{1,2}}){no_more}(?= *[A-Z][a-z ]| +[A-Z]))"
        )

    def trailing(number: str, title: str, end: str) -> re.Pattern[str]:
        return re.compile(
            rf"{title}(?:{_PARTING}|(?=[\[({{]))"
            rf"(?P<label>(?P<open>{_OPEN} ?)?{word}(?P<sign>{_SIGN})?(?P<number>{number})"
            rf"(?(open)\.? ?{_CLOSE}))(?P<close>[:.]?)(?={end})"
        )

    run_in = r"\s|$|[—–](?!\d)"
    return LabelPatterns(
        leading=re.compile(
            rf"(?P<outer>\[(?=[^\W\d]{{3}}))?{word}\*{{0,2}}(?P<open>{_OPEN} ?(?:{_SIGN})?|{_SIGN}"
            rf"|(?P<ornament>{_ORNAMENT}))?(?P<number>{WRITTEN})"
            rf"(?P<close>\.?(?: ?{_CLOSE})?[.:]?)(?:(?<=\]) \])?\*{{0,2}}"  # or "] ]"
            r"(?=\s|$|[—–|](?!\d)|[A-Z][A-Za-z])"
        ),
        trailing=trailing(WRITTEN, _RUN_IN_TITLE, run_in),
        ending=trailing(WRITTEN, _LINE_TITLE, "$"),
        marker=marker(word),
        division_marker=marker(_any_of(frozenset().union(*conventions.DIVISIONS))),
        trailing_marker=trailing(COUNT, _RUN_IN_TITLE, run_in),
    )


def _any_of(words: frozenset[str]) -> str:
    return rf"(?P<word>(?i:{'|'.join(sorted(words))})(?:\. *| +))?"


def bracket_of(match: re.Match[str]) -> str:
    """What opens a label: a word, a sign, a bracket or nothing."""
    if match.groupdict().get("ornament"):
        return ORNAMENT
    return (match["word"] or match["open"] or "").strip(". ").casefold()
