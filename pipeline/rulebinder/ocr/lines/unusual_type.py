"""Redraws the lines that are light on dark, or too heavy for the filter that finds strokes."""

import cv2
import numpy as np

from rulebinder.ocr.lines.detect import Track
from rulebinder.ocr.pixels import PixelBox, Pixels, brush, contains, quantile, runs, window
from rulebinder.ocr.prepare.scan import Scan, dark_strokes

_LINE_REACH = 1.6  # track cores; takes in a line's ascenders and descenders
_FILTER_REACH = 2.3  # letter heights; so far from light letters, `dark_strokes` inks their ground
_HEAVY_CORE = 2.5  # letter heights; the strokes of larger type are wider than `dark_strokes` keeps
_GROUND_REACH = 0.7  # track cores; just past the small letters
_EXTREME_SHARE = 0.04  # of a line's pixels; gives its darkest and lightest, without specks
_MAX_DARK_GROUND = 0.4  # share of the way from darkest to lightest
_SOLID = 0.92  # share of a row or column that is of one shade; one through letters has less
_SIDE_REACH = 0.3  # track cores; just past a line's ends, so that an E's bars fill no row
_MIN_WHITE_RULE = 0.3  # share of the way from darkest to lightest; a thin rule blurs to grey
_BLURRED_EDGE = 2  # pixels; between a dark bar and the paper
_LONGEST_STEM = 1.7  # track cores; from the top of a p to its foot is less
_MAX_WHITE_RULE = 0.5  # letter heights; a wider gap ends a bar


def restore_unusual_type(scan: Scan, tracks: list[Track]) -> None:
    """Makes such lines dark on white in `scan.flat`."""
    light = [_is_light_on_dark(scan, track) for track in tracks]
    plain = np.zeros(scan.flat.shape, bool)
    for track, is_light in zip(tracks, light, strict=True):
        plain[window(track.rect, track.core / 2)] |= not is_light
    bars: list[PixelBox] = []
    for track, is_light in zip(tracks, light, strict=True):
        if is_light and not any(contains(bar, track.rect) for bar in bars):
            bars += _invert(scan, track, plain)
        elif not is_light and track.core > _HEAVY_CORE * scan.letter:
            area = window(track.rect, track.core / 2)
            scan.flat[area] = dark_strokes(scan.grey[area], track.core / 2)


def _is_light_on_dark(scan: Scan, track: Track) -> bool:
    """Whether the shade that prevails around a line's letters is dark."""
    around = scan.grey[window(track.rect, _GROUND_REACH * track.core)]
    dark, light = _extremes(scan, track)
    rim = np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])
    ground = (quantile(rim, 0.5) + quantile(around[::2, ::2], 0.5)) / 2
    darkest_paper = dark + _MAX_DARK_GROUND * (light - dark)
    return ground < darkest_paper or _is_on_narrow_bar(scan, track, darkest_paper)


def _extremes(scan: Scan, track: Track) -> tuple[float, float]:
    inside = scan.grey[window(track.rect)][:, ::2]
    return quantile(inside, _EXTREME_SHARE), quantile(inside, 1 - _EXTREME_SHARE)


def _is_on_narrow_bar(scan: Scan, track: Track, darkest_paper: float) -> bool:
    """Whether the nearest rows that pass over and under the letters are both dark."""
    rows = window(track.rect, _GROUND_REACH * track.core)[0]
    columns = window(track.rect, _SIDE_REACH * track.core)[1]
    dark = (scan.grey[rows, columns] < darkest_paper).mean(axis=1)
    clear = np.flatnonzero((dark > _SOLID) | (dark < 1 - _SOLID))
    middle = track.middle - rows.start
    over, under = clear[clear < middle][-1:], clear[clear > middle][:1]
    if not (len(over) and len(under)) or under[0] - over[0] < track.core / 2:
        return False  # a dash
    return bool(min(dark[over[0]], dark[under[0]]) > _SOLID)


def _invert(scan: Scan, track: Track, plain: Pixels) -> list[PixelBox]:
    """Redraws the line's dark ground, and gives its box if it is a bar with paper on both sides.

    That paper, and a white rule between two cells, would turn into black strokes.
    """
    area = window(track.rect, max(_LINE_REACH * track.core, _FILTER_REACH * scan.letter))
    dark, light = _extremes(scan, track)
    left, top, right, bottom = track.rect
    paper = (scan.grey[area] > (dark + light) / 2).mean(axis=1) > _SOLID
    y0, y1 = _up_to_paper(paper, area[0].start, top, bottom)
    # Where the ground goes on, so may the letters of other lines.
    over, under = (
        _BLURRED_EDGE * (area[0].start < y0),
        _BLURRED_EDGE * (y1 < area[0].start + len(paper)),
    )
    is_bar = bool(over and under)
    rows = slice(max(min(y0 + over, top), 0), max(y1 - under, bottom))
    pale = scan.grey[rows] > dark + _MIN_WHITE_RULE * (light - dark)
    x0, x1 = _up_to_paper(pale[:, area[1]].mean(axis=0) > _SOLID, area[1].start, left, right)
    start, end = _ends_of_bar(pale, left, right, scan.letter) if is_bar else (x0, x1)
    if is_bar := is_bar and not plain[round(track.middle), start:end].any():
        x0, x1 = min(x0, start), max(x1, end)
    area = window((x0 - _BLURRED_EDGE, y0 - over, x1 + _BLURRED_EDGE, y1 + under))
    strokes = np.full_like(scan.flat[area], 255)
    own = dark_strokes(255 - scan.grey[rows, area[1]], max(scan.letter, track.core / 2))
    own[_white_rules(pale[:, area[1]], _LONGEST_STEM * track.core if is_bar else len(pale))] = 255
    strokes[rows.start - area[0].start :][: len(own)] = own
    np.copyto(scan.flat[area], strokes, where=is_bar | ~plain[area])
    return [(x0, y0, x1, y1)] if is_bar else []


def _ends_of_bar(pale: Pixels, left: int, right: int, letter: float) -> tuple[int, int]:
    """As far as its top and its foot are both dark. A bar lower than two letters is all ink."""
    ground = (~(pale[:1] | pale[-1:])).view(np.uint8)
    closed = cv2.morphologyEx(ground, cv2.MORPH_CLOSE, brush(_MAX_WHITE_RULE * letter, 1))
    ends = [x for run in runs(closed[0] > 0) if run[0] < right and left < run[1] for x in run]
    return min([left, *ends]), max([right, *ends])


def _white_rules(pale: Pixels, stem: float) -> Pixels:
    """Upright strokes that run through the ground, or in from its edge further than a stem."""
    rules = np.zeros_like(pale)
    rules[:] = pale.mean(axis=0) > _SOLID
    for way in (1, -1):
        unbroken = np.logical_and.accumulate(pale[::way])
        rules[::way] |= unbroken & (unbroken.sum(axis=0) > stem)
    return cv2.dilate(rules.view(np.uint8), brush(2 * _BLURRED_EDGE, 1)) > 0


def _up_to_paper(paper: Pixels, offset: int, start: int, end: int) -> tuple[int, int]:
    """The span, widened to the nearest paper on each side. `paper` starts at `offset`."""
    places = np.flatnonzero(paper) + offset
    return (
        max(places[places < start].tolist(), default=offset - 1) + 1,
        min(places[places >= end].tolist(), default=offset + len(paper)),
    )
