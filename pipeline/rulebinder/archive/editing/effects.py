"""What a decision did to the rules in force, from the proofs before and after it."""

import re
from collections.abc import Collection, Iterator

from rulebinder.archive.editing.passages import passages_of
from rulebinder.archive.editing.queue import QueueItem
from rulebinder.decisions.change import Change
from rulebinder.decisions.make.proof import Proof, name_of
from rulebinder.decisions.notices import STALE_CODES
from rulebinder.decisions.schema import Dismissal, GlyphDecision
from rulebinder.export.display.alignment import Alignment
from rulebinder.export.display.player_words import counted
from rulebinder.model.erratum import Erratum
from rulebinder.model.record import Record
from rulebinder.model.tally import STANDINGS, standing_of

_AROUND = 50  # characters on each side of a change; enough to recognise the sentence
_LONGEST_QUOTE = 300  # characters; about three lines of a terminal
_MOST_TOLD = 4  # rules or entries; more are given as a count


def effects(before: Proof, after: Proof, entries: Collection[str], changed: list[str]) -> list[str]:
    """`entries` are the errata entries that were decided on, and `changed` is `changed_rules`."""
    rows = [row for row in after.document.errata if row.record in entries]
    told = [_standing(row, after) for row in rows]
    if len(told) > _MOST_TOLD:
        told = [f"{len({row.record for row in rows if row.settled})} entries are signed off."]
    if not entries and _outline(before) != _outline(after):
        return [*told, "The outline is changed."]
    if _rulings(before) != _rulings(after):
        told.append(f"The work has {counted(_rulings(after), 'unofficial ruling')} now.")
    if not changed:
        return [*told, "The wording in force is as it was."]
    more = len(changed) - _MOST_TOLD
    return told + changed[:_MOST_TOLD] + [f"{more} more changed too."] * (more > 0)


def side_effects(before: Proof, after: Proof, entries: Collection[str]) -> list[str]:
    """Other errata that are no longer applied, and other decisions that no longer match."""
    return [*_unapplied(before, after, entries), *_gone_stale(before, after)]


def _standing(row: Erratum, proof: Proof) -> str:
    if row.target:
        return f"{STANDINGS[standing_of(row)]}: the entry for {_named(proof, row.target)}."
    if row.settled:
        return "The entry is signed off as standing alone, beside no rule."
    return f"The entry has no rule{f' for {row.number}' if row.number else ''}."


def _named(proof: Proof, name: str) -> str:
    """A table with no title goes by the rule that holds it."""
    record = proof.records.get(name)
    if record and record.table and record.parent and not (record.number or record.title):
        return f"the table in {proof.name(record.parent)}"
    return proof.name(name)


def _rulings(proof: Proof) -> int:
    return len(proof.document.rulings)


def _outline(proof: Proof) -> list[object]:
    return [(record.id, record.kind, record.parent) for record in proof.document.records]


def changed_rules(before: Proof, after: Proof) -> Iterator[str]:
    for name, record in after.records.items():
        if name not in before.records:
            yield f"{name_of(record)} is added: “{_shortened(record.in_force)}”"
        elif quotes := list(_new_words(before.records[name], record)):
            yield f"{_named(after, name)} now reads: {' and '.join(quotes)}"
    yield from (f"{before.name(name)} is gone." for name in before.records.keys() - after.records)


def _new_words(old: Record, new: Record) -> Iterator[str]:
    if old.number != new.number:
        yield f"“{new.number or ''}”"
    was = passages_of(old)
    for slot, text in passages_of(new).items():
        windows: list[tuple[int, int]] = []
        for edit in Alignment.between(was.get(slot, ""), text).edits:
            start, end = max(0, edit.new_start - _AROUND), edit.new_end + _AROUND
            # A longer window would be cut, and the changes at its end would go unseen.
            if windows and start <= windows[-1][1] and end - windows[-1][0] <= _LONGEST_QUOTE:
                start = windows.pop()[0]
            windows.append((start, end))
        cell = f" in row {slot.row}, column {slot.column}" * (slot.field == "table")
        for window in windows:
            words = _shortened(_window(text, *window))
            yield f"“{words}”{cell}" if words or cell else f"[no {slot.field}]"


def _window(text: str, start: int, end: int) -> str:
    words = text[start:end]
    words = re.sub(r"^\S*", "…", words, count=1) if start else words
    return re.sub(r"\S*\Z", "…", words, count=1) if end < len(text) else words


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return _window(text, 0, _LONGEST_QUOTE)


def _unapplied(before: Proof, after: Proof, entries: Collection[str]) -> Iterator[str]:
    """A warning for each erratum that is no longer applied. A change of its id alone gives none."""
    for row in before.errata:
        if standing_of(row) != "applied" or row.record in entries or not row.target:
            continue
        own = [each for each in after.errata if each.record == row.record]
        own = [each for each in own if each.target == row.target] or own
        if any(standing_of(each) in ("applied", "already_applied") for each in own):
            continue
        if own or _applied_to(after, row.target) < _applied_to(before, row.target):
            reason = own[0].reason if own else "It is no longer read as an entry."
            rule = before.name(row.target)
            yield f"The erratum {row.record} to {rule} is no longer applied. {reason}"


def _applied_to(proof: Proof, record: str) -> int:
    return sum(row.target == record and row.status == "applied" for row in proof.errata)


def _gone_stale(before: Proof, after: Proof) -> Iterator[str]:
    def said(proof: Proof) -> dict[object, str]:
        """Keyed without the line, which changes when a decision above is removed."""
        return {
            (
                d.work.id,
                f.record,
                f.message.replace(f"line {f.line} ", ""),
            ): f"{d.work.id}: {f.message}"
            for d in proof.group
            for f in d.findings
            if f.code in STALE_CODES
        }

    known = said(before)
    yield from (message for key, message in said(after).items() if key not in known)


def plain_effect(proof: Proof, item: QueueItem, change: Change, reading: str | None) -> str | None:
    """The effect of an answer, if it is known without running the pipeline.

    `reading` is what a fix's or a doubt's words will read.
    """
    if all(isinstance(decision, Dismissal) for decision in change.added):
        count = len(change.added)
        which = f"{count} findings are" if count > 1 else "The finding is"
        return f"{which} dismissed, and no wording is changed."
    if reading is None or any(isinstance(decision, GlyphDecision) for decision in change.added):
        return None
    is_wide = any(getattr(decision, "scope", "here") != "here" for decision in change.added)
    if not item.record or _may_affect_errata(proof, item.record, is_wide):
        return None
    if len(change.added) > 1:
        return None
    where = "there and in the like cases" if is_wide else "there"
    return f"{proof.name(item.record)} reads “{reading}” {where}."


def _may_affect_errata(proof: Proof, record: str, is_wide: bool) -> bool:
    if is_wide or proof.document.errata:
        return bool(proof.errata)
    targets = {row.target for row in proof.errata}
    holder = proof.records.get(record)
    while holder and holder.id not in targets and not holder.history:
        holder = proof.records.get(holder.parent or "")
    return holder is not None
