import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from records import record, work
from searching import FIRST, MARKUP, firsts, games, results, search, settled, write_site

from rulebinder.search import site as site_index
from rulebinder.search import words
from rulebinder.search.query import parse_query

GAMES = games()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"), GAMES)


@pytest.fixture(scope="module")
def large_site(tmp_path_factory):
    """Only a few of its games fit in one search, and the others have its words apart."""
    rules = [record("1.1", "A torch lights a meadow."), record("1.2", "Mules eat oats.")]
    others = [work(*rules, id=f"other-{nth}") for nth in range(9)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site_index, "MOST_BYTES", 3000)
        patch.setattr(site_index, "_PART_BYTES", 400)
        return write_site(tmp_path_factory.mktemp("large"), [*others, *GAMES])


def test_the_right_record_comes_first_with_the_terminals_excerpt(page, site):
    results(page, site)
    expected = [(q, first, search(GAMES, q, limit=1)[0].excerpt) for q, first in FIRST]
    assert firsts(page, FIRST) == expected


def test_the_browser_and_the_terminal_read_a_query_alike(page, site):
    results(page, site)
    pieces = [*"aeisdnglqK0179ßéÖœİﬁ½Ⅳ-–'’./ _(\u0301ж", "ing", "ies", "eaux", "qu'", '"', " we "]

    @settings(max_examples=60)
    @given(st.lists(st.sampled_from(pieces), max_size=30).map("".join))
    def agree(text):
        script = """text => { const { terms, tellingTerms, numberKey } = RulebinderSearch.words;
            return [terms(text), tellingTerms(text), numberKey(text),
                Object.values(RulebinderSearch.parseQuery(text))] }"""
        expected = [words.terms(text), words.telling_terms(text), words.number_key(text)]
        assert page.evaluate(script, text) == [*expected, list(parse_query(text)[1:])]

    agree()


def test_a_search_in_one_game_loads_only_its_shard_and_nothing_from_outside(page, site):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    assert results(page, site, q="21", game="ford") == ["ford/7.10"]
    assert [url for url in requests if "/games/" in url] == [f"{site}/search/games/ford.js"]
    assert all(url.startswith(site) for url in requests)


def test_filters_change_the_results_and_the_address(page, site):
    assert len(results(page, site, q="supply")) == 2
    page.select_option("select[name=kind]", "erratum")
    assert settled(page) == ["ford/fix"]
    assert page.url.endswith("?q=supply&kind=erratum")
    assert results(page, site, q="supply", game="absent") == []


def test_markup_in_a_query_or_a_source_stays_text(page, site):
    assert results(page, site, q=MARKUP)[0] == "ford/9.1"
    expect(page.locator(".rb-hit-excerpt").first).to_have_text(MARKUP)
    expect(page.get_by_role("status")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0


def test_arrow_keys_walk_the_results(page, site):
    results(page, site)
    page.keyboard.type("6.3 supply")
    expect(page.locator("mark").first).to_have_text("Supply")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**/works/ford/index.html#6.3")


def test_the_header_suggests_as_one_types_and_loads_nothing_before(page, site):
    page.goto(f"{site}/works/ford/index.html")
    assert page.evaluate("typeof MiniSearch") == "undefined"
    box = page.get_by_role("combobox")
    box.press_sequentially("reinf")
    expect(page.get_by_role("option")).to_have_attribute("data-suggestion", "ford/7.10")
    box.press("ArrowDown")
    box.press("Enter")
    page.wait_for_url("**/index.html#7.10")
    expect(page.get_by_role("listbox")).to_be_hidden()
    box.press("Enter")
    page.wait_for_url("**/search.html?q=reinf&game=ford")


def test_a_game_that_cannot_be_loaded_is_named_and_comes_when_the_network_returns(page, site):
    page.route("**/games/quest.js", lambda route: route.abort())
    assert results(page, site, q="21") == ["ford/7.10"]
    expect(page.get_by_role("status")).to_contain_text("Not loaded: The Quest")
    page.unroute("**/games/quest.js")
    page.evaluate("dispatchEvent(new Event('online'))")
    assert settled(page)[0] == "quest/021-new"
    expect(page.get_by_role("button", name="Try again")).to_be_hidden()


def test_an_engine_that_cannot_be_loaded_is_fetched_again(page, site):
    page.route("**/engine.js", lambda route: route.abort())
    page.goto(f"{site}/search.html?q=21")
    expect(page.get_by_role("status")).to_contain_text("could not be loaded")
    page.unroute("**/engine.js")
    page.route("**/engine.js", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Try again").click()
    assert settled(page)[0] == "quest/021-new"


def test_a_large_archive_loads_only_the_likeliest_games(page, large_site):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    assert results(page, large_site, q="meadow oats")[0] == "camp/2.1"
    loaded = sum("/games/" in url for url in requests)
    assert loaded < 6
    expect(page.get_by_role("status")).to_contain_text(f"likeliest {loaded} of 12 games")
    assert [found[:2] for found in firsts(page, FIRST)] == FIRST


def test_the_rest_of_a_large_archive_is_searched_on_request_or_offline(page, large_site):
    assert len(results(page, large_site, q="torch")) < 9
    widen = page.get_by_role("button", name="Search more games")
    while widen.is_visible():
        widen.click()
        found = settled(page)
    assert len(found) == 9
    page.route("**/directory/*", lambda route: route.abort())
    assert results(page, large_site, q="torch") == found
