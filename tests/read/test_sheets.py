import csv
import datetime
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font
from reading import findings, outline, words
from word_files import zipped

from rulebinder.model.errors import LimitError, SourceError

HEADER = ["Rule", "Reads", "Should read"]
ENTRIES = [["2.3", "two, or three; no more", 'the "Ford"'], ["2.10", "", "½ a hex"]]
TABLE = [HEADER, *ENTRIES]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def as_ods(rows):
    cell = "<table-cell><p>{}</p></table-cell>".format
    padding = '<table-cell number-columns-repeated="16000"/>'
    table = "".join(f"<table-row>{''.join(map(cell, row))}{padding}</table-row>" for row in rows)
    table += f'<table-row number-rows-repeated="1000000">{padding}</table-row>'
    body = f'<body><spreadsheet><table name="Sheet1">{table}</table></spreadsheet></body>'
    return zipped({"content.xml": f"<document-content>{body}</document-content>"})


@pytest.mark.parametrize(
    "save",
    [as_csv, lambda rows: as_csv(rows, delimiter=";"), lambda rows: saved(workbook(rows)), as_ods],
    ids=["commas", "semicolons", "xlsx", "ods"],
)
@pytest.mark.parametrize(
    ("rows", "blocks"),
    [
        (TABLE, [TABLE]),
        ([["Marsh errata"], *TABLE], ["heading1: Marsh errata", TABLE]),
        (
            [[], ["Marsh errata", "", ""], ["Updated:", "3 May"], [], *TABLE],
            ["heading1: Marsh errata", "Updated: 3 May", TABLE],
        ),
        ([HEADER, [], ENTRIES[0], ["", "", ""], ENTRIES[1], []], [TABLE]),
        ([["", *row, ""] for row in TABLE], [TABLE]),
        ([*TABLE, [], ["With thanks."]], [TABLE, "With thanks."]),
        ([*TABLE, ["Night rules"], *TABLE], [TABLE, "heading2: Night rules", TABLE]),
        ([HEADER, ["Night rules"], *ENTRIES], [[HEADER, ["Night rules", "", ""], *ENTRIES]]),
        (
            [*TABLE, [], ["Tolls"], ["Cargo", "Toll"], ["Coal", "4"]],
            [TABLE, "heading2: Tolls", [["Cargo", "Toll"], ["Coal", "4"]]],
        ),
    ],
)
def test_a_sheet_gives_its_title_and_its_table(save, rows, blocks):
    assert outline(save(rows), "errata.csv") == blocks


CELL = st.text('a2.,;|"\t\n é', max_size=12).map(lambda text: f"x{text}")


@settings(max_examples=100)
@given(
    st.lists(st.lists(CELL, min_size=3, max_size=3), min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_csv_gives_back_the_cells_that_were_saved(rows, separator, quoting):
    text = as_csv([HEADER, *rows], delimiter=separator, quoting=quoting)
    expected = [[" ".join(cell.split()) for cell in row] for row in rows]
    assert outline(text, "errata.csv") == [[HEADER, *expected]]


def test_a_fence_round_a_copied_table_is_dropped():
    assert outline(f"```csv\n{as_csv(TABLE)}```\n", "errata.csv") == [TABLE]


def test_excels_ways_of_stating_a_separator_and_keeping_a_number():
    assert outline('sep=;\nRule;Reads\n="2.10";a, b', "errata.csv") == [
        [["Rule", "Reads"], ["2.10", "a, b"]]
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [("2.3,two, or three", "line 3 has more cells"), ('2.3,"two\n2.4,six', "line 3 has a stray")],
)
def test_a_row_that_is_ambiguous_is_named(row, cause):
    with pytest.raises(SourceError, match=cause):
        outline(f"Rule,Reads\n1.1,one\n{row}", "errata.csv")


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (2.1, "0.00", "2.10"),
        (2.1, "General", "2.1"),
        (0.1 + 0.2, "General", "0.3"),
        (21, "000", "021"),
        (0.35, "0%", "35%"),
        (1.5, "# ?/?", "1 1/2"),
        (2, "+0;-0", "+2"),
        (True, "General", "TRUE"),
        (datetime.date(2001, 3, 2), "d-m", "2-3"),
        (datetime.date(2001, 3, 2), "mm-dd-yy", "2001-03-02"),
        (CellRichText("3", TextBlock(InlineFont(vertAlign="superscript"), "1")), "General", "3¹"),
    ],
)
def test_a_cell_reads_as_it_shows(value, form, shown):
    book = workbook([["Rule", "Cost"], ["a", value]])
    book.active["B2"].number_format = form
    assert outline(saved(book)) == [[["Rule", "Cost"], ["a", shown]]]


def test_what_a_workbook_does_not_show_is_no_entry():
    book = workbook([*TABLE, ["3.1", "hidden", "row"], ["3.2", "struck", "row"]])
    book.active.row_dimensions[4].hidden = True
    for cell in book.active[5]:
        cell.font = Font(strike=True)
    book.create_sheet("Drafts").append(["3.3"])
    book["Drafts"].sheet_state = "hidden"
    assert outline(saved(book)) == [TABLE, "furniture: 3.2 struck row"]
    assert findings(saved(book))["text-left-out"].endswith("3.1 hidden row 3.3")


def test_a_comment_and_a_formula_without_a_result_are_reported():
    book = workbook([["Rule", "Cost"], ["a", "=1+1"]])
    assert [word.doubtful for word in words(saved(book))] == [False, False, False, True]
    assert findings(saved(book))["text-left-out"].endswith("Sheet!B2")
    book = workbook(TABLE)
    book.active["A2"].comment = Comment("Too fast?", "")
    assert findings(saved(book))["text-left-out"].endswith("Too fast?")


def test_the_names_of_several_sheets_head_them():
    book = workbook(TABLE)
    book.active.title = "Day"
    book.create_sheet("Night").append(HEADER)
    assert outline(saved(book)) == ["heading1: Day", TABLE, "heading1: Night", [HEADER]]


def test_a_merged_cell_that_covers_the_sheet_is_refused():
    sheet = '<worksheet><mergeCell ref="A1:XFD99999"/></worksheet>'
    with pytest.raises(LimitError, match="more than 1,000,000 cells"):
        outline(zipped({"xl/workbook.xml": "", "xl/worksheets/sheet1.xml": sheet}))


def test_a_duration_an_escaped_tab_and_a_format_that_hides():
    book = workbook([HEADER, [datetime.timedelta(hours=26), "4_x0009_2", 75]])
    book.active["A2"].number_format = "[h]:mm"
    book.active["C2"].number_format = ";;;"
    assert outline(saved(book)) == [[HEADER, ["26:00", "4 2", ""]]]
    assert findings(saved(book))["text-left-out"].endswith(": 75")
