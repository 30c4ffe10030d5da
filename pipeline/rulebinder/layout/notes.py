"""What belongs to a chart or a figure: its title, its caption, its footnotes."""

from collections.abc import Iterator
from itertools import pairwise

from rulebinder.layout import wording
from rulebinder.layout.geometry import around
from rulebinder.layout.parts import Cell, Chart, Figure, Paragraph, Part


def with_notes(parts: list[Part], em: float) -> list[Part]:
    """The parts of one column, with titles moved into their charts and notes marked."""
    result: list[Part] = []
    for part in parts:
        if isinstance(part, Chart):
            _lift_title(part)
            if not part.title and result and _is_title(above := result[-1], part, em):
                assert isinstance(above, Paragraph)
                part.title = above.lines
                result.pop()
            result += [part, *_dropped_notes(part)]
        else:
            result.append(part)
    for before, part in pairwise(result):
        if isinstance(part, Paragraph) and part.kind == "text":
            if _is_footnote(part, before, em):
                part.kind = "footnote"
            elif isinstance(before, Figure) and _is_caption(part, before, em):
                part.aside = True
    return result


def _only_cell(row: list[Cell]) -> Cell | None:
    filled = [cell for cell in row if cell]
    return filled[0] if len(filled) == 1 else None


def _lift_title(chart: Chart) -> None:
    while len(chart.rows) > 2 and (cell := _only_cell(chart.rows[0])):
        chart.title += cell
        del chart.rows[0]


def _dropped_notes(chart: Chart) -> Iterator[Paragraph]:
    """Notes that share the chart's frame, in rows that span it."""
    lines: Cell = []
    while len(chart.rows) > 2 and (cell := _only_cell(chart.rows[-1])):
        if not wording.opens_note(cell[0].text) and around(cell).width < 0.6 * chart.width:
            break
        lines[:0] = cell
        del chart.rows[-1]
    notes: list[Paragraph] = []
    for line in lines:
        if (marked := wording.opens_note(line.text)) or not notes:
            notes.append(Paragraph([], chart, kind="footnote" if marked else "text"))
        notes[-1].lines.append(line)
    yield from notes


def _is_title(part: Part, chart: Chart, em: float) -> bool:
    if not isinstance(part, Paragraph) or part.kind != "text" or len(part.lines) > 2:
        return False
    text = " ".join(line.text for line in part.lines)
    if wording.is_label(text.partition(" ")[0]) or wording.ends_sentence(text):
        return False
    close = chart.top - part.lines[-1].bottom < 2 * em
    return close and wording.names_chart(text) and len(text.split()) < 10


def _is_footnote(part: Paragraph, before: Part, em: float) -> bool:
    first = part.lines[0]
    if not wording.opens_note(first.text.partition(" ")[0]):
        return False
    follows = isinstance(before, Chart) or (
        isinstance(before, Paragraph) and before.kind == "footnote"
    )
    return follows or first.size < 0.92 * em


def _is_caption(part: Paragraph, figure: Figure, em: float) -> bool:
    box, first = around(part.lines), part.lines[0]
    if not -0.5 * em < box.top - figure.bottom < 1.8 * em or box.shared_width(figure) <= 0:
        return False
    if wording.opens_caption(first.text):
        return True
    if (
        len(part.lines) > 5
        or wording.is_label(first.tokens[0].text)
        or wording.opens_lower(first.text)
    ):
        return False
    italic = all(word.italic for line in part.lines for word in line.words)
    return first.size < 0.92 * em or (italic and len(part.lines) < 3 and first.size < 1.05 * em)
