"""One game as its pages need it: the way to each record, and what errata did to it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulebinder.export.display.layers import compared
from rulebinder.export.display.tied_works import TiedWorks
from rulebinder.export.urls import UP, fragment_of, work_url
from rulebinder.model.erratum import Erratum
from rulebinder.model.ids import work_of
from rulebinder.model.record import Record
from rulebinder.publish.html.elements import marked
from rulebinder.publish.html.markup import HtmlLine, paragraphs
from rulebinder.publish.html.records import RecordHtml
from rulebinder.publish.views.editions import Editions
from rulebinder.publish.views.parts import PagePart


@dataclass(frozen=True, slots=True)
class GameView:
    id: str
    title: str
    tied: TiedWorks  # its works, and those of other games that are tied to them
    parts: dict[str, list[PagePart]]  # by work
    page_of: dict[str, str]  # by record; "index.html" unless the work is split
    editions: Editions

    def href(self, record_id: str) -> str:
        """The way to a record from any page of a work or a game."""
        page = self.page_of.get(record_id, "index.html")
        return UP + work_url(work_of(record_id), page) + fragment_of(record_id)

    def wording(self, record_id: str) -> RecordHtml:
        return RecordHtml(self.tied.records[record_id], self.tied, self.href)

    def name(self, record_id: str, seen_from: str) -> str:
        """A record's short label, with its work's title when that is another work."""
        label = self.tied.short_label(record_id)
        if work_of(record_id) == seen_from or record_id not in self.tied.records:
            return label
        return f"{label} ({self.tied.work(record_id).title})"

    def located(self, record_id: str, seen_from: str) -> str:
        """A record's name and its chapter, to tell it from others with the same number."""
        record = self.tied.records.get(record_id)
        is_bare = record and self.tied.short_label(record_id) == record.number
        chapters = list(self.tied.ancestors(record))[-1:] if record and is_bare else []
        return ", in ".join(
            [self.name(record_id, seen_from), *(self.tied.label(c.id) for c in chapters)]
        )

    def proposal(self, erratum: Erratum) -> list[HtmlLine]:
        """The changes that a held erratum would make."""
        now = self.tied.records[erratum.target or ""].in_force
        return _compared(now, erratum.proposed or "")

    @staticmethod
    def history(record: Record) -> Iterator[tuple[str, str | None, list[HtmlLine]]]:
        """Each erratum that changed a rule, its date, and what it did to the body."""
        before = record.text
        for step in record.history:
            yield step.erratum, step.date, _compared(before, step.text)
            before = step.text


def _compared(old: str, new: str) -> list[HtmlLine]:
    return paragraphs(*marked(compared(old, new)))
