"""Cuts the blocks at the numbers that the schemes found, and opens a record at each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.model.record import RecordKind
from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.decoder import Reading
from rulebinder.structure.misread import proof
from rulebinder.structure.opener import Opener, Piece
from rulebinder.structure.prominence import Look, is_set_off
from rulebinder.structure.schemes import Scheme
from rulebinder.structure.titles import Split, after_label, split_titles
from rulebinder.structure.wording import could_be_title
from rulebinder.text.capitals import in_capitals, in_title_case
from rulebinder.text.numbers import bare
from rulebinder.text.word_classes import CONJUNCTIONS

_MOSTLY = 0.8  # of the numbers alone on a line; so many under a heading show the style
_REMARK = re.compile(r"\([^()]{1,40}\)")


@dataclass(slots=True)
class _Cut:
    reading: Reading
    scheme: Scheme
    block: Block
    proof: str | None

    end: int = 0
    split: Split = field(default_factory=lambda: Split(Traced(), Traced()))

    @property
    def in_doubt(self) -> bool:
        """Whether OCR gave a number that the sequence neither accepts nor mends."""
        word = self.block.text.marks_between(*self.reading.candidate.label)[0].word
        by_ocr = self.scheme.damaged or word.confidence is not None
        return not self.proof and (bool(self.reading.mended) or (self.reading.stray and by_ocr))


def open_numbered(
    pieces: Sequence[Piece], schemes: Sequence[Scheme]
) -> tuple[list[Piece], list[DraftRecord]]:
    """The pieces with an opener at each number, and the records whose number is in doubt."""
    cuts = _cuts(pieces, schemes)
    opened: list[Piece] = []
    doubted: list[DraftRecord] = []
    for index, piece in enumerate(pieces):
        if index not in cuts or not isinstance(piece, Block):
            opened.append(piece)
            continue
        if start := cuts[index][0].reading.candidate.start:
            opened.append(_lead_in(piece, piece.text[:start].strip()))
        for cut in cuts[index]:
            opener = _opener(cut)
            opened += [opener, *_remainder(cut)]
            if cut.in_doubt:
                doubted.append(opener.record)
    return opened, doubted


def _cuts(pieces: Sequence[Piece], schemes: Sequence[Scheme]) -> dict[int, list[_Cut]]:
    by_piece: dict[int, list[_Cut]] = defaultdict(list)
    by_scheme: list[list[_Cut]] = []
    for scheme in schemes:
        by_scheme.append([])
        for at, reading in enumerate(scheme.found):
            block = pieces[reading.candidate.piece]
            assert isinstance(block, Block)
            by_scheme[-1].append(_Cut(reading, scheme, block, proof(scheme.found, at)))
            by_piece[reading.candidate.piece].append(by_scheme[-1][-1])
    for cuts in by_piece.values():
        cuts.sort(key=lambda cut: cut.reading.candidate.start)
        end = len(cuts[0].block.text)
        for cut in reversed(cuts):
            cut.end, end = end, cut.reading.candidate.start
    for cuts in by_scheme:
        rests = [_rest(cut) for cut in cuts]
        splits = split_titles([(cut.block, rest) for cut, rest in zip(cuts, rests, strict=True)])
        for cut, rest, split in zip(cuts, rests, splits, strict=True):
            candidate = cut.reading.candidate
            if candidate.after_title:
                split = Split(cut.block.text[candidate.start : candidate.title_end].strip(), rest)
            elif end := _bracketed_title_end(rest.text):
                split = Split(rest[:end], rest[end:].strip())
            elif cut.scheme.looked_up and candidate.alone and not is_set_off(cut.block):
                split = Split(Traced(), rest)
            cut.split = split
    return by_piece


def _bracketed_title_end(text: str) -> int:
    """Where a bracket ends that is the whole block, or marks a second printing; else 0."""
    remark = _REMARK.match(text)
    if not remark:
        return 0
    is_title = remark.end() == len(text) or remark[0][1:-1].casefold() in conventions.REPLACEMENTS
    return remark.end() if is_title else 0


def _rest(cut: _Cut) -> Traced:
    return after_label(cut.block.text, cut.reading.candidate.label[1], cut.end)


def _lead_in(block: Block, text: Traced) -> Block:
    """The text before the first number of a block, as a block of its own."""
    return replace(block, kind="item" if block.kind == "item" else "text", text=text, rows=())


def _remainder(cut: _Cut) -> Iterator[Block]:
    if cut.split.body.text:
        yield Block("text", cut.split.body)
    if cut.block.rows and cut.end == len(cut.block.text):
        yield replace(cut.block, text=Traced())


def _opener(cut: _Cut) -> Opener:
    number, label = _number(cut)
    title = cut.split.title
    record = DraftRecord(_kind(cut), number, title, label=label if label != number.text else None)
    look = Look.of(cut.block, title if title.text else number)
    alone = bool(title.text) and not cut.split.body.text
    reading = cut.reading
    scheme = cut.scheme.name + reading.prefix
    return Opener(record, look, scheme, reading.path, alone, reading.stray, reading.candidate.alone)


def _kind(cut: _Cut) -> RecordKind:
    word = cut.reading.candidate.bracket
    is_rule = cut.reading.prefix in conventions.RULE_PREFIXES or word in conventions.RULE_WORDS
    return "paragraph" if cut.scheme.looked_up and not is_rule else "rule"


def _number(cut: _Cut) -> tuple[Traced, str]:
    """The bare number, and the label as it was set."""
    reading, candidate = cut.reading, cut.reading.candidate
    label = cut.block.text[slice(*candidate.label)]
    if cut.proof:
        bracketed = len(label.text.replace(" ", "").rstrip(".:")) > len(reading.number) + 1
        brackets = "({})" if label.text[0] + label.text[-1] == "()" else "[{}]"
        mended = label.repaired(reading.number, "misreading", cut.proof)
        settled = mended.map_words(lambda word: replace(word, doubtful=False))
        return settled, brackets.format(reading.number) if bracketed else reading.number
    if candidate.span and any(
        map(str.isalpha, cut.block.text.text[candidate.label[0] : candidate.span[0]])
    ):
        reason = "the word before a number is kept in its label"
        return label.repaired(candidate.number, "normalisation", reason), label.text.rstrip(":")
    start = label.text.find(bare(label.text))
    span = candidate.span or (
        candidate.label[0] + start,
        candidate.label[0] + start + len(bare(label.text)),
    )
    number = cut.block.text[slice(*span)]
    if cut.in_doubt:
        number = number.map_words(lambda word: replace(word, doubtful=True))
    return number, label.text


def with_late_titles(pieces: Sequence[Piece]) -> list[Piece]:
    """Gives a number that has no title, or half of one, the heading under it."""
    pieces = _with_early_titles(pieces)
    titled: list[Piece] = []
    waiting: Opener | None = None
    for piece in pieces:
        if waiting and isinstance(piece, Block) and _completes(waiting.record.title, piece):
            waiting.record.title = Traced.join(" ", [waiting.record.title, piece.text])
            waiting.look, waiting.stands_alone = Look.of(piece, waiting.record.title), True
            continue
        waiting = piece if isinstance(piece, Opener) else None
        titled.append(piece)
    return titled


def _with_early_titles(pieces: Sequence[Piece]) -> Sequence[Piece]:
    """Gives each number the heading above it, if that is the book's style."""
    bare = [at for at, piece in enumerate(pieces) if isinstance(piece, Opener) and piece.bare]
    over, under = ({at for at in bare if _is_heading(pieces, at + step)} for step in (-1, 1))
    if len(over) < max(_MOSTLY * len(bare), 2 * len(under), 2):
        return pieces
    for at in over:
        heading, opener = pieces[at - 1], pieces[at]
        assert isinstance(heading, Block) and isinstance(opener, Opener)
        opener.record.title, opener.stands_alone = heading.text, True
        opener.look = Look.of(heading, heading.text)
    return [piece for at, piece in enumerate(pieces) if at + 1 not in over]


def _is_heading(pieces: Sequence[Piece], at: int) -> bool:
    return (
        0 <= at < len(pieces) and isinstance(block := pieces[at], Block) and block.kind == "heading"
    )


def _completes(title: Traced, block: Block) -> bool:
    if not title.text:
        return block.kind == "heading"
    seam = {title.text.split()[-1].casefold(), block.text.text.partition(" ")[0].casefold()}
    rest = block.text.text
    alike = in_capitals(rest) if in_capitals(title.text) else rest[:1].islower()
    whole = f"{title.text} {rest}"
    worded = could_be_title(whole) and (in_capitals(whole) or in_title_case(whole))
    return not seam.isdisjoint(CONJUNCTIONS | {"of", "for"}) and alike and worded
