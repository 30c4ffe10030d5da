"""Which works may not be published, and what an earlier site may still show of them."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from rulebinder.archive.building.output import files_of, listed, same_bytes
from rulebinder.archive.folders import Folders
from rulebinder.archive.works.manifest import has_manifest, load_work
from rulebinder.export.urls import work_url
from rulebinder.model.document import Work
from rulebinder.model.errors import RulebinderError, SourceError

# Every page, picture, download and index of a work is in one of these folders of the site.
SITE_FOLDERS = ("works", "games", "search")
_NAMING_WORKS = ("index.html", "sitemap.xml")


def may_show_a_work(name: str) -> bool:
    """Whether a file of the site stands where builds put works, or is an older copy of a page."""
    return name.partition("/")[0] in SITE_FOLDERS or name.endswith(".kept")


def still_shown(site: Path, works: Iterable[Work]) -> list[str]:
    """The works of which the site has pages or pictures that are now withheld."""

    def is_shown(work: Work) -> bool:
        folder = site / unquote(work_url(work.id, ""))
        if not work.publish:
            return any(folder.rglob("*.html"))
        return not work.publish_scans and any(folder.rglob("*.webp"))

    return [work.id for work in works if is_shown(work)]


def sift_site(folders: Folders, notices: list[str], fresh: Path, names: list[str]) -> list[str]:
    """Returns the site's unlisted files that stay, and copies the others to `set-aside/`.

    Those may be an earlier build's and show a withheld work, or they may be a person's.
    """
    names = [name for name in names if not same_bytes(fresh / name, folders.site / name)]
    leaving = {name for name in names if may_show_a_work(name) or (fresh / name).exists()}
    if leaving:
        place = _unused_place(folders)
        for name in leaving:
            (place / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(folders.site / name, place / name, follow_symlinks=False)
        notices.append(
            f"{folders.site} had files where a build puts its own, such as {min(leaving)}, that no "
            f"build had listed. They are now in {place}. Delete that folder if none is yours."
        )
    return [name for name in names if name not in leaving]


@contextmanager
def taken_down_on_failure(folders: Folders) -> Iterator[None]:
    """A build that stops leaves the last site, unless that shows what is now withheld."""
    try:
        yield
    except BaseException as error:
        if shown := still_shown(folders.site, works_now(folders)):
            outcome = "It is taken down until a build succeeds."
            if not _take_down(folders):
                outcome = "Some of its files could not be removed, so do not publish it."
            note = f"The last site showed {', '.join(shown)}, now withheld. {outcome}"
            if isinstance(error, RulebinderError):
                error.remedy += f" {note}"
            else:
                error.add_note(note)
        raise


def works_now(folders: Folders) -> Iterator[Work]:
    """The works by their manifests alone, as the build may have stopped before it made its plan."""
    for name in folders.work_ids():
        try:
            if has_manifest(folder := folders.raw / name):
                yield load_work(folder, may_lack_sources=True)
        except (SourceError, OSError):
            yield Work(id=name, publish=False)


def _take_down(folders: Folders) -> bool:
    """Removes the whole site, because other pages, the indexes and the downloads quote a work.

    Listed files go first, which makes room on a full disk. Says whether nothing is left.
    """
    made, place, is_gone = listed(folders.site), _unused_place(folders), True
    for name in sorted(files_of(folders.site), key=lambda name: name not in made):
        path = folders.site / name
        try:
            if name in made:
                path.unlink()
            elif may_show_a_work(name) or name in _NAMING_WORKS:
                (place / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.move(path, place / name)
        except OSError:
            is_gone = False
        for inner in list(Path(name).parents)[:-1]:
            with suppress(OSError):  # the folder has other files
                (folders.site / inner).rmdir()
    return is_gone


def _unused_place(folders: Folders) -> Path:
    places = (folders.set_aside / f"site-{nth}" for nth in count(1))
    return next(place for place in places if not place.exists())
