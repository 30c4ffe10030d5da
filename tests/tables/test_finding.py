import pytest
from pdfs import BOLD, Pdf, blocks_of, prose

ODDS = [["Die", "1-1", "2-1", "3-1"], ["1", "AE", "-1", "DR"], ["2", "EX", "+2", "1/2"]]
ODDS += [["3", "NE", "", "DE"], ["4-6", "DR", "D2", "DE*"]]


def rows_of(block):
    return [[cell.text for cell in row] for row in block.rows]


def set_chart(pdf, xs, y, style):
    end, left, right = pdf.chart(xs, y, []), xs[0] - 5, xs[-1] + 45
    levels = [y - 10 + 14 * index for index in range(len(ODDS) + 1)]
    if style in ("grid", "rows"):
        for level in levels:
            pdf.rule(left, level, right, level)
    if style == "grid":
        for x in [*(x - 5 for x in xs), right]:
            pdf.rule(x, levels[0], x, levels[-1])
    if style == "stripes":
        for level in levels[:-1:2]:
            pdf.box(left, level, right, level + 14, grey=0.85)
    if style == "frame":
        pdf.box(left, levels[0], right, levels[-1])
    return max(end, pdf.chart(xs, y, ODDS))


@pytest.mark.parametrize("style", ["grid", "rows", "stripes", "frame", "open"])
def test_a_chart_keeps_its_title_header_empty_cells_and_footnote(style):
    pdf = Pdf()
    y = pdf.paragraphs(72, 200, 300, prose("cavalry"))
    pdf.text(72, y + 6, "Combat Results Table", BOLD)
    y = set_chart(pdf, [77, 130, 190, 250], y + 24, style)
    pdf.text(72, y - 4, "* Only in daylight.", size=8).paragraphs(72, y + 16, 300, prose("wagon"))
    before, chart, note, after = blocks_of(pdf)
    assert (before.text.text, after.text.text) == (prose("cavalry"), prose("wagon"))
    assert (chart.text.text, rows_of(chart)) == ("Combat Results Table", ODDS)
    assert (note.kind, note.text.text) == ("footnote", "* Only in daylight.")


@pytest.mark.parametrize("style", ["grid", "rows", "stripes", "frame", "open"])
def test_a_chart_across_two_columns_is_not_cut_at_the_gutter(style):
    pdf = Pdf()
    for x, name in [(56, "cavalry"), (310, "wagon")]:
        y = pdf.paragraphs(x, 150, 235, prose(name, 4), prose(name, 2))
    set_chart(pdf, [61, 200, 360, 500], y + 20, style)
    assert [rows_of(block) for block in blocks_of(pdf) if block.rows] == [ODDS]


def test_wrapped_cells_stay_in_their_rows_and_hanging_rules_stay_out():
    pdf = Pdf().text(72, 150, "5.1", BOLD)
    y = pdf.paragraphs(110, 150, 260, prose("scout", 2))
    y = pdf.chart([72, 110], y, [["Roll", "Event"]]) - 6
    rows = [["2", prose("levy", 1)], ["3-4", "Nothing happens."], ["5", prose("guard", 2)]]
    for roll, event in rows:
        y = pdf.text(72, y, roll).paragraphs(110, y, 260, event) - 6
    pdf.text(72, y + 8, "5.2", BOLD).paragraphs(110, y + 8, 260, prose("raider", 2))
    first, chart, second = blocks_of(pdf)
    assert rows_of(chart) == [["Roll", "Event"], *rows]
    assert (first.text.text[:7], second.text.text[:7]) == ("5.1 The", "5.2 The")


def test_a_grid_that_is_mostly_empty_is_a_figure():
    pdf = Pdf()
    for step in range(7):
        pdf.rule(72, 200 + 20 * step, 312, 200 + 20 * step)
        pdf.rule(72 + 40 * step, 200, 72 + 40 * step, 320)
    for step in range(5):
        pdf.text(85 + 40 * step, 214 + 20 * step, f"H{step}")
    [figure] = blocks_of(pdf)
    assert (figure.kind, figure.text.text) == ("figure", "H0 H1 H2 H3 H4")


def test_a_code_in_small_letters_opens_a_row_of_its_own():
    rows = [["Code", "Meaning"], ["DR", "Defender retreats"], ["dr", "Roll of one die"]]
    rows += [["EX", "Both sides lose"], ["NE", "Nothing happens"]]
    pdf = Pdf()
    pdf.chart([72, 150], pdf.paragraphs(72, 150, 400, prose("scout")) + 20, rows)
    assert [rows_of(block) for block in blocks_of(pdf) if block.rows] == [rows]
