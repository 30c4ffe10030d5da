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
from rulebinder.structure.elements import Element, RecordOpener
from rulebinder.structure.headings.rule_titles import TitleSplit, after_label, split_titles
from rulebinder.structure.line_kinds import could_be_title
from rulebinder.structure.numbering.decoder import NumberReading
from rulebinder.structure.numbering.misread import proof
from rulebinder.structure.numbering.schemes import NumberScheme
from rulebinder.structure.prominence import Prominence, is_set_off
from rulebinder.text.capitals import in_capitals, in_title_case
from rulebinder.text.numbers import bare
from rulebinder.text.word_classes import CONJUNCTIONS

_MOSTLY = 0.8  # of the numbers alone on a line; so many under a heading show the style
_REMARK = re.compile(r"\([^()]{1,40}\)")


@dataclass(slots=True)
class _NumberCut:
    reading: NumberReading
    scheme: NumberScheme
    block: Block
    proof: str | None

    end: int = 0
    split: TitleSplit = field(default_factory=lambda: TitleSplit(Traced(), Traced()))

    @property
    def in_doubt(self) -> bool:
        """Whether OCR gave a number that the sequence neither accepts nor mends."""
        word = self.block.text.marks_between(*self.reading.candidate.label)[0].word
        by_ocr = self.scheme.damaged or word.confidence is not None
        return not self.proof and (bool(self.reading.mended) or (self.reading.stray and by_ocr))


def open_numbered(
    elements: Sequence[Element], schemes: Sequence[NumberScheme]
) -> tuple[list[Element], list[DraftRecord]]:
    """The elements with an opener at each number, and the records whose number is in doubt."""
    cuts = _cuts(elements, schemes)
    opened: list[Element] = []
    doubted: list[DraftRecord] = []
    for index, element in enumerate(elements):
        if index not in cuts or not isinstance(element, Block):
            opened.append(element)
            continue
        if start := cuts[index][0].reading.candidate.start:
            opened.append(_lead_in(element, element.text[:start].strip()))
        for cut in cuts[index]:
            opener = _opener(cut)
            opened += [opener, *_remainder(cut)]
            if cut.in_doubt:
                doubted.append(opener.record)
    return opened, doubted


def _cuts(
    elements: Sequence[Element], schemes: Sequence[NumberScheme]
) -> dict[int, list[_NumberCut]]:
    by_element: dict[int, list[_NumberCut]] = defaultdict(list)
    by_scheme: list[list[_NumberCut]] = []
    for scheme in schemes:
        by_scheme.append([])
        for at, reading in enumerate(scheme.found):
            block = elements[reading.candidate.element]
            assert isinstance(block, Block)
            by_scheme[-1].append(_NumberCut(reading, scheme, block, proof(scheme.found, at)))
            by_element[reading.candidate.element].append(by_scheme[-1][-1])
    for cuts in by_element.values():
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
                split = TitleSplit(
                    cut.block.text[candidate.start : candidate.title_end].strip(), rest
                )
            elif end := _bracketed_title_end(rest.text):
                split = TitleSplit(rest[:end], rest[end:].strip())
            elif cut.scheme.looked_up and candidate.alone and not is_set_off(cut.block):
                split = TitleSplit(Traced(), rest)
            cut.split = split
    return by_element


def _bracketed_title_end(text: str) -> int:
    """Where a bracket ends that is the whole block, or marks a second printing; else 0."""
    remark = _REMARK.match(text)
    if not remark:
        return 0
    is_title = remark.end() == len(text) or remark[0][1:-1].casefold() in conventions.REPLACEMENTS
    return remark.end() if is_title else 0


def _rest(cut: _NumberCut) -> Traced:
    return after_label(cut.block.text, cut.reading.candidate.label[1], cut.end)


def _lead_in(block: Block, text: Traced) -> Block:
    """The text before the first number of a block, as a block of its own."""
    return replace(block, kind="item" if block.kind == "item" else "text", text=text, rows=())


def _remainder(cut: _NumberCut) -> Iterator[Block]:
    if cut.split.body.text:
        yield Block("text", cut.split.body)
    if cut.block.rows and cut.end == len(cut.block.text):
        yield replace(cut.block, text=Traced())


def _opener(cut: _NumberCut) -> RecordOpener:
    number, label = _number(cut)
    title = cut.split.title
    record = DraftRecord(_kind(cut), number, title, label=label if label != number.text else None)
    prominence = Prominence.of(cut.block, title if title.text else number)
    alone = bool(title.text) and not cut.split.body.text
    reading = cut.reading
    scheme = cut.scheme.name + reading.prefix
    return RecordOpener(
        record, prominence, scheme, reading.path, alone, reading.stray, reading.candidate.alone
    )


def _kind(cut: _NumberCut) -> RecordKind:
    word = cut.reading.candidate.bracket
    is_rule = cut.reading.prefix in conventions.RULE_PREFIXES or word in conventions.RULE_WORDS
    return "paragraph" if cut.scheme.looked_up and not is_rule else "rule"


def _number(cut: _NumberCut) -> tuple[Traced, str]:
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


def with_late_titles(elements: Sequence[Element]) -> list[Element]:
    """Gives a number that has no title, or half of one, the heading under it."""
    elements = _with_early_titles(elements)
    titled: list[Element] = []
    waiting: RecordOpener | None = None
    for element in elements:
        if waiting and isinstance(element, Block) and _completes(waiting.record.title, element):
            waiting.record.title = Traced.join(" ", [waiting.record.title, element.text])
            waiting.prominence, waiting.stands_alone = (
                Prominence.of(element, waiting.record.title),
                True,
            )
            continue
        waiting = element if isinstance(element, RecordOpener) else None
        titled.append(element)
    return titled


def _with_early_titles(elements: Sequence[Element]) -> Sequence[Element]:
    """Gives each number the heading above it, if that is the book's style."""
    bare = [
        at
        for at, element in enumerate(elements)
        if isinstance(element, RecordOpener) and element.bare
    ]
    over, under = ({at for at in bare if _is_heading(elements, at + step)} for step in (-1, 1))
    if len(over) < max(_MOSTLY * len(bare), 2 * len(under), 2):
        return elements
    for at in over:
        heading, opener = elements[at - 1], elements[at]
        assert isinstance(heading, Block) and isinstance(opener, RecordOpener)
        opener.record.title, opener.stands_alone = heading.text, True
        opener.prominence = Prominence.of(heading, heading.text)
    return [element for at, element in enumerate(elements) if at + 1 not in over]


def _is_heading(elements: Sequence[Element], at: int) -> bool:
    return (
        0 <= at < len(elements)
        and isinstance(block := elements[at], Block)
        and block.kind == "heading"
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
