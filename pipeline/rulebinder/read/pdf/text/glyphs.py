"""A page's characters, each with its place and its type."""

import ctypes
import math
import re
from collections import defaultdict
from dataclasses import dataclass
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
_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18
_LINE_END_HYPHEN = 2  # what PDFium gives for one
_NAMELESS = re.compile("[\ue000-\uf8ff\ufffd]")
_NO_INK = 0.005  # ems; the thinnest dash is several times as thick


@dataclass(frozen=True, slots=True)
class Font:
    name: str
    bold: bool
    italic: bool
    is_embedded: bool


@dataclass(slots=True, eq=False)
class TextStyle:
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
    """`start`, `end` and `base` are measured along and across the text's own direction."""

    text: str
    x: float
    y: float
    start: float
    end: float
    base: float
    type: TextStyle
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


def read_glyphs(page: pdfium.PdfPage) -> list[PdfGlyph]:
    text_page = page.get_textpage()
    try:
        glyphs = _read(text_page.raw)
    finally:
        text_page.close()
    _measure_nameless_fonts(glyphs)
    return glyphs


def _read(text: Any) -> list[PdfGlyph]:
    glyphs: list[PdfGlyph] = []
    types: dict[int, TextStyle] = {}
    fonts: dict[int, Font] = {}
    after_gap = False
    for index, (code, key, x, y, right, unmapped) in enumerate(
        zip(*read_characters(text), strict=True)
    ):
        if not key or (code <= 32 and raw.FPDFText_IsGenerated(text, index)):
            after_gap = True
            continue
        if 0xDC00 <= code < 0xE000 and glyphs and 0xD800 <= (high := ord(glyphs[-1].text)) < 0xDC00:
            glyphs[-1].text = chr(0x10000 + (high - 0xD800) * 0x400 + code - 0xDC00)
            continue
        if (style := types.get(key)) is None:
            style = types[key] = _type(text, index, fonts)
        if code == _LINE_END_HYPHEN and raw.FPDFText_IsHyphen(text, index):
            code = ord("-")
        start, end, base = _along(style, x, y, text, index) if style.angle else (x, right, y)
        character = chr(code) if code < 0x110000 else UNREADABLE
        glyph = PdfGlyph(character, x, y, start, end, base, style, not unmapped, after_gap)
        if unmapped or code < 32 or (code > 255 and _NAMELESS.match(character)):
            _measure_ink(text, index, glyph)
        glyphs.append(glyph)
        after_gap = False
    return glyphs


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
    style: TextStyle, x: float, y: float, text: Any, index: int
) -> tuple[float, float, float]:
    box = raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(text, index, box)
    cos, sin = math.cos(math.radians(style.angle)), math.sin(math.radians(style.angle))
    start = x * cos + y * sin
    centre = (box.left + box.right) / 2 * cos + (box.top + box.bottom) / 2 * sin
    return start, max(2 * centre - start, start), y * cos - x * sin


def _type(text: Any, index: int, fonts: dict[int, Font]) -> TextStyle:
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
    return TextStyle(
        handle,
        font,
        size=abs(size) * height,
        angle=round(square if abs(angle - square) < 4 else angle) % 360,
        bold=font.bold or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
        italic=font.italic or slant > 0.12,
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
    heavy = raw.FPDFFont_GetWeight(handle) >= 640 and not _LIGHT.search(name)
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
    named = (
        [glyph.type.size for glyph in glyphs if glyph.type.font.name[0] != "#"] if by_font else []
    )
    usual = median(named) if named else 10.0
    for (_, size), members in by_font.items():
        width = median(glyph.end - glyph.start for glyph in members)
        if width > 0 and not 0.2 * size < width < 1.2 * size:
            for glyph in members:
                glyph.type.size = round(2 * width, 1) if len(members) > 20 else usual
