"""What must hold on every page, wherever the site is opened."""

import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import lxml.html
import pytest
import sites
from archives import CHECKOUT, contents
from inspecting import AXE, broken_links, serious_faults
from playwright.sync_api import expect
from records import record, work
from sites import MARKUP

from rulebinder.publish.views import parts

EVERY_KIND = [
    "index.html",
    "search.html?q=barge",
    "games/weir/index.html",
    "games/weir/terms.html",
    "works/rules/index.html?view=changes#1.1",
    "works/rules/provenance.html",
    "works/rules/source.html",
    "works/tales/lookup.html?p=021&p=045",
    "works/tales/map.html",
    "works/tales/source.html",
    "works/orphan/index.html",
]


def test_no_link_or_anchor_is_broken(site):
    assert broken_links(site) == []


def test_a_broken_link_is_noticed(tmp_path):
    (tmp_path / "index.html").write_text('<a href="#a">a</a><img src="b.png"><a href="/c">c</a>')
    assert len(broken_links(tmp_path)) == 3


def test_each_record_reads_exactly_as_its_text(site):
    for name, document in sites.documents().items():
        page = lxml.html.parse(site / f"works/{name}/index.html")
        for each in document.records:
            (shown,) = page.xpath("//*[@data-record=$id]", id=each.id)
            cells = [cell for row in each.table.grid for cell in row] if each.table else []
            wanted = " ".join(filter(None, [each.number, each.title, each.in_force, *cells]))
            assert shown.text_content().split() == wanted.split()


def test_markup_in_a_source_or_a_title_stays_text(page, visit):
    for address in (
        "index.html",
        "games/fen/index.html",
        "works/orphan/index.html",
        "works/rules/provenance.html",
        "works/rules/index.html",
    ):
        visit(address)
        expect(page.locator("article")).to_contain_text(MARKUP)
        assert page.locator('img[src="x"]').count() == 0
    page.locator('[id="1.3"] .rb-tools').click()
    expect(page.get_by_role("dialog").locator("h2")).to_have_text(f"1.3 {MARKUP}")
    page.locator('[data-fix="rules/fix-slow"]').click()
    expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    visit(f"works/tales/lookup.html?p={MARKUP.split('&')[0]}&p=<b>")
    expect(page.locator("#_paragraph")).to_contain_text("no paragraph <b>")
    assert page.locator('img[src="x"]').count() == 0
    visit("works/orphan/index.html")
    assert page.title() == f"{MARKUP} · Rulebinder"


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (375, "dark")])
def test_every_kind_of_page_fits_the_screen_and_passes_axe(page, visit, width, scheme):
    if not AXE.is_file():
        pytest.skip("needs axe-core: run `npm ci`")
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    faults = []
    for address in EVERY_KIND:
        visit(address)
        if "view=" in address:
            page.locator('[id="1.1"] .rb-tools').click()
            expect(page.get_by_role("dialog")).to_be_visible()
        elif "?" in address:
            page.wait_for_selector("[data-result], [data-record]")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, address
        faults += [(address, *fault) for fault in serious_faults(page)]
    assert faults == []


def test_text_and_links_work_without_javascript(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site.as_uri()}/works/tales/index.html")
        page.locator('[data-record="tales/046"]').get_by_role("link", name="1.1").click()
        expect(page.locator(":target")).to_contain_text("moves two hexes")
        expect(page.get_by_role("link", name="As printed")).to_be_hidden()
        page.get_by_label("Source and citation of 1.1").click()
        expect(page.locator(".rb-box:target")).to_have_css("outline-style", "solid")


def test_under_a_sub_path_it_asks_nothing_outside_and_then_works_offline(browser, site, tmp_path):
    shutil.copytree(site, tmp_path / "club/rules")
    (tmp_path / "index.html").touch()
    with browser.new_context() as context:
        page, answers = context.new_page(), []
        context.on("requestfinished", lambda request: answers.append(request.url))
        context.on("requestfailed", lambda request: answers.append(request.url))
        with sites.serving(tmp_path) as address:
            root = f"{address}/club/rules/"
            page.goto(root)
            expect(page.locator("#_offline")).to_contain_text("saved", timeout=30_000)
        page.goto(f"{root}search.html?q=21")
        page.locator("a[data-result]").first.click()
        page.locator('[data-record="tales/046"]').get_by_role("link", name="1.1").hover()
        expect(page.get_by_role("dialog")).to_contain_text("moves two hexes")
        expect(page.locator(".rb-header")).to_have_css("position", "sticky")
        page.goto(f"{root}works/rules/source.html")
        expect(page.locator(".rb-leaf img")).to_have_js_property("naturalWidth", 612)
    assert len(answers) > 30
    assert [url for url in answers if not url.startswith((root, "data:"))] == []


def test_the_same_corpus_gives_the_same_bytes(site, tmp_path):
    """In another process, so with another order of sets."""
    script = "import pathlib, sites, sys; "
    script += "sites.published(pathlib.Path(sys.argv[1]), sites.documents().values())"
    subprocess.run([sys.executable, "-c", script, tmp_path], cwd=CHECKOUT / "tests", check=True)
    again, first = contents(tmp_path / "site"), contents(site)
    assert [name for name in first | again if first.get(name) != again.get(name)] == []


def test_a_work_page_weighs_no_more_among_60_books_than_among_five(page, tmp_path):
    def weights(count):
        """The size of every file that the browser loads for the page."""
        (folder := tmp_path / str(count)).mkdir()
        books = list(sites.documents().values())
        books += [work(record("1.1", "Row."), id=f"other-{n}") for n in range(count - len(books))]
        site = sites.published(folder, books)
        page.goto("about:blank")  # or the last site's lazy pictures may still be asked for
        loaded.clear()
        page.goto((site / "works/rules/index.html").as_uri(), wait_until="networkidle")
        files = (Path(url2pathname(urlsplit(url).path)) for url in loaded)
        files = (
            file for file in files if file.suffix != ".webp"
        )  # those load as they come in view
        return {file.relative_to(site).as_posix(): file.stat().st_size for file in files}

    loaded = []
    page.on("request", lambda request: loaded.append(request.url))
    few = weights(5)
    assert {"works/rules/index.html", "assets/scripts/site.js"} < set(few)
    assert weights(60) == few


def test_zensical_builds_the_same_pages(page, site, tmp_path):
    shutil.copytree(site.parent / "workshop", tmp_path / "project")
    build = [sys.executable, "-m", "zensical", "build"]
    subprocess.run(build, cwd=tmp_path / "project", check=True, capture_output=True)
    built = tmp_path / "project/built"
    assert broken_links(built) == []

    def text(root, path):
        return lxml.html.parse(root / path).find(".//article").text_content().split()

    for path in {urlsplit(address).path for address in EVERY_KIND}:
        assert text(built, path) == text(site, path), path
    page.goto(f"{built.as_uri()}/search.html?q=1.2")
    page.locator("a[data-result]").first.click()
    page.locator('[data-record="rules/1.2"]').get_by_role("link", name="1.1").hover()
    expect(page.get_by_role("dialog")).to_contain_text("moves two hexes")


def test_a_very_long_work_is_split_and_its_permalinks_hold(page, tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "LONGEST_PAGE", 1000)
    monkeypatch.setattr(parts, "PART", 600)
    split = sites.published(tmp_path, sites.documents().values())
    assert broken_links(split) == []
    page.goto(f"{split.as_uri()}/works/rules/index.html?view=printed#2.1")
    page.wait_for_url("**/part-2.html?view=printed#2.1")
    page.get_by_role("navigation", name="Contents").get_by_text("Barges").click()
    expect(page.locator(":target")).to_contain_text("three hexs")
