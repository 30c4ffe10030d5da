"""Words of a decoded source, with damage to their characters mended and logged."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from rulebinder.model.word import UNREADABLE, Word

# After a wrong decoding, the last byte of a character can look like white space.
WORD = re.compile(r"(?:[ÂÃ][\x85\xa0]|â€\xa0|[^\s\u200b\ufeff])+")

_WRONGLY_DECODED = re.compile(r"[ÂÃÄÅ√¬][^\x00-\x7f]|[âï‚][^\x00-\x7f]{2}|[\x80-\x9f]")
# What the commonest accents of a Mac Roman or DOS text look like in Windows-1252.
_OTHER_CODE_PAGE = re.compile("[a-z][ŸŽŠÕ‚„ˆƒ][a-z]|[a-z]{2}[ŸŽŠ]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_INVISIBLE = re.compile(
    "[\x00\u200e\u200f\u202a-\u202e\u2060]|\u00ad(?!$)|^\u00ad"
    "|(?<![^ -~])[\u200c\u200d]"  # after other letters, joiners shape the script
    r"|\x1b\[[\d;]{0,20}m"  # a terminal's colours
)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_PRIVATE = re.compile("[\ue000-\uf8ff]")  # a sign of one font, which no other shows
# Word keeps a symbol font's characters in the private use area, from U+F000.
_SYMBOL_FONTS = {
    "symbol": dict(
        zip(
            "\xb7\xb1\xb4\xb8\xa3\xb3\xb9\xb0\xae\xac\xad\xaf\xbb-\xa5\xd6\xab\xde\xa4\xa7\xa8\xa9\xaa"
            "abcdefghiklmnopqrstuwxyzDFGLPQSWXY",
            "•±×÷≤≥≠°→←↑↓≈−∞√↔⇒⁄♣♦♥♠αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ",
            strict=True,
        )
    ),
    "wingdings": dict(zip("\xa7\xd8\xdf\xe0\xe1\xe2\xe8\xfcln", "▪➢←→↑↓→✓●■", strict=True)),
}


def is_symbol_font(font: str) -> bool:
    return font.lower() in _SYMBOL_FONTS


def symbols(text: str, font: str) -> str:
    """What text in a font of symbols shows. What is not known comes back unchanged."""
    if not is_symbol_font(font):
        return text
    return "".join(_symbol(character, font.lower()) for character in text)


def _symbol(character: str, font: str) -> str:
    code = chr(ord(character) - 0xF000) if "\uf020" <= character <= "\uf0ff" else character
    is_shared = font == "symbol" and code in "0123456789 !#%&()+,./:;<=>?[]"
    return _SYMBOL_FONTS[font].get(code, code if is_shared else character)


def cleaned(word: Word) -> Word | None:
    """The word as it was meant to show, or None if nothing of it shows."""
    if word.text.isascii() and word.text.isprintable():
        return word
    if _WRONGLY_DECODED.search(word.text):
        mended = " ".join(_redecoded(word.text).split())
        if not mended:
            return None
        word = word.repaired(mended, "misreading", "decoded with the wrong character set")
    visible = _INVISIBLE.sub("", word.text)
    if not visible:
        return None
    word = word.repaired(visible, "normalisation", "invisible character")
    spelt = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), word.text)
    word = word.repaired(spelt, "normalisation", "ligature")
    word = word.repaired(unicodedata.normalize("NFC", spelt), "normalisation", "separate accent")
    word = word.repaired(_UNPRINTABLE.sub(UNREADABLE, word.text), "misreading", "control character")
    is_unknown = UNREADABLE in word.text or _PRIVATE.search(word.text)
    is_doubtful = is_unknown or _OTHER_CODE_PAGE.search(word.text)
    return replace(word, doubtful=True) if is_doubtful else word


@lru_cache(maxsize=4096)
def _redecoded(text: str) -> str:
    from ftfy import fix_encoding

    return fix_encoding(text)
