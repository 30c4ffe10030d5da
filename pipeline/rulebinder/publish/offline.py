"""Lists of files that the service worker keeps, so that the site opens with no network."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from rulebinder.export.urls import game_url
from rulebinder.model.ids import digest
from rulebinder.publish.project import Project

WHOLE_ARCHIVE_BYTES = 20 * 1024**2  # a smaller archive is kept whole from any page
PICTURE_BYTES = 12 * 1024**2  # a game's larger scans are kept only as they are looked at


class Packs:
    """One pack for what every page needs, and one for each game."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._games: list[str] = []
        self._bytes = 0

    def add_game(self, game: str, title: str, paths: Iterable[Path]) -> None:
        url = game_url(game, "offline.json")
        files = [file for file in _files(paths) if "downloads" not in self._name(file).parts[2:]]
        pictures = {file for file in files if self._name(file).parts[2:3] == ("pages",)}
        if _size(pictures) > PICTURE_BYTES:
            files = [file for file in files if file not in pictures]
        self._games.append(url)
        self._bytes += _size(files)
        self._write(url, files, game=(game, title))

    def finish(self, paths: Iterable[Path]) -> None:
        games = self._games if self._bytes <= WHOLE_ARCHIVE_BYTES else []
        self._write("offline.json", _files(paths), packs=games)

    def _name(self, file: Path) -> Path:
        return file.relative_to(self._project.root)

    def _write(self, url: str, files: list[Path], **details: object) -> None:
        """Writes a pack: its files, each with a stamp that shows whether a saved copy is stale."""
        config = self._project.stamp
        stamps = {}
        for file in files:
            name, stamp = self._name(file), hashlib.sha256(file.read_bytes()).hexdigest()
            if name.suffix == ".md":
                name, stamp = name.with_suffix(".html"), stamp + config
            stamps[quote(name.as_posix())] = digest(stamp)
        self._project.write(url, json.dumps({"files": stamps, **details}))


def _files(paths: Iterable[Path]) -> list[Path]:
    found = (file for path in paths for file in (path, *path.rglob("*")))
    return sorted({file for file in found if file.is_file()})


def _size(files: Iterable[Path]) -> int:
    return sum(file.stat().st_size for file in files)
