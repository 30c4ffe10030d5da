"""The page's list of works: uploading, replacing, describing, removing and exporting them."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import UUID

from pydantic import BaseModel, ConfigDict, ValidationError, validate_call

from rulebinder import WORK_KINDS, Archive, Progress, Report
from rulebinder.model import limits
from rulebinder.model.errors import LimitError, RulebinderError, UsageError
from rulebinder.review.page_views import RELOAD, Json

_CHUNK_BYTES = 1024**2  # of an upload, held in memory at a time


class Adding(BaseModel):
    model_config = ConfigDict(extra="forbid")

    batch: UUID | None = None  # of uploaded files; with none, the files that lie loose in raw/
    together: bool = False  # they are the pages or parts of one work
    replaces: str | None = None  # the id of the work whose sources they become


class Works:
    def __init__(self, archive: Archive, progress: Progress) -> None:
        self._archive, self._progress = archive, progress
        self._batches: dict[UUID, TemporaryDirectory[str]] = {}
        self._titles: dict[str, str] = {}  # as detected, since reading every work would be slow

    def listing(self) -> Json:
        if not (self._archive.path / "raw").is_dir():
            return {"works": [], "loose": [], "kinds": WORK_KINDS}
        works = [
            {**vars(work), "title": work.title or self._title(work.id)}
            for work in self._archive.works()
        ]
        loose = [path.name for path in self._archive.loose_files()]
        return {"works": works, "loose": loose, "kinds": WORK_KINDS}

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
            while length and (chunk := read(min(length, _CHUNK_BYTES))):
                length -= file.write(chunk)
        if length:
            path.unlink()
            raise UsageError(name, "its upload was cut short", "Add it again.")
        return {}

    def add(self, adding: Adding) -> Json:
        if adding.replaces and adding.replaces not in (w.id for w in self._archive.works()):
            raise UsageError(adding.replaces, "the archive has no such work", RELOAD)
        if adding.batch is None:
            return self._add(self._archive.loose_files(), adding)
        if adding.batch not in self._batches:
            raise UsageError("The upload", "it has no files", "Choose some.")
        with self._batches.pop(adding.batch) as folder:
            added = self._add(list(Path(folder).iterdir()), adding)
        return added | {"warnings": _without_folder(added["warnings"], folder)}

    def details(self, work: str) -> Json:
        """What the manifest states, and what is detected where it states nothing."""
        detected = self._archive.edit(work, progress=self._progress).snapshot().document.work
        self._titles[work] = detected.title
        return {
            "stated": self._archive.details(work).model_dump(),
            "detected": detected.model_dump(),
        }

    def set_details(self, work: str, details: Json) -> Json:
        self._refuse_circle(work, details.get("supersedes"))
        report = _call(self._archive.set_details, details, work=work, progress=self._progress)
        with suppress(RulebinderError):  # a build reports it
            self.details(work)  # the detected title depends on the kind and the ties
        return {"told": ["Build the site to publish the change."], "warnings": report.notices}

    def remove(self, work: str) -> Json:
        moved, *others = self._archive.remove(work, progress=self._progress).notices
        self._titles.pop(work, None)
        return {"told": [moved], "warnings": others}

    def export(self, work: str, options: Json) -> Json:
        """Builds first, so that the file holds every decision made so far."""
        self._archive.details(work)  # raises unless it is a work's id, and so a safe file name
        to = "docx" if options.get("to") == "docx" else "pdf"
        built = self._archive.build(site=False, fast=None, progress=self._progress)
        with TemporaryDirectory(prefix="rulebinder-") as folder:
            path = Path(folder, f"{work}.{to}")
            report = _call(self._archive.export, options, work=work, out=path)
            content = b64encode(path.read_bytes()).decode()
        warnings = [*built.failures, *_without_folder(report.notices, folder)]
        return {"name": path.name, "content": content, "warnings": warnings}

    def _add(self, paths: list[Path], adding: Adding) -> Json:
        report = self._archive.add(
            paths,
            work=adding.replaces,
            replace=bool(adding.replaces),
            together=adding.together,
            progress=self._progress,
        )
        self._titles |= {name: work.title for name, work in report.described.items()}
        return {"added": report.works, "warnings": warnings_of(report)}

    def _refuse_circle(self, work: str, earlier: object) -> None:
        """A build would ignore the ties of all the editions in it."""
        known = {each.id for each in self._archive.works() if not each.trouble}
        waiting = list(map(str, earlier)) if isinstance(earlier, list) else []
        while waiting:
            if (name := waiting.pop()) in known:
                known.remove(name)
                if work in (before := self._archive.details(name).supersedes):
                    cause = f"{name} is already a later edition of it"
                    raise UsageError(work, cause, f"Untick that in the details of {name} first.")
                waiting += before

    def _title(self, work: str) -> str:
        if work not in self._titles:
            with suppress(RulebinderError, OSError):  # it is not built yet
                self._titles[work] = self._archive.document(work).work.title
        return self._titles.get(work, work)


def warnings_of(report: Report) -> list[str]:
    """A report's messages. Each suggestion has the page's remedy, not the command line's."""
    ours = {}
    for each in report.suggestions:
        remedy = "You can set this under its Details."
        if old := each.replaces:
            remedy = (
                f"If it is a new version of {old}, remove {each.work} and use Replace on {old}."
            )
        ours[str(each)] = f"{each.cause} {remedy}"
    return [*report.failures, *(ours.get(notice, notice) for notice in report.notices)]


def _without_folder(messages: list[str], folder: str) -> list[str]:
    """The messages, with the temporary folder taken out of their paths."""
    return [message.replace(f"{folder}{Path('/')}", "") for message in messages]


def _call(method: Callable[..., Report], form: Json, **fixed: Any) -> Report:
    """Calls a method with a form's values, which are checked against its signature."""
    try:
        return validate_call(method)(**{**form, **fixed})
    except ValidationError as error:
        first = error.errors()[0]
        raise UsageError(str(first["loc"][0]), first["msg"], RELOAD) from error
