"""Computes each work with its decisions (a `Proof`), and writes changes to its `fixes.toml`."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from rulebinder import read
from rulebinder.archive import stages
from rulebinder.archive.building.build import was_built_fast
from rulebinder.archive.building.documents import Documents, tie
from rulebinder.archive.cache import Cache
from rulebinder.archive.files import write_durably
from rulebinder.archive.folders import Folders
from rulebinder.archive.lock import decisions_lock
from rulebinder.archive.report import Progress, Report, no_progress
from rulebinder.archive.workers import Workers
from rulebinder.archive.works.manifest import DECISIONS
from rulebinder.archive.works.plan import Planned, groups, load_settings, plan
from rulebinder.archive.works.sources import Sources
from rulebinder.correct import revise
from rulebinder.correct.declared import read_declarations
from rulebinder.decisions.change import Change
from rulebinder.decisions.file import file_text, parse_decisions
from rulebinder.decisions.make.proof import Proof
from rulebinder.decisions.schema import Decisions
from rulebinder.model.document import Document, Work
from rulebinder.model.draft import Draft
from rulebinder.model.errors import SourceError, UsageError
from rulebinder.model.faults import explaining
from rulebinder.model.ids import digest

_PROOFS_KEPT = 6  # a decision needs the proofs before and after it, for a book and its sheets
_SOURCES_KEPT = 4  # files; a page of the queue quotes only a few


class Workspace:
    """Reads `raw/` and the cache, so it needs no build. Threads may share one."""

    def __init__(self, folders: Folders) -> None:
        self.folders = folders
        self._lock = threading.RLock()
        self._progress: Progress = no_progress
        self._proofs = lru_cache(_PROOFS_KEPT)(self._make_proof)
        self._corrected = lru_cache(_PROOFS_KEPT)(self._correct)
        self.source_text = lru_cache(_SOURCES_KEPT)(self._source_text)
        self._file_times: object = None
        self._works: dict[str, Planned] = {}

    def works(self) -> dict[str, Planned]:
        """Planned again when a manifest or a source changes, or while a work cannot be read."""
        self.folders.require_archive()
        files = [*self.folders.raw.glob("*/*"), *self.folders.root.glob("rulebinder.toml")]
        times = [
            (p, p.stat().st_mtime_ns) for p in files if p.name[0] != "." and p.name != DECISIONS
        ]
        with self._lock:
            if times != self._file_times or any(p.trouble for p in self._works.values()):
                cache = Cache(self.folders.cache)
                sources = Sources(self.folders, load_settings(self.folders), cache)
                self._works = plan(self.folders, sources, Report())
            if times != self._file_times:
                self._file_times = times
                for kept in (self._proofs, self._corrected, self.source_text):
                    kept.cache_clear()
            return self._works

    def planned(self, work: str) -> Planned:
        works = self.works()
        if work not in works:
            raise UsageError(work, "the archive has no such work", f"Try: {', '.join(works)}.")
        return works[work]

    def proof(self, work: str, text: str | None = None, progress: Progress = no_progress) -> Proof:
        """The work with its decisions, or with `text` in place of its `fixes.toml`."""
        with self._lock:
            if trouble := self.planned(work).trouble:
                raise SourceError(work, "it cannot be read", trouble)
            [group] = (g for g in groups(self._works) if any(p.work.id == work for p in g))
            files = {p.work.id: file_text(self.path(p.work.id)) for p in group if not p.trouble}
            files[work] = files[work] if text is None else text
            self._progress = progress
            return self._proofs(work, tuple(files.items()))

    def path(self, work: str) -> Path:
        return self.folders.work(work) / DECISIONS

    def write(self, work: str, change: Change, *, checked: bool = True) -> str:
        """Returns the new text. The old is read under a lock, so no other decision is lost."""
        path = self.path(work)
        try:
            with decisions_lock(self.folders):
                text = file_text(path)
                changed = self.changed_text(work, text, change, checked=checked)
                if (latest := file_text(path)) != text:  # a text editor takes no lock
                    changed = self.changed_text(work, latest, change, checked=checked)
                if changed != latest:
                    write_durably(path, changed)
                return changed
        except OSError as error:
            cause = f"it cannot be written ({error.strerror})"
            remedy = "Free some disk space or mend the permissions. The file is as it was."
            raise SourceError(str(path), cause, remedy) from error

    def changed_text(self, work: str, text: str, change: Change, *, checked: bool) -> str:
        """With `checked`, the pipeline runs to refuse decisions that would have no effect."""
        path = self.path(work)
        parse_decisions(text, path)  # a file with a mistake is not written to
        changed = change.applied_to(text, path)
        parse_decisions(changed, path)
        if checked and (change.added or change.expecting):
            change.require_effect(self.proof(work, changed))
        return changed

    def _source_text(self, work: str, file: str) -> str | None:
        for source, path in self.planned(work).sources:
            if source.file == file:
                return read.read_file(path, file, source.sha256).decoded
        return None

    @contextmanager
    def _documents(self) -> Iterator[Documents]:
        cache = Cache(self.folders.cache)
        self.folders.make_private()
        with Workers(cache, None, None, self._progress) as workers:
            yield Documents(self._works, cache, workers, was_built_fast(self.folders), Report())

    def _correct(self, work: str, text: str) -> tuple[Document, Draft]:
        planned, decisions = self._works[work], parse_decisions(text, self.path(work))
        with self._documents() as documents:
            usage = documents.usage(planned)
            draft, pages = documents.draft(replace(planned, decisions=decisions))
        return stages.correct_work(draft, pages, planned.work, decisions, usage), draft

    def _revised(self, work: Work, decisions: Decisions) -> Draft:
        planned = self._works[work.id]
        with self._documents() as documents:
            usage = documents.usage(planned)
            draft, pages = documents.draft(replace(planned, decisions=decisions))
        revise(draft, work, decisions, usage, pages)
        return draft

    def _make_proof(self, work: str, files: tuple[tuple[str, str], ...]) -> Proof:
        decisions = {name: parse_decisions(text, self.path(name)) for name, text in files}
        planned = [replace(self._works[name], decisions=each) for name, each in decisions.items()]
        with explaining(work), self._documents() as documents:
            group, draft = documents.as_built(planned), None
            if group is None:
                made = {name: self._corrected(name, text) for name, text in files}
                group = [document.model_copy(deep=True) for document, _ in made.values()]
                tie(group, planned)
                draft = made[work][1]
            own = next(document for document in group if document.work.id == work)
            revised = partial(self._revised, own.work, decisions[work])
            if draft is None:
                read_declarations(draft := revised())  # restores the printed words
        version = digest(work, files, self._file_times, length=16)
        return Proof(own, draft, decisions[work], group, version, revised, dict(files)[work])
