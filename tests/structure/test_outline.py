import pytest
from structure_support import PROSE, block, draft, outline, read, record, table


def test_markup_gives_the_levels():
    found = read("# Marsh War\n\n## Moving\n\n~\n\n### Fords\n\n~\n\n## Firing\n\n~\n", "book.md")
    assert (found.title, outline(found)) == ("Marsh War", "marsh-war moving[moving--fords] firing")


def test_the_first_of_equal_headings_is_no_title():
    found = read("# Moving\n\n~\n\n## Fords\n\n~\n\n# Firing\n\n~\n", "book.md")
    assert (found.title, outline(found)) == ("Untitled rulebook", "moving[moving--fords] firing")


def test_type_gives_the_levels():
    found = draft(
        "~",
        block("Moving", scale=1.5),
        block("Deep fords", bold=2),
        "~",
        "A plain short line",
        "~",
        block("Firing", scale=1.5),
        "~",
    )
    assert outline(found) == "opening moving[moving--deep-fords] firing"


def test_the_contents_list_gives_the_levels_and_is_furniture():
    contents = "Contents\n\n- Raid\n  - Set Up\n- Siege\n  - Set Up\n\n"
    found = read(f"Marsh War\n\n{contents}Raid\n\nSet Up\n\n~\n\nSiege\n\n~\n\nSet Up\n\n~\n")
    assert outline(found) == "marsh-war raid[raid--set-up] siege[siege--set-up]"
    assert [r.body.text for r in found.walk() if r.kind == "furniture"] == [
        "Contents\n- Raid\n  - Set Up\n- Siege\n  - Set Up"
    ]


@pytest.mark.parametrize(
    "contents",
    [
        ["Contents", "1.0 Moving", "1.1 Roads", "2.0 Firing", "2.1 Range"],
        ["1.0 Moving ..... 2", "1.1 Roads ..... 2", "2.0 Firing ..... 3", "2.1 Range ..... 4"],
        ["1.0 Moving", "1.1 Roads", "2.0 Firing", "2.1 Range"],
        ["Contents", table(["1.0", "Moving", "2"], ["1.1", "Roads", "2"], ["2.0", "Firing", "3"])],
    ],
)
def test_a_contents_entry_is_no_rule(contents):
    body = ["1.0 MOVING", "1.1 Roads", "~", "2.0 FIRING", "2.1 Range", "~"]
    assert outline(draft("Marsh War", *contents, *body)) == "marsh-war 1.0[1.1] 2.0[2.1]"


def test_a_parts_list_headed_contents_stays_in_the_text():
    found = draft("Marsh War", "~", "CONTENTS", "• One map", "• Two dice", "MOVING", "~")
    assert record(found, "contents").body.text == "• One map\n• Two dice"


ARMS = ["Horse", "Foot", "Guns", "Boats"]
PRICES = [f"{arm} ..... {price}" for arm, price in zip(ARMS, (12, 4, 20, 7), strict=True)]


@pytest.mark.parametrize(
    "lines",
    [
        ["~", "Order of Play", *ARMS],
        ["~", "The arms move in this order.", *(f"{n}. {arm}" for n, arm in enumerate(ARMS, 1))],
        ["Each side has:", *ARMS],
        ["~", "These rules favour the defender:", "1.1 Horse", "1.2 Foot", "1.3 Guns", "1.4 Boats"],
        PRICES,
        ["Contents", *PRICES],
        ["Contents", "12 Horse", "4 Foot", "20 Guns", "7 Boats"],
        ["~", table(["Horse", "6"], ["Foot", "3"], ["Guns", "4"], ["Boats", "2"])],
        ["~", *(f"+1 ..... {arm} in a ford" for arm in ARMS), "~", *["Horse in a ford"] * 2],
        ["~", *(f"Squad of {size} men ..... {3 * size}" for size in range(2, 24))],
        ["~", *(f"Brigade {turn} ..... C{turn}" for turn in range(1, 24))],
        ["~", *(f"C{turn} ..... two guns" for turn in range(1, 24))],
        ["~", *(f"Losses on turn {turn}: ________" for turn in range(1, 24))],
    ],
)
def test_a_list_that_points_nowhere_stays_in_the_text(lines):
    body = [line for n, arm in enumerate(ARMS, 1) for line in (f"1.{n} {arm}", "~")]
    found = draft("Marsh War", *lines, *body)
    assert [record.body.text for record in found.walk() if record.kind == "furniture"] == []


def test_forces_that_a_later_scenario_repeats_are_no_contents_list():
    forces = ["Three horse", "Two foot", "One gun", "Four boats", "Two carts"]
    found = draft("THE FORD", *forces, "~", "THE MILL", *forces, "~")
    assert not any(record.kind == "furniture" for record in found.walk())


@pytest.mark.parametrize("entry", ["{arm}", "{arm} {page}", "{arm} ..... {page}"])
def test_a_list_of_the_headings_under_the_title_is_a_contents_list(entry):
    contents = [entry.format(arm=arm, page=page) for page, arm in enumerate(ARMS, 2)]
    found = draft("Marsh War", *contents, *(line for arm in ARMS for line in (arm.upper(), "~")))
    assert [r.body.text for r in found.walk() if r.kind == "furniture"] == ["\n".join(contents)]


def test_an_index_is_furniture():
    index = ["Index", "Fords 1.2", "Guns 1.1, 1.2", "Horses 1.1", "Roads 1.1"]
    found = draft("1.1 ~", "1.2 ~", *index)
    assert (outline(found), record(found, "1.2").body.text) == ("1.1 1.2", PROSE)


@pytest.mark.parametrize(
    "lines",
    [
        ["GENERAL RULE:"],
        ["Speed: 4 Range: 2"],
        ["Horse", "Foot", "Guns", "Boats", "Carts"],
        ["You will need:", "Two Dice"],
        ["— The Old Ferryman"],
        ["Fords are deep."],
        ["Marsh Games, LLC"],
        [block("Ford Phase: (1.1)", bold=3)],
        [block("TINY LETTERS", bold=2, scale=0.3)],
        [
            block("On Turn One: Two guns.", bold=3),
            block("At the Ford:", bold=3),
            "Four boats come.",
            block("On Turn Two: One gun.", bold=3),
        ],
    ],
)
def test_what_only_looks_like_a_heading_stays_in_the_body(lines):
    assert outline(draft("1.0 MOVING", "~", *lines, "~", "1.1 ~", "1.2 ~")) == "1.0[1.1 1.2]"


def test_bold_heads_that_run_in_open_sections():
    found = read(
        "# Marsh War\n\n## Moving\n\n**Roads.** ~\n\n~\n\n**Fords:** ~\n\n**Note:** ~\n\n"
        "## Firing\n\n**Range** ~\n\n**Players:** two\n",
        "book.md",
    )
    assert outline(found) == "marsh-war moving[moving--roads moving--fords] firing[firing--range]"
    assert record(found, "moving--roads").body.text == f"{PROSE}\n\n{PROSE}"


def test_a_numbered_rule_keeps_its_bold_paragraphs():
    named = [block(f"{name}: {PROSE}", bold=1) for name in ("Roads", "Fords", "Hills")]
    assert outline(draft("1.1 ~", "1.2 ~", *named, "1.3 ~")) == "1.1 1.2 1.3"


def test_the_contents_list_vouches_for_a_plain_head_that_runs_in():
    contents = ["Contents", "Moving ..... 2", "Deep Fords ..... 2", "Firing ..... 3"]
    found = draft("Marsh War", *contents, "MOVING", "~", "Deep Fords: ~", "FIRING", "~")
    assert outline(found) == "marsh-war moving[moving--deep-fords] firing"


def test_a_subheading_does_not_part_a_rule_from_its_cases():
    found = draft("1.0 MOVING", "~", "IN WINTER", "~", "1.1 ~", "2.0 FIRING", "~", "Credits", "~")
    assert outline(found) == "1.0[1.0--in-winter 1.1] 2.0 credits"


def test_lists_keep_their_markers_and_levels():
    found = draft(
        "1.1 Do this:", "1. Move.", "a) Horse.", "b) Foot.", "2. Fire.", "Then rest.", "1.2 ~"
    )
    body = "Do this:\n\n1. Move.\n  a) Horse.\n  b) Foot.\n2. Fire.\n\nThen rest."
    assert record(found, "1.1").body.text == body


def test_a_table_knows_where_it_stood_and_holds_its_footnotes():
    chart = table(["Unit", "Speed(1)"], ["Horse", "6*"])
    found = draft(
        "1.1 Speeds vary.", chart, "(1) In hexes.", "* Not by night.", "So it goes.", "1.2 ~"
    )
    rule = record(found, "1.1")
    assert rule.body.text == "Speeds vary.\n\nSo it goes."
    assert [(child.kind, child.follows_line) for child in rule.children] == [("table", 1)]
    assert [
        (note.kind, note.number.text, note.body.text) for note in rule.children[0].children
    ] == [
        ("footnote", "1", "In hexes."),
        ("footnote", "*", "Not by night."),
    ]


def test_the_line_above_a_table_inside_a_rule_is_its_title():
    chart = table(["Unit", "Speed"], ["Horse", "6"])
    rule = record(draft("1.1 ~", "Speed Chart", chart, "So it goes.", "1.2 ~"), "1.1")
    assert [(child.kind, child.title.text) for child in rule.children] == [("table", "Speed Chart")]
    assert rule.body.text.endswith("So it goes.")


@pytest.mark.parametrize(
    ("paragraph", "is_note"),
    [
        ("Designer’s Note: The marsh was drained later.", True),
        ("[Transcriber's note: the page is torn.]", True),
        ("Note: Guns may not cross.", False),
        ("Players note their losses. Then they fire.", False),
    ],
)
def test_notes_stand_beside_the_rule(paragraph, is_note):
    rule = record(draft("1.1 ~", paragraph, "1.2 ~"), "1.1")
    assert [child.kind for child in rule.children] == ["note"] * is_note
    assert (paragraph in rule.body.text) != is_note


def test_running_heads_do_not_break_a_list():
    found = draft(
        "1.1 You will need:", "• a map", block("Marsh War 3", "furniture"), "• a die", "1.2 ~"
    )
    assert record(found, "1.1").body.text == "You will need:\n\n• a map\n• a die"


@pytest.mark.parametrize(
    ("parts", "about"),
    [
        (
            ["Marsh War", "3 May 1984", "1.1 ~", "1.2 ~"],
            ("Marsh War", "rulebook", "1984-05-03", "eng"),
        ),
        (
            ["001", "In June 1967 the war is on.", "002", "~"],
            ("Untitled paragraph booklet", "paragraph-booklet", None, "eng"),
        ),
        (
            ["Sumpfkrieg", "Der Zug ist kurz und das Heer müde. © 2003"],
            ("Sumpfkrieg", "rulebook", "2003", "deu"),
        ),
        (["Marsh War Errata", "~"], ("Marsh War Errata", "errata", None, "eng")),
    ],
)
def test_describes_the_work(parts, about):
    found = draft(*parts)
    assert (found.title, found.kind, found.date, found.language) == about


def test_a_chapter_in_capitals_counts_on_past_the_lists_in_the_chapter_before():
    steps = [f"{n}. Step on" for n in range(1, 4)] * 6
    found = draft("1. MOVING", "~", "2. FIRING", "~", *steps, "3. RESTING", "~", "4. WINNING", "~")
    assert outline(found) == "1 2 3 4"


def test_a_bracket_that_is_printed_twice_stays_in_the_label():
    rule = record(draft("[1.1] ~", "[1.2] ] ~", "[1.3] ~"), "1.2")
    assert (rule.label, rule.body.text) == ("[1.2] ]", PROSE)
