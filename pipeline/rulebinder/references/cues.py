"""The words that mark a number as a reference or as a quantity."""

import re
import tomllib
from collections.abc import Sequence, Set
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from rulebinder.text import word_classes

_REACH = 60  # characters on either side of a number that are looked at
_WORD = re.compile(r"[^\W\d_]+(?:[-/.][^\W\d_]+)*\.?|\d+|§§|->|\S")


class Cue:
    """One list of words in a data file, with any that all stages share."""

    def __init__(self, name: str, file: str = "cues.toml", shared: Set[str] = frozenset()) -> None:
        self._name, self._file, self._shared = name, file, shared

    @cached_property
    def phrases(self) -> frozenset[str]:
        return frozenset(_data(self._file)[self._name].split()) | self._shared

    @cached_property
    def _last_words(self) -> frozenset[str]:
        return frozenset(phrase.rpartition("_")[2] for phrase in self.phrases)

    def __contains__(self, word: str) -> bool:
        return word.lower() in self.phrases

    def ends(self, words: Sequence[str]) -> int:
        """How many of the last words form one of the phrases; 0 if none do."""
        if not words or words[-1].lower() not in self._last_words:
            return 0
        sizes = range(min(3, len(words)), 0, -1)
        return next((size for size in sizes if "_".join(words[-size:]) in self), 0)

    def opens(self, words: Sequence[str]) -> bool:
        phrases = ("_".join(words[:size]) for size in (1, 2))
        return any(phrase in self or phrase.rstrip(".") in self for phrase in phrases)


SEE, TURN, NEAR, AFTER = Cue("see"), Cue("turn"), Cue("near"), Cue("after")
RULE, PARAGRAPH, PAGE = Cue("rule"), Cue("paragraph"), Cue("page")
TABLE, BOOK, DIVISION = Cue("table"), Cue("book"), Cue("division")
BOUND_BY, CALLED_RULE = Cue("bound_by"), Cue("called_rule")
TOLD, RELATED, GENERIC, SETS = Cue("told"), Cue("related"), Cue("generic"), Cue("sets")
LISTS = Cue("lists", shared=word_classes.AND | word_classes.OR)
RANGES = Cue("ranges", shared=word_classes.THROUGH)
ARTICLES = Cue("articles", shared=word_classes.ARTICLES)
SECTION, OF, THIS = Cue("section"), Cue("of"), Cue("this")
HEX = Cue("hex", "terms.toml")
NOT_AFTER, UNITS, BOOKLETS = Cue("not_after"), Cue("units"), Cue("booklets")


def words_before(text: str, offset: int) -> list[str]:
    """The words and signs before an offset, as far as the start of its line."""
    return _WORD.findall(text[max(0, offset - _REACH) : offset].rpartition("\n")[2])


def words_after(text: str, offset: int) -> list[str]:
    return _WORD.findall(text[offset : offset + _REACH].partition("\n")[0])


@cache
def part_synonyms() -> dict[str, str]:
    groups = _data("cues.toml")["same_parts"]
    return {word: group[0] for group in groups for word in group}


@cache
def _data(file: str) -> dict[str, Any]:
    return tomllib.loads(files("rulebinder.references").joinpath("data", file).read_text("utf-8"))
