"""Other ways to read a number that OCR may have got wrong, and the proof that one is right."""

import re
from collections.abc import Iterator, Sequence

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


def proofs(chain: Sequence[Reading]) -> dict[int, str]:
    """The evidence for each mended reading that the sequence proves, by its index in the chain.

    A look-alike must be in step with one neighbour. A changed digit must be the only number that
    fits: its whole run of such numbers is in step with a surer number at each end.
    """
    in_step = [
        False,
        *(is_successor(a.path, b.path) for a, b in zip(chain, chain[1:], strict=False)),
        False,
    ]
    proven: dict[int, str] = {}
    run: list[int] = []
    for at, reading in enumerate(chain):
        if reading.mended == OTHER_DIGIT:
            run.append(at)
            continue
        if run and all(in_step[run[0] : at + 1]):
            proven |= {nth: _between(chain, nth) for nth in run}
        run = []
        if reading.mended and (in_step[at] or in_step[at + 1]):
            proven[at] = _between(chain, at)
    return proven


def _between(chain: Sequence[Reading], at: int) -> str:
    sides = [f"after {chain[at - 1].number}"] if at else []
    sides += [f"before {reading.number}" for reading in chain[at + 1 : at + 2]]
    return f"the sequence calls for {chain[at].number}: it stands {' and '.join(sides)}"
