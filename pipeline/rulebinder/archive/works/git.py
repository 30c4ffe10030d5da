"""The archive's rules for git, which keep withheld works out of it and line ends unchanged."""

import os
import re
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from rulebinder.archive.cache import Cache
from rulebinder.archive.files import write_durably
from rulebinder.archive.folders import Folders
from rulebinder.archive.works.manifest import MANIFEST, has_manifest, load_work, work_of_files
from rulebinder.archive.works.sources import remembered_checksum
from rulebinder.model.document import Work
from rulebinder.model.errors import SourceError

_OPENING = b"# Rulebinder rewrites the lines from here to its closing line."
_CLOSING = b"# End of Rulebinder's lines."
_OURS = re.compile(
    rb"%b(?:(?!%b).)*?%b" % tuple(map(re.escape, (_OPENING, _OPENING, _CLOSING))), re.DOTALL
)
# Each of these can hold the text of any work.
_ALWAYS_IGNORED = ("/corpus/*", "/set-aside/", "/.corpus.*/", "/.site.*/", ".*.partial")
_UNCONVERTED = ("/raw/** -text", "/corpus/** -text", "/site/** -text")
_GIT_SECONDS = 60  # listing files takes far less; a git that hangs must not stop a build
_MOST_NAMED = 5  # files in one notice; the rest are counted


def write_rules(folders: Folders) -> list[str]:
    """Writes the rules. Returns a notice if git already tracks what they should keep from it."""
    withheld, unknown = _withheld(folders.raw / name for name in folders.work_ids())
    removed = list(chain(*_withheld(path for path in folders.removed.glob("*/*") if path.is_dir())))
    copies = sorted(_copies(folders, withheld))
    ignored = sorted({*copies, *_copies(folders, [*unknown, *removed])})
    rules = list(_ALWAYS_IGNORED)
    for name in sorted(work.id for work in (*withheld, *unknown)):
        # The manifest stays, so that every clone knows that the work is withheld.
        rules += [f"/raw/{_literal(name)}/*", f"!/raw/{_literal(name)}/{MANIFEST}"]
    _write_lines(folders.ignore_rules, [*rules, *(f"/{_literal(copy)}" for copy in ignored)])
    _write_lines(folders.attributes, list(_UNCONVERTED))
    if not withheld:
        return []
    places = ["corpus", "set-aside", *(f"raw/{work.id}" for work in withheld), *copies]
    harmless = {"corpus/.gitkeep", *(f"raw/{work.id}/{MANIFEST}" for work in withheld)}
    tracked = [name for name in _tracked(folders.root, places) if name not in harmless]
    if not tracked:
        return []
    tracked.sort(key=lambda name: name.startswith("corpus/"))
    more = f" and {len(tracked) - _MOST_NAMED} more" if len(tracked) > _MOST_NAMED else ""
    return [
        f"git already tracks files that hold a withheld work: {', '.join(tracked[:_MOST_NAMED])}"
        f"{more}. In {folders.root.resolve()}, run `git rm -r --cached .`, `git add .` and commit. "
        "Earlier commits still hold the files, so do not share their history."
    ]


def _withheld(work_folders: Iterable[Path]) -> tuple[list[Work], list[Work]]:
    """The works that are withheld, and those whose manifests cannot be read."""
    withheld, unknown = [], []
    for folder in work_folders:
        try:
            if has_manifest(folder):
                work = load_work(folder, may_lack_sources=True)
                withheld += [] if work.publish else [work]
        except SourceError:
            unknown.append(Work(id=folder.name))
            with suppress(SourceError):
                unknown[-1] = work_of_files(folder)
    return withheld, unknown


def _copies(folders: Folders, withheld: list[Work]) -> Iterator[str]:
    """Withheld sources outside `raw/`: the file that was added, or one on a shelf."""
    checksums = {source.sha256 for work in withheld for source in work.sources}
    own = [folders.raw / work.id / source.file for work in withheld for source in work.sources]
    sizes = {path.stat().st_size for path in own if path.is_file()}
    suffixes = {path.suffix.lower() for path in own if not path.is_file()}
    skipped = {folders.root / name for name in ("raw", "corpus", "site", "set-aside")}
    for folder, inner, names in os.walk(folders.root) if checksums else ():
        inner[:] = [name for name in inner if name[0] != "." and Path(folder, name) not in skipped]
        for path in (Path(folder, name) for name in names):
            with suppress(OSError, SourceError):  # git cannot read it either
                is_like = path.stat().st_size in sizes or path.suffix.lower() in suffixes
                if is_like and remembered_checksum(path, Cache(folders.cache)) in checksums:
                    yield path.relative_to(folders.root).as_posix()


def _literal(name: str) -> str:
    return re.sub(r"[\r\n]", "?", re.sub(r"[\\*?\[ ]", r"\\\g<0>", name))


def _write_lines(path: Path, lines: list[str]) -> None:
    """Rewrites Rulebinder's lines in the file, and leaves all other lines unchanged."""
    old = path.read_bytes() if path.exists() else b""
    ours = b"\n".join([_OPENING, *map(os.fsencode, lines), _CLOSING])
    if not (found := _OURS.search(old)):
        write_durably(path, old + b"\n" * (old[-1:] not in (b"", b"\n")) + ours + b"\n")
    elif found[0].replace(b"\r\n", b"\n") != ours:
        write_durably(path, old[: found.start()] + ours + old[found.end() :])


def _tracked(root: Path, places: list[str]) -> list[str]:
    # An archive from someone else could name a program of theirs as its file monitor.
    command = ["git", "-c", "core.fsmonitor=false", "ls-files", "-z"]
    try:
        done = subprocess.run(
            command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True, timeout=_GIT_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return []  # there is no git here
    starts = tuple(f"{place}/" for place in places)
    return [name for name in os.fsdecode(done.stdout).split("\0") if f"{name}/".startswith(starts)]
