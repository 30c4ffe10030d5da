"""What a query asks for, and the other ways to write it. `assets/query.js` does the same."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rulebinder.publish.search.settings import NOUN_ENDINGS, NUMBER_WORDS, STOP_WORDS, WEIGHTS
from rulebinder.publish.search.words import WORD, fold, has_digit, number_key, stem, word_terms

_MOST_WORDS, _LONGEST_WORD = 24, 40


class Query(NamedTuple):
    words: list[str]
    """Folded, without those that say nothing."""
    keys: list[str]
    """The rule numbers that it may name."""


class Reading(NamedTuple):
    """One way for an entry to match `size` of the query's words, from the one at `first`."""

    first: int
    size: int
    terms: Sequence[str]
    """All must stand side by side."""
    weight: float = 1
    prefix: bool = False
    typos: int = 0


def parse_query(text: str) -> Query:
    typed = [fold(piece) for piece in text.split()[:_MOST_WORDS]]
    cued = [nth > 0 and typed[nth - 1].rstrip(".") in NUMBER_WORDS for nth in range(len(typed))]
    cues = {nth - 1 for nth, piece in enumerate(typed) if cued[nth] and _is_number(piece)}
    kept = [nth for nth in range(len(typed)) if nth not in cues]
    # Among other words, a plain 3 is more often a turn or a die roll than a rule.
    keys = [
        number_key(typed[nth])
        for nth in kept
        if len(kept) == 1 or (_is_number(typed[nth]) and (cued[nth] or not _is_count(typed[nth])))
    ]
    words = [word[:_LONGEST_WORD] for nth in kept for word in WORD.findall(typed[nth])]
    telling = [word for word in words if word not in STOP_WORDS] or words
    return Query(telling[:_MOST_WORDS], keys)


def readings(
    query: Query, has: Callable[[str], bool], aliases: Sequence[tuple[list[str], list[str]]]
) -> Iterator[Reading]:
    for nth, word in enumerate(query.words):
        yield from _word_readings(nth, word, has)
    for nth, (left, right) in enumerate(pairwise(query.words)):
        if not has_digit(left):
            yield Reading(nth, 2, word_terms(left + right)[:1])
    wholes = [word_terms(word)[0] for word in query.words]
    for typed, meant in aliases:
        for nth in range(len(wholes)):
            if wholes[nth : nth + len(typed)] == typed:
                yield Reading(nth, len(typed), meant, WEIGHTS["alias"])


def _word_readings(nth: int, word: str, has: Callable[[str], bool]) -> Iterator[Reading]:
    whole, *parts = word_terms(word)
    if parts:
        yield Reading(nth, 1, parts)
    if has_digit(word):
        yield Reading(nth, 1, [whole])
        if split := re.fullmatch(r"([a-z]{2,})-?([0-9]+)", word):
            yield Reading(nth, 1, [stem(split[1]), split[2]], WEIGHTS["split"])
        return
    unknown = not has(whole) and len(word) > 3
    typos = (2 if len(whole) > 6 else 1) if unknown else 0
    yield Reading(nth, 1, [whole], prefix=len(word) > 3 or not has(whole), typos=typos)
    for kin in filter(has, _kindred(whole)):
        yield Reading(nth, 1, [kin], WEIGHTS["kindred"])
    for at in range(3, len(word) - 2):
        yield Reading(nth, 1, [stem(word[:at]), stem(word[at:])], WEIGHTS["split"])
    # Two letters swapped count as two edits, and a slip in an ending hides the stem.
    for at in range(len(word) - 1 if unknown else 0):
        swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        for mended in (swapped, word[: at + 1] + word[at + 2 :]):
            yield Reading(nth, 1, [stem(mended)], WEIGHTS["fuzzy"])


def _kindred(term: str) -> list[str]:
    """Move and movement, or activate and activation. Stemming them would hide their typos."""
    roots = [term.removesuffix(ending) for ending in NOUN_ENDINGS if term.endswith(ending)]
    return [stem(root) for root in roots if len(root) > 2] + [term + e for e in NOUN_ENDINGS]


def _is_number(piece: str) -> bool:
    return has_digit(piece) or (
        bool(re.fullmatch(r"[ivx]+(?:\.[a-z])*\.?", piece)) and piece != "i"
    )


def _is_count(piece: str) -> bool:
    return bool(re.fullmatch(r"[^a-z0-9]*(?:[1-9][0-9]*|0|[ivx]+)[^a-z0-9]*", piece))
