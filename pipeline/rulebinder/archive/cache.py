"""Results kept between builds, named by a hash of all that they depend on."""

import io
import os
import pickle
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from rulebinder.archive.files import replacing
from rulebinder.model.ids import digest

T = TypeVar("T")

_KEY_LENGTH = 40  # characters of a hash; enough that no two keys are ever the same


def cache_key(*parts: object) -> str:
    return digest(*parts, length=_KEY_LENGTH)


class Cache:
    """With no folder it keeps nothing."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def path(self, section: str, key: object) -> Path | None:
        return self._folder and self._folder / section / cache_key(key)

    def get(self, section: str, key: object) -> Any:
        """The value, or None when it is absent or damaged."""
        path = self.path(section, key)
        try:
            return path and _ModelUnpickler(io.BytesIO(zlib.decompress(path.read_bytes()))).load()
        except Exception:  # damage can surface as almost any error
            return None

    def put(self, section: str, key: object, value: object) -> None:
        if path := self.path(section, key):
            with adding(path) as partial:
                partial.write_bytes(zlib.compress(pickle.dumps(value, protocol=5), 1))

    def remember(self, section: str, key: object, make: Callable[[], T]) -> T:
        value: T | None = self.get(section, key)
        if value is None:
            value = make()
            self.put(section, key, value)
        return value

    def keep_only(self, section: str, keys: list[object]) -> None:
        wanted = {self.path(section, key) for key in keys}
        for path in self._folder.glob(f"{section}/*") if self._folder else ():
            if path not in wanted:
                path.unlink(missing_ok=True)


@contextmanager
def adding(entry: Path) -> Iterator[Path]:
    """As `replacing`, but on Windows an entry that another build has open is left as it is."""
    try:
        with replacing(entry) as partial:
            yield partial
    except PermissionError:
        if os.name != "nt" or not entry.exists():
            raise


class _ModelUnpickler(pickle.Unpickler):
    """Loads only the model's classes, since a cache can come with someone else's archive."""

    def find_class(self, module: str, name: str) -> Any:
        is_data = module.startswith("rulebinder.model.") or module == "rulebinder.decisions.schema"
        if is_data and "." not in name:
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        if (module, name) in {("numpy", "dtype"), ("numpy._core.multiarray", "scalar")}:
            return super().find_class(module, name)
        raise pickle.UnpicklingError(f"{module}.{name} is not a model type")
