"""Results kept between builds, named by a hash of all that they depend on."""

import hashlib
import io
import os
import pickle
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any, TypeVar

from rulebinder.archive.files import replacing
from rulebinder.model.ids import digest

T = TypeVar("T")
_PACKAGE = Path(__file__).parents[1]


class Cache:
    """With no folder it keeps nothing."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def path(self, shelf: str, key: object) -> Path | None:
        return self._folder and self._folder / shelf / digest(key, length=40)

    def get(self, shelf: str, key: object) -> Any:
        """The value, or None when it is absent or damaged."""
        path = self.path(shelf, key)
        try:
            return path and _ModelUnpickler(io.BytesIO(zlib.decompress(path.read_bytes()))).load()
        except Exception:  # damage can surface as almost any error
            return None

    def put(self, shelf: str, key: object, value: object) -> None:
        if path := self.path(shelf, key):
            with adding(path) as partial:
                partial.write_bytes(zlib.compress(pickle.dumps(value, protocol=5), 1))

    def remember(self, shelf: str, key: object, make: Callable[[], T]) -> T:
        value: T | None = self.get(shelf, key)
        if value is None:
            value = make()
            self.put(shelf, key, value)
        return value

    def keep_only(self, shelf: str, keys: list[object]) -> None:
        wanted = {self.path(shelf, key) for key in keys}
        for path in self._folder.glob(f"{shelf}/*") if self._folder else ():
            if path not in wanted:
                path.unlink(missing_ok=True)


@contextmanager
def adding(entry: Path) -> Iterator[Path]:
    """As `replacing`. Windows cannot replace an entry that another build has made and has open."""
    try:
        with replacing(entry) as partial:
            yield partial
    except PermissionError:
        if os.name != "nt" or not entry.exists():
            raise


class _ModelUnpickler(pickle.Unpickler):
    """A cache can arrive with someone else's archive, so it may hold data and no code."""

    def find_class(self, module: str, name: str) -> Any:
        if module.startswith("rulebinder.model.") and "." not in name:
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        if (module, name) in {("numpy", "dtype"), ("numpy._core.multiarray", "scalar")}:
            return super().find_class(module, name)
        raise pickle.UnpicklingError(f"{module}.{name} is not a model type")


@cache
def code_version(*parts: str) -> str:
    """Changes whenever these files or folders of the package do."""
    summary = hashlib.sha256()
    for part in parts:
        for path in [_PACKAGE / part, *sorted((_PACKAGE / part).rglob("*"))]:
            if path.is_file() and "__pycache__" not in path.parts:
                summary.update(path.name.encode() + path.read_bytes())
    return summary.hexdigest()


@cache
def library_versions(*names: str) -> tuple[str | None, ...]:
    return tuple(found.version if (found := _installed(name)) else None for name in names)


@cache
def program_version() -> str:
    """Changes with any of Rulebinder's files, and with any library that it needs, at any remove."""
    versions: dict[str, str | None] = {}
    waiting = ["rulebinder"]
    while waiting:
        if (name := waiting.pop()) not in versions:
            found = _installed(name)
            details = found.metadata if found else None
            versions[name] = details["Version"] if details else None
            needs = details.get_all("Requires-Dist", []) if details else []
            waiting += [re.split(r"[^\w.-]", need)[0] for need in needs if "extra ==" not in need]
    return digest(code_version("."), sorted(versions.items()), length=40)


def _installed(name: str) -> metadata.Distribution | None:
    return next(iter(metadata.distributions(name=name)), None)
