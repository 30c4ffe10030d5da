"""Parts become blocks, with the evidence that structure needs."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from statistics import median

from rulebinder.geometry.shapes import TextLine
from rulebinder.geometry.text_cues import opens_term
from rulebinder.geometry.typography import EXACT
from rulebinder.layout.paragraphs import is_centred
from rulebinder.layout.parts import Chart, Figure, Part
from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.model.word import CellSetting, Word
from rulebinder.tables.chart import ChartCell
from rulebinder.text.hyphens import Hyphens

_LEVEL_STEP = 0.9  # ems; an inner list is indented by at least one


def block_of(part: Part, hyphens: Hyphens, em: float) -> Block:
    def text(lines: list[TextLine]) -> Traced:
        return hyphens.join(map(_words, lines))

    if isinstance(part, Chart):
        rows = tuple(
            tuple(_cell_text(cell, nth < part.header_rows, hyphens) for cell in row)
            for nth, row in enumerate(part.rows)
        )
        return Block("table", text(part.title), rows=rows)
    if isinstance(part, Figure):
        return Block("figure", text(part.lines), place=part.place)
    lines = part.lines
    flush = len(lines) > 1 and abs(lines[0].left - lines[1].left) < EXACT * em < abs(
        lines[0].right - lines[1].right
    )
    return Block(
        part.kind,
        text(lines),
        scale=round(median(line.size for line in lines) / max(em, part.body_size), 2),
        indent=round(max(lines[0].left - part.measure.left, 0.0) / em, 1),
        centred=not flush and all(is_centred(line, part.measure) for line in lines),
        aside=part.aside,
    )


def with_list_levels(blocks: Iterable[Block]) -> Iterator[Block]:
    """A bullet that stands further in than the one above it belongs to an inner list."""
    indents: list[float] = []
    for block in blocks:
        if block.kind == "item":
            outer = [indent for indent in indents if indent < block.indent - _LEVEL_STEP]
            indents = [*outer, block.indent]
        elif block.kind != "furniture":
            indents = []
        is_inner = block.kind == "item" and len(indents) > 1
        yield replace(block, level=len(indents)) if is_inner else block


def _cell_text(cell: ChartCell, is_heading: bool, hyphens: Hyphens) -> Traced:
    """A cell that lists cases, each as a term and a colon, keeps a line for each."""
    lines = list(map(_words, cell.lines))
    if lines:
        setting = CellSetting(is_heading, cell.rows, cell.columns, cell.ground)
        lines[0][0] = replace(lines[0][0], cell=setting)
    is_list = all(opens_term(line.text) for line in cell.lines)
    return Traced.join("\n", map(Traced.of_words, lines)) if is_list else hyphens.join(lines)


def _words(line: TextLine) -> list[Word]:
    first, *rest = line.words
    rest = [replace(word, starts_line=False) if word.starts_line else word for word in rest]
    return [first if first.starts_line else replace(first, starts_line=True), *rest]
