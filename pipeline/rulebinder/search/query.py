"""What a query asks for, and the other ways to write it. `assets/query.js` does the same."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rulebinder.search.index import Index
from rulebinder.search.settings import (
    FILLER_WORDS,
    NOUN_ENDINGS,
    NUMBER_WORDS,
    STOP_WORDS,
)
from rulebinder.search.shard import Shard
from rulebinder.search.synonyms import synonyms
from rulebinder.search.words import WORD, fold, has_digit, number_key, phrase_of, stem, word_terms

# Words, and letters of each; bounds the work for a pasted page.
_MOST_WORDS, _LONGEST_WORD = 40, 40
_LONGEST_SYNONYM = 3  # words
_LONGEST_TOPIC = 3  # words: for so few, the rule on the subject beats one that merely has them
_SHORT_WORD = 3  # letters; so short a word is neither completed nor mended
_ONE_TYPO = 6  # letters; a longer word may have two


class Query(NamedTuple):
    text: str
    words: list[str]
    """Folded, without stop words."""
    counted: list[int]
    """The places of the words that are no mere fillers."""
    keys: list[str]
    """The rule numbers that it may name."""
    phrase: str
    """What stands in quotation marks, or else all of it. Nothing, if that is only a topic."""


class QueryReading(NamedTuple):
    """One way for an entry to match `size` of the query's words, from the one at `first`."""

    first: int
    size: int
    terms: Sequence[str]
    """All must stand side by side."""
    kind: str = "typed"
    """A key of `READINGS`."""
    is_guess: bool = False
    """Whether it takes the word to be mistyped or unfinished."""


def parse_query(text: str) -> Query:
    pieces = text.split()[:_MOST_WORDS]
    text, typed = " ".join(pieces), [fold(piece) for piece in pieces]
    cued = [nth > 0 and typed[nth - 1].rstrip(".") in NUMBER_WORDS for nth in range(len(typed))]
    cues = {nth - 1 for nth, piece in enumerate(typed) if cued[nth] and _is_number(piece)}
    kept = [nth for nth in range(len(typed)) if nth not in cues]
    # Among other words, a plain 3 is more often a turn or a die roll than a rule.
    keys = [
        number_key(typed[nth])
        for nth in kept
        if len(kept) == 1 or (_is_number(typed[nth]) and (cued[nth] or not _is_count(typed[nth])))
    ]
    every = [word[:_LONGEST_WORD] for nth in kept for word in WORD.findall(typed[nth])]
    every = [word for word in every if word_terms(word)]
    words = ([word for word in every if word not in STOP_WORDS] or every)[:_MOST_WORDS]
    counted = [nth for nth, word in enumerate(words) if word not in FILLER_WORDS]
    quoted = re.search(r'["“„«]([^"“”«»]+)["”“»]', text)
    phrase = phrase_of(quoted[1] if quoted else text)
    is_phrase = len(phrase.split()) > (0 if quoted else _LONGEST_TOPIC)
    return Query(text, words, counted or list(range(len(words))), keys, phrase * is_phrase)


def readings(
    query: Query, shard: Shard, index: Index, is_word: Callable[[str], bool]
) -> Iterator[QueryReading]:
    """The ways to match the query. `is_word` tells a word that the game lacks from a typo."""
    wholes = [word_terms(word)[0] for word in query.words]
    known = synonyms() if shard.english else {}
    for nth in query.counted:
        word, whole = query.words[nth], wholes[nth]
        yield from _spellings(nth, word, index)
        if not has_digit(word):
            is_sound = index.has(whole) or whole in known or is_word(word)
            yield from _guesses(nth, word, index, is_sound, nth == len(wholes) - 1)
    for nth, (left, right) in enumerate(pairwise(query.words)):
        if not has_digit(left):
            yield QueryReading(nth, 2, word_terms(left + right)[:1])
    for nth in range(len(wholes)):
        for typed, meant in shard.aliases:
            if wholes[nth : nth + len(typed)] == typed:
                yield QueryReading(nth, len(typed), meant, "alias")
        for size in range(1, min(_LONGEST_SYNONYM, len(wholes) - nth) + 1):
            for printed in known.get(" ".join(wholes[nth : nth + size]), ()):
                yield QueryReading(nth, size, printed.split(), "synonym")


def _spellings(nth: int, word: str, index: Index) -> Iterator[QueryReading]:
    whole, *parts = word_terms(word)
    yield QueryReading(nth, 1, [whole])
    if parts:
        yield QueryReading(nth, 1, parts)
    if has_digit(word):
        if split := re.fullmatch(r"([a-z]{2,})-?([0-9]+)", word):
            yield QueryReading(nth, 1, [stem(split[1]), split[2]], "split")
        return
    for kin in filter(index.has, _kindred(whole)):
        yield QueryReading(nth, 1, [kin], "kindred")
    for at in range(3, len(word) - 2):
        yield QueryReading(nth, 1, [stem(word[:at]), stem(word[at:])], "split")


def _guesses(
    nth: int, word: str, index: Index, is_sound: bool, is_last: bool
) -> Iterator[QueryReading]:
    whole = word_terms(word)[0]
    if not is_sound or (is_last and len(word) > _SHORT_WORD):
        for term in index.starting_with(whole):
            yield QueryReading(nth, 1, [term], "prefix", is_guess=not is_sound)
    if is_sound or len(word) <= _SHORT_WORD:
        return
    mended = index.near(whole, typos=2 if len(whole) > _ONE_TYPO else 1)
    # Two letters swapped count as two edits, and a slip in an ending hides the stem.
    for at in range(len(word) - 1):
        head, tail = word[:at], word[at + 2 :]
        mended += [stem(head + word[at + 1] + word[at] + tail), stem(head + word[at] + tail)]
    for term in dict.fromkeys(mended):
        yield QueryReading(nth, 1, [term], "fuzzy", is_guess=True)


def _kindred(term: str) -> list[str]:
    """Words of the same root, such as move and movement. Stemming would hide their typos."""
    roots = [term.removesuffix(ending) for ending in NOUN_ENDINGS if term.endswith(ending)]
    return [stem(root) for root in roots if len(root) > 2] + [term + e for e in NOUN_ENDINGS]


def _is_number(piece: str) -> bool:
    return has_digit(piece) or (
        bool(re.fullmatch(r"[ivx]+(?:\.[a-z])*\.?", piece)) and piece != "i"
    )


def _is_count(piece: str) -> bool:
    return bool(re.fullmatch(r"[^a-z0-9]*(?:[1-9][0-9]*|0|[ivx]+)[^a-z0-9]*", piece))
