"""Replacing `corpus/` or `site/` in one step, losing no file that a person put there."""

import ctypes
import filecmp
import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rulebinder.archive.cache import cache_key
from rulebinder.archive.files import copy_permissions, replacing
from rulebinder.archive.folders import MADE
from rulebinder.model.errors import SourceError

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2  # Linux's constants for renameat2

# Given the new folder and the old one's files that no build listed, it returns those to carry over.
Sift = Callable[[Path, list[str]], list[str]]


class HeldOpenError(SourceError):
    """The folder is new but for these files, which could not be replaced or removed."""

    def __init__(self, folder: Path, names: list[str]) -> None:
        cause = "another program holds it open, or it is read-only, so it is still the old one"
        subject = ", ".join(str(folder / name) for name in names)
        super().__init__(subject, cause, "Close it, and build again.")
        self.names = names


@contextmanager
def rebuilding(
    folder: Path, private: Path, notices: list[str], sift: Sift | None = None
) -> Iterator[Path]:
    """An empty folder to fill, which takes the place of `folder` when the block ends well."""
    name, folder = folder.name, folder.resolve()
    # A rename cannot cross file systems, as it would if the folder is a link to another disk.
    same_disk = folder.parent.stat().st_dev == private.stat().st_dev
    fresh = (private if same_disk else folder.parent) / f".{name}.new"
    recover(folder)
    shutil.rmtree(fresh, ignore_errors=True)
    fresh.mkdir()
    try:
        if folder.is_dir():
            copy_permissions(folder, fresh)  # first, so that new files inherit its group
        yield fresh
        _write_list(fresh, files_of(fresh))
        folder.mkdir(exist_ok=True)
        made = {MADE, *listed(folder)}
        unlisted = [name for name in files_of(folder) if name not in made]
        _carry_over(folder, fresh, sift(fresh, unlisted) if sift else unlisted, notices)
        _keep_permissions(folder, fresh)
        try:
            _exchange(fresh, folder)
        except OSError:  # Windows renames no folder in which a file is open, nor Linux a mount
            _update_each_file(fresh, folder)
    finally:
        shutil.rmtree(fresh, ignore_errors=True)


def recover(folder: Path) -> None:
    """Finish a two-step exchange that was cut short."""
    if (aside := _aside(folder)).exists():
        if folder.exists():
            shutil.rmtree(aside, ignore_errors=True)
        else:
            aside.rename(folder)


def state_of(folder: Path) -> str:
    """Changes when any file in the folder does."""
    statuses = ((name, (folder / name).lstat()) for name in files_of(folder))
    return cache_key([(name, s.st_size, s.st_mtime_ns) for name, s in statuses])


def files_of(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def same_bytes(one: Path, other: Path) -> bool:
    return one.is_file() and other.is_file() and filecmp.cmp(one, other, shallow=False)


def listed(folder: Path) -> set[str]:
    try:
        return set(map(str, json.loads((folder / MADE).read_bytes())))
    except (OSError, ValueError, TypeError):
        return set()


def _write_list(folder: Path, names: Iterable[str]) -> None:
    with replacing(folder / MADE) as partial:
        partial.write_bytes(json.dumps(sorted(names), indent=0).encode() + b"\n")


def _carry_over(old: Path, fresh: Path, names: list[str], notices: list[str]) -> None:
    for name in names:
        kept = fresh / name
        if same_bytes(kept, old / name):
            continue
        while kept.exists():
            kept = kept.with_name(f"{kept.name}.kept")
        if kept != fresh / name:
            notices.append(f"{old / name} was not made by a build, so it is kept as {kept.name}.")
        kept.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(old / name, kept, follow_symlinks=False)
    for path in (path for path in old.rglob("*") if path.is_dir() and not any(path.iterdir())):
        (fresh / path.relative_to(old)).mkdir(parents=True, exist_ok=True)


def _keep_permissions(old: Path, fresh: Path) -> None:
    for path in (path for path in fresh.rglob("*") if not path.is_symlink()):
        earlier = old / path.relative_to(fresh)
        if earlier.exists() and earlier.is_dir() == path.is_dir():
            copy_permissions(earlier, path)


def _exchange(fresh: Path, folder: Path) -> None:
    swap = getattr(ctypes.CDLL(None), "renameat2", None) if os.name == "posix" else None
    paths = (_AT_FDCWD, os.fsencode(fresh), _AT_FDCWD, os.fsencode(folder))
    if swap is None or swap(*paths, _RENAME_EXCHANGE) != 0:
        folder.rename(_aside(folder))
        try:
            fresh.rename(folder)
        finally:
            recover(folder)


def _update_each_file(fresh: Path, folder: Path) -> None:
    """Touches only what differs. The list names old and new files until the old ones are gone."""
    wanted, made = set(files_of(fresh)), listed(fresh)
    _write_list(folder, made | listed(folder))
    held = []
    for name in sorted((wanted | set(files_of(folder))) - {MADE}, key=lambda n: (n in wanted, n)):
        path = folder / name
        try:
            if name not in wanted:
                path.unlink()
                with suppress(OSError):  # the folder has other files
                    os.removedirs(path.parent)
            elif not ((path.is_symlink() and name not in made) or same_bytes(fresh / name, path)):
                with replacing(path) as partial:
                    shutil.copyfile(fresh / name, partial)
        except PermissionError:
            held.append(name)
    _write_list(folder, made | (listed(folder) & set(held)))
    if held:
        raise HeldOpenError(folder, held)


def _aside(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.old")
