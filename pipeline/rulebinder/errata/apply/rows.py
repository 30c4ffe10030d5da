"""Fills in the row that says what came of an entry."""

from collections.abc import Mapping, Sequence

from rulebinder.errata.apply.decisions import TargetDecisions
from rulebinder.errata.entries import Entry
from rulebinder.errata.locate.splices import BODY, Splice
from rulebinder.errata.locate.targets import instructions_for
from rulebinder.errata.parse.instructions import Claim, Command
from rulebinder.errata.reasons import Reason
from rulebinder.model.erratum import Action, Erratum, Signature, WordChange
from rulebinder.model.record import Record


def new_row(entry: Entry, ruling: TargetDecisions) -> Erratum:
    target, decision = ruling.target, ruling.last
    return Erratum(
        record=entry.record.id,
        number=target.name,
        part=entry.part,
        labels=entry.labels,
        action=_action(entry, ruling),
        target=target.record.id if target.record else None,
        about=target.about,
        cut_off=entry.cut_off,
        date=entry.sheet.work.date,
        counter=entry.counter,
        settled=decision and Signature(by=decision.by, when=decision.when, why=decision.why),
    )


def _action(entry: Entry, ruling: TargetDecisions) -> Action:
    for edit in ruling.edits[:1]:
        if not edit.new:
            return "delete"
        return "replace_words" if edit.old or edit.row is not None else "replace_all"
    instructions = instructions_for(entry, ruling.target)
    if commands := [each for each in instructions if isinstance(each, Command)]:
        return commands[0].action
    claims = [each for each in instructions if isinstance(each, Claim) and each.old]
    contrasts = any(claim.has_cue or claim.said.startswith("should") for claim in claims)
    return "replace_words" if contrasts or entry.cut_off else "note"


def give_reason(row: Erratum, reason: Reason) -> None:
    row.status, row.code, row.reason = reason.status, reason.code, reason.sentence
    if reason.status in ("attached", "already_applied") and reason is not Reason.WITHDRAWN:
        row.changes = []
    if reason in (Reason.CLARIFIES, Reason.RULE_STANDS):
        row.action = "note"


def give_changes(row: Erratum, splices: Sequence[Splice]) -> None:
    """Lists the placed edits in the row, and sets its action from them."""
    row.changes = [change_of(splice.narrowed()) for splice in splices]
    if splices and row.action == "note" and not {"optional", "alternative"} & set(row.labels):
        place = splices[0].place
        is_all = place.slot == BODY and place.text == place.whole
        row.action = "replace_all" if is_all else "replace_words"


def change_of(splice: Splice, undone: bool = False) -> WordChange:
    place = splice.place
    before, after = (splice.new, place.text) if undone else (place.text, splice.new)
    where = place.slot._asdict()
    return WordChange(record=place.record.id, before=before.strip(), after=after.strip(), **where)


def mark_held(row: Erratum, records: Mapping[str, Record]) -> None:
    """Marks the entry as held on its target, and on each record that it would change."""
    names = [row.target or "", *(change.record for change in row.changes)]
    if row.about == "chart":
        names += [each.id for each in records.values() if each.table and each.parent == row.target]
    for name in names:
        if name in records and row.record not in records[name].held_errata:
            records[name].held_errata.append(row.record)
