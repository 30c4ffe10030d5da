"""Dates, as the head of a book or a sheet gives them."""

import re

from rulebinder.text.language import word_lists
from rulebinder.text.numbers import roman_value

_MONTHS = {
    name: number
    for names in word_lists()["months"].values()
    for number, month in enumerate(names, 1)
    for name in (month, month[:3], month[:4])
}
_MONTH = "|".join(sorted(_MONTHS, key=len, reverse=True))
YEAR = r"(?:19[5-9]|20\d)\d"
_ISO = re.compile(rf"(?<![\w./-])({YEAR})([-/.])([01]?\d)\2([0-3]?\d)\b")
_IN_WORDS = re.compile(
    r"\b(?:(?P<before>[0-3]?\d)(?:\.|st|nd|rd|th|er)?(?: of |[ -]?))?"
    rf"(?P<month>(?i:{_MONTH}))\.?,?[ -]?(?:(?P<after>[0-3]?\d)(?:st|nd|rd|th)?,? )?"
    rf"(?P<year>{YEAR}|['’]\d\d|(?P<short>\d\d)(?!,? ?\d))\b"
)
_IN_FIGURES = re.compile(rf"(?<![\w./-])([0-3]?\d)([./-])([0-3]?\d)\2({YEAR}|\d\d)\b(?![./-]\d)")
_COPYRIGHT = re.compile(
    r"(?i:©|\(c\)|copyright)[ ,©]{0,3}(?:\d{4} ?[-–,] ?)*"
    rf"(?:(?P<year>{YEAR})|(?P<century>MCM(?=L|XC)|MM)(?P<rest>[CLXVI]*))\b"
)
_FIRST_YEAR = 50  # of the 1900s; the hobby is no older
_LONGEST_DATE_LINE = 7  # words; a longer line is a sentence that mentions a date
_LONGEST_DATED_TEXT = 80  # characters; a longer text is not searched


def readings(text: str) -> list[str]:
    """Each way to read the first date, as 1984-03-01 or 1984-03. 3/12/2015 has two."""
    if (iso := _ISO.search(text)) and (date := _date(iso[1], int(iso[3]), int(iso[4]))):
        return [date]
    for match in _IN_WORDS.finditer(text):
        month, day = _MONTHS.get(match["month"].casefold()), match["before"] or match["after"]
        if month and (match["before"] or not match["short"]):
            year = match["year"].lstrip("'’")
            return [_date(year, month, int(day or 0)) or f"{_in_full(year)}-{month:02}"]
    figures = _IN_FIGURES.search(text)
    if not figures or (len(figures[4]) == 2 and figures[2] != "/"):
        return []  # 1.2.10 is a rule, and 4-4-10 a counter
    first, second, year = int(figures[1]), int(figures[3]), figures[4]
    dates = [date for date in (_date(year, second, first), _date(year, first, second)) if date]
    return dates[:1] if figures[2] == "." else sorted(set(dates))  # dots put the day first


def date_in(text: str) -> str | None:
    """The first date, as far as it is certain: 3/12/2015 gives only its year."""
    dates = readings(text)
    return None if not dates else dates[0] if len(dates) == 1 else dates[0][:4]


def copyright_years(text: str) -> list[str]:
    """The last year of each copyright notice, also where it is in Roman numerals."""
    return [
        found["year"]
        or str((1900 if found["century"] == "MCM" else 2000) + (roman_value(found["rest"]) or 0))
        for found in _COPYRIGHT.finditer(text)
        if found["year"] or not found["rest"] or roman_value(found["rest"])
    ]


def is_date_line(text: str) -> bool:
    """Whether it is a short line with a date, such as "As of 1 March 1984"."""
    return (
        len(text) < _LONGEST_DATED_TEXT
        and len(text.split()) <= _LONGEST_DATE_LINE
        and bool(readings(text))
    )


def _date(year: str, month: int, day: int) -> str | None:
    return f"{_in_full(year)}-{month:02}-{day:02}" if 1 <= month <= 12 and 1 <= day <= 31 else None


def _in_full(year: str) -> str:
    return year if len(year) == 4 else f"{19 if int(year) >= _FIRST_YEAR else 20}{year}"
