"""Reads each drop cap alone, and joins it to the word that it opens."""

from dataclasses import dataclass, replace

from rulebinder.ocr.choose.lexicon import Lexicon
from rulebinder.ocr.lines.detect import Track
from rulebinder.ocr.lines.strips import cut_strip
from rulebinder.ocr.pixels import PixelBox, Pixels, window
from rulebinder.ocr.prepare.scan import Scan
from rulebinder.ocr.recognise.decode import USUAL, DecodedLine, read_strip

_MIN_HEIGHT = 2.6  # letter heights; it spans two lines or more
_MAX_HEIGHT = 14  # letter heights; a higher blob is a picture
_MAX_ASPECT = 1.6  # width over height; that of a W
_MAX_GAP = 2.5  # letter heights; from the capital to the lines beside it
_MIN_LINE_LENGTH = 8  # letter heights; shorter lines are labels
_MAX_LINE_CORE = 0.45  # share of the capital's height; a thicker line is in its type
_CORE_SHARE = 0.8  # of the capital's height, for the track that reads it
_LIKELY = 0.5  # probability; a less sure capital is a picture
_CLEAR_LEAD = 1  # log odds; with less, joining or not joining is doubtful
_ONE_LETTER_WORDS = "AIOÀ"  # in English and French


@dataclass(frozen=True, slots=True)
class DropCap:
    letter: str
    rect: PixelBox


def lift_drop_caps(
    scan: Scan, ink: Pixels, labels: Pixels, stats: Pixels, tracks: list[Track]
) -> list[DropCap]:
    """Capitals that stand beside two lines or more. This takes them off the page and `tracks`."""
    width, height = stats[:, 2], stats[:, 3]
    large = (
        (height > _MIN_HEIGHT * scan.letter)
        & (height < _MAX_HEIGHT * scan.letter)
        & (width < _MAX_ASPECT * height)
    )
    drop_caps = []
    for i in large.nonzero()[0].tolist():
        x, y, w, h, _ = stats[i].tolist()
        rect = x, y, x + w, y + h
        level = [track for track in tracks if y < track.middle < y + h]
        beside = [t for t in level if x - scan.letter < t.left < x + w + _MAX_GAP * scan.letter]
        lines = [
            t
            for t in beside
            if t.right > x + w + _MIN_LINE_LENGTH * scan.letter and t.core < _MAX_LINE_CORE * h
        ]
        own = labels[window(rect)] == i + 1
        if len(lines) > 1 and (letter := _read_capital(scan, rect, own)):
            drop_caps.append(DropCap(letter, rect))
            ink[window(rect)][own] = False
            scan.flat[window(rect, 2)][~ink[window(rect, 2)]] = 255
            tracks[:] = [t for t in tracks if t not in beside or t.right > x + w + scan.letter]
            for track in lines:
                track.left = max(track.left, x + w)
    return drop_caps


def _read_capital(scan: Scan, rect: PixelBox, own: Pixels) -> str | None:
    alone = scan.flat[window(rect)].copy()
    alone[:] = 255
    alone[own] = 0
    height, width = alone.shape
    strip = cut_strip(
        replace(scan, flat=alone), Track(0, width - 3, _CORE_SHARE * height, (height / 2,))
    )
    tokens = read_strip(strip, USUAL) if strip else []
    text = "".join(token.text for token in tokens if token.confidence > _LIKELY).upper()
    return text if len(text) == 1 and text.isalpha() else None


def restore_drop_caps(drop_caps: list[DropCap], lines: list[DecodedLine], lexicon: Lexicon) -> None:
    """Joins each capital to its word, unless it is a word itself. An unclear case is flagged."""
    for drop_cap in drop_caps:
        left, top, right, bottom = drop_cap.rect
        level = [line for line in lines if top < line.strip.track.middle < bottom]
        beside = [line for line in level if left < line.strip.track.left < right + bottom - top]
        if not beside:
            continue
        line = min(beside, key=lambda line: line.strip.track.middle)
        first, start = line.tokens[0], left - line.strip.track.left
        joined, apart = drop_cap.letter + first.text, f"{drop_cap.letter} {first.text}"
        lead = lexicon.weight(joined.lower()) - lexicon.weight(apart.lower().replace("i ", "a "))
        if lead >= 0 or drop_cap.letter not in _ONE_LETTER_WORDS:
            doubtful = first.doubtful or lexicon.lacks(joined.lower())
            doubtful |= lead < _CLEAR_LEAD and drop_cap.letter in _ONE_LETTER_WORDS
            line.tokens[0] = replace(first, text=joined, left=start, rival=None, doubtful=doubtful)
        else:
            alone = replace(first, text=drop_cap.letter, left=start, right=start + right - left)
            line.tokens.insert(0, replace(alone, rival=None, doubtful=lead > -_CLEAR_LEAD))
