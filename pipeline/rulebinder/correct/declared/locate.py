"""Finds the words that a declared change was made to."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rulebinder.correct.declared.notes import DeclaredChange, whole_phrases
from rulebinder.model.draft import Draft, DraftRecord
from rulebinder.model.passage import Passage, Span

_WORD = re.compile(r"\w+")
_NUMBER = re.compile(r"(?<![\w.])[A-Za-z]?\d+(?:\.\w+)*")
_PAGE = re.compile(r"\b(?:pages?|pg?\.?|seite) ?(\d{1,4})\b", re.IGNORECASE)
_LONGEST_TITLE = 8  # words of a note that may name a heading


class Occurrence(NamedTuple):
    passage: Passage
    start: int
    end: int


class NamedPart(NamedTuple):
    """The part of the book that a note names."""

    name: str
    holds: Callable[[Occurrence], bool]


class Locator:
    """Looks up wordings outside the transcriber's own notes, and places by number or title."""

    def __init__(self, draft: Draft, noted: Sequence[tuple[Passage, list[Span]]]) -> None:
        self._words: dict[str, list[tuple[Passage, int]]] = defaultdict(list)
        for passage, notes in noted:
            edges = [0, *(edge for note in notes for edge in note), len(passage.text)]
            for start, end in zip(edges[::2], edges[1::2], strict=True):
                for word in _WORD.finditer(passage.text, start, end):
                    self._words[word[0].lower()].append((passage, word.start()))
        self._named: dict[str, list[DraftRecord]] = defaultdict(list)
        self.parents: dict[str, DraftRecord] = {}
        for record in draft.walk():
            self.parents.update((child.id, record) for child in record.children)
            if record.kind not in ("furniture", "note", "erratum"):
                self._named[record.number.text.lower()].append(record)
                self._named[" ".join(_WORD.findall(record.title.text.lower()))].append(record)

    def occurrences(self, wording: str, any_case: bool = True) -> list[Occurrence]:
        first = _WORD.search(wording)
        if not first:
            return []
        spaced = r"\s+".join(map(re.escape, wording.split()))
        pattern = re.compile(rf"(?<!\d\.){spaced}(?!\w|\.\d)", re.IGNORECASE if any_case else 0)
        return [
            Occurrence(passage, *match.span())
            for passage, start in self._words.get(first[0].lower(), [])
            if (match := pattern.match(passage.text, start - first.start()))
        ]

    def scope(self, change: DeclaredChange) -> NamedPart | None:
        return next((scope for words in change.where for scope in self._scopes(words)), None)

    def _scopes(self, words: str) -> Iterator[NamedPart]:
        numbers = _NUMBER.findall(_PAGE.sub("", words))
        if records := [r for number in numbers for r in self._named.get(number.lower(), [])]:
            yield within(records)
        if place := re.search(r"\b(?:in|under|at|of)\b(.*)|(.*):", words.lower()):
            named = _WORD.findall(place[0])
            for length in range(_LONGEST_TITLE, 0, -1):
                for start in range(len(named) - length + 1):
                    title = " ".join(named[start : start + length])
                    if not title.isdigit() and title in self._named:
                        yield within(self._named[title])
        if numbers:
            yield NamedPart(numbers[0], lambda _: False)
        if page := _PAGE.search(words):
            yield NamedPart(page[0], lambda found: _page_of(found) in (None, int(page[1])))


def within(records: Sequence[DraftRecord]) -> NamedPart:
    ids = {below.id for record in records for below in record.walk()}
    names = dict.fromkeys(record.number.text or record.title.text for record in records)
    return NamedPart(", ".join(names), lambda found: found.passage.record.id in ids)


def says(change: DeclaredChange, phrase: str) -> bool:
    return any(whole_phrases(phrase).search(words) for words in change.where)


def _page_of(found: Occurrence) -> int | None:
    return found.passage.traced.marks_between(found.start, found.end)[0].word.place.page
