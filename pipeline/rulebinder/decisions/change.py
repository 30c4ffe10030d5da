"""A change to a `fixes.toml`, and the change that undoes it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from rulebinder.decisions import rewrite
from rulebinder.decisions.file import parse_decisions
from rulebinder.decisions.make.proof import Proof
from rulebinder.decisions.notices import STALE_CODES, cause_of
from rulebinder.decisions.schema import Anchored, Decision, Decisions, ErratumDecision
from rulebinder.model.errors import UsageError
from rulebinder.model.tally import LAPSED, standing_of


@dataclass(frozen=True)
class Change:
    added: Sequence[Decision] = ()
    removed: Sequence[Decision] = ()
    moved: Sequence[tuple[Anchored, str]] = ()  # each with the id of its new record
    expecting: Callable[[Proof], None] | None = None  # raises if the result is not what was meant

    def applied_to(self, text: str, path: Path) -> str:
        """The changed file. Decisions are found by content, as their lines may have moved."""
        for decision in reversed(self.removed):
            text = rewrite.without(text, _line_of(decision, text, path))
        for decision, record in self.moved:
            text = rewrite.with_record(text, _line_of(decision, text, path), record)
        return rewrite.appended(text, self.added) if self.added else text

    def inverse(self) -> "Change":
        back = [(d.model_copy(update={"record": record}), d.record) for d, record in self.moved]
        return Change(added=self.removed, removed=self.added, moved=back)

    def require_effect(self, after: Proof) -> None:
        """Raises if an added decision does not match, or does not do what it says."""
        lines = [decision.line for decision in after.decisions.in_order()]
        new_lines = lines[len(lines) - len(self.added) :]
        for finding in after.document.findings:
            if finding.code in STALE_CODES and finding.line in new_lines:
                subject = finding.record or after.work
                raise UsageError(subject, cause_of(finding), "Nothing was written.")
        for decision in self.added:
            if isinstance(decision, ErratumDecision) and decision.verdict == "apply":
                _require_applied(decision, after)
        if self.expecting:
            self.expecting(after)


def undoing(decisions: Decisions, line: int | None, path: Path) -> Change:
    """Removes the last decision, or the one that begins at a line."""
    if found := [decision for decision in decisions.in_order() if line in (None, decision.line)]:
        return Change(removed=found[-1:])
    cause = f"no decision begins at line {line}" if line else "it holds no decision"
    raise UsageError(str(path), cause, "Nothing was removed.")


def following(proof: Proof, line: int | None) -> Change:
    """Gives each moved decision, or the one that begins at a line, the id of its new record."""
    records = {f.line: f.record for f in proof.document.findings if f.code == "moved-decision"}
    chosen = (d for d in proof.decisions.in_order() if line in (None, d.line))
    return Change(
        moved=[(d, new) for d in chosen if isinstance(d, Anchored) and (new := records.get(d.line))]
    )


def _require_applied(decision: ErratumDecision, after: Proof) -> None:
    rows = after.rows_of(decision.record)
    rows = [row for row in rows if row.target == decision.target] or rows
    if not any(standing_of(row) in ("applied", "already_applied", *LAPSED) for row in rows):
        cause = f"it would not be applied. {rows[0].reason}"
        raise UsageError(decision.record, cause, "Give the words. Nothing was written.")


def _line_of(wanted: Decision, text: str, path: Path) -> int:
    present = parse_decisions(text, path).in_order()
    lines = [d.line for d in present if d.line and d.model_dump() == wanted.model_dump()]
    if not lines:
        cause = (
            "that decision has been undone or edited meanwhile, or is not a [[table]] of its own"
        )
        raise UsageError(str(path), cause, "Nothing was changed.")
    return wanted.line if wanted.line in lines else lines[-1]
