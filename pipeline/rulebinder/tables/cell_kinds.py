"""What kind of thing a cell holds, and whether a line is like the rows under it."""

import re
from collections.abc import Sequence
from typing import Literal

from rulebinder.geometry import text_cues
from rulebinder.geometry.shapes import TextLine
from rulebinder.geometry.typography import EXACT, LINE_WHITE, SAME_TYPE, SHORT_PHRASE
from rulebinder.tables.chart import Slots
from rulebinder.text.hyphens import is_broken
from rulebinder.text.words import SMALL

Kind = Literal["value", "code", "words", "prose"]

_VALUE = re.compile(r"[^a-z]{0,8}")
_OPENS_WITH_NUMBER = re.compile(r"[-+−–<>≤≥x×]?[\d½¼¾⅓⅔]")
_DICE = re.compile(r"(?:die|dice)(?: roll)?|roll|\d?d(?:4|6|8|10|12|20|66|100)", re.IGNORECASE)
_LONGEST_CODE = 3  # letters; a result such as DE or Eng has no more
_MOST_WORDS = 5  # more are prose
_RARE = 0.15  # of a column's cells
_LARGER = 1.14  # times the size of a chart's type
_LARGER_SCANNED = 1.25  # OCR measures type roughly
_LONGEST_TITLE = 10  # words; so many are a sentence
_SAMPLE = 9  # words of a cell, which are enough to tell prose


def is_value(cell: TextLine) -> bool:
    """A number, a range or a result such as D2, which no wrapped line looks like."""
    return bool(_VALUE.fullmatch(cell.text)) and any(map(str.isdigit, cell.text))


def kind_of(cell: TextLine) -> Kind:
    text, count = cell.text, len(cell.tokens)
    if is_value(cell) or not any(map(str.isalpha, text)):
        return "value"
    if count <= SHORT_PHRASE and _OPENS_WITH_NUMBER.match(text):
        return "value"
    if len(text) <= _LONGEST_CODE:
        return "code"
    if sum(any(map(str.isalpha, token.text)) for token in cell.tokens[:_SAMPLE]) < 2:
        return "words"
    return "words" if count <= _MOST_WORDS else "prose"


def names_dice(text: str) -> bool:
    return bool(_DICE.fullmatch(text))


def is_terse(cell: TextLine) -> bool:
    return kind_of(cell) in ("value", "code")


def is_datum(cell: TextLine) -> bool:
    """A value or a code that no sentence would have as a word."""
    if kind_of(cell) == "code":
        return cell.text.casefold() not in SMALL and cell.text[-1] not in ".,"
    return kind_of(cell) == "value" and cell.text[-1] not in ".,"


def is_fragment(cell: TextLine) -> bool:
    """Whether it reads as a few words out of a sentence, as wide spaces in prose leave them."""
    words = [token.text.strip(".,;()") for token in cell.tokens]
    if len(words) > 1 and words[-1].islower() and words[-1] in SMALL:
        return True
    is_word = words[0].isalpha() and (len(words[0]) > _LONGEST_CODE or words[0] in SMALL)
    return words[0].islower() and is_word and not any(map(str.isdigit, cell.text))


def reads_on(upper: TextLine, lower: TextLine) -> bool:
    """Whether the upper line cannot end where it does, as "Spring or" cannot."""
    last = upper.tokens[-1].text
    is_open = len(upper.tokens) > 1 and (last == "&" or (last.islower() and last in SMALL))
    return (is_open or is_broken(upper.text)) and not is_value(lower)


def style_of(cell: TextLine) -> tuple[bool, bool]:
    word = cell.tokens[0].words[0]
    return word.bold, word.italic


def is_line_over(upper: TextLine, lower: TextLine) -> bool:
    """Whether the two are set as lines of one cell: in one type, close, and flush or centred."""
    return is_close_over(upper, lower) and style_of(upper) == style_of(lower)


def is_close_over(upper: TextLine, lower: TextLine) -> bool:
    """The same, in whatever weight or slant."""
    offsets = upper.left - lower.left, upper.x - lower.x, upper.right - lower.right
    return (
        upper.y < lower.top < upper.bottom + LINE_WHITE * lower.size
        and min(map(abs, offsets)) < EXACT * lower.size
        and max(upper.size, lower.size) < SAME_TYPE * min(upper.size, lower.size)
    )


def share_unlike(slots: Slots, body: Sequence[Slots]) -> float:
    """The share of the line's cells that are unlike those under them, in kind or in type."""
    odd = 0
    for column, cell in slots.items():
        others = [line[column] for line in body if column in line]
        look = _look(cell)
        alike = sum(_look(other) == look for other in others)
        odd += alike <= _RARE * len(others) and all(other.text != cell.text for other in others)
    return odd / len(slots)


def _look(cell: TextLine) -> tuple[object, ...]:
    kind = kind_of(cell)
    is_wordy = kind in ("words", "prose")
    return is_wordy or kind, is_wordy and cell.text.isupper(), *style_of(cell)


def is_display(line: TextLine, size: float) -> bool:
    """Whether the line is set larger than a chart whose type has this size."""
    first = line.tokens[0]
    larger = _LARGER if first.words[0].confidence is None else _LARGER_SCANNED
    is_large = (
        min(first.size, max(line.size, line.tokens[len(line.tokens) > 1].size)) > larger * size
    )
    return is_large and sum(map(str.isalpha, line.text)) > _LONGEST_CODE


def could_be_title(line: TextLine) -> bool:
    return (
        len(line.tokens) < _LONGEST_TITLE
        and line.text[-1] not in ".,;"
        and kind_of(line) != "value"
    )


def is_title(line: TextLine, size: float) -> bool:
    return could_be_title(line) and (is_display(line, size) or _names_chart(line))


def _names_chart(line: TextLine) -> bool:
    """A cell may mention a chart too, as in "roll on the Event Table"."""
    small = sum(token.text.islower() and len(token.text) > _LONGEST_CODE for token in line.tokens)
    is_set_off = line.bold or line.text.isupper() or (not small and line.text[0].isupper())
    return is_set_off and text_cues.names_chart(line.text) and not line.text.startswith("See ")
