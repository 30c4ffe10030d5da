"""What a bot gets from the API, and through the Model Context Protocol."""

import asyncio
import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from mcp import Client, StdioServerParameters
from records import record, work
from searching import search

from rulebinder import Archive, RulebinderError, convert
from rulebinder.export.cautions import DELETED, HELD, UNCHECKED
from rulebinder.mcp import server
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.place import Place
from rulebinder.publish.record_text import described, find
from rulebinder.search.rule import whole_rule

SOURCES = {
    "rules": """# Canal Fight

## 1.0 Barges

Each side has four barges.

### 1.1 Speed

A barge moves three hexes.

### 1.2 Cargo

A barge carries two crates.

#### Example

The red barge loads coal.

### 1.3 Tugs

A tug pulls one barge.

## 2.0 Locks

Opening a lock takes a turn.
""",
    "sheet": """# Canal Fight Errata

1.1 (correction): Change "three hexes" to "two hexes".

1.2 (correction): Change "nine sacks" to "ten sacks".

1.3 (correction): Delete this rule.
""",
    "secret": """# Private Errata

2.0 (correction): Change "a turn" to "a fortnight".

1.2 (clarification): Marzipan counts as a crate.
""",
}


def withhold(archive, name):
    manifest = archive.path / "raw" / name / "work.toml"
    manifest.write_text("publish = false\n" + manifest.read_text())


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bot")
    archive = Archive(folder / "archive")
    for name, text in SOURCES.items():
        (folder / f"{name}.md").write_text(text)
        amends = ["rules"] * (name != "rules")
        archive.add(folder / f"{name}.md", game="canal", amends=amends, suggest=False)
    withhold(archive, "secret")
    assert archive.build(site=False, jobs=1).failures == []
    return archive


def test_a_result_names_its_numbered_rule_and_filters_hold(archive):
    first = archive.search("coal")[0]
    assert (first.number, first.rule, first.rule_number) == (None, "rules/1.2", "1.2")
    assert {result.work for result in archive.search("hexes", game="canal")} == {"rules", "sheet"}
    for filters in ({"work": "sheet"}, {"kind": "erratum"}):
        [entry] = archive.search("hexes", **filters)
        assert (entry.work, entry.rule) == ("sheet", "rules/1.1")


def test_a_rule_comes_whole_with_its_errata_and_doubts(archive):
    rule = archive.rule("rules/1.0")
    assert rule.text.split("\n\n") == [
        "1.0 Barges\nEach side has four barges.",
        "1.1 Speed\nA barge moves two hexes.",
        f"1.2 Cargo\n! {HELD}\n"
        '! Canal Fight Errata: 1.2 (correction): Change "nine sacks" to "ten sacks".\n'
        "A barge carries two crates.\n"
        "+ Private Errata: 1.2 (clarification): Marzipan counts as a crate.",
        "Example\nThe red barge loads coal.",
        f"1.3 Tugs\n! {DELETED}",
    ]
    assert rule.doubts == [f"rules/1.2: {HELD}", f"rules/1.3: {DELETED}"]
    [held] = (each for each in rule.errata if each.standing == "held")
    assert (held.target, "ten sacks" in held.text, len(rule.errata)) == ("rules/1.2", True, 4)


def test_every_doubt_shows_in_a_result_and_in_the_rule():
    rows = [["Toll", "Cost"], ["Barge", "8"]]
    book = work(record("1.1", "Pay 3 coms.", rows=rows, unchecked=True, held_errata=["sheet/1"]))
    book.doubts = [Doubt(record="book/1.1", start=4, word="3", place=Place(file="scan.png"))]
    book.fixes = [
        Fix(record="book/1.1", start=6, before="coms", after="coins", reason="", status="proposed")
    ]
    doubts = [HELD, UNCHECKED, "May be misread or misprinted: “3”, “coms”."]
    assert search([book], "toll")[0].caution == " ".join(doubts)
    assert whole_rule(book.records[0], [book]).parts[0].doubts == doubts
    assert "! May be misread: “3”." in described([book], "book/1.1", "in-force")


def test_cites_and_compares(archive, tmp_path):
    assert "Errata applied: sheet/" in archive.cite("rules/1.1").text()
    (tmp_path / "later.md").write_text(SOURCES["rules"].replace("four", "five"))
    changes = archive.diff("rules", tmp_path / "later.md").changes
    [words] = (change.words for change in changes if change.new_number == "1.0")
    assert [run.text.strip() for run in words if run.kind != "same"] == ["four", "five"]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda a: a.search("barge", kind="rules"), "no such kind"),
        (lambda a: a.search("barge", work="rulez"), "no such work"),
        (lambda a: a.search("barge", game="river"), "no such game"),
        (lambda a: a.search("barge", limit=-1), "negative"),
        (lambda a: a.add("x.md", kind="novel"), "no kind of work"),
        (lambda a: a.add("x.md", language="ger"), "not a language code"),
        (lambda a: convert("x.md", language="xyz"), "not a language code"),
        (lambda a: a.show("rules/1.1", view="old"), "no such view"),
        (lambda a: a.rule("1.1"), "names a work and a record"),
        (lambda a: Archive(a.path, published_only=True).dataframe("records"), "withheld"),
    ],
)
def test_a_wrong_request_is_an_error(archive, ask, cause):
    with pytest.raises(RulebinderError, match=cause):
        ask(archive)


def test_search_follows_a_new_build_and_a_manifest_withholds_before_one(archive, tmp_path):
    copy = Archive(shutil.copytree(archive.path, tmp_path / "copy"))
    public = Archive(copy.path, published_only=True)
    assert public.search("1.1")[0].excerpt == "A barge moves two hexes."
    withhold(copy, "sheet")
    [result] = public.search("1.1")
    assert (result.excerpt, result.caution) == ("A barge moves three hexes.", HELD)
    assert public.held_errata("rules/1.2") == []
    assert copy.search("1.1")[0].excerpt == "A barge moves two hexes."
    shutil.rmtree(copy.path / "raw/sheet")
    copy.build(site=False, jobs=1)
    assert copy.search("1.1")[0].excerpt == "A barge moves three hexes."


def called(connection, *calls):
    async def talk():
        async with Client(connection) as client:
            tools = (await client.list_tools()).tools
            return tools, [await client.call_tool(name, given) for name, given in calls]

    # In a thread, because the browser's driver may have this one's event loop.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, talk()).result()


def test_the_command_serves_a_client(archive):
    arguments = ["-m", "rulebinder", "-C", str(archive.path), "mcp"]
    tools, (found, rule, errata, cited, wrong) = called(
        StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ)),
        ("search", {"query": "how many crates does a barge carry"}),
        ("rule", {"id": "rules/1.0"}),
        ("errata", {"id": "rules/1.2"}),
        ("cite", {"id": "rules/1.1", "format": "bibtex"}),
        ("rule", {"id": "rules/1.9"}),
    )
    read_only = {tool.name: tool.annotations.read_only_hint for tool in tools}
    assert read_only == dict.fromkeys(["search", "rule", "errata", "cite"], True)
    first = found.structured_content["result"][0]
    assert (first["record"], first["caution"]) == ("rules/1.2", HELD)
    assert f"! {HELD}\n! Canal Fight Errata" in rule.structured_content["text"]
    assert "Marzipan" not in rule.structured_content["text"]
    assert [each["standing"] for each in errata.structured_content["errata"]] == ["held"]
    assert cited.content[0].text.startswith("@incollection{rules:1.1")
    assert wrong.is_error
    assert "no record or fix has this id" in wrong.content[0].text


def test_the_server_shows_nothing_of_a_withheld_work(archive):
    assert archive.search("fortnight")[0].record == "rules/2.0"  # which also fills the cache
    entry = archive.search("marzipan")[0].record
    names = [record.id for d in archive.documents() for record in d.records if d.work.publish]
    calls = [("search", {"query": q}) for q in ("fortnight", "marzipan", "2.0", "lock crate")]
    calls += [(tool, {"id": name}) for tool in ("rule", "errata", "cite") for name in names]
    refused = [(tool, {"id": entry}) for tool in ("rule", "errata", "cite")]
    refused += [("search", {"query": "crate", "work": "secret"})]
    _, answers = called(server(archive.path), *calls, *refused)
    assert [answer.is_error for answer in answers] == [False] * len(calls) + [True] * len(refused)
    said = json.dumps([answer.model_dump(mode="json") for answer in answers[: len(calls)]]).lower()
    assert [
        word for word in ("fortnight", "marzipan", "secret", "private errata") if word in said
    ] == []
    errata = answers[calls.index(("errata", {"id": "rules/2.0"}))].structured_content
    assert errata == {"errata": [], "doubts": [f"rules/2.0: {HELD}"]}
    [lock] = answers[2].structured_content["result"]
    assert (lock["excerpt"], lock["caution"]) == ("Opening a lock takes a turn.", HELD)


def test_a_citation_says_that_a_correction_is_held(archive):
    assert HELD in archive.cite("rules/1.2").text()
    assert HELD not in archive.cite("rules/1.1").text()


@pytest.mark.parametrize(("asked", "number"), [("21", "e021"), ("1.9.144", "1.09.144")])
def test_a_number_is_found_as_a_player_says_it(asked, number):
    book = work(record("e021", "Row.", kind="paragraph"), record("1.09.144", "Sail."))
    assert find(book, f"{book.work.id}/{asked}").number == number
