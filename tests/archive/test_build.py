import shutil

import pytest
from archives import RULES, canal_archive, contents, write

from rulebinder import Archive
from rulebinder.archive import stages


@pytest.fixture
def archive(tmp_path):
    return canal_archive(tmp_path)


@pytest.fixture
def built(archive):
    assert archive.build(site=False).failures == []
    return archive


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def forbid(monkeypatch, stage):
    monkeypatch.setattr(stages, stage, lambda *_: pytest.fail(f"{stage} ran again"))


def test_errata_reach_their_rulebook_and_share_its_game(built):
    assert built.record("rules/7.8").amended.startswith("A barge moves two hexes.")
    assert built.document("errata").work.game == "canal"


def test_a_build_with_nothing_changed_writes_nothing(built):
    before = (built.path / "corpus/records.csv").stat().st_ino
    built.build(site=False)
    assert (built.path / "corpus/records.csv").stat().st_ino == before


def test_a_new_decision_or_work_reads_no_other_source_again(built, tmp_path, monkeypatch):
    built.add(write(tmp_path, "other.txt", "Another Game\n\nRoll one die."))
    built.build(site=False)
    forbid(monkeypatch, "read_work")
    write(
        built.path,
        "raw/errata/fixes.toml",
        f'format = 1\n[[erratum]]\nrecord = "{built.document("errata").errata[0].record}"\n'
        'quote = "two hexes"\nverdict = "hold"\nby = "test"\nwhen = 2026-01-01\nwhy = "unsure"\n',
    )
    assert built.build(site=False).failures == []
    assert built.record("rules/7.8").amended is None


def test_edited_or_deleted_output_is_made_again(built):
    good = contents(built.path / "corpus")
    edit(built.path / "corpus/works/rules.json", "barge", "yacht")
    (built.path / "corpus/links.csv").unlink()
    built.build(site=False)
    assert contents(built.path / "corpus") == good


def test_a_damaged_cache_is_redone(built):
    good = contents(built.path / "corpus")
    entries = [path for path in (built.path / ".rulebinder").rglob("*/*") if path.is_file()]
    assert len(entries) > 4
    for path in entries:
        path.write_bytes(path.read_bytes()[:-9] + b"damaged!!")
    assert built.build(site=False).failures == []
    assert contents(built.path / "corpus") == good


def test_a_removed_work_leaves_and_a_persons_files_stay(archive):
    archive.build()
    mine = [write(archive.path, name, "mine") for name in ("corpus/works/a.txt", "site/CNAME")]
    shutil.rmtree(archive.path / "raw/errata")
    archive.build()
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    made = {**contents(archive.path / "corpus"), **contents(archive.path / "site")}
    assert [name for name, data in made.items() if b"Cavalry" in data] == []
    assert archive.record("rules/7.8").amended is None


def test_a_persons_file_in_the_way_is_kept_beside_ours(archive):
    write(archive.path, "corpus/records.csv", "mine")
    report = archive.build(site=False)
    assert (archive.path / "corpus/records.csv.kept").read_text() == "mine"
    assert "records.csv.kept" in report.notices[0]


def test_an_unreadable_source_is_named_and_the_others_build(archive, tmp_path):
    archive.add(write(tmp_path, "empty.pdf", ""))
    report = archive.build(site=False)
    assert report.works == ["errata", "rules"]
    assert len(report.failures) == 1
    assert report.failures[0].startswith("empty.pdf: ")


def test_a_changed_source_keeps_its_last_records_and_says_so(built):
    edit(built.path / "raw/rules/rules.txt", "barge", "yacht")
    for _ in range(2):
        report = built.build(site=False)
        assert "checksum" in report.failures[0]
        assert "barge" in built.record("rules/7.8").text
        assert [f.code for f in built.document("rules").findings].count("stale-work") == 1
        assert built.document("errata").errata[0].target == "rules/7.8"


def test_a_source_is_found_on_a_shelf_and_a_missing_one_is_a_notice(archive, tmp_path):
    (archive.path / "raw/rules/rules.txt").unlink()
    report = archive.build(site=False)
    assert (report.works, report.failures) == (["errata"], [])
    assert "rules.txt is neither in its folder nor on a shelf" in report.notices[0]
    write(tmp_path, "shelf/deep/any name.dat", RULES)
    write(archive.path, "rulebinder.toml", 'format = 1\nshelves = ["../shelf"]')
    assert archive.build(site=False).works == ["errata", "rules"]


def test_a_folder_with_no_manifest_is_a_work(tmp_path):
    write(tmp_path, "raw/canal/rules.txt", RULES)
    assert Archive(tmp_path).build(site=False).works == ["canal"]
    assert Archive(tmp_path).record("canal/7.10").title == "Locks"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "format, 2, is newer"),
        ("format = 1", "format = ", "not valid TOML: Invalid value (at line 1"),
        ('game = "canal"', 'gaem = "canal"', "work.toml:2: `gaem` is not a known key"),
        ('game = "canal"', 'date = "last year"', "work.toml:2: `date` is wrong"),
        ('game = "canal"', 'amends = ["../x"]', "work.toml:2: `amends` is wrong"),
        ('"rules.txt"', '"../../../rules.txt"', "work.toml:5: `file` is wrong"),
        ('file = "rules.txt"', "", "work.toml:4: `file` is missing"),
    ],
)
def test_a_mistake_in_a_manifest_is_reported_with_its_line(archive, old, new, message):
    edit(archive.path / "raw/rules/work.toml", old, new)
    report = archive.build(site=False)
    assert message in report.failures[0]
    assert report.works == ["errata"]


def test_a_fault_of_ours_costs_one_work(archive, monkeypatch):
    draft_work = stages.draft_work
    monkeypatch.setattr(
        stages, "draft_work", lambda r, work: 1 / 0 if work.id == "errata" else draft_work(r, work)
    )
    report = archive.build(site=False)
    assert report.works == ["rules"]
    assert "errata.txt: Rulebinder failed on it (ZeroDivisionError" in report.failures[0]


def test_a_kind_is_understood_however_it_is_typed(archive):
    manifest = archive.path / "raw/rules/work.toml"
    manifest.write_text('kind = "Paragraph Booklet"\n' + manifest.read_text())
    archive.build(site=False)
    assert archive.document("rules").work.kind == "paragraph-booklet"
