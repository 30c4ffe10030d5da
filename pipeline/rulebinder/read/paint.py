"""The rules and flat colours in a picture of a page, for pages that do not list them."""

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from rulebinder.model.page import Fill
from rulebinder.model.place import Box

Pixels = NDArray[Any]

_EDGE = 14  # levels of 255 between neighbouring pixels; a shadow changes more slowly
_FAINTEST_RULE = 24  # levels darker than its ground
_MOST_FILLS = 600  # more are a photograph's patches
_MIN_FILL_HEIGHT = 0.3  # line heights; a lower area is a rule or an edge
_COLOUR_SAMPLES = 500  # pixels; enough for an area's median colour


def fills_in(ground: Pixels, line: float) -> list[Fill]:
    """The areas of one colour, largest first. `line` is a line of type's height in pixels."""
    height, width = ground.shape[:2]
    _, labels, stats, _ = cv2.connectedComponentsWithStats(
        (~_edges(ground)).view(np.uint8), connectivity=4
    )
    large = [
        n
        for n, (_, _, w, h, _) in enumerate(stats)
        if n and w > line and h > _MIN_FILL_HEIGHT * line
    ]
    large.sort(key=lambda label: -stats[label, 2] * stats[label, 3])
    fills = []
    for label in large[:_MOST_FILLS]:
        x, y, w, h, _ = stats[label].tolist()
        own = labels[y : y + h, x : x + w] == label
        sample = ground[y : y + h, x : x + w][own]
        red, green, blue = (
            np.median(sample[:: len(sample) // _COLOUR_SAMPLES + 1], axis=0).astype(int).tolist()
        )
        for left, top, right, bottom in _slabs(own, line):
            # An area ends in the middle of the edge round it.
            across = (x + left - 1) / width, (x + right + 1) / width
            down = (y + top - 1) / height, (y + bottom + 1) / height
            fills.append(Fill((across[0], down[0], across[1], down[1]), (red, green, blue)))
    return fills


def _slabs(area: Pixels, step: float) -> Iterator[tuple[int, int, int, int]]:
    """An area as rectangles one above another, cut wherever a side moves by a step."""
    lefts = area.argmax(axis=1)
    rights = area.shape[1] - area[:, ::-1].argmax(axis=1)
    moves = np.maximum(np.abs(np.diff(lefts)), np.abs(np.diff(rights))) > step
    top = 0
    for bottom in [*(np.flatnonzero(moves) + 1).tolist(), len(area)]:
        if bottom - top > _MIN_FILL_HEIGHT * step:
            yield int(np.median(lefts[top:bottom])), top, int(np.median(rights[top:bottom])), bottom
        top = bottom


def rules_in(picture: Pixels, thickest: int, shortest: int) -> list[Box]:
    """The dark level and upright lines of a picture that has no type in it."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    height, width = grey.shape
    rules = []
    for across, along in (((thickest + 1, 1), (1, shortest)), ((1, thickest + 1), (shortest, 1))):
        thin = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones(across, np.uint8))
        dark = (thin > _FAINTEST_RULE).view(np.uint8)
        long = cv2.morphologyEx(dark, cv2.MORPH_OPEN, np.ones(along, np.uint8))
        for x, y, w, h, _ in cv2.connectedComponentsWithStats(long)[2][1:].tolist():
            if min(w, h) <= thickest:
                rules.append((x / width, y / height, (x + w) / width, (y + h) / height))
    return rules


def without_rules(picture: Pixels, thickest: int) -> Pixels:
    return cv2.morphologyEx(picture, cv2.MORPH_CLOSE, np.ones((thickest + 1,) * 2, np.uint8))


def detail_in(picture: Pixels, shortest: int) -> Pixels:
    """The edges that are neither level nor upright, as those of a drawing or a photograph."""
    edges = _edges(picture).view(np.uint8)
    level, upright = (
        cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        for shape in ((1, shortest), (shortest, 1))
    )
    detail: Pixels = edges > np.maximum(level, upright)
    return detail


def _edges(picture: Pixels) -> Pixels:
    change = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    edges: Pixels = np.maximum(np.maximum(change[..., 0], change[..., 1]), change[..., 2]) > _EDGE
    return edges
