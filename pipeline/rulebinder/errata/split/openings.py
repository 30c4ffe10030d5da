"""What the opening of a block shows about its place in a sheet."""

import re
from collections.abc import Sequence

from rulebinder.errata.split.heads import (
    ANSWER,
    BULLET,
    COUNTER,
    NUMBER,
    ORDINAL,
    PAGE,
    QUESTION,
    RULE_WORD,
    Head,
    is_title_case,
    read_head,
    title_end,
)
from rulebinder.errata.split.phrases import BRACKETED_LABEL, LABEL, pattern
from rulebinder.model.block import Block
from rulebinder.model.traced import Traced

_CITES = re.compile(rf"{RULE_WORD}\s?{NUMBER}|(?=\w{{1,4}}\.\d){NUMBER}")
_LABELLED = re.compile(rf"(?:\([A-Z]\)\s)?{BRACKETED_LABEL.pattern}")
_NAMES_SECTION = re.compile(r"(?i:under\s)[\"“‘A-Z]|[\"”’]\s(?:section|heading|entry)")


def is_bare_heading(text: str, following: str) -> bool:
    """A line that nothing marks as a heading, but which names errata or what one is for."""
    if text.endswith(":") and len(text.split()) <= 8 and not pattern("verb").search(text):
        announces = pattern("sheet").search(text) or pattern("sheet_if_alone").search(text)
        return bool(announces and marker_of(following))
    if not re.fullmatch(r"[^\W\d_][^.!?:\"“‘]{2,60}", text) or pattern("verb").search(text):
        return False
    if len(text.split()) <= 4 and pattern("sheet").search(text):
        return True
    is_named = is_title_case(PAGE.sub("", text))
    return (
        is_named and bool(pattern("corrects").search(following[:80])) and not read_head(following)
    )


def is_lead_in(text: str) -> bool:
    """A name and a colon, such as "Playbook:", which may say what the entries below are for."""
    if not re.fullmatch(r"[^\W\d_][^.!?:\"“‘]{2,50}:", text) or LABEL.match(text):
        return False
    if pattern("instruction").search(text) or QUESTION.match(text) or ANSWER.match(text):
        return False
    names_an_item = pattern("component").search(text) or pattern("booklet").search(text)
    return len(text.split()) <= 5 and bool(names_an_item or is_title_case(text))


def stands_alone(text: str) -> bool:
    """Whether a block that opens with no number still says what it corrects."""
    opening = text[:160]
    counter = COUNTER.match(opening)
    if counter and counter["values"]:
        return True
    label = BRACKETED_LABEL.search(opening, 0, 70)
    if label and label.start() and title_end(text, 0) == label.start() - 1:
        return True
    lead = re.split(r"(?:read|with|to|:)\s[\"“‘]", opening)[0]
    end = title_end(text, 0)
    is_titled = end and text[end : end + 1] == ":" and is_title_case(PAGE.sub("", text[:end]))
    names_target = (
        _CITES.search(lead)
        or pattern("component").search(lead[:50])
        or PAGE.search(lead)
        or _NAMES_SECTION.search(lead)
        or is_titled
    )
    return bool(names_target and (pattern("corrects").search(opening) or LABEL.search(opening)))


def is_labelled_only(text: str) -> bool:
    """Whether a block opens with a label such as "(addition)", and names nothing of its own."""
    opening = text[:60]
    names_target = _CITES.search(opening) or pattern("component").search(opening)
    return bool(_LABELLED.match(text)) and not names_target


def is_correction(text: str) -> bool:
    """Whether a block at the top of a sheet is an entry, rather than its introduction."""
    opening = text[:160]
    names_target = _CITES.search(opening) or pattern("component").search(opening[:50])
    if BRACKETED_LABEL.search(opening, 0, 70):
        return True
    instructs = pattern("instruction").search(opening) or re.search(r"\bshould\b", opening)
    if instructs and title_end(text, 0) and re.search(r"\d\w*(?: \w+)?, not \d", opening):
        return True
    return bool(
        stands_alone(text) or pattern("corrects").search(opening) or (names_target and instructs)
    )


def marker_of(text: str) -> str:
    if BULLET.match(text):
        return text[0]
    return "1" if ORDINAL.match(text) else ""


def read_heads(blocks: Sequence[Block]) -> list[Head | None]:
    """A leading "2." counts the entries when a "1." comes before it; otherwise it is a rule."""
    ordinals = [
        (at, int(found[1]))
        for at, block in enumerate(blocks)
        if (found := ORDINAL.match(block.text.text))
    ]
    listed: set[int] = set()
    for nth, (at, value) in enumerate(ordinals):
        follows = nth > 0 and ordinals[nth - 1][0] in listed and ordinals[nth - 1][1] == value - 1
        if value == 1 or follows or ")" in blocks[at].text.text[:5]:
            listed.add(at)
    return [
        read_head(block.text.text, at in listed, _bold_end(block.text))
        if block.kind in ("text", "item", "heading")
        else None
        for at, block in enumerate(blocks)
    ]


def _bold_end(text: Traced) -> int:
    end = 0
    for mark in text.marks:
        if not mark.word.bold:
            break
        end = mark.end
    return end


def following_numbers(heads: Sequence[Head | None]) -> list[str]:
    """For each block, the numbers that open the next numbered one."""
    following, numbers = [], ""
    for head in reversed(heads):
        following.append(numbers)
        numbers = head.numbers if head and head.numbers else numbers
    return following[::-1]


def order(numbers: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", numbers)]


def descends(number: str, stem: str) -> bool:
    return number != stem and number.startswith(stem if "." in stem else f"{stem}.")
