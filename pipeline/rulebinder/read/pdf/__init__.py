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
_BYTES_PER_OPENING = 16 * 1024**2  # of scans that wait to be handed on


def read_pdf(path: Path, name: str, checksum: str) -> Content:
    """The pages of the PDF at `path`, each read when it is asked for."""
    with opened(path, name) as document:
        count, title = len(document), document.get_metadata_value("Title")
    check_complete(path, name)
    return Content(pages=_pages(path, name, checksum, count), page_count=count, title=title)


def scan_job(path: Path, name: str, checksum: str, page: int) -> ScanJob:
    """The job of reading any page by OCR alone, whatever its text layer."""
    with opened(path, name) as document:
        if not 1 <= page <= len(document):
            remedy = f"Give a page from 1 to {len(document)}."
            raise SourceError(name, f"it has no page {page}", remedy)
        data = single_page(document, path, name, page)
    return ScanJob(data, f"{checksum}:{page}", name, page)


def _pages(path: Path, name: str, checksum: str, count: int) -> Iterator[Page | ScanJob]:
    done = 0
    while done < count:
        batch: list[Page | ScanJob] = []
        with opened(path, name) as document:
            for number in range(done + 1, min(done + _PAGES_PER_OPENING, count) + 1):
                batch.append(_page(document, path, name, checksum, number))
                if (
                    sum(len(job.data) for job in batch if isinstance(job, ScanJob))
                    > _BYTES_PER_OPENING
                ):
                    break
        done += len(batch)
        yield from batch


def _page(
    document: pdfium.PdfDocument, path: Path, name: str, checksum: str, number: int
) -> Page | ScanJob:
    data = cache(partial(single_page, document, path, name, number))
    with page_of(document, name, number) as source:
        layer = read_layer(source, name, number, data)
    if layer.complete:
        return layer.page
    if not (layer.page.words or layer.page.findings):
        return ScanJob(data(), f"{checksum}:{number}", name, number)
    return ScanJob(data(), f"{checksum}:{number}:rest", name, number, known=layer.page)
