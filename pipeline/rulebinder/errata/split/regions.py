"""Decides which runs of a work's blocks are errata."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulebinder.errata.split.heads import QUESTION, SHEET_PREFIX, Head, after_marker, read_head
from rulebinder.errata.split.phrases import BRACKETED_LABEL, LABEL, pattern, phrase
from rulebinder.errata.split.tables import is_errata_table
from rulebinder.model.block import Block
from rulebinder.model.document import Work

_SHEET_KINDS = {"errata", "faq", "addendum", "change-list"}
_ENDS_TITLE = re.compile(rf"{phrase('sheet_if_alone')}(?:\W|\d|v(?=\d)){{0,20}}$")
_FILLER = re.compile(rf"{phrase('sheet_if_alone')}|{phrase('heading_filler')}|[\W\d_]")
_CORRECTS = re.compile(phrase("corrects"))


def errata_regions(blocks: Sequence[Block], work: Work) -> list[range]:
    if work.kind in _SHEET_KINDS or (work.kind is None and _is_sheet(blocks, work)):
        return [range(len(blocks))]
    return list(_sections(blocks))


def _is_sheet(blocks: Sequence[Block], work: Work) -> bool:
    if work.amends:
        return True
    texts = [block.text.text for block in blocks if block.kind != "furniture" and block.text.text]
    for text in [work.title, work.id.replace("-", " "), *texts[:3]]:
        if (
            read_head(text)
            or after_marker(text)
            or re.fullmatch(r"(?i)(table of )?contents:?", text)
        ):
            break
        if _titles_a_sheet(text):
            return not _has_rules_of_its_own(texts)
    numbered = [(text, head) for text in texts if (head := read_head(text))]
    correcting = sum(_corrects(text, head) for text, head in numbered)
    if correcting >= 2 and 2 * correcting >= len(numbered):
        return True
    prefixed = sum(bool(SHEET_PREFIX.match(head.numbers)) for _, head in numbered)
    return prefixed >= 4 and 2 * prefixed > len(numbered) and not _has_rules_of_its_own(texts)


def _titles_a_sheet(text: str) -> bool:
    if len(text.split()) > 14 or pattern("incorporated").search(text):
        return False
    if text.endswith(".") and text[:-1].rpartition(" ")[2].islower():
        return False
    return bool(pattern("sheet").search(text) or _ENDS_TITLE.search(text))


def _has_rules_of_its_own(texts: Sequence[str]) -> bool:
    """Rules that count up with hardly a gap or a correction are a book, whatever its cover says."""
    heads = [(text, head) for text in texts if (head := read_head(text)) and head.numbers]
    if len(heads) < 4 or 5 * sum(_corrects(text, head) for text, head in heads) >= len(heads):
        return False
    lasts = [int(re.findall(r"\d+", f"0 {head.numbers}")[-1]) for _, head in heads]
    steps = sum(now in (0, 1, before + 1) for before, now in pairwise(lasts))
    return steps >= 0.9 * (len(lasts) - 1)


def _corrects(text: str, head: Head) -> bool:
    opening = text[head.body : head.body + 160]
    label = LABEL.match(opening)
    if label and not re.search(r"(?i)option|variant|alternat|new|add\b", label[0]):
        return True
    return bool(_CORRECTS.search(opening))


def _announces_errata(block: Block) -> bool:
    text = block.text.text
    if len(text) > 100 or block.kind not in ("heading", "text"):
        return False
    if not (pattern("sheet").search(text) or pattern("sheet_if_alone").search(text)):
        return False
    if block.kind == "heading" and pattern("sheet").search(text):
        return not pattern("incorporated").search(text)
    if block.kind == "text" and re.search(r"\d$", text):
        return False  # a line of a contents list
    return not _FILLER.sub("", pattern("sheet").sub("", text))


def _sections(blocks: Sequence[Block]) -> Iterator[range]:
    announcing = {index for index, block in enumerate(blocks) if _announces_errata(block)}
    if not announcing:
        return
    heads = [read_head(block.text.text) for block in blocks]
    first_use: dict[str, int] = {}
    repeats = {
        index
        for index, head in enumerate(heads)
        if head and head.numbers and first_use.setdefault(head.numbers, index) < index
    }
    end = 0
    for start in sorted(announcing):
        if start >= end:
            end, has_entries = _section_end(blocks, heads, start, repeats)
            if has_entries:
                yield range(start, end)


def _section_end(
    blocks: Sequence[Block], heads: Sequence[Head | None], start: int, repeats: set[int]
) -> tuple[int, bool]:
    """A section ends at a heading of its rank, or where the book's own rules go on."""
    level, has_entries = blocks[start].level, False
    cut: int | None = None  # the first of the headings since the last entry
    for index in range(start + 1, len(blocks)):
        block, head, text = blocks[index], heads[index], blocks[index].text.text
        is_entry = bool(head and (index in repeats or _corrects(text, head)))
        is_entry = is_entry or bool(head and BRACKETED_LABEL.search(text, 0, 160))
        if block.kind == "heading" and not is_entry:
            outranks = level is not None and block.level is not None and block.level <= level
            if pattern("after_errata").search(text) or (outranks and not _announces_errata(block)):
                return index, has_entries
            cut = index if cut is None else cut
        if head and head.number and not is_entry and block.kind != "item" and "." in head.numbers:
            return (index if cut is None else cut), has_entries
        if is_entry or QUESTION.match(text) or is_errata_table(block) or _CORRECTS.search(text):
            has_entries, cut = True, None
    return len(blocks), has_entries
