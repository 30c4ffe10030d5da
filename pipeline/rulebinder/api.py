"""The public functions. Each loads its stages only when it is called."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from rulebinder.archive.built import Built
from rulebinder.archive.folders import Folders
from rulebinder.archive.report import Progress, Report, no_progress
from rulebinder.export import corpus
from rulebinder.model.document import Document
from rulebinder.model.editions import is_one_of_several
from rulebinder.model.erratum import Erratum
from rulebinder.model.errors import UsageError
from rulebinder.model.fix import Fix
from rulebinder.model.ids import work_of
from rulebinder.model.record import Record, RecordKind

if TYPE_CHECKING:
    from pandas import DataFrame

    from rulebinder.editions.comparison import Comparison
    from rulebinder.editions.lineage import Step
    from rulebinder.export.citation import Citation
    from rulebinder.search.results import Result
    from rulebinder.search.rule import Rule

__all__ = ["Archive", "Document", "Record", "Report", "convert"]

StrPath = str | PathLike[str]
View = Literal["in-force", "changes", "printed"]


def convert(
    path: StrPath,
    *,
    language: str | None = None,
    fast: bool = False,
    jobs: int | None = None,
    linked: bool = True,
    progress: Progress = no_progress,
) -> Document:
    """Read a file, or a folder of page images, with no archive.

    With `linked` false it stops at records and fixes: no links, terms, errata or checks.
    """
    from rulebinder.archive.convert import convert

    return convert(Path(path), _checked_language(language), fast, jobs, progress, linked)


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
        suggest: bool = True,
        progress: Progress = no_progress,
    ) -> Report:
        """Copy files or folders into `raw/`, creating the archive if need be.

        The report describes each work, and when no tie is given its notices suggest likely ones.
        With `suggest` false, nothing is read and both are left out.
        """
        from rulebinder.archive.add import Details, add
        from rulebinder.archive.lock import locked
        from rulebinder.archive.suggestions import after_adding

        files = [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))
        ties = [[ids] if isinstance(ids, str) else ids for ids in (amends, companions, supersedes)]
        language = _checked_language(language)
        details = Details(
            work, game, ties[0], ties[1], language, replace, title, date, kind, ties[2]
        )
        with locked(self._folders, progress):
            report = add(self._folders, files, details)
            if suggest:
                after_adding(self._folders, report, progress, ties=not any(ties))
        return report

    def build(
        self,
        *,
        site: bool = True,
        jobs: int | None = None,
        fast: bool = False,
        scheduler: str | None = None,
        progress: Progress = no_progress,
    ) -> Report:
        """Write `corpus/` and `site/`. A work that cannot be read is in the report's failures."""
        from rulebinder.archive.build import build

        return build(
            self._folders, site=site, jobs=jobs, fast=fast, scheduler=scheduler, progress=progress
        )

    def document(self, work: str) -> Document:
        """One work, with its records, links, errata, fixes and findings."""
        return self._built().document(work)

    def documents(self, game: str | None = None) -> Iterator[Document]:
        """Every work in turn, or those of one game."""
        built = self._built()
        return map(built.document, [work for works in built.games(game).values() for work in works])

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
            _check_choice(kind, "kind", [k for k in get_args(RecordKind) if k != "furniture"])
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
        from rulebinder.publish.plain import find, work_named

        return find(self.document(work_named(name)), name)

    def rule(self, name: str) -> "Rule":
        """A record's whole wording in force, with all that stands under it, errata and doubts."""
        from rulebinder.publish.plain import find, work_named
        from rulebinder.search.rule import whole_rule

        documents = self._built().with_its_sheets(work_named(name))
        if isinstance(found := find(documents[0], name), Fix):
            raise UsageError(name, "this is a fix, not a rule", f"Its rule is {found.record}.")
        return whole_rule(found, documents)

    def show(self, name: str, *, view: View = "in-force") -> str:
        """A record with its errata, fixes and references, or a fix's log entry, as plain text."""
        from rulebinder.publish.plain import described, work_named

        _check_choice(view, "view", get_args(View))
        built, work = self._built(), work_named(name)
        documents = built.with_its_sheets(work)
        if is_one_of_several(documents[0].work):
            documents += built.with_its_editions(work).values()
        return described(documents, name, view)

    def cite(self, name: str) -> "Citation":
        """The citation of a record or a fix."""
        from rulebinder.archive.plan import load_settings
        from rulebinder.publish.plain import citation, work_named

        document = self.document(work_named(name))
        return citation(document, name, load_settings(self._folders), self._folders.site)

    def history(self, name: str) -> "list[Step]":
        """A rule as each edition printed it and each erratum left it, oldest first."""
        from rulebinder.editions.lineage import Lineage
        from rulebinder.publish.plain import find, work_named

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
        from rulebinder.archive.handout import export
        from rulebinder.export.handout.model import Options

        sections = (only,) if isinstance(only, str) else tuple(only)
        options = Options(marks, tracked, sections, changed, paper, rulings)
        return export(self._folders, self._built(), work, Path(out), to, options)

    def dataframe(self, name: str) -> "DataFrame":
        """A dataset such as `records` or `links`, with every cell a string."""
        from rulebinder.export.cells import read_frame
        from rulebinder.export.datasets import DATASETS

        _check_choice(name, "dataset", [dataset.name for dataset in DATASETS])
        if self._published_only:
            raise UsageError(name, "a dataset holds withheld works too", "Use `documents`.")
        corpus.games(self._folders.corpus)  # raises if nothing is built
        with corpus.reading_built(path := self._folders.corpus / f"{name}.csv"):
            return read_frame(path)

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


def _checked_language(language: str | None) -> str | None:
    if language is not None:
        from rulebinder.read.languages import SUPPORTED

        if language not in SUPPORTED:
            cause = "this is not a language code that Rulebinder knows"
            raise UsageError(language, cause, f"Use one of {', '.join(SUPPORTED)}.")
    return language


def _check_choice(given: str, what: str, choices: Sequence[str]) -> None:
    if given not in choices:
        raise UsageError(given, f"there is no such {what}", f"Try: {', '.join(choices)}.")
