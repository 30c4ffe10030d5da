"""Places where a number may be defined, each with its typographic evidence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulebinder.model.block import Block
from rulebinder.model.traced import Mark
from rulebinder.structure import conventions
from rulebinder.structure.chapters import chapter_marker
from rulebinder.structure.opener import Piece, is_large, is_set_off
from rulebinder.structure.wording import (
    awaits_number,
    breaks_off,
    could_be_title,
    ends_sentence,
    in_capitals,
    in_title_case,
    is_bold,
)

_NUMBER = (
    r"(?P<number>(?:[a-z]|[A-Z]{1,2}[.-]?|[IVX]{3,5}\.)?[0-9]{1,4}"
    r"(?:(?:[-/][0-9]{1,2}){1,2}|(?:\.[0-9]{1,4}){0,7})"
    r"(?:\([a-z]\)|\.[A-Za-z]\.[0-9]{1,2}(?:\.[a-z]\b)?|\.?[a-z](?![^\W\d])|\.?[A-Z](?=[\s.:\])]|$))?)"
)
_LEADING = re.compile(
    rf"(?P<word>(?i:{'|'.join(sorted(conventions.NUMBER_WORDS))})\.? +)?"
    rf"\*{{0,2}}(?P<open>[§¶#] ?|[\[(] ?|(?P<ornament>[•*=-]{{1,5}} )(?=\d+\.\d))?{_NUMBER}"
    r"(?P<close>\.?(?: ?[\])])?[.:]?)\*{0,2}(?=\s|$|[—–](?!\d)|[A-Z][A-Za-z])"
)
_TRAILING = re.compile(
    rf"(?P<title>[^\W\d_][^()\[\].:;]{{1,70}}?) ?(?P<open>[\[(]){_NUMBER}[\])](?P<close>[:.]|$)?"
)
_AT_END = re.compile(rf"(?P<title>[^\W\d_][^()\[\].:;\d]{{1,70}}?) (?=\d+\.\d){_NUMBER}")
# What OCR may make of a number and its brackets.
_LOOSE = re.compile(
    r"(?:[^\s\d]{0,3}\d|\S{1,3}\.[lIOS])\S{0,9}"
    r"(?: \d?[\])\[]| \.\d\S{0,3}|(?<=\.) (?:[\dlI]\S?[\]J1]|\d{1,2}(?= [A-Z])))?(?=\s|$)"
)
_BROKEN_OFF = re.compile(r" \d?[\[\]] | \.\d|(?<=\d\.) \d{1,2} [A-Z]")
_RUN_IN_NAME = re.compile(r" *([^\W\d_][^.:\n]{2,50})[.:] ")
_NEXT_WORDS = re.compile(r"[\s—–:-]*(\S{0,20})\s?(\S?)")

ORNAMENT, TRAILING = "•", "…"  # brackets that stand for a bullet, and for none after a title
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
    named: bool = False  # its text opens with a name in capitals or bold type
    listed: bool = False  # it counts in a list that a colon announces
    after_heading: bool = False  # an unnumbered heading stands between it and the candidate before


def find_candidates(pieces: Sequence[Piece]) -> list[Candidate]:
    candidates: list[Candidate] = []
    after_heading = False
    above = ""
    for index, piece in enumerate(pieces):
        if isinstance(piece, Block) and piece.kind not in ("furniture", "figure", "footnote"):
            found = list(_in_block(index, piece, above))
            above = "" if piece.rows or piece.kind not in ("text", "item") else piece.text.text
            if found and after_heading:
                found[0] = replace(found[0], after_heading=True)
            after_heading = not found and (after_heading or _is_heading(piece))
            candidates += found
    return list(_with_lists_marked(candidates, pieces))


def _with_lists_marked(
    candidates: Sequence[Candidate], pieces: Sequence[Piece]
) -> Iterator[Candidate]:
    last: Candidate | None = None
    for candidate in candidates:
        if candidate.number == "1":
            listed = _text_before(candidate, pieces).endswith(":")
        else:
            listed = bool(
                last
                and last.listed
                and candidate.number == str(int(last.number) + 1)
                and candidate.piece - last.piece <= 1
            )
        last = replace(candidate, listed=True) if listed else candidate
        yield last


def _text_before(candidate: Candidate, pieces: Sequence[Piece]) -> str:
    if not candidate.start and not candidate.piece:
        return ""
    block = pieces[candidate.piece - (not candidate.start)]
    return block.text.text[: candidate.start or None].rstrip() if isinstance(block, Block) else ""


def _is_heading(block: Block) -> bool:
    return block.kind == "heading" or bool(chapter_marker(block))


def _in_block(index: int, block: Block, above: str) -> Iterator[Candidate]:
    marks, line_start = block.text.marks, 0
    for nth, mark in enumerate(marks):
        begins_line = nth == 0 or mark.word.starts_line
        if begins_line or ("." in mark.word.text[1:-1] and ends_sentence(marks[nth - 1].word.text)):
            line_before = block.text.text[max(line_start, mark.start - 200) : mark.start].strip()
            position = _position(marks, nth, line_before)
            if nth == 0 and not is_set_off(block):
                position = -0.5 if awaits_number(above) else 1.2 if breaks_off(above) else position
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
    match = _legible(text, mark, opens_block=nth == 0)
    begins_line = nth == 0 or mark.word.starts_line
    found = match or (_LOOSE.match(text, mark.start) if begins_line else None)
    if not found:
        return _after_title(index, block, nth, position) or (None if nth else _at_end(index, block))
    rest = text[found.end() : _line_end(block, nth)].strip("—–- ")
    titled = could_be_title(rest)
    evidence = position + _sequel(text, found.end(), position)
    evidence += mark.word.bold and (nth == 0 or not block.text.marks[nth - 1].word.bold)
    evidence += nth == 0 and (block.kind == "heading" or is_large(block))
    if position < 0 and begins_line and titled and in_title_case(rest):
        evidence += 1.0
    elif position < 0 and match and "." in match["close"]:
        evidence -= 1.5  # it ends the sentence before it
    bracket = _bracket(match) if match else "[" * found[0].startswith("[")
    evidence -= 0.6 * (bracket == ORNAMENT)
    return Candidate(
        piece=index,
        start=mark.start,
        label=found.span(),
        span=match.span("number") if match else None,
        number=match["number"] if match else found[0],
        bracket=bracket,
        closer=match["close"] if match else "",
        evidence=evidence,
        bold=mark.word.bold,
        alone=not rest,
        titled=titled,
        named=position > 0 and _opens_with_name(block, found.end()),
    )


def _opens_with_name(block: Block, start: int) -> bool:
    name = _RUN_IN_NAME.match(block.text.text, start)
    if not name or not could_be_title(name[1]):
        return False
    return in_capitals(name[1]) or is_bold(block.text[slice(*name.span(1))])


def _bracket(match: re.Match[str]) -> str:
    opening = match["word"] or match["open"] or ""
    return ORNAMENT if match["ornament"] else opening.strip(". ").casefold()


def _legible(text: str, mark: Mark, opens_block: bool) -> re.Match[str] | None:
    """A well-formed label: its bracket is opened, and no stray letters cling to it."""
    match = _LEADING.match(text, mark.start)
    if match is None:
        return None
    as_in_a_list = opens_block and match["close"] == ")"
    if match["close"].strip(".:") and not (match["open"] or as_in_a_list):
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


def _at_end(index: int, block: Block) -> Candidate | None:
    """A heading such as "Roads 4.1". A caption such as "Figure 4.1" is none."""
    match = _AT_END.fullmatch(block.text.text)
    if not match or not (in_title_case(match["title"]) or in_capitals(match["title"])):
        return None
    if match["title"].split()[-1].casefold() in conventions.CAPTION_WORDS:
        return None
    return Candidate(
        piece=index,
        start=0,
        label=match.span("number"),
        span=match.span("number"),
        number=match["number"],
        bracket=TRAILING,
        closer="",
        evidence=1.3,
        bold=block.text.marks[0].word.bold,
        alone=False,
        titled=True,
        after_title=True,
    )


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
