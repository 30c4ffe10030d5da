"""The hobby's words for what players say, from `synonyms.toml`."""

import tomllib
from functools import cache
from importlib.resources import files

from rulebinder.search.settings import STOP_WORDS
from rulebinder.search.words import WORD, fold, word_terms


@cache
def synonyms() -> dict[str, list[str]]:
    """For the terms of what is said, those of what may be printed. Spaces part the terms."""
    groups = tomllib.loads((files("rulebinder.search") / "synonyms.toml").read_text("utf-8"))
    meant: dict[str, set[str]] = {}
    for line in (line for lines in groups.values() for line in lines):
        said, _, printed = line.partition(":")
        for phrase in _phrases(said):
            meant.setdefault(phrase, set()).update(_phrases(printed or said) - {phrase})
    return {phrase: sorted(meant[phrase]) for phrase in sorted(meant)}


def _phrases(listed: str) -> set[str]:
    return {
        " ".join(word_terms(w)[0] for w in WORD.findall(phrase) if fold(w) not in STOP_WORDS)
        for phrase in listed.split(",")
    }
