import pytest
from reviewing import codes, proof_of, rule, toml


def outline(records, *decisions):
    document = proof_of(records, "\n".join(toml("structure", **d) for d in decisions)).document
    assert [finding.message for finding in document.findings] == []
    return [
        (r.id[5:], r.parent and r.parent[5:], r.title, r.table.grid if r.table else r.text)
        for r in document.records
    ]


def test_a_split_starts_a_numbered_rule_and_takes_the_later_children():
    table = rule(kind="table", rows=[["Die", "Hit"]])
    records = [rule("4.1", "Fire", "Guns fire. [4.2] Melee. Men fight.", table)]
    split = {"action": "split", "record": "book/4.1", "quote": "[4.2] Melee."}
    assert outline(records, split | {"number": "4.2", "title": "Melee"}) == [
        ("4.1", None, "Fire", "Guns fire."),
        ("4.2", None, "Melee", "Men fight."),
        ("4.2--table", "4.2", None, [["Die", "Hit"]]),
    ]


def test_a_split_that_a_better_reading_has_made_changes_nothing():
    records = [rule("4.1", "Fire", "Guns fire."), rule("4.2", "Melee", "Men fight.")]
    split = toml(
        "structure", action="split", record="book/4.1", quote="4.2 Melee Men", number="4.2"
    )
    document = proof_of(records, split).document
    assert [record.text for record in document.records] == ["Guns fire.", "Men fight."]


def test_a_merge_puts_the_number_back_in_the_sentence():
    records = [rule("4.1", "Fire", "Guns fire as in"), rule("9.3", "", "and then rest.")]
    merge = {"action": "merge", "record": "book/9.3", "quote": "9.3 and then"}
    assert outline(records, merge) == [("4.1", None, "Fire", "Guns fire as in 9.3 and then rest.")]


def test_a_note_merges_where_it_interrupted_and_tables_merge_by_rows():
    tables = [rule(kind="table", title=t, rows=[[t, "x"]]) for t in ("", "")]
    tables[0].rows, tables[1].rows = (rule(rows=[[a, "x"]]).rows for a in "AB")
    note = rule("", "Aside", "Two.", kind="note", line=1)
    records = [rule("4.1", "", "One.\n\nThree.", note, *tables)]
    second = proof_of(records).document.records[-1].id
    merges = [("book/4.1--note-aside", "Aside Two."), (second, "B x")]
    assert outline(records, *({"action": "merge", "record": r, "quote": q} for r, q in merges)) == [
        ("4.1", None, None, "One.\n\nAside Two.\n\nThree."),
        ("4.1--table", "4.1", None, [["A", "x"], ["B", "x"]]),
    ]


def test_words_move_between_title_and_body():
    set_ = {"action": "set", "record": "book/4.1", "quote": "4.1"}
    records = [rule("4.1", "Opportunity", "Fire: Guns fire.")]
    assert outline(records, set_ | {"title": "Opportunity Fire"})[0][2:] == (
        "Opportunity Fire",
        "Guns fire.",
    )
    assert outline(records, set_ | {"title": ""})[0][2:] == (None, "Opportunity Fire: Guns fire.")


def test_a_new_parent_keeps_the_reading_order():
    records = [
        rule("4.0", "", "a", rule("4.1", "", "b"), rule("5.0", "", "c"), rule("5.1", "", "d"))
    ]
    promoted = outline(records, {"action": "set", "record": "book/5.0", "quote": "c", "parent": ""})
    assert [row[:2] for row in promoted] == [
        ("4.0", None),
        ("4.1", "4.0"),
        ("5.0", None),
        ("5.1", "5.0"),
    ]
    moved = outline(records, {"action": "set", "record": "4.1", "quote": "b", "follows": "5.1"})
    assert [row[0] for row in moved] == ["4.0", "5.0", "5.1", "4.1"]


def test_a_table_is_lifted_from_a_body_and_a_long_cell_is_given_by_its_ends():
    records = [
        rule("4.1", "", "Roll: Depths Die Depth 1 Low 2 High and rising very fast Then move.")
    ]
    rows = [["Die", "Depth"], ["1", "Low"], ["2", "High … fast"]]
    table = {"action": "table", "record": "book/4.1", "quote": "Depths Die", "title": "Depths"}
    assert outline(records, table | {"rows": rows}) == [
        ("4.1", None, None, "Roll:\n\nThen move."),
        ("4.1--table-depths", "4.1", "Depths", [*rows[:2], ["2", "High and rising very fast"]]),
    ]


def test_a_table_that_was_read_by_columns_is_dealt_again():
    records = [rule(kind="table", rows=[["Die 1-3 1"], ["Loss 1 step none"]])]
    rows = [["Die", "Loss"], ["1-3", "1 step"], ["1", "none"]]
    table = {"action": "table", "record": "book/table", "quote": "Die", "rows": rows}
    assert outline(records, table) == [("table", None, None, rows)]


def test_cells_whose_lines_were_read_across_are_put_together():
    records = [rule("4.1", "", "Lead Held by\nunit 1st, 2nd Guard\n3rd Foot")]
    rows = [["Lead unit", "Held by"], ["1st, 3rd Foot", "2nd Guard"]]
    table = {"action": "table", "record": "book/4.1", "quote": "Lead Held", "rows": rows}
    assert outline(records, table)[1] == ("4.1--table", "4.1", None, rows)


@pytest.mark.parametrize(
    ("decision", "cause"),
    [
        ({"action": "table", "quote": "Die", "rows": [["Die"], ["1", "Low"]]}, "leave out “Depth”"),
        ({"action": "table", "quote": "Die", "rows": [["Die", "Deep"]]}, "lacks the words"),
        ({"action": "set", "quote": "Die", "title": "Invented"}, "use a fix"),
        ({"action": "split", "quote": "Depth", "number": "9"}, "use a fix"),
        (
            {"action": "set", "quote": "Die", "title": "Die", "parent": "book/4.1"},
            "cannot go under",
        ),
        ({"action": "set", "quote": "Die", "kind": "table"}, "no cells"),
        ({"action": "merge", "quote": "Die"}, "No record comes before"),
        ({"action": "merge", "quote": "Other words here"}, "no longer reads"),
    ],
)
def test_what_would_lose_or_invent_a_word_is_reported_and_changes_nothing(decision, cause):
    records = [rule("4.1", "", "Die Depth 1 Low")]
    document = proof_of(records, toml("structure", record="book/4.1", **decision)).document
    assert document.records == proof_of(records).document.records
    assert codes(document) == ["stale-decision"]
    assert cause in document.findings[0].message


def test_an_empty_cell_and_a_missing_title_are_filled_by_logged_fixes():
    records = [rule(kind="table", rows=[["Die", "Loss"], ["1", ""]])]
    empty = {"record": "book/table", "quote": "Die Loss", "before": ""}
    cell = toml("fix", **empty, after="2", kind="misreading", field="table", row=1, column=1)
    document = proof_of(
        records, cell + toml("fix", **empty, after="Losses", field="title")
    ).document
    [table] = document.records
    assert (table.title, table.printed_title, table.table.rows) == ("Losses", "", [["1", "2"]])
    assert [(fix.after, fix.origin) for fix in document.fixes] == [
        ("Losses", "editor"),
        ("2", "editor"),
    ]
