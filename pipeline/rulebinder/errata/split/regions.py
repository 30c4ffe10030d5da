"""Decides which runs of a work's blocks are errata."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulebinder.errata.parse.claims import corrects
from rulebinder.errata.split.evidence import OPENING, descends, is_question, order
from rulebinder.errata.split.heads import QUESTION, SHEET_PREFIX, Head, after_marker, read_head
from rulebinder.errata.split.table_entries import is_errata_table
from rulebinder.errata.vocabulary import BRACKETED_LABEL, LABEL, first_name, pattern, phrase, says
from rulebinder.model.block import Block
from rulebinder.model.document import Work

SHEET_KINDS = {"errata", "faq", "addendum", "change-list"}
_ENDS_TITLE = re.compile(rf"{phrase('sheet.title_if_alone')}(?:\W|\d|v(?=\d)){{0,20}}$")
_FILLER = re.compile(
    phrase(
        "sheet.title", "sheet.title_if_alone", "sheet.heading_filler", "about.counter", "about.map"
    )
    + r"|[\W\d_]"
)
_SHARE_OF_A_SHEET = 0.12  # of its blocks correct or ask, at least; in a rulebook hardly any do
_SAMPLE = 400  # blocks that show what a work is
_LONGEST_TITLE = 14  # words
_ENOUGH = 3  # corrections show a section to be errata where its heading does not
_FRONT = 4  # blocks that may be a title, a date and a preface
_FAULTS_IF_TITLED = 0.3  # share of paragraphs that find fault, in a work that calls itself errata
_FAULTS_IF_UNTITLED = 0.7  # the same, in one that does not
_FEW_NUMBERS = 7  # so few may share a prefix by chance
_RULES_PER_MARK = 10  # a rulebook has a word of correction in fewer than one rule in so many
_LONGEST_RUN = 20  # rules in sequence; a tied sheet with more is a book
_LONGEST_LABEL = 5  # spaces; a block with more is prose
_IN_SEQUENCE = 0.9  # share of a short book's numbers that follow the one before
_LONG_BOOK = 30  # numbers
_IN_SEQUENCE_IF_LONG = 0.7  # the same, in a long book
_SHORTEST_SEQUENCE = 4  # numbers; fewer may follow one another by chance
_LONGEST_HEADING = 100  # characters; about one printed line


def errata_regions(blocks: Sequence[Block], work: Work) -> list[range]:
    if work.kind in SHEET_KINDS or (work.kind is None and _is_sheet(blocks, work)):
        return [range(len(blocks))]
    return list(_sections(blocks))


def _is_sheet(blocks: Sequence[Block], work: Work) -> bool:
    """Whether a work is errata, by its contents first and then by what it calls itself."""
    body = [b for b in blocks if b.kind != "furniture" and (b.text.text or b.rows)][:_SAMPLE]
    is_titled = _is_titled([work.title, work.id.replace("-", " ")], body)
    first = next((at for at, b in enumerate(body) if at >= _FRONT and _announces_errata(b)), None)
    sample = body if is_titled or work.amends else body[:first]
    heads = [read_head(block.text.text) for block in sample]
    marks = [_weight(block, head) for block, head in zip(sample, heads, strict=True)]
    numbers = [head.numbers for head in heads if head and head.numbers]
    if sum(marks) >= max(2, _SHARE_OF_A_SHEET * len(sample)):
        return (
            is_titled
            or bool(work.amends)
            or not _counts_up(numbers)
            or 2 * sum(marks) >= len(numbers)
        )
    if _share_finding_fault(sample) >= (_FAULTS_IF_TITLED if is_titled else _FAULTS_IF_UNTITLED):
        return True
    prefixed = sum(bool(SHEET_PREFIX.match(number)) for number in numbers)
    is_claimed = is_titled or work.amends or 2 * prefixed > max(len(numbers), _FEW_NUMBERS)
    is_book = _counts_up(numbers) and _RULES_PER_MARK * sum(marks) < len(numbers)
    return bool(is_claimed) and not (is_book and (len(numbers) > _LONGEST_RUN or not work.amends))


def _share_finding_fault(blocks: Sequence[Block]) -> float:
    """The share of prose blocks that have a word of correction."""
    prose = [block.text.text for block in blocks if block.text.text.count(" ") > _LONGEST_LABEL]
    faults = sum(" should " in text or says(text, "remark.corrects") for text in prose)
    return faults / len(prose) if faults > 2 else 0.0


def _weight(block: Block, head: Head | None) -> int:
    """How many errata entries the block plainly holds."""
    if block.rows:
        return len(block.rows) - 1 if is_errata_table(block) else 0
    return is_question(block.text.text) or _corrects(block.text.text, head)


def _is_titled(names: Sequence[str], body: Sequence[Block]) -> bool:
    for text in [*names, *(block.text.text for block in body[:3])]:
        is_contents = re.fullmatch(r"(?i)(table of )?contents:?", text)
        if read_head(text) or after_marker(text) or is_contents:
            break
        is_sentence = text.endswith(".") and text[:-1].rpartition(" ")[2].islower()
        is_title = len(text.split()) <= _LONGEST_TITLE and not is_sentence
        announces = says(text, "sheet.title") or _ENDS_TITLE.search(text)
        if is_title and announces and not says(text, "sheet.incorporated"):
            return True
    return False


def _counts_up(numbers: Sequence[str]) -> bool:
    """Whether the numbers follow one another, as a book's do and a sheet's do not."""
    lasts = [(order(number) or [0])[-1] for number in numbers]
    steps = sum(now in (0, 1, before + 1) for before, now in pairwise(lasts))
    share = (
        _IN_SEQUENCE if len(lasts) < _LONG_BOOK else _IN_SEQUENCE_IF_LONG
    )  # a long book has a summary or an index too
    return len(lasts) >= _SHORTEST_SEQUENCE and steps >= share * (len(lasts) - 1)


def _corrects(text: str, head: Head | None) -> bool:
    opening = text[head.body if head else 0 :][:OPENING]
    label = LABEL.match(opening) if head else BRACKETED_LABEL.search(opening, 0, 70)
    if label and not re.search(r"(?i)option|variant|alternat|new|add\b|remind|experim", label[0]):
        return True
    return says(opening, "sheet.corrects")


def _announces_errata(block: Block) -> bool:
    text = block.text.text
    if len(text) > _LONGEST_HEADING or block.kind not in ("heading", "text"):
        return False
    if not says(text, "sheet.title", "sheet.title_if_alone"):
        return False
    if block.kind == "heading" and says(text, "sheet.title"):
        return not says(text, "sheet.incorporated")
    if block.kind == "text" and re.search(r"(?<!\d)\d{1,3}$", text):
        return False  # a line of a contents list
    is_loud = block.kind == "heading" and re.match(rf"\W*{phrase('sheet.late')}", text)
    return bool(is_loud) or not _FILLER.sub("", re.sub(r"\(.*\)", "", text))


def _sections(blocks: Sequence[Block]) -> Iterator[range]:
    heads = [read_head(block.text.text, listed=True) for block in blocks]
    announcing = {index for index, block in enumerate(blocks) if _announces_errata(block)}
    end = 0
    for start in sorted(announcing | set(_unannounced(blocks, heads))):
        if start >= end:
            known = {head.numbers for head in heads[:start] if head and head.numbers}
            end, has_entries = _section_end(blocks, heads, start, known)
            if has_entries:
                yield range(start, _end_of_questions(blocks, heads, start, end))


def _end_of_questions(
    blocks: Sequence[Block], heads: Sequence[Head | None], start: int, end: int
) -> int:
    """Where a section of questions ends: at its last answer, unless corrections follow."""
    asking = [at for at in range(start, end) if QUESTION.match(blocks[at].text.text)]
    after = range(asking[-1] + 1, end) if len(asking) >= _ENOUGH else ()
    heading = next((at for at in after if blocks[at].kind == "heading"), end)
    is_errata = (
        _weight(blocks[at], heads[at])
        or corrects(blocks[at].text.text[:OPENING])
        or (head and head.numbers and "." in head.numbers)
        for at, head in enumerate(heads[heading:end], heading)
    )
    return end if any(is_errata) or _share_finding_fault(blocks[heading:end]) else heading


def _unannounced(blocks: Sequence[Block], heads: Sequence[Head | None]) -> Iterator[int]:
    """The headings that do not say "errata", but stand over corrections to earlier rules."""
    seen: set[str] = set()
    heading: int | None = None  # the last one, while no new rule has followed it
    corrected = 0
    for index, (block, head) in enumerate(zip(blocks, heads, strict=True)):
        if head and head.numbers in seen:
            corrected += _corrects(block.text.text, head)
            if corrected == _ENOUGH and heading is not None:
                yield heading
        elif head and head.numbers and "." in head.numbers:
            seen.add(head.numbers)
            heading = None
        elif block.kind == "heading":
            heading, corrected = index, 0


def _section_end(
    blocks: Sequence[Block], heads: Sequence[Head | None], start: int, known: set[str]
) -> tuple[int, bool]:
    """Where a section ends: at a heading of its rank, or where the book's rules go on."""

    def is_entry(index: int) -> bool:
        text, head = blocks[index].text.text, heads[index]
        if head and (head.numbers in known or BRACKETED_LABEL.search(text, 0, OPENING)):
            return True
        asks = QUESTION.match(text) or is_errata_table(blocks[index])
        return bool(asks or _corrects(text, head) or (head and known and corrects(text[:OPENING])))

    level, has_entries, latest = blocks[start].level, False, ""
    cut: int | None = None  # the first of the headings since the last entry
    for index in range(start + 1, len(blocks)):
        block, head = blocks[index], heads[index]
        if is_entry(index):
            has_entries, cut, latest = True, None, head.numbers if head and head.numbers else latest
        elif head and head.number and block.kind != "item" and "." in head.numbers:
            if not (latest and descends(head.numbers, latest.removesuffix(".0"))):
                return (index if cut is None else cut), has_entries
        elif block.kind == "heading":
            text = block.text.text
            outranks = level is not None and block.level is not None and block.level <= level
            belongs = _announces_errata(block) or (
                has_entries and _heads_corrections(blocks, index)
            )
            if pattern("sheet.after_errata").search(text) or (outranks and not belongs):
                return index, has_entries
            cut = index if cut is None and not belongs else cut
    return len(blocks), has_entries


def _heads_corrections(blocks: Sequence[Block], index: int) -> bool:
    """Whether a heading names a component, and the prose under it finds fault."""
    below = " ".join(block.text.text[:OPENING] for block in blocks[index + 1 : index + 3])
    finds_fault = says(below, "remark.corrects") or " should " in below
    return bool(first_name(blocks[index].text.text, "about")) and finds_fault
