"""Copying files into `raw/`, and listing them in their works' manifests."""

import re
import shutil
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from rulebinder.archive.files import checksum, checksum_within_limit
from rulebinder.archive.first_readings import FirstReadings
from rulebinder.archive.folders import MADE, WORK_KINDS, Folders, checked_id
from rulebinder.archive.report import Report, Suggestion
from rulebinder.archive.works import git
from rulebinder.archive.works.details import edit_manifest
from rulebinder.archive.works.manifest import (
    DECISIONS,
    MANIFEST,
    files_in,
    id_for,
    load_work,
    naturally,
    work_of_files,
)
from rulebinder.model.document import Source, Work
from rulebinder.model.errors import SourceError, UsageError
from rulebinder.model.faults import explaining
from rulebinder.model.ids import folded, is_device_name, is_safe_id
from rulebinder.read import scan_job, toml_files

# A file or a work has this name until it is whole. The next `add` clears what a stop left.
_UNFINISHED = ".adding.partial"
_Files = dict[str, Path]  # by checksum, in reading order


@dataclass(frozen=True)
class AddOptions:
    """What the caller says about the works that are added."""

    work: str | None = None
    game: str | None = None
    amends: Sequence[str] = ()
    companions: Sequence[str] = ()
    language: str | None = None
    replace: bool = False
    title: str | None = None
    date: str | None = None
    kind: str | None = None
    supersedes: Sequence[str] = ()
    together: bool = False  # the files are one new work, named after the first

    def __post_init__(self) -> None:
        ties = (*self.amends, *self.companions, *self.supersedes)
        for name in (*([] if self.work is None else [self.work]), *ties):
            checked_id(name)
        if self.replace and not self.work:
            raise UsageError("--replace", "no work is named", "Name it with --work.")
        if self.kind is not None and self.kind not in WORK_KINDS:
            raise UsageError(
                self.kind, "it is no kind of work", f"Give one of {', '.join(WORK_KINDS)}."
            )
        if self.date is not None:
            toml_files.stored_date(self.date)

    @property
    def game_id(self) -> str | None:
        return id_for(self.game) if self.game and not is_safe_id(self.game) else self.game


def add(
    folders: Folders, paths: Sequence[Path], options: AddOptions, readings: FirstReadings
) -> Report:
    report = Report()
    folders.raw.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(folders.raw / _UNFINISHED, ignore_errors=True)
    works = _works(folders)
    _refuse_unportable(options, folders.work_ids(), works)
    files = _readable(folders, paths, readings, report)
    if files and report.failures and (options.work or options.together):
        outcome = "replaced" if options.replace else "added"
        report.failures.append(
            f"Nothing was {outcome}, as the work would lack a part. Give all of its files again."
        )
        files = {}
    by_work = _by_work(folders, works, files, options, report)
    if options.title and len(by_work) > 1:
        raise UsageError("--title", "the files are several works", "Add them one at a time.")
    for work_id, given in by_work.items():
        try:
            _add_to(folders.work(work_id), given, options)
            report.works.append(work_id)
        except SourceError as error:
            report.failures.append(str(error))
    report.notices += git.write_rules(folders)
    return report


def _works(folders: Folders) -> list[Work]:
    """Every work. One with a faulty manifest is included, so its files are not added again."""
    works = []
    for folder in (folders.raw / work_id for work_id in folders.work_ids()):
        try:
            works.append(load_work(folder))
        except SourceError:
            with suppress(SourceError):  # a build reports it
                works += [work_of_files(folder)] if is_safe_id(folder.name) else []
    return works


def _refuse_unportable(options: AddOptions, work_ids: list[str], works: list[Work]) -> None:
    """A new id must be a valid folder name on every system."""
    for name, known in ((options.work, work_ids), (options.game_id, [w.game for w in works])):
        if not name or name in known:
            continue
        if is_device_name(name):
            cause = "this cannot be an id, as it is a device's name on Windows"
            raise UsageError(repr(name), cause, "Choose a longer one.")
        if twin := next((other for other in known if folded(other) == folded(name)), None):
            cause = f"this differs from {twin} only in case, which Windows and macOS ignore"
            raise UsageError(repr(name), cause, f"Write {twin}, or choose another id.")


def _readable(
    folders: Folders, paths: Sequence[Path], readings: FirstReadings, report: Report
) -> _Files:
    own = (folders.raw, folders.cache, folders.settings, folders.theme, folders.set_aside)
    found: _Files = {}
    for path in naturally(paths):
        files = _all_files(path, {path.resolve() for path in own}) if path.is_dir() else [path]
        if not files:
            report.failures.append(f"{path}: this folder has no files. Name another.")
        for file in files:
            try:
                sha256 = checksum_within_limit(file)
                _require_readable(file, sha256, readings)
                found.setdefault(sha256, file)
            except SourceError as error:
                report.failures.append(str(error))
    return found


def _require_readable(file: Path, sha256: str, readings: FirstReadings) -> None:
    """Of a PDF or an image only the last page is loaded, which shows a file that is cut short."""
    name = _portable_name(file)  # as its words' places will have it
    try:
        with explaining(name):
            if last_page := readings.read(file, name, sha256).page_count:
                scan_job(file, name, sha256, last_page)
    except SourceError as error:
        subject = error.subject.replace(name, str(file), 1)
        raise SourceError(subject, error.cause, error.remedy) from error


def _all_files(folder: Path, own: Set[Path]) -> list[Path]:
    """The files under a folder, less the archive's own, since it may hold the archive."""
    files = [file for file in files_in(folder) if file.resolve() not in own]
    for path in naturally(folder.iterdir()):
        is_plain = path.is_dir() and path.name[0] != "." and not path.is_symlink()
        if is_plain and path.resolve() not in own and not (path / MADE).exists():
            files += _all_files(path, own)
    return files


def _by_work(
    folders: Folders, works: list[Work], files: _Files, options: AddOptions, report: Report
) -> dict[str, _Files]:
    if options.work:
        return {options.work: files} if files else {}
    if options.together and files:
        stem = id_for(next(iter(files.values())).stem)
        return {_free_name(f"{stem}-pages", "", set(_taken_names(folders))): files}
    owners: dict[str | Path, list[str]] = {}
    for work in works:
        for source in work.sources:
            for key in (source.sha256, (folders.raw / work.id / source.file).resolve()):
                owners.setdefault(key, []).append(work.id)
    earlier = set(_taken_names(folders))
    taken = set(earlier)
    wanted: dict[str, _Files] = {}
    for sha256, path in files.items():
        if not (work_ids := owners.get(sha256) or owners.get(path.resolve())):
            name = id_for(path.stem)
            work_ids = [_free_name(f"work-{name}" if is_device_name(name) else name, "", taken)]
            taken.add(work_ids[0])
            if name in earlier:
                report.suggest(_replacing(path, work_ids[0], name))
        for work_id in work_ids:
            wanted.setdefault(work_id, {})[sha256] = path
    return wanted


def _replacing(path: Path, new: str, old: str) -> Suggestion:
    cause = f"{path} is the new work {new}, as {old} is taken."
    remedy = (
        f"If it is a new version of {old}, delete raw/{new} and add it with "
        f"`--work {old} --replace`."
    )
    return Suggestion(new, cause, remedy, replaces=old)


def _taken_names(folders: Folders) -> Iterator[str]:
    """The names in use in `raw/`, in lower case. An empty folder's name is free."""
    for path in folders.raw.iterdir():
        is_bare = path.is_dir() and all(p.suffix == ".partial" for p in path.iterdir())
        if not is_bare or path.name != folded(path.name):
            yield folded(path.name)


def _free_name(stem: str, suffix: str, taken: Set[str]) -> str:
    names = (f"{stem}{suffix}" if nth == 1 else f"{stem}-{nth}{suffix}" for nth in count(1))
    return next(name for name in names if folded(name) not in taken)


def _add_to(folder: Path, files: _Files, options: AddOptions) -> None:
    """A new work appears whole or not at all. An old one changes when its manifest is written."""
    if folder.is_dir() and any(path.suffix != ".partial" for path in folder.iterdir()):
        work = load_work(folder, may_lack_sources=True)
        if not options.replace:
            _refuse_new_versions(folder, work, files)
        _describe(folder, work, _copied(files, folder, work.sources), options)
        return
    unfinished = folder.with_name(_UNFINISHED)
    try:
        unfinished.mkdir()
        _describe(unfinished, Work(id=folder.name), _copied(files, unfinished, []), options)
        shutil.rmtree(folder, ignore_errors=True)
        unfinished.rename(folder)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def _refuse_new_versions(folder: Path, work: Work, files: _Files) -> None:
    """A changed file of a known name may be a new version or a further part, so it is refused."""
    known = {source.sha256 for source in work.sources}
    listed = {folded(source.file) for source in work.sources}
    # A version that was replaced stays in the folder, so the next one was given a number.
    present = {folded(path.name) for path in files_in(folder)}
    for sha256, path in files.items():
        name = folded(_portable_name(path))
        numbered = re.compile(rf"{re.escape(Path(name).stem)}-\d+{re.escape(Path(name).suffix)}")
        was_replaced = name in present and any(map(numbered.fullmatch, listed))
        if sha256 not in known and (name in listed or was_replaced):
            raise SourceError(
                str(path),
                f"{work.id} has a different file of this name, so nothing was added to it",
                f"For a new version, add all of the work's files with `--work {work.id} "
                "--replace`. For a further part, rename the file.",
            )


def _portable_name(path: Path) -> str:
    """A name that every system can store."""
    name = re.sub(r'[<>:"\\|?*\x00-\x1f\ud800-\udfff]', "-", path.name).strip(". ") or "source"
    return f"file-{name}" if is_device_name(name) else name


def _copied(files: _Files, folder: Path, listed: Iterable[Source]) -> list[Source]:
    """The files under their names in the work's folder. No other file there is overwritten."""
    names = {source.sha256: source.file for source in listed}
    present = {folded(path.name): path for path in folder.iterdir()}
    # A listed file that is on a shelf keeps its name.
    reserved = {MANIFEST, DECISIONS, *map(folded, names.values())}
    sources = []
    for sha256, path in files.items():
        wanted = Path(names.get(sha256) or _portable_name(path))
        taken = reserved - {folded(names.get(sha256, ""))}
        while (
            there := present.get(folded(name := _free_name(wanted.stem, wanted.suffix, taken)))
        ) and (not there.is_file() or checksum(there) != sha256):
            taken.add(folded(name))
        if there is None:
            there = present[folded(name)] = folder / name
            _copy(path, there)
        sources.append(Source(file=there.name, sha256=sha256))
    return sources


def _copy(path: Path, copy: Path) -> None:
    unfinished = copy.with_name(_UNFINISHED)
    try:
        shutil.copyfile(path, unfinished)
        unfinished.rename(copy)
    finally:
        unfinished.unlink(missing_ok=True)


def _in_order(kept: list[Source], added: list[Source]) -> list[Source]:
    """New files go last, unless all the old ones are given again around them, as on a retry."""
    known = [source.sha256 for source in kept]
    if [source.sha256 for source in added if source.sha256 in known] == known:
        return added
    return list({source.sha256: source for source in (*kept, *added)}.values())


def _describe(folder: Path, work: Work, added: list[Source], options: AddOptions) -> None:
    """Adds to what the manifest says, and takes nothing out of it but replaced sources."""
    values: dict[str, object] = {
        "game": options.game_id,
        "game_title": options.game if options.game != options.game_id else None,
        "title": options.title,
        "date": options.date,
        "kind": options.kind,
        "language": options.language,
    }
    for key in ("amends", "companions", "supersedes"):
        known, ties = getattr(work, key), getattr(options, key)
        if new := [tie for tie in dict.fromkeys(ties) if tie not in (*known, work.id)]:
            values[key] = [*known, *new]
    sources = _in_order([] if options.replace else work.sources, added)
    edit_manifest(folder, work, {key: value for key, value in values.items() if value}, sources)
