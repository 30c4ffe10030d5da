"""Other ways to read a number that OCR may have got wrong, and the proof that one is right."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.numbering.decoder import NumberReading
from rulebinder.text.numbers import bare, is_successor

LOOK_ALIKE, OTHER_DIGIT = 1, 2  # kinds of respelling; 0 is the number as it was read
_AS_DIGITS = str.maketrans(conventions.MISREAD_DIGITS)
_AS_OTHERS = str.maketrans(conventions.MISREAD_DIGITS | conventions.MISREAD_OTHER_DIGITS)
_GARBLED = re.compile(r"\d\.\d?[lIOS]|[lIOS]\.\d|^\W?[A-Z]?\d{1,2},\d{1,2}(?!\d|,)|\d\.? \.?\d")
_SURE = 0.9  # confidence; no other digit is tried for a word that the engine rates higher
_SHORTEST_BRACKETED = 4  # characters; as in "[1.1"


class Respelling(NamedTuple):
    number: str
    kind: int = 0
    feature: str = ""
    confusion: str = ""


def other_readings(label: Traced, bracketed: bool, damaged: bool) -> Iterator[Respelling]:
    """Numbers that the label may stand for."""
    words = label.words
    printed = label.text.replace(" ", "")
    if not damaged and all(word.confidence is None for word in words):
        # It may still be text that somebody else's OCR made.
        if bracketed and not (printed.startswith("[") and printed.rstrip(".:").endswith("]")):
            for core in _unbracketed(printed):
                yield Respelling(core.translate(_AS_DIGITS), LOOK_ALIKE, "look_alike")
        elif _GARBLED.search(label.text):
            core = bare(printed)
            for end in (len(core), -1):  # the last may be a clause's letter
                yield Respelling(
                    core[:end].translate(_AS_DIGITS) + core[end:], LOOK_ALIKE, "look_alike"
                )
        return
    cores = _unbracketed(printed) if bracketed else [bare(printed)]
    cores = [core.translate(table) for table in (_AS_DIGITS, _AS_OTHERS) for core in cores] + (
        [] if bracketed else [core[0] + core[1:].translate(_AS_DIGITS) for core in cores if core]
    )
    for core in dict.fromkeys(cores):
        yield Respelling(core, LOOK_ALIKE, "look_alike")
    if len(words) == 1 and words[0].rival:
        legible = re.fullmatch(r"[\d.]+", bare(printed))
        yield Respelling(
            bare(words[0].rival), OTHER_DIGIT if legible else LOOK_ALIKE, "rival_reading"
        )
    if damaged or any(word.doubtful or (word.confidence or 1) < _SURE for word in words):
        feature = "other_digit_in_damaged_text" if damaged else "other_digit"
        for core in dict.fromkeys(cores[:2] if damaged else cores[:1]):
            for changed, confusion in _one_digit_changed(core):
                yield Respelling(changed, OTHER_DIGIT, feature, confusion)
            for changed, confusion in _one_digit_changed_throughout(core) if damaged else ():
                yield Respelling(changed, OTHER_DIGIT, "other_digits_in_damaged_text", confusion)


def _unbracketed(label: str) -> list[str]:
    """The label without whatever was read for its two brackets."""
    brackets = conventions.MISREAD_BRACKETS
    if len(label) < _SHORTEST_BRACKETED or label[0] not in brackets:
        return []
    return [label[1:-1]] if label[-1] in brackets else [label[1:]]


def _one_digit_changed(number: str) -> Iterator[tuple[str, str]]:
    """The number with any one digit, or a pair of 1s, read as another digit."""
    for match in re.finditer(r"(?=(11))|(\d)", number):
        for width in (1, 2) if match[1] else (1,):
            for digit in "0123456789":
                changed = number[: match.start()] + digit + number[match.start() + width :]
                if changed != number and not re.search(r"\.\d+0$", changed):
                    yield changed, f"{number[match.start() : match.start() + width]}>{digit}"


def _one_digit_changed_throughout(number: str) -> Iterator[tuple[str, str]]:
    """The number with a repeated digit changed everywhere, as an engine misreads it."""
    for digit in sorted({digit for digit in number if digit.isdigit() and number.count(digit) > 1}):
        for other in "123456789".replace(digit, ""):
            yield number.replace(digit, other), f"{digit}>{other}"


def proof(found: Sequence[NumberReading], at: int) -> str | None:
    """The evidence for a mended number: it is in step with a neighbour, and a guess with both."""
    reading, before, after = found[at], found[max(at - 1, 0) : at], found[at + 1 : at + 2]
    steps = sum(is_successor(a.path, b.path) for a, b in pairwise([*before, reading, *after]))
    if not reading.mended or steps < (2 if reading.is_guess else 1):
        return None
    sides = [f"after {r.number}" for r in before] + [f"before {r.number}" for r in after]
    return f"the sequence calls for {reading.number}: it stands {' and '.join(sides)}"
