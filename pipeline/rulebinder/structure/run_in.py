"""Heads that are run into their paragraphs: "**Fords.** A gun stops…"."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.structure import conventions
from rulebinder.structure.notes import is_note
from rulebinder.structure.opener import Opener, Piece
from rulebinder.structure.prominence import Look, is_bold
from rulebinder.structure.titles import Split, run_in_title, shown_title
from rulebinder.structure.wording import is_prose, is_short, key_of
from rulebinder.text.sentences import ends_clause

_FEWEST_IN_BOOK = 3  # bold heads; so many show the book's style
_FEWEST_IN_ROW = 5  # heads; more are needed where only capitals or italics show them
_SHORTEST_BOLD, _SHORTEST = 8, 15  # words under a head, on average; fewer are a form's fields
_DISTINCT = 0.9  # of the heads; those that repeat more are a form's fields
_LONGEST_HEAD = 80  # characters; a run-in head ends within these


@dataclass(frozen=True, slots=True)
class _Stretch:
    """The pieces between two openers, and the head of each that has one."""

    pieces: list[Piece]
    heads: dict[int, Split]

    def head_sections(self, fewest: int, shortest: int) -> bool:
        names = [key_of(head.title.text) for head in self.heads.values()]
        words = sum(len(head.title.marks) + len(head.body.marks) for head in self.heads.values())
        distinct = len(set(names)) >= _DISTINCT * len(names)
        return distinct and len(names) >= fewest and words >= shortest * len(names)

    @property
    def bold(self) -> "_Stretch":
        heads = {at: head for at, head in self.heads.items() if is_bold(head.title)}
        bold = _Stretch(self.pieces, heads)
        return bold if bold.head_sections(1, _SHORTEST_BOLD) else _Stretch(self.pieces, {})


def with_run_in_heads(pieces: Sequence[Piece], listed: Container[str]) -> list[Piece]:
    """Opens a section at each run-in head that is listed in the contents or usual in the book.

    In a book whose numbers reach below its chapters, a rule keeps all its paragraphs, and heads
    elsewhere must stand in a row.
    """
    numbered = [piece for piece in pieces if isinstance(piece, Opener) and piece.scheme]
    has_rules = not all(map(_is_chapter, numbered))
    sections = list(_sections(pieces, has_rules))
    bold = [section.bold.heads for section in sections]
    is_usual = not has_rules and sum(map(len, bold)) >= _FEWEST_IN_BOOK
    result: list[Piece] = []
    for section, bold_heads in zip(sections, bold, strict=True):
        heads = bold_heads if is_usual else {}
        heads = section.heads if section.head_sections(_FEWEST_IN_ROW, _SHORTEST) else heads
        for at, piece in enumerate(section.pieces):
            if head := heads.get(at) or _listed_head(piece, listed):
                record = DraftRecord("section", title=head.title)
                result += [Opener(record, Look(run_in=True)), Block("text", head.body)]
            else:
                result.append(piece)
    return result


def _sections(pieces: Sequence[Piece], has_rules: bool) -> Iterator[_Stretch]:
    takes_heads = True
    for is_opener, group in groupby(pieces, lambda piece: isinstance(piece, Opener)):
        run = list(group)
        if isinstance(above := run[-1], Opener):
            is_glossary = key_of(above.record.title.text) in conventions.GLOSSARY
            takes_heads = not (is_glossary or (above.scheme and has_rules))
        named = (
            enumerate(map(_head, run, [*run[1:], None])) if takes_heads and not is_opener else ()
        )
        yield _Stretch(run, {at: head for at, head in named if head})


def _is_chapter(opener: Opener) -> bool:
    return (
        opener.record.kind == "rule" and opener.stands_alone and opener.record.number.text.isalnum()
    )


def _head(piece: Piece, after: Piece | None) -> Split | None:
    if not isinstance(piece, Block) or piece.kind != "text" or piece.aside:
        return None
    text = piece.text.text
    # Its first line may have been parted from the rest.
    goes_on = isinstance(after, Block) and _is_plain_paragraph(after) and not is_prose(text)
    split = shown_title(piece.text) if is_prose(text) or goes_on else None
    if not split or is_note(text):
        return None
    if is_bold(split.title) and not (ends_clause(text) or goes_on) and is_short(split.body.text):
        return None  # a field and its value
    # "Turn 3:" and "2." are steps of a sequence, and no names.
    return None if re.search(r"^\W?\d|(?<![-\d])\d+$", split.title.text) else split


def _is_plain_paragraph(block: Block) -> bool:
    text = block.text
    return block.kind == "text" and not is_short(text.text) and not text.marks[0].word.bold


def _listed_head(piece: Piece, listed: Container[str]) -> Split | None:
    if not listed or not isinstance(piece, Block) or piece.kind != "text" or piece.aside:
        return None
    if key_of(re.split(r"[.:—–]", piece.text.text[:_LONGEST_HEAD], maxsplit=1)[0]) not in listed:
        return None
    split = run_in_title(piece.text)
    return split if split and split.body.text and key_of(split.title.text) in listed else None
