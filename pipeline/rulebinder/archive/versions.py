"""Versions of the program and of its parts, for cache keys. None is listed by hand."""

import hashlib
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from rulebinder.archive.cache import cache_key

_PACKAGE = Path(__file__).parents[1]
# A pattern, because `ast` would add a quarter of a second to each build.
_IMPORT = re.compile(
    r"^ *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))"
    r'|\b(?:files|find_spec|import_module)\("([\w.]+)"',
    re.MULTILINE,
)


@cache
def program_version() -> str:
    """Changes with any of Rulebinder's files, with Python, and with any installed library."""
    libraries = set()
    for folder in sys.path:
        with suppress(OSError):  # it may be absent, or a zip file
            libraries |= {path.name for path in Path(folder).glob("*-info")}  # each has a version
    return cache_key(_checksum(_files_in(_PACKAGE)), sys.version, sorted(libraries))


@cache
def version_of(*modules: str) -> str:
    """Changes with these modules, all that they import, their data files and their libraries."""
    files, libraries = dependencies(*modules)
    return cache_key(_checksum(files), sys.version, _library_versions(libraries))


def dependencies(*modules: str) -> tuple[set[Path], set[str]]:
    """The package's files that the modules need, and the outside modules that those import."""
    if missing := [name for name in modules if not _source_of(name)]:
        raise ModuleNotFoundError(missing[0])
    sources: set[Path] = set()
    seen, waiting = set(), list(modules)
    while waiting:
        if (name := waiting.pop()) not in seen:
            seen.add(name)
            if source := _source_of(name):
                sources.add(source)
                waiting += _imports(source.read_text("utf-8"))
    data = {file for folder in {source.parent for source in sources} for file in _data_in(folder)}
    outside = {name.partition(".")[0] for name in seen} - {_PACKAGE.name, *sys.stdlib_module_names}
    return sources | data, outside


def _imports(code: str) -> Iterator[str]:
    """In `from a import b`, b is a module of ours or else a name in a."""
    for package, names, *whole in _IMPORT.findall(code):
        inner = [f"{package}.{name}" for name in re.findall(r"\w+", names)]
        yield from (name if _source_of(name) else package for name in inner)
        yield from filter(None, whole)


def _source_of(module: str) -> Path | None:
    top, *parts = module.split(".")
    path = _PACKAGE.joinpath(*parts)
    files = (path / "__init__.py", path.with_suffix(".py")) if top == _PACKAGE.name else ()
    return next((file for file in files if file.is_file()), None)


def _data_in(package: Path) -> Iterator[Path]:
    """A package's files that are not code, leaving out those of its sub-packages."""
    for path in package.iterdir():
        if path.is_file() and path.suffix != ".py":
            yield path
        elif path.name != "__pycache__" and not (path / "__init__.py").exists():
            yield from _files_in(path)


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, inner, names in os.walk(folder):
        inner[:] = [name for name in inner if name != "__pycache__"]
        yield from (Path(parent, name) for name in names)


def _checksum(files: Iterable[Path]) -> str:
    summary = hashlib.sha256()
    for path in sorted(files, key=str):
        summary.update(os.fsencode(path.name) + path.read_bytes())
    return summary.hexdigest()


def _library_versions(modules: set[str]) -> list[tuple[str, str]]:
    """`metadata.packages_distributions` would take over half a second."""
    from importlib import metadata

    names = set()
    for library in metadata.distributions():
        files = (
            "\n" + (library.read_text("RECORD") or "") + (library.read_text("top_level.txt") or "")
        )
        if re.search(rf"\n(?:{'|'.join(modules)})(?:/|\.py,|\n)", files):
            names.add(library.name)
    return [(name, metadata.version(name)) for name in sorted(names)]
