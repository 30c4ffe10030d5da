"""Finds the schemes whose numbers name a record throughout a book: rules and look-up paragraphs.

Each family of numbers is decoded with no preference, and then again with the style that the book
has shown. A family is a scheme only if enough of its numbers are in step.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulebinder.model.block import Block
from rulebinder.structure import conventions
from rulebinder.structure.elements import Element
from rulebinder.structure.numbering.candidates import NumberCandidate
from rulebinder.structure.numbering.decoder import NumberReading, SchemeKind, decode
from rulebinder.structure.numbering.house_style import (
    LOOK_UP_WIDTH,
    HouseStyle,
    is_padded,
    width_of,
)
from rulebinder.structure.numbering.restatements import ascending_runs
from rulebinder.structure.numbering.scoring import (
    LETTERED,
    NumberScorer,
    ParagraphScorer,
    RuleScorer,
    family_of,
)
from rulebinder.text.numbers import WRITTEN, parse
from rulebinder.text.word_classes import CITING_WORDS

_MOST_DECODINGS = 4  # passes; the style seldom changes after the second
_FEWEST_STEPS = 3  # numbers in step; needed where their form does not show that they are rules
_MANY_STEPS = 15  # numbers in step; more than a chart has rows
_SHORT_BOOK = 12  # blocks; in so few, a single number may be a rule's
_JUMPS_ONLY = [verb for verb in conventions.JUMPS if verb not in CITING_WORDS]
_JUMP = re.compile(
    rf"\b(?P<verb>{'|'.join(conventions.JUMPS)}) +"
    rf"(?:(?:{'|'.join(conventions.PARAGRAPH_WORDS)})\.? +)?[§¶#(\[]? ?(?P<number>(?-i:{WRITTEN}))",
    re.IGNORECASE,
)
_FEWEST_DOTTED_STEPS = 2  # numbers in step; enough for the form 4.2
_LEAST_SPREAD = 1 / 3  # of the book; numbers within less are a list or a chart
_FEWEST_BESIDE_RULES = 10  # plain numbers; fewer in a book of rules are a list
_VISITED = 1 / 3  # of plain numbers; the book must send a reader to so many
_VISITED_IF_MARKED = 0.2  # of numbers with a sign, a prefix or three digits; these need fewer
_FEWEST_VISITS = 2  # numbers; one "see 3" proves nothing


@dataclass(frozen=True, slots=True)
class NumberScheme:
    name: str
    looked_up: bool
    found: list[NumberReading]  # in reading order
    damaged: bool = False

    @property
    def chain(self) -> list[NumberReading]:
        return [reading for reading in self.found if not reading.stray]

    @property
    def steps(self) -> int:
        return sum(reading.in_step for reading in self.found)

    @property
    def spread(self) -> int:
        return self.chain[-1].candidate.element - self.chain[0].candidate.element

    @property
    def counts_well(self) -> bool:
        return self.steps >= _FEWEST_STEPS and 2 * self.steps >= len(self.chain)


def find_schemes(
    candidates: Sequence[NumberCandidate], elements: Sequence[Element]
) -> list[NumberScheme]:
    judge = _SchemeJudge(elements)
    rules = max(_rule_schemes(candidates, judge), key=lambda scheme: scheme.steps, default=None)
    schemes = [rules] if rules else []
    taken = {reading.candidate for scheme in schemes for reading in scheme.found}
    defined = {r.number for scheme in schemes for r in scheme.found if not r.number.isdigit()}
    prefixes = {
        c: _prefix_of_whole(c) for c in candidates if c not in taken and c.number not in defined
    }
    for prefix, _ in Counter(prefixes.values()).most_common():
        if prefix is None:
            continue
        # The largest family may claim numbers that are too damaged to have one.
        claims = not any(scheme.looked_up for scheme in schemes)
        family = [
            c
            for c, own in prefixes.items()
            if c not in taken and (own == prefix or (claims and (c.by_ocr or not c.span)))
        ]
        scheme = _decoded(
            ParagraphScorer(family, elements, prefix), "paragraph", f"look-up {prefix}"
        )
        if scheme and judge.is_look_up_scheme(scheme, beside_rules=bool(rules)):
            taken |= {reading.candidate for reading in scheme.found}
            schemes.append(scheme)
    return schemes


def _prefix_of_whole(candidate: NumberCandidate) -> str | None:
    number = parse(candidate.number) if candidate.span else None
    return number.prefix if number and len(number.digits) == 1 else None


def _rule_schemes(
    candidates: Sequence[NumberCandidate], judge: "_SchemeJudge"
) -> Iterator[NumberScheme]:
    """The schemes of rule numbers: by the dot, then by any joint that has more numbers."""
    sizes = Counter(family_of(c.number) for c in candidates if c.span and c.evidence > 0)
    most = 0
    for family in sorted(filter(None, sizes), key=lambda family: (family != ".", -sizes[family])):
        if sizes[family] > most:
            scheme = _decoded(RuleScorer(candidates, judge.elements, family), "rule", "decimal")
            if scheme and judge.is_rule_scheme(scheme, family):
                most = len(scheme.found)
                yield scheme


def _decoded(scorer: NumberScorer, kind: SchemeKind, name: str) -> NumberScheme | None:
    """Decodes again until the style stops changing."""
    style = HouseStyle()
    for _ in range(_MOST_DECODINGS):
        found = decode(scorer.choices(style), kind)
        if all(reading.stray for reading in found):
            return None
        learnt = scorer.learn(found, style)
        if learnt == style:
            break
        style = learnt
    return NumberScheme(name, kind == "paragraph", found, style.damaged)


class _SchemeJudge:
    """Judges whether a decoded family is a scheme of the book."""

    def __init__(self, elements: Sequence[Element]) -> None:
        self.elements = elements

    @cached_property
    def text(self) -> str:
        return "\n".join(
            element.text.text for element in self.elements if isinstance(element, Block)
        )

    @cached_property
    def jumps(self) -> set[tuple[str, str]]:
        return {(jump["number"], jump["verb"].casefold()) for jump in _JUMP.finditer(self.text)}

    def visits(self, scheme: NumberScheme, verbs: Sequence[str] = conventions.JUMPS) -> int:
        """How many of its numbers the book sends a reader to."""
        visited = {number for number, verb in self.jumps if verb in verbs}
        return sum(reading.number in visited for reading in scheme.chain)

    def is_rule_scheme(self, scheme: NumberScheme, family: str) -> bool:
        """Whether these number rules. Die ranges (4-2) and odds (4:1) need more evidence."""
        compound = sum(family_of(reading.number) == family for reading in scheme.found)
        if family == ".":
            dense = _SHORT_BOOK * len(scheme.found) >= len(self.elements)
            return compound > 0 and (scheme.steps >= _FEWEST_DOTTED_STEPS or dense)
        if (
            compound < _FEWEST_STEPS
            or not scheme.counts_well
            or (scheme.spread < _LEAST_SPREAD * len(self.elements) and scheme.steps < _MANY_STEPS)
        ):
            return False
        return family != LETTERED or not (
            self._names_tables(scheme) or self.visits(scheme, _JUMPS_ONLY)
        )

    def _names_tables(self, scheme: NumberScheme) -> bool:
        """Whether the book cites such a number as a table's, as in "Table C-2"."""
        prefix = scheme.chain[0].prefix
        cited = rf"(?i:{'|'.join(conventions.TABLE_WORDS)}) {re.escape(prefix)}\d"
        return prefix[:1].isupper() and bool(re.search(cited, self.text))

    def is_look_up_scheme(self, scheme: NumberScheme, beside_rules: bool) -> bool:
        """Whether these number look-up paragraphs, and not a list, years, hexes or pages."""
        chain = scheme.chain
        prefix = chain[0].prefix
        three_digits = 2 * sum(
            width_of(reading.number) == LOOK_UP_WIDTH for reading in chain
        ) > len(chain)
        if three_digits and (prefix.islower() or any(map(is_padded, chain))):
            return len(chain) >= 2 or len(self.elements) < _SHORT_BOOK
        if len(chain) < 2 or self._names_tables(scheme):
            return False
        signed = 2 * sum(_is_signed(reading.candidate) for reading in chain) > len(chain)
        if three_digits or signed or prefix:
            # Numbers that begin again under each heading are an outline's.
            restarts = sum(run[0].path == (1,) for run in ascending_runs(chain)[1:])
            counts = scheme.counts_well and (
                chain[0].path[0] <= 2 or not beside_rules or three_digits
            )
            return not (signed and restarts) and (
                counts or self.visits(scheme) >= _VISITED_IF_MARKED * len(chain)
            )
        if scheme.spread < _LEAST_SPREAD * len(self.elements) or (
            beside_rules and len(chain) < _FEWEST_BESIDE_RULES
        ):
            return False
        # "See 3" may as well send the reader to a chapter.
        titled = 2 * sum(reading.candidate.titled for reading in chain) > len(chain)
        visits = self.visits(scheme, _JUMPS_ONLY if titled else conventions.JUMPS)
        return visits >= max(_VISITED * len(chain), _FEWEST_VISITS)


def _is_signed(candidate: NumberCandidate) -> bool:
    return candidate.bracket.isalpha() or candidate.bracket[:1] in ("§", "¶")
