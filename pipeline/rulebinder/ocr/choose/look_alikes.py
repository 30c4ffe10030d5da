"""The page's own type as a third witness: 5 or S, by which of the page's letters it resembles.

Both engines expect words or numbers, so both read the code S0 as SO, and S1 as 51.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from rulebinder.ocr.pixels import Pixels, quantile
from rulebinder.ocr.recognise.decode import Line, Token
from rulebinder.ocr.recognise.glyphs import Glyph, Marks

_GROUPS = ["0O", "1J", "5S", "8B", "2Z"]  # 1, l and I differ by less than the noise of a scan
_ALIKE = {character: group.replace(character, "") for group in _GROUPS for character in group}
_PLAIN = re.compile(r"\W*(?:[A-Z]?[a-z]+|[A-Z]{3,}|[\d.,/-]+)\W*")
_CODE = re.compile(r"\d|^\W*[A-Z]{1,2}(?:$|[^\w'’])")
_SIDE, _HEIGHT = 24, 18  # pixels of a glyph's picture, and of the glyph in it
_MOST_SAMPLES = 60
_NEAREST = 2
_CLEAR, _SLIGHT = 0.25, 0.6  # the distance to one character's samples over that to another's
_NOISE = 0.015


class _Sample(NamedTuple):
    word: str
    picture: Pixels


def compare_with_page(lines: list[Line], marks: Marks) -> None:
    """Changes a character of a code that is clearly another, and doubts one that may be."""
    fount = _Fount(lines, marks)
    for line in lines:
        for token in line.tokens:
            if _CODE.search(token.text):
                _compare(token, list(_pictures(line, token, marks)), fount)


def _compare(token: Token, pictures: list[tuple[int, Pixels]], fount: "_Fount") -> None:
    read = token.text
    for at, picture in pictures:
        other = _ALIKE[read[at]]
        own, theirs = (fount.distance(picture, c, read) + _NOISE for c in (read[at], other))
        if min(own, theirs) > 3 * fount.usual + 2 * _NOISE or np.inf in (own, theirs):
            continue  # it is in another type, or the page has nothing to compare it with
        changed = token.text[:at] + other + token.text[at + 1 :]
        if theirs < _CLEAR * own:
            token.text, token.rival, token.doubtful = changed, read, True
        elif theirs < _SLIGHT * own and token.text == read:
            token.rival, token.doubtful = changed, True
        if min(own, theirs) < _CLEAR * max(own, theirs):
            token.ruled_out += (token.text[:at] + _ALIKE[token.text[at]] + token.text[at + 1 :],)


class _Fount:
    """Pictures of the characters that look alike, from the plain words and numbers of a page."""

    def __init__(self, lines: list[Line], marks: Marks) -> None:
        samples: dict[str, list[_Sample]] = defaultdict(list)
        for line in lines:
            for token in line.tokens:
                word = token.text
                wanted = any(c in _ALIKE and len(samples[c]) < _MOST_SAMPLES for c in word)
                if wanted and not token.doubtful and len(word) > 1 and _PLAIN.fullmatch(word):
                    for at, picture in _pictures(line, token, marks):
                        samples[word[at]].append(_Sample(word, picture))
        self._words = {
            c: np.array([s.word for s in found]) for c, found in samples.items() if found
        }
        self._pictures = {c: np.array([s.picture for s in samples[c]]) for c in self._words}
        own = [self.distance(s.picture, c, s.word) for c in self._words for s in samples[c][:10]]
        self.usual = quantile(np.array([d for d in own if d < np.inf]), 0.5)

    def distance(self, picture: Pixels, character: str, word: str) -> float:
        """To its nearest samples. Those from the same word would share any misreading."""
        if character not in self._words:
            return np.inf
        distances = 1 - self._pictures[character][self._words[character] != word] @ picture
        return float(np.sort(distances)[:_NEAREST].mean()) if len(distances) else np.inf


def _pictures(line: Line, token: Token, marks: Marks) -> Iterator[tuple[int, Pixels]]:
    """Each look-alike character's place and picture, if the word has one mark to a character."""
    glyphs = marks.between(line, token.left, token.right)
    if len(glyphs) == len(token.text):
        for at, (character, glyph) in enumerate(zip(token.text, glyphs, strict=True)):
            if character in _ALIKE and glyph.bottom - glyph.top > 0.7 * line.strip.tall:
                yield at, _picture(line, glyph)


def _picture(line: Line, glyph: Glyph) -> Pixels:
    """The glyph at one size, centred and softened, as a vector of length 1."""
    rows = slice(max(0, glyph.top - 1), glyph.bottom + 1)
    dark = 255 - line.strip.image[rows, max(0, glyph.left - 1) : glyph.right + 1].astype(np.float32)
    moments = cv2.moments(dark)
    mass = max(moments["m00"], 1.0)
    scale = _HEIGHT / (glyph.bottom - glyph.top)
    x, y = (_SIDE / 2 - scale * moments[name] / mass for name in ("m10", "m01"))
    placed = cv2.warpAffine(dark, np.array([[scale, 0, x], [0, scale, y]]), (_SIDE, _SIDE))
    soft: Pixels = cv2.GaussianBlur(placed, (0, 0), 0.7).ravel()
    return soft / max(float(np.linalg.norm(soft)), 1.0)
