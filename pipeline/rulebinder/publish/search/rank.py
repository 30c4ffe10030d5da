"""Ranks one game's entries for a query. `assets/rank.js` does the same in the browser."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rulebinder.publish.search.index import Index, Match
from rulebinder.publish.search.query import Query, Reading, readings
from rulebinder.publish.search.settings import BONUSES, WEIGHTS
from rulebinder.publish.search.shard import Entry, Shard
from rulebinder.publish.search.words import telling_terms, terms, word_terms


class Hit(NamedTuple):
    entry: Entry
    exact: int
    """How directly the query's number names it; 0 if it does not."""
    score: float
    terms: frozenset[str]


class Ranker:
    def __init__(self, shard: Shard) -> None:
        self._shard = shard
        self._index = Index(shard.entries)
        self._sequences: dict[int, str] = {}

    def hits(self, query: Query) -> Iterator[Hit]:
        """Entries with the query's number, or with at least half of its words."""
        best: dict[int, dict[int, Match]] = defaultdict(dict)
        for reading in readings(query, self._index.has, self._shard.aliases):
            for nth, match in self._matches(reading).items():
                for word in range(reading.first, reading.first + reading.size):
                    earlier = best[nth].get(word, Match(0, frozenset()))
                    best[nth][word] = Match(
                        max(earlier.score, match.score), earlier.terms | match.terms
                    )
        # A guess in a game that lacks the word must not outrank the word in another game.
        has_all = all(self._index.has(word_terms(word)[0]) for word in query.words)
        trust = 1 if has_all else WEIGHTS["lacking"]
        for nth, entry in enumerate(self._shard.entries):
            exact = max((entry.keys.get(key, 0) for key in query.keys), default=0)
            matches = [best[nth][word] for word in sorted(best.get(nth, {}))]
            share = len(matches) / max(1, len(query.words))
            matched = frozenset().union(*(match.terms for match in matches))
            is_its_own = not entry.borrowed or not matched.isdisjoint(terms(entry.title))
            if exact or (share >= 0.5 and is_its_own):
                score = sum(match.score for match in matches) * share**3 * entry.weight * trust
                yield Hit(entry, exact, score * self._bonus(nth, matches, matched, share), matched)

    def _matches(self, reading: Reading) -> dict[int, Match]:
        if not reading.terms or (
            len(reading.terms) > 1 and not all(map(self._index.has, reading.terms))
        ):
            return {}
        found = [self._index.find(term, reading.prefix, reading.typos) for term in reading.terms]
        phrase = f" {' '.join(reading.terms)} "
        return {
            nth: Match(
                reading.weight * sum(each[nth].score for each in found) / len(found),
                frozenset().union(*(each[nth].terms for each in found)),
            )
            for nth in found[0]
            if len(found) == 1
            or (all(nth in each for each in found) and phrase in self._sequence(nth))
        }

    def _bonus(
        self, nth: int, matches: list[Match], matched: frozenset[str], share: float
    ) -> float:
        """For words that stand together, and for a title that says little else."""
        together = sum(
            left.terms == right.terms
            or any(f" {a} {b} " in self._sequence(nth) for a in left.terms for b in right.terms)
            for left, right in pairwise(matches)
        )
        title = telling_terms(self._shard.entries[nth].title)
        covered = sum(term in matched for term in title) / max(1, len(title))
        phrase = together / max(1, len(matches) - 1)
        return 1 + BONUSES["phrase"] * phrase + BONUSES["title"] * (covered * share) ** 2

    def _sequence(self, nth: int) -> str:
        if nth not in self._sequences:
            entry = self._shard.entries[nth]
            wording = f"{entry.number} {entry.title} {entry.text}"
            self._sequences[nth] = f" {' '.join(telling_terms(wording))} "
        return self._sequences[nth]
