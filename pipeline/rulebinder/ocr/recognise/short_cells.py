"""A chart's short cells are read beside their neighbours. Alone, 11 passes for n and 0 for Q."""

from dataclasses import replace

import numpy as np

from rulebinder.ocr.lines.strips import Strip
from rulebinder.ocr.pixels import Pixels, resized
from rulebinder.ocr.recognise.decode import CLOSE, SURE, Lens, Line, Token, read_strip

# In heights of a capital.
_SHORT, _GAP, _FARTHEST = 3.5, 0.7, 25


def row_of(line: Line, lines: list[Line]) -> list[Line]:
    """The other lines that are level with it and of its size, nearest first."""
    track, tall = line.strip.track, line.strip.tall
    middle = track.middle

    def gap(other: Line) -> int:
        return max(other.strip.track.left - track.right, track.left - other.strip.track.right)

    alike = (o for o in lines if 0.7 < o.strip.tall / tall < 1.4 and 0 <= gap(o) < _FARTHEST * tall)
    return sorted((o for o in alike if abs(o.strip.track.middle - middle) < 0.6 * tall), key=gap)


def read_in_company(unsure: list[Line], lines: list[Line], lens: Lens) -> None:
    """Gives each short line the surer of its two readings, and the other as its second look."""
    sound = [line for line in lines if line.confidence > 0.9 and _width(line) < 3 * _SHORT]
    for line in unsure:
        if line.confidence > SURE or _width(line) > _SHORT:
            continue
        company = [other.strip for other in row_of(line, sound) if other is not line][:2]
        tokens = _read_between(line.strip, company[0], company[-1], lens) if company else []
        if not tokens and line.confidence < 0.5:
            tokens = read_strip(line.strip, CLOSE)
        if tokens:
            best, other = sorted((Line(line.strip, tokens), line), key=lambda x: -x.confidence)
            line.closer = other.tokens if other.confidence > 0.5 else best.tokens
            line.tokens = best.tokens


def _width(line: Line) -> float:
    return float(line.strip.ink.shape[1] / line.strip.tall)


def _read_between(strip: Strip, before: Strip, after: Strip, lens: Lens) -> list[Token]:
    height, width = strip.image.shape
    gap = np.full((height, round(_GAP * strip.tall)), 255, np.uint8)

    def fitted(other: Strip) -> Pixels:
        return resized(other.image, other.image.shape[1] * height / len(other.image), height)

    lead, tail = np.hstack([fitted(before), gap]), np.hstack([gap, fitted(after)])
    image, ink = (
        np.hstack([lead, strip.image, tail]),
        np.hstack([lead < 150, strip.ink, tail < 150]),
    )
    start = lead.shape[1]
    tokens = read_strip(replace(strip, image=image, ink=ink), lens)
    own = [token for token in tokens if token.right > start and token.left < start + width]
    if any(token.left < start or token.right > start + width for token in own):
        return []
    return [replace(token, left=token.left - start, right=token.right - start) for token in own]
