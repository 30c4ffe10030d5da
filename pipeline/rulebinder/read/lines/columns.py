"""Columns of prose that stand side by side, as converters from PDF and old newsletters set them."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rulebinder.read.lines.line import SourceLine
from rulebinder.read.lines.wrapping import sentence_runs_on
from rulebinder.text.sentences import ends_clause

_GAP = re.compile(r"(?<=\S) {2,}+(?=\S)")
_RUN = re.compile(r"\S+(?: \S+)*")
_NARROWEST = 22  # characters; a narrower column is a table's
_WIDEST = 300  # characters; a longer line is a paragraph
_FEWEST_LINES = 6  # lines; a shorter column is a table's cell
_FULL_LINE = 0.85  # of the usual width; a line this long reached the margin
_FEWEST_WRAPPED = 3  # lines that run on; fewer show nothing
_WRAPPED_SHARE = 0.2  # of the lines; in prose at least so many run on in lower case


def in_reading_order(lines: Sequence[SourceLine], furniture: Container[int]) -> list[SourceLine]:
    """Each column after the one on its left. No column runs through furniture or a page break."""
    ordered: list[SourceLine] = []
    page: list[SourceLine] = []
    for index, line in enumerate(lines):
        stands_alone = index in furniture or line.block or line.width > _WIDEST or "\t" in line.raw
        if line.starts_page or stands_alone:
            ordered += _unfolded(page)
            page = []
        (ordered if stands_alone else page).append(line)
    return [*ordered, *_unfolded(page)]


def _unfolded(lines: Sequence[SourceLine]) -> Iterator[SourceLine]:
    done = searched = 0
    for index, line in enumerate(lines):
        if index < searched or not (gutter := _gutter(line)):
            continue
        start, searched, cut = _extent(lines, index, gutter, searched)
        left = _trimmed([_part(each, 0, cut) for each in lines[start:searched]])
        right = _trimmed([_part(each, cut, _WIDEST) for each in lines[start:searched]])
        if _is_prose(left) and _is_prose(right):
            yield from lines[done:start]
            yield from lines[start : start + 1] if not lines[start].words else []
            yield from _unfolded(left)
            yield from _unfolded(_flush_left(right))
            yield from lines[searched - 1 : searched] if not lines[searched - 1].words else []
            done = searched
    yield from lines[done:]


def _gutter(line: SourceLine) -> int:
    """The line's widest gap with a column's worth of words on each side, as a mask of columns."""
    if "  " not in line.raw:
        return 0
    gaps = [
        gap.span()
        for gap in _GAP.finditer(line.raw)
        if line.indent + _NARROWEST <= gap.start() and gap.end() + _NARROWEST <= line.width
    ]
    return _mask(*max(gaps, key=lambda gap: gap[1] - gap[0])) if gaps else 0


def _mask(start: int, end: int) -> int:
    return (1 << end) - (1 << start)


def _extent(
    lines: Sequence[SourceLine], seed: int, gutter: int, first: int
) -> tuple[int, int, int]:
    """The run of lines that leave some of the gutter free, and a column inside it."""
    start, end = seed, seed + 1
    while end < len(lines) and (free := gutter & ~_filled(lines[end])):
        gutter, end = free, end + 1
    while start > first and (free := gutter & ~_filled(lines[start - 1])):
        gutter, start = free, start - 1
    return start, end, gutter.bit_length() - 1


def _filled(line: SourceLine) -> int:
    return sum(_mask(*run.span()) for run in _RUN.finditer(line.raw))


def _part(line: SourceLine, start: int, end: int) -> SourceLine:
    source = line.source[start:end]
    source = source[: len(source.text.rstrip())]
    first = source.words[:1]
    source = source.map_words(lambda w: replace(w, starts_line=True) if w is first[0] else w)
    return replace(line, source=source, starts_page=line.starts_page and not start)


def _trimmed(lines: list[SourceLine]) -> list[SourceLine]:
    """The column without blank lines at its ends, or inside its sentences."""
    filled = [index for index, line in enumerate(lines) if line.words]
    full = _FULL_LINE * sorted(len(lines[index].text) for index in filled)[len(filled) // 2]
    kept = [lines[filled[0]]]
    for above, index in pairwise(filled):
        line = lines[above]
        is_open = len(line.text) >= full and not (ends_clause(line.text) or line.text[-1] in ')]"”')
        if not (is_open or sentence_runs_on(line, lines[index])):
            kept += lines[above + 1 : index][:1]
        kept.append(lines[index])
    return kept


def _flush_left(lines: list[SourceLine]) -> list[SourceLine]:
    margin = min(line.indent for line in lines if line.words)
    return [replace(line, source=line.source[margin:]) for line in lines]


def _is_prose(lines: Sequence[SourceLine]) -> bool:
    """Whether enough lines run on. A table's cells seldom do in two columns at once."""
    filled = [line for line in lines if line.words]
    wrapped = sum(len(a.text) >= _NARROWEST and sentence_runs_on(a, b) for a, b in pairwise(filled))
    return len(filled) >= _FEWEST_LINES and wrapped >= max(
        _FEWEST_WRAPPED, _WRAPPED_SHARE * len(filled)
    )
