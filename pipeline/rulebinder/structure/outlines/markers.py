"""Single counts that mark a chapter, an outline's entry or a list item: IV. or (b) or Rule 3."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.labels import AFTER_TITLE, LabelPatterns
from rulebinder.structure.line_kinds import TITLE_WORDS, could_be_title, is_short
from rulebinder.structure.prominence import is_set_off
from rulebinder.text.capitals import in_capitals, in_title_case
from rulebinder.text.sentences import ends_clause

INITIAL = re.compile(r" ?[A-Z]\. ?[A-Z]")
_ROLLS = re.compile(r"(\d{1,2})[-–](\d{1,2}) ")
_CLOSING = tuple(")]}>»/|")


class OutlineMarker(NamedTuple):
    start: int  # where its entry begins in the block
    label: tuple[int, int]
    span: tuple[int, int]
    value: str
    affixes: str  # the label without its count
    sure: bool  # it has a full stop or a closing bracket, as little but a marker has
    title_end: int = 0  # of a title that stands before it

    @property
    def is_worded(self) -> bool:
        """Whether a word or a sign calls it a rule, as in "Article IV" and "§ 4"."""
        return self.affixes[:1].isalpha() or self.affixes[:1] in ("§", "¶")

    def in_own_block(self) -> "OutlineMarker":
        """The marker with the offsets that it has once the block is cut at its start."""
        label, span = ((a - self.start, b - self.start) for a, b in (self.label, self.span))
        return self._replace(start=0, label=label, span=span)

    def number(self, text: Traced) -> Traced:
        """The count. A word before it is dropped by a logged repair."""
        if any(map(str.isalpha, self.affixes)):
            reason = "the word before a number is kept in its label"
            return text[slice(*self.label)].repaired(self.value, "normalisation", reason)
        return text[slice(*self.span)]


def markers_in(block: Block, labels: LabelPatterns) -> Iterator[OutlineMarker]:
    """The markers that open the block, or a line after a full stop or a title."""
    marks, text = block.text.marks, block.text.text
    if marks and (first := opening_marker(block, labels)):
        yield first
    line_start = 0
    for nth, (start, word) in enumerate(marks):
        if nth and word.starts_line:
            marker = leading_marker(text, start, labels.marker)
            if marker and marker.sure and marker.label[1] < len(text):
                above = text[line_start:start].strip()
                if ends_clause(marks[nth - 1].word.text) or (not line_start and _is_title(above)):
                    yield marker
            line_start = start


def opening_marker(block: Block, labels: LabelPatterns) -> OutlineMarker | None:
    marker = leading_marker(block.text.text, 0, labels.marker)
    if marker and (marker.affixes or _is_bare_heading(block, marker)):
        return marker
    marker = trailing_marker(block, labels)
    return (
        marker
        if marker and (marker.affixes != AFTER_TITLE or _ends_heading(block, marker))
        else None
    )


def _is_bare_heading(block: Block, marker: OutlineMarker) -> bool:
    """Whether a count with no stop or bracket stands before a title."""
    if is_set_off(block):
        return marker.value.isdigit() or is_short(block.text.text)
    if marker.value.isdigit() and opens_with_bold_title(block):
        return True
    title = block.text.text[marker.label[1] :].strip()
    return is_short(title) and _is_title(title) and (marker.value.isdigit() or in_capitals(title))


def rolls_covered(title: str) -> int:
    """How many counts a title such as "4-5 Storm" stands for; 0 if it opens with no range."""
    rolls = _ROLLS.match(title)
    return int(rolls[2]) - int(rolls[1]) + 1 if rolls and int(rolls[1]) < int(rolls[2]) else 0


def opens_with_bold_title(block: Block) -> bool:
    """Whether a count and its title are bold, and a sentence runs on from them."""
    marks = block.text.marks
    plain = next((nth for nth, mark in enumerate(marks[:TITLE_WORDS]) if not mark.word.bold), 0)
    if plain < 2 or not marks[plain].word.starts_line:
        return False
    return could_be_title(block.text.text[marks[1].start : marks[plain - 1].end])


def _ends_heading(block: Block, marker: OutlineMarker) -> bool:
    """Whether the count ends a heading and numbers it: "Movement 3", but not "Scenario 3"."""
    words = block.text.text[: marker.title_end].casefold().split()
    ends = marker.label[1] == len(block.text)
    return ends and block.kind == "heading" and words[-1] not in conventions.COUNTED_WORDS


def trailing_marker(block: Block, labels: LabelPatterns) -> OutlineMarker | None:
    text = block.text.text
    match = labels.trailing_marker.match(text)
    if not match or not could_be_title(match["title"]):
        return None
    parted = text[match.end("title") : match.start("label")].strip()
    if not (match.end() == len(text) or match["close"] or block.text.marks[0].word.bold):
        return None
    named, opening = match["word"] or match["sign"] or "", match["open"] or parted.strip(",:")
    affixes = f"{named.casefold()}{opening}{AFTER_TITLE}"
    return OutlineMarker(
        0,
        match.span("label"),
        match.span("number"),
        match["number"],
        affixes,
        False,
        match.end("title"),
    )


def leading_marker(text: str, start: int, pattern: re.Pattern[str]) -> OutlineMarker | None:
    match = pattern.match(text, start)
    if not match:
        return None
    word, opening, closing = match["word"] or "", match["open"] or "", match["close"]
    signed = opening[:1] in ("§", "¶", "#", "№", ".")
    if opening and not signed and not closing.rstrip(".").endswith(_CLOSING):
        return None
    if word[:1].islower() or (match["number"].isupper() and INITIAL.match(text, match.end())):
        return None
    named = bool(word or signed)
    after = "" if named else closing.strip(". ")[-1:] or closing
    affixes = word.strip().casefold() + opening.strip() + after
    affixes += "0" * (opening == ".")  # .1 is not 1.
    sure = closing.endswith((".", *_CLOSING)) and closing != "/" and not named
    return OutlineMarker(start, match.span(), match.span("number"), match["number"], affixes, sure)


def _is_title(line: str) -> bool:
    return could_be_title(line) and (in_capitals(line) or in_title_case(line))
