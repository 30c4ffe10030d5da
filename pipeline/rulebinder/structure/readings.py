"""Lists the ways to read each candidate as a rule or a paragraph, and scores them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.candidates import Candidate
from rulebinder.structure.decoder import Reading
from rulebinder.structure.echoes import find_echoes
from rulebinder.structure.habits import (
    LOOK_UP_WIDTH,
    SPARSE,
    Habits,
    case_levels,
    learn,
    setting_of,
)
from rulebinder.structure.misread import OTHER_DIGIT, Mending, other_readings
from rulebinder.structure.opener import Piece
from rulebinder.structure.weights import NEVER, WEIGHTS, score
from rulebinder.structure.wholes import Wholes
from rulebinder.text.numbers import Number, Path, parse, roman_value, shape, steps, values

LETTERED = "A1"  # the family of rules whose only joint is between a letter and a count

_Way = tuple[Path, list[str]]
_HOPELESS = -1.0  # points; no other spelling is tried for a candidate that scores less


@lru_cache(4096)
def family_of(text: str) -> str | None:
    """The joint that makes it a rule's number, as in 4.2, 4-2 or 4A. None for a whole number."""
    number = parse(text)
    if number is None:
        return None
    if number.prefix.endswith(".") or not number.digits:
        return "."
    if len(number.digits) > 1:
        return number.joint
    looked_up = number.prefix.islower() or len(number.digits[0]) >= LOOK_UP_WIDTH
    if number.suffix and not looked_up:
        return "."
    return LETTERED if number.prefix and not looked_up else None


class Reader:
    """Scores a book's candidates as numbers of one family."""

    def __init__(self, candidates: Sequence[Candidate], pieces: Sequence[Piece]) -> None:
        self.candidates, self.pieces = candidates, pieces
        self.ranks: dict[str, int] = {}  # of prefixes that count

    def learn(self, found: Sequence[Reading], habits: Habits) -> Habits:
        return learn(found, self.candidates, habits.echoes | find_echoes(found), ())

    def choices(self, habits: Habits) -> list[list[Reading]]:
        return [
            [
                self._reading(candidate, mending, number, way, habits)
                for mending in self._spellings(candidate, habits)
                if (number := parse(mending.number))
                for way in self.ways(candidate, mending, number, habits)
            ]
            for candidate in self.candidates
        ]

    def ways(
        self, candidate: Candidate, mending: Mending, number: Number, habits: Habits
    ) -> Iterator[_Way]:
        """Each place that the number may have in the outline, with the features of that."""
        raise NotImplementedError

    def stray_features(self, reading: Reading, habits: Habits) -> Iterator[str]:
        yield "stray"
        candidate = reading.candidate
        marked = (candidate.bold or candidate.bracket == "[") and not candidate.titled
        if habits.numbers.get(reading.number, NEVER) >= candidate.evidence and not marked:
            yield "stray_repeats"

    def _spellings(self, candidate: Candidate, habits: Habits) -> list[Mending]:
        harmed = "]" not in candidate.closer or candidate.number[0] in conventions.MISREAD_DIGITS
        options = {}
        if candidate.span and not (habits.damaged and harmed):
            unclosed = candidate.bracket == "[" and "]" not in candidate.closer
            options[candidate.number] = Mending(candidate.number, 0, "unclosed" * unclosed)
        bracketed = habits.bracket == "["
        usual = candidate.span and (
            candidate.number.isdigit() or shape(candidate.number) in habits.shapes
        )
        suspect = candidate.evidence > _HOPELESS and (candidate.by_ocr or bracketed or not usual)
        if suspect and habits.bracket is not None and not candidate.after_title:
            label = label_of(candidate, self.pieces)
            for mending in other_readings(label, bracketed, habits.damaged):
                options.setdefault(mending.number, mending)
        return list(options.values())

    def _reading(
        self, candidate: Candidate, mending: Mending, number: Number, way: _Way, habits: Habits
    ) -> Reading:
        path, features = way
        features = [*features, *habits.features(candidate, mending.number, bool(mending.kind))]
        features += [mending.feature] * bool(mending.feature)
        features += ["initials"] * (not number.digits and candidate.closer == ".")
        reading = Reading(
            candidate, mending.number, number.prefix, path, self.ranks.get(number.prefix, 0)
        )
        reading.score = candidate.evidence + score(features)
        reading.mended, reading.confusion = mending.kind, mending.confusion
        reading.anchored = "heads_nothing" not in features
        if mending.kind == OTHER_DIGIT:
            proven = mending.confusion in habits.confusions
            reading.out_of_step = 0.0 if proven else NEVER
        elif mending.kind and not (habits.damaged or candidate.by_ocr):
            reading.out_of_step = WEIGHTS["unproven"]
        elif not (candidate.after_title and habits.bracket != candidate.bracket):
            reading.as_stray = reading.score + score(self.stray_features(reading, habits))
        return reading


class RuleReader(Reader):
    def __init__(self, candidates: Sequence[Candidate], pieces: Sequence[Piece], family: str):
        super().__init__(candidates, pieces)
        self.family = family
        self.wholes = Wholes((), ())
        self.ranks = _ranks(candidates)

    def learn(self, found: Sequence[Reading], habits: Habits) -> Habits:
        rules = [r for r in found if r.candidate not in self.wholes.features] or found
        echoes = habits.echoes | find_echoes(rules)
        placed = [
            r for r in rules if r.candidate not in echoes and (not r.stray or r.path[-1] == 1)
        ]
        self.wholes = Wholes(self.candidates, placed)
        learnt = learn(rules, self.candidates, echoes, self.wholes.models)
        return replace(learnt, room=frozenset(self.wholes.features))

    def ways(
        self, candidate: Candidate, mending: Mending, number: Number, habits: Habits
    ) -> Iterator[_Way]:
        family = family_of(mending.number)
        is_clause = family and len(number.digits) < 2 and number.suffix  # as 4a beside 4-1
        if family == self.family or is_clause:
            yield from self._compound(mending, number, habits)
        elif candidate in self.wholes.features and not mending.kind:
            yield number.path, list(self._whole(candidate, habits))

    def _compound(self, mending: Mending, number: Number, habits: Habits) -> Iterator[_Way]:
        for path in number.paths(number.digits):
            yield path, []
        for feature, digits in case_levels(number):
            for path in number.paths(digits):
                yield path, [feature, *["usual_case"] * (feature in habits.cases)]
        if (
            habits.sections
            and not habits.zeros
            and mending.number.endswith(".0")
            and not mending.kind
        ):
            yield (*number.path, 0), ["as_first_case"]

    def _whole(self, candidate: Candidate, habits: Habits) -> Iterator[str]:
        yield from self.wholes.features[candidate]
        if candidate not in self.wholes.heads:
            yield "heads_nothing"
            if setting_of(candidate) not in habits.sections:
                yield "unlike_sections"
        if habits.zeros and "in_contents" not in candidate.features:
            yield "odd_section"

    def stray_features(self, reading: Reading, habits: Habits) -> Iterator[str]:
        yield from super().stray_features(reading, habits)
        near = any((reading.path[0] + step,) in habits.paths for step in (-1, 0, 1))
        if family_of(reading.number) != self.family or not (near or len(habits.numbers) < SPARSE):
            yield "stray_far_off"
        if (*reading.path[:-1], reading.path[-1] - 1) in habits.paths:
            yield "stray_counts_on"


class ParagraphReader(Reader):
    def __init__(self, candidates: Sequence[Candidate], pieces: Sequence[Piece], prefix: str):
        super().__init__(candidates, pieces)
        self.prefix = prefix

    def ways(
        self, candidate: Candidate, mending: Mending, number: Number, habits: Habits
    ) -> Iterator[_Way]:
        if len(number.digits) != 1 or number.prefix != self.prefix:
            return
        width = len(number.digits[0])
        features = [
            "paragraph",
            *["alone"] * candidate.alone,
            *["three_digits"] * (width >= LOOK_UP_WIDTH),
        ]
        if habits.width not in (None, width):
            features.append("odd_width")
        if width < LOOK_UP_WIDTH and habits.paragraphs not in (
            None,
            (candidate.alone, candidate.closer),
        ):
            features.append("unlike_paragraphs")
        if candidate.bracket != "(" or number.prefix or width >= LOOK_UP_WIDTH:
            yield number.path, features

    def stray_features(self, reading: Reading, habits: Habits) -> Iterator[str]:
        yield from super().stray_features(reading, habits)
        if not (habits.width or reading.candidate.alone):
            yield "stray_far_off"


def _ranks(candidates: Sequence[Candidate]) -> dict[str, int]:
    """The value of each letter or numeral before the digits, if these begin again under it."""
    numbers = filter(None, (parse(c.number) for c in candidates if c.span and c.evidence > 0))
    firsts = (n for n in numbers if n.prefix and any(path[0] == 1 for path in n.paths(n.digits)))
    letters = {n.prefix: steps(n.prefix)[0] for n in firsts}
    if len(letters) < 2:
        return {}
    numerals = any(len(letter) > 1 and roman_value(letter) for letter in letters.values())
    return {prefix: values(letter)[-numerals] for prefix, letter in letters.items()}


def label_of(candidate: Candidate, pieces: Sequence[Piece]) -> Traced:
    block = pieces[candidate.piece]
    assert isinstance(block, Block)
    return block.text[slice(*candidate.label)]
