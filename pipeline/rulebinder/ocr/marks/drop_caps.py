"""Drop caps: each is read alone, and given back to the word that it opens."""

from dataclasses import dataclass, replace

from rulebinder.ocr.choose.lexicon import Lexicon
from rulebinder.ocr.lines.detect import Track
from rulebinder.ocr.lines.strips import cut_strip
from rulebinder.ocr.pixels import Pixels, Rect, window
from rulebinder.ocr.prepare.scan import Scan
from rulebinder.ocr.recognise.decode import USUAL, Line, read_strip


@dataclass(frozen=True, slots=True)
class Initial:
    letter: str
    rect: Rect


def lift_initials(
    scan: Scan, ink: Pixels, labels: Pixels, stats: Pixels, tracks: list[Track]
) -> list[Initial]:
    """Capitals that stand beside two lines or more. This takes them off the page and `tracks`."""
    width, height = stats[:, 2], stats[:, 3]
    large = (height > 2.6 * scan.letter) & (height < 14 * scan.letter) & (width < 1.6 * height)
    initials = []
    for i in large.nonzero()[0].tolist():
        x, y, w, h, _ = stats[i].tolist()
        rect = x, y, x + w, y + h
        level = [track for track in tracks if y < track.middle < y + h]
        beside = [t for t in level if x - scan.letter < t.left < x + w + 2.5 * scan.letter]
        lines = [t for t in beside if t.right > x + w + 8 * scan.letter and t.core < 0.45 * h]
        own = labels[window(rect)] == i + 1
        if len(lines) > 1 and (letter := _read_capital(scan, rect, own)):
            initials.append(Initial(letter, rect))
            ink[window(rect)][own] = False
            scan.flat[window(rect, 2)][~ink[window(rect, 2)]] = 255
            tracks[:] = [t for t in tracks if t not in beside or t.right > x + w + scan.letter]
            for track in lines:
                track.left = max(track.left, x + w)
    return initials


def _read_capital(scan: Scan, rect: Rect, own: Pixels) -> str | None:
    alone = scan.flat[window(rect)].copy()
    alone[:] = 255
    alone[own] = 0
    height, width = alone.shape
    strip = cut_strip(replace(scan, flat=alone), Track(0, width - 3, 0.8 * height, (height / 2,)))
    tokens = read_strip(strip, USUAL) if strip else []
    text = "".join(token.text for token in tokens if token.confidence > 0.5).upper()
    return text if len(text) == 1 and text.isalpha() else None


def restore_initials(initials: list[Initial], lines: list[Line], lexicon: Lexicon) -> None:
    """A or I may be a word of its own. Where the language cannot tell, the word is in doubt."""
    for initial in initials:
        left, top, right, bottom = initial.rect
        level = [line for line in lines if top < line.strip.track.middle < bottom]
        beside = [line for line in level if left < line.strip.track.left < right + bottom - top]
        if not beside:
            continue
        line = min(beside, key=lambda line: line.strip.track.middle)
        first, start = line.tokens[0], left - line.strip.track.left
        joined, apart = initial.letter + first.text, f"{initial.letter} {first.text}"
        lead = lexicon.weight(joined.lower()) - lexicon.weight(apart.lower().replace("i ", "a "))
        if lead >= 0 or initial.letter not in "AIOÀ":
            doubtful = first.doubtful or lexicon.lacks(joined.lower())
            doubtful |= lead < 1 and initial.letter in "AIOÀ"
            line.tokens[0] = replace(first, text=joined, left=start, rival=None, doubtful=doubtful)
        else:
            alone = replace(first, text=initial.letter, left=start, right=start + right - left)
            line.tokens.insert(0, replace(alone, rival=None, doubtful=lead > -1))
