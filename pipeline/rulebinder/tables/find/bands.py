"""Where rules or bands of colour of one width stand one under another, as a chart's rows have."""

from collections.abc import Iterator
from typing import NamedTuple

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, around, clusters

_FEWEST_LEVELS = 3  # a chart has a rule over and under its headings, and one at its foot
# In ems.
_NARROWEST = 6.0  # ems; a shorter rule is an underline
_SAME_END = 1.5  # ems; a rule and a band of one chart differ by a cell's margin
_TALLEST_ROW = 16.0  # ems; a chart may have no rule between its headings and its foot
_ONE_COLUMN = 3  # ems; a mark that is longer by so much crosses another column
_SCANNED_BREAK = 2.0  # ems; a photocopy loses parts of a hairline
_DRAWN_BREAK = 0.3  # ems between the tints of neighbouring cells


class Band(NamedTuple):
    box: Rect
    heights: list[float]


def find_bands(page: MeasuredPage) -> Iterator[Band]:
    """Each run of them, narrowest first."""
    parts = [*page.across, *page.fills.seams]
    if len(parts) < _FEWEST_LEVELS:
        return
    whole = [
        *map(
            around,
            clusters(
                parts, 1.0, across=(_SCANNED_BREAK if page.scanned else _DRAWN_BREAK) * page.em
            ),
        )
    ]
    runs: list[list[Rect]] = []
    for mark in sorted(whole, key=lambda mark: mark.y):
        if mark.width > _NARROWEST * page.em:
            if run := next((run for run in runs if _follows(run[-1], mark, page.em)), None):
                run.append(mark)
            else:
                runs.append([mark])
    bands = [Band(around(run), [m.y for m in run]) for run in runs if len(run) >= _FEWEST_LEVELS]
    whole_bands = (band for band in bands if not _is_part(band.box, whole, page.em))
    yield from sorted(whole_bands, key=lambda band: band.box.width)


def _is_part(box: Rect, ruling: list[Rect], em: float) -> bool:
    """Whether longer marks run through it, so that it is only some of a chart's columns."""
    through = (m for m in ruling if box.top < m.y < box.bottom and m.shared_width(box) > 0)
    return sum(mark.width > box.width + _ONE_COLUMN * em for mark in through) > 1


def _follows(upper: Rect, lower: Rect, em: float) -> bool:
    ends = abs(upper.left - lower.left), abs(upper.right - lower.right)
    return max(ends) < _SAME_END * em and lower.y - upper.y < _TALLEST_ROW * em
