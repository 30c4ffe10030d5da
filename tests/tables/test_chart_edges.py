"""The lines just over and under a chart: a heading's first line is in it, and a note is not."""

import pytest
from archives import write
from pdfs import BOLD, ROMAN, Pdf, pages_of, prose
from reportlab.pdfbase.pdfmetrics import stringWidth

import rulebinder
from rulebinder.layout import lay_out
from rulebinder.tables.find.edge_rows import RowRange
from rulebinder.tables.grid import columns

XS = [72, 130, 220]
ROWS = [
    ["Die roll", "Current", "Depth"],
    ["1", "Slack", "Falls a foot"],
    ["2", "Ebbing", "Unchanged"],
    ["3-4", "Running", "Unchanged"],
    ["5-6", "Flooding", "Rises a foot"],
]
OPENING, REST = "Check for", "turn of each tide."


def read(pdf):
    pages = pages_of(pdf)
    blocks = list(lay_out(pages))
    [table] = [block for block in blocks if block.rows]
    rows = [[cell.text for cell in row] for row in table.rows]
    others = [block.text.text for block in blocks if not block.rows]
    return rows, others, " ".join(finding.message for finding in pages[0].findings)


def with_note(size):
    """A word of the note starts just where the second column does, and one space is kerned."""
    pdf = Pdf().text(72, 80, "Tide Table", BOLD, 13)
    xs = [72, 72 + stringWidth(f"{OPENING} ", ROMAN, size), 220]
    y = pdf.chart(xs, 100, ROWS) - 6
    pdf.text(xs[0], y, OPENING, size=size).text(xs[1], y, "turn of each", size=size)
    return pdf.text(xs[1] + stringWidth("turn of each ", ROMAN, size) - 0.7, y, "tide.", size=size)


def with_wrapped_heading(first, second, drop):
    """The other headings stand `drop` points over the second line."""
    pdf = Pdf().text(72, 70, "Tide Table", BOLD, 13)
    pdf.text(72, 89, first, BOLD).text(72, 100, second, BOLD)
    for x, heading in zip(XS[1:], ROWS[0][1:], strict=True):
        pdf.text(x, 100 - drop, heading, BOLD)
    for nth, row in enumerate(ROWS[1:]):
        for x, cell in zip(XS, row, strict=True):
            pdf.text(x, 118 + 14 * nth, cell)
    return pdf


@pytest.mark.parametrize("size", [8.5, 10])
def test_a_sentence_under_a_chart_is_no_row(size):
    assert read(with_note(size)) == (ROWS, [f"{OPENING} {REST}"], "")


def test_a_sentence_that_became_a_row_is_doubted(monkeypatch):
    monkeypatch.setattr(columns, "_is_sentence", lambda line: False)
    rows, _, doubts = read(with_note(10))
    assert rows[-1][:2] == [OPENING, REST]
    assert "may be a sentence cut into cells" in doubts


@pytest.mark.parametrize("drop", [0, 5.5])
@pytest.mark.parametrize("first", ["d6 plus", "Roll plus", "2d6 plus"])
def test_a_heading_keeps_its_first_line(first, drop):
    rows, others, doubts = read(with_wrapped_heading(first, "season", drop))
    assert rows == [[f"{first} season", *ROWS[0][1:]], *ROWS[1:]]
    assert (others, doubts) == ([], "")


def test_a_heading_that_lost_its_first_line_is_doubted(monkeypatch):
    monkeypatch.setattr(RowRange, "_is_heading", lambda *lines: False)
    rows, _, doubts = read(with_wrapped_heading("d6 plus", "season", 0))
    assert rows[0][0] == "season"
    assert "“d6 plus” may be the first line of the heading" in doubts


def test_a_heading_centred_in_its_ruled_cell_spans_the_first_column_too():
    rows = [["3", "2", "1", "0", "Hits"], *([f"{n}-6"] * 4 + [str(n)] for n in (1, 2, 3))]
    pdf = Pdf().text(72, 70, "Gunnery Table", BOLD, 13)
    pdf.text(152 - stringWidth("Distance", BOLD, 10) / 2, 92, "Distance", BOLD)
    for nth, row in enumerate(rows):
        for column, cell in enumerate(row):
            font = ROMAN if nth else BOLD
            pdf.text(92 + 40 * column - stringWidth(cell, font, 10) / 2, 108 + 16 * nth, cell, font)
    for y in range(96, 161, 16):
        pdf.rule(72, y, 272, y)
    for x in (112, 152, 192, 232):
        pdf.rule(x, 80 if x == 232 else 96, x, 160)
    assert read(pdf)[0] == [["Distance", "", "", "", ""], *rows]


@pytest.mark.parametrize(("label", "is_doubted"), [("Pilot Skill", True), ("Roll at dawn.", False)])
def test_numbers_as_headings_are_doubted_if_their_label_is_left_out(label, is_doubted):
    pdf = Pdf().text(72, 70, "Shoal Table", BOLD, 13).text(72, 87, label)
    pdf.chart(
        XS, 102, [["4", "3", "2"], ["6+", "7+", "8+"], ["5+", "6+", "9+"], ["3+", "4+", "5+"]]
    )
    _, others, doubts = read(pdf)
    assert others == [label]
    assert ("may say what its headings are" in doubts) == is_doubted


def test_a_doubt_marks_a_chart_that_stands_far_under_its_title(tmp_path):
    pdf = Pdf().text(250, 40, "River Crossing", BOLD, 16).text(72, 80, "Shoal Table", BOLD, 13)
    pdf.box(62, 62, 300, 260)
    pdf.paragraphs(72, 300, 400, prose("barge", 4), prose("ketch", 4), prose("sloop", 4))
    pdf.paragraphs(72, 98, 215, prose("punt", 4))
    pdf.text(72, 200, "Pilot Skill")
    pdf.chart(XS, 215, [["4", "3", "2"], ["6+", "7+", "8+"], ["5+", "6+", "9+"]])
    records = rulebinder.convert(write(tmp_path, "aid.pdf", pdf.data())).records
    assert [(r.title, r.unchecked) for r in records if r.table] == [("Shoal Table", True)]
