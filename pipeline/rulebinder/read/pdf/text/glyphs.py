"""A page's characters, each with its place and its type."""

import ctypes
import math
import re
import sys
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from operator import sub
from statistics import median
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from rulebinder.model.colour import Colour, colour_of
from rulebinder.model.word import UNREADABLE
from rulebinder.read.pdf.coordinates import Bounds
from rulebinder.read.pdf.text.characters import read_characters

_BOLD = re.compile(r"bold|black|heavy|demi|[-,]bd|-medi(?!um)|^(?:cm|sf|ec)(?:ss)?b[xi\d]", re.I)
_ITALIC = re.compile(r"(?i:ital|obli|slant|kursiv)|It$|^(?:CM|SF|EC)(?:BX)?(?:TI|SL|BI)")
_LIGHT = re.compile(r"regular|roman|book|light|medium", re.I)
_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18  # bits of a font descriptor's flags
_LINE_END_HYPHEN = 2  # what PDFium gives for one
_NAMELESS = re.compile("[\ue000-\uf8ff\ufffd]")
# ASCII between spaces, without the marks that may be accents.
_PLAIN_WORD = re.compile(r"(?<![^ \r\n])[!-_a-}]{2,}+(?![^ \r\n])")
_ACCENT = re.compile("[´`¨ˆ˜¸˚ˇ]")  # it is joined to the one letter that it stands over
_SPACE, _LAST = ord(" "), sys.maxunicode  # code points
_HIGH_HALVES, _LOW_HALVES = range(0xD800, 0xDC00), range(0xDC00, 0xE000)  # of a surrogate pair
NARROWEST_SPACE = 0.07  # ems; letters that stand closer are in one word
_DEEPEST_KERN = 0.1  # ems; letters that overlap more may be a ligature, or be printed twice
_NO_INK = 0.005  # ems; the thinnest dash is several times as thick
_SKEW = 4  # degrees; an OCR layer follows the tilt of its scan
_SLANT = 0.12  # across for each unit up; about 7 degrees, less than any italic
_BOLD_WEIGHT = 640  # on the scale where regular is 400 and bold is 700
_NARROWEST_LETTERS = 0.2  # ems; the median letter of any font is wider
_WIDEST_LETTERS = 1.2  # ems; the median letter of any font is narrower
_FEWEST_MEASURED = 20  # glyphs, for a median that shows a size


@dataclass(frozen=True, slots=True)
class Font:
    name: str
    bold: bool
    italic: bool
    is_embedded: bool


@dataclass(slots=True, eq=False)
class GlyphStyle:
    """What the glyphs of one text object share."""

    handle: Any  # PDFium's text object
    font: Font
    size: float
    angle: int  # degrees anticlockwise in the PDF's coordinates
    bold: bool
    italic: bool
    invisible: bool
    stencil: bool  # it shows only where something is painted through it
    lightness: float  # 0 is black, 1 is white
    colour: Colour | None = None


@dataclass(slots=True)
class PdfGlyph:
    """One character, or one plain word.

    `start`, `end` and `base` are measured along and across the text's own direction.
    """

    text: str
    x: float
    y: float
    start: float
    end: float
    base: float
    type: GlyphStyle
    mapped: bool  # the font says which character it is
    after_gap: bool  # PDFium sees a gap before it
    ink: Bounds | None = None  # of a glyph that may need naming
    identity: str = ""  # its font and its code there, once it has needed naming
    by_shape: bool = False  # its character was told from its shape


def address(handle: Any) -> int:
    return ctypes.addressof(handle.contents)


def fill_colour(handle: Any) -> tuple[float, float, Colour | None]:
    """An object's lightness and opacity, each from 0 to 1, and its colour."""
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    if not raw.FPDFPageObj_GetFillColor(handle, red, green, blue, alpha):
        return 0.5, 1.0, None
    r, g, b = red.value / 255, green.value / 255, blue.value / 255
    return 0.3 * r + 0.59 * g + 0.11 * b, alpha.value / 255, colour_of(r, g, b)


def read_glyphs(page: pdfium.PdfPage, whole_words: bool = False) -> list[PdfGlyph]:
    """With `whole_words`, a plain word is one glyph, which makes a page several times quicker."""
    with closing(page.get_textpage()) as text_page:
        reader = _GlyphReader(text_page.raw)
        glyphs = reader.read(whole_words)
    if any(font.name[0] == "#" for font in reader.fonts.values()):
        _measure_nameless_fonts(glyphs)
    return glyphs


class _GlyphReader:
    def __init__(self, text_page: Any) -> None:
        self._page, self._characters = text_page, read_characters(text_page)
        self.fonts: dict[int, Font] = {}
        self._styles: dict[int, GlyphStyle] = {}
        self._mapped: dict[str, set[str]] = defaultdict(set)  # by font, the characters it names
        self._glyphs: list[PdfGlyph] = []
        self._after_gap = False

    def read(self, whole_words: bool) -> list[PdfGlyph]:
        codes, xs, _, rights, _, _ = self._characters
        done = 0
        text = "".join(map(chr, codes)) if whole_words and max(codes, default=0) <= _LAST else ""
        if text and not _ACCENT.search(text):
            gaps = list(map(sub, xs[1:], rights))
            for found in _PLAIN_WORD.finditer(text):
                start, end = found.span()
                for index in range(done, start):
                    self._add_character(index)
                done = end if self._add_word(found[0], start, gaps[start : end - 1]) else start
        for index in range(done, len(codes)):
            self._add_character(index)
        return self._glyphs

    def _add_word(self, word: str, first: int, gaps: list[float]) -> bool:
        """Adds it, if its letters are mapped, are of one text object, and touch in a level line."""
        _, xs, ys, rights, object_at, is_unmapped = self._characters
        key, last = object_at(first), first + len(gaps)
        if not key or key != object_at(last):
            return False
        style = self._styles.get(key) or self._style(key, first)
        touch = min(gaps) > -_DEEPEST_KERN * style.size and max(gaps) < NARROWEST_SPACE * style.size
        if not touch or style.angle or ys[first] != ys[last] or style.font.name[0] == "#":
            return False
        if not (mapped := self._mapped[style.font.name]).issuperset(word):
            if any(map(is_unmapped, range(first, last + 1))):
                return False
            mapped.update(word)
        x, y = xs[first], ys[first]
        self._glyphs.append(PdfGlyph(word, x, y, x, rights[last], y, style, True, self._after_gap))
        self._after_gap = False
        return True

    def _add_character(self, index: int) -> None:
        codes, xs, ys, rights, object_at, is_unmapped = self._characters
        code, key, page, glyphs = codes[index], object_at(index), self._page, self._glyphs
        if not key or (code <= _SPACE and raw.FPDFText_IsGenerated(page, index)):
            self._after_gap = True
            return
        if code in _LOW_HALVES and glyphs and ord(glyphs[-1].text[-1]) in _HIGH_HALVES:
            pair = (glyphs[-1].text + chr(code)).encode("utf-16", "surrogatepass")
            glyphs[-1].text = pair.decode("utf-16")
            return
        style = self._styles.get(key) or self._style(key, index)
        if code == _LINE_END_HYPHEN and raw.FPDFText_IsHyphen(page, index):
            code = ord("-")
        x, y, unmapped = xs[index], ys[index], is_unmapped(index)
        start, end, base = (
            _along(style, x, y, page, index) if style.angle else (x, rights[index], y)
        )
        character = chr(code) if code <= _LAST else UNREADABLE
        glyph = PdfGlyph(character, x, y, start, end, base, style, not unmapped, self._after_gap)
        if unmapped or code < _SPACE or (code > _SPACE and _NAMELESS.match(character)):
            _measure_ink(page, index, glyph)
        glyphs.append(glyph)
        self._after_gap = False

    def _style(self, key: int, index: int) -> GlyphStyle:
        style = self._styles[key] = _type(self._page, index, self.fonts)
        return style


def _measure_ink(text: Any, index: int, glyph: PdfGlyph) -> None:
    """A glyph that takes room and leaves no ink is a space, whatever its font calls it."""
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    raw.FPDFText_GetCharBox(text, index, left, right, bottom, top)
    glyph.ink = left.value, bottom.value, right.value, top.value
    thinnest = min(right.value - left.value, top.value - bottom.value)
    # A stand-in font lacks some glyphs, and an OCR layer's font has none.
    is_shown = glyph.type.font.is_embedded and not glyph.type.invisible
    if is_shown and thinnest < _NO_INK * glyph.type.size < glyph.end - glyph.start:
        glyph.text, glyph.mapped = " ", True


def _along(
    style: GlyphStyle, x: float, y: float, text: Any, index: int
) -> tuple[float, float, float]:
    box = raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(text, index, box)
    cos, sin = math.cos(math.radians(style.angle)), math.sin(math.radians(style.angle))
    start = x * cos + y * sin
    centre = (box.left + box.right) / 2 * cos + (box.top + box.bottom) / 2 * sin
    return start, max(2 * centre - start, start), y * cos - x * sin


def _type(text: Any, index: int, fonts: dict[int, Font]) -> GlyphStyle:
    handle = raw.FPDFText_GetTextObject(text, index)
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, index, matrix)
    stretch = math.hypot(matrix.a, matrix.b) or 1.0
    height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / stretch
    slant = (matrix.a * matrix.c + matrix.b * matrix.d) / stretch / (height or 1.0)
    size = raw.FPDFText_GetFontSize(text, index)
    angle = math.degrees(math.atan2(matrix.b, matrix.a)) + (180 if size < 0 else 0)
    square = round(angle / 90) * 90
    font_handle = raw.FPDFTextObj_GetFont(handle)
    if (font := fonts.get(key := address(font_handle))) is None:
        font = fonts[key] = _font(font_handle)
    mode = raw.FPDFTextObj_GetTextRenderMode(handle)
    lightness, opacity, colour = fill_colour(handle)
    return GlyphStyle(
        handle,
        font,
        size=abs(size) * height,
        angle=round(square if abs(angle - square) < _SKEW else angle) % 360,
        bold=font.bold or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
        italic=font.italic or slant > _SLANT,
        invisible=mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
        stencil=mode == raw.FPDF_TEXTRENDERMODE_CLIP,
        lightness=1 - (1 - lightness) * opacity,
        colour=colour,
    )


def _font(handle: Any) -> Font:
    buffer = ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(handle, buffer, len(buffer))
    name = buffer.value.decode("latin-1").rpartition("+")[2]
    flags = max(raw.FPDFFont_GetFlags(handle), 0)
    heavy = raw.FPDFFont_GetWeight(handle) >= _BOLD_WEIGHT and not _LIGHT.search(name)
    return Font(
        name or f"#{address(handle)}",
        bold=bool(_BOLD.search(name) or flags & _FORCE_BOLD_FLAG or heavy),
        italic=bool(_ITALIC.search(name) or flags & _ITALIC_FLAG),
        is_embedded=raw.FPDFFont_GetIsEmbedded(handle) == 1,
    )


def _measure_nameless_fonts(glyphs: list[PdfGlyph]) -> None:
    """A bitmap font may state any size, so its size is judged from the width of its letters."""
    by_font: dict[tuple[str, float], list[PdfGlyph]] = defaultdict(list)
    for glyph in glyphs:
        if glyph.type.font.name[0] == "#":
            by_font[glyph.type.font.name, glyph.type.size].append(glyph)
    named = [glyph.type.size for glyph in glyphs if glyph.type.font.name[0] != "#"]
    usual = median(named) if named else 10.0
    for (_, size), members in by_font.items():
        width = median(glyph.end - glyph.start for glyph in members)
        if width > 0 and not _NARROWEST_LETTERS * size < width < _WIDEST_LETTERS * size:
            for glyph in members:
                glyph.type.size = round(2 * width, 1) if len(members) > _FEWEST_MEASURED else usual
