"""pdfplumber reads the glyphs that PDFium cannot name.

It knows glyph names such as `f_f_i` and reads an embedded font's own tables. It is many times
slower, so it sees only the pages that have such glyphs.
"""

import io
import logging
import unicodedata
from collections.abc import Callable, Sequence

from rulebinder.read.pdf.glyphs import Glyph
from rulebinder.read.pdf.spelling import is_ornament, is_unreadable


def name_glyphs(glyphs: Sequence[Glyph], data: Callable[[], bytes]) -> None:
    """pdfplumber guesses at some glyphs, so they stay unmapped until they prove to spell words."""
    if not any(is_unreadable(glyph) and not is_ornament(glyph) for glyph in glyphs):
        return
    names = _characters(data())
    for glyph in glyphs:
        if glyph.mapped and not is_unreadable(glyph):
            continue
        x, y = round(glyph.x), round(glyph.y)
        nearby = (names.get((x + dx, y + dy)) for dx in (0, -1, 1) for dy in (0, -1, 1))
        if (text := next(filter(None, nearby), "")) and not text.startswith("(cid:"):
            glyph.text = unicodedata.normalize("NFKC", text)
            glyph.mapped = len(glyph.text) > 1 and glyph.text.isalpha()  # a ligature


def _characters(data: bytes) -> dict[tuple[int, int], str]:
    """Each character by its origin in the PDF's coordinates."""
    import pdfplumber
    from pdfplumber.utils.exceptions import MalformedPDFException, PdfminerException

    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    try:
        with pdfplumber.open(io.BytesIO(data)) as document:
            page = document.pages[0]
            # pdfminer turns the page and moves its corner to the origin, unless told otherwise.
            page.page_obj.rotate = 0
            left, bottom = page.page_obj.mediabox[:2]
            # A glyph with no width shares its origin with the next, and must win.
            return {
                (round(char["matrix"][4] + left), round(char["matrix"][5] + bottom)): char["text"]
                for char in reversed(page.chars)
            }
    except (MalformedPDFException, PdfminerException):
        return {}  # OCR reads them instead
