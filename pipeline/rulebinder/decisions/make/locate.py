"""Finds the place that a person names by a record and some of its words."""

import re

from rulebinder.decisions.anchors import JoinedText, Spot, occurrences, printed_parts
from rulebinder.decisions.make.proof import Proof
from rulebinder.model.draft import Slot
from rulebinder.model.errors import UsageError


def locate(proof: Proof, record: str, words: str, nth: int | None, field: str | None) -> Spot:
    if not words.strip():
        return _empty_spot(proof, record, field)
    own = JoinedText(printed_parts([proof.record(record)]))
    spots = [spot for span in occurrences(words, own.text) if (spot := own.spot(span))]
    cause = f"it has “{words}” {len(spots)} times" if spots else f"it lacks “{words}”"
    if not 1 <= (nth or 1) <= len(spots):
        raise UsageError(record, cause, "Quote whole words, as printed and before any fix.")
    if nth is None and len(spots) > 1:
        raise UsageError(record, cause, "Quote more words, or say which with --nth.")
    return spots[(nth or 1) - 1]


def _empty_spot(proof: Proof, record: str, field: str | None) -> Spot:
    slots = {name: Slot(name) for name in ("number", "title", "text")}
    cell = re.fullmatch(r"(\d+),(\d+)", field or "")
    slot = Slot("table", int(cell[1]), int(cell[2])) if cell else slots.get(field or "")
    if slot is None:
        remedy = "Give its words, or name an empty place with --field."
        raise UsageError(record, "no words are named", remedy)
    if words := proof.text(record, slot).text:
        raise UsageError(record, f"that place reads “{words[:40]}”", "Give the words to change.")
    return Spot(record, slot, 0, 0)
