"""A game's editions as its pages need them: the way to each difference, and rules' histories."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from urllib.parse import quote

from rulebinder.editions.compare import Pair
from rulebinder.editions.comparison import RuleChange
from rulebinder.editions.lineage import Lineage, Step
from rulebinder.export.urls import UP, anchor_of, work_url
from rulebinder.model.document import Document, Work
from rulebinder.model.editions import is_one_of_several, outdated
from rulebinder.model.record import Record


class Editions:
    """A game's editions. Give it only the documents that may be published."""

    def __init__(self, documents: Mapping[str, Document]) -> None:
        self.lineage = Lineage(documents)
        self.outdated = outdated(document.work for document in documents.values())

    def leading_to(self, work: Work) -> dict[str, Pair]:
        """The pairs whose pages are in a work's folder, by file name."""
        return {_page(pair): pair for pair in self.lineage.pairs if pair.new.work.id == work.id}

    @staticmethod
    def href(pair: Pair) -> str:
        return UP + work_url(pair.new.work.id, quote(_page(pair)))

    @staticmethod
    def anchor(change: RuleChange) -> str:
        return anchor_of(change.new) if change.new else f"_removed-{anchor_of(change.old or '')}"

    def change_href(self, record_id: str) -> str | None:
        """The first difference that a later edition made to a record."""
        hrefs = map(self._change_hrefs.get, self.lineage.onwards(record_id))
        return next(filter(None, hrefs), None)

    def described_by(self, entry: str) -> list[tuple[str, str]]:
        """The way to each difference that an entry of a change list describes, and its name."""
        return self._described.get(entry, [])

    def history(self, record: Record, work: Work) -> list[Step]:
        """A rule's steps, if it is in several editions and has changed."""
        steps = self.lineage.history(record.id) if is_one_of_several(work) else []
        is_eventful = any(step.words or step.number != steps[0].number for step in steps)
        return steps if is_eventful and sum(step.kind == "edition" for step in steps) > 1 else []

    def _changes(self) -> Iterator[tuple[RuleChange, str]]:
        for pair in self.lineage.pairs:
            for change in pair.comparison.changes:
                yield change, f"{self.href(pair)}#{quote(self.anchor(change))}"

    @cached_property
    def _change_hrefs(self) -> dict[str | None, str]:
        return {change.old: href for change, href in self._changes()}

    @cached_property
    def _described(self) -> dict[str, list[tuple[str, str]]]:
        described = defaultdict(list)
        for change, href in self._changes():
            for entry in change.entries:
                described[entry].append((href, change.label))
        return described


def _page(pair: Pair) -> str:
    return f"changes-from-{pair.old.work.id}.html"
