"""All the lines of a page, as the embedded engine reads them."""

from dataclasses import dataclass, replace

import numpy as np

from rulebinder.model.word import UNREADABLE
from rulebinder.ocr.lines.detect import Track
from rulebinder.ocr.lines.ruled_cells import holds
from rulebinder.ocr.lines.strips import Strip, cut_strip
from rulebinder.ocr.pixels import Rect, inked_columns, window
from rulebinder.ocr.prepare.scan import Scan
from rulebinder.ocr.recognise.decode import Lens, Line, Token, read_strip
from rulebinder.ocr.recognise.glyphs import find_glyphs
from rulebinder.ocr.recognise.short_cells import read_in_company, row_of
from rulebinder.ocr.survey import Survey

_SHOW_THROUGH = 0.45  # of the page's usual contrast
_SPECK = 0.25  # of a letter's height; no dash is so short
_SOLID = 0.62  # the share of its box that a dash fills


@dataclass(frozen=True, slots=True)
class SidewaysLine:
    line: Line  # its columns run along `rect`, in the direction of the text
    rect: Rect
    angle: int  # 90 reads upwards, 270 downwards


def read_lines(found: Survey, strips: list[Strip], lens: Lens) -> tuple[list[Line], list[Strip]]:
    """The lines, each tied to the one below it; and what looks like a line but is illegible."""
    contrasts = [strip.contrast for strip in strips if strip.track.sure]
    faint = _SHOW_THROUGH * float(np.median(contrasts or [1.0]))
    lines, illegible, in_cells = [], [], []
    read = [Line(strip, read_strip(strip, lens)) for strip in strips]
    boxed = {line for line in read if any(holds(cell, line.strip.track) for cell in found.cells)}
    expected = [line for line in read if line.strip.track.sure or line in boxed]
    read_in_company(expected, read, lens)
    for line in read:
        strip, in_cell = line.strip, line in boxed
        if not in_cell and _is_stray_mark(line, found.scan):
            continue
        if (strip.track.sure or in_cell) and (dashes := _dashes(line, found.scan)):
            lines.append(dashes)
        elif strip.track.fine and line.tokens and _is_legible(line, read):
            lines.append(line)
        elif strip.track.fine:
            illegible.append(strip)
            lines.append(_placeholder(line))
        elif _is_text(line, strip.contrast < (0.7 * faint if in_cell else faint)):
            lines.append(line)
        elif strip.contrast >= faint and in_cell:
            in_cells.append(line)
        elif strip.contrast >= faint and _is_shaped_like_text(strip):
            illegible.append(strip)
            if strip.track.sure and _is_in_chart(line, expected):
                lines.append(_placeholder(line))
    for cell in found.cells:
        unread = [line for line in in_cells if holds(cell, line.strip.track)]
        if unread and not any(holds(cell, line.strip.track) for line in lines):
            widest = max(unread, key=lambda line: line.strip.ink.shape[1])
            illegible.append(widest.strip)
            lines.append(_placeholder(widest))
    return _in_order(lines), illegible


def _is_stray_mark(line: Line, scan: Scan) -> bool:
    """A speck or a sliver of the sheet's edge, read as one character."""
    strip = line.strip
    if len(line.text) != 1:
        return False
    at_edge = scan.margin(strip.rect) < scan.letter
    if not line.text.isalnum():
        return at_edge
    rows = int(strip.ink.any(axis=1).sum())
    return not strip.track.sure and (rows < 0.85 * scan.letter or at_edge)


def _is_legible(line: Line, lines: list[Line]) -> bool:
    """Where most of a row of fine print is a blur, what is read in the rest is chance."""
    fine, middle = (other for other in lines if other.strip.track.fine), line.strip.track.middle
    row = [other for other in fine if abs(other.strip.track.middle - middle) < line.strip.tall]
    # Chance gives a short word at most, so less is asked of a whole sentence.
    legible = [other.confidence > (0.55 if len(other.text) > 25 else 0.8) for other in row]
    # Any blot passes for some one character, so a longer reading says more.
    weights = [min(max(len(other.text), 1), 4) for other in row]
    return bool(np.average(legible, weights=weights) > 0.5)


def _is_in_chart(line: Line, lines: list[Line]) -> bool:
    return sum(len(other.tokens) < 3 for other in row_of(line, lines) if other.confidence > 0.9) > 1


def _dashes(line: Line, scan: Scan) -> Line | None:
    """A cell of dashes is told by its shape, for the network has no letter to judge its size by."""
    if line.strip.track.fine or line.strip.ink.shape[1] > 4 * scan.letter:
        return None
    sizes = [(g.right - g.left, g.bottom - g.top) for g in find_glyphs(line)]
    sizes = [size for size in sizes if max(size) > _SPECK * scan.letter] or sizes
    if not all(height < 0.35 * scan.letter and width > 1.35 * height for width, height in sizes):
        return None
    text = "".join("-–—"[(w > 0.7 * scan.letter) + (w > 1.25 * scan.letter)] for w, _ in sizes)
    token = Token(text, 0, line.strip.ink.shape[1], np.zeros(0), 0.9)
    if line.strip.ink.sum() < _SOLID * sum(width * height for width, height in sizes):
        # An arrow, a tilde and a row of dots are as low as a dash.
        if line.confidence > 0.8 and not any(map(str.isalnum, line.text)):
            return line
        token.rival, token.doubtful = line.text or None, True
    return Line(line.strip, [token])


def _placeholder(line: Line) -> Line:
    """A mark that stands for what cannot be read, so that its cell does not pass as empty."""
    width = line.strip.ink.shape[1]
    mark = Token(UNREADABLE, 0, width, np.zeros(0), 0.0, rival=line.text or None, doubtful=True)
    return Line(line.strip, [mark])


def _is_shaped_like_text(strip: Strip) -> bool:
    rows = int(strip.ink.any(axis=1).sum())
    return strip.track.sure or (rows >= 5 and inked_columns(strip.ink).sum() > 3 * rows)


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


def _is_text(line: Line, faint: bool) -> bool:
    """Specks, parts of pictures and the other side of the paper also give readings."""
    text, confidence = line.text, line.confidence
    letters = sum(map(str.isalnum, text))
    if faint:
        return letters >= 3 and confidence > 0.85
    if text == "•":
        return confidence > 0.5
    if not line.strip.track.sure:
        return confidence > 0.8 and (letters > 0 or text in ("-", "–", "—", "•", "*", "+"))
    return bool(text) and confidence > (0.1 if letters > 3 else 0.45)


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
