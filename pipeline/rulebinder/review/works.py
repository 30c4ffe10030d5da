"""The archive's works, as the review page adds and describes them."""

import re
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from pydantic import BaseModel, ConfigDict

from rulebinder.archive.add import KINDS, Details, add, free_name
from rulebinder.archive.built import Built
from rulebinder.archive.details import set_details
from rulebinder.archive.handout import export
from rulebinder.archive.lock import locked
from rulebinder.archive.manifest import files_in, id_for, load_work
from rulebinder.archive.suggestions import after_adding
from rulebinder.export.corpus import read_document
from rulebinder.export.handout.model import Format, Options, Paper
from rulebinder.model import limits
from rulebinder.model.errors import LimitError, RulebinderError, UsageError
from rulebinder.review.desk import Desk
from rulebinder.review.sheets import Json

_TERMINAL_ADVICE = re.compile(r"(?:If so, add its file again|Give the work its `title`).*")
_PIECE = 1024**2  # bytes of an upload that are held at a time


class Adding(BaseModel):
    model_config = ConfigDict(extra="forbid")

    batch: UUID | None = None  # of uploaded files; with none, the files that lie loose in raw/
    together: bool = False  # they are the pages or parts of one work


class WorkDetails(BaseModel):
    """The keys of `work.toml` that the form has."""

    model_config = ConfigDict(extra="forbid")

    title: str = ""
    kind: str = ""
    date: str = ""
    edition: str = ""
    rights: str = ""
    amends: list[str] = []
    companions: list[str] = []
    supersedes: list[str] = []
    publish: bool = True


class Exporting(BaseModel):
    model_config = ConfigDict(extra="forbid")

    to: Format = "pdf"
    paper: Paper = "a4"
    marks: bool = True
    tracked: bool = False
    changed: bool = False
    rulings: bool = True


class Works:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._folders = desk, desk.folders
        self._batches: dict[UUID, TemporaryDirectory[str]] = {}
        self._titles: dict[str, str] = {}  # as detected, since reading every work would be slow

    def listing(self) -> Json:
        works = [
            {
                "id": name,
                "title": planned.work.title or self._title(name),
                "files": [source.file for source in planned.work.sources],
                "publish": planned.work.publish,
                "trouble": planned.trouble,
            }
            for name, planned in self._desk.works().items()
        ]
        return {"works": works, "loose": [path.name for path in self._loose()], "kinds": KINDS}

    def receive(self, batch: str, name: str, length: int, read: Callable[[int], bytes]) -> Json:
        """Keeps an uploaded file until its batch is added."""
        if length > limits.FILE_BYTES:
            cause = f"it is larger than {limits.FILE_BYTES // 1024**2} MB"
            raise LimitError(name, cause, "Split it into smaller files.")
        try:
            key = UUID(batch)
        except ValueError as error:
            raise UsageError(name, "it belongs to no upload", "Drop it on the page.") from error
        if key not in self._batches:
            self._batches[key] = TemporaryDirectory(prefix="rulebinder-")
        folder = Path(self._batches[key].name)
        path = folder / Path(name.replace("\\", "/").replace("\0", "")).name
        if path.exists():
            raise UsageError(name, "the upload has that name already", "Rename the file.")
        with path.open("wb") as file:
            while length and (piece := read(min(length, _PIECE))):
                length -= file.write(piece)
        if length:
            path.unlink()
            raise UsageError(name, "its upload was cut short", "Add it again.")
        return {}

    def add(self, adding: Adding) -> Json:
        batch = self._batches.pop(adding.batch, None) if adding.batch else None
        loose = [] if adding.batch else self._loose()
        paths = sorted(Path(batch.name).iterdir()) if batch else loose
        if not paths:
            raise UsageError("The upload", "it has no files", "Choose some.")
        whole = (
            free_name(f"{id_for(paths[0].stem)}-pages", "", self._desk.works().keys())
            if adding.together
            else None
        )
        details = Details(work=whole)
        try:
            with locked(self._folders, self._desk.progress):
                report = add(self._folders, paths, details)
                after_adding(self._folders, report, self._desk.progress, ties=True)
        finally:
            if batch:
                batch.cleanup()
        self._titles |= {name: work.title for name, work in report.described.items()}
        notices = (
            _TERMINAL_ADVICE.sub("You can set this under its Details.", n) for n in report.notices
        )
        said = [*report.failures, *notices]
        staging = f"{paths[0].parent}{Path('/')}" if batch else "\0"
        return {"added": report.works, "warnings": [line.replace(staging, "") for line in said]}

    def details(self, name: str) -> Json:
        """What the manifest says, and what is detected where it says nothing."""
        keys = set(WorkDetails.model_fields)
        detected = self._desk.proof(name).document.work
        self._titles[name] = detected.title
        stated = load_work(self._folders.work(name))
        return {
            "stated": stated.model_dump(include=keys),
            "detected": detected.model_dump(include=keys),
        }

    def describe(self, name: str, details: WorkDetails) -> Json:
        with locked(self._folders, self._desk.progress):
            notices = set_details(self._folders, name, details.model_dump(exclude_unset=True))
        return {"told": ["Build the site to publish the change."], "warnings": notices}

    def export(self, name: str, wanted: Exporting) -> Json:
        """It builds first, so that the file holds every decision made so far."""
        folders = self._folders
        folders.work(name)  # refuses what can be no id, and so no file's name
        built = self._desk.build(site=False)
        options = Options(**wanted.model_dump(exclude={"to"}))
        with TemporaryDirectory(prefix="rulebinder-") as scratch:
            path = Path(scratch) / f"{name}.{wanted.to}"
            report = export(folders, Built(folders, False), name, path, wanted.to, options)
            content = b64encode(path.read_bytes()).decode()
        said = [*built.failures, *(line.replace(str(path), path.name) for line in report.notices)]
        return {"name": path.name, "content": content, "warnings": said}

    def _title(self, name: str) -> str:
        if name not in self._titles:
            with suppress(RulebinderError, OSError):  # it is not built yet
                self._titles[name] = read_document(self._folders.corpus, name).work.title
        return self._titles.get(name, name)

    def _loose(self) -> list[Path]:
        """Files in raw/ itself, of which no work has a copy."""
        works = self._desk.works().values()
        known = {
            (p.name, p.stat().st_size)
            for planned in works
            for _, p in planned.sources
            if p.exists()
        }
        files = files_in(self._folders.raw) if self._folders.raw.is_dir() else []
        return [path for path in files if (path.name, path.stat().st_size) not in known]
