"""Groups markers that restart under each parent (I. A. 1. a) into runs.

A marker may continue any open run or begin a new one, and "I." may be a letter or a numeral. A beam
search keeps the few best readings of the book so far.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from rulebinder.model.block import Block
from rulebinder.structure.elements import Element, RecordOpener
from rulebinder.structure.labels import LabelPatterns
from rulebinder.structure.numbering import weights
from rulebinder.structure.numbering.weights import WEIGHTS
from rulebinder.structure.outlines.markers import (
    OutlineMarker,
    markers_in,
    opens_with_bold_title,
    rolls_covered,
)
from rulebinder.structure.prominence import SIZE_STEP, is_set_off
from rulebinder.text.capitals import in_capitals
from rulebinder.text.numbers import Path, letter_value, roman_value

_BEAM = 8  # readings kept; each more costs time
_INDENT = 0.9  # ems; a smaller step is no new level
_DEEPEST = 8  # levels; no outline has more
_ITEM_LEVELS = 10  # levels added to a list item's, so that it is below every heading
_WIDEST_STEP = 3  # counts; a marker further on does not continue a run
_COUNTS_WELL = 0.75  # of a run's markers; more must be in step if their form proves nothing


class MarkerSetting(NamedTuple):
    shown: bool  # set off from the body's type
    scale: float
    level: int | None  # by markup; headings are above all list items
    indent: float
    capitals: bool

    @staticmethod
    def of(block: Block, shown: bool) -> "MarkerSetting":
        level = block.level and block.level + _ITEM_LEVELS * (block.kind == "item")
        return MarkerSetting(shown, block.scale, level, block.indent, in_capitals(block.text.text))

    def over(self, other: "MarkerSetting") -> int:
        """Positive if a marker set like this is above one set like the other; 0 if they match."""
        if self.level and other.level:
            return other.level - self.level
        if max(self.scale, other.scale) > SIZE_STEP * min(self.scale, other.scale):
            return 1 if self.scale > other.scale else -1
        indents = int((other.indent - self.indent) / _INDENT)
        return self.shown - other.shown or self.capitals - other.capitals or indents

    def differs(self, other: "MarkerSetting") -> bool:
        return self.over(other) != 0


class PlacedMarker(NamedTuple):
    element: int
    mark: OutlineMarker
    prominence: MarkerSetting
    section: int  # counts the unnumbered headings before it
    bridged: int  # counts that a heading such as "4-5 Storm" took since the last marker


class _OpenRun(NamedTuple):
    run: int  # the index of the marker that began it
    style: tuple[str, str]
    value: int
    prominence: MarkerSetting
    length: int


class _BeamState(NamedTuple):
    score: float
    levels: tuple[_OpenRun, ...]
    taken: bool
    before: "_BeamState | None"


@dataclass(slots=True)
class MarkerRun:
    parent: int | None
    rule: RecordOpener | None  # the numbered rule or paragraph that it stands in
    members: list[tuple[PlacedMarker, Path]] = field(default_factory=list)
    carries_book: bool = False  # it is one of the runs that most of the book's words are in
    fills_rule: bool = False  # it is all that its rule says, as is this book's style
    under_heading: bool = False  # its parent has several runs, each under a heading of its own
    cut_off: bool = False  # a heading that outranks its parent's entry has ended that entry
    opens_records: bool = False
    depth: int = 1  # as a list

    @property
    def in_rule(self) -> bool:
        return self.rule is not None

    @property
    def is_spread(self) -> bool:
        """Whether its entries have, on average, more text than the block that each opens."""
        first, last = self.members[0][0].element, self.members[-1][0].element
        return last - first >= 2 * (len(self.members) - 1)

    @property
    def steps(self) -> float:
        """The share of its markers that count on from the one before, or from nothing."""
        counts = [0, *(path[-1] for _, path in self.members)]
        return sum(after == before + 1 for before, after in pairwise(counts)) / len(self.members)

    @property
    def is_sure(self) -> bool:
        """Whether the affixes of its markers, or else their counting, shows them to be markers."""
        first, count = self.members[0][0].mark, len(self.members)
        if first.title_end:
            return count > 1 and self.steps > _COUNTS_WELL and not self.in_rule
        if not first.affixes and not self.members[0][0].prominence.shown:
            return count > 2 and self.steps > _COUNTS_WELL and not self.in_rule
        rising = len({path for _, path in self.members}) > max(1, count / 2)
        return first.sure or (rising and (count > 2 or self.steps == 1))


def find_runs(elements: Sequence[Element], labels: LabelPatterns) -> dict[int, MarkerRun]:
    """The runs that are surely markers, by the index of their first marker."""
    runs = _runs(elements, labels)
    sure = {first: run for first, run in runs.items() if run.is_sure}
    for run in sure.values():
        while run.parent is not None and run.parent not in sure:
            run.parent = runs[run.parent].parent
    return sure


def _runs(elements: Sequence[Element], labels: LabelPatterns) -> dict[int, MarkerRun]:
    """Runs by their first marker. None crosses a decimal or look-up number."""
    runs: dict[int, MarkerRun] = {}
    count = 0
    for markers, rule in _markers_by_rule(elements, labels):
        states = [_BeamState(0.0, (), False, None)]
        for nth, marker in enumerate(markers, count):
            following = (new for state in states for new in _moves(state, marker, nth))
            best = {new.levels: new for new in sorted(following, key=lambda new: new.score)}
            states = sorted(best.values(), key=lambda new: -new.score)[:_BEAM]
        state = max(states, key=lambda last: last.score + _closing(last.levels))
        history = []
        while state.before:
            history.append(state)
            state = state.before
        for marker, state in zip(markers, reversed(history), strict=True):
            if state.taken:
                parent = state.levels[-2].run if len(state.levels) > 1 else None
                run = runs.setdefault(state.levels[-1].run, MarkerRun(parent, rule))
                path = tuple(part for level in state.levels for part in (level.run, level.value))
                run.members.append((marker, path))
        count += len(markers)
    return runs


def _markers_by_rule(
    elements: Sequence[Element], labels: LabelPatterns
) -> Iterator[tuple[list[PlacedMarker], RecordOpener | None]]:
    markers: list[PlacedMarker] = []
    rule, section, bridged = None, 0, 0
    for index, element in enumerate(elements):
        if isinstance(element, RecordOpener):
            yield markers, rule
            markers, rule = [], element
        elif (
            isinstance(element, Block)
            and element.kind in ("text", "item", "heading")
            and not element.aside
        ):
            found = [
                PlacedMarker(
                    index,
                    mark,
                    MarkerSetting.of(element, _is_shown(mark, element)),
                    section,
                    bridged,
                )
                for mark in markers_in(element, labels)
            ]
            markers += found
            if found:
                bridged = 0
            elif element.kind == "heading":
                bridged += rolls_covered(element.text.text)
            section += element.kind == "heading" and not any(m.mark.sure for m in found)
    yield markers, rule


def _is_shown(mark: OutlineMarker, block: Block) -> bool:
    return not mark.start and (
        is_set_off(block) or (not mark.affixes and opens_with_bold_title(block))
    )


def _values(mark: OutlineMarker) -> Iterator[tuple[tuple[str, str], int]]:
    number, affixes = mark.value, mark.affixes
    if number.isdigit():
        yield ("1", affixes), int(number)
        if number.endswith("0") and len(number) > 1:
            yield ("10", affixes), int(number) // 10
        return
    if roman := roman_value(number):
        yield ("I" if number.isupper() else "i", affixes), roman
    if len(number) == 1:
        yield ("A" if number.isupper() else "a", affixes), letter_value(number)


def _closing(levels: Sequence[_OpenRun]) -> float:
    return WEIGHTS["run_of_one"] * sum(level.length == 1 for level in levels)


def _moves(state: _BeamState, marker: PlacedMarker, nth: int) -> Iterator[_BeamState]:
    levels, skip = state.levels, WEIGHTS["marker_skipped"]
    is_faint = marker.mark.start or not (marker.mark.affixes or marker.prominence.shown)
    ignored = "faint_marker_ignored" if is_faint else "marker_ignored"
    yield _BeamState(state.score + WEIGHTS[ignored], levels, False, state)
    for style, value in _values(marker.mark):
        for depth, level in enumerate(levels):
            step = value - level.value - marker.bridged * (value > level.value + marker.bridged)
            if level.style == style and 0 <= step <= _WIDEST_STEP:
                score = skip * abs(step - 1) + _closing(levels[depth + 1 :])
                score += WEIGHTS["unlike_run"] * level.prominence.differs(marker.prominence)
                score += WEIGHTS["level_closed"] * (len(levels) - depth)
                moved = _OpenRun(level.run, style, value, level.prominence, level.length + 1)
                yield _BeamState(state.score + score, (*levels[:depth], moved), True, state)
        if value <= 2 or marker.prominence.shown:
            new = _OpenRun(nth, style, value, marker.prominence, 1)
            start = state.score + WEIGHTS["run_begins"] + skip * (value != 1)
            for depth in range(min(len(levels), _DEEPEST) + 1):
                score = _closing(levels[depth:]) + weights.score(_placing(new, levels, depth))
                yield _BeamState(start + score, (*levels[:depth], new), True, state)


def _placing(new: _OpenRun, levels: Sequence[_OpenRun], depth: int) -> Iterator[str]:
    """The features of beginning a run at this depth."""
    for level in levels[:depth]:
        rank = level.prominence.over(new.prominence)
        if level.style == new.style and rank <= 0:
            yield "under_own_style"
        if rank < 0:
            yield (
                "under_plainer_type"
                if level.prominence.shown < new.prominence.shown
                else "under_lesser_marker"
            )
    if depth < len(levels):
        rank = levels[depth].prominence.over(new.prominence)
        if levels[depth].style == new.style and not rank:
            yield "replaces_like_run"
        else:
            yield "replaces_greater_run" if rank > 0 else "replaces_other_run"
