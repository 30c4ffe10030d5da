"""Chooses between two real words, as in "If the" and "It the", by the book's repeated phrases."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulebinder.correct.reread.readings import ScannedWord, Verdict
from rulebinder.correct.reread.words_and_codes import key_of, misread_from
from rulebinder.model.passage import cased_like

_SURE = 0.99  # OCR's confidence, above which a phrase does not overrule it
_LEAD = 3  # how many times commoner the other phrase must be
_START = "."
_LONG_WORD = 8  # letters; so long a word is seldom misread as another real one


def judge_phrases(readings: Sequence[ScannedWord]) -> Iterator[Verdict]:
    """Prefers the reading that makes a repeated phrase. The word stays in doubt."""
    words = [key_of(reading.core) for reading in readings]
    befores = [_START, *(_before(*pair) for pair in pairwise(readings))]
    pairs = Counter(zip(befores, words, strict=True))
    for nth, reading in enumerate(readings[:-1]):
        word, before, after = words[nth], befores[nth], words[nth + 1]
        is_unsure = reading.word.doubtful or (reading.word.confidence or 0) < _SURE
        if not (
            is_unsure and word.isalpha() and 1 < len(word) < _LONG_WORD and befores[nth + 1] == word
        ):
            continue
        if reading.core.isupper():  # a numeral or a code
            continue
        likelier = {
            other
            for other in misread_from(word)
            if pairs[other, after] >= _LEAD * pairs[word, after]
            and pairs[before, other] >= pairs[before, word]
        }
        if len(likelier) == 1:
            [meant] = likelier
            evidence = f'The book has "{meant} {after}" {pairs[meant, after]} times.'
            yield Verdict(reading, cased_like(meant, reading.core), True, evidence)


def _before(earlier: ScannedWord, reading: ScannedWord) -> str:
    same_passage = earlier.passage is reading.passage
    runs_on = same_passage and not earlier.word.text.endswith((".", ":", "?", "!"))
    return key_of(earlier.core) if runs_on else _START
