"""A correction that is not applied is told wherever its rule is read."""

import json
import sqlite3
from contextlib import closing

import pytest
import sites
from playwright.sync_api import expect
from records import record, work
from sites import everything, holding, output

from rulebinder import Archive
from rulebinder.export.cautions import DELETED, HELD
from rulebinder.model.erratum import Signature, WordChange
from rulebinder.references import link

SIGNED = Signature(by="", when="2026-01-05", why="Only by consent.")


def held(change, **fields):
    return {"target": change.record, "status": "held", "changes": [change], **fields}


def documents():
    tolls = [["Die", "Toll"], ["1-3", "five"], ["4-6", "nine"]]
    rules = work(
        record("1.0", title="Sailing", kind="section"),
        record("1.1", "A sloop carries two crates.", "Sloops", "1.0", held_errata=["sheet/sloop"]),
        record("1.2", "A ketch tows as a sloop (see 1.1) and pays (see 1.3).", "Ketches", "1.0"),
        record("1.3", "Pay at the harbour.", "Harbours", "1.0"),
        record("tolls", title="Toll Table", under="1.3", rows=tolls, held_errata=["sheet/toll"]),
        record("1.4", "A gale lasts a turn.", "Gales", "1.0"),
        id="rules",
        game="sound",
    )
    crates = WordChange(record="rules/1.1", before="two", after="=3")
    toll = WordChange(
        record="rules/tolls", field="table", row=1, column=1, before="five", after="six"
    )
    gale = {"target": "rules/1.4"}
    records, errata = sites.entries(
        "sheet",
        ("sloop", "Sloops are roomier.", held(crates, settled=SIGNED)),
        ("toll", "The toll rose.", held(toll, about="chart")),
        ("long", "Gales last a week.", {**gale, "status": "applied", "code": "superseded"}),
        ("calm", "Gales never blow.", {**gale, "status": "attached", "code": "withdrawn"}),
        ("card", "It shows a mermaid.", {"number": "12", "about": "card"}),
        ("reef", "The reef is missing.", {"about": "map"}),
        ("lost", "Whales dive.", {"number": "9.9"}),
    )
    records[4].number = "12"
    sheet = work(*records, id="sheet", title="Sound Errata", game="sound", errata=errata)
    sheet.work.amends = ["rules"]
    link([rules, sheet])
    return rules, sheet


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return sites.published(tmp_path_factory.mktemp("sound"), documents())


def assert_above(caution, words):
    expect(caution).to_be_visible()
    box = caution.bounding_box()
    assert box["y"] + box["height"] <= words.bounding_box()["y"] + 1


@pytest.mark.parametrize("media", ["screen", "print"])
def test_a_rule_or_table_says_so_above_its_words(page, visit, media):
    page.emulate_media(media=media)
    visit("works/rules/index.html")
    expect(page.locator(".rb-caution")).to_have_count(2)
    for name in ("1.1", "tolls"):
        words = page.locator(f'[data-record="rules/{name}"]')
        assert_above(page.locator(f'[id="{name}"] > .rb-caution'), words)
    expect(page.locator('[id="1.1"]')).to_contain_text(
        "Checked, and left unapplied. Only by consent. (Decision: 5 January 2026)"
    )


@pytest.mark.parametrize(("number", "words"), [("1.1", "two crates"), ("1.3", "nine")])
def test_a_preview_says_so_on_a_phone(phone, site, number, words):
    phone.goto(f"{site.as_uri()}/works/rules/index.html")
    phone.locator('[data-record="rules/1.2"]').get_by_role("link", name=number).tap()
    panel = phone.get_by_role("dialog")
    assert_above(panel.locator(".rb-caution"), panel.get_by_text(words))


@pytest.mark.parametrize(
    ("query", "name", "caution"),
    [
        ("1.1", "rules/1.1", HELD),
        ("sailing", "rules/1.0", HELD),  # a bare heading, which quotes its first rule
        ("1.3", "rules/1.3", HELD),
        ("toll table", "rules/tolls", HELD),
        ("1.2", "rules/1.2", None),
        ("week", "sheet/long", "This entry has been superseded, so do not go by its wording."),
    ],
)
def test_a_search_result_says_so(page, visit, site, query, name, caution):
    visit(f"search.html?q={query}")
    result = page.locator(f'a[data-result="{name}"]')
    expect(result).to_be_visible()
    expect(result.locator(".rb-hit-caution")).to_have_text([caution] if caution else [])
    first = Archive(site.parent).search(query)[0]
    assert (first.record, first.caution) == (name, caution)
    assert ("\n! " in output(site, "search", query, "--limit", "1")) == bool(caution)


def test_show_and_the_api_say_so(site):
    shown = output(site, "show", "rules/1.3")
    assert shown.index(f"! {HELD} See sheet/toll.") < shown.index("1-3\tfive")
    assert "The toll rose." in shown
    assert HELD not in output(site, "show", "rules/1.2")
    assert "sheet/long: superseded, not in force" in output(site, "show", "rules/1.4")
    archive = Archive(site.parent)
    found = {
        n: [e.record for e in archive.held_errata(f"rules/{n}")] for n in ("1.1", "1.2", "1.3")
    }
    assert found == {"1.1": ["sheet/sloop"], "1.2": [], "1.3": ["sheet/toll"]}


def test_the_exports_say_so(site):
    corpus, archive = site.parent / "corpus", Archive(site.parent)
    markdown = (corpus / "markdown/rules.md").read_text("utf-8")
    assert f"Sloops\n\n> **{HELD}** See sheet/sloop.\n\nA sloop carries" in markdown
    lines = [json.loads(line) for line in (corpus / "rules.jsonl").read_text().splitlines()]
    cautioned = ["rules/1.1", "rules/1.3", "rules/tolls"]
    assert [line["id"] for line in lines if line["held_errata"]] == cautioned
    assert [line["id"] for line in lines if line["caution"]] == [
        *cautioned,
        "sheet/long",
        "sheet/calm",
    ]
    with closing(sqlite3.connect(corpus / "rules.sqlite")) as database:
        found = database.execute("SELECT held_errata FROM search WHERE search MATCH 'carries'")
        assert found.fetchall() == [('["sheet/sloop"]',)]
    assert set(archive.dataframe("die_rolls")["held_errata"]) == {'["sheet/toll"]'}
    assert HELD in (corpus / "datapackage.json").read_text()
    columns = ["wording", "before", "after", "settled_when"]
    assert archive.dataframe("errata")[columns].to_numpy().tolist()[:2] == [
        ["Sloops are roomier.", "two", "=3", "2026-01-05"],
        ["The toll rose.", "five", "six", ""],
    ]


def test_lapsed_entries_do_not_look_like_the_wording_in_force(page, visit):
    visit("works/rules/index.html")
    badges = page.locator('[id="1.4"] .rb-badge')
    expect(badges).to_have_text(["Superseded, not in force", "Withdrawn, not in force"])
    for words in page.locator('[id="1.4"] .rb-beside > .rb-words').all():
        expect(words).to_have_css("text-decoration-line", "line-through")
    visit("works/sheet/index.html")
    assert_above(page.locator("#calm .rb-caution"), page.locator('[data-record="sheet/calm"]'))


def test_a_sheet_counts_its_entries_and_its_game_lists_the_components(page, visit):
    visit("works/sheet/index.html")
    counts = "1 applied, 2 held, 1 needing no edit, 2 on components, 1 whose rule is not found"
    expect(page.locator(".rb-imprint")).to_contain_text(counts)
    expect(page.locator(".rb-imprint")).to_contain_text("1 of 7 entries")
    expect(page.locator(".rb-badge.rb-unplaced")).to_have_count(1)
    visit("games/sound/index.html")
    expect(page.locator("h3:has(+ .rb-components)")).to_have_text(["Cards", "Map", "Charts"])
    expect(page.locator(".rb-components .rb-words")).to_have_text(
        ["12 It shows a mermaid.", "The reef is missing.", "The toll rose."], use_inner_text=True
    )


def test_a_withheld_sheet_leaves_its_doubt_and_none_of_its_words(page, tmp_path):
    rules, sheet = documents()
    sheet.work.publish = False
    rules.records[-1] = rules.records[-1].model_copy(update=sites.amended("sheet/long", "A week."))
    site = sites.published(tmp_path, [rules, sheet])
    for words in ("sheet/", "roomier", "A week", "Only by consent", "Sound Errata"):
        assert holding(everything(site), words) == []
    page.goto((site / "works/rules/index.html").as_uri())
    for name in ("1.1", "1.4"):
        expect(page.locator(f'[id="{name}"] .rb-caution')).to_contain_text("is not published here")


def test_a_withheld_rulebook_is_not_quoted_by_an_entrys_changes(tmp_path):
    rules, sheet = documents()
    rules.work.publish = False
    files = everything(sites.published(tmp_path, [rules, sheet]))
    assert holding(files, '"five"') == holding(files, "rules/tolls") == []
    assert holding(files, "The toll rose.")


def test_a_search_result_says_that_its_rule_is_deleted(tmp_path):
    tugs = record("1.5", "A tug pulls a barge.", "Tugs", amended="")
    site = sites.published(tmp_path, [work(tugs, id="rules", game="sound")])
    [result] = Archive(site.parent).search("tugs")
    assert (result.record, result.caution) == ("rules/1.5", DELETED)
