"""Compares two wordings, word by word."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from rulebinder.text.words import forms, stems, words_in

Span = tuple[int, int]


class Stretch(NamedTuple):
    """Items of two sequences that stand in the same place."""

    same: bool
    ours: slice
    theirs: slice


def align(ours: Sequence[str], theirs: Sequence[str]) -> list[Stretch]:
    """Both sequences whole, in stretches that are the same or differ."""
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    return [
        Stretch(tag == "equal", slice(start, end), slice(their_start, their_end))
        for tag, start, end, their_start, their_end in matcher.get_opcodes()
    ]


def starts_of(part: Sequence[str], whole: Sequence[str]) -> Iterator[int]:
    """Each index at which `whole` has the items of `part` in a row."""
    wanted = list(part)
    for at in range(len(whole) - len(part) + 1) if part else ():
        if whole[at] == wanted[0] and list(whole[at : at + len(part)]) == wanted:
            yield at


def occurrences(phrase: str, text: str) -> list[Span]:
    """Where the text has these whole words, whatever their case, spacing and punctuation."""
    wanted, words = forms(phrase), words_in(text)
    starts = starts_of(wanted, forms(text))
    return [(words[at].start, words[at + len(wanted) - 1].end) for at in starts]


def shared_start(ours: Sequence[str], theirs: Sequence[str]) -> int:
    """How many items both begin with."""
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(ours), len(theirs)))


def shared_end(ours: Sequence[str], theirs: Sequence[str]) -> int:
    return shared_start(ours[::-1], theirs[::-1])


def likeness(ours: str, theirs: str) -> float:
    """From 0 to 1: the share of their meaningful words that both have."""
    first, second = Counter(stems(ours)), Counter(stems(theirs))
    return 2 * (first & second).total() / max(1, first.total() + second.total())


def coverage(ours: str, theirs: str) -> float:
    """From 0 to 1: the share of our meaningful words that they have too."""
    wanted = set(stems(ours))
    return len(wanted & set(stems(theirs))) / max(1, len(wanted))
