"""Pictures and diagrams with their labels, told apart from decoration."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rulebinder.layout.geometry import Line, Rect, around, clusters, edges, lines_of, parted
from rulebinder.layout.parts import Figure
from rulebinder.layout.sheet import Sheet
from rulebinder.layout.wording import is_label

_SMALLEST_FIGURE = 1.8  # ems; less is a sign in the text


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


def take_figures(sheet: Sheet) -> Iterator[Figure]:
    pictures = []
    for picture in sheet.pictures:
        breadth, length = sorted([picture.width, picture.height])
        if breadth < _SMALLEST_FIGURE * sheet.em or length > 14 * breadth:
            continue
        if _is_ground(picture, sheet):
            sheet.shades.append(picture)
        else:
            pictures.append(picture)
    for group in clusters(pictures, 0.3 * sheet.em):
        box = around(group)
        inside = [p for p in sheet.phrases if any(picture.holds(p) for picture in group)]
        labels = [phrase for phrase in inside if not _is_body(phrase, sheet)]
        sheet.take(labels)
        labels += _take_labels(box, sheet)
        box = around([box, *labels])
        yield Figure(*edges([box]), sheet.place(box), _in_order(labels, sheet))


def _is_body(phrase: Line, sheet: Sheet) -> bool:
    if phrase.size < 0.88 * sheet.em:
        return False
    numbered = is_label(phrase.tokens[0].text) and len(phrase.tokens) > 1
    is_heading = phrase.size > 1.3 * sheet.em and len(phrase.text) > 3
    return len(phrase.tokens) > 4 or numbered or is_heading


def _is_ground(picture: Rect, sheet: Sheet) -> bool:
    """Whether the picture only lies behind the text, as a texture or a banner does."""
    inside, _ = parted(sheet.phrases, picture)
    body = [phrase for phrase in inside if _is_body(phrase, sheet)]
    if picture.area > 0.8 * sheet.box.area:
        return len(body) > 2
    return bool(body) and sum(phrase.area for phrase in inside) > 0.15 * picture.area


def _take_labels(box: Rect, sheet: Sheet) -> list[Line]:
    """Short phrases that stand by a picture, apart from the text: in small type, or under it."""
    nearby = [phrase for phrase in sheet.phrases if phrase.is_near(box, 10 * sheet.em)]
    taken = []
    for group in clusters(nearby, 0.45 * sheet.em):
        label, size = around(group), max(phrase.size for phrase in group)
        if len(group) > 8 or not label.is_near(box, 1.2 * sheet.em):
            continue
        if any(
            len(p.tokens) > 5 or (len(p.tokens) > 1 and is_label(p.tokens[0].text)) for p in group
        ):
            continue
        under = label.top > box.bottom - 1 and abs(label.x - box.x) < 0.6 * size
        is_name = (
            under
            and size < 1.05 * sheet.em
            and box.width < 8 * sheet.em
            and label.width < 1.7 * box.width
        )
        if is_name or size < 0.96 * sheet.em:
            taken += group
    sheet.take(taken)
    return taken


def _in_order(labels: list[Line], sheet: Sheet) -> list[Line]:
    """Each label's lines stay together."""
    return [line for group in clusters(labels, 0.4 * sheet.em) for line in lines_of(group)]
