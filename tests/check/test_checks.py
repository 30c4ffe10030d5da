import pytest
from hypothesis import given
from hypothesis import strategies as st
from records import record, work
from support import document

from rulebinder.check import check
from rulebinder.check.dice import die_rolls
from rulebinder.decisions.schema import Decisions, Dismissal
from rulebinder.model.finding import Finding
from rulebinder.model.link import Link
from rulebinder.model.place import Place


def found(book, decisions=None):
    check(book, decisions or Decisions())
    return [(finding.code, finding.message) for finding in book.findings]


def numbered(numbers):
    return work(*(record(number, "Text.") for number in numbers.split()))


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        ("4.1 4.2 4.4", "The numbering skips 4.3 before 4.4"),
        ("4.2 4.3", "The numbering skips 4.1 before 4.2"),
        ("1.0 2.0 5.0", "The numbering skips 3.0, 4.0 before 5.0"),
        ("007 008 010 011", "The numbering skips 009 before 010"),
        ("4.8 4.9 4.10 4.11", None),
        ("4.1 4.11 4.12 4.2 4.21 4.22 4.3", None),
        ("098 099 100 101 700 701", None),
        ("803 807 812 825 869", None),
    ],
)
def test_skipped_numbers(numbers, message):
    assert found(numbered(numbers)) == ([("skipped-number", message)] if message else [])


def test_a_number_printed_twice_is_found_unless_it_is_a_cut_out():
    assert found(work(record("4.1"), record("4.2"), record("b--4.2"))) == [
        ("duplicate-number", "4.2 is also the number of book/4.2")
    ]
    assert found(work(record("021", replaced_by="b--021"), record("b--021"))) == []


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("Roll one die: 1-2 sink, 4-6 float.", "no outcome for 3"),
        ("Roll one die: 1-3 sink, 3-6 float.", "two outcomes for 3"),
        ("Roll 2d6:\n• 2-5: Rain\n• 6-8: Fog\n• 10+: Sun", "no outcome for 9"),
        ("Roll one die: 1-3 sink, 4-6 float.", None),
        ("Roll one die: 1-2 sink, 5-6 float, otherwise drift.", None),
        ("Roll one die: 1-5; 2-20; 3-30; 4-40; 5,6-100. Then move.", None),
        ("Roll one die, and do this:\n1. Row.\n2. Bail.\n4. Rest.", None),
        ("Punts hold 1-2 men, 4-6 if they stand.", None),
        ("Roll one die:\n• 11-26: Rain\n• 31-66: Sun", None),
    ],
)
def test_die_ranges_in_text(text, ending):
    messages = [message for _, message in found(work(record("1.1", text)))]
    assert [message.endswith(ending) for message in messages] == ([True] if ending else [])


@pytest.mark.parametrize("turned", [False, True])
def test_die_ranges_run_down_or_across_a_table(turned):
    rows = [["Die", "Tide"], ["1 or less", "Low"], ["2-3", "Slack"], ["5+", "High"]]
    rows = [list(column) for column in zip(*rows, strict=True)] if turned else rows
    assert found(work(record("tides", rows=rows))) == [
        ("die-range-gap", "The roll with results 1 or less, 2-3, 5+ has no outcome for 4")
    ]


@pytest.mark.parametrize(
    ("faces", "rolls"),
    [
        (("1", "2-3", "4-5", "6"), [["1 a", "2-3 b", "4-5 c", "6 d"]]),
        (("1-3", "4-6", "1-2", "3-6"), [["1-3 a", "4-6 b"], ["1-2 c", "3-6 d"]]),
        (("1", "2-4", "5-6", ""), [["1 a", "2-4 b", "5-6 c"]]),
    ],
)
def test_blocks_side_by_side_are_one_roll_unless_the_die_starts_again(faces, rolls):
    rows = [["Die", "Port"] * 2, [faces[0], "a", faces[2], "c"], [faces[1], "b", faces[3], "d"]]
    assert [
        [" ".join([each.label, *(r.text for r in each.results)]) for each in roll.outcomes]
        for roll in die_rolls(record("ports", rows=rows))
    ] == rolls


def test_the_books_other_rolls_show_where_its_die_ends():
    whole = [record(f"1.{n}", "Roll one die: 0-4 sink, 5-9 float.") for n in range(1, 7)]
    short = record("1.7", "Roll one die: 0-4 sink, 5-8 float.")
    assert found(work(*whole, short)) == [
        ("die-range-gap", "The roll with results 0-4, 5-8 has no outcome for 9")
    ]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (
            "Roll a die. On a roll of 1-3, sail on. On a roll of 4-6, the boat sinks.",
            ["1-3", "4-6"],
        ),
        (
            "Roll 2d6.\n4 or less: Lost. 5 or 6: Calm.\n7 or more: Pick:\n1. Sail.\n2. Land.",
            ["4 or less", "5 or 6", "7 or more"],
        ),
    ],
)
def test_a_whole_roll_in_prose_is_no_finding(text, labels):
    (roll,) = die_rolls(record("1.1", text))
    assert [outcome.label for outcome in roll.outcomes] == labels
    assert found(work(record("1.1", text))) == []


def test_a_roll_gives_each_outcome_with_its_wording():
    (roll,) = die_rolls(record("1.1", "Roll one die: 1-5; 2,3-20; 4,5,6-100. Then move."))
    assert roll.dice == "one die"
    assert [(each.ranges, each.results[0].text) for each in roll.outcomes] == [
        (((1, 1),), "5"),
        (((2, 3),), "20"),
        (((4, 6),), "100"),
    ]


PARTS = ["Roll one die", ":", " ", ", ", "; ", "\n", "1", "6", "00", "-", "+", ".", " or less", "a"]


@given(st.lists(st.sampled_from(PARTS), max_size=30).map("".join))
def test_results_are_ranges_of_the_text(text):
    rule = record("1.1", f"Roll one die: {text}")
    for roll in die_rolls(rule):
        for result in (result for outcome in roll.outcomes for result in outcome.results):
            assert rule.text[result.start : result.end] == result.text
    assert {code for code, _ in found(work(rule))} <= {"die-range-gap", "die-range-overlap"}


def test_a_short_row_is_ragged_but_a_subheading_is_not():
    rows = [["Boat", "Crew", "Speed"], ["Rowed"], ["Punt", "1", "2"], ["Barge", "3"]]
    assert found(work(record("boats", rows=rows))) == [
        ("ragged-table", "The header has 3 cells, unlike row 3 (2)")
    ]


def test_a_footnote_needs_a_mark_in_its_table():
    table = record("boats", rows=[["Boat", "Speed"], ["Punt(1)", "2"]])
    notes = [record(f"n--{n}", "Note.", under="boats", kind="footnote") for n in (1, 2)]
    assert found(work(table, *notes)) == [
        ("unused-footnote", "Nothing carries the mark of footnote 2")
    ]


def with_contents(*lines):
    titles = ["Tides", "Movement", "Boats", "Combat", "Victory"]
    body = [record(f"{n}.0", "Text.", title) for n, title in enumerate(titles, 1)]
    entries = [f"{n}.0 {title} ..... {n}" for n, title in enumerate(titles, 1)]
    return work(record("list", "\n".join([*entries, *lines]), kind="furniture"), *body)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("6.0 Night ..... 9", "“6.0 Night” is not there"),
        ("7.0 Boats ..... 9", "“7.0 Boats” is numbered 3.0 there"),
        ("Printed by the Fen Press", None),
    ],
)
def test_contents_against_the_body(line, fault):
    message = f"The contents list disagrees with the body: {fault}"
    assert found(with_contents(line)) == ([("contents-mismatch", message)] if fault else [])


def test_an_index_is_no_contents_list():
    lines = [f"{letter}xxx ..... 4.1\nsee also ..... 2" for letter in "ABCDEFGHJKLM"]
    assert found(work(record("list", "\n".join(lines), kind="furniture"), record("1.0"))) == []


def citing(number, **fields):
    book = work(record("1.1", f"See {number}.", **fields))
    book.links = [Link(record="book/1.1", start=4, end=7, number=number, status="dangling")]
    return book


def test_a_dangling_reference_is_found_unless_amended_away_or_a_placeholder():
    assert found(citing("9.9")) == [("dangling-reference", "The reference to 9.9 leads nowhere")]
    assert found(citing("9.9", amended="See 1.1.")) == []
    assert found(citing("e000")) == []


def dismissing(**fields):
    return Decisions(
        dismiss=[Dismissal(by="editor", when="2026-01-01", why="So printed", **fields)]
    )


def test_a_dismissal_covers_only_what_it_quotes():
    book = numbered("4.1 4.3 4.5")
    check(book, dismissing(code="skipped-number", quote="skips 4.2"))
    assert [finding.dismissed for finding in book.findings] == ["So printed", None]


def test_a_dismissal_that_matches_nothing_is_reported():
    assert found(numbered("4.1 4.2"), dismissing(code="skipped-number", record="book/4.2")) == [
        ("stale-dismissal", "A dismissal matches no skipped-number finding in book/4.2")
    ]


def test_a_finding_has_a_place_and_a_remedy_and_keeps_its_id():
    rules = "1.1 Punts move two hexes.\n\n1.2 Barges move one hex (see 1.7).\n"
    (before,) = document(rules).findings
    (after,) = document(f"Salt Marsh\n\n{rules}\n1.3 Carts stay ashore.\n").findings
    assert rules[before.place.start :].startswith("1.2 Barges")
    assert before.remedy
    assert before.id == after.id


def test_numbers_that_the_book_disowns_are_not_missed():
    book = citing("1.2")
    book.records.append(record("1.5", "There are no rules 1.2 through 1.4."))
    assert found(book) == []


def test_lists_of_faces_are_parted_without_punctuation():
    (roll,) = die_rolls(record("1.1", "Roll one die: 1, 3, 5 – port 2, 4, 6 – starboard"))
    assert [each.label for each in roll.outcomes] == ["1, 3, 5", "2, 4, 6"]


def test_a_footnote_under_a_table_may_be_called_by_the_text():
    table = record("boats", rows=[["Boat", "Speed"], ["Punt", "2"]])
    note = record("n--1", "Note.", under="boats", kind="footnote")
    assert found(work(record("4.1", "Punts row.¹"), table, note)) == []


@pytest.mark.parametrize("quote", ["1.7", "to 1.7"])
def test_a_dismissal_quotes_a_whole_number(quote):
    book = work(record("1.1", "Row."))
    numbers = ["1.7", "11.7", "1.72", "1.7.2", "2.1.7"]
    book.findings = [Finding(code="odd", message=f"It leads to {n}.") for n in numbers]
    dismissal = Dismissal(code="odd", quote=quote, by="me", when="2026-01-01", why="Known.")
    check(book, Decisions(dismiss=[dismissal]))
    assert [each.message for each in book.findings if each.dismissed] == ["It leads to 1.7."]


def test_findings_that_say_the_same_of_one_page_are_one_that_shows_every_place():
    book = work(record("1.1", "Row."))
    places = [(1, (0.1, 0.1, 0.2, 0.2)), (2, (0, 0, 1, 1)), (1, (0.3, 0.4, 0.5, 0.6))]
    book.findings = [Finding(code="odd", message="Ink.", place=Place("a.pdf", *p)) for p in places]
    check(book, Decisions())
    assert [each.place for each in book.findings] == [
        Place("a.pdf", 1, (0.1, 0.1, 0.5, 0.6)),
        Place("a.pdf", 2, (0, 0, 1, 1)),
    ]


@pytest.mark.parametrize(
    ("numbers", "messages"),
    [("2.1 3.1 2.2 3.2", ["2.2 comes after 3.1"]), ("2.1 3.1 b--1.1 b--2.1 b--2.2", [])],
)
def test_interleaved_numbers_are_found_but_a_new_part_is_not(numbers, messages):
    book = numbered(numbers)
    assert [message for code, message in found(book) if code == "number-out-of-order"] == messages
