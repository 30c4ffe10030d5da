"""Cutting and joining traced text so that no word, and nothing that was read, is dropped."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from rulebinder.model.traced import Mark, Traced
from rulebinder.model.word import Repair, Word


def cut(text: Traced, *offsets: int) -> list[Traced]:
    """The pieces between the offsets, without the white space around each."""
    if not text.text:
        return [text, *(Traced() for _ in offsets)]
    return [_trimmed(text[start:end]) for start, end in pairwise([0, *offsets, len(text)])]


def _trimmed(text: Traced) -> Traced:
    """The text without outer spaces, even inside a word: an editor's fix may hold some."""
    if not text.marks:
        return Traced()
    edges = {0: str.lstrip, len(text.marks) - 1: str.rstrip if text.marks[1:] else str.strip}
    nth = iter(range(len(text.marks)))

    def trim(word: Word) -> Word:
        strip = edges.get(next(nth))
        return replace(word, text=strip(word.text)) if strip else word

    text = text.map_words(trim)
    start, end = text.marks[0].start, text.marks[-1].end
    marks = tuple(Mark(mark.start - start, mark.word) for mark in text.marks)
    return Traced(text.text[start:end], marks)


def joined(separator: str, parts: Iterable[Traced]) -> Traced:
    """As `Traced.join`. What was read for an emptied part is logged with the next word."""
    kept: list[Traced] = []
    gone: list[Word] = []
    for part in parts:
        if not part.text:
            gone += part.words
            continue
        kept.append(_with_readings(part, 0, gone) if gone else part)
        gone = []
    if gone and kept:
        kept[-1] = _with_readings(kept[-1], len(kept[-1].marks) - 1, gone)
    return Traced.join(separator, kept) if kept else Traced("", tuple(Mark(0, w) for w in gone))


def _with_readings(text: Traced, index: int, gone: list[Word]) -> Traced:
    start, word = text.marks[index]
    reads = [one.read for one in gone]
    read = " ".join([*reads, word.read] if index == 0 else [word.read, *reads])
    repair = replace(gone[0].repair or Repair("", "misreading", ""), read=read)
    marks = list(text.marks)
    marks[index] = Mark(start, replace(word, repair=repair))
    return Traced(text.text, tuple(marks))


def count_lines(text: str) -> int:
    """The lines that are not blank, which is what `follows_line` counts."""
    return sum(bool(line.strip()) for line in text.split("\n"))
