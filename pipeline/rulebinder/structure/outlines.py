"""Markers that restart under each parent (I. A. 1. a): outlines of rules, and plain lists.

A marker may continue any open run or begin a new one, and "I." may be a letter or a numeral, so
the few best readings of the book so far are carried along and the best wins.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.structure import weights
from rulebinder.structure.labels import Labels
from rulebinder.structure.markers import Marker, markers_in, opens_with_bold_title, rolls_covered
from rulebinder.structure.opener import SIZE_STEP, Look, Opener, Piece, is_set_off
from rulebinder.structure.titles import Split, after_label, split_titles
from rulebinder.structure.weights import WEIGHTS
from rulebinder.structure.wording import is_bold, is_prose
from rulebinder.text.capitals import in_capitals
from rulebinder.text.numbers import Path, letter_value, roman_value

_BEAM = 8
_INDENT = 0.9  # ems that show a level
_DEEPEST = 8
_COUNTS_WELL = 0.75
_REACH = 6  # blocks under a heading in which its text must begin
_SENTENCE = re.compile(
    r"\b[a-z]{2,} [a-z]{2}"
)  # a chart's cells seldom have two plain words together
_FEWEST_WORDS = 9  # in a rule, on average; a list's items are shorter


class _Setting(NamedTuple):
    shown: bool  # set off from the body's type
    scale: float
    level: int | None  # by markup; headings are above all list items
    indent: float

    @staticmethod
    def of(block: Block, shown: bool) -> "_Setting":
        level = block.level and block.level + 10 * (block.kind == "item")
        return _Setting(shown, block.scale, level, block.indent)

    def over(self, other: "_Setting") -> int:
        """Positive if a marker set like this is above one set like the other; 0 if they match."""
        if self.level and other.level:
            return other.level - self.level
        if max(self.scale, other.scale) > SIZE_STEP * min(self.scale, other.scale):
            return 1 if self.scale > other.scale else -1
        return self.shown - other.shown or int((other.indent - self.indent) / _INDENT)

    def differs(self, other: "_Setting") -> bool:
        return self.over(other) != 0


class _Marker(NamedTuple):
    piece: int
    mark: Marker
    look: _Setting
    section: int  # counts the unnumbered headings before it
    bridged: int  # counts that a heading such as "4-5 Ambush" took since the last marker


class _Level(NamedTuple):
    run: int  # the index of the marker that began it
    style: tuple[str, str]
    value: int
    look: _Setting
    length: int


class _State(NamedTuple):
    score: float
    levels: tuple[_Level, ...]
    taken: bool
    before: "_State | None"


@dataclass(slots=True)
class _Run:
    parent: int | None
    rule: Opener | None  # the numbered rule or paragraph that it stands in
    members: list[tuple[_Marker, Path]] = field(default_factory=list)
    carries_book: bool = False  # it is one of the runs that most of the book's words are in
    fills_rule: bool = False  # it is all that its rule says, as is the way in this book
    under_heading: bool = False  # its parent has several runs, each under a heading of its own
    cut_off: bool = False  # a heading that outranks its parent's entry has ended that entry
    opens_records: bool = False
    depth: int = 1  # as a list

    @property
    def in_rule(self) -> bool:
        return self.rule is not None

    @property
    def steps(self) -> float:
        """The share of its markers that count on from the one before, or from nothing."""
        counts = [0, *(path[-1] for _, path in self.members)]
        return sum(after == before + 1 for before, after in pairwise(counts)) / len(self.members)

    @property
    def is_sure(self) -> bool:
        """Whether the dress of its markers, or else their counting, shows them to be markers."""
        first, count = self.members[0][0].mark, len(self.members)
        if first.title_end:
            return count > 1 and self.steps > _COUNTS_WELL and not self.in_rule
        if not first.dress and not self.members[0][0].look.shown:
            return count > 2 and self.steps > _COUNTS_WELL and not self.in_rule
        rising = len({path for _, path in self.members}) > max(1, count / 2)
        return first.sure or (rising and (count > 2 or self.steps == 1))


def open_outlines(pieces: Sequence[Piece], labels: Labels) -> list[Piece]:
    """Outline entries become openers, and list items get their kind and level."""
    runs = _sure_runs(_runs(pieces, labels))
    _note_carriers(list(runs.values()), pieces)
    _note_restarts(runs)
    _note_cut_off(runs, pieces)
    cuts: dict[int, list[tuple[_Marker, _Run, Path]]] = defaultdict(list)
    for run in runs.values():
        for marker, path in run.members:
            cuts[marker.piece].append((marker, run, path))
    parts: dict[tuple[int, int], Block] = {}
    for index, found in cuts.items():
        block = pieces[index]
        assert isinstance(block, Block)
        starts = sorted({0, *(marker.mark.start for marker, _, _ in found)})
        for start, end in zip(starts, [*starts[1:], len(block.text)], strict=True):
            is_whole = end - start == len(block.text)
            parts[index, start] = (
                block if is_whole else replace(block, text=block.text[start:end].strip())
            )
    made: dict[tuple[int, int], list[Piece]] = {key: [part] for key, part in parts.items()}
    for run in runs.values():
        parent = None if run.parent is None else runs[run.parent]
        blocks = [parts[marker.piece, marker.mark.start] for marker, _ in run.members]
        for (marker, _), new in zip(run.members, _settle(run, parent, blocks, pieces), strict=True):
            made[marker.piece, marker.mark.start] = new
    by_piece: dict[int, list[Piece]] = defaultdict(list)
    for (index, _), new in made.items():
        by_piece[index] += new
    return [new for index, piece in enumerate(pieces) for new in by_piece.get(index, [piece])]


def _sure_runs(runs: dict[int, _Run]) -> dict[int, _Run]:
    sure = {first: run for first, run in runs.items() if run.is_sure}
    for run in sure.values():
        while run.parent is not None and run.parent not in sure:
            run.parent = runs[run.parent].parent
    return sure


def _runs(pieces: Sequence[Piece], labels: Labels) -> dict[int, _Run]:
    """Runs by their first marker. None crosses a decimal or look-up number."""
    runs: dict[int, _Run] = {}
    count = 0
    for markers, rule in _stretches(pieces, labels):
        states = [_State(0.0, (), False, None)]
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
                run = runs.setdefault(state.levels[-1].run, _Run(parent, rule))
                path = tuple(part for level in state.levels for part in (level.run, level.value))
                run.members.append((marker, path))
        count += len(markers)
    return runs


def _note_carriers(runs: Sequence[_Run], pieces: Sequence[Piece]) -> None:
    """Early rulebooks are all numbered paragraphs, which begin again under each heading."""
    sizes = [len(piece.text.marks) if isinstance(piece, Block) else 0 for piece in pieces]
    free = [run for run in runs if not run.in_rule and len(run.members) > 1]
    held = sum(sizes[at] for at in {marker.piece for run in free for marker, _ in run.members})
    rules = [piece for piece in pieces if isinstance(piece, Opener)]
    lowest = sum(not rule.holds(below) for rule, below in pairwise(rules)) + 1
    filling = [r for r in runs if r.parent is None and pieces[r.members[0][0].piece - 1] is r.rule]
    for run in filling:
        run.fills_rule = 2 * len(filling) > lowest
    for run in free:
        run.carries_book = sum(len(each.members) for each in free) >= 4 and 3 * held >= 2 * sum(
            sizes
        )


def _note_restarts(runs: dict[int, _Run]) -> None:
    """Runs that begin again under the headings inside one entry cannot all take its number."""
    by_entry: dict[Path, list[_Run]] = defaultdict(list)
    for run in runs.values():
        if run.parent is not None:
            by_entry[run.members[0][1][:-2]].append(run)
    for siblings in by_entry.values():
        for run, following in pairwise(siblings):
            (last, _), (first, _) = run.members[-1], following.members[0]
            if last.section < first.section and run.members[0][0].mark.value == first.mark.value:
                run.under_heading = following.under_heading = True


def _note_cut_off(runs: dict[int, _Run], pieces: Sequence[Piece]) -> None:
    entries = {path: marker for run in runs.values() for marker, path in run.members}
    for run in runs.values():
        first, path = run.members[0]
        if (entry := entries.get(path[:-2])) and entry.section < first.section:
            run.cut_off = any(
                _Setting.of(piece, is_bold(piece.text))
                ._replace(indent=entry.look.indent)
                .over(entry.look)
                > 0
                for piece in pieces[entry.piece + 1 : first.piece]
                if isinstance(piece, Block) and piece.kind == "heading" and not piece.aside
            )


def _stretches(
    pieces: Sequence[Piece], labels: Labels
) -> Iterator[tuple[list[_Marker], Opener | None]]:
    markers: list[_Marker] = []
    rule, section, bridged = None, 0, 0
    for index, piece in enumerate(pieces):
        if isinstance(piece, Opener):
            yield markers, rule
            markers, rule = [], piece
        elif (
            isinstance(piece, Block)
            and piece.kind in ("text", "item", "heading")
            and not piece.aside
        ):
            found = [
                _Marker(index, mark, _Setting.of(piece, _is_shown(mark, piece)), section, bridged)
                for mark in markers_in(piece, labels)
            ]
            markers += found
            if found:
                bridged = 0
            elif piece.kind == "heading":
                bridged += rolls_covered(piece.text.text)
            section += piece.kind == "heading" and not any(m.mark.sure for m in found)
    yield markers, rule


def _is_shown(mark: Marker, block: Block) -> bool:
    return not mark.start and (
        is_set_off(block) or (not mark.dress and opens_with_bold_title(block))
    )


def _values(mark: Marker) -> Iterator[tuple[tuple[str, str], int]]:
    number, dress = mark.value, mark.dress
    if number.isdigit():
        yield ("1", dress), int(number)
        if number.endswith("0") and len(number) > 1:
            yield ("10", dress), int(number) // 10
        return
    if roman := roman_value(number):
        yield ("I" if number.isupper() else "i", dress), roman
    if len(number) == 1:
        yield ("A" if number.isupper() else "a", dress), letter_value(number)


def _closing(levels: Sequence[_Level]) -> float:
    return WEIGHTS["run_of_one"] * sum(level.length == 1 for level in levels)


def _moves(state: _State, marker: _Marker, nth: int) -> Iterator[_State]:
    levels, skip = state.levels, WEIGHTS["marker_skipped"]
    is_faint = marker.mark.start or not (marker.mark.dress or marker.look.shown)
    ignored = "faint_marker_ignored" if is_faint else "marker_ignored"
    yield _State(state.score + WEIGHTS[ignored], levels, False, state)
    for style, value in _values(marker.mark):
        for depth, level in enumerate(levels):
            step = value - level.value - marker.bridged * (value > level.value + marker.bridged)
            if level.style == style and 0 <= step <= 3:
                score = skip * abs(step - 1) + _closing(levels[depth + 1 :])
                score += WEIGHTS["unlike_run"] * level.look.differs(marker.look)
                score += WEIGHTS["level_closed"] * (len(levels) - depth)
                moved = _Level(level.run, style, value, level.look, level.length + 1)
                yield _State(state.score + score, (*levels[:depth], moved), True, state)
        if value <= 2 or marker.look.shown:
            new = _Level(nth, style, value, marker.look, 1)
            start = state.score + WEIGHTS["run_begins"] + skip * (value != 1)
            for depth in range(min(len(levels), _DEEPEST) + 1):
                score = _closing(levels[depth:]) + weights.score(_placing(new, levels, depth))
                yield _State(start + score, (*levels[:depth], new), True, state)


def _placing(new: _Level, levels: Sequence[_Level], depth: int) -> Iterator[str]:
    """A new run goes under the last marker, or takes the place of a run just like it."""
    for level in levels[:depth]:
        rank = level.look.over(new.look)
        if level.style == new.style and rank <= 0:
            yield "under_own_style"
        if rank < 0:
            yield (
                "under_plainer_type" if level.look.shown < new.look.shown else "under_lesser_marker"
            )
    if depth < len(levels):
        rank = levels[depth].look.over(new.look)
        if levels[depth].style == new.style and not rank:
            yield "replaces_like_run"
        else:
            yield "replaces_greater_run" if rank > 0 else "replaces_other_run"


def _settle(
    run: _Run, parent: _Run | None, blocks: Sequence[Block], pieces: Sequence[Piece]
) -> Iterator[list[Piece]]:
    """What each of the run's blocks becomes."""
    marks = [marker.mark.in_own_block() for marker, _ in run.members]
    rests = [
        after_label(block.text, mark.label[1]) for mark, block in zip(marks, blocks, strict=True)
    ]
    splits = [
        Split(block.text[: mark.title_end], rest) if mark.title_end else split
        for mark, block, rest, split in zip(
            marks, blocks, rests, split_titles(list(zip(blocks, rests, strict=True))), strict=True
        )
    ]
    if (
        parent
        and parent.members[-1][0].section < run.members[0][0].section
        and not parent.opens_records
    ):
        parent = None
    run.opens_records = _opens_records(run, parent, blocks, splits, pieces)
    run.depth = parent.depth + 1 if parent and not parent.opens_records else 1
    for (_, path), mark, block, split in zip(run.members, marks, blocks, splits, strict=True):
        if run.opens_records:
            label = block.text.text[slice(*mark.label)]
            record = DraftRecord("rule", mark.number(block.text), split.title, label=label)
            look = Look.of(block, split.title)
            opener = Opener(record, look, "outline", path, not split.body.text)
            yield [opener, Block("text", split.body)] if split.body.text else [opener]
        elif (
            len(blocks) > 1
            and block.kind != "heading"
            and mark.dress
            and not (mark.title_end or mark.is_worded)
        ):
            yield [
                replace(
                    block,
                    kind="item",
                    level=block.level if block.kind == "item" and block.level else run.depth,
                )
            ]
        else:
            yield [block]


def _opens_records(
    run: _Run,
    parent: _Run | None,
    blocks: Sequence[Block],
    splits: Sequence[Split],
    pieces: Sequence[Piece],
) -> bool:
    """Whether the run's entries are rules or sections in their own right, and not a list."""
    markers = [marker for marker, _ in run.members]
    starts = {marker.piece for marker in markers}
    heads = sum(
        not split.body.text and _has_body(marker.piece, starts, pieces)
        for marker, split in zip(markers, splits, strict=True)
    )
    shown = sum(
        bool(split.title.text) and (marker.look.shown or in_capitals(split.title.text))
        for marker, split in zip(markers, splits, strict=True)
    )
    count = len(markers)
    if count == 1 and not run.steps and not blocks[0].level:
        return False  # an initial or a unit's number, more likely than all that is left of a run
    if not (markers[0].mark.dress or blocks[0].level or _heads_prose(markers, pieces)):
        return False  # units on a roster: "1 Corps", "2 Rifles"
    if all(block.kind == "heading" for block in blocks) or (
        markers[0].mark.is_worded and not run.in_rule
    ):
        return True
    if (
        heads >= min(2, count)
        and 2 * heads >= count
        and (2 * shown >= count or (count > 1 and not run.in_rule and 4 * heads >= 3 * count))
    ):
        return True
    length = sum(len(block.text.marks) for block in blocks) / count
    if parent and parent.opens_records and not run.cut_off:
        is_worded = length >= _FEWEST_WORDS and not run.under_heading
        return count > 1 and (is_worded or 2 * heads >= count)
    if run.rule and not parent and _are_clauses(run, run.rule, blocks):
        return count > 1 and length >= _FEWEST_WORDS
    if run.in_rule or parent or length < _FEWEST_WORDS:
        return False
    sections = len({marker.section for marker in markers})
    return (
        (count >= 4 and (sections >= 3 or 3 * count >= 2 * len(pieces)))
        or (count >= 3 and shown == count)
        or count >= 15
        or run.carries_book
    )


def _are_clauses(run: _Run, rule: Opener, blocks: Sequence[Block]) -> bool:
    """As A. and B. are under "Rule 3", and (1) and (2) if they are all that § 3 says."""
    first = run.members[0][0]
    if run.fills_rule:
        return True
    lettered = first.mark.value == "A" and all(block.kind != "item" for block in blocks)
    return lettered and rule.record.kind == "rule" and rule.record.number.text.isdigit()


def _heads_prose(markers: Sequence[_Marker], pieces: Sequence[Piece]) -> bool:
    """Whether sentences soon follow most of the markers."""
    starts = [marker.piece for marker in markers]
    headed = sum(
        any(map(_has_sentences, pieces[start : min(end, start + _REACH)]))
        for start, end in pairwise([*starts, len(pieces)])
    )
    return 2 * headed > len(starts)


def _has_sentences(piece: Piece) -> bool:
    if not isinstance(piece, Block):
        return True  # a rule, which the marker heads
    text = piece.text.text
    return piece.kind in ("text", "item") and is_prose(text) and bool(_SENTENCE.search(text))


def _has_body(index: int, siblings: set[int], pieces: Sequence[Piece]) -> bool:
    return (
        index + 1 < len(pieces)
        and index + 1 not in siblings
        and isinstance(pieces[index + 1], Block)
    )
