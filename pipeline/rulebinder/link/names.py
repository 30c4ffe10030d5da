"""Finds references that give a section's or a table's name instead of its number."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rulebinder.link import cues
from rulebinder.model.record import Record

Name = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+(?:[-'’.][^\W_]+)*|&")
_SUBTITLE = re.compile(r"[:(\[]| [-–—] ")
_NUMBER_FOLLOWS = re.compile(r"[\"'”’,]{0,2} ?[(\[]?(?:\w{1,8} ){0,2}(?:[A-Z]?\d+\.\d|[a-z]\d{3})")
_QUOTES = "\"'“‘„«"
_LONGEST = 8  # words in a name


class NameMention(NamedTuple):
    start: int
    end: int
    name: Name
    directed: bool
    """Whether a word such as "see" sends the reader there."""


def as_name(text: str) -> Name:
    return tuple(_fold(word) for word in _WORD.findall(text))


def names_of(record: Record) -> list[Name]:
    """Its title, with and without a subtitle, an article and a last word such as Rules."""
    title = record.title or ""
    names = []
    for name in (as_name(title), as_name(_SUBTITLE.split(title)[0])):
        name = name[1:] if name and name[0] in cues.ARTICLES else name
        names += [name, name[:-1]] if name and name[-1] in cues.RULE else [name]
    return [name for name in dict.fromkeys(names) if _is_telling(name)]


def is_signpost(record: Record) -> bool:
    """Whether it only says "see X" under the heading X, so that X itself is somewhere else."""
    title, opening = as_name(record.title or ""), as_name(record.text[:100])
    starts = (nth for nth in (1, 2, 3) if title and opening[nth : nth + len(title)] == title)
    return any(_is_directed(list(opening[:nth])) for nth in starts)


def telling_words(words: Iterable[str]) -> frozenset[str]:
    """The words that can tell one part or booklet from another."""
    folded = (word.casefold().rstrip(".") for word in words)
    plain = (cues.RULE, cues.BOOK, cues.ARTICLES, cues.OF, cues.SEE, cues.AFTER, cues.NEAR)
    kept = (word for word in folded if word.isalnum() and not any(word in cue for cue in plain))
    return frozenset(cues.part_synonyms().get(word, word) for word in kept) - {"game"}


def part_words(record: Record) -> frozenset[str]:
    """What a reference may call this record, if it is a part: a rule's title names no part."""
    if record.number and "." in record.number:
        return frozenset()
    return telling_words(_WORD.findall(f"{record.number or ''} {record.title or ''}"))


class NameFinder:
    def __init__(self, names: Iterable[Name]) -> None:
        self._names = set(names)
        self._first_words = {name[0] for name in self._names}

    def find(self, text: str) -> Iterator[NameMention]:
        words = list(_WORD.finditer(text)) if self._names else []
        end = 0
        for nth, word in enumerate(words):
            start = word.start()
            marked = text[start].isupper() or (start > 0 and text[start - 1] in _QUOTES)
            if start < end or not marked or _fold(word.group()) not in self._first_words:
                continue
            if mention := self._longest(text, words[nth : nth + _LONGEST]):
                end = mention.end
                yield mention

    def _longest(self, text: str, words: Sequence[re.Match[str]]) -> NameMention | None:
        folded = tuple(_fold(word.group()) for word in words)
        size = next((n for n in range(len(folded), 0, -1) if folded[:n] in self._names), 0)
        if not size:
            return None
        start, end = words[0].start(), words[size - 1].end()
        if re.search(r"[.;\n]\s|\n", text[start:end]) or _NUMBER_FOLLOWS.match(text, end):
            return None
        before = [word for word in cues.words_before(text, start) if word not in _QUOTES + ":"]
        after = [word for word in cues.words_after(text, end) if word not in "\"'”’“»"]
        directed = _is_directed(before)
        following = after[0].rstrip(".") if after else ""
        called_a_rule = following in cues.RULE or folded[size - 1] in cues.RULE
        if following[:1].isupper() and not (called_a_rule or cues.AFTER.opens(after)):
            return None  # the start of a longer name
        if directed:
            whole = called_a_rule or not following.isalnum() or cues.AFTER.opens(after)
            whole = whole or folded[size - 1] in cues.TABLE
        else:
            opens_name = not before or not before[-1][0].isupper() or before[-1] in cues.ARTICLES
            table = size > 1 and folded[size - 1] in cues.TABLE
            whole = opens_name and (table or (called_a_rule and _is_pointed_at(before)))
        return NameMention(start, end, folded[:size], directed) if whole else None


def _is_directed(before: list[str]) -> bool:
    """As after "see", "see the" or "see the section on"."""
    words = before.copy()
    if len(words) > 1 and words[-2] in cues.RULE and words[-1].islower():
        words.pop()
    for skipped in (cues.RULE, cues.ARTICLES):
        if words and words[-1] in skipped:
            words.pop()
    return bool(cues.SEE.ends(words))


def _is_pointed_at(before: list[str]) -> bool:
    """As after "in the" or "under"."""
    words = before[:-1] if before and before[-1] in cues.ARTICLES else before
    return bool(cues.NEAR.ends(words))


def _is_telling(name: Name) -> bool:
    generic = len(name) == 1 and (name[0] in cues.RULE or name[0] in cues.TABLE or len(name[0]) < 3)
    return 0 < len(name) <= _LONGEST and not generic


def _fold(word: str) -> str:
    """Books cite "Overruns" as "Overrun", and "and" as "&"."""
    word = word.casefold().replace("’", "'")
    return "and" if word == "&" else word.removesuffix("s") if len(word) > 3 else word
