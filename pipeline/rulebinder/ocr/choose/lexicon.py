"""How likely a reading is as a word of the page's language."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from rulebinder.read.languages import COMMONEST
from rulebinder.text.dictionary import word_counts

# Words that seldom end a sentence.
_LEADING = {"eng": "a an the of and or see if than", "deu": "der die und", "fra": "le la les et"}
_ACCENTS = {"eng": "", "deu": "äöüß", "fra": "àâæçéèêëîïôœùûü"}
_UNKNOWN = 5.0  # log odds against a word that no list has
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
        (r"[a-z]{2}[.,:;!?][A-Za-z]{2}|[A-Za-z][,;]\d", 2.5),
        (r"^\"[^\"]*\*|[a-z]'\"|\"'[A-Za-z]", 2.0),
        (r"^[^']*[a-rt-z]'$", 1.0),
    ]
]


def _unbroken(text: str, before: str, after: str) -> str:
    whole = before + text
    return whole[:-1] + after if re.search(r"[^\W\d]-$", whole) and after[:1].islower() else whole


class Lexicon:
    """It only weighs readings that an engine offers, and never makes one up."""

    def __init__(self, language: str, sure_words: Iterable[str]) -> None:
        self._listed = word_counts(language)
        self._common = COMMONEST.get(language, frozenset())
        self._leading = set(_LEADING.get(language, "").split())
        self._accents = _ACCENTS.get(language)
        self._seen = Counter(part.lower() for word in sure_words for part in _LETTERS.findall(word))

    def weight(self, text: str, before: str = "", after: str = "") -> float:
        """Log odds against `text`, from 0 down. `before` is the start of a broken word."""
        words = _SET_APART.sub("", text).split()
        cost = sum(map(self._oddity, words))
        cost += sum(map(self._rarity, _LETTERS.findall(_unbroken(text, before, after))))
        cost += sum(map(self._stop_cost, words, [*words[1:], after]))
        return -cost

    def lacks(self, text: str, before: str = "", after: str = "") -> bool:
        """Whether it holds a word in small letters that neither the language nor the page has."""
        found = _LETTERS.findall(_unbroken(text, before, after))
        return any(word.islower() and self._rarity(word) >= _UNKNOWN for word in found)

    def _oddity(self, word: str) -> float:
        cost = sum(cost for pattern, cost in _ODDITIES if pattern.search(word))
        if self._accents is not None and not word.isascii():
            foreign = (c for c in word.lower() if c.isalpha() and not c.isascii())
            cost += 2.5 * sum(c not in self._accents for c in foreign)
        return cost

    def _rarity(self, word: str) -> float:
        lower = word.lower()
        if word == "I" and not self._seen["i"]:
            return 1.5
        if len(word) == 1:
            return 0.0 if word.isupper() or lower in "aàxy" else 1.0
        if self._seen[lower] > 1 or lower == "etc" or _ROMAN.fullmatch(word) or not self._listed:
            return 0.0
        count = self._listed.get(lower) or self._listed.get(lower.rpartition("'")[2], 0)
        count = count if "'" not in lower or lower in self._listed else self._elided(lower)
        if count:
            return min(2.5, max(0.0, 0.3 * math.log(100_000 / count)))
        return 2.5 if word.isupper() else _UNKNOWN

    def _elided(self, word: str) -> int:
        """The count of the word in a possessive (unit's) or an elision (l'unité)."""
        head, _, tail = word.partition("'")
        if tail == "s":
            return self._listed.get(head, 0) or self._seen[head]
        return self._listed.get(tail, 0) if len(head) <= 2 and self._accents else 0

    def _stop_cost(self, word: str, after: str) -> float:
        """A full stop and a comma differ by a pixel or two, but not in what follows them."""
        following = after.lstrip(_EDGES)[:1]
        if word.endswith(".") and following.islower() and word.count(".") == 1:
            return 5.5 if len(word) > 4 else 3.0  # a short word may be an abbreviation
        if word.endswith((",", ";")) and following.isupper() and after[1:2].islower():
            # A common word has a capital only where a sentence begins.
            return 3.5 if after.lower() in self._common else 0.7
        if word[-1] in ".:" and word[:-1] in self._leading:
            return 3.0
        if word.endswith(":") and following.islower():
            return 1.0
        return 0.0
