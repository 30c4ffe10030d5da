"""Weighs the evidence for each of a game's entries. `assets/rank.js` weighs it alike."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rulebinder.search.index import Index
from rulebinder.search.query import Query, readings
from rulebinder.search.settings import EVIDENCE, MEANING, OPTIONAL_WORDS, READINGS, WIDEST_GAP
from rulebinder.search.shard import SearchEntry, Shard
from rulebinder.search.words import has_digit, phrase_of, telling_terms, word_terms

PHRASE = 0.5  # a hit's `exact`, below that of any number
_OWN_WORDS = ("typed", "alias", "kindred")  # readings that are as good as the word itself


class Hit(NamedTuple):
    nth: int
    entry: SearchEntry
    exact: float
    """How directly the query's number or phrase names it; 0 if it does not."""
    odds: float
    """The sum of the evidence, in log odds."""
    terms: frozenset[str]
    has_all: bool
    """Whether it has every word of the query, and so is always listed."""


def by_rank(hit: Hit) -> tuple[float, float]:
    return -hit.exact, -round(hit.odds, 6)


@dataclass(slots=True)
class _Match:
    """What one entry has of the query's words."""

    strengths: dict[int, float] = field(default_factory=dict)
    """By the word's place, as its share of the whole query."""
    shares: dict[int, float] = field(default_factory=dict)
    """The same, however seldom the entry has it."""
    terms: dict[str, float] = field(default_factory=dict)
    """The entry's terms that matched, with the weights of their readings."""
    own: set[int] = field(default_factory=set)
    """The places of the words that it has as they were typed, or nearly."""
    pairs: float = 0


class Ranking:
    """One query against one game. The words are looked up once, and meaning can be added later."""

    def __init__(
        self,
        query: Query,
        shard: Shard,
        index: Index,
        is_word: Callable[[str], bool] = lambda word: False,
    ) -> None:
        self._query, self._shard = query, shard
        self._matches: dict[int, _Match] = defaultdict(_Match)
        find = cache(index.find)
        wholes = [word_terms(word)[0] for word in query.words]
        self._asked = {wholes[nth] for nth in query.counted}
        lacking = READINGS["lacking"] * index.rarity(1)
        rarities = {nth: find((wholes[nth],)).rarity or lacking for nth in query.counted}
        total = sum(rarities.values())
        unread = {nth for nth in rarities if has_digit(wholes[nth])}
        for reading in readings(query, shard, index, is_word):
            found, weight = find(tuple(reading.terms)), READINGS[reading.kind]
            # A common synonym says less than the rare word that was typed.
            is_same_word = reading.is_guess or reading.kind == "kindred"
            if reading.is_guess and found.strengths:
                unread.add(reading.first)
            for word in rarities.keys() & range(reading.first, reading.first + reading.size):
                rarity = rarities[word] if is_same_word else min(rarities[word], found.rarity)
                share = weight * rarity / total
                for nth, strength in found.strengths.items():
                    match = self._matches[nth]
                    match.strengths[word] = max(match.strengths.get(word, 0), share * strength)
                    match.shares[word] = max(match.shares.get(word, 0), share)
                    match.own.update([word] if reading.kind in _OWN_WORDS else [])
                    for term in reading.terms:
                        match.terms[term] = max(match.terms.get(term, 0), weight)
        for pair in pairwise(wholes):
            for nth, strength in find(pair).strengths.items():
                if nth in self._matches:
                    self._matches[nth].pairs += strength / (len(wholes) - 1)
        self._having_all = {n for n, m in self._matches.items() if len(m.own) == len(rarities)}
        # A model makes nothing of a number or a typo.
        self.legibility = 1 - len(unread) / len(rarities) if rarities and shard.english else 0

    def hits(
        self, similarities: Mapping[int, float], wanted: Callable[[SearchEntry], bool]
    ) -> list[Hit]:
        """Best first. `similarities` are the model's, for any of the entries by position."""
        places = (nth for nth, entry in enumerate(self._shard.entries) if wanted(entry))
        found = (self._hit(nth, similarities.get(nth)) for nth in places)
        hits = sorted(filter(None, found), key=by_rank)
        least = max((hit.odds for hit in hits), default=0) - WIDEST_GAP
        return [hit for hit in hits if hit.exact or hit.has_all or hit.odds >= least]

    def _hit(self, nth: int, similarity: float | None) -> Hit | None:
        query, entry = self._query, self._shard.entries[nth]
        match = self._matches.get(nth, _Match())
        exact: float = max((entry.keys.get(key, 0) for key in query.keys), default=0)
        title = telling_terms(entry.title) if match.terms else []
        named = sum(match.terms.get(term, 0) for term in title) / max(1, len(title))
        has_words = bool(named if entry.borrowed else match.terms)
        is_alike = (similarity or 0) * self.legibility >= MEANING["least"]
        if not (exact or has_words or is_alike):
            return None
        if not exact and self._has_phrase(entry, match):
            exact = PHRASE
        words = sum(match.strengths.values())
        meaning = MEANING["floor"] + MEANING["slope"] * words
        if similarity is not None:
            meaning += self.legibility * (similarity - meaning)
        share = sum(match.shares.values())
        title_says_it = (named * share) ** 2
        evidence = {
            "words": words,
            "sole": len(self._asked) > 1 and self._having_all == {nth},
            "pairs": match.pairs,
            "title": named,
            "topic": title_says_it,
            "standing": math.log(entry.weight),
            # A bare heading answers no question, but is the place to start on its subject.
            "borrowed": entry.borrowed * (not self._asked.issubset(title)) * (1 - title_says_it),
            "optional": entry.optional * OPTIONAL_WORDS.isdisjoint(query.words),
        }
        odds = MEANING["weight"] * meaning + sum(EVIDENCE[k] * v for k, v in evidence.items())
        return Hit(nth, entry, exact, odds, frozenset(match.terms), nth in self._having_all)

    def _has_phrase(self, entry: SearchEntry, match: _Match) -> bool:
        phrase = self._query.phrase
        if not phrase or match.terms.keys().isdisjoint(phrase.split()):
            return False
        texts = [entry.title] if entry.borrowed else [entry.title, entry.text]
        return any(phrase in phrase_of(text) for text in texts)
