"""Panels, keys and footnotes: which words go with which."""

from archives import write
from pdfs import BOLD, ROMAN, Pdf, blocks_of, prose
from PIL import Image

import rulebinder

TOLLS = [
    ["Die", "Punt", "Barge", "Raft"],
    *([str(n), f"P{n}", f"B{n}", f"R{n}"] for n in (1, 2, 3)),
]


def records_of(pdf, folder):
    return rulebinder.convert(write(folder, "aid.pdf", pdf.data())).records


def test_a_list_in_a_panel_keeps_its_lines_though_its_type_is_larger_than_the_text(tmp_path):
    pdf = Pdf().text(40, 50, "River Crossing", BOLD, 18)
    pdf.box(40, 70, 170, 230)
    pdf.text(48, 88, "Order of Play", BOLD, 14)
    steps = ["Dawn", "Weather Check", "Ferry Tolls Paid", "Day", "Move the Boats", "Dusk", "Rest"]
    for nth, step in enumerate(steps):
        pdf.text(48 if step[0] == "D" else 60, 104 + 13 * nth, step, ROMAN, 11)
    pdf.text(40, 260, "Reminders", BOLD, 14).paragraphs(40, 276, 400, prose("punt", 4), size=9)
    [order] = [r for r in records_of(pdf, tmp_path) if "Dawn" in f"{r.title}{r.text}"]
    assert order.text.splitlines() == [*("  " * (step[0] != "D") + step for step in steps)]


def test_a_panels_heading_is_its_charts_title_and_the_line_over_the_columns_heads_them():
    pdf = Pdf()
    pdf.box(40, 70, 330, 260)
    pdf.paragraphs(40, 290, 290, prose("barge"))
    pdf.text(48, 90, "Toll Table", BOLD, 15).paragraphs(48, 106, 270, prose("punt"))
    pdf.text(185, 176, "Kind of Boat", BOLD).chart([60, 130, 200, 270], 192, TOLLS)
    for y in (181, 196, 240):
        pdf.rule(52, y, 310, y)
    [table] = [block for block in blocks_of(pdf) if block.rows]
    assert table.text.text == "Toll Table"
    assert [[cell.text for cell in row] for row in table.rows] == [
        ["", "Kind of Boat", "", ""],
        *TOLLS,
    ]


def test_each_counter_of_a_key_has_the_name_beside_it():
    pdf = Pdf()
    y = pdf.paragraphs(72, 80, 220, prose("punt"))
    for nth, (left, right) in enumerate([("Light Punt", "Barge"), ("Raft", "Toll Marker")]):
        top = y + 10 + 36 * nth
        pdf.image(Image.new("L", (9, 9), 40 * nth), 72, top, 102, top + 30)
        pdf.image(Image.new("L", (9, 9), 99 + nth), 262, top, 292, top + 30)
        pdf.text(105, top + 9, left)
        pdf.text(259 - pdf.canvas.stringWidth(right, ROMAN, 10), top + 26, right)
    pdf.paragraphs(72, y + 100, 220, prose("barge"))
    figures = sorted(
        (b for b in blocks_of(pdf) if b.kind == "figure"), key=lambda b: b.place.box[0]
    )
    assert [{block.text.text for block in side} for side in (figures[:2], figures[2:])] == [
        {"Light Punt", "Raft"},
        {"Barge", "Toll Marker"},
    ]


def test_a_note_at_the_foot_of_the_page_goes_to_the_rule_that_calls_it(tmp_path):
    pdf = Pdf()
    rules = [f"1.1 {prose('punt')}†", f"1.2 {prose('barge')}", f"1.3 {prose('raft')}"]
    y = pdf.paragraphs(72, 80, 400, *rules)
    pdf.text(72, y + 30, "† Not in the first printing.", size=8)
    [note] = [record for record in records_of(pdf, tmp_path) if record.kind == "footnote"]
    assert note.parent == "aid/1.1"


def test_names_and_values_that_line_up_by_chance_are_a_list():
    fields = ["Punts and Rafts: 30.21", "13 Ala: 28.23", "27 Ala: 29.23", "26 Ala: 29.22"]
    pdf = Pdf()
    y = pdf.paragraphs(72, 80, 150, prose("punt"))
    y = pdf.lines(72, y + 6, [field.replace(": ", ":    ") for field in fields])
    pdf.paragraphs(72, y + 6, 150, prose("barge"))
    assert [block.text.text for block in blocks_of(pdf)][1:-1] == fields


def test_charts_titled_as_large_as_the_heading_above_leave_its_section(tmp_path):
    pdf = Pdf().text(72, 60, "River Crossing", BOLD, 22)
    for y, (heading, title) in zip(
        (100, 330), [("Tolls", "Tolls Table"), ("History", "Loss Chart")], strict=True
    ):
        y = pdf.text(72, y, heading, BOLD, 14).paragraphs(
            72, y + 16, 400, prose(heading.lower(), 4)
        )
        pdf.text(72, y + 20, title, BOLD, 14).chart([72, 150, 230, 310], y + 38, TOLLS)
    records = records_of(pdf, tmp_path)
    parents = {record.title: record.parent for record in records}
    assert (parents["Tolls Table"], parents["Loss Chart"]) == ("aid/tolls", parents["History"])


def test_a_heading_of_values_spares_the_dice_repeated_on_the_right(tmp_path):
    pdf = (
        Pdf()
        .text(72, 60, "Toll Table", BOLD, 14)
        .text(150, 80, "Kind of Boat That Must Cross the River", BOLD)
    )
    pdf.chart([72, 140, 220, 300, 380], 96, [[*row, row[0]] for row in TOLLS])
    [table] = [record for record in records_of(pdf, tmp_path) if record.table]
    assert [(s.row, s.column, s.columns) for s in table.cell_styles] == [(0, 1, 3)]
