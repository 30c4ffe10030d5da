"""Sets each entry of a publisher's change list beside the differences that it describes.

A difference with no entry is shown as unmentioned, so a false match hides a change from the reader.
An entry therefore needs a rule's number, or a heading and some changed words, or a quotation.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rulebinder.editions.compared_records import ComparedRecord, passages_of
from rulebinder.editions.comparison import Comparison, ListEntry, RuleChange
from rulebinder.editions.recognising import is_list_title
from rulebinder.model.document import Document
from rulebinder.text import numbers
from rulebinder.text.words import forms, stems

# The evidence that an entry describes a difference. Each kind runs from 0 to its weight.
_ITS_NUMBER = 1.0  # the entry opens with the rule's number
_ITS_HEADING = 0.6  # the entry is headed with the rule's title
_WITHIN = 0.5  # it names a rule that holds this one, or names this one in passing
_QUOTED = 1.0  # what it quotes was removed or added here
_SHARED = 1.5  # its rarer words were removed or added here
_ENOUGH = 0.75  # evidence; an entry with less is listed apart, not placed wrongly
_RUNNER_UP = 0.8  # of the best score under the same name: a second place must come this close
_TELLING_QUOTE = 4  # words; a shorter quotation may have been changed in many places
_OPENING = 4  # words, such as "page 12, rule", that may come before an entry's number

_QUOTATION = re.compile(r'[“"]([^“”"]*)[”"]')
_ASIDE = re.compile(r"\([^()]*\)")
_SUBTITLE = re.compile(r"\s[-–—]\s|[:(]")
_MOVES = re.compile(r" (?:re ?number|number|mov|reorder|swap)")
_NAMES = re.compile(r",|&|/|\band\b")


@dataclass(frozen=True, eq=False)
class _Difference:
    change: RuleChange
    sides: list[ComparedRecord]
    stems: set[str]  # of the words removed or added
    before: str  # the forms of the words, with a space at each end
    after: str


@dataclass(frozen=True)
class _Claim:
    """The places and the words that a change list's entry names."""

    numbers: list[str]  # those that it opens with
    heading: set[tuple[str, ...]]  # its title, whole and name by name
    prose: str  # the stems of what it says outside quotations
    cited: set[str]  # the other numbers there
    quotations: list[list[str]]
    stems: set[str]


def explain(
    comparison: Comparison,
    differing: Sequence[tuple[ComparedRecord | None, ComparedRecord | None]],
    passages: Sequence[ComparedRecord],
    lists: Sequence[Document],
) -> None:
    """Fills in the entries. `differing` has the two sides of each change."""
    if not lists:
        return
    comparison.change_lists = [each.work.id for each in lists]
    differences = list(map(_difference, comparison.changes, differing))
    uses = Counter(stem for passage in passages for stem in set(stems(passage.text)))
    rarity = {stem: math.log(1 + len(passages) / count) for stem, count in uses.items()}
    entries = [(p, text, _claim(p, text)) for document in lists for p, text in _entries(document)]
    listed = {number for _, _, claim in entries for number in claim.numbers}
    for passage, text, claim in entries:
        # A rule with an entry of its own is not what a like entry on another rule means.
        others = listed.difference(claim.numbers) if claim.numbers else set()
        free = [each for each in differences if not others.issuperset(map(_number, each.sides))]
        part = passage.holder.title if passage.holder else None
        comparison.entries.append(ListEntry(record=passage.record.id, part=part or None, text=text))
        for difference in _described(claim, free, rarity):
            difference.change.entries.append(passage.record.id)


def _entries(document: Document) -> Iterator[tuple[ComparedRecord, str]]:
    """Each entry with its text, which includes that of the records under it."""
    texts: dict[ComparedRecord, list[str]] = defaultdict(list)
    for passage in passages_of(document):
        record = passage.record
        owner = next((p for p in passage.outwards() if p.record.kind == "erratum"), passage)
        has_words = (record.in_force and not is_list_title(record.in_force)) or record.table
        if record.kind == "erratum" or owner is not passage or has_words:
            texts[owner].append(" ".join(filter(None, [record.number, passage.text])))
    return ((passage, "\n".join(lines)) for passage, lines in texts.items())


def _difference(
    change: RuleChange, sides: tuple[ComparedRecord | None, ComparedRecord | None]
) -> _Difference:
    def changed(kind: str) -> set[str]:
        return {stem for run in change.words if run.kind == kind for stem in stems(run.text)}

    before, after = (_spaced(side.forms if side else []) for side in sides)
    present = [side for side in sides if side]
    return _Difference(change, present, changed("removed") | changed("added"), before, after)


def _claim(passage: ComparedRecord, text: str) -> _Claim:
    prose = _QUOTATION.sub(" “” ", text)
    opening = re.match(rf"(?:[^\s“]+\s+){{0,{_OPENING}}}?\W?(?={numbers.UNMISTAKABLE})", prose)
    listed = opening and re.compile(numbers.NUMBERS).match(prose, opening.end())
    first = [passage.record.number or "", *(numbers.split_numbers(listed[0]) if listed else [])]
    body = text.removeprefix(f"{passage.title}:")
    return _Claim(
        numbers=[numbers.key(number) for number in first if number],
        heading=_names(passage.title)[1],
        prose=_spaced(stems(prose.removeprefix(f"{passage.title}:"))),
        cited=set(map(numbers.key, re.findall(numbers.UNMISTAKABLE, _ASIDE.sub("", prose)))),
        quotations=list(filter(None, map(forms, _QUOTATION.findall(text)))),
        stems=set(stems(body)),
    )


@lru_cache(4096)
def _names(title: str) -> tuple[tuple[str, ...], set[tuple[str, ...]]]:
    """The stems of a title without its subtitle, and also of each thing that it lists."""
    main = _SUBTITLE.split(title)[0]
    names = (tuple(stems(name)) for name in (main, *_NAMES.split(main)))
    return tuple(stems(main)), set(filter(None, names))


def _described(
    claim: _Claim, differences: Sequence[_Difference], rarity: dict[str, float]
) -> Iterator[_Difference]:
    """The best differences under each name that the entry gives, or else the best of all."""
    weights = {stem: rarity[stem] for stem in claim.stems if stem in rarity}
    total = sum(weights.values()) or 1
    by_name: dict[object, list[tuple[float, _Difference]]] = defaultdict(list)
    for difference in differences:
        if _is_only_renumbered(difference) and not _names_renumbering(claim, difference):
            continue
        place, name = max(_places(claim, difference), key=lambda each: each[0], default=(0, None))
        quoted = _quoted(claim, difference)
        # With no place named, words in common are chance unless some are quoted.
        shared = sum(weights[stem] for stem in difference.stems.intersection(weights)) / total
        score = place + _QUOTED * quoted + _SHARED * shared * (1 if place else quoted)
        if score >= _ENOUGH:
            by_name[name].append((score, difference))
    best = max((score for found in by_name.values() for score, _ in found), default=0)
    for name, found in by_name.items():
        top = max(score for score, _ in found) if name else best
        for score, difference in found:
            is_numbered = any(_number(side) in claim.numbers for side in difference.sides)
            if score >= _RUNNER_UP * top or (is_numbered and not _is_displaced(claim, difference)):
                yield difference


def _is_only_renumbered(difference: _Difference) -> bool:
    is_same = len(difference.sides) == 2 and difference.before == difference.after
    return is_same and len(set(map(_number, difference.sides))) == 2


def _names_renumbering(claim: _Claim, difference: _Difference) -> bool:
    """Whether an entry speaks of a move, so that a renumbered rule may bear it out."""
    named = {*claim.numbers, *claim.cited, *(numbers.key(".".join(q)) for q in claim.quotations)}
    return named.issuperset(map(_number, difference.sides)) or bool(_MOVES.search(claim.prose))


def _is_displaced(claim: _Claim, difference: _Difference) -> bool:
    """Whether the entry's number is this rule's in only one edition, and so may mean another."""
    return any(_number(side) not in claim.numbers for side in difference.sides)


def _places(claim: _Claim, difference: _Difference) -> Iterator[tuple[float, object]]:
    """How directly the entry names the place of a difference, and by which name."""
    for side in difference.sides:
        for passage in side.outwards():
            is_own, number = passage is side, _number(passage)
            title, names = _names(passage.title)
            if number in claim.numbers:
                yield _ITS_NUMBER if is_own else _WITHIN, number
            elif claim.numbers:
                if is_own and number in claim.cited:
                    yield _WITHIN, number
            elif title in claim.heading:
                yield _ITS_HEADING if is_own else _WITHIN, title
            elif named := claim.heading & names:
                yield _WITHIN, min(named)
            elif is_own and number in claim.cited:
                yield _WITHIN, number
            elif is_own and not claim.heading and title[1:] and _spaced(title) in claim.prose:
                yield _WITHIN, title


def _quoted(claim: _Claim, difference: _Difference) -> float:
    """The share of the quoted words that one edition has here more often than the other."""
    # A passage that came or went whole has many a word by chance.
    least = 1 if len(difference.sides) == 2 else 2
    phrases = ((_spaced(words), len(words)) for words in claim.quotations if len(words) >= least)
    found = (n for q, n in phrases if difference.before.count(q) != difference.after.count(q))
    return sum(found) / max(sum(map(len, claim.quotations)), _TELLING_QUOTE)


def _number(passage: ComparedRecord) -> str | None:
    number = passage.record.number
    return numbers.key(number) if number and passage.record.kind != "footnote" else None


def _spaced(words: Sequence[str]) -> str:
    return f" {' '.join(words)} "
