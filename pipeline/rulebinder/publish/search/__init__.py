"""Search: one index for each game, and the scripts that query it in the browser."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from rulebinder.export.urls import url_of
from rulebinder.model.document import Document
from rulebinder.publish.search.results import Result, search
from rulebinder.publish.search.settings import SETTINGS
from rulebinder.publish.search.shard import make_shard

__all__ = [
    "HEADER_SCRIPTS",
    "HEADER_STYLES",
    "SCRIPTS",
    "STYLES",
    "Result",
    "search",
    "write_catalogue",
    "write_game_index",
]

# Paths from the site's root: for every page, and for search.html after those.
HEADER_SCRIPTS, HEADER_STYLES = ("search/box.js",), ("search/box.css",)
SCRIPTS, STYLES = ("search/page.js",), ("search/page.css",)

_ASSETS = Path(__file__).parent / "assets"


def write_game_index(documents: Sequence[Document], root: Path) -> list[Path]:
    """Write the shard of one game's works, and return the files."""
    if not documents:
        return []
    shard = asdict(make_shard(documents))
    for entry in shard["entries"]:
        entry["url"] = url_of(entry["id"])
    return [_write_script(_shard_path(root, shard["game"]), "addShard", shard)]


def write_catalogue(games: Mapping[str, str], root: Path) -> list[Path]:
    """Write the scripts and the list of games (titles by id), after their shards."""
    shards = {game: _shard_path(root, game) for game in sorted(games)}
    listed = [
        {"id": game, "title": games[game], "bytes": path.stat().st_size}
        for game, path in shards.items()
        if path.exists()
    ]
    catalogue = {"games": listed, "settings": SETTINGS}
    written = [_write_script(root / "search" / "catalogue.js", "setCatalogue", catalogue)]
    for asset in sorted(_ASSETS.rglob("*.*")):
        written.append(_write(root / "search" / asset.relative_to(_ASSETS), asset.read_bytes()))
    return written


def _shard_path(root: Path, game: str) -> Path:
    return root / "search" / "games" / f"{game}.js"


def _write_script(path: Path, receiver: str, data: object) -> Path:
    """Data goes out as a script, because a page opened from a folder may not fetch files."""
    text = json.dumps(data, separators=(",", ":"))
    return _write(path, f"RulebinderSearch.{receiver}({text});\n".encode())


def _write(path: Path, content: bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path
