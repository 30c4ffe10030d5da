"""Tells whether a whole number among a book's rules heads a section or opens a list item."""

from collections.abc import Sequence
from math import inf

from rulebinder.structure.numbering.candidates import NumberCandidate
from rulebinder.structure.numbering.decoder import NumberReading
from rulebinder.structure.numbering.house_style import setting_of
from rulebinder.text.capitals import in_capitals
from rulebinder.text.numbers import Number, parse

_Whole = tuple[NumberCandidate, Number]


class WholeNumbers:
    """Places each whole number by the rules that stand before and after it."""

    def __init__(
        self, candidates: Sequence[NumberCandidate], rules: Sequence[NumberReading]
    ) -> None:
        self.features: dict[NumberCandidate, list[str]] = {}  # of those that there is room for
        self.heads: set[NumberCandidate] = set()  # those before their section's first rule
        self.models: list[NumberCandidate] = []  # the likeliest head of each section
        by_candidate = {rule.candidate: rule for rule in rules}
        waiting: list[_Whole] = []
        last: NumberReading | None = None
        for candidate in candidates:
            if rule := by_candidate.get(candidate):
                self._place(waiting, last, rule)
                waiting, last = [], rule
            elif candidate.span and candidate.evidence > 0:
                number = parse(candidate.number)
                if number and len(number.digits) == 1 and not number.suffix:
                    waiting.append((candidate, number))
        self._place(waiting, last, None)

    def _place(
        self, wholes: list[_Whole], before: NumberReading | None, after: NumberReading | None
    ) -> None:
        low, high = before.path[0] if before else -1, after.path[0] if after else inf
        goes_on = before and after and before.prefix == after.prefix and before.path <= after.path
        listed = _list_items(wholes, in_rule=bool(before))
        heads = []
        for candidate, number in wholes:
            section = number.path[0]
            opens = after and len(after.path) > 1 and number.prefix in ("", after.prefix)
            is_head = opens and section == high and not (goes_on and low == high)
            restarts = after and not goes_on and not high <= section <= low
            if is_head or restarts or low < section < high:
                self.features[candidate] = _features(candidate, number, candidate in listed)
                heads += [candidate] * bool(is_head)
        self.heads.update(heads)
        named = [head for head in heads if head not in listed]
        if named:
            self.models.append(max(named, key=lambda head: (head.titled, head.evidence)))


def _features(candidate: NumberCandidate, number: Number, listed: bool) -> list[str]:
    signs = {
        "whole": True,
        "in_series": bool(number.prefix),
        "untitled": not (candidate.titled or candidate.alone or candidate.named),
        "capitals": candidate.titled and in_capitals(candidate.line),
        "in_list": listed,
    }
    return [feature for feature, shown in signs.items() if shown]


def _list_items(wholes: Sequence[_Whole], in_rule: bool) -> set[NumberCandidate]:
    """The numbers that count on from a 1 inside a rule, or from the line just above."""
    items: set[NumberCandidate] = set()
    for at, (candidate, number) in enumerate(wholes):
        if "heading" in candidate.features or number.prefix:
            continue
        if number.path == (1,):
            if candidate.announced or (
                in_rule and not (candidate.heading_above and candidate.titled)
            ):
                items.add(candidate)
        elif at and wholes[at - 1][1].path[0] + 1 == number.path[0]:
            last = wholes[at - 1][0]
            alike = (setting_of(last), last.titled) == (setting_of(candidate), candidate.titled)
            is_bare = last.titled and last.remaining - candidate.remaining <= len(last.line) + 1
            if alike and (last in items or is_bare):
                items |= {last, candidate}
    return items
