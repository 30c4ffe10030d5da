"""The best chain: the readings that, in the book's order, count most like a table of rules.

Each reading earns its evidence, and each step costs what it skips. A step is looked up by the
few numbers that could come before, so the time is linear.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulebinder.structure.candidates import Candidate
from rulebinder.text.numbers import Path

_IN_STEP = 1.0  # earned by a step that skips nothing
_WIDEST_SKIP = 3


class Costs(NamedTuple):
    skip: float  # for each number left out
    jump: float  # to any later number
    restart: float  # to an earlier number
    repeat: float


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read a candidate."""

    candidate: Candidate
    number: str
    prefix: str
    path: Path
    gain: float
    mended: int = 0  # 1 if look-alike characters were read as digits, 2 if a digit was changed
    confusion: str = ""  # the digits that were read and those that were meant: "11>8"
    stray: bool = False  # set like the others, but out of sequence


class _Link(NamedTuple):
    score: float
    reading: Reading
    before: "int | None"


def best_chain(choices: Iterable[Sequence[Reading]], costs: Costs) -> list[Reading]:
    """At most one reading from each choice."""
    search = _Search(costs)
    for readings in choices:
        for link in [search.extend(reading) for reading in readings]:
            search.keep(link)
    chain, at = [], search.best
    while at is not None:
        chain.append(search.links[at].reading)
        at = search.links[at].before
    return chain[::-1]


class _Search:
    def __init__(self, costs: Costs) -> None:
        self.costs = costs
        self.links: list[_Link] = []
        self.ending_at: dict[Path, int] = {}
        self.ending_under: dict[Path, int] = {}
        self.best: int | None = None
        self.last_lettered: int | None = None

    def extend(self, reading: Reading) -> _Link:
        opening = min(self.costs.jump, self.costs.skip * sum(part - 1 for part in reading.path))
        best = _Link(reading.gain - min(max(opening, 0), 1.0), reading, None)
        for before, cost in self._steps(reading):
            if before is not None:
                link = self.links[before]
                same_section = link.reading.path[0] == reading.path[0]
                if (
                    same_section
                    and before != self.last_lettered
                    and link.reading.prefix != reading.prefix
                ):
                    cost += self.costs.jump
                if (score := link.score + reading.gain - cost) > best.score:
                    best = _Link(score, reading, before)
        return best

    def _steps(self, reading: Reading) -> Iterator[tuple[int | None, float]]:
        path, skip = reading.path, self.costs.skip
        cost = -_IN_STEP
        yield self.ending_at.get(path), self.costs.repeat
        for depth in reversed(range(len(path))):
            above, value = path[:depth], path[depth]
            for skipped in range(min(_WIDEST_SKIP + 1, value)):
                sibling = (*above, value - 1 - skipped)
                yield self.ending_under.get(sibling), cost + skip * skipped + 0.5 * bool(skipped)
            cost += skip * max(value - 1, 0)
            yield self.ending_at.get(above), cost
            cost += skip
        if self.last_lettered is not None and not reading.prefix and path == (1,):
            yield self.last_lettered, 0.0  # a chapter's general rules, B.1 on, come before its 1
        if self.best is not None:
            last = self.links[self.best].reading
            if last.path < path:
                yield self.best, self.costs.jump
            elif last.prefix != reading.prefix and path[0] <= 1:
                yield self.best, skip
            elif reading.candidate.after_heading and max(path) == 1:
                yield self.best, self.costs.restart / 2
            else:
                yield self.best, self.costs.restart

    def keep(self, link: _Link) -> None:
        self.links.append(link)
        path = link.reading.path
        if link.reading.prefix.endswith("."):
            self.last_lettered = len(self.links) - 1
        self._offer(self.ending_at, path)
        for depth in range(1, len(path) + 1):
            self._offer(self.ending_under, path[:depth])
        if link.score > (0 if self.best is None else self.links[self.best].score):
            self.best = len(self.links) - 1

    def _offer(self, table: dict[Path, int], path: Path) -> None:
        if path not in table or self.links[-1].score >= self.links[table[path]].score:
            table[path] = len(self.links) - 1
