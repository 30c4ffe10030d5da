"""Replacing `corpus/` or `site/` in one step, keeping any file that a person put there."""

import ctypes
import filecmp
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rulebinder.model.ids import digest

MADE = ".rulebinder-files.json"
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


@contextmanager
def rebuilding(folder: Path, private: Path, notices: list[str]) -> Iterator[Path]:
    """An empty folder to fill, which takes the place of `folder` when the block ends well."""
    name, folder = folder.name, folder.resolve()
    # A rename cannot cross file systems, as it would if the folder is a link to another disk.
    same_disk = folder.parent.stat().st_dev == private.stat().st_dev
    fresh = (private if same_disk else folder.parent) / f".{name}.new"
    recover(folder)
    shutil.rmtree(fresh, ignore_errors=True)
    fresh.mkdir()
    try:
        yield fresh
        (fresh / MADE).write_text(json.dumps(_files(fresh), indent=0) + "\n")
        folder.mkdir(exist_ok=True)
        _carry_over(folder, fresh, notices)
        _exchange(fresh, folder)
    finally:
        shutil.rmtree(fresh, ignore_errors=True)


def recover(folder: Path) -> None:
    """Finish a two-step exchange that was cut short."""
    if (aside := _aside(folder)).exists():
        if folder.exists():
            shutil.rmtree(aside)
        else:
            aside.rename(folder)


def state_of(folder: Path) -> str:
    """Changes when any file in the folder does."""
    statuses = ((name, (folder / name).lstat()) for name in _files(folder))
    return digest([(name, s.st_size, s.st_mtime_ns) for name, s in statuses], length=40)


def _files(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def _carry_over(old: Path, fresh: Path, notices: list[str]) -> None:
    try:
        made = {MADE, *json.loads((old / MADE).read_text())}
    except (OSError, ValueError, TypeError):
        made = {MADE}
    for name in (name for name in _files(old) if name not in made):
        kept = fresh / name
        if kept.is_file() and filecmp.cmp(kept, old / name, shallow=False):
            continue
        while kept.exists():
            kept = kept.with_name(f"{kept.name}.kept")
        if kept != fresh / name:
            notices.append(f"{old / name} was not made by a build, so it is kept as {kept.name}.")
        kept.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(old / name, kept, follow_symlinks=False)
    for path in (path for path in old.rglob("*") if path.is_dir() and not any(path.iterdir())):
        (fresh / path.relative_to(old)).mkdir(parents=True, exist_ok=True)


def _exchange(fresh: Path, folder: Path) -> None:
    swap = getattr(ctypes.CDLL(None), "renameat2", None) if os.name == "posix" else None
    paths = (_AT_FDCWD, os.fsencode(fresh), _AT_FDCWD, os.fsencode(folder))
    if swap is None or swap(*paths, _RENAME_EXCHANGE) != 0:
        folder.rename(_aside(folder))
        try:
            fresh.rename(folder)
        finally:
            recover(folder)


def _aside(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.old")
