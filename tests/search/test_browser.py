from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from searching import FIRST, MARKUP, games

from rulebinder.publish import search as searching
from rulebinder.publish.search import words

GAMES = games()
FORM = """<!doctype html><meta charset="utf-8"><form action="{up}search.html">
<input id="rb-query" type="search" name="q">{more}</form>"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    for document in GAMES:
        searching.write_game_index([document], root)
    searching.write_catalogue({d.work.game: d.work.title for d in GAMES}, root)

    def write(path, up, more, scripts):
        tags = "".join(f'<script defer src="{up}{script}"></script>' for script in scripts)
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(FORM.format(up=up, more=more) + tags)

    header = searching.HEADER_SCRIPTS
    write("search.html", "", '<div id="rb-search"></div>', header + searching.SCRIPTS)
    write(
        "works/ford/index.html", "../../", '<input type="hidden" name="game" value="ford">', header
    )
    return root.as_uri()


def results(page, site, **parameters):
    page.goto(f"{site}/search.html?{urlencode(parameters)}")
    return settled(page)


def settled(page):
    page.wait_for_selector('#rb-search[aria-busy="false"]')
    return page.eval_on_selector_all("a[data-result]", "all => all.map(a => a.dataset.result)")


def test_the_browser_ranks_and_quotes_as_the_terminal_does(page, site):
    results(page, site)
    for query, _ in [*FIRST, ("units supply", None), ("the", None), ("unit ret", None)]:
        page.locator("#rb-query").evaluate(
            "(box, query) => { box.value = query; box.form.requestSubmit() }", query
        )
        expected = searching.search(GAMES, query)
        assert settled(page) == [result.record for result in expected], query
        excerpts = page.locator(".rb-hit-excerpt").all_text_contents()
        assert excerpts == [result.excerpt for result in expected if result.excerpt], query


def test_both_tokenisers_agree(page, site):
    results(page, site)
    pieces = [*"aeisdnglqK0179ßéÖœİﬁ½Ⅳ-–'’./ _(\u0301ж", "ing", "ies", "eaux", "qu'"]

    @given(st.lists(st.sampled_from(pieces), max_size=30).map("".join))
    def agree(text):
        script = """text => { const { terms, tellingTerms, numberKey } = RulebinderSearch.words;
            return [terms(text), tellingTerms(text), numberKey(text)] }"""
        expected = [words.terms(text), words.telling_terms(text), words.number_key(text)]
        assert page.evaluate(script, text) == expected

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


def test_a_shard_that_cannot_be_loaded_is_named(page, site):
    page.route("**/games/quest.js", lambda route: route.abort())
    assert results(page, site, q="21") == ["ford/7.10"]
    expect(page.get_by_role("status")).to_contain_text("Not loaded: The Quest")
