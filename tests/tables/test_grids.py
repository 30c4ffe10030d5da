"""What a chart means is kept: its panel, headings, merged cells, colours and continuation."""

import io
from dataclasses import replace

import pypdfium2 as pdfium
import pytest
from archives import write
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import BOLD, Pdf, blocks_of, prose

import rulebinder
from rulebinder import Archive
from rulebinder.layout import lay_out
from rulebinder.model.page import Page, PageInfo
from rulebinder.model.place import Place
from rulebinder.model.word import Word

TOLLS = [["Die", "Punt", "Barge"], ["1", "0", "1"], ["2-3", "1", "2"], ["4-6", "2", "4"]]
WINDS = [["Wind", "Speed"], ["Calm", "0"], ["Breeze", "2"], ["Gale", "5"], ["Storm", "1"]]
LOADS = [
    ["", "", "Cargo", ""],
    ["Boat", "Tide", "Salt", "Wool"],
    ["Punt", "Ebb", "1", "2"],
    ["", "Flood", "3", "4"],
    ["Barge", "Ebb", "No cargo at all", ""],
]


def grids(pdf):
    return [[[cell.text for cell in row] for row in b.rows] for b in blocks_of(pdf) if b.rows]


def tables(pdf, folder):
    document = rulebinder.convert(write(folder, "aid.pdf", pdf.data()))
    return [record for record in document.records if record.table], document


def draw_loads(pdf):
    pdf.canvas.setFillColorRGB(1, 0.5, 0)
    pdf.canvas.rect(250, 792 - 260, 60, 20, stroke=0, fill=1)
    pdf.canvas.setFillGray(0)
    pdf.box(70, 180, 310, 280)
    for left, y in [(190, 200), (70, 220), (130, 240), (70, 260)]:
        pdf.rule(left, y, 310, y)
    for x, top, bottom in [(130, 180, 280), (190, 180, 280), (250, 200, 260)]:
        pdf.rule(x, top, x, bottom)


def write_loads(pdf):
    pdf.text(70, 172, "Loading Table", BOLD, 13).text(236, 194, "Cargo", BOLD)
    pdf.chart([76, 136, 196, 256], 214, [LOADS[1], ["", *LOADS[2][1:]], LOADS[3]], step=20)
    pdf.text(76, 244, "Punt").text(76, 274, "Barge").text(136, 274, "Ebb")
    return pdf.text(218, 274, "No cargo at all")


def loads(is_painted=False):
    pdf, lines = Pdf(), Pdf()
    draw_loads(lines if is_painted else pdf)
    if is_painted:  # as flattening for print leaves it
        picture = pdfium.PdfDocument(io.BytesIO(lines.data()))[0].render(2).to_pil()
        pdf.image(picture.crop((120, 340, 640, 580)), 60, 170, 320, 290)
    return write_loads(pdf)


@pytest.mark.parametrize("is_painted", [False, True])
def test_headings_merged_cells_and_colours_are_kept(is_painted, tmp_path):
    [table], _ = tables(loads(is_painted), tmp_path)
    assert (table.title, table.table.grid, table.header_rows) == ("Loading Table", LOADS, 2)
    styles = {(s.row, s.column): (s.rows, s.columns, s.ground) for s in table.cell_styles}
    orange = (1, 1, "#ff8000")
    assert styles == {
        (0, 2): (1, 2, None),
        (2, 0): (2, 1, None),
        (3, 3): orange,
        (4, 2): (1, 2, None),
    }
    assert not table.unchecked


def test_the_site_sets_the_cells_as_the_page_did(page, tmp_path):
    archive = Archive(tmp_path / "archive")
    archive.add(write(tmp_path, "aid.pdf", loads().data()), suggest=False)
    archive.build()
    page.goto(next((archive.path / "site").rglob("aid/index.html")).as_uri())
    cell = page.locator(".rb-chart").first.get_by_text
    assert page.locator(".rb-chart").first.locator("thead tr").count() == 2
    assert cell("Cargo", exact=True).get_attribute("colspan") == "2"
    assert cell("Punt").get_attribute("rowspan") == "2"
    assert cell("Flood").bounding_box()["x"] == cell("Tide").bounding_box()["x"]
    assert "gradient" in cell("4").evaluate("cell => getComputedStyle(cell).backgroundImage")


def test_level_charts_in_two_panels_keep_their_own_titles_and_notes(tmp_path):
    pdf = Pdf()
    for x, title, rows in [(60, "Tolls", TOLLS), (260, "Winds", WINDS)]:
        pdf.box(x, 100, x + 190, 240)
        pdf.text(x + 8, 118, title, BOLD, 13).text(x + 8, 132, f"Roll for {title.lower()}.")
        pdf.chart([x + 8, x + 70, x + 130][: len(rows[0])], 152, rows)
    found, document = tables(pdf, tmp_path)
    assert [(t.title, t.table.grid) for t in found] == [("Tolls", TOLLS), ("Winds", WINDS)]
    notes = [[r.text for r in document.records if r.parent == t.id] for t in found]
    assert notes == [["Roll for tolls."], ["Roll for winds."]]


def test_a_chart_set_in_two_halves_is_one():
    rows = [["Roll", "Port"], *([str(n), port] for n, port in enumerate("ABCDEF", 1))]
    pdf = Pdf()
    pdf.chart(
        [72, 120, 200, 248],
        200,
        [a + b for a, b in zip(rows[:4], [rows[0], *rows[4:]], strict=True)],
    )
    assert grids(pdf) == [rows]
    assert [b.text.text for b in blocks_of(pdf) if b.kind == "furniture"] == ["Roll Port"]


def test_groups_of_rows_are_one_chart_until_new_headings_come():
    pdf, xs = Pdf(), [72, 160, 230]
    groups = [[[f"{n} {name}", "B", str(n)] for n in (2, 11, 6)] for name in ("Foot", "Horse")]
    y = pdf.chart(xs, 150, [["Unit", "Morale", "Strength"], *groups[0]])
    for row in groups[1]:
        for x, cell in zip(xs, row, strict=True):
            pdf.text(x, y + 16, cell)
        y += 14
    pdf.text(72, y + 24, "Toll Table", BOLD).chart(xs, y + 40, TOLLS)
    assert grids(pdf) == [[["Unit", "Morale", "Strength"], *groups[0], *groups[1]], TOLLS]


@pytest.mark.parametrize(
    ("name", "row", "count"),
    [
        ("merged-cells", ["Marsh", "Summer", "2", "3", "5"], 8),
        ("table-over-page", ["11", "Feast day", "No boat may be repaired this turn."], 11),
    ],
)
def test_the_shared_inputs_are_one_table_each(shared, name, row, count):
    records = rulebinder.convert(shared / f"inputs/{name}.pdf").records
    [grid] = [record.table.grid for record in records if record.table]
    assert row in grid
    assert len(grid) == count


def test_rows_of_values_with_no_columns_are_shown_as_a_picture(tmp_path):
    pdf = Pdf()
    y = pdf.paragraphs(72, 100, 400, prose("punt"))
    for step, xs in enumerate([[72, 130, 250, 300], [100, 175, 210, 340, 400]]):
        for nth, x in enumerate(xs):
            pdf.text(x, y + 10 + 14 * step, f"{step + 1}-{nth + 3}")
    [table], _ = tables(pdf, tmp_path)
    assert table.unchecked


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({}, None),
        ({"text": "l"}, "unlike the rest"),
        ({"confidence": 0.7}, "not sure"),
        (None, "empty"),
    ],
)
def test_a_scanned_cell_that_may_be_misread_is_a_fault(change, fault):
    rows = [["Die", "Punt", "Barge"], *([str(n), str(n + 1), str(n + 2)] for n in range(1, 7))]
    words = []
    for y, row in enumerate(rows):
        for x, text in enumerate(row):
            own = change if (x, y) == (1, 3) else {}
            box = 0.2 + x / 10, 0.3 + y / 50, 0.2 + x / 10 + len(text) / 120, 0.313 + y / 50
            fields = {"text": text, "place": Place("aid", 1, box), "size": 10, "confidence": 0.99}
            words += [] if own is None else [Word(**fields | own)]
    page = Page(PageInfo(file="aid", page=1, read_by="ocr"), words)
    lay_out([page])
    assert [fault in finding.message for finding in page.findings] == [True] * bool(fault)


SPOTS = st.tuples(st.integers(0, 7), st.integers(0, 9))
TEXTS = st.sampled_from(
    ["1", "2-3", "DE", "Die", "-", "Toll Table", "may not sail at all today", "*"]
)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    st.dictionaries(SPOTS, TEXTS, min_size=4, max_size=50),
    st.lists(st.tuples(SPOTS, SPOTS), max_size=8),
)
def test_no_word_is_lost_or_doubled_whatever_the_page(cells, frames):
    words = []
    for (column, row), text in cells.items():
        for nth, word in enumerate(text.split()):
            x, y = 0.1 + column / 10 + nth * 0.015, 0.3 + row / 50
            words.append(Word(word, Place("aid", 1, (x, y, x + 0.011, y + 0.013)), size=10))
    rules = []
    for corners in frames:
        left, right = sorted(0.095 + column / 10 for column, _ in corners)
        top, bottom = sorted(0.297 + row / 50 for _, row in corners)
        rules += [(left, y, right, y) for y in (top, bottom)]
        rules += [(x, top, x, bottom) for x in (left, right)]
    blocks = lay_out([Page(PageInfo(file="aid", page=1), words, rules)])
    texts = [text for b in blocks for text in (b.text, *(cell for row in b.rows for cell in row))]
    assert sorted(w.box for text in texts for w in text.words) == sorted(w.box for w in words)


def test_a_letter_among_codes_is_put_right_and_stays_in_doubt():
    rows = [["Die", "1:1", "2:1"], ["1", "DI", "D2"], ["2", "D2", "D3"], ["3", "DI", "DE"]]
    words = [
        Word(text, Place("aid", 1, (x / 10, y / 50, x / 10 + 0.02, y / 50 + 0.013)), size=10)
        for y, row in enumerate(rows, 15)
        for x, text in enumerate(row, 2)
    ]
    words[4] = replace(words[4], rival="D1", doubtful=True)
    [block] = lay_out([Page(PageInfo(file="aid", page=1, read_by="ocr"), words)])
    column = [row[1].words[0] for row in block.rows[1:]]
    assert [(word.read, word.text, word.doubtful) for word in column] == [
        ("DI", "D1", True),
        ("D2", "D2", False),
        ("DI", "D1", True),
    ]


def test_a_cell_may_call_for_two_notes():
    pdf = Pdf()
    pdf.chart([72, 150, 230], 200, TOLLS)
    pdf.text(237, 238, "1, 2", size=6)
    assert grids(pdf)[0][-1] == ["4-6", "2", "4 ¹, ²"]
