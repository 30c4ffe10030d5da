"""One work as it stands with a given `fixes.toml`."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from rulebinder.decisions.anchors import JoinedText, Spot, printed_parts
from rulebinder.decisions.schema import Decisions
from rulebinder.model.document import Document
from rulebinder.model.draft import Draft, Slot
from rulebinder.model.erratum import Erratum
from rulebinder.model.errors import UsageError
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.record import Record
from rulebinder.model.traced import Traced

_WORDS_IN_A_NAME = 5  # of a record with no number or title; enough to tell it in a list


def name_of(record: Record) -> str:
    head = " ".join(filter(None, [record.number, record.title]))
    return head or f"{record.kind}: {' '.join(record.text.split()[:_WORDS_IN_A_NAME])}".rstrip(": ")


@dataclass(eq=False)
class Proof:
    """What a new decision is anchored in and checked against."""

    document: Document
    draft: Draft  # the printed layer, with each word's place
    decisions: Decisions
    group: list[Document]  # with the works that it is tied to
    version: str
    revised: Callable[[], Draft]  # makes the draft with every decision carried out
    file_text: str = ""  # its fixes.toml

    @property
    def work(self) -> str:
        return self.document.work.id

    @cached_property
    def records(self) -> dict[str, Record]:
        """The records of the whole group, by id."""
        return {record.id: record for document in self.group for record in document.records}

    @cached_property
    def joined(self) -> JoinedText:
        return JoinedText(printed_parts(self.document.records))

    @cached_property
    def texts(self) -> dict[tuple[str, Slot], Traced]:
        return {(r.id, slot): text for r in self.draft.walk() for slot, text in r.texts()}

    @cached_property
    def fixes(self) -> dict[tuple[str, Slot], list[Fix]]:
        found = defaultdict(list)
        for fix in self.document.fixes:
            found[fix.record, Slot(fix.field, fix.row, fix.column)].append(fix)
        return found

    def record(self, name: str) -> Record:
        """One of this work's records."""
        if name in self.records and name.startswith(f"{self.work}/"):
            return self.records[name]
        close = get_close_matches(name, [record.id for record in self.document.records], 3)
        remedy = f"Try: {', '.join(close)}." if close else "Find it with `rulebinder search`."
        raise UsageError(name, "no record has this id", remedy)

    def rule(self, name: str) -> Record:
        """A record of any work of the group, which an entry may correct."""
        if name in self.records:
            return self.records[name]
        raise UsageError(name, "no tied work has this record", "Find it with `rulebinder search`.")

    def name(self, record: str) -> str:
        return name_of(self.records[record]) if record in self.records else record

    def under(self, name: str) -> list[Record]:
        """All the records that a record holds, at any depth."""
        found: dict[str | None, Record] = {}
        for record in self.records.values():
            if record.parent == name or record.parent in found:
                found[record.id] = record
        return list(found.values())

    @cached_property
    def errata(self) -> list[Erratum]:
        """The errata rows of the whole group."""
        return [row for document in self.group for row in document.errata]

    def rows_of(self, entry: str) -> list[Erratum]:
        if rows := [row for row in self.document.errata if row.record == entry]:
            return rows
        remedy = "If it is one, set its kind first."
        raise UsageError(self.record(entry).id, "this record is not an erratum", remedy)

    def text(self, record: str, slot: Slot) -> Traced:
        if (self.record(record).id, slot) not in self.texts:
            raise UsageError(record, "it has no such cell", "Count rows and columns from 0.")
        return self.texts[record, slot]

    def spot_of(self, subject: Fix | Doubt) -> Spot:
        """Where it stands in the printed layer."""
        slot = Slot(subject.field, subject.row, subject.column)
        if isinstance(subject, Doubt):
            return Spot(subject.record, slot, subject.start, subject.start + len(subject.word))
        if not subject.changes_reading:
            return Spot(subject.record, slot, subject.start, subject.end)
        repairs = (fix for fix in self.fixes[subject.record, slot] if fix.changes_reading)
        shift = sum(len(f.after) - len(f.before) for f in repairs if f.start < subject.start)
        start = subject.start + shift
        return Spot(subject.record, slot, start, start + len(subject.after))
