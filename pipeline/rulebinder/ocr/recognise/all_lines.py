"""Reads all the strips of a page with the embedded engine, and drops those that are not text."""

from dataclasses import dataclass, replace

import numpy as np

from rulebinder.model.word import UNREADABLE
from rulebinder.ocr.lines.detect import Track
from rulebinder.ocr.lines.ruled_cells import is_in_cell
from rulebinder.ocr.lines.strips import Strip, cut_strip
from rulebinder.ocr.pixels import PixelBox, inked_columns, window
from rulebinder.ocr.prepare.scan import Scan
from rulebinder.ocr.recognise.decode import DecodedLine, DecodedWord, ReadMode, read_strip
from rulebinder.ocr.recognise.fractions import as_lone_fraction
from rulebinder.ocr.recognise.glyphs import find_glyphs
from rulebinder.ocr.recognise.short_cells import reread_short_cells, row_of
from rulebinder.ocr.survey import Survey

_SHOW_THROUGH = 0.45  # share of the usual contrast; fainter print is on the sheet's other side
_MAX_SPECK = 0.25  # letter heights; no dash is so short
_MIN_DASH_FILL = 0.62  # share of its box; a tilde or an arrow fills less
_FAINT_IN_CELL = 0.7  # share of that limit; a cell is expected to hold something
_MIN_LONE_LETTER = 0.85  # letter heights; a lower mark that the detector skipped is a speck
_SURE_LINE = 0.8  # probability; enough to trust a line that is short, stray or in fine print
_SURE_FAINT_LINE = 0.85  # probability; show-through is mirrored, so it reads less surely
_SURE_CELL = 0.9  # probability; for the cells that show a row to be a chart's
_SURE_SENTENCE = 0.55  # probability; a blur is never read as a whole sentence
_MIN_SENTENCE = 25  # characters
_SURE_SIDEWAYS = 0.6  # probability; an upright box is often part of a picture
_SURE_BULLET = 0.5  # probability; more likely than not
_SURE_WORD = 0.1  # probability; a detected line with a word in it is nearly always text
_SURE_SHORT = 0.45  # probability; for a detected line with less
_MIN_WORD = 4  # characters; specks are read as fewer
_MIN_FAINT_WORD = 3  # characters; show-through is read as fewer
_MAX_CELL_WORDS = 2  # words; a longer line is prose
_MAX_DASHES_WIDTH = 4  # letter heights; a wider strip is a rule or words
_MAX_DASH_HEIGHT = 0.35  # letter heights; letters are higher
_MIN_DASH_ASPECT = 1.35  # width over height; a dot is rounder
_MAX_HYPHEN = 0.7  # letter heights; an en dash is longer
_MAX_EN_DASH = 1.25  # letter heights; an em dash is longer
_DASH_CONFIDENCE = 0.9  # probability; given to a dash that is told by its shape
_MIN_TEXT_HEIGHT = 5  # pixels; less is a scratch
_MIN_TEXT_ASPECT = 3  # width over height; less is a blot
_MAX_LINE_STEP = 2.6  # cap heights; a line further down starts a new paragraph


@dataclass(frozen=True, slots=True)
class SidewaysLine:
    line: DecodedLine  # its columns run along `rect`, in the direction of the text
    rect: PixelBox
    angle: int  # 90 reads upwards, 270 downwards


def read_lines(
    found: Survey, strips: list[Strip], mode: ReadMode
) -> tuple[list[DecodedLine], list[Strip]]:
    """The lines, each tied to the one below it; and what looks like a line but is illegible."""
    contrasts = [strip.contrast for strip in strips if strip.track.sure]
    faint = _SHOW_THROUGH * float(np.median(contrasts or [1.0]))
    lines, illegible, in_cells = [], [], []
    read = [DecodedLine(strip, read_strip(strip, mode)) for strip in strips]
    boxed = {
        line for line in read if any(is_in_cell(cell, line.strip.track) for cell in found.cells)
    }
    expected = [line for line in read if line.strip.track.sure or line in boxed]
    reread_short_cells(expected, read, mode)
    for line in read:
        strip, in_cell = line.strip, line in boxed
        if not in_cell and _is_stray_mark(line, found.scan):
            continue
        if (strip.track.sure or in_cell) and (mark := _told_by_shape(line, found.scan)):
            lines.append(mark)
        elif strip.track.fine and line.tokens and _is_legible(line, read):
            lines.append(line)
        elif strip.track.fine:
            illegible.append(strip)
            lines.append(_placeholder(line))
        elif _is_text(line, strip.contrast < (_FAINT_IN_CELL * faint if in_cell else faint)):
            lines.append(line)
        elif strip.contrast >= faint and in_cell:
            in_cells.append(line)
        elif strip.contrast >= faint and _is_shaped_like_text(strip):
            illegible.append(strip)
            if strip.track.sure and _is_in_chart(line, expected):
                lines.append(_placeholder(line))
    for cell in found.cells:
        unread = [line for line in in_cells if is_in_cell(cell, line.strip.track)]
        if unread and not any(is_in_cell(cell, line.strip.track) for line in lines):
            widest = max(unread, key=lambda line: line.strip.ink.shape[1])
            illegible.append(widest.strip)
            lines.append(_placeholder(widest))
    return _in_order(lines), illegible


def _is_stray_mark(line: DecodedLine, scan: Scan) -> bool:
    """A speck or a sliver of the sheet's edge, read as one character."""
    strip = line.strip
    if len(line.text) != 1:
        return False
    at_edge = scan.margin(strip.rect) < scan.letter
    if not line.text.isalnum():
        return at_edge
    rows = int(strip.ink.any(axis=1).sum())
    return not strip.track.sure and (rows < _MIN_LONE_LETTER * scan.letter or at_edge)


def _is_legible(line: DecodedLine, lines: list[DecodedLine]) -> bool:
    """Whether most of the line's row of fine print is read surely. If not, the rest is chance."""
    fine, middle = (other for other in lines if other.strip.track.fine), line.strip.track.middle
    row = [
        other for other in fine if abs(other.strip.track.middle - middle) < line.strip.cap_height
    ]
    # Chance gives a short word at most, so less is asked of a whole sentence.
    legible = [
        other.confidence > (_SURE_SENTENCE if len(other.text) > _MIN_SENTENCE else _SURE_LINE)
        for other in row
    ]
    # Any blot passes for some one character, so a longer reading says more.
    weights = [min(max(len(other.text), 1), _MIN_WORD) for other in row]
    return bool(np.average(legible, weights=weights) > 0.5)


def _is_in_chart(line: DecodedLine, lines: list[DecodedLine]) -> bool:
    return (
        sum(
            len(other.tokens) <= _MAX_CELL_WORDS
            for other in row_of(line, lines)
            if other.confidence > _SURE_CELL
        )
        > 1
    )


def _told_by_shape(line: DecodedLine, scan: Scan) -> DecodedLine | None:
    return _dashes(line, scan) or (as_lone_fraction(line) if line.confidence < _SURE_LINE else None)


def _dashes(line: DecodedLine, scan: Scan) -> DecodedLine | None:
    """The line as a cell of dashes, told by shape. The network cannot judge their size alone."""
    if line.strip.track.fine or line.strip.ink.shape[1] > _MAX_DASHES_WIDTH * scan.letter:
        return None
    sizes = [(g.right - g.left, g.bottom - g.top) for g in find_glyphs(line)]
    sizes = [size for size in sizes if max(size) > _MAX_SPECK * scan.letter] or sizes
    if not all(
        height < _MAX_DASH_HEIGHT * scan.letter and width > _MIN_DASH_ASPECT * height
        for width, height in sizes
    ):
        return None
    text = "".join(
        "-–—"[(w > _MAX_HYPHEN * scan.letter) + (w > _MAX_EN_DASH * scan.letter)] for w, _ in sizes
    )
    token = DecodedWord(text, 0, line.strip.ink.shape[1], np.zeros(0), _DASH_CONFIDENCE)
    if line.strip.ink.sum() < _MIN_DASH_FILL * sum(width * height for width, height in sizes):
        # An arrow, a tilde and a row of dots are as low as a dash.
        if line.confidence > _SURE_LINE and not any(map(str.isalnum, line.text)):
            return line
        token.rival, token.doubtful = line.text or None, True
    return DecodedLine(line.strip, [token])


def _placeholder(line: DecodedLine) -> DecodedLine:
    """A mark that stands for what cannot be read, so that its cell does not pass as empty."""
    width = line.strip.ink.shape[1]
    mark = DecodedWord(
        UNREADABLE, 0, width, np.zeros(0), 0.0, rival=line.text or None, doubtful=True
    )
    return DecodedLine(line.strip, [mark])


def _is_shaped_like_text(strip: Strip) -> bool:
    rows = int(strip.ink.any(axis=1).sum())
    return strip.track.sure or (
        rows >= _MIN_TEXT_HEIGHT and inked_columns(strip.ink).sum() > _MIN_TEXT_ASPECT * rows
    )


def read_sideways(scan: Scan, rect: PixelBox, mode: ReadMode) -> SidewaysLine | None:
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
            tried.append(SidewaysLine(DecodedLine(strip, read_strip(strip, mode)), box, angle))
    best = max(tried, key=lambda found: found.line.confidence, default=None)
    return (
        best if best and best.line.confidence > _SURE_SIDEWAYS and len(best.line.text) > 1 else None
    )


def _is_text(line: DecodedLine, faint: bool) -> bool:
    """Whether the reading is of text, and not of specks, a picture or show-through."""
    text, confidence = line.text, line.confidence
    letters = sum(map(str.isalnum, text))
    if faint:
        return letters >= _MIN_FAINT_WORD and confidence > _SURE_FAINT_LINE
    if text == "•":
        return confidence > _SURE_BULLET
    if not line.strip.track.sure:
        return confidence > _SURE_LINE and (letters > 0 or text in ("-", "–", "—", "•", "*", "+"))
    return bool(text) and confidence > (_SURE_WORD if letters >= _MIN_WORD else _SURE_SHORT)


def _in_order(lines: list[DecodedLine]) -> list[DecodedLine]:
    """The lines paragraph by paragraph from the top. Layout finds the columns later."""
    lines = sorted(lines, key=lambda line: (line.strip.track.middle, line.strip.track.left))
    middles = [line.strip.track.middle for line in lines]
    for i, line in enumerate(lines):
        track, tall = line.strip.track, line.strip.cap_height
        for j in range(i + 1, len(lines)):
            other, drop = lines[j], middles[j] - middles[i]
            if drop > _MAX_LINE_STEP * tall:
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
