"""One run of the review page: the snapshots that it has shown, and what each tab can undo."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from rulebinder import Archive, Editing, Outcome, Progress, Snapshot
from rulebinder.model.errors import RulebinderError, UsageError
from rulebinder.review import errata_views, page_views, queue_views
from rulebinder.review.page_views import RELOAD, Json
from rulebinder.review.requests import Request, carry_out, steps_of
from rulebinder.review.works import Works, warnings_of

_SNAPSHOTS_KEPT = 4  # enough for a few tabs; each holds a whole book in memory


class _Done(NamedTuple):
    work: str
    item: str
    outcome: Outcome


class Session:
    def __init__(
        self,
        archive: Archive,
        editor: str | None = None,
        first_work: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.archive, self._editor, self._first_work = archive, editor, first_work
        self._show_progress = progress
        self.doing: tuple[str, int, int] | None = None  # the step that a long request has reached
        self.works = Works(archive, self._progress)
        self._shown: dict[str, Snapshot] = {}
        self._done: dict[str, list[_Done]] = defaultdict(list)  # by tab
        if first_work:
            self._snapshot(first_work)  # so that a wrong id stops the command

    def listing(self) -> Json:
        return self.works.listing() | {
            "editor": self._editor or Editing.default_editor(),
            "first": self._first_work,
            "has_site": (self.archive.path / "site/index.html").exists(),
        }

    def work(self, work: str) -> Json:
        return queue_views.work_view(self._snapshot(work))

    def page(self, work: str, index: int) -> Json:
        return page_views.page_view(self._snapshot(work), index)

    def entry(self, work: str, entry: str, target: str | None) -> Json:
        return errata_views.form_view(self._snapshot(work), entry, target)

    def rule(self, version: str, entry: str, target: str) -> Json:
        return errata_views.rule_view(self._seen(version).without(entry), target)

    def targets(self, version: str, query: str) -> list[Json]:
        return errata_views.targets_view(self._seen(version), query)

    def picture(self, work: str, file: str, page: int) -> Path:
        shown = (snapshot for snapshot in reversed(self._shown.values()) if snapshot.work == work)
        if picture := (next(shown, None) or self._snapshot(work)).page_image(file, page):
            return picture
        raise UsageError(file, f"it has no page {page} to show", RELOAD)

    def decide(self, request: Request) -> Json:
        """Carries out all of a request's steps, or none."""
        self._editor = request.by.strip() or self._editor  # a new tab starts with this name
        done: list[_Done] = []
        try:
            for step in steps_of(request, self._seen(request.version)):
                done.append(self._carry_out(step, dry_run=False))
        except RulebinderError:
            for each in reversed(done):
                each.outcome.undo()
            raise
        self._done[request.tab] += done
        return _outcome_view(*(each.outcome for each in done))

    def preview(self, request: Request) -> list[str]:
        """Every rule that a decision would change, as it would read. Nothing is written."""
        return self._carry_out(request, dry_run=True).outcome.changed

    def undo(self, tab: str) -> Json:
        if not self._done[tab]:
            remedy = "Earlier ones are under Decisions, each with its own undo."
            raise UsageError("Undo", "nothing has been decided in this tab", remedy)
        work, item, outcome = self._done[tab].pop()
        return {"work": work, "item": item, "undone": outcome.summary} | _outcome_view(
            outcome.undo()
        )

    def build(self) -> Json:
        return {"warnings": warnings_of(self.archive.build(fast=None, progress=self._progress))}

    def _carry_out(self, request: Request, *, dry_run: bool) -> _Done:
        seen, by = self._seen(request.version), request.by.strip() or self._editor
        editing = self.archive.edit(
            seen.work,
            by=by,
            why=request.why.strip(),
            seen=seen,
            dry_run=dry_run,
            progress=self._progress,
        )
        return _Done(seen.work, request.item, carry_out(request, editing, seen))

    def _progress(self, step: str, done: int, total: int) -> None:
        self.doing = (step, done, total) if done < total else None
        if self._show_progress:
            self._show_progress(step, done, total)

    def _snapshot(self, work: str) -> Snapshot:
        snapshot = self.archive.edit(work, progress=self._progress).snapshot()
        self._shown.pop(snapshot.version, None)
        self._shown = dict([*self._shown.items(), (snapshot.version, snapshot)][-_SNAPSHOTS_KEPT:])
        return snapshot

    def _seen(self, version: str) -> Snapshot:
        if version not in self._shown:
            raise UsageError("The page", "it is out of date", RELOAD)
        return self._shown[version]


def _outcome_view(*outcomes: Outcome) -> Json:
    return {
        "told": [line for outcome in outcomes for line in outcome.effects],
        "warnings": [line for outcome in outcomes for line in outcome.warnings],
    }
