"""How a book writes and sets its numbers, as learnt from the last decoding."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from statistics import mode

from rulebinder.structure.numbering.candidates import NumberCandidate
from rulebinder.structure.numbering.decoder import NumberReading
from rulebinder.structure.numbering.restatements import ascending_runs
from rulebinder.text.numbers import Number, Path, is_successor, parse, root, shape

SPARSE = 10  # rules; a book with fewer shows little of its style
_MOSTLY = 0.8  # of a book's numbers; a setting that so many have is its style
_USUAL_BRACKET = 2 / 3  # of a book's numbers; lower, because OCR loses brackets
_HABITUAL_CONFUSION = 3  # proven misreadings of one digit as another; so many are the engine's way

NumberSetting = tuple[str, str, bool, bool]
LOOK_UP_WIDTH = 3  # digits; a whole number this wide is more likely a paragraph's than a list's
_UNIFORM_SHARE = 0.9  # of a run's numbers; if so many have one width, the rest are not of the run
_UNCLOSED_SHARE = 0.1  # of the opened brackets; so many unclosed ones show damage by OCR
_BRACKETED_SHARE = 1 / 3  # of the rules; with fewer in brackets, unclosed ones show nothing


@dataclass(frozen=True, slots=True)
class HouseStyle:
    """The default, used for the first decoding, has no preference."""

    learnt: bool = False
    bracket: str | None = None
    closer: str = ""
    bold: bool = False
    alone: bool = False
    damaged: bool = False  # text from old OCR: many of its brackets have lost their partner
    shapes: frozenset[str] = frozenset()  # those seen to count in step
    cases: frozenset[str] = frozenset()  # the usual ways to read levels in a row of digits
    sections: frozenset[NumberSetting] = (
        frozenset()
    )  # how the whole numbers that head rules are set
    zeros: bool = False  # sections are numbered 4.0
    paragraphs: tuple[bool, str] | None = None  # alone or not, and the closer
    width: int | None = None  # digits, where every number has as many
    confusions: frozenset[str] = frozenset()
    restated: frozenset[NumberCandidate] = (
        frozenset()
    )  # numbers that restate a rule defined elsewhere
    room: frozenset[NumberCandidate] = (
        frozenset()
    )  # the whole numbers that the rules leave room for
    # The evidence that a second printing of each number must beat; none can, if it is in step.
    numbers: Mapping[str, float] = field(default_factory=dict, compare=False)
    paths: frozenset[Path] = field(default=frozenset(), compare=False)

    def features(self, candidate: NumberCandidate, number: str, mended: bool) -> Iterator[str]:
        """The ways in which a reading departs from the book's style."""
        if not self.learnt:
            return
        excused = mended or candidate.after_title or candidate.bracket.isalpha()
        if self.bracket not in (None, candidate.bracket) and not excused:
            yield "odd_bracket"
        if self.closer and not candidate.closer and not mended:
            yield "odd_closer"
        if self.bold and not candidate.bold:
            yield "not_bold"
        if self.alone and not candidate.alone:
            yield "not_alone"
        if not number.isdigit() and shape(number) not in self.shapes:
            usual = len(self.numbers) < SPARSE or root(number) in map(root, self.shapes)
            yield "odd_shape" if usual else "odd_root"
        if candidate in self.restated:
            yield "restated"


def learn(
    found: Sequence[NumberReading],
    candidates: Sequence[NumberCandidate],
    restated: frozenset[NumberCandidate],
    sections: Sequence[NumberCandidate],
) -> HouseStyle:
    """The style that a decoding shows. `sections` are the whole numbers that head rules."""
    chain = [r for r in found if not r.stray and r.candidate not in restated] or list(found)
    rules = [reading.candidate for reading in chain]
    bracket, count = Counter(candidate.bracket for candidate in rules).most_common(1)[0]
    closer, closed = Counter(candidate.closer for candidate in rules).most_common(1)[0]
    damaged = _is_damaged(candidates, len(rules))
    stepping = Counter(
        shape(r.number)
        for last, r in pairwise(chain)
        if r.in_step and (is_successor(last.path, r.path) or r.rank)
    )
    shapes = {each for each, count in stepping.items() if count > 1}
    shapes.update(shape(section.number) for section in sections)
    shapes.add(mode(shape(reading.number) for reading in chain))
    longest = max(ascending_runs(chain), key=len)
    confusions = Counter(reading.confusion for reading in chain if reading.confusion)
    return HouseStyle(
        learnt=True,
        bracket="[" if damaged else bracket if count >= _USUAL_BRACKET * len(rules) else None,
        closer=closer if closed >= _MOSTLY * len(rules) else "",
        bold=sum(candidate.bold for candidate in rules) >= _MOSTLY * len(rules),
        alone=sum(candidate.alone for candidate in rules) >= _MOSTLY * len(rules),
        damaged=damaged,
        shapes=frozenset(shapes),
        cases=_usual_cases(chain),
        sections=frozenset(map(setting_of, sections)),
        zeros=sum(len(r.path) == 1 and ".0" in r.number for r in chain) >= max(len(sections), 1),
        paragraphs=mode((r.candidate.alone, r.candidate.closer) for r in longest),
        width=_fixed_width(longest),
        confusions=frozenset(c for c, n in confusions.items() if n >= _HABITUAL_CONFUSION),
        restated=restated,
        numbers={r.number: inf if r.in_step else r.candidate.evidence for r in chain},
        paths=frozenset(r.path[:depth] for r in chain for depth in (1, len(r.path))),
    )


def setting_of(candidate: NumberCandidate) -> NumberSetting:
    return candidate.bracket, candidate.closer, candidate.bold, candidate.number.isdigit()


def width_of(number: str) -> int:
    return sum(map(str.isdigit, number))


def is_padded(reading: NumberReading) -> bool:
    return width_of(reading.number) > len(str(reading.path[0]))


def _is_damaged(candidates: Sequence[NumberCandidate], rules: int) -> bool:
    opened = [c for c in candidates if c.bracket == "[" and not c.start and "." in c.number]
    unclosed = sum("]" not in candidate.closer for candidate in opened)
    return (
        unclosed >= 2
        and unclosed >= _UNCLOSED_SHARE * len(opened)
        and len(opened) >= _BRACKETED_SHARE * rules
    )


def case_levels(number: Number) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The ways in which one row of its digits may be several levels, each with its feature."""
    for feature, digits in (
        ("as_case", number.case_digits),
        ("as_deep_case", number.deep_case_digits),
        ("as_long_case", number.long_case_digits),
    ):
        if digits != number.digits:
            yield feature, digits


def _usual_cases(chain: Sequence[NumberReading]) -> frozenset[str]:
    votes: Counter[str] = Counter()
    for reading in chain:
        if number := parse(reading.number):
            for feature, digits in case_levels(number):
                votes[feature] += 1 if reading.path in number.paths(digits) else -1
    return frozenset(+votes)


def _fixed_width(run: Sequence[NumberReading]) -> int | None:
    usual, count = Counter(width_of(reading.number) for reading in run).most_common(1)[0]
    uniform = count >= _UNIFORM_SHARE * len(run) and run[0].path[0] > 1
    return usual if usual >= LOOK_UP_WIDTH and (uniform or any(map(is_padded, run))) else None
