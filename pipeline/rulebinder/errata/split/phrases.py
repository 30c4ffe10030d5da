"""Loads the phrases of errata sheets, and finds the labels that entries give themselves."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

_DATA: dict[str, dict[str, list[str]]] = tomllib.loads(
    files(__package__).joinpath("phrases.toml").read_text("utf-8")
)


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any one of these phrases, as whole words in any case."""
    choice = "|".join(phrases).replace(" ?", r"\s?").replace(" ", r"\s{1,4}")
    return rf"(?i:(?<![^\W\d])(?:{choice})(?![^\W\d]))"


def phrase(name: str, table: str = "words") -> str:
    return any_of(_DATA[table][name])


@cache
def pattern(name: str, table: str = "words") -> re.Pattern[str]:
    return re.compile(phrase(name, table))


_LABELS = {name: re.compile(any_of(phrases)) for name, phrases in _DATA["labels"].items()}
_ONE = any_of(each for phrases in _DATA["labels"].values() for each in phrases)
_SEVERAL = rf"{_ONE}(?:\s?(?:[,/&]|{phrase('and')})\s?{_ONE}){{0,3}}"
BRACKETED_LABEL = re.compile(rf"[(\[]{_SEVERAL}\.?[)\]]")
LABEL = re.compile(rf"{BRACKETED_LABEL.pattern}|{_SEVERAL}(?=\s?:|\.\s|\s[-–—]|[–—])")


def label_names(text: str) -> list[str]:
    """The usual names of the labels in a match of `LABEL`, in their printed order."""
    found = [(m.start(), name) for name, label in _LABELS.items() if (m := label.search(text))]
    return [name for _, name in sorted(found)]
