"""Who made a work, and which edition it is."""

import re
from collections import Counter
from collections.abc import Sequence

from rulebinder.model.block import Block
from rulebinder.structure.identity.phrases import NAME, PHRASES
from rulebinder.structure.line_kinds import lines_of

_PERSON = r"[A-ZÀ-Þ][\w'’-]+(?: (?:[A-Z]\.|van|von|de)){0,2} [A-ZÀ-Þ][\w'’-]+"
_DESIGNER = re.compile(
    rf"(?m)(?<![\w] )(?i:{PHRASES['designer']})\s+"
    rf"(?P<name>{_PERSON}(?:(?:,| and| &) {_PERSON}){{0,3}})"
)
_FIRM = r"[A-Z][\w'’&.-]*(?: (?:[A-Z][\w'’&.-]*|&|of)){0,4}"
_PUBLISHER = re.compile(
    rf"(?:©|(?i:copyright|\(c\)|published by))[ ©,\d–-]*(?:by )?"
    rf"(?P<name>{_FIRM}?,? (?i:{PHRASES['publisher']})(?:,? (?i:{PHRASES['publisher']}))*)(?!\w)"
    rf"|(?m:^)(?P<line>{_FIRM}?,? (?:LLC|Inc|Ltd|GmbH))\b"
)
_OWNER = re.compile(
    rf"(?:(?:©|[Cc]opyright) ?\d{{4}}(?:[-–, ]+\d{{4}})?,?"
    rf"|trademarks? of|[Pp]ublished by|property of|[Cc]ontact) (?P<name>{NAME})"
)
_FIRM_WORD = re.compile(rf"(?i)\b(?:{PHRASES['publisher']})(?!\w)")
_EDITION = re.compile(rf"(?i)\b(?:{PHRASES['edition']})\b")
_COVER, _CREDITS = 15, 40  # blocks at the front and at the back; credits stand in these
_LONGEST_LINE = 80  # characters; a longer one is prose, which may speak of another edition


def _lines(blocks: Sequence[Block]) -> list[str]:
    return [line for block in blocks for line in lines_of(block.text)]


def names_a_firm(line: str) -> bool:
    """Whether it has a word such as "Games" or "Verlag"."""
    return bool(_FIRM_WORD.search(line))


def owners(text: str) -> list[str]:
    """The names in copyright and trademark notices, without words such as "Games"."""
    return [_FIRM_WORD.sub("", found["name"]) for found in _OWNER.finditer(text)]


def designer(blocks: Sequence[Block]) -> str | None:
    credited = _DESIGNER.search("\n".join(_lines([*blocks[:_COVER], *blocks[-_CREDITS:]])))
    return credited["name"] if credited else None


def publisher(blocks: Sequence[Block]) -> str | None:
    text = "\n".join(block.text.text for block in [*blocks[:_COVER], *blocks[-_CREDITS:]])
    named = Counter(found["name"] or found["line"] for found in _PUBLISHER.finditer(text))
    return next((name for name, _ in named.most_common(1)), None)


def edition(blocks: Sequence[Block]) -> str | None:
    short = (block.text.text for block in blocks[:_COVER] if len(block.text) <= _LONGEST_LINE)
    return next((found[0] for text in short if (found := _EDITION.search(text))), None)
