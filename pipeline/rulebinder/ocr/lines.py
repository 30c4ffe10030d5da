"""All the lines of a page, as the embedded engine reads them."""

from dataclasses import dataclass, replace

import numpy as np

from rulebinder.ocr.detect import Track, find_tracks, restore_unusual_type
from rulebinder.ocr.pixels import Pixels, Rect, window
from rulebinder.ocr.prepare import Scan, prepare
from rulebinder.ocr.recognise import QUICK, Lens, Line, read_strip
from rulebinder.ocr.rules import lift_rules
from rulebinder.ocr.sheet import Sheet
from rulebinder.ocr.strips import Strip, complete_tracks, cut_strip

_SHOW_THROUGH = 0.45  # of the page's usual contrast


@dataclass(slots=True)
class Survey:
    """A page before its lines are read."""

    scan: Scan
    turn: int
    ink: Pixels
    rules: list[Rect]
    strips: list[Strip]
    sideways: list[Rect]


@dataclass(frozen=True, slots=True)
class SidewaysLine:
    line: Line  # its columns run along `rect`, in the direction of the text
    rect: Rect
    angle: int  # 90 reads upwards, 270 downwards


def survey_upright(sheet: Sheet) -> Survey:
    """The survey of the sheet, turned so that most of its text reads from left to right."""
    found = survey(sheet, 0)
    across = sum(strip.ink.shape[1] for strip in found.strips if strip.track.sure)
    if sum(bottom - top for _, top, _, bottom in found.sideways) > max(
        1.5 * across, 30 * found.scan.letter
    ):
        found = survey(sheet, 90)
    return survey(sheet, found.turn + 180) if _is_upside_down(found.strips) else found


def survey(sheet: Sheet, turn: int, skew: float | None = None) -> Survey:
    scan = prepare(sheet, turn, skew)
    tracks, sideways = find_tracks(scan)
    restore_unusual_type(scan, tracks)
    ink = scan.ink()
    rules = lift_rules(scan, ink, tracks)
    level_ink = ink.copy()
    for rect in sideways:
        level_ink[window(rect, 0.6 * (rect[2] - rect[0]))] = False
    cut = (cut_strip(scan, track) for track in complete_tracks(scan, level_ink, tracks, rules))
    return Survey(scan, turn, ink, rules, [strip for strip in cut if strip], sideways)


def read_lines(strips: list[Strip], lens: Lens) -> list[Line]:
    """The strips that hold text, each tied to the line that carries on below it."""
    contrasts = [strip.contrast for strip in strips if strip.track.sure]
    faint = _SHOW_THROUGH * float(np.median(contrasts or [1.0]))
    lines = [Line(strip, read_strip(strip, lens)) for strip in strips]
    return _in_order([line for line in lines if _is_text(line, line.strip.contrast < faint)])


def read_sideways(scan: Scan, rect: Rect, lens: Lens) -> SidewaysLine | None:
    """The line in an upright box, read in whichever direction makes more sense."""
    core = rect[2] - rect[0]
    rows, _ = window(rect, core)
    _, columns = window(rect, 3 * core)
    patch = scan.flat[rows, columns]
    middle = (rect[0] + rect[2]) / 2 - columns.start
    tried = []
    for angle, y in ((90, middle), (270, patch.shape[1] - middle)):
        turned = replace(scan, flat=np.ascontiguousarray(np.rot90(patch, -angle // 90)))
        if strip := cut_strip(turned, Track(0, len(patch) - 1, core, (y,))):
            box = rect[0] - core // 2, rows.start, rect[2] + core // 2, rows.start + len(patch)
            tried.append(SidewaysLine(Line(strip, read_strip(strip, lens)), box, angle))
    best = max(tried, key=lambda found: found.line.confidence, default=None)
    return best if best and best.line.confidence > 0.6 and len(best.line.text) > 1 else None


def _is_upside_down(strips: list[Strip]) -> bool:
    def sureness(sample: list[Strip]) -> float:
        lines = [
            Line(strip, read_strip(strip, QUICK, 0, round(14 * strip.tall))) for strip in sample
        ]
        return sum(line.confidence for line in lines) / len(lines)

    longest = sorted(strips, key=lambda strip: -strip.ink.shape[1] / strip.tall)[:5]
    if not longest or (as_it_is := sureness(longest)) > 0.85:
        return False
    turned = [replace(s, image=s.image[::-1, ::-1], ink=s.ink[::-1, ::-1]) for s in longest]
    return sureness(turned) > as_it_is + 0.2


def _is_text(line: Line, faint: bool) -> bool:
    """Specks, parts of pictures and the other side of the paper also give readings."""
    text, confidence = line.text, line.confidence
    letters = sum(map(str.isalnum, text))
    if faint:
        return letters >= 3 and confidence > 0.85
    if not line.strip.track.sure:
        return confidence > 0.8 and (letters > 0 or text in ("-", "–", "—", "•", "*", "+"))
    return bool(text) and confidence > (0.1 if letters > 5 else 0.45)


def _in_order(lines: list[Line]) -> list[Line]:
    """Paragraph by paragraph from the top. Columns are for layout to find."""
    lines = sorted(lines, key=lambda line: (line.strip.track.middle, line.strip.track.left))
    middles = [line.strip.track.middle for line in lines]
    for i, line in enumerate(lines):
        track, tall = line.strip.track, line.strip.tall
        for j in range(i + 1, len(lines)):
            other, drop = lines[j], middles[j] - middles[i]
            if drop > 2.6 * tall:
                break
            overlaps = other.strip.track.left < track.right and track.left < other.strip.track.right
            if drop > tall and overlaps and other.above is None:
                line.below, other.above = other, line
                break
    ordered = []
    for first in lines:
        following = None if first.above else first
        while following:
            ordered.append(following)
            following = following.below
    return ordered
