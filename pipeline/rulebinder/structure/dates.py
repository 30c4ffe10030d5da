"""Dates, as the head of a book or a sheet gives them."""

import re

from rulebinder.structure import conventions

_MONTHS = {
    name: number
    for names in conventions.MONTHS.values()
    for number, month in enumerate(names, 1)
    for name in (month, month[:3])
}
_DATE = re.compile(
    r"\b(?:(?P<iso>(?:19[5-9]|20\d)\d-[01]\d-[0-3]\d)"
    r"|(?:(?P<before>[0-3]?\d)(?:\.|st|nd|rd|th|er)? )?(?P<month>[^\W\d]{3,9})\.?,? "
    r"(?:(?P<after>[0-3]?\d)(?:st|nd|rd|th)?,? )?(?P<year>(?:19[5-9]|20\d)\d))\b"
)
_IN_FIGURES = re.compile(r"(?<![\w./-])([0-3]?\d)([./-])([0-3]?\d)\2((?:19[5-9]|20\d)\d)\b")
_LONGEST_DATE_LINE = 7  # words


def date_in(text: str) -> str | None:
    """The first date, as 1984-03-01 or 1984-03."""
    for match in _DATE.finditer(text):
        if match["iso"]:
            return match["iso"]
        if month := _MONTHS.get(match["month"].casefold()):
            day = int(match["before"] or match["after"] or 0)
            return f"{match['year']}-{month:02}" + (f"-{day:02}" if 1 <= day <= 31 else "")
    return _in_figures(text)


def _in_figures(text: str) -> str | None:
    """Dots put the day first. 3/12/2015 may be March or December, so it gives only its year."""
    match = _IN_FIGURES.search(text)
    if not match:
        return None
    day, month, year = int(match[1]), int(match[3]), match[4]
    if month > 12:
        day, month = month, day
    elif match[2] != "." and month != day <= 12:
        return year
    return f"{year}-{month:02}-{day:02}" if 1 <= month <= 12 and 1 <= day <= 31 else None


def is_date_line(text: str) -> bool:
    """Such as "As of 1 March 1984"."""
    return len(text) < 80 and len(text.split()) <= _LONGEST_DATE_LINE and bool(date_in(text))
