"""What ends a gutter although no text crosses it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rulebinder.geometry.shapes import Rect, TextLine, around
from rulebinder.geometry.text_cues import opens_lower
from rulebinder.geometry.typography import EXACT, HEADING_TYPE, LINE_WHITE, SHORT_PHRASE
from rulebinder.layout.gutters import Channel, Row
from rulebinder.text.sentences import ends_clause

_OFF_CENTRE = 0.7  # ems from the middle of the text, whose right edge may be ragged
_UNEVEN_ENDS = 6  # ems by which balanced columns may differ in length


def cut_by_barriers(
    channel: Channel, table: Sequence[Row], barriers: Sequence[Rect], em: float
) -> Iterator[Channel]:
    """The stretches between the rules and the edges of tints that span the channel."""
    cuts = {
        bisect_left(table, barrier.y, key=lambda row: row[0].y)
        for barrier in barriers
        if barrier.left < channel.left - em and barrier.right > channel.right + em
    }
    inner = sorted(cut for cut in cuts if channel.first < cut < channel.end)
    inner = [cut for cut in inner if not _is_mid_sentence(table[cut - 1], table[cut])]
    for first, end in pairwise([channel.first, *inner, channel.end]):
        if end - first > 1:
            yield replace(channel, first=first, end=end)


def _is_mid_sentence(above: Row, below: Row) -> bool:
    """On a scan a tint may seem to reach into the text, and a crease may pass for a rule."""
    uppers, lowers = ([i for i in row if isinstance(i, TextLine)] for row in (above, below))
    return any(
        min(len(upper.tokens), len(lower.tokens)) > SHORT_PHRASE
        and abs(upper.left - lower.left) < upper.size
        and lower.top - upper.bottom < LINE_WHITE * upper.size
        and opens_lower(lower.text)
        and not ends_clause(upper.text)
        for upper in uppers
        for lower in lowers
    )


def heading_barriers(table: Sequence[Row], figures: Sequence[Rect], em: float) -> Iterator[Rect]:
    """A line above and below each heading that spans the columns but is too short to show it."""
    items = [item for row in table for item in row]
    box = around(items)
    for index, row in enumerate(table[:-1]):
        if not all(isinstance(item, TextLine) and item.size > HEADING_TYPE * em for item in row):
            continue
        heading = around(row)
        if any(second.left - first.right > 2 * em for first, second in pairwise(row)):
            continue
        others = (item for item in [*items, *figures] if item not in row)
        if any(item.shared_height(heading) > -EXACT * em for item in others):
            continue
        centred = abs(heading.x - box.x) < _OFF_CENTRE * em
        if centred or (heading.left < box.left + em and _parts_columns(index, table, box, em)):
            yield from (Rect(box.left, y, box.right, y) for y in (heading.top, heading.bottom))


def _parts_columns(index: int, table: Sequence[Row], box: Rect, em: float) -> bool:
    """Whether the columns stop about level above this row and start again level below it."""
    before = [item for row in table[:index] for item in row]
    after = [item for row in table[index + 1 :] for item in row]
    ends = [item.bottom for item in before if item.left > box.x]
    start = min((item for item in after if item.left > box.x), key=lambda i: i.top, default=None)
    if not (ends and start) or start.height > HEADING_TYPE * em:
        return False
    return (
        around(before).bottom - max(ends) < _UNEVEN_ENDS * em
        and start.top - around(after).top < LINE_WHITE * em
    )
