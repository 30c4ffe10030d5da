"""The colours that lie under a page's words, and the seams where one meets another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import mode

from rulebinder.geometry.shapes import Rect
from rulebinder.model.page import Page

Rgb = tuple[int, int, int]

PAPER: Rgb = (255, 255, 255)
_STRIP = 24  # points of height that share one list of fills
_BESIDE = 2.0  # points from an edge at which the colours on its two sides are compared
_BAND = 0.85  # of a box's width; a scanned tint is measured a little short
_SAMPLES = 9  # points across a chart, so that no one column decides
_FAINTEST_SEAM = 8  # levels of 255


class Fills:
    """Nothing is worked out until a chart asks, so a page of prose costs nothing."""

    def __init__(self, page: Page) -> None:
        self._page = page

    @cached_property
    def _painted(self) -> Sequence[tuple[Rect, Rgb]]:
        width, height = self._page.info.width, self._page.info.height
        boxes = ((fill.box, fill.rgb) for fill in self._page.fills)
        return [
            (Rect(left * width, top * height, right * width, bottom * height), rgb)
            for (left, top, right, bottom), rgb in boxes
        ]

    @cached_property
    def _strips(self) -> dict[int, list[tuple[Rect, Rgb]]]:
        strips = defaultdict(list)
        for rect, rgb in reversed(self._painted):
            top, bottom = max(rect.top, 0), min(rect.bottom, self._page.info.height)
            for strip in range(int(top // _STRIP), int(bottom // _STRIP) + 1):
                strips[strip].append((rect, rgb))
        return strips

    def under(self, x: float, y: float) -> Rgb:
        for rect, rgb in self._strips.get(int(y // _STRIP), ()):
            if rect.left <= x <= rect.right and rect.top <= y <= rect.bottom:
                return rgb
        return PAPER

    @cached_property
    def paper(self) -> Rgb:
        """The colour of the page's margins."""
        return self.along(_STRIP / 2, Rect(0, 0, self._page.info.width, 0))

    @property
    def tints(self) -> list[Rect]:
        return [rect for rect, rgb in self._painted if differ(rgb, self.paper)]

    def is_banded(self, box: Rect) -> bool:
        """Whether a band of one colour runs across the box, and it has no small patches."""
        inside = [tint for tint in self.tints if box.holds(tint)]
        wide = sum(tint.area for tint in inside if tint.width > _BAND * box.width)
        small = sum(tint.area for tint in inside if tint.width < (1 - _BAND) * box.width)
        return wide > 0 and small < (1 - _BAND) * wide

    def along(self, y: float, span: Rect) -> Rgb:
        """The commonest colour at this height. On a scan, white lettering leaves holes in a bar."""
        xs = (span.left + span.width * (nth + 0.5) / _SAMPLES for nth in range(_SAMPLES))
        return mode(self.under(x, y) for x in xs)

    @cached_property
    def seams(self) -> list[Rect]:
        """Level edges that show. Programs paint one band in many parts, whose joins do not."""
        return list(self._seams())

    def _seams(self) -> Iterator[Rect]:
        for rect, rgb in self._painted:
            xs = [rect.left + share * rect.width for share in (0.2, 0.5, 0.8)]
            for y, inwards in ((rect.top, _BESIDE), (rect.bottom, -_BESIDE)):
                sides = ((self.under(x, y + inwards), self.under(x, y - inwards)) for x in xs)
                if sum(inner == rgb and differ(inner, outer) for inner, outer in sides) > 1:
                    yield Rect(rect.left, y, rect.right, y)


def differ(first: Rgb, second: Rgb, least: int = _FAINTEST_SEAM) -> bool:
    return any(abs(one - other) >= least for one, other in zip(first, second, strict=True))
