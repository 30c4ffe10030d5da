"""What the review page shows of errata, as JSON: a sheet's entries, and the settling form."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import lru_cache
from textwrap import shorten

from rulebinder.export.alignment import TOKEN
from rulebinder.export.entries import entry_wordings
from rulebinder.model.draft import Slot
from rulebinder.model.erratum import Erratum
from rulebinder.model.tally import STANDINGS, is_waiting, standing_of, tally
from rulebinder.model.ties import reachable
from rulebinder.review.passages import BODY, TITLE, Rewording, passages_of, rewordings
from rulebinder.review.proof import Proof, name_of
from rulebinder.review.rulings import asking_nothing, edits_made
from rulebinder.review.sheets import Json
from rulebinder.search.index import Index
from rulebinder.search.query import parse_query
from rulebinder.search.rank import Ranking
from rulebinder.search.shard import Shard, make_shard

_MOST_FOUND = 8
_LONGEST_HINT = 140


def sheet_view(proof: Proof) -> Json:
    plain = set(asking_nothing(proof))
    entries = [
        {
            "record": name,
            "wording": wording,
            "rows": [_row_view(proof, row) for row in proof.rows_of(name)],
            "asks_nothing": name in plain,
        }
        for name, wording in entry_wordings(proof.document).items()
    ]
    return {"entries": entries, "tally": asdict(tally(proof.document.errata))}


def _row_view(proof: Proof, row: Erratum) -> Json:
    target = proof.records.get(row.target or "")
    return {
        **row.model_dump(include={"target", "reason", "changes", "settled"}),
        "name": target and name_of(target),
        "rule": target and target.in_force,
        "standing": standing_of(row),
        "label": STANDINGS[standing_of(row)],
        "waiting": is_waiting(row),
    }


def form_view(proof: Proof, base: Proof, entry: str, target: str | None) -> Json:
    """`base` is the proof without the entry's edits, which the form's ranges count in."""
    rows = proof.rows_of(entry)
    row = next((each for each in rows if each.target == target), rows[0])
    edits, proposal = list(edits_made(proof, base, entry)), list(_proposal(base, row))
    names = {row.target, *(edit.record for edit in (*edits, *proposal))}
    return {
        **_row_view(proof, row),
        "version": proof.version,
        "wording": entry_wordings(proof.document)[entry],
        "number": row.number,
        "about": row.about,
        "adds_rule": row.action == "new_rule",
        "edits": [edit.model_dump() for edit in edits],
        "proposal": [edit.model_dump() for edit in proposal],
        "rules": {name: rule_view(base, name) for name in names if name and name in base.records},
    }


def rule_view(base: Proof, name: str) -> Json:
    """A script counts UTF-16 units, so each passage comes cut into words, marks and gaps."""
    record = base.rule(name)
    near = [r for r in base.records.values() if r.parent == name or r.id == record.parent]
    passages = [
        {**slot._asdict(), "tokens": TOKEN.findall(text)}
        for slot, text in passages_of(record).items()
        if text or slot.field == "table" or (slot == BODY and not record.table)
    ]
    return {
        "id": name,
        "name": name_of(record),
        "passages": passages,
        "near": [{"id": r.id, "name": name_of(r)} for r in near if r.kind != "furniture"],
    }


def targets_view(proof: Proof, query: str) -> list[Json]:
    """The rules and tables that an entry may mean, by number or by words, best first."""
    if not (indexed := _indexed(proof)):
        return []
    hits = Ranking(parse_query(query), *indexed).hits({}, lambda entry: entry.kind != "erratum")
    entries = [hit.entry for hit in hits[:_MOST_FOUND]]
    return [
        {
            "id": e.id,
            "name": proof.name(e.id),
            "hint": shorten(f"{e.trail} › {e.text}".lstrip(" ›"), _LONGEST_HINT, placeholder=" …"),
        }
        for e in entries
    ]


@lru_cache(1)
def _indexed(proof: Proof) -> tuple[Shard, Index] | None:
    books = [proof.document] * (proof.document.work.kind != "errata")
    books += reachable(proof.document, proof.group)
    if not books:
        return None
    shard = make_shard(books)
    return shard, Index.of(shard.entries)


def _proposal(base: Proof, row: Erratum) -> Iterator[Rewording]:
    for (name, slot), text in proposed_passages(base, row).items():
        yield from rewordings(name, slot, passages_of(base.records[name])[slot], text)


def proposed_passages(proof: Proof, row: Erratum) -> dict[tuple[str, Slot], str]:
    """How each passage would read with a held row's proposal. Nothing, unless all is clear."""
    texts: dict[tuple[str, Slot], str] = {}
    if row.status != "held" or row.action == "new_rule" or row.target not in proof.records:
        return texts
    for change in row.changes:
        slot = Slot(change.field, change.row, change.column)
        if (change.record, slot) == (row.target, BODY) and row.proposed is not None:
            continue
        text = texts.get((change.record, slot), passages_of(proof.rule(change.record)).get(slot))
        if text is None or text.count(change.before) != 1 or (slot == TITLE and not text):
            return {}
        texts[change.record, slot] = text.replace(change.before, change.after)
    return texts if row.proposed is None else {(row.target, BODY): row.proposed, **texts}
