"""Mends a misread reference, so that it names a rule that the book has."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rulebinder.correct.reread.readings import ScannedWord, Verdict, confirmed, doubted
from rulebinder.model.draft import Draft

# Where so many of a book's references resolve, one that does not is likely to be misread.
_LEAST_RESOLVED = 3
_SHARE_RESOLVED = 0.8  # of the numbers after a word, before that word counts as a reference's cue


def judge_references(readings: Sequence[ScannedWord], draft: Draft) -> Iterator[Verdict]:
    numbers = {
        record.number.text
        for record in draft.walk()
        if record.kind in ("section", "rule", "paragraph") and len(record.number) > 2
    }
    forms = set(map(_form, numbers))
    cues = _cues([reading for reading in readings if _form(reading.core) in forms], numbers)
    for reading in readings:
        if reading.lead not in cues or not any(map(str.isdigit, reading.core)):
            continue
        if reading.core in numbers:
            if reading.rival and _form(reading.rival) not in forms and _same_digits(reading):
                yield confirmed(reading)
        elif _form(reading.core) in forms:
            yield _chosen(reading, reading.rival) if reading.rival in numbers else doubted(reading)
        else:
            fitting = [other for other in reading.alternatives if other in numbers]
            if len(fitting) == 1:
                yield _chosen(reading, fitting[0])


def _form(number: str) -> str:
    """A number with 9 for its digits: 9.9 for 12.34, but 999 for 123."""
    return re.sub(r"\d+" if "." in number else r"\d", "9", number)


def _cues(numberlike: list[ScannedWord], numbers: set[str]) -> set[str]:
    """The words that this book puts before references to itself."""
    total = Counter(reading.lead for reading in numberlike if reading.lead)
    resolved = Counter(reading.lead for reading in numberlike if reading.core in numbers)
    return {
        lead
        for lead, count in total.items()
        if resolved[lead] >= max(_LEAST_RESOLVED, _SHARE_RESOLVED * count)
    }


def _same_digits(reading: ScannedWord) -> bool:
    """Whether the rival differs only as a letter does from the digit that it looks like."""
    return reading.rival in reading._replace(rival=None).alternatives


def _chosen(reading: ScannedWord, number: str) -> Verdict:
    """The verdict for a number. Other digits stay in doubt, as the book may cite a missing rule."""
    other_digits = number == reading.rival and not _same_digits(reading)
    evidence = f"It is a reference, and the book has {number} but no {reading.core}."
    return Verdict(reading, number, other_digits, evidence)
