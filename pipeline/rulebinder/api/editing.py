"""Making and undoing an editor's decisions on one work."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal

from rulebinder.api.arguments import StrPath
from rulebinder.api.snapshot import Snapshot
from rulebinder.archive.editing import effects, queue, settling
from rulebinder.archive.editing.queue import QueueItem, Verdict
from rulebinder.archive.editing.settling import Settlement
from rulebinder.archive.editing.workspace import Workspace
from rulebinder.archive.report import Progress
from rulebinder.decisions.anchors import Spot
from rulebinder.decisions.change import Change, following, undoing
from rulebinder.decisions.describe import summary
from rulebinder.decisions.file import file_text, load_decisions
from rulebinder.decisions.make.locate import locate
from rulebinder.decisions.make.maker import DecisionMaker
from rulebinder.decisions.make.proof import Proof
from rulebinder.decisions.make.tables import table_from_file
from rulebinder.decisions.rewrite import as_toml
from rulebinder.decisions.schema import Decision, ErratumDecision, Scope
from rulebinder.model.draft import Slot
from rulebinder.model.errors import UsageError

__all__ = ["Editing", "Outcome", "Settlement", "Slot", "Spot"]


@dataclass(frozen=True)
class Outcome:
    """What a decision did."""

    summary: str
    effects: list[str]  # a few sentences on the rules in force
    warnings: list[str]  # other errata or decisions that it put out of force
    changed: list[str]  # a sentence for each changed rule; empty if the pipeline was not run
    written: list[str]  # the decisions that were added or updated, as TOML
    removed: list[str]
    undo: Callable[[], "Outcome"] = field(repr=False, compare=False)


class Editing:
    """Each decision is written to `fixes.toml` at once, or else raises and writes nothing.

    `Archive.edit` makes one.
    """

    def __init__(
        self,
        workspace: Workspace,
        work: str,
        by: str | None,
        why: str,
        seen: Snapshot | None,
        dry_run: bool,
        progress: Progress,
    ) -> None:
        workspace.planned(work)  # raises if there is no such work
        if seen and seen.work != work:
            raise UsageError(work, f"the snapshot is of {seen.work}", "Give one of this work.")
        self.work, self.by, self.path = work, by or self.default_editor(), workspace.path(work)
        self._workspace, self._why, self._seen, self._dry_run = workspace, why, seen, dry_run
        self._progress = progress

    @staticmethod
    def default_editor() -> str:
        """The signature when `by` is not given. It is published, so it is never a login name."""
        return os.environ.get("RULEBINDER_EDITOR", "").strip() or "An editor"

    def snapshot(self) -> Snapshot:
        """The work as it stands now."""
        return Snapshot(self._workspace, self._proof())

    def queue(self) -> list[QueueItem]:
        """What waits for a decision now, numbers first."""
        return self.snapshot().queue()

    def accept(self, *items: str, scope: Scope = "here") -> Outcome:
        """Accept fixes, confirm doubtful readings, or apply held errata that were read whole."""
        return self._answer(items, "accept", scope)

    def reject(self, *items: str, scope: Scope = "here") -> Outcome:
        """Reject fixes, take doubtful words' other readings, or sign errata off unapplied."""
        return self._answer(items, "reject", scope)

    def correct(self, item: str, words: str, *, scope: Scope = "here") -> Outcome:
        """Give other words for a proposed fix or a doubtful reading."""
        return self._answer([item], "edit", scope, words)

    def dismiss(self, *items: str, scope: Scope = "here") -> Outcome:
        """Set findings aside. The reason, `why`, is required."""
        return self._answer(items, "dismiss", scope)

    def locate(
        self, record: str, words: str, *, nth: int | None = None, field: str | None = None
    ) -> Spot:
        """Where a record has these printed words. With no words, `field` names an empty place."""
        return locate(self._maker().proof, record, words, nth, field)

    def fix(
        self, spot: Spot, words: str, *, misreading: bool = False, scope: Scope = "here"
    ) -> Outcome:
        """Change the words at a spot. They are a misprint, unless the page was misread."""
        kind = "misreading" if misreading else "misprint"
        return self._add(*self._maker().change(spot, words, kind, scope))

    def settle(
        self,
        entry: str,
        verdict: str,
        *,
        target: str | None = None,
        old: str | None = None,
        new: str | None = None,
        occurrence: str | None = None,
        row: int | None = None,
        column: int | None = None,
        whole_rule: bool = False,
        about: str | None = None,
    ) -> Outcome:
        """Apply, hold or attach an errata entry. Its edits add to the entry's earlier ones."""
        maker = self._maker()
        edit = {"old": old, "new": new, "occurrence": occurrence, "row": row, "column": column}
        decision = maker.erratum(entry, verdict, whole_rule, target=target, about=about, **edit)
        return self._add(*settling.adding_up(self._workspace, maker, decision))

    def resettle(self, entry: str, settlement: Settlement) -> Outcome:
        """Say all that an entry is to do, in place of the earlier decisions on it."""
        return self._apply(settling.settle(self._workspace, self._maker(), entry, settlement))

    def confirm(self, *entries: str) -> Outcome:
        """Sign errata entries off as they stand."""
        return self._apply(settling.confirm(self._maker(), entries))

    def add_ruling(
        self, record: str, text: str, *, house_rule: bool = False, date: str | None = None
    ) -> Outcome:
        """Set a club's own ruling beside a rule. `date` defaults to today."""
        kind = "house-rule" if house_rule else "ruling"
        return self._add(self._maker().club_ruling(record, text, kind, date))

    def restructure(
        self,
        where: str | Spot,
        action: Literal["set", "split", "merge", "table"],
        *,
        kind: str | None = None,
        number: str | None = None,
        title: str | None = None,
        parent: str | None = None,
        follows: str | None = None,
        rows: list[list[str]] | None = None,
    ) -> Outcome:
        """Correct the outline, at a record or at the spot where a new record or table starts."""
        maker = self._maker()
        head = {"kind": kind, "number": number, "title": title, "parent": parent}
        if isinstance(where, str):
            return self._add(maker.restructure(where, action, **head, follows=follows, rows=rows))
        return self._add(maker.restructure_at(where, action, **head, follows=follows, rows=rows))

    def table_from_file(
        self, record: str, path: StrPath, *, title: str | None = None, start: str | None = None
    ) -> Outcome:
        """Make a table of a record's words. The file has a line for each row, and tabs or |."""
        return self._add(table_from_file(self._maker(), record, Path(path), title, start))

    def proofread_pages(self, *pages: int, file: str | None = None) -> Outcome:
        """Mark pages as checked against the source."""
        maker = self._maker()
        return self._add(*(maker.proofread_page(page, file) for page in pages))

    def proofread_records(self, first: str, last: str | None = None) -> Outcome:
        """Mark a run of records as checked against the source."""
        return self._add(self._maker().proofread_records(first, last or first))

    def mark_pages(
        self, are: str, first: int, last: int | None = None, *, file: str | None = None
    ) -> Outcome:
        """Say that pages are "not-rules" or a "picture". Their words are kept."""
        return self._add(self._maker().pages(are, first, last, file))

    def undo(self, line: int | None = None) -> Outcome:
        """Remove the last decision, or the one that begins at a line of `fixes.toml`."""
        decisions = self._seen._proof.decisions if self._seen else load_decisions(self.path)
        change = undoing(decisions, line, self.path)
        if self._workspace.planned(self.work).trouble:
            return self._write(change, str, [])
        return self._apply(change)

    def follow(self, line: int | None = None) -> Outcome:
        """Give each decision whose words have moved, or the one at a line, its new record's id."""
        return self._apply(following(self._maker().proof, line))

    def _proof(self, text: str | None = None) -> Proof:
        return self._workspace.proof(self.work, text, self._progress)

    def _maker(self) -> DecisionMaker:
        return DecisionMaker(self._seen._proof if self._seen else self._proof(), self.by, self._why)

    def _answer(
        self, ids: Sequence[str], verdict: Verdict, scope: Scope, words: str | None = None
    ) -> Outcome:
        maker = self._maker()
        items = list(map(Snapshot(self._workspace, maker.proof).item, ids))
        change = Change([d for i in items for d in queue.decide(maker, i, verdict, scope, words)])
        # A person who works through a snapshot's queue should not wait for the pipeline each time.
        if self._seen and len(items) == 1 and not self._dry_run:
            reading = items[0].reading(verdict) if words is None else words
            if effect := effects.plain_effect(maker.proof, items[0], change, reading):
                return self._write(change, maker.proof.name, [effect])
        return self._apply(change)

    def _add(self, *decisions: Decision) -> Outcome:
        return self._apply(Change(decisions))

    def _apply(self, change: Change, *, checked: bool = True) -> Outcome:
        """Makes the change, and finds its effects by running the pipeline."""
        workspace, before = self._workspace, self._proof()
        if self._dry_run:
            text = workspace.changed_text(self.work, file_text(self.path), change, checked=checked)
        else:
            text = workspace.write(self.work, change, checked=checked)
        after = self._proof(text)
        entries = {d.record for d in change.added if isinstance(d, ErratumDecision) and checked}
        changed = list(effects.changed_rules(before, after))
        told = effects.effects(before, after, entries, changed)
        warnings = effects.side_effects(before, after, entries)
        return self._outcome(change, before.name, told, warnings, changed)

    def _write(self, change: Change, name_of: Callable[[str], str], told: list[str]) -> Outcome:
        """Makes the change without running the pipeline."""
        if not self._dry_run:
            self._workspace.write(self.work, change, checked=False)
        return self._outcome(change, name_of, told, [], [])

    def _outcome(
        self,
        change: Change,
        name_of: Callable[[str], str],
        told: list[str],
        warnings: list[str],
        changed: list[str],
    ) -> Outcome:
        back = change.inverse()
        written = [as_toml(d) for d in (*change.added, *(moved for moved, _ in back.moved))]
        removed = list(map(as_toml, change.removed))
        # Without `seen`, so that an outcome that is kept does not keep a whole book in memory.
        live = Editing(self._workspace, self.work, self.by, "", None, self._dry_run, self._progress)
        undo = partial(live._apply, back, checked=False)
        return Outcome(summary(change, name_of), told, warnings, changed, written, removed, undo)
