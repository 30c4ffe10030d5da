"""Places where a number may be defined, each with its typographic evidence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulebinder.model.block import Block
from rulebinder.model.traced import Mark
from rulebinder.structure import conventions
from rulebinder.structure.opener import Piece, is_large
from rulebinder.structure.wording import could_be_title, ends_sentence, in_capitals, in_title_case

_NUMBER = (
    r"(?P<number>(?:[a-z]|[A-Z]{1,2}[.-]?)?[0-9]{1,4}(?:(?:[-/][0-9]{1,2}){1,2}|(?:\.[0-9]{1,4}){0,7})"
    r"(?:\([a-z]\)|\.[A-Za-z]\.[0-9]{1,2}|\.?[a-z](?![^\W\d])|\.?[A-Z](?=[\s.:\])]|$))?)"
)
_LEADING = re.compile(
    rf"(?P<word>(?i:{'|'.join(sorted(conventions.NUMBER_WORDS))})\.? +)?"
    rf"\*{{0,2}}(?P<open>[§¶#] ?|[\[(] ?)?{_NUMBER}"
    r"(?P<close>\.?(?: ?[\])])?[.:]?)\*{0,2}(?=\s|$|[—–](?!\d)|[A-Z][A-Za-z])"
)
_TRAILING = re.compile(
    rf"(?P<title>[^\W\d_][^()\[\].:;]{{1,70}}?) ?(?P<open>[\[(]){_NUMBER}[\])](?P<close>[:.]|$)?"
)
# What OCR may make of a number and its brackets.
_LOOSE = re.compile(
    r"(?:[^\s\d]{0,3}\d|\S{1,3}\.[lIOS])\S{0,9}(?: [\])\[]| \.\d\S{0,3}|(?<=\.) [\dlI]\S?[\]J1])?"
    r"(?=\s|$)"
)
_BROKEN_OFF = re.compile(r" [\[\]] | \.\d")
_NEXT_WORDS = re.compile(r"[\s—–:-]*(\S{0,20})\s?(\S?)")

STRONG = 2.0  # a number that opens a block and is followed by a capital


@dataclass(frozen=True, slots=True)
class Candidate:
    piece: int
    start: int  # where its record would begin in the block
    label: tuple[int, int]
    span: tuple[int, int] | None  # the bare number; None when it is too damaged to tell
    number: str
    bracket: str  # what opens the label: a bracket, a sign or a word
    closer: str
    evidence: float
    bold: bool
    alone: bool  # nothing else is on its line
    titled: bool  # the rest of its line could be a title
    after_title: bool = False
    after_heading: bool = False  # an unnumbered heading stands between it and the candidate before


def find_candidates(pieces: Sequence[Piece]) -> list[Candidate]:
    candidates: list[Candidate] = []
    after_heading = False
    for index, piece in enumerate(pieces):
        if isinstance(piece, Block) and piece.kind not in ("furniture", "figure", "footnote"):
            found = list(_in_block(index, piece))
            if found and after_heading:
                found[0] = replace(found[0], after_heading=True)
            after_heading = not found and (after_heading or piece.kind == "heading")
            candidates += found
    return candidates


def _in_block(index: int, block: Block) -> Iterator[Candidate]:
    marks, line_start = block.text.marks, 0
    for nth, mark in enumerate(marks):
        begins_line = nth == 0 or mark.word.starts_line
        if begins_line or ("." in mark.word.text[1:-1] and ends_sentence(marks[nth - 1].word.text)):
            line_before = block.text.text[max(line_start, mark.start - 200) : mark.start].strip()
            position = _position(marks, nth, line_before)
            if position is not None and (found := _at(index, block, nth, position)):
                yield found
        if begins_line:
            line_start = mark.start


def _position(marks: Sequence[Mark], nth: int, line_before: str) -> float | None:
    """How well the place suits a definition. None where the number must be a reference."""
    if nth == 0:
        return STRONG
    before = marks[nth - 1].word.text
    cites = before.strip("([.:").casefold() in conventions.REFERENCE_WORDS and not before.isupper()
    if cites and (not before.endswith(".") or len(before) < 5):
        return None
    if not marks[nth].word.starts_line:
        return -0.4
    if ends_sentence(before) or before.endswith("]"):
        return 1.2
    titled = could_be_title(line_before) and (
        in_capitals(line_before) or in_title_case(line_before)
    )
    return 1.2 if titled else -0.5


def _line_end(block: Block, nth: int) -> int:
    following = block.text.marks[nth + 1 : nth + 30]
    end = following[-1].end if following else len(block.text)
    return next((mark.start for mark in following if mark.word.starts_line), end)


def _at(index: int, block: Block, nth: int, position: float) -> Candidate | None:
    text, mark = block.text.text, block.text.marks[nth]
    match = _legible(text, mark)
    begins_line = nth == 0 or mark.word.starts_line
    found = match or (_LOOSE.match(text, mark.start) if begins_line else None)
    if not found:
        return _after_title(index, block, nth, position)
    rest = text[found.end() : _line_end(block, nth)].strip("—–- ")
    titled = could_be_title(rest)
    evidence = position + _sequel(text, found.end(), position)
    evidence += mark.word.bold and (nth == 0 or not block.text.marks[nth - 1].word.bold)
    evidence += nth == 0 and (block.kind == "heading" or is_large(block))
    if position < 0 and begins_line and titled and in_title_case(rest):
        evidence += 1.0
    elif position < 0 and match and "." in match["close"]:
        evidence -= 1.5  # it ends the sentence before it
    return Candidate(
        piece=index,
        start=mark.start,
        label=found.span(),
        span=match.span("number") if match else None,
        number=match["number"] if match else found[0],
        bracket=(match["word"] or match["open"] or "").strip(". ").casefold()
        if match
        else "[" * found[0].startswith("["),
        closer=match["close"] if match else "",
        evidence=evidence,
        bold=mark.word.bold,
        alone=not rest,
        titled=titled,
    )


def _legible(text: str, mark: Mark) -> re.Match[str] | None:
    """A well-formed label: its bracket is opened, and no stray letters cling to it."""
    match = _LEADING.match(text, mark.start)
    if match is None or (match["close"].strip(".:") and not match["open"]):
        return None
    if "]" not in match["close"] and _BROKEN_OFF.match(text, match.end()):
        return None
    return None if text[match.end() : mark.end].isalpha() and mark.end - match.end() < 3 else match


def _sequel(text: str, end: int, position: float) -> float:
    """A definition goes on with a title or a sentence; a reference or a value does not."""
    match = _NEXT_WORDS.match(text, end)
    word, second = match.groups() if match else ("", "")
    if not word:
        return -2.0 if position < 0 else 0.0
    if word.strip(".,;)").casefold() in conventions.UNITS and not second.isupper():
        return -4.0
    if word[0].islower() or word[0] in ",;)&=":
        return -2.5
    return -1.0 if word[0].isdigit() else 0.0


def _after_title(index: int, block: Block, nth: int, position: float) -> Candidate | None:
    text, mark = block.text.text, block.text.marks[nth]
    match = _TRAILING.match(text, mark.start) if position > 0 else None
    if not match or not could_be_title(match["title"]):
        return None
    alone = match.end() >= _line_end(block, nth) - 1
    worded = in_title_case(match["title"]) or in_capitals(match["title"])
    if not (match["close"] == ":" and (worded or len(match["title"].split()) <= 4)) and not (
        (worded and alone and match["close"] != ".") or (mark.word.bold and (worded or alone))
    ):
        return None
    return Candidate(
        piece=index,
        start=mark.start,
        label=(match.start("open"), match.end("number") + 1),
        span=match.span("number"),
        number=match["number"],
        bracket="title",
        closer="",
        evidence=position - 0.7 + mark.word.bold + (block.kind == "heading"),
        bold=mark.word.bold,
        alone=False,
        titled=True,
        after_title=True,
    )
