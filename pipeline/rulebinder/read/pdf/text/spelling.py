"""Which characters a word's glyphs stand for."""

import re
import unicodedata
from collections.abc import Sequence

from rulebinder.model.word import UNREADABLE, Repair
from rulebinder.read.pdf.text.glyphs import PdfGlyph
from rulebinder.read.unnamed_glyphs import is_sign_font

_LIGATURES = {"ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ", "ffi": "ﬃ", "ffl": "ﬄ"}
_SUPERIOR = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_ACCENTS = dict(zip("´`¨ˆ˜¸˚ˇ", "\u0301\u0300\u0308\u0302\u0303\u0327\u030a\u030c", strict=True))
_NO_CHARACTER = re.compile("[\0-\x1f\x7f-\x9f\ud800-\uf8ff\ufffd-\uffff]")
# No font numbers its glyphs so high, unless it numbers them by Unicode.
_UNICODE_SIGN = re.compile("[\u2010-\u27bf]")
# Word processors give the Symbol font's signs private codes: U+F000 plus the font's own.
_SYMBOL_SIGNS = {
    **{chr(0xF000 + ord(sign)): sign for sign in "!#%&()+,./0123456789:;<=>?[]"},
    **{
        chr(0xF000 + code): sign
        for code, sign in zip(
            b"-\xa3\xab\xac\xae\xb0\xb1\xb3\xb4\xb7\xb8\xb9", "−≤↔←→°±≥×•÷≠", strict=True
        )
    },
}
RAISED_SIZE = 0.9  # times the size of its word; a raised mark is smaller
_RAISE = 0.2  # ems; baselines that only differ by rounding are nearer
_OVERPRINT = 0.4  # of a letter's width; a double letter is a whole width further on


def is_unreadable(glyph: PdfGlyph) -> bool:
    """A font without a Unicode map is trusted only for letters, which can be checked as words."""
    if glyph.text in _SYMBOL_SIGNS and glyph.type.font.name.startswith("Symbol"):
        return False
    is_trusted = glyph.mapped or glyph.text.isascii() or bool(_UNICODE_SIGN.match(glyph.text))
    return bool(_NO_CHARACTER.match(glyph.text)) or not is_trusted


def is_raised(glyph: PdfGlyph, beside: PdfGlyph) -> bool:
    size = beside.type.size
    return glyph.type.size < RAISED_SIZE * size and glyph.base - beside.base > _RAISE * size


def spell(glyphs: Sequence[PdfGlyph], opens_line: bool, raised: bool) -> tuple[str, Repair | None]:
    """The word, and how it differs from the file's characters."""
    first = glyphs[0]
    if len(glyphs) == len(first.text) == 1 and opens_line and is_ornament(first):
        read = UNREADABLE if first.text < " " else first.text
        return "•", Repair(read, "normalisation", "a bullet from a symbol font")
    largest = max(glyphs, key=lambda glyph: glyph.type.size)
    read = text = ""
    reason = None
    previous = None
    for glyph in glyphs:
        character = UNREADABLE if is_unreadable(glyph) else glyph.text
        if raised or (glyph.type is not largest.type and is_raised(glyph, largest)):
            character = character.translate(_SUPERIOR)
        read += character
        if previous and _is_overprint(glyph, previous):
            reason = "printed twice for bold"
        elif previous and (fused := _fused(text, glyph, previous)):
            read, text = (fused if read[:-1] == text else read), fused
        elif character in _SYMBOL_SIGNS:
            text, reason = text + _SYMBOL_SIGNS[character], "a sign from a symbol font"
        else:
            text += character
        previous = glyph
    if any(glyph.by_shape for glyph in glyphs):
        unnamed = "".join(UNREADABLE if glyph.by_shape else glyph.text for glyph in glyphs)
        return text, Repair(unnamed, "normalisation", "its font names no character; known by shape")
    return text, Repair(read, "normalisation", reason) if reason else None


def is_ornament(glyph: PdfGlyph) -> bool:
    name = glyph.type.font.name
    if not is_sign_font(name):
        return False
    return is_unreadable(glyph) or ("symbol" not in name.lower() and glyph.text < "\u0100")


def _is_overprint(glyph: PdfGlyph, previous: PdfGlyph) -> bool:
    if glyph.text != previous.text or _shares_glyph(glyph, previous):
        return False
    return abs(glyph.start - previous.start) < _OVERPRINT * (previous.end - previous.start)


def _shares_glyph(glyph: PdfGlyph, previous: PdfGlyph) -> bool:
    """PDFium gives a ligature as its letters, all in one place."""
    return glyph.type is previous.type and glyph.start == previous.start


def _fused(text: str, glyph: PdfGlyph, previous: PdfGlyph) -> str | None:
    """The text with this glyph as part of its last character, if the two are printed as one."""
    if _shares_glyph(glyph, previous):
        ligature = _LIGATURES.get(unicodedata.normalize("NFKC", text[-1]) + glyph.text)
        return text[:-1] + ligature if ligature else None
    for accent, letter in ((previous, glyph), (glyph, previous)):
        if accent.text in _ACCENTS and letter.start < (accent.start + accent.end) / 2 < letter.end:
            plain = letter.text.replace("ı", "i")
            return text[:-1] + unicodedata.normalize("NFC", plain + _ACCENTS[accent.text])
    return None
