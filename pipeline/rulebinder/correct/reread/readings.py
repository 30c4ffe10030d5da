"""A word that OCR read, its other readings, and a verdict on it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulebinder.correct.code_shapes import lead_of, look_alikes
from rulebinder.model.passage import Passage
from rulebinder.model.word import Word

_OPENING, _CLOSING = "([{\"“„‘'•*", ")]}\"”’'.,;:!?*"
_DASHES = re.compile("[–—−]")
_LETTERS_PER_SLIP = 3  # a rival that differs by more is a reading of other ink


class ScannedWord(NamedTuple):
    """One word. `core` and `rival` are without the punctuation round them."""

    passage: Passage
    start: int
    word: Word
    core: str
    rival: str | None
    lead: str  # the word before it, or else the bracket that it opens with

    @property
    def alternatives(self) -> list[str]:
        """The rival, then what the word may be if a letter was taken for a digit or the like."""
        rivals = [self.rival] if self.rival else []
        others = [*rivals, *look_alikes(self.core), self.core.replace(",", ".")]
        barred = {self.core, *map(core_of, self.word.ruled_out)}
        return [other for other in dict.fromkeys(others) if other not in barred]


class Verdict(NamedTuple):
    """What a word should read, whether a person should still look at it, and the evidence."""

    reading: ScannedWord
    core: str
    doubtful: bool
    evidence: str = ""


def confirmed(reading: ScannedWord) -> Verdict:
    return Verdict(reading, reading.core, doubtful=False)


def doubted(reading: ScannedWord) -> Verdict:
    return Verdict(reading, reading.core, doubtful=True)


def readings_in(passages: Iterable[Passage]) -> Iterator[ScannedWord]:
    for passage in passages:
        previous = ""
        for start, word in passage.traced.marks:
            if word.confidence is not None and (core := core_of(word.text)):
                lead = word.text[0] if word.text[0] in "([" else lead_of(previous)
                yield ScannedWord(passage, start, word, core, _rival(word, core), lead)
            previous = word.text


def core_of(text: str) -> str:
    return text.lstrip(_OPENING).rstrip(_CLOSING)


def plain_dashes(text: str) -> str:
    return _DASHES.sub("-", text)


def _rival(word: Word, core: str) -> str | None:
    """The other engine's reading, unless the word has since been joined or cut."""
    if not word.rival or word.rest:
        return None
    from rapidfuzz.distance import Levenshtein

    rival = core_of(word.rival)
    near = Levenshtein.distance(rival, core) <= 1 + len(core) // _LETTERS_PER_SLIP
    return rival if rival and near and plain_dashes(rival) != plain_dashes(core) else None
