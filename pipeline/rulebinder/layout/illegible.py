"""A chart or a passage that OCR mostly failed to read is of more use as a picture."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine, around, edges, lines_of
from rulebinder.layout.parts import Chart, Figure, Part, Prose
from rulebinder.model.word import UNREADABLE

_FEWEST_MARKS = 3  # words; one or two unread words stay in their sentence
_FARTHEST = 3.0  # ems between the parts of one picture


def with_illegible_pictured(parts: Iterable[Part], page: MeasuredPage) -> Iterator[Part]:
    for illegible, run in groupby(parts, _is_illegible):
        if not illegible:
            yield from run
            continue
        for group in _close_groups(run, _FARTHEST * page.em):
            lines = [line for part in group for line in _lines(part)]
            if sum(len(line.tokens) for line in lines) < _FEWEST_MARKS:
                yield from group
                continue
            box, em = around(lines), page.em
            crop = Rect(box.left - em, box.top - em, box.right + em, box.bottom + em)
            yield Figure(*edges([box]), page.place(crop), lines_of(lines))


def _close_groups(parts: Iterable[Part], reach: float) -> list[list[Part]]:
    groups: list[list[Part]] = []
    for part in parts:
        if groups and around(_lines(part)).is_near(around(_lines(groups[-1][-1])), reach):
            groups[-1].append(part)
        else:
            groups.append([part])
    return groups


def _lines(part: Part) -> list[TextLine]:
    if isinstance(part, Chart):
        return [*part.lines, *part.repeats]
    return part.lines if isinstance(part, Prose) else []


def _is_illegible(part: Part) -> bool:
    words = [word for line in _lines(part) for word in line.words]
    return 2 * sum(word.text == UNREADABLE for word in words) > len(words)
