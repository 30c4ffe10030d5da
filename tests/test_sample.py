"""The invented game that a fresh clone builds, from its scan to its site."""

import shutil

import pytest
from archives import CHECKOUT
from frictionless import validate
from inspecting import broken_links
from playwright.sync_api import expect

from rulebinder import Archive

RULES, BOOKLET, SHEET = (f"lantern-ford-{name}" for name in ("rules", "paragraphs", "errata"))


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    archive = Archive(tmp_path_factory.mktemp("sample"))
    for work in (RULES, BOOKLET, SHEET):
        shutil.copytree(CHECKOUT / "raw" / work, archive.path / "raw" / work)
    report = archive.build(jobs=2)
    assert (report.works, report.failures) == ([SHEET, BOOKLET, RULES], [])
    return archive


def test_the_site_has_no_broken_link_and_the_corpus_is_valid(sample):
    assert (sample.path / f"site/works/{RULES}/source.html").is_file()
    assert broken_links(sample.path / "site") == []
    assert validate(sample.path / "corpus/datapackage.json").flatten(["note"]) == []


def test_the_scan_gives_the_rules_that_were_typeset(sample):
    lines = (CHECKOUT / "tools/sample_rules.txt").read_text().splitlines()
    rules = [line[1:].replace("] ", "|", 1).split("|") for line in lines if line[0] == "["]
    assert len(rules) == 21
    for number, title, body in rules:
        record = sample.record(f"{RULES}/{number}")
        assert (record.title, record.printed.splitlines()[0]) == (title.rstrip("."), body)
    records = sample.document(RULES).records
    [chart] = [record.table for record in records if record.table]
    assert chart.header == ["Die", "1-2", "1-1", "2-1", "3-1"]
    assert chart.rows[5] == ["6", "DR", "DR", "DE", "DE"]
    assert [record.parent for record in records if record.kind == "figure"] == [f"{RULES}/4.2"]


def test_both_misprints_are_logged(sample):
    fixes = sample.dataframe("fixes").query("kind == 'misprint' and status == 'applied'")
    assert fixes[["record", "before", "after", "origin"]].to_numpy().tolist() == [
        [f"{BOOKLET}/002", "lantren", "lantern", "declared"],
        [f"{RULES}/5.2", "immediatly", "immediately", "automatic"],
    ]


def test_safe_errata_apply_and_the_others_wait_beside_their_rules(sample):
    errata = {e.number: (e.action, e.status) for e in sample.document(SHEET).errata}
    assert [errata[number] for number in ("4.2", "4.3", "4.4", "5.5", "6.1", "006")] == [
        ("replace_sentence", "applied"),
        ("note", "attached"),
        ("append", "applied"),
        ("replace_all", "applied"),
        ("replace_words", "held"),
        ("replace_words", "applied"),
    ]
    assert [e.number for e in sample.document(SHEET).errata if e.cut_off] == ["008"]
    assert sample.record(f"{BOOKLET}/008").amended is None
    assert list(sample.dataframe("counters").unit) == ["1st Lancers", "2nd Pickets"]


def test_references_cross_booklets_and_prefer_the_cut_out(sample):
    links = sample.dataframe("links")
    assert set(links.status) == {"resolved"}
    assert set(links.query("number == '009'").target) == {f"{BOOKLET}/009-cut-out"}
    assert list(links[links.record == f"{RULES}/7.1"].target) == [
        f"{BOOKLET}/{number}" for number in ("001", "004", "007")
    ]


def test_a_reader_searches_follows_a_reference_and_sees_the_rule_in_force(page, sample):
    page.goto((sample.path / "site/search.html").as_uri() + "?q=who+may+attack")
    page.locator("a[data-result]").first.click()
    page.locator(f'[data-record="{RULES}/5.1"]').get_by_role("link", name="4.2").first.click()
    expect(page.locator(":target")).to_have_id("4.2")
    expect(page.locator(":target")).to_contain_text("does not extend across the river")
