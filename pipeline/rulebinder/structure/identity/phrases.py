"""The phrases of `phrases.toml`, and the pattern of a name."""

import tomllib
from importlib.resources import files
from typing import Any

from rulebinder.text.language import word_set

_DATA: dict[str, Any] = tomllib.loads(
    files(__package__).joinpath("phrases.toml").read_text("utf-8")
)
STATEMENTS: dict[str, float] = _DATA["statements"]
COMMON_WORDS = word_set(_DATA["common_words"])
# Each list of phrases as the alternatives of a pattern.
PHRASES = {name: "|".join(phrases) for name, phrases in _DATA["phrases"].items()}

_OPENERS = "It|This|Each|You|If|When|But|And|However|Because|Although"  # of sentences, not names
_TOKEN = rf"(?!(?:{_OPENERS})\b)(?:[A-ZÀ-Þ]|\d(?=\d))[\w'’!-]*"
LINK = r"(?:of|the|at|on|in|and|for|to|from|a|de|la|der|des|vs\.?|&)"
NAME = (
    rf"(?<![\w'’-])(?<!\w\.)(?-i:{_TOKEN}(?:[™®]?(?::| [-–])? (?:{LINK} ){{0,2}}{_TOKEN}){{0,7}})"
)
