"""Which works are sheets, and where their entries begin."""

import pytest
from support import document

BOATS = ["barge", "raft", "punt", "ferry", "skiff"]
DEEDS = ["turn", "stop", "load", "drift", "moor", "sail", "unload"]
RULES = "".join(
    f"{n}.0 THE {boat.upper()}\n\n"
    + "".join(f"{n}.{k} A {boat} may {deed} in any hex.\n\n" for k, deed in enumerate(DEEDS, 1))
    for n, boat in enumerate(BOATS, 1)
)


@pytest.mark.parametrize(
    "entry",
    [
        "Combat Results Table: A roll of 3 should be DE.",
        "3.6 doubled -> tripled",
        '163-1, 163-2 - RAIDS: the ">" should be "≥".',
        "V. Chart. The only limit is that boats go first.",
        '(2) Change "left" to "right".',
        '#7 Change "left" to "right".',
        '#7 3.6 Change "left" to "right".',
        "Ferry Tolls: Carts pay twice.",
    ],
)
def test_no_entry_is_swallowed_by_the_one_above(entry):
    sheet = document(f'Errata\n\n2.1 Change "three" to "four".\n\n{entry}\n')
    assert next(r.text for r in sheet.records if r.kind == "erratum") == 'Change "three" to "four".'
    assert len({row.record for row in sheet.errata}) == 2


def test_a_rulebook_whose_cover_sums_up_its_changes_is_no_sheet():
    cover = "Summary of Changes\n\n3.2 Barges are faster.\n\n1.4 Tolls are lower.\n\n"
    book = document(f"Barges, Second Edition\n\n{cover}{RULES}")
    assert book.work.kind == "rulebook"
    assert sum(record.kind == "rule" for record in book.records) >= 35


def test_a_numbered_list_that_only_finds_fault_is_a_sheet():
    text = "".join(
        f"{n}. The counter of barge {n} should be grey, not red.\n\n" for n in range(1, 6)
    )
    sheet = document(f"Barges\n\n{text}")
    assert (sheet.work.kind, len(sheet.errata)) == ("errata", 5)


def test_a_books_questions_end_before_its_summary():
    rules = "".join(f"1.{n} A barge may turn {n} times in a day.\n\n" for n in range(1, 40))
    asked = "".join(f"Q: May a raft turn {n} times?\n\nA: Yes, it may.\n\n" for n in range(3))
    text = f"# Barges\n\n{rules}## FAQ\n\n{asked}### Scoring\n\n2 points a lock\n\nPay\n\n+3\n"
    assert sum(record.kind == "erratum" for record in document(text).records) == 3


def test_the_numbers_of_an_example_do_not_hold_a_clarification():
    rules = "".join(
        f"1.{n} A scout reports a fleet within two of its size.\n\n" for n in range(1, 30)
    )
    entry = "1.5 (clarification) Note that no names are told. "
    entry += "Example: A fleet of barges (8 in all) can be reported as six."
    [row] = document(f"# Barges\n\n{rules}## Addenda\n\n{entry}\n").errata
    assert row.status == "attached"


def test_questions_with_no_title_are_a_sheet():
    text = "".join(f"1.{n} May a barge turn {n} times?\n\nYes, it may.\n\n" for n in range(1, 7))
    sheet = document(f"Barges\n\n{text}")
    assert (sheet.work.kind, len(sheet.errata)) == ("errata", 6)


def test_addenda_in_the_middle_of_a_book_amend_it_and_the_book_goes_on():
    front, back = RULES.split("4.0 THE FERRY")
    addenda = "ADDENDA\n\n1.2 (addition) Rafts may not.\n\n2.8 (addition) Rafts sink.\n\n"
    book = document(f"Barges\n\n{front}{addenda}4.0 THE FERRY{back}")
    rules = {record.number: record for record in book.records if record.kind == "rule"}
    assert rules["1.2"].amended.endswith("any hex. Rafts may not.")
    assert (rules["2.8"].amended, rules["5.7"].amended) == ("Rafts sink.", None)


def test_corrections_at_the_end_of_a_book_are_found_under_any_heading():
    late = "".join(f'1.{n} Add at the end: "Rafts pay {n}."\n\n' for n in (1, 2, 3))
    book = document(f"Barges\n\n{RULES}\n\nA WORD FROM THE WHARF\n\n{late}")
    amended = [record.amended for record in book.records if record.amended]
    assert [text[-12:] for text in amended] == [f"Rafts pay {n}." for n in (1, 2, 3)]


def test_a_summary_that_repeats_the_numbers_of_rules_is_no_errata():
    summary = "".join(f"1.{n} Barges move {n} hexes.\n\n" for n in (1, 2, 3, 4))
    assert not document(f"Barges\n\n{RULES}\n\nIN SHORT\n\n{summary}").errata


def test_a_marked_number_is_a_paragraph_in_a_book_of_paragraphs(amended):
    booklet = "Paths\n\n" + "".join(
        f"{n:03} A path leads left. Go to {n + 1:03}.\n\n" for n in range(1, 12)
    )
    result = amended(
        'Errata\n\n(2) Change "left" to "up".\n\n#7 Change "left" to "down".\n', rules=booklet
    )
    assert [record.number for record in result.changed] == ["002", "007"]
