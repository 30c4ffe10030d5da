"""A sheet meets another printing or form of its book than the one that it was written for."""

import pytest

RULES = """\
Ferry Rules

1.0 PLAY

1.1 Crossing

A ferry carries three carts. It needs two rowers.

1.2 Tolls

The toll is four coins. A rider pays the toll twice.

1.3 Storms

Each ferry waits one turn. Carts wait, and riders wait.

1.4 Hunting

Roll one die: 1-nothing; 5-a mob, see e017; 6-wardens, see e050 and add two (+2) to the roll there.

1.5 Gossip

| Die | Result |
|---|---|
| 1 | You hear nothing at all today. |
| 2 | You are noticed by the wardens; see e050. |

1.6 Landing

A pilot may choose to wait [EXCEPTION: in a storm he must land]. Landing takes two actions.

1.7 Repairs

These rules differ from the usual ones.

1.8 Relief

The relief enters on turn five at hex 0217.

2.0 CHARTS

2.1 Weather

Wind Table

| Die | Wind |
|---|---|
| 1 | calm |
| 2 | fresh |
| 3 | strong |
| 4 | gale |

Rain Table

| Die | Rain |
|---|---|
| 1 | dry |
| 2 | wet |

2.2 Night

No ferry sails at night.

2.4 Dawn

All ferries sail at dawn.

Page PAGE 13of NUMPAGES 31
"""
MADE = '1.2 Change "five coins" to "four coins".'
ALSO_MADE = '1.3 Change "two turns" to "one turn".'


def outcome(amended, *entries):
    result = amended("\n\n".join(["Errata", *entries]) + "\n", rules=RULES)
    return result.errata[-1], [record.amended for record in result.changed]


@pytest.mark.parametrize(
    ("others", "entry"),
    [
        ([MADE], '1.1 Change "two" to "three".'),
        ([MADE], '1.2 Delete "twice".'),
        ([MADE], '1.6 Removed "a pilot".'),
        ([], '1.1 Change the first "two" to "three".'),
        ([], "1.1 A ferry's capacity should be three carts, not two."),
        ([], '1.1 Change "boat" to "ferry" and "two" to "three".'),
        ([MADE], "1.1 The last sentence should read: It needs a pair of rowers."),
        ([MADE, ALSO_MADE], "1.1 Add: Two rowers are needed for each crossing of the river."),
    ],
)
def test_a_printing_that_has_other_corrections_is_not_corrected_twice(amended, others, entry):
    row, changed = outcome(amended, *others, entry)
    assert (row.code, changed) == ("place-unclear", [])


def test_it_still_gets_a_correction_that_it_plainly_lacks(amended):
    _, changed = outcome(amended, MADE, ALSO_MADE, '1.1 Change "two rowers" to "six rowers".')
    assert changed == ["A ferry carries three carts. It needs six rowers."]


@pytest.mark.parametrize(
    "entry",
    [
        "1.4 A die result of '6' should reference e050, with two added (+2) to the roll.",
        "1.4 A result of 5 should refer to e018.",
        "1.4 The result of 6 should be e050, with two added (+2) to the roll there.",
        "1.5 Die result 2 should refer to e050.",
        "1.5 Die result 2 should be e051.",
        "1.5 Die results 1 and 2 should be interchanged.",
        "2.1 Wind Table: die results 1 and 2 should be swapped.",
        "1.6 Landing should take 2x actions.",
        "1.8 (Typo) Hex 0127 should be hex 0217.",
        "1.6 The first sentence should read: “... in a storm he must row home.”",
        "1.1 Tolls: Add: Monks go free.",
        '2.3 Add "and at dusk".',
        "2.3 (addition) Ferries may sail at dusk.",
        'Page 2, 2.5 added "Ferries may sail at dusk."',
    ],
)
def test_words_that_only_line_up_with_a_rule_do_not_change_it(amended, entry):
    row, changed = outcome(amended, '1.9 Change "a" to "b".', entry)
    assert row.status in ("held", "no_target")
    assert changed == []


@pytest.mark.parametrize(
    "entry",
    [
        "1.5 Die results 1 and 2 should be interchanged, and result 2 should refer to e050.",
        "1.1 A rower can strike at one pirate.",
    ],
)
def test_an_entry_that_gives_no_wording_has_no_proposal(amended, entry):
    row, _ = outcome(amended, entry)
    assert (row.status, row.changes) == ("held", [])


def test_a_running_line_of_the_sheet_does_not_correct_that_of_the_book(amended):
    rules = "Rules\n\n1.0 PLAY\n\n1.1 Oars\n\nRow hard.\n\n1.2 Dawn\n\nAll sail at dawn.\n\n"
    sheet = '# Errata\n\n1.1 Change "hard" to "fast".\n\n# Ferry Addendum\n\n'
    result = amended(
        f"{sheet}Page PAGE 1of NUMPAGES 13\n", rules=f"{rules}Page PAGE 13of NUMPAGES 31\n"
    )
    assert [rule.number for rule in result.changed] == ["1.1"]


def test_words_are_not_added_beside_themselves(amended):
    row, _ = outcome(amended, '2.2 Add "at night" to the end of the first sentence.')
    assert row.status == "already_applied"


def test_a_last_stop_is_not_doubled(amended):
    _, changed = outcome(amended, "1.7 Change “differ from the usual ones:” to “apply too.”")
    assert changed == ["These rules apply too."]


def test_a_row_of_one_chart_is_not_looked_up_in_another(amended):
    result = amended('Errata\n\n2.1 For a die of 4, change "gale" to "storm".\n', rules=RULES)
    assert [record.amended_table.rows[-1] for record in result.changed] == [["4", "storm"]]


def test_a_case_of_play_is_no_option_for_an_editor_to_accept(amended):
    row, _ = outcome(amended, "1.3 If you carry salt, each ferry waits two turns, not one.")
    assert row.code == "unclear-remark"


def test_a_proposal_for_a_part_of_an_entry_says_so(amended):
    row, _ = outcome(amended, '1.3 Change "one turn" to "two turns". Change "wait" to "rest".')
    assert (row.code, len(row.changes)) == ("unclear-remark", 1)


def test_an_edit_that_a_later_sheet_reverts_in_its_own_words_is_not_in_force(amended):
    first = 'Errata\n\n1.2 Change "four coins" to "six coins".\n', {"date": "1990"}
    second = "Errata\n\n1.2 Reverted the steep coin increase of last year.\n", {"date": "1991"}
    assert amended(first, second, rules=RULES).changed == []
