"""Puts a rule that an erratum adds into its rulebook."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulebinder.errata.entries import Entry
from rulebinder.errata.locate.rulebook import Rulebook
from rulebinder.errata.locate.targets import TargetFinder
from rulebinder.errata.parse import parse
from rulebinder.errata.parse.remarks import is_harmless
from rulebinder.errata.reasons import Reason
from rulebinder.errata.split.heads import title_end
from rulebinder.model.ids import slug
from rulebinder.model.record import Record
from rulebinder.text.numbers import key, parent_of, sort_key, uses_case_system

_INSTRUCTION = re.compile(
    r"(?i)(?:[^:.\n]|\.\d){0,60}\b(?:add|append|insert|new)\b(?:[^:.\n]|\.\d){0,60}?(?::\s*|\s(?=[\"“‘]))"
)


class NewRule(NamedTuple):
    """A new rule and the records under it, as the sheet words them."""

    records: list[Record]
    doubt: Reason | None


class Position(NamedTuple):
    book: Rulebook
    neighbour: Record  # the rule that it follows, in the order of their numbers
    parent: str | None


def read_new_rule(entry: Entry, number: str) -> NewRule:
    """The wording stands in the records under the entry, or else in its body."""
    top = next((child for child in entry.children if child.number == number), None)
    if top:
        return NewRule([top, *(child for child in entry.children if child is not top)], None)
    instruction = _INSTRUCTION.match(entry.body)
    text = entry.body[instruction.end() :] if instruction else entry.body
    text, doubt = _wording(text)
    text = re.sub(rf"^\[?{re.escape(number)}[\].:]?\s+", "", text)
    title = re.sub(rf"^.*{re.escape(number)}\W*", "", entry.name or "")
    if instruction and (
        named := re.search(rf"{re.escape(number)}\W+([A-Z][^:]*):", instruction[0])
    ):
        title = named[1]
    if not title and (end := title_end(text, 0)) and (end < len(text) - 1 or entry.children):
        title, text = text[:end], text[end:].lstrip(" \n:.–—-")
    if not text and not entry.children:
        doubt = Reason.NO_WORDING
    top = Record(id=entry.record.id, kind="rule", number=number, title=title or None, text=text)
    return NewRule([top, *entry.children], doubt)


def _wording(text: str) -> tuple[str, Reason | None]:
    """All that follows the instruction, less any remarks."""
    reading = parse(f"Add: {text}")
    command = reading.commands[0] if reading.commands else None
    if not command or not command.new:
        return text, Reason.WORDING_UNCLEAR if text else None
    has_more = len(reading.commands) > 1 or reading.has("unknown", "stands", "withdraws")
    if has_more or not all(is_harmless(claim.text) for claim in reading.claims):
        return command.new.text, Reason.UNCLEAR_REMARK
    return command.new.text, command.doubt


def position_of(number: str, entry: Entry, finder: TargetFinder) -> Position | None:
    """Where a new rule goes: after the nearest lower number in the entry's part."""
    rules = [
        (book, record)
        for book in finder.books
        for record in book.records.values()
        if record.number and _shape(record.number) == _shape(number) and not record.replaced_by
    ]
    rules = finder.in_part(rules, entry)
    numbers = [record.number or "" for _, record in rules]
    cases = uses_case_system([*numbers, number])
    wanted = sort_key(number, case_system=cases)
    lower = [own for own in numbers if sort_key(own, case_system=cases) < wanted]
    nearest = max(lower, key=lambda own: sort_key(own, case_system=cases), default=None)
    neighbours = [(book, record) for book, record in rules if record.number == nearest]
    if len(neighbours) != 1:
        return None
    book, neighbour = neighbours[0]
    above = {record.number: record for record in book.lineage(neighbour) if record.number}
    if parent := parent_of(number, above):
        return Position(book, neighbour, above[parent].id)
    peers = [record for record in above.values() if _shape(record.number or "") == _shape(number)]
    return Position(book, neighbour, peers[-1].parent)


def is_next(number: str, position: Position) -> bool:
    """Whether the number comes straight after its neighbour's, and is printed nowhere near it.

    A gap in the book's numbers is a rule that was not found, and no free number.
    """
    stem, last = re.split(r"(?=\d$)", number)[0], number[-1]
    before = f"{stem}{int(last) - 1}" if last in "123456789" else None
    if re.search(r"\d[b-z]$", number):
        before = number[:-1] + chr(ord(last) - 1)
    near = position.book.lineage(position.neighbour)
    is_gap = any(
        own[:-1] == number[:-1] and own > number
        for record in position.book.records.values()
        if (own := record.number or "") and record.parent == position.neighbour.parent
    )
    is_printed = any(number in record.text for record in near)
    return position.neighbour.number == before and not (is_gap or is_printed)


def _shape(number: str) -> tuple[str, bool]:
    return key(number).partition(next(filter(str.isdigit, number), "."))[0], "." in number


def insert(rule: NewRule, position: Position) -> list[Record]:
    """The records that the book gains, one for each of the rule's. Nothing of theirs is printed."""
    book, neighbour, parent = position
    branch = [record for record in book.lineage(neighbour) if record.parent == parent]
    before = branch[0] if branch else neighbour
    records = book.document.records
    at = next(at for at, record in enumerate(records) if record is before) + 1
    inside = {before.id}
    while branch and at < len(records) and records[at].parent in inside:
        inside.add(records[at].id)
        at += 1
    added = list(_copies(rule, position))
    records[at:at] = added
    for record in added:
        book.add(record)
    return added


def _copies(rule: NewRule, position: Position) -> Iterator[Record]:
    neighbour, work = position.neighbour, position.book.document.work.id
    has_number = neighbour.number and neighbour.id.endswith(neighbour.number)
    stem = neighbour.id.removesuffix(neighbour.number or "") if has_number else f"{work}/"
    taken = {record.id for record in position.book.document.records}
    ids: dict[str | None, str] = {}
    for nth, source in enumerate(rule.records):
        parent = ids.get(source.parent, ids[rule.records[0].id]) if nth else position.parent
        name = (
            stem + source.number
            if source.number
            else f"{parent}--{slug(source.title or source.kind)}"
        )
        while name in taken:
            name += "-added"
        taken.add(name)
        ids[source.id] = name
        is_look_up = neighbour.kind == "paragraph" and source.kind == "rule"
        yield Record(
            id=name,
            kind="paragraph" if is_look_up else source.kind,
            number=source.number,
            title=source.title,
            parent=parent,
        )
