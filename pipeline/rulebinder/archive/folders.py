"""Where an archive keeps things."""

import os
from dataclasses import dataclass
from pathlib import Path

from rulebinder.model.errors import UsageError
from rulebinder.model.ids import is_safe_id

MADE = ".rulebinder-files.json"  # in corpus/ and site/, the list of the files that a build made
WORK_KINDS = ("rulebook", "paragraph-booklet", "charts", "errata", "faq", "addendum", "change-list")


@dataclass(frozen=True)
class Folders:
    root: Path

    @property
    def raw(self) -> Path:
        return self.root / "raw"

    @property
    def corpus(self) -> Path:
        return self.root / "corpus"

    @property
    def site(self) -> Path:
        return self.root / "site"

    @property
    def settings(self) -> Path:
        return self.root / "rulebinder.toml"

    @property
    def theme(self) -> Path:
        return self.root / "mkdocs.yml"

    @property
    def ignore_rules(self) -> Path:
        return self.root / ".gitignore"

    @property
    def attributes(self) -> Path:
        return self.root / ".gitattributes"

    @property
    def set_aside(self) -> Path:
        """Removed works, and files that a build took off the site but may not have made."""
        return self.root / "set-aside"

    @property
    def removed(self) -> Path:
        return self.set_aside / "works"

    @property
    def private(self) -> Path:
        """The cache and work in progress. It can be deleted at any time between builds."""
        return self.root / ".rulebinder"

    @property
    def cache(self) -> Path:
        return shared_cache() or self.private / "cache"

    def work(self, work_id: str) -> Path:
        return self.raw / checked_id(work_id)

    def existing_work(self, name: str) -> Path:
        """The folder of a work that the archive has, even if its name is no valid id."""
        if name not in (names := self.work_ids()):
            raise UsageError(name, "the archive has no such work", f"Try: {', '.join(names)}.")
        return self.raw / name

    def work_ids(self) -> list[str]:
        self.require_archive()
        folders = (path for path in self.raw.iterdir() if path.is_dir())
        return sorted(path.name for path in folders if not path.name.startswith("."))

    def require_archive(self) -> None:
        if not self.raw.is_dir():
            raise UsageError(
                str(self.root),
                "this folder is not an archive, as it has no raw/ folder",
                "Start one with `rulebinder add FILE`, or name one with `-C DIR`.",
            )

    def make_private(self) -> None:
        self.private.mkdir(parents=True, exist_ok=True)
        if not (ignore := self.private / ".gitignore").exists():
            ignore.write_bytes(b"*\n")


def shared_cache() -> Path | None:
    folder = os.environ.get("RULEBINDER_CACHE")
    return Path(folder) if folder else None


def checked_id(name: str) -> str:
    if not is_safe_id(name):
        raise UsageError(
            repr(name), "this cannot be an id", "Use letters, digits and hyphens, as in river-raid."
        )
    return name
