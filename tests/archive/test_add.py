import hashlib
import tomllib

import pytest
from archives import RULES, contents, write

from rulebinder import Archive, RulebinderError


@pytest.fixture
def archive(tmp_path):
    return Archive(tmp_path / "new" / "archive")


def manifest(archive, work):
    return tomllib.loads((archive.path / "raw" / work / "work.toml").read_text())


def listed(archive, work):
    return [source["file"] for source in manifest(archive, work)["sources"]]


def test_each_file_of_a_folder_is_a_work(archive, tmp_path):
    write(tmp_path, "in/Règles du Jeu.txt", "a")
    write(tmp_path, "in/more/Errata.txt", "b")
    write(tmp_path, "in/.DS_Store", "c")
    assert archive.add(tmp_path / "in").works == ["regles-du-jeu", "errata"]
    assert manifest(archive, "errata") == {
        "format": 1,
        "sources": [{"file": "Errata.txt", "sha256": hashlib.sha256(b"b").hexdigest()}],
    }


def test_pages_gathered_as_a_work_are_in_natural_order(archive, tmp_path):
    pages = [write(tmp_path, f"p{n}.png", str(n)) for n in (10, 9, 1)]
    archive.add(pages, work="book")
    assert listed(archive, "book") == ["p1.png", "p9.png", "p10.png"]


def test_a_listed_file_joins_its_work_under_the_listed_name(archive, tmp_path):
    archive.add(write(tmp_path, "rules.txt", RULES))
    before = contents(archive.path / "raw")
    (archive.path / "raw/rules/rules.txt").unlink()
    assert archive.add(write(tmp_path, "renamed.txt", RULES)).works == ["rules"]
    assert contents(archive.path / "raw") == before


def test_files_that_share_a_name_never_overwrite_each_other(archive, tmp_path):
    files = [write(tmp_path, f"{folder}/rules.txt", folder) for folder in "ab"]
    assert archive.add(files).works == ["rules", "rules-2"]
    archive.add([*files, write(tmp_path, "c/work.toml", "c")], work="all")
    folder = archive.path / "raw/all"
    assert [(folder / name).read_text() for name in listed(archive, "all")] == ["a", "b", "c"]


def test_adding_again_keeps_the_manifest_and_its_comments(archive, tmp_path):
    sheet = write(tmp_path, "sheet.txt", "a")
    archive.add(sheet, amends=["rules"])
    path = archive.path / "raw/sheet/work.toml"
    path.write_text('# from the box\ntitle = "Sheet"\n' + path.read_text())
    archive.add(sheet, amends=["events"], game="Hex & Counter!")
    assert path.read_text().startswith('# from the box\ntitle = "Sheet"\n')
    values = manifest(archive, "sheet")
    assert values["amends"] == ["rules", "events"]
    assert (values["game"], values["game_title"]) == ("hex-counter", "Hex & Counter!")


def test_replacing_a_source_keeps_the_old_file(archive, tmp_path):
    archive.add(write(tmp_path, "rules.txt", "old"))
    archive.add(write(tmp_path, "rules.txt", "new"), work="rules", replace=True)
    folder = archive.path / "raw/rules"
    assert [(folder / name).read_text() for name in listed(archive, "rules")] == ["new"]
    assert (folder / "rules.txt").read_text() == "old"


@pytest.mark.parametrize("name", ["../up", "/etc", "a/b", "..", ".hidden", "", "a\\b"])
def test_an_id_cannot_leave_the_archive(archive, tmp_path, name):
    with pytest.raises(RulebinderError, match="cannot be an id"):
        archive.add(write(tmp_path, "rules.txt", "a"), work=name)


def test_a_missing_file_is_named_and_the_others_are_added(archive, tmp_path):
    report = archive.add([tmp_path / "gone.txt", write(tmp_path, "here.txt", "a")])
    assert report.works == ["here"]
    assert "gone.txt: it cannot be opened" in report.failures[0]


def test_a_folder_that_holds_the_archive_gives_only_its_sources(tmp_path):
    archive = Archive(tmp_path)
    write(tmp_path, "rules.txt", RULES)
    write(tmp_path, "rulebinder.toml", 'title = "Ours"')
    assert archive.add(tmp_path).works == ["rules"]
    archive.build(site=False)
    write(tmp_path, "site/weirs.txt", "Weirs\n\n1.1 No barge may pass a weir.")
    assert archive.add(tmp_path).works == ["rules", "weirs"]
