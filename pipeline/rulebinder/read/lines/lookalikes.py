"""Text that only looks like furniture: a card's fixed lines, a chart's rows, a paragraph's number.

A true running head falls wherever the page ends, so some of its printings cut a sentence. A line
that never does is furniture only if nothing shows it to be text.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from statistics import median

from rulebinder.read.lines.line import SourceLine
from rulebinder.read.lines.tables.separated import is_rule
from rulebinder.read.lines.wrapping import sentence_runs_on
from rulebinder.read.margins import CUTTING, is_game_text, is_imprint, names_book, sent_to
from rulebinder.text.line_breaks import leads_on
from rulebinder.text.page_numbers import is_page_marker, names_page, page_number
from rulebinder.text.sentences import ends_sentence

SHORTEST_PAGE = 600  # characters; a line that recurs sooner is text
_NUMBER = re.compile(r"\d+")
_CELL = re.compile(r"[^\s|]+(?: [^\s|]+)*")
_CITED = 0.8  # of the numbers that the text sends the reader to; a paragraph has each
_FRONT = 0.5  # of the text; a head that runs through the book has begun before
_DEEPEST_BREAK = 12  # lines; a foot, a blank page and a head have no more
_TITLE_LINES = 5  # lines; a book names itself within these
_LONGEST_FIRST_CELL = 5  # words; more are a column of prose
_BLANKS_A_PAGE = 2  # blank lines; with more, the typist sets things apart by them


def form_of(line: SourceLine) -> str:
    """The line with its numbers masked. `running_head_key` would match loose labels too."""
    return _NUMBER.sub("#", line.text)


class Lookalikes:
    """Positions count the lines with words. `reach` is the length of the text before each."""

    def __init__(self, lines: Sequence[SourceLine], indexes: list[int], reach: list[int]) -> None:
        self.all, self.indexes, self.reach = lines, indexes, reach
        self.lines = [lines[index] for index in indexes]
        self.suspects: set[int] = set()

    def among(self, suspects: set[int]) -> set[int]:
        """Those that are text."""
        self.suspects = suspects
        forms: dict[str, list[int]] = defaultdict(list)
        for position in sorted(suspects):
            forms[form_of(self.lines[position])].append(position)
        return {position for positions in forms.values() for position in self._text_in(positions)}

    def _text_in(self, positions: list[int]) -> Iterator[int]:
        text = self.lines[positions[0]].text
        if is_page_marker(text) and any(map(str.isalpha, text)):
            yield from self._page_references(positions)
        elif text.isdecimal() or page_number(text):
            yield from positions if self._number_paragraphs(positions) else ()
        elif sent_to(text) or self._is_fixed_text(positions):
            yield from positions
        elif not names_page(text):
            yield from filter(self._is_row, positions)
            yield from positions[:1] if self._names_a_part(positions) else ()

    def _cut_sentences(self, positions: list[int]) -> bool:
        sides = ((self._beside(p, -1), self._beside(p, 1)) for p in positions)
        cuts = sum(bool(a and b and sentence_runs_on(a, b)) for a, b in sides)
        return cuts > CUTTING * len(positions)

    def _beside(self, position: int, step: int) -> SourceLine | None:
        """The nearest line of text, above or below."""
        nearby = range(position, position + step * _DEEPEST_BREAK, step)
        found = next((other for other in nearby if other not in self.suspects), -1)
        return self.lines[found] if 0 <= found < len(self.lines) else None

    def _page_references(self, positions: list[int]) -> Iterator[int]:
        """Those that count with no neighbour, and end a sentence or stand in a list."""
        numbers = {p: _NUMBER.findall(self.lines[p].text) for p in positions}
        pairs = [(a, b) for a, b in pairwise(positions) if numbers[a] and numbers[b]]
        counting = {
            p for a, b in pairs if 0 < int(numbers[b][0]) - int(numbers[a][0]) <= 2 for p in (a, b)
        }
        listed = {p for a, b in pairs if self._length(a, b) < SHORTEST_PAGE for p in (a, b)}
        for position in positions:
            text = self.lines[position].text
            is_torn = text.count(")") != text.count("(")
            is_awaited = position and leads_on(self.lines[position - 1].text) and text[0].islower()
            is_loose = position not in counting and not self._is_at_break(position)
            if is_torn or (is_loose and (is_awaited or position in listed)):
                yield position

    def _number_paragraphs(self, positions: list[int]) -> bool:
        """Whether lone numbers head paragraphs or a die's results."""
        if len(positions) < 2 or self._cut_sentences(positions):
            return False
        gap = median(self._length(a, b) for a, b in pairwise(positions))
        if gap < SHORTEST_PAGE and self._head_text(positions):
            return True
        found = (_NUMBER.search(self.lines[position].text) for position in positions)
        own = {int(number[0]) for number in found if number}
        cited = self._cited
        is_padded = self.lines[positions[0]].text.startswith("0")
        return is_padded or (len(cited) > 1 and len(cited & own) >= _CITED * len(cited))

    @cached_property
    def _cited(self) -> set[int]:
        return set(sent_to(" ".join(line.text for line in self.lines)))

    def _head_text(self, positions: list[int]) -> bool:
        """Whether text follows each on its page, as it does not follow the last page's number."""
        return all(p + 1 < len(self.lines) and not self._is_at_break(p) for p in positions)

    def _is_fixed_text(self, positions: list[int]) -> bool:
        """Whether each page has the line because its matter needs it, as cards do."""
        text = self.lines[positions[0]].text
        if is_imprint(text) or self._cut_sentences(positions):
            return False
        if is_game_text(text) or text[0].islower() or ends_sentence(text):
            return not names_page(text) or ends_sentence(text)
        if names_page(text) or self._names_book(text):
            return False
        counts = len({self.lines[position].text for position in positions}) > 1
        if counts:  # "Event 1", "Event 2"
            heads = all(self._is_at_top(position) for position in positions)
            return heads and len(_cells(self.lines[positions[0]])) == 1
        is_spaced = len(self.all) - len(self.lines) > _BLANKS_A_PAGE * (len(positions) + 1)
        return is_spaced and all(self._touching(position) for position in positions)

    def _names_a_part(self, positions: list[int]) -> bool:
        """Whether it heads only some later pages, and no heading in the text says the same."""
        first, text = positions[0], self.lines[positions[0]].text
        is_late = self.reach[first] > _FRONT * self.reach[-1] and self._is_at_top(first)
        if not is_late or is_imprint(text) or self._cut_sentences(positions[:1]):
            return False
        others = (line for p, line in enumerate(self.lines) if p not in self.suspects)
        return all(line.text.casefold() != text.casefold() for line in others)

    def _names_book(self, text: str) -> bool:
        front = (p for p in range(min(_TITLE_LINES, len(self.lines))) if p not in self.suspects)
        return names_book(text, (self.lines[position].text for position in front))

    def _is_at_top(self, position: int) -> bool:
        below = position + 1
        is_last = below == len(self.lines) or self.lines[below].starts_page
        return not (is_last or (below in self.suspects and page_number(self.lines[below].text)))

    def _is_at_break(self, position: int) -> bool:
        return any(line.starts_page for line in self.lines[position : position + 2])

    def _touching(self, position: int) -> list[SourceLine]:
        """The lines of text on its page that no blank line parts from it."""
        return [
            self.lines[other]
            for other in (position - 1, position + 1)
            if 0 <= other < len(self.lines)
            and other not in self.suspects
            and abs(self.indexes[other] - self.indexes[position]) == 1
            and not (self.lines[max(other, position)].starts_page or is_rule(self.lines[other]))
        ]

    def _is_row(self, position: int) -> bool:
        """Whether it is a chart's row, other than a header repeated where the chart goes on."""
        line = self.lines[position]
        below = self.lines[position + 1 : position + 3]
        ruled = below[1:] if below and is_rule(below[0]) else []
        if not any(_line_up(line, other) for other in (*self._touching(position), *ruled)):
            # Each page may repeat the whole chart. A running head has no three such lines.
            return len(below) == 2 and all(_line_up(line, other) for other in below)
        above = self._beside(position, -1)
        goes_on = above and _line_up(line, above) and not _NUMBER.search(line.text)
        return not (goes_on and self._first_printings[line.text] < position)

    @cached_property
    def _first_printings(self) -> dict[str, int]:
        return {line.text: position for position, line in reversed([*enumerate(self.lines)])}

    def _length(self, start: int, end: int) -> int:
        return self.reach[end] - self.reach[start]


def _cells(line: SourceLine) -> list[re.Match[str]]:
    return list(_CELL.finditer(line.raw))


def _line_up(line: SourceLine, other: SourceLine) -> bool:
    """Whether both have the same columns."""
    own, theirs = _cells(line), _cells(other)
    if not 1 < len(own) == len(theirs) or len(theirs[0][0].split()) > _LONGEST_FIRST_CELL:
        return False
    if any(mark in line.raw and mark in other.raw for mark in "\t|"):
        return True
    return all(
        a.start() < b.end() and b.start() < a.end() for a, b in zip(own, theirs, strict=True)
    )
