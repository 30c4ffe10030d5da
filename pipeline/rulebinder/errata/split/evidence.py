"""What the opening of a block shows about its place in a sheet."""

import re
from collections.abc import Sequence

from rulebinder.errata.parse.claims import corrects
from rulebinder.errata.split.heads import (
    ANSWER,
    COUNTER,
    ORDINAL,
    PAGE,
    QUESTION,
    Head,
    is_title_case,
    read_head,
    title_end,
)
from rulebinder.errata.vocabulary import (
    BRACKETED_LABEL,
    LABEL,
    RULE_WORD,
    first_name,
    pattern,
    says,
)
from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.text.lists import BULLET, list_mark
from rulebinder.text.numbers import NUMBER
from rulebinder.text.sentences import FINAL_STOPS

_IN_HEADING = rf"[^{FINAL_STOPS}:\"“‘]"
OPENING = 160  # characters in which a block shows what it is
_CITES = re.compile(rf"{RULE_WORD}\s?{NUMBER}|(?!v)(?=\w{{1,4}}\.\d){NUMBER}")
_LABELLED = re.compile(rf"(?:\([A-Z]\)\s)?{BRACKETED_LABEL.pattern}")
_NAMES_SECTION = re.compile(r"(?i:under\s)[\"“‘A-Z]|[\"”’]\s(?:section|heading|entry)")
_AFTER_TITLE = re.compile(r"\s?:|\s[-–—]+\s|[—]|--|\.\s|\s[(\[]")
_LONGEST_QUESTION = 400  # characters
_LONGEST_ANNOUNCEMENT = 8  # words before a colon; more are a sentence
_LONGEST_BARE_HEADING = 4  # words, when no colon or type marks it
_LONGEST_LEAD_IN = 5  # words of a booklet's or a component's name


def is_correction(text: str) -> bool:
    """Whether it is labelled or worded as one."""
    opening = text[:OPENING]
    return (
        bool(BRACKETED_LABEL.search(opening, 0, 70))
        or says(opening, "sheet.corrects")
        or corrects(opening)
    )


def is_question(text: str) -> bool:
    asks = text.endswith("?") and len(text) <= _LONGEST_QUESTION and not text[0].islower()
    return bool(QUESTION.match(text, len(list_mark(text))) or (asks and not ANSWER.match(text)))


def title_of(text: str, bold: int = 0) -> str:
    """The name that a block opens with, as in "Combat Results Table: …"."""
    end = title_end(text, 0, bold)
    if not end or not (_AFTER_TITLE.match(text, end) or end == bold):
        return ""
    title = PAGE.sub("", text[:end]).strip()
    is_name = is_title_case(title) or title.isupper() or end == bold or first_name(title, "about")
    return title if is_name and not pattern("sheet.lead_in").fullmatch(title) else ""


def names_target(text: str) -> bool:
    """Whether a block that opens with no number or title still says what it is about."""
    lead = re.split(r"(?:read|with|to|:)\s[\"“‘]", text[:OPENING])[0]
    counter = COUNTER.match(text[:OPENING])
    named = _CITES.search(lead) or first_name(lead[:50], "about") or PAGE.search(lead)
    return bool(named or _NAMES_SECTION.search(lead) or (counter and counter["values"]))


def is_labelled_only(text: str) -> bool:
    """Whether a block opens with a label such as "(addition)", and names nothing of its own."""
    return bool(_LABELLED.match(text)) and not names_target(text[:60])


def is_bare_heading(text: str, following: str) -> bool:
    """Whether an unmarked line names errata, or what they are for."""
    if says(text, "sheet.verb"):
        return False
    announces = says(text, "sheet.title", "sheet.title_if_alone")
    if text.endswith(":") and len(text.split()) <= _LONGEST_ANNOUNCEMENT:
        return announces and bool(marker_of(following))
    if not re.fullmatch(rf"[^\W\d_]{_IN_HEADING}{{2,60}}", text):
        return False
    if len(text.split()) <= _LONGEST_BARE_HEADING and (announces or first_name(text, "about")):
        return True
    is_named = is_title_case(PAGE.sub("", text))
    return is_named and says(following[:80], "sheet.corrects") and not read_head(following)


def is_lead_in(text: str) -> bool:
    """Whether a line such as "Playbook:" may say what the entries below it are for."""
    if not re.fullmatch(rf"[^\W\d_]{_IN_HEADING}{{2,50}}:", text) or LABEL.match(text):
        return False
    if says(text, "sheet.instructs") or QUESTION.match(text) or ANSWER.match(text):
        return False
    names_an_item = first_name(text, "about") or says(text, "sheet.booklet")
    return len(text.split()) <= _LONGEST_LEAD_IN and bool(names_an_item or is_title_case(text))


def marker_of(text: str) -> str:
    """The kind of a line's list mark, which all the items of one list share."""
    if BULLET.match(text):
        return text[0]
    return "1" if ORDINAL.match(text) else "A" if re.match(r"\(?[A-Z][.)]\s", text) else ""


def read_heads(blocks: Sequence[Block]) -> list[Head | None]:
    """Each block's head. A leading "2." counts entries after a "1.", and is else a rule."""
    ordinals = [
        (at, int(found[1]))
        for at, block in enumerate(blocks)
        if (found := ORDINAL.match(block.text.text))
    ]
    listed: set[int] = set()
    for nth, (at, value) in enumerate(ordinals):
        follows = nth > 0 and ordinals[nth - 1][0] in listed and ordinals[nth - 1][1] == value - 1
        leads = nth + 1 < len(ordinals) and ordinals[nth + 1][1] == value + 1
        text = blocks[at].text.text
        if value == 1 or follows or ")" in text[:5] or (leads and names_target(text[4:])):
            listed.add(at)
    return [
        read_head(block.text.text, at in listed, bold_end(block.text))
        if block.kind in ("text", "item", "heading")
        else None
        for at, block in enumerate(blocks)
    ]


def bold_end(text: Traced) -> int:
    end = 0
    for mark in text.marks:
        if not mark.word.bold:
            break
        end = mark.end
    return end


def order(numbers: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", numbers)]


def descends(number: str, stem: str) -> bool:
    return number != stem and number.startswith(stem if "." in stem else f"{stem}.")
