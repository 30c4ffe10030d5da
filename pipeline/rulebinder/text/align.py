"""Compares two wordings, word by word."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz.distance import Indel

from rulebinder.text.words import forms, stems, words_in

Span = tuple[int, int]


class Stretch(NamedTuple):
    """Items of two sequences that stand in the same place."""

    same: bool
    ours: slice
    theirs: slice

    @property
    def size(self) -> int:
        """The number of items on its longer side."""
        return int(max(side.stop - side.start for side in (self.ours, self.theirs)))

    def through(self, later: "Stretch") -> "Stretch":
        """One difference, from its start to the end of a later one."""
        ours = slice(self.ours.start, later.ours.stop)
        return Stretch(False, ours, slice(self.theirs.start, later.theirs.stop))


def align(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> list[Stretch]:
    """Both sequences whole, matched by their longest shared runs, as a person quotes a text."""
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    return [
        Stretch(tag == "equal", slice(start, end), slice(their_start, their_end))
        for tag, start, end, their_start, their_end in matcher.get_opcodes()
    ]


def differences(
    ours: Sequence[Hashable], theirs: Sequence[Hashable], chance: int = 0
) -> list[Stretch]:
    """The stretches that differ, by the fewest edits. It stays quick on long sequences.

    Up to `chance` shared items between two longer differences are taken for a coincidence, and the
    three become one stretch. So do two differences that only a space parts.
    """
    found: list[Stretch] = []
    for tag, start, end, their_start, their_end in Indel.opcodes(ours, theirs).as_list():
        if tag != "equal":
            stretch = Stretch(False, slice(start, end), slice(their_start, their_end))
            while found and _are_barely_apart(found[-1], stretch, chance):
                stretch = found.pop().through(stretch)
            found.append(stretch)
    return _joined_over_spaces(found, ours)


def _joined_over_spaces(stretches: list[Stretch], ours: Sequence[Hashable]) -> list[Stretch]:
    found: list[Stretch] = []
    for stretch in stretches:
        is_next = found and list(ours[found[-1].ours.stop : stretch.ours.start]) == [" "]
        found.append(found.pop().through(stretch) if is_next else stretch)
    return found


def _are_barely_apart(first: Stretch, second: Stretch, chance: int) -> bool:
    gap: int = second.ours.start - first.ours.stop
    return gap <= chance and gap < min(first.size, second.size)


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
