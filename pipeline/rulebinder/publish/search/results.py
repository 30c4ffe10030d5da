"""Search from Python, with the ranking of the site."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rulebinder.model.document import Document
from rulebinder.publish.search.excerpt import excerpt
from rulebinder.publish.search.query import parse_query
from rulebinder.publish.search.rank import Hit, Ranker
from rulebinder.publish.search.shard import make_shard


@dataclass(frozen=True, slots=True)
class Result:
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


def search(
    documents: Iterable[Document],
    query: str,
    game: str | None = None,
    kind: str | None = None,
    limit: int = 20,
) -> list[Result]:
    """The records that best match a number or some words, best first."""
    games: dict[str, list[Document]] = defaultdict(list)
    for document in documents:
        if game in (None, document.work.game):
            games[document.work.game].append(document)
    parsed = parse_query(query)
    best: list[tuple[Hit, str, str]] = []
    for name in sorted(games):
        shard = make_shard(games[name])
        hits = (hit for hit in Ranker(shard).hits(parsed) if kind in (None, hit.entry.kind))
        best += [(hit, name, shard.works[hit.entry.work]) for hit in hits]
        best.sort(key=lambda found: (-found[0].exact, -round(found[0].score, 6)))
        del best[limit:]
    return [_result(*found) for found in best]


def _result(hit: Hit, game: str, work_title: str) -> Result:
    entry = hit.entry
    number, title = entry.number or None, entry.title or None
    named = (entry.id, entry.kind, number, title, entry.work, work_title, game)
    return Result(*named, *excerpt(hit), entry.caution or None)
