"""An archive's public methods. Each loads its stages only when it is called."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from rulebinder.api.arguments import StrPath, as_list, check_choice, checked_language
from rulebinder.api.functions import convert
from rulebinder.archive.built import Built
from rulebinder.archive.folders import WORK_KINDS, Folders
from rulebinder.archive.report import Progress, Report, no_progress
from rulebinder.export import corpus
from rulebinder.model.document import Document, Work
from rulebinder.model.editions import is_one_of_several
from rulebinder.model.erratum import Erratum
from rulebinder.model.errors import UsageError
from rulebinder.model.finding import Finding
from rulebinder.model.fix import Fix
from rulebinder.model.ids import work_of
from rulebinder.model.record import Record, RecordKind

if TYPE_CHECKING:
    from http.server import HTTPServer

    from pandas import DataFrame

    from rulebinder.api.editing import Editing
    from rulebinder.api.snapshot import QueueItem, Snapshot
    from rulebinder.archive.editing.workspace import Workspace
    from rulebinder.editions.comparison import Comparison
    from rulebinder.editions.lineage import Step
    from rulebinder.export.citation import Citation
    from rulebinder.search.results import Result
    from rulebinder.search.rule import Rule

__all__ = ["WORK_KINDS", "Archive", "Progress", "Report", "WorkStatus"]

View = Literal["in-force", "changes", "printed"]


@dataclass(frozen=True)
class WorkStatus:
    """A work as `raw/` has it now, built or not."""

    id: str
    title: str  # empty unless its manifest states one
    files: list[str]
    publish: bool
    trouble: str | None  # why it cannot be built


class Archive:
    """A folder with `raw/` in it. Reading methods see the last build.

    With `published_only`, they see only what its site may show, and no word of a withheld work.
    """

    def __init__(self, path: StrPath = ".", *, published_only: bool = False) -> None:
        self.path = Path(path)
        self._folders, self._published_only = Folders(self.path), published_only

    def add(
        self,
        paths: StrPath | Iterable[StrPath],
        *,
        work: str | None = None,
        game: str | None = None,
        amends: Sequence[str] = (),
        companions: Sequence[str] = (),
        supersedes: Sequence[str] = (),
        language: str | None = None,
        title: str | None = None,
        date: str | None = None,
        kind: str | None = None,
        replace: bool = False,
        together: bool = False,
        suggest: bool = True,
        progress: Progress = no_progress,
    ) -> Report:
        """Copy files or folders into `raw/`, creating the archive if need be.

        A file that cannot be read is a failure, and no file of the same work is copied.
        With `together` and no `work`, the files are one new work, named after the first.
        The report describes each work, and when no tie is given its notices suggest likely ones.
        With `suggest` false, both are left out, which is quicker.
        """
        from rulebinder.archive.building.suggestions import after_adding
        from rulebinder.archive.first_readings import FirstReadings
        from rulebinder.archive.lock import locked
        from rulebinder.archive.works.add import AddOptions, add

        files = [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))
        ties = [as_list(ids) for ids in (amends, companions, supersedes)]
        language = checked_language(language)
        options = AddOptions(
            work, game, ties[0], ties[1], language, replace, title, date, kind, ties[2], together
        )
        with locked(self._folders, progress):
            readings = FirstReadings()
            report = add(self._folders, files, options, readings)
            if suggest:
                after_adding(self._folders, report, readings, progress, ties=not any(ties))
        return report

    def works(self) -> list[WorkStatus]:
        """Every work in `raw/`."""
        return [
            WorkStatus(
                name, p.work.title, [s.file for s in p.work.sources], p.work.publish, p.trouble
            )
            for name, p in self._workspace.works().items()
        ]

    def loose_files(self) -> list[Path]:
        """The files that were put in `raw/` itself, and that no work has a copy of."""
        from rulebinder.archive.cache import Cache
        from rulebinder.archive.works.plan import loose_files

        return loose_files(self._folders, self._workspace.works(), Cache(self._folders.cache))

    def details(self, work: str) -> Work:
        """What a work's `work.toml` states. What it leaves to detection is empty."""
        from rulebinder.archive.works.manifest import load_work

        self._require_whole(work)
        return load_work(self._folders.existing_work(work))

    def set_details(
        self,
        work: str,
        *,
        title: str | None = None,
        kind: str | None = None,
        date: str | None = None,
        edition: str | None = None,
        rights: str | None = None,
        amends: list[str] | None = None,
        companions: list[str] | None = None,
        supersedes: list[str] | None = None,
        publish: bool | None = None,
        progress: Progress = no_progress,
    ) -> Report:
        """Change keys of `work.toml`. None leaves a key alone, and an empty value removes it."""
        from rulebinder.archive.lock import locked
        from rulebinder.archive.works.details import set_details

        texts = {"title": title, "kind": kind, "date": date, "edition": edition, "rights": rights}
        ties = {"amends": amends, "companions": companions, "supersedes": supersedes}
        given = {k: v for k, v in {**texts, **ties, "publish": publish}.items() if v is not None}
        self._folders.require_archive()
        with locked(self._folders, progress):
            return set_details(self._folders, work, given)

    def remove(self, work: str, *, progress: Progress = no_progress) -> Report:
        """Move a work, with its sources and decisions, from `raw/` to `set-aside/`."""
        from rulebinder.archive.lock import locked
        from rulebinder.archive.works.remove import remove

        self._folders.require_archive()
        with locked(self._folders, progress):
            return remove(self._folders, work)

    def edit(
        self,
        work: str,
        *,
        by: str | None = None,
        why: str = "",
        seen: "Snapshot | None" = None,
        dry_run: bool = False,
        progress: Progress = no_progress,
    ) -> "Editing":
        """Make and undo decisions on a work. It needs no build.

        Ids, offsets and lines are taken from `seen`, if a person was shown that snapshot.
        With `dry_run`, each decision gives its outcome and writes nothing.
        """
        from rulebinder.api.editing import Editing

        return Editing(self._workspace, work, by, why, seen, dry_run, progress)

    def queue_item(self, item_id: str, *, progress: Progress = no_progress) -> "QueueItem":
        """The item of any work's queue, or the fix or open finding, that has this id."""
        from rulebinder.archive.editing.queue import find_in_archive

        return find_in_archive(self._workspace, item_id, progress)

    def build(
        self,
        *,
        site: bool = True,
        jobs: int | None = None,
        fast: bool | None = False,
        scheduler: str | None = None,
        progress: Progress = no_progress,
    ) -> Report:
        """Write `corpus/` and `site/`. A work that cannot be read is in the report's failures.

        With `fast=None`, scans are read as in the last build, so that none is read again.
        """
        from rulebinder.archive.building.build import build, was_built_fast

        fast = was_built_fast(self._folders) if fast is None else fast
        return build(
            self._folders, site=site, jobs=jobs, fast=fast, scheduler=scheduler, progress=progress
        )

    def verify(
        self, *, reread: bool = False, fast: bool = False, progress: Progress = no_progress
    ) -> Report:
        """Build again elsewhere, and report as a failure whatever differs from the last build."""
        from rulebinder.archive.building.verify import verify

        self._require_whole("verify")
        return verify(self._folders, reread=reread, fast=fast, progress=progress)

    def serve(self, port: int | None = None) -> "HTTPServer":
        """A server of `site/` for this machine alone. Call its `serve_forever` to start it."""
        from rulebinder.publish.server import open_server

        return open_server(self._folders.site, port)

    def document(self, work: str) -> Document:
        """One work, with its records, links, errata, fixes and findings."""
        return self._built().document(work)

    def documents(self, game: str | None = None) -> Iterator[Document]:
        """Every work in turn, or those of one game."""
        built = self._built()
        return map(built.document, [work for works in built.games(game).values() for work in works])

    def findings(self, *works: str) -> dict[str, list[Finding]]:
        """The faults found in each of these works, or of all. Dismissed ones are included."""
        documents = map(self.document, works) if works else self.documents()
        return {document.work.id: document.findings for document in documents}

    def record(self, record_id: str) -> Record:
        """The record with an id such as `river-raid/4.2`."""
        for record in self.document(work_of(record_id)).records:
            if record.id == record_id:
                return record
        raise UsageError(record_id, "no record has this id", "Find it with `rulebinder search`.")

    def held_errata(self, record_id: str) -> list[Erratum]:
        """The corrections to a record, its tables and its footnotes that are not applied."""
        from rulebinder.export.cautions import held_rows

        return held_rows(self._built().document, self.record(record_id))

    def search(
        self,
        query: str,
        *,
        game: str | None = None,
        work: str | None = None,
        kind: str | None = None,
        limit: int = 10,
        progress: Progress = no_progress,
    ) -> "list[Result]":
        """The records that best answer a question, some words or a number, best first."""
        from rulebinder.search.results import Search

        if kind is not None:
            check_choice(kind, "kind", [k for k in get_args(RecordKind) if k != "furniture"])
        if limit < 0:
            raise UsageError(str(limit), "a limit cannot be negative", "Give 1 or more.")
        built = self._built()
        games = [built.searchable(*each) for each in built.games(game, work).items()]
        search = Search(
            built.store(),
            lambda e: kind in (None, e.kind) and work in (None, e.work),
            limit,
            progress,
        )
        return search.results(query, games)

    def find(self, name: str) -> Record | Fix:
        """The record or fix that an id names. After the work, a printed number will do."""
        from rulebinder.publish.record_text import find, work_named

        return find(self.document(work_named(name)), name)

    def rule(self, name: str) -> "Rule":
        """A record's whole wording in force, with all that stands under it, errata and doubts."""
        from rulebinder.publish.record_text import find, work_named
        from rulebinder.search.rule import whole_rule

        documents = self._built().with_its_sheets(work_named(name))
        if isinstance(found := find(documents[0], name), Fix):
            raise UsageError(name, "this is a fix, not a rule", f"Its rule is {found.record}.")
        return whole_rule(found, documents)

    def show(self, name: str, *, view: View = "in-force") -> str:
        """A record with its errata, fixes and references, or a fix's log entry, as plain text."""
        from rulebinder.publish.record_text import described, work_named

        check_choice(view, "view", get_args(View))
        built, work = self._built(), work_named(name)
        documents = built.with_its_sheets(work)
        if is_one_of_several(documents[0].work):
            documents += built.with_its_editions(work).values()
        return described(documents, name, view)

    def cite(self, name: str) -> "Citation":
        """The citation of a record or a fix."""
        from rulebinder.archive.works.plan import load_settings
        from rulebinder.publish.record_text import citation, work_named

        document = self.document(work_named(name))
        return citation(document, name, load_settings(self._folders), self._folders.site)

    def history(self, name: str) -> "list[Step]":
        """A rule as each edition printed it and each erratum left it, oldest first."""
        from rulebinder.editions.lineage import Lineage
        from rulebinder.publish.record_text import find, work_named

        documents = self._built().with_its_editions(work_named(name))
        if isinstance(found := find(documents[work_named(name)], name), Fix):
            raise UsageError(name, "this is a fix, not a rule", f"Its rule is {found.record}.")
        return Lineage(documents).history(found.id)

    def diff(
        self,
        old: StrPath,
        new: StrPath,
        *,
        change_list: StrPath | None = None,
        progress: Progress = no_progress,
    ) -> "Comparison":
        """What changed between two editions, rule by rule. Each is a work's id or a file.

        So is `change_list`. Without it, the archive's own lists for the two editions are used.
        """
        from rulebinder.editions.compare import compare
        from rulebinder.editions.lineage import Lineage

        before, after = self._edition(old, progress), self._edition(new, progress)
        lists = [] if change_list is None else [self._edition(change_list, progress)]
        if not lists and before.work.superseded_by and after.work.supersedes:
            kin = Lineage(self._built().with_its_editions(after.work.id))
            lists = kin.change_lists(before.work, after.work)
        return compare(before, after, lists)

    def export(
        self,
        work: str,
        out: StrPath,
        *,
        to: Literal["pdf", "docx"] | None = None,
        marks: bool = True,
        tracked: bool = False,
        only: Sequence[str] = (),
        changed: bool = False,
        paper: Literal["a4", "letter"] = "a4",
        rulings: bool = True,
    ) -> Report:
        """Write a work's rules in force as a PDF or Word file. `to` defaults to `out`'s ending."""
        from rulebinder.archive.building.handout import export
        from rulebinder.export.handout.model import Options

        options = Options(marks, tracked, tuple(as_list(only)), changed, paper, rulings)
        return export(self._folders, self._built(), work, Path(out), to, options)

    def dataframe(self, name: str) -> "DataFrame":
        """A dataset such as `records` or `links`, with every cell a string."""
        from rulebinder.export.data.csv_files import read_frame
        from rulebinder.export.data.datasets import DATASETS

        check_choice(name, "dataset", [dataset.name for dataset in DATASETS])
        self._require_whole(name)
        corpus.games(self._folders.corpus)  # raises if nothing is built
        with corpus.reading_built(path := self._folders.corpus / f"{name}.csv"):
            return read_frame(path)

    @cached_property
    def _workspace(self) -> "Workspace":
        from rulebinder.archive.editing.workspace import Workspace

        self._require_whole("raw/")
        return Workspace(self._folders)

    def _require_whole(self, subject: str) -> None:
        if self._published_only:
            remedy = "Use `documents`, or open the archive without `published_only`."
            raise UsageError(subject, "it can show withheld works too", remedy)

    def _built(self) -> Built:
        return Built(self._folders, self._published_only)

    def _edition(self, name: StrPath, progress: Progress) -> Document:
        """A work of the archive, unless the name is a path."""
        if isinstance(name, str):
            path = Path(name)
            is_work = path.name == name and (self._folders.raw / name).is_dir()
            if is_work or not (path.exists() or path.suffix.lstrip(".").isalpha()):
                return self.document(name)
        return convert(name, progress=progress)
