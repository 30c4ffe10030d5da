import json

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
    assert len(bench.desk.decisions("rules").fix) == 1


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
    path = bench.desk.path("errata")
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
    assert not bench.desk.path("rules").exists()


def test_a_build_names_the_line_of_a_mistake(bench):
    bench.desk.path("rules").write_text(toml("fix", record="rules/7.3", quote="a", before="a"))
    built = run("-C", bench.root, "build", "--no-site")
    assert built.returncode == 1
    assert "fixes.toml:1: `after` is missing" in built.stderr
