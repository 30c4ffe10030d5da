"""The manual's examples run, its links lead somewhere, and it covers the product."""

import doctest
import re
import shutil
import tomllib

import manual
import pytest
import typer
from archives import CHECKOUT

from rulebinder import Archive
from rulebinder.cli import app
from rulebinder.errata.reasons import Reason
from rulebinder.export.data.datasets import DATASETS

DOCS = CHECKOUT / "docs"
GUIDE = [DOCS / name for name in re.findall(r"guide/\S+\.md", (DOCS / "index.md").read_text())]
WITH_COMMANDS = [
    page for page in sorted(DOCS.glob("*.md")) if re.search("```(console|sql)", page.read_text())
]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    """The example's folder, after every step of the guide."""
    folder = shutil.copytree(DOCS / "example", tmp_path_factory.mktemp("guide") / "example")
    assert sorted(GUIDE) == sorted(DOCS.glob("guide/*.md"))
    for page in GUIDE:
        assert manual.follow(page, folder), page
    return folder


@pytest.fixture
def example(followed, tmp_path):
    return shutil.copytree(followed, tmp_path / "example")


def test_the_guide_ends_with_a_site_and_hand_outs(followed):
    assert {path.name for path in followed.glob("*.[pd][do][fc]*")} == {
        *("canal.pdf", "changes.pdf", "movement.pdf", "canal.docx")
    }
    assert "Shown with the publisher" in (followed / "site/works/canal/index.html").read_text()


@pytest.mark.parametrize("page", WITH_COMMANDS, ids=lambda page: page.name)
def test_the_references_commands_give_what_they_show(page, example):
    assert manual.follow(page, example)


def test_the_api_examples_give_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(DOCS / "api.md"), module_relative=False)
    assert (failed, tried > 10) == (0, True)


def test_the_stored_files_that_it_shows_are_used(example):
    work, settings, fixes = manual.blocks(DOCS / "files.md", "toml")
    [erratum] = manual.blocks(DOCS / "errata.md", "toml")
    sheet = example / "raw/errata"
    sources = (sheet / "work.toml").read_text().partition("[[sources]]")[2]
    (sheet / "work.toml").write_text(f"{work.partition('[[sources]]')[0]}[[sources]]{sources}")
    (sheet / "fixes.toml").write_text(f"format = 1\n{erratum}")
    (example / "raw/canal/fixes.toml").write_text(fixes)
    (example / "rulebinder.toml").write_text(settings)
    archive = Archive(example)
    assert archive.build(site=False).failures == []
    assert archive.document("errata").work.title == tomllib.loads(work)["title"]
    assert "within three hexes" in archive.record("canal/2.1").in_force
    assert "may not retreat" in archive.record("canal/2.2").in_force


@pytest.mark.parametrize("name", ["README.md", "CHANGELOG.md"])
def test_links_into_the_manual_lead_to_pages_and_headings(name):
    """MkDocs checks those within it."""
    page = CHECKOUT / name
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`.*?`", "", prose(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists():
            broken.append(link)
        elif anchor:
            headings = re.findall(r"(?m)^#+ (.*)", prose(target))
            if anchor not in [
                re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
            ]:
                broken.append(link)
    assert broken == []


def test_each_errata_code_is_listed_under_its_status():
    rows = re.findall(r"(?m)^\| `(\w+)` \| (`.*`) \|$", (DOCS / "errata.md").read_text())
    listed = {(status, code) for status, codes in rows for code in re.findall(r"[\w-]+", codes)}
    assert listed == {(reason.status, reason.code) for reason in Reason}


def test_every_page_dataset_command_and_flag_is_listed():
    readme, data = (CHECKOUT / "README.md").read_text(), (DOCS / "data.md").read_text()
    assert [page.name for page in DOCS.glob("*.md") if f"docs/{page.name}" not in readme] == []
    assert [dataset.name for dataset in DATASETS if f"`{dataset.name}`" not in data] == []
    rows = (DOCS / "commands.md").read_text().splitlines()
    for name, command in typer.main.get_command(app).commands.items():
        row = " ".join(row for row in rows if re.match(rf"\| `{name}\b", row))
        flags = [flag for option in command.params for flag in option.opts if flag[:2] == "--"]
        assert (name, bool(row), [flag for flag in flags if flag not in row]) == (name, True, [])
    decide = typer.main.get_command(app).commands["decide"].commands
    assert [name for name in decide if f"`{name} " not in " ".join(rows)] == []
