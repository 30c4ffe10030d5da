"""However a page lies on the glass, it reads the same."""

import io

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw
from reportlab.pdfgen.canvas import Canvas
from scanning import RULE, codes, job, scan, sheet, split, words, write
from support import read

from rulebinder.model.page import ScanJob
from rulebinder.ocr import page_image, read_page
from rulebinder.ocr.prepare.load import MAX_PIXELS, load_image

LEFT = [
    "Each side moves its boats in the order",
    "that the harbour master sets, and no",
    "boat may pass another in the narrows.",
    "A boat that runs aground stays there",
    "until the tide has turned once more,",
    "and its crew may not leave the deck.",
]
RIGHT = [
    "Cargo is loaded only at a quay which",
    "the moving side holds at that moment.",
    "Each crate takes one turn to bring on",
    "board and another turn to put ashore.",
    "Crates that fall into the water are lost",
    "for the rest of the game to both sides.",
]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_turns_a_page_upright(turn):
    page = scan(sheet().rotate(-turn, expand=True))
    assert (page.info.turn, words(page), codes(page)) == (turn, split(), [])


@pytest.mark.parametrize("skew", [-6, 1.5])
def test_levels_a_page_and_its_boxes_fit_the_page_image(skew):
    tilted = job(sheet().rotate(-skew, Image.Resampling.BICUBIC, expand=True, fillcolor=255))
    page = read_page(tilted)
    assert words(page) == split()
    assert page.info.skew == pytest.approx(skew, abs=0.3)
    image = page_image(tilted, page.info, 200).convert("L")
    assert image.getextrema()[0] < 60
    for word in page.words:
        box = np.array(word.box) * (image.size * 2) + (-3, -3, 3, 3)
        ImageDraw.Draw(image).rectangle(box.tolist(), 255)
    assert image.getextrema()[0] > 128


def test_reads_into_a_shadow():
    shaded = np.asarray(sheet()) * 0.8 + 40
    page = scan(Image.fromarray((shaded * np.linspace(0.3, 1, 720)).astype(np.uint8)))
    assert (words(page), page.shades, page.pictures) == (split(), [], [])


@pytest.mark.parametrize("dpi", [110, 600])
def test_type_size_does_not_depend_on_resolution(dpi):
    image = sheet().resize((720 * dpi // 200, 240 * dpi // 200), Image.Resampling.LANCZOS)
    page = scan(image, save={"dpi": (dpi, dpi)})
    assert words(page) == split()
    assert page.words[0].size == pytest.approx(24 * 72 / 200, rel=0.15)


def test_obeys_a_photos_exif_rotation():
    exif = Image.Exif()
    exif[0x0112] = 6
    page = scan(sheet().rotate(90, expand=True), kind="JPEG", save={"exif": exif, "quality": 85})
    assert (page.info.turn, words(page)) == (0, split())


def photo(top_inset):
    """Two columns on a dark table, seen from the foot of the page."""
    paper = sheet(LEFT * 3, 1120, 760, left=50, top=80)
    paper = np.asarray(write(paper, RIGHT * 3, left=580, top=80)) * 0.75 + 30
    corners = [(60 + top_inset, 70), (1180 - top_inset, 50), (1190, 800), (50, 790)]
    flat = [(0, 0), (1120, 0), (1120, 760), (0, 760)]
    matrix = cv2.getPerspectiveTransform(np.float32(flat), np.float32(corners))
    return Image.fromarray(
        cv2.warpPerspective(paper.astype(np.uint8), matrix, (1240, 860), borderValue=50)
    )


def test_a_photo_taken_at_a_slant_keeps_its_columns():
    reading = read(job(photo(110), kind="JPEG", fast=True).data, "photo.jpg")
    text = " ".join(block.text.text for block in reading.blocks)
    assert text.split() == split(LEFT * 3 + RIGHT * 3)
    assert reading.findings == []


def test_finds_the_gutter_of_a_spread():
    page = scan(write(sheet(LEFT, 1300, 330), RIGHT, left=750), fast=True)
    assert page.info.gutter == pytest.approx(0.5, abs=0.03)


def test_leaves_a_landscape_chart_whole():
    image = Image.new("L", (1300, 330), 255)
    for column in range(8):
        write(image, [f"{column + row}-{row + 14}" for row in range(6)], left=60 + 155 * column)
    page = scan(image, fast=True)
    assert (page.info.gutter, len(page.words)) == (None, 48)


def test_caps_the_pixels_of_a_huge_pdf_page():
    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=(14_000, 14_000))
    canvas.rect(100, 100, 5000, 5000)
    canvas.save()
    image = load_image(ScanJob(buffer.getvalue(), "key", "map.pdf", 1)).image
    assert 0.9 * MAX_PIXELS < image.width * image.height < 1.01 * MAX_PIXELS


@pytest.mark.parametrize("dpi", [1, 72, 50_000])
def test_reads_an_image_whose_resolution_is_wrong(dpi):
    assert words(scan(sheet(RULE[:1]), save={"dpi": (dpi, dpi)}, fast=True)) == split(RULE[:1])


@pytest.mark.parametrize(("size", "shade"), [((1, 1), 255), ((600, 800), 255), ((600, 800), 0)])
def test_a_blank_page_is_read_and_empty(size, shade):
    page = scan(Image.new("L", size, shade))
    assert (page.info.read_by, page.words, page.findings) == ("ocr", [], [])
