"""Other ways to read a number that OCR may have got wrong, and the proof that one is right."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, starmap
from typing import NamedTuple

from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.chain import Reading
from rulebinder.text.numbers import bare, is_successor

LOOK_ALIKE, OTHER_DIGIT = 1, 2
_AS_DIGITS = str.maketrans(conventions.MISREAD_DIGITS)
_AS_OTHERS = str.maketrans(conventions.MISREAD_DIGITS | conventions.MISREAD_OTHER_DIGITS)
_GARBLED = re.compile(r"\d\.\d?[lIO]|[lIO]\.\d|^\W?[A-Z]?\d{1,2},\d{1,2}(?!\d|,)|\d\.? \.?\d")
_HABIT = 3
_SURE = 0.9  # an engine's confidence above which a digit is not second-guessed


class Mending(NamedTuple):
    number: str
    kind: int = 0
    cost: float = 0.0
    confusion: str = ""


def other_readings(label: Traced, bracketed: bool, damaged: bool) -> Iterator[Mending]:
    """Numbers that the label may stand for."""
    words = label.words
    printed = label.text.replace(" ", "")
    if not damaged and all(word.confidence is None for word in words):
        # It may still be text that somebody else's OCR made.
        if bracketed and not (printed.startswith("[") and printed.rstrip(".:").endswith("]")):
            for core in _unbracketed(printed):
                yield Mending(core.translate(_AS_DIGITS), LOOK_ALIKE, 0.3)
        elif _GARBLED.search(label.text):
            core = bare(printed)
            for end in (len(core), -1):  # the last may be a clause's letter
                yield Mending(core[:end].translate(_AS_DIGITS) + core[end:], LOOK_ALIKE, 0.3)
        return
    cores = _unbracketed(printed) if bracketed else [bare(printed)]
    cores = [core.translate(table) for table in (_AS_DIGITS, _AS_OTHERS) for core in cores] + (
        [] if bracketed else [core[0] + core[1:].translate(_AS_DIGITS) for core in cores if core]
    )
    for core in dict.fromkeys(cores):
        yield Mending(core, LOOK_ALIKE, 0.3)
    if len(words) == 1 and words[0].rival:
        legible = re.fullmatch(r"[\d.]+", bare(printed))
        yield Mending(bare(words[0].rival), OTHER_DIGIT if legible else LOOK_ALIKE, 0.8)
    if damaged or any(word.doubtful or (word.confidence or 1) < _SURE for word in words):
        for core in dict.fromkeys(cores[:2] if damaged else cores[:1]):
            for changed, confusion in _one_digit_changed(core):
                yield Mending(changed, OTHER_DIGIT, 1.4 if damaged else 2.0, confusion)
            for changed, confusion in _one_digit_changed_throughout(core) if damaged else ():
                yield Mending(changed, OTHER_DIGIT, 1.6, confusion)


def _unbracketed(label: str) -> list[str]:
    """The label without whatever was read for its two brackets."""
    brackets = conventions.MISREAD_BRACKETS
    if len(label) < 4 or label[0] not in brackets:
        return []
    return [label[1:-1]] if label[-1] in brackets else [label[1:]]


def _one_digit_changed(number: str) -> Iterator[tuple[str, str]]:
    """Each digit read as another, or as two strokes."""
    for match in re.finditer(r"(?=(11))|(\d)", number):
        for width in range(1, 3 if match[1] else 2):
            for digit in "0123456789":
                changed = number[: match.start()] + digit + number[match.start() + width :]
                if changed != number and not re.search(r"\.\d+0$", changed):
                    yield changed, f"{number[match.start() : match.start() + width]}>{digit}"


def _one_digit_changed_throughout(number: str) -> Iterator[tuple[str, str]]:
    """An engine that takes a 2 for a 1 may do so twice in a number."""
    for digit in sorted({digit for digit in number if digit.isdigit() and number.count(digit) > 1}):
        for other in "123456789".replace(digit, ""):
            yield number.replace(digit, other), f"{digit}>{other}"


def without_guesses(
    found: Sequence[Reading], choices: Sequence[Sequence[Reading]]
) -> list[Reading]:
    """Changed digits are kept only where the sequence proves them. The rest go back as strays.

    A whole run of them must be in step with a surer number at each end, and those two must be in
    order with their own neighbours. A confusion that is so proven three times is the engine's
    habit, and then needs a step on one side only.
    """
    literal = {
        r.candidate: r for choice in choices for r in reversed(choice) if r.mended < OTHER_DIGIT
    }
    groups = groupby(range(len(found)), lambda at: found[at].mended == OTHER_DIGIT)
    runs = [list(places) for guessed, places in groups if guessed]
    proven = {at for run in runs if _is_proven(found, run[0], run[-1] + 1) for at in run}
    habits = Counter(found[at].confusion for at in proven if found[at].confusion)
    kept = list(found)
    for at in (at for run in runs for at in run if at not in proven):
        if habits[found[at].confusion] < _HABIT or not _fits(found, at):
            kept[at] = replace(literal.get(found[at].candidate, found[at]), stray=True)
    return kept


def _fits(found: Sequence[Reading], at: int) -> bool:
    steps = list(pairwise(reading.path for reading in found[max(at - 1, 0) : at + 2]))
    return len(steps) == 2 and all(a < b for a, b in steps) and any(starmap(is_successor, steps))


def _is_proven(found: Sequence[Reading], start: int, end: int) -> bool:
    if start == 0 or end == len(found):
        return False
    in_step = all(is_successor(a.path, b.path) for a, b in pairwise(found[start - 1 : end + 1]))
    around = [r for r in found[max(start - 2, 0) : end + 2] if r.mended < OTHER_DIGIT]
    return in_step and all(a.path < b.path for a, b in pairwise(around))


def proof(found: Sequence[Reading], at: int) -> str | None:
    """The evidence for a mended number, which must be in step with one neighbour at least."""
    reading, before, after = found[at], found[max(at - 1, 0) : at], found[at + 1 : at + 2]
    in_step = any(is_successor(a.path, b.path) for a, b in pairwise([*before, reading, *after]))
    if not (reading.mended and in_step) or (reading.mended == OTHER_DIGIT and reading.stray):
        return None
    sides = [f"after {r.number}" for r in before] + [f"before {r.number}" for r in after]
    return f"the sequence calls for {reading.number}: it stands {' and '.join(sides)}"
