"""Removes the colour that most of a book's words have, so that only other colours mark words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rulebinder.model.block import Block
from rulebinder.model.word import Word

_USUAL = 0.75  # of the words; a colour that so many have marks nothing
_SAMPLED = 10  # words; one in so many is enough to show the usual colour


def without_usual_colour(blocks: Sequence[Block]) -> Sequence[Block]:
    inks = Counter(mark.word.colour for block in blocks for mark in block.text.marks[::_SAMPLED])
    usual = max(inks, key=inks.__getitem__, default=None)
    if usual is None or inks[usual] < _USUAL * inks.total():
        return blocks

    def plain(word: Word) -> Word:
        return replace(word, colour=None) if word.colour == usual else word

    return [replace(block, text=block.text.map_words(plain)) for block in blocks]
