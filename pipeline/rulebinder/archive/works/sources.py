"""Finding a work's listed sources, in its folder or on a shelf."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from rulebinder.archive.cache import Cache
from rulebinder.archive.files import checksum
from rulebinder.archive.folders import Folders
from rulebinder.model.document import Source
from rulebinder.model.errors import SourceError
from rulebinder.model.settings import Settings

_LEAST_BYTES_TO_CACHE = 4_000_000  # a smaller file is hashed in a few milliseconds


class Sources:
    def __init__(self, folders: Folders, settings: Settings, cache: Cache) -> None:
        self._folders, self._settings, self.cache = folders, settings, cache

    def find(self, work_id: str, source: Source) -> Path | None:
        """The file with this checksum, or None. A file in `raw/` that has changed is an error."""
        path = self._folders.work(work_id) / source.file
        if not path.is_file():
            return self._shelved.get(source.sha256)
        if remembered_checksum(path, self.cache) != source.sha256:
            raise SourceError(
                str(path),
                "it has changed since it was added: its checksum is not the one in work.toml",
                "Restore it, or accept the new version by naming all of the work's files in "
                f"`rulebinder add FILE... --work {work_id} --replace`.",
            )
        return path

    @cached_property
    def _shelved(self) -> dict[str, Path]:
        found: dict[str, Path] = {}
        for path in self._shelf_files():
            try:
                found.setdefault(remembered_checksum(path, self.cache), path)
            except SourceError:
                continue  # a shelf may hold other people's files
        return found

    def _shelf_files(self) -> Iterator[Path]:
        for shelf in self._settings.shelves:
            folder = self._folders.root / Path(shelf).expanduser()
            yield from (path for path in sorted(folder.rglob("*")) if path.is_file())


def remembered_checksum(path: Path, cache: Cache) -> str:
    """Big files are hashed once. The key has both file times, as an edit can keep either."""
    status = path.stat()
    if status.st_size < _LEAST_BYTES_TO_CACHE:
        return checksum(path)
    key = (path.resolve(), status.st_ino, status.st_size, status.st_ctime_ns, status.st_mtime_ns)
    return cache.remember("checksums", key, lambda: checksum(path))
