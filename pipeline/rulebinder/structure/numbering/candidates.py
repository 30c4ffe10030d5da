"""Places where a number may be defined, each with the features of its position and type."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeGuard

from rulebinder.model.block import Block
from rulebinder.model.traced import Mark
from rulebinder.structure import conventions
from rulebinder.structure.contents import ContentsEntry
from rulebinder.structure.elements import Element
from rulebinder.structure.labels import AFTER_TITLE, ORNAMENT, LabelPatterns, bracket_of
from rulebinder.structure.line_kinds import awaits_number, breaks_off, could_be_title, key_of
from rulebinder.structure.numbering.weights import WEIGHTS, score
from rulebinder.structure.outlines.chapters import is_chapter_heading
from rulebinder.structure.outlines.markers import leading_marker
from rulebinder.structure.prominence import is_bold, is_large, is_set_off
from rulebinder.text.capitals import in_capitals, in_title_case
from rulebinder.text.line_breaks import LEADER
from rulebinder.text.numbers import WRITTEN, key
from rulebinder.text.sentences import FINAL_STOPS, ends_clause, ends_sentence
from rulebinder.text.word_classes import CITING_WORDS

# What OCR may make of a number and its brackets.
_LOOSE = re.compile(
    r"(?:[^\s\d]{0,3}\d|\S{1,3}\.[lIOS])\S{0,9}"
    r"(?: \d?[\])\[]| \.\d\S{0,3}|(?<=\.) (?:[\dlI]\S?[\]J1]|\d{1,2}(?= [A-Z])))?(?=\s|$)"
)
_BROKEN_OFF = re.compile(r" \d?[\[\]] | \.\d|(?<=\d\.) \d{1,2} [A-Z]")
_RANGE = re.compile(r"\d\.\d+[a-z]?[-–/]\d+\.\d")
_ROLLS = re.compile(r"([0-9]+)[-–]([0-9]+)")
_SENTENCE_BREAK = re.compile(rf"[a-z)\]][{FINAL_STOPS}] |[)\]\d]: ")
_CLAUSE = re.compile(r" \(\w{1,4}\)(?=\s)")
_MAY_HOLD_NUMBER = re.compile(r"\d|[A-Z][-–./:(\[][A-Za-z]|\)\(")
_RUN_IN_NAME = re.compile(r" *([^\W\d_][^.:\n]{2,50})[.:] ")
_NEXT_WORDS = re.compile(r"[\s—–:|-]*(\S{0,20})\s?(\S?)")
_NAME = re.compile(r"[\s—–:|-]*([^.:(—]{0,120})")
_NUMBERS_ONLY = re.compile(rf"{WRITTEN}(?:, ?{WRITTEN}){{0,9}}")
_TRAILING_REACH = 90  # characters; a number further from the start of a line ends no title
_FEWEST_TRAILING = 3  # numbers after their titles; fewer do not show the book's style

STRONG = WEIGHTS["opens_block"]
_CONTEXT = 200  # characters; only this much of the text above is looked at
_LONGEST_LINE = 30  # words; a line's end is not sought further
_STRAY_LETTERS = 2  # letters; so few after a number are a misread digit or bracket
_BRIEF_TITLE = 4  # words; so short a title needs no capitals


@dataclass(slots=True, eq=False)
class NumberCandidate:
    element: int
    start: int  # where its record would begin in the block
    label: tuple[int, int]
    span: tuple[int, int] | None  # the bare number; None when it is too damaged to tell
    number: str
    bracket: str  # what opens the label: a bracket, a sign or a word
    closer: str
    features: list[str]
    name: str  # the first words after it, or its title, for comparing two printings
    line: str  # as it was set
    bold: bool
    alone: bool = False  # nothing else is on its line
    titled: bool = True  # the rest of its line could be a title
    named: bool = False  # its text opens with a name in capitals or bold type
    by_ocr: bool = False
    title_end: int = 0  # of a title that stands before it
    plainly: bool = True  # false for a form that defines a rule only if it is the book's style
    heading_above: str = ""  # an unnumbered heading between it and the candidate before
    announced: bool = False  # a colon stands before it
    remaining: int = 0  # characters from here to the end of the book
    evidence: float = 0.0  # the score of its features

    @property
    def after_title(self) -> bool:
        return self.bracket == AFTER_TITLE


def find_candidates(
    elements: Sequence[Element], labels: LabelPatterns, entries: Sequence[ContentsEntry]
) -> list[NumberCandidate]:
    listed = {(_section_key(entry.number), entry.key) for entry in entries if entry.number}
    candidates: list[NumberCandidate] = []
    heading = above = ""
    remaining = sum(_length(element) for element in elements if _may_define(element))
    for index, block in enumerate(elements):
        if not _may_define(block):
            continue
        text, count = block.text.text, len(candidates)
        for found in _in_block(index, block, above, labels):
            _extend_by_clause(found, candidates[-1:], text)
            if listed and (_section_key(found.number), found.name) in listed:
                found.titled = True
                found.features = [f for f in found.features if f != "lower_case_follows"]
                found.features.append("in_contents")
            if found.alone and _NUMBERS_ONLY.fullmatch(_text_after(found, elements)):
                found.features.append("numbers_follow")
            found.announced = (
                text.endswith((":", ": "), 0, found.start) if found.start else above.endswith(":")
            )
            found.heading_above, found.remaining = heading, remaining - found.start
            found.evidence = score(found.features)
            heading = ""
            candidates.append(found)
        if len(candidates) == count and _is_heading(block, labels):
            heading = f"{heading} {text}"[-_CONTEXT:]
        above = "" if block.rows or block.kind not in ("text", "item") else text
        remaining -= _length(block)
    for rolls in {c for pair in pairwise(candidates) if _are_rolls(*pair) for c in pair}:
        rolls.features.append("die_roll")
        rolls.evidence = score(rolls.features)
    return _without_unusual_trailing(candidates)


def _are_rolls(first: NumberCandidate, second: NumberCandidate) -> bool:
    """Whether two lines open with ranges of a die that follow on, such as 1-2 and 3-4."""
    low, high = _ROLLS.fullmatch(first.number), _ROLLS.fullmatch(second.number)
    if not (low and high and second.element - first.element <= 1):
        return False
    return int(low[1]) < int(low[2]) == int(high[1]) - 1 < int(high[2]) - 1


def _is_heading(block: Block, labels: LabelPatterns) -> bool:
    if block.kind == "heading":
        return True
    marker = leading_marker(block.text.text, 0, labels.marker)
    return bool(marker and marker.affixes) and is_chapter_heading(block, marker)


def _may_define(element: Element) -> TypeGuard[Block]:
    return isinstance(element, Block) and element.kind not in ("furniture", "figure", "footnote")


def _length(block: Block) -> int:
    return len(block.text) + sum(len(cell) for row in block.rows for cell in row)


def _text_after(found: NumberCandidate, elements: Sequence[Element]) -> str:
    blocks = filter(_may_define, elements[found.element : found.element + 2])
    return " ".join(block.text.text for block in blocks)[found.label[1] :].strip()


def _section_key(number: str) -> str:
    """The same for 4 and 4.0, because a contents list may give either."""
    return key(number).removesuffix(".0")


def _extend_by_clause(found: NumberCandidate, before: Sequence[NumberCandidate], text: str) -> None:
    """In "4.2 (a)" the letter is part of the number if 4.2 has been given already."""
    again = before and before[0].number.partition(" ")[0] == found.number
    if again and found.span and (clause := _CLAUSE.match(text, found.span[1])):
        found.span, found.label = (found.span[0], clause.end()), (found.label[0], clause.end())
        found.number += clause[0]


def _without_unusual_trailing(candidates: Sequence[NumberCandidate]) -> list[NumberCandidate]:
    """Drops numbers after a title ("Roads 4.1"), unless the book sets most of them so."""
    leading = {c.number for c in candidates if not c.after_title and c.evidence >= STRONG}
    trailing = {c.number for c in candidates if c.after_title and not c.start}
    compound = {number for number in leading if not number.isdigit()}
    is_usual = len(trailing - compound) >= max(_FEWEST_TRAILING, len(compound) + 1)
    return [
        c
        for c in candidates
        if is_usual or not c.after_title or (c.plainly and c.number not in leading)
    ]


def _in_block(
    index: int, block: Block, above: str, labels: LabelPatterns
) -> Iterator[NumberCandidate]:
    text, marks, line_start = block.text.text, block.text.marks, 0
    if not _MAY_HOLD_NUMBER.search(text):
        return
    for nth, (start, word) in enumerate(marks):
        begins_line = nth == 0 or word.starts_line
        if begins_line or ("." in word.text[1:-1] and ends_clause(marks[nth - 1].word.text)):
            if _MAY_HOLD_NUMBER.search(text, start, start + _TRAILING_REACH):
                line_above = (
                    text[max(line_start, start - _CONTEXT) : start].strip() if nth else above
                )
                if found := _candidate_at(index, block, nth, line_above, labels):
                    found.by_ocr = word.confidence is not None
                    yield found
            if begins_line:
                line_start = start


def _position(block: Block, nth: int, above: str) -> str | None:
    """The feature of the place. None where the number must be a reference."""
    marks = block.text.marks
    if nth == 0:
        if is_set_off(block):
            return "opens_block"
        broken = "opens_line" if breaks_off(above) else "opens_block"
        return "interrupts" if awaits_number(above) else broken
    before = marks[nth - 1].word.text
    cites = before.strip("([.:").casefold() in CITING_WORDS and not before.isupper()
    if cites and not ends_sentence(before):
        return None
    if not marks[nth].word.starts_line:
        return "inside_line"
    if ends_clause(before):
        return "opens_line"
    titled = could_be_title(above) and (in_capitals(above) or in_title_case(above))
    return "opens_line" if titled else "interrupts"


def _line_end(block: Block, nth: int) -> int:
    following = block.text.marks[nth + 1 : nth + _LONGEST_LINE]
    end = following[-1].end if following else len(block.text)
    return next((mark.start for mark in following if mark.word.starts_line), end)


def _candidate_at(
    index: int, block: Block, nth: int, above: str, labels: LabelPatterns
) -> NumberCandidate | None:
    text, mark = block.text.text, block.text.marks[nth]
    opens = nth == 0 or (mark.word.starts_line and ends_clause(above))
    match = _legible(text, mark, labels, opens)
    begins_line = nth == 0 or mark.word.starts_line
    found = match or (_LOOSE.match(text, mark.start) if begins_line else None)
    if not found:
        return _after_title(index, block, nth, above, labels) if begins_line else None
    if not (position := _position(block, nth, above)):
        return None
    placed = WEIGHTS[position] > 0
    line_end = _line_end(block, nth)
    rest = text[found.end() : line_end].strip("—–-| ")
    titled = could_be_title(rest)
    bracket = bracket_of(match) if match else "[" * found[0].startswith("[")
    features = [position, *_what_follows(text, found.end(), placed), *_type_features(block, nth)]
    if not placed and begins_line and titled and in_title_case(rest):
        features.append("title_follows")
    elif not placed and match and "." in match["close"]:
        features.append("ends_sentence")
    features += ["ornament"] * (bracket == ORNAMENT)
    features += ["leader_follows"] * bool(LEADER.search(rest))
    return NumberCandidate(
        element=index,
        start=mark.start,
        label=found.span(),
        span=match.span("number") if match else None,
        number=match["number"] if match else found[0],
        bracket=bracket,
        closer=match["close"] if match else "",
        features=features,
        name=key_of(name[1]) if (name := _NAME.match(rest)) else "",
        line=text[mark.start : line_end],
        bold=mark.word.bold,
        alone=not rest,
        titled=titled,
        named=placed and _opens_with_name(block, found.end()),
    )


def _type_features(block: Block, nth: int) -> Iterator[str]:
    marks = block.text.marks
    if marks[nth].word.bold and (nth == 0 or not marks[nth - 1].word.bold):
        yield "bold"
    if nth == 0 and (block.kind == "heading" or is_large(block)):
        yield "heading"


def _opens_with_name(block: Block, start: int) -> bool:
    name = _RUN_IN_NAME.match(block.text.text, start)
    if not name or not could_be_title(name[1]):
        return False
    marks = block.text.marks_between(*name.span(1))
    return in_capitals(name[1]) or all(mark.word.bold for mark in marks)


def _legible(text: str, mark: Mark, labels: LabelPatterns, opens: bool) -> re.Match[str] | None:
    """The label, if it is well formed: its bracket is opened, and no stray letters follow."""
    match = labels.leading.match(text, mark.start)
    if match is None or _RANGE.search(match["number"]):
        return None
    as_in_a_list = opens and match["close"].strip(".") == ")"
    if match["close"].strip(".:") and not (match["open"] or match["outer"] or as_in_a_list):
        return None
    if "]" not in match["close"] and _BROKEN_OFF.match(text, match.end()):
        return None
    return (
        None
        if text[match.end() : mark.end].isalpha() and mark.end - match.end() <= _STRAY_LETTERS
        else match
    )


def _what_follows(text: str, end: int, placed: bool) -> Iterator[str]:
    """Features of the next word. A definition goes on with a title or a sentence."""
    match = _NEXT_WORDS.match(text, end)
    word, second = match.groups() if match else ("", "")
    if not word:
        yield from () if placed else ["nothing_follows"]
    elif word.strip(".,;)").casefold() in conventions.UNITS and not second.isupper():
        yield "unit_follows"
    elif word[0].islower() or word[0] in ",;)&=":
        yield "lower_case_follows"
    elif word[0].isdigit():
        yield "digit_follows"


def _after_title(
    index: int, block: Block, nth: int, above: str, labels: LabelPatterns
) -> NumberCandidate | None:
    """The candidate in a heading such as "Roads (4.1)", but not in "Figure 4.1"."""
    text, mark = block.text.text, block.text.marks[nth]
    if mark.word.text[0].islower():
        return None
    line_end = _line_end(block, nth)
    match = labels.ending.match(text, mark.start, len(text[:line_end].rstrip()))
    if not match or not could_be_title(match["title"]) or _SENTENCE_BREAK.search(match["title"]):
        match = labels.trailing.match(text, mark.start)
    if not match or not could_be_title(title := match["title"]):
        return None
    if title.count("(") > title.count(")"):
        return None
    has_affix = match["open"] or match["word"] or match["sign"]
    last = title.split()[-1].casefold()
    if not has_affix and (
        last in conventions.CAPTION_WORDS or title.casefold() in conventions.COUNTED_WORDS
    ):
        return None
    position = _position(block, nth, above)
    if not position or WEIGHTS[position] < 0:
        return None
    alone = match.end() >= line_end - 1
    worded = in_title_case(title) or in_capitals(title)
    shown = block.kind == "heading" or is_bold(block.text[slice(*match.span("title"))])
    brief = worded or len(title.split()) <= _BRIEF_TITLE
    plainly = bool(match["open"]) and (
        (match["close"] == ":" and brief)
        or (worded and alone and match["close"] != ".")
        or (mark.word.bold and (worded or alone))
    )
    if not (plainly or shown or brief or (alone and not match["close"])):
        return None
    if not has_affix and match["number"].isdigit() and not (alone and (shown or worded)):
        return None
    sequel = () if plainly or alone else _what_follows(text, match.end(), placed=True)
    return NumberCandidate(
        element=index,
        start=mark.start,
        label=match.span("label"),
        span=match.span("number"),
        number=match["number"],
        bracket=AFTER_TITLE,
        closer="",
        features=[position, "follows_title", *_type_features(block, nth), *sequel],
        name=key_of(title),
        line=match[0],
        bold=mark.word.bold,
        title_end=match.end("title"),
        plainly=plainly,
    )
