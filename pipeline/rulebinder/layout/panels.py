"""Boxes that set text apart: frames of rules, and shaded areas."""

from collections.abc import Iterator

from rulebinder.layout.geometry import Line, Rect, around, clusters, lines_of, parted
from rulebinder.layout.sheet import Sheet

_LARGEST_SHARE = 0.7  # of a page's text; a box that holds more is the page's own


def take_boxes(sheet: Sheet) -> Iterator[tuple[Rect, list[Line]]]:
    """Each box with the phrases in it, innermost first."""
    frames = [
        box
        for group in clusters(sheet.across + sheet.down, 0.9 * sheet.em)
        if _is_frame(group, box := around(group))
    ]
    total = sum(len(phrase.text) for phrase in sheet.phrases)
    shades = [shade for shade in sheet.shades if shade.area < 0.6 * sheet.box.area]
    areas = [around(group) for group in clusters(shades, 1.0)]
    for box in sorted(frames + areas, key=lambda box: box.area):
        inside, outside = parted(sheet.phrases, box)
        if not inside or sum(len(phrase.text) for phrase in inside) > _LARGEST_SHARE * total:
            continue
        spills = any(p.left < box.left - sheet.em or p.right > box.right + sheet.em for p in inside)
        if not spills and len(lines_of(inside)) > 1 and not _is_stripe(box, inside, outside, sheet):
            sheet.phrases = outside
            yield box, inside


def _is_frame(rules: list[Rect], box: Rect) -> bool:
    level = sum(rule.width > 0.8 * box.width and rule.height < 6 for rule in rules)
    upright = sum(rule.height > 0.7 * box.height and rule.width < 6 for rule in rules)
    return level > 1 and upright > 1


def _is_stripe(box: Rect, inside: list[Line], outside: list[Line], sheet: Sheet) -> bool:
    """A shaded row or column of a chart has the chart's other cells hard against it."""
    starts = [
        phrase.left for phrase in inside if phrase.left > min(p.left for p in inside) + sheet.em
    ]
    beside = [p for p in outside if p.shared_width(box) > 0 and p.is_near(box, 0.8 * sheet.em)]
    if sum(any(abs(p.left - x) < 1 for x in starts) for p in beside) > 0:
        return True
    return box.width < 7 * sheet.em
