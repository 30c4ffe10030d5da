"""Which games have each term, and where, so that a large site loads only the likeliest."""

from collections import defaultdict
from itertools import pairwise

from rulebinder.search.index import fields
from rulebinder.search.shard import Shard
from rulebinder.search.words import terms

_COMMON = 0.2  # of a game's entries: where a commoner term stands would tell nothing
_FEW = 20  # entries, which are always worth listing


class Directory:
    """Each term's games and places, for `assets/directory.js`. Kept as JSON to save memory."""

    def __init__(self) -> None:
        self._terms: dict[str, bytearray] = defaultdict(bytearray)

    def add(self, number: int, shard: Shard) -> None:
        """Lists a game's terms. A place is twice the entry's position, plus one if in its title."""
        places: dict[str, list[int]] = defaultdict(list)
        for nth, entry in enumerate(shard.entries):
            texts = fields(entry)
            title = {*terms(texts["title"]), *(f"#{key}" for key in entry.keys)}
            for term in title.union(terms(f"{texts['text']} {texts['variants']}")):
                places[term].append(2 * nth + (term in title))
        most = max(_FEW, _COMMON * len(shard.entries))
        for term, found in places.items():
            is_common = len(found) > most
            listed = [place for place in found if place % 2] if is_common else found
            steps = [after - before for before, after in pairwise([0, *listed])]
            self._terms[term] += f"{[number, int(is_common), *steps]},".replace(" ", "").encode()

    def rows(self) -> dict[str, str]:
        """For each term, JSON lists of a game, whether it is common there, and steps in place."""
        return {term: f"[{games[:-1].decode()}]" for term, games in self._terms.items()}
