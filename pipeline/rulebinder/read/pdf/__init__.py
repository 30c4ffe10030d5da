"""A PDF becomes pages of words where its text layer is good, and jobs for OCR where it is not."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import pypdfium2 as pdfium

from rulebinder.model.block import Content
from rulebinder.model.errors import SourceError
from rulebinder.model.page import Page, ScanJob
from rulebinder.read.pdf.document import check_complete, opened, page_of, single_page
from rulebinder.read.pdf.page import read_layer

# PDFium keeps every font and image that it has parsed until the document is closed.
_PAGES_PER_OPENING = 25


def read_pdf(path: Path, name: str, checksum: str) -> Content:
    """The pages of the PDF at `path`, each read when it is asked for."""
    with opened(path, name) as document:
        count = len(document)
    check_complete(path, name)
    return Content(pages=_pages(path, name, checksum, count), page_count=count)


def scan_job(path: Path, name: str, checksum: str, page: int) -> ScanJob:
    """The job of reading any page by OCR alone, whatever its text layer."""
    with opened(path, name) as document:
        if not 1 <= page <= len(document):
            remedy = f"Give a page from 1 to {len(document)}."
            raise SourceError(name, f"it has no page {page}", remedy)
        return ScanJob(single_page(document, name, page), f"{checksum}:{page}", name, page)


def _pages(path: Path, name: str, checksum: str, count: int) -> Iterator[Page | ScanJob]:
    numbers = range(1, count + 1)
    for first in range(0, count, _PAGES_PER_OPENING):
        with opened(path, name) as document:
            for number in numbers[first : first + _PAGES_PER_OPENING]:
                yield _page(document, name, checksum, number)


def _page(document: pdfium.PdfDocument, name: str, checksum: str, number: int) -> Page | ScanJob:
    data = cache(partial(single_page, document, name, number))
    with page_of(document, name, number) as source:
        layer = read_layer(source, name, number, data)
    if layer.complete:
        return layer.page
    if not (layer.page.words or layer.page.findings):
        return ScanJob(data(), f"{checksum}:{number}", name, number)
    return ScanJob(data(), f"{checksum}:{number}:rest", name, number, known=layer.page)
