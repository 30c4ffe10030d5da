"""A work that is withheld leaves a site that once showed it, whatever else goes wrong."""

import errno
import shutil

import pytest
from archives import canal_archive, contents, withhold, write

from rulebinder import Archive
from rulebinder.model.errors import SourceError

LIST = "site/.rulebinder-files.json"


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    archive = canal_archive(tmp_path_factory.mktemp("published"))
    archive.build()
    assert showing(archive)
    return archive.path


@pytest.fixture
def archive(published, tmp_path):
    return Archive(shutil.copytree(published, tmp_path / "copy"))


def showing(archive):
    files = contents(archive.path / "site").items()
    return [name for name, data in files if b"Opening a lock" in data or "works/rules/" in name]


def faults(archive):
    return archive.verify().failures


def test_a_key_typed_at_the_end_withholds_and_the_message_says_where_it_belongs(archive):
    manifest = archive.path / "raw/rules/work.toml"
    good = manifest.read_text()
    manifest.write_text(good + "publish = false\n")
    report = archive.build()
    assert "work.toml:7: `publish` stands below [[sources]]" in report.failures[0]
    assert "Move it above the first [[sources]] line" in report.failures[0]
    assert "rules is kept off the site" in report.notices[0]
    assert showing(archive) == []
    manifest.write_text(good)
    archive.build()
    assert showing(archive)


@pytest.mark.parametrize(
    ("name", "text"),
    [("work.toml", "publish = False"), ("work.toml.txt", "publish = false"), ("Work.toml", "")],
)
def test_a_work_whose_manifest_cannot_be_read_is_not_published(archive, name, text):
    (archive.path / "raw/rules/work.toml").unlink()
    write(archive.path, f"raw/rules/{name}", text)
    assert name in archive.build().failures[0]
    assert showing(archive) == []


@pytest.mark.parametrize("listing", [None, "[", "[]"])
def test_a_site_without_its_list_loses_the_work_and_no_file_of_a_persons(archive, listing):
    (archive.path / LIST).unlink()
    if listing:
        write(archive.path, LIST, listing)
    for name in ("CNAME", "works/rules/map.png", "index.html.kept"):
        write(archive.path, f"site/{name}", "mine")
    withhold(archive, "rules")
    [notice] = archive.build().notices
    assert showing(archive) == []
    assert list((archive.path / "site").rglob("*.kept")) == []
    assert (archive.path / "site/CNAME").read_text() == "mine"
    assert str(archive.path / "set-aside/site-1") in notice
    assert (archive.path / "set-aside/site-1/works/rules/map.png").read_text() == "mine"


def test_verify_fails_a_site_that_has_a_withheld_page_and_changes_nothing(archive):
    page = (archive.path / "site/works/rules/index.html").read_bytes()
    withhold(archive, "rules")
    archive.build()
    (archive.path / ".gitignore").unlink()
    assert faults(archive) == []
    assert not (archive.path / ".gitignore").exists()
    path = write(archive.path, "site/works/rules/index.html", page)
    assert faults(archive) == [f"{path}: no published work gives it. Run `rulebinder build`."]


def test_a_build_of_the_corpus_alone_still_takes_the_work_off_the_site(archive):
    withhold(archive, "rules")
    assert archive.build(site=False).notices == ["The site is built too, to withhold rules."]
    assert showing(archive) == []
    assert archive.build(site=False).notices == []


def test_withheld_scans_count_as_shown_while_a_picture_is_on_the_site(archive):
    picture = write(archive.path, "site/works/rules/pages/1.webp", "a page")
    withhold(archive, "rules", "publish_scans")
    archive.build(site=False)
    assert (picture.exists(), bool(showing(archive))) == (False, True)


@pytest.mark.parametrize("has_list", [True, False])
@pytest.mark.parametrize(
    ("name", "text"),
    [("mkdocs.yml", "theme: ["), ("mkdocs.yml", "site_url: 3"), ("rulebinder.toml", "title =")],
)
def test_a_build_that_fails_leaves_no_withheld_work_on_the_site(archive, name, text, has_list):
    own = write(archive.path, "site/CNAME", "mine")
    write(archive.path, "site/works/rules/map.png", "mine")
    setting = write(archive.path, name, text)
    if not has_list:
        (archive.path / LIST).unlink()
    withhold(archive, "rules")
    with pytest.raises(SourceError, match=r"showed rules, now withheld\. It is taken down"):
        archive.build()
    assert showing(archive) == []
    assert not (archive.path / "site/index.html").exists()
    assert own.read_text() == "mine"
    assert (archive.path / "set-aside/site-1/works/rules/map.png").read_text() == "mine"
    setting.unlink()
    assert archive.build().failures == []
    assert (archive.path / "site/index.html").exists()
    assert showing(archive) == []


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(errno.ENOSPC, "No space"), SourceError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_full_disk_or_an_interruption_leaves_no_withheld_work(archive, fault, raised):
    def stop(*_):
        raise fault

    withhold(archive, "rules")
    with pytest.raises(raised, match="taken down"):
        archive.build(progress=stop)
    assert showing(archive) == []


def test_a_build_that_fails_keeps_a_site_that_shows_nothing_withheld(archive):
    before = contents(archive.path / "site")
    write(archive.path, "mkdocs.yml", "theme: [")
    with pytest.raises(SourceError, match=r"or remove it\.$"):
        archive.build()
    assert contents(archive.path / "site") == before
