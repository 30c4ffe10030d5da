"""What the review page shows of errata, as JSON: a sheet's entries, and the settling form."""

from dataclasses import asdict

from rulebinder import Snapshot
from rulebinder.model.erratum import Erratum
from rulebinder.model.errors import UsageError
from rulebinder.model.tally import STANDINGS, is_waiting, standing_of, tally
from rulebinder.review.page_views import RELOAD, Json


def entries_view(snapshot: Snapshot) -> Json:
    to_confirm = set(snapshot.entries_to_confirm())
    entries = [
        {
            "record": entry,
            "wording": wording,
            "rows": [_row_view(snapshot, row) for row in _rows(snapshot, entry)],
            "asks_nothing": entry in to_confirm,
        }
        for entry, wording in snapshot.entries().items()
    ]
    return {"entries": entries, "tally": asdict(tally(snapshot.document.errata))}


def _rows(snapshot: Snapshot, entry: str) -> list[Erratum]:
    if rows := [row for row in snapshot.document.errata if row.record == entry]:
        return rows
    raise UsageError(entry, "this record is not an erratum", RELOAD)


def _row_view(snapshot: Snapshot, row: Erratum) -> Json:
    target = snapshot.records.get(row.target or "")
    return {
        **row.model_dump(include={"target", "reason", "changes", "settled"}),
        "name": target and snapshot.name(target.id),
        "rule": target and target.in_force,
        "standing": standing_of(row),
        "label": STANDINGS[standing_of(row)],
        "waiting": is_waiting(row),
    }


def form_view(snapshot: Snapshot, entry: str, target: str | None) -> Json:
    """The settling form. Its offsets are into the rules as they read without the entry."""
    base, rows = snapshot.without(entry), _rows(snapshot, entry)
    row = next((each for each in rows if each.target == target), rows[0])
    edits, proposal = snapshot.edits(entry), base.proposal(row)
    names = {row.target, *(edit.record for edit in (*edits, *proposal))}
    return {
        **_row_view(snapshot, row),
        "version": snapshot.version,
        "wording": snapshot.entries()[entry],
        "number": row.number,
        "about": row.about,
        "adds_rule": row.action == "new_rule",
        "edits": [edit.model_dump() for edit in edits],
        "proposal": [edit.model_dump() for edit in proposal],
        "rules": {name: rule_view(base, name) for name in names if name and name in base.records},
    }


def rule_view(base: Snapshot, name: str) -> Json:
    """A rule's passages, cut into tokens here because JavaScript counts UTF-16 units."""
    passages, record = base.passages(name), base.records[name]
    near = [r for r in base.records.values() if r.parent == name or r.id == record.parent]
    return {
        "id": name,
        "name": base.name(name),
        "passages": [
            {**slot._asdict(), "tokens": tokens}
            for slot, tokens in passages.items()
            if tokens or slot.field == "table" or (slot.field == "text" and not record.table)
        ],
        "near": [{"id": r.id, "name": base.name(r.id)} for r in near if r.kind != "furniture"],
    }


def targets_view(snapshot: Snapshot, query: str) -> list[Json]:
    hints = snapshot.targets(query)
    return [{"id": name, "name": snapshot.name(name), "hint": hints[name]} for name in hints]
