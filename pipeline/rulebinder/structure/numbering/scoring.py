"""Lists the ways to read each candidate as a rule or a paragraph, and scores them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.elements import Element
from rulebinder.structure.numbering.candidates import NumberCandidate
from rulebinder.structure.numbering.decoder import NumberReading
from rulebinder.structure.numbering.house_style import (
    LOOK_UP_WIDTH,
    SPARSE,
    HouseStyle,
    case_levels,
    learn,
    setting_of,
)
from rulebinder.structure.numbering.misread import OTHER_DIGIT, Respelling, other_readings
from rulebinder.structure.numbering.restatements import find_restatements
from rulebinder.structure.numbering.weights import NEVER, WEIGHTS, score
from rulebinder.structure.numbering.whole_numbers import WholeNumbers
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


class NumberScorer:
    """Scores a book's candidates as numbers of one family."""

    def __init__(self, candidates: Sequence[NumberCandidate], elements: Sequence[Element]) -> None:
        self.candidates, self.elements = candidates, elements
        self.ranks: dict[str, int] = {}  # of prefixes that count

    def learn(self, found: Sequence[NumberReading], style: HouseStyle) -> HouseStyle:
        return learn(found, self.candidates, style.restated | find_restatements(found), ())

    def choices(self, style: HouseStyle) -> list[list[NumberReading]]:
        return [
            [
                self._reading(candidate, respelling, number, way, style)
                for respelling in self._spellings(candidate, style)
                if (number := parse(respelling.number))
                for way in self.ways(candidate, respelling, number, style)
            ]
            for candidate in self.candidates
        ]

    def ways(
        self, candidate: NumberCandidate, respelling: Respelling, number: Number, style: HouseStyle
    ) -> Iterator[_Way]:
        """Each place that the number may have in the outline, with the features of that."""
        raise NotImplementedError

    def stray_features(self, reading: NumberReading, style: HouseStyle) -> Iterator[str]:
        yield "stray"
        candidate = reading.candidate
        marked = (candidate.bold or candidate.bracket == "[") and not candidate.titled
        if style.numbers.get(reading.number, NEVER) >= candidate.evidence and not marked:
            yield "stray_repeats"

    def _spellings(self, candidate: NumberCandidate, style: HouseStyle) -> list[Respelling]:
        harmed = "]" not in candidate.closer or candidate.number[0] in conventions.MISREAD_DIGITS
        options = {}
        if candidate.span and not (style.damaged and harmed):
            unclosed = candidate.bracket == "[" and "]" not in candidate.closer
            options[candidate.number] = Respelling(candidate.number, 0, "unclosed" * unclosed)
        bracketed = style.bracket == "["
        usual = candidate.span and (
            candidate.number.isdigit() or shape(candidate.number) in style.shapes
        )
        suspect = candidate.evidence > _HOPELESS and (candidate.by_ocr or bracketed or not usual)
        if suspect and style.bracket is not None and not candidate.after_title:
            label = label_of(candidate, self.elements)
            for respelling in other_readings(label, bracketed, style.damaged):
                options.setdefault(respelling.number, respelling)
        return list(options.values())

    def _reading(
        self,
        candidate: NumberCandidate,
        respelling: Respelling,
        number: Number,
        way: _Way,
        style: HouseStyle,
    ) -> NumberReading:
        path, features = way
        features = [*features, *style.features(candidate, respelling.number, bool(respelling.kind))]
        features += [respelling.feature] * bool(respelling.feature)
        features += ["initials"] * (not number.digits and candidate.closer == ".")
        reading = NumberReading(
            candidate, respelling.number, number.prefix, path, self.ranks.get(number.prefix, 0)
        )
        reading.score = candidate.evidence + score(features)
        reading.mended, reading.confusion = respelling.kind, respelling.confusion
        reading.anchored = "heads_nothing" not in features
        if respelling.kind == OTHER_DIGIT:
            proven = respelling.confusion in style.confusions
            reading.out_of_step = 0.0 if proven else NEVER
        elif respelling.kind and not (style.damaged or candidate.by_ocr):
            reading.out_of_step = WEIGHTS["unproven"]
        elif not (candidate.after_title and style.bracket != candidate.bracket):
            reading.as_stray = reading.score + score(self.stray_features(reading, style))
        return reading


class RuleScorer(NumberScorer):
    def __init__(
        self, candidates: Sequence[NumberCandidate], elements: Sequence[Element], family: str
    ):
        super().__init__(candidates, elements)
        self.family = family
        self.wholes = WholeNumbers((), ())
        self.ranks = _ranks(candidates)

    def learn(self, found: Sequence[NumberReading], style: HouseStyle) -> HouseStyle:
        rules = [r for r in found if r.candidate not in self.wholes.features] or found
        restated = style.restated | find_restatements(rules)
        placed = [
            r for r in rules if r.candidate not in restated and (not r.stray or r.path[-1] == 1)
        ]
        self.wholes = WholeNumbers(self.candidates, placed)
        learnt = learn(rules, self.candidates, restated, self.wholes.models)
        return replace(learnt, room=frozenset(self.wholes.features))

    def ways(
        self, candidate: NumberCandidate, respelling: Respelling, number: Number, style: HouseStyle
    ) -> Iterator[_Way]:
        family = family_of(respelling.number)
        is_clause = family and len(number.digits) < 2 and number.suffix  # as 4a beside 4-1
        if family == self.family or is_clause:
            yield from self._compound(respelling, number, style)
        elif candidate in self.wholes.features and not respelling.kind:
            yield number.path, list(self._whole(candidate, style))

    def _compound(
        self, respelling: Respelling, number: Number, style: HouseStyle
    ) -> Iterator[_Way]:
        for path in number.paths(number.digits):
            yield path, []
        for feature, digits in case_levels(number):
            for path in number.paths(digits):
                yield path, [feature, *["usual_case"] * (feature in style.cases)]
        if (
            style.sections
            and not style.zeros
            and respelling.number.endswith(".0")
            and not respelling.kind
        ):
            yield (*number.path, 0), ["as_first_case"]

    def _whole(self, candidate: NumberCandidate, style: HouseStyle) -> Iterator[str]:
        yield from self.wholes.features[candidate]
        if candidate not in self.wholes.heads:
            yield "heads_nothing"
            if setting_of(candidate) not in style.sections:
                yield "unlike_sections"
        if style.zeros and "in_contents" not in candidate.features:
            yield "odd_section"

    def stray_features(self, reading: NumberReading, style: HouseStyle) -> Iterator[str]:
        yield from super().stray_features(reading, style)
        near = any((reading.path[0] + step,) in style.paths for step in (-1, 0, 1))
        if family_of(reading.number) != self.family or not (near or len(style.numbers) < SPARSE):
            yield "stray_far_off"
        if (*reading.path[:-1], reading.path[-1] - 1) in style.paths:
            yield "stray_counts_on"


class ParagraphScorer(NumberScorer):
    def __init__(
        self, candidates: Sequence[NumberCandidate], elements: Sequence[Element], prefix: str
    ):
        super().__init__(candidates, elements)
        self.prefix = prefix

    def ways(
        self, candidate: NumberCandidate, respelling: Respelling, number: Number, style: HouseStyle
    ) -> Iterator[_Way]:
        if len(number.digits) != 1 or number.prefix != self.prefix:
            return
        width = len(number.digits[0])
        features = [
            "paragraph",
            *["alone"] * candidate.alone,
            *["three_digits"] * (width >= LOOK_UP_WIDTH),
        ]
        if style.width not in (None, width):
            features.append("odd_width")
        if width < LOOK_UP_WIDTH and style.paragraphs not in (
            None,
            (candidate.alone, candidate.closer),
        ):
            features.append("unlike_paragraphs")
        if candidate.bracket != "(" or number.prefix or width >= LOOK_UP_WIDTH:
            yield number.path, features

    def stray_features(self, reading: NumberReading, style: HouseStyle) -> Iterator[str]:
        yield from super().stray_features(reading, style)
        if not (style.width or reading.candidate.alone):
            yield "stray_far_off"


def _ranks(candidates: Sequence[NumberCandidate]) -> dict[str, int]:
    """The value of each letter or numeral before the digits, if these begin again under it."""
    numbers = filter(None, (parse(c.number) for c in candidates if c.span and c.evidence > 0))
    firsts = (n for n in numbers if n.prefix and any(path[0] == 1 for path in n.paths(n.digits)))
    letters = {n.prefix: steps(n.prefix)[0] for n in firsts}
    if len(letters) < 2:
        return {}
    numerals = any(len(letter) > 1 and roman_value(letter) for letter in letters.values())
    return {prefix: values(letter)[-numerals] for prefix, letter in letters.items()}


def label_of(candidate: NumberCandidate, elements: Sequence[Element]) -> Traced:
    block = elements[candidate.element]
    assert isinstance(block, Block)
    return block.text[slice(*candidate.label)]
