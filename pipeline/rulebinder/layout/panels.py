"""Boxes that set text apart: frames of rules, and shaded areas."""

from collections.abc import Iterator

from rulebinder.layout.geometry import Line, Rect, around, clusters, lines_of, parted
from rulebinder.layout.sheet import Sheet
from rulebinder.layout.wording import opens_lower

_LARGEST_SHARE = 0.7  # of a page's text; a box that holds more is the page's own
_ROUNDEST_CORNER = 2.5  # ems


def boxes_of(sheet: Sheet) -> list[Rect]:
    """The frames and the tinted areas, smallest first."""
    shades = [shade for shade in sheet.shades if shade.area < 0.6 * sheet.box.area]
    areas = [around(group) for group in clusters(shades, 1.0)]
    return sorted([*_frames(sheet), *areas], key=lambda box: box.area)


def take_boxes(sheet: Sheet) -> Iterator[tuple[Rect, list[Line]]]:
    """Each box with the phrases in it, innermost first."""
    total = sum(len(phrase.text) for phrase in sheet.phrases)
    for box in boxes_of(sheet):
        inside, outside = parted(sheet.phrases, box)
        if not inside or sum(len(phrase.text) for phrase in inside) > _LARGEST_SHARE * total:
            continue
        spills = any(p.left < box.left - sheet.em or p.right > box.right + sheet.em for p in inside)
        if not spills and len(lines_of(inside)) > 1 and not _is_stripe(box, inside, outside, sheet):
            sheet.phrases = outside
            yield box, inside


def take_insets(sheet: Sheet) -> Iterator[tuple[Rect, list[Line]]]:
    """Passages with no box, in a type of their own, that the text flows round."""
    stacks = {around(stack): stack for stack in sheet.stacks(sheet.phrases)}
    for box, stack in stacks.items():
        if len(stack) < 3 or sum(len(phrase.tokens) for phrase in stack) < 6:
            continue
        beside = [
            phrase
            for other, phrases in stacks.items()
            if other is not box and other.shared_width(box) > sheet.em
            for phrase in phrases
            if box.top < phrase.y < box.bottom and opens_lower(phrase.text)
        ]
        if len(beside) > 2 and all(_differ(phrase, beside[0]) for phrase in stack[1:]):
            sheet.take(stack)
            yield box, stack


def _differ(first: Line, second: Line) -> bool:
    resized = abs(first.size - second.size) > 0.1 * second.size
    return resized or (first.italic, first.text.isupper()) != (second.italic, second.text.isupper())


def _frames(sheet: Sheet) -> Iterator[Rect]:
    """Two upright rules of one length, closed at both ends. The corners may be rounded."""
    corner = _ROUNDEST_CORNER * sheet.em
    walls = sorted(sheet.down, key=lambda wall: wall.x)
    for index, left in enumerate(walls):
        twins = (
            wall
            for wall in walls[index + 1 :]
            if wall.x > left.x + sheet.em
            and abs(wall.top - left.top) + abs(wall.bottom - left.bottom) < sheet.em
        )
        if not (right := next(twins, None)):
            continue
        lids = [
            rule
            for rule in sheet.across
            if -4 < rule.left - left.x < corner and -4 < right.x - rule.right < corner
        ]
        tops = [rule for rule in lids if -4 < left.top - rule.y < corner]
        bottoms = [rule for rule in lids if -4 < rule.y - left.bottom < corner]
        if tops and bottoms:
            top, bottom = max(rule.y for rule in tops), min(rule.y for rule in bottoms)
            yield Rect(left.x, top, right.x, bottom)


def _is_stripe(box: Rect, inside: list[Line], outside: list[Line], sheet: Sheet) -> bool:
    """A shaded row or column of a chart has the chart's other cells hard against it."""
    starts = [
        phrase.left for phrase in inside if phrase.left > min(p.left for p in inside) + sheet.em
    ]
    beside = [p for p in outside if p.shared_width(box) > 0 and p.is_near(box, 0.8 * sheet.em)]
    if sum(any(abs(p.left - x) < 1 for x in starts) for p in beside) > 0:
        return True
    return box.width < 7 * sheet.em
