"""How well italic is told in a scan: PDF pages are rasterised, and their text layer is the key.

    .venv/bin/python bench/italics.py

From each PDF in ../shared/material it takes the page with most italic among the first eight.
"""

import io
from collections import Counter
from itertools import islice
from pathlib import Path

import pypdfium2 as pdfium

from rulebinder.model.page import Page, ScanJob
from rulebinder.model.word import Word
from rulebinder.ocr import read_page
from rulebinder.read import read_file

MATERIAL = Path(__file__).parents[2] / "shared" / "material"
DPI = 200


def italic_count(page: Page) -> int:
    return sum(word.italic for word in page.words)


def is_same(one: Word, other: Word) -> bool:
    return one.text == other.text and all(abs(one.box[i] - other.box[i]) < 0.01 for i in (0, 1))


def main() -> None:
    counts: Counter[tuple[bool, bool]] = Counter()
    for pdf in sorted(MATERIAL.glob("*/*.pdf")):
        pages = [p for p in islice(read_file(pdf, pdf.name, "").pages, 8) if isinstance(p, Page)]
        page = max(pages, key=italic_count, default=None)
        if page is None or italic_count(page) < 10:
            continue
        image = io.BytesIO()
        drawn = pdfium.PdfDocument(pdf)[page.info.page - 1].render(scale=DPI / 72)
        drawn.to_pil().save(image, "PNG", dpi=(DPI, DPI))
        for word in read_page(ScanJob(image.getvalue(), "", pdf.name, 1)).words:
            counts.update((key.italic, word.italic) for key in page.words if is_same(key, word))
    for name, italic in (("italic", True), ("upright", False)):
        total = counts[italic, True] + counts[italic, False]
        print(f"{counts[italic, True]} of {total} {name} words are marked italic")


if __name__ == "__main__":
    main()
