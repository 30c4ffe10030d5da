"""A work's title, chosen by weighing its cover, running heads, prose and file name."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from rulebinder.model.block import Block
from rulebinder.structure.identity.imprint import names_a_firm, owners
from rulebinder.structure.identity.phrases import COMMON_WORDS, LINK, NAME, PHRASES, STATEMENTS
from rulebinder.structure.line_kinds import could_be_title, is_imprint, key_of, lines_of
from rulebinder.structure.prominence import is_large
from rulebinder.text.dates import readings

_STATEMENTS = [
    (re.compile(said.replace(" ", r"\s").replace("NAME", f"(?P<name>{NAME})[™®]?"), re.I), weight)
    for said, weight in STATEMENTS.items()
]
_AFTER_PREPOSITION = re.compile(
    rf"\b(?:[Ii]n|of|for|about|[Pp]lay(?:ing)?) (?P<name>{NAME})(?=[™®]?(?:[,.!]| [a-z]))"
)
_ARTICLE = re.compile(r"(?i)\b(?:the|an?|your|each|their|one)\s\Z")
_NO_BOOK_WORD = r"(?! (?:game|rule|board|box|series))"
_ABOUT_BOOK = rf"(?:{PHRASES['about_book']}|\d{{1,2}}|\W)"
_TRIMMINGS = re.compile(rf"(?i)^(?:\b{_ABOUT_BOOK}\b|[^\w(])+|(?:\b{_ABOUT_BOOK}\b|[^\w!?)])+$")

# The weight of each kind of evidence, in points. Statements in prose have theirs in phrases.toml.
_LARGEST_ON_COVER, _FIRST_HEADING, _ON_COVER = 5.0, 3.5, 1.0
_RUNNING_HEAD, _REPEATED_LINE = 4.0, 0.7
_IN_PROPERTIES, _IN_FILE_NAME = 3.0, 6.0
_USED_AS_NAME, _USED_AS_ONE_WORD_NAME = 2.0, 1.0
_MENTIONS, _MOST_FOR_MENTIONS = 0.5, 1.5  # for each e-fold of mentions, and in all

_SURE = 3.0  # points; a title with fewer is reported as a guess
_LEAD = 1.5  # points by which a sure title beats any other name
_LEAST = 1.5  # points; a name with fewer is not offered even as a guess
_PREFIX_AGREEMENT = 0.6  # of the file name's weight, when the file's name only begins with a title
_COVER_BLOCKS = 15  # blocks; the cover lies within these
_IMPRINT_BLOCKS = 3  # blocks; the title may follow a publisher's name within these
_FRONT_PROSE, _BACK_PROSE = 20_000, 6_000  # characters; a book names itself only at its ends
_FIRST_MENTION = 1 / 8  # of the text; a game's name first appears within this
_LONGEST = 80  # characters in a name; a longer one is a sentence
_LONGEST_LINE = 160  # characters in a line that holds a name and words about the book
_LONGEST_COVER_BLOCK = 240  # characters; a longer block is prose
_LONGEST_DATE = 4  # words; a longer line with a date may be a title
_MOST_PLAIN_WORDS = 3  # in lower case; a line with more is a sentence
_SHORTEST_WORD = 3  # letters; a shorter word alone makes no name
_ARTICLE_REACH = 7  # characters; the longest article with its space
_FEWEST_HEADS, _FULL_HEADS = 3, 5  # printings of a head that count at all, and that count in full
_MOST_HEADS, _MOST_LINES = 3, 12  # running heads weighed, out of the commonest lines; for speed
_MOST_NAMES, _MOST_MENTIONED = 25, 15  # names whose use and whose mentions are counted; for speed


class WorkTitle(NamedTuple):
    title: str
    game: str | None  # without words such as "Rules of Play"
    is_sure: bool


@dataclass(slots=True)
class _NameEvidence:
    forms: Counter[str] = field(default_factory=Counter)
    evidence: dict[str, float] = field(default_factory=dict)

    @property
    def score(self) -> float:
        return sum(self.evidence.values())


def find_work_title(
    blocks: Sequence[Block], heading: str | None, file: str, stated: str
) -> WorkTitle | None:
    """The best-supported name, if any.

    `heading` opens the work, and `stated` is the title in its file's properties.
    """
    text = "\n".join(block.text.text for block in blocks if not _is_running_head(block))
    candidates: dict[str, _NameEvidence] = defaultdict(_NameEvidence)
    clues = [
        *_on_cover(blocks, heading),
        *_in_heads(blocks),
        *_in_prose(text),
        *_used_as_names(text),
    ]
    for said, feature, weight in [*clues, (_file_words(stated), "properties", _IN_PROPERTIES)]:
        if (name := _bare_name(said)) and not _is_sentence(name):
            candidate = candidates[_key(name)]
            candidate.forms[name] += 1
            candidate.evidence[feature] = max(weight, candidate.evidence.get(feature, 0))
    for owner in owners(_ends(text)):
        if firm := candidates.get(_key(owner)):
            firm.evidence["owner"] = -_SURE
    _weigh_file_name(candidates, file, text)
    _weigh_mentions(candidates, text)
    ranked = sorted(candidates.items(), key=lambda item: (-item[1].score, item[0]))
    if not ranked or ranked[0][1].score < _LEAST:
        return None
    key, best = ranked[0]
    fuller = [
        item
        for item in ranked[1:]
        if f" {key} " in f" {item[0]} " and item[1].score >= _SURE - _MENTIONS
    ] or _volumes(best, ranked[1:], text)
    full_key, full = fuller[0] if fuller else (key, best)
    rival = next((c.score for other, c in ranked if other not in key and key not in other), 0)
    name = max(full.forms, key=lambda form: (not form.isupper(), full.forms[form]))
    is_headed = (
        heading and _key(_bare_name(heading)) in (key, full_key) and len(heading) <= _LONGEST
    )
    witnesses = sum(
        weight >= _ON_COVER
        for name, weight in best.evidence.items()
        if name not in ("mentions", "usage")
    )
    is_backed = witnesses > 1 or max(best.evidence.values()) > _SURE
    is_sure = is_backed and best.score >= _SURE and best.score - rival >= _LEAD
    return WorkTitle(heading if heading and is_headed else name, name, is_sure)


def _volumes(
    series: _NameEvidence, others: Sequence[tuple[str, _NameEvidence]], text: str
) -> list[tuple[str, _NameEvidence]]:
    """The one "Series: Volume" that the prose speaks of, if it calls the shorter name a series."""
    name = r"\s".join(map(re.escape, next(iter(series.forms)).split()))
    if not re.search(rf"(?i){name}\s(?:{PHRASES['series']})\b", _ends(text)):
        return []
    volumes = [
        (key, other)
        for key, other in others
        if any(re.match(rf"(?i){name}(?::| [-–]) ", form) for form in other.forms)
        and any(feature.startswith("statement") for feature in other.evidence)
    ]
    return volumes if len(volumes) == 1 else []


def _is_date(line: str) -> bool:
    return len(key_of(line).split()) <= _LONGEST_DATE and bool(readings(line))


def _is_sentence(name: str) -> bool:
    """Whether it is a line of prose that only contains a name."""
    words = [word for word in name.split()[1:] if not re.fullmatch(LINK, word)]
    plain = sum(word.islower() for word in words)
    return plain > _MOST_PLAIN_WORDS or (plain > 1 and any(word[0].isupper() for word in words))


def _is_running_head(block: Block) -> bool:
    return block.kind == "furniture" and len(block.text) < _LONGEST_LINE


def _bare_name(said: str) -> str:
    """The name in a line, without page number and words about the book. Empty if it has none."""
    if len(said) > _LONGEST_LINE or _is_date(said):
        return ""
    name = " ".join(_TRIMMINGS.sub("", re.sub("[™®]", "", said)).split())
    words = key_of(name).split()
    is_spaced = sum(len(word) == 1 for word in words) > max(2, len(words) / 2)
    is_common = all(
        word in COMMON_WORDS or len(word) < _SHORTEST_WORD or re.fullmatch(r"\d{1,3}", word)
        for word in words
    )
    if is_common or is_spaced or is_imprint(name) or names_a_firm(name) or len(name) > _LONGEST:
        return ""
    return name


def _key(name: str) -> str:
    return key_of(name.replace("'", "").replace("’", "")).removeprefix("the ").replace(" and ", " ")


def _file_words(file: str) -> str:
    """A file's name as words. A word processor may have stored that name as the title."""
    name = re.sub(r"(?i)^microsoft \w+ - |\.(?:\w{2,4}|indd|qx\w+)$", "", file)
    return (
        re.sub(r"[_+]|(?<=\S)-(?=\S)|(?<=[a-z])(?=[A-Z\d])", " ", name)
        if name != file or " " not in name
        else name
    )


def _on_cover(blocks: Sequence[Block], heading: str | None) -> Iterator[tuple[str, str, float]]:
    front = [block for block in blocks if block.kind not in ("furniture", "table")][:_COVER_BLOCKS]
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
        for block in front[:_IMPRINT_BLOCKS]:
            if block.kind == "heading" and block.level == top:
                yield block.text.text, "cover", _FIRST_HEADING
    for block in front:
        for line in lines_of(block.text) if len(block.text) < _LONGEST_COVER_BLOCK else ():
            if could_be_title(line) and not re.search(r"(?i)\bby\b|^\W?\d{1,2}\b", line):
                yield line, "cover", _ON_COVER * (1 + is_large(block))


def _in_heads(blocks: Sequence[Block]) -> Iterator[tuple[str, str, float]]:
    """Lines that many pages repeat. A reader that saw no pages may have left them in the text."""
    for weight, is_furniture in ((_RUNNING_HEAD, True), (_REPEATED_LINE, False)):
        lines = (
            part
            for block in blocks
            if (block.kind == "furniture") == is_furniture and len(block.text) < _LONGEST_LINE
            for part in re.split(r"\n|\s[|•–—-]\s|©.*", block.text.text)
        )
        counts = Counter(re.sub(r"^\d{1,3}\s|\s\d{1,3}$", "", line.strip()) for line in lines)
        named = [
            (line, n)
            for line, n in counts.most_common(_MOST_LINES)
            if n >= _FEWEST_HEADS and could_be_title(line) and _bare_name(line)
        ]
        for line, count in named[:_MOST_HEADS]:
            yield line, "heads", weight * count / named[0][1] * min(1, count / _FULL_HEADS)


def _ends(text: str) -> str:
    is_short = len(text) <= _FRONT_PROSE + _BACK_PROSE
    return text if is_short else f"{text[:_FRONT_PROSE]}\n{text[-_BACK_PROSE:]}"


def _in_prose(text: str) -> Iterator[tuple[str, str, float]]:
    sample = _ends(text)
    for nth, (statement, weight) in enumerate(_STATEMENTS):
        for found in statement.finditer(sample):
            name = re.sub(
                r"^(?:In|Welcome to|Playing|For|With)\s", "", found["name"].rpartition("\n")[2]
            )
            yield name, f"statement {nth}", weight


def _used_as_names(text: str) -> Iterator[tuple[str, str, float]]:
    """Names used without an article, as in "a round of Canal Fight". A component has one."""
    bare: Counter[str] = Counter()
    for found in _AFTER_PREPOSITION.finditer(text):
        bare[found["name"]] += 1
    for name, count in bare.most_common(_MOST_NAMES):
        if text.find(name) >= _FIRST_MENTION * len(text):
            continue
        uses = (use.start() for use in re.finditer(rf"{re.escape(name)}\b{_NO_BOOK_WORD}", text))
        articled = sum(bool(_ARTICLE.search(text, max(0, at - _ARTICLE_REACH), at)) for at in uses)
        if count > articled:
            weight = _USED_AS_NAME if " " in name else _USED_AS_ONE_WORD_NAME
            yield name, "usage", weight * min(1, (count - articled) / 2)


def _weigh_file_name(candidates: dict[str, _NameEvidence], file: str, text: str) -> None:
    """Adds weight to the names that the file's name agrees with, or adds it as a name."""
    name = _bare_name(_file_words(PurePath(file).name))
    key = _key(name)
    confirmed = {other: share for other in candidates if key and (share := _agreement(other, key))}
    for other, share in confirmed.items():
        candidates[other].evidence["file"] = _IN_FILE_NAME * share
    if key and max(confirmed.values(), default=0) < _PREFIX_AGREEMENT:
        printed = re.search(r"(?i)\b" + r"\W{1,3}".join(map(re.escape, name.split())) + r"\b", text)
        typed = name.title() if name.islower() else name
        form = printed[0] if printed and printed[0][0].isupper() else typed
        candidates[key].forms[" ".join(form.split())] += 1
        candidates[key].evidence["file"] = _IN_FILE_NAME if printed else _SURE


def _agreement(name: str, file: str) -> float:
    """From 0 to 1: how well a file's name matches a title, its start or its initials."""
    initials = "".join(word[0] for word in name.split())
    ours, theirs = name.replace(" ", ""), file.replace(" ", "")
    if (len(initials) > 2 and initials in file.split()) or f" {file} " in f" {name} ":
        return 1.0
    return max(_PREFIX_AGREEMENT, len(ours) / len(theirs)) if theirs.startswith(ours) else 0.0


def _weigh_mentions(candidates: dict[str, _NameEvidence], text: str) -> None:
    """Adds weight for mentions with capitals, and takes some off for those without."""
    for candidate in sorted(candidates.values(), key=lambda each: -each.score)[:_MOST_MENTIONED]:
        name = next(iter(candidate.forms))
        lower = text.count(f" {name.lower()}") if name != name.lower() else 0
        upper = sum(text.count(form) for form in {*candidate.forms, name.upper(), name.title()})
        candidate.evidence["mentions"] = min(
            _MOST_FOR_MENTIONS, _MENTIONS * math.log(1 + upper)
        ) - (lower > upper)
