"""The manual's examples run, its links lead somewhere, and it covers the product."""

import doctest
import re
import sqlite3
from contextlib import closing

import pytest
import typer
from archives import CHECKOUT, canal_archive

from rulebinder.archive.works.manifest import load_work
from rulebinder.cli import app
from rulebinder.export.data.datasets import DATASETS
from rulebinder.model.settings import Settings
from rulebinder.read import toml_files

DOCS = CHECKOUT / "docs"
PAGES = [CHECKOUT / "README.md", *sorted(DOCS.glob("*.md"))]


def examples(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (DOCS / page).read_text())


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def test_the_python_examples_give_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(DOCS / "api.md"), module_relative=False)
    assert (failed, tried > 10) == (0, True)


def test_the_sql_example_finds_its_rule(tmp_path):
    canal_archive(tmp_path).build(site=False)
    [query] = examples("data.md", "sql")
    with closing(sqlite3.connect(tmp_path / "archive/corpus/rules.sqlite")) as database:
        assert [row[0] for row in database.execute(query)] == ["rules/7.8"]


def test_the_manifest_examples_load(tmp_path):
    work, settings = examples("adding.md", "toml")
    (tmp_path / "sheet").mkdir()
    (tmp_path / "sheet/work.toml").write_text(work)
    assert load_work(tmp_path / "sheet").amends == ["canal-rules"]
    assert toml_files.parse(settings, tmp_path, Settings).shelves == ["../scans"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_pages_and_headings(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`.*?`", "", prose(page))):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists():
            broken.append(link)
        elif anchor:
            headings = re.findall(r"(?m)^#+ (.*)", prose(target))
            if anchor not in [
                re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
            ]:
                broken.append(link)
    assert broken == []


def test_every_page_dataset_command_and_flag_is_listed():
    readme, data = PAGES[0].read_text(), (DOCS / "data.md").read_text()
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
    assert [dataset.name for dataset in DATASETS if f"`{dataset.name}`" not in data] == []
    rows = (DOCS / "commands.md").read_text().splitlines()
    for name, command in typer.main.get_command(app).commands.items():
        row = " ".join(row for row in rows if re.match(rf"\| `{name}\b", row))
        flags = [flag for option in command.params for flag in option.opts if flag[:2] == "--"]
        assert (name, bool(row), [flag for flag in flags if flag not in row]) == (name, True, [])
