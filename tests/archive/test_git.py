"""What git takes from an archive that is committed whole."""

import os
import subprocess

import pytest
from archives import CHECKOUT, RULES, canal_archive, contents, withhold, write

from rulebinder import Archive
from rulebinder.archive.folders import Folders
from rulebinder.archive.works.git import write_rules

SECRET = b"Opening a lock"


def git(folder, *arguments):
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
    env = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", *identity, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True).stdout


def committed(folder):
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "--allow-empty", "-m", "All")
    names = os.fsdecode(git(folder, "ls-files", "-z")).split("\0")[:-1]
    return {name: (folder / name).read_bytes() for name in names}


def leaks(folder):
    return [name for name, data in committed(folder).items() if SECRET in data]


@pytest.fixture
def archive(tmp_path):
    return canal_archive(tmp_path)


@pytest.mark.parametrize("top", [".", ".."])
def test_no_word_of_a_withheld_work_is_committed(archive, top):
    (archive.path.parent / "rules.txt").unlink()
    write(archive.path, "raw/rules/fixes.toml", b"# " + SECRET)
    for copy in ("rules.txt", "my shelf/[draft] *rules? "):
        write(archive.path, copy, RULES)
    withhold(archive, "rules")
    assert archive.build().notices == []
    assert leaks(archive.path / top) == []
    files = [name.removeprefix("archive/") for name in committed(archive.path / top)]
    assert {"raw/rules/work.toml", "raw/errata/errata.txt", "site/index.html"} <= set(files)


def test_a_withheld_source_that_is_only_on_a_shelf_is_not_committed(archive):
    (archive.path / "raw/rules/rules.txt").unlink()
    write(archive.path, "shelf/book.txt", RULES)
    write(archive.path, "rulebinder.toml", 'shelves = ["shelf"]')
    withhold(archive, "rules")
    assert archive.build(site=False).works == ["errata", "rules"]
    assert leaks(archive.path) == []


def test_the_rules_follow_the_manifest_and_keep_a_persons_lines(archive):
    rules, manifest = archive.path / ".gitignore", archive.path / "raw/rules/work.toml"
    rules.write_bytes(b"caf\xe9\r\n" + rules.read_bytes() + b"*.bak")
    write(archive.path, "original.txt", RULES)
    before, good = rules.read_bytes(), manifest.read_text()
    manifest.write_text(good + "publish = false\n")
    archive.build(site=False)
    assert leaks(archive.path) == []
    manifest.write_text(good)
    archive.build(site=False)
    assert leaks(archive.path) == ["original.txt", "raw/rules/rules.txt"]
    assert rules.read_bytes() == before


def test_a_build_names_withheld_files_that_are_tracked_and_its_remedy_works(archive):
    archive.build(site=False)
    committed(archive.path)
    git(archive.path, "add", "--force", "corpus/records.csv")
    withhold(archive, "rules")
    for _ in range(2):
        [notice] = archive.build(site=False).notices
        assert "withheld work: raw/rules/rules.txt, corpus/records.csv." in notice
    assert "`git rm -r --cached .`" in notice
    git(archive.path, "rm", "-r", "--cached", ".")
    assert leaks(archive.path) == []
    assert archive.build(site=False).notices == []


def test_a_clone_that_converts_line_ends_keeps_its_checksums(archive, tmp_path):
    committed(archive.path)
    git(tmp_path, "-c", "core.autocrlf=true", "clone", archive.path, "clone")
    clone = Archive(tmp_path / "clone")
    assert b"\r\n" in (clone.path / ".gitignore").read_bytes()
    before = (clone.path / ".gitignore").read_bytes()
    assert clone.build(site=False).works == ["errata", "rules"]
    assert (clone.path / ".gitignore").read_bytes() == before


def test_a_build_of_the_checkout_changes_none_of_its_rules(tmp_path):
    for name in (".gitignore", ".gitattributes"):
        write(tmp_path, name, (CHECKOUT / name).read_bytes())
    (tmp_path / "raw").mkdir()
    before = contents(tmp_path)
    write_rules(Folders(tmp_path))
    assert contents(tmp_path) == before


def test_a_withheld_work_stays_out_of_git_when_it_is_removed(archive):
    write(archive.path, "original.txt", RULES)
    withhold(archive, "rules")
    archive.remove("rules")
    archive.build(site=False)
    assert leaks(archive.path) == []
