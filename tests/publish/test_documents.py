"""The checkout's own archive, from its sources to a reader's screen."""

import shutil

import pytest
from archives import CHECKOUT
from inspecting import broken_links
from playwright.sync_api import expect

from rulebinder import Archive


@pytest.fixture(scope="module")
def built(shared, tmp_path_factory):
    archive = Archive(tmp_path_factory.mktemp("documents"))
    sample = shutil.ignore_patterns("lantern-ford-*")  # its scan would take most of the time
    shutil.copytree(CHECKOUT / "raw", archive.path / "raw", ignore=sample)
    archive.add(shared / "sources")
    assert archive.build(jobs=1).failures == []
    return archive.path / "site"


def test_a_reader_finds_a_paragraph_follows_it_and_sees_an_erratum_and_a_fix(page, built):
    page.goto((built / "index.html").as_uri())
    page.get_by_label("Search").fill("paragraph 16")
    page.keyboard.press("Enter")
    first = page.locator("a[data-result]").first
    expect(first).to_have_attribute("data-result", "block-party/016")
    first.click()
    expect(page.locator(":target .rb-beside")).to_contain_text("Battleplan")
    page.locator('[data-record="block-party/016"]').get_by_role("link", name="010").first.click()
    expect(page.locator(":target > [data-record]")).to_have_attribute(
        "data-record", "block-party/010"
    )
    victory = page.locator('[data-record^="block-party/"][data-record$="victory"]')
    victory.get_by_role("link", name="burning").click()
    expect(page.get_by_role("dialog").locator("dd")).to_have_text(["burnung", "burning"])
    page.get_by_role("link", name="As printed", exact=True).click()
    expect(victory).to_contain_text("burnung")


def test_the_five_documents_have_no_broken_link(built):
    assert len(list(built.glob("works/*/index.html"))) == 5
    assert broken_links(built) == []
