"""A player's way through the site, on a phone's screen with touch."""

import csv
import json
import zipfile

import pytest
import sites
from playwright.sync_api import expect
from records import record, work

from rulebinder.model.document import Restructuring
from rulebinder.model.erratum import Counter, Signature
from rulebinder.references import link


def documents():
    """The invented archive, and a game with lettered paragraphs and an editor's decisions."""
    grid = [["Die", "Catch"], ["1", "Eel"]]
    rules = work(
        record("r341", "The ferry leaves at dusk.", kind="paragraph"),
        record("4.2", "Roll for the catch.", "Nets"),
        record("outer", under="4.2", rows=grid),
        record("inner", under="outer", rows=[["Die", "Catch"], ["2", "See rule 4.3"]]),
        record("4.3", "Eels wriggle.", "Eels"),
        id="marsh",
        title="Marsh",
        game="marsh",
        kind="rulebook",
        date="1984",
    )
    rules.restructurings = [
        Restructuring(record="marsh/4.2", action="set", by="Ann", when="2026-01-05", reason="Torn.")
    ]
    events = work(
        *(record(f"e{nth:03}", "Reeds.", kind="paragraph") for nth in range(1, 8)),
        record("e021", "A bittern booms.", kind="paragraph"),
        id="events",
        title="Marsh Events",
        game="marsh",
        kind="paragraph-booklet",
        companions=["marsh"],
    )
    signed = Signature(by="model-labelled", when="2026-01-05", why="It only explains.")
    decided = {"number": "4.3", "target": "marsh/4.3", "status": "attached", "settled": signed}
    pike = Counter(unit="Pike", change="It has two steps.")
    records, errata = sites.entries(
        "slip",
        *((f"n{nth}", "Nets tear.", {"number": f"9.{nth}"}) for nth in range(5)),
        ("eels", "Eels are slow.", decided),
        ("pike", "Pike: It has two steps.", {"counter": pike, "about": "counter"}),
        ("tide", "The last row is wrong.", {"number": "Tide Table", "about": "chart"}),
    )
    slip = work(
        *records, id="slip", title="Marsh Errata", game="marsh", amends=["marsh"], errata=errata
    )
    slip.work.kind = "errata"
    link([rules, events, slip])
    bare = work(record("1.1", "Row."), id="bare")
    return [*sites.documents().values(), rules, events, slip, bare]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return sites.published(tmp_path_factory.mktemp("table"), documents())


@pytest.fixture
def visit(phone, site):
    return lambda address: phone.goto(f"{site.as_uri()}/{address}")


def look_up(phone, number):
    phone.get_by_label("Paragraph").fill(number)
    phone.get_by_role("button", name="Show").tap()


def expect_shown(phone, name):
    expect(phone.locator("#_paragraph [data-record]").first).to_have_attribute("data-record", name)


def test_a_tap_in_the_look_up_opens_no_preview_and_its_back_is_the_browsers(phone, visit):
    visit("works/tales/lookup.html")
    look_up(phone, "21")
    for number in ("045", "046"):
        phone.locator("#_paragraph").get_by_role("link", name=number).tap()
        expect_shown(phone, f"tales/{number}")
        expect(phone.get_by_role("dialog")).to_be_hidden()
    length = phone.evaluate("history.length")
    phone.get_by_role("button", name="Back").tap()
    expect_shown(phone, "tales/045")
    phone.locator("#_paragraph").get_by_text("burnt").tap()
    expect(phone.get_by_role("dialog")).to_be_visible()
    phone.go_back()
    expect_shown(phone, "tales/021")
    expect(phone.get_by_role("dialog")).to_be_hidden()
    assert phone.evaluate("history.length") == length


def test_going_back_along_a_trail_that_came_in_a_link_stays_in_the_look_up(phone, visit):
    visit("works/tales/lookup.html?p=021&p=045&p=046")
    length = phone.evaluate("history.length")
    phone.get_by_role("button", name="Back").tap()
    expect_shown(phone, "tales/045")
    phone.locator(".rb-trail").get_by_role("link", name="021").tap()
    expect_shown(phone, "tales/021")
    assert phone.evaluate("history.length") == length


def test_the_look_up_takes_a_number_as_it_is_typed_and_from_the_rest_of_the_box(phone, visit):
    visit("works/events/lookup.html")
    for typed, name in {
        "21.": "events/e021",
        "r341": "marsh/r341",
        "(E 21)": "events/e021",
        "341": "marsh/r341",
        "4.2.": "marsh/4.2",
    }.items():
        look_up(phone, typed)
        expect_shown(phone, name)
    for typed in ("2.1", "r21", "."):
        look_up(phone, typed)
        expect(phone.locator("#_paragraph")).to_contain_text(f"There is no paragraph {typed} ")


def test_the_home_page_says_what_each_book_is_and_which_to_open_first(phone, visit):
    visit("index.html")
    books = phone.locator(".rb-cards > li", has_text="Marsh Events").locator("li")
    expect(books).to_have_text(
        [
            "Marsh Start here Rulebook, 1984. 2 numbered rules, 2 tables, 1 erratum.",
            "Marsh Events Paragraph booklet. 8 paragraphs, to look up one at a time in play.",
            "Marsh Errata Errata. 8 entries; those on a rule also stand beside it.",
        ]
    )
    expect(phone.get_by_role("button", name="Save")).to_have_count(0)  # a folder needs no saving
    books.get_by_role("link", name="Marsh Events").tap()
    expect(phone.get_by_label("Paragraph")).to_be_visible()
    assert "bittern" not in phone.content()


def test_the_chosen_view_outlasts_a_search_and_a_visit_to_the_errata(phone, visit):
    rule = phone.locator('[data-record="rules/1.1"]')
    visit("works/rules/index.html")
    phone.get_by_role("link", name="As printed").tap()
    phone.locator("#rb-query").fill("1.1")
    phone.locator("#rb-query").press("Enter")
    phone.locator('a[data-result="rules/1.1"]').tap()
    expect(rule).to_contain_text("three hexs")
    phone.locator('[data-erratum="sheet/barges"]').get_by_role("link", name="Weir Errata").tap()
    phone.locator("#barges").get_by_role("link", name="1.1").tap()
    phone.get_by_role("link", name="Go to it").tap()
    phone.wait_for_url("**/rules/index.html?view=printed#1.1")
    expect(rule).to_contain_text("three hexs")


def test_an_address_with_no_view_gives_the_rule_in_force_whatever_was_chosen(phone, visit):
    visit("works/sheet/index.html?view=printed")
    visit("works/rules/index.html#1.1")
    expect(phone.locator('[data-record="rules/1.1"]')).to_contain_text("two hexes")
    visit("index.html")
    phone.get_by_role("link", name="The Weir").tap()
    phone.wait_for_url("**/rules/index.html")


def test_a_sheet_offers_its_own_entries_and_indexes_its_counters_and_charts(phone, site):
    with sites.serving(site) as address:
        phone.goto(f"{address}/works/slip/index.html")
        phone.get_by_text("Downloads").tap()
        with phone.expect_download() as download:
            phone.get_by_role("link", name="The errata").tap()
        rows = list(csv.DictReader(download.value.path().read_text("utf-8").splitlines()))
    assert [row["work"] for row in rows] == ["slip"] * 8
    index = phone.locator(".rb-errata-index")
    expect(index.locator("dt")).to_have_text(["Rules", "Counters", "Charts"])
    expect(index.locator("dd").last).to_have_text("Tide Table")
    index.get_by_role("link", name="Pike").tap()
    expect(phone.locator(":target")).to_contain_text("It has two steps.")


def test_no_empty_file_is_offered(phone, visit):
    visit("games/bare/index.html")
    names = phone.locator("a[download]").evaluate_all("links => links.map((a) => a.download)")
    assert names == ["records.csv", "rules.jsonl", "bare.zip", "bare.md", "bare.json"]


def test_a_games_zip_has_its_figures(phone, site):
    with sites.serving(site) as address:
        phone.goto(f"{address}/games/weir/index.html")
        with phone.expect_download() as download:
            phone.get_by_role("link", name="Everything").tap()
        with zipfile.ZipFile(download.value.path()) as archive:
            assert archive.read("weir/figures/rules/sketch.webp") == sites.picture()
            resources = json.loads(archive.read("weir/datapackage.json"))["resources"]
    assert "figures/rules/sketch.webp" in [each["path"] for each in resources]


def test_what_an_editor_did_is_told_in_a_players_words(phone, visit):
    visit("works/marsh/index.html")
    expect(phone.locator('[id="4.3"] .rb-reason')).to_have_text(
        "Checked: it changes no wording. It only explains. "
        "(Decision: model-labelled, 5 January 2026)"
    )
    expect(phone.locator('[id="4.3"] .rb-backlinks')).to_have_text("Referred to by Table in 4.2")
    phone.get_by_role("link", name="Provenance").tap()
    expect(phone.locator(".rb-findings li")).to_have_text(
        "The number, heading or place of 4.2 was corrected. Torn. (Decision: Ann, 5 January 2026)"
    )


@pytest.mark.parametrize(
    ("name", "author", "title", "year"),
    [
        ("rules/fix-hexs", "Rulebinder", "1.1 Barges: for ‘hexs’ read ‘hexes’", "1990"),
        ("rules/fix-slow", "Rulebinder", "1.2 Punts (proposed): for ‘slow’ read ‘low’", "1990"),
        ("tales/fix-brunt", "The transcriber", "045: for ‘brunt’ read ‘burnt’", "n.d."),
    ],
)
def test_a_fix_is_cited_with_an_author_and_a_year(phone, visit, site, name, author, title, year):
    book, fix = name.split("/")
    visit(f"works/{book}/provenance.html")
    phone.locator(f"#{fix} .rb-cite").tap()
    phone.get_by_role("button", name="BibTeX").tap()
    entry = phone.locator(".rb-citation").text_content()
    assert f"author = {{{{{author}}}}},\n  title = {{{{Misprint in {title}}}}}," in entry
    assert f"year = {{{year}}}" in entry
    assert entry == sites.output(site, "cite", name, "--format", "bibtex").rstrip()
