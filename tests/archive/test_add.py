import hashlib
import io
import re
import resource
import subprocess
import sys
import tomllib

import pytest
from archives import RULES, contents, run, write
from PIL import Image

from rulebinder import Archive, RulebinderError, convert
from rulebinder.model import limits
from rulebinder.read import text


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


@pytest.mark.parametrize("name", ["rules.txt", "new/Rules.TXT", "new/archive/raw/rules/rules.txt"])
def test_a_changed_file_of_a_listed_name_does_not_double_the_book(archive, tmp_path, name):
    archive.add(write(tmp_path, "rules.txt", "first"))
    files = [write(tmp_path, name, "second"), write(tmp_path, "more.txt", "more")]
    report = archive.add(files, work="rules")
    assert (report.works, listed(archive, "rules")) == ([], ["rules.txt"])
    assert "--work rules --replace" in report.failures[0]
    assert archive.add(files[0], work="rules", replace=True).failures == []
    [source] = listed(archive, "rules")
    assert (archive.path / "raw/rules" / source).read_text() == "second"
    assert archive.add(write(tmp_path, "rules.txt", "third"), work="rules").failures


def test_a_changed_file_with_no_work_named_gets_the_way_to_replace(archive, tmp_path):
    archive.add(write(tmp_path, "rules.txt", "first"))
    report = archive.add(write(tmp_path, "rules.txt", "second"), suggest=False)
    assert "--work rules --replace" in report.notices[0]
    report = archive.add(write(archive.path, "raw/rules/rules.txt", "third"))
    assert (report.works, len(report.failures)) == ([], 1)


def test_a_page_that_was_missed_takes_its_place_on_a_retry(archive, tmp_path):
    pages = [write(tmp_path, f"p{n}.png", str(n)) for n in (1, 2, 3)]
    archive.add(pages[::2], work="book")
    archive.add(pages, work="book")
    assert listed(archive, "book") == ["p1.png", "p2.png", "p3.png"]


KILLED_ADD = """
import os, sys
from rulebinder import Archive
left = int(sys.argv[1])
def hook(event, arguments):
    global left
    if event == "os.rename" and "raw" in str(arguments[1]) and (left := left - 1) == 0:
        os._exit(137)
sys.addaudithook(hook)
Archive(sys.argv[2]).add(sys.argv[3], amends=["book"])
"""


@pytest.mark.parametrize("stop", ["1", "2", "3", "full disk", "left by an earlier release"])
def test_the_retry_of_an_add_that_stopped_takes_the_same_id(archive, tmp_path, stop):
    source = write(tmp_path, "rules.txt", RULES)
    if stop.isdigit():
        killed = subprocess.run([sys.executable, "-c", KILLED_ADD, stop, archive.path, source])
        assert (killed.returncode, archive.build(site=False).works) == (137, [])
    elif stop == "full disk":
        options = {
            "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
            "env": {"PYTHONDONTWRITEBYTECODE": "1"},
        }
        assert "Free some disk" in run("-C", archive.path, "add", source, **options).stderr
    else:
        write(archive.path, "raw/rules/.0123.partial", "Canal")
    assert archive.add(source).works == ["rules"]
    assert list(contents(archive.path / "raw")) == ["rules/rules.txt", "rules/work.toml"]


def test_new_ids_and_names_can_be_stored_on_every_system(archive, tmp_path):
    archive.add(write(tmp_path, "a.txt", "a"), work="Rules", game="Canal")
    files = [write(tmp_path, name, name) for name in ("CON.txt", "nul.1.txt", "rules.txt")]
    assert archive.add(files, suggest=False).works == ["work-con", "work-nul.1", "rules-2"]
    names = ["a/Page.txt", "b/page.txt", "c/aux.txt", "d/why?: no.txt.", "e/Work.toml"]
    archive.add([write(tmp_path, name, name) for name in names], work="all", suggest=False)
    stored = ["Page.txt", "page-2.txt", "file-aux.txt", "why-- no.txt", "Work-2.toml"]
    assert listed(archive, "all") == stored
    for options in ({"work": "com1"}, {"work": "RULES"}, {"game": "Aux!"}, {"game": "canal"}):
        with pytest.raises(RulebinderError, match="Windows"):
            archive.add(files[0], **options)


def test_stored_ids_that_windows_cannot_hold_still_build_with_a_notice(archive):
    for name, game in (("con", "Canal"), ("a", "canal"), ("A", "canal")):
        archive.add(write(archive.path, f"raw/{name}/rules.txt", RULES), work=name)
        path = archive.path / "raw" / name / "work.toml"
        path.write_text(f'game = "{game}"\n{path.read_text()}')
    report = archive.build(site=False)
    assert [document.work.id for document in archive.documents("canal")] == ["A", "a", "con"]
    subjects = [" ".join(notice.split()[1:3]) for notice in report.notices]
    assert subjects == ["game Canal", "id con", "id A", "id a"]


def test_a_folder_gives_files_of_every_format_but_not_the_marks_of_open_ones(archive, tmp_path):
    kinds = ["csv", "epub", "heic", "mhtml", "odt", "rtf", "xlsx"]
    for name in [*(f"{kind}.{kind}" for kind in kinds), "~$xlsx.xlsx", ".~lock.odt.odt#"]:
        write(tmp_path, f"in/{name}", name)
    assert archive.add(tmp_path / "in", suggest=False).works == kinds


def test_a_file_past_a_limit_is_refused_and_not_copied(archive, tmp_path, monkeypatch):
    for limit, value in (("TEXT_BYTES", 50), ("PAGES", 2), ("PIXELS", 999)):
        monkeypatch.setattr(limits, limit, value)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", Image.MAX_IMAGE_PIXELS)  # reading sets it
    write(tmp_path, "in/long.txt", RULES)
    write(tmp_path, "in/short.txt", "1.1 Weirs.")
    page = Image.new("L", (9, 9))
    page.save(tmp_path / "in/thick.pdf", save_all=True, append_images=[page, page])
    Image.new("L", (40, 40)).save(tmp_path / "in/wide.png")
    report = archive.add(tmp_path / "in")
    assert [path.name for path in (archive.path / "raw").iterdir()] == ["short"]
    for failure, cause in zip(report.failures, ("larger than", "3 pages", "pixels"), strict=True):
        assert cause in failure


def picture(kind, pages=1):
    page, file = Image.effect_mandelbrot((99, 99), (-2, -1, 1, 1), 50), io.BytesIO()
    page.save(file, kind, **({"save_all": True, "append_images": [page]} if pages > 1 else {}))
    return file.getvalue()


UNREADABLE = {
    "empty.txt": b"",
    "blank.txt": b" \n",
    "binary.txt": b"\x01\x02\x03\x04rules" * 99,
    "packed.gz": b"\x1f\x8b\x08",
    "cut.docx": b"PK\x03\x04 and no more",
    "cut.pdf": picture("PDF", pages=2)[:-400],
    "cut.png": picture("PNG")[:-400],
    "cut.jpg": picture("JPEG")[:-400],
    "cut.tif": picture("TIFF", pages=2)[:-400],
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_refused_for_the_reason_that_convert_gives(archive, tmp_path, name):
    bad = write(tmp_path, name, UNREADABLE[name])
    with pytest.raises(RulebinderError) as refusal:
        convert(bad)
    report = archive.add([bad, write(tmp_path, "rules.txt", RULES)], suggest=False)
    assert report.failures == [f"{bad}: {refusal.value.cause}. {refusal.value.remedy}"]
    assert [work.id for work in archive.works()] == report.works == ["rules"]


@pytest.mark.parametrize(
    "options", [{"work": "rules", "replace": True}, {"work": "new"}, {"together": True}]
)
def test_one_unreadable_part_keeps_out_the_other_parts_of_its_work(archive, tmp_path, options):
    archive.add(write(tmp_path, "rules.txt", RULES), suggest=False)
    before = contents(archive.path / "raw")
    parts = [write(tmp_path, "1.txt", "1.1 Weirs."), write(tmp_path, "2.pdf", "%PDF-1.4")]
    report = archive.add(parts, **options)
    assert "the work would lack a part" in report.failures[1]
    assert (report.works, contents(archive.path / "raw")) == ([], before)


def test_damage_that_only_reading_every_page_finds_is_reported_at_once(archive, tmp_path):
    whole = picture("PDF", pages=2)
    first_page = re.search(rb"/Kids \[ (\d) 0 R", whole)
    damaged = whole.replace(first_page[0], b"/Kids [ 0 0 R")
    assert archive.add(write(tmp_path, "scan.pdf", whole)).failures == []
    [failure] = archive.add(write(tmp_path, "holed.pdf", damaged)).failures
    assert "holed.pdf" in failure and "page 1" in failure


def test_a_file_of_a_work_whose_manifest_has_a_mistake_makes_no_second_work(archive, tmp_path):
    archive.add(source := write(tmp_path, "rules.txt", RULES))
    path = archive.path / "raw/rules/work.toml"
    path.write_text(path.read_text() + "publish = false\n")
    report = archive.add(source)
    assert (report.works, "stands below [[sources]]" in report.failures[0]) == ([], True)


def test_a_folder_of_real_sheets_books_and_photos_is_added_and_built(archive, tmp_path, shared):
    for name in ("errata-sheet.csv", "errata-sheet.xlsx", "phone-photo.heic", "rules-book.epub"):
        write(tmp_path, f"in/{name}", (shared / "inputs" / name).read_bytes())
    works = ["errata-sheet", "errata-sheet-2", "phone-photo", "rules-book"]
    assert archive.add(tmp_path / "in", suggest=False).works == works
    report = archive.build(site=False, jobs=1, fast=True)
    assert (report.works, report.failures) == (works, [])


def test_a_file_is_read_once_to_check_it_describe_it_and_build_it(archive, tmp_path, monkeypatch):
    names, read_text = [], text.read_text
    monkeypatch.setattr(
        text, "read_text", lambda *given: names.append(given[1]) or read_text(*given)
    )
    (tmp_path / "rules.txt").write_text(RULES)
    assert list(archive.add(tmp_path / "rules.txt").described) == ["rules"]
    archive.build(site=False, jobs=1)
    assert names == ["rules.txt"]
    assert {p.file for r in archive.document("rules").records for p in r.places} == {"rules.txt"}


def test_a_file_in_raw_is_loose_until_a_work_has_its_bytes(archive):
    def loose():
        notices = [n for n in archive.build(site=False).notices if "in no work's folder" in n]
        assert len(notices) == len(archive.loose_files())
        return archive.loose_files()

    (archive.path / "raw").mkdir(parents=True)
    (file := archive.path / "raw/rules.txt").write_text(RULES)
    assert loose() == [file]
    archive.add(file)
    assert loose() == []
    file.write_text(RULES.replace("e", "a", 1))
    assert loose() == [file]
