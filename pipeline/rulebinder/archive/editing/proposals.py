"""What a held erratum would change, and which rules an entry may mean."""

from functools import lru_cache
from textwrap import shorten

from rulebinder.archive.editing.passages import BODY, TITLE, passages_of
from rulebinder.decisions.make.proof import Proof
from rulebinder.export.display.alignment import Alignment
from rulebinder.model.draft import Slot
from rulebinder.model.erratum import Erratum
from rulebinder.model.ties import reachable
from rulebinder.search.index import Index
from rulebinder.search.query import parse_query
from rulebinder.search.rank import Ranking
from rulebinder.search.shard import Shard, make_shard

_MOST_TARGETS = 8  # rules; as many as a list shows without scrolling
_LONGEST_HINT = 140  # characters; two lines of that list


def proposed_passages(proof: Proof, row: Erratum) -> dict[tuple[str, Slot], str]:
    """How each passage would read with a held row's proposal. Empty if any place is unclear."""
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


def marked_changes(old: str, new: str) -> list[tuple[str, str]]:
    """Pieces of text, each with "", "del" or "ins"."""
    pieces, done = [], 0
    for start, end, first, last in Alignment.between(old, new).edits:
        pieces += [("", old[done:start]), ("del", old[start:end]), ("ins", new[first:last])]
        done = end
    return [piece for piece in [*pieces, ("", old[done:])] if piece[1]]


def likely_targets(proof: Proof, query: str) -> dict[str, str]:
    """The ids of the records that match a number or some words, best first, each with a hint."""
    if not (indexed := _indexed(proof)):
        return {}
    hits = Ranking(parse_query(query), *indexed).hits({}, lambda entry: entry.kind != "erratum")
    return {
        e.id: shorten(f"{e.trail} › {e.text}".lstrip(" ›"), _LONGEST_HINT, placeholder=" …")
        for e in (hit.entry for hit in hits[:_MOST_TARGETS])
    }


@lru_cache(1)
def _indexed(proof: Proof) -> tuple[Shard, Index] | None:
    books = [proof.document] * (proof.document.work.kind != "errata")
    books += reachable(proof.document, proof.group)
    if not books:
        return None
    shard = make_shard(books)
    return shard, Index.of(shard.entries)
