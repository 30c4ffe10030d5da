"""Where a rule's sentences begin and end, as an erratum that counts them means it."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from rulebinder.text.language import blank_pipeline, read_data
from rulebinder.text.numbers import COUNT, NUMBER

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_STOP = re.compile(r"[.!?…][\"'”’»)\]]{0,3}(?:[⁰¹²³⁴⁵⁶⁷⁸⁹*†‡]{1,3}|\[\d{1,2}\])?$")
_LIST_LABEL = re.compile(rf"[(\[]?(?:{NUMBER}|{COUNT})[)\]]?\.")
_OPENERS = "\"'“‘„«(["
_LONGEST_ASIDE = 400  # characters; a bracket that stays open for longer has lost its partner


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Start and end of each sentence, without the space around it.

    A line break ends a sentence, so each list item has its own, with its label. A stop inside
    brackets ends none, unless the bracket closes there.
    """
    return [
        (line.start() + start, line.start() + end)
        for line in _LINE.finditer(text)
        for start, end in _line_sentences(line.group())
    ]


def _line_sentences(line: str) -> Iterator[tuple[int, int]]:
    words = _words(line)
    start = aside_end = 0
    for (left, right), (next_left, next_right) in pairwise(words):
        word = line[left:right]
        if "(" in word:
            opened = left + word.rindex("(")
            aside_end = max(aside_end, line.find(")", opened, opened + _LONGEST_ASIDE))
        if right <= aside_end or (left == start and _LIST_LABEL.fullmatch(word)):
            continue
        if _ends_sentence(word, line[next_left:next_right]):
            yield start, right
            start = next_left
    yield start, len(line)


def _words(line: str) -> list[tuple[int, int]]:
    """spaCy's tokens, joined where no space parts them."""
    words: list[tuple[int, int]] = []
    for token in blank_pipeline().tokenizer(line):
        if token.is_space:
            continue
        joined = bool(words) and words[-1][1] == token.idx
        words.append((words.pop()[0] if joined else token.idx, token.idx + len(token)))
    return words


def _ends_sentence(word: str, following: str) -> bool:
    if not _STOP.search(word):
        return False
    first = following.lstrip(_OPENERS)[:1]
    if first.islower() or first in (".", ",", ";", ")"):
        return False
    may_end = _abbreviations().get(word.lstrip(_OPENERS).lower())
    return may_end is None or (may_end and first.isupper())


@cache
def _abbreviations() -> dict[str, bool]:
    lines = (line for line in read_data("abbreviations.txt").splitlines() if line[:1] != "#")
    return {word.rstrip("*"): word.endswith("*") for line in lines for word in line.split()}
