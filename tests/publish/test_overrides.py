"""An archive's own `mkdocs.yml`."""

import pytest
import sites
from archives import write
from inspecting import broken_links
from records import record, work

from rulebinder.model.errors import SourceError


def published(folder, settings):
    book = work(record("1.1", "Row."))
    overrides = write(folder, "mkdocs.yml", settings)
    return sites.published(folder, [book], overrides, url="https://club.example/rules")


def test_an_archive_restyles_the_site_but_cannot_move_its_pages(tmp_path):
    write(tmp_path, "club.css", ":root { --rb-accent: teal }")
    site = published(tmp_path, "extra_css: [club.css]\ncopyright: Ours\nuse_directory_urls: true")
    page = (site / "works/book/index.html").read_text()
    assert 'href="../../club.css"' in page
    assert "Ours" in page
    assert 'href="/rules/assets/styles/frame.css"' in (site / "404.html").read_text()
    assert "https://club.example/rules/works/book/index.html" in (site / "sitemap.xml").read_text()
    assert broken_links(site) == []


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("extra_css: [gone.css]", "gone.css is not in the archive"),
        ("extra_css: [../outside.css]", "is not in the archive"),
        ("- a list", "it holds no settings"),
        ("theme: [", "plain YAML"),
    ],
)
def test_a_wrong_setting_names_the_file_and_the_cause(tmp_path, settings, message):
    with pytest.raises(SourceError, match=rf"mkdocs\.yml: .*{message}"):
        published(tmp_path, settings)
