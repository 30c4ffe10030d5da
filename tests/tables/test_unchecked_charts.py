"""A misread chart, from its PDF to the datasets, the site and the review page."""

import csv
import json

import pytest
import sites
from archives import withhold, write
from pdfs import Pdf, prose
from playwright.sync_api import expect
from records import record, work
from review_page import choose, fill, press, serving, settled
from reviewing import RULES, Bench

from rulebinder import Archive
from rulebinder.export.cautions import UNCHECKED

ROWS = [
    ["Die", "Punt", "Barge"],
    *([die, f"P{nth}", f"B{nth}"] for nth, die in enumerate(["1", "2", "3", "4 5", "6"])),
]
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}


def aid(folder):
    pdf = Pdf().text(72, 60, "1.0 Tolls", "Times-Bold", 14)
    y = pdf.paragraphs(72, 90, 400, prose("punt"))
    y = pdf.chart([72, 180, 290], y + 20, ROWS)
    pdf.paragraphs(72, y + 20, 400, prose("barge"))
    return write(folder, "aid.pdf", pdf.data())


def built(folder, scans=True):
    archive = Archive(folder / "archive")
    archive.add(aid(folder), suggest=False)
    if not scans:
        withhold(archive, "aid", "publish_scans")
    archive.build()
    return archive.path


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return built(tmp_path_factory.mktemp("charts"))


def page_with(root, name):
    return next((root / "site").rglob(f"aid/{name}")).as_uri()


def test_every_export_marks_it(root):
    corpus = root / "corpus"
    with (corpus / "records.csv").open(encoding="utf-8", newline="") as file:
        [row] = [row for row in csv.DictReader(file) if row["unchecked"] == "true"]
    assert row["kind"] == "table"
    assert (corpus / row["image"]).is_file()
    lines = map(json.loads, (corpus / "rules.jsonl").read_text("utf-8").splitlines())
    assert [(x["id"], x["caution"]) for x in lines if x["unchecked"]] == [(row["id"], UNCHECKED)]
    for name in ("markdown/aid.md", "datapackage.json"):
        assert UNCHECKED in (corpus / name).read_text("utf-8")


def test_the_site_shows_the_picture_then_the_mark_then_the_reading(page, root):
    page.goto(page_with(root, "index.html"))
    expect(page.locator(".rb-picture img")).not_to_have_js_property("naturalWidth", 0)
    parts = (".rb-picture img", ".rb-unchecked", ".rb-chart")
    picture, mark, reading = (page.locator(part).bounding_box()["y"] for part in parts)
    assert picture < mark < reading


def test_with_scans_withheld_the_mark_stands_alone(page, tmp_path):
    root = built(tmp_path, scans=False)
    page.goto(page_with(root, "index.html"))
    expect(page.locator(".rb-unchecked")).to_contain_text("Compare it with the source")
    assert not list((root / "site").rglob("*.webp"))


def test_a_source_page_is_zoomed_by_touch(browser, root):
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(page_with(root, "source.html"))
        widths = []
        for _ in range(4):
            widths.append(page.locator(".rb-pan img").bounding_box()["width"])
            assert page.evaluate("document.documentElement.scrollWidth") == 375
            page.locator(".rb-zoom").tap()
        assert [round(width / widths[0]) for width in widths] == [1, 2, 3, 1]


def test_on_a_phone_the_header_and_first_column_stay_in_view(browser, tmp_path):
    rows = [[f"r{row}c{column}" for column in range(20)] for row in range(60)]
    site = sites.published(tmp_path, [work(record("big", title="Big", rows=rows), id="aid")])
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(page_with(site.parent, "index.html"))
        page.locator(".rb-scroll").evaluate("box => box.scrollTo(9999, 9999)")
        frame = page.locator(".rb-scroll").bounding_box()
        assert frame["height"] < 700
        heading, label = (
            page.get_by_text(cell, exact=True).bounding_box() for cell in ("r0c19", "r59c0")
        )
        assert heading["y"] == pytest.approx(frame["y"], abs=3)
        assert label["x"] == pytest.approx(frame["x"], abs=3)


def test_an_editor_corrects_it_beside_its_picture_and_loses_no_typing(page, tmp_path):
    bench = Bench(tmp_path, rules=RULES)
    bench.archive.add(aid(tmp_path), suggest=False)
    asked = []
    page.on("dialog", lambda box: (asked.append(box.message), box.dismiss()))
    with serving(bench) as server:
        page.goto(f"{server.url}#aid")
        page.locator("#items").get_by_text("The table may be misread").click()
        press(page, "p")
        choose(page, "P0")
        press(page, "t")
        picture, form = (page.locator(f"dialog {x}").bounding_box() for x in (".crop", "form"))
        assert picture["x"] + picture["width"] <= form["x"]
        page.keyboard.press("Escape")
        press(page, "t")
        assert asked == []

        rows = page.locator("dialog [name=rows]")
        typed = rows.input_value().replace("4 5 | P3 | B3", "4 | P3 |\n5 | | B3")
        rows.fill(typed)
        page.keyboard.press("Escape")
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Cancel").click()
        assert asked == ["Discard what you typed?"] * 3
        expect(rows).to_have_value(typed)
        fill(page)
        settled(page)
    document = bench.built("aid")
    assert [len(r.table.rows) for r in document.records if r.table and not r.unchecked] == [6]
