"""Entries that look like edits of a rule, and places that a count may miss."""

import pytest

BOOK = """Harbour Rules

1.0 SHIPS

GENERAL RULE:
Ships move one at a time.

CASES:

1.1 Speed

1.1a A ship may turn once.

1.1b A ship may stop.

1.2 Guns

A battery fires from Pt. Royal. It hits on a 5.

1.3 Fog

Zones of Control. A ship in fog has none. It may not fire.

1.4 Nets

A net stops any boat that enters its

Hex or a hex next to it. Cutting it takes a turn.

CARD HISTORIES

NIGHT RAID

The raid took the garrison by surprise, and the docks burned for two days.
"""


@pytest.mark.parametrize(
    "heading", ["Playbook:", "Player Aid Card:", "Scenario 2:", "Solitaire Rules", "Reprint Only"]
)
@pytest.mark.parametrize("marker", ["", "* "])
def test_a_heading_keeps_the_entries_under_it_from_the_rulebook(amended, heading, marker):
    first, second = '2.1 Change "three" to "four".', '4.1 Change "12" to "10".'
    result = amended(f"Errata\n\n{marker}{first}\n\n{heading}\n\n{marker}{second}\n")
    assert [(row.status, row.part) for row in result.errata] == [
        ("applied", "Errata"),
        ("held", heading.rstrip(":")),
    ]


def test_a_correction_of_a_chart_is_not_one_that_the_rule_already_carries(amended):
    result = amended('Errata\n\n4.1 The rule is correct. On the chart, "10" should be "12".\n')
    assert [row.code for row in result.errata] == ["other-text"]


@pytest.mark.parametrize(
    "entry", ['Card #4: Guns: Add: "Discard after play."', "#7 Night Raid: It cannot be cancelled."]
)
def test_a_card_is_not_the_rule_or_the_history_that_shares_its_name(amended, entry):
    [row] = amended(f"Errata\n\n{entry}\n", rules=BOOK).errata
    assert (row.status, row.target, row.about) == ("no_target", None, "card")


@pytest.mark.parametrize("number", ["1.2", "1.3", "1.4"])
def test_sentences_are_not_counted_past_an_abbreviation_a_heading_or_a_break(amended, number):
    [row] = amended(f"Errata\n\n{number} Delete the second sentence.\n", rules=BOOK).errata
    assert row.code == "place-unclear"


def test_an_addition_goes_before_the_label_that_announces_the_cases(amended):
    result = amended("Errata\n\n1.0 (Addition) Ships never leave the map.\n", rules=BOOK)
    assert result.rule("1.0").amended.endswith("a time. Ships never leave the map.\n\nCASES:")


def test_the_next_letter_is_a_new_rule(amended):
    result = amended('Errata\n\nAdd 1.1c: "A ship may drift."\n', rules=BOOK)
    assert result.rule("1.1c").amended == "A ship may drift."


@pytest.mark.parametrize("name", ["Section II-A-2", "II A 2", "IIA2", "II.A.2"])
def test_an_outline_number_is_found_however_it_is_punctuated(amended, name):
    rules = "\n\n".join(
        f"{numeral}. {title}\n\nA. On Land\n\n"
        "1. Each unit may do this once in every turn of the game.\n\n"
        "2. No unit may do this while it stands in a marsh hex.\n\n"
        "B. At Sea\n\nShips never do this."
        for numeral, title in [("I", "MOVEMENT"), ("II", "COMBAT")]
    )
    result = amended(f'Errata\n\n{name}: Change "marsh" to "forest".\n', rules=rules)
    assert [record.id for record in result.changed] == ["rules/II.A.2"]


def test_an_edit_is_held_where_columns_have_interleaved(amended):
    titles = ["1.0 Ships", "1.1 Speed", "4.0 Raids", "4.1 Landing", "2.0 Guns", "4.2 Docks"]
    titles += ["4.3 Flares", "4.4 Mines"]
    rules = "".join(
        f"{title}\n\nA unit may do this {n} times.\n\n" for n, title in enumerate(titles)
    )
    [row] = amended('Errata\n\n4.1 Change "4 times" to "9 times".\n', rules=rules).errata
    assert row.code == "doubtful-reading"


CHARTS = """# Iron Rules

## 1.0 Supply

1.1 Depots are built as follows:

- Spend 3 points in a city.
  - Ports cost only 2.
- Place the marker.

1.2 Terrain slows a unit.

### Table 1: Combat Results Table

| Die | 1:1 | 2:1 | 3:1 |
|---|---|---|---|
| 1 | AR | AR | NE |
| 2 | AR | DE | |
"""


def test_bullets_are_not_counted_through_an_inner_list(amended):
    [row] = amended("Errata\n\n1.1 Delete the second bullet.\n", rules=CHARTS).errata
    assert row.code == "place-unclear"


@pytest.mark.parametrize("name", ["CRT", "Table 1", "Combat Results", "Combat Results Chart"])
def test_a_chart_is_found_by_any_of_its_names(amended, name):
    entry = f'{name}: For a roll of 1 in the 2:1 column, "AR" should be "NE".'
    result = amended(f"Errata\n\n{entry}\n", rules=CHARTS)
    assert result.table.amended_table.rows[0] == ["1", "AR", "NE", "NE"]


@pytest.mark.parametrize("column", ["2:1", "3:1"])
def test_a_cell_that_may_span_columns_is_not_changed(amended, column):
    entry = f"Combat Results Table: A roll of 2 in the {column} column should be DR."
    [row] = amended(f"Errata\n\n{entry}\n", rules=CHARTS).errata
    assert row.code == "place-unclear"


@pytest.mark.parametrize(
    ("entry", "rows"),
    [
        ("In the 1:1 column, rolls of 1 and 2 should both be EX.", ["1 EX AR NE", "2 EX DE DE"]),
        (
            "At 1:1, a roll of 1 should be AE and a roll of 2 should be NE.",
            ["1 AE AR NE", "2 NE DE DE"],
        ),
        (
            "For a roll of 1, 2:1 and 3:1 should be NE and DR respectively.",
            ["1 AR NE DR", "2 AR DE DE"],
        ),
    ],
)
def test_one_entry_reaches_several_cells(amended, entry, rows):
    result = amended(f"Errata\n\nCRT: {entry}\n", rules=CHARTS.replace("DE | |", "DE | DE |"))
    assert [" ".join(row) for row in result.table.amended_table.rows] == rows


def test_a_chart_that_the_book_lacks_is_held_at_the_rule_that_cites_it(amended):
    rules = CHARTS.replace("slows a unit", "slows a unit, as the Terrain Chart shows")
    [row] = amended("Errata\n\nTerrain Chart: Woods should cost 3 not 2.\n", rules=rules).errata
    assert (row.target, row.about, row.status) == ("rules/1.2", "chart", "held")


def test_components_are_named_and_are_no_missing_rules(amended):
    sheet = "Errata\n\nCards\n\n022 - TOLL: The cost should be 2.\n\nCounters\n\n"
    sheet += "The 3rd Riders should be blue.\n\nMap\n\nHex 0101 is marsh.\n"
    result = amended(sheet)
    assert [(row.about, row.code) for row in result.errata] == [
        (about, "component") for about in ("card", "counter", "map")
    ]
    assert "erratum-target-missing" not in result.findings
