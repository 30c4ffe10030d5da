"""Decides which words of a chosen reading are doubtful, and what else each may be."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from rulebinder.ocr.recognise.decode import FOLD

NUMBER = re.compile(r"[\d¼½¾⅓⅔±]")
_RARE_SIGN = re.compile(r"[¼½¾⅓⅔±]|^\W*/\d|\d/\W*$")  # with what is left of a lost fraction
_MIXED = re.compile(r"\d[lO]\W*$|(?<![A-Za-z])[lO]\d|^\W*l(?:-\d+)?\W*$")  # letters as digits
_SEAM = re.compile(r"([A-Za-z]{3}(?=\d)|\d[.:,)]?(?=[A-Za-z]{3}))")
_EDGES = ".,;:!?()[]'\""
_WORD_RISK = 0.1  # chance of an error at which a word is flagged
_NUMBER_RISK = 0.002  # the same for a number, which a reader cannot correct from its context


class RivalReading(NamedTuple):
    text: str
    chance: float
    heard: bool  # an engine gave it as its own best reading, and was fairly sure


@dataclass(slots=True)
class WordDoubt:
    confidence: float = 1.0
    rival: str | None = None
    doubtful: bool = False


def doubts(best: str, rivals: list[RivalReading]) -> list[WordDoubt]:
    """One for each word of `best`. The likeliest rival comes first."""
    words = best.translate(FOLD).split()
    found = [
        WordDoubt(doubtful=bool(_RARE_SIGN.search(word) or _MIXED.search(word))) for word in words
    ]
    for rival in rivals:
        others = rival.text.split()
        for start, end, text in _differences(words, others):
            changes_number = _numbers(" ".join(words[start:end])) != _numbers(text)
            for word, doubt in zip(words[start:end], found[start:end], strict=True):
                doubt.confidence = max(0.0, doubt.confidence - rival.chance)
                serious = changes_number and (rival.heard or rival.chance > _NUMBER_RISK)
                serious &= bool(NUMBER.search(word)) or not _numbers(" ".join(words[start:end]))
                if end - start == 1 and (doubt.rival is None or (serious and not doubt.doubtful)):
                    doubt.rival = text or None
                doubt.doubtful |= serious
    for doubt in found:
        doubt.doubtful |= doubt.confidence < 1 - _WORD_RISK
    return found


def _differences(words: list[str], others: list[str]) -> list[tuple[int, int, str]]:
    """Each run of `words` that `others` has differently, and what it has there."""
    plain = [other.translate(FOLD) for other in others]
    if len(words) == len(others):
        return [(i, i + 1, others[i]) for i, word in enumerate(words) if word != plain[i]]
    steps = [step for step in Levenshtein.opcodes(words, plain) if step.tag != "equal"]
    start, end = min(steps[0].src_start, len(words) - 1), steps[-1].src_end
    if start >= end or start < steps[0].src_start:  # a word more: its neighbour bears the doubt
        end = start + 1
    return [(start, end, " ".join(others[start : end + len(others) - len(words)]))]


def _numbers(text: str) -> list[str]:
    """The words with digits, without case, and cut from any word that has run into them."""
    words = _SEAM.sub(r"\1 ", text.translate(FOLD)).split()
    return [word.strip(_EDGES).lower() for word in words if NUMBER.search(word)]
