"""Whether a text layer's words can be believed."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rulebinder.model.word import UNREADABLE, Word
from rulebinder.read.pdf.text.glyphs import Font
from rulebinder.read.pdf.text.words import PdfWord
from rulebinder.text.dictionary import word_counts
from rulebinder.text.language import evident_language

_LETTERS = re.compile(r"[^\W\d_]{3,}")
_ODD_SIGN = re.compile(r"[^\w\s.,:;!?'\"()\[\]/+*%=•·…‘’“”„«»–—−×†‡-]")
_ODD_CASE = re.compile(r"[a-z][A-Z]|[A-Za-z][^\w\s'’/.,()–—-]+[A-Za-z]")
_FEWEST_TO_JUDGE = 60  # characters  # characters; a shorter sample may look odd by chance
_FEWEST_VOWELS = 0.33  # European languages have more; shifted or shuffled letters have fewer
_COMMONEST_SHARE = 0.07  # of the words; prose has at least so many of its language's commonest
_GOOD_OCR = 0.95  # of words known
_MOST_ODD = 0.03  # of the words; clean text has a few odd signs too
_LONGEST_ABBREVIATION = 3  # capitals, as in ZOC
_FEWEST_DISTINCT = 12  # characters; a font of digits or signs uses fewer
_SCRAMBLED_SIGNS = 0.25  # of the characters; no text has so many odd signs
_SHORT_WORD = 4  # characters; a code so short may mix its cases
_HALF = 0.5  # of the words or characters
_FEWEST_ODD = 5  # words; so few may be names
_KNOWN_IF_UNMAPPED = 0.6  # of the words, to trust a font with no Unicode map
_KNOWN_IF_MAPPED = 0.3  # of the words, to trust a mapped font that looks scrambled


def find_gibberish(items: Sequence[PdfWord]) -> set[int]:
    """The `id` of each item whose font does not spell words."""
    by_font: dict[Font, list[PdfWord]] = defaultdict(list)
    for item in items:
        by_font[item.type.font].append(item)
    bad: set[int] = set()
    for members in by_font.values():
        texts = [item.word.text for item in members]
        unmapped = [item for item in members if not all(glyph.mapped for glyph in item.glyphs)]
        if unmapped and not _are_words(texts, _KNOWN_IF_UNMAPPED):
            bad.update(map(id, unmapped))
        elif _looks_scrambled(texts) and not _are_words(texts, _KNOWN_IF_MAPPED):
            bad.update(map(id, members))
    return bad


def is_good_ocr(words: Sequence[Word]) -> bool:
    """Whether an earlier OCR is clean enough to keep. A poor one is worth doing again."""
    texts = [word.text for word in words]
    odd = sum(bool(_ODD_CASE.search(text) or _ODD_SIGN.search(text)) for text in texts)
    return (
        odd <= _MOST_ODD * len(texts)
        and _known_share(texts, _language(texts) or "eng") >= _GOOD_OCR
    )


def unreadable_word(item: PdfWord) -> Word:
    glyphs = tuple(glyph.identity for glyph in item.glyphs)
    text = UNREADABLE * len(item.word.text)
    glyphs = glyphs if all(glyphs) and len(glyphs) == len(text) else ()
    return replace(item.word, text=text, repair=None, doubtful=True, glyphs=glyphs)


def _language(texts: Sequence[str]) -> str | None:
    return evident_language(texts, _COMMONEST_SHARE)


def _known_share(texts: Sequence[str], language: str) -> float:
    """Abbreviations and the halves of broken words are left out of the count."""
    whole = (b for a, b in zip(["", *texts], texts, strict=False) if "-" not in (a[-1:], b[-1]))
    words = [word for text in whole for word in _LETTERS.findall(text)]
    words = [word for word in words if len(word) > _LONGEST_ABBREVIATION or not word.isupper()]
    return sum(word.lower() in word_counts(language) for word in words) / max(len(words), 1)


def _are_words(texts: Sequence[str], share: float) -> bool:
    return bool(_language(texts)) or _known_share(texts, "eng") >= share


def _looks_scrambled(texts: Sequence[str]) -> bool:
    """By the shape of the words alone, so that a language without a word list passes."""
    text = "".join(texts)
    if len(text) < _FEWEST_TO_JUDGE or len(set(text)) < _FEWEST_DISTINCT:
        return False
    if len(_ODD_SIGN.findall(text)) > _SCRAMBLED_SIGNS * len(text):
        return True
    long = [word for word in texts if len(word) > _SHORT_WORD]
    if sum(bool(_ODD_CASE.search(word)) for word in long) > max(_HALF * len(long), _FEWEST_ODD):
        return True
    letters = "".join(word for word in re.findall(r"[A-Za-z]{4,}", " ".join(texts))).lower()
    vowels = sum(map(letters.count, "aeiouy"))
    return len(letters) > max(
        _FEWEST_TO_JUDGE, _HALF * len(text)
    ) and vowels < _FEWEST_VOWELS * len(letters)
