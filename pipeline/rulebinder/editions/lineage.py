"""The editions among some works, and the way of one rule through them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rulebinder.editions.compare import Pair
from rulebinder.editions.compared_records import plain_words, wording, wording_in_force
from rulebinder.editions.word_runs import DiffRun, runs_between
from rulebinder.export.in_force import is_added, live_text
from rulebinder.model.document import Document, Work
from rulebinder.model.editions import CHANGE_LIST
from rulebinder.model.ids import work_of
from rulebinder.model.record import Record


@dataclass(frozen=True)
class Step:
    """A rule as one edition printed it, or as one erratum left it."""

    kind: Literal["edition", "erratum"]
    record: str
    """The id to cite: the rule's in that edition, or the erratum's."""
    source: str
    """The name of the edition or the sheet."""
    date: str | None
    number: str | None
    text: str
    words: list[DiffRun]
    """How it differs from the step before. Empty for the first, and where no word changed."""


class Lineage:
    """Traces rules through the editions among some documents, which it compares on demand."""

    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents

    @cached_property
    def pairs(self) -> list[Pair]:
        """Each edition with the next one that is here."""
        found = []
        for old in self._documents.values():
            later = self._later_editions(old.work)
            beyond = {name for each in later for name in each.work.superseded_by}
            following = (new for new in later if new.work.id not in beyond)
            found += [Pair(old, new, self.change_lists(old.work, new.work)) for new in following]
        return found

    def pairs_of(self, work: str) -> list[Pair]:
        return [pair for pair in self.pairs if work in (pair.old.work.id, pair.new.work.id)]

    def current(self, work: Work) -> Work | None:
        """The latest edition here that supersedes a work."""
        return next((each.work for each in reversed(self._later_editions(work))), None)

    def successor(self, record_id: str) -> str | None:
        """A record's id in the latest edition, or None if one on the way has dropped it."""
        *_, last = self.onwards(record_id)
        is_dropped = self._later_editions(self._documents[work_of(last)].work)
        return None if last == record_id or is_dropped else last

    def name(self, work: Work) -> str:
        """What tells an edition from the others, which often have the same title."""
        others = [d.work for d in self._documents.values() if d.work is not work]
        kin = [o for o in others if o.id in work.superseded_by or work.id in o.superseded_by]
        if all(other.title != work.title for other in kin) and not (kin and work.edition):
            return work.title
        for key in ("edition", "date"):
            if (own := getattr(work, key)) and all(getattr(other, key) != own for other in kin):
                return work.title if own in work.title else f"{work.title}, {own}"
        return f"{work.title} ({work.id})"

    def history(self, record_id: str) -> list[Step]:
        """A rule's steps through all editions and errata, oldest first."""
        ids = list(self.onwards(record_id))
        while earlier := self._earlier.get(ids[0]):
            ids.insert(0, earlier)
        steps: list[Step] = []
        for step in (step for name in ids for step in self._steps(self._records[name])):
            if steps and plain_words(steps[-1].text) != plain_words(step.text):
                step.words.extend(runs_between(steps[-1].text, step.text))
            steps.append(step)
        return steps

    def _steps(self, record: Record) -> Iterator[Step]:
        work = self._documents[work_of(record.id)].work
        if not is_added(record):
            body = live_text(record.model_copy(update={"amended": None}))
            text = wording(record.title, body, record.table.grid if record.table else [])
            yield Step("edition", record.id, self.name(work), work.date, record.number, text, [])
        for revision in record.history:
            layers = {"amended_title": revision.title, "amended_table": revision.table}
            text = wording_in_force(record.model_copy(update={"amended": revision.text, **layers}))
            sheet = self._documents.get(work_of(revision.erratum))
            source = sheet.work.title if sheet else work_of(revision.erratum)
            yield Step("erratum", revision.erratum, source, revision.date, record.number, text, [])

    def onwards(self, record_id: str | None) -> Iterator[str]:
        """A record's id, and then its id in each later edition that has it."""
        while record_id:
            yield record_id
            record_id = self._later.get(record_id)

    def _later_editions(self, work: Work) -> list[Document]:
        """The later editions that still supersede this work. Stale ties could form a circle."""
        later = (self._documents[name] for name in work.superseded_by if name in self._documents)
        return [each for each in later if len(each.work.superseded_by) < len(work.superseded_by)]

    def change_lists(self, old: Work, new: Work) -> list[Document]:
        """The change lists that describe the step from one edition to the other."""

        def describes(sheet: Work) -> bool:
            if new.id in sheet.amends:
                return not set(new.superseded_by).intersection(sheet.amends)
            return old.id in sheet.amends and not old.supersedes

        lists = (each for each in self._documents.values() if each.work.kind == CHANGE_LIST)
        return [each for each in lists if old.id in new.supersedes and describes(each.work)]

    @cached_property
    def _earlier(self) -> dict[str, str]:
        return {new: old for pair in self.pairs for new, old in pair.earlier.items()}

    @cached_property
    def _later(self) -> dict[str, str]:
        return {old: new for pair in self.pairs for old, new in pair.later.items()}

    @cached_property
    def _records(self) -> dict[str, Record]:
        return {record.id: record for each in self._documents.values() for record in each.records}
