"""pdfminer reads the glyphs that PDFium cannot name.

It knows glyph names such as `f_f_i`, reads an embedded font's own tables, and gives each glyph's
code in its font. It is many times slower, so it sees only the pages that have such glyphs.
"""

import io
import logging
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from rulebinder.model.word import UNREADABLE
from rulebinder.read.pdf.text.glyph_names import characters_named
from rulebinder.read.pdf.text.glyphs import PdfGlyph
from rulebinder.read.pdf.text.spelling import is_ornament, is_unreadable


class _Character(NamedTuple):
    text: str
    identity: str
    is_named: bool  # by the font itself, so that it is no guess


def consult_fonts(glyphs: Sequence[PdfGlyph], data: Callable[[], bytes], page: int) -> None:
    """pdfminer guesses at some glyphs, so they stay unmapped until they prove to spell words."""
    if any(glyph.identity for glyph in glyphs):
        return
    characters = _characters(data(), page)
    for glyph in glyphs:
        x, y = round(glyph.x), round(glyph.y)
        nearby = (characters.get((x + dx, y + dy)) for dx in (0, -1, 1) for dy in (0, -1, 1))
        if (found := next(filter(None, nearby), None)) is None:
            continue
        glyph.identity = found.identity
        if found.text and (is_unreadable(glyph) or not glyph.mapped) and not is_ornament(glyph):
            glyph.text = found.text if found.is_named else unicodedata.normalize("NFKC", found.text)
            is_ligature = len(glyph.text) > 1 and glyph.text.isalpha()
            glyph.mapped = is_ligature or found.is_named


def _characters(data: bytes, page: int) -> dict[tuple[int, int], _Character]:
    """Each character by its origin in the PDF's coordinates."""
    from pdfminer.pdfdevice import PDFTextDevice
    from pdfminer.pdffont import PDFUnicodeNotDefined
    from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
    from pdfminer.pdfpage import PDFPage

    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    found: dict[tuple[int, int], _Character] = {}
    nameless: dict[object, str] = {}

    specs: dict[object, Any] = {}
    names = cache(lambda font: characters_named(specs[font]))

    class Resources(PDFResourceManager):
        def get_font(self, objid: object, spec: Any) -> Any:
            font = super().get_font(objid, spec)
            specs.setdefault(font, spec)  # a composite font's inner one comes first
            return font

    class Recorder(PDFTextDevice):
        def render_char(self, matrix: Any, font: Any, size: float, *rest: Any) -> float:
            scaling, _, code, *_ = rest
            try:
                text = font.to_unichr(code)
            except PDFUnicodeNotDefined:
                text = ""
            own = names(font).get(code, "") if text in ("", UNREADABLE) else ""
            name = str(font.fontname)
            if name == "unknown":
                name = nameless.setdefault(font, f"page {page} font {len(nameless) + 1}")
            # A glyph with no width shares its origin with the next, and must win.
            origin = round(matrix[4]), round(matrix[5])
            found.setdefault(origin, _Character(own or text, f"{name} {code}", bool(own)))
            return float(font.char_width(code) * size * scaling)

    resources = Resources()
    try:
        for source in PDFPage.get_pages(io.BytesIO(data), maxpages=1):
            interpreter = PDFPageInterpreter(resources, Recorder(resources))
            interpreter.render_contents(source.resources, source.contents)
    except Exception:  # its errors share no base class
        return {}  # OCR reads them instead
    return found
