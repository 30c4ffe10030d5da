"""Tables whose columns are lined up with spaces.

They are not given to `tables/` as positioned words: typed columns are exact, so they need none of
its tolerances, and it can miss a small typed table.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from rulebinder.model.traced import Traced
from rulebinder.model.word import Word
from rulebinder.read.lines.line import SourceLine
from rulebinder.read.lines.tables.separated import Row, TableSearch, is_list, is_rule, table_of
from rulebinder.text.capitals import starts_lower
from rulebinder.text.sentences import ends_clause

Span = tuple[int, int]
_RUN = re.compile(r"\S+(?: \S+)*")
_WIDEST = 250  # characters; a longer line is a paragraph
_FEWEST_PAIRS = 3  # rows of two cells; two may line up by chance
_LONGEST_CELL = 3  # words, on average; two spaces between longer runs are justified text
_HANGING = 3  # characters; a line indented by no more continues a paragraph
_USUAL_SHARE = 1 / 3  # of the rows; so many must have the same number of cells
_CENTRE_STEP = 2  # characters; centred cells agree only this closely


def aligned_table(lines: Sequence[SourceLine], start: int) -> TableSearch:
    if not _has_gaps(lines[start]):
        return TableSearch(start)
    end = start + 1
    while end < len(lines) and _belongs(lines, start, end):
        end += 1
    run = [line for line in lines[start:end] if line.words and not is_rule(line)]
    columns = _columns(run)
    ruled = any(map(is_rule, lines[start:end]))
    if not columns or sum(map(_has_gaps, run)) < (
        2 if ruled or len(columns) > 2 else _FEWEST_PAIRS
    ):
        return TableSearch(end)
    rows = _without_wrapping([_row(line, columns) for line in run])
    return TableSearch(end, None if len(rows) < 2 or is_list(rows) else table_of(rows))


def _spans(line: SourceLine) -> list[Span]:
    """The runs of words between gaps. Two spaces after a sentence are no gap."""
    spans: list[Span] = []
    for match in _RUN.finditer(line.raw):
        if spans and match.start() - spans[-1][1] == 2 and ends_clause(line.raw[slice(*spans[-1])]):
            spans[-1] = (spans[-1][0], match.end())
        else:
            spans.append(match.span())
    return spans


def _has_gaps(line: SourceLine) -> bool:
    if "  " not in line.raw or line.width > _WIDEST or "\t" in line.raw or is_rule(line):
        return False
    spans = _spans(line)
    is_wide = any(b[0] - a[1] > 2 for a, b in pairwise(spans))
    return len(spans) > 1 and (is_wide or len(line.words) < _LONGEST_CELL * len(spans))


def _belongs(lines: Sequence[SourceLine], start: int, index: int) -> bool:
    line = lines[index]
    if not line.words:
        return index + 1 < len(lines) and _resumes(lines, start, index + 1)
    if _has_gaps(line) or is_rule(line):
        return True
    # The rest of a wrapped cell stands under that cell.
    starts = {span[0] for above in lines[max(start, index - 2) : index] for span in _spans(above)}
    return line.indent in starts and line.indent > lines[start].indent + _HANGING


def _resumes(lines: Sequence[SourceLine], start: int, index: int) -> bool:
    """Whether a blank line only sets the header, or a group of rows, apart."""
    above, line = lines[index - 2], lines[index]
    if not (_has_gaps(line) and _has_gaps(above)):
        return False
    spans, spans_above = _spans(line), _spans(above)
    if len(spans) != len(spans_above) or line.words[0].text == lines[start].words[0].text:
        return False
    is_under = all(a < d and c < b for (a, b), (c, d) in zip(spans, spans_above, strict=True))
    is_alike = index == start + 2 or _figures(line) == _figures(above)
    return is_under and is_alike and any(_figures(line))


def _figures(line: SourceLine) -> list[bool]:
    """Which cells have digits. A new table's header differs in this from the row above it."""
    return [any(map(str.isdecimal, line.raw[start:end])) for start, end in _spans(line)]


def _columns(lines: Sequence[SourceLine]) -> list[Span]:
    """The columns of the lines with the usual number of cells, if those lines agree."""
    spans = [each for line in lines if len(each := _spans(line)) > 1]
    counts = Counter(map(len, spans))
    usual = max(counts, key=lambda count: (counts[count], count))
    if counts[usual] < max(2, _USUAL_SHARE * len(spans)):
        return []
    columns = _merged([span for each in spans if len(each) == usual for span in each])
    fullest = _merged([span for each in spans if len(each) >= usual for span in each])
    if len(columns) < usual:
        return []
    # Gaps that fall together by chance are seldom flush on either side.
    for cells in zip(*(each for each in spans if len(each) == usual), strict=True):
        edges = [
            Counter(edge)
            for edge in zip(*((a, b, (a + b) // 2 // _CENTRE_STEP) for a, b in cells), strict=True)
        ]
        if len(cells) > 2 and max(max(edge.values()) for edge in edges) < len(cells) / 2:
            return []
    return max(columns, fullest, key=len)


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _row(line: SourceLine, columns: list[Span]) -> Row:
    cells: list[list[Word]] = [[] for _ in columns]
    starts = [start for start, _ in columns]
    for start, end in _spans(line):
        overlaps = [min(end, right) - max(start, left) for left, right in columns]
        touched = [index for index, overlap in enumerate(overlaps) if overlap > 0]
        column = touched[0] if touched else overlaps.index(max(overlaps))
        for mark in line.source.marks_between(start, end):
            if mark.start in starts:  # one space parts two full cells
                column = starts.index(mark.start)
            cells[column].append(mark.word)
    return [Traced.of_words(words) for words in cells]


def _without_wrapping(rows: list[Row]) -> list[Row]:
    groups: list[list[Row]] = []
    for row in rows:
        filled = [each.text for each in row if each]
        is_prose = any(map(starts_lower, filled)) or (
            len(filled) == 1 and len(filled[0].split()) > 2
        )
        if groups and not row[0] and is_prose:
            groups[-1].append(row)
        else:
            groups.append([row])
    return [[Traced.join(" ", parts) for parts in zip(*group, strict=True)] for group in groups]
