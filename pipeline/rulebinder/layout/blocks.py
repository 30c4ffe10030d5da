"""Parts become blocks, with the evidence that structure needs."""

from dataclasses import replace
from statistics import median

from rulebinder.layout.geometry import Line
from rulebinder.layout.paragraphs import is_centred
from rulebinder.layout.parts import Chart, Figure, Part
from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.model.word import Word
from rulebinder.read.hyphens import Hyphens


def block_of(part: Part, hyphens: Hyphens, em: float) -> Block:
    def text(lines: list[Line]) -> Traced:
        return hyphens.join(map(_words, lines))

    if isinstance(part, Chart):
        rows = tuple(tuple(map(text, row)) for row in part.rows)
        return Block("table", text(part.title), rows=rows)
    if isinstance(part, Figure):
        return Block("figure", text(part.lines), place=part.place)
    lines = part.lines
    flush = len(lines) > 1 and abs(lines[0].left - lines[1].left) < 0.2 * em < abs(
        lines[0].right - lines[1].right
    )
    return Block(
        part.kind,
        text(lines),
        scale=round(median(line.size for line in lines) / em, 2),
        indent=round(max(lines[0].left - part.measure.left, 0.0) / em, 1),
        centred=not flush and all(is_centred(line, part.measure) for line in lines),
        aside=part.aside,
    )


def _words(line: Line) -> list[Word]:
    return [
        word if word.starts_line == (index == 0) else replace(word, starts_line=index == 0)
        for index, word in enumerate(line.words)
    ]
