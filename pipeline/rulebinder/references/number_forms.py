"""What references need to know of rule numbers, beyond their grammar in `text/numbers.py`."""

import re
from functools import lru_cache

from rulebinder.text.numbers import key

_CLAUSE = re.compile(r"(.*\d)[.(]?([a-z])\)?")
_JOINED_DIGITS = re.compile(r"\d{1,2}([-–:])\d{1,2}(?:\1\d{1,2})*")
_FRACTION = re.compile(r"0\.\d+|\d{1,2}\.(?:5|25|75|33|67|50|00)|\d{1,3}\.000")


def spellings(number: str) -> list[str]:
    """The keys that a number may stand under: section 4 is printed as 4 or as 4.0."""
    exact = key(number)
    return [exact, exact.removesuffix(".0") if exact.endswith(".0") else f"{exact}.0"]


def without_clause(number: str) -> str:
    clause = _CLAUSE.fullmatch(number.casefold())
    return number[: clause.end(1)] if clause else number


@lru_cache(4096)
def family(number: str) -> str:
    """What the numbers of one scheme share: 9.9 for 4.2 and 12.3.1, e999 for e048."""
    number = without_clause(number)
    if _JOINED_DIGITS.fullmatch(number):
        return "9-9"
    if "." in number:
        return re.sub(r"\d.*", "9.9", number)
    return re.sub(r"\d", "9", number)


def widths(number: str) -> str:
    """What the hexes of one map share: 99.99 for 36.27, and A99 for K12."""
    return re.sub(r"[A-Z]+", "A", re.sub(r"\d", "9", number))


def in_chapter(number: str) -> tuple[str, str] | None:
    """The chapter and the rule of A7.21, where the rule itself is printed as 7.21."""
    match = re.fullmatch(r"([A-Z])(\d.*)", number)
    return (match[1], match[2]) if match else None


def looks_like_a_quantity(number: str) -> bool:
    return bool(_FRACTION.fullmatch(number))


def looks_like_odds(number: str) -> bool:
    """Whether it is written like odds (3-1, 3:1), a die's range or a counter's values."""
    return bool(re.fullmatch(r"\d+(?:[-–:/]\d+)+", number))
