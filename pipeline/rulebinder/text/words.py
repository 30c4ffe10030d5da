"""The words of a text, in the form in which two wordings are compared."""

import re
from functools import lru_cache
from typing import NamedTuple

from rulebinder.text.language import word_lists

# A sign belongs to its number, and 3-1, 1:2, 2.10, K-7 and 4+ are each one word.
_WORD = re.compile(
    r"(?:(?<![\w)])[-+±−–](?=\d))?[^\W_]+"
    r"(?:['’][^\W\d_]+|(?<=\d)[.:/,–−-](?=\d)[^\W_]+|(?<=\d)\.[A-Z](?:\.\d+)?\b|(?<=\b[^\W\d_])[-–]\d[^\W_]*)*"
    r"(?:%|(?<=\d)\+(?!\w))?|[<>≤≥=×&]"
)
_ALIKE = str.maketrans("’‘–−—", "''---")
_ENDING = re.compile(r"(?:'s|ies|ied|(?<=[xsh])es|(?<!s)s|ing|ed|e|y)$")
SMALL = frozenset(word_lists()["small"].split())
NEGATIONS = frozenset(word_lists()["negations"].split())
_VALUES: dict[str, str] = {
    word: str(value)
    for names in word_lists()["numbers"].values()
    for value, word in enumerate(names.split())
} | word_lists()["amounts"]
_SHORTEST_STEM = 3  # letters; shorter stems would make unrelated words equal


class WordSpan(NamedTuple):
    start: int
    end: int
    form: str  # without case, and with one kind of dash and apostrophe


@lru_cache(4096)
def words_in(text: str) -> tuple[WordSpan, ...]:
    return tuple(
        WordSpan(*found.span(), found[0].casefold().translate(_ALIKE))
        for found in _WORD.finditer(text)
    )


def forms(text: str) -> list[str]:
    return [word.form for word in words_in(text)]


def value_of(form: str) -> str | None:
    """What a word counts or codes: 3 for "three", "3rd" and "3". None for any other word."""
    if any(map(str.isdigit, form)):
        return re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", form)
    return _VALUES.get(form)


def cardinal(form: str) -> str | None:
    """The digits of an English number word, as in "Scenario Two"."""
    return _VALUES[form] if form in word_lists()["numbers"]["eng"].split() else None


@lru_cache(65536)
def stem(form: str) -> str:
    """The same for most forms of a word, such as "move", "moves" and "moving"."""
    if value := value_of(form):
        return value
    for _ in range(2):
        if len(shorter := _ENDING.sub("", form)) >= _SHORTEST_STEM:
            form = shorter
    return form[:-1] if len(form) > _SHORTEST_STEM and form[-1] == form[-2] else form


def stems(text: str) -> list[str]:
    """Those of the words that carry meaning."""
    return [stem(form) for form in forms(text) if form not in SMALL]


def values(text: str) -> list[str]:
    return [value for value in map(value_of, forms(text)) if value]
