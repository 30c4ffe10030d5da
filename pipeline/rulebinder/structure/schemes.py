"""The schemes whose numbers name a rule throughout a book: decimal rules and look-up paragraphs."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import mode

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.candidates import STRONG, Candidate, find_candidates
from rulebinder.structure.chain import Costs, Reading, best_chain
from rulebinder.structure.echoes import without_echoes
from rulebinder.structure.misread import (
    OTHER_DIGIT,
    Mending,
    other_readings,
    proof,
    without_guesses,
)
from rulebinder.structure.opener import Piece
from rulebinder.text.numbers import Number, is_successor, parse_defined

_DECIMAL = Costs(skip=0.7, jump=3.0, restart=5.0, repeat=1.8)
_LOOK_UP = Costs(skip=0.3, jump=1.0, restart=6.0, repeat=1.0)
_OUT_OF_STYLE = 1.6
_TWO_PARTS = re.compile(r"\.|[0-9][-/][0-9]|^[0-9]{1,2}[A-Za-z]$")
_LONG_FRACTION = re.compile(r"^\D*\d+\.[1-9]\d")
_DASHED = re.compile(r"[0-9][-/][0-9]")
_JUMP = re.compile(
    rf"\b(?:{'|'.join(conventions.JUMPS)}) +(?:(?:{'|'.join(conventions.PARAGRAPH_WORDS)})\.? +)?"
    r"[§¶#(\[]? ?([a-z]?\d+)\b(?![-./]\d)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Scheme:
    name: str
    looked_up: bool
    found: list[Reading]  # in reading order
    damaged: bool = False


@dataclass(frozen=True, slots=True)
class _Style:
    """How a book sets its numbers, as a first chain shows. The default has no preference."""

    bracket: str | None = None
    bold: bool = False
    alone: bool = False
    damaged: bool = False  # text from old OCR: many of its brackets have lost their partner

    @staticmethod
    def of(chain: Sequence[Reading], candidates: Sequence[Candidate]) -> "_Style":
        found = [reading.candidate for reading in chain]
        bracket, count = Counter(candidate.bracket for candidate in found).most_common(1)[0]
        opened = [c for c in candidates if c.bracket == "[" and not c.start and "." in c.number]
        unclosed = sum("]" not in candidate.closer for candidate in opened)
        damaged = unclosed >= 2 and 10 * unclosed >= len(opened) and 3 * len(opened) >= len(found)
        return _Style(
            bracket="[" if damaged else bracket if 3 * count >= 2 * len(found) else None,
            bold=5 * sum(candidate.bold for candidate in found) >= 4 * len(found),
            alone=5 * sum(candidate.alone for candidate in found) >= 4 * len(found),
            damaged=damaged,
        )

    def gain(self, candidate: Candidate, mended: int = 0) -> float:
        odd_bracket = self.bracket not in (None, candidate.bracket) and not mended
        excused = candidate.after_title or candidate.bracket.isalpha()
        faults = (odd_bracket and not excused) + (self.bold and not candidate.bold) / 2
        return candidate.evidence - _OUT_OF_STYLE * (
            faults + (self.alone and not candidate.alone) / 2
        )


_Reader = Callable[[Candidate, str, Number, float], Iterator[Reading]]


def find_schemes(pieces: Sequence[Piece]) -> list[Scheme]:
    candidates = without_echoes(find_candidates(pieces), pieces)
    decimal = _rules(candidates, pieces)
    schemes = [decimal] if decimal else []
    taken = {reading.candidate for scheme in schemes for reading in scheme.found}
    free = [candidate for candidate in candidates if candidate not in taken]
    families: dict[str, list[Candidate]] = defaultdict(list)
    for candidate in free:
        number = parse_defined(candidate.number) if candidate.span else None
        if number and len(number.digits) == 1:
            families[number.prefix].append(candidate)
    cited = {
        number
        for piece in pieces
        if isinstance(piece, Block)
        for number in _JUMP.findall(piece.text.text)
    }
    for prefix, family in sorted(families.items(), key=lambda item: -len(item[1])):
        first = best_chain(_choices(family, pieces, _Style(), _look_up_readings), _LOOK_UP)
        first = _like_the_longest_run(first)
        if not _names_tables(first, pieces) and _is_looked_up(
            first, cited, len(pieces), beside_rules=bool(decimal)
        ):
            # The largest family may claim numbers that are too damaged to have one.
            pool = family if any(scheme.looked_up for scheme in schemes) else free
            scheme = _look_up(prefix, first, [c for c in pool if c not in taken], pieces)
            taken |= {reading.candidate for reading in scheme.found}
            schemes.append(scheme)
    return schemes


def label_of(candidate: Candidate, pieces: Sequence[Piece]) -> Traced:
    block = pieces[candidate.piece]
    assert isinstance(block, Block)
    return block.text[slice(*candidate.label)]


def _choices(
    candidates: Sequence[Candidate], pieces: Sequence[Piece], style: _Style, read: _Reader
) -> list[list[Reading]]:
    choices = []
    for candidate in candidates:
        harmed = "]" not in candidate.closer or candidate.number[0] in conventions.MISREAD_DIGITS
        whole = candidate.span and not (style.damaged and harmed)
        unclosed = candidate.bracket == "[" and "]" not in candidate.closer
        options = {candidate.number: Mending(candidate.number, 0, 0.5 * unclosed)} if whole else {}
        if style.bracket is not None and candidate.evidence > -1 and not candidate.after_title:
            label = label_of(candidate, pieces)
            for mending in other_readings(label, style.bracket == "[", style.damaged):
                options.setdefault(mending.number, mending)
        choices.append(
            [
                replace(reading, mended=mended, confusion=confusion) if mended else reading
                for text, mended, cost, confusion in options.values()
                if (number := parse_defined(text))
                for reading in read(candidate, text, number, style.gain(candidate, mended) - cost)
            ]
        )
    return choices


def _decimal_readings(
    candidate: Candidate, text: str, number: Number, gain: float
) -> Iterator[Reading]:
    if len(number.digits) == 1 and number.suffix and not _TWO_PARTS.search(text):
        return
    if len(number.digits) == 1 and not number.prefix.endswith(".") and not number.suffix:
        # A whole number may head a section, but far more often it begins a list item.
        if not (candidate.titled or candidate.alone or candidate.named) or candidate.bracket == "(":
            return
        gain -= (0.5 if number.prefix else 1.5) + candidate.listed
    yield Reading(candidate, text, number.prefix, number.path, gain)
    if number.case_path != number.path:
        yield Reading(candidate, text, number.prefix, number.case_path, gain - 0.05)
    if number.long_case_path != number.path:
        yield Reading(candidate, text, number.prefix, number.long_case_path, gain - 0.1)


def _preferring_cases(
    choices: Sequence[Sequence[Reading]], first: Sequence[Reading]
) -> list[list[Reading]]:
    """Where most numbers like 6.33 are cases, one that stands after a gap is a case too."""
    votes = [_is_case(reading) for reading in first if _LONG_FRACTION.search(reading.number)]
    bonus = 0.3 * (2 * sum(votes) > len(votes))
    return [[replace(r, gain=r.gain + bonus) if _is_case(r) else r for r in c] for c in choices]


def _is_case(reading: Reading) -> bool:
    number = parse_defined(reading.number)
    return bool(number and number.path != reading.path == number.case_path)


def _as_first_case(choice: Sequence[Reading]) -> list[Reading]:
    """Where whole numbers head the sections, 4.0 may be the first rule under 4."""
    zeros = (reading for reading in choice if reading.number.endswith(".0") and not reading.mended)
    return [replace(r, path=(*r.path, 0), gain=r.gain - 0.05) for r in zeros]


def _is_dotted(reading: Reading) -> bool:
    """Whether it has two parts at least, as 4.0, 4-1, A.4 and 4A have."""
    return bool(_TWO_PARTS.search(reading.number))


def _rules(candidates: Sequence[Candidate], pieces: Sequence[Piece]) -> Scheme | None:
    """Die ranges and odds look like 4-2 and 4/2, so those must count well to be believed."""
    scheme = _decimal([c for c in candidates if not _DASHED.search(c.number)], pieces)
    if scheme and len(scheme.found) > 3:
        return scheme
    dashed = _decimal([c for c in candidates if "." not in c.number and not c.start], pieces)
    found = (
        [reading for reading in dashed.found if _DASHED.search(reading.number)] if dashed else []
    )
    if not dashed or len(found) < 3:
        return scheme
    steps = sum(is_successor(a.path, b.path) for a, b in pairwise(dashed.found))
    spread = dashed.found[-1].candidate.piece - dashed.found[0].candidate.piece
    counts_well = steps >= 3 and 2 * steps >= len(dashed.found)
    return dashed if counts_well and 2 * spread >= len(pieces) else scheme


def _decimal(candidates: Sequence[Candidate], pieces: Sequence[Piece]) -> Scheme | None:
    first = best_chain(_choices(candidates, pieces, _Style(), _decimal_readings), _DECIMAL)
    dotted = [reading for reading in first if _is_dotted(reading)]
    if not dotted:
        return None
    style = _Style.of(dotted, candidates)
    choices = _preferring_cases(_choices(candidates, pieces, style, _decimal_readings), first)
    sections = _with_true_sections(first)
    zeros = sum(len(r.path) == 1 and r.number.endswith((".0", ".00")) for r in sections)
    if zeros >= sum(not _is_dotted(r) for r in sections):
        choices = [[reading for reading in choice if _is_dotted(reading)] for choice in choices]
    elif not style.damaged:
        choices = [choice + _as_first_case(choice) for choice in choices]
    chain = _with_true_sections(best_chain(choices, _DECIMAL))
    steps = sum(is_successor(a.path, b.path) for a, b in pairwise(chain))
    known = {reading.path[:depth] for reading in chain for depth in (1, 2)}
    sparse = len(chain) < 10

    def belongs(reading: Reading) -> bool:
        section = reading.path[0]
        near = any((section + step,) in known for step in (-1, 0, 1))
        return "." in reading.number and (near or sparse)

    found = _without_unproven(_with_strays(choices, chain, belongs), pieces, style)
    if steps < 2 and 12 * len(found) < len(pieces):
        return None
    return Scheme("decimal", False, found, style.damaged)


def _without_unproven(
    found: Sequence[Reading], pieces: Sequence[Piece], style: _Style
) -> list[Reading]:
    """Where nothing shows that OCR was at work, "1,5" is no rule unless the sequence says so."""

    def is_sound(at: int, reading: Reading) -> bool:
        by_ocr = label_of(reading.candidate, pieces).words[0].confidence is not None
        return style.damaged or by_ocr or bool(proof(found, at))

    return [r for at, r in enumerate(found) if not r.mended or is_sound(at, r)]


def _with_true_sections(chain: Sequence[Reading]) -> list[Reading]:
    """Without whole numbers that neither head rules nor count on from those that do."""
    heads = {
        at
        for at, (reading, after) in enumerate(pairwise(chain))
        if not _is_dotted(reading) and _is_dotted(after) and after.path[0] == reading.path[0]
    }
    styles = {(chain[at].candidate.closer, chain[at].candidate.bold) for at in heads}
    kept = {at for at, reading in enumerate(chain) if at in heads or _is_dotted(reading)}
    for step in (1, -1):
        for at in range(len(chain))[::step]:
            candidate = chain[at].candidate
            alike = at - step in kept and (candidate.closer, candidate.bold) in styles
            if alike and 0 < step * (chain[at].path[0] - chain[at - step].path[0]) <= 2:
                kept.add(at)
    return [chain[at] for at in sorted(kept)]


def _with_strays(
    choices: Sequence[Sequence[Reading]],
    chain: Sequence[Reading],
    belongs: Callable[[Reading], bool],
) -> list[Reading]:
    """A number that is out of order still opens a rule, if it is plainly set as one."""
    chained = {reading.candidate for reading in chain}
    defined = {reading.number for reading in chain}
    paths = {reading.path for reading in chain}
    strays = []
    for choice in choices:
        plain = [reading for reading in choice if reading.mended < OTHER_DIGIT and belongs(reading)]
        if plain and plain[0].candidate not in chained and not plain[0].candidate.after_title:
            reading = max(
                plain, key=lambda r: (not r.mended, (*r.path[:-1], r.path[-1] - 1) in paths)
            )
            marked = reading.candidate.bold or reading.candidate.bracket == "["
            new = reading.number not in defined
            if reading.gain >= STRONG - 0.5 and (new or (marked and not reading.candidate.titled)):
                strays.append(replace(reading, stray=True))
    found = sorted([*chain, *strays], key=lambda r: (r.candidate.piece, r.candidate.start))
    return without_guesses(found, choices)


def _look_up_readings(
    candidate: Candidate, text: str, number: Number, gain: float
) -> Iterator[Reading]:
    if len(number.digits) == 1 and (candidate.bracket != "(" or number.prefix):
        padded = len(number.digits[0]) >= 3
        yield Reading(
            candidate,
            text,
            number.prefix,
            number.path,
            gain + candidate.alone / 2 + padded / 2 - 0.5,
        )


def _like_the_longest_run(chain: Sequence[Reading]) -> list[Reading]:
    """Without the numbered lists before and after the paragraphs, which are set differently."""
    starts = [at for at in range(1, len(chain)) if chain[at].path < chain[at - 1].path]
    runs = [chain[start:end] for start, end in pairwise([0, *starts, len(chain)]) if chain]

    def setting(run: Sequence[Reading]) -> tuple[bool, str]:
        return mode((reading.candidate.alone, reading.candidate.closer) for reading in run)

    usual = setting(max(runs, key=len)) if runs else None
    return [r for run in runs if setting(run) == usual or _width(run[0]) > 2 for r in run]


def _names_tables(chain: Sequence[Reading], pieces: Sequence[Piece]) -> bool:
    """Whether the book calls these numbers tables, as in "Table B-2"."""
    if not chain or not chain[0].prefix[:1].isupper():
        return False
    cited = re.compile(rf"(?i:{'|'.join(conventions.TABLE_WORDS)}) {re.escape(chain[0].prefix)}\d")
    return any(isinstance(piece, Block) and cited.search(piece.text.text) for piece in pieces)


def _width(reading: Reading) -> int:
    return sum(map(str.isdigit, reading.number))


def _is_padded(reading: Reading) -> bool:
    return _width(reading) > len(str(reading.path[0]))


def _is_looked_up(
    chain: Sequence[Reading], cited: set[str], pieces: int, beside_rules: bool
) -> bool:
    """Lists, years, hexes and page numbers count up too, but nothing sends a reader to them."""
    if not chain:
        return False
    prefix = chain[0].prefix
    three_digits = 2 * sum(_width(reading) == 3 for reading in chain) > len(chain)
    signed = 2 * sum(r.candidate.bracket not in ("", "[", "#", "title") for r in chain) > len(chain)
    visits = sum(reading.number in cited for reading in chain)
    steps = sum(is_successor(a.path, b.path) for a, b in pairwise(chain))
    if three_digits and (prefix.islower() or any(map(_is_padded, chain))):
        return len(chain) >= 2 or pieces < 12
    if three_digits or signed or prefix:
        return (visits >= 1 and 5 * visits >= len(chain) >= 2) or (
            steps >= 3 and 2 * steps >= len(chain)
        )
    spread = chain[-1].candidate.piece - chain[0].candidate.piece
    widespread = 3 * spread >= pieces and not (beside_rules and len(chain) < 10)
    return widespread and visits >= 2 and 3 * visits >= len(chain)


def _look_up(
    prefix: str, first: Sequence[Reading], candidates: Sequence[Candidate], pieces: Sequence[Piece]
) -> Scheme:
    widths = Counter(map(_width, first))
    usual = widths.most_common(1)[0][0]
    uniform = 10 * widths[usual] >= 9 * len(first) and first[0].path[0] > 1
    fixed = usual >= 3 and (uniform or any(map(_is_padded, first)))
    choices = [
        [r for r in choice if r.prefix == prefix and (not fixed or _width(r) == usual)]
        for choice in _choices(candidates, pieces, _Style.of(first, candidates), _look_up_readings)
    ]
    chain = _like_the_longest_run(best_chain(choices, _LOOK_UP))
    found = _with_strays(choices, chain, lambda reading: fixed or reading.candidate.alone)
    return Scheme(f"look-up {prefix}", True, _without_unproven(found, pieces, _Style()))
