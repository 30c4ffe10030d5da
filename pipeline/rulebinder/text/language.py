"""The package's word lists, and the spaCy pipeline that is built from them."""

import tomllib
from functools import cache
from importlib.resources import files
from threading import Lock
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language

_LOADING = Lock()  # two threads would make two vocabularies, whose tokens do not mix


def read_data(name: str) -> str:
    return (files("rulebinder.text") / "data" / name).read_text(encoding="utf-8")


@cache
def word_lists() -> dict[str, Any]:
    return tomllib.loads(read_data("words.toml"))


def blank_pipeline() -> "Language":
    """spaCy's English rules, with no trained model. They serve German and French as well."""
    with _LOADING:
        return _load()


@cache
def _load() -> "Language":
    import spacy

    return spacy.blank("en")
