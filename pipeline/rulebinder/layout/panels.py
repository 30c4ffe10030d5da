"""Boxes that set text apart: frames of rules, and shaded areas."""

from collections.abc import Iterator

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine, around, clusters, lines_of, parted
from rulebinder.geometry.text_cues import opens_lower
from rulebinder.geometry.typography import FEWEST_IN_LINE, MOST, NEARLY_ALL
from rulebinder.tables.chart import Chart
from rulebinder.tables.find.aligned_cells import are_level
from rulebinder.tables.find.frames import Frame, find_frames

_LARGEST_SHARE = 0.7  # of a page's text; a box that holds more is the page's own
_OVERHANG = 1.1  # times a box's area; a chart's own rules may lie just outside it
_FEWEST_WORDS = 6  # of an inset; fewer are labels
_RESIZED = 0.1  # of the text's size; a point in ten is a change of type
_LONG_LABEL = 4  # words; the label of a row has fewer
_LABEL_REACH = 10  # ems from a shaded column to its rows' labels
_NARROWEST_BOX = 7  # ems; a narrower tint is a column of a chart


def boxes_of(page: MeasuredPage) -> list[Rect]:
    """The frames and the tinted areas, smallest first."""
    shades = [shade for shade in page.shades if shade.area < MOST * page.box.area]
    areas = [around(group) for group in clusters(shades, 1.0)]
    frames = find_frames(page)
    # A frame is exact, where a scanned tint may seem to reach into the text round it.
    areas = [area for area in areas if not any(_is_same(area, frame) for frame in frames)]
    return sorted([*frames, *areas], key=lambda box: box.area)


def _is_same(first: Rect, second: Rect) -> bool:
    shared = max(first.shared_width(second), 0) * max(first.shared_height(second), 0)
    return shared > NEARLY_ALL * max(first.area, second.area)


def take_boxes(page: MeasuredPage) -> Iterator[tuple[Rect, list[TextLine]]]:
    """Each box with the phrases in it, innermost first."""
    total = sum(len(phrase.text) for phrase in page.phrases)
    for box in boxes_of(page):
        inside, outside = parted(page.phrases, box)
        if not inside or sum(len(phrase.text) for phrase in inside) > _LARGEST_SHARE * total:
            continue
        spills = any(p.left < box.left - page.em or p.right > box.right + page.em for p in inside)
        has_chart = any(isinstance(item, Chart) and encloses(box, item) for item in page.floats)
        is_passage = len(lines_of(inside)) > 1 and not _is_stripe(box, inside, outside, page)
        if not spills and (has_chart or is_passage):
            page.phrases = outside
            yield box, inside


def encloses(box: Rect, item: Rect) -> bool:
    return box.holds(item) and item.area < _OVERHANG * box.area


def take_insets(page: MeasuredPage) -> Iterator[tuple[Rect, list[TextLine]]]:
    """Passages with no box, in a type of their own, that the text flows round."""
    stacks = {around(stack): stack for stack in page.stacks(page.phrases)}
    for box, stack in stacks.items():
        if (
            len(stack) < FEWEST_IN_LINE
            or sum(len(phrase.tokens) for phrase in stack) < _FEWEST_WORDS
        ):
            continue
        beside = [
            phrase
            for other, phrases in stacks.items()
            if other is not box and other.shared_width(box) > page.em
            for phrase in phrases
            if box.top < phrase.y < box.bottom and opens_lower(phrase.text)
        ]
        if len(beside) > 2 and all(_differ(phrase, beside[0]) for phrase in stack[1:]):
            page.take(stack)
            yield box, stack


def _differ(first: TextLine, second: TextLine) -> bool:
    resized = abs(first.size - second.size) > _RESIZED * second.size
    return resized or (first.italic, first.text.isupper()) != (second.italic, second.text.isupper())


def _is_stripe(
    box: Rect, inside: list[TextLine], outside: list[TextLine], page: MeasuredPage
) -> bool:
    """A shaded row or column of a chart has the chart's other cells hard against it."""
    starts = [
        phrase.left for phrase in inside if phrase.left > min(p.left for p in inside) + page.em
    ]
    beside = [
        p for p in outside if p.shared_width(box) > 0 and p.is_near(box, NEARLY_ALL * page.em)
    ]
    if sum(any(abs(p.left - x) < 1 for x in starts) for p in beside) > 0:
        return True
    near = [
        p for p in outside if len(p.tokens) < _LONG_LABEL and p.is_near(box, _LABEL_REACH * page.em)
    ]
    labelled = sum(any(are_level(p, line) for p in near) for line in inside)
    if labelled > max(2, NEARLY_ALL * len(inside)) and not isinstance(box, Frame):
        return True
    return box.width < _NARROWEST_BOX * page.em and not (
        isinstance(box, Frame) and box.height > box.width
    )
