"""Places a correction in a chart, by the row and column headings that the entry repeats."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

from rulebinder.errata.locate.rewriting import is_sentence
from rulebinder.errata.locate.scope import Scope
from rulebinder.errata.locate.splices import Plan, Splice, TextRange
from rulebinder.errata.parse.instructions import Claim, Instruction
from rulebinder.errata.reasons import Reason, UnplacedError
from rulebinder.errata.vocabulary import pattern, stems_of
from rulebinder.model.draft import Slot
from rulebinder.model.record import Record
from rulebinder.text.align import starts_of
from rulebinder.text.words import SMALL, forms, stem, stems, value_of, values, words_in

_LONGEST_VALUE = 3  # words of a cell that a bare value may replace, as "Defender retreats 2"


@dataclass(slots=True)
class Axes:
    """The rows and columns that an entry has named so far. They hold until it names others."""

    rows: list[int] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)


def place_cells(instruction: Instruction, table: Record, scope: Scope, axes: Axes) -> Plan:
    assert table.table
    grid = [
        [
            TextRange.of(table, Slot("table", row, column), scope.view)
            for column in range(len(cells))
        ]
        for row, cells in enumerate(table.table.grid)
    ]
    context, old, new = _parts(instruction, grid)
    head = max(min(table.header_rows, len(grid)) - 1, 0)  # each column's own heading
    rows, columns, rest = _headings(context, grid, head)
    axes.rows, axes.columns = rows or axes.rows, columns or axes.columns
    if not axes.columns and len(grid[0]) == 2:
        axes.columns = [1]
    cells = [
        grid[row][column]
        for row, column in product(
            axes.rows or range(head + 1, len(grid)), axes.columns or range(1, len(grid[0]))
        )
        if column < len(grid[row])
    ]
    is_named = bool(axes.rows and axes.columns)
    if is_named and len(cells) > 1 and len(listed := re.split(r",? and |, ", new)) == len(cells):
        plan = Plan([Splice(c, n) for c, n in zip(cells, listed, strict=True) if c.text != n])
    elif is_named and old is None and any(_is_prose(cell.text, new) for cell in cells):
        raise UnplacedError(Reason.NO_WORDING)
    else:
        plan = _splices(cells, old, new, is_named)
    if any(
        not cell.text
        or len(grid[cell.slot.row or 0]) < len(grid[0])
        or not grid[cell.slot.row or 0][-1].text
        for cell in (s.place.at(0, len(s.place.whole)) for s in plan.splices)
    ):
        plan.doubt = Reason.PLACE_UNCLEAR  # a cell may span its empty neighbours
    known = (
        stems_of("contrast.general", "contrast.about_text")
        | stems_of("place.chart")
        | set(stems(grid[head][0].text))
    )
    known |= set(stems(instruction.topic))
    if any(word not in known for word in scope.strangers(rest, grid[0][0])):
        plan.doubt = plan.doubt or Reason.UNCLEAR_REMARK
    return plan


def _is_prose(cell: str, new: str) -> bool:
    """Whether a cell says more than the new words, which then only describe a part of it."""
    size = len(forms(cell))
    return size > _LONGEST_VALUE and size > len(forms(new)) and not is_sentence(new)


def _parts(
    instruction: Instruction, grid: Sequence[Sequence[TextRange]]
) -> tuple[str, str | None, str]:
    """The words that name the cells, the old value and the new."""
    steps = (step for step in instruction.place if step.unit == "line")
    lines = " ".join([instruction.topic, *(f"row {n}" for step in steps for n in step.positions)])
    if isinstance(instruction, Claim):
        context, old, new = _claimed(instruction, grid)
        return f"{lines} {context}", old, new
    if instruction.verb != "replace" or not instruction.new or instruction.in_title:
        raise UnplacedError(Reason.NO_WORDING)
    old = instruction.old.text.rstrip(".,") if instruction.old else None
    return f"{lines} {instruction.context}", old, instruction.new.text.rstrip(".,")


def _claimed(claim: Claim, grid: Sequence[Sequence[TextRange]]) -> tuple[str, str | None, str]:
    said = re.sub(r"(?i),? respectively$|^an? (?=\S)", "", claim.said)
    subject, old = claim.subject, claim.old and re.sub(r"(?i)^an? (?=\S)", "", claim.old)
    words, texts = words_in(said), {tuple(forms(c.text)) for row in grid[1:] for c in row[1:]}
    if not words or not (claim.has_cue or old):
        raise UnplacedError(Reason.NO_WORDING)
    lead, _, last = subject.rpartition(" ")
    if not old and tuple(forms(last)) in texts and not (values(last) and forms(lead)):
        subject, old = lead, last  # as in "EX should be DE"
    counts = [word for word in words if value_of(word.form)]
    has_numbers = all(len(text) == 1 for text in texts if text and value_of(text[0]))
    has_unit = 0 < len(counts) < len(words) and (len(counts) == 1 or not claim.has_cue)
    if has_numbers and has_unit and (not old or values(old)) and " and " not in said:
        start, end, _ = counts[0] if claim.has_cue else counts[-1]
        old = old and next(old[w.start : w.end] for w in words_in(old) if value_of(w.form))
    else:
        first = 0 if claim.has_cue else max(0, len(words) - len(forms(old or "")))
        start, end = words[first].start if first else 0, len(said)
    return f"{subject} {said[:start]} {said[end:]} {claim.rest}", old, said[start:end]


def _headings(
    context: str, grid: Sequence[Sequence[TextRange]], head: int
) -> tuple[list[int], list[int], str]:
    """The rows and columns whose headings the words repeat, and the words that are left."""
    words = words_in(context)
    said = [stem(word.form) for word in words]
    headings = [
        ("row", row, cells[0].text) for row, cells in enumerate(grid) if row > head and cells
    ]
    headings += [("column", column, cell.text) for column, cell in enumerate(grid[head]) if column]
    hits: dict[range, list[tuple[str, int]]] = {}
    for axis, index, heading in headings:
        for name in _names(heading, [other for a, _, other in headings if a == axis]):
            for at in starts_of(name, said):
                hits.setdefault(range(at, at + len(name)), []).append((axis, index))
    found: dict[str, list[int]] = {"row": [], "column": []}
    used: set[int] = set()
    for span in sorted(hits, key=lambda span: (-len(span), span.start)):
        choices = list(dict.fromkeys(hits[span]))
        if used.isdisjoint(span):
            if len(choices) > 1:
                meant = _axis_beside([word.form for word in words], span, grid[head][0].text)
                choices = [choice for choice in choices if choice[0] == meant]
            if len(choices) != 1:
                raise UnplacedError(Reason.PLACE_UNCLEAR)
            found[choices[0][0]].append(choices[0][1])
            used.update(span)
    rest = " ".join(word.form for at, word in enumerate(words) if at not in used)
    return list(dict.fromkeys(found["row"])), list(dict.fromkeys(found["column"])), rest


def _names(heading: str, peers: Sequence[str]) -> list[list[str]]:
    """The ways to name a heading: in full, with either sign for odds, or by a word of its own."""
    name = [stem(form) for form in forms(heading)]
    swapped = [
        word.translate(str.maketrans("-:", ":-")) if word[0].isdigit() else word for word in name
    ]
    elsewhere = {word for peer in peers if peer != heading for word in stems(peer)}
    own = [[word] for word in stems(heading) if word not in elsewhere and not value_of(word)]
    return [name, swapped, *own]


def _axis_beside(said: Sequence[str], span: range, corner: str) -> str | None:
    before = [form for form in said[: span.start] if form not in SMALL and not value_of(form)]
    for word in [*said[span.stop :][:1], *before[-1:]]:
        if pattern("sheet.column").fullmatch(word):
            return "column"
        if pattern("place.row").fullmatch(word) or stem(word) in stems(corner):
            return "row"
    return None


def _splices(cells: Sequence[TextRange], old: str | None, new: str, is_named: bool) -> Plan:
    if old is None:
        if not is_named:
            raise UnplacedError(Reason.PLACE_UNCLEAR)
        return Plan([Splice(cell, new) for cell in cells if cell.text != new])
    places = [
        cell
        for cell in cells
        if list(map(stem, forms(cell.text))) == list(map(stem, forms(old)))
        and (forms(old) or cell.text == old)
    ]
    if is_named and cells and all(forms(cell.text) == forms(new) for cell in cells):
        return Plan()
    if len(places) != (len(cells) if is_named else 1) or not places:
        raise UnplacedError(Reason.PLACE_UNCLEAR if places else Reason.WORDS_MISSING)
    return Plan([Splice(place, new) for place in places])
