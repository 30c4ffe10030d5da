"""A player's way through the site, on a phone's screen with touch."""

import csv
import json
import zipfile

import pytest
import sites
from playwright.sync_api import expect


@pytest.fixture
def site(large_site):
    return large_site


@pytest.fixture
def visit(tab, site):
    return lambda address: tab.goto(f"{site.as_uri()}/{address}")


def look_up(tab, number):
    tab.get_by_label("Paragraph").fill(number)
    tab.get_by_role("button", name="Show").tap()


def expect_shown(tab, name):
    expect(tab.locator("#_paragraph [data-record]").first).to_have_attribute("data-record", name)


def test_a_tap_in_the_look_up_opens_no_preview_and_its_back_is_the_browsers(tab, visit):
    visit("works/tales/lookup.html")
    look_up(tab, "21")
    for number in ("045", "046"):
        tab.locator("#_paragraph").get_by_role("link", name=number).tap()
        expect_shown(tab, f"tales/{number}")
        expect(tab.get_by_role("dialog")).to_be_hidden()
    length = tab.evaluate("history.length")
    tab.get_by_role("button", name="Back").tap()
    expect_shown(tab, "tales/045")
    tab.locator("#_paragraph").get_by_text("burnt").tap()
    expect(tab.get_by_role("dialog")).to_be_visible()
    tab.go_back()
    expect_shown(tab, "tales/021")
    expect(tab.get_by_role("dialog")).to_be_hidden()
    assert tab.evaluate("history.length") == length


def test_going_back_along_a_trail_that_came_in_a_link_stays_in_the_look_up(tab, visit):
    visit("works/tales/lookup.html?p=021&p=045&p=046")
    length = tab.evaluate("history.length")
    tab.get_by_role("button", name="Back").tap()
    expect_shown(tab, "tales/045")
    tab.locator(".rb-trail").get_by_role("link", name="021").tap()
    expect_shown(tab, "tales/021")
    assert tab.evaluate("history.length") == length


def test_the_look_up_takes_a_number_as_it_is_typed_and_from_the_rest_of_the_box(tab, visit):
    visit("works/events/lookup.html")
    for typed, name in {
        "21.": "events/e021",
        "r341": "marsh/r341",
        "4.2.": "marsh/4.2",
        "(341)": "marsh/r341",
    }.items():
        look_up(tab, typed)
        expect_shown(tab, name)
    for typed in ("2.1", "r21"):
        look_up(tab, typed)
        expect(tab.locator("#_paragraph")).to_contain_text(f"There is no paragraph {typed} ")


def test_the_home_page_says_what_each_book_is_and_which_to_open_first(tab, visit):
    visit("index.html")
    books = tab.locator(".rb-cards > li", has_text="Marsh Events").locator("li")
    expect(books).to_have_text(
        [
            "Marsh Start here Rulebook, 1984. 2 numbered rules, 2 tables, 1 erratum.",
            "Marsh Events Paragraph booklet. 8 paragraphs, to look up one at a time in play.",
            "Marsh Errata Errata. 8 entries; those on a rule also stand beside it.",
        ]
    )
    expect(tab.get_by_role("button", name="Save")).to_have_count(0)  # a folder needs no saving
    books.get_by_role("link", name="Marsh Events").tap()
    expect(tab.get_by_label("Paragraph")).to_be_visible()
    assert "bittern" not in tab.content()


def test_the_chosen_view_outlasts_a_search_and_a_visit_to_the_errata(tab, visit):
    rule = tab.locator('[data-record="rules/1.1"]')
    visit("works/rules/index.html")
    tab.get_by_role("link", name="As printed").tap()
    tab.locator("#rb-query").fill("1.1")
    tab.locator("#rb-query").press("Enter")
    tab.locator('a[data-result="rules/1.1"]').tap()
    expect(rule).to_contain_text("three hexs")
    tab.locator('[data-erratum="sheet/barges"]').get_by_role("link", name="Weir Errata").tap()
    tab.locator("#barges").get_by_role("link", name="1.1").tap()
    tab.get_by_role("link", name="Go to it").tap()
    tab.wait_for_url("**/rules/index.html?view=printed#1.1")
    expect(rule).to_contain_text("three hexs")


def test_an_address_with_no_view_gives_the_rule_in_force_whatever_was_chosen(tab, visit):
    visit("works/sheet/index.html?view=printed")
    visit("works/rules/index.html#1.1")
    expect(tab.locator('[data-record="rules/1.1"]')).to_contain_text("two hexes")
    assert tab.evaluate("Rulebinder.chosenView()") == "in-force"


def test_a_sheet_offers_its_own_entries_and_indexes_its_counters_and_charts(tab, site):
    with sites.serving(site) as address:
        tab.goto(f"{address}/works/slip/index.html")
        tab.get_by_text("Downloads").tap()
        with tab.expect_download() as download:
            tab.get_by_role("link", name="The errata").tap()
        rows = list(csv.DictReader(download.value.path().read_text("utf-8").splitlines()))
    assert [row["work"] for row in rows] == ["slip"] * 8
    index = tab.locator(".rb-errata-index")
    expect(index.locator("dt")).to_have_text(["Rules", "Counters", "Charts"])
    expect(index.locator("dd").last).to_have_text("Tide Table")
    index.get_by_role("link", name="Pike").tap()
    expect(tab.locator(":target")).to_contain_text("It has two steps.")


def test_no_empty_file_is_offered(tab, visit):
    visit("games/bare/index.html")
    names = tab.locator("a[download]").evaluate_all("links => links.map((a) => a.download)")
    assert names == ["records.csv", "rules.jsonl", "bare.zip", "bare.pdf", "bare.md", "bare.json"]


def test_a_games_zip_has_its_figures(tab, site):
    with sites.serving(site) as address:
        tab.goto(f"{address}/games/weir/index.html")
        with tab.expect_download() as download:
            tab.get_by_role("link", name="Everything").tap()
        with zipfile.ZipFile(download.value.path()) as archive:
            assert archive.read("weir/figures/rules/sketch.webp") == sites.picture()
            resources = json.loads(archive.read("weir/datapackage.json"))["resources"]
    assert "figures/rules/sketch.webp" in [each["path"] for each in resources]


def test_what_an_editor_did_is_told_in_a_players_words(tab, visit):
    visit("works/marsh/index.html")
    expect(tab.locator('[id="4.3"] .rb-reason')).to_have_text(
        "Checked: it changes no wording. It only explains. "
        "(Decision: model-labelled, 5 January 2026)"
    )
    expect(tab.locator('[id="4.3"] .rb-backlinks')).to_have_text("Referred to by Table in 4.2")
    tab.get_by_role("link", name="Provenance").tap()
    expect(tab.locator(".rb-findings li")).to_have_text(
        "The number, heading or place of 4.2 was corrected. Torn. (Decision: Ann, 5 January 2026)"
    )


@pytest.mark.parametrize(
    ("name", "author", "title", "year"),
    [
        ("rules/fix-slow", "Rulebinder", "1.2 Punts (proposed): for ‘slow’ read ‘low’", "1990"),
        ("tales/fix-brunt", "The transcriber", "045: for ‘brunt’ read ‘burnt’", "n.d."),
    ],
)
def test_a_fix_is_cited_with_an_author_and_a_year(tab, visit, site, name, author, title, year):
    book, fix = name.split("/")
    visit(f"works/{book}/provenance.html")
    tab.locator(f"#{fix} .rb-cite").tap()
    tab.get_by_role("button", name="BibTeX").tap()
    entry = tab.locator(".rb-citation").text_content()
    assert f"author = {{{{{author}}}}},\n  title = {{{{Misprint in {title}}}}}," in entry
    assert f"year = {{{year}}}" in entry
    assert entry == sites.output(site, "cite", name, "--format", "bibtex").rstrip()
