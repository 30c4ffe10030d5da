import pytest
from archives import ERRATA, RULES, run, write

from rulebinder import Archive
from rulebinder.archive import stages

OTHER = """Star Convoy

7.0 SUPPLY

7.8 Fuel. Each freighter burns one cell for every jump.

7.9 Depots. A depot refills any freighter that stops beside it.
"""


@pytest.fixture
def archive(tmp_path):
    archive = Archive(tmp_path / "archive")
    archive.add(write(tmp_path, "convoy.txt", OTHER))
    return archive


@pytest.mark.parametrize("built", [False, True])
@pytest.mark.parametrize("order", [("rules", "errata"), ("errata", "rules")])
def test_the_likely_rulebook_is_suggested_and_nothing_is_tied(archive, tmp_path, order, built):
    texts = {"rules": RULES, "errata": ERRATA}
    assert archive.add(write(tmp_path, f"{order[0]}.txt", texts[order[0]])).notices == []
    if built:
        archive.build(site=False)
    [notice] = archive.add(write(tmp_path, f"{order[1]}.txt", texts[order[1]])).notices
    assert notice.startswith("errata probably amends rules")
    assert "amends" not in (archive.path / "raw/errata/work.toml").read_text()


def test_following_the_suggestion_applies_the_errata(tmp_path):
    files = write(tmp_path, "in/rules.txt", RULES), write(tmp_path, "in/errata.txt", ERRATA)
    assert "`--amends rules`" in run("-C", tmp_path / "a", "add", tmp_path / "in").stderr
    archive = Archive(tmp_path / "a")
    assert archive.add(files[1], amends=["rules"]).notices == []
    archive.build(site=False)
    assert "two hexes" in archive.record("rules/7.8").amended


def test_what_add_read_is_not_read_again(archive, tmp_path, monkeypatch):
    archive.add(write(tmp_path, "rules.txt", RULES))
    monkeypatch.setattr(stages, "read_work", None)
    assert archive.build(site=False).failures == []


def test_a_sheet_that_names_another_game_of_the_series_is_not_tied(archive, tmp_path):
    sheet = 'Moon Convoy Errata\n\n7.8 Fuel: Change "one cell" to "two cells".\n'
    assert (
        "probably amends convoy"
        in archive.add(write(tmp_path, "a.txt", sheet.replace("Moon", "Star"))).notices[0]
    )
    assert (
        archive.add(write(tmp_path, "b.txt", sheet.replace("Moon Convoy", "Ice Run"))).notices == []
    )


def test_a_work_that_cannot_be_tied_is_not_opened_again(archive, tmp_path, monkeypatch):
    archive.add(write(tmp_path, "rules.txt", RULES))
    opened, correct = [], stages.correct_work
    monkeypatch.setattr(stages, "correct_work", lambda *a: opened.append(a[2].id) or correct(*a))
    archive.add(write(tmp_path, "run.txt", OTHER.replace("Star Convoy", "Ice Run")))
    assert opened == ["run"]


def test_add_says_what_it_chose_and_takes_corrections(tmp_path):
    book = write(tmp_path, "convoy.txt", OTHER)
    assert "“Star Convoy” (rulebook)" in run("-C", tmp_path / "a", "add", book).stderr
    flags = ["--title", "Star Convoy II", "--date", "3 May 1990", "--kind", "charts"]
    assert (
        "“Star Convoy II” (charts; 1990-05-03)"
        in run("-C", tmp_path / "a", "add", book, *flags).stderr
    )


@pytest.mark.parametrize("flags", [["--date", "3/4/1990"], ["--kind", "novel"]])
def test_a_doubtful_date_or_an_unknown_kind_is_refused(tmp_path, flags):
    result = run("-C", tmp_path / "a", "add", write(tmp_path, "convoy.txt", OTHER), *flags)
    assert (result.returncode, flags[1] in result.stderr) == (2, True)
