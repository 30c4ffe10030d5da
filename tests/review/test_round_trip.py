"""Whatever an editor does, the log replays exactly and nothing that was read is lost."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from reviewing import codes, letters_read, proof_of, rule, scanned

from rulebinder.archive.building.verify import replay
from rulebinder.decisions import rewrite
from rulebinder.decisions.anchors import Spot
from rulebinder.decisions.make.maker import DecisionMaker
from rulebinder.model.errors import UsageError

WORDS = ["a", "1", "7.1", "7.10", "unit", "unit,", "(hex)", "Liège", "+2", "-", '"x"', "𝔘s", "b\\"]
words = st.sampled_from(WORDS)
phrases = st.lists(words, max_size=3).map(" ".join)
gaps = st.sampled_from([" ", " ", " ", "\n", "\n\n"])
bodies = st.lists(st.tuples(words, gaps).map("".join), max_size=14).map(
    lambda w: "".join(w).strip()
)
tables = st.lists(st.lists(phrases, min_size=1, max_size=3), min_size=1, max_size=3)


@st.composite
def books(draw):
    records = []
    for nth in range(draw(st.integers(1, 3))):
        insets = [rule(kind="table", rows=rows) for rows in draw(st.lists(tables, max_size=1))]
        body = draw(bodies)
        body = scanned(body) if draw(st.booleans()) else body
        records.append(rule(f"4.{nth + 1}", draw(phrases), body, *insets))
    return records


def some_spot(data, proof):
    (record, slot), text = data.draw(st.sampled_from(list(proof.texts.items())))
    spans = [match.span() for match in re.finditer(r"\S+", text.text)] or [(0, 0)]
    first = data.draw(st.integers(0, len(spans) - 1))
    last = min(len(spans) - 1, first + data.draw(st.integers(0, 2)))
    return Spot(record, slot, spans[first][0], spans[last][1])


def some_decisions(data, proof):
    maker, spot = DecisionMaker(proof, "An editor"), some_spot(data, proof)
    text = proof.text(spot.record, spot.slot).text
    match data.draw(st.sampled_from(["misprint", "misreading", "split", "merge", "set", "table"])):
        case "split":
            return [maker.restructure_at(spot, "split")]
        case "merge":
            return [maker.restructure(spot.record, "merge")]
        case "set":
            other = data.draw(st.sampled_from(["", *proof.records]))
            fields = [
                {"title": text[: spot.end]},
                {"number": ""},
                {"parent": other},
                {"kind": "note"},
            ]
            return [maker.restructure(spot.record, "set", **data.draw(st.sampled_from(fields)))]
        case "table":
            cells = data.draw(st.permutations(text[spot.start : spot.end].split()))
            return [maker.restructure_at(spot, "table", rows=[list(cells)])]
        case kind:
            return maker.change(spot, data.draw(phrases), kind)


@settings(max_examples=150)
@given(books(), st.data())
def test_the_log_replays_to_the_published_text_after_any_decisions(records, data):
    proof, text = proof_of(records), ""
    letters = letters_read(proof.draft)
    for _ in range(data.draw(st.integers(1, 6))):
        try:
            text = rewrite.appended(text, some_decisions(data, proof))
        except UsageError:
            continue
        proof = proof_of(records, text)
        assert list(replay(proof.draft, proof.document)) == []
        assert letters_read(proof.draft) == letters
        assert len(proof.records) == len(proof.document.records)


@settings(max_examples=200)
@given(books(), st.data(), phrases, st.sampled_from(["misprint", "misreading"]))
def test_a_fix_changes_just_the_words_that_the_editor_chose(records, data, after, kind):
    before = proof_of(records)
    spot = some_spot(data, before)
    old = before.text(spot.record, spot.slot).text
    if old[spot.start : spot.end] == after:
        return
    decisions = DecisionMaker(before, "An editor").change(spot, after, kind)
    proof = proof_of(records, rewrite.appended("", decisions))
    record = proof.document.records[list(before.records).index(spot.record)]
    field, row, column = spot.slot
    shown = record.table.grid[row][column] if field == "table" else getattr(record, field)
    assert codes(proof.document) == []
    assert (shown or "").split() == (old[: spot.start] + after + old[spot.end :]).split()
