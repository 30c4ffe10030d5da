"""What holds a book's chapters, and what only looks like a heading or a rule."""

import pytest
from pdfs import BOLD, Pdf, blocks_of, prose
from structure_support import PROSE, block, draft, outline, record, table

from rulebinder.model.block import Block

TIPS = [f"{n}. {PROSE}" for n in (1, 2, 3)]


def chapter(number):
    return [f"{number}. Marching", "~", f"{number}.1 Roads", "~", f"{number}.2 Fords", "~"]


def bold(text, **fields):
    return block(text, bold=99, **fields)


@pytest.mark.parametrize(
    ("between", "expected"),
    [
        (["FERRY EXAMPLES", "~"], "1[1.1 1.2[1.2--ferry-examples]] 2[2.1 2.2]"),
        (["THE OLD FERRY", "~"], "1[1.1 1.2] the-old-ferry 2[2.1 2.2]"),
        (["WINTER"], "1[1.1 1.2] winter[2[2.1 2.2]]"),
        (["ADVANCED RULES", "~"], "1[1.1 1.2] advanced-rules[2[2.1 2.2]]"),
        ([block("Winter", scale=1.5), "~"], "1[1.1 1.2] winter[2[2.1 2.2]]"),
    ],
)
def test_only_the_heading_of_a_part_holds_the_next_chapters(between, expected):
    assert outline(draft("~", *chapter(1), *between, *chapter(2))) == f"opening {expected}"


def test_a_part_is_known_by_the_first():
    found = draft("~", "SUMMER", "~", *chapter(1), "WINTER", "~", *chapter(2))
    assert outline(found) == "opening summer[1[1.1 1.2]] winter[2[2.1 2.2]]"


def test_an_introduction_and_a_glossary_hold_no_chapter():
    assert outline(draft("~", "INTRODUCTION", "~", *chapter(1))) == (
        "opening introduction 1[1.1 1.2]"
    )
    assert outline(draft("~", "GLOSSARY", "~", "PIECES", *chapter(1))) == (
        "opening glossary pieces[1[1.1 1.2]]"
    )


def test_tips_that_begin_again_under_each_heading_are_lists():
    found = draft(
        "~",
        *(bold("I. RULES", scale=2), "~", bold("II. ADVICE", scale=2)),
        *(bold("Beginners"), "~", *TIPS, bold("Veterans"), "~", *TIPS),
    )
    assert outline(found) == "opening I II[II--beginners II--veterans]"
    assert record(found, "II--veterans").body.text.endswith(TIPS[-1])


def test_titled_steps_that_begin_again_are_records_under_their_headings():
    steps = [part for n in (1, 2, 3) for part in (f"{n}. Take Aim: {PROSE}", "~")]
    found = draft(
        "~",
        *(bold("I. RULES", scale=2), "~", bold("II. COMBAT", scale=2)),
        *(bold("Fire"), "~", *steps, bold("Melee"), "~", *steps),
    )
    fire, melee = (" ".join(f"II--{name}--{n}" for n in (1, 2, 3)) for name in ("fire", "melee"))
    assert outline(found) == f"opening I II[II--fire[{fire}] II--melee[{melee}]]"


def test_a_list_after_a_greater_heading_is_no_part_of_the_entry_before():
    events = [part for n in ("A", "B", "C") for part in (bold(f"{n}. Heavy Rain"), "~")]
    found = draft("~", *events, bold("Orders", scale=1.5), "~", *TIPS)
    assert not [r.id for r in found.walk() if r.id.startswith("w/C.")]


def test_units_on_a_roster_are_no_rules():
    cells = table(["Unit", "Morale"], ["Guards", "A"])
    found = draft(*chapter(1), bold("1 Corps Adler"), cells, bold("2 Corps Brandt"), cells)
    assert [r.number.text for r in found.walk() if r.number.text] == ["1", "1.1", "1.2"]


def test_events_count_on_past_a_range_and_through_run_in_titles():
    found = draft(
        *chapter(1),
        block(f"2 Rain may be Heavy\n{PROSE}", bold=5),
        *(bold("3 Fog"), "~", bold("4-5 Ambush"), "~", bold("6 Frost"), "~", bold("7 Thaw"), "~"),
    )
    titles = {r.id[2:]: r.title.text for r in found.walk() if r.id.startswith("w/1.2.")}
    assert titles == {
        "1.2.2": "Rain may be Heavy",
        "1.2.3": "Fog",
        "1.2.3--4-5-ambush": "4-5 Ambush",
        "1.2.6": "Frost",
        "1.2.7": "Thaw",
    }


def test_lettering_above_the_title_heads_nothing():
    cover = block("THE•GREAT", scale=3), block("MARSH", scale=9)
    found = draft(*cover, bold("Moving", scale=1.5), "~", bold("Firing", scale=1.5), "~")
    assert outline(found) == "opening moving firing"


def test_labels_round_a_figure_are_no_headings():
    labels = [bold("ATTACK RANGE"), Block("figure"), bold("SYMBOL"), bold("TYPE"), bold("SPEED")]
    found = draft(*chapter(1), *labels, "~")
    assert [r.id for r in found.walk() if r.kind == "section"] == []


def test_a_run_in_head_on_a_line_of_its_own_holds_no_others():
    cards = [block(f"{name} — {PROSE}", bold=1) for name in ("FLOOD", "FROST", "THAW", "GALE")]
    found = draft("~", *cards[:2], block("MUTINY — (1797)", bold=1), "~", *cards[2:])
    assert outline(found) == "opening flood frost mutiny thaw gale"


def test_pages_of_charts_leave_the_text_that_they_interrupt_whole():
    pdf = Pdf()
    pdf.text(56, 100, "The General", BOLD, 14)
    pdf.paragraphs(56, 130, 400, prose("levy"), f"{prose('guard')} He was later moved out of")
    for unit in ("1 Corps Adler", "2 Corps Brandt"):
        pdf.turn()
        pdf.text(56, 100, "Loss Chart", BOLD, 16)
        pdf.text(56, 160, unit, BOLD, 12)
        rows = [["Unit", "Morale", "Men"], ["Guards", "A", "12"], ["Levy", "C", unit[0]]]
        pdf.chart([56, 160, 260], 200, rows)
    pdf.turn()
    y = pdf.paragraphs(56, 130, 400, f"the way of a younger man. {prose('scout')}")
    pdf.text(56, y + 30, "The Colonel", BOLD, 14)
    pdf.paragraphs(56, y + 60, 400, prose("wagon"))
    blocks = blocks_of(pdf)
    found = draft(*blocks)
    sections = {r.id[2:]: r for r in found.records if r.kind == "section"}
    assert list(sections) == ["the-general", "loss-chart", "the-colonel"]
    assert "moved out of the way of" in sections["the-general"].body.text
    assert [r.kind for r in sections["loss-chart"].children].count("table") == 2
    assert not any(r.number.text for r in found.walk())
    given = [t for b in blocks for t in (b.text, *(cell for row in b.rows for cell in row))]
    kept = [text for r in found.walk() for _, text in r.texts()]
    assert sorted(w for t in kept for w in t.text.split()) == sorted(
        w for t in given for w in t.text.split()
    )
