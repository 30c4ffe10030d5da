"""A real sheet waits for its rulebook. An invented one, with parts that reuse numbers, arrives."""

from pathlib import Path

import pytest

from rulebinder import Archive

STAND_IN = Path(__file__).parent / "styles" / "three-parts.txt"


@pytest.fixture(scope="module")
def built(shared, tmp_path_factory):
    archive = Archive(tmp_path_factory.mktemp("later") / "archive")
    archive.add(next((shared / "sources").glob("003_*")), work="sheet", amends=["rules"])
    archive.build(site=False)
    waiting = archive.document("sheet")
    archive.add(STAND_IN, work="rules")
    archive.build(site=False)
    return waiting, archive.document("sheet"), archive.document("rules")


def part_of(book, record_id):
    records = {record.id: record for record in book.records}
    record = records[record_id]
    while record.number:
        record = records[record.parent]
    return record.title.casefold()


def test_entries_wait_while_there_is_no_rulebook(built):
    assert {row.status for row in built[0].errata} == {"no_target"}


def test_each_entry_finds_the_rule_in_its_own_part(built):
    _, sheet, book = built
    have = {(part_of(book, r.id), r.number) for r in book.records if r.number and r.text}
    rows = [row for row in sheet.errata if (row.part.casefold(), row.number) in have]
    assert len(rows) > 25
    assert [row.number for row in rows if not row.target] == []
    placed = [row for row in sheet.errata if row.target and row.part.casefold() in dict(have)]
    assert [part_of(book, row.target) for row in placed] == [r.part.casefold() for r in placed]


def test_safe_edits_are_made(built):
    rules = {(part_of(built[2], r.id), r.number): r for r in built[2].records if r.number}
    bridges = rules["basic rules", "8.1"].amended
    assert bridges.startswith("Only sappers blow bridges. The Allied Player may not")
    assert bridges.endswith(". One try is allowed for each bridge.")
    assert "spend two replacements on one piece" in rules["basic rules", "2.0"].amended
    assert rules["the advanced game rules", "2.0"].amended is None


def test_a_new_section_joins_its_own_part(built):
    book = built[2]
    parts = [(part_of(book, r.id), bool(r.history)) for r in book.records if r.number == "15.0"]
    assert parts == [("the advanced game rules", True), ("optional rules", False)]
