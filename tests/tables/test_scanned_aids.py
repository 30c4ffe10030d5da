"""Player aids as OCR gives them: no order of painting, rough sizes, and doubts."""

from dataclasses import replace

import pytest
from pdfs import BOLD, ROMAN, Pdf, pages_of

from rulebinder.layout import lay_out

TOLLS = ["Die|Punt|Barge", "1-2|0|1", "3-4|1|2", "5|2|4", "6|3|5"]
WINDS = ["Wind|Speed|Drift", "Calm|0|0", "Breeze|2|1", "Gale|5|3", "Storm|1|4"]


def drawn(pdf, x, y, title, rows, font=BOLD):
    pdf.text(x, y, title, font)
    pdf.chart([x, x + 70, x + 140], y + 18, [row.split("|") for row in rows])
    return pdf


def scanned(pdf, **changes):
    """The blocks and faults of the page, with some of its words read otherwise."""
    [page] = pages_of(pdf)
    page.info.read_by = "ocr"
    words = sorted(page.words, key=lambda word: (round(word.box[3], 2), word.box[0]))
    page.words = [
        replace(word, **{"confidence": 1.0, "line": nth, **changes.get(word.text, {})})
        for nth, word in enumerate(words)
    ]
    return [b for b in lay_out([page]) if b.rows], " ".join(f.message for f in page.findings)


def rows_of(block):
    return ["|".join(cell.text for cell in row) for row in block.rows]


def test_unruled_charts_and_prose_that_stand_level_are_parted_by_their_titles():
    pdf = drawn(drawn(Pdf(), 40, 90, "Ferry Tolls", TOLLS), 230, 90, "Winds", WINDS)
    pdf.text(420, 90, "Reminders", BOLD)
    pdf.paragraphs(420, 108, 130, "A punt that starts its move in a flood must stop at the ford.")
    tables, faults = scanned(pdf)
    assert [(b.text.text, rows_of(b)) for b in tables] == [("Ferry Tolls", TOLLS), ("Winds", WINDS)]
    assert not faults


@pytest.mark.parametrize(("first", "second"), [("7.3 TOLLS", "7.4 WINDS"), ("Tolls", "Winds")])
def test_charts_are_parted_under_numbered_titles_and_over_a_long_remark(first, second):
    pdf = drawn(drawn(Pdf(), 40, 90, first, TOLLS), 230, 90, second, WINDS)
    pdf.text(
        40, 200, "A punt that starts its move in a flood must stop at the first ford it meets."
    )
    tables, _ = scanned(pdf)
    assert [rows_of(table) for table in tables] == [TOLLS, WINDS]


def test_headings_over_groups_of_columns_do_not_part_a_chart():
    rows = ["Boat|Near|Far|Near|Far", "Punt|1|2|3|4", "Barge|5|6|7|8", "Raft|2|4|6|8"]
    pdf = Pdf().text(40, 60, "River Crossing", BOLD, 18)
    pdf.text(123, 90, "By Daylight", BOLD).text(263, 90, "After Dark", BOLD)
    pdf.chart([40, 110, 170, 250, 310], 104, [row.split("|") for row in rows])
    [table], _ = scanned(pdf)
    assert rows_of(table)[-3:] == rows[1:]


@pytest.mark.parametrize(
    ("word", "rival", "confidence", "stays"),
    [
        ("3-4", "34", 1.0, False),
        ("4", "A", 1.0, False),
        ("4", "1", 1.0, True),
        ("4", "A", 0.9, True),
    ],
)
def test_the_chart_bears_out_a_sure_reading_unless_its_rival_fits_too(
    word, rival, confidence, stays
):
    doubt = {"doubtful": True, "rival": rival, "confidence": confidence}
    [table], _ = scanned(drawn(Pdf(), 40, 90, "Toll Table", TOLLS), **{word: doubt})
    doubted = [w.text for row in table.rows for cell in row for w in cell.words if w.doubtful]
    assert doubted == [word] * stays


@pytest.mark.parametrize(
    ("cell", "fault"),
    [("NA", ""), ("Any", ""), ("S", "unlike"), ("5.", "unlike"), ("— 5", "part of a rule")],
)
def test_a_cell_is_doubted_for_a_look_alike_or_a_speck_but_not_for_a_word(cell, fault):
    _, faults = scanned(drawn(Pdf(), 40, 90, "Toll Table", [*TOLLS[:-1], f"6|3|{cell}"]))
    assert fault in faults if fault else not faults


def test_a_wall_that_is_read_into_a_heading_is_doubted():
    _, faults = scanned(drawn(Pdf(), 40, 90, "Toll Table", TOLLS), Punt={"text": "|Punt"})
    assert "part of a rule" in faults


def test_a_label_that_wraps_over_several_columns_is_whole():
    pdf = Pdf().text(40, 60, "Toll Table", BOLD, 12)
    pdf.text(138, 84, "Cost for Each Kind", BOLD).text(165, 95, "of Boat", BOLD)
    rows = [[*row.split("|"), last] for row, last in zip(TOLLS, ["Raft", *"1234"], strict=True)]
    pdf.chart([40, 130, 168, 210], 110, rows)
    [table], _ = scanned(pdf)
    assert (table.text.text, table.rows[0][1].text) == ("Toll Table", "Cost for Each Kind of Boat")


def test_two_charts_read_as_one_are_doubted_when_their_rules_part():
    pdf = Pdf().text(40, 80, "Toll Table", BOLD, 12)
    rows = [f"{left}|{right}".split("|") for left, right in zip(TOLLS, WINDS, strict=True)]
    pdf.chart([40, 90, 140, 200, 250, 300], 100, rows)
    for left, right in ((36, 170), (196, 330)):
        pdf.rule(left, 104, right, 104)
    assert "all its rules stop between two columns" in scanned(pdf)[1]


def test_a_band_of_colour_shows_the_headings_where_bold_does_not():
    pdf = Pdf().text(40, 70, "Frost Table", ROMAN, 13)
    pdf.box(36, 78, 330, 112, grey=0.8)
    pdf.text(200, 90, "Steps").text(40, 98, "Die")
    rows = ["|1-2|3-4|5+", "1-2|0|0|1", "3-4|0|1|1", "5|1|1|2", "6|1|2|3"]
    for nth, row in enumerate(rows):
        for x, cell in zip([40, 120, 205, 290], row.split("|"), strict=True):
            pdf.text(x, 107 + 17 * nth, cell)
    [table] = [block for block in lay_out(pages_of(pdf)) if block.rows]
    assert rows_of(table) == ["|Steps||", "Die|1-2|3-4|5+", *rows[1:]]


def test_years_beside_rising_numbers_are_no_contents_list():
    rows = ["Year|North|South", "1940|120|85", "1941|135|110", "1942|150|175", "1943|140|230"]
    [table] = [b for b in lay_out(pages_of(drawn(Pdf(), 40, 90, "Income", rows))) if b.rows]
    assert rows_of(table) == rows


@pytest.mark.parametrize(
    ("headings", "is_doubted"), [("I|II", False), ("II|II", True), ("1|II", True)]
)
def test_roman_numerals_that_do_not_count_up_are_doubted(headings, is_doubted):
    _, faults = scanned(drawn(Pdf(), 40, 90, "Siege Table", [f"Die|{headings}", *TOLLS[1:]]))
    assert ("Roman" in faults) == is_doubted


@pytest.mark.parametrize(("cell", "is_doubted"), [("5†", False), ("5+", True)])
def test_a_note_whose_dagger_no_cell_has_shows_a_misreading(cell, is_doubted):
    pdf = drawn(Pdf(), 40, 90, "Toll Table", [*TOLLS[:-1], f"6|3|{cell}"])
    _, faults = scanned(pdf.text(40, 177, "† Not at night.", size=8))
    assert ("†" in faults) == is_doubted
