"""Die rolls that leave a result out, or give one twice."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rulebinder.check.dice import DieRoll, die_rolls
from rulebinder.check.naming import listing
from rulebinder.model.document import Document
from rulebinder.model.finding import Finding
from rulebinder.model.record import Record

_OTHERWISE = re.compile(r"\b(?:otherwise|any other|all other|else|sonst|sinon)\b", re.IGNORECASE)
_TWO_DIGITS = re.compile(r"[1-6][1-6]")  # two dice read as tens and units
_FEWEST_FOR_A_HABIT = 5  # rolls; fewer may agree by chance
_REMEDY = "Compare the ranges with the page. Fix a misreading or a misprint, or dismiss this."
_HABIT_SHARE = 0.75  # of a book's rolls with those dice; the rest may be modified


def check_rolls(document: Document) -> Iterator[Finding]:
    rolls = [
        (record, roll)
        for record in document.records
        if record.kind != "erratum" and not record.replaced_by
        for roll in die_rolls(_in_force(record))
    ]
    spans = _usual_spans([roll for _, roll in rolls])
    for record, roll in rolls:
        covered = _covered(roll)
        labels = listing([outcome.label for outcome in roll.outcomes])
        twice = [str(face) for face, count in sorted(covered.items()) if count > 1]
        if twice:
            yield Finding(
                code="die-range-overlap",
                record=record.id,
                message=f"The roll with results {labels} has two outcomes for {listing(twice)}",
                remedy=_REMEDY,
            )
        missing = _missing(roll, covered, spans.get(_kind_of_dice(roll)))
        if missing and not _OTHERWISE.search(record.in_force):
            yield Finding(
                code="die-range-gap",
                record=record.id,
                message=f"The roll with results {labels} has no outcome for {listing(missing)}",
                remedy=_REMEDY,
            )


def _in_force(record: Record) -> Record:
    table = record.amended_table or record.table
    return record.model_copy(update={"text": record.in_force, "table": table})


def _covered(roll: DieRoll) -> Counter[int]:
    """How many outcomes each result has, with open ends taken as far as any range goes."""
    ends = [end for each in roll.ranges for end in each if end is not None]
    return Counter(
        face
        for low, high in roll.ranges
        for face in range(
            min(ends) if low is None else low, (max(ends) if high is None else high) + 1
        )
    )


def _missing(roll: DieRoll, covered: Counter[int], usual: tuple[int, int] | None) -> list[str]:
    low, high = min(covered), max(covered)
    is_closed = all(None not in each for each in roll.ranges)
    # A roll that reaches past the die has a modifier, which may shift either end.
    if usual and is_closed and usual[0] <= low and high <= usual[1]:
        low, high = usual
    faces = [str(face) for face in range(low, high + 1) if face not in covered]
    ends = [str(end) for each in roll.ranges for end in each if end is not None]
    if all(map(_TWO_DIGITS.fullmatch, ends)):
        return list(filter(_TWO_DIGITS.fullmatch, faces))
    return faces


def _kind_of_dice(roll: DieRoll) -> str:
    return re.sub(r"^(?:a|1|one|the)\b ?", "", roll.dice.lower()).replace("two", "2")


def _usual_spans(rolls: Sequence[DieRoll]) -> dict[str, tuple[int, int]]:
    """Whether "one die" runs from 1 to 6 or from 0 to 9 is learnt from the book's other rolls."""
    spans: dict[str, Counter[tuple[int, int]]] = defaultdict(Counter)
    for roll in rolls:
        covered = _covered(roll)
        spans[_kind_of_dice(roll)][min(covered), max(covered)] += 1
    return {
        dice: span
        for dice, counts in spans.items()
        for span, count in counts.most_common(1)
        if dice and count >= max(_FEWEST_FOR_A_HABIT, _HABIT_SHARE * counts.total())
    }
