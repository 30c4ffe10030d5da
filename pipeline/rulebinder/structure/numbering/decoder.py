"""Finds the chain of readings that scores best, in the book's order.

Each reading scores its features, and so does each move from one to the next. A move is looked up
by the few numbers that could come before, so the time is linear.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rulebinder.structure.numbering.candidates import NumberCandidate
from rulebinder.structure.numbering.weights import NEVER, WEIGHTS
from rulebinder.text.numbers import Path

SchemeKind = Literal["rule", "paragraph"]
_WIDEST_SKIP = 3  # numbers left out; a move over more is scored as a jump


@dataclass(slots=True, eq=False)
class NumberReading:
    """One way to read a candidate."""

    candidate: NumberCandidate
    number: str
    prefix: str
    path: Path
    rank: int = 0  # of its prefix, where the prefixes count
    score: float = 0.0
    as_stray: float = NEVER  # its score if it is taken out of sequence
    out_of_step: float = 0.0  # added to each move to or from it that skips anything
    anchored: bool = True  # if not, it can only count on from the number before
    mended: int = 0  # 1 if look-alike characters were read as digits, 2 if a digit was changed
    confusion: str = ""  # the digits that were read and those that were meant: "11>8"
    in_step: bool = False  # these two are set by the decoder
    stray: bool = False

    def goes_back_from(self, last: "NumberReading") -> bool:
        if self.rank and last.rank and self.rank != last.rank:
            return self.rank < last.rank
        return self.path < last.path and (self.prefix == last.prefix or self.path[0] > 1)

    @property
    def is_guess(self) -> bool:
        """Whether it needs the numbers on both sides of it as proof."""
        return self.out_of_step <= NEVER


class _ChainEnd(NamedTuple):
    score: float
    reading: NumberReading
    in_step: bool
    before: "_ChainEnd | None"


_Key = tuple[str | None, Path, bool]  # a prefix or any, a path, and whether the number is a guess
_Table = dict[_Key, _ChainEnd]


def decode(choices: Sequence[Sequence[NumberReading]], kind: SchemeKind) -> list[NumberReading]:
    """At most one reading from each choice: the best chain, and the strays beside it."""
    search = _ChainSearch(kind)
    for readings in choices:
        for link in [search.extend(reading) for reading in readings if reading.score > NEVER / 2]:
            search.keep(link)
    chained: dict[NumberCandidate, NumberReading] = {}
    last = search.best
    while last:
        last.reading.in_step = last.in_step
        chained[last.reading.candidate], last = last.reading, last.before
    found = []
    for readings in filter(None, choices):
        stray = max(readings, key=lambda reading: reading.as_stray)
        if stray.candidate in chained:
            found.append(chained[stray.candidate])
        elif stray.as_stray > 0:
            stray.stray = True
            found.append(stray)
    return found


class _ChainSearch:
    def __init__(self, kind: SchemeKind) -> None:
        self.skip, self.jump = WEIGHTS[f"skipped_{kind}"], WEIGHTS[f"{kind}_jump"]
        self.restart, self.repeat = WEIGHTS[f"{kind}_restart"], WEIGHTS[f"{kind}_repeat"]
        # The best links, by where they end.
        self.ending_at: _Table = {}
        self.ending_under: _Table = {}
        self.best: _ChainEnd | None = None

    def extend(self, reading: NumberReading) -> _ChainEnd:
        late = max(WEIGHTS["late_start"], self.skip * sum(max(n - 1, 0) for n in reading.path))
        score, in_step, before = late + reading.out_of_step, False, None
        for link, move, steps in self._moves(reading):
            if not steps:
                move += reading.out_of_step + link.reading.out_of_step
            if link.score + move > score:
                score, in_step, before = link.score + move, steps, link
        return _ChainEnd(score + reading.score, reading, in_step, before)

    def _moves(self, reading: NumberReading) -> Iterator[tuple[_ChainEnd, float, bool]]:
        """Each link that could come before, the move's score, and whether it skips nothing."""
        for table, path, move, steps in self._near(reading.path):
            # Some books count straight on while the letter before the number changes.
            counts_on = len(path) == 1 and path[0] != reading.path[0] and not reading.rank
            series = None if counts_on else reading.prefix
            for strict in (False, True) if steps else (False,):
                if link := table.get((series, path, strict)):
                    yield link, move, steps
        if not self.best:
            return
        last, begins = self.best.reading, max(reading.path) <= 1
        ranked = reading.rank and last.rank and reading.rank != last.rank
        if ranked and begins and reading.rank == last.rank + 1:
            yield self.best, WEIGHTS["in_step"], True
        elif not ranked and last.prefix != reading.prefix and reading.path[0] <= 1:
            yield (
                self.best,
                WEIGHTS["new_series"],
                begins and bool(last.prefix) and not reading.mended,
            )
        elif reading.goes_back_from(last) or (reading.path == last.path and not ranked):
            headed = begins and bool(reading.candidate.heading_above)
            if reading.anchored or begins:
                yield self.best, self.restart + WEIGHTS["under_new_heading"] * headed, False
        elif reading.anchored or (ranked and begins):
            yield self.best, self.jump, False

    def _near(self, path: Path) -> Iterator[tuple[_Table, Path, float, bool]]:
        """Moves from nearby numbers. 2.1 after 1.9 is in step: a book may not number sections."""
        yield self.ending_at, path, self.repeat, False
        move, steps = WEIGHTS["in_step"], True
        for depth in reversed(range(len(path))):
            above, value = path[:depth], path[depth]
            for skipped in range(min(_WIDEST_SKIP + 1, value)):
                gap = self.skip * skipped + WEIGHTS["gap"] if skipped else 0.0
                yield (
                    self.ending_under,
                    (*above, value - 1 - skipped),
                    move + gap,
                    steps and not gap,
                )
            move, steps = move + self.skip * max(value - 1, 0), steps and value <= 1
            yield self.ending_at, above, move, steps
            move += self.skip

    def keep(self, link: _ChainEnd) -> None:
        path, strict = link.reading.path, link.reading.is_guess
        series = link.reading.prefix
        _offer(self.ending_at, (series, path, strict), link)
        _offer(self.ending_under, (None, path[:1], strict), link)
        for depth in range(1, len(path) + 1):
            _offer(self.ending_under, (series, path[:depth], strict), link)
        if not strict and link.score > (self.best.score if self.best else 0):
            self.best = link


def _offer(table: _Table, key: _Key, link: _ChainEnd) -> None:
    if key not in table or link.score >= table[key].score:
        table[key] = link
