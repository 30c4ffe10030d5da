"""Decides whether each run of markers is an outline of rules or a plain list."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.structure.elements import Element, RecordOpener
from rulebinder.structure.headings.rule_titles import TitleSplit, after_label, split_titles
from rulebinder.structure.labels import LabelPatterns
from rulebinder.structure.line_kinds import is_prose
from rulebinder.structure.outlines.marker_runs import (
    MarkerRun,
    MarkerSetting,
    PlacedMarker,
    find_runs,
)
from rulebinder.structure.prominence import Prominence, is_bold
from rulebinder.text.capitals import in_capitals
from rulebinder.text.numbers import Path

_REACH = 6  # blocks; a heading's text begins within so many
_SENTENCE = re.compile(r"\b[a-z]{2,} [a-z]{2}")  # seldom found in a chart's cells
_FEWEST_WORDS = 9  # words in a rule, on average; a list's items are shorter
_FEWEST_ENTRIES = 4  # entries with no titles; fewer are a list
_FEWEST_TITLED = 3  # entries; enough if each has a prominent title
_FEWEST_SECTIONS = 3  # headings; a run that goes on under so many is no list
_MOST_OF_BOOK = 2 / 3  # of its words or blocks; runs that hold so much are the rules
_MOSTLY_HEADS = 0.75  # of a run's entries; so many over text of their own need no prominent type


def open_outlines(elements: Sequence[Element], labels: LabelPatterns) -> list[Element]:
    """Outline entries become openers, and list items get their kind and level."""
    runs = find_runs(elements, labels)
    _note_carriers(list(runs.values()), elements)
    _note_restarts(runs)
    _note_cut_off(runs, elements)
    cuts: dict[int, list[tuple[PlacedMarker, MarkerRun, Path]]] = defaultdict(list)
    for run in runs.values():
        for marker, path in run.members:
            cuts[marker.element].append((marker, run, path))
    parts: dict[tuple[int, int], Block] = {}
    for index, found in cuts.items():
        block = elements[index]
        assert isinstance(block, Block)
        starts = sorted({0, *(marker.mark.start for marker, _, _ in found)})
        for start, end in zip(starts, [*starts[1:], len(block.text)], strict=True):
            is_whole = end - start == len(block.text)
            parts[index, start] = (
                block if is_whole else replace(block, text=block.text[start:end].strip())
            )
    made: dict[tuple[int, int], list[Element]] = {key: [part] for key, part in parts.items()}
    for run in runs.values():
        parent = None if run.parent is None else runs[run.parent]
        blocks = [parts[marker.element, marker.mark.start] for marker, _ in run.members]
        for (marker, _), new in zip(
            run.members, _converted(run, parent, blocks, elements), strict=True
        ):
            made[marker.element, marker.mark.start] = new
    by_element: dict[int, list[Element]] = defaultdict(list)
    for (index, _), new in made.items():
        by_element[index] += new
    return [
        new for index, element in enumerate(elements) for new in by_element.get(index, [element])
    ]


def _note_carriers(runs: Sequence[MarkerRun], elements: Sequence[Element]) -> None:
    """Marks the runs that hold most of the book's words, or all the text of their rule."""
    sizes = [len(element.text.marks) if isinstance(element, Block) else 0 for element in elements]
    free = [run for run in runs if not run.in_rule and len(run.members) > 1]
    held = sum(sizes[at] for at in {marker.element for run in free for marker, _ in run.members})
    rules = [element for element in elements if isinstance(element, RecordOpener)]
    lowest = sum(not rule.holds(below) for rule, below in pairwise(rules)) + 1
    filling = [
        r for r in runs if r.parent is None and elements[r.members[0][0].element - 1] is r.rule
    ]
    for run in filling:
        run.fills_rule = 2 * len(filling) > lowest
    entries = sum(len(run.members) for run in free)
    for run in free:
        run.carries_book = entries >= _FEWEST_ENTRIES and held >= _MOST_OF_BOOK * sum(sizes)


def _note_restarts(runs: dict[int, MarkerRun]) -> None:
    """Marks the runs that begin again under several headings inside one entry."""
    by_entry: dict[Path, list[MarkerRun]] = defaultdict(list)
    for run in runs.values():
        if run.parent is not None:
            by_entry[run.members[0][1][:-2]].append(run)
    for siblings in by_entry.values():
        for run, following in pairwise(siblings):
            (last, _), (first, _) = run.members[-1], following.members[0]
            is_parted = last.section < first.section or run.under_heading
            if is_parted and run.members[0][0].mark.value == first.mark.value:
                run.under_heading = following.under_heading = True


def _note_cut_off(runs: dict[int, MarkerRun], elements: Sequence[Element]) -> None:
    """Marks the runs that a heading of higher rank parts from their parent's entry."""
    entries = {path: marker for run in runs.values() for marker, path in run.members}
    for run in runs.values():
        first, path = run.members[0]
        if (entry := entries.get(path[:-2])) and entry.section < first.section:
            # An entry that is itself under a heading is outranked by any heading.
            run.cut_off = (run.parent is not None and runs[run.parent].under_heading) or any(
                MarkerSetting.of(element, is_bold(element.text))
                ._replace(indent=entry.prominence.indent, capitals=entry.prominence.capitals)
                .over(entry.prominence)
                > 0
                for element in elements[entry.element + 1 : first.element]
                if isinstance(element, Block) and element.kind == "heading" and not element.aside
            )


def _converted(
    run: MarkerRun, parent: MarkerRun | None, blocks: Sequence[Block], elements: Sequence[Element]
) -> Iterator[list[Element]]:
    """What each of the run's blocks becomes."""
    marks = [marker.mark.in_own_block() for marker, _ in run.members]
    rests = [
        after_label(block.text, mark.label[1]) for mark, block in zip(marks, blocks, strict=True)
    ]
    splits = [
        TitleSplit(block.text[: mark.title_end], rest) if mark.title_end else split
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
    run.opens_records = _opens_records(run, parent, blocks, splits, elements)
    run.depth = parent.depth + 1 if parent and not parent.opens_records else 1
    for (_, path), mark, block, split in zip(run.members, marks, blocks, splits, strict=True):
        if run.opens_records:
            label = block.text.text[slice(*mark.label)]
            record = DraftRecord("rule", mark.number(block.text), split.title, label=label)
            prominence = Prominence.of(block, split.title)
            opener = RecordOpener(record, prominence, "outline", path, not split.body.text)
            opener.is_step = run.under_heading and _are_steps(run, splits)
            yield [opener, Block("text", split.body)] if split.body.text else [opener]
        elif (
            len(blocks) > 1
            and block.kind != "heading"
            and mark.affixes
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
    run: MarkerRun,
    parent: MarkerRun | None,
    blocks: Sequence[Block],
    splits: Sequence[TitleSplit],
    elements: Sequence[Element],
) -> bool:
    """Whether the run's entries are rules or sections in their own right, and not a list."""
    markers = [marker for marker, _ in run.members]
    starts = {marker.element for marker in markers}
    heads = sum(
        not split.body.text and _has_body(marker.element, starts, elements)
        for marker, split in zip(markers, splits, strict=True)
    )
    shown = sum(
        bool(split.title.text) and (marker.prominence.shown or in_capitals(split.title.text))
        for marker, split in zip(markers, splits, strict=True)
    )
    count = len(markers)
    if not (markers[0].mark.affixes or blocks[0].level or _heads_prose(markers, elements)):
        return False  # units on a roster: "1 Corps", "2 Rifles"
    if all(block.kind == "heading" for block in blocks) or (
        markers[0].mark.is_worded and not run.in_rule
    ):
        return True
    if (
        heads >= min(2, count)
        and 2 * heads >= count
        and (
            2 * shown >= count or (count > 1 and not run.in_rule and heads >= _MOSTLY_HEADS * count)
        )
    ):
        return True
    length = sum(len(block.text.marks) for block in blocks) / count
    if parent and parent.opens_records and not run.cut_off:
        is_worded = length >= _FEWEST_WORDS and (not run.under_heading or _are_steps(run, splits))
        return count > 1 and (is_worded or 2 * heads >= count)
    if run.rule and not parent and _are_clauses(run, run.rule, blocks):
        return count > 1 and length >= _FEWEST_WORDS
    if run.in_rule or parent or length < _FEWEST_WORDS:
        return False
    sections = len({marker.section for marker in markers})
    return (
        (
            count >= _FEWEST_ENTRIES
            and (sections >= _FEWEST_SECTIONS or count >= _MOST_OF_BOOK * len(elements))
        )
        or (count >= _FEWEST_TITLED and shown == count)
        or run.carries_book
    )


def _are_steps(run: MarkerRun, splits: Sequence[TitleSplit]) -> bool:
    """Whether each entry has a title and a passage that a player looks up, as tips do not."""
    runs_in = 2 * sum(bool(split.body.text) for split in splits) > len(splits)
    return run.is_spread and runs_in and all(split.title.text for split in splits)


def _are_clauses(run: MarkerRun, rule: RecordOpener, blocks: Sequence[Block]) -> bool:
    """Whether a run divides its rule: A. and B. under "Rule 3", or items that are all its text."""
    first = run.members[0][0]
    if run.fills_rule:
        return True
    lettered = first.mark.value == "A" and all(block.kind != "item" for block in blocks)
    return lettered and rule.record.kind == "rule" and rule.record.number.text.isdigit()


def _heads_prose(markers: Sequence[PlacedMarker], elements: Sequence[Element]) -> bool:
    """Whether sentences soon follow most of the markers."""
    starts = [marker.element for marker in markers]
    headed = sum(
        any(map(_has_sentences, elements[start : min(end, start + _REACH)]))
        for start, end in pairwise([*starts, len(elements)])
    )
    return 2 * headed > len(starts)


def _has_sentences(element: Element) -> bool:
    if not isinstance(element, Block):
        return True  # a rule, which the marker heads
    text = element.text.text
    return element.kind in ("text", "item") and is_prose(text) and bool(_SENTENCE.search(text))


def _has_body(index: int, siblings: set[int], elements: Sequence[Element]) -> bool:
    return (
        index + 1 < len(elements)
        and index + 1 not in siblings
        and isinstance(elements[index + 1], Block)
    )
