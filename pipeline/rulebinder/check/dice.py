"""Die rolls whose results are listed: in a sentence, in a list or in a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from rulebinder.model.record import Record
from rulebinder.tables.die_ranges import FACES, Range, ranges_of
from rulebinder.text.lists import BULLET
from rulebinder.text.sentences import first_end

_DIE = r"\d?[dw](?:4|6|8|10|12|20|66|100)"
_DICE = rf"(?:(?:a|one|two|three|the|\d) (?:(?:\w+-sided|more) )?(?:die|dice|{_DIE})|{_DIE})"
_CUE = re.compile(
    rf"\b(?:(?:re-?)?(?:roll|throw)(?:s|ing)? (?:of )?(?P<after>{_DICE})"
    rf"|(?P<before>{_DIE}|die|dice)[ -]roll|roll again|würf(?:el|le)\w*|lancez? \w+ dés?)\b",
    re.IGNORECASE,
)
_NAMES_DIE = re.compile(rf"\b(?:die|dice|rolls?|dr|{_DIE}|würfel\w*|wurf|dés?)\b", re.IGNORECASE)
_SEPARATOR = r" ?[-–—=:] ?|[.)]? "
_LABEL = rf"(?P<label>{FACES})(?P<separator>{_SEPARATOR})(?=\S)"
_NEXT_ON_LINE = re.compile(rf"\. (?P<label>{FACES}): ", re.IGNORECASE)
_LISTED = re.compile(rf"[ \t]*(?:{BULLET.pattern})?\(?{_LABEL}", re.IGNORECASE)
_RUN_IN = re.compile(
    rf"(?:^ |[:;,.(] ?| and (?=on )| (?=\d(?:, ?\d){{1,5}} [-–—=] ))"
    rf"(?P<on>(?:on|if) (?:an? )?(?:(?:roll|result) of )?)?"
    rf"(?P<label>{FACES})(?P<separator>{_SEPARATOR}|(?(on), |(?!)))(?=\S)",
    re.IGNORECASE,
)
_DASHED = re.compile(r"[;,] ?(?P<label>\d(?:,\d)*)(?P<separator>-)")
_LINE = re.compile(r"[^\n]+")
_CLAUSE_END = re.compile(r";(?= |$)|, (?=otherwise)")
_REACH = 300  # characters from the words that call for a roll to its first result
# The lowest and highest result of each usual roll.
_WHOLE_DICE = ((1, 6), (2, 12), (0, 9), (1, 10), (3, 18), (1, 20), (1, 100))
_HIGHEST_START = 3  # pips; the lowest result of three dice


@dataclass(frozen=True, slots=True)
class RollResult:
    """What happens: a range of the record's `text`, or a whole cell of its table."""

    text: str
    start: int
    end: int
    row: int | None = None
    column: int | None = None
    heading: str | None = None  # of the table's column or row that it stands in


@dataclass(frozen=True, slots=True)
class RollOutcome:
    label: str  # as printed: 0-4
    ranges: tuple[Range, ...]
    results: tuple[RollResult, ...]  # one for each column of a table, else one


@dataclass(frozen=True, slots=True)
class DieRoll:
    dice: str  # as printed: one die, 2d6. Empty if it is not said
    outcomes: tuple[RollOutcome, ...]

    @property
    def ranges(self) -> list[Range]:
        return [each for outcome in self.outcomes for each in outcome.ranges]


def die_rolls(record: Record) -> list[DieRoll]:
    """The rolls in a record's `text` and `table`, in reading order."""
    if record.kind == "furniture":
        return []
    rolls = [*_in_text(record.text)]
    if record.table:
        rolls += _in_table(record.table.grid, record.title or "", record.header_rows)
    return rolls


def _in_text(text: str) -> Iterator[DieRoll]:
    if not _CUE.search(text):
        return
    lines = list(_LINE.finditer(text))
    listed_until = 0
    for index, line in enumerate(lines):
        cues = list(_CUE.finditer(line[0]))
        for cue, following in zip(cues, [*cues[1:], None], strict=False):
            start = line.start() + cue.end()
            end = line.start() + following.start() if following else line.end()
            outcomes = _run_in(text, start, end)
            if not outcomes and not following and index >= listed_until and end - start < _REACH:
                outcomes = _listed(text, lines, index + 1)
                end = outcomes[-1].results[0].end if outcomes else line.end()
                listed_until = (
                    index
                    + 1
                    + sum(
                        end > each.start() for each in lines[index + 1 : index + 1 + len(outcomes)]
                    )
                )
            if outcomes:
                yield DieRoll(cue["after"] or cue["before"] or "", tuple(outcomes))


def _listed(text: str, lines: Sequence[re.Match[str]], first: int) -> list[RollOutcome]:
    outcomes: list[RollOutcome] = []
    counted = False
    for index in range(first, len(lines)):
        match = _LISTED.match(text, *lines[index].span())
        ranges = ranges_of(match["label"].strip()) if match else ()
        if not match or not ranges or (outcomes and _starts_again(outcomes, ranges)):
            break
        is_counted = match["separator"][0] in ".)"
        if is_counted and not counted and outcomes and _lowest(ranges) == 1:
            break  # the steps of the last result
        counted = counted or is_counted
        # Plain text may have lost the break between two results.
        found = [match]
        if ":" in match["separator"]:
            others = _NEXT_ON_LINE.finditer(text, match.end(), lines[index].end())
            found += (other for other in others if ranges_of(other["label"].strip()))
        ends = [*(other.start() for other in found[1:]), lines[index].end()]
        for each, end in zip(found, ends, strict=True):
            label = each["label"].strip()
            outcomes.append(RollOutcome(label, ranges_of(label), (_result(text, each.end(), end),)))
    # Steps are numbered 1. 2. 3. too, so such a list must have one item for each face.
    is_steps = counted and all(outcome.label.isdecimal() for outcome in outcomes)
    return outcomes if (_covers_dice(outcomes) if is_steps else len(outcomes) > 1) else []


def _starts_again(outcomes: Sequence[RollOutcome], ranges: tuple[Range, ...]) -> bool:
    return len(outcomes) > 1 and _lowest(ranges) == _lowest(outcomes[0].ranges)


def _run_in(text: str, start: int, end: int) -> list[RollOutcome]:
    scope = text[start:end]
    found: list[tuple[re.Match[str], tuple[Range, ...]]] = []
    for match in _RUN_IN.finditer(scope):
        if found and match["separator"][0] in ".)" and found[-1][0]["separator"] == "-":
            match = _DASHED.match(scope, match.start()) or match  # the 6-100 of "5-70; 6-100."
        ranges = ranges_of(match["label"].strip())
        if match.start() - (found[-1][0].end() if found else 0) > _REACH:
            break
        if ranges and match["separator"][0] not in ".)" and _follows(found, match, ranges):
            found.append((match, ranges))
    if len(found) < 2 or not any(_is_marked(match) for match, _ in found):
        return []
    ends = [match.start() for match, _ in found[1:]] + [_last_end(scope, found[-1][0].end())]
    return [
        RollOutcome(
            match["label"].strip(), ranges, (_result(text, start + match.end(), start + stop),)
        )
        for (match, ranges), stop in zip(found, ends, strict=True)
    ]


def _follows(
    found: Sequence[tuple[re.Match[str], tuple[Range, ...]]],
    match: re.Match[str],
    ranges: tuple[Range, ...],
) -> bool:
    """Results rise from the lowest. A bare number counts only if it is the very next one."""
    if not found:
        return _lowest(ranges) <= _HIGHEST_START
    before = found[-1][1]
    if _is_marked(match):
        return _lowest(ranges) > _lowest(before) or (_lowest(ranges) == _lowest(before) > 1)
    return before[-1][1] == _lowest(ranges) - 1


def _is_marked(match: re.Match[str]) -> bool:
    return not match["label"].strip().isdecimal() or bool(match["separator"].strip())


def _lowest(ranges: tuple[Range, ...]) -> int:
    return -100 if ranges[0][0] is None else ranges[0][0]


def _last_end(scope: str, start: int) -> int:
    sentence = scope[: first_end(scope, start)]
    clause = _CLAUSE_END.search(sentence, start)
    end, depth = clause.start() if clause else len(sentence), 0
    for index in range(start, end):
        depth += (scope[index] == "(") - (scope[index] == ")")
        if depth < 0:
            return index
    return end


def _result(text: str, start: int, end: int) -> RollResult:
    wording = text[start:end].rstrip(" ,;.")
    return RollResult(wording, start, start + len(wording))


def _in_table(grid: list[list[str]], title: str, header_rows: int) -> Iterator[DieRoll]:
    """The results run down the first column, or along the header."""
    cells = [
        [RollResult(text, 0, len(text), row, column) for column, text in enumerate(texts)]
        for row, texts in enumerate(grid)
        if texts and row >= header_rows - 1
    ]
    if not cells:
        return
    corner = cells[0][0].text
    named = bool(_NAMES_DIE.search(corner) or (not corner and _NAMES_DIE.search(title)))
    if named and (blocks := _side_by_side(cells)):
        yield from (DieRoll(corner, tuple(outcomes)) for outcomes in blocks)
        return
    across = [[row[i] for row in cells if i < len(row)] for i in range(len(cells[0]))]
    for lines in (cells, across):
        outcomes = _table_outcomes(lines)
        is_roll = named or (
            _covers_dice(outcomes) and (_NAMES_DIE.search(title) or ranges_of(corner))
        )
        if len(outcomes) > 1 and is_roll:
            yield DieRoll(corner if named else "", tuple(outcomes))
            return


def _side_by_side(cells: list[list[RollResult]]) -> list[list[RollOutcome]]:
    """A table that repeats its die column holds one roll in several blocks, or one in each."""
    starts = [index for index, cell in enumerate(cells[0]) if cell.text == cells[0][0].text]
    rolls: list[list[RollOutcome]] = []
    if len(starts) < 2 or not cells[0][0].text:
        return rolls
    for start, end in pairwise([*starts, max(map(len, cells))]):
        outcomes = _table_outcomes([row[start:end] for row in cells if len(row) > start])
        if not outcomes:
            return []
        if rolls and _lowest(outcomes[0].ranges) >= _lowest(rolls[-1][-1].ranges):
            rolls[-1] += outcomes
        else:
            rolls.append(outcomes)
    return rolls


def _table_outcomes(lines: list[list[RollResult]]) -> list[RollOutcome]:
    """None, unless every line after the headings opens with results of a die."""
    labelled = [ranges_of(line[0].text.rstrip(":*")) for line in lines]
    first = next((index for index, ranges in enumerate(labelled) if ranges), len(lines))
    if first > 2 or not all(
        ranges or not lines[first + i][0].text for i, ranges in enumerate(labelled[first:])
    ):
        return []
    headings = [cell.text for cell in lines[first - 1]] if first else []
    return [
        RollOutcome(
            line[0].text,
            ranges,
            tuple(
                replace(cell, heading=headings[index] if index < len(headings) else None)
                for index, cell in enumerate(line)
                if index and cell.text
            ),
        )
        for line, ranges in zip(lines, labelled, strict=True)
        if ranges
    ]


def _covers_dice(outcomes: Sequence[RollOutcome]) -> bool:
    return bool(outcomes) and (outcomes[0].ranges[0][0], outcomes[-1].ranges[-1][1]) in _WHOLE_DICE
