"""Other ways to read a number that OCR may have got wrong, and the proof that one is right."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.chain import Reading
from rulebinder.structure.numbers import bare, is_successor

LOOK_ALIKE, OTHER_DIGIT = 1, 2
_AS_DIGITS = str.maketrans(conventions.MISREAD_DIGITS)
_SURE = 0.9  # an engine's confidence above which a digit is not second-guessed


def other_readings(
    label: Traced, bracketed: bool, damaged: bool
) -> Iterator[tuple[str, int, float]]:
    """Numbers that the label may stand for, each with how it was mended and what that costs."""
    words = label.words
    if not damaged and all(word.confidence is None for word in words):
        return
    printed = label.text.replace(" ", "")
    cores = _unbracketed(printed) if bracketed else [bare(printed)]
    cores = [core.translate(_AS_DIGITS) for core in cores] + (
        [] if bracketed else [core[0] + core[1:].translate(_AS_DIGITS) for core in cores if core]
    )
    for core in dict.fromkeys(cores):
        yield core, LOOK_ALIKE, 0.3
    if len(words) == 1 and words[0].rival:
        legible = re.fullmatch(r"[\d.]+", bare(printed))
        yield bare(words[0].rival), OTHER_DIGIT if legible else LOOK_ALIKE, 0.8
    if damaged or any(word.doubtful or (word.confidence or 1) < _SURE for word in words):
        for core in cores[:1]:
            for changed in _one_digit_changed(core):
                yield changed, OTHER_DIGIT, 2.0


def _unbracketed(label: str) -> list[str]:
    """The label without whatever was read for its two brackets."""
    brackets = conventions.MISREAD_BRACKETS
    if len(label) < 4 or label[0] not in brackets:
        return []
    return [label[1:-1]] if label[-1] in brackets else [label[1:]]


def _one_digit_changed(number: str) -> Iterator[str]:
    """Each digit read as another, or as two strokes."""
    for match in re.finditer(r"(?=(11))|(\d)", number):
        for width in range(1, 3 if match[1] else 2):
            for digit in "0123456789":
                changed = number[: match.start()] + digit + number[match.start() + width :]
                if changed != number and not re.search(r"\.\d+0$", changed):
                    yield changed


def without_guesses(
    found: Sequence[Reading], choices: Sequence[Sequence[Reading]]
) -> list[Reading]:
    """Changed digits are kept only where the sequence proves them. The rest go back as strays.

    A whole run of them must be in step with a surer number at each end, and those two must be in
    order with their own neighbours.
    """
    literal = {
        r.candidate: r for choice in choices for r in reversed(choice) if r.mended < OTHER_DIGIT
    }
    kept: list[Reading] = []
    for guessed, group in groupby(enumerate(found), lambda item: item[1].mended == OTHER_DIGIT):
        places = [at for at, _ in group]
        start, end = places[0], places[-1] + 1
        if not guessed or _is_proven(found, start, end):
            kept += found[start:end]
        else:
            kept += (replace(literal.get(r.candidate, r), stray=True) for r in found[start:end])
    return kept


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
