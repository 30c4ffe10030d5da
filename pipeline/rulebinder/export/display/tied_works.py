"""Works that belong together, indexed for showing one record and all that bears on it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import takewhile
from typing import TypeVar

from rulebinder.export.citation import label_of
from rulebinder.export.doubts import telling_fixes
from rulebinder.export.urls import anchor_of
from rulebinder.model.document import Document, Work
from rulebinder.model.erratum import Erratum
from rulebinder.model.ids import work_of
from rulebinder.model.link import Span
from rulebinder.model.record import Record

_Item = TypeVar("_Item")


def grouped(items: Iterable[_Item], key: Callable[[_Item], str | None]) -> dict[str, list[_Item]]:
    """The items under each key, in order. Any other key gives an empty list."""
    groups: dict[str, list[_Item]] = defaultdict(list)
    for item in items:
        groups[key(item) or ""].append(item)
    return groups


def tied_works(document: Document) -> set[str]:
    """The other works that a document's references and errata lead to."""
    ids = [erratum.target for erratum in document.errata]
    ids += [name for link in document.links for name in (link.target, *link.candidates)]
    work = document.work
    named = {*work.amends, *work.companions, *work.supersedes, *work.superseded_by}
    return (named | {work_of(name) for name in ids if name}) - {document.work.id}


class TiedWorks:
    def __init__(self, documents: Iterable[Document]) -> None:
        self.documents = {document.work.id: document for document in documents}
        every = self.documents.values()
        self.records = {record.id: record for d in every for record in d.records}
        self.children = grouped(self.records.values(), lambda record: record.parent)
        self.links = grouped((link for d in every for link in d.links), lambda link: link.record)
        self.fixes = grouped((fix for d in every for fix in d.fixes), lambda fix: fix.record)
        self.doubts = grouped((each for d in every for each in d.doubts), lambda each: each.record)
        self.rulings = grouped((r for d in every for r in d.rulings), lambda each: each.record)
        errata = [erratum for d in every for erratum in d.errata]
        self.errata_of = grouped(errata, lambda erratum: erratum.record)
        by_date = sorted(errata, key=lambda erratum: erratum.date or "")
        self.errata_on = grouped(by_date, lambda erratum: erratum.target)
        self._labels = Counter((work_of(r.id), label_of(r)) for r in self.records.values())

    def without_guesses(self) -> "TiedWorks":
        """For paper, where a mark cannot be asked why it is there."""
        plainer = copy(self)
        fixes = (fix for document in self.documents.values() for fix in telling_fixes(document))
        plainer.fixes = grouped(fixes, lambda fix: fix.record)
        return plainer

    def work(self, record_id: str) -> Work:
        return self.documents[work_of(record_id)].work

    def beside(self, record: Record) -> list[Erratum]:
        """The errata to show with a record. An entry that adds a rule is its own target."""
        return [each for each in self.errata_on[record.id] if each.record != record.id]

    def is_in_force(self, span: Span) -> bool:
        """Whether no erratum has superseded the text that a link or a term stands in."""
        record = self.records[span.record]
        amended = {"text": record.amended, "title": record.amended_title}
        return {**amended, "table": record.amended_table}.get(span.field) is None

    def ancestors(self, record: Record) -> Iterator[Record]:
        """From the parent outwards."""
        while record.parent in self.records:
            record = self.records[record.parent]
            yield record

    def label(self, record_id: str) -> str:
        return label_of(self.records[record_id]) if record_id in self.records else record_id

    def sheet_name(self, entry: str, seen_from: str) -> str:
        """The title of an entry's work, or of its chapter when a book has its own errata."""
        chapters = list(self.ancestors(self.records[entry]))
        if work_of(entry) == seen_from and chapters:
            own = takewhile(lambda chapter: not self._has_rules(chapter), chapters)
            return self.label([chapters[0], *own][-1].id)
        return self.work(entry).title

    def _has_rules(self, chapter: Record) -> bool:
        """Errata at a book's end often stand under its last rule, which is not their source."""
        records = (chapter, *self.children[chapter.id])
        return any(each.kind in ("rule", "paragraph") and each.text for each in records)

    def short_label(self, record_id: str) -> str:
        """The number alone, where that tells the record from the others in its work."""
        record = self.records.get(record_id)
        if record and record.number and record.kind in ("rule", "section", "paragraph"):
            path = anchor_of(record_id)
            if path.casefold() == record.number.casefold() or path.endswith(f".{record.number}"):
                return path if len(path) > len(record.number) else record.number
        label = self.label(record_id)
        if not record or self._labels[work_of(record_id), label] == 1:
            return label
        # A nameless table within another would be "Table in Table in G-3".
        named = (each for each in self.ancestors(record) if each.number or each.title)
        holder = next((each for each in named if self.label(each.id) != label), None)
        return f"{label} in {self.short_label(holder.id)}" if holder else label
