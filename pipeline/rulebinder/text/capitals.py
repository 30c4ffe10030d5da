"""How a text uses capital letters."""

import re
from functools import lru_cache

from rulebinder.text.word_classes import MINOR_WORDS

OPENING_MARKS = "\"'“‘„«(["
_WORD = re.compile(r"(?<![^\W_])[^\W\d_][^\W_]*(?:['’][^\W_]+)?")
_BRACKETED = re.compile(r"\([^()]*\)")
_FEWEST_CAPITALS = 3  # letters; fewer are initials
_CAPITALS_SHARE = 0.8  # of the letters; the rest may be a "vs" or misread
_TITLE_CASE_SHARE = 0.75  # of the main words; writers differ on which need a capital


def starts_lower(text: str) -> bool:
    return text.lstrip(OPENING_MARKS)[:1].islower()


def starts_upper(text: str) -> bool:
    return text.lstrip(OPENING_MARKS)[:1].isupper()


def in_capitals(text: str) -> bool:
    upper, lower = sum(map(str.isupper, text)), sum(map(str.islower, text))
    return upper >= max(_FEWEST_CAPITALS, _CAPITALS_SHARE * (upper + lower))


@lru_cache(2048)
def in_title_case(text: str) -> bool:
    """Whether its main words have capitals. Words in brackets do not count."""
    main = [word for word in _WORD.findall(_BRACKETED.sub("", text)) if word not in MINOR_WORDS]
    return bool(main) and sum(word[0].isupper() for word in main) >= _TITLE_CASE_SHARE * len(main)
