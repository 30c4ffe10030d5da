"""The reading order of a player aid: band by band down the page, and each band from the left."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine, around, clusters
from rulebinder.layout.parts import Chart, Panel

_FEWEST_CHARTS = 3  # fewer are read with the page's columns
_MOST_TEXT = 0.5  # of the page's words, outside its charts and panels
_HEADING_REACH = 0.8  # ems of white between a line and the thing under it that it goes with


def aid_parts(items: Sequence[Rect], page: MeasuredPage) -> list[list[Rect]]:
    """The items in groups that are read one after another. Other pages are one group."""
    charts = sum(isinstance(item, Chart | Panel) for item in items)
    words = sum(len(item.tokens) for item in items if isinstance(item, TextLine))
    if not page.is_aid or charts < _FEWEST_CHARTS or words > _MOST_TEXT * len(page.source.words):
        return [list(items)]
    return list(_cut(list(items), page.em))


def _cut(items: list[Rect], em: float) -> Iterator[list[Rect]]:
    bands = [_side_by_side(band) for band in _bands(items, em)]
    for is_whole, run in groupby(bands, lambda parts: len(parts) == 1):
        parts = [part for band in run for part in band]
        if is_whole:
            yield [item for part in parts for item in part]
        else:
            yield from (group for part in parts for group in _cut(part, em))


def _bands(items: list[Rect], em: float) -> Iterator[list[Rect]]:
    band: list[Rect] = []
    bottom = -inf
    for item in sorted(items, key=lambda item: item.top):
        if band and item.top > bottom:
            yield band
            band = []
        band.append(item)
        bottom = max(bottom, item.bottom + _HEADING_REACH * em * isinstance(item, TextLine))
    yield band


def _side_by_side(band: list[Rect]) -> list[list[Rect]]:
    """Neighbouring text stays together, because it may be the columns of a chart not yet found."""
    strips = sorted(clusters(band, inf, across=0.0), key=lambda strip: around(strip).left)
    parts: list[list[Rect]] = []
    for is_text, run in groupby(strips, lambda s: all(isinstance(i, TextLine) for i in s)):
        own = list(run)
        parts += [[item for strip in own for item in strip]] if is_text else own
    return parts
