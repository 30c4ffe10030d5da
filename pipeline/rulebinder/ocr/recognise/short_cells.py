"""Reads a chart's short cells between their neighbours. Alone, 11 is read as n and 0 as Q."""

from dataclasses import replace

import numpy as np

from rulebinder.ocr.lines.strips import Strip
from rulebinder.ocr.pixels import Pixels, resized
from rulebinder.ocr.recognise.decode import (
    CLOSE,
    SURE,
    DecodedLine,
    DecodedWord,
    ReadMode,
    read_strip,
)

_MAX_CELL_WIDTH = 3.5  # cap heights; about four digits
_MAX_NEIGHBOUR_WIDTH = 10.5  # cap heights; a wider line is prose, and slow to read again
_GAP = 0.7  # cap heights; a clear space between a cell and its neighbour
_MAX_DISTANCE = 25  # cap heights; to another cell of the row
_MIN_SIZE_RATIO = 0.7  # of two lines' cap heights, if they are in one type
_MAX_SIZE_RATIO = 1.4  # likewise
_MAX_ROW_OFFSET = 0.6  # cap heights; lines further apart are in different rows
_SOUND = 0.9  # probability; a neighbour must be read at least this surely
_USELESS = 0.5  # probability; a less sure reading is not worth keeping
_INK = 150  # grey level; halfway, on a strip at full contrast


def row_of(line: DecodedLine, lines: list[DecodedLine]) -> list[DecodedLine]:
    """The other lines that are level with it and of its size, nearest first."""
    track, tall = line.strip.track, line.strip.cap_height
    middle = track.middle

    def gap(other: DecodedLine) -> int:
        return max(other.strip.track.left - track.right, track.left - other.strip.track.right)

    alike = (
        o
        for o in lines
        if _MIN_SIZE_RATIO < o.strip.cap_height / tall < _MAX_SIZE_RATIO
        and 0 <= gap(o) < _MAX_DISTANCE * tall
    )
    return sorted(
        (o for o in alike if abs(o.strip.track.middle - middle) < _MAX_ROW_OFFSET * tall), key=gap
    )


def reread_short_cells(unsure: list[DecodedLine], lines: list[DecodedLine], mode: ReadMode) -> None:
    """Gives each short line the surer of its two readings, and the other as its second look."""
    sound = [
        line for line in lines if line.confidence > _SOUND and _width(line) < _MAX_NEIGHBOUR_WIDTH
    ]
    for line in unsure:
        if line.confidence > SURE or _width(line) > _MAX_CELL_WIDTH:
            continue
        neighbours = [other.strip for other in row_of(line, sound) if other is not line][:2]
        tokens = (
            _read_between(line.strip, neighbours[0], neighbours[-1], mode) if neighbours else []
        )
        if not tokens and line.confidence < _USELESS:
            tokens = read_strip(line.strip, CLOSE)
        if tokens:
            best, other = sorted(
                (DecodedLine(line.strip, tokens), line), key=lambda x: -x.confidence
            )
            line.second_look = other.tokens if other.confidence > _USELESS else best.tokens
            line.tokens = best.tokens


def _width(line: DecodedLine) -> float:
    return float(line.strip.ink.shape[1] / line.strip.cap_height)


def _read_between(strip: Strip, before: Strip, after: Strip, mode: ReadMode) -> list[DecodedWord]:
    height, width = strip.image.shape
    gap = np.full((height, round(_GAP * strip.cap_height)), 255, np.uint8)

    def fitted(other: Strip) -> Pixels:
        return resized(other.image, other.image.shape[1] * height / len(other.image), height)

    lead, tail = np.hstack([fitted(before), gap]), np.hstack([gap, fitted(after)])
    image, ink = (
        np.hstack([lead, strip.image, tail]),
        np.hstack([lead < _INK, strip.ink, tail < _INK]),
    )
    start = lead.shape[1]
    tokens = read_strip(replace(strip, image=image, ink=ink), mode)
    own = [token for token in tokens if token.right > start and token.left < start + width]
    if any(token.left < start or token.right > start + width for token in own):
        return []
    return [replace(token, left=token.left - start, right=token.right - start) for token in own]
