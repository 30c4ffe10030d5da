"""Tells 5 from S, 0 from O and the like, by comparing a glyph with the page's own letters.

Both engines expect words or numbers, so both read the code S0 as SO, and S1 as 51.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from rulebinder.ocr.pixels import Pixels, quantile
from rulebinder.ocr.recognise.decode import DecodedLine, DecodedWord
from rulebinder.ocr.recognise.glyphs import InkGlyph, PageGlyphs

_GROUPS = ["0O", "1J", "5S", "8B", "2Z"]  # 1, l and I differ by less than the noise of a scan
_ALIKE = {character: group.replace(character, "") for group in _GROUPS for character in group}
_PLAIN = re.compile(r"\W*(?:[A-Z]?[a-z]+|[A-Z]{3,}|[\d.,/-]+)\W*")
_CODE = re.compile(r"\d|^\W*[A-Z]{1,2}(?:$|[^\w'’])")
_SIDE = 24  # pixels; of a glyph's picture
_HEIGHT = 18  # pixels; of the glyph in that picture
_MAX_SAMPLES = 60  # of a character; more only take time
_NEAREST = 2  # samples that are averaged; one alone may be a misreading
_CLEAR_RATIO = 0.25  # distance to one character over that to the other; less changes it
_DOUBT_RATIO = 0.6  # the same; less flags it
_NOISE = 0.015  # cosine distance between two scans of one glyph
_OTHER_TYPE = 3  # times the usual distance; a glyph further from both is in another type
_SPREAD_SAMPLES = 10  # of a character, which give the usual distance
_MIN_GLYPH_HEIGHT = 0.7  # cap heights; a lower glyph is a small letter
_BLUR = 0.7  # pixels; hides differences of a pixel's position


class _LetterSample(NamedTuple):
    word: str
    picture: Pixels


def settle_look_alikes(lines: list[DecodedLine], page_glyphs: PageGlyphs) -> None:
    """Changes a character of a code that is clearly another, and doubts one that may be."""
    letters = _LetterSamples(lines, page_glyphs)
    for line in lines:
        for token in line.tokens:
            if _CODE.search(token.text):
                _compare(token, list(_pictures(line, token, page_glyphs)), letters)


def _compare(
    token: DecodedWord, pictures: list[tuple[int, Pixels]], letters: "_LetterSamples"
) -> None:
    read = token.text
    for at, picture in pictures:
        other = _ALIKE[read[at]]
        own, theirs = (letters.distance(picture, c, read) + _NOISE for c in (read[at], other))
        if min(own, theirs) > _OTHER_TYPE * letters.usual + 2 * _NOISE or np.inf in (own, theirs):
            continue  # it is in another type, or the page has nothing to compare it with
        changed = token.text[:at] + other + token.text[at + 1 :]
        if theirs < _CLEAR_RATIO * own:
            token.text, token.rival, token.doubtful = changed, read, True
        elif theirs < _DOUBT_RATIO * own and token.text == read:
            token.rival, token.doubtful = changed, True
        if min(own, theirs) < _CLEAR_RATIO * max(own, theirs):
            token.ruled_out += (token.text[:at] + _ALIKE[token.text[at]] + token.text[at + 1 :],)


class _LetterSamples:
    """Pictures of the characters that look alike, from the plain words and numbers of a page."""

    def __init__(self, lines: list[DecodedLine], page_glyphs: PageGlyphs) -> None:
        samples: dict[str, list[_LetterSample]] = defaultdict(list)
        for line in lines:
            for token in line.tokens:
                word = token.text
                wanted = any(c in _ALIKE and len(samples[c]) < _MAX_SAMPLES for c in word)
                if wanted and not token.doubtful and len(word) > 1 and _PLAIN.fullmatch(word):
                    for at, picture in _pictures(line, token, page_glyphs):
                        samples[word[at]].append(_LetterSample(word, picture))
        self._words = {
            c: np.array([s.word for s in found]) for c, found in samples.items() if found
        }
        self._pictures = {c: np.array([s.picture for s in samples[c]]) for c in self._words}
        own = [
            self.distance(s.picture, c, s.word)
            for c in self._words
            for s in samples[c][:_SPREAD_SAMPLES]
        ]
        self.usual = quantile(np.array([d for d in own if d < np.inf]), 0.5)

    def distance(self, picture: Pixels, character: str, word: str) -> float:
        """The mean distance to the nearest samples in other words, which share no misreading."""
        if character not in self._words:
            return np.inf
        distances = 1 - self._pictures[character][self._words[character] != word] @ picture
        return float(np.sort(distances)[:_NEAREST].mean()) if len(distances) else np.inf


def _pictures(
    line: DecodedLine, token: DecodedWord, page_glyphs: PageGlyphs
) -> Iterator[tuple[int, Pixels]]:
    """Each look-alike character's place and picture, if the word has one mark to a character."""
    glyphs = page_glyphs.between(line, token.left, token.right)
    if len(glyphs) == len(token.text):
        for at, (character, glyph) in enumerate(zip(token.text, glyphs, strict=True)):
            if (
                character in _ALIKE
                and glyph.bottom - glyph.top > _MIN_GLYPH_HEIGHT * line.strip.cap_height
            ):
                yield at, _picture(line, glyph)


def _picture(line: DecodedLine, glyph: InkGlyph) -> Pixels:
    """The glyph at one size, centred and softened, as a vector of length 1."""
    rows = slice(max(0, glyph.top - 1), glyph.bottom + 1)
    dark = 255 - line.strip.image[rows, max(0, glyph.left - 1) : glyph.right + 1].astype(np.float32)
    moments = cv2.moments(dark)
    mass = max(moments["m00"], 1.0)
    scale = _HEIGHT / (glyph.bottom - glyph.top)
    x, y = (_SIDE / 2 - scale * moments[name] / mass for name in ("m10", "m01"))
    placed = cv2.warpAffine(dark, np.array([[scale, 0, x], [0, scale, y]]), (_SIDE, _SIDE))
    soft: Pixels = cv2.GaussianBlur(placed, (0, 0), _BLUR).ravel()
    return soft / max(float(np.linalg.norm(soft)), 1.0)
