"""Paragraphs that run on over columns and pages, past whatever interrupts them."""

from collections.abc import Iterable

from rulebinder.layout import wording
from rulebinder.layout.paragraphs import changes_type
from rulebinder.layout.parts import Chart, Paragraph, Part


def joined(columns: Iterable[list[Part]]) -> list[Part]:
    """The parts in order. What interrupted a paragraph comes after it."""
    parts: list[Part] = []
    last: Paragraph | None = None
    for column in columns:
        interrupted = True
        for part in column:
            if (
                not isinstance(part, Paragraph)
                or part.aside
                or part.kind in ("furniture", "footnote")
            ):
                parts.append(part)
                interrupted = True
                if isinstance(part, Chart) and last and wording.ends_sentence(last.lines[-1].text):
                    last = None
                continue
            if last and interrupted and _continues(last, part):
                last.lines += part.lines
                last.runs_on = part.runs_on
            else:
                parts.append(last := part)
            interrupted = False
    return parts


def _continues(last: Paragraph, part: Paragraph) -> bool:
    end, start = last.lines[-1], part.lines[0]
    if part.kind != "text" or last.kind == "heading" or wording.has_leader(end.text):
        return False
    if wording.ends_sentence(end.text):
        return False
    if wording.opens_lower(start.text):
        return not changes_type(end, start, 0.25) and (
            last.runs_on or len(last.lines) > 1 or not end.bold
        )
    if changes_type(end, start, 0.08) or end.bold != start.bold or not last.runs_on:
        return False
    label, *rest = start.tokens
    if wording.is_label(label.text) and (
        label.words[0].bold or (rest and not rest[0].text[0].islower())
    ):
        return False
    return not (end.bold and len(last.lines) < 3) and (
        len(part.lines) > 1 or wording.ends_sentence(start.text)
    )
