from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reviewing import SIGNED, toml

from rulebinder.archive.editing.workspace import Workspace
from rulebinder.decisions import rewrite
from rulebinder.decisions.change import Change
from rulebinder.decisions.file import load_decisions, parse_decisions
from rulebinder.decisions.schema import Dismissal
from rulebinder.model.errors import SourceError

PATH = Path("fixes.toml")
BY_HAND = f'''# From the second printing.
format = 1

[[dismiss]]  # ask the designer
# a note inside
code   = "ragged-table"  # really
quote = """
[[fix]]
# not a comment"""
{SIGNED}
# The end.
'''
# Every key of format 1. No release may stop reading this.
FORMAT_1 = "format = 1\n" + "".join(
    [
        toml(
            "fix",
            record="a/1",
            quote="x y",
            occurrence="1 of 2",
            before="x",
            after="z",
            kind="misprint",
            verdict="reject",
            scope="like",
        ),
        toml(
            "fix",
            record="a/1",
            quote="x",
            before="",
            after="z",
            kind="misreading",
            field="table",
            row=0,
            column=1,
        ),
        toml("confirm", record="a/1", quote="x y", word="x", scope="like"),
        toml(
            "structure",
            action="split",
            record="a/1",
            quote="x",
            kind="rule",
            number="1",
            title="x",
            parent="",
            follows="a/2",
        ),
        toml("structure", action="table", record="a/1", quote="x", rows=[["x"]]),
        toml("erratum", record="a/1", quote="x", verdict="apply", target="a/2", old="x", new="y"),
        toml("proofread", file="a.pdf", page=1, words="0"),
        toml("proofread", record="a/1", through="a/2"),
        toml("dismiss", code="ragged-table", record="a/1", quote="x"),
    ]
)


def dismissal(why="Fine."):
    return Dismissal(code="ragged-table", by="An editor", when="2026-01-05", why=why)


def test_every_key_of_the_first_format_is_read_and_written_back():
    decisions = list(parse_decisions(FORMAT_1, PATH).in_order())
    again = parse_decisions(rewrite.appended("", decisions), PATH).in_order()
    assert len(decisions) == 9
    assert [d.model_dump() for d in again] == [d.model_dump() for d in decisions]


@given(st.text(), st.sampled_from(["\n", "\r\n"]))
def test_any_reason_is_stored_and_undoing_restores_the_file(why, newline):
    text = BY_HAND.replace("\n", newline)
    longer = rewrite.appended(text, [dismissal(why)])
    added = parse_decisions(longer, PATH).dismiss[-1]
    assert (added.why, added.line) == (why, 16)
    assert rewrite.without(longer, added.line) == text


def test_removing_a_decision_keeps_its_comments():
    kept = [line for line in rewrite.without(BY_HAND, 4).split("\n") if line]
    comments = ["# ask the designer", "# a note inside", "# really", "# The end."]
    assert kept == ["# From the second printing.", "format = 1", *comments]


@pytest.mark.parametrize(
    ("mistake", "line", "cause"),
    [
        (toml("fix", record="a/1", quote="x", before="x", after="y", verdict="yes"), 20, "verdict"),
        (toml("fix", record="a/1", quote="x", before="x", afterr="y", after="y"), 19, "afterr"),
        (toml("fix", record="a/1", quote="x", before="x"), 15, "`after` is missing"),
        (toml("fix", record="a/1", quote="x", before="q", after="y"), 15, "must hold"),
        (toml("structure", action="table", record="a/1", quote="x"), 15, "`rows`"),
        (toml("fixes", record="a/1"), 15, "not a known key"),
        ('[[fix]]\nquote = "open\n', 16, "not valid TOML"),
    ],
)
def test_a_mistake_is_reported_with_its_line(mistake, line, cause):
    with pytest.raises(SourceError) as raised:
        parse_decisions(BY_HAND.replace("[[fix]]", "words") + mistake, PATH)
    assert cause in str(raised.value)
    assert f"fixes.toml:{line}:" in str(raised.value) or f"line {line}," in str(raised.value)


def test_a_file_with_a_mistake_is_not_written_to(bench):
    path = bench.path("rules")
    path.write_text("[[fix]\n")
    with pytest.raises(SourceError, match="line 1"):
        bench.workspace.write("rules", Change([dismissal()]), checked=False)
    assert path.read_text() == "[[fix]\n"


def test_a_failed_write_leaves_the_file_whole(bench, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = bench.path("rules")
    path.write_text(BY_HAND)
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(SourceError, match="No space"):
        bench.workspace.write("rules", Change([dismissal()]), checked=False)
    assert path.read_text() == BY_HAND
    assert sorted(p.name for p in path.parent.iterdir()) == ["fixes.toml", "rules.txt", "work.toml"]


def test_editors_at_once_lose_no_decision(bench):
    def add(nth):
        Workspace(bench.workspace.folders).write(
            "rules", Change([dismissal(str(nth))]), checked=False
        )

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(12)))
    assert sorted(int(d.why) for d in load_decisions(bench.path("rules")).dismiss) == list(
        range(12)
    )
