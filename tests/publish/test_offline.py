"""An archive too large to be kept whole, on a phone that loses its network."""

import shutil
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
import sites
from playwright.sync_api import expect

from rulebinder.publish import offline

PATIENCE = 30_000  # milliseconds, for a whole game to be saved on a busy machine


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(offline, "WHOLE_ARCHIVE_BYTES", 0)
        return sites.published(tmp_path_factory.mktemp("large"), sites.documents().values())


class Network:
    """The server itself stops, because a browser's offline mode does not bind its workers."""

    def __init__(self, phone, site, server):
        self._phone, self._site, self._server = phone, site, server
        self.address = server.enter_context(sites.serving(site))

    @contextmanager
    def lost(self):
        self._server.close()
        self._phone.context.set_offline(True)
        yield
        self._server.enter_context(sites.serving(self._site, urlsplit(self.address).port))
        self._phone.context.set_offline(False)


@pytest.fixture
def network(phone, site):
    with ExitStack() as server:
        yield Network(phone, site, server)


def expect_saved(phone, game):
    place = phone.locator(f'[data-save="{game}"]')
    expect(place.get_by_role("status")).to_have_text("Saved for use offline", timeout=PATIENCE)


def test_one_page_view_saves_a_game_with_all_its_styles(phone, network):
    sheets = "[...document.styleSheets].map((sheet) => [sheet.href, sheet.cssRules.length])"
    phone.goto(f"{network.address}/works/rules/index.html")
    expect_saved(phone, "weir")
    expect(phone.locator("[data-save]")).to_be_in_viewport()
    styles = phone.evaluate(sheets)
    assert any("assets/stylesheets/" in href for href, _ in styles)
    with network.lost():
        phone.goto(f"{network.address}/works/tales/index.html")
        assert phone.evaluate(sheets) == styles
        expect_saved(phone, "weir")


def test_a_game_is_saved_by_its_button_and_an_unsaved_one_says_so(phone, network):
    phone.goto(network.address)
    phone.locator('[data-save="weir"]').get_by_role("button").tap()
    expect_saved(phone, "weir")
    with network.lost():
        phone.reload()
        expect_saved(phone, "weir")
        other = phone.locator('[data-save="fen"]')
        other.get_by_role("button").tap()
        expect(other).to_contain_text("Not saved. Check the connection")
        phone.locator('a[href="works/orphan/index.html"]').tap()
        expect(phone.locator("h1")).to_have_text("This page is not saved")
        expect(phone.locator(".rb-header")).to_have_css("position", "sticky")
        expect(phone.locator("#_saved a")).to_have_text(["Weir"])
    expect(phone.locator('[data-record="orphan/foot"]')).to_be_visible()


def test_search_recovers_when_the_network_returns(phone, network):
    phone.goto(f"{network.address}/works/rules/index.html")
    expect_saved(phone, "weir")
    with network.lost():
        phone.goto(f"{network.address}/search.html?q=1.1")
        expect(phone.locator('a[data-result="rules/1.1"]')).to_be_visible()
        phone.goto(f"{network.address}/search.html?q=foot&game=fen")
        expect(phone.locator("#rb-search")).to_have_attribute("aria-busy", "false")
        expect(phone.locator("a[data-result]")).to_have_count(0)
    expect(phone.locator('a[data-result="orphan/foot"]')).to_be_visible()


def test_a_game_that_the_site_no_longer_has_is_dropped(phone, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site")
    with sites.serving(copy) as address:
        phone.goto(f"{address}/works/rules/index.html")
        expect_saved(phone, "weir")
        for folder in ("games/weir", "works/rules"):
            shutil.rmtree(copy / folder)
        phone.goto(address)
        expect(phone.locator('[data-save="weir"] button')).to_be_visible()
    phone.goto(f"{address}/works/rules/index.html")
    expect(phone.locator("h1")).to_have_text("This page is not saved")
