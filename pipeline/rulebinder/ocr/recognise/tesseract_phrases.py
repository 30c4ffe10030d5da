"""Has Tesseract read chosen phrases. Reading only those saves most of its time."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from PIL import Image
from rapidfuzz.distance import Levenshtein

from rulebinder.ocr import tesseract
from rulebinder.ocr.lines.strips import ABOVE, BELOW
from rulebinder.ocr.pixels import Pixels, resized
from rulebinder.ocr.recognise.decode import FOLD, DecodedLine
from rulebinder.ocr.tesseract import TesseractWord

_CAP_HEIGHT = 26  # pixels; that of 9-point type at 300 dpi, which Tesseract reads best
_HEIGHT = round((ABOVE + BELOW) * _CAP_HEIGHT)
_LEADING = 16  # pixels between rows, so that Tesseract keeps them apart
_PITCH = _HEIGHT + _LEADING
_GAP = 30  # pixels between phrases; a clear space
_WIDTH = 2000  # pixels; a line of ordinary length
_DOUBLED_QUOTE = re.compile("[‘’'“”\"]{2,}|[*°][‘’'”]|[‘’'“][*°]")  # old type has no double mark
_MAX_ROWS = 400  # Tesseract takes no image over 32,767 pixels high
_MAX_PHRASE_WIDTH = 30_000  # pixels; nor one that is wider


@dataclass(slots=True)
class TesseractPhrase:
    """A run of a line's words, and what Tesseract made of it."""

    line: DecodedLine
    start: int
    end: int
    words: list[TesseractWord] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class TesseractReading:
    """Tesseract's text for a line's words from `start` to `end`."""

    start: int
    end: int
    text: str
    confidence: float


def read_phrases(phrases: list[TesseractPhrase], language: str) -> None:
    """Sets the phrases end to end on one image, because Tesseract skips a digit that is alone."""
    rows: list[list[tuple[int, Pixels, TesseractPhrase]]] = []
    x = _WIDTH
    for phrase in phrases:
        image = _picture(phrase)
        if x + image.shape[1] > _WIDTH:
            rows.append([])
            x = _GAP
        rows[-1].append((x, image, phrase))
        x += image.shape[1] + _GAP
    for first in range(0, len(rows), _MAX_ROWS):
        _read_rows(rows[first : first + _MAX_ROWS], language)


def opinions(phrase: TesseractPhrase) -> Iterator[TesseractReading]:
    """Both readings, cut at the spaces that they agree on."""
    if not phrase.words:
        return
    ours = " ".join(token.text for token in phrase.line.tokens[phrase.start : phrase.end])
    theirs = " ".join(_DOUBLED_QUOTE.sub('"', word.text) for word in phrase.words)
    shared = [
        (block.a + i, block.b + i)
        for block in Levenshtein.editops(
            ours.translate(FOLD), theirs.translate(FOLD)
        ).as_matching_blocks()
        for i in range(block.size)
        if ours[block.a + i] == " "
    ]
    token, word, our_start, their_start = phrase.start, 0, 0, 0
    for our_end, their_end in [*shared, (len(ours), len(theirs))]:
        text = theirs[their_start:their_end]
        tokens, words = ours.count(" ", our_start, our_end) + 1, text.count(" ") + 1
        confidence = min(found.confidence for found in phrase.words[word : word + words])
        yield TesseractReading(token, token + tokens, text, confidence)
        token, word, our_start, their_start = (
            token + tokens,
            word + words,
            our_end + 1,
            their_end + 1,
        )


def _picture(phrase: TesseractPhrase) -> Pixels:
    strip, tokens = phrase.line.strip, phrase.line.tokens
    image = strip.image[:, max(0, tokens[phrase.start].left - 2) : tokens[phrase.end - 1].right + 2]
    return resized(
        image, min(image.shape[1] * _CAP_HEIGHT / strip.cap_height, _MAX_PHRASE_WIDTH), _HEIGHT
    )


def _read_rows(rows: list[list[tuple[int, Pixels, TesseractPhrase]]], language: str) -> None:
    width = max(x + image.shape[1] for row in rows for x, image, _ in row) + _GAP
    sheet = np.full(((len(rows) + 1) * _PITCH, width), 255, np.uint8)
    for i, row in enumerate(rows):
        top = i * _PITCH + _PITCH // 2
        for x, image, _ in row:
            sheet[top : top + _HEIGHT, x : x + image.shape[1]] = image
    for word in tesseract.read_words(Image.fromarray(sheet), language):
        left, top, right, bottom = word.box
        row = rows[
            min(
                len(rows) - 1, max(0, ((top + bottom) // 2 - _PITCH // 2 + _LEADING // 2) // _PITCH)
            )
        ]
        at = bisect_right([x - _GAP // 2 for x, _, _ in row], (left + right) // 2)
        row[max(0, at - 1)][2].words.append(word)
