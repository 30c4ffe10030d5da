import re
import unicodedata
from collections import Counter

import pdfplumber
import pypdfium2 as pdfium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import Pdf, body_of, pages_of, prose
from reportlab.lib.pdfencrypt import StandardEncryption

from rulebinder.layout import lay_out
from rulebinder.model import limits
from rulebinder.model.errors import SourceError
from rulebinder.model.page import Page
from rulebinder.read import read_file


def booklet(pages=3, **options):
    pdf = Pdf(**options)
    for number in range(pages):
        pdf.paragraphs(72, 300, 400, prose(f"brigade {number}"))
        pdf.turn()
    return pdf.data()


def test_an_empty_password_opens_the_file():
    locked = booklet(1, encrypt=StandardEncryption("", ownerPassword="owner", canCopy=0))
    assert body_of(locked) == [prose("brigade 0")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (booklet(encrypt="secret"), "needs a password"),
        (b"", "is empty"),
        (b"%PDF-1.4\n", "damaged or cut short"),
        (booklet()[:1500], "damaged or cut short"),
        (booklet().rpartition(b"\nxref")[0], "damaged or cut short"),
    ],
    ids=["password", "empty", "header only", "truncated", "no index"],
)
def test_an_unreadable_file_is_named_with_its_cause_and_a_remedy(data, cause):
    with pytest.raises(SourceError, match=f"^book.pdf: .*{cause}") as caught:
        pages_of(data)
    assert caught.value.remedy


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 2)
    with pytest.raises(SourceError, match="3 pages, and the limit is 2"):
        pages_of(booklet())


@settings(max_examples=40)
@given(st.integers(10, 2500), st.binary(min_size=1, max_size=30))
def test_damage_gives_pages_or_a_clear_error(position, noise):
    data = booklet()
    try:
        pages = pages_of(data[:position] + noise + data[position + len(noise) :])
    except SourceError as error:
        assert error.subject == "book.pdf"
    else:
        assert 1 <= len(pages) <= 3


def test_a_long_book_has_one_page_open_at_a_time(monkeypatch):
    opened, most = [], []
    get_page = pdfium.PdfDocument.get_page

    def counting(document, index):
        opened.append(get_page(document, index))
        most.append(sum(page.raw is not None for page in opened))
        return opened[-1]

    monkeypatch.setattr(pdfium.PdfDocument, "get_page", counting)
    assert len(pages_of(booklet(120))) == 120
    assert max(most) == 1
    assert len({id(page.pdf) for page in opened}) > 1  # reopening frees the parsed fonts


def letters(text):
    return Counter(re.findall(r"\w", unicodedata.normalize("NFKC", text)))


@pytest.mark.parametrize(
    "file", ["panzergruppe-guderian/rules.pdf", "twilight-struggle/rules-2nd-edition.pdf"]
)
def test_every_letter_that_another_library_finds_is_in_one_block(shared, file):
    path = shared / "material" / file
    pages = list(read_file(path, path.name, "checksum").pages)
    assert all(isinstance(page, Page) for page in pages)
    chosen = [2, 3, len(pages) - 2, len(pages) - 1]
    blocks = lay_out([pages[index] for index in chosen])
    texts = [text for b in blocks for text in (b.text, *(cell for row in b.rows for cell in row))]
    with pdfplumber.open(path) as document:
        theirs = "".join(char["text"] for index in chosen for char in document.pages[index].chars)
    assert letters("".join(text.read() for text in texts)) == letters(theirs)
