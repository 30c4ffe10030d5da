"""From an empty folder to a PDF of the living rules, in the browser alone."""

import json
import re
import uuid
from types import SimpleNamespace

import pypdfium2 as pdfium
import pytest
from archives import write
from playwright.sync_api import expect
from review_page import choose, drop, fill, press, serving, settled
from reviewing import ERRATA, RULES, Bench

from rulebinder import Archive
from rulebinder.model import limits
from rulebinder.model.errors import RulebinderError
from rulebinder.review.works import Adding, Works


def row(page, words):
    settled(page)
    return page.locator("#work-list li").filter(has_text=words)


def test_the_whole_job_needs_no_terminal(page, tmp_path):
    files = [write(tmp_path, f"{n}.txt", t) for n, t in (("rules", RULES), ("errata", ERRATA))]
    (folder := tmp_path / "club").mkdir()
    with serving(SimpleNamespace(archive=Archive(folder))) as server:
        page.goto(server.url)
        page.set_input_files("#files", [*files, write(tmp_path, "notes.txt", "Our club's notes.")])
        row(page, "errata.txt").get_by_text("Details").click()
        expect(page.locator("dialog [name=title]")).to_have_value("Canal Fight Errata")
        page.check("dialog [name='amends:rules']")
        fill(page, date="3/4/1990")
        expect(page.locator("dialog .error")).to_contain_text("can be read in two ways")
        fill(page, date="March 1990")
        row(page, "notes.txt").get_by_text("Details").click()
        page.check("dialog [name=withhold]")
        fill(page, title="Club notes")
        expect(row(page, "notes.txt")).to_contain_text("Club notes (withheld)")

        row(page, "errata.txt").get_by_text("Review").click()
        expect(page.locator("#card ins")).to_contain_text("two")
        press(page, "a")
        settled(page)
        page.select_option("#work", "rules")
        press(page, "p")
        choose(page, "Locks")
        press(page, "h")
        fill(page, title="Lochs")
        press(page, "r")
        fill(page, text="A barge may wait here.", date="2024-03")
        settled(page)
        page.click("#build")
        expect(page.locator("#status")).to_have_text("The site is built.")
        page.click("#show-works")
        row(page, "rules.txt").get_by_text("Export").click()
        page.fill("dialog [name=only]", "7.1\nLochs\n")
        page.check("dialog [name=tracked]")  # which means nothing to a PDF
        with page.expect_download() as download:
            page.click("dialog .primary")
        printed = pdfium.PdfDocument(download.value.path())
    text = " ".join(" ".join(leaf.get_textpage().get_text_range() for leaf in printed).split())
    assert "A barge may wait here." in text
    assert "A barge moves two hexes" in text
    assert "Floods" not in text
    assert text.count("Checked") == 1
    rules = json.loads((folder / "corpus/works/rules.json").read_text("utf-8"))["records"]
    assert "two hexes" in next(r["amended"] for r in rules if r["number"] == "7.1")
    assert "Lochs" in [record["title"] for record in rules]
    assert 'date = "1990-03"' in (folder / "raw/errata/work.toml").read_text()
    assert not (folder / "site/works/notes").exists()


def test_an_empty_file_is_refused_and_the_open_work_can_be_removed(page, tmp_path):
    bench = Bench(tmp_path, mistake="1.1 Shopping. Buy milk.")
    with serving(bench) as server:
        page.goto(server.url)
        settled(page)
        files = [write(tmp_path, "blank.txt", ""), write(tmp_path, "rules.txt", RULES)]
        page.set_input_files("#files", files)
        expect(page.locator("#status")).to_contain_text("Added rules.")
        expect(page.locator("#warnings")).to_contain_text("blank.txt: it is empty")
        row(page, "mistake.txt").get_by_text("Remove").click()
        page.click("dialog .primary")
        expect(page.locator("#status")).to_contain_text("set-aside")
        expect(page.locator("#work-list li")).to_have_count(1)
        page.click("#show-queue")
        expect(page.locator("#items")).to_contain_text("an → a")
    assert [work.id for work in bench.archive.works()] == ["rules"]


def test_a_dropped_folder_stands_for_its_files(page, tmp_path):
    write(tmp_path, "box/.DS_Store", "Not a source.")
    write(tmp_path, "box/a-damaged.pdf", "%PDF-1.4 and no more")
    write(tmp_path, "box/first/rules.txt", RULES)
    write(tmp_path, "box/second.txt", RULES.replace("three", "four"))
    with serving(SimpleNamespace(archive=Archive(tmp_path / "club"))) as server:
        page.goto(server.url)
        press(page, "q", "p")
        expect(page.locator("#works")).to_be_visible()
        drop(page, tmp_path / "box")
        expect(page.locator("#status")).to_have_text("Added rules, second.")
        expect(page.locator("#warnings p").first).to_contain_text(
            "a-damaged.pdf: the PDF is damaged"
        )
        names = ["rules: Canal Fight", "second: Canal Fight"]
        expect(page.locator("#work option")).to_have_text(names)
        write(tmp_path, "club/raw/rules/rules.txt", "Changed by hand.")
        page.reload()
        expect(page.locator("#status")).to_contain_text("it has changed since it was added")
        expect(page.locator("#works")).to_be_visible()


def test_a_source_is_replaced_and_its_decisions_carry_over(page, tmp_path):
    bench = Bench(tmp_path, rules=RULES)
    revised = write(tmp_path, "new/rules.txt", RULES.replace("three", "four"))
    with serving(bench) as server:
        page.goto(server.url)
        page.locator("#items").get_by_text("an → a").first.click()
        press(page, "a")
        settled(page)
        page.set_viewport_size({"width": 390, "height": 780})
        page.click("#show-works")
        expect(row(page, "rules.txt").get_by_text("Remove")).to_be_in_viewport(ratio=1)
        row(page, "rules.txt").get_by_text("Replace").click()
        page.set_input_files("dialog input", [revised, write(tmp_path, "cut.pdf", "%PDF-1.4")])
        page.click("dialog .primary")
        expect(page.locator("dialog .error")).to_contain_text("cut.pdf: the PDF is damaged")
        assert bench.archive.works()[0].files == ["rules.txt"]
        drop(page, revised)
        expect(page.locator("dialog input")).to_have_value(re.compile("rules.txt"))
        page.click("dialog .primary")
        expect(page.locator("#status")).to_contain_text("Replaced the source of rules.")
        expect(page.locator("#work-list li")).to_contain_text(["rules-2.txt"])
        page.click("#show-pages")
        expect(page.locator("#records")).to_contain_text("four hexes")
    fixes = bench.archive.edit("rules").snapshot().document.fixes
    assert [(f.before, f.after) for f in fixes if f.by == "An editor"] == [("an", "a")]
    assert bench.path("rules").with_name("rules.txt").read_text() == RULES


@pytest.fixture
def works(tmp_path):
    return Works(Archive(tmp_path / "club"), lambda *_: None)


@pytest.mark.parametrize(
    ("length", "cause"), [(limits.FILE_BYTES + 1, "larger than"), (9, "cut short")]
)
def test_an_upload_that_is_too_large_or_cut_short_is_refused(works, length, cause):
    with pytest.raises(RulebinderError, match=cause):
        works.receive(str(uuid.uuid4()), "rules.txt", length, lambda _: b"")


def test_an_upload_keeps_only_its_name_and_a_loose_file_is_offered(works, tmp_path):
    batch, data = uuid.uuid4(), RULES.encode()
    works.receive(str(batch), "old/rules.txt", len(data), lambda _: data)
    assert works.add(Adding(batch=batch))["added"] == ["rules"]
    write(tmp_path, "club/raw/errata.txt", ERRATA)
    assert works.listing()["loose"] == ["errata.txt"]
    write(tmp_path, "club/raw/blank.txt", "")
    added = works.add(Adding())
    assert (added["added"], works.listing()["loose"]) == (["errata"], ["blank.txt"])
    refusal, suggestion = added["warnings"]
    assert "blank.txt: it is empty" in refusal
    assert suggestion.startswith("errata probably amends rules")
    assert suggestion.endswith("under its Details.") and "--amends" not in suggestion


def test_a_new_version_that_is_added_as_a_work_gets_the_way_to_replace(works):
    def add(text, **options):
        batch, data = uuid.uuid4(), text.encode()
        works.receive(str(batch), "rules.txt", len(data), lambda _: data)
        return works.add(Adding(batch=batch, **options))

    add(RULES)
    advice = add(RULES.replace("three", "four"))["warnings"][0]
    assert advice.startswith("rules.txt is the new work rules-2")
    assert advice.endswith("remove rules-2 and use Replace on rules.")
    with pytest.raises(RulebinderError, match="no such work"):
        add(RULES, replaces="removed")


def test_pages_uploaded_together_are_a_new_work_each_time(works):
    for name in ("a-pages", "a-pages-2"):
        batch = uuid.uuid4()
        for file in ("b.txt", "a.txt"):
            data = f"{name} {file}".encode()
            works.receive(str(batch), file, len(data), lambda _, data=data: data)
        assert works.add(Adding(batch=batch, together=True))["added"] == [name]
    assert works.listing()["works"][1]["files"] == ["a.txt", "b.txt"]


def test_details_keep_comments_and_a_bad_one_writes_nothing(works, tmp_path):
    write(tmp_path, "club/raw/rules/rules.txt", RULES)
    works.set_details("rules", {"title": "Canals"})
    path = tmp_path / "club/raw/rules/work.toml"
    path.write_text(before := "# Mine.\n" + path.read_text())
    for key, value in [("amends", ["no such/id"]), ("title", 3), ("sources", [])]:
        with pytest.raises(RulebinderError, match=key):
            works.set_details("rules", {key: value})
    assert path.read_text() == before
    works.set_details("rules", {"title": "", "publish": False})
    stated = works.details("rules")["stated"]
    assert (stated["title"], stated["publish"], path.read_text()[:7]) == ("", False, "# Mine.")
