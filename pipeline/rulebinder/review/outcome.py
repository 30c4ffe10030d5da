"""What a decision did to the rules in force, found by comparing the proofs on either side."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from rulebinder.export.alignment import Alignment
from rulebinder.model.erratum import Erratum
from rulebinder.model.record import Record
from rulebinder.model.tally import STANDINGS, standing_of
from rulebinder.review.passages import passages_of
from rulebinder.review.proof import Proof, name_of

STALE = ("stale-decision", "stale-dismissal")

_AROUND = 50  # characters on each side of a change
_LONGEST_QUOTE = 300
_MOST_TOLD = 4  # of rules, or of entries


@dataclass(frozen=True)
class Outcome:
    told: list[str]
    warnings: list[str] = field(default_factory=list)  # what the editor did not ask for


def compare(before: Proof, after: Proof, entries: Collection[str] = ()) -> Outcome:
    """`entries` are the errata entries that were decided on."""
    rows = [row for row in after.document.errata if row.record in entries]
    told = [_standing(row, after) for row in rows]
    if len(told) > _MOST_TOLD:
        told = [f"{len({row.record for row in rows if row.settled})} entries are signed off."]
    if not entries and _outline(before) != _outline(after):
        told.append("The outline is changed.")
    elif changes := list(changed_rules(before, after)):
        more = len(changes) - _MOST_TOLD
        told += changes[:_MOST_TOLD] + [f"{more} more changed too."] * (more > 0)
    else:
        told.append("The wording in force is as it was.")
    return Outcome(told, [*_unapplied(before, after, entries), *_gone_stale(before, after)])


def _standing(row: Erratum, proof: Proof) -> str:
    if row.target:
        return f"{STANDINGS[standing_of(row)]}: the entry for {proof.name(row.target)}."
    if row.settled:
        return "The entry is signed off as standing alone, beside no rule."
    return f"The entry has no rule{f' for {row.number}' if row.number else ''}."


def _outline(proof: Proof) -> list[object]:
    return [(record.id, record.kind, record.parent) for record in proof.document.records]


def changed_rules(before: Proof, after: Proof) -> Iterator[str]:
    for name, record in after.records.items():
        if name not in before.records:
            yield f"{name_of(record)} is added: “{_shortened(record.in_force)}”"
        elif quotes := list(_new_words(before.records[name], record)):
            yield f"{name_of(record)} now reads: {' and '.join(quotes)}"
    yield from (f"{before.name(name)} is gone." for name in before.records.keys() - after.records)


def _new_words(old: Record, new: Record) -> Iterator[str]:
    if old.number != new.number:
        yield f"“{new.number or ''}”"
    was = passages_of(old)
    for slot, text in passages_of(new).items():
        windows: list[tuple[int, int]] = []
        for edit in Alignment.between(was.get(slot, ""), text).edits:
            start = max(0, edit.new_start - _AROUND)
            if windows and start <= windows[-1][1]:
                start = windows.pop()[0]
            windows.append((start, edit.new_end + _AROUND))
        cell = f" in row {slot.row}, column {slot.column}" * (slot.field == "table")
        yield from (f"“{_shortened(_window(text, *window))}”{cell}" for window in windows)


def _window(text: str, start: int, end: int) -> str:
    words = text[start:end]
    words = re.sub(r"^\S*", "…", words, count=1) if start else words
    return re.sub(r"\S*\Z", "…", words, count=1) if end < len(text) else words


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return _window(text, 0, _LONGEST_QUOTE)


def _unapplied(before: Proof, after: Proof, entries: Collection[str]) -> Iterator[str]:
    """An entry whose id has changed is known by its rule, which then keeps its count of them."""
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
        """By the words without the line, which moves when a decision above is removed."""
        return {
            (
                d.work.id,
                f.record,
                f.message.replace(f"line {f.line} ", ""),
            ): f"{d.work.id}: {f.message}"
            for d in proof.group
            for f in d.findings
            if f.code in STALE
        }

    known = said(before)
    yield from (message for key, message in said(after).items() if key not in known)
