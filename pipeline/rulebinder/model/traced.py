"""Text that remembers where each of its words came from, however it is cut and joined."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import NamedTuple

from rulebinder.model.place import Place, merge_places
from rulebinder.model.word import RepairKind, Word


class Mark(NamedTuple):
    """A word and its offset in a traced text."""

    start: int
    word: Word

    @property
    def end(self) -> int:
        return self.start + len(self.word.text)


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
        marks, offset = [], 0
        for word in words:
            marks.append(Mark(offset, word))
            offset += len(word.text) + 1
        return Traced(" ".join(mark.word.text for mark in marks), tuple(marks))

    @staticmethod
    def of_source(text: str, file: str, offset: int = 0) -> "Traced":
        """A piece of a decoded file that begins at `offset`, with its spacing kept."""
        marks: list[Mark] = []
        previous_end = 0
        for match in re.finditer(r"\S+", text):
            place = Place(file, start=offset + match.start(), end=offset + match.end())
            starts_line = not marks or "\n" in text[previous_end : match.start()]
            marks.append(Mark(match.start(), Word(match[0], place, starts_line=starts_line)))
            previous_end = match.end()
        return Traced(text, tuple(marks))

    @staticmethod
    def join(separator: str, parts: Iterable["Traced"]) -> "Traced":
        """The parts that are not empty, with white space between them."""
        texts: list[str] = []
        marks: list[Mark] = []
        offset = 0
        for part in parts:
            if part.text:
                marks.extend(Mark(mark.start + offset, mark.word) for mark in part.marks)
                texts.append(part.text)
                offset += len(part.text) + len(separator)
        return Traced(separator.join(texts), tuple(marks))

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, span: slice) -> "Traced":
        start, end, _ = span.indices(len(self.text))
        marks = (
            Mark(max(m.start - start, 0), _clipped(m.word, start - m.start, end - m.start))
            for m in self.marks_between(start, end)
        )
        return Traced(self.text[start:end], tuple(marks))

    def marks_between(self, start: int, end: int) -> tuple[Mark, ...]:
        """The words that this range touches, whole."""
        if end <= start:
            return ()
        first = bisect_right(self.marks, start, key=lambda mark: mark.end)
        return self.marks[first : bisect_left(self.marks, end, key=lambda mark: mark.start)]

    @property
    def words(self) -> list[Word]:
        return [mark.word for mark in self.marks]

    def word_places(self) -> Iterator[Place]:
        for mark in self.marks:
            yield mark.word.place
            if mark.word.rest:
                yield mark.word.rest

    def places(self) -> list[Place]:
        return merge_places(self.word_places())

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
    matcher = SequenceMatcher(None, word.text, word.read, autojunk=False)
    for _, start, end, read_start, read_end in matcher.get_opcodes():
        if start <= offset < end:
            return min(read_start + offset - start, read_end)
    return len(word.read)
