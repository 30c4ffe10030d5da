"""Lettered chapters over decimal rules: "B. TERRAIN" before 1.1, or "A. Components" before A.1."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.structure.opener import CHAPTER, Look, Opener, Piece, is_set_off
from rulebinder.structure.wording import could_be_title, in_capitals, in_title_case
from rulebinder.text.numbers import letter_value, roman_value

_MARKER = re.compile(r"(?P<number>[IVX]{1,5}|[A-Z]|[0-9]{1,2})(?:[.:)]| [-–—]) +")


def chapter_marker(block: Block) -> re.Match[str] | None:
    """The letter or numeral of a line that could head a chapter."""
    match = _MARKER.match(block.text.text)
    if not match or block.kind not in ("text", "heading", "item") or block.aside:
        return None
    title = block.text.text[match.end() :]
    shown = could_be_title(title) and (
        is_set_off(block) or in_capitals(title) or in_title_case(title)
    )
    return match if shown else None


def open_chapters(pieces: Sequence[Piece]) -> list[Piece]:
    """A chapter's letter must be that of its rules, or count on from another chapter's."""
    found = list(_before_sections(pieces))
    chapters = {at for at, letter, rule in found if _bears(rule, letter)}
    for (at, letter, _), (next_at, next_letter, _) in pairwise(found):
        if _counts_on(letter, next_letter):
            chapters |= {at, next_at}
    return [
        _opened(piece) if at in chapters and isinstance(piece, Block) else piece
        for at, piece in enumerate(pieces)
    ]


def _bears(rule: Opener, letter: str) -> bool:
    return letter.isalpha() and rule.record.number.text.startswith(letter)


def _before_sections(pieces: Sequence[Piece]) -> Iterator[tuple[int, str, Opener]]:
    """Markers that stand alone between two sections. Several together are an outline."""
    markers: list[tuple[int, str]] = []
    last: Opener | None = None
    for at, piece in enumerate(pieces):
        if isinstance(piece, Block) and (match := _MARKER.match(piece.text.text)):
            markers.append((at, match["number"] if chapter_marker(piece) else ""))
        elif isinstance(piece, Opener):
            goes_on = last and last.scheme == piece.scheme and last.path[0] == piece.path[0]
            is_new = not (goes_on and last and last.path < piece.path)
            in_run = len(markers) > 1 and _is_item_after(markers[-2][0], markers[-1][1], pieces)
            if is_new and markers and markers[-1][1] and not in_run:
                yield (*markers[-1], piece)
            markers, last = [], piece


def _is_item_after(before: int, letter: str, pieces: Sequence[Piece]) -> bool:
    block = pieces[before]
    match = _MARKER.match(block.text.text) if isinstance(block, Block) else None
    return bool(match and letter and _counts_on(match["number"], letter))


def _counts_on(before: str, after: str) -> bool:
    if before.isdigit() or after.isdigit():
        return before.isdigit() and after == str(int(before) + 1)
    first, second = roman_value(before), roman_value(after)
    if first and second == first + 1:
        return True
    return len(before + after) == 2 and letter_value(after) == letter_value(before) + 1


def _opened(block: Block) -> Opener:
    match = _MARKER.match(block.text.text)
    assert match
    number, title = block.text[: match.end("number")], block.text[match.end() :]
    record = DraftRecord("section", number, title, label=match[0].strip())
    return Opener(record, Look.of(block, title)._replace(division=CHAPTER))
