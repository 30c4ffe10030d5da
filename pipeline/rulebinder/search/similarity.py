"""How near a query is in meaning to a game's entries, each read as a few short passages."""

import math
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from rulebinder.model.ids import digest
from rulebinder.search.encoder import Encoder
from rulebinder.search.shard import SearchEntry, Shard

_WORDS = 90  # in a passage: the model blurs a longer one
_OPENING_SHARE = 1 / 3  # of a similarity: an entry's first passage says what it is about
_STORED = np.float16


def passages(entry: SearchEntry) -> list[str]:
    """An entry's text in passages of even length, each under the entry's headings."""
    words = [] if entry.borrowed else entry.text.split()
    heading = " > ".join(filter(None, [entry.trail.replace("›", ">"), entry.title]))
    size = math.ceil(len(words) / math.ceil(len(words) / _WORDS)) if words else 1
    return [
        f"{heading}: {' '.join(words[at : at + size])}" for at in range(0, len(words) or 1, size)
    ]


class Passages:
    """A game's passages. `vectors` holds those already encoded, by a hash of their wording."""

    def __init__(self, shard: Shard, encoder: Encoder, vectors: dict[str, bytes]) -> None:
        self._encoder = encoder
        self._texts = [{digest(p, length=20): p for p in passages(e)} for e in shard.entries]
        self.vectors = {k: vectors[k] for texts in self._texts for k in texts if k in vectors}

    def missing(self, places: Iterable[int]) -> dict[str, str]:
        return {k: p for n in places for k, p in self._texts[n].items() if k not in self.vectors}

    def encode(self, texts: dict[str, str], progress: Callable[[int, int], None]) -> None:
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            encoded = zip(texts, pool.map(self._encoder.encode, texts.values()), strict=True)
            for done, (key, vector) in enumerate(encoded):
                progress(done, len(texts))
                self.vectors[key] = vector.astype(_STORED).tobytes()
        finally:
            pool.shutdown(cancel_futures=True)

    def similarities(self, query: str, places: Iterable[int]) -> dict[int, float]:
        asked = self._encoder.encode(query)

        def similarity(nth: int) -> float:
            each = [np.frombuffer(self.vectors[key], _STORED) @ asked for key in self._texts[nth]]
            return float(_OPENING_SHARE * each[0] + (1 - _OPENING_SHARE) * max(each))

        return {nth: similarity(nth) for nth in places}
