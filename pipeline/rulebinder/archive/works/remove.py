"""Taking a work out of the archive. Its folder is moved, and nothing is deleted."""

import shutil
from contextlib import suppress
from itertools import count

from rulebinder.archive.folders import Folders
from rulebinder.archive.lock import decisions_lock
from rulebinder.archive.report import Report
from rulebinder.archive.works import git
from rulebinder.archive.works.manifest import load_work
from rulebinder.model.errors import SourceError


def remove(folders: Folders, name: str) -> Report:
    folder = folders.existing_work(name)
    git.write_rules(folders)  # so that git ignores the new place before the work is in it
    # The folder keeps its name, which is the work's id, so that moving it back restores the work.
    places = (folders.removed / str(nth) for nth in count(1))
    place = next(place for place in places if not place.exists())
    place.mkdir(parents=True)
    with decisions_lock(folders):
        shutil.move(folder, place / name)
    moved = (
        f"{name} is moved to {place / name}. Move it back into raw/ to restore it. "
        "The site and the corpus hold it until the next build."
    )
    notices = [moved, *_broken_ties(folders, name), *git.write_rules(folders)]
    return Report(works=[name], notices=notices)


def _broken_ties(folders: Folders, name: str) -> list[str]:
    notices = []
    for other in folders.work_ids():
        with suppress(SourceError):  # a build reports it
            work = load_work(folders.raw / other, may_lack_sources=True)
            if name in (*work.amends, *work.companions, *work.supersedes):
                notices.append(f"{other} is still tied to {name} in its work.toml.")
    return notices
