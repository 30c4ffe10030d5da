"""The phrases of errata, from the files in data/."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from rulebinder.text.words import forms, stem

_DATA: dict[str, dict[str, list[str]]] = {
    table: phrases
    for name in ("sheets", "instructions", "remarks")
    for table, phrases in tomllib.loads(
        files(__package__).joinpath("data", f"{name}.toml").read_text("utf-8")
    ).items()
}


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any one of these phrases, the longest first, as whole words in any case."""
    choice = "|".join(sorted(phrases, key=len, reverse=True))
    choice = choice.replace(" ?", r"\s?").replace(" ", r"\s{1,4}").replace("'", "['’]")
    return rf"(?i:(?:(?<![^\W\d])|(?=\W))(?:{choice})(?:(?![^\W\d])|(?<=\W)))"


def phrase(*names: str) -> str:
    """A pattern for the lists with these names, such as "sheet.title"."""
    lists = (_DATA[table][key] for table, key in (name.split(".") for name in names))
    return any_of(each for phrases in lists for each in phrases)


@cache
def pattern(*names: str) -> re.Pattern[str]:
    return re.compile(phrase(*names))


def says(text: str, *names: str) -> bool:
    return bool(pattern(*names).search(text))


def names_in(table: str) -> list[str]:
    return list(_DATA[table])


def first_name(text: str, table: str) -> str | None:
    """Which of a table's lists has the text's earliest phrase."""
    found = [(m.start(), n) for n in _DATA[table] if (m := pattern(f"{table}.{n}").search(text))]
    return min(found, key=lambda each: each[0])[1] if found else None


@cache
def stems_of(*names: str) -> frozenset[str]:
    """The stems in these lists of plain words, so that a word counts in any of its forms."""
    return frozenset(word for name in names for line in lines_of(name) for word in line)


@cache
def lines_of(name: str) -> list[list[str]]:
    table, key = name.split(".")
    return [[stem(form) for form in forms(line)] for line in _DATA[table][key]]


RULE_WORD = rf"(?:{phrase('sheet.rule')}|[§¶]{{1,2}})"
_ONE = phrase(*(f"label.{name}" for name in _DATA["label"]))
_SEVERAL = (
    rf"(?:{phrase('sheet.grade')}\s)?{_ONE}(?:\s?(?:[,/&]|{phrase('cue.and')})\s?{_ONE}){{0,3}}"
)
BRACKETED_LABEL = re.compile(rf"[(\[]{_SEVERAL}\.?[)\]]")
LABEL = re.compile(rf"{BRACKETED_LABEL.pattern}|{_SEVERAL}(?=\s?:|\.\s|\s[-–—]|[–—])")


def label_names(text: str) -> list[str]:
    """The usual names of the labels in a text, in their printed order."""
    found = [(m.start(), n) for n in _DATA["label"] if (m := pattern(f"label.{n}").search(text))]
    return [name for _, name in sorted(found)]
