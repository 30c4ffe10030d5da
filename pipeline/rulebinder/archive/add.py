"""Copying files into `raw/`, and listing them in their works' manifests."""

import shutil
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import tomlkit

from rulebinder.archive import stored
from rulebinder.archive.files import checksum, checksum_within_limit, replacing, write_durably
from rulebinder.archive.folders import Folders, checked_id
from rulebinder.archive.manifest import (
    DECISIONS,
    MANIFEST,
    files_in,
    id_for,
    load_work,
    naturally,
)
from rulebinder.archive.output import MADE
from rulebinder.archive.report import Report
from rulebinder.model.document import Source
from rulebinder.model.errors import SourceError, UsageError
from rulebinder.model.ids import is_safe_id
from rulebinder.model.stored import FORMAT


@dataclass(frozen=True)
class Details:
    """What the command line says about the works that are added."""

    work: str | None = None
    game: str | None = None
    amends: Sequence[str] = ()
    companions: Sequence[str] = ()
    language: str | None = None
    replace: bool = False

    def __post_init__(self) -> None:
        for name in (*([] if self.work is None else [self.work]), *self.amends, *self.companions):
            checked_id(name)
        if self.replace and not self.work:
            raise UsageError("--replace", "no work is named", "Name it with --work.")


def add(folders: Folders, paths: Sequence[Path], details: Details) -> Report:
    report = Report()
    folders.raw.mkdir(parents=True, exist_ok=True)
    listed = _listed(folders)
    added: dict[str, list[Source]] = {}
    for path, sha256 in _readable(folders, paths, report):
        owners = listed.setdefault(sha256, {})
        wanted = [details.work] if details.work else list(owners) or [_free_id(folders, path)]
        for work_id in wanted:
            folder = folders.work(work_id)
            try:
                if not (folder / MANIFEST).exists() and work_id not in added:
                    added[work_id] = load_work(folder).sources if folder.is_dir() else []
                owners[work_id] = _copy(path, sha256, folder, owners.get(work_id))
            except SourceError as error:
                report.failures.append(str(error))
                continue
            added.setdefault(work_id, []).append(Source(file=owners[work_id], sha256=sha256))
    for work_id, sources in added.items():
        try:
            _describe(folders.work(work_id), sources, details)
            report.works.append(work_id)
        except SourceError as error:
            report.failures.append(str(error))
    return report


def _listed(folders: Folders) -> dict[str, dict[str, str]]:
    """For each checksum, the works that list it and their name for it."""
    listed: dict[str, dict[str, str]] = {}
    for work_id in folders.work_ids():
        with suppress(SourceError):  # a build reports it
            for source in load_work(folders.raw / work_id).sources:
                listed.setdefault(source.sha256, {})[work_id] = source.file
    return listed


def _readable(
    folders: Folders, paths: Sequence[Path], report: Report
) -> Iterator[tuple[Path, str]]:
    own = {path.resolve() for path in (folders.raw, folders.cache, folders.settings, folders.theme)}
    for path in naturally(paths):
        files = _all_files(path, own) if path.is_dir() else [path]
        if not files:
            report.failures.append(f"{path}: this folder has no files. Name another.")
        for file in files:
            try:
                yield file, checksum_within_limit(file)
            except SourceError as error:
                report.failures.append(str(error))


def _all_files(folder: Path, own: Set[Path]) -> list[Path]:
    """A folder may hold the archive itself, whose own files are no sources."""
    files = [file for file in files_in(folder) if file.resolve() not in own]
    for path in naturally(folder.iterdir()):
        is_plain = path.is_dir() and path.name[0] != "." and not path.is_symlink()
        if is_plain and path.resolve() not in own and not (path / MADE).exists():
            files += _all_files(path, own)
    return files


def _free_id(folders: Folders, path: Path) -> str:
    name = id_for(path.stem)
    names = (name if nth == 1 else f"{name}-{nth}" for nth in count(1))
    return next(name for name in names if not folders.work(name).exists())


def _copy(path: Path, sha256: str, folder: Path, listed_name: str | None) -> str:
    """The file's name in the work's folder. No other file there is ever overwritten."""
    name = listed_name or path.name.encode(errors="replace").decode().replace("\\", "-")
    stem, suffix = Path(name).stem, Path(name).suffix
    for nth in count(2):
        copy = folder / name
        if copy.is_file() and checksum(copy) == sha256:
            return name
        if not copy.exists() and name not in (MANIFEST, DECISIONS):
            break
        name = f"{stem}-{nth}{suffix}"
    with replacing(folder / name) as partial:
        shutil.copyfile(path, partial)
    return name


def _describe(folder: Path, added: list[Source], details: Details) -> None:
    """Edit the manifest, keeping its comments and all that it already says."""
    path = folder / MANIFEST
    work = load_work(folder, may_lack_sources=True) if path.exists() else None
    text = stored.read_text(path) if work else f"format = {FORMAT}\n"
    manifest = tomlkit.parse(text)
    if details.game:
        manifest["game"] = details.game if is_safe_id(details.game) else id_for(details.game)
        if manifest["game"] != details.game:
            manifest["game_title"] = details.game
    if details.language:
        manifest["language"] = details.language
    for key, ties in (("amends", details.amends), ("companions", details.companions)):
        known = getattr(work, key, [])
        if new := [tie for tie in dict.fromkeys(ties) if tie not in (*known, folder.name)]:
            manifest[key] = [*known, *new]
    kept = work.sources if work and not details.replace else []
    sources = list({source.sha256: source for source in (*kept, *added)}.values())
    if not work or sources != work.sources:
        manifest["sources"] = [source.model_dump() for source in sources]
    if not work or tomlkit.dumps(manifest) != text:
        write_durably(path, tomlkit.dumps(manifest))
