"""Which records and which errata a hand-out covers."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from rulebinder.export.cautions import is_inset
from rulebinder.export.display.arrangement import is_chart_or_figure
from rulebinder.export.display.player_words import spoken_date
from rulebinder.export.display.tied_works import TiedWorks
from rulebinder.export.handout.model import Options
from rulebinder.export.in_force import in_force, is_deleted
from rulebinder.export.urls import anchor_of
from rulebinder.model.document import Document, Work
from rulebinder.model.editions import explains_editions
from rulebinder.model.erratum import Erratum
from rulebinder.model.errors import UsageError
from rulebinder.model.ids import digest, work_of
from rulebinder.model.record import Record
from rulebinder.model.ruling import ClubRuling
from rulebinder.model.tally import standing_of


class Coverage:
    def __init__(self, document: Document, tied: TiedWorks, options: Options) -> None:
        self.document, self.tied, self.options = document, tied.without_guesses(), options
        self.work = document.work
        live = {record.id for record in in_force(document)}
        # A deleted or reprinted rule keeps its place, to say what became of it.
        records = [r for r in document.records if r.kind != "furniture"]
        records = [r for r in records if r.id in live or r.replaced_by or is_deleted(r)]
        if options.only:
            named = {record.id for name in options.only for record in _named(records, name)}
            records = [r for r in records if any(each.id in named for each in self._line(r))]
        self.covered = records  # the appendix is about these
        if options.changed:
            changed = {self._holder(record).id for record in records if record.history}
            records = [record for record in records if self._holder(record).id in changed]
        self.whole = {record.id for record in records}
        self.headed = {each.id for record in records for each in self._line(record)}

    def anchor(self, record_id: str) -> str | None:
        return anchor_for(record_id) if record_id in self.whole else None

    @cached_property
    def sheets(self) -> list[Work]:
        """The other works whose errata bear on this one, oldest first."""
        own = self.work.id
        works = [
            document.work
            for document in self.tied.documents.values()
            if own in document.work.amends
            or any(work_of(row.target or "") == own for row in document.errata)
            if document.work.id != own and not explains_editions(document.work, [self.work])
        ]
        return sorted(works, key=lambda work: (work.date or "", work.id))

    @cached_property
    def errata(self) -> list[Erratum]:
        """The rows on the covered records in the book's order, then those that have no rule."""
        rows = [row for record in self.covered for row in self.tied.beside(record)]
        works = [work.id for work in self.sheets]
        if self.work.kind != "errata":  # a sheet's own entries are its body
            works.insert(0, self.work.id)
        sheets = (self.tied.documents[work] for work in works)
        return rows + [row for sheet in sheets for row in sheet.errata if not row.target]

    @cached_property
    def held(self) -> dict[str, list[str]]:
        """The entries that are not applied, each with the covered records that it may correct."""
        held: dict[str, list[str]] = {}
        for record in self.covered:
            for entry in self.held_on(record):
                if self.tied.errata_of[entry]:
                    held.setdefault(entry, []).append(record.id)
        return held

    def rulings_on(self, record_id: str) -> list[ClubRuling]:
        return self.tied.rulings[record_id] if self.options.rulings else []

    def held_on(self, record: Record) -> list[str]:
        rows = (row.record for row in self.tied.beside(record) if standing_of(row) == "held")
        return list(dict.fromkeys([*record.held_errata, *rows]))

    def source(self, entry: str) -> str:
        """An entry's sheet and its date. A book's own errata go by their chapter."""
        name, date = self.sheet_name(entry), self.date(entry)
        return f"{name}, {spoken_date(date)}" if date else name

    def sheet_name(self, entry: str) -> str:
        return self.tied.sheet_name(entry, self.work.id) if entry in self.tied.records else entry

    def date(self, entry: str) -> str | None:
        return next((row.date for row in self.tied.errata_of[entry]), None)

    def _line(self, record: Record) -> Iterator[Record]:
        yield record
        yield from self.tied.ancestors(record)

    def _holder(self, record: Record) -> Record:
        """The rule that a record is read as a part of."""
        own = (r for r in self._line(record) if not (is_inset(r) or is_chart_or_figure(r)))
        return next(own, record)


def anchor_for(*names: str) -> str:
    """A name that Word accepts for a bookmark: short, and starting with a letter."""
    return f"r{digest(*names, length=16)}"


def _named(records: Iterable[Record], name: str) -> list[Record]:
    def names(record: Record) -> set[str]:
        given = (record.id, anchor_of(record.id), record.number, record.title, record.amended_title)
        return {each.casefold() for each in given if each}

    if found := [record for record in records if name.casefold() in names(record)]:
        return found
    remedy = "Give a number, a whole title or an id. `rulebinder search` finds them."
    raise UsageError(name, "the work has no such section or rule", remedy)
