"""Finds references that give a section's or a table's name instead of its number."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

from rulebinder.model.record import Record
from rulebinder.references import cues
from rulebinder.text.numbers import UNMISTAKABLE
from rulebinder.text.word_classes import AND, any_word
from rulebinder.text.words import cardinal

Name = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+(?:[-'’.][^\W_]+)*|&")
_SUBTITLE = re.compile(r"[:(\[]| [-–—] ")
_NUMBER_FOLLOWS = re.compile(
    r"(?:[\"'”’,]{0,2} ?[(\[]?(?:(?!and |or )\w{1,8} ){0,2}"
    r"| (?:section|rules?)(?: of(?: \w+){1,3})? [(\[])" + UNMISTAKABLE
)
_OWN_NUMBER = re.compile(rf"^\W?{UNMISTAKABLE}\W{{0,2}} +")
_DIVISION = re.compile(r"([^\W\d]+) +#?(\d+|[IVX]+|[A-Z]|[A-Za-z]{3,6})\b(?!\.\d)")
_NEXT_IN_LIST = re.compile(rf"[\"”]?(?i: rules?)?(?:,|,? {any_word(AND)})[\"”]? [\"“]?")
_QUOTES = "\"'“‘„«"
_CLOSING_QUOTE = re.compile(r"[.,]? ?[\"'”’“»]")
_LONGEST = 8  # words in a name
_SHORT_WORD = 3  # letters; a shorter word names nothing, and so short a one is no plural


class NameMention(NamedTuple):
    start: int
    end: int
    name: Name
    directed: bool
    """Whether a word such as "see" sends the reader there."""
    called_a_rule: bool


@lru_cache(4096)
def as_name(text: str) -> Name:
    return tuple(_fold(word) for word in _WORD.findall(text))


def names_of(record: Record) -> list[Name]:
    """Its title, with and without a subtitle, an article and a last word such as Rules."""
    title = _OWN_NUMBER.sub("", record.title or "")
    names = []
    for name in (as_name(title), as_name(_SUBTITLE.split(title)[0])):
        name = name[1:] if name and name[0] in cues.ARTICLES else name
        names += [name, name[:-1]] if name and name[-1] in cues.RULE else [name]
    return [name for name in dict.fromkeys(names) if _is_telling(name)]


def short_names_of(record: Record) -> list[Name]:
    """Names without a last word such as Procedure. They count only as "the Retreat rule"."""
    names = (name[:-1] for name in names_of(record) if name[-1] in cues.GENERIC)
    return [name for name in names if _is_telling(name)]


def division_of(record: Record) -> tuple[str, str] | None:
    """The key of a heading such as "Part II: Winter"."""
    match = _DIVISION.match(record.title or "") if record.kind == "section" else None
    if match and (match[1] in cues.DIVISION or match[1] in cues.RULE):
        return division_key(match[1], match[2])
    return None


def division_key(noun: str, number: str) -> tuple[str, str]:
    return _fold(noun), cardinal(number.casefold()) or number.casefold()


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
        self._sizes: dict[str, dict[int, None]] = {}  # by first word, the longest first
        for name in sorted(self._names, key=len, reverse=True):
            self._sizes.setdefault(name[0], {})[len(name)] = None

    def find(self, text: str) -> Iterator[NameMention]:
        words = list(_WORD.finditer(text)) if self._names else []
        folded = tuple(map(_fold, map(re.Match.group, words)))
        last: NameMention | None = None
        for nth in compress(count(), map(self._sizes.__contains__, folded)):
            start = words[nth].start()
            starts = [folded[nth : nth + size] for size in self._sizes[folded[nth]]]
            name = next(filter(self._names.__contains__, starts), None)
            if not name or (last and start < last.end):
                continue
            listed = bool(last and last.directed and _NEXT_IN_LIST.fullmatch(text, last.end, start))
            end = words[nth + len(name) - 1].end()
            if mention := self._mention(text, start, end, name, listed):
                last = mention
                yield mention

    @staticmethod
    def _mention(text: str, start: int, end: int, name: Name, listed: bool) -> NameMention | None:
        quoted = text[max(start - 2, 0) : start].strip().endswith(tuple(_QUOTES))
        if text[start:end].islower() and not quoted:
            return None
        if re.search(r"[.;\n]\s|\n", text[start:end]) or _NUMBER_FOLLOWS.match(text, end):
            return None
        before = [word for word in cues.words_before(text, start) if word not in _QUOTES + ":"]
        after = [word for word in cues.words_after(text, end) if word not in "\"'”’“»"]
        enclosed = quoted and bool(_CLOSING_QUOTE.match(text, end))
        directed = listed or _is_directed(before) or (enclosed and bool(cues.RULE.ends(before)))
        if not (directed or quoted or text[start].isupper()):
            return None
        if after[:1] and after[0].casefold() == "optional":
            after = after[1:]
        following = after[0].rstrip(".") if after else ""
        called_a_rule = following in cues.RULE or name[-1] in cues.RULE
        if following[:1].isupper() and not (called_a_rule or cues.AFTER.opens(after)):
            return None  # the start of a longer name
        if directed:
            whole = called_a_rule or not following.isalnum() or cues.AFTER.opens(after)
            whole = whole or name[-1] in cues.TABLE
        else:
            opens_name = not before or not before[-1][0].isupper() or before[-1] in cues.ARTICLES
            table = len(name) > 1 and name[-1] in cues.TABLE
            pointed_at = called_a_rule and _is_pointed_at(before) and not _is_of_a_thing(after)
            whole = opens_name and (table or pointed_at)
        return NameMention(start, end, name, directed, called_a_rule) if whole else None


def _is_directed(before: list[str]) -> bool:
    """Whether the name follows "see", "see the" or "see the section on"."""
    words = before.copy()
    if len(words) > 1 and words[-2] in cues.RULE and words[-1].islower():
        words.pop()
    for skipped in (cues.RULE, cues.ARTICLES):
        if words and words[-1] in skipped:
            words.pop()
    return any(cue.ends(words) for cue in (cues.SEE, cues.TOLD, cues.RELATED))


def _is_pointed_at(before: list[str]) -> bool:
    """Whether the name follows "in the" or "under"."""
    words = before[:-1] if before and before[-1] in cues.ARTICLES else before
    return bool(cues.NEAR.ends(words))


def _is_of_a_thing(after: list[str]) -> bool:
    """Whether it names part of a component, as in "the Guns section of the log sheet"."""
    owner = [word.rstrip(".") for word in after[2:6]] if after[1:2] == ["of"] else []
    named = any(word in cues.RULE or word in cues.BOOK or word.lower() == "game" for word in owner)
    return bool(owner) and not named


def _is_telling(name: Name) -> bool:
    if len(name) > 1 and name[-1] in cues.BOOK:
        return False  # it names a booklet, as in a list of parts
    generic = len(name) == 1 and (
        name[0] in cues.RULE or name[0] in cues.TABLE or len(name[0]) < _SHORT_WORD
    )
    return 0 < len(name) <= _LONGEST and not generic


@lru_cache(16384)
def _fold(word: str) -> str:
    """A word in the form that names are compared in: lower case, singular, "and" for "&"."""
    word = word.casefold().replace("’", "'")
    return "and" if word == "&" else word.removesuffix("s") if len(word) > _SHORT_WORD else word
