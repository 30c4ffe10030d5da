"""Text becomes search terms. `assets/words.js` does the same in the browser."""

import re
import unicodedata
from functools import lru_cache

from rulebinder.search.settings import STOP_WORDS

_LETTERS = r"(?:[^\W_]|[\u0300-\u036f])+"
WORD = re.compile(rf"{_LETTERS}(?:(?:[-‐‑–'’]|(?<=[0-9])[./](?=[0-9])){_LETTERS})*")
_SPELT_OUT = str.maketrans(
    {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "’": "'", "‐": "-", "–": "-", "⁄": "/"}
)
_ENDINGS = [
    (re.compile(r"(?<=..)ie[sd]$"), "y"),
    (re.compile(r"(?<=.[^s])s$|(?<=eau)x$"), ""),
    (re.compile(r"(?<=...)(?:ing|ed|en)$"), ""),
    (re.compile(r"(?<=...)e$"), ""),
    (re.compile(r"(?<=..)([b-df-hj-np-tv-z])\1$"), r"\1"),
]


def fold(word: str) -> str:
    """Lower case, without accents and apostrophes."""
    bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word)).lower()
    return re.sub(r"^(?:[djlns]|qu)'|'s$|'", "", bare.translate(_SPELT_OUT))


def stem(word: str) -> str:
    """One form for a word's plural and tenses."""
    if not has_digit(word):
        for ending, replacement in _ENDINGS:
            word = ending.sub(replacement, word)
    return word


def has_digit(word: str) -> bool:
    return bool(re.search(r"[0-9]", word))


@lru_cache(maxsize=50_000)
def word_terms(word: str) -> tuple[str, ...]:
    """The whole word, then its parts: half-track is halftrack, half and track; K-7 is k7."""
    folded = fold(word)
    if "-" not in folded or re.fullmatch(r"[0-9-]+", folded):
        return (stem(folded),) if folded else ()
    whole = stem(folded.replace("-", ""))
    if re.fullmatch(r"[a-z]{1,2}-[0-9]+", folded):
        return (whole,)
    return (whole, *(stem(part) for part in folded.split("-") if part))


def terms(text: str) -> list[str]:
    return [term for word in WORD.findall(text) for term in word_terms(word)]


def telling_terms(text: str) -> list[str]:
    return [term for word in WORD.findall(text) for term in _telling(word)]


@lru_cache(maxsize=50_000)
def _telling(word: str) -> tuple[str, ...]:
    return () if fold(word) in STOP_WORDS else word_terms(word)


def phrase_of(text: str) -> str:
    """Every word's term between spaces, so that `in` finds one phrase in another."""
    return f" {' '.join(term for word in WORD.findall(text) for term in word_terms(word)[:1])} "


def number_key(number: str) -> str:
    """The same for 21 and 021, and for (4.5c) and 4.5.C; but 3-1 is not 3.1."""
    steps = re.findall(r"[a-z]+|[0-9]+|(?<=[0-9])[-/](?=[0-9])", fold(number))
    return re.sub(r"^((?:[a-z]+\.)?)0+(?=[0-9])", r"\1", ".".join(steps))


def loose_key(key: str) -> str:
    """Without the zeros that pad any step: 1.9.144 for 1.09.144. A book may have both."""
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", key)
