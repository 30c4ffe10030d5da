"""Words of a decoded source, with damage to their characters mended and logged."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from rulebinder.model.place import Place
from rulebinder.model.word import Word

# After a wrong decoding, the last byte of a character can look like white space.
WORD = re.compile(r"(?:[ÂÃ][\x85\xa0]|â€\xa0|[^\s\u200b\ufeff])+")

_WRONGLY_DECODED = re.compile(r"[ÂÃÄÅ√¬][^\x00-\x7f]|[âï‚][^\x00-\x7f]{2}|[\x80-\x9f]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_INVISIBLE = re.compile("[\u200c-\u200f\u202a-\u202e\u2060]|\u00ad(?!$)|^\u00ad")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
UNREADABLE = "\ufffd"


def words_of(text: str, file: str, offset: int | None) -> list[Word]:
    """The words of one line that begins at `offset`; None if the source has no offsets."""
    words: list[Word] = []
    for match in WORD.finditer(text):
        place = Place(file)
        if offset is not None:
            place = Place(file, start=offset + match.start(), end=offset + match.end())
        if word := cleaned(Word(match[0], place, starts_line=not words)):
            words.append(word)
    return words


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
    return replace(word, doubtful=True) if UNREADABLE in word.text else word


@lru_cache(maxsize=4096)
def _redecoded(text: str) -> str:
    from ftfy import fix_encoding

    return fix_encoding(text)
