"""Text that remembers where each of its words came from, however it is cut and joined."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from difflib import SequenceMatcher
from itertools import accumulate, repeat
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from rulebinder.model.place import Place, merge_places
from rulebinder.model.word import RepairKind, Word

_WORD_VALUES = attrgetter(*(each.name for each in fields(Word)))
_WORD_DEFAULTS = [each.default for each in fields(Word)]
_PLACE_VALUES = attrgetter(*(each.name for each in fields(Place)))
_START, _WORD, _TEXT = itemgetter(0), itemgetter(1), attrgetter("text")


class Mark(NamedTuple):
    """A word and its offset in a traced text."""

    start: int
    word: Word

    @property
    def end(self) -> int:
        return self.start + len(self.word.text)


def _marks(starts: Iterable[int], words: Iterable[Word]) -> tuple[Mark, ...]:
    """Pairs offsets with words. For speed, it makes no Python call for each word."""
    return tuple(map(tuple.__new__, repeat(Mark), zip(starts, words, strict=False)))


def _shifted(marks: tuple[Mark, ...], shift: int) -> tuple[Mark, ...]:
    return _marks([mark[0] + shift for mark in marks], map(_WORD, marks)) if shift else marks


@dataclass(frozen=True, slots=True)
class Traced:
    """Match on `text`, then slice by the match's offsets: the words follow.

    `text` is the printed layer. The marks are in order, and only white space lies between them.
    """

    text: str = ""
    marks: tuple[Mark, ...] = ()

    @staticmethod
    def of_words(words: Iterable[Word]) -> "Traced":
        """The words with one space between them."""
        words = list(words)
        texts = list(map(_TEXT, words))
        starts = accumulate([len(text) + 1 for text in texts], initial=0)
        return Traced(" ".join(texts), _marks(starts, words))

    @staticmethod
    def of_source(text: str, file: str, offset: int = 0) -> "Traced":
        """A piece of a decoded file that begins at `offset`, with its spacing kept."""
        marks: list[Mark] = []
        previous_end = 0
        for match in re.finditer(r"\S+", text):
            start, end = match.span()
            place = Place(file, None, None, offset + start, offset + end)
            is_first = not marks or "\n" in text[previous_end:start]
            word = Word(match[0], place, starts_line=True) if is_first else Word(match[0], place)
            marks.append(tuple.__new__(Mark, (start, word)))
            previous_end = end
        return Traced(text, tuple(marks))

    @staticmethod
    def join(separator: str, parts: Iterable["Traced"]) -> "Traced":
        """The parts that are not empty, with white space between them."""
        texts: list[str] = []
        marks: list[Mark] = []
        offset = 0
        for part in parts:
            if part.text:
                marks += _shifted(part.marks, offset)
                texts.append(part.text)
                offset += len(part.text) + len(separator)
        return Traced(separator.join(texts), tuple(marks))

    def __reduce__(self) -> tuple[object, ...]:
        """Plain values are pickled many times faster than an object for each word and place."""
        if not self.marks:
            return Traced, (self.text,)
        texts, places, *others = zip(*map(_WORD_VALUES, self.words), strict=True)
        while others and others[-1].count(_WORD_DEFAULTS[len(others) + 1]) == len(texts):
            others.pop()
        starts = list(map(_START, self.marks))
        spelt = () if list(texts) == self.text.split() else texts
        located = list(zip(*map(_PLACE_VALUES, places), strict=True))
        return PackedText, (self.text, starts, spelt, located, others)

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, span: slice) -> "Traced":
        start, end, _ = span.indices(len(self.text))
        touched = self.marks_between(start, end)
        marks = list(_shifted(touched, -start))
        for edge in {0, len(marks) - 1} if marks else ():
            at, word = touched[edge]
            marks[edge] = Mark(max(at - start, 0), _clipped(word, start - at, end - at))
        return Traced(self.text[start:end], tuple(marks))

    def marks_between(self, start: int, end: int) -> tuple[Mark, ...]:
        """The words that this range touches, whole."""
        if end <= start:
            return ()
        first = bisect_right(self.marks, start, key=lambda mark: mark.end)
        return self.marks[first : bisect_left(self.marks, end, key=_START)]

    @property
    def words(self) -> list[Word]:
        return list(map(_WORD, self.marks))

    def word_places(self) -> Iterator[Place]:
        for mark in self.marks:
            yield mark.word.place
            if mark.word.rest:
                yield mark.word.rest

    def places(self) -> list[Place]:
        return merged_places(list(self.word_places()))

    def strip(self) -> "Traced":
        start, end = len(self.text) - len(self.text.lstrip()), len(self.text.rstrip())
        return self if (start, end) == (0, len(self.text)) else self[start:end]

    def map_words(self, change: Callable[[Word], Word]) -> "Traced":
        """Each word changed, as by `Word.repaired`, with the spacing kept."""
        pieces: list[str] = []
        marks: list[Mark] = []
        end = shift = 0
        for mark in self.marks:
            word = change(mark.word)
            pieces += [self.text[end : mark.start], word.text]
            marks.append(Mark(mark.start + shift, word))
            shift += len(word.text) - len(mark.word.text)
            end = mark.end
        return Traced("".join(pieces) + self.text[end:], tuple(marks))

    def repaired(self, text: str, kind: RepairKind, reason: str) -> "Traced":
        """All of this, which must hold a word, as one word that reads `text`."""
        whole = self.strip()
        first, last = whole.marks[0].word, whole.marks[-1].word
        earlier = next((word.repair for word in whole.words if word.repair), None)
        places = merge_places(whole.word_places()) if last is not first else [first.place]
        fused = replace(
            first,
            text=whole.text,
            place=places[0],
            rest=places[-1] if len(places) > 1 else first.rest,
            doubtful=any(word.doubtful for word in whole.words),
            repair=earlier and replace(earlier, read=whole.read()),
        )
        return Traced.of_words([fused.repaired(text, kind, reason)])

    def read(self) -> str:
        """The read layer: the text with every repair undone."""
        if not any(mark.word.repair for mark in self.marks):
            return self.text
        return self.map_words(lambda word: replace(word, text=word.read, repair=None)).text


class PackedText:
    """Unpacks a pickled `Traced`. It is a class because a cache may name nothing else."""

    def __new__(  # type: ignore[misc]
        cls, text: str, starts: list[int], texts: list[str], places: list[Any], others: list[Any]
    ) -> Traced:
        words = map(Word, texts or text.split(), map(Place, *places), *others)
        return Traced(text, _marks(starts, words))


def merged_places(places: list[Place]) -> list[Place]:
    """As `merge_places`, with a short cut for ranges in one text file."""
    if places:
        files, pages, boxes, starts, ends = zip(*map(_PLACE_VALUES, places), strict=True)
        if len({*files}) == 1 and {*pages, *boxes} == {None} and None not in starts + ends:
            return [Place(files[0], start=min(starts), end=max(ends))]
    return merge_places(places)


def _clipped(word: Word, start: int, end: int) -> Word:
    """Part of a word, with its share of the word's repair and of its range in the source."""
    if start <= 0 and end >= len(word.text):
        return word
    start, end = max(start, 0), min(end, len(word.text))
    text, place, repair = word.text[start:end], word.place, None
    read_start, read_end = start, end
    if word.repair:
        read_start, read_end = (_read_offset(word, offset) for offset in (start, end))
        if (read := word.read[read_start:read_end]) != text:
            repair = replace(word.repair, read=read)
    if place.start is not None and place.end == place.start + len(word.read):
        place = replace(place, start=place.start + read_start, end=place.start + read_end)
    starts_line = word.starts_line and start == 0
    cut = word.text[end:] + word.cut
    return replace(word, text=text, place=place, repair=repair, starts_line=starts_line, cut=cut)


def _read_offset(word: Word, offset: int) -> int:
    if offset == 0:
        return 0
    matcher = SequenceMatcher(None, word.text, word.read)  # whose heuristic keeps a vast word quick
    for _, start, end, read_start, read_end in matcher.get_opcodes():
        if start <= offset < end:
            return min(read_start + offset - start, read_end)
    return len(word.read)
