import base64
import quopri
import textwrap
from itertools import zip_longest

import pytest
from reading import findings, outline, repairs, words

PROSE = [
    "1.1 A punt may be rowed by any unit that is not disrupted, and that began the turn in the "
    "same hex. It moves as rule 2.1 says. Reeds cost double, and mud costs 3 points.",
    "1.2 A barge drifts with the tide unless it is tied up at a staithe. It grounds on a roll of "
    "5 or 6. A grounded barge may be pulled off by any two units that stand next to it.",
    "1.3 A cart keeps to the causeway, and may never be loaded on a punt, whatever the tide. "
    "Horses swim. They must then rest for one whole turn before they pull a cart again.",
]
BOATS = [["Boat", "Crew", "Speed"], ["Punt", "1", "+2"], ["Sailing barge", "3", "-1"]]


def wrapped(width, between="\n\n", **options):
    return between.join(textwrap.fill(paragraph, width, **options) for paragraph in PROSE)


@pytest.mark.parametrize("width", range(32, 100, 3))
@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("hanging", ["", "    "])
def test_hard_wrapping_at_any_width_is_undone(width, between, hanging):
    assert outline(wrapped(width, between, subsequent_indent=hanging)) == PROSE


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(PROSE),
        " ".join(PROSE),
        wrapped(60).replace("\n", "\n\n"),
        textwrap.indent(wrapped(60), "> ", lambda line: True),
    ],
    ids=["a line each", "no breaks", "double spaced", "quoted"],
)
def test_other_ways_to_break_lines(text):
    assert outline(text) == PROSE


def test_short_lines_are_not_joined():
    lines = ["The box holds", "two maps", "one die", "Setting Up", "Lay out the maps."]
    assert outline("\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("move-", "ment", "movement"),
        ("half-", "track", "half-track"),
        ("3-", "5", "3-5"),
        ("non-", "Allied", "non-Allied"),
        ("two-", "and", "two- and"),
        ("stai\u00ad", "the", "staithe"),
        ("is", "-1", "is -1"),
    ],
)
def test_a_hyphen_at_a_line_end_goes_only_on_evidence(end, start, joined):
    before = "Half-tracks keep to the causeway, and every other unit that"
    after = "may cross the reeds on any turn in which the tide stands low"
    text = f"{before}\ncomes after them in the same turn or in the next one {end}\n{start} {after}"
    assert f" {joined} may" in outline(text)[0]
    assert repairs(text) == ([] if " " in joined else [(f"{end} {start}", joined)])


@pytest.mark.parametrize(
    "text",
    [
        "Boat\tCrew\tSpeed\nPunt\t1\t+2\nSailing barge\t3\t-1",
        "\tBoat\t\tCrew\tSpeed\n\tPunt\t\t1\t+2\n\tSailing barge\t3\t-1",
        "Boat | Crew | Speed\nPunt | 1 | +2\nSailing barge | 3 | -1",
        "|Boat|Crew|Speed|\n|-|:-:|-|\n|Punt|1|+2|\n|Sailing barge|3|-1|",
        "Boat           Crew  Speed\nPunt             1     +2\nSailing barge    3     -1",
        "Boat           Crew  Speed\n\nPunt             1     +2\n\nSailing barge    3     -1",
        "┌──────┬──┐\n│Boat│Crew│Speed│\n├────┤\n│Punt│1│+2│\n│Sailing barge│3│-1│\n└────┘",
        "|\nBoat |\nCrew |\nSpeed |\n|\nPunt |\n1 |\n+2 |\n|\nSailing barge |\n3 |\n-1 |",
    ],
)
def test_tables_however_they_are_typed(text):
    assert outline(f"Boats\n\n{text}\n\nThey all float.") == ["Boats", BOATS, "They all float."]


def test_a_row_of_dashes_is_a_row():
    assert outline("| A | B |\n|---|---|\n| 1 | 2 |\n| - | - |")[0][-1] == ["-", "-"]


def test_two_tables_with_the_same_columns_stay_apart():
    first, second = "Boat   Crew   Cost\nPunt   1      2", "Cart   Load   Cost\nDray   4      3"
    assert [len(table) for table in outline(f"{first}\n\n{second}")] == [2, 2]


def test_numbered_rules_set_with_tabs_are_no_table():
    assert outline("1.1\tPunts row.\n1.2\tBarges drift.") == ["1.1 Punts row.", "1.2 Barges drift."]


def paged(page_break):
    lines = "\n".join([wrapped(45, "\n")] * 8).splitlines()
    pages = ["\n".join(lines[at : at + 22]) for at in range(0, len(lines), 22)]
    return "".join(page + page_break.format(number) for number, page in enumerate(pages, 1))


@pytest.mark.parametrize(
    "page_break",
    [
        "\n\nPage {}\n",
        "\n- {} -\nSalt Marsh Rules\n",
        "\n{}\n\fSalt Marsh Rules\n",
        "\nSalt Marsh Rules {}\n",
        "\n© 1990 The Fen Press\n{}\nSALT MARSH\n",
        "\nPage \x18\n",
    ],
)
def test_running_heads_leave_the_sentences_that_they_cut(page_break):
    blocks = outline(paged(page_break))
    assert [block for block in blocks if not block.startswith("furniture")] == PROSE * 8


def test_a_sentence_that_the_book_repeats_is_no_running_head():
    repeated = (
        "A bunker gives cover against mortars and\nDuring a melee the side that was last in\n"
    )
    text = f"{repeated}it wins a tie.\n{wrapped(42)}\n{wrapped(42)}\n" * 4
    assert not [block for block in outline(text) if block.startswith("furniture")]


def test_headings_are_found_in_text_that_lost_its_breaks():
    text = f"BOATS AND CARTS {PROSE[0]} {PROSE[1]} LATER CHANGES {PROSE[2]}"
    assert outline(text) == [
        "heading1: BOATS AND CARTS",
        *PROSE[:2],
        "heading1: LATER CHANGES",
        PROSE[2],
    ]


def test_wiki_headings_keep_their_ranks():
    assert outline("== Boats ==\nThey float.\n=== Punts ===\n== Mud ==") == [
        "heading1: Boats",
        "They float.",
        "heading2: Punts",
        "heading1: Mud",
    ]


def test_only_words_are_closed_up_from_spaced_letters():
    assert repairs("N I G H T   R U L E S") == [("N I G H T", "NIGHT"), ("R U L E S", "RULES")]
    assert outline("A B C D E") == ["A B C D E"]


@pytest.mark.parametrize(
    ("damaged", "mended"),
    [
        ("ﬁre", "fire"),
        ("LiÃ¨ge", "Liège"),
        ("unitâ€™s", "unit’s"),
        ("Lie\u0300ge", "Liège"),
        ("cause\u00adway", "causeway"),
        ("ro\x02w", "ro\ufffdw"),
        ("\x1b[32mrow\x00", "row"),
    ],
)
def test_damaged_characters_are_mended_and_logged(damaged, mended):
    assert repairs(f"The {damaged} rule.") == [(damaged, mended)]


def test_a_character_that_was_lost_is_marked_as_doubtful():
    assert [word.text for word in words("Roll \ufffd2 now.") if word.doubtful] == ["\ufffd2"]


def test_plain_text_keeps_what_looks_like_markup():
    text = "Take 2*3 and 4*5, {optional}, <d6> and _this_ &amp; that."
    assert outline(text) == [text]


def test_markdown_keeps_the_numbers_that_were_typed():
    assert outline("## Boats\n\n3. Row.\n7. Sail.\n\nThen:\n\n1. Rest.\n\nOr:\n\n1. Swim.")[1:] == [
        "3. Row.",
        "7. Sail.",
        "Then:",
        "1. Rest.",
        "Or:",
        "1. Swim.",
    ]


BODY = "\n\n".join(PROSE).replace("staithe", "café")
HEADERS = "From: designer@example.org\nSubject: Rules\nMIME-Version: 1.0\n"
QUOTED = quopri.encodestring(BODY.encode("cp1252")).decode()


@pytest.mark.parametrize(
    "message",
    [
        f"{HEADERS}Content-Transfer-Encoding: quoted-printable\n\n{QUOTED}",
        f"{HEADERS}Content-Transfer-Encoding: base64\n\n{base64.b64encode(BODY.encode()).decode()}",
        QUOTED,
    ],
)
def test_mail_is_decoded(message):
    blocks = outline(message)
    assert [block for block in blocks if not block.startswith("furniture")] == BODY.split("\n\n")


def test_attachments_are_reported():
    message = (
        f"{HEADERS}Content-Type: multipart/mixed; boundary=b\n\n--b\n\nSee the map.\n--b\n"
        "Content-Type: image/png; name=map.png\n\nxx\n--b--\n"
    )
    assert findings(message)["attachments-left-out"].endswith("map.png")


def test_a_comparison_is_no_quotation_and_orders_are_no_headers():
    lines = ["From: Corps", "To: All boats", "> 6 sinks the punt."]
    assert outline("\n".join(lines)) == lines


def side_by_side(count):
    lines = wrapped(34).splitlines()
    height = -(-len(lines) // count)
    columns = [lines[at : at + height] for at in range(0, len(lines), height)]
    rows = zip_longest(*columns, fillvalue="")
    return "\n".join("".join(part.ljust(38) for part in row).rstrip() for row in rows)


@pytest.mark.parametrize("count", [2, 3])
def test_columns_of_prose_are_read_one_after_another(count):
    heading = "THE RULES OF THE BOATS AND CARTS OF THE SALT MARSH, AND OF ALL THE TIDES THEREIN"
    assert outline(f"{heading}\n\n{side_by_side(count)}") == [heading, *PROSE]


def test_a_box_loses_its_sides():
    lines = [f"*  {line:60} *" for line in textwrap.wrap(PROSE[0], 60)]
    border = "*" * 65
    assert outline("\n".join([border, *lines, border]))[1:-1] == PROSE[:1]


def test_a_scenario_on_each_page_keeps_its_heading():
    pages = "\f".join(
        f"Scenario {number}\n\n{wrapped(45)}\n\n{wrapped(50)}\n" for number in range(1, 6)
    )
    assert [block for block in outline(pages) if "Scenario" in block] == [
        f"Scenario {number}" for number in range(1, 6)
    ]


def test_a_hanging_label_on_its_own_line_rejoins_its_text():
    text = (
        "IV.\n\nBOATS\n\n10.\n\nTowing\n\n•\n\nPunts row.\n\n012\n\nYou sink.\n\na)\n\nb)\n\nRow."
    )
    assert outline(text) == [
        *("IV. BOATS", "10. Towing", "item1: • Punts row."),
        *("012", "You sink.", "a)", "b)", "Row."),
    ]


@pytest.mark.parametrize(
    "paragraph",
    [
        "1.4 A raft may turn once after it has drifted three hexes. This is its Turn\nMode.",
        "1.4 A raft that is poled along a creek pays one point a hex [EXC: Weirs;\n3.41].",
    ],
)
def test_a_long_line_or_an_open_bracket_ends_no_paragraph(paragraph):
    assert outline(f"{wrapped(70)}\n\n{paragraph}") == [*PROSE, paragraph.replace("\n", " ")]
