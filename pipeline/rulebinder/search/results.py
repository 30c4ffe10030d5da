"""Search from Python: words in every game, then meaning where the answer is likely to be."""

import logging
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import astuple, dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from rulebinder.model.document import Document
from rulebinder.search.excerpt import excerpt
from rulebinder.search.index import Index
from rulebinder.search.model_files import NoModelError, find_model
from rulebinder.search.query import Query, parse_query
from rulebinder.search.rank import PHRASE, Hit, Ranking, by_rank
from rulebinder.search.shard import SearchEntry, Shard, make_shard
from rulebinder.search.words import has_digit

if TYPE_CHECKING:
    from rulebinder.search.encoder import Encoder

# The model takes a few seconds for a book, so a first search of a large archive reads only the
# likeliest games whole, up to this many entries, and of the other games the best hits.
_ENTRIES_READ, _OTHER_HITS_READ = 500, 40
# The log odds at which a first result is right half of the time, and how fast that changes.
_EVEN_ODDS, _SPREAD = 10.0, 4.0

_said: set[str] = set()


@dataclass(frozen=True, slots=True)
class Result:
    """A record that a search found."""

    record: str
    kind: str
    number: str | None
    title: str | None
    work: str
    work_title: str
    game: str
    excerpt: str
    highlights: list[tuple[int, int]]
    """The ranges of `excerpt` that matched."""
    caution: str | None
    """Why the excerpt may not be the rule in force."""
    score: float
    """From 0 to 1: how well it answers. It is 1 for the rule that a number names."""
    rule: str | None
    """The id of the numbered rule that it is, stands in or corrects."""
    rule_number: str | None


class SearchableGame(NamedTuple):
    name: object
    """What it is stored under."""
    stamp: str
    """Changes when its documents do."""
    documents: Callable[[], Sequence[Document]]


class Store(Protocol):
    def get(self, shelf: str, key: object) -> Any: ...
    def put(self, shelf: str, key: object, value: object) -> None: ...


class _Found(NamedTuple):
    hit: Hit
    game: str
    work_title: str


@dataclass(frozen=True)
class Search:
    store: Store
    wanted: Callable[[SearchEntry], bool] = lambda entry: True
    limit: int = 10
    progress: Callable[[str, int, int], None] = lambda step, done, total: None

    def results(self, text: str, games: Sequence[SearchableGame]) -> list[Result]:
        query = parse_query(text)
        encoder = None if all(map(has_digit, query.words)) else _encoder()
        found = [self._found(game, query, encoder) for game in games]
        if encoder:
            for nth, places in _worth_reading(found):
                found[nth] = self._found(games[nth], query, encoder, places)
        every = (each for _, hits in found for each in hits)
        best = sorted(every, key=lambda each: by_rank(each.hit))[: self.limit]
        scores = accumulate((_score(each.hit) for each in best), min)
        return list(map(_result, best, scores))

    def _found(
        self,
        game: SearchableGame,
        query: Query,
        encoder: "Encoder | None",
        read: Sequence[int] = (),
    ) -> tuple[int, list[_Found]]:
        """How many entries a model could read, and the best hits when it reads those in `read`."""
        shard, index = self._open(game)
        with closing(index):
            ranking = Ranking(query, shard, index, encoder.knows if encoder else lambda _: False)
        places = [nth for nth in read if self.wanted(shard.entries[nth])]
        alike = self._similarities(game, shard, query, encoder, places) if encoder else {}
        hits = ranking.hits(alike, self.wanted)[: max(self.limit, _OTHER_HITS_READ)]
        readable = len(shard.entries) if ranking.legibility else 0
        return readable, [_Found(hit, shard.game, shard.works[hit.entry.work]) for hit in hits]

    def _open(self, game: SearchableGame) -> tuple[Shard, Index]:
        if (kept := self.store.get("search", game.name)) and kept[0] == game.stamp:
            _, (name, works, entries, aliases, english), data = kept
            shard = Shard(name, works, [SearchEntry(*entry) for entry in entries], aliases, english)
            return shard, Index.from_bytes(data)
        shard = make_shard(game.documents())
        index = Index.of(shard.entries)
        self._keep("search", game.name, (game.stamp, astuple(shard), index.to_bytes()))
        return shard, index

    def _similarities(
        self,
        game: SearchableGame,
        shard: Shard,
        query: Query,
        encoder: "Encoder",
        places: Sequence[int],
    ) -> dict[int, float]:
        if not places:
            return {}
        from rulebinder.search.similarity import Passages

        stamp, vectors = self.store.get("passages", game.name) or (None, {})
        passages = Passages(shard, encoder, vectors if stamp == encoder.stamp else {})
        if missing := passages.missing(places):
            step = f"Reading {shard.game} for meaning, once"
            is_long = len(missing) > 2 * _OTHER_HITS_READ
            try:
                passages.encode(missing, lambda *n: self.progress(step, *n) if is_long else None)
            finally:  # an interrupted search has still done some of the next one's work
                self._keep("passages", game.name, (encoder.stamp, passages.vectors))
        return passages.similarities(query.text, places)

    def _keep(self, shelf: str, key: object, value: object) -> None:
        with suppress(OSError):  # an archive that cannot be written is searched all the same
            self.store.put(shelf, key, value)


def _encoder() -> "Encoder | None":
    try:
        if files := find_model():
            from rulebinder.search.encoder import load_encoder

            return load_encoder(files, files.stamp)
    except NoModelError as error:
        if error.subject not in _said:
            _said.add(error.subject)
            logging.getLogger("rulebinder").warning("notice: %s", error)
    return None


def _worth_reading(found: list[tuple[int, list[_Found]]]) -> Iterator[tuple[int, Sequence[int]]]:
    """The places of games, each with those of the entries that the model should read."""
    readable = {nth: hits for nth, (size, hits) in enumerate(found) if size}
    ranks = {nth: [by_rank(each.hit) for each in hits] for nth, hits in readable.items()}
    last = max(
        sorted(r for each in ranks.values() for r in each)[:_OTHER_HITS_READ], default=(0, 0)
    )
    total = 0
    for nth in sorted(readable, key=lambda nth: min(ranks[nth], default=(0, math.inf))):
        is_first, total = not total, total + found[nth][0]
        if is_first or total <= _ENTRIES_READ:
            yield nth, range(found[nth][0])
        elif places := [each.hit.nth for each in readable[nth] if by_rank(each.hit) <= last]:
            yield nth, places


def _score(hit: Hit) -> float:
    if hit.exact > PHRASE:
        return 1.0
    return round(1 / (1 + math.exp((_EVEN_ODDS - hit.odds) / _SPREAD)), 2)


def _result(found: _Found, score: float) -> Result:
    entry = found.hit.entry
    text, highlights = excerpt(found.hit)
    return Result(
        record=entry.id,
        kind=entry.kind,
        number=entry.number or None,
        title=entry.title or None,
        work=entry.work,
        work_title=found.work_title,
        game=found.game,
        excerpt=text,
        highlights=highlights,
        caution=entry.caution or None,
        score=score,
        rule=entry.rule or None,
        rule_number=entry.rule_number or None,
    )
