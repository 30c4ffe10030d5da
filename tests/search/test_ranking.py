import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from records import record, work
from searching import FIRST, games, search
from typer.testing import CliRunner

import rulebinder
from rulebinder.cli import app

GAMES = games()


def found(query):
    return [result.record for result in search(GAMES, query)]


@pytest.mark.parametrize(("query", "first"), FIRST)
def test_the_right_record_comes_first(query, first):
    assert found(query)[0] == first


@pytest.mark.parametrize("query", ["", "  ", "?!", "7.11", "K8", "31/214/7", "ferry", "zeppelin"])
def test_numbers_are_never_approximate_and_replaced_wording_is_gone(query):
    assert found(query) == []


def test_a_designation_stays_whole_and_running_heads_stay_out():
    assert found("31/214/6") == ["ford/7.10"]
    assert found("stacking") == ["ford/7.1"]


def test_errata_follow_the_rule_that_a_number_names():
    assert found("6.3")[2:] == ["ford/fix"]


def test_a_number_is_sure_and_scores_fall_with_the_rank():
    assert search(GAMES, "4.2")[0].score == 1
    scores = [result.score for result in search(GAMES, "forage oats")]
    assert scores == sorted(scores, reverse=True)
    assert 1 > scores[0] > 0.5 > search(GAMES, "oats zeppelin submarine")[0].score


@pytest.mark.parametrize(
    ("query", "marked"),
    [("k7", ["K-7"]), ("wgaon", ["wagon"]), ("machinegun", ["machine", "gun"])],
)
def test_the_excerpt_marks_what_matched(query, marked):
    result = search(GAMES, query)[0]
    assert [result.excerpt[start:end] for start, end in result.highlights] == marked


@settings(max_examples=50)
@example('NEAR("a" b*) OR {text}: ^-"\0')
@given(st.text(max_size=30) | st.text("ﬁ½-'’.́ sl1İⅣ\"", max_size=12))
def test_any_query_is_answered(query):
    assert len(search(GAMES, query, limit=3)) <= 3


def test_the_command_prints_text_or_json(tmp_path):
    (tmp_path / "raid.md").write_text(
        "# Raid\n\n## 1.0 Boats\n\nRow.\n\n## 2.0 Mines\n\nBoats sink."
    )
    archive = rulebinder.Archive(tmp_path / "archive")
    archive.add(tmp_path / "raid.md")
    archive.build(site=False)

    def run(*arguments):
        return CliRunner().invoke(app, ["-C", str(archive.path), "search", *arguments])

    assert run("boats", "sink").stdout.splitlines()[:2] == [
        "raid/2.0  2.0 Mines  (rule, Raid)",
        "Boats sink.",
    ]
    assert [r["record"] for r in json.loads(run("boat", "--json").stdout)] == [
        "raid/1.0",
        "raid/2.0",
    ]
    assert run("boat", "--kind", "table", "--json").stdout == "[]\n"
    assert run("boat", "--work", "novel").exception.cause == "the corpus has no such work"
    assert run("boat", "--kind", "novel").exit_code == 2


def test_the_word_itself_outranks_a_guess_in_another_game():
    town = work(record("1.1", f"The road to Liège is long. {'Rain falls. ' * 20}"), id="town")
    others = (record(f"2.{n}", "Stand up.") for n in range(2, 5))
    field = work(record("2.1", "Lie prone."), *others, id="field")
    assert search([field, town, *GAMES], "liege")[0].record == "town/1.1"
