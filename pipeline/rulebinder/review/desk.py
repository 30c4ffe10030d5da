"""The editor's desk: makes proofs of an archive's works, and writes decisions to their files."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from filelock import FileLock

from rulebinder import read
from rulebinder.archive import stages, stored
from rulebinder.archive.build import build, was_built_fast
from rulebinder.archive.cache import Cache
from rulebinder.archive.decisions import parse_decisions
from rulebinder.archive.documents import Documents, tie
from rulebinder.archive.faults import explaining
from rulebinder.archive.files import write_durably
from rulebinder.archive.folders import Folders
from rulebinder.archive.manifest import DECISIONS
from rulebinder.archive.originals import ArchiveOriginals
from rulebinder.archive.plan import Planned, groups, load_settings, plan
from rulebinder.archive.report import Progress, Report, no_progress
from rulebinder.archive.sources import Sources
from rulebinder.archive.workers import Workers
from rulebinder.correct import revise
from rulebinder.correct.declared import read_declarations
from rulebinder.decisions.schema import Decision, Decisions, ErratumDecision
from rulebinder.model.document import Document, Work
from rulebinder.model.draft import Draft
from rulebinder.model.errors import SourceError, UsageError
from rulebinder.model.ids import digest
from rulebinder.model.tally import LAPSED, standing_of
from rulebinder.review import journal
from rulebinder.review.outcome import STALE, Outcome, compare
from rulebinder.review.proof import Proof


class Desk:
    """It reads `raw/` and the cache, so it needs no build and is never behind one."""

    def __init__(
        self, folders: Folders, progress: Progress = no_progress, *, may_be_new: bool = False
    ) -> None:
        if not may_be_new:
            folders.require_archive()
        self.folders, self._show_progress = folders, progress
        self.doing: tuple[str, int, int] | None = None  # the last step that was reported
        self._proofs = lru_cache(6)(self._make_proof)
        self._corrected = lru_cache(6)(self._correct)
        self.source_text = lru_cache(4)(self._source_text)
        self._manifests: object = None
        self._works: dict[str, Planned] = {}

    def progress(self, step: str, done: int, total: int) -> None:
        self.doing = (step, done, total) if done < total else None
        self._show_progress(step, done, total)

    def build(self, *, site: bool) -> Report:
        """With the OCR setting of the last build, so that no page is read again."""
        fast = was_built_fast(self.folders)
        return build(
            self.folders, site=site, jobs=None, fast=fast, scheduler=None, progress=self.progress
        )

    def works(self) -> dict[str, Planned]:
        """Planned again when a manifest changes, or while a work is in trouble."""
        if not self.folders.raw.is_dir():
            return {}
        files = [*self.folders.raw.glob("*/*"), *self.folders.root.glob("rulebinder.toml")]
        manifests = [
            (p, p.stat().st_mtime_ns) for p in files if p.name[0] != "." and p.name != DECISIONS
        ]
        if manifests != self._manifests or any(p.trouble for p in self._works.values()):
            sources = Sources(self.folders, load_settings(self.folders), Cache(self.folders.cache))
            self._works = plan(self.folders, sources, Report())
        if manifests != self._manifests:
            self._manifests = manifests
            for cache in (self._proofs, self._corrected, self.source_text):
                cache.cache_clear()
        return self._works

    def proof(self, work: str, text: str | None = None) -> Proof:
        """The work with its decisions, or with `text` in place of its `fixes.toml`."""
        works = self.works()
        if work not in works:
            raise UsageError(work, "the archive has no such work", f"Try: {', '.join(works)}.")
        if trouble := works[work].trouble:
            raise SourceError(work, "it cannot be read", trouble)
        [group] = (g for g in groups(works) if any(p.work.id == work for p in g))
        files = {p.work.id: self.file_text(p.work.id) for p in group if not p.trouble}
        files[work] = files[work] if text is None else text
        return self._proofs(work, tuple(files.items()))

    def path(self, work: str) -> Path:
        return self.folders.work(work) / DECISIONS

    def file_text(self, work: str) -> str:
        path = self.path(work)
        return stored.read_text(path) if path.exists() else ""

    def decisions(self, work: str) -> Decisions:
        return parse_decisions(self.file_text(work), self.path(work))

    def add(
        self,
        work: str,
        decisions: Sequence[Decision],
        *,
        replacing: Sequence[Decision] = (),
        tried: bool = True,
        expecting: Callable[[Proof], None] | None = None,
    ) -> None:
        """`tried` refuses decisions that would have no effect, or that `expecting` raises on."""

        def change(text: str) -> str:
            text = self._without(work, text, replacing)
            changed = journal.appended(text, decisions)
            if tried:
                trial = self.proof(work, changed)
                _require_effect(trial, decisions, text.count("\n"))
                if expecting:
                    expecting(trial)
            return changed

        self._rewrite(work, change)

    def remove(self, work: str, decisions: Sequence[Decision]) -> None:
        self._rewrite(work, lambda text: self._without(work, text, decisions))

    def outcome(
        self, work: str, act: Callable[[], object], decided: Sequence[Decision] = ()
    ) -> Outcome:
        """Carries out a change to the work's decisions, and says what came of it."""
        before = self.proof(work)
        act()
        entries = {each.record for each in decided if isinstance(each, ErratumDecision)}
        return compare(before, self.proof(work), entries)

    def repoint(self, work: str, decision: Decision, record: str) -> None:
        self._rewrite(
            work, lambda t: journal.with_record(t, self._line_of(work, t, decision), record)
        )

    def picture(self, document: Document, file: str, page: int) -> Path | None:
        return ArchiveOriginals(self.folders).picture(document, file, page)

    def _source_text(self, work: str, file: str) -> str | None:
        for source, path in self._works[work].sources:
            if source.file == file:
                return read.read_file(path, file, source.sha256).decoded
        return None

    def _without(self, work: str, text: str, decisions: Sequence[Decision]) -> str:
        """They are found by what they say, as the file may have been edited since."""
        for decision in reversed(decisions):
            text = journal.without(text, self._line_of(work, text, decision))
        return text

    def _line_of(self, work: str, text: str, wanted: Decision) -> int:
        present = parse_decisions(text, self.path(work)).in_order()
        lines = [d.line for d in present if d.line and d.model_dump() == wanted.model_dump()]
        if not lines:
            cause = "that decision is no longer there as a [[table]] of its own"
            raise UsageError(str(self.path(work)), cause, "Look at the file.")
        return wanted.line if wanted.line in lines else lines[-1]

    def _rewrite(self, work: str, change: Callable[[str], str]) -> None:
        """The file is read again under a lock, so that no other editor's decision is lost."""
        path = self.path(work)
        try:
            self.folders.make_private()
            with FileLock(self.folders.private / "decisions.lock"):
                text = self.file_text(work)
                parse_decisions(text, path)
                changed = change(text)
                if self.file_text(work) != text:  # a text editor takes no lock
                    changed = change(self.file_text(work))
                parse_decisions(changed, path)
                write_durably(path.resolve(), changed)
        except OSError as error:
            remedy = "Free some disk space or mend the permissions. The file is as it was."
            raise SourceError(
                str(path), f"it cannot be written ({error.strerror})", remedy
            ) from error

    @contextmanager
    def _documents(self) -> Iterator[Documents]:
        cache = Cache(self.folders.cache)
        self.folders.make_private()
        with Workers(cache, None, None, self.progress) as workers:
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
                read_declarations(draft := revised())  # which puts back what was printed
        version = digest(work, files, self._manifests, length=16)
        return Proof(own, draft, decisions[work], group, version, revised, dict(files)[work])


def _require_effect(trial: Proof, decisions: Sequence[Decision], old_lines: int) -> None:
    for finding in trial.document.findings:
        if finding.code in STALE and (finding.line or 0) > old_lines:
            cause = finding.message.rpartition("is not applied. ")[2]
            raise UsageError(finding.record or trial.work, cause, "Nothing was written.")
    for decision in decisions:
        if isinstance(decision, ErratumDecision) and decision.verdict == "apply":
            rows = trial.rows_of(decision.record)
            rows = [row for row in rows if row.target == decision.target] or rows
            if not any(standing_of(row) in ("applied", "already_applied", *LAPSED) for row in rows):
                cause = f"it would not be applied. {rows[0].reason}"
                raise UsageError(decision.record, cause, "Give the words. Nothing was written.")
