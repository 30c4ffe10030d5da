"""Finds a decision's words by their quotation, and makes quotations that can be found.

A quotation is matched exactly, or else with slips in the words around the ones that it is about.
`quote_for` lengthens a quotation until even the looser match fits nowhere else, so a decision whose
own words have gone cannot match similar words.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from rulebinder.model.draft import Slot
from rulebinder.model.record import Record

Span = tuple[int, int]

_LIKENESS = 80  # per cent of the context's letters and digits; allows OCR one slip in five
_WORD_LIKENESS = 60  # per cent; one slip in a word of three letters still passes
_LEAST_CONTEXT = 8  # letters and digits; fewer prove nothing unless they are exact
_FEWEST_WORDS = 4  # words in a new quotation; fewer would soon fit a second place
_MOST_WORDS = 12  # words; if these do not suffice, repeats are counted
_LONGEST_WORD = 80  # characters; bounds the search for the word before a match
_SLACK = 20  # characters beyond twice the context's length, for added spaces and marks
_LAST_WORD = re.compile(r"(\S+)\s+$")
WORDS_TO_FOLLOW = 3  # words; a shorter quotation is looked for only in its own record


class RecordText(NamedTuple):
    """A record's number, title or body, or one of its cells."""

    record: str
    slot: Slot
    text: str


class Spot(NamedTuple):
    record: str
    slot: Slot
    start: int
    end: int


class Quotation(NamedTuple):
    quote: str
    occurrence: str | None = None


def printed_parts(records: Iterable[Record]) -> Iterator[RecordText]:
    for record in records:
        number = record.number if record.printed_number is None else record.printed_number
        title = record.title if record.printed_title is None else record.printed_title
        yield RecordText(record.id, Slot("number"), number or "")
        yield RecordText(record.id, Slot("title"), title or "")
        yield RecordText(record.id, Slot("text"), record.printed)
        table = record.printed_table or record.table
        for row, cells in enumerate(table.grid if table else []):
            for column, cell in enumerate(cells):
                yield RecordText(record.id, Slot("table", row, column), cell)


class JoinedText:
    """Parts joined into one text, so that a quotation needs no field, row or column."""

    def __init__(self, parts: Iterable[RecordText]) -> None:
        self._parts = [part for part in parts if part.text]
        self.text = "\n".join(part.text for part in self._parts)
        self._starts = [0]
        for part in self._parts:
            self._starts.append(self._starts[-1] + len(part.text) + 1)

    def spot(self, span: Span) -> Spot | None:
        """Where a span of the joined text stands. None if it runs from one part into the next."""
        index = bisect_right(self._starts, span[0]) - 1
        part, offset = self._parts[index], self._starts[index]
        if span[1] > offset + len(part.text):
            return None
        return Spot(part.record, part.slot, span[0] - offset, span[1] - offset)

    def span(self, spot: Spot) -> Span:
        for part, offset in zip(self._parts, self._starts, strict=False):
            if (part.record, part.slot) == (spot.record, spot.slot):
                return offset + spot.start, offset + spot.end
        raise KeyError(spot)

    def matches(
        self, quote: str, words: str, *, loosely: bool, reading: str | None = None
    ) -> list[Span]:
        """Where `words`, or `reading` instead of them, stand within the rest of the quotation."""
        contexts = [(quote[:start], quote[end:]) for start, end in occurrences(words, quote)]
        return [
            span
            for span in occurrences(words if reading is None else reading, self.text)
            if any(self._fits(span, left, right, loosely) for left, right in contexts)
            and self.spot(span)
        ]

    def openings(self, quote: str, *, loosely: bool) -> list[Span]:
        """The first word of each match. Loosely, that word may be read differently too."""
        first, _, rest = " ".join(quote.split()).partition(" ")
        found = {
            span
            for span in occurrences(first, self.text)
            if self._fits(span, "", f" {rest}", loosely)
        }
        if loosely and len(rest.split()) >= WORDS_TO_FOLLOW:
            for start, _ in occurrences(rest, self.text):
                word = _LAST_WORD.search(self.text, max(0, start - _LONGEST_WORD), start)
                if word and _is_misreading_of(word[1], first):
                    found -= {span for span in found if word.start() <= span[0] < start}
                    found.add(word.span(1))
        return sorted(found)

    def _fits(self, span: Span, left: str, right: str, loosely: bool) -> bool:
        before = self.text[max(0, span[0] - 2 * len(left) - _SLACK) : span[0]]
        after = self.text[span[1] : span[1] + 2 * len(right) + _SLACK]
        if _is_exact(before[::-1], left[::-1]) and _is_exact(after, right):
            return True
        return loosely and _is_alike(before, left, after, right)


def occurrences(words: str, text: str) -> Iterator[Span]:
    """Where the words stand whole, with any white space between them."""
    if words.strip():
        yield from (match.span(1) for match in _pattern(words).finditer(text))


@lru_cache(512)
def _pattern(words: str) -> re.Pattern[str]:
    body = r"\s+".join(map(re.escape, words.split()))
    words = words.strip()
    # 7.1 is not in 7.10, nor is 7.
    opening = r"(?<![^\W_])" * words[0].isalnum() + r"(?<!\d[.,])" * words[0].isdigit()
    closing = r"(?![^\W_])" * words[-1].isalnum() + r"(?![.,]\d)" * words[-1].isdigit()
    return re.compile(f"{opening}(?=({body}){closing})")


def _is_exact(text: str, context: str) -> bool:
    """Whether the text opens with the context, which does not end inside a word or number."""
    text, context = re.sub(r"\s+", " ", text), re.sub(r"\s+", " ", context).rstrip()
    beyond = text[len(context) : len(context) + 1]
    return text.startswith(context) and not (context[-1:].isalnum() and beyond.isalnum())


def _is_alike(before: str, left: str, after: str, right: str) -> bool:
    wanted_left, wanted_right = _letters(left), _letters(right)
    if len(wanted_left + wanted_right) < _LEAST_CONTEXT:
        return False
    found_left = _letters(before)[::-1][: len(wanted_left)][::-1]
    found = f"{found_left} {_letters(after)[: len(wanted_right)]}"
    if fuzz.ratio(found, f"{wanted_left} {wanted_right}") < _LIKENESS:
        return False
    near = [*before.split()[::-1][: len(left.split())], *after.split()[: len(right.split())]]
    ours, theirs = _numbers(f"{left} {right}"), _numbers(" ".join(near))
    return ours <= theirs or theirs <= ours  # another number means another rule, not a slip


def _is_misreading_of(word: str, other: str) -> bool:
    are_numbers = not any(map(str.isalpha, word + other))
    return word == other or (not are_numbers and fuzz.ratio(word, other) >= _WORD_LIKENESS)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def _numbers(text: str) -> set[str]:
    return set(re.findall(r"\b\d+\b", text))


def quote_for(spot: Spot, own: JoinedText, whole: JoinedText, other_reading: str = "") -> Quotation:
    """The shortest safe quotation around a spot, whose record is `own`."""
    span = own.span(spot)
    words = own.text[span[0] : span[1]]

    def search(joined: JoinedText, quote: str, loosely: bool) -> list[Span]:
        found = joined.matches(quote, words, loosely=loosely)
        if loosely:
            found += joined.matches(quote, words, loosely=True, reading=other_reading)
        return found

    return _shortest(list(_growing(own.text, span, False)), search, spot, own, whole)


def opening_quote_for(spot: Spot, own: JoinedText, whole: JoinedText) -> Quotation:
    """The shortest safe quotation that starts with the word at a spot."""

    def search(joined: JoinedText, quote: str, loosely: bool) -> list[Span]:
        return joined.openings(quote, loosely=loosely)

    return _shortest(list(_growing(own.text, own.span(spot), True)), search, spot, own, whole)


def _shortest(
    quotes: list[str],
    search: Callable[[JoinedText, str, bool], list[Span]],
    spot: Spot,
    own: JoinedText,
    whole: JoinedText,
) -> Quotation:
    span, (start, end) = own.span(spot), whole.span(spot)
    for quote in quotes:
        if search(own, quote, False) == [span] and all(
            start < other[1] and other[0] < end for other in search(whole, quote, True)
        ):
            return Quotation(quote)
    quote = min(quotes, key=lambda quote: len(search(own, quote, False)))
    repeats = search(own, quote, False)
    return Quotation(quote, f"{repeats.index(span) + 1} of {len(repeats)}")


def _growing(text: str, span: Span, opening: bool) -> Iterator[str]:
    """The span's words with ever more of their neighbours, a side at a time."""
    tokens = [match.span() for match in re.finditer(r"\S+", text)]
    touched = [nth for nth, (start, end) in enumerate(tokens) if start < span[1] and span[0] < end]
    first, last = touched[0], touched[-1]
    for added in range(_MOST_WORDS):
        can_go_left, can_go_right = first > 0 and not opening, last < len(tokens) - 1
        if added >= _FEWEST_WORDS - 1 or not (can_go_left or can_go_right):
            start = span[0] if opening else tokens[first][0]
            yield " ".join(text[start : tokens[last][1]].split())
        if can_go_left and (added % 2 == 0 or not can_go_right):
            first -= 1
        elif can_go_right:
            last += 1
        else:
            return


def whole_words(text: str, start: int, end: int) -> Span:
    """The span, widened until `occurrences` can find it."""
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    if start < end and (start, end) in occurrences(text[start:end], text):
        return start, end
    tokens = [match.span() for match in re.finditer(r"\S+", text)]
    touched = [token for token in tokens if token[0] <= end and start <= token[1]]
    touched = touched or [min(tokens, key=lambda token: abs(token[1] - start))]
    return min(start, touched[0][0]), max(end, touched[-1][1])
