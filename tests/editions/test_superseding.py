"""An archive with three editions of one game, their errata and a change list."""

import shutil

import pytest
from archives import contents, run, withhold, write

from rulebinder import Archive

FIRST = """Ferry Rules

1.1 Ferries. A ferry carries two carts across the river each turn.

1.2 Tolls. Each cart pays one coin to the owner of the ferry.

1.3 Ice. Nothing crosses while the zebras are frozen over.
"""
SECOND = """Ferry Rules

1.1 Ferries. A ferry carries two carts across the river each turn, or one walrus.

1.2 Floods. High water closes every landing for a day.

1.3 Tolls. Each cart pays one coin to the owner of the ferry.
"""
THIRD = SECOND.replace(", or one walrus", ", or a <b>barge</b>")
ERRATA = 'Ferry Errata\n\n1.1 Change "two carts" to "five carts".\n'
CHANGES = """Summary of Changes in the Second Edition

1.2 Added floods.

1.1 Change "each turn" to "each turn, or one more".
"""
CHARTS = "Ferry Aid\n\nFor what a cart pays, see 1.3.\n"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editions")
    archive = Archive(folder / "archive")
    for name, text, ties in [
        ("old", FIRST, {}),
        ("errata", ERRATA, {"amends": "old"}),
        ("middle", SECOND, {"supersedes": "old"}),
        ("changes", CHANGES, {"amends": "middle"}),
        ("new", THIRD, {"supersedes": "middle"}),
        ("aid", CHARTS, {"companions": ["old", "middle", "new"]}),
    ]:
        archive.add(write(folder, f"{name}.txt", text), suggest=False, **ties)
    assert archive.build(jobs=1).failures == []
    return archive


@pytest.fixture
def copy(archive, tmp_path):
    return Archive(shutil.copytree(archive.path, tmp_path / "copy"))


def test_editions_share_a_game_and_know_their_successors(archive):
    works = {document.work.id: document.work for document in archive.documents()}
    assert len({work.game for work in works.values()}) == 1
    assert (works["old"].superseded_by, works["new"].superseded_by) == (["middle", "new"], [])


def test_errata_stay_with_their_edition_though_a_booklet_goes_with_all(archive):
    assert "five carts" in archive.record("old/1.1").in_force
    assert archive.record("new/1.1").amended is None
    assert [link.target for link in archive.document("aid").links] == ["new/1.3"]


def test_a_change_list_edits_nothing(archive):
    rule = archive.record("middle/1.1")
    assert archive.document("changes").work.kind == "change-list"
    assert (rule.amended, rule.held_errata) == (None, [])


@pytest.mark.parametrize("query", ["1.2", "ferry carries carts", "owner of the ferry"])
def test_search_leads_with_the_current_edition(archive, query):
    first, *others = archive.search(query)
    assert (first.work, first.caution) == ("new", None)
    assert all("superseded" in each.caution for each in others if each.work in ("old", "errata"))


def test_an_old_rule_names_its_renumbered_successor(archive):
    assert "This is now new/1.3." in archive.show("old/1.2")
    assert "This is now" not in archive.show("old/1.3")


def test_history_runs_across_editions_and_sheets_and_each_step_is_citable(archive):
    steps = archive.history("middle/1.1")
    assert [step.record.partition("/")[0] for step in steps] == ["old", "errata", "middle", "new"]
    assert [run.text for run in steps[1].words if run.kind != "same"] == ["two", "five"]
    assert [archive.cite(step.record).cited.id for step in steps] == [s.record for s in steps]


def test_the_command_writes_markdown_with_the_archives_list(archive):
    text = run("-C", archive.path, "diff", "old", "middle", "--markdown").stdout
    floods, tolls = text.split("## ")[2:4]
    assert "> **Change list:** 1.2" in floods
    assert "Not in the change list" in tolls
    assert archive.diff("middle", "new").change_lists == []


def test_a_reader_gets_from_an_old_rule_to_the_new_one_and_to_what_changed(archive, page):
    site = (archive.path / "site").as_uri()
    page.goto(f"{site}/games/{archive.document('new').work.game}/index.html")
    assert page.locator(".rb-cards h2 a").first.get_attribute("href").endswith("/new/index.html")
    page.goto(f"{site}/works/old/index.html")
    notice = page.locator('[id="1.2"] .rb-outdated-rule')
    assert (
        notice.get_by_role("link", name="1.3").get_attribute("href").endswith("new/index.html#1.3")
    )
    page.locator('[id="1.1"] .rb-outdated-rule').get_by_text("with changes").click()
    page.wait_for_selector(":target del")
    assert page.locator(":target del").all_inner_texts() == ["five", "turn."]
    assert (
        page.locator('[data-change="old/1.3"]').get_by_text("Not in the change list").count() == 1
    )
    page.goto(f"{site}/works/new/index.html")
    page.get_by_text("History: 4 versions").click()
    assert "<b>barge</b>" in page.locator(".rb-history[open]").inner_text()
    page.locator(".rb-history[open] .rb-cite").nth(1).click()
    page.get_by_text("in Ferry Errata").first.wait_for()


@pytest.mark.parametrize(
    ("work", "word"), [("old", "zebras"), ("middle", "walrus"), ("new", "barge")]
)
def test_no_word_of_a_withheld_edition_is_published(copy, work, word):
    def pages():
        files = contents(copy.path / "site").items()
        return [name for name, data in files if word.encode() in data and "assets/" not in name]

    assert any("changes-from" in name for name in pages())
    withhold(copy, work)
    public, other = Archive(copy.path, published_only=True), "middle" if work == "old" else "old"
    assert word not in str(public.history(f"{other}/1.1"))
    copy.build(jobs=1)
    assert pages() == []
    assert "is superseded" in (copy.path / f"site/works/{other}/index.html").read_text("utf-8")


def test_a_circle_of_editions_is_reported_and_ignored(copy):
    copy.add(copy.path / "raw/old/old.txt", supersedes="new", suggest=False)
    assert any("circle through middle, new, old" in n for n in copy.build(site=False).notices)
    assert not any(document.work.superseded_by for document in copy.documents())
