"""Weighs how likely a reading is as words of the page's language."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from rulebinder.text.dictionary import word_counts
from rulebinder.text.language import COMMONEST
from rulebinder.text.word_classes import word_class

_ACCENTS = {"eng": "", "deu": "äöüß", "fra": "àâæçéèêëîïôœùûü"}
_UNKNOWN_COST = 5.0  # log odds; against a word that no list has
_EDGES = "\"'([{«‹)]}»›.,;:!?*"
_LETTERS = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_ROMAN = re.compile(r"L?X{0,3}(?:IX|IV|V?I{0,3})")
_SET_APART = re.compile(r" (?=[,;:?]\W*(?: |$))")
# What print seldom holds and misreading often gives, each with its cost in log odds.
_ODDITIES = [
    (re.compile(pattern), cost)
    for pattern, cost in [
        (r"[a-zà-ÿ][A-Z]", 2.0),
        (r"(?:^|[-(])/\d", 5.0),
        (r"^\W*l[-–]\d|^\W*1[VX]I*\W*$", 3.0),
        (r"\d[lIOo](?![a-z]{2})|(?<![A-Za-z]{2})[lIO]\d", 3.0),
        (r"[#+]-?[lIO](?![A-Za-z])|(?<![A-Za-z]{2})-[lIO](?![A-Za-z])|^\W*[lIO]-\d", 3.0),
        (r"[a-z]\d+[a-z]|\d[a-z]{3}", 2.0),
        (r"^\W*[lO]\W*$", 2.5),
        (r"[|\\_~^¦¬¨¯¸¢{}]", 3.0),
        (r"[.,:;][,:;]|[,:;]\.|(?<!\.)\.\.(?!\.)|^[.,:;]+[A-Za-z]|^[.'!]$", 3.0),
        (r"[a-z]{2}[.,:;!?][A-Za-z]{2}|[A-Za-z][,;]\d|[a-z]{2}[(\[]\d", 2.5),
        (r"^\"[^\"]*\*|[a-z]'\"|\"'[A-Za-z]", 2.0),
        (r"^[^']*[a-rt-z]'$", 1.0),
    ]
]
_RARE_COST = 2.5  # log odds; the most against a listed word, or an abbreviation
_COMMON_COUNT = 100_000  # uses in the word list; a commoner word costs nothing
_RARITY_WEIGHT = 0.3  # share of the log frequency; a rulebook's words are not the list's
_FOREIGN_ACCENT_COST = 2.5  # log odds; it is more often a speck
_LONE_I_COST = 1.5  # log odds; on a page with no other I, it is more often a 1
_LONE_LETTER_COST = 1.0  # log odds; against a small letter that is no word
_STOP_BEFORE_SMALL_COST = 5.5  # log odds; a sentence starts with a capital
_ABBREVIATION_COST = 3.0  # log odds; the same, after a short word
_MAX_ABBREVIATION = 4  # characters, with its stop
_COMMA_BEFORE_COMMON_COST = 3.5  # log odds; before a common word with a capital
_COMMA_BEFORE_NAME_COST = 0.7  # log odds; before another word with a capital
_STOP_AFTER_LEADING_COST = 3.0  # log odds; after a word that seldom ends a sentence
_COLON_BEFORE_SMALL_COST = 1.0  # log odds; it is more often a semicolon


def _unbroken(text: str, before: str, after: str) -> str:
    whole = before + text
    return whole[:-1] + after if re.search(r"[^\W\d]-$", whole) and after[:1].islower() else whole


class Lexicon:
    """Weighs the readings that an engine offers. It never proposes one."""

    def __init__(self, language: str, sure_words: Iterable[str]) -> None:
        self._listed = word_counts(language)
        self._common = COMMONEST.get(language, frozenset())
        self._leading = word_class("leading", language)
        self._accents = _ACCENTS.get(language)
        self._cost_of_shape, self._cost_of_word = cache(self._oddity), cache(self._rarity)
        self._seen = Counter(part.lower() for word in sure_words for part in _LETTERS.findall(word))

    def weight(self, text: str, before: str = "", after: str = "") -> float:
        """Log odds against `text`, from 0 down. `before` is the start of a broken word."""
        words = _SET_APART.sub("", text).split()
        cost = sum(map(self._cost_of_shape, words))
        cost += sum(map(self._cost_of_word, _LETTERS.findall(_unbroken(text, before, after))))
        cost += sum(map(self._stop_cost, words, [*words[1:], after]))
        return -cost

    def lacks(self, text: str, before: str = "", after: str = "") -> bool:
        """Whether it holds a word in small letters that neither the language nor the page has."""
        found = _LETTERS.findall(_unbroken(text, before, after))
        return any(word.islower() and self._rarity(word) >= _UNKNOWN_COST for word in found)

    def _oddity(self, word: str) -> float:
        cost = sum(cost for pattern, cost in _ODDITIES if pattern.search(word))
        if self._accents is not None and not word.isascii():
            foreign = (c for c in word.lower() if c.isalpha() and not c.isascii())
            cost += _FOREIGN_ACCENT_COST * sum(c not in self._accents for c in foreign)
        return cost

    def _rarity(self, word: str) -> float:
        lower = word.lower()
        if word == "I" and not self._seen["i"]:
            return _LONE_I_COST
        if len(word) == 1:
            return 0.0 if word.isupper() or lower in "aàxy" else _LONE_LETTER_COST
        if self._seen[lower] > 1 or lower == "etc" or _ROMAN.fullmatch(word) or not self._listed:
            return 0.0
        count = self._listed.get(lower) or self._listed.get(lower.rpartition("'")[2], 0)
        count = count if "'" not in lower or lower in self._listed else self._elided(lower)
        if count:
            return min(_RARE_COST, max(0.0, _RARITY_WEIGHT * math.log(_COMMON_COUNT / count)))
        return _RARE_COST if word.isupper() else _UNKNOWN_COST

    def _elided(self, word: str) -> int:
        """The count of the word in a possessive (unit's) or an elision (l'unité)."""
        head, _, tail = word.partition("'")
        if tail == "s":
            return self._listed.get(head, 0) or self._seen[head]
        return self._listed.get(tail, 0) if len(head) <= 2 and self._accents else 0

    def _stop_cost(self, word: str, after: str) -> float:
        """Log odds against the word's closing mark, given the word that follows."""
        following = after.lstrip(_EDGES)[:1]
        if word.endswith(".") and following.islower() and word.count(".") == 1:
            return (
                _STOP_BEFORE_SMALL_COST if len(word) > _MAX_ABBREVIATION else _ABBREVIATION_COST
            )  # a short word may be an abbreviation
        if word.endswith((",", ";")) and following.isupper() and after[1:2].islower():
            # A common word has a capital only where a sentence begins.
            return (
                _COMMA_BEFORE_COMMON_COST
                if after.lower() in self._common
                else _COMMA_BEFORE_NAME_COST
            )
        if word[-1] in ".:" and word[:-1] in self._leading:
            return _STOP_AFTER_LEADING_COST
        if word.endswith("!") and following.islower() and len(word) <= _MAX_ABBREVIATION:
            return _ABBREVIATION_COST  # after a code it is more often a 1
        if word.endswith(":") and following.islower():
            return _COLON_BEFORE_SMALL_COST
        return 0.0
