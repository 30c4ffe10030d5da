"""Whether a hyphen at the end of a line belongs to the word, judged by the book's own usage."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress, pairwise
from operator import not_, or_

from rulebinder.model.traced import Traced
from rulebinder.model.word import Repair, Word
from rulebinder.text.dictionary import word_counts
from rulebinder.text.language import COMMONEST, likeliest_language
from rulebinder.text.word_classes import AFTER_WAITING_HYPHEN

_HYPHENS = "-‐‑"
_OPTIONAL_HYPHENS = "\u00ad¬"  # the second is how OCR programs write the first
_COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LETTERS = re.compile(r"[^\W\d_]*")
_LONGEST_SYLLABLE = 3  # letters; word lists have so many short entries that most syllables are one
_RAREST_SHORT_WORD = 1_000  # uses in a word list's corpus, which has about a billion words
_LONGEST_WORD = 100  # characters; joining longer ones without end would take quadratic time


def is_broken(text: str) -> bool:
    """Whether a line ends in the middle of a word."""
    return text[-2:-1].isalnum() and text[-1] in _HYPHENS + _OPTIONAL_HYPHENS


class Hyphens:
    """Joins wrapped lines. Make one for a book from the text of all its words."""

    def __init__(self, words: Iterable[str]) -> None:
        self._usage: Counter[str] = Counter()
        texts, hyphens = list(words), tuple(_HYPHENS + _OPTIONAL_HYPHENS)
        broken = [text.endswith(hyphens) for text in texts]
        # The halves of a broken word are no evidence that either is a word.
        whole = compress(texts, map(not_, map(or_, broken, [False, *broken])))
        for word, count in Counter(whole).items():
            self._count(word, count)

    def _count(self, word: str, count: int) -> None:
        for compound in _COMPOUND.findall(word.lower()):
            parts = compound.split("-")
            for part in [*parts, *map("-".join, pairwise(parts))]:
                self._usage[part] += count

    def join(self, lines: Iterable[Sequence[Word]]) -> Traced:
        """The lines as one, with each broken word mended by a logged repair."""
        words: list[Word] = []
        for line in lines:
            if words and line and (mended := self.mend(words[-1], line[0])):
                words[-1:] = [mended, *line[1:]]
            else:
                words += line
        return Traced.of_words(words)

    def mend(self, first: Word, second: Word) -> Word | None:
        """One word for the end of a line and the start of the next, or None if they are two."""
        text = self._mended(first.text, second.text)
        if text is None:
            return None
        kept = text == first.text + second.text
        reason = "compound broken at a line end" if kept else "word broken at a line end"
        earlier = [word.repair for word in (first, second) if word.repair]
        misread = any(repair.kind == "misreading" for repair in earlier)
        reasons = dict.fromkeys([*(repair.reason for repair in earlier), reason])
        repair = Repair(
            f"{first.read} {second.read}",
            "misreading" if misread else "normalisation",
            "; ".join(reasons),
        )
        confidences = [word.confidence for word in (first, second) if word.confidence is not None]
        return replace(
            first,
            text=text,
            repair=repair,
            rest=second.rest or second.place,
            doubtful=first.doubtful or second.doubtful,
            confidence=min(confidences, default=None),
            rival=self._rival(first, second),
        )

    def _rival(self, first: Word, second: Word) -> str | None:
        if not (first.rival or second.rival):
            return None
        head, tail = first.rival or first.text, second.rival or second.text
        return self._mended(head, tail) or f"{head} {tail}"

    def _mended(self, first: str, second: str) -> str | None:
        stem, hyphen = first[:-1], first[-1]
        if not (stem[-1:].isalnum() and second[0].isalnum()) or len(first) > _LONGEST_WORD:
            return None
        if hyphen in _OPTIONAL_HYPHENS:
            return stem + second
        if hyphen not in _HYPHENS:
            return None
        head, tail = _leading_letters(stem[::-1])[::-1], _leading_letters(second)
        if head and tail and self._is_one_word(head, tail):
            return stem + second
        return None if tail.lower() in AFTER_WAITING_HYPHEN else first + second

    def _is_one_word(self, head: str, tail: str) -> bool:
        whole = (head + tail).lower()
        solid, hyphenated = self._uses(whole), self._uses(f"{head}-{tail}".lower())
        if tail[0].isupper() and not head.isupper():
            return False
        if solid or hyphenated:
            return solid > hyphenated
        if len(head) == 1 or len(tail) == 1:
            return False
        if whole in self._dictionary:
            return True
        if tail.lower() in AFTER_WAITING_HYPHEN:
            return False
        if head.istitle() and self._is_syllable(tail):  # a name, which no dictionary has whole
            return True
        # German writes its compounds solid, and capitalises the noun after a real hyphen.
        return self._language == "deu" or not (self._is_word(head) and self._is_word(tail))

    def _is_syllable(self, letters: str) -> bool:
        """Whether it is too short and rare to be a word, in a book that never uses it as one."""
        is_rare = self._dictionary.get(letters, 0) < _RAREST_SHORT_WORD
        return is_rare and len(letters) <= _LONGEST_SYLLABLE and letters not in self._usage

    def _uses(self, word: str) -> int:
        """How often the book uses a word, in the singular and the plural."""
        return self._usage[word] + self._usage[word[:-1] if word.endswith("s") else f"{word}s"]

    def _is_word(self, letters: str) -> bool:
        lower = letters.lower()
        return lower in self._usage or (len(lower) > 2 and lower in self._dictionary)

    @cached_property
    def _language(self) -> str:
        return likeliest_language(self._usage.elements(), COMMONEST)

    @property
    def _dictionary(self) -> Mapping[str, int]:
        return word_counts(self._language)


def _leading_letters(text: str) -> str:
    match = _LETTERS.match(text)
    return match[0] if match else ""
