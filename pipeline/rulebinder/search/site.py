"""The site's search: an index for each game, and the scripts that query it in the browser."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from rulebinder.export.urls import url_of
from rulebinder.model.document import Document
from rulebinder.model.ids import digest
from rulebinder.search.directory import Directory
from rulebinder.search.settings import SETTINGS
from rulebinder.search.shard import SearchEntry, make_shard
from rulebinder.search.synonyms import synonyms

if TYPE_CHECKING:
    from rulebinder.search.vectors import WordVectors

# Paths from the site's root: for every page, and for search.html after those.
HEADER_SCRIPTS, HEADER_STYLES = ("search/box.js",), ("search/box.css",)
SCRIPTS, STYLES = ("search/page.js",), ("search/page.css",)

# Of games' indexes, for one search. Compressed, and with all else, that is under 1 MB.
MOST_BYTES = 1_500_000
_PART_BYTES = 16_000  # of a table that is cut up: a query fetches one part for each word
_ASSETS = Path(__file__).parent / "assets"
# One file, so that a failed fetch never leaves half an engine.
_ENGINE = ("vendor/minisearch", "words", "query", "index", "rank", "directory", "find", "excerpt")
_SENT = [field.name for field in fields(SearchEntry) if not field.name.startswith("rule")]


class SiteIndex:
    """Writes `search/` under a site's root. Without `vectors`, it goes by words alone."""

    def __init__(self, root: Path, vectors: "WordVectors | None" = None) -> None:
        self._folder, self._vectors = root / "search", vectors
        self._directory = Directory()
        self._bytes: dict[str, int] = {}
        self._has_english = False

    def add_game(self, documents: Sequence[Document]) -> list[Path]:
        """Write the index of one game's works, and return its files."""
        shard = make_shard(documents)
        entries = [
            {"url": url_of(e.id)} | {name: value for name in _SENT if (value := getattr(e, name))}
            for e in shard.entries
        ]
        data = {
            "works": shard.works,
            "entries": entries,
            "aliases": shard.aliases,
            "english": shard.english,
            "vectors": self._vectors and shard.english and self._vectors.of_entries(shard.entries),
        }
        path = self._write_data(f"games/{shard.game}.js", _json(data))
        self._directory.add(len(self._bytes), shard)
        self._bytes[shard.game] = path.stat().st_size
        self._has_english |= shard.english
        return [path]

    def finish(self, titles: Mapping[str, str]) -> list[Path]:
        """Write the rest, given the games' titles. Returns the files that every game needs."""
        words = self._vectors.of_words() if self._vectors and self._has_english else {}
        is_large = len(self._bytes) > 1 and sum(self._bytes.values()) > MOST_BYTES
        catalogue = {
            "games": [
                {"id": game, "title": titles[game], "bytes": size}
                for game, size in self._bytes.items()
            ],
            "mostBytes": MOST_BYTES,
            "settings": SETTINGS,
            "synonyms": list(synonyms().items()),
            "vectors": (vectors := self._table("vectors", {t: _json(words[t]) for t in words})),
            "directory": self._table("directory", self._directory.rows() if is_large else {}),
        }
        engine = b"\n;\n".join((_ASSETS / f"{name}.js").read_bytes() for name in _ENGINE)
        plain = (*HEADER_SCRIPTS, *HEADER_STYLES, *SCRIPTS, *STYLES)
        names = [*(Path(path).name for path in plain), "vendor/minisearch-LICENSE.txt"]
        return [
            self._write_data("catalogue.js", _json(catalogue)),
            self._write("engine.js", engine),
            *(self._write(name, (_ASSETS / name).read_bytes()) for name in names),
            *(self._folder / f"vectors/{name}.js" for _, name in vectors),
        ]

    def _table(self, folder: str, rows: Mapping[str, str]) -> list[tuple[str, str]]:
        """Writes JSON values in parts, by the order of their terms. Gives each part's first term
        and its name, which follows its content so that two builds' parts are never mixed."""
        parts = []
        for terms in _cut(rows):
            pairs = ",".join(f"[{_json(term)},{rows[term]}]" for term in terms)
            parts.append((terms[0], name := digest(pairs)))
            self._write_data(f"{folder}/{name}.js", f"[{pairs}]")
        return parts

    def _write_data(self, name: str, data: str) -> Path:
        """Writes data as a script, because a page opened from a folder may not fetch files."""
        return self._write(name, f"RulebinderSearch.receive({_json(name)},{data});\n".encode())

    def _write(self, name: str, content: bytes) -> Path:
        path = self._folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path


def _cut(rows: Mapping[str, str]) -> Iterator[list[str]]:
    terms: list[str] = []
    size = 0
    for term in sorted(rows, key=lambda term: term.encode("utf-16-be")):  # as JavaScript sorts
        if terms and size + len(rows[term]) > _PART_BYTES:
            yield terms
            terms, size = [], 0
        terms.append(term)
        size += len(term) + len(rows[term])
    if terms:
        yield terms


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
