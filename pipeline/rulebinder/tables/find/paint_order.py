"""Charts that stand side by side, told apart by the order in which a PDF paints their words.

Programs paint a chart row by row, and finish it before they start on the next. A jump back up the
page, to a place beside the rows just painted, therefore starts another chart or passage.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine, around
from rulebinder.tables.cell_kinds import is_fragment, kind_of

_FEWEST_RETURNS = 2  # to the start of a new row; a cell that wraps makes none
_FEWEST_WORDS = 10  # of a passage; a label beside several rows has fewer
_FAR_JUMP = 4.0  # ems upwards; the next cell of a row or a heading starts nearer


class PhraseGroup(NamedTuple):
    phrases: list[TextLine]
    is_single: bool  # nothing in it stands side by side


def painted_groups(page: MeasuredPage) -> list[PhraseGroup]:
    """The page's phrases, cut wherever painting goes on to a chart or passage beside the last."""
    phrases = page.phrases
    upright = [phrase for phrase in phrases if not phrase.angle]
    stream = sorted(upright, key=lambda phrase: phrase.order)
    cuts = [0]
    for index in () if page.scanned else range(1, len(stream)):
        is_jump = stream[index].bottom < stream[index - 1].top
        if is_jump and _starts_another(stream[cuts[-1] : index], stream[index:], page):
            cuts.append(index)
    if len(cuts) == 1:
        return [PhraseGroup(list(phrases), is_single=False)]
    groups: list[PhraseGroup] = []
    strays = [[phrase] for phrase in phrases if phrase.angle]
    for start, end in pairwise([*cuts, len(stream)]):
        first, *later = _cut_at_far_jumps(stream[start:end])
        rest = [phrase for part in later if _is_whole(part) for phrase in part]
        groups.append(PhraseGroup(first + rest, is_single=not rest))
        strays += [part for part in later if not _is_whole(part)]
    # A label, or a cell that was corrected, may be painted long after its chart.
    for part in strays:
        box = around(part)
        min(groups, key=lambda group: min(map(box.distance, group.phrases))).phrases.extend(part)
    return groups


def _starts_another(before: list[TextLine], after: list[TextLine], page: MeasuredPage) -> bool:
    passed = list(takewhile(lambda phrase: phrase.bottom > after[0].top, reversed(before)))[::-1]
    box = around(passed)
    is_right = after[0].x > box.x
    ahead = list(takewhile(lambda p: p.shared_width(box) < 0 and (p.x > box.x) == is_right, after))
    if not (_is_whole(passed) and _is_whole(ahead) and (_has_rows(passed) or _has_rows(ahead))):
        return False
    return not _are_ruled_together(box, around(ahead), page)


def _has_rows(stream: Sequence[TextLine]) -> bool:
    returns = sum(
        second.right < first.left and second.y > first.y and not is_fragment(second)
        for first, second in pairwise(stream)
        if kind_of(second) != "prose"
    )
    return returns >= _FEWEST_RETURNS


def _is_whole(stream: Sequence[TextLine]) -> bool:
    """Whether it is a chart or a passage, and not a label or one column of short cells."""
    words = sum(len(phrase.tokens) for phrase in stream if len(phrase.tokens) > 2)
    return words >= _FEWEST_WORDS or _has_rows(stream)


def _are_ruled_together(first: Rect, second: Rect, page: MeasuredPage) -> bool:
    left, right = sorted([first, second], key=lambda box: box.x)
    top, bottom = max(left.top, right.top), min(left.bottom, right.bottom)
    return any(
        top < rule.y < bottom and rule.left < left.x and rule.right > right.x
        for rule in [*page.across, *page.fills.seams]
    )


def _cut_at_far_jumps(stream: list[TextLine]) -> Iterator[list[TextLine]]:
    start = 0
    for index, (first, second) in enumerate(pairwise(stream), 1):
        if first.y - second.y > _FAR_JUMP * first.size:
            yield stream[start:index]
            start = index
    yield stream[start:]
