"""One game's terms in SQLite's full-text index, which finds and counts them."""

import math
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple, Self

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from rulebinder.search.settings import BOOSTS, SATURATION
from rulebinder.search.shard import SearchEntry
from rulebinder.search.words import telling_terms, terms

_K1 = 1.2  # FTS5's saturation is fixed, so the columns' weights are scaled to give ours
_LEAST_IDF = 1e-6  # FTS5's, for a term that half of the rows have
_WEIGHTS = [*(boost * _K1 / SATURATION for boost in BOOSTS.values()), _K1 / SATURATION]
_MOST_ALIKE = 30  # terms for one guess: a single letter starts hundreds


class Occurrences(NamedTuple):
    rarity: float
    strengths: dict[int, float]
    """By the entry's position, from 0 to 1."""


class Index:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        [(self._size,)] = database.execute("SELECT count(*) FROM entries_docsize")
        self._counts: dict[str, int] = dict(database.execute("SELECT term, doc FROM vocabulary"))

    @classmethod
    def of(cls, entries: Sequence[SearchEntry]) -> Self:
        """Indexes the entries. Stop words have their own column, so they never break a phrase."""
        database = sqlite3.connect(":memory:", check_same_thread=False)
        columns = ", ".join([*BOOSTS, "stop_words"])
        database.executescript(
            f"""CREATE VIRTUAL TABLE entries USING fts5({columns}, content = '',
                tokenize = "ascii tokenchars './-'");
            CREATE VIRTUAL TABLE vocabulary USING fts5vocab(entries, row);"""
        )
        with database:
            database.executemany(
                f"INSERT INTO entries (rowid, {columns}) VALUES (?{', ?' * len(_WEIGHTS)})",
                ((nth, *_columns(entry)) for nth, entry in enumerate(entries)),
            )
        return cls(database)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        database = sqlite3.connect(":memory:", check_same_thread=False)
        database.deserialize(data)
        return cls(database)

    def to_bytes(self) -> bytes:
        return self._database.serialize()

    def close(self) -> None:
        self._database.close()

    def has(self, term: str) -> bool:
        return term in self._counts

    def starting_with(self, term: str) -> list[str]:
        longer = [other for other in self._counts if other.startswith(term) and other != term]
        return sorted(longer, key=len)[:_MOST_ALIKE]

    def near(self, term: str, typos: int) -> list[str]:
        found = process.extract(
            term,
            list(self._counts),
            scorer=Levenshtein.distance,
            score_cutoff=typos,
            limit=_MOST_ALIKE,
        )
        return [other for other, _, _ in found]

    def rarity(self, matching: int) -> float:
        return math.log(1 + (self._size - matching + 0.5) / (matching + 0.5))

    def find(self, phrase: Sequence[str]) -> Occurrences:
        """The entries in which these terms stand side by side."""
        if not phrase or not all(map(self.has, phrase)):
            return Occurrences(0, {})
        rows = self._database.execute(
            f"SELECT rowid, bm25(entries{', ?' * len(_WEIGHTS)}) FROM entries(?)",
            [*_WEIGHTS, f'"{" ".join(phrase)}"'],  # no term in the vocabulary has a quote
        ).fetchall()
        # FTS5's own rarity is nothing in a small book, so it is divided out.
        idf = max(_LEAST_IDF, math.log((self._size - len(rows) + 0.5) / (len(rows) + 0.5)))
        return Occurrences(
            self.rarity(len(rows)), {nth: -bm25 / idf / (_K1 + 1) for nth, bm25 in rows}
        )


def fields(entry: SearchEntry) -> dict[str, str]:
    """What stands in each field of `BOOSTS`."""
    return {
        "title": f"{entry.number} {entry.title}",
        "trail": entry.trail,
        "text": entry.text,
        "variants": " ".join(other for other, _ in entry.variants),
    }


def _columns(entry: SearchEntry) -> list[str]:
    texts = fields(entry)
    telling = [telling_terms(texts[name]) for name in BOOSTS]
    stopped = set(terms(f"{entry.title} {entry.text}")).difference(*telling)
    return [" ".join(column) for column in (*telling, sorted(stopped))]
