"""Makes the decisions that settle errata entries, each with a check of its result."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict

from rulebinder.archive.editing.passages import (
    Rewording,
    passages_of,
    reworded,
    rewordings,
    stored_edits,
)
from rulebinder.archive.editing.workspace import Workspace
from rulebinder.decisions import rewrite
from rulebinder.decisions.change import Change
from rulebinder.decisions.make.maker import DecisionMaker
from rulebinder.decisions.make.proof import Proof
from rulebinder.decisions.schema import Decision, ErratumDecision
from rulebinder.model.erratum import About, Erratum
from rulebinder.model.errors import UsageError
from rulebinder.model.record import Record
from rulebinder.model.tally import LAPSED, is_waiting, outcome_of, standing_of

_UNWRITTEN = "Nothing was written."
_CONTENT = {"verdict", "target", "old", "new", "occurrence", "row", "column", "about"}


class Settlement(BaseModel):
    """All that an entry is to do. `edits` count in the rules as they read without the entry."""

    model_config = ConfigDict(extra="forbid")

    verdict: Literal["apply", "hold", "attach"]
    target: str | None = None
    was: str | None = None  # the target that `target` replaces
    about: About | None = None
    edits: list[Rewording] = []


def without_entry(workspace: Workspace, proof: Proof, entry: str) -> Proof:
    """The works as they would stand if the entry changed nothing."""
    if not any(row.status == "applied" for row in proof.rows_of(entry)):
        return proof
    hold = DecisionMaker(proof, "").erratum(entry, "hold")
    return workspace.proof(proof.work, rewrite.appended(proof.file_text, [hold]))


def settle(
    workspace: Workspace, maker: DecisionMaker, entry: str, settlement: Settlement
) -> Change:
    """Replaces the earlier decisions on the same entry and targets."""
    rows = maker.proof.rows_of(entry)
    about = settlement.about if any(settlement.about != row.about for row in rows) else None
    earlier = [d for d in maker.proof.decisions.erratum if d.record == entry]
    about = about or next((d.about for d in reversed(earlier) if d.about), None)
    edits = settlement.edits if settlement.verdict == "apply" else []
    base = without_entry(workspace, maker.proof, entry) if edits else maker.proof
    expected = {e.record: list(reworded(base.rule(e.record), edits).values()) for e in edits}
    wanted = _as_decisions(maker, entry, base, edits, about)
    if not wanted:
        require_own_row(rows, settlement.target)
        row = next((row for row in rows if row.target == settlement.target), None)
        target = _target_to_name(row) if row else settlement.target
        wanted = [maker.erratum(entry, settlement.verdict, target=target, about=about)]
        if settlement.verdict == "apply" and not (row and row.action == "new_rule"):
            remedy = "Select the words to change, and give the new ones."
            raise UsageError(entry, "no words are changed", remedy)
    elif len(rows) > 1:
        dropped = [row for row in rows if _has_edited(row, base) and row.target not in expected]
        dropped = [r for r in dropped if not any(c.record in expected for c in r.changes)]
        wanted[:0] = [maker.erratum(entry, "attach", target=row.target) for row in dropped]
    named = {settlement.was, *(decision.target for decision in wanted)} - {None}
    shown = [
        d for d in earlier if len(rows) == 1 or d.target in named or (edits and _gives_words(d))
    ]
    kept = [d for d in shown if _gives_words(d) and _content(d) in map(_content, wanted)]
    return Change(
        [decision for decision in wanted if _content(decision) not in map(_content, kept)],
        [decision for decision in shown if decision not in kept],
        expecting=lambda after: _require_wording(after, expected),
    )


def confirm(maker: DecisionMaker, entries: Sequence[str]) -> Change:
    """Signs entries off as they stand."""
    decisions: list[Decision] = []
    for entry in dict.fromkeys(entries):
        rows = maker.proof.rows_of(entry)
        if any(map(is_waiting, rows)):
            remedy = "Settle it with `decide erratum`, or on the review page."
            raise UsageError(entry, "it is held or has no rule, so it cannot be confirmed", remedy)
        for row in sorted(rows, key=lambda row: bool(row.target)):
            if not row.settled:
                is_edit = outcome_of(row) == "applied" or standing_of(row) in LAPSED
                verdict = "apply" if is_edit else "attach"
                decisions.append(maker.erratum(entry, verdict, target=_target_to_name(row)))
    if not decisions:
        raise UsageError(maker.proof.work, "no such entry is left to confirm", _UNWRITTEN)
    return Change(decisions, expecting=lambda after: _require_unchanged(maker.proof, after))


def require_own_row(rows: Sequence[Erratum], target: str | None) -> None:
    """Refuses a decision with no target if it would also settle the entry's placed rows."""
    if target is None and any(row.target for row in rows):
        cause = "it is for other rules too, which this would settle as well"
        raise UsageError(rows[0].record, cause, "Name this one's rule, or dismiss its finding.")


def adding_up(
    workspace: Workspace, maker: DecisionMaker, decision: ErratumDecision
) -> list[Decision]:
    """The decision, after any that are needed to keep the entry's present edits.

    A decision with `old` and `new` replaces an applied proposal, so that is written out first.
    """
    entry, proof = decision.record, maker.proof
    earlier = [d for d in proof.decisions.erratum if d.record == entry]
    earlier = [d for d in earlier if d.target in (None, decision.target) or not decision.target]
    last = earlier[-1] if earlier else None
    if not (_gives_words(decision) and last and last.verdict == "apply" and not _gives_words(last)):
        return [decision]
    base = without_entry(workspace, proof, entry)
    edits = [e for e in edits_made(proof, base, entry) if last.target in (None, e.record)]
    return [*_as_decisions(maker, entry, base, edits, None), decision]


def edits_made(proof: Proof, base: Proof, entry: str) -> Iterator[Rewording]:
    """What an entry does to the rules in force, as edits of `base`, which is without it."""
    for record in proof.records.values():
        if record.id in base.records and any(step.erratum == entry for step in record.history):
            was, now = passages_of(base.records[record.id]), passages_of(record)
            for slot in (slot for slot in was if was.keys() == now.keys()):
                yield from rewordings(record.id, slot, was[slot], now[slot])


def asking_nothing(proof: Proof) -> list[str]:
    """The entries that are not signed off, and are only attached or for components."""
    rows = proof.document.errata
    others = {row.record for row in rows if outcome_of(row) not in ("attached", "components")}
    return list(dict.fromkeys(r.record for r in rows if not r.settled and r.record not in others))


def _as_decisions(
    maker: DecisionMaker, entry: str, base: Proof, edits: Sequence[Rewording], about: About | None
) -> list[ErratumDecision]:
    return [
        maker.erratum(entry, "apply", is_whole=True, target=name, about=about, **words._asdict())
        for name in dict.fromkeys(edit.record for edit in edits)
        for words in stored_edits(base.rule(name), edits, base.under(name))
    ]


def _target_to_name(row: Erratum) -> str | None:
    """The target for a decision. A new rule gets none: naming its parent would move the entry."""
    return None if row.action == "new_rule" else row.target


def _has_edited(row: Erratum, base: Proof) -> bool:
    return standing_of(row) == "applied" and row.target in base.records


def _gives_words(decision: ErratumDecision) -> bool:
    return decision.old is not None or decision.new is not None


def _content(decision: ErratumDecision) -> object:
    return decision.model_dump(include=_CONTENT)


def _words(record: Record) -> list[list[str]]:
    return [text.split() for text in passages_of(record).values()]


def _require_wording(after: Proof, expected: dict[str, list[str]]) -> None:
    for name, texts in expected.items():
        for wanted, words in zip(texts, _words(after.rule(name)), strict=False):
            if wanted.split() != words:
                cause = f"it would read “{' '.join(words)}”, which is not what the preview shows"
                raise UsageError(name, cause, f"Another entry may change these words. {_UNWRITTEN}")


def _require_unchanged(before: Proof, after: Proof) -> None:
    remedy = f"Settle it on its own. {_UNWRITTEN}"
    standings = {(row.record, row.target, standing_of(row)) for row in after.errata}
    for row in before.errata:
        if (row.record, row.target, standing_of(row)) not in standings:
            raise UsageError(row.record, "confirming would change what comes of it", remedy)
    for name, record in before.records.items():
        if name not in after.records or _words(record) != _words(after.records[name]):
            raise UsageError(name, "confirming would change its wording", remedy)
