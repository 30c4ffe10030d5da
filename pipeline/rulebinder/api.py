"""The public functions. Each loads its stages only when it is called."""

import re
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from rulebinder.archive.folders import Folders
from rulebinder.archive.report import Progress, Report, no_progress
from rulebinder.export import corpus
from rulebinder.model.document import Document
from rulebinder.model.erratum import Erratum
from rulebinder.model.errors import UsageError
from rulebinder.model.ids import work_of
from rulebinder.model.record import Record

if TYPE_CHECKING:
    from pandas import DataFrame

    from rulebinder.publish.search import Result

__all__ = ["Archive", "Document", "Record", "Report", "convert"]

StrPath = str | PathLike[str]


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
    """A folder with `raw/` in it. Reading methods see the last build."""

    def __init__(self, path: StrPath = ".") -> None:
        self.path = Path(path)
        self._folders = Folders(self.path)

    def add(
        self,
        paths: StrPath | Iterable[StrPath],
        *,
        work: str | None = None,
        game: str | None = None,
        amends: Sequence[str] = (),
        companions: Sequence[str] = (),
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
        ties = [[ids] if isinstance(ids, str) else ids for ids in (amends, companions)]
        details = Details(
            work, game, ties[0], ties[1], _checked_language(language), replace, title, date, kind
        )
        with locked(self._folders, progress):
            report = add(self._folders, files, details)
            if suggest:
                after_adding(self._folders, report, progress, ties=not (amends or companions))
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
        return corpus.read_document(self._folders.corpus, work)

    def documents(self, game: str | None = None) -> Iterator[Document]:
        """Every work in turn, or those of one game."""
        games = corpus.games(self._folders.corpus)
        if game is not None and game not in games:
            raise UsageError(game, "the corpus has no such game", f"Try: {', '.join(games)}.")
        works = games[game] if game else [work for works in games.values() for work in works]
        return map(self.document, works)

    def record(self, record_id: str) -> Record:
        """The record with an id such as `river-raid/4.2`."""
        for record in self.document(work_of(record_id)).records:
            if record.id == record_id:
                return record
        raise UsageError(record_id, "no record has this id", "Find it with `rulebinder search`.")

    def held_errata(self, record_id: str) -> list[Erratum]:
        """The corrections to a record, its tables and its footnotes that are not applied."""
        from rulebinder.export.cautions import held_rows

        return held_rows(self._folders.corpus, self.record(record_id))

    def search(
        self, query: str, *, game: str | None = None, kind: str | None = None, limit: int = 10
    ) -> "list[Result]":
        """The records that match a number or some words, best first, as the site ranks them."""
        from rulebinder.publish.search import search

        return search(self.documents(game), query, game, kind, limit)

    def dataframe(self, name: str) -> "DataFrame":
        """A dataset such as `records` or `links`, with every cell a string."""
        from rulebinder.export.cells import read_frame
        from rulebinder.export.datasets import DATASETS

        names = [dataset.name for dataset in DATASETS]
        if name not in names:
            raise UsageError(name, "there is no such dataset", f"Try: {', '.join(names)}.")
        corpus.games(self._folders.corpus)  # raises if nothing is built
        with corpus.reading_built(path := self._folders.corpus / f"{name}.csv"):
            return read_frame(path)


def _checked_language(language: str | None) -> str | None:
    if language is not None and not re.fullmatch(r"[a-z]{3}", language):
        raise UsageError(language, "this is not a language code", "Use eng, deu or fra.")
    return language
