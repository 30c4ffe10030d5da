import json

import archives
import pytest
from archives import run, write
from reviewing import ERRATA, RULES, Bench, codes, toml
from typer.testing import CliRunner

from rulebinder.cli import app
from rulebinder.model.errors import UsageError


def decide(bench, *arguments):
    arguments = ["-C", bench.root, "decide", *arguments]
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def waiting(bench, kind):
    return [row for row in json.loads(decide(bench, "list", "--json")) if row["kind"] == kind]


def texts(document):
    return {record.id: record.text for record in document.records}


@pytest.mark.parametrize(
    ("verdict", "status", "count"), [("accept", "applied", 0), ("reject", "rejected", 2)]
)
def test_one_decision_settles_like_proposals(bench, verdict, status, count):
    first, _ = (row for row in waiting(bench, "fix") if row["summary"] == "an → a")
    decide(bench, verdict, first["id"], "--like", "--by", "An editor", "--why", "Grammar.")
    document = bench.built()
    settled = [(f.status, f.by, f.reason) for f in document.fixes if f.before == "an"]
    assert settled == [(status, "An editor", "Grammar.")] * 2
    assert " ".join(texts(document).values()).count("an lock") == count
    assert len(bench.archive.edit("rules").snapshot().decisions()) == 1


def test_fixes_outline_and_proofreading_reach_the_corpus(bench, tmp_path):
    decide(bench, "fix", "rules/7.3", "tern", "turn")
    decide(bench, "split", "rules/7.3", "Sluices", "--title", "Sluices", "--kind", "section")
    rows = write(tmp_path, "rows.txt", "Die | Depth\n1-3 | Low\n4-6 | High water.\n")
    decide(bench, "table", "rules/7.4", rows)
    decide(bench, "proofread", "rules/7.1", "--through", "rules/7.2")
    document = bench.built()
    assert texts(document)["rules/7.3"] == "Opening a gate takes a turn."
    assert [r.text for r in document.records if r.title == "Sluices"] == [
        "A sluice drains the hex below it."
    ]
    assert document.records[-1].table.rows == [["1-3", "Low"], ["4-6", "High water."]]
    assert (document.proofread.done, document.proofread.unit) == (2, "record")
    assert [change.action for change in document.restructurings] == ["split", "table"]
    assert codes(document) == []


def test_a_heading_and_a_cell_can_be_given_with_their_misprints_fixed(bench, tmp_path):
    decide(bench, "fix", "rules/7.3", "Sluices", "Weirs")
    decide(bench, "split", "rules/7.3", "Sluices", "--title", "Weirs")
    decide(bench, "fix", "rules/7.4", "Low", "Slack")
    rows = write(tmp_path, "rows.txt", "Die | Depth\n1-3 | Slack\n4-6 | High water.\n")
    decide(bench, "table", "rules/7.4", rows)
    records = bench.built().records
    assert [r.printed_title for r in records if r.title == "Weirs"] == ["Sluices"]
    table = records[-1]
    assert (table.printed_table.rows[0], table.table.rows[0]) == (["1-3", "Low"], ["1-3", "Slack"])


def test_a_finding_is_dismissed_and_undo_brings_it_back(bench):
    [finding] = (row for row in waiting(bench, "finding") if "7.9" in row["summary"])
    decide(bench, "dismiss", finding["id"], "--why", "In the other booklet.")
    assert [f.dismissed for f in bench.built().findings if f.dismissed] == ["In the other booklet."]
    assert "[[dismiss]]" in decide(bench, "undo", "rules")
    assert finding in waiting(bench, "finding")


def test_errata_are_settled_and_follow_a_renamed_entry(tmp_path):
    bench = Bench(tmp_path, rules=RULES, errata=ERRATA)
    [held] = waiting(bench, "erratum")
    decide(bench, "accept", held["id"])
    entry = bench.built("errata").errata[-1].record
    decide(bench, "erratum", entry, "apply", "--old", "four hexes", "--new", "one hex")
    path = bench.path("errata")
    path.write_text(path.read_text().replace(entry, "errata/an-older-id"))
    amended = {record.number: record.amended for record in bench.built().records}
    assert "two hexes" in amended["7.1"]
    assert "one hex." in amended["7.2"]
    assert codes(bench.built("errata")) == ["moved-decision"]
    decide(bench, "follow", "errata")
    assert codes(bench.built("errata")) == []
    with pytest.raises(UsageError, match="Nothing was written"):
        decide(bench, "erratum", entry, "apply", "--old", "absent words", "--new", "none")


@pytest.mark.parametrize(
    "entry",
    [
        'Change "three hexes" to "two hexes", but only in floods.',
        'Change "three hexes" to "two hexes". Change "sluice" to "weir".',
    ],
)
def test_a_partly_read_erratum_is_not_accepted_until_its_words_are_given(tmp_path, entry):
    bench = Bench(tmp_path, rules=RULES, errata=f"Errata\n\n7.1 Barges: {entry}\n")
    [held] = waiting(bench, "erratum")
    with pytest.raises(UsageError, match="only a part of the entry"):
        decide(bench, "accept", held["id"])
    with pytest.raises(UsageError, match="only a part of the entry"):
        bench.archive.edit("errata").accept(held["id"])
    assert not bench.path("errata").exists()
    decide(bench, "erratum", held["record"], "apply", "--old", "three", "--new", "two")
    assert "two hexes" in bench.workspace.proof("rules").record("rules/7.1").in_force


def entries(bench):
    return [row.record for row in bench.workspace.proof("errata").document.errata]


def test_an_erratum_is_never_settled_to_no_effect_or_by_new_words_alone(tmp_path):
    bench = Bench(tmp_path, rules=RULES, errata=ERRATA + "\n9.9 Rafts (correction): They sink.\n")
    held, _, lost = entries(bench)
    for arguments, cause in [
        ([held, "apply", "--new", "two"], "--whole-rule"),
        ([held, "apply", "--old", " ", "--new", "two"], "--whole-rule"),
        ([lost, "apply"], "it has no rule"),
        ([lost, "hold"], "it has no rule"),
        ([lost, "apply", "--target", "rules/7.4"], "Nothing was written"),
        ([lost, "attach", "--target", "rules/0.1"], "Nothing was written"),
    ]:
        with pytest.raises(UsageError, match=cause):
            decide(bench, "erratum", *arguments)
    with pytest.raises(UsageError, match="cannot be confirmed"):
        decide(bench, "confirm", held)
    assert not bench.path("errata").exists()
    decide(bench, "erratum", held, "apply", "--new", "Barges drift.", "--whole-rule")
    assert bench.workspace.proof("rules").record("rules/7.1").in_force == "Barges drift."


def test_edits_add_up_and_each_is_answered_with_the_rule_in_force(tmp_path):
    bench = Bench(tmp_path, rules=RULES, errata=ERRATA)
    [held] = waiting(bench, "erratum")
    decide(bench, "accept", held["id"])
    edit = ["erratum", held["record"], "apply", "--old", "barge", "--new", "boat"]
    assert "now reads: “A boat moves two hexes." in run("-C", bench.root, "decide", *edit).stderr


def test_a_sheets_notes_are_confirmed_at_once_and_its_findings_can_be_dismissed(tmp_path):
    notes = "7.2 (clarification): Dogs count too.\n\n7.3 (clarification): Dogs swim.\n"
    bench = Bench(tmp_path, rules=RULES, errata=ERRATA.partition("7.2")[0] + notes)
    decide(bench, "confirm", "errata")
    sheet = bench.built("errata")
    assert [bool(row.settled) for row in sheet.errata] == [False, True, True]
    assert (len(waiting(bench, "erratum")), [f.code for f in sheet.findings]) == (
        1,
        ["erratum-held"],
    )
    decide(bench, "dismiss", sheet.findings[0].id, "--why", "Later.")
    assert waiting(bench, "erratum") == []


def test_an_added_rule_and_a_changed_cell_stay_when_they_are_confirmed(tmp_path):
    sheet = """Canal Fight Errata

7.11 (New Case) Weirs. A weir stops a barge.

7.10 Locks: Change "001" to "002".
"""
    bench = Bench(tmp_path, rules=archives.RULES, errata=sheet)
    decide(bench, "confirm", *entries(bench))
    rows = bench.built("errata").errata
    assert [(row.status, bool(row.settled)) for row in rows] == [("applied", True)] * 2
    assert bench.archive.record(rows[1].target).amended_table.rows[0][-1] == "002"


@pytest.mark.parametrize(
    ("later", "code", "hexes"),
    [
        ('7.1 Barges: Change "three hexes" to "five hexes".', "superseded", "five"),
        ("7.1 Barges: The earlier erratum is withdrawn.", "withdrawn", "three"),
    ],
)
def test_a_lapsed_entry_stays_so_when_it_is_confirmed(tmp_path, later, code, hexes):
    first = 'Canal Fight Errata, May 2014\n\n7.1 Barges: Change "three hexes" to "two hexes".\n'
    bench = Bench(tmp_path, rules=RULES, errata=first)
    second = write(tmp_path, "later.txt", f"Canal Fight Errata, May 2015\n\n{later}\n")
    bench.archive.add(second, amends=["rules"])
    decide(bench, "confirm", *entries(bench))
    [row] = bench.built("errata").errata
    assert (row.code, bool(row.settled)) == (code, True)
    assert f"moves {hexes} hexes" in bench.archive.record("rules/7.1").in_force


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fix", "rules/7.33", "tern", "turn"], "Try: rules/7.3"),
        (["fix", "rules/7.3", "ter", "tur"], "lacks"),
        (["fix", "rules/7.3", "a", "the"], "--nth"),
        (["fix", "absent/1", "a", "b"], "no such work"),
        (["set", "rules/7.3", "--title", "Gates"], "use a fix"),
        (["set", "rules/7.3", "--kind", "chapter"], "kind"),
        (["accept", "fix-0"], "decide list"),
        (["erratum", "rules/7.3", "apply"], "not an erratum"),
        (["proofread", "rules", "--page", "1"], "by record"),
        (["undo", "rules"], "no decision"),
    ],
)
def test_a_wrong_request_says_why_and_writes_nothing(bench, arguments, cause):
    with pytest.raises(UsageError, match=cause):
        decide(bench, *arguments)
    assert not bench.path("rules").exists()


def test_a_build_names_the_line_of_a_mistake(bench):
    bench.path("rules").write_text(toml("fix", record="rules/7.3", quote="a", before="a"))
    built = run("-C", bench.root, "build", "--no-site")
    assert built.returncode == 1
    assert "fixes.toml:1: `after` is missing" in built.stderr
