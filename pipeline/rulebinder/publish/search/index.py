"""Scores one term against a game's entries, with the formulas that MiniSearch uses (BM25+)."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from rulebinder.publish.search.settings import BOOSTS, WEIGHTS
from rulebinder.publish.search.shard import Entry
from rulebinder.publish.search.words import terms

_SATURATION, _LENGTH_EFFECT, _FLOOR = 1.2, 0.7, 0.5


class Match(NamedTuple):
    score: float
    terms: frozenset[str]
    """The entry's own terms that matched."""


class Index:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._size = len(entries)
        self._postings: dict[str, dict[str, dict[int, int]]] = defaultdict(
            lambda: defaultdict(dict)
        )
        self._lengths: dict[str, list[int]] = {field: [] for field in BOOSTS}
        for nth, entry in enumerate(entries):
            for field in BOOSTS:
                counts = Counter(terms(_field(entry, field)))
                self._lengths[field].append(len(counts))
                for term, count in counts.items():
                    self._postings[term][field][nth] = count
        self._means = {f: sum(sizes) / max(1, len(sizes)) for f, sizes in self._lengths.items()}

    def has(self, term: str) -> bool:
        return term in self._postings

    def find(self, term: str, prefix: bool = False, typos: int = 0) -> dict[int, Match]:
        """Matches by the entry's position."""
        found: dict[int, Match] = {}
        for other, weight in self._alike(term, prefix, typos).items():
            for field, counts in self._postings[other].items():
                for nth, count in counts.items():
                    score = weight * BOOSTS[field] * self._score(field, nth, count, len(counts))
                    earlier = found.get(nth, Match(0, frozenset()))
                    found[nth] = Match(earlier.score + score, earlier.terms | {other})
        return found

    def _alike(self, term: str, prefix: bool, typos: int) -> dict[str, float]:
        weights = {term: 1.0} if self.has(term) else {}
        for other in self._postings if prefix or typos else ():
            size = len(other)
            if other == term:
                continue
            if prefix and other.startswith(term):
                weights[other] = WEIGHTS["prefix"] * size / (size + 0.3 * (size - len(term)))
            elif (distance := Levenshtein.distance(term, other, score_cutoff=typos)) <= typos:
                weights[other] = WEIGHTS["fuzzy"] * size / (size + distance)
        return weights

    def _score(self, field: str, nth: int, count: int, matching: int) -> float:
        rarity = math.log(1 + (self._size - matching + 0.5) / (matching + 0.5))
        length = (
            1 - _LENGTH_EFFECT + _LENGTH_EFFECT * self._lengths[field][nth] / self._means[field]
        )
        return rarity * (_FLOOR + count * (_SATURATION + 1) / (count + _SATURATION * length))


def _field(entry: Entry, field: str) -> str:
    if field == "variants":
        return " ".join(other for other, _ in entry.variants)
    return str(getattr(entry, field))
