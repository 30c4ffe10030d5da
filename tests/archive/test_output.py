"""Replacing files and folders: their permissions, and files that another program holds open."""

import os
import stat
from pathlib import Path

import pytest
from archives import canal_archive, contents, write

from rulebinder.archive.building import output
from rulebinder.archive.files import write_durably


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("wanted", [0o600, 0o664])
def test_a_saved_file_keeps_its_mode_and_its_link(tmp_path, wanted):
    path, link = write(tmp_path, "fixes.toml", "old"), tmp_path / "link.toml"
    path.chmod(wanted)
    os.utime(path, (0, 0))
    link.symlink_to(path)
    write_durably(link, "new")
    assert (path.read_text(), mode(path), link.is_symlink()) == ("new", wanted, True)
    assert path.stat().st_mtime > 0


def test_a_rebuilt_folder_keeps_the_permissions_of_all_that_was_in_it(tmp_path):
    site = tmp_path / "site"
    group = 4321 if os.geteuid() == 0 else os.getgroups()[-1]
    with output.rebuilding(site, tmp_path, []) as fresh:
        write(fresh, "works/a.html", "old")
    os.chown(site, -1, group)
    wanted = {site: 0o2750, site / "works": 0o700, site / "works/a.html": 0o640}
    for path, bits in wanted.items():
        path.chmod(bits)
    with output.rebuilding(site, tmp_path, []) as fresh:
        write(fresh, "works/a.html", "new")
        write(fresh, "b.html", "new")
    assert {path: mode(path) for path in wanted} == wanted
    assert [path.stat().st_gid for path in (site, site / "b.html")] == [group, group]


@pytest.fixture
def held(monkeypatch):
    """As on Windows, these files cannot be replaced or removed, nor their folders renamed."""
    paths = set()

    def guard(name, position):
        real = getattr(Path, name)

        def guarded(*arguments, **options):
            if any(path.is_relative_to(arguments[position]) for path in paths):
                raise PermissionError(13, "Access is denied")
            return real(*arguments, **options)

        monkeypatch.setattr(Path, name, guarded)

    monkeypatch.setattr(output, "_RENAME_EXCHANGE", 1 << 20)
    for name, position in (("rename", 0), ("unlink", 0), ("replace", 1)):
        guard(name, position)
    return paths


def test_an_open_file_costs_only_itself_and_only_if_it_changes(tmp_path, held):
    archive = canal_archive(tmp_path)
    archive.build(site=False)
    corpus = archive.path / "corpus"
    [chart] = corpus.glob("tables/rules/*.csv")
    held |= {corpus / "records.csv", corpus / "counters.csv", chart}
    write(corpus, "notes.txt", "mine")
    book = write(tmp_path, "weirs.txt", "Weirs\n\n7.8 Weirs. No barge may pass a weir.")
    archive.add(book, work="rules", replace=True)
    [failure] = archive.build().failures
    assert failure.startswith(f"{chart}, {corpus / 'records.csv'}: another program holds it open")
    assert "pass a weir" in (archive.path / "site/works/rules/index.html").read_text()

    held -= {corpus / "records.csv", chart}
    assert archive.build(site=False).failures == []
    updated = contents(corpus)
    assert updated.pop("notes.txt") == b"mine"
    held.clear()
    corpus.rename(tmp_path / "old")
    archive.build(site=False)
    assert updated == contents(corpus)
