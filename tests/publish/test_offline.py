"""An archive too large to be kept whole, on a phone that loses its network."""

import shutil
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
import sites
from playwright.sync_api import expect

PATIENCE = 30_000  # milliseconds, for a whole game to be saved on a busy machine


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
def site(large_site, tmp_path):
    return shutil.copytree(large_site, tmp_path / "site")


@pytest.fixture
def network(phone, site):
    with ExitStack() as server:
        yield Network(phone, site, server)


def expect_saved(phone, game):
    place = phone.locator(f'[data-save="{game}"]')
    expect(place.get_by_role("status")).to_have_text("Saved for use offline", timeout=PATIENCE)


def test_games_are_saved_whole_and_the_others_return_with_the_network(phone, network, site):
    """One journey, because each new profile must save the site's common files again."""
    sheets = "[...document.styleSheets].map((sheet) => [sheet.href, sheet.cssRules.length])"
    phone.goto(network.address)
    phone.locator('[data-save="bare"]').get_by_role("button").tap()
    expect_saved(phone, "bare")
    styles = phone.evaluate(sheets)
    assert any("assets/stylesheets/" in href for href, _ in styles)

    with network.lost():
        other = phone.locator('[data-save="fen"]')
        other.get_by_role("button").tap()
        expect(other).to_contain_text("Not saved. Check the connection")
        phone.goto(f"{network.address}/works/bare/index.html")
        assert phone.evaluate(sheets) == styles  # after only one page view
        phone.goto(f"{network.address}/search.html?q=1.1&game=weir")
        expect(phone.locator("#rb-search")).to_have_attribute("aria-busy", "false")
        expect(phone.locator("a[data-result]")).to_have_count(0)
    expect(phone.locator('a[data-result="rules/1.1"]')).to_be_visible(timeout=PATIENCE)

    with network.lost():
        phone.goto(f"{network.address}/works/orphan/index.html")
        expect(phone.locator("h1")).to_have_text("This page is not saved")
        expect(phone.locator("#_saved a")).to_have_text(["bare"])
    expect_saved(phone, "fen")  # the page came back, and opening it saved its game
    expect(phone.locator("[data-save]")).to_be_in_viewport()

    shutil.rmtree(site / "games/bare")  # as when a game is withheld
    phone.goto(network.address)
    expect(phone.locator('[data-save="bare"] button')).to_be_visible(timeout=PATIENCE)
    assert not phone.evaluate("caches.match('works/bare/index.html').then(Boolean)")
