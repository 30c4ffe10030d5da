"""Lettered chapters over decimal rules: "B. TERRAIN" before 1.1, or "A. Components" before A.1."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.model.traced import Traced
from rulebinder.structure.elements import Element, RecordOpener
from rulebinder.structure.headings.rule_titles import after_label
from rulebinder.structure.labels import LabelPatterns
from rulebinder.structure.line_kinds import could_be_title, is_short
from rulebinder.structure.outlines.markers import (
    OutlineMarker,
    leading_marker,
    opening_marker,
    trailing_marker,
)
from rulebinder.structure.prominence import CHAPTER, Prominence, is_set_off
from rulebinder.text.capitals import in_capitals, in_title_case
from rulebinder.text.numbers import steps, values

_Found = tuple[int, OutlineMarker]


def is_chapter_heading(block: Block, marker: OutlineMarker | None) -> bool:
    if not marker or block.kind not in ("text", "heading", "item") or block.aside:
        return False
    title = _title(block.text, marker).text if is_short(block.text.text) else ""
    return could_be_title(title) and (
        is_set_off(block) or in_capitals(title) or in_title_case(title)
    )


def open_chapters(elements: Sequence[Element], labels: LabelPatterns) -> list[Element]:
    """Opens a chapter at a marker that is its rules' letter, or counts on from a chapter's."""
    found = list(_before_sections(elements, labels))
    chapters = {at: marker for (at, marker), rule in found if _has_letter(rule, marker)}
    for ((at, marker), _), ((next_at, next_marker), _) in pairwise(found):
        if _counts_on(marker, next_marker):
            chapters |= {at: marker, next_at: next_marker}
    return [
        _opened(element, chapters[at]) if at in chapters and isinstance(element, Block) else element
        for at, element in enumerate(elements)
    ]


def _title(text: Traced, marker: OutlineMarker) -> Traced:
    if not marker.title_end:
        return after_label(text, marker.label[1])
    return Traced() if text.text[marker.label[1] :].strip(".:") else text[: marker.title_end]


def _has_letter(rule: RecordOpener, marker: OutlineMarker) -> bool:
    return marker.value.isalpha() and steps(rule.record.number.text)[:1] == steps(marker.value)


def _before_sections(
    elements: Sequence[Element], labels: LabelPatterns
) -> Iterator[tuple[_Found, RecordOpener]]:
    """Markers that stand alone between two sections. Several together are an outline."""
    last: RecordOpener | None = None
    start = 0
    for end, rule in enumerate(elements):
        if not isinstance(rule, RecordOpener):
            continue
        goes_on = last and last.scheme == rule.scheme and last.path[0] == rule.path[0]
        if not (goes_on and last and last.path < rule.path):
            yield from _last_heading(list(_marked(elements, range(start, end), rule, labels)), rule)
        last, start = rule, end + 1


def _last_heading(
    marked: list[tuple[int, OutlineMarker, bool]], rule: RecordOpener
) -> Iterator[tuple[_Found, RecordOpener]]:
    borne = [(at, marker) for at, marker, heads in marked if heads and _has_letter(rule, marker)]
    if borne:
        yield borne[-1], rule
    elif marked and marked[-1][2] and not (marked[1:] and _counts_on(marked[-2][1], marked[-1][1])):
        yield marked[-1][:2], rule


def _marked(
    elements: Sequence[Element], places: range, rule: RecordOpener, labels: LabelPatterns
) -> Iterator[tuple[int, OutlineMarker, bool]]:
    """Each marker, and whether it could head a chapter. The rule's own letter needs no stop."""
    for at in places:
        if isinstance(block := elements[at], Block):
            text = block.text.text
            ways = (
                opening_marker(block, labels),
                leading_marker(text, 0, labels.division_marker),
                trailing_marker(block, labels),
            )
            for marker in filter(None, ways):
                is_plain = (
                    marker.affixes in (".", ":", ")", "-", "–", "—") and not marker.value.islower()
                )
                if is_plain or _has_letter(rule, marker):
                    yield at, marker, is_chapter_heading(block, marker)
                    break


def _counts_on(before: OutlineMarker, after: OutlineMarker) -> bool:
    alike = before.value.isdigit() == after.value.isdigit()
    return alike and any(value + 1 in values(after.value) for value in values(before.value))


def _opened(block: Block, marker: OutlineMarker) -> RecordOpener:
    title, label = _title(block.text, marker), block.text.text[slice(*marker.label)].strip()
    record = DraftRecord("section", marker.number(block.text), title, label=label)
    return RecordOpener(record, Prominence.of(block, title)._replace(division=CHAPTER))
