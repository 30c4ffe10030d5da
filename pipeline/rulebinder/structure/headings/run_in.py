"""Heads that are run into their paragraphs: "**Fords.** A gun stops…"."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.structure import conventions
from rulebinder.structure.elements import Element, RecordOpener
from rulebinder.structure.headings.rule_titles import TitleSplit, run_in_title, shown_title
from rulebinder.structure.line_kinds import is_prose, is_short, key_of
from rulebinder.structure.prominence import Prominence, is_bold
from rulebinder.structure.tree.notes import is_note
from rulebinder.text.sentences import ends_clause

_FEWEST_IN_BOOK = 3  # bold heads; so many show the book's style
_FEWEST_IN_ROW = 5  # heads; more are needed where only capitals or italics show them
_SHORTEST_BOLD, _SHORTEST = 8, 15  # words under a head, on average; fewer are a form's fields
_DISTINCT = 0.9  # of the heads; those that repeat more are a form's fields
_LONGEST_HEAD = 80  # characters; a run-in head ends within these


@dataclass(frozen=True, slots=True)
class _SectionBody:
    """The elements between two openers, and the head of each that has one."""

    elements: list[Element]
    heads: dict[int, TitleSplit]

    def head_sections(self, fewest: int, shortest: int) -> bool:
        names = [key_of(head.title.text) for head in self.heads.values()]
        words = sum(len(head.title.marks) + len(head.body.marks) for head in self.heads.values())
        distinct = len(set(names)) >= _DISTINCT * len(names)
        return distinct and len(names) >= fewest and words >= shortest * len(names)

    @property
    def bold(self) -> "_SectionBody":
        heads = {at: head for at, head in self.heads.items() if is_bold(head.title)}
        bold = _SectionBody(self.elements, heads)
        return bold if bold.head_sections(1, _SHORTEST_BOLD) else _SectionBody(self.elements, {})


def with_run_in_heads(elements: Sequence[Element], listed: Container[str]) -> list[Element]:
    """Opens a section at each run-in head that is listed in the contents or usual in the book.

    In a book whose numbers reach below its chapters, a rule keeps all its paragraphs, and heads
    elsewhere must stand in a row.
    """
    numbered = [
        element for element in elements if isinstance(element, RecordOpener) and element.scheme
    ]
    has_rules = not all(map(_is_chapter, numbered))
    sections = list(_sections(elements, has_rules))
    bold = [section.bold.heads for section in sections]
    is_usual = not has_rules and sum(map(len, bold)) >= _FEWEST_IN_BOOK
    result: list[Element] = []
    for section, bold_heads in zip(sections, bold, strict=True):
        heads = bold_heads if is_usual else {}
        heads = section.heads if section.head_sections(_FEWEST_IN_ROW, _SHORTEST) else heads
        for at, element in enumerate(section.elements):
            if head := heads.get(at) or _listed_head(element, listed):
                record = DraftRecord("section", title=head.title)
                result += [RecordOpener(record, Prominence(run_in=True)), Block("text", head.body)]
            else:
                result.append(element)
    return result


def _sections(elements: Sequence[Element], has_rules: bool) -> Iterator[_SectionBody]:
    takes_heads = True
    for is_opener, group in groupby(elements, lambda element: isinstance(element, RecordOpener)):
        run = list(group)
        if isinstance(above := run[-1], RecordOpener):
            is_glossary = key_of(above.record.title.text) in conventions.GLOSSARY
            takes_heads = not (is_glossary or (above.scheme and has_rules))
        named = (
            enumerate(map(_head, run, [*run[1:], None])) if takes_heads and not is_opener else ()
        )
        yield _SectionBody(run, {at: head for at, head in named if head})


def _is_chapter(opener: RecordOpener) -> bool:
    return (
        opener.record.kind == "rule" and opener.stands_alone and opener.record.number.text.isalnum()
    )


def _head(element: Element, after: Element | None) -> TitleSplit | None:
    if not isinstance(element, Block) or element.kind != "text" or element.aside:
        return None
    text = element.text.text
    # Its first line may have been parted from the rest.
    goes_on = isinstance(after, Block) and _is_plain_paragraph(after) and not is_prose(text)
    split = shown_title(element.text) if is_prose(text) or goes_on else None
    if not split or is_note(text):
        return None
    if is_bold(split.title) and not (ends_clause(text) or goes_on) and is_short(split.body.text):
        return None  # a field and its value
    # "Turn 3:" and "2." are steps of a sequence, and no names.
    return None if re.search(r"^\W?\d|(?<![-\d])\d+$", split.title.text) else split


def _is_plain_paragraph(block: Block) -> bool:
    text = block.text
    return block.kind == "text" and not is_short(text.text) and not text.marks[0].word.bold


def _listed_head(element: Element, listed: Container[str]) -> TitleSplit | None:
    if not listed or not isinstance(element, Block) or element.kind != "text" or element.aside:
        return None
    if key_of(re.split(r"[.:—–]", element.text.text[:_LONGEST_HEAD], maxsplit=1)[0]) not in listed:
        return None
    split = run_in_title(element.text)
    return split if split and split.body.text and key_of(split.title.text) in listed else None
