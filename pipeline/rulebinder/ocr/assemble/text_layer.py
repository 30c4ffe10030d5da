"""Completes a PDF's partial text layer with what OCR reads."""

from dataclasses import replace

import numpy as np

from rulebinder.model.page import Page
from rulebinder.model.place import Box
from rulebinder.model.word import UNREADABLE, Word

_GRID = 1000  # cells along each side of the page; finer than any word
_DOUBTFUL_CONFIDENCE = 0.5  # probability; given to a doubtful word's vote
COVERED = 0.5  # share of a box's width; with more, the text layer has the word


class TextLayerCoverage:
    """Where the text layer already has sound words."""

    def __init__(self, known: Page) -> None:
        self._grid = np.zeros((_GRID, _GRID), bool)
        for word in known.words:
            if UNREADABLE not in word.text:
                self._grid[_cells(word.box)] = True

    def share(self, box: Box) -> float:
        """How much of the box's width is covered along its middle."""
        left, top, right, bottom = box
        inset = (bottom - top) / 3
        cells = self._grid[_cells((left, top + inset, right, bottom - inset))]
        return float(cells.any(axis=0).mean()) if cells.size else 0.0


def complete_text_layer(known: Page, scanned: Page) -> Page:
    """The known words, their unmapped glyphs as OCR reads them, and the words that they lack."""
    coverage = TextLayerCoverage(known)
    new = [word for word in scanned.words if coverage.share(word.box) < COVERED]
    words = []
    for word in known.words:
        if UNREADABLE not in word.text:
            words.append(word)
            continue
        over = [other for other in new if _overlap(word.box, other.box)]
        new = [other for other in new if other not in over] if over else new
        words += _mended(word, over)
    words += [word for word in new if not _is_rule(word, known.rules)]
    info = scanned.info.model_copy(
        update={
            "width": known.info.width,
            "height": known.info.height,
            "read_by": "both" if known.words else "ocr",
        }
    )
    return Page(
        info,
        words,
        known.rules or scanned.rules,
        known.shades or scanned.shades,
        known.pictures or scanned.pictures,
        known.findings + scanned.findings,
        known.fills or scanned.fills,
    )


def _mended(word: Word, over: list[Word]) -> list[Word]:
    if not over:
        return [replace(word, doubtful=True)]
    if word.glyphs:  # a vote on them, which is counted when the whole work is read
        sureness = min(
            _DOUBTFUL_CONFIDENCE if other.doubtful else other.confidence or 0 for other in over
        )
        return [replace(word, rival="".join(other.text for other in over), confidence=sureness)]
    if len(over) > 1:
        return [replace(other, size=word.size, line=word.line) for other in over]
    read = over[0]
    mended = word.repaired(read.text, "misreading", "its font names no character, so OCR read it")
    # The characters that the font does name must stand in what OCR read, in order.
    remaining = iter(read.text)
    agrees = all(character in remaining for character in word.text.replace(UNREADABLE, ""))
    doubtful = read.doubtful or not agrees
    return [replace(mended, confidence=read.confidence, rival=read.rival, doubtful=doubtful)]


def _is_rule(word: Word, rules: list[Box]) -> bool:
    """Whether OCR has read a stroke where the page is known to have an upright rule."""
    left, top, right, bottom = word.box
    return not any(map(str.isalnum, word.text)) and any(
        rule[0] < right and left < rule[2] and rule[1] < top and rule[3] > (top + bottom) / 2
        for rule in rules
    )


def _overlap(one: Box, other: Box) -> bool:
    shared = min(one[2], other[2]) - max(one[0], other[0])
    narrower = min(one[2] - one[0], other[2] - other[0])
    return shared > COVERED * narrower and other[1] < (one[1] + one[3]) / 2 < other[3]


def _cells(box: Box) -> tuple[slice, slice]:
    left, top, right, bottom = (max(0, int(side * _GRID)) for side in box)
    return np.s_[top : bottom + 1, left : right + 1]
