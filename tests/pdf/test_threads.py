"""PDFium is never in two threads' hands at once."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pypdfium2.raw as raw
import pytest
from pdfs import Pdf, prose

import rulebinder
from rulebinder.ocr.prepare.load import load_image
from rulebinder.read import read_file, scan_job
from rulebinder.read.pdfium_lock import PDFIUM_LOCK


@pytest.fixture
def book(tmp_path):
    pdf = Pdf()
    for number, name in enumerate(["cart", "punt", "mule"], 1):
        pdf.paragraphs(72, 150 * number, 400, f"{number}.1 {prose(name)}")
        pdf.turn()
    (tmp_path / "book.pdf").write_bytes(pdf.data())
    return tmp_path / "book.pdf"


@pytest.fixture
def overlaps(monkeypatch):
    """Calls that began during another. Each lingers, so that a missing lock shows every time."""
    busy, found = threading.Lock(), []

    def watched(name, function):
        def call(*arguments):
            if not busy.acquire(blocking=False):
                found.append(name)
                busy.acquire()
            try:
                time.sleep(0.002)
                return function(*arguments)
            finally:
                busy.release()

        return call

    for name in (
        *("FPDF_LoadDocument", "FPDF_LoadMemDocument64", "FPDF_CloseDocument", "FPDF_LoadPage"),
        *("FPDF_ClosePage", "FPDFText_LoadPage", "FPDF_RenderPageBitmap", "FPDFBitmap_Destroy"),
    ):
        monkeypatch.setattr(raw, name, watched(name, getattr(raw, name)))
    return found


def test_converting_and_drawing_in_a_thread_pool(book, overlaps):
    def job(_):
        picture = load_image(scan_job(book, book.name, "checksum", 2), 30).image
        return rulebinder.convert(book).records, picture.tobytes()

    alone = job(0)
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(job, range(12))) == [alone] * 12
    assert [record.number for record in alone[0]] == ["1.1", "2.1", "3.1"]
    assert overlaps == []


def test_pages_that_are_left_unread_hold_nobody_up(book):
    pages = iter(read_file(book, book.name, "checksum").pages)
    next(pages)

    def is_free():
        return PDFIUM_LOCK.acquire(blocking=False) and not PDFIUM_LOCK.release()

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(is_free).result()
        assert pool.submit(next, pages).result().info.page == 2
