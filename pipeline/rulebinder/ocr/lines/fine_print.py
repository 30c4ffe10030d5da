"""Type so small that the detector, which is set to the page's usual size, passes over it."""

import cv2
import numpy as np

from rulebinder.ocr.lines.detect import Track
from rulebinder.ocr.pixels import Pixels, Rect, blobs, brush, overlap, quantile, runs, window
from rulebinder.ocr.prepare.scan import FAINT_INK, Scan
from rulebinder.ocr.prepare.tints import Tints

# In heights of the page's usual letter.
_LOWEST, _HIGHEST = 0.22, 0.8
_WORD_GAP, _CELL_GAP = 0.5, 16
_LEAST_ROW = 3.0  # of ink along it
_NEXT_ROW = 5.0
_SAME = 0.88  # how well a pattern matches itself one step on; blurred type matches less well


def with_fine_print(scan: Scan, ink: Pixels, tints: Tints, tracks: list[Track]) -> list[Track]:
    """The tracks, with one for each phrase of fine print in place of any that strayed there."""
    # The dots of a tint clump into what looks like fine print.
    phrases = [rect for rect in _phrases(scan, ink) if not tints.touch(rect)]
    rows = _rows(_off_larger_lines(phrases, ink, tracks), scan.letter)
    sure = [row for row in rows if _is_print(row, scan)]
    rows = sure + [
        row
        for row in rows
        if row not in sure and len(row) > 2 and any(_follows(row, s, scan.letter) for s in sure)
    ]
    rects = [rect for row in rows for rect in row]
    kept = [track for track in tracks if not _crossed(track, rects)]
    return kept + [track for row in rows for track in _tracks(row)]


def _phrases(scan: Scan, ink: Pixels) -> list[Rect]:
    """Low runs of faint ink that stand clear of all larger marks."""
    letter = scan.letter
    faint = (scan.flat < FAINT_INK).view(np.uint8)
    labels, stats = blobs(cv2.morphologyEx(faint, cv2.MORPH_CLOSE, brush(_WORD_GAP * letter, 1)))
    width, height = stats[:, 2], stats[:, 3]
    low = (height >= _LOWEST * letter) & (height < _HIGHEST * letter) & (width >= 0.4 * height)
    high, phrases = np.append(False, height >= _HIGHEST * letter), []
    for x, y, w, h, _ in stats[low].tolist():
        rect = x, y, x + w, y + h
        around = window(rect, 0.6 * letter)
        if (high[labels[around]] & ink[around]).sum() <= 0.15 * ink[window(rect)].sum():
            phrases.append(rect)
    return phrases


def _rows(phrases: list[Rect], letter: float) -> list[list[Rect]]:
    rows: list[list[Rect]] = []
    for rect in sorted(phrases):
        for row in rows:
            last = row[-1]
            level = abs(rect[1] + rect[3] - last[1] - last[3]) < 0.5 * letter
            if level and rect[0] - last[2] < _CELL_GAP * letter:
                row.append(rect)
                break
        else:
            rows.append([rect])
    return rows


def _is_print(row: list[Rect], scan: Scan) -> bool:
    """Dashes, leaders and specks also stand in rows, but have no strokes side by side."""
    wordy = 0
    for rect in row:
        width, height = rect[2] - rect[0], rect[3] - rect[1]
        dark = 255 - scan.flat[window(rect)].astype(np.float32)
        middle = dark[height // 3 : height - height // 3].mean(axis=0)
        strokes = len(runs(middle > middle.mean()))
        if width > 2.5 * height and height > 0.3 * scan.letter and strokes > 0.6 * width / height:
            wordy += 0 if _is_stipple(rect, scan) or _repeats(middle, height) else width
    return wordy > _LEAST_ROW * scan.letter


def _repeats(profile: Pixels, height: int) -> bool:
    """A dotted or ornamental rule is one shape over and over."""
    wave = profile - profile.mean()
    steps = range(3, min(4 * height, len(wave) // 4))
    return any(wave[step:] @ wave[:-step] > _SAME * (wave[step:] @ wave[step:]) for step in steps)


def _is_stipple(rect: Rect, scan: Scan) -> bool:
    """The dots of a tint too light to be mapped fall into rows too, but none is a letter high."""
    stats = blobs(scan.flat[window(rect)] < FAINT_INK)[1]
    letters = stats[stats[:, 3] >= _LOWEST * scan.letter]
    return bool(letters[:, 4].sum() < 0.5 * stats[:, 4].sum())


def _follows(row: list[Rect], other: list[Rect], letter: float) -> bool:
    """A chart's row of lone digits is known by the row above or below it."""
    within = row[0][0] > other[0][0] - 2 * letter and row[-1][2] < other[-1][2] + 2 * letter
    return within and abs(row[0][3] - other[0][3]) < _NEXT_ROW * letter


def _off_larger_lines(phrases: list[Rect], ink: Pixels, tracks: list[Track]) -> list[Rect]:
    """A word without tall letters is low too, but its track runs on over other ink."""
    for track in tracks:
        if crossed := _crossed(track, phrases):
            rest = ink[window(track.rect)].copy()
            whole, (x, y) = rest.sum(), (max(0, side) for side in track.rect[:2])
            for left, top, right, bottom in crossed:
                rest[window((left - x, top - y, right - x, bottom - y), 1)] = False
            if rest.sum() > 0.1 * whole:
                phrases = [rect for rect in phrases if rect not in crossed]
    return phrases


def _crossed(track: Track, rects: list[Rect]) -> list[Rect]:
    own = track.rect
    return [rect for rect in rects if overlap(own, rect)]


def _tracks(row: list[Rect]) -> list[Track]:
    core = max(4.0, 0.6 * quantile(np.array([rect[3] - rect[1] for rect in row]), 0.5))
    return [
        Track(left - 1, right, core, ((top + bottom - 1) / 2,), fine=True)
        for left, top, right, bottom in row
    ]
