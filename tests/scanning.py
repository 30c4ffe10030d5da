"""Small pages drawn for the OCR tests."""

import io
from functools import cache
from pathlib import Path

import reportlab
from PIL import Image, ImageDraw, ImageFont

from rulebinder.model.page import ScanJob
from rulebinder.ocr import read_page

DPI = 200
RULE = [
    "7.10 A ferry carries one unit across the river",
    "in each turn. Roll one die and add +2 if the",
    "ford at K-7 is held, then go to paragraph 001.",
]


@cache
def font(size, bold=False, italic=False):
    name = "VeraBd.ttf" if bold else "VeraIt.ttf" if italic else "Vera.ttf"
    return ImageFont.truetype(Path(reportlab.__file__).parent / "fonts" / name, size)


def write(image, lines, left=60, top=60, size=24, fill=0, bold=False):
    for i, line in enumerate(lines):
        ImageDraw.Draw(image).text((left, top + 1.35 * size * i), line, fill, font(size, bold))
    return image


def sheet(lines=RULE, width=720, height=240, **options):
    return write(Image.new("L", (width, height), 255), lines, **options)


def job(image, kind="PNG", save=None, **fields):
    buffer = io.BytesIO()
    image.save(buffer, kind, **{"dpi": (DPI, DPI), **(save or {})})
    return ScanJob(buffer.getvalue(), "key", "scan.png", 1, **fields)


def scan(image, **options):
    return read_page(job(image, **options))


def words(page):
    return [word.text for word in page.words]


def split(lines=RULE):
    return " ".join(lines).split()


def codes(page):
    return [finding.code for finding in page.findings]
