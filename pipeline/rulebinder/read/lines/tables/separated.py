"""Tables drawn with tabs or bars."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.model.word import Word
from rulebinder.read.lines.line import SourceLine
from rulebinder.text.capitals import starts_lower
from rulebinder.text.lists import is_marker

_BARS = "|│║¦"
_RULE = re.compile(r"[-=_+:|¦\u2500-\u257f\s]+")
_DASHED_CELLS = re.compile(r"(?:\| (?:[-+=]{1,2} )?)+\|")
_TABLE_SIGN = re.compile(rf"[\t|+┌╔{_BARS}]")
Row = list[Traced]
_SHORTEST_RULE = 3  # strokes; fewer are a dash in a cell
_LONGEST_LONE_CELL = 6  # words; a longer line with no tab is text


class TableSearch(NamedTuple):
    """The lines up to `end` have been looked at. They hold this table, or none."""

    end: int
    table: Block | None = None


def may_open_table(line: SourceLine) -> bool:
    """Whether it has a tab, a gap, a bar or a border. Most lines have none."""
    return "  " in line.raw or bool(_TABLE_SIGN.search(line.raw))


def is_rule(line: SourceLine) -> bool:
    """Whether a line only draws a border."""
    return (
        bool(_RULE.fullmatch(line.text))
        and len(re.sub(r"[|+:\s]", "", line.text)) >= _SHORTEST_RULE
    )


def cell(line: SourceLine, start: int, end: int | None) -> Traced:
    words = line.source[start:end].words
    return Traced.of_words(replace(word, starts_line=False) for word in words)


def table_of(rows: Sequence[Row], title: Traced | None = None) -> Block:
    return Block("table", title or Traced(), rows=tuple(map(tuple, rows)))


def _cells(line: SourceLine, separator: str) -> Row:
    cuts = [(0, 0), *(m.span() for m in re.finditer(separator, line.raw)), (len(line.raw), 0)]
    return [cell(line, start, end) for (_, start), (end, _) in pairwise(cuts)]


def tabbed_table(lines: Sequence[SourceLine], start: int) -> TableSearch:
    end = start
    while end < len(lines) and (_has_tabs(lines[end]) or _is_short_row(lines, start, end)):
        end += 1
    run = [line for line in lines[start:end] if not is_rule(line)]
    if sum(map(_has_tabs, run)) < 2:
        return TableSearch(end)
    rows = [_cells(line, "\t") for line in run]
    # Tabs that only line the columns up leave every row with the same number of filled cells.
    filled = [[each for each in row if each] for row in rows]
    if len({len(row) for row in filled}) == 1:
        rows = filled
    margin = min(next(i for i, each in enumerate(row) if each) for row in rows)
    width = max(i for row in rows for i, each in enumerate(row) if each) + 1
    rows = [row[margin:width] for row in rows]
    return TableSearch(end, None if is_list(rows) else table_of(rows))


def _has_tabs(line: SourceLine) -> bool:
    return "\t" in line.raw.strip()


def _is_short_row(lines: Sequence[SourceLine], start: int, index: int) -> bool:
    """Whether it is a row of one cell, between other rows or last before a blank line."""
    line = lines[index]
    if index == start or not line.words or not _has_tabs(lines[index - 1]):
        return False
    if is_rule(line) or line.raw.rstrip(" ").endswith("\t"):
        return True
    first = line.words[0].text
    if len(line.words) > _LONGEST_LONE_CELL or line.text.endswith((".", ":")) or is_marker(first):
        return False
    if index + 1 == len(lines) or not lines[index + 1].words:
        return True
    following = lines[index + 1]
    return following.raw.count("\t") == lines[index - 1].raw.count("\t") and index - start > 1


def is_list(rows: Sequence[Row]) -> bool:
    """Whether these are numbered rules, list items or contents entries, set out in columns."""
    filled = [texts for row in rows if (texts := [each.text for each in row if each])]
    # A row with nothing in the first of two columns is a further paragraph of the item above.
    if all(len(row) <= 2 for row in rows) and rows[0][0] and len(filled[0]) == 2:
        openers = [row[0].text for row in rows if row and row[0]]
        if all(map(is_marker, openers)):
            return True
    pages = [int(row[-1]) for row in filled if re.fullmatch(r"\d{1,3}", row[-1])]
    return (
        len(pages) == len(filled) > 2
        and pages == sorted(pages)
        and all(len(row) == 2 + is_marker(row[0]) or len(row) == 2 for row in filled)
        and all(row[-2][-1].isalpha() or row[-2][-1] in ").?" for row in filled)
    )


def barred_table(lines: Sequence[SourceLine], start: int) -> TableSearch:
    """Rows with bars between their cells. In a ruled grid a row may take several lines."""
    end = start
    while end < len(lines) and (_has_bars(lines[end]) or _is_border(lines[end], end > start)):
        end += 1
    bands: list[list[Row]] = [[]]
    for index, line in enumerate(lines[start:end]):
        if is_rule(line) and not (index > 1 and _DASHED_CELLS.fullmatch(line.text)):
            bands.append([])
        else:
            bands[-1].append(_barred_cells(line))
    bands = [band for band in bands if band]
    rows = [row for band in bands for row in band]
    if len(rows) < 2 or max(map(len, rows)) < 2:
        return TableSearch(end)
    if len(bands) > 2:
        rows = [row for band in bands for row in _merged(band)]
    return TableSearch(end, table_of(rows))


def _has_bars(line: SourceLine) -> bool:
    return any(bar in line.raw for bar in _BARS)


def _is_border(line: SourceLine, inside: bool) -> bool:
    return is_rule(line) and (inside or line.text[0] in "+┌╔")


def _barred_cells(line: SourceLine) -> Row:
    row = _cells(line, rf"(?<!\\)[{_BARS}]")
    if "\\|" in line.raw:
        row = [each.map_words(_unescaped) for each in row]
    return row[line.text[0] in _BARS : len(row) - (line.text[-1] in _BARS)]


def _unescaped(word: Word) -> Word:
    return word.repaired(word.text.replace("\\|", "|"), "normalisation", "escaped bar")


def _merged(band: list[Row]) -> list[Row]:
    """Joins wrapped lines. A line with every cell filled starts a row, unless a cell runs on."""
    groups: list[list[Row]] = []
    for row in band:
        wraps = not all(row) or any(starts_lower(each.text) for each in row[:1])
        if groups and wraps and len(row) == len(groups[-1][0]):
            groups[-1].append(row)
        else:
            groups.append([row])
    return [[Traced.join(" ", parts) for parts in zip(*group, strict=True)] for group in groups]


def cell_per_line_table(lines: Sequence[SourceLine], start: int) -> TableSearch:
    """A table with a cell to a line, ended by a bar. A lone bar opens a row or is an empty cell."""
    if lines[start].text != "|":
        return TableSearch(start)
    end = start
    while end < len(lines) and _is_cell_line(lines[end]):
        end += 1
    rows: list[Row] = []
    waiting = 0  # lone bars since the last filled cell
    for line in lines[start:end]:
        if line.text.strip("| "):
            if waiting and (not rows or len(rows[-1]) + waiting >= _width(rows)):
                _pad(rows, waiting - 1)
                rows.append([])
            elif waiting:
                rows[-1] += [Traced()] * waiting
            rows[-1].append(cell(line, 0, line.raw.index("|")))
            waiting = 0
        elif line.text == "|":
            waiting += 1
    _pad(rows, waiting)
    rows = [row for row in rows if "".join(each.text for each in row) != "."]  # a spacer
    title = rows.pop(0)[0] if len(rows) > 2 and len(rows[0]) == 1 else None
    return TableSearch(end, table_of(rows, title) if len(rows) > 1 else None)


def _is_cell_line(line: SourceLine) -> bool:
    return line.text.endswith("|") and "|" not in line.text.rstrip("| ")


def _width(rows: list[Row]) -> int:
    """The number of cells in the header: the first row, or the second after a title."""
    return max(map(len, rows[:2]))


def _pad(rows: list[Row], empty_cells: int) -> None:
    if rows:
        rows[-1] += [Traced()] * min(empty_cells, _width(rows) - len(rows[-1]))
