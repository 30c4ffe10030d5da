"""Reads where in a rule an instruction points: "the second sentence of the last paragraph"."""

import re
from typing import cast, get_args

from rulebinder.amend.edits import Step, Unit
from rulebinder.amend.quotes import QUOTE
from rulebinder.amend.vocabulary import any_in, key_of, term
from rulebinder.errata.split.phrases import phrase

_ORDINAL, _UNIT, _COUNT = any_in("ordinals"), any_in("units"), any_in("counts")
_AND = rf"(?:,?\s{phrase('and')}\s|,\s|\s?[&–-]\s?|\s{phrase('through')}\s)"
_FIGURE = r"[1-9]\d?(?!\w|\.\d)"
_LABEL = r"(?:\d{1,2}|[A-Za-z]|[ivx]{2,4})"
_FORMS = (
    rf"{_UNIT}\s{term('opening_with')}:?\s{QUOTE}",
    rf"{_ORDINAL}\s{_COUNT}\s{_UNIT}",
    rf"{_ORDINAL}(?:{_AND}(?:the\s)?{_ORDINAL}){{0,4}}\s{_UNIT}",
    rf"{_UNIT}\s#?{_FIGURE}(?:{_AND}{_FIGURE}){{0,4}}\)?",
    rf"{_UNIT}\s(?:\({_LABEL}\)|{_LABEL}\)|(?-i:[b-zA-Z])(?![\w'’]|\.\d)|{_COUNT})",
    rf"(?<![\w(.'’-])(?<![pg]\.\s)(?<!page\s)\(?{_LABEL}\)",
)
PLACE = f"(?:{'|'.join(_FORMS)})"
_PLACES = re.compile(PLACE)
_ORDINALS, _COUNTS = re.compile(_ORDINAL), re.compile(_COUNT)
UNITS = re.compile(_UNIT)
_RANGE = re.compile(rf"\d\s?[–-]\s?\d|\s{phrase('through')}\s(?!(?:the\s)?last)")


def unit_named(text: str) -> Unit:
    return cast(Unit, key_of("units", text))


def read_place(masked: str, text: str) -> tuple[tuple[Step, ...], str]:
    """The steps that a clause names, outermost first, and the clause with them blanked."""
    found = list(_PLACES.finditer(masked))
    steps = [_step(match[0], text[match.start() : match.end()]) for match in found]
    if len(found) > 1 and re.search(r"[^\W\d]", masked[found[0].end() : found[1].start()]):
        steps.reverse()  # "A) under case 4)" names the inner one first
    steps.sort(key=lambda step: get_args(Unit).index(step.unit))
    return tuple(steps), _PLACES.sub(lambda match: " " * len(match[0]), masked)


def _step(masked: str, text: str) -> Step:
    named = UNITS.search(masked)
    if not named:
        return Step("item", label=masked.strip("()"))
    unit = unit_named(named[0])
    if quote := re.search(QUOTE, masked):
        return Step(unit, opening=text[quote.start() + 1 : quote.end() - 1])
    positions = [int(key_of("ordinals", match[0])) for match in _ORDINALS.finditer(masked)]
    if count := _COUNTS.search(masked):
        size = int(key_of("counts", count[0]))
        if not positions:
            return Step(unit, (size,))
        first = positions[0] if positions[0] > 0 else positions[0] - size + 1
        return Step(unit, tuple(range(first, first + size)))
    rest = masked[named.end() :].strip(" #()")
    if not positions:
        positions = [int(figure) for figure in re.findall(r"\d+", rest)]
        if len(positions) < 2 and (unit == "item" or not positions or ")" in masked):
            return Step("item", label=rest)
    if len(positions) == 2 and _RANGE.search(masked) and min(positions) > 0:
        positions = list(range(positions[0], positions[1] + 1)) or positions
    return Step(unit, tuple(positions))
