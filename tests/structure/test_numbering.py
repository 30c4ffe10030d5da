import pytest
from structure_support import PROSE, block, draft, outline, record

STYLES = {
    "decimal": (
        "1.0 MOVING|1.1 ~|1.1.1 ~|1.1.2 ~|1.2 ~|2.0 FIRING|2.1 ~",
        "1.0[1.1[1.1.1 1.1.2] 1.2] 2.0[2.1]",
    ),
    "past nine": ("3.8 ~|3.9 ~|3.10 ~|3.11 ~|3.12 ~", "3.8 3.9 3.10 3.11 3.12"),
    "cases": (
        "[6.0] MOVING|[6.1] ROADS|[6.11] ~|[6.12] ~|[6.2] FORDS|[6.21] ~",
        "6.0[6.1[6.11 6.12] 6.2[6.21]]",
    ),
    "deep cases": (
        "1. MOVING|1.1 ~|1.11 ~|1.111 ~|1.12 ~|1.2 ~|2. FIRING|2.1 ~",
        "1[1.1[1.11[1.111] 1.12] 1.2] 2[2.1]",
    ),
    "two places": ("1.00 MOVING|1.01 ~|1.02 ~|2.00 FIRING|2.01 ~", "1.00[1.01 1.02] 2.00[2.01]"),
    "tens": ("5.00 MOVING|5.10 Roads|5.11 ~|5.12 ~|5.20 Fords", "5.00[5.10[5.11 5.12] 5.20]"),
    "hundreds": (
        "100. General|100.1. ~|100.1a ~|100.1b ~|100.2. ~|200. Turns|200.1. ~",
        "100[100.1[100.1a 100.1b] 100.2] 200[200.1]",
    ),
    "letters that count on": (
        "7. Fog|7.1 ~|M8. March|M8.1 ~|M9. Halt|~|W10. Rain|W10.1 ~",
        "7[7.1] M8[M8.1] M9 W10[W10.1]",
    ),
    "letters that restart": (
        "A1.1 ~|A1.2 ~|A2.1 ~|B1.1 ~|B1.2 ~",
        "A1.1 A1.2 A2.1 B1.1 B1.2",
    ),
    "letter and dot": ("A.1 ~|A.2 ~|A.2.1 ~|B.1 ~|B.2 ~", "A.1 A.2[A.2.1] B.1 B.2"),
    "lettered clauses": ("4.1 ~|4.2 ~|4.2.a ~|4.2.b ~|4.3 ~", "4.1 4.2[4.2.a 4.2.b] 4.3"),
    "clauses in brackets": ("4.1 ~|4.2 ~|4.2(a) ~|4.2(b) ~|4.3 ~", "4.1 4.2[4.2.a 4.2.b] 4.3"),
    "digit and letter": (
        "1. MOVING|1A. Roads|~|1B. Fords|~|2. FIRING|2A. Range|~",
        "1[1A 1B] 2[2A]",
    ),
    "hyphens": (
        "1-1 Roads|~|1-2 Fords|~|1-3 Hills|~|2-1 Range|~|2-2 Cover|~",
        "1-1 1-2 1-3 2-1 2-2",
    ),
    "round brackets": ("(1.0) MOVING|(1.1) ~|(1.2) ~|(2.0) FIRING|~", "1.0[1.1 1.2] 2.0"),
    "after the title": (
        "MOVING (1.0)|~|Roads (1.1)|~|Deep Fords (1.2): ~|FIRING (2.0)|~",
        "1.0[1.1 1.2] 2.0",
    ),
    "after a word": ("Rule 1.1 ~|Rule 1.2 ~|Rule 2.1 ~", "1.1 1.2 2.1"),
    "chapters": ("Chapter 1: Moving|1.1 ~|1.2 ~|Chapter 2: Firing|2.1 ~", "1[1.1 1.2] 2[2.1]"),
    "section signs": ("§ 1 Moving|~|§ 2 Firing|~|§ 3 Rallying|~|§ 4 Winning|~", "1 2 3 4"),
    "outline": (
        "I. MOVING|A. Roads|1. ~|2. ~|B. Fords|1. ~|2. ~|II. FIRING|A. Range|~|B. Cover|~",
        "I[I.A[I.A.1 I.A.2] I.B[I.B.1 I.B.2]] II[II.A II.B]",
    ),
    "headings and plain rules": (
        "MOVING|1. ~|2. ~|FIRING|3. ~|4. ~|WINNING|5. ~",
        "moving[1 2] firing[3 4] winning[5]",
    ),
    "gamebook": (
        "1|~ Turn to 3.|2|~ Turn to 4.|3|~ If you wade, turn to 2.|4|~",
        "1 2 3 4",
    ),
    "run-in gamebook": ("1. ~ Go to 3.|2. ~ Go to 4.|3. ~ Go to 2.|4. ~", "1 2 3 4"),
    "look-up": ("001|~|002|~|014|~|700|~", "001 002 014 700"),
    "look-up with titles": (
        "k101 Ferry|~|Toll (k101a): ~|k102 Mill|~",
        "k101[k101a] k102",
    ),
    "rules, then paragraphs": (
        "1.0 MOVING|1.1 ~|1.2 ~|PARAGRAPHS|001 ~|002 ~",
        "1.0[1.1 1.2] paragraphs[001 002]",
    ),
    "parts": (
        "Marsh War|BASIC GAME|1.0 Moving|1.1 ~|2.0 Firing|2.1 ~|2.2 ~"
        "|FULL GAME|1.0 Fog|1.1 ~|2.0 Rain|2.1 ~",
        "marsh-war basic-game[1.0[1.1] 2.0[2.1 2.2]] "
        "full-game[full-game--1.0[full-game--1.1] full-game--2.0[full-game--2.1]]",
    ),
    "short parts": (
        "Marsh War|BASIC GAME|1.1 ~|1.2 ~|FULL GAME|1.1 ~|1.2 ~",
        "marsh-war basic-game[1.1 1.2] full-game[full-game--1.1 full-game--1.2]",
    ),
    "headings for sections": (
        "Marsh War|MOVING|1.1 ~|1.2 ~|FIRING|2.1 ~|3.0 WINNING|~",
        "marsh-war moving[1.1 1.2] firing[2.1] 3.0",
    ),
    "letter in the middle": (
        "3. MOVING|3.A Roads|3.A.1 ~|3.A.2 ~|3.B Fords|3.B.1 ~",
        "3[3.A[3.A.1 3.A.2] 3.B[3.B.1]]",
    ),
    "no digits": ("I MOVING|I-A ~|I-B ~|II FIRING|II-A ~|II-B ~", "I[I-A I-B] II[II-A II-B]"),
    "no joint": ("[A] MOVING|[A1] ~|[A2] ~|[B] FIRING|[B1] ~|[B2] ~", "A[A1 A2] B[B1 B2]"),
    "named series": (
        "MOV-1 ~|MOV-2 ~|MOV-3 ~|Fire-1 ~|Fire-2 ~",
        "MOV-1 MOV-2 MOV-3 Fire-1 Fire-2",
    ),
    "all in brackets": ("(1)(a) ~|(1)(b) ~|(1)(b)(i) ~|(2)(a) ~", "1.a 1.b[1.b.i] 2.a"),
    "spaced clauses": ("4.1 ~|4.1 (a) ~|4.1 (b) ~|4.2 ~", "4.1[4.1.a 4.1.b] 4.2"),
    "colons": ("1:1 ~|1:2 ~|2:1 ~|2:2 ~", "1-1 1-2 2-1 2-2"),
    "cases after two dots": (
        "1.09 SENATE|1.09.1 ~|1.09.11 ~|1.09.111 ~|1.09.12 ~|1.09.2 ~",
        "1.09[1.09.1[1.09.11[1.09.111] 1.09.12] 1.09.2]",
    ),
    "the book's own word": ("Law 1.1 ~|Law 1.2 ~|Law 2.1 ~|Law 2.2 ~", "1.1 1.2 2.1 2.2"),
    "articles": (
        "ARTICLE I. MOVING|Section 1. ~|Section 2. ~|ARTICLE II. FIRING|Section 1. ~|Section 2. ~",
        "I[I.1 I.2] II[II.1 II.2]",
    ),
    "clauses that are all a rule says": (
        "1.1 Roads|(a) ~|(b) ~|1.2 Fords|(a) ~|(b) ~|1.3 Hills|~",
        "1.1[1.1.a 1.1.b] 1.2[1.2.a 1.2.b] 1.3",
    ),
    "bare tens": ("10 MOVING|~|20 FIRING|~|30 WINNING|~", "10 20 30"),
    "run in after the title": ("Deep fords [1.1] ~|Roads [1.2] ~|Range [2.1] ~", "1.1 1.2 2.1"),
    "after a leader": ("Turn 1 Orders .... 1.1|~|Fords .... 1.2|~|Range .... 2.1|~", "1.1 1.2 2.1"),
    "outline after the title": (
        "MOVING [A]|Roads (1)|~|Fords (2)|~|FIRING [B]|Range (1)|~|Cover (2)|~",
        "A[A.1 A.2] B[B.1 B.2]",
    ),
    "pages out of order": (
        "Marsh War|1.0 MOVING|~|3.0 RALLY|3.1 ~|3.2 ~|BY NIGHT|~"
        "|2.0 FIRING|2.1 ~|2.2 ~|2.3 ~|4.0 END|~",
        "marsh-war 1.0 3.0[3.1 3.2] by-night 2.0[2.1 2.2 2.3] 4.0",
    ),
    "a chapter with a list and no rules": (
        "1. Cards|1.1 ~|1.2 ~|2. Turns|Do this:|1. Deal.|2. Move.|3. Fire.|3. Moving|3.1 ~|3.2 ~",
        "1[1.1 1.2] 2 3[3.1 3.2]",
    ),
    "a rule out of order": ("2.1 ~|2.2 ~|9.3 ~|2.4 ~|2.5 ~", "2.1 2.2 9.3 2.4 2.5"),
    "a number printed twice": ("2.1 ~|2.2 Fog: ~|2.2 Rain: ~|2.3 ~", "2.1 2.2 2.2-rain 2.3"),
}


@pytest.mark.parametrize("style", STYLES)
def test_finds_the_scheme(style):
    book, expected = STYLES[style]
    assert outline(draft(*book.split("|"))) == expected


@pytest.mark.parametrize(
    "intruder",
    [
        "The ferry is slow, as is said in Case\n1.3 Ferries, below.",
        "The ferry is slow (compare\n1.3) And so on.",
        "The ferry obeys the limits of\n1.1. It is slow.",
        "1.5 miles make one hex.",
        "2.5 cm is the width of a hex.",
        "3-4-6 Dragoons",
        "1-2 No effect|3-4 Halt|5-6 Rout",
        "1. Move|2. Fire|3. Rally",
        "1805 The war begins.|1806 It goes on.|1807 It ends.",
        "0101 Mill|0102 Ferry|0103 Tower|0104 Weir|0105 Inn",
        "100 men make a company.|200 men make a wing.",
    ],
)
def test_a_reference_value_or_list_item_opens_no_rule(intruder):
    found = draft("1.0 MOVING", "1.1 ~", "1.2 ~", *intruder.split("|"), "1.3 ~", "2.0 FIRING", "~")
    assert outline(found) == "1.0[1.1 1.2 1.3] 2.0"
    assert record(found, "1.3").body.text == PROSE


RULES = "1.0 MOVING|1.1 Roads|~|1.2 Fords|~|1.3 Hills|~|2.0 FIRING|2.1 Range|~|2.2 Cover|~"


@pytest.mark.parametrize(
    "book",
    [
        f"NEW IN THIS EDITION|1.2 Fords cost more.|1.3 Hills hide.|2.2 It is less.|RULES|{RULES}",
        f"HOW A PAGE LOOKS|2.1 Range|~|2.2 Cover|~|RULES|{RULES}",
        f"SUMMARY|1.1 Roads are fast.|1.2 Fords are slow.|1.3 Hills hide.|2.1 Guns reach.|{RULES}",
        f"{RULES}|THE TURN|1.1 Roads|Go fast.|1.2 Fords|Go slowly.|1.3 Hills|Hide there.",
        RULES.replace("MOVING|", "MOVING|1.1 Roads|1.2 Fords|1.3 Hills|Units move in turn.|"),
    ],
    ids=["changes", "sample", "summary in front", "summary behind", "a chapter's contents"],
)
def test_an_echo_takes_no_id(book):
    found = draft("Marsh War", "~", *book.split("|"))
    rules = [rule for rule in found.walk() if rule.number.text]
    assert [rule.id[2:] for rule in rules] == ["1.0", "1.1", "1.2", "1.3", "2.0", "2.1", "2.2"]
    assert all(record(found, name).body.text.startswith(PROSE) for name in ("1.1", "1.3", "2.1"))


def test_a_bare_title_among_the_rules_keeps_its_id_from_the_chart_that_it_names():
    book = RULES.replace("1.3 Hills|~", "1.3 Hill Chart") + "|CHARTS|1.3 Hill Chart|~"
    assert record(draft(*book.split("|")), "1.3").body.text == ""


def test_a_number_may_stand_under_its_heading():
    found = draft(
        "Marsh War", "~", *["ROADS", "[1.1]", "~", "FORDS", "[1.2]", "~", "RANGE", "[2.1]", "~"]
    )
    assert [(r.number.text, r.title.text) for r in found.records[1:]] == [
        ("1.1", "ROADS"),
        ("1.2", "FORDS"),
        ("2.1", "RANGE"),
    ]


@pytest.mark.parametrize("line", ["D. H. Marsh", "5 Va Horse", "U.S. Boats"])
def test_initials_and_units_are_no_numbers(line):
    found = draft("1.1 ~", "1.2 ~", "1.3 ~", block(line, bold=3, scale=1.3), "~")
    assert [r.number.text for r in found.walk() if r.number.text] == ["1.1", "1.2", "1.3"]


def test_a_die_table_is_no_scheme():
    rolls = ["1-1 Halt", "1-2 Rout", "3-4 Halt", "5-6 No Effect"]
    assert outline(draft("~", *rolls, "~")) == "opening"


def test_splits_a_block_where_the_sequence_goes_on():
    found = draft("1.1 Horses are fast.\n1.2 Guns are slow, as in\n1.1 above.\n1.3 Boats float.")
    assert [rule.body.text for rule in found.records] == [
        "Horses are fast.",
        "Guns are slow, as in 1.1 above.",
        "Boats float.",
    ]


@pytest.mark.parametrize(
    ("opening", "label", "title", "body"),
    [
        (block("[1.2] DEEP FORDS"), "[1.2]", "DEEP FORDS", ""),
        (block("*1.2 Deep Fords: Guns stop."), "*1.2", "Deep Fords", "Guns stop."),
        (block("1.2. Deep Fords—Guns stop."), "1.2.", "Deep Fords", "Guns stop."),
        (block("1.2—Guns stop."), None, "", "Guns stop."),
        (block("1.2 DEEP FORDS A gun stops."), None, "DEEP FORDS", "A gun stops."),
        (block("1.2 Deep fords. Guns stop.", bold=3), None, "Deep fords", "Guns stop."),
        (block("1.2 Guns stop at a ford.", bold=2), None, "", "Guns stop at a ford."),
        (block("1.2 Halt. Then roll a die."), None, "", "Halt. Then roll a die."),
        (block("1.2 Exception: Guns stop."), None, "", "Exception: Guns stop."),
        (block("1.2 The Red Player - alone - moves."), None, "", "The Red Player - alone - moves."),
        (block("1.2 -1 to the roll."), None, "", "-1 to the roll."),
        (block("1.2 Roll one die:"), None, "", "Roll one die:"),
    ],
)
def test_parts_label_title_and_body(opening, label, title, body):
    rule = record(draft("1.0 MOVING", "1.1 ~", opening, "1.3 ~"), "1.2")
    assert (rule.label, rule.title.text, rule.body.text) == (label, title, body)


def test_a_full_stop_ends_a_title_where_that_is_the_habit():
    found = draft("1.1 Roads. ~", "1.2 Deep Fords. ~", "1.3 Crossing by night. ~")
    assert [rule.title.text for rule in found.records] == [
        "Roads",
        "Deep Fords",
        "Crossing by night",
    ]


def test_the_letter_i_is_told_from_the_numeral():
    letters = [part for letter in "ABCDEFGHIJ" for part in (f"{letter}. TOPIC {letter * 3}", "~")]
    found = draft("I. MOVING", *letters, "II. FIRING", "~")
    assert outline(found) == "I[I.A I.B I.C I.D I.E I.F I.G I.H I.I I.J] II"


def test_type_size_tells_two_levels_with_the_same_markers():
    def heading(text, scale):
        return block(text, scale=scale), "~"

    parts = [("1. Moving", 1.6), ("2. Firing", 1.6), ("1. Range", 1.3), ("2. Cover", 1.3)]
    found = draft(*(b for part in [*parts, ("3. Winning", 1.6)] for b in heading(*part)))
    assert outline(found) == "1 2[2.1 2.2] 3"


def test_a_second_printing_replaces_the_first():
    remark = "Printed on a slip to be pasted over the old one."
    found = draft("007", "~", "008", "Halt.", "008 (paste-over)", remark, "Run.", "009", "~")
    first, second = record(found, "008"), record(found, "008-paste-over")
    assert (first.body.text, first.replaced_by) == ("Halt.", second.id)
    assert (second.kind, second.body.text) == ("paragraph", "Run.")
    assert [(child.kind, child.body.text) for child in second.children] == [("note", remark)]


def test_a_second_printing_may_be_marked_on_its_first_line():
    found = draft("007 ~", "008 Halt.", "008 (paste-over) Run.", "009 ~")
    assert record(found, "008").replaced_by == record(found, "008-paste-over").id


def test_codes_that_the_book_cites_as_tables_open_no_rule():
    lines = [line for n in range(1, 7) for line in (f"C-{n} RIVER CRAFT", "~")]
    assert "C-2" in outline(draft("Roll on line C-2.", *lines))
    assert "C-2" not in outline(draft("Roll on Table C-2.", *lines))
