"""Pictures and diagrams with their labels, told apart from decoration."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rulebinder.layout.panels import boxes_of
from rulebinder.layout.parts import Figure
from rulebinder.sheet import Sheet, wording
from rulebinder.sheet.geometry import (
    LINE_REACH,
    Line,
    Rect,
    around,
    clusters,
    edges,
    level,
    lines_of,
    parted,
)

# In ems.
_SMALLEST_FIGURE = 1.8  # less is a sign in the text
_LARGEST_COUNTER = 8.0
_THUMBNAIL_TYPE = 0.45

_SMALLEST_PRINT = 4.5  # points, that is meant to be read
_LARGEST_THUMBNAIL = 0.3  # of the page
_FEWEST_TINY = 5  # phrases


def drop_decoration(sheets: Sequence[Sheet]) -> None:
    """A picture that stands in one place on many pages is part of the stationery."""

    def spot(rect: Rect) -> tuple[int, ...]:
        return tuple(round(edge / 3) for edge in edges([rect]))

    seen = Counter(key for sheet in sheets for key in set(map(spot, sheet.pictures)))
    often = max(2, len(sheets) // 4) if len(sheets) > 3 else 4
    for sheet in sheets:
        sheet.pictures = [
            picture
            for picture in sheet.pictures
            if seen[spot(picture)] <= often or not (sheet.phrases and _is_marginal(picture, sheet))
        ]


def _is_marginal(picture: Rect, sheet: Sheet) -> bool:
    x, y = (picture.x - sheet.box.left) / sheet.box.width, picture.y / sheet.box.height
    return not (0.1 < x < 0.9 and 0.12 < y < 0.88) or picture.area > 0.6 * sheet.box.area


def take_thumbnails(sheet: Sheet) -> Iterator[Figure]:
    """Type too small to read shows a card or a page, with any picture that it lies on or by."""
    smallest = min(_THUMBNAIL_TYPE * sheet.em, _SMALLEST_PRINT)
    tiny = [] if sheet.scanned else [p for p in sheet.phrases if p.size < smallest]
    if not tiny:
        return
    small = [p for p in sheet.pictures if p.area < _LARGEST_THUMBNAIL * sheet.box.area]
    under = [p for p in small if any(p.is_near(t, 0) for t in tiny) and not _is_ground(p, sheet)]
    for group in clusters([*tiny, *under], 0.5 * sheet.em):
        words = [item for item in group if isinstance(item, Line)]
        if len(words) >= _FEWEST_TINY:
            box = around(group)
            words += [
                p
                for p in sheet.phrases
                if box.holds(p) and p not in words and p.size < 0.88 * sheet.em
            ]
            sheet.take(words)
            sheet.pictures = [picture for picture in sheet.pictures if picture not in group]
            lines = [line for stack in sheet.stacks(words) for line in lines_of(stack)]
            yield Figure(*edges([box]), sheet.place(box), lines)


def take_figures(sheet: Sheet) -> Iterator[Figure]:
    groups = clusters(_pictures(sheet), 0.3 * sheet.em)
    if not groups:
        return
    text = _running_text(sheet)
    labels: dict[Rect, list[Line]] = {}
    for group in groups:
        inside = [p for p in sheet.phrases if p not in text and any(g.holds(p) for g in group)]
        sheet.take(inside)
        labels[around(group)] = inside
    for box, found in labels.items():
        found += _take_caption(box, sheet)
    for stack in sheet.stacks(sheet.phrases):
        label = around(stack)
        box = min(labels, key=lambda box: (_distance(box, label), abs(box.x - label.x)))
        if _is_label(stack, box, sheet):
            sheet.take(stack)
            labels[box] += stack
    for picture, found in labels.items():
        box = around([picture, *found])
        lines = [line for stack in sheet.stacks(found) for line in lines_of(stack)]
        yield Figure(*edges([box]), sheet.place(box), lines)


def _pictures(sheet: Sheet) -> list[Rect]:
    """Images and art, each with its frame or its tint, and counters drawn as plain squares."""
    boxes, pictures = boxes_of(sheet), []
    for picture in sheet.pictures:
        breadth, length = sorted([picture.width, picture.height])
        if breadth < _SMALLEST_FIGURE * sheet.em or length > 14 * breadth:
            continue
        if _is_ground(picture, sheet):
            sheet.shades.append(picture)
        else:
            pictures.append(picture)
    return pictures + [box for box in boxes if _is_drawing(box, pictures, sheet)]


def _is_drawing(box: Rect, pictures: list[Rect], sheet: Sheet) -> bool:
    inside, _ = parted(sheet.phrases, box)
    if any(_is_body(phrase, sheet) and len(phrase.text) > 8 for phrase in inside):
        return False
    if any(box.holds(picture) and box.area < 3 * picture.area for picture in pictures):
        return True
    breadth, length = sorted([box.width / sheet.em, box.height / sheet.em])
    if breadth < _SMALLEST_FIGURE or length > min(_LARGEST_COUNTER, 1.3 * breadth):
        return False
    has_values = any(character.isdigit() for phrase in inside for character in phrase.text)
    has_symbol = any(box.holds(mark) for mark in sheet.pictures)
    return has_symbol or (has_values and len(lines_of(inside)) > 1)


def _is_body(phrase: Line, sheet: Sheet) -> bool:
    if phrase.size < 0.88 * sheet.em:
        return False
    numbered = wording.is_label(phrase.tokens[0].text) and len(phrase.tokens) > 1
    is_heading = phrase.size > 1.3 * sheet.em and len(phrase.text) > 3
    return len(phrase.tokens) > 4 or numbered or is_heading


def _running_text(sheet: Sheet) -> set[Line]:
    """With its short lines, which may stray over a picture's blank corner."""
    text: set[Line] = set()
    for stack in sheet.stacks(sheet.phrases):
        body = [phrase for phrase in stack if _is_body(phrase, sheet)]
        sizes = {phrase.size for phrase in body if len(phrase.tokens) > 4}
        text.update(body, (p for p in stack if p.size in sizes and not p.text.isupper()))
    numbers = (p for p in sheet.phrases if wording.is_dotted_number(p.text))
    hanging = [
        number
        for number in numbers
        if any(level(number, p) and 0 < p.left - number.right < 3 * p.size for p in text)
    ]
    return text.union(hanging)


def _is_ground(picture: Rect, sheet: Sheet) -> bool:
    """Whether the picture only lies behind the text, as a texture or a banner does."""
    inside, _ = parted(sheet.phrases, picture)
    body = [phrase for phrase in inside if _is_body(phrase, sheet)]
    if picture.area > 0.8 * sheet.box.area:
        return len(body) > 2
    return bool(body) and sum(phrase.area for phrase in inside) > 0.15 * picture.area


def _distance(first: Rect, second: Rect) -> float:
    return max(-first.shared_width(second), 0) + max(-first.shared_height(second), 0)


def _take_caption(box: Rect, sheet: Sheet) -> list[Line]:
    """A few lines hard under a picture and no wider, in a type that is not the text's."""
    below = (p for p in sheet.phrases if p.y > box.bottom and p.shared_width(box) > 0)
    taken: list[Line] = []
    bottom, reach = box.bottom, 1.2 * sheet.em
    for phrase in sorted(below, key=lambda phrase: phrase.y):
        if phrase.top - bottom > reach or (taken and _type(phrase) != _type(taken[0])):
            break
        if phrase.left < box.left - 1.5 * sheet.em or phrase.right > box.right + 1.5 * sheet.em:
            return []
        taken.append(phrase)
        bottom, reach = phrase.bottom, LINE_REACH * sheet.em
    lines = lines_of(taken)
    if not lines or len(lines) != len(taken) or wording.is_label(lines[0].tokens[0].text):
        return []
    size, italic = _type(lines[0])
    longest = 4 if size < 0.92 * sheet.em else 2 if italic and size < 1.05 * sheet.em else 0
    if len(lines) > longest or wording.opens_lower(lines[0].text):
        return []
    sheet.take(taken)
    return taken


def _type(phrase: Line) -> tuple[float, bool]:
    return phrase.size, phrase.italic


def _is_label(stack: list[Line], box: Rect, sheet: Sheet) -> bool:
    """Short phrases that stand by a picture, apart from the text: in small type, or under it."""
    label, size = around(stack), max(phrase.size for phrase in stack)
    if len(stack) > 8 or not label.is_near(box, 1.2 * sheet.em):
        return False
    for phrase in stack:
        count = len(phrase.tokens)
        if count > 5 or (count > 1 and wording.is_label(phrase.tokens[0].text)):
            return False
    if not any(map(str.isalpha, "".join(phrase.text for phrase in stack))):
        return len(stack) == 1 and size < 1.3 * sheet.em and not wording.is_label(stack[0].text)
    under = label.top > box.bottom - 1 and abs(label.x - box.x) < 0.6 * size
    fits = box.width < _LARGEST_COUNTER * sheet.em and label.width < 1.7 * box.width
    return size < 0.96 * sheet.em or (under and fits and size < 1.05 * sheet.em)
