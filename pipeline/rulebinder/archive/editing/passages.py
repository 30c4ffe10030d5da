"""Edits to ranges of a rule's wording, and those edits as a decision's `old` and `new` words."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from rulebinder.decisions.make.rewording import closed_up
from rulebinder.export.display.alignment import Alignment
from rulebinder.model.draft import Slot
from rulebinder.model.errors import UsageError
from rulebinder.model.record import Record
from rulebinder.model.stored import TextField
from rulebinder.text.align import occurrences
from rulebinder.text.words import forms

TITLE, BODY = Slot("title"), Slot("text")


class Rewording(BaseModel):
    """A range of a passage, and the words that take its place."""

    model_config = ConfigDict(extra="forbid")

    record: str
    field: TextField = "text"
    row: int | None = None
    column: int | None = None
    start: int
    end: int
    words: str

    @property
    def slot(self) -> Slot:
        return Slot(self.field, self.row, self.column)


class StoredEdit(NamedTuple):
    """An edit as a decision stores it."""

    old: str | None
    new: str
    occurrence: str | None = None
    row: int | None = None
    column: int | None = None


def passages_of(record: Record) -> dict[Slot, str]:
    """Its title, body and cells in force."""
    title, table = record.amended_title or record.title, record.amended_table or record.table
    cells = {
        Slot("table", row, column): cell
        for row, cells in enumerate(table.grid if table else [])
        for column, cell in enumerate(cells)
    }
    return {TITLE: title or "", BODY: record.in_force, **cells}


def rewordings(record: str, slot: Slot, old: str, new: str) -> list[Rewording]:
    """The edits from one wording to another. An addition includes a neighbouring word."""
    edits = [
        Rewording(record=record, **slot._asdict(), start=start, end=end, words=new[first:last])
        for start, end, first, last in Alignment.between(old, new).edits
    ]
    return [_over(old, *group) for group in _widened(old, edits, lambda words: bool(words.strip()))]


def reworded(record: Record, edits: Sequence[Rewording]) -> dict[Slot, str]:
    """The record's passages with the edits made."""
    passages = passages_of(record)
    for slot, own in _by_passage(record, edits).items():
        passages[slot] = _over(passages[slot], 0, len(passages[slot]), own).words
    return passages


def stored_edits(
    record: Record, edits: Sequence[Rewording], under: Sequence[Record]
) -> Iterator[StoredEdit]:
    """Each edit, with enough of its neighbours to fit one place in the rule or `under` it."""
    passages = passages_of(record)
    around = [text for each in (record, *under) for text in passages_of(each).values()]

    def is_unique(words: str) -> bool:
        return bool(forms(words)) and sum(len(occurrences(words, text)) for text in around) == 1

    for slot, own in _by_passage(record, edits).items():
        text = passages[slot]
        is_whole = slot.field == "table" or not text
        for start, end, group in (
            [(0, len(text), own)] if is_whole else _widened(text, own, is_unique)
        ):
            old, new = text[start:end], _over(text, start, end, group).words
            nth = None if is_whole or is_unique(old) else _occurrence(passages, slot, start, old)
            if old != new:
                yield StoredEdit(old or None, new, nth, slot.row, slot.column)


def _by_passage(record: Record, edits: Sequence[Rewording]) -> dict[Slot, list[Rewording]]:
    passages = passages_of(record)
    found: dict[Slot, list[Rewording]] = {}
    for edit in sorted((e for e in edits if e.record == record.id), key=lambda edit: edit.start):
        own, text = found.setdefault(edit.slot, []), passages.get(edit.slot)
        if text is None or not (own[-1].end if own else 0) <= edit.start <= edit.end <= len(text):
            raise UsageError(record.id, "those words are not in it", "Load the page again.")
        if not text[edit.start : edit.end].strip() and (text or own or edit.slot == TITLE):
            raise UsageError(record.id, "no words are selected", "Select the words to change.")
        own.append(edit)
    return found


def _widened(
    text: str, edits: Sequence[Rewording], is_enough: Callable[[str], bool]
) -> list[tuple[int, int, list[Rewording]]]:
    """Ranges of whole words that cover the edits. Those that would overlap become one."""
    words = [match.span() for match in re.finditer(r"\S+", text)]
    groups: list[tuple[int, int, list[Rewording]]] = []
    for edit in edits:
        touched = [word for word in words if word[0] <= edit.end and edit.start <= word[1]]
        start = min([edit.start, *(word[0] for word in touched)])
        end = max([edit.end, *(word[1] for word in touched)])
        earlier = [word[0] for word in words if word[0] < start]
        later = [word[1] for word in reversed(words) if word[1] > end]
        own, is_deletion = [edit], not edit.words.strip()
        while (earlier or later) and (is_deletion or not is_enough(text[start:end])):
            start, end = earlier.pop() if earlier else start, later.pop() if later else end
            is_deletion = False  # with a word on each side, the gap can be closed
        while groups and start < groups[-1][1]:
            first, last, others = groups.pop()
            start, end, own = min(start, first), max(end, last), [*others, *own]
        groups.append((start, end, own))
    return groups


def _over(text: str, start: int, end: int, edits: Sequence[Rewording]) -> Rewording:
    """The edits as one, over a range that holds them."""
    words = text[start:end]
    for edit in reversed(edits):
        left, right = words[: edit.start - start], words[edit.end - start :]
        words = left + edit.words + right if edit.words.strip() else _closed(left, right)
    return edits[0].model_copy(update={"start": start, "end": end, "words": words.strip()})


def _closed(left: str, right: str) -> str:
    """Joins the text around a deletion. The left part keeps its offsets for earlier edits."""
    indent = left[: len(left) - len(left.lstrip())]
    return indent + closed_up(left, right) if left.strip() else left + right.lstrip()


def _occurrence(passages: dict[Slot, str], slot: Slot, start: int, old: str) -> str | None:
    if not forms(old):
        return None
    places = [(each, end) for each in (TITLE, BODY) for _, end in occurrences(old, passages[each])]
    ours = (nth for nth, (each, end) in enumerate(places, 1) if each == slot and end > start)
    return f"{next(ours, 1)} of {len(places)}"
