"""A table is checked against itself, and is unchecked until an editor passes it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from records import record, work

from rulebinder.check import check
from rulebinder.decisions.schema import Decisions, Dismissal
from rulebinder.model.fix import Doubt
from rulebinder.model.place import Place

BOX = (0.3, 0.3, 0.6, 0.4)
TOLLS = "Die|Punt|Barge / 1|0|1 / 2|1|2 / 3|1|3 / 4|2|4 / 5|3|5 / 6|4|7"
MERGED = "Die|Punt / 1|a / 2|b / 3|c / 4 5|d e / 6|f"


def at(box):
    return [Place("aid.pdf", 1, box)]


def table(text, name="tolls", box=BOX, **fields):
    rows = [row.split("|") for row in text.split(" / ")]
    return record(name, rows=rows, places=at(box) if box else [], **fields)


def checked(*records, dismiss=()):
    document = work(*records)
    check(document, Decisions(dismiss=list(dismiss)))
    return document


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (MERGED, "“4 5” is several values"),
        (TOLLS.replace("|7", "|\ufffd"), "1 of its cells could not be read"),
        (TOLLS.replace("Barge", ""), "no heading stands over column 3"),
        (TOLLS.replace("3|1|3", "3||3"), "one row has no value in column 2"),
        (TOLLS.replace("3|1|3 / ", ""), "has no outcome for 3"),
        (TOLLS.replace("3|1|3", "2-3|1|3"), "has two outcomes for 2"),
        (TOLLS.replace("3|1|3", "3|1"), "unlike row 3 (2)"),
        ("Boat Punt|Crew 1 / Barge|3 / Ketch|4 / Sloop|2", "“Crew 1” may have taken in a row"),
        ("Punt|Yes|No / Barge|No|No / Ketch|Yes|Yes", "first row reads as values"),
        ("Reeds|2|1|2|3 / Weir|P|P|P|P", "first row reads as values"),
    ],
)
def test_a_table_that_fails_is_a_finding_and_is_unchecked(text, fault):
    document = checked(table(text))
    [finding] = document.findings
    assert fault in finding.message
    assert document.records[0].unchecked


@pytest.mark.parametrize(
    "text",
    [
        TOLLS,
        "|Punt|Barge / Calm|1|2 / Gale|3|4",
        "Boat|Turn 1|Turn 2 / Punt|1|2 / Barge|3|4 / Ketch|5|6",
        "Boat|Price / Punt|20 / Barge|300 / Ketch|900 / Sloop|1 200",
        "Boat|Speed / Punt|1 / Barge|2 / Ketch|3 / Sloop|1 1/2",
        "Wind|1|2|3 / Calm|1|2|3 / Gale|2|2|4",
        "Tide|Ebb|Flood / Ebb|Ebb|Slack / Flood|Slack|Flood",
        "Boat|Ebb|Slack|Flood / Raft||Never sails| / Punt|1|2|3 / Gig|2|3|4 / Yawl|3|4|5",
        "Boat|1|2|1|2 / Punt|a|b|c|d",
        "Boat|Crew / Rowed| / Punt|1 / Barge|3 / Gig|4",
    ],
)
def test_an_ordinary_table_passes(text):
    document = checked(table(text))
    assert (document.findings, document.records[0].unchecked) == ([], False)


def test_blank_headings_are_the_authors_own_where_no_page_was_read():
    assert not checked(table(TOLLS.replace("Barge", ""), box=None)).findings


@pytest.mark.parametrize(
    ("kind", "box", "is_left_out"),
    [
        ("figure", (0.22, 0.28, 0.28, 0.42), True),  # the column of labels
        ("note", (0.4, 0.33, 0.5, 0.35), True),
        ("section", (0.1, 0.1, 0.9, 0.9), False),  # text that the chart interrupts
        ("figure", (0.05, 0.28, 0.28, 0.42), False),
        ("note", (0.3, 0.41, 0.6, 0.45), False),
    ],
)
def test_words_in_the_frame_belong_in_cells(kind, box, is_left_out):
    document = checked(table(TOLLS), record("other", "Ebb Flood", kind=kind, places=at(box)))
    assert document.records[0].unchecked == is_left_out


def test_both_parts_of_a_cut_chart_are_unchecked_and_placed_over_the_whole():
    lower = table("Gig|1|1 / Yawl|1|1", "rest", (0.3, 0.42, 0.6, 0.5))
    document = checked(table(TOLLS), lower)
    assert [r.unchecked for r in document.records] == [True, True]
    assert [f.place.box for f in document.findings] == [(0.3, 0.3, 0.6, 0.5)] * 2


def test_proofreading_or_a_dismissal_passes_a_table():
    dismissal = Dismissal(code="doubtful-table", by="An editor", when="2026-01-05", why="Right.")
    for document in (
        checked(table(MERGED, proofread=True)),
        checked(table(MERGED), dismiss=[dismissal]),
        checked(table(MERGED, proofread=True), dismiss=[dismissal]),
    ):
        assert [bool(finding.dismissed) for finding in document.findings] == [True]
        assert not document.records[0].unchecked


CELLS = st.sampled_from(["", "1", "2", "1-3", "6 7", "Die", "Turn 1", "²", "\ufffd", "-"])


@given(st.lists(st.lists(CELLS, max_size=5), min_size=1, max_size=6))
def test_any_grid_is_unchecked_exactly_when_it_has_a_finding(rows):
    document = checked(record("grid", rows=rows, places=at(BOX)))
    assert document.records[0].unchecked == bool(document.findings)


@pytest.mark.parametrize(("field", "is_unchecked"), [("table", True), ("title", False)])
def test_a_cell_in_doubt_leaves_its_table_unchecked(field, is_unchecked):
    document = work(table(TOLLS))
    [own] = document.records
    document.doubts.append(Doubt(record=own.id, field=field, start=0, word="7", place=at(BOX)[0]))
    check(document, Decisions())
    assert own.unchecked == is_unchecked
