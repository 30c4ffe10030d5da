"""Finds type so small that the detector, which is set to the page's usual size, skips it."""

import cv2
import numpy as np

from rulebinder.ocr.lines.detect import Track
from rulebinder.ocr.pixels import PixelBox, Pixels, blobs, brush, overlap, quantile, runs, window
from rulebinder.ocr.prepare.scan import FAINT_INK, Scan
from rulebinder.ocr.prepare.tints import Tints

_MIN_HEIGHT = 0.22  # letter heights; lower type cannot be read
_MAX_HEIGHT = 0.8  # letter heights; the detector finds higher type
_WORD_GAP = 0.5  # letter heights; joins the words of a phrase
_CELL_GAP = 16  # letter heights; the widest gap between the cells of a row
_MIN_ROW_INK = 3.0  # letter heights; specks line up by chance for less
_MAX_ROW_GAP = 5.0  # letter heights; from one row of a chart to the next
_MIN_SELF_MATCH = 0.88  # correlation of a pattern with itself; blurred type has less
_MIN_ASPECT = 0.4  # width over height; a narrower mark is a scratch
_CLEARANCE = 0.6  # letter heights; around a phrase
_MAX_LARGER_INK = 0.15  # share of a phrase's own ink; with more nearby it is part of a line
_MAX_ROW_OFFSET = 0.5  # letter heights; between the sums of top and bottom of level phrases
_MIN_WORD_ASPECT = 2.5  # width over height; about four letters
_MIN_WORD_HEIGHT = 0.3  # letter heights; dashes and dots are lower
_MIN_STROKES = 0.6  # for each height of length; a dash has fewer
_MIN_LETTER_INK = 0.5  # share of the ink; in a tint most of it is in dots
_MAX_OVERHANG = 2  # letter heights; of a row beyond the chart's other rows
_MAX_OTHER_INK = 0.1  # share of a track's ink; with more, it is a line of larger type
_MIN_CORE = 4.0  # pixels; less cannot be cut out
_CORE_SHARE = 0.6  # of a phrase's height; that of its small letters


def with_fine_print(scan: Scan, ink: Pixels, tints: Tints, tracks: list[Track]) -> list[Track]:
    """The tracks, with one for each phrase of fine print in place of any that strayed there."""
    # The dots of a tint clump into what looks like fine print.
    phrases = [rect for rect in _phrases(scan, ink) if not tints.touch(rect)]
    rows = _rows(_off_larger_lines(phrases, ink, tracks), scan.letter)
    sure = [row for row in rows if _has_words(row, scan)]
    rows = sure + [
        row
        for row in rows
        if row not in sure and len(row) > 2 and any(_is_next_row(row, s, scan.letter) for s in sure)
    ]
    rects = [rect for row in rows for rect in row]
    kept = [track for track in tracks if not _crossed(track, rects)]
    return kept + [track for row in rows for track in _tracks(row)]


def _phrases(scan: Scan, ink: Pixels) -> list[PixelBox]:
    """Low runs of faint ink that stand clear of all larger marks."""
    letter = scan.letter
    faint = (scan.flat < FAINT_INK).view(np.uint8)
    labels, stats = blobs(cv2.morphologyEx(faint, cv2.MORPH_CLOSE, brush(_WORD_GAP * letter, 1)))
    width, height = stats[:, 2], stats[:, 3]
    low = (
        (height >= _MIN_HEIGHT * letter)
        & (height < _MAX_HEIGHT * letter)
        & (width >= _MIN_ASPECT * height)
    )
    high, phrases = np.append(False, height >= _MAX_HEIGHT * letter), []
    for x, y, w, h, _ in stats[low].tolist():
        rect = x, y, x + w, y + h
        around = window(rect, _CLEARANCE * letter)
        if (high[labels[around]] & ink[around]).sum() <= _MAX_LARGER_INK * ink[window(rect)].sum():
            phrases.append(rect)
    return phrases


def _rows(phrases: list[PixelBox], letter: float) -> list[list[PixelBox]]:
    rows: list[list[PixelBox]] = []
    for rect in sorted(phrases):
        for row in rows:
            last = row[-1]
            level = abs(rect[1] + rect[3] - last[1] - last[3]) < _MAX_ROW_OFFSET * letter
            if level and rect[0] - last[2] < _CELL_GAP * letter:
                row.append(rect)
                break
        else:
            rows.append([rect])
    return rows


def _has_words(row: list[PixelBox], scan: Scan) -> bool:
    """Whether a row has strokes side by side, which dashes, leaders and specks do not."""
    wordy = 0
    for rect in row:
        width, height = rect[2] - rect[0], rect[3] - rect[1]
        dark = 255 - scan.flat[window(rect)].astype(np.float32)
        middle = dark[height // 3 : height - height // 3].mean(axis=0)
        strokes = len(runs(middle > middle.mean()))
        if (
            width > _MIN_WORD_ASPECT * height
            and height > _MIN_WORD_HEIGHT * scan.letter
            and strokes > _MIN_STROKES * width / height
        ):
            wordy += 0 if _is_stipple(rect, scan) or _is_periodic(middle, height) else width
    return wordy > _MIN_ROW_INK * scan.letter


def _is_periodic(profile: Pixels, height: int) -> bool:
    """Whether it is one shape repeated, as a dotted or ornamental rule is."""
    wave = profile - profile.mean()
    steps = range(3, min(4 * height, len(wave) // 4))
    return any(
        wave[step:] @ wave[:-step] > _MIN_SELF_MATCH * (wave[step:] @ wave[step:]) for step in steps
    )


def _is_stipple(rect: PixelBox, scan: Scan) -> bool:
    """Whether it is mostly dots lower than any letter, as a very light tint is."""
    stats = blobs(scan.flat[window(rect)] < FAINT_INK)[1]
    letters = stats[stats[:, 3] >= _MIN_HEIGHT * scan.letter]
    return bool(letters[:, 4].sum() < _MIN_LETTER_INK * stats[:, 4].sum())


def _is_next_row(row: list[PixelBox], other: list[PixelBox], letter: float) -> bool:
    """Whether a row, such as one of lone digits, lies just above or below `other`."""
    within = (
        row[0][0] > other[0][0] - _MAX_OVERHANG * letter
        and row[-1][2] < other[-1][2] + _MAX_OVERHANG * letter
    )
    return within and abs(row[0][3] - other[0][3]) < _MAX_ROW_GAP * letter


def _off_larger_lines(phrases: list[PixelBox], ink: Pixels, tracks: list[Track]) -> list[PixelBox]:
    """Drops the phrases that are only low words in a line of ordinary type."""
    for track in tracks:
        if crossed := _crossed(track, phrases):
            rest = ink[window(track.rect)].copy()
            whole, (x, y) = rest.sum(), (max(0, side) for side in track.rect[:2])
            for left, top, right, bottom in crossed:
                rest[window((left - x, top - y, right - x, bottom - y), 1)] = False
            if rest.sum() > _MAX_OTHER_INK * whole:
                phrases = [rect for rect in phrases if rect not in crossed]
    return phrases


def _crossed(track: Track, rects: list[PixelBox]) -> list[PixelBox]:
    own = track.rect
    return [rect for rect in rects if overlap(own, rect)]


def _tracks(row: list[PixelBox]) -> list[Track]:
    core = max(
        _MIN_CORE, _CORE_SHARE * quantile(np.array([rect[3] - rect[1] for rect in row]), 0.5)
    )
    return [
        Track(left - 1, right, core, ((top + bottom - 1) / 2,), fine=True)
        for left, top, right, bottom in row
    ]
