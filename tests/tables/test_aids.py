"""Player aids: charts side by side, each with its own title, notes and merged cells."""

import pytest
from archives import write
from pdfs import BOLD, Pdf, blocks_of, pages_of
from reportlab.platypus import Table

import rulebinder

FERRIES = ["Die|Punt|Barge", "1|0|1", "2|1|2", "3|2|4", "4|3|5"]
WINDS = ["Wind|Speed|Drift", "Calm|0|0", "Breeze|2|1", "Gale|5|3", "Storm|1|4", "Squall|3|2"]
LOOKS = {
    "open": [],
    "grid": [("GRID", (0, 0), (-1, -1), 0.5, "black")],
    "bands": [("ROWBACKGROUNDS", (0, 0), (-1, -1), ["tan", "white"])],
    "book": [
        ("LINEABOVE", (0, 0), (-1, 1), 0.5, "black"),
        ("LINEBELOW", (0, -1), (-1, -1), 0.5, "black"),
    ],
}
COLUMN = 56  # points


def draw(pdf, x, y, title, rows, look, notes=(), style=(), is_centred=False):
    cells = [row.split("|") for row in rows]
    width = COLUMN * len(cells[0])
    indent = (width - pdf.canvas.stringWidth(title, BOLD, 11)) / 2 if is_centred else 0
    pdf.text(x + indent, y, title, BOLD, 11)
    fonts = [("FONT", (0, 0), (-1, -1), "Helvetica", 8), ("FONT", (0, 0), (-1, 0), BOLD, 8)]
    setting = [("ALIGN", (1, 0), (-1, -1), "CENTER"), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    table = Table(cells, COLUMN, style=[*fonts, *setting, *LOOKS[look], *style])
    bottom = y + 6 + table.wrapOn(pdf.canvas, width, pdf.height)[1]
    table.drawOn(pdf.canvas, x, pdf.height - bottom)
    pdf.lines(x, bottom + 11, notes, size=7)
    return pdf


def aid():
    return Pdf().text(250, 50, "River Crossing", BOLD, 16)


def read(pdf):
    return [
        (block.text.text, ["|".join(cell.text for cell in row) for row in block.rows])
        if block.rows
        else (block.kind, block.text.text)
        for block in blocks_of(pdf)
    ]


def table_of(pdf, folder):
    records = rulebinder.convert(write(folder, "aid.pdf", pdf.data())).records
    [table] = [record for record in records if record.table]
    spans = {(s.row, s.column): s.columns for s in table.cell_styles if s.columns > 1}
    return ["|".join(row) for row in table.table.grid], spans, table


@pytest.mark.parametrize("is_centred", [False, True])
@pytest.mark.parametrize("right", LOOKS)
@pytest.mark.parametrize("left", LOOKS)
def test_charts_side_by_side_keep_their_own_titles_rows_and_notes(left, right, is_centred):
    notes = ["* Not at night.", "Add 1 in flood."]
    pdf = draw(aid(), 40, 90, "Ferry Tolls", FERRIES, left, notes, is_centred=is_centred)
    draw(pdf, 240, 90, "Winds", WINDS, right, ["Roll at dawn."], is_centred=is_centred)
    assert read(pdf) == [
        ("text", "River Crossing"),
        ("Ferry Tolls", FERRIES),
        *(("footnote", note) for note in notes),
        ("Winds", WINDS),
        ("footnote", "Roll at dawn."),
    ]


def test_open_charts_do_not_join_across_a_ruled_one():
    wrecks = ["Die|Loss", "1-2|0", "3-4|1", "5|2", "6|3"]
    pdf = draw(aid(), 30, 90, "Ferry Tolls", FERRIES, "open")
    draw(draw(pdf, 212, 90, "Winds", WINDS, "grid"), 394, 90, "Wrecks", wrecks, "open")
    assert dict(read(pdf)[1:]) == {"Ferry Tolls": FERRIES, "Winds": WINDS, "Wrecks": wrecks}


def test_large_headings_over_groups_of_columns_do_not_part_a_chart():
    rows = [["Turn", "Foot", "Horse", "Foot", "Horse"]]
    rows += [[str(turn), *(str(turn * n % 7) for n in range(2, 6))] for turn in range(1, 6)]
    pdf = Pdf().text(110, 184, "North", BOLD, 12).text(210, 184, "South", BOLD, 12)
    pdf.chart([80, 110, 160, 210, 260], 200, rows)
    [chart] = [block for block in blocks_of(pdf) if block.rows]
    assert [[cell.text for cell in row] for row in chart.rows[-5:]] == rows[1:]


def test_charts_one_under_another_keep_their_notes():
    pdf = draw(aid(), 40, 90, "Ferry Tolls", FERRIES, "bands", ["Add 1 in flood."])
    draw(pdf, 40, 230, "Winds", WINDS, "bands", ["Roll at dawn."])
    assert read(pdf)[1:] == [
        ("Ferry Tolls", FERRIES),
        ("footnote", "Add 1 in flood."),
        ("Winds", WINDS),
        ("footnote", "Roll at dawn."),
    ]


COSTS = ["Water|Punt|Barge|Raft", "Pool|1|1|1", "Reach|2|3|4", "Lock|1|2|1", "Ford|2|2|3"]


@pytest.mark.parametrize("look", ["open", "bands", "book"])
def test_a_cell_centred_on_blanks_spans_them(look, tmp_path):
    rows = [*COSTS[:3], "Weir|Closed||", "Reeds|3|Closed|", *COSTS[3:]]
    style = [("SPAN", (1, 3), (3, 3)), ("SPAN", (2, 4), (3, 4))]
    grid, spans, table = table_of(draw(aid(), 40, 90, "Costs", rows, look, style=style), tmp_path)
    assert (grid, spans, bool(table.unchecked)) == (rows, {(3, 1): 3, (4, 2): 2}, False)


@pytest.mark.parametrize("row", ["Weir||9|", "Old|||"])
def test_a_row_that_may_be_merged_or_wrapped_is_unchecked(row, tmp_path):
    rows = [*COSTS[:3], row, *COSTS[3:]]
    grid, _, table = table_of(draw(aid(), 40, 90, "Costs", rows, "book"), tmp_path)
    assert grid == rows
    assert table.unchecked


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("side", ["TOP", "MIDDLE", "BOTTOM"])
def test_wrapped_cells_stay_in_their_rows_however_they_are_set(side, look):
    rows = ["Water|Cost|Effect", "Pool|1|None", "Upper\nReach|2|Drift 1"]
    rows += ["Lower\nReach|3|Drift 2;\nNo oars", "Lock|1|Halt", "Mill\nRace|+2|Swamped"]
    pdf = draw(aid(), 40, 90, "Costs", rows, look, style=[("VALIGN", (0, 0), (-1, -1), side)])
    assert read(pdf)[1:] == [("Costs", [row.replace("\n", " ") for row in rows])]


@pytest.mark.parametrize("look", ["grid", "open"])
def test_a_heading_halfway_down_two_rows_of_headings_heads_its_column(look, tmp_path):
    body = ["1|AE|AR|DR", "2|AR|DR|EX", "3|DR|EX|DE", "4|EX|DE|DE"]
    style = [("SPAN", (0, 0), (0, 1)), ("SPAN", (1, 0), (3, 0)), ("FONT", (0, 1), (-1, 1), BOLD, 8)]
    pdf = draw(aid(), 40, 90, "Boarding", ["Die|Odds||", "|1-1|2-1|3-1", *body], look, style=style)
    grid, spans, table = table_of(pdf, tmp_path)
    assert (grid, spans) == (["|Odds||", "Die|1-1|2-1|3-1", *body], {(0, 1): 3})
    assert (table.header_rows, bool(table.unchecked)) == (2, False)


def test_short_lists_side_by_side_are_read_one_after_another():
    pdf, wanted = Pdf(), []
    for x, name in [(40, "punt"), (186, "barge"), (332, "raft")]:
        items = [f"• Each {name} that is sunk: {points} points." for points in (2, 4, 6)]
        pdf.text(x, 200, f"Lost {name}s", BOLD, 9).lines(x, 212, items, size=9)
        wanted += [f"Lost {name}s", *items]
    assert [block.text.text for block in blocks_of(pdf)] == wanted


def plain(pdf, x, y, title, rows):
    """A chart with no rules, whose title is set as its headings are."""
    pdf.text(x, y, title, BOLD)
    cells = [row.split("|") for row in rows]
    pdf.chart([x + COLUMN * nth for nth in range(len(cells[0]))], y + 14, cells)
    return title, rows


def test_open_charts_three_abreast_are_read_apart_and_band_by_band():
    pdf = aid()
    charts = [
        plain(pdf, 40 + 3 * COLUMN * (nth % 3), 90 + 130 * (nth // 3), title, rows)
        for nth, (title, rows) in enumerate(
            zip(
                ["Ford", "Lake", "Weir", "Gorge", "Delta", "Reef"],
                [FERRIES, WINDS] * 3,
                strict=True,
            )
        )
    ]
    assert read(pdf) == [("text", "River Crossing"), *charts]


def test_charts_that_are_painted_as_one_and_end_unevenly_are_unchecked(tmp_path):
    rows = [f"{a}|{b}".split("|") for a, b in zip([*FERRIES, "||"], WINDS, strict=True)]
    pdf = aid()
    pdf.chart([40 + COLUMN * nth for nth in range(6)], 100, rows)
    assert table_of(pdf, tmp_path)[2].unchecked


def test_cells_that_wrap_round_their_row_s_middle_keep_their_row(tmp_path):
    rows = [
        "Bank|Cost|Effect",
        "Sand|1|None",
        "Reeds|2|Boats stop\nGuns stay",
        "Rock|3|No\nLanding",
    ]
    assert table_of(draw(aid(), 40, 90, "Banks", rows, "open"), tmp_path)[0] == [
        row.replace("\n", " ") for row in rows
    ]


def test_a_label_beside_all_the_rows_of_a_grid_heads_their_labels(tmp_path):
    rows = ["||Punt|Barge", "Roll|1|0|1", "|2|1|2", "|3|2|4"]
    pdf = draw(aid(), 40, 90, "Ferries", rows, "grid", style=[("SPAN", (0, 1), (0, 3))])
    assert table_of(pdf, tmp_path)[0] == ["Roll|Punt|Barge", "1|0|1", "2|1|2", "3|2|4"]


def test_a_grid_goes_on_past_subheadings_when_its_title_is_in_the_same_frame(tmp_path):
    rows = ["Boat|Crew|Load", "Oars||", "Punt|1|2", "Skiff|2|3", "Sail||", "Cog|6|40", "Hulk|9|90"]
    spans = [("SPAN", (0, row), (-1, row)) for row in (1, 4)]
    pdf = draw(aid(), 40, 90, "Boats", rows, "grid", style=spans)
    pdf.box(40, 70, 40 + 3 * COLUMN, 300)
    assert table_of(pdf, tmp_path)[0] == rows


@pytest.mark.parametrize("crop", [None, (20, 300, 500, 780)])
def test_a_grid_drawn_in_strokes_that_stop_short_has_whole_rules(crop):
    pdf = Pdf(cropBox=crop)
    for row, cells in enumerate(FERRIES):
        for column, text in enumerate(cells.split("|")):
            x, y = 40 + COLUMN * column, 100 + 20 * row
            pdf.text(x + 4, y + 14, text)
            for at in (0, 1):
                pdf.rule(x + 1.5, y + 20 * at, x + COLUMN - 1.5, y + 20 * at)
                pdf.rule(x + COLUMN * at, y + 1.5, x + COLUMN * at, y + 18.5)
    [page] = pages_of(pdf)
    assert len(page.rules) == (len(FERRIES) + 1) + 4


def test_open_charts_one_under_another_with_the_same_columns_stay_apart():
    pdf = aid()
    charts = [plain(pdf, 40, 90, "Ford", FERRIES), plain(pdf, 40, 182, "Lake", WINDS)]
    assert read(pdf) == [("text", "River Crossing"), *charts]


def test_a_note_on_the_whole_of_a_typeset_chart_needs_no_mark_in_it(tmp_path):
    rows = [*FERRIES[:-1], "4|3|5 (b)"]
    pdf = draw(aid(), 40, 90, "Ferries", rows, "grid", ["(a) Never at night.", "(b) Or sunk."])
    document = rulebinder.convert(write(tmp_path, "aid.pdf", pdf.data()))
    assert [record.number for record in document.records if record.kind == "footnote"] == ["a", "b"]
    assert "unused-footnote" not in {finding.code for finding in document.findings}


def test_a_cell_that_lists_cases_keeps_a_line_for_each(tmp_path):
    rows = [
        "Water|Cost|Effect",
        "Reeds|Punt: 1\nBarge: 3|Hides a\nsmall boat",
        "Weir|4|None",
        "Lock|2|None",
    ]
    grid, _, _ = table_of(draw(aid(), 40, 90, "Water Costs", rows, "grid"), tmp_path)
    assert grid[1] == "Reeds|Punt: 1\nBarge: 3|Hides a small boat"


def test_a_note_stays_with_the_last_chart_of_the_longest_column(tmp_path):
    rows = [["Die", "Punt", "Barge"], ["1", "0", "1"], ["2-3", "1", "2"], ["4-6", "2", "4"]]
    pdf = Pdf()
    for x, y, title in [(60, 80, "Toll Table"), (330, 80, "Wind Table"), (60, 230, "Tide Table")]:
        pdf.text(x, y, title, BOLD, 13).chart([x, x + 60, x + 120], y + 20, rows)
    pdf.text(60, 306, "(a) Not at a ford.", size=8)
    pdf.paragraphs(330, 180, 220, "A ferry carries one unit across the river in each turn. " * 5)
    records = rulebinder.convert(write(tmp_path, "aid.pdf", pdf.data())).records
    [note] = [record for record in records if "ford" in record.text]
    [table] = [record for record in records if record.title == "Tide Table"]
    assert (note.kind, note.parent) == ("footnote", table.id)
