"""The package's word lists, and which language a text is in."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

SUPPORTED = ("eng", "deu", "fra")


def read_data(name: str) -> str:
    return (files("rulebinder.text") / "data" / name).read_text(encoding="utf-8")


@cache
def word_lists() -> dict[str, Any]:
    return tomllib.loads(read_data("words.toml"))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


COMMONEST = {language: word_set(words) for language, words in word_lists()["commonest"].items()}


def likeliest_language(words: Iterable[str], among: Iterable[str] = SUPPORTED) -> str:
    """The language whose commonest words occur most. English if none occurs."""
    return _likeliest(Counter(map(str.lower, words)), among)[0]


def evident_language(words: Iterable[str], least_share: float) -> str | None:
    """The language whose commonest words are at least this share of all."""
    counts = Counter(map(str.lower, words))
    language, uses = _likeliest(counts, COMMONEST)
    return language if uses and uses >= least_share * counts.total() else None


def _likeliest(counts: Mapping[str, int], among: Iterable[str]) -> tuple[str, int]:
    uses = {language: sum(counts.get(w, 0) for w in COMMONEST[language]) for language in among}
    return max(uses.items(), key=lambda pair: pair[1])
