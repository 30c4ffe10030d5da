"""Pictures and diagrams with their labels, told apart from decoration."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rulebinder.geometry import text_cues
from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import (
    LINE_REACH,
    Rect,
    TextLine,
    around,
    clusters,
    edges,
    level,
    lines_of,
    parted,
)
from rulebinder.geometry.typography import (
    CAPTION_TYPE,
    DISPLAY_TYPE,
    EXACT,
    MOST,
    NEARLY_ALL,
    SAME_TYPE,
    SMALL_TYPE,
    WIDE_GAP,
)
from rulebinder.layout.panels import boxes_of
from rulebinder.layout.parts import Figure

# In ems.
_SMALLEST_FIGURE = 1.8  # less is a sign in the text
_LARGEST_COUNTER = 8.0  # ems; an inch of paper in small type
_THUMBNAIL_TYPE = 0.45  # ems; no text that is meant to be read is so small

_SAME_FIGURE = 0.3  # ems; pictures that stand closer are one figure
_LEADER_REACH = 1.2  # ems from a label's line to the picture that it points at
_LONGEST_LABEL = 5  # words; more are a line of prose
_PASTED_PROSE = 0.7  # of a picture's words; with so many in long lines it is a pasted passage
_SMALLEST_PRINT = 4.5  # points, that is meant to be read
_LARGEST_THUMBNAIL = 0.3  # of the page
_FEWEST_TINY = 5  # phrases  # phrases; fewer are credits or raised marks
_FEW_PAGES = 3  # pages; in so few, a picture may repeat by chance
_SIDE_MARGIN = 0.1  # of the page's width
_END_MARGIN = 0.12  # of the page's height
_THINNEST = 14  # times its breadth; a longer picture is a border or a bar
_LONGEST_VALUE = 8  # characters; a counter's name or values have no more
_FRAME_ROOM = 3  # times a picture's area; a larger box is a panel, not its frame
_SQUARE = 1.3  # times its breadth; counters are about square
_LONGEST_SIGN = 3  # characters; a large value on a counter has no more
_LONGEST_NAME = 4  # words; a longer phrase in the text's size is text
_HANG = 3  # ems from a rule's number to its text
_COVERED = 0.15  # of a picture's area; with more under type it is a background
_LONGEST_CAPTION = 4  # lines in small type; more are a note
_MOST_LABEL_LINES = 8  # lines; more are a list
_OFF_CENTRE = 0.6  # ems from the middle of a counter to that of its name
_NAME_WIDTH = 1.7  # times a counter's width; a longer name would reach the next
_NAME_GAP = 0.6  # ems from a counter to the name beside it; a gutter is wider
_MOST_NAME_LINES = 2  # lines; more are a description
_UNDER_TEXT = 0.96  # times the text's size; any smaller type sets a label apart
_SAME_THUMBNAIL = 0.5  # ems between the lines of one card


def drop_decoration(pages: Sequence[MeasuredPage]) -> None:
    """A picture that stands in one place on many pages is part of the stationery."""

    def spot(rect: Rect) -> tuple[int, ...]:
        return tuple(round(edge / 3) for edge in edges([rect]))

    seen = Counter(key for page in pages for key in set(map(spot, page.pictures)))
    often = max(2, len(pages) // 4) if len(pages) > _FEW_PAGES else 4
    for page in pages:
        page.pictures = [
            picture
            for picture in page.pictures
            if seen[spot(picture)] <= often or not (page.phrases and _is_marginal(picture, page))
        ]


def _is_marginal(picture: Rect, page: MeasuredPage) -> bool:
    x, y = (picture.x - page.box.left) / page.box.width, picture.y / page.box.height
    return (
        not (_SIDE_MARGIN < x < 1 - _SIDE_MARGIN and _END_MARGIN < y < 1 - _END_MARGIN)
        or picture.area > MOST * page.box.area
    )


def take_thumbnails(page: MeasuredPage) -> Iterator[Figure]:
    """Type too small to read shows a card or a page, with any picture that it lies on or by."""
    smallest = min(_THUMBNAIL_TYPE * page.em, _SMALLEST_PRINT)
    tiny = [] if page.scanned else [p for p in page.phrases if p.size < smallest]
    if not tiny:
        return
    small = [p for p in page.pictures if p.area < _LARGEST_THUMBNAIL * page.box.area]
    under = [p for p in small if any(p.is_near(t, 0) for t in tiny) and not _is_ground(p, page)]
    for group in clusters([*tiny, *under], _SAME_THUMBNAIL * page.em):
        words = [item for item in group if isinstance(item, TextLine)]
        if len(words) >= _FEWEST_TINY:
            box = around(group)
            words += [
                p
                for p in page.phrases
                if box.holds(p) and p not in words and p.size < CAPTION_TYPE * page.em
            ]
            page.take(words)
            page.pictures = [picture for picture in page.pictures if picture not in group]
            lines = [line for stack in page.stacks(words) for line in lines_of(stack)]
            yield Figure(*edges([box]), page.place(box), lines)


def take_figures(page: MeasuredPage) -> Iterator[Figure]:
    pictures = _pictures(page)
    if not pictures:
        return
    diagrams = list(_diagrams(pictures, page))
    text = _running_text(page)
    labels: dict[Rect, list[TextLine]] = {}
    for group in clusters([*pictures, *diagrams], _SAME_FIGURE * page.em):
        inside = [p for p in page.phrases if any(g.holds(p) for g in group)]
        if not (any(g in diagrams for g in group) or _is_card(inside, around(group), page)):
            inside = [phrase for phrase in inside if phrase not in text]
        page.take(inside)
        labels[around(group)] = inside
    for box, found in labels.items():
        found += _take_caption(box, page) or _take_name_beside(box, page)
    for stack in page.stacks(page.phrases):
        label = around(stack)
        box = min(labels, key=lambda box: (box.distance(label), abs(box.x - label.x)))
        if _is_label(stack, box, page):
            page.take(stack)
            labels[box] += stack
    for picture, found in labels.items():
        box = around([picture, *found])
        lines = [line for stack in page.stacks(found) for line in lines_of(stack)]
        yield Figure(*edges([box]), page.place(box), lines)


def _pictures(page: MeasuredPage) -> list[Rect]:
    """Images and art, each with its frame or its tint, and counters drawn as plain squares."""
    boxes, pictures = boxes_of(page), []
    for picture in page.pictures:
        breadth, length = sorted([picture.width, picture.height])
        if breadth < _SMALLEST_FIGURE * page.em or length > _THINNEST * breadth:
            continue
        if _is_ground(picture, page):
            page.shades.append(picture)
        else:
            pictures.append(picture)
    return pictures + [box for box in boxes if _is_drawing(box, pictures, page)]


def _diagrams(pictures: list[Rect], page: MeasuredPage) -> Iterator[Rect]:
    """The box round pictures and the short labels that lines lead to."""
    short = (p for p in page.phrases if len(p.tokens) <= _LONGEST_LABEL and p.size < page.em)
    callouts = [
        around([phrase, rule])
        for phrase in short
        for rule in page.across
        if phrase.top < rule.y < phrase.bottom and 0 < -rule.shared_width(phrase) < phrase.size
        if any(rule.is_near(picture, _LEADER_REACH * page.em) for picture in pictures)
    ]
    for group in clusters([*pictures, *callouts], _LEADER_REACH * page.em) if callouts else ():
        box = around(group)
        has_text = any(len(p.tokens) > _LONGEST_LABEL and box.holds(p) for p in page.phrases)
        if sum(item in callouts for item in group) > 1 and not has_text:
            yield box


def _is_card(inside: list[TextLine], picture: Rect, page: MeasuredPage) -> bool:
    """Whether OCR read these words in a small picture on a typeset page, and few are prose."""
    if page.source.info.read_by != "both" or picture.area > _LARGEST_THUMBNAIL * page.box.area:
        return False
    words = sum(len(phrase.tokens) for phrase in inside)
    prose = sum(len(p.tokens) for p in inside if len(p.tokens) > _LONGEST_LABEL)
    return all(phrase.is_scanned for phrase in inside) and prose < _PASTED_PROSE * words


def _is_drawing(box: Rect, pictures: list[Rect], page: MeasuredPage) -> bool:
    inside, _ = parted(page.phrases, box)
    if any(_is_body(phrase, page) and len(phrase.text) > _LONGEST_VALUE for phrase in inside):
        return False
    if any(box.holds(picture) and box.area < _FRAME_ROOM * picture.area for picture in pictures):
        return True
    breadth, length = sorted([box.width / page.em, box.height / page.em])
    if breadth < _SMALLEST_FIGURE or length > min(_LARGEST_COUNTER, _SQUARE * breadth):
        return False
    has_values = any(character.isdigit() for phrase in inside for character in phrase.text)
    has_symbol = any(box.holds(mark) for mark in page.pictures)
    return has_symbol or (has_values and len(lines_of(inside)) > 1)


def _is_body(phrase: TextLine, page: MeasuredPage) -> bool:
    if phrase.size < CAPTION_TYPE * page.em:
        return False
    numbered = text_cues.is_label(phrase.tokens[0].text) and len(phrase.tokens) > 1
    is_heading = phrase.size > DISPLAY_TYPE * page.em and len(phrase.text) > _LONGEST_SIGN
    return len(phrase.tokens) > _LONGEST_NAME or numbered or is_heading


def _running_text(page: MeasuredPage) -> set[TextLine]:
    """With its short lines, which may stray over a picture's blank corner."""
    text: set[TextLine] = set()
    for stack in page.stacks(page.phrases):
        body = [phrase for phrase in stack if _is_body(phrase, page)]
        sizes = {phrase.size for phrase in body if len(phrase.tokens) > _LONGEST_NAME}
        text.update(body, (p for p in stack if p.size in sizes and not p.text.isupper()))
    numbers = (p for p in page.phrases if text_cues.is_dotted_number(p.text))
    hanging = [
        number
        for number in numbers
        if any(level(number, p) and 0 < p.left - number.right < _HANG * p.size for p in text)
    ]
    return text.union(hanging)


def _is_ground(picture: Rect, page: MeasuredPage) -> bool:
    """Whether the picture only lies behind the text, as a texture or a banner does."""
    inside, _ = parted(page.phrases, picture)
    body = [phrase for phrase in inside if _is_body(phrase, page)]
    if picture.area > NEARLY_ALL * page.box.area:
        return len(body) > 2
    is_covered = bool(body) and sum(phrase.area for phrase in inside) > _COVERED * picture.area
    return is_covered and not _is_card(inside, picture, page)


def _take_caption(box: Rect, page: MeasuredPage) -> list[TextLine]:
    """A few lines hard under a picture and no wider, in a type that is not the text's."""
    below = (p for p in page.phrases if p.y > box.bottom and p.shared_width(box) > 0)
    taken: list[TextLine] = []
    bottom, reach = box.bottom, _LEADER_REACH * page.em
    for phrase in sorted(below, key=lambda phrase: phrase.y):
        if phrase.top - bottom > reach or (taken and _type(phrase) != _type(taken[0])):
            break
        if (
            phrase.left < box.left - WIDE_GAP * page.em
            or phrase.right > box.right + WIDE_GAP * page.em
        ):
            return []
        taken.append(phrase)
        bottom, reach = phrase.bottom, LINE_REACH * page.em
    lines = lines_of(taken)
    if not lines or len(lines) != len(taken) or text_cues.is_label(lines[0].tokens[0].text):
        return []
    size, italic = _type(lines[0])
    longest = (
        _LONGEST_CAPTION
        if size < SMALL_TYPE * page.em
        else 2
        if italic and size < SAME_TYPE * page.em
        else 0
    )
    if len(lines) > longest or text_cues.opens_lower(lines[0].text):
        return []
    page.take(taken)
    return taken


def _take_name_beside(box: Rect, page: MeasuredPage) -> list[TextLine]:
    """A key sets a short name hard by each counter, and no other text on that side of it."""
    if max(box.width, box.height) > _LARGEST_COUNTER * page.em:
        return []
    abreast = [phrase for phrase in page.phrases if phrase.shared_height(box) > 0]
    close = [p for p in abreast if 0 <= -p.shared_width(box) < _NAME_GAP * page.em]
    if not close or len(close) > _MOST_NAME_LINES or around(close).shared_width(box) > 0:
        return []
    name = around(close)
    # Text that flows round a picture goes on over or under these lines, from the same edge.
    flows = any(
        min(abs(p.left - name.left), abs(p.right - name.right)) < EXACT * page.em
        and p.is_near(name, LINE_REACH * page.em)
        for p in page.phrases
        if p not in close
    )
    is_name = all(
        len(p.tokens) <= _LONGEST_NAME
        and p.size < SAME_TYPE * page.em
        and box.top < p.y < box.bottom
        and not (p.bold or p.text[-1] in ".,:;" or text_cues.is_label(p.tokens[0].text))
        for p in close
    )
    if flows or not is_name or text_cues.opens_lower(min(close, key=lambda p: p.y).text):
        return []
    page.take(close)
    return close


def _type(phrase: TextLine) -> tuple[float, bool]:
    return phrase.size, phrase.italic


def _is_label(stack: list[TextLine], box: Rect, page: MeasuredPage) -> bool:
    """Short phrases that stand by a picture, apart from the text: in small type, or under it."""
    label, size = around(stack), max(phrase.size for phrase in stack)
    if len(stack) > _MOST_LABEL_LINES or not label.is_near(box, _LEADER_REACH * page.em):
        return False
    for phrase in stack:
        count = len(phrase.tokens)
        if count > _LONGEST_LABEL or (count > 1 and text_cues.is_label(phrase.tokens[0].text)):
            return False
    if not any(map(str.isalpha, "".join(phrase.text for phrase in stack))):
        return (
            len(stack) == 1
            and size < DISPLAY_TYPE * page.em
            and not text_cues.is_label(stack[0].text)
        )
    under = label.top > box.bottom - 1 and abs(label.x - box.x) < _OFF_CENTRE * size
    fits = box.width < _LARGEST_COUNTER * page.em and label.width < _NAME_WIDTH * box.width
    return size < _UNDER_TEXT * page.em or (under and fits and size < SAME_TYPE * page.em)
