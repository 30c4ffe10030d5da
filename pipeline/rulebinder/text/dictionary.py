"""pyspellchecker's word lists, read as data, which is quicker than starting its checker."""

import gzip
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from pydantic_core import from_json

_FILES = {"eng": "en", "deu": "de", "fra": "fr", "spa": "es"}


@cache
def word_counts(language: str) -> Mapping[str, int]:
    """Each word in lower case, with its frequency. Empty for a language that has no list."""
    if language not in _FILES:
        return {}
    counts: dict[str, int] = from_json(listing(language), cache_strings=False)  # quicker than json
    return counts


@cache
def listing(language: str) -> str:
    """The list as JSON, unparsed."""
    package = find_spec("spellchecker")
    assert package and package.origin
    packed = Path(package.origin).parent / "resources" / f"{_FILES[language]}.json.gz"
    return gzip.decompress(packed.read_bytes()).decode()
