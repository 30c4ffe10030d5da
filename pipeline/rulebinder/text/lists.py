"""The marks that open the items of a list."""

import re
from functools import lru_cache

from rulebinder.text.numbers import is_rule_number

# Signs that are nothing but bullets. The last two are Word's, from its symbol fonts.
BULLETS = "•●○◦▪▫■□‣⁃∙·◆◇♦❖►▶➢➤✓✔★☛\uf0a7\uf0b7"
PLAIN_BULLETS = "•◦▪‣●○■"  # those that carry no meaning of their own, as a tick or a star may
# Signs that are bullets only with a space after them. The range is that of symbol fonts.
_SIGN = r"(?:--|[-–—*+→\uf000-\uf0ff])"
BULLET = re.compile(rf"[{BULLETS}]\s{{0,8}}|{_SIGN}\s{{1,8}}")  # with the space after it
_BULLET_WORD = re.compile(rf"[{BULLETS}]|{_SIGN}$")
ENUMERATOR = r"\(?(?:\d{1,3}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,5})(?:\.?\)|\.)"
_ENUMERATOR_WORD = re.compile(rf"{ENUMERATOR}|[QA]:")
_ENUMERATOR = re.compile(rf"{ENUMERATOR}\s{{1,8}}")


def list_mark(line: str) -> str:
    """The bullet or enumerator that the line opens with, with the space after it."""
    found = BULLET.match(line) or _ENUMERATOR.match(line)
    return found[0] if found else ""


def is_bullet(word: str) -> bool:
    """Whether a word is a bullet or a dash, or has a bullet stuck to its front."""
    return bool(_BULLET_WORD.match(word))


def is_enumerator(word: str) -> bool:
    """Whether a word counts an item, as 1., (a), iv) and the Q: of a question do."""
    return bool(_ENUMERATOR_WORD.fullmatch(word))


@lru_cache(8192)
def is_marker(word: str) -> bool:
    """Whether a word is a bullet, an enumerator or a rule's number."""
    return is_bullet(word) or is_enumerator(word) or is_rule_number(word)
