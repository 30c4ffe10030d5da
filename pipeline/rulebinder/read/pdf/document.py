"""Opens a PDF, or says why it cannot be opened."""

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from rulebinder.model import limits
from rulebinder.model.errors import LimitError, SourceError
from rulebinder.read.pdfium_lock import PDFIUM_LOCK

_ANOTHER_COPY = "Get a fresh copy, or open it in a PDF viewer and save it again."
_UNLOCK = "Open it in a PDF viewer with its password, and save a copy without one."
_TAIL = 64  # kilobytes; the last object and the trailer are within them


@contextmanager
def opened(path: Path, name: str) -> Iterator[pdfium.PdfDocument]:
    """No other thread can use PDFium meanwhile, so a generator must not yield inside this."""
    with PDFIUM_LOCK, closing(_document(path, name)) as document:
        if len(document) > limits.PAGES:
            cause = f"it has {len(document)} pages, and the limit is {limits.PAGES}"
            raise LimitError(name, cause, "Split it into smaller files.")
        yield document


def _document(path: Path, name: str) -> pdfium.PdfDocument:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            cause = f"it is larger than {limits.FILE_BYTES // 1024**2} MB"
            raise LimitError(name, cause, "Split it into smaller files.")
        return pdfium.PdfDocument(path)
    except OSError as error:
        cause = f"it cannot be opened ({error.strerror or 'not a file'})"
        raise SourceError(name, cause, "Check the path and its permissions.") from error
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise SourceError(name, "the PDF needs a password", _UNLOCK) from error
        raise SourceError(name, "the PDF is damaged or cut short", _ANOTHER_COPY) from error


def check_complete(path: Path, name: str) -> None:
    """PDFium opens some truncated files, and shows their lost pages as blank ones."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _TAIL * 1024))
        tail = file.read()
    if max(tail.rfind(b"%%EOF"), tail.rfind(b"startxref")) <= tail.rfind(b"endobj"):
        raise SourceError(name, "the PDF is damaged or cut short", _ANOTHER_COPY)


@contextmanager
def page_of(document: pdfium.PdfDocument, name: str, number: int) -> Iterator[pdfium.PdfPage]:
    try:
        page = document[number - 1]
        try:
            yield page
        finally:
            page.close()
    except pdfium.PdfiumError as error:
        raise SourceError(name, f"page {number} of the PDF is damaged", _ANOTHER_COPY) from error


def single_page(document: pdfium.PdfDocument, path: Path, name: str, number: int) -> bytes:
    """One page as a PDF of its own."""
    try:
        with closing(pdfium.PdfDocument.new()) as copy:
            copy.import_pages(document, [number - 1])
            data = _saved(copy)
        if b"/OCG" not in data:
            return data
        # Only the document knows which layers are off, so the other pages go instead.
        with opened(path, name) as whole:
            for index in reversed(range(len(whole))):
                if index != number - 1:
                    whole.del_page(index)
            return _saved(whole)
    except pdfium.PdfiumError as error:
        raise SourceError(name, f"page {number} of the PDF is damaged", _ANOTHER_COPY) from error


def _saved(document: pdfium.PdfDocument) -> bytes:
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()
