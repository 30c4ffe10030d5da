"""Turns the lines into the model's words, each with its box on the page."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rulebinder.model.page import ScanJob
from rulebinder.model.place import Box, Place
from rulebinder.model.word import Word
from rulebinder.ocr.assemble.italic import mark_italic
from rulebinder.ocr.assemble.size_and_weight import mark_bold, type_sizes
from rulebinder.ocr.marks.leaders import DotLeader
from rulebinder.ocr.pixels import PixelBox, contains
from rulebinder.ocr.prepare.scan import Scan
from rulebinder.ocr.recognise.all_lines import SidewaysLine
from rulebinder.ocr.recognise.decode import DecodedLine

PlacedWord = tuple[Word, PixelBox]

_ASCENT = 0.75  # ems; of a word's box above the baseline
_DESCENT = 0.2  # ems; below it
_UNDERSCORE = 0.5  # ems; the width of one
_LEADER_REACH = 5.0  # letter heights; from a word to its leader, whose first dots may be worn away


def as_box(rect: PixelBox, scan: Scan) -> Box:
    height, width = scan.grey.shape
    left, top, right, bottom = (
        round(min(1.0, max(0.0, float(side / whole))), 5)
        for side, whole in zip(rect, (width, height, width, height), strict=True)
    )
    return left, top, right, bottom


def place_words(
    job: ScanJob, scan: Scan, lines: list[DecodedLine], sideways: list[SidewaysLine]
) -> list[PlacedWord]:
    """Each word with its box in pixels."""
    turned = {found.line: found for found in sideways}
    lines = [*lines, *turned]
    sizes = type_sizes(lines)
    mark_bold(lines, sizes)
    placed = []
    for number, (line, em) in enumerate(zip(lines, sizes, strict=True)):
        mark_italic(line)
        rects = _sideways_rects(turned[line]) if line in turned else _level_rects(line, em)
        for token, rect in zip(line.tokens, rects, strict=True):
            word = Word(
                token.text,
                Place(job.file, job.page, as_box(rect, scan)),
                size=round(em * 72 / scan.dpi, 1),
                bold=token.bold,
                italic=token.italic,
                starts_line=token is line.tokens[0],
                line=number,
                confidence=round(token.confidence, 3),
                rival=token.rival,
                doubtful=token.doubtful,
                ruled_out=token.ruled_out,
                angle=turned[line].angle if line in turned else 0,
            )
            placed.append((word, rect))
    return placed


def with_leaders(
    placed: list[PlacedWord], leaders: list[DotLeader], scan: Scan
) -> list[PlacedWord]:
    """Each leader as one word, after the word that it leads from. Other dots are a ruled line."""
    placed = list(placed)
    for (left, top, right, bottom), dots in sorted(leaders):
        before = [
            (rect[2], i)
            for i, rect in _level_with(placed, (top + bottom) / 2)
            if rect[0] < left < rect[2] + _LEADER_REACH * scan.letter
        ]
        if before:
            at = max(before)[1]
            word, beside = placed[at]
            if word.text.startswith("...") and not word.text.strip("."):  # a worn leader breaks up
                left, dots = beside[0], dots + len(word.text)
                del placed[at]
                at -= 1
            placed.insert(at + 1, word_beside((word, beside), "." * dots, left, right, scan))
    return placed


def with_blanks(placed: list[PlacedWord], blanks: list[PixelBox], scan: Scan) -> list[PlacedWord]:
    """Each blank as a word of underscores, on the line of the word beside it."""
    placed = list(placed)
    for left, top, right, _ in sorted(blanks):
        level = [
            (max(left - rect[2], rect[0] - right), nth)
            for nth, rect in _level_with(placed, top - scan.letter / 2)
        ]
        if level:
            at = min(level)[1]
            beside = placed[at][1]
            count = max(2, round((right - left) / (_UNDERSCORE * (beside[3] - beside[1]))))
            blank = word_beside(placed[at], "_" * count, left, right, scan)
            placed.insert(at + (beside[0] < left), blank)
    return placed


def word_beside(neighbour: PlacedWord, text: str, left: int, right: int, scan: Scan) -> PlacedWord:
    """A new word between two columns, with the line, size and height of its neighbour."""
    word, (_, top, _, bottom) = neighbour
    rect = left, top, right, bottom
    place = replace(word.place, box=as_box(rect, scan))
    return Word(text, place, size=word.size, line=word.line, confidence=1.0), rect


def _level_with(placed: list[PlacedWord], y: float) -> list[tuple[int, PixelBox]]:
    return [(i, r) for i, (word, r) in enumerate(placed) if r[1] < y < r[3] and not word.angle]


def without_picture_parts(placed: list[PlacedWord], pictures: list[PixelBox]) -> list[PlacedWord]:
    """Drops lone characters inside pictures, where a wheel is read as O. The picture is kept."""
    lengths: Counter[int | None] = Counter()
    for word, _ in placed:
        lengths[word.line] += sum(map(str.isalnum, word.text))
    return [
        (word, rect)
        for word, rect in placed
        if (lengths[word.line] > 1 and word.text.strip("_"))  # a level stroke is no blank
        or (word.text.isdigit() and not word.doubtful)
        or not any(contains(picture, rect) for picture in pictures)
    ]


def _level_rects(line: DecodedLine, em: float) -> Iterator[PixelBox]:
    track = line.strip.track
    for token in line.tokens:
        left, right = track.left + token.left, track.left + token.right
        baseline = float(track.y((left + right) / 2)) + line.strip.drop
        yield left, round(baseline - _ASCENT * em), right, round(baseline + _DESCENT * em)


def _sideways_rects(found: SidewaysLine) -> Iterator[PixelBox]:
    left, top, right, bottom = found.rect
    for token in found.line.tokens:
        if found.angle == 90:
            yield left, bottom - token.right, right, bottom - token.left
        else:
            yield left, top + token.left, right, top + token.right
