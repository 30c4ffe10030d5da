"""A work's title, weighed from all that names it: cover, running heads, prose and file."""

import math
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import PurePath
from typing import Any, NamedTuple

from rulebinder.model.block import Block
from rulebinder.structure.opener import is_large
from rulebinder.structure.wording import could_be_title, is_imprint, key_of, lines_of
from rulebinder.text.dates import readings

PHRASES: dict[str, Any] = tomllib.loads(
    files(__package__).joinpath("identity.toml").read_text("utf-8")
)
_OPENERS = "It|This|Each|You|If|When|But|And|However|Because|Although"  # of sentences, not names
_TOKEN = rf"(?!(?:{_OPENERS})\b)(?:[A-ZÀ-Þ]|\d(?=\d))[\w'’!-]*"
_LINK = r"(?:of|the|at|on|in|and|for|to|from|a|de|la|der|des|vs\.?|&)"
NAME = (
    rf"(?<![\w'’-])(?<!\w\.)(?-i:{_TOKEN}(?:[™®]?(?::| [-–])? (?:{_LINK} ){{0,2}}{_TOKEN}){{0,7}})"
)
_STATEMENTS = [
    (re.compile(said.replace(" ", r"\s").replace("NAME", f"(?P<name>{NAME})[™®]?"), re.I), weight)
    for said, weight in PHRASES["statements"].items()
]
_OWNER = re.compile(
    rf"(?:(?:©|[Cc]opyright) ?\d{{4}}(?:[-–, ]+\d{{4}})?,?"
    rf"|trademarks? of|[Pp]ublished by|property of|[Cc]ontact) (?P<name>{NAME})"
)
_AFTER_PREPOSITION = re.compile(
    rf"\b(?:[Ii]n|of|for|about|[Pp]lay(?:ing)?) (?P<name>{NAME})(?=[™®]?(?:[,.!]| [a-z]))"
)
_ARTICLE = re.compile(r"(?i)\b(?:the|an?|your|each|their|one)\s\Z")
_NO_BOOK_WORD = r"(?! (?:game|rule|board|box|series))"
_ABOUT_BOOK = rf"(?:{'|'.join(PHRASES['words']['about_book'])}|\d{{1,2}}|\W)"
_TRIMMINGS = re.compile(rf"(?i)^(?:\b{_ABOUT_BOOK}\b|[^\w(])+|(?:\b{_ABOUT_BOOK}\b|[^\w!?)])+$")
_COMMON = frozenset(PHRASES["words"]["common"].split())
_PUBLISHER = re.compile(rf"(?i)\b(?:{'|'.join(PHRASES['words']['publisher'])})(?!\w)")

# The weight of each kind of evidence. Statements in prose have theirs in identity.toml.
_LARGEST_ON_COVER, _FIRST_HEADING, _ON_COVER = 5.0, 3.5, 1.0
_RUNNING_HEAD, _REPEATED_LINE = 4.0, 0.7
_IN_PROPERTIES, _IN_FILE_NAME, _MENTIONS = 3.0, 6.0, 0.5
_USED_AS_NAME, _MOST_NAMES = 2.0, 25
_SURE, _LEAD = 3.0, 1.5  # what the best must have, and by how much it must beat another name
_MOSTLY = 0.6
_LEAST = 1.5  # less is no name at all
_FRONT = 15  # blocks that may be the cover
_IMPRINT = 3  # blocks, among which the title may follow the publisher
_PROSE = 20_000, 6_000  # characters at the front and at the back in which a book names itself
_LONGEST = 80  # characters


class Title(NamedTuple):
    title: str
    game: str | None  # without words such as "Rules of Play"
    is_sure: bool


@dataclass(slots=True)
class _Candidate:
    forms: Counter[str] = field(default_factory=Counter)
    evidence: dict[str, float] = field(default_factory=dict)

    @property
    def score(self) -> float:
        return sum(self.evidence.values())


def find_name(blocks: Sequence[Block], heading: str | None, file: str, stated: str) -> Title | None:
    """`heading` opens the work, and `stated` is the title in its file's properties."""
    text = "\n".join(block.text.text for block in blocks if not _is_running_head(block))
    candidates: dict[str, _Candidate] = defaultdict(_Candidate)
    clues = [
        *_on_cover(blocks, heading),
        *_in_heads(blocks),
        *_in_prose(text),
        *_used_as_names(text),
    ]
    for said, feature, weight in [*clues, (_stem(stated), "properties", _IN_PROPERTIES)]:
        if (name := bare_name(said)) and not _is_sentence(name):
            candidate = candidates[_key(name)]
            candidate.forms[name] += 1
            candidate.evidence[feature] = max(weight, candidate.evidence.get(feature, 0))
    for owner in _OWNER.finditer(text[: _PROSE[0]] + text[-_PROSE[1] :]):
        if firm := candidates.get(_key(_PUBLISHER.sub("", owner["name"]))):
            firm.evidence["owner"] = -_SURE
    _weigh_file_name(candidates, file, text)
    _weigh_mentions(candidates, text)
    ranked = sorted(candidates.items(), key=lambda item: (-item[1].score, item[0]))
    if not ranked or ranked[0][1].score < _LEAST:
        return None
    key, best = ranked[0]
    fuller = (
        item
        for item in ranked[1:]
        if f" {key} " in f" {item[0]} " and item[1].score >= _SURE - _MENTIONS
    )
    full_key, full = next(fuller, (key, best))
    rival = next((c.score for other, c in ranked if other not in key and key not in other), 0)
    name = max(full.forms, key=lambda form: (not form.isupper(), full.forms[form]))
    is_headed = heading and _key(bare_name(heading)) in (key, full_key) and len(heading) <= _LONGEST
    witnesses = sum(
        weight >= _ON_COVER
        for name, weight in best.evidence.items()
        if name not in ("mentions", "usage")
    )
    is_backed = witnesses > 1 or max(best.evidence.values()) > _SURE
    is_sure = is_backed and best.score >= _SURE and best.score - rival >= _LEAD
    return Title(heading if heading and is_headed else name, name, is_sure)


def names_a_firm(line: str) -> bool:
    """As in "Reed Games presents". A title may have such a word too, but seldom at its end."""
    found = list(_PUBLISHER.finditer(line))
    return bool(found) and not line[found[-1].end() :].strip(" .:")


def _is_sentence(name: str) -> bool:
    """A line of prose may hold the name, with its capitals, among words that have none."""
    words = [word for word in name.split()[1:] if not re.fullmatch(_LINK, word)]
    plain = sum(word.islower() for word in words)
    return plain > 3 or (plain > 1 and any(word[0].isupper() for word in words))


def _is_running_head(block: Block) -> bool:
    return block.kind == "furniture" and len(block.text) < 2 * _LONGEST


def bare_name(said: str) -> str:
    """The name in a line, without page number and words about the book. Empty if it has none."""
    if len(said) > 2 * _LONGEST:
        return ""
    if len(key_of(said).split()) <= 4 and readings(said):
        return ""
    name = " ".join(_TRIMMINGS.sub("", re.sub("[™®]", "", said)).split())
    words = key_of(name).split()
    if len(words) <= 3 and readings(name):
        return ""
    is_spaced = sum(len(word) == 1 for word in words) > max(2, len(words) / 2)
    is_common = all(
        word in _COMMON or len(word) < 3 or re.fullmatch(r"\d{1,3}", word) for word in words
    )
    if (
        is_common
        or is_spaced
        or is_imprint(name)
        or _PUBLISHER.search(name)
        or len(name) > _LONGEST
    ):
        return ""
    return name


def _key(name: str) -> str:
    return key_of(name.replace("'", "").replace("’", "")).removeprefix("the ").replace(" and ", " ")


def _stem(file: str) -> str:
    """A file's name as words, also where a word processor has made it the title."""
    name = re.sub(r"(?i)^microsoft \w+ - |\.(?:\w{2,4}|indd|qx\w+)$", "", file)
    return (
        re.sub(r"[_+]|(?<=\S)-(?=\S)|(?<=[a-z])(?=[A-Z\d])", " ", name)
        if name != file or " " not in name
        else name
    )


def _on_cover(blocks: Sequence[Block], heading: str | None) -> Iterator[tuple[str, str, float]]:
    front = [block for block in blocks if block.kind not in ("furniture", "table")][:_FRONT]
    if heading and not re.match(r"(?i)(?:\w+ ){0,2}by ", heading):
        first = next(
            (block for block in front if block.text.text and not names_a_firm(block.text.text)),
            None,
        )
        is_first = first and heading.startswith(first.text.text.rstrip(": "))
        is_big = any(is_large(block) and block.text.text in heading for block in front)
        yield (
            heading,
            "cover",
            _LARGEST_ON_COVER if is_big else _FIRST_HEADING if is_first else _ON_COVER,
        )
    levels = [block.level for block in blocks if block.kind == "heading" and block.level]
    top = min(levels, default=None)
    if levels.count(top or 0) == 1:
        for block in front[:_IMPRINT]:
            if block.kind == "heading" and block.level == top:
                yield block.text.text, "cover", _FIRST_HEADING
    for block in front:
        for line in lines_of(block.text) if len(block.text) < 3 * _LONGEST else ():
            if could_be_title(line) and not re.search(r"(?i)\bby\b|^\W?\d{1,2}\b", line):
                yield line, "cover", _ON_COVER * (1 + is_large(block))


def _in_heads(blocks: Sequence[Block]) -> Iterator[tuple[str, str, float]]:
    """A line that many pages repeat. A reader that saw no pages may have left it in the text."""
    for weight, is_furniture in ((_RUNNING_HEAD, True), (_REPEATED_LINE, False)):
        lines = (
            part
            for block in blocks
            if (block.kind == "furniture") == is_furniture and len(block.text) < 2 * _LONGEST
            for part in re.split(r"\n|\s[|•–—-]\s|©.*", block.text.text)
        )
        counts = Counter(re.sub(r"^\d{1,3}\s|\s\d{1,3}$", "", line.strip()) for line in lines)
        named = [
            (line, n)
            for line, n in counts.most_common(12)
            if n > 2 and could_be_title(line) and bare_name(line)
        ]
        for line, count in named[:3]:
            yield line, "heads", weight * count / named[0][1] * min(1, count / 5)


def _in_prose(text: str) -> Iterator[tuple[str, str, float]]:
    front, back = _PROSE
    sample = text if len(text) <= front + back else f"{text[:front]}\n{text[-back:]}"
    for nth, (statement, weight) in enumerate(_STATEMENTS):
        for found in statement.finditer(sample):
            name = re.sub(
                r"^(?:In|Welcome to|Playing|For|With)\s", "", found["name"].rpartition("\n")[2]
            )
            yield name, f"statement {nth}", weight


def _used_as_names(text: str) -> Iterator[tuple[str, str, float]]:
    """A game is spoken of with no article, as in "a round of Canal Fight". Its parts have one."""
    bare: Counter[str] = Counter()
    for found in _AFTER_PREPOSITION.finditer(text):
        bare[found["name"]] += 1
    for name, count in bare.most_common(_MOST_NAMES):
        if text.find(name) >= len(text) / 8:
            continue
        uses = (use.start() for use in re.finditer(rf"{re.escape(name)}\b{_NO_BOOK_WORD}", text))
        articled = sum(bool(_ARTICLE.search(text, max(0, at - 7), at)) for at in uses)
        if count > articled:
            yield (
                name,
                "usage",
                _USED_AS_NAME * min(1, (count - articled) / 2) * (1 if " " in name else 0.5),
            )


def _weigh_file_name(candidates: dict[str, _Candidate], file: str, text: str) -> None:
    """It confirms a name, spelt out or by its initials, or else stands for one itself."""
    name = bare_name(_stem(PurePath(file).name))
    key = _key(name)
    confirmed = {other: share for other in candidates if key and (share := _agreement(other, key))}
    for other, share in confirmed.items():
        candidates[other].evidence["file"] = _IN_FILE_NAME * share
    if key and max(confirmed.values(), default=0) < _MOSTLY:
        printed = re.search(r"(?i)\b" + r"\W{1,3}".join(map(re.escape, name.split())) + r"\b", text)
        typed = name.title() if name.islower() else name
        form = printed[0] if printed and printed[0][0].isupper() else typed
        candidates[key].forms[" ".join(form.split())] += 1
        candidates[key].evidence["file"] = _IN_FILE_NAME if printed else _SURE


def _agreement(name: str, file: str) -> float:
    """From 0 to 1. A file is often named for the first words of a title, or has more after them."""
    initials = "".join(word[0] for word in name.split())
    ours, theirs = name.replace(" ", ""), file.replace(" ", "")
    if (len(initials) > 2 and initials in file.split()) or f" {file} " in f" {name} ":
        return 1.0
    return max(_MOSTLY, len(ours) / len(theirs)) if theirs.startswith(ours) else 0.0


def _weigh_mentions(candidates: dict[str, _Candidate], text: str) -> None:
    """A name is mentioned with its capitals; a word of the game is often written without."""
    for candidate in sorted(candidates.values(), key=lambda each: -each.score)[:_FRONT]:
        name = next(iter(candidate.forms))
        lower = text.count(f" {name.lower()}") if name != name.lower() else 0
        upper = sum(text.count(form) for form in {*candidate.forms, name.upper(), name.title()})
        candidate.evidence["mentions"] = _MENTIONS * min(3, math.log(1 + upper)) - (lower > upper)
