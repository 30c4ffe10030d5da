"""The frames that cut a page into panels. No chart reaches from one into another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, around, clusters
from rulebinder.geometry.typography import MOST

_ROUNDEST_CORNER = 2.5  # ems; the largest radius that panels are given
_TOUCH = 4.0  # points; thick lines meet at their edges, not their middles
MOST_WALLS = 400  # more are a map or a drawing
_SHORTEST_LID = 0.4  # of a frame's width; a title may interrupt its top
_SMALLEST_OPEN = 6  # ems each way, for a frame with three sides
_OVERHANG = 4  # ems; a rule that runs on so far also tops the next frame
_SAME_WALL = 1.5  # points between the strokes of one side


@dataclass(slots=True, eq=False)
class Frame(Rect):
    shares_side: bool = False  # with the frame beside it, as the columns of a bordered page do


def find_frames(page: MeasuredPage, without: Sequence[Rect] = ()) -> list[Frame]:
    """Two upright rules that are joined at the top and the bottom, smallest first."""
    spent = set(without)
    upright = [wall for wall in page.down if wall not in spent]
    if not 1 < len(upright) <= MOST_WALLS:
        return []
    walls = sorted(
        map(around, clusters(upright, _TOUCH, across=_SAME_WALL)), key=lambda wall: wall.x
    )
    lids = [rule for rule in page.across if rule not in spent]
    frames: list[Frame] = []
    for index, left in enumerate(walls):
        found: list[Frame] = []
        starting = [lid for lid in lids if _meets(left, lid, lid.left - left.x, page.em)]
        starting = [
            lid
            for lid in starting
            if lid.right > left.x + page.em
            and (lid.left - left.x < _TOUCH or not any(_is_corner(wall, lid) for wall in walls))
        ]
        for right in walls[index + 1 :] if starting else ():
            frame = _between(left, right, starting, page.em)
            if frame and all(frame.shared_height(other) < page.em for other in found):
                found.append(frame)
        frames += found
    frames.sort(key=lambda frame: frame.area)
    # A band that is outlined, or a second line round a frame, makes no panel of its own.
    return [
        frame
        for nth, frame in enumerate(frames)
        if not any(
            outer.holds(frame) and outer.width - frame.width < page.em
            for outer in frames[nth + 1 :]
        )
    ]


def _between(left: Rect, right: Rect, lids: list[Rect], em: float) -> Frame | None:
    if right.x - left.x < em or left.shared_height(right) < em:
        return None
    joining = [
        lid
        for lid in lids
        if _meets(right, lid, right.x - lid.right, em)
        and min(lid.right, right.x) - max(lid.left, left.x) > _SHORTEST_LID * (right.x - left.x)
    ]
    are_twins = abs(left.top - right.top) + abs(left.bottom - right.bottom) < em
    if len(joining) == 1 and are_twins and min(left.height, right.x - left.x) > _SMALLEST_OPEN * em:
        return Frame(left.x, left.top, right.x, left.bottom)  # something hides its fourth side
    if len(joining) < 2:
        return None
    top, bottom = min(joining, key=lambda lid: lid.y), max(joining, key=lambda lid: lid.y)
    if bottom.y - top.y < max(em, MOST * left.shared_height(right)):
        return None
    overhangs = (lid.width > right.x - left.x + _OVERHANG * em for lid in (top, bottom))
    return Frame(left.x, top.y, right.x, bottom.y, all(overhangs))


def _meets(wall: Rect, lid: Rect, short: float, em: float) -> bool:
    """Whether the rule reaches the wall, or both stop as far short as a round corner needs."""
    beyond = max(wall.top - lid.y, lid.y - wall.bottom)
    if short < _TOUCH and beyond < _TOUCH:
        return True
    return max(short, beyond) < _ROUNDEST_CORNER * em and abs(short - beyond) < _TOUCH


def _is_corner(wall: Rect, lid: Rect) -> bool:
    return abs(lid.left - wall.x) < _TOUCH and wall.is_near(lid, _TOUCH)


def by_panel(items: Sequence[Rect], frames: Sequence[Frame]) -> Iterator[Frame | None]:
    """The innermost frame round each item."""
    return (next((frame for frame in frames if frame.holds(item)), None) for item in items)
