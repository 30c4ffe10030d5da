"""Makes changes, and remembers which entry wrote which words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulebinder.amend.changes import Splice, in_force, put, spliced
from rulebinder.amend.clauses import leftover
from rulebinder.amend.edits import Edit
from rulebinder.amend.entries import Entry
from rulebinder.amend.targets import Target
from rulebinder.model.draft import Slot
from rulebinder.model.record import Record, Revision


@dataclass(slots=True)
class Written:
    """A range of a text in force, and the entry that it comes from."""

    start: int
    end: int
    entry: Entry


class Ledger:
    def __init__(self) -> None:
        self._written: dict[tuple[str, Slot], list[Written]] = defaultdict(list)
        self._authors: dict[str, list[Entry]] = defaultdict(list)
        self._made: dict[str, list[Edit]] = defaultdict(list)

    def remember(self, edits: Iterable[Edit], target: Target) -> None:
        self._made[target.record.id] += (_essence(edit, target) for edit in edits)

    def repeats(self, edit: Edit, target: Target) -> bool:
        """A later sheet often repeats an earlier one. A second deletion would take other words."""
        made = self._made.get(target.record.id, [])
        return edit.verb == "delete" and _essence(edit, target) in made

    def authors(self, record: Record) -> list[Entry]:
        return self._authors.get(record.id, [])

    def overwritten(self, splices: Iterable[Splice]) -> list[Entry]:
        """The entries whose wording these splices would replace."""
        return [
            written.entry
            for splice in splices
            for written in self._written.get((splice.record.id, splice.slot), [])
            if splice.start < written.end and written.start < splice.end
        ]

    def apply(self, splices: Sequence[Splice], entry: Entry) -> None:
        by_text: dict[tuple[str, Slot], list[Splice]] = defaultdict(list)
        for splice in splices:
            by_text[splice.record.id, splice.slot].append(splice)
        for key, own in by_text.items():
            record, slot = own[0].record, own[0].slot
            put(record, slot, spliced(in_force(record, slot), own))
            for splice in sorted(own, key=lambda splice: splice.start, reverse=True):
                self._written[key] = _after(self._written[key], splice, entry)
        self.note({splice.record.id: splice.record for splice in splices}.values(), entry)

    def note(self, records: Iterable[Record], entry: Entry) -> None:
        """Adds the records, as they now stand, to their histories."""
        for record in records:
            self._authors[record.id].append(entry)
            revision = Revision(
                erratum=entry.record.id,
                date=entry.sheet.work.date,
                title=record.amended_title or record.title,
                text=record.in_force,
                table=record.amended_table or record.table,
            )
            record.history.append(revision)


def _essence(edit: Edit, target: Target) -> Edit:
    where = f"{target.subtitle or ''} {leftover(edit.context)}"
    return Edit(edit.verb, edit.new, edit.old, place=(*target.place, *edit.place), context=where)


def _after(written: list[Written], splice: Splice, entry: Entry) -> list[Written]:
    shift = len(splice.new) - (splice.end - splice.start)
    kept = [Written(splice.start, splice.end + shift, entry)] if splice.new else []
    for old in written:
        if old.start < splice.start:
            kept.append(Written(old.start, min(old.end, splice.start), old.entry))
        if old.end > splice.end:
            kept.append(Written(max(old.start, splice.end) + shift, old.end + shift, old.entry))
    return kept
