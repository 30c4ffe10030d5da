"""The words that mark a number as a reference or as a quantity."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache

from rulebinder.link.language import read_data

_REACH = 60  # characters on either side of a number that are looked at
_WORD = re.compile(r"[^\W\d_]+(?:[-/.][^\W\d_]+)*\.?|\d+|§§|->|\S")


class Cue:
    """One list of `cues.toml`."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __contains__(self, word: str) -> bool:
        return word.lower() in _phrases(self._name)

    def ends(self, words: Sequence[str]) -> int:
        """How many of the last words form one of the phrases; 0 if none do."""
        sizes = range(min(3, len(words)), 0, -1)
        return next((size for size in sizes if "_".join(words[-size:]) in self), 0)

    def opens(self, words: Sequence[str]) -> bool:
        phrases = ("_".join(words[:size]) for size in (1, 2))
        return any(phrase in self or phrase.rstrip(".") in self for phrase in phrases)


SEE, TURN, NEAR, AFTER = Cue("see"), Cue("turn"), Cue("near"), Cue("after")
RULE, PARAGRAPH, PAGE = Cue("rule"), Cue("paragraph"), Cue("page")
TABLE, BOOK = Cue("table"), Cue("book")
LISTS, RANGES = Cue("lists"), Cue("ranges")
ARTICLES, OF, THIS = Cue("articles"), Cue("of"), Cue("this")
NOT_AFTER, UNITS = Cue("not_after"), Cue("units")


def words_before(text: str, offset: int) -> list[str]:
    """The words and signs before an offset, as far as the start of its line."""
    return _WORD.findall(text[max(0, offset - _REACH) : offset].rpartition("\n")[2])


def words_after(text: str, offset: int) -> list[str]:
    return _WORD.findall(text[offset : offset + _REACH].partition("\n")[0])


@cache
def part_synonyms() -> dict[str, str]:
    groups = tomllib.loads(read_data("cues.toml"))["same_parts"]
    return {word: group[0] for group in groups for word in group}


@cache
def _phrases(name: str) -> frozenset[str]:
    return frozenset(tomllib.loads(read_data("cues.toml"))[name].split())
