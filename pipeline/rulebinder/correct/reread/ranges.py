"""Mends a misread range of a die roll, so that the ranges have no gap and no overlap."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rulebinder.correct.reread.readings import (
    ScannedWord,
    Verdict,
    confirmed,
    doubted,
    plain_dashes,
)

_RANGE = re.compile(r"([0-9]{1,2})(?:-([0-9]{1,2}))?")


class _Range(NamedTuple):
    low: int
    high: int


def judge_ranges(readings: Sequence[ScannedWord]) -> Iterator[Verdict]:
    for series in _series(readings):
        ranges = [_parse(reading.core) for reading in series]
        joints = [_meet(first, second) for first, second in pairwise(ranges)]
        mends = [_mend(nth, series, ranges) for nth in range(len(series))]
        in_list = series[0].passage.slot.field == "text"
        if not in_list and 2 * (sum(joints) + 2 * sum(map(bool, mends))) <= len(joints):
            continue
        for nth, reading in enumerate(series):
            own_joints = joints[max(0, nth - 1) : nth + 1]
            contested = sum(map(bool, mends[max(0, nth - 1) : nth + 2])) > 1
            if (mend := mends[nth]) and not contested:
                evidence = f"The die ranges beside it meet {mend}, and not {reading.core}."
                yield Verdict(reading, mend, len(own_joints) < 2 and bool(ranges[nth]), evidence)
            elif own_joints == [True, True]:
                yield confirmed(reading)
            elif mends[nth] or (in_list and _is_at_a_break(nth, ranges, mends)):
                yield doubted(reading)


def _series(readings: Sequence[ScannedWord]) -> Iterator[list[ScannedWord]]:
    """The labels of a body's list, such as "0-4:", and each column of a table."""
    groups: dict[tuple[str, int | None], list[ScannedWord]] = defaultdict(list)
    for reading in readings:
        record, slot, traced = reading.passage
        is_cell = slot.field == "table" and len(traced.marks) == 1
        is_label = slot.field == "text" and reading.word.text.endswith(":") and not reading.lead
        is_short = len(reading.core) <= len("10-12")
        if (is_cell or is_label) and is_short and any(map(_parse, _forms(reading))):
            groups[record.id, slot.column].append(reading)
    for series in groups.values():
        if len(series) > 1 and any("-" in plain_dashes(reading.core) for reading in series):
            yield series


def _forms(reading: ScannedWord) -> list[str]:
    return [reading.core, *reading.alternatives]


def _parse(text: str) -> _Range | None:
    if match := _RANGE.fullmatch(plain_dashes(text)):
        low, high = int(match[1]), int(match[2] or match[1])
        return _Range(low, high) if low < high or not match[2] else None
    return None


def _meet(first: _Range | None, second: _Range | None) -> bool:
    return bool(first and second and first.high + 1 == second.low)


def _mend(nth: int, series: list[ScannedWord], ranges: list[_Range | None]) -> str | None:
    """The one other reading that still adjoins the same neighbouring ranges, and one more."""

    def joints(own: _Range | None) -> set[int]:
        before = nth > 0 and _meet(ranges[nth - 1], own)
        after = nth + 1 < len(ranges) and _meet(own, ranges[nth + 1])
        return {side for side, met in enumerate((before, after)) if met}

    better = [one for one in series[nth].alternatives if joints(_parse(one)) > joints(ranges[nth])]
    return better[0] if len(better) == 1 else None


def _is_at_a_break(nth: int, ranges: list[_Range | None], mends: list[str | None]) -> bool:
    """Whether a range fails to meet a neighbour, other than where a new roll begins."""
    for at in range(max(0, nth - 1), min(nth + 1, len(ranges) - 1)):
        first, second = ranges[at : at + 2]
        if not (_meet(first, second) or mends[at] or mends[at + 1]):
            restarts = first and second and second.low <= min(first.low, 2)
            if not restarts:
                return True
    return False
