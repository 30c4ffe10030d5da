"""Loads the words with which errata ask for edits."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from rulebinder.errata.split.phrases import any_of

DATA: dict[str, dict[str, list[str]]] = tomllib.loads(
    files(__package__).joinpath("instructions.toml").read_text("utf-8")
)


def term(name: str) -> str:
    return any_of(DATA["words"][name])


@cache
def terms(name: str) -> re.Pattern[str]:
    return re.compile(term(name))


def any_in(table: str) -> str:
    """A pattern for any phrase of a table."""
    return any_of(phrase for phrases in DATA[table].values() for phrase in phrases)


@cache
def key_of(table: str, text: str) -> str:
    """The key under which a table lists this phrase."""
    return next(key for key, phrases in DATA[table].items() if re.fullmatch(any_of(phrases), text))
