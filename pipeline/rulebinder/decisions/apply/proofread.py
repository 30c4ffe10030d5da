"""Which pages and records an editor has checked, and whether their words are still the same."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from rulebinder.decisions.apply.edited import EditedDraft, StaleError
from rulebinder.decisions.schema import Proofread
from rulebinder.model.document import Document, Proofreading
from rulebinder.model.draft import Draft, DraftRecord
from rulebinder.model.ids import digest
from rulebinder.model.page import PageInfo

PageKey = tuple[str, int]


@dataclass
class Checked:
    pages: set[PageKey] = field(default_factory=set)
    records: set[DraftRecord] = field(default_factory=set)


def checksum(texts: Iterable[str]) -> str:
    """A checksum of the words in any order, so outline and spacing do not change it."""
    return digest(*sorted(re.findall(r"\w+|[+±½]", " ".join(texts))), length=12)


def page_checksums(draft: Draft) -> dict[PageKey, str]:
    words: dict[PageKey, list[str]] = defaultdict(list)
    for word in (word for r in draft.walk() for _, text in r.texts() for word in text.words):
        if word.place.page:
            words[word.place.file, word.place.page].append(word.text)
    return {page: checksum(texts) for page, texts in words.items()}


def run_of(draft: Draft, first: DraftRecord, last: DraftRecord) -> list[DraftRecord]:
    records = list(draft.walk())
    return records[records.index(first) : records.index(last) + 1]


def records_checksum(records: Iterable[DraftRecord]) -> str:
    return checksum(text.text for record in records for _, text in record.texts())


def note_proofread(
    edited: EditedDraft, decision: Proofread, pages: list[PageInfo], done: Checked
) -> None:
    if decision.record is None:
        done.pages.add(_page(edited, decision, pages))
        return
    names = decision.record, decision.through or decision.record
    first, last = (edited.lookup(edited.current_id(name) or "") for name in names)
    if first is None or last is None:
        raise StaleError(f"There is no record {names[first is not None]}.")
    records = run_of(edited.draft, first, last)
    if not records:
        raise StaleError(f"{last.id} comes before {first.id}.")
    if decision.words not in (None, records_checksum(records)):
        raise StaleError("The words have changed since they were proofread.")
    done.records.update(records)


def _page(edited: EditedDraft, decision: Proofread, pages: list[PageInfo]) -> PageKey:
    """Finds the page by its words too, since a new scan has another name and numbering."""
    sums = page_checksums(edited.draft)
    keys = [(info.file, info.page) for info in pages]
    named = [k for k in keys if k[1] == decision.page and decision.file in (None, k[0])]
    same = [key for key in keys if sums.get(key, checksum([])) == decision.words]
    found = named if decision.words is None else [key for key in named if key in same] or same
    if len(found) == 1:
        return found[0]
    if named and decision.words:
        raise StaleError(f"The words of page {decision.page} have changed since it was proofread.")
    if found:
        raise StaleError(f"Several pages could be page {decision.page}. Name the `file`.")
    raise StaleError(f"The work has no page {decision.page} in {decision.file or 'its files'}.")


def mark_proofread(document: Document, done: Checked) -> None:
    document.pages = [
        info.model_copy(update={"proofread": (info.file, info.page) in done.pages})
        for info in document.pages
    ]
    ids = {record.id for record in done.records}
    for record in document.records:
        pages = {(place.file, place.page) for place in record.places}
        record.proofread = record.id in ids or (bool(pages) and pages <= done.pages)
    units = [unit.proofread for unit in document.pages or document.records]
    unit = "page" if document.pages else "record"
    document.proofread = Proofreading(done=sum(units), total=len(units), unit=unit)
