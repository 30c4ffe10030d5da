"""Which works may not be published, and what an earlier site may still show of them."""

import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from rulebinder.archive.folders import Folders
from rulebinder.archive.output import same_bytes
from rulebinder.export.urls import work_url
from rulebinder.model.document import Work

# Every page, picture, download and index of a work is in one of these folders of the site.
SITE_FOLDERS = ("works", "games", "search")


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
    """Of the site's unlisted files, those that stay. Any that an earlier build may have made
    could show a withheld work, so they leave; but they may be a person's, so they are kept."""
    names = [name for name in names if not same_bytes(fresh / name, folders.site / name)]
    leaving = {name for name in names if may_show_a_work(name) or (fresh / name).exists()}
    if leaving:
        places = (folders.set_aside / f"site-{nth}" for nth in count(1))
        place = next(place for place in places if not place.exists())
        for name in leaving:
            (place / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(folders.site / name, place / name, follow_symlinks=False)
        notices.append(
            f"{folders.site} had files where a build puts its own, such as {min(leaving)}, that no "
            f"build had listed. They are now in {place}. Delete that folder if none is yours."
        )
    return [name for name in names if name not in leaving]
