"""Finds page numbers and running heads in text that was copied from printed pages.

Page numbers are known by `text/page_numbers.py`, as on a printed page. The rest is separate from
`layout/furniture.py`, which compares positions on known pages: this text seldom shows where a page
ends, so a head is found by how evenly it recurs and by the sentences that it cuts.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from rulebinder.read.lines.line import SourceLine
from rulebinder.read.lines.lookalikes import SHORTEST_PAGE, Lookalikes, form_of
from rulebinder.read.lines.wrapping import sentence_runs_on
from rulebinder.read.margins import is_game_text
from rulebinder.text.line_breaks import leads_on
from rulebinder.text.numbers import is_rule_number
from rulebinder.text.page_numbers import is_page_marker, names_page
from rulebinder.text.sentences import ends_sentence
from rulebinder.text.word_classes import MINOR_WORDS

_NUMBER = re.compile(r"\d+")
_COUNTED_PART = re.compile(  # one to a page, these still count something else
    r"(?:scenario|szenario|scénario|mission|chapter|kapitel|part|turn|table|card|example) #?\d",
    re.IGNORECASE,
)
_LONGEST_HEAD = 120  # characters; a longer line is text
_LONGEST_SPREAD = 20_000  # characters on two pages of small type; a head recurs sooner
_HEAD_DEPTH = 3  # lines; a page's head or foot has no more
_SHORTEST_HEAD = 4  # letters; a shorter repeated line is a label
_EDGE_LINES = 8  # lines nearest to a page's ends; its number is among these
_ODD_PAGES = 0.25  # of the pages; so many may be unusually short, and as many long
_REGULAR = 1.3  # ratio of long pages to short; below it, a line recurs evenly
_FEWEST_OF_SENTENCE = 4  # printings; a sentence with fewer is only repeated
_INTERRUPTING = 0.25  # of a head's printings; more than so many cut a sentence
_RISING = 0.75  # of a head's printings; in so many, its number rises by one or two
_AT_BREAKS = 0.3  # of the page breaks; a head on alternate pages is beside so many
_AT_EDGES = 0.6  # of a line's printings; a head has so many beside a page break


def find_furniture(lines: Sequence[SourceLine]) -> set[int]:
    """The indexes of the lines that are not part of the text."""
    indexes = [index for index, line in enumerate(lines) if line.words]
    filled = [lines[index] for index in indexes]
    forms: dict[str, list[int]] = defaultdict(list)
    found: set[int] = set()
    for position, line in enumerate(filled):
        if len(line.text) <= _LONGEST_HEAD:
            forms[form_of(line)].append(position)
            if is_page_marker(line.text):
                found.add(position)
    reach = [0]
    for line in filled:
        reach.append(reach[-1] + len(line.text))
    for positions in forms.values():
        if _recurs_by_page(filled, positions, reach):
            found.update(positions)
    page_starts = {position for position, line in enumerate(filled) if line.starts_page}
    found |= _page_numbers(filled, sorted(page_starts))
    lookalikes = Lookalikes(lines, indexes, reach)
    text: set[int] = set()
    while True:  # a line that proves to be text shields those behind it
        suspects = found - text
        for _ in range(_HEAD_DEPTH):
            suspects |= _at_page_edges(filled, forms, suspects, page_starts) - text
        more = lookalikes.among(suspects)
        if not more:
            return {indexes[position] for position in suspects}
        text |= more


def _page_numbers(lines: Sequence[SourceLine], page_starts: list[int]) -> set[int]:
    """Bare numbers that keep step with the form feeds, near the top or the foot of each page."""
    by_offset: dict[int, dict[int, int]] = defaultdict(dict)
    for page, (start, end) in enumerate(pairwise([0, *page_starts, len(lines)])):
        numbers = {
            p: int(lines[p].text)
            for p in range(start, end)
            if re.fullmatch(r"\d{1,4}", lines[p].text)
        }
        counted = Counter(numbers.values())
        nearest = sorted(range(start, end), key=lambda p: min(p - start, end - 1 - p))
        for position in filter(numbers.__contains__, nearest[:_EDGE_LINES]):
            number = numbers[position]
            # One of a series on the page, such as a die's results, would leave a gap in it.
            in_series = counted[number] == 1 and (counted[number - 1] or counted[number + 1])
            if not in_series or position == end - 1:
                by_offset[number - page].setdefault(page, position)
    best = max(by_offset.values(), key=len, default={})
    return set(best.values()) if len(best) > max(2, len(page_starts) / 2) else set()


def _recurs_by_page(lines: Sequence[SourceLine], positions: list[int], reach: list[int]) -> bool:
    """Whether a line comes once a page, and either cuts sentences or counts the pages."""
    if len(positions) < 2 or not _is_same_or_counts([lines[p] for p in positions]):
        return False
    gaps = sorted(reach[b] - reach[a] for a, b in pairwise(positions))
    odd = int(_ODD_PAGES * len(gaps))
    short, long = gaps[odd], gaps[-1 - odd]
    if short < SHORTEST_PAGE or short > _LONGEST_SPREAD:
        return False
    first = lines[positions[0]]
    if names_page(first.text) and not first.text.endswith((".", ")")):
        return first.text != lines[positions[1]].text
    if first.text.endswith(":") or leads_on(first.text) or first.text[0].islower():
        return False
    # A sentence that the book repeats goes on in the same way each time.
    sequels = {line.words[0].text for p in positions for line in lines[p + 1 : p + 2]}
    is_sentence = _is_prose(first) or is_game_text(first.text)
    is_sentence |= any(ends_sentence(word.text) for word in first.words)
    if is_sentence and (len(sequels) == 1 or len(positions) < _FEWEST_OF_SENTENCE):
        return False
    if len(sequels) == 1 and min(sequels).islower():
        return False
    broken = [line.text for p in positions if (line := _broken_off(lines, p))]
    if len(broken) > 1 and len(set(broken)) == 1:  # it ends that sentence, wherever it recurs
        return False
    is_regular = len(gaps) > 2 and long < _REGULAR * short
    counts = first.text != lines[positions[1]].text
    return len(broken) > (0 if is_regular and counts else max(1, _INTERRUPTING * len(gaps)))


def _is_prose(line: SourceLine) -> bool:
    return sum(word.text.islower() for word in line.words) > len(line.words) / 2


def _broken_off(lines: Sequence[SourceLine], position: int) -> SourceLine | None:
    """The line at which a sentence breaks off just before this one, to resume soon after it."""
    above = lines[max(0, position - _HEAD_DEPTH) : position]
    before = [line for line in above if _is_prose(line) or ends_sentence(line.text)]
    after = [line for line in lines[position + 1 : position + _HEAD_DEPTH] if len(line.words) > 1]
    if not (before and after):
        return None
    is_open = before[-1].words[-1].text in MINOR_WORDS
    return before[-1] if is_open or sentence_runs_on(before[-1], after[0]) else None


def _is_same_or_counts(lines: Sequence[SourceLine]) -> bool:
    """Whether the lines are all alike, but for one number that rises as a page number does."""
    numbers = [_NUMBER.findall(line.text) for line in lines]
    if len({len(each) for each in numbers}) > 1:
        return False
    changing = [column for column in zip(*numbers, strict=True) if len(set(column)) > 1]
    if not changing:
        return sum(map(str.isalpha, lines[0].text)) >= _SHORTEST_HEAD
    if len(changing) > 1 or is_rule_number(lines[0].words[0].text):
        return False
    if _COUNTED_PART.match(lines[0].text):
        return False
    steps = [int(b) - int(a) for a, b in pairwise(changing[0])]
    return sum(0 < step <= 2 for step in steps) >= _RISING * len(steps)


def _at_page_edges(
    lines: Sequence[SourceLine], forms: dict[str, list[int]], found: set[int], page_starts: set[int]
) -> set[int]:
    """Lines that keep coming next to a page break, and hardly anywhere else."""
    breaks = len(page_starts) or sum(position - 1 not in found for position in found)
    if not breaks:
        return set()
    edges = {0, len(lines) - 1} | page_starts | {position - 1 for position in page_starts}
    edges |= {position + step for position in found for step in (-1, 1)}
    more: set[int] = set()
    for positions in forms.values():
        at_edge = [position for position in positions if position in edges]
        recurs = len(at_edge) >= max(2, _AT_BREAKS * breaks, _AT_EDGES * len(positions))
        if recurs and _is_same_or_counts([lines[position] for position in at_edge]):
            more.update(at_edge)
    return more
