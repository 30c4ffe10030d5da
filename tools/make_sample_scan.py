"""Typeset the sample game's rulebook, and save it as a scan would look.

.venv/bin/python tools/make_sample_scan.py rules-scan.pdf
./run add rules-scan.pdf --work lantern-ford-rules --replace
"""

import io
import math
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter
from reportlab import platypus
from reportlab.graphics.shapes import Drawing, Polygon, Rect
from reportlab.lib import colors
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT, MARGIN, GUTTER, DPI = 504, 612, 40, 18, 220
COLUMN = (WIDTH - 2 * MARGIN - GUTTER) / 2
BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=10, leading=12, spaceAfter=5)
ITEM = ParagraphStyle("item", BODY, leftIndent=12, bulletIndent=2, spaceAfter=3)
HEADING = ParagraphStyle(
    "heading", BODY, fontName="Helvetica-Bold", fontSize=11.5, spaceBefore=8, keepWithNext=1
)
CHART_TITLE = ParagraphStyle("chart", HEADING, fontSize=9, alignment=1, spaceBefore=4)
CHART = """Die 1-2 1-1 2-1 3-1
1 AE AR AR EX
2 AR AR EX DR
3 AR NE DR DR
4 NE EX DR DE
5 EX DR DR DE
6 DR DR DE DE"""


def chart() -> platypus.Table:
    style = [
        ("FONT", (0, 0), (-1, -1), "Helvetica", 9),
        ("FONT", (0, 0), (-1, 0), "Helvetica-Bold", 9),
        ("ALIGN", (0, 0), (-1, -1), "CENTER"),
        ("GRID", (0, 0), (-1, -1), 0.6, colors.black),
    ]
    rows = [line.split() for line in CHART.splitlines()]
    return platypus.Table(rows, COLUMN / 5.2, style=style, spaceAfter=9)


def zone_of_control() -> Drawing:
    drawing, radius = Drawing(COLUMN, 104), 18
    sixths = [math.pi * nth / 3 for nth in range(6)]
    ring = [(radius * 3**0.5 * math.sin(a), radius * 3**0.5 * math.cos(a)) for a in sixths]
    for x, y in ring:
        corners = [(x + radius * math.cos(a), y + radius * math.sin(a)) for a in sixths]
        points = [value for x, y in corners for value in (x + COLUMN / 2, y + 55)]
        drawing.add(Polygon(points, fillColor=colors.Color(0.7, 0.7, 0.7), strokeWidth=1.2))
    drawing.add(Rect(COLUMN / 2 - 9, 46, 18, 18, fillColor=colors.black))
    return drawing


def story() -> Iterator[platypus.Flowable]:
    for line in Path(__file__).with_name("sample_rules.txt").read_text().splitlines():
        if line == "@page":
            yield from (platypus.NextPageTemplate("later"), platypus.PageBreak())
        elif line == "@figure":
            yield zone_of_control()
        elif line == "@chart":
            yield from (platypus.Paragraph("COMBAT RESULTS TABLE", CHART_TITLE), chart())
        elif line.startswith("# "):
            yield platypus.Paragraph(line[2:], HEADING)
        elif line.startswith("- "):
            yield platypus.Paragraph(line[2:], ITEM, bulletText="•")
        else:
            label, _, text = line.rpartition("|")
            yield platypus.Paragraph(f"<b>{label}</b> {text}", BODY)


def decorate(canvas: Canvas, _document: object) -> None:
    canvas.setFont("Times-Italic", 8.5)
    canvas.drawString(MARGIN, 22, "An invented sample game")
    canvas.drawRightString(WIDTH - MARGIN, 22, str(canvas.getPageNumber()))
    if canvas.getPageNumber() == 1:
        canvas.setFont("Helvetica-Bold", 22)
        canvas.drawCentredString(WIDTH / 2, HEIGHT - 52, "LANTERN FORD")


def typeset() -> bytes:
    def template(name: str, top: float) -> platypus.PageTemplate:
        frames = [
            platypus.Frame(MARGIN + nth * (COLUMN + GUTTER), 44, COLUMN, top - 44, 0, 0, 0, 0)
            for nth in range(2)
        ]
        return platypus.PageTemplate(name, frames, onPage=decorate)

    file = io.BytesIO()
    templates = [template("first", HEIGHT - 72), template("later", HEIGHT - 110)]
    book = platypus.BaseDocTemplate(file, pagesize=(WIDTH, HEIGHT), pageTemplates=templates)
    book.build(list(story()))
    return file.getvalue()


def scanned(page: Image.Image, angle: float, random: np.random.Generator) -> Image.Image:
    tilted = page.convert("L").rotate(angle, Image.Resampling.BICUBIC, fillcolor=255)
    ink = np.asarray(tilted.filter(ImageFilter.GaussianBlur(0.7)), dtype=float)
    light = np.linspace(0.84, 0.96, ink.shape[1])
    pixels = (30 + ink * 0.88) * light + random.normal(0, 3, ink.shape)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


if __name__ == "__main__":
    generator = np.random.default_rng(1)
    first, second = (
        scanned(page.render(scale=DPI / 72).to_pil(), angle, generator)
        for page, angle in zip(pypdfium2.PdfDocument(typeset()), (0.7, -0.5), strict=True)
    )
    first.save(sys.argv[1], save_all=True, append_images=[second], resolution=DPI, quality=45)
