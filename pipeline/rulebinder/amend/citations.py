"""The rule numbers that an entry names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulebinder.amend.vocabulary import term, terms
from rulebinder.errata.split.heads import NUMBER, NUMBERS, RULE_WORD
from rulebinder.errata.split.phrases import phrase

_NUMBER = re.compile(NUMBER)
_CITATION = re.compile(
    rf"(?:(?P<word>{RULE_WORD})\s?|(?P<see>{phrase('see')})\s|(?P<version>{term('version')})\s?)?"
    rf"(?P<open>[(\[])?(?P<numbers>{NUMBERS})"
)
_RANGE = re.compile(rf"\s?(?:[–-]|{phrase('through')})\s?")
_LAST_PART = re.compile(r"(.*?)(\d+)")
_LONGEST_RANGE = 12


class Citation(NamedTuple):
    start: int
    end: int
    numbers: list[str]
    cued: bool  # a word such as "rule" or "see", or a bracket, shows that it is one


def split_numbers(text: str) -> list[str]:
    """Each number of a list. A short range of siblings is spelt out."""
    numbers: list[str] = []
    end = 0
    for found in _NUMBER.finditer(text):
        if numbers and _RANGE.fullmatch(text, end, found.start()):
            numbers += _between(numbers[-1], found[0])
        numbers.append(found[0])
        end = found.end()
    return list(dict.fromkeys(numbers))


def _between(first: str, last: str) -> list[str]:
    low, high = _LAST_PART.fullmatch(first), _LAST_PART.fullmatch(last)
    if not low or not high or low[1] != high[1] or int(high[2]) - int(low[2]) > _LONGEST_RANGE:
        return []
    return [f"{low[1]}{n:0{len(low[2])}}" for n in range(int(low[2]) + 1, int(high[2]))]


def citations(text: str) -> Iterator[Citation]:
    for found in _CITATION.finditer(text):
        if found["version"] or terms("measure").match(text, found.end() + 1):
            continue
        numbers = split_numbers(found["numbers"])
        if not any(map(_looks_like_a_rule, numbers)):
            if not found["word"] or text[found.end() : found.end() + 1] == ")":
                continue
        else:
            numbers = [number for number in numbers if _looks_like_a_rule(number)]
        cued = bool(found["word"] or found["see"] or found["open"])
        yield Citation(found.start(), found.end(), numbers, cued)


def _looks_like_a_rule(number: str) -> bool:
    return bool(re.search(r"\w\.\w|^[a-z]\d{3}", number))
