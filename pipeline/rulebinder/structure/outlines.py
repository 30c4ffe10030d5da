"""Markers that restart under each parent (I. A. 1. a): outlines of rules, and plain lists.

A marker may continue any open run or begin a new one, and "I." may be a letter or a numeral, so
the few cheapest readings of the book so far are carried along and the cheapest wins.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.structure.opener import SIZE_STEP, Look, Opener, Piece, is_set_off
from rulebinder.structure.titles import Split, after_label, split_titles
from rulebinder.structure.wording import ends_sentence, in_capitals
from rulebinder.text.numbers import Path, letter_value, roman_value

_MARKER = re.compile(
    r"(?P<open>[(\[])?(?P<number>[0-9]{1,3}|[IVXL]{1,7}|[ivx]{1,6}|[A-Za-z])"
    r"(?P<close>\.?[)\]]|\.(?![^\W\d]\.|[0-9a-z])|(?= +[^\Wa-z\d]))"
)
_BEAM = 8
_INDENT = 0.9  # ems that show a level
_DEEPEST = 8
_IGNORE, _SKIP, _START, _LONE, _UNLIKE = 3.0, 1.8, 0.6, 1.2, 1.0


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
    match: re.Match[str]
    look: _Setting
    section: int  # counts the unnumbered headings before it


class _Level(NamedTuple):
    run: int  # the index of the marker that began it
    style: tuple[str, str]
    value: int
    look: _Setting
    length: int


class _State(NamedTuple):
    cost: float
    levels: tuple[_Level, ...]
    taken: bool
    before: "_State | None"


@dataclass(slots=True)
class _Run:
    parent: int | None
    rule: Opener | None  # the numbered rule or paragraph that it stands in
    members: list[tuple[_Marker, Path]] = field(default_factory=list)
    carries_book: bool = False  # it is one of the runs that most of the book's words are in
    opens_records: bool = False
    depth: int = 1  # as a list

    @property
    def in_rule(self) -> bool:
        return self.rule is not None

    @property
    def letters_a_chapter(self) -> bool:
        """As A. and B. do under "Rule 3", where the book cites them as 3A and 3B."""
        if not self.rule or self.rule.record.kind != "rule":
            return False
        return self.rule.record.number.text.isdigit() and self.members[0][0].match["number"] == "A"


def open_outlines(pieces: Sequence[Piece]) -> list[Piece]:
    """Outline entries become openers, and list items get their kind and level."""
    runs = _runs(pieces)
    _note_carriers(list(runs.values()), pieces)
    cuts: dict[int, list[tuple[_Marker, _Run, Path]]] = defaultdict(list)
    for run in runs.values():
        for marker, path in run.members:
            cuts[marker.piece].append((marker, run, path))
    parts: dict[tuple[int, int], Block] = {}
    for index, found in cuts.items():
        block = pieces[index]
        assert isinstance(block, Block)
        starts = sorted({0, *(marker.match.start() for marker, _, _ in found)})
        for start, end in zip(starts, [*starts[1:], len(block.text)], strict=True):
            parts[index, start] = replace(block, text=block.text[start:end].strip())
    made: dict[tuple[int, int], list[Piece]] = {key: [part] for key, part in parts.items()}
    for run in runs.values():
        parent = None if run.parent is None else runs[run.parent]
        blocks = [parts[marker.piece, marker.match.start()] for marker, _ in run.members]
        for (marker, _), new in zip(run.members, _settle(run, parent, blocks, pieces), strict=True):
            made[marker.piece, marker.match.start()] = new
    by_piece: dict[int, list[Piece]] = defaultdict(list)
    for (index, _), new in made.items():
        by_piece[index] += new
    return [new for index, piece in enumerate(pieces) for new in by_piece.get(index, [piece])]


def _runs(pieces: Sequence[Piece]) -> dict[int, _Run]:
    """Runs by their first marker. None crosses a decimal or look-up number."""
    runs: dict[int, _Run] = {}
    count = 0
    for markers, rule in _stretches(pieces):
        states = [_State(0.0, (), False, None)]
        for nth, marker in enumerate(markers, count):
            following = (new for state in states for new in _moves(state, marker, nth))
            cheapest = {new.levels: new for new in sorted(following, key=lambda new: -new.cost)}
            states = sorted(cheapest.values(), key=lambda new: new.cost)[:_BEAM]
        state = min(states, key=lambda last: last.cost + _closing(last.levels))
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
    for run in free:
        run.carries_book = len(free) >= 3 and 3 * held >= 2 * sum(sizes)


def _stretches(pieces: Sequence[Piece]) -> Iterator[tuple[list[_Marker], Opener | None]]:
    markers: list[_Marker] = []
    rule, section = None, 0
    for index, piece in enumerate(pieces):
        if isinstance(piece, Opener):
            yield markers, rule
            markers, rule = [], piece
        elif (
            isinstance(piece, Block)
            and piece.kind in ("text", "item", "heading")
            and not piece.aside
        ):
            found = list(_markers(index, piece, section))
            markers += found
            section += piece.kind == "heading" and not found
    yield markers, rule


def _markers(index: int, block: Block, section: int) -> Iterator[_Marker]:
    marks = block.text.marks
    for nth, mark in enumerate(marks):
        if nth and not (mark.word.starts_line and ends_sentence(marks[nth - 1].word.text)):
            continue
        match = _MARKER.match(block.text.text, mark.start)
        shown = nth == 0 and is_set_off(block)
        if not match or match.end() == len(block.text):
            continue
        closed = match["close"].endswith((")", "]")) if match["open"] else bool(match["close"])
        if closed or (shown and match[0].isdigit()):
            yield _Marker(index, match, _Setting.of(block, shown), section)


def _values(match: re.Match[str]) -> Iterator[tuple[tuple[str, str], int]]:
    number, dress = match["number"], (match["open"] or "") + match["close"][-1:]
    if number.isdigit():
        yield ("1", dress), int(number)
        return
    if roman := roman_value(number):
        yield ("I" if number.isupper() else "i", dress), roman
    if len(number) == 1:
        yield ("A" if number.isupper() else "a", dress), letter_value(number)


def _closing(levels: Sequence[_Level]) -> float:
    return _LONE * sum(level.length == 1 for level in levels)


def _moves(state: _State, marker: _Marker, nth: int) -> Iterator[_State]:
    levels = state.levels
    yield _State(state.cost + (_IGNORE if marker.match.start() == 0 else 0.7), levels, False, state)
    for style, value in _values(marker.match):
        alike = [depth for depth, level in enumerate(levels) if level.style == style]
        for depth in alike:
            level = levels[depth]
            if 0 <= value - level.value <= 3:
                cost = _SKIP * abs(value - level.value - 1) + _UNLIKE * level.look.differs(
                    marker.look
                )
                cost += _closing(levels[depth + 1 :]) + 0.01 * (len(levels) - depth)
                moved = level._replace(value=value, length=level.length + 1)
                yield _State(state.cost + cost, (*levels[:depth], moved), True, state)
        if value <= 2 or marker.look.shown:
            new = _Level(nth, style, value, marker.look, 1)
            start = state.cost + _START + _SKIP * min(abs(value - 1), 1)
            for depth in range(min(len(levels), _DEEPEST) + 1):
                cost = _closing(levels[depth:]) + _placing(new, levels, depth)
                yield _State(start + cost, (*levels[:depth], new), True, state)


def _placing(new: _Level, levels: Sequence[_Level], depth: int) -> float:
    """A new run goes under the last marker, or takes the place of a run just like it."""
    cost = 0.0
    for level in levels[:depth]:
        rank = level.look.over(new.look)
        if level.style == new.style:
            cost += 0.5 * (rank <= 0)
        cost += (1.0 if level.look.shown < new.look.shown else 0.2) * (rank < 0)
    if depth < len(levels):
        alike = levels[depth].style == new.style and not levels[depth].look.differs(new.look)
        cost += 0.1 if alike else 0.4 + 0.4 * (levels[depth].look.over(new.look) > 0)
    return cost


def _settle(
    run: _Run, parent: _Run | None, blocks: Sequence[Block], pieces: Sequence[Piece]
) -> Iterator[list[Piece]]:
    """What each of the run's blocks becomes."""
    rests = [
        after_label(block.text[len(marker.match[0]) :])
        for (marker, _), block in zip(run.members, blocks, strict=True)
    ]
    splits = split_titles(list(zip(blocks, rests, strict=True)))
    if (
        parent
        and parent.members[-1][0].section < run.members[0][0].section
        and not parent.opens_records
    ):
        parent = None
    run.opens_records = _opens_records(run, parent, blocks, splits, pieces)
    run.depth = parent.depth + 1 if parent and not parent.opens_records else 1
    for (marker, path), block, split in zip(run.members, blocks, splits, strict=True):
        if run.opens_records:
            start, end = (offset - marker.match.start() for offset in marker.match.span("number"))
            record = DraftRecord("rule", block.text[start:end], split.title, label=marker.match[0])
            look = Look.of(block, split.title)
            opener = Opener(record, look, "outline", path, not split.body.text)
            yield [opener, Block("text", split.body)] if split.body.text else [opener]
        elif len(blocks) > 1 and block.kind != "heading":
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
        bool(split.title.text) and not split.body.text and _has_body(marker.piece, starts, pieces)
        for marker, split in zip(markers, splits, strict=True)
    )
    shown = sum(
        bool(split.title.text) and (marker.look.shown or in_capitals(split.title.text))
        for marker, split in zip(markers, splits, strict=True)
    )
    count = len(markers)
    if all(block.kind == "heading" for block in blocks):
        return True
    if (
        heads >= min(2, count)
        and 2 * heads >= count
        and (2 * shown >= count or (count > 1 and not run.in_rule and 4 * heads >= 3 * count))
    ):
        return True
    length = sum(len(block.text.marks) for block in blocks) / count
    if parent and parent.opens_records:
        return count > 1 and (length >= 9 or 2 * heads >= count)
    if run.letters_a_chapter and not parent:
        return count > 1 and length >= 9 and all(block.kind != "item" for block in blocks)
    if run.in_rule or parent or length < 9:
        return False
    sections = len({marker.section for marker in markers})
    return (
        (count >= 4 and (sections >= 3 or 3 * count >= 2 * len(pieces)))
        or (count >= 3 and shown == count)
        or count >= 15
        or run.carries_book
    )


def _has_body(index: int, siblings: set[int], pieces: Sequence[Piece]) -> bool:
    return (
        index + 1 < len(pieces)
        and index + 1 not in siblings
        and isinstance(pieces[index + 1], Block)
    )
