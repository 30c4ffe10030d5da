import shutil

import pytest
from archives import RULES, canal_archive, contents, write

from rulebinder import Archive
from rulebinder.archive import stages
from rulebinder.archive.building import documents
from rulebinder.model.errors import SourceError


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


def test_an_unreadable_source_is_named_and_the_others_build(archive):
    write(archive.path, "raw/empty/empty.pdf", "")
    report = archive.build(site=False)
    assert report.works == ["errata", "rules"]
    assert len(report.failures) == 1
    assert report.failures[0].startswith(f"{archive.path / 'raw/empty/empty.pdf'}: it is empty")


def test_a_changed_source_keeps_its_last_records_and_says_so(built):
    edit(built.path / "raw/rules/rules.txt", "barge", "yacht")
    for _ in range(2):
        report = built.build(site=False)
        assert "checksum" in report.failures[0]
        assert "barge" in built.record("rules/7.8").text
        assert [f.code for f in built.document("rules").findings].count("stale-work") == 1
        assert built.document("errata").errata[0].target == "rules/7.8"


@pytest.mark.parametrize("file", ["work.toml", "fixes.toml", "errata.txt"])
@pytest.mark.parametrize(("verdict", "hexes"), [("apply", "two"), ("hold", "three")])
def test_a_sheet_that_turns_unreadable_leaves_its_rules_as_they_were(built, file, verdict, hexes):
    entry = built.document("errata").errata[0].record
    signed = 'quote = "two hexes"\nby = "Ann"\nwhen = 2020-01-01\nwhy = "Checked."'
    decision = f'[[erratum]]\nrecord = "{entry}"\nverdict = "{verdict}"\n{signed}'
    write(built.path, "raw/errata/fixes.toml", f"format = 1\n{decision}")
    assert built.build(site=False).failures == []
    rules, sheet = built.document("rules"), built.document("errata")
    write(built.path, f"raw/errata/{file}", "title = ")
    for _ in range(2):
        assert file in built.build(site=False).failures[0]
        assert f"moves {hexes} hexes" in built.record("rules/7.8").in_force
        assert built.document("rules") == rules
        kept = built.document("errata")
        assert kept.findings.pop().code == "stale-work"
        sheet.work.publish = file != "work.toml"
        assert kept == sheet


def test_kept_records_do_not_point_into_a_removed_work(built):
    write(built.path, "raw/errata/errata.txt", "changed")
    shutil.rmtree(built.path / "raw/rules")
    built.build(site=False)
    errata = built.document("errata").errata
    assert [(e.number, e.target) for e in errata] == [("7.8", None), ("7.9", None)]


def test_a_file_put_beside_the_listed_ones_is_pointed_out(archive):
    page = write(archive.path, "raw/rules/more.txt", "8.0 SLUICES\n\n8.1 Gates. They leak.")
    [notice] = archive.build(site=False).notices
    assert "not read: more.txt" in notice
    archive.add(page, work="rules")
    assert archive.build(site=False).notices == []
    assert "They leak." in archive.record("rules/8.1").text


def test_a_manifest_written_without_sources_gets_them_from_add(tmp_path):
    write(tmp_path, "raw/canal/work.toml", 'title = "My Canal"')
    source, archive = write(tmp_path, "raw/canal/rules.txt", RULES), Archive(tmp_path)
    assert "add FILE... --work canal" in archive.build(site=False).failures[0]
    assert archive.add(source, work="canal").failures == []
    assert archive.build(site=False).failures == []
    assert archive.document("canal").work.title == "My Canal"


def test_an_address_without_its_scheme_is_blamed_on_the_file_that_has_it(archive):
    write(archive.path, "rulebinder.toml", 'format = 1\nurl = "example.org/rules"')
    with pytest.raises(SourceError, match=r"rulebinder\.toml:2: `url` is wrong: give the whole"):
        archive.build()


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
        pytest.param("format = 1", f"format = {'9' * 5000}", "not valid TOML", id="long"),
        ('game = "canal"', 'gaem = "canal"', "work.toml:2: `gaem` is not a known key"),
        ('game = "canal"', 'date = "last year"', "work.toml:2: `date` is wrong"),
        ('game = "canal"', 'amends = ["../x"]', "work.toml:2: `amends` is wrong"),
        ('game = "canal"', 'language = "English"', "such as eng, deu or fra"),
        ('sha256 = "', 'sha256 = "0', "sha256sum FILE"),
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
    correct_work = stages.correct_work

    def faulty(draft, pages, work, *rest):
        return 1 / 0 if work.id == "errata" else correct_work(draft, pages, work, *rest)

    monkeypatch.setattr(stages, "correct_work", faulty)
    report = archive.build(site=False)
    assert report.works == ["rules"]
    assert "errata.txt: Rulebinder failed on it (ZeroDivisionError" in report.failures[0]


def test_a_kind_is_understood_however_it_is_typed(archive):
    manifest = archive.path / "raw/rules/work.toml"
    manifest.write_text('kind = "Paragraph Booklet"\n' + manifest.read_text())
    archive.build(site=False)
    assert archive.document("rules").work.kind == "paragraph-booklet"


def test_a_sheet_that_fails_late_still_amends_its_rules(built, monkeypatch):
    correct_work = stages.correct_work

    def failing(draft, pages, work, *rest):
        return 1 / 0 if work.id == "errata" else correct_work(draft, pages, work, *rest)

    monkeypatch.setattr(stages, "correct_work", failing)
    shutil.rmtree(built.path / ".rulebinder")
    assert len(built.build(site=False).failures) == 1
    assert "two hexes" in built.record("rules/7.8").in_force
    assert [f.code for f in built.document("errata").findings] == ["stale-work"]


def test_a_group_that_cannot_be_tied_keeps_its_records(built, monkeypatch):
    monkeypatch.setattr(stages, "tie_together", lambda *_: 1 / 0)
    shutil.rmtree(built.path / ".rulebinder")
    assert len(built.build(site=False).failures) == 1
    assert "two hexes" in built.record("rules/7.8").in_force


def test_a_stale_work_keeps_the_words_that_ocr_read(archive, monkeypatch):
    row = ["rules/7.8", "=NA", "001", "", "0.900", "false", "a.png", "1", *["0.5000"] * 4]
    monkeypatch.setattr(documents, "word_rows", lambda _: [row])
    archive.build(site=False)
    words = contents(archive.path / "corpus/words")
    edit(archive.path / "raw/rules/rules.txt", "barge", "yacht")
    assert archive.build(site=False).failures
    assert "rules.csv" in words
    assert contents(archive.path / "corpus/words") == words


def test_a_changed_style_sheet_reaches_the_site(archive):
    write(archive.path, "mkdocs.yml", "extra_css: [club.css]")
    for style in ("a { color: red }", "a { color: blue }"):
        write(archive.path, "club.css", style)
        archive.build()
        assert (archive.path / "site/club.css").read_text() == style


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_manifest_reads_the_same_however_it_was_saved(archive, encoding):
    manifest, title = archive.path / "raw/rules/work.toml", "Kanäle – 1½"
    text = f'title = "{title}"\n{manifest.read_text()}'
    manifest.write_text(text, encoding, newline="\r\n")
    assert archive.build(site=False).failures == []
    assert archive.document("rules").work.title == title
