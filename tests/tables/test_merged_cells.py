"""Labels that stand for several rows and results that stand for several columns, with no boxes."""

from itertools import product

import pytest
from archives import write
from pdfs import BOLD, ROMAN, Pdf
from reportlab.pdfbase.pdfmetrics import stringWidth

import rulebinder

HEAD = ["Water", "Die", "Outcome"]
GROUPS = [
    (["Low", "Tide"], [["1-4", "The ferry crosses."], ["5-6", "One cart in ten is lost."]]),
    (["Slack"], [["1-3", "The ferry crosses."], ["4-5", "It drifts a hex."], ["6", "It sinks."]]),
    (["Flood"], [["1-2", "The ferry crosses."], ["3-6", "The crew goes home."]]),
]


def only_table(pdf, folder):
    document = rulebinder.convert(write(folder, "aid.pdf", pdf.data()))
    [table] = [record for record in document.records if record.table]
    return table


def spans(table):
    merged = (s for s in table.cell_styles if s.rows * s.columns > 1)
    return [(s.row, s.column, s.rows, s.columns) for s in merged]


def grouped(groups, ruling, is_centred, step=16):
    pdf = Pdf().text(70, 80, "Crossing Table", BOLD, 13)
    pdf.chart([74, 150, 190], 100, [HEAD])
    y = 105
    for label, rows in groups:
        if ruling != "none" or y == 105:
            pdf.rule(70, y, 330, y)
        drop = (step * (len(rows) - 1) - 12 * (len(label) - 1)) / 2 if is_centred else 0
        pdf.lines(74, y + 11 + drop, label)
        for nth, (die, outcome) in enumerate(rows):
            if nth and ruling in ("rows", "boxes"):
                pdf.rule(144, y, 330, y)
            pdf.text(150, y + 11, die).text(190, y + 11, outcome)
            y += step
    pdf.rule(70, y, 330, y)
    for x in (70, 144, 184, 330) if ruling == "boxes" else ():
        pdf.rule(x, 89, x, y)
    return pdf


def grid_of(groups):
    return [HEAD] + [
        ["" if nth else " ".join(label), *row]
        for label, rows in groups
        for nth, row in enumerate(rows)
    ]


@pytest.mark.parametrize(
    ("ruling", "is_centred"), [*product(["groups", "rows", "boxes"], [True, False]), ("none", True)]
)
def test_a_label_for_several_rows_is_one_cell(ruling, is_centred, tmp_path):
    table = only_table(grouped(GROUPS, ruling, is_centred), tmp_path)
    assert (table.table.grid, table.unchecked) == (grid_of(GROUPS), False)
    assert spans(table) == [(1, 0, 2, 1), (3, 0, 3, 1), (6, 0, 2, 1)]


def test_a_label_that_is_level_with_its_rows_is_one_cell_if_it_reads_on(tmp_path):
    groups = [(["Ebb or", "Neap"], GROUPS[0][1]), *GROUPS[1:]]
    table = only_table(grouped(groups, "groups", True, step=12), tmp_path)
    assert table.table.grid == grid_of(groups)


def test_labels_that_may_be_one_or_two_mark_the_chart(tmp_path):
    assert only_table(grouped(GROUPS, "groups", True, step=12), tmp_path).unchecked


def test_rows_that_are_ruled_in_twos_keep_their_own_labels(tmp_path):
    labels = [["Ebb", "Neap"], ["Slack", "Flood"], ["Bore", "Spate"]]
    groups = [(pair, GROUPS[0][1]) for pair in labels]
    table = only_table(grouped(groups, "groups", True, step=12), tmp_path)
    assert [row[0] for row in table.table.grid[1:]] == [name for pair in labels for name in pair]


@pytest.mark.parametrize(("result", "is_merged"), [("No effect", True), ("Swamped", False)])
def test_a_result_centred_on_unruled_columns_spans_them_unless_they_have_it(
    result, is_merged, tmp_path
):
    rows = [
        ["Roll", "Punt", "Barge", "Ferry"],
        ["1", "", result, ""],
        ["2", "Adrift", "Holed", "Adrift"],
        ["3", "Holed", "Swamped", "Adrift"],
        ["4", "Swamped", "Aground", "Holed"],
        ["5", "Aground", "Aground", "Swamped"],
        ["6", "Aground", "Aground", "Aground"],
    ]
    pdf = Pdf().text(70, 80, "Storm Table", BOLD, 13)
    for nth, row in enumerate(rows):
        font = ROMAN if nth else BOLD
        for x, cell in zip([85, 150, 220, 290], row, strict=True):
            pdf.text(x - stringWidth(cell, font, 10) / 2, 100 + 15 * nth, cell, font)
    table = only_table(pdf, tmp_path)
    assert table.table.grid[1] == (["1", result, "", ""] if is_merged else rows[1])
    assert (spans(table), table.unchecked) == ([(1, 1, 1, 3)] * is_merged, not is_merged)


def test_a_cell_that_a_rule_leaves_out_spans_its_rows_in_any_column(tmp_path):
    rows = [
        ["Turn", "Bank", "Boat", "Hex"],
        ["2", "North", "Long punt", "0412"],
        ["4", "North", "Flat barge", "0513"],
        ["5", "South", "Rope ferry", "0108"],
        ["7", "", "Mill skiff", "0121"],
    ]
    pdf = Pdf().text(70, 80, "Arrivals Table", BOLD, 13)
    for nth, row in enumerate(rows):
        y = 100 + 16 * nth
        for x, cell in zip([74, 120, 180, 270], row, strict=True):
            pdf.text(x, y + 8 * (cell == "South"), cell, ROMAN if nth else BOLD)
        for left, right in [(70, 114), (174, 310)] if nth == 3 else [(70, 310)]:
            pdf.rule(left, y + 5, right, y + 5)
    table = only_table(pdf, tmp_path)
    assert (table.table.grid, spans(table), table.unchecked) == (rows, [(3, 1, 2, 1)], False)
