"""Numbers that restate a rule defined elsewhere: in a summary, a list, an index or a sample."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulebinder.structure import conventions
from rulebinder.structure.line_kinds import key_of
from rulebinder.structure.numbering.candidates import NumberCandidate
from rulebinder.structure.numbering.decoder import NumberReading

_PAGE_NUMBER = 3  # characters; a page number may follow a line of a list
_MOST_PRINTINGS = 9  # printings of one number; only so many are compared, for speed
_NEXT_LINES = 3  # lines; enough to show that a list goes on
_FULLER = 1.5  # ratio of lengths; a rule has at least so much more text than its summary
_COUNTS_WELL = 0.6  # of a run's numbers; a real part of a book skips nothing before so many


def ascending_runs(chain: Sequence[NumberReading]) -> list[Sequence[NumberReading]]:
    """The chain, cut wherever its numbers go back."""
    starts = [
        at for at, (last, reading) in enumerate(pairwise(chain), 1) if reading.goes_back_from(last)
    ]
    return [chain[start:end] for start, end in pairwise([0, *starts, len(chain)]) if chain]


def find_restatements(found: Sequence[NumberReading]) -> set[NumberCandidate]:
    printings = _Printings(found)
    restated = set(printings.bare_titles())
    chain = [reading for reading in found if not reading.stray and reading not in restated]
    for run in ascending_runs(chain):
        restated.update(printings.summarised(run, restated))
    return {reading.candidate for reading in restated}


class _Printings:
    def __init__(self, found: Sequence[NumberReading]) -> None:
        self.found = found
        self.above = {reading: last for last, reading in pairwise(found)}
        by_number: dict[str, list[NumberReading]] = defaultdict(list)
        self.same: dict[NumberReading, list[NumberReading]] = {}
        for reading in found:
            self.same[reading] = by_number[reading.number.removesuffix(".0")]
            self.same[reading].append(reading)
        ends = [*(reading.candidate.remaining for reading in found[1:]), 0]
        self.size = {r: r.candidate.remaining - end for r, end in zip(found, ends, strict=True)}

    def bare_titles(self) -> Iterator[NumberReading]:
        """Titles with no text under them, whose numbers have text elsewhere."""
        filled: set[NumberReading] = set()
        below: NumberReading | None = None
        for reading in reversed(self.found):
            holds = below and below.path[:-1] == reading.path and below in filled
            if holds or not self._is_title_only(reading):
                filled.add(reading)
            below = reading
        for row in self._lists(filled):
            for reading in row:
                if any(
                    other in filled and other not in row
                    for other in self.same[reading][:_MOST_PRINTINGS]
                ):
                    yield reading

    def _lists(self, filled: set[NumberReading]) -> Iterator[set[NumberReading]]:
        """Rows of titles that are out of sequence with the rules around them.

        A list may have a line with a sentence. Its last line has the text after the list.
        """
        start = 0
        for at, reading in enumerate([*self.found, None]):
            is_rule = reading in filled and not self._is_line_of_list(at)
            if reading is None or is_rule or self._goes_back(at):
                row = set(self.found[start:at])
                is_apart = self._goes_back(start) or self._goes_back(at)
                if is_apart and 2 * len(row & filled) <= len(row):
                    yield row
                start = at + is_rule

    def _is_line_of_list(self, at: int) -> bool:
        reading = self.found[at]
        others = [other for other in self.same[reading][:_MOST_PRINTINGS] if other is not reading]
        if not (others and reading.candidate.titled):
            return False
        is_last = self._goes_back(at + 1) and self._is_named_in(reading, others)
        ahead = self.found[at + 1 : at + 1 + _NEXT_LINES]
        return is_last or (
            len(ahead) > 1
            and all(len(self.same[r]) > 1 for r in ahead)
            and any(map(self._is_title_only, ahead))
        )

    def _goes_back(self, at: int) -> bool:
        if not 0 < at < len(self.found):
            return False
        last, reading = self.found[at - 1 : at + 1]
        return reading.goes_back_from(last) or reading.number == last.number

    def _is_title_only(self, reading: NumberReading) -> bool:
        candidate = reading.candidate
        line = len(candidate.line) + _PAGE_NUMBER
        return (candidate.titled or candidate.alone) and self.size[reading] <= line

    def _is_named_in(self, reading: NumberReading, others: Sequence[NumberReading]) -> bool:
        return any(other.candidate.name == reading.candidate.name for other in others)

    def summarised(
        self, run: Sequence[NumberReading], restated: set[NumberReading]
    ) -> list[NumberReading]:
        """The numbers of a run that goes over rules which stand in full elsewhere.

        Another part of the book may use the same numbers for rules of its own. Such a part has
        other titles or as much text, and if it comes first it counts from its beginning.
        """
        apart = restated.union(run)
        rivals = {
            reading: max(others, key=self.size.__getitem__)
            for reading in run
            if (
                others := [
                    other for other in self.same[reading][:_MOST_PRINTINGS] if other not in apart
                ]
            )
        }
        if 2 * len(rivals) <= len(run):
            return []

        def mostly(votes: Iterator[bool]) -> bool:
            return 2 * sum(votes) > len(rivals)

        pairs = rivals.items()
        shorter = mostly(_FULLER * self.size[ours] < self.size[theirs] for ours, theirs in pairs)
        alike = mostly(self._is_named_in(ours, [theirs]) for ours, theirs in pairs)
        first = mostly(a.candidate.remaining > b.candidate.remaining for a, b in pairs)
        steps = sum(reading.in_step for reading in run[1:])
        counts = max(run[0].rank, *run[0].path) <= 1 and steps >= _COUNTS_WELL * (len(run) - 1)
        longer = mostly(_FULLER * self.size[theirs] < self.size[ours] for ours, theirs in pairs)
        minor = 2 * len(run) < len(self.found) and not longer
        is_summary = (shorter and alike) or (first and minor and not counts)
        if not (is_summary or (self._says_summary(run[0]) and not longer)):
            return []
        repeats = list(rivals)
        return list(run[run.index(repeats[0]) : run.index(repeats[-1]) + 1])

    def _says_summary(self, first: NumberReading) -> bool:
        above = self.above.get(first)
        named = above.candidate.name if above and above.candidate.titled else ""
        heading = key_of(first.candidate.heading_above) or named
        return not conventions.SUMMARY_WORDS.isdisjoint(heading.split())
