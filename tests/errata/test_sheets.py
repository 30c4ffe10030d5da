"""Several sheets, new rules, and an editor's decisions."""

import pytest
from support import document, documents

from rulebinder.decisions.schema import Decisions, ErratumDecision, FixDecision


def sheet(entry, date=None):
    return f"Errata\n\n{entry}\n", {"date": date}


def statuses(result):
    return [row.status for row in result.errata]


def test_sheets_apply_by_date_and_the_rule_keeps_each_state(amended):
    later = sheet('2.1 Change "four" to "five".', "1991-06")
    earlier = sheet('2.1 Change "three" to "four".', "1990-02-01")
    rule = amended(later, earlier).rule("2.1")
    assert [(step.date, step.text.split()[3]) for step in rule.history] == [
        ("1990-02-01", "four"),
        ("1991-06", "five"),
    ]
    assert (rule.text.split()[3], rule.amended) == ("three", rule.history[-1].text)


def test_a_date_printed_on_the_sheet_orders_it(amended):
    later = 'Errata as of 3 May 1992\n\n2.1 Change "four" to "five".\n'
    earlier = 'Errata as of 30 June 1991\n\n2.1 Change "three" to "four".\n'
    assert "five movement" in amended(later, earlier).rule("2.1").amended


def test_a_later_sheet_overrules_and_the_clash_is_a_finding(amended):
    result = amended(
        sheet("2.1 The last sentence should read: Boats move last.", "1990"),
        sheet("2.1 The last sentence should read: Boats move second.", "1991"),
    )
    assert result.rule("2.1").amended.endswith("Boats move second.")
    assert "errata-conflict" in result.findings


@pytest.mark.parametrize("dates", [(None, None), ("1990", "1990"), ("1990", "1990-05")])
def test_of_two_sheets_that_no_date_orders_neither_is_in_force(amended, dates):
    result = amended(
        sheet("2.1 The last sentence should read: Boats move last.", dates[0]),
        sheet("2.1 The last sentence should read: Boats move second.", dates[1]),
    )
    assert (statuses(result), result.changed) == (["held", "held"], [])
    assert result.rule("2.1").held_errata == [row.record for row in result.errata]
    assert "errata-conflict" in result.findings


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Errata\n1 March 2014", "Errata\n3/12/2015"),
        ("Errata\n2 Feb 2015", "Errata\n3/12/2015"),
        ("Errata Sheet #1", "Errata Sheet #2"),
        ("Errata\n1 March 2014", "Latest Errata\n\nThis list replaces all earlier lists."),
    ],
)
def test_any_evidence_orders_two_sheets(amended, earlier, later):
    sheets = (f'{head}\n\n2.1 Change "three" to "{n}".\n' for head, n in [(later, 5), (earlier, 4)])
    assert "5 movement" in amended(*sheets).rule("2.1").amended


def test_a_date_that_reads_two_ways_does_not_order_what_lies_between(amended):
    heads = [("3/12/2015", 5), ("12 June 2015", 4)]
    result = amended(*(f'Errata\n{head}\n\n2.1 Change "three" to "{n}".\n' for head, n in heads))
    assert (statuses(result), result.changed) == (["held", "held"], [])


def test_a_later_sheet_wins_when_it_quotes_the_printed_words(amended):
    result = amended(
        sheet('2.1 Change "three" to "four".', "1990"),
        sheet('2.1 Change "three" to "five".', "1991"),
    )
    assert [row.code for row in result.errata] == ["superseded", "edited"]
    assert "five movement" in result.rule("2.1").amended


def test_an_edit_that_a_later_unclear_entry_goes_back_on_is_not_in_force(amended):
    result = amended(
        sheet('2.1 Change "three" to "four".', "1990"),
        sheet('2.1 Change "three" to "five" for riders.', "1991"),
    )
    assert (statuses(result), result.changed) == (["held", "held"], [])


@pytest.mark.parametrize(
    "entry",
    [
        "2.1 Delete the last sentence.",
        "2.2 Delete the first paragraph.",
        "3.4 Delete the first bullet.",
        '2.1 Delete "for a later turn".',
        "2.1 Add: Rafts move last.",
        '2.1 Insert "and rafts" after "Boats".',
        '3.4 Add a bullet: "a rope"',
        '2.1 Change "three" to "four".',
        "2.5 (new) Fog: Nothing moves in fog.",
        "4.2 Delete this rule.",
    ],
)
def test_a_cumulative_sheet_does_not_make_an_edit_twice(amended, entry):
    result = amended(sheet(entry, "1990"), sheet(entry, "1991"))
    assert statuses(result) == ["applied", "already_applied"]
    assert [len(rule.history) for rule in result.changed] == [1]
    assert "errata-conflict" not in result.findings


def test_a_count_that_an_earlier_edit_shifted_is_held(amended):
    result = amended(
        sheet("2.1 Delete the first sentence.", "1990"),
        sheet("2.1 Delete the second sentence.", "1991"),
    )
    assert statuses(result) == ["applied", "held"]


def test_a_new_rule_takes_its_place_and_changes_no_id(amended):
    before = [record.id for record in amended(sheet("2.1 Leaders are units.")).book.records]
    result = amended(sheet("2.5 (New Case) Fog: Nothing moves in fog (see 2.1)."))
    rule, ids = result.rule("2.5"), [record.id for record in result.book.records]
    assert (rule.title, rule.printed, rule.parent) == ("Fog", "", "rules/2.0")
    assert ids[ids.index("rules/2.4") + 1] == rule.id
    assert [name for name in ids if name != rule.id] == before
    assert "rules/2.1" in [link.target for link in result.book.links if link.record == rule.id]


def test_a_new_section_brings_its_rules(amended):
    entry = "5.0 (New Section) WEATHER\n\n5.1 Roll for fog each turn.\n\n5.2 Nothing moves in fog."
    result = amended(sheet(entry))
    assert result.rule("5.0").title == "WEATHER"
    assert (result.rule("5.2").parent, result.rule("5.2").amended) == (
        result.rule("5.0").id,
        "Nothing moves in fog.",
    )


def test_a_new_rule_never_takes_a_number_in_use(amended):
    result = amended(sheet("2.2 (New Case) Nothing moves in fog."))
    assert (statuses(result), result.changed) == (["held"], [])


def test_an_addition_to_a_rule_that_is_missing_makes_no_rule(amended):
    result = amended(sheet("2.9 (addition) Nothing moves in fog."))
    assert (statuses(result), result.changed) == (["no_target"], [])
    assert "erratum-target-missing" in result.findings


def test_numbers_are_strings(amended):
    rules = "Rules\n\n" + "".join(f"7.{n} Barge {n} moves three hexes.\n\n" for n in range(1, 12))
    result = amended(sheet('7.10 Change "three" to "two".'), rules=rules)
    assert [rule.number for rule in result.changed] == ["7.10"]


def test_a_struck_entry_is_not_applied(amended):
    page = '<h1>Errata</h1><p>2.1 <s>Delete "not".</s></p><p>2.2 Note that carts are slow.</p>'
    result = amended(f"<html><body>{page}</body></html>")
    assert (statuses(result), result.changed) == (["held", "attached"], [])


def test_a_sentence_with_its_old_words_struck_is_applied(amended):
    page = "<h1>Errata</h1><p>2.1 Each unit has <s>three</s> four movement points.</p>"
    assert "four movement" in amended(f"<html><body>{page}</body></html>").rule("2.1").amended


def test_a_shared_game_ties_nothing():
    rules = "Rules\n\n1.1 Carts move three hexes.\n\n1.2 Boats move two.\n\n1.3 Riders move six.\n"
    book, errata = documents(
        (rules, {"id": "rules", "game": "marsh"}),
        ('Errata\n\n1.1 Change "three" to "four".\n', {"id": "sheet", "game": "marsh"}),
    )
    assert [row.status for row in errata.errata] == ["no_target"]
    assert not any(record.amended for record in book.records)


def test_errata_at_the_back_of_a_book_amend_it():
    book = document(
        "Rules\n\n1.1 Carts move three hexes.\n\n1.2 Boats move two.\n\n1.3 Riders move six.\n\n"
        'ERRATA\n\n1.1 Change "three" to "four".\n'
    )
    assert [r.amended for r in book.records if r.amended] == ["Carts move four hexes."]


def decided(amended, entry, quote="", **fields):
    record = amended(sheet(entry)).errata[0].record
    decision = ErratumDecision(
        record=record, quote=quote, by="editor", when="2001-01-01", why="checked", line=7, **fields
    )
    return amended(sheet(entry), decisions={"sheet": Decisions(erratum=[decision])})


def test_an_editor_applies_a_held_edit(amended):
    result = decided(amended, '2.1 (optional) Change "three" to "four".', verdict="apply")
    assert "four movement" in result.rule("2.1").amended
    assert (result.errata[0].settled.by, result.errata[0].settled.why) == ("editor", "checked")


@pytest.mark.parametrize(("verdict", "status"), [("hold", "held"), ("attach", "attached")])
def test_an_editor_stops_an_edit(amended, verdict, status):
    result = decided(amended, '2.1 Change "three" to "four".', verdict=verdict)
    assert (statuses(result), result.changed) == ([status], [])


def test_an_editor_spells_out_what_a_note_implies(amended):
    result = decided(amended, "2.1 Units are faster.", verdict="apply", old="three", new="four")
    assert result.rule("2.1").amended == result.rule("2.1").text.replace("three", "four")


def test_an_editor_names_the_target(amended):
    entry = '2.7 Change "three" to "four".'
    result = decided(amended, entry, verdict="apply", target="rules/2.1")
    assert [rule.number for rule in result.changed] == ["2.1"]


@pytest.mark.parametrize(
    "fields",
    [
        {"quote": "words that are gone"},
        {"target": "rules/9.9"},
        {"old": "five", "new": "six"},
        {"old": "unit", "new": "piece"},
        {},
    ],
)
def test_a_decision_that_cannot_be_followed_is_a_finding(amended, fields):
    result = decided(amended, "2.1 Units are faster.", verdict="apply", **fields)
    stale = [f.line for f in result.sheets[0].findings if f.code == "stale-decision"]
    assert (stale, result.changed) == ([7], [])


def test_a_second_label_goes_on_with_the_same_rule(amended):
    result = amended(sheet("2.1 (clarification) Leaders are units.\n\n(addition) Rafts move last."))
    assert [(row.number, row.status) for row in result.errata] == [
        ("2.1", "attached"),
        ("2.1", "applied"),
    ]


def test_errata_for_another_game_in_the_same_column_are_held(amended):
    column = "IRON COAST\n\n2.1 Add: Subs move last.\n\nSALT MARSH\n\n2.2 Add: Boats ignore this."
    result = amended(sheet(column))
    assert statuses(result) == ["held", "applied"]


def test_proposed_errata_are_held(amended):
    assert statuses(amended("Proposed Errata\n\n2.1 Add: Rafts move last.\n")) == ["held"]


def test_a_sheet_with_no_numbers_is_read_by_its_titles_and_labels(amended):
    result = amended(
        sheet(
            "VICTORY (Clarification): Ties are lost.\n\nSUDDEN DEATH (Addition): He may resign.\n\n"
            "Tides\n\n(addition) Boats ignore tides.\n\n(clarification) Fords are hexsides."
        )
    )
    assert [(row.target, row.status) for row in result.errata] == [
        ("rules/4.0", "attached"),
        ("rules/4.2", "applied"),
        ("rules/2.4", "applied"),
        ("rules/2.4", "attached"),
    ]


def test_a_correction_that_gives_no_wording_is_held(amended):
    result = amended(sheet("2.1 (correction): Units are slower than this says."))
    assert statuses(result) == ["held"]


@pytest.mark.parametrize(
    "entry",
    [
        "Disregard the previous change.",
        "The erratum of March 1990 is withdrawn. The allowance stays as printed.",
        'An earlier list told you to change "three" to "four". Please ignore that.',
        "The rule stands as originally printed.",
    ],
)
def test_a_withdrawal_undoes_its_edit(amended, entry):
    result = amended(sheet('2.1 Change "three" to "four".', "1990"), sheet(f"2.1 {entry}", "1991"))
    rule = result.rule("2.1")
    assert [row.code for row in result.errata] == ["withdrawn", "withdraws"]
    assert (rule.amended, [step.text.split()[3] for step in rule.history]) == (
        None,
        ["four", "three"],
    )


def test_a_withdrawal_leaves_the_other_edits_of_its_rule(amended):
    first = sheet('2.1 Change "three" to "four".\n\n2.1 Change "first" to "last".', "1990")
    result = amended(first, sheet('2.1 The earlier change to "four" is withdrawn.', "1991"))
    rule = result.rule("2.1")
    assert rule.amended == rule.text.replace("first", "last")


def test_an_editors_edits_add_up_and_outlast_a_fix_of_the_rule(amended):
    entry, signed = "2.1 Units are faster.", {"by": "", "when": "2001-01-01", "why": "checked"}
    record = amended(sheet(entry)).errata[0].record
    edits = [("three movement points", "four movement points"), ("first", "last")]
    decisions = {
        "sheet": Decisions(
            erratum=[
                ErratumDecision(
                    record=record, quote="", verdict="apply", old=old, new=new, **signed
                )
                for old, new in edits
            ]
        ),
        "rules": Decisions(
            fix=[
                FixDecision(
                    record="rules/2.1",
                    quote="three movement points",
                    before="movement",
                    after="march",
                    **signed,
                )
            ]
        ),
    }
    text = amended(sheet(entry), decisions=decisions).rule("2.1").amended
    assert ("four march points" in text, text.endswith("move last.")) == (True, True)


def test_a_card_whose_name_trails_off_heads_its_own_questions(amended):
    cards = "#7 High Water\n\nQ. Is it free?\n\nA. Yes.\n\n"
    cards += "#8 Time and tide wait for…\n\nQ. Twice?\n\nA. No."
    result = amended(sheet(cards))
    assert [row.cut_off for row in result.errata] == [False, False]
    assert "erratum-cut-off" not in result.findings


@pytest.mark.parametrize(
    "later",
    [
        'The June 1990 errata are withdrawn in full.\n\n4.1 Change "12" to "10".',
        "Q: (2.1) Has a unit four points?\nA: No, the original rule stands.",
    ],
)
def test_an_edit_is_not_in_force_once_a_later_sheet_goes_back_on_it(amended, later):
    result = amended(sheet('2.1 Change "three" to "four".', "1990-06"), sheet(later, "1991"))
    assert (result.errata[0].status, result.rule("2.1").amended) == ("held", None)


def test_a_later_addition_replaces_its_earlier_version(amended):
    result = amended(*(sheet(f"2.1 Add: Rafts have {n} points.", f"199{n}") for n in (1, 2)))
    assert result.rule("2.1").amended.endswith("first. Rafts have 2 points.")
