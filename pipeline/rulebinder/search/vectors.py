"""A fixed vector for each word, so that a browser can compare meanings without the model.

The model reads its own vocabulary once for each machine. A text's vector is then a weighted sum
of its words', which costs a build almost nothing.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from rulebinder.model.ids import digest
from rulebinder.search import model_files
from rulebinder.search.model_files import ModelFiles
from rulebinder.search.settings import FILLER_WORDS, SETTINGS, STOP_WORDS
from rulebinder.search.shard import SearchEntry
from rulebinder.search.words import stem, telling_terms

Vectors = NDArray[np.float32]

MOST_WORDS = 20_000  # more than the model has; a vocabulary comes commonest first
_SIZE = 128  # of the model's 384 directions, those in which words differ most
_WHITENING = 0.25  # a power of each direction's variance, so that the first few do not rule
_BATCH = 256  # words
_TITLE_SHARE, _TRAIL_SHARE = 0.5, 0.2  # beside 1 for the text
# A coordinate is written as one character, from # to [, which JSON need not escape.
_ZERO, _SCALE = SETTINGS["coordinates"]["zero"], SETTINGS["coordinates"]["scale"]
_REACH = 28  # steps either side of zero, so that each value is one printable character


class WordVectors:
    def __init__(self, terms: Sequence[str], vectors: Vectors) -> None:
        self._rows = {term: row for row, term in enumerate(terms)}
        self._vectors = vectors

    @classmethod
    def of(cls, files: ModelFiles) -> "WordVectors":
        key = digest(files.stamp, MOST_WORDS, *map(Path.read_bytes, _RECIPE), length=16)
        path = model_files.cache_folder() / f"word-vectors-{key}.npz"
        with suppress(Exception), np.load(path) as kept:  # damage can surface as any error
            return cls(kept["terms"].tolist(), kept["vectors"])
        terms, vectors = _distil(files)
        with suppress(OSError):  # it is only slower without
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_name(f"{uuid4().hex}.npz")
            np.savez(partial, terms=terms, vectors=vectors)
            partial.replace(path)
        return cls(terms, vectors)

    def of_words(self) -> dict[str, str]:
        return dict(zip(self._rows, _written(self._vectors), strict=True))

    def of_entries(self, entries: Sequence[SearchEntry]) -> list[str]:
        """Each entry's vector. A word weighs by the roots of its rarity and of its count."""
        texts = [(e.text, e.title or e.trail.rpartition("›")[2], e.trail) for e in entries]
        counts = [[Counter(telling_terms(text)) for text in three] for three in texts]
        having = Counter(term for three in counts for term in set[str]().union(*three))
        rarity = {t: math.log(1 + (len(entries) - n + 0.5) / (n + 0.5)) for t, n in having.items()}

        def total(count: Counter[str]) -> Vectors:
            known = [term for term in count if term in self._rows]
            weights = np.sqrt([count[term] * rarity[term] for term in known], dtype=np.float32)
            return weights @ self._vectors[[self._rows[term] for term in known]]

        parts = np.array([list(map(total, three)) for three in counts]).reshape(-1, 3, _SIZE)
        shares = np.array([1, _TITLE_SHARE, _TRAIL_SHARE], np.float32)
        return _written(normalised(shares @ normalised(parts)))


_RECIPE = [
    Path(__file__).with_name(name)
    for name in ("vectors.py", "words.py", "encoder.py", "settings.json")
]


def normalised(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Vectors = vectors / np.maximum(lengths, np.float32(1e-9))
    return scaled


def _distil(files: ModelFiles) -> tuple[list[str], Vectors]:
    from rulebinder.search.encoder import load_encoder

    encoder = load_encoder(files, files.stamp)
    forms: dict[str, str] = {}
    for word in encoder.vocabulary():
        if re.fullmatch("[a-z]{2,}", word) and word not in STOP_WORDS and word not in FILLER_WORDS:
            forms.setdefault(stem(word), word)
    words = list(forms.values())[:MOST_WORDS]
    batches = (words[at : at + _BATCH] for at in range(0, len(words), _BATCH))
    vectors = np.vstack([encoder.encode_words(batch) for batch in batches])
    vectors -= vectors.mean(axis=0)
    variances, directions = np.linalg.eigh(vectors.T @ vectors)
    kept = directions[:, -_SIZE:] * variances[-_SIZE:] ** -_WHITENING
    return list(forms)[:MOST_WORDS], normalised(vectors @ kept)


def _written(vectors: Vectors) -> list[str]:
    codes = (np.rint(vectors * _SCALE).clip(-_REACH, _REACH) + _ZERO).astype(np.uint8)
    return [row.tobytes().decode() for row in codes]
