"""A rule as a whole: its wording in force with all that stands under it, its errata and doubts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulebinder.export.entry_text import entry_wordings
from rulebinder.export.in_force import in_force, is_deleted, plain_wording
from rulebinder.model.document import Document
from rulebinder.model.ids import work_of
from rulebinder.model.record import Record
from rulebinder.model.tally import standing_of
from rulebinder.search.doubts import Doubts


@dataclass(frozen=True)
class Part:
    """One record of a rule: itself, a sub-rule, a table or a note."""

    record: str
    kind: str
    number: str | None
    title: str | None
    text: str
    """Its own wording in force. A table has a row to a line, with tabs between cells."""
    doubts: list[str]


@dataclass(frozen=True)
class Correction:
    """An errata entry that concerns a rule."""

    record: str
    target: str
    standing: str
    """One of applied, already_applied, attached, held, superseded and withdrawn."""
    text: str
    """The entry's own wording."""
    reason: str
    sheet: str
    """Its sheet's title."""
    date: str | None
    cut_off: bool
    """Whether its wording breaks off in the source."""
    doubts: list[str]


@dataclass(frozen=True)
class Ruling:
    """A club's own, unofficial word on a rule."""

    record: str
    kind: str
    """One of ruling and house-rule."""
    text: str
    by: str
    when: str


@dataclass(frozen=True)
class Rule:
    """A rule in force, with all that stands under it, its errata and its doubts."""

    record: str
    number: str | None
    title: str | None
    work: str
    work_title: str
    text: str
    """All of its parts, each with its heading, its doubts, and the errata that it lacks."""
    parts: list[Part]
    errata: list[Correction]
    """Those on any of its parts, oldest first."""
    doubts: list[str]
    """Every reason to distrust `text`, each after the id of its part."""
    rulings: list[Ruling]
    """A club's own, on any of its parts. They are unofficial, and are not in `text`."""


def whole_rule(record: Record, documents: Sequence[Document]) -> Rule:
    """A record's rule, from its own document and those of the sheets that may concern it."""
    [own] = (document for document in documents if document.work.id == work_of(record.id))
    parts = list(_parts(record, own))
    names = {part.record for part in parts}
    found = (each for sheet in documents for each in _corrections(sheet, names))
    errata = sorted(found, key=lambda each: each.date or "")
    return Rule(
        record=record.id,
        number=record.number,
        title=parts[0].title,
        work=own.work.id,
        work_title=own.work.title,
        text="\n\n".join(filter(None, (_wording(part, errata) for part in parts))),
        parts=parts,
        errata=errata,
        doubts=[f"{part.record}: {doubt}" for part in parts for doubt in part.doubts],
        rulings=[Ruling(**each.model_dump()) for each in own.rulings if each.record in names],
    )


def _parts(root: Record, document: Document) -> Iterator[Part]:
    """The record and all under it. A deleted sub-rule stays, as a heading that says so."""
    doubts, live = Doubts(document), {record.id for record in in_force(document)}
    children: dict[str | None, list[Record]] = defaultdict(list)
    for record in document.records:
        if record.id in live or is_deleted(record):
            children[record.parent].append(record)

    def walk(record: Record) -> Iterator[Part]:
        title, said = record.amended_title or record.title, doubts.about(record, most_words=None)
        yield Part(record.id, record.kind, record.number, title, plain_wording(record), said)
        for child in children[record.id]:
            yield from walk(child)

    return walk(root)


def _wording(part: Part, errata: Sequence[Correction]) -> str:
    heading = " ".join(filter(None, [part.number, part.title]))
    held, attached = (
        [
            _quoted(each)
            for each in errata
            if (each.target, each.standing) == (part.record, standing)
        ]
        for standing in ("held", "attached")
    )
    above = [f"! {line}" for line in (*part.doubts, *held)]
    return "\n".join(
        filter(None, [heading, *above, part.text, *(f"+ {line}" for line in attached)])
    )


def _quoted(entry: Correction) -> str:
    cautions = [*entry.doubts, *["It breaks off in the source."] * entry.cut_off]
    return " ".join(f"{entry.sheet}: {entry.text} {' '.join(f'({c})' for c in cautions)}".split())


def _corrections(sheet: Document, targets: set[str]) -> Iterator[Correction]:
    """A sheet's errata on these targets, less entries that are their own target: new rules."""
    rows = [row for row in sheet.errata if row.target in targets and row.target != row.record]
    if not rows:
        return
    wordings, doubts = entry_wordings(sheet), Doubts(sheet)
    records = {record.id: record for record in sheet.records}
    for row in rows:
        yield Correction(
            record=row.record,
            target=row.target or "",
            standing=standing_of(row),
            text=wordings[row.record],
            reason=row.reason,
            sheet=sheet.work.title,
            date=row.date,
            cut_off=row.cut_off,
            doubts=doubts.about(records[row.record], most_words=None),
        )
