"""Errata as people keep them in a spreadsheet."""

import pytest
from support import documents

RULES = "Barges\n\n2.0 MOVING\n\n" + "".join(
    f"2.{n} A barge may {deed} in any hex.\n\n"
    for n, deed in enumerate(
        ["turn", "stop", "load", "drift", "moor", "sail", "unload", "sink", "race", "wait"], 1
    )
)


def after(tmp_path, rows):
    sheet = tmp_path / "errata.csv"
    sheet.write_text(rows)
    book, errata = documents(
        (RULES, {"id": "rules"}), (sheet, {"id": "sheet", "amends": ["rules"]})
    )
    return [record.number for record in book.records if record.amended], [
        row.code for row in errata.errata
    ]


@pytest.mark.parametrize(
    "rows",
    [
        "Rule;Correction\n2,2;Add: Rafts too.\n2,3;Add: Rafts too.\n",
        "2.2,Add: Rafts too.\n2.3,Add: Rafts too.\n",
        "Rule,Correction,Status\n2.2,Add: Rafts too.,Official\n2.3,Add: Rafts too.,Official\n",
    ],
)
def test_decimal_commas_no_header_and_a_status_column(tmp_path, rows):
    assert after(tmp_path, rows) == (["2.2", "2.3"], ["edited", "edited"])


def test_a_number_that_may_have_lost_its_zero_needs_the_rules_words(tmp_path):
    rows = "Rule,Reads,Should read\n2.1,wait,rest\n2.1,,Add: Rafts too.\n"
    assert after(tmp_path, rows) == (["2.10"], ["edited", "rule-ambiguous"])
