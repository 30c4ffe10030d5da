"""The results that one line of a die-roll table stands for: 3, 1-4, 5&6, 7 or more."""

import re

# The lowest and the highest result. None leaves that end open.
Range = tuple[int | None, int | None]

_NUMBER = r"(?:100|\d\d?)(?!\d|\.\d|/\d)"
_UPWARDS = r"\+| ?\(?(?:or|and|oder|ou) (?:more|higher|greater|above|over|up|mehr|höher|plus)\b\)?"
_DOWNWARDS = r" ?\(?(?:or|and|oder|ou) (?:less|lower|fewer|below|under|weniger|moins)\b\)?"
_ONE = (
    rf"(?:[<>]=?|[≤≥])? ?[-−]?{_NUMBER}"
    rf"(?:(?: ?[-–—] ?| (?:to|thru|through|bis|à) ){_NUMBER})?(?:{_UPWARDS}|{_DOWNWARDS})?"
)
FACES = rf"{_ONE}(?:(?:,? (?:or|and|oder|ou) | ?& ?|, ?){_ONE}){{0,11}}"
_PART = re.compile(
    rf"(?P<sign>[<>]=?|[≤≥])? ?(?P<low>[-−]?{_NUMBER})"
    rf"(?:(?: ?[-–—] ?| (?:to|thru|through|bis|à) )(?P<high>{_NUMBER}))?"
    rf"(?:(?P<up>{_UPWARDS})|(?P<down>{_DOWNWARDS}))?",
    re.IGNORECASE,
)
_WHOLE = re.compile(FACES, re.IGNORECASE)


def ranges_of(label: str) -> tuple[Range, ...]:
    """The ranges that a whole label names, with neighbours merged; none if it is no such label."""
    if not _WHOLE.fullmatch(label):
        return ()
    merged: list[Range] = []
    for low, high in map(_range, _PART.finditer(label)):
        if low is not None and high is not None and high < low:
            return ()
        if merged and low is not None and merged[-1][1] == low - 1:
            merged[-1] = (merged[-1][0], high)
        else:
            merged.append((low, high))
    return tuple(merged)


def _range(part: re.Match[str]) -> Range:
    low = 100 if part["low"] == "00" and not part["high"] else int(part["low"].replace("−", "-"))
    high = low if part["high"] is None else int(part["high"])
    if high == 0 < low:  # the 0 of a ten-sided die, or the 00 of two, counts highest
        high = 100 if part["high"] == "00" else 10
    sign = part["sign"] or ""
    if part["up"] or sign in (">", ">=", "≥"):
        return low + (sign == ">"), None
    if part["down"] or sign:
        return None, high - (sign == "<")
    return low, high
