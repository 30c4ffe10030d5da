"""Where something stands in its source."""

from collections.abc import Iterable
from dataclasses import replace

from rulebinder.model.unchanging import unchanging

# Left, top, right, bottom, as fractions of the upright page from its top left.
Box = tuple[float, float, float, float]
_LONGEST_RISE = 3  # line heights; a word farther above the last opens another column


@unchanging
class Place:
    """A box on a page, or a range of code points in the decoded source."""

    file: str
    page: int | None = None
    box: Box | None = None
    start: int | None = None
    end: int | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """Every word has one, and a slotted class's own pickling is several times slower."""
        return Place, (self.file, self.page, self.box, self.start, self.end)


def enclosing(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def merge_places(places: Iterable[Place]) -> list[Place]:
    """Places in reading order, merged to one for each range of text or column of a page."""
    merged: list[Place] = []
    previous: Place | None = None
    for place in places:
        if previous and _continues(previous, place):
            merged[-1] = _joined(merged[-1], place)
        else:
            merged.append(place)
        previous = place
    return [_rounded(place) for place in merged]


def _continues(previous: Place, place: Place) -> bool:
    if (previous.file, previous.page) != (place.file, place.page):
        return False
    if previous.box and place.box:
        line_height = max(previous.box[3] - previous.box[1], place.box[3] - place.box[1])
        return previous.box[1] - place.box[1] < _LONGEST_RISE * line_height
    return True


def _joined(first: Place, second: Place) -> Place:
    if first.box and second.box:
        return replace(first, box=enclosing([first.box, second.box]))
    if first.start is None or first.end is None or second.start is None or second.end is None:
        return first
    start, end = min(first.start, second.start), max(first.end, second.end)
    return Place(first.file, first.page, first.box, start, end)


def _rounded(place: Place) -> Place:
    if place.box is None:
        return place
    left, top, right, bottom = (round(min(1.0, max(0.0, float(v))), 4) for v in place.box)
    return replace(place, box=(left, top, right, bottom))
