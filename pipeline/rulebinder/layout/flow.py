"""Paragraphs that run on over columns and pages, past whatever interrupts them."""

from collections.abc import Iterable

from rulebinder.layout import wording
from rulebinder.layout.paragraphs import changes_type
from rulebinder.layout.parts import Paragraph, Part


def joined(columns: Iterable[list[Part]]) -> list[Part]:
    """The parts in order. What interrupted a paragraph comes after it."""
    parts: list[Part] = []
    latest: dict[bool, Paragraph] = {}  # in the text, and aside from it
    for column in columns:
        previous: Part | None = None
        for part in column:
            if isinstance(part, Paragraph) and part.kind not in ("furniture", "footnote"):
                last = latest.get(part.aside)
                if last and previous is not last and _continues(last, part):
                    last.lines += part.lines
                    last.runs_on = part.runs_on
                    previous = last
                    continue
                latest[part.aside] = part
            parts.append(previous := part)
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
    if part.aside or changes_type(end, start, 0.08) or end.bold != start.bold or not last.runs_on:
        return False
    label, *rest = start.tokens
    if wording.is_label(label.text) and (
        label.words[0].bold or (rest and not rest[0].text[0].islower())
    ):
        return False
    return not (end.bold and len(last.lines) < 3) and (
        len(part.lines) > 1 or wording.ends_sentence(start.text)
    )
