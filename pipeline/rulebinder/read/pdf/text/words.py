"""Glyphs become words, by their gaps against the size of their type."""

import math
import re
from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter
from statistics import median_low

from rulebinder.model.place import Place
from rulebinder.model.word import UNREADABLE, Repair, Word
from rulebinder.read.pdf.coordinates import Bounds, UprightPage
from rulebinder.read.pdf.text.glyphs import NARROWEST_SPACE, GlyphStyle, PdfGlyph
from rulebinder.read.pdf.text.spelling import RAISED_SIZE, is_raised, is_unreadable, spell

# In ems. Fonts' own ascents and descents vary too much to make even boxes.
_ASCENT, _DESCENT = 0.8, 0.2
_WORD_GAP = 0.15  # ems; the tightest space is wider, and kerning is narrower
_KERNED_WORD_GAP = 0.11  # between two slanting capitals, which both lean into a space
_OVERPRINT_SHIFT = 0.25  # ems; a second printing for bold or shadow is moved less
_OVERPRINT_SHARE = 0.4  # of the word's width, so that a narrow sign set twice stays two
_PLAIN = re.compile(r"[!-_a-}]+")  # ASCII without the marks that may be accents
_COLOUR = attrgetter("colour")
_DROP_CAP = 2.2  # times the smaller size; larger type is on no line with it
_BACKSPACE = 0.4  # ems; an accent or an overprint steps back less
_WIDEST_GAP = 4  # ems; after more, the file may have gone to another column
_BASELINE_SHIFT = 0.55  # ems; a raised or lowered mark moves less
_FEWEST_GAPS = 3  # between letters, to show that they are spaced
_WIDEST_TRACKING = 0.6  # ems; wider gaps part the cells of a chart
_EVEN = 0.6  # of the usual gap; kerning narrows none further
_NARROWEST_LETTER = 0.2  # ems  # ems; an i or a full stop
_OVERHUNG_GAP = 0.03  # ems; an italic or an f leans over most of a space
_SAMPLE = 60  # glyphs of a line, which are enough to show its spacing


@dataclass(slots=True)
class PdfWord:
    """A word with what the PDF says about how it is set."""

    word: Word
    glyphs: list[PdfGlyph]
    bounds: Bounds

    @property
    def type(self) -> GlyphStyle:
        return self.glyphs[0].type


def main_angle(glyphs: Sequence[PdfGlyph], default: int) -> int:
    """The direction of most of the page's text."""
    angles: Counter[int] = Counter()
    for glyph in glyphs:
        angles[glyph.type.angle] += len(glyph.text)
    angle, count = angles.most_common(1)[0] if angles else (default, 0)
    return angle if angle % 90 == 0 and count > 2 * angles[default] else default


def find_words(
    glyphs: Sequence[PdfGlyph], upright: UprightPage, file: str, page: int
) -> list[PdfWord]:
    words = []
    for line in _lines(glyphs):
        if not (groups := list(_split(line))):
            continue
        neighbour, raised = groups[min(1, len(groups) - 1)][0], False
        for index, group in enumerate(groups):
            # In a list of raised marks, each is raised over the word before the first.
            if index and not (raised and groups[index - 1][-1].text.endswith(",")):
                neighbour = groups[index - 1][-1]
            if text := _plainly(group, neighbour):
                raised, repair, style, letters = False, None, group[0], [group[0].type]
            else:
                raised = all(is_raised(glyph, neighbour) for glyph in group)
                text, repair = spell(group, index == 0, raised)
                style = max(group, key=lambda glyph: glyph.type.size)
                letters = [glyph.type for glyph in group if glyph.text.isalnum()] or [style.type]
            bounds = _bounds(group, style)
            word = Word(
                text,
                Place(file, page, upright.box(bounds)),
                size=round(style.type.size, 2),
                bold=letters[0].bold or bool(repair and "bold" in repair.reason),
                italic=letters[0].italic,
                colour=next(filter(None, map(_COLOUR, letters)), None),
                doubtful=UNREADABLE in text,
                repair=repair,
                angle=(style.type.angle - upright.rotation) % 360,
                glyphs=_unnamed(text, group) if UNREADABLE in text else (),
            )
            words.append(PdfWord(word, group, bounds))
    return _without_overprints(words)


def _plainly(group: list[PdfGlyph], neighbour: PdfGlyph) -> str:
    """Most words need no spelling out: plain characters of one type, each after the last."""
    first = group[0]
    if len(group) == 1 and len(first.text) > 1 and first.text.isascii():
        return first.text if first.type.size >= RAISED_SIZE * neighbour.type.size else ""
    style, reach, text = group[0].type, -math.inf, ""
    for glyph in group:
        if glyph.type is not style or glyph.start <= reach:
            return ""
        reach = (glyph.start + glyph.end) / 2
        text += glyph.text
    is_plain = (
        len(text) > 1 and _PLAIN.fullmatch(text) and style.size >= RAISED_SIZE * neighbour.type.size
    )
    return text if is_plain else ""


def _unnamed(text: str, glyphs: Sequence[PdfGlyph]) -> tuple[str, ...]:
    """Each character's glyph, if it is unreadable. Nothing, unless all of those are told apart."""
    identities = [glyph.identity for glyph in glyphs if is_unreadable(glyph)]
    if len(identities) != text.count(UNREADABLE) or not all(identities):
        return ()
    return tuple(identities.pop(0) if character == UNREADABLE else "" for character in text)


def _lines(glyphs: Sequence[PdfGlyph]) -> Iterator[list[PdfGlyph]]:
    """Stretches of glyphs that the file sets one after another."""
    line: list[PdfGlyph] = []
    for glyph in glyphs:
        if line and not _follows(line[-1], glyph):
            yield line
            line = []
        line.append(glyph)
    if line:
        yield line


def _follows(previous: PdfGlyph, glyph: PdfGlyph) -> bool:
    before, after = previous.type, glyph.type
    size = before.size if before.size > after.size else after.size
    if before is not after and (
        before.angle != after.angle
        or before.invisible != after.invisible
        or size > _DROP_CAP * min(before.size, after.size)
    ):
        return False
    in_reach = previous.start - _BACKSPACE * size < glyph.start < previous.end + _WIDEST_GAP * size
    return in_reach and abs(glyph.base - previous.base) < _BASELINE_SHIFT * size


def _split(line: list[PdfGlyph]) -> Iterator[list[PdfGlyph]]:
    tracking = _tracking(line)
    group: list[PdfGlyph] = []
    space: PdfGlyph | None = None
    for glyph in line:
        if glyph.text == " " or (glyph.text.isspace() and glyph.mapped):
            space = space or glyph
            continue
        if glyph.text in "\u200b\ufeff":
            continue
        # Letters of one type that nearly touch are in one word.
        touches = bool(group) and not (space or glyph.after_gap) and glyph.type is group[-1].type
        touches = touches and glyph.start - group[-1].end < NARROWEST_SPACE * glyph.type.size
        if group and not touches and _parts(group, space, glyph, tracking):
            yield group
            group = []
        group.append(glyph)
        space = None
    if group:
        yield group


def _tracking(line: list[PdfGlyph]) -> float:
    """The gap between the letters of spaced type, whose words are parted by wider ones."""
    if any(len(glyph.text) > 1 and not glyph.identity for glyph in line[:_SAMPLE]):
        return 0.0  # the letters of a whole word touch
    gaps = [
        b.start - a.end
        for a, b in pairwise(line[:_SAMPLE])
        if a.text.isalpha() and b.text.isalpha()
    ]
    if len(gaps) < _FEWEST_GAPS:
        return 0.0
    gap, size = median_low(gaps), line[0].type.size
    return gap if 0 < gap < _WIDEST_TRACKING * size and min(gaps) > _EVEN * gap else 0.0


def _parts(group: list[PdfGlyph], space: PdfGlyph | None, glyph: PdfGlyph, tracking: float) -> bool:
    previous = group[-1]
    size = max(previous.type.size, glyph.type.size)
    gap = glyph.start - previous.end
    if space:  # some programs kern with spaces that have no width
        return max(
            gap, glyph.start - max(space.start, previous.start + _NARROWEST_LETTER * size)
        ) > (NARROWEST_SPACE * size)
    if previous.type is not glyph.type and is_raised(group[0], glyph) and glyph.text[0].isalpha():
        return True
    if {previous.text[-1], glyph.text[0]} <= set("AVWY"):
        return gap - tracking > _KERNED_WORD_GAP * size
    overhangs = glyph.after_gap and (previous.type.italic or previous.text[-1] == "f")
    return gap - tracking > (_OVERHUNG_GAP if overhangs and not tracking else _WORD_GAP) * size


def _bounds(group: list[PdfGlyph], style: PdfGlyph) -> Bounds:
    start, end = group[0].start, max(group[-1].end, group[0].start + 0.1)
    low, high = style.base - _DESCENT * style.type.size, style.base + _ASCENT * style.type.size
    if not style.type.angle:
        return start, low, end, high
    cos, sin = math.cos(math.radians(style.type.angle)), math.sin(math.radians(style.type.angle))
    xs = [along * cos - across * sin for along in (start, end) for across in (low, high)]
    ys = [along * sin + across * cos for along in (start, end) for across in (low, high)]
    return min(xs), min(ys), max(xs), max(ys)


def _without_overprints(words: list[PdfWord]) -> list[PdfWord]:
    """A word printed again almost on itself is bold or shadowed, and is read once."""
    kept: list[PdfWord] = []
    near: dict[str, list[PdfWord]] = defaultdict(list)  # by their text, from the lowest
    for item in words:
        left, bottom, right, _ = item.bounds
        reach = min(_OVERPRINT_SHIFT * item.glyphs[0].type.size, _OVERPRINT_SHARE * (right - left))
        text = item.word.text
        same = near[text]
        at = bisect_left(same, bottom - reach, key=_bottom)
        while at < len(same) and same[at].bounds[1] < bottom + reach:
            if _coincide(item, twin := same[at], reach):
                read = f"{twin.word.read} {text}"
                repair = Repair(read, "normalisation", "printed twice for bold")
                twin.word, twin.glyphs = replace(twin.word, bold=True, repair=repair), item.glyphs
                break
            at += 1
        else:
            kept.append(item)
            insort(same, item, key=_bottom)
    return kept


def _bottom(item: PdfWord) -> float:
    return item.bounds[1]


def _coincide(first: PdfWord, second: PdfWord, reach: float) -> bool:
    return all(abs(a - b) < reach for a, b in zip(first.bounds, second.bounds, strict=True))
