"""Headings typed with a space after every letter: C O M B A T."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rulebinder.model.place import enclosing
from rulebinder.model.word import Repair, Word
from rulebinder.read.pdf.coordinates import UprightPage
from rulebinder.text.dictionary import word_counts

_FEWEST_LETTERS = 5  # in a row; fewer may be a chart's codes
_WIDEST_SPACE = 0.9  # ems; more parts the cells of a chart
_WORD_SPACES = 3  # spaces of letters, between two words
_WORD_GAP = 1.5  # times the gap between letters, that parts two words
_SHORTEST_WORD = 4  # letters; a chart's codes spell shorter words by chance


def closed_up(words: Sequence[Word], upright: UprightPage) -> Iterator[Word]:
    """The letters are joined only if they spell words, as a chart's A B C D E does not."""
    run: list[Word] = []
    for word in words:
        is_letter = len(word.text) == 1 and word.text.isalpha()
        if run and not (
            is_letter and 0 < _gap(run[-1], word, upright) < _WORD_SPACES * _WIDEST_SPACE
        ):
            yield from _spelt(run, upright)
            run = []
        if is_letter:
            run.append(word)
        else:
            yield word
    yield from _spelt(run, upright)


def _gap(first: Word, second: Word, upright: UprightPage) -> float:
    if abs(first.box[3] - second.box[3]) * upright.size[1] > 2:
        return -1.0
    return (second.box[0] - first.box[2]) * upright.size[0] / (first.size or 1.0)


def _spelt(run: list[Word], upright: UprightPage) -> list[Word]:
    if len(run) < _FEWEST_LETTERS:
        return run
    gaps = [_gap(first, second, upright) for first, second in pairwise(run)]
    usual = sorted(gaps)[len(gaps) // 2]
    groups = [[run[0]]]
    for letter, gap in zip(run[1:], gaps, strict=True):
        if gap > _WORD_GAP * usual:
            groups.append([])
        groups[-1].append(letter)
    longest = max(("".join(letter.text for letter in group) for group in groups), key=len)
    if usual > _WIDEST_SPACE or len(longest) < _SHORTEST_WORD:
        return run
    if not any(longest.lower() in word_counts(language) for language in ("eng", "deu", "fra")):
        return run
    return [_joined(group) if len(group) > 1 else group[0] for group in groups]


def _joined(letters: list[Word]) -> Word:
    first, read = letters[0], " ".join(letter.read for letter in letters)
    return replace(
        first,
        text="".join(letter.text for letter in letters),
        place=replace(first.place, box=enclosing(letter.box for letter in letters)),
        repair=Repair(read, "normalisation", "letters spaced out"),
    )
