"""The page view: a page of a scan, or a stretch of a text, with its records word by word."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any
from urllib.parse import urlencode

from rulebinder import Slot, Snapshot
from rulebinder.model.errors import UsageError
from rulebinder.model.fix import Fix, apply_fixes
from rulebinder.model.page import PageInfo
from rulebinder.model.place import Place
from rulebinder.model.record import Record
from rulebinder.model.traced import Traced

Json = dict[str, Any]

_LONGEST_NAME = 40  # characters of a record's name in a page's label, to keep it on one line
_STRETCH_LENGTH = 3000  # characters of a source that has no pages; about one printed page
RELOAD = "Load the page again."


@dataclass
class ViewedPage:
    """A page of a source, or a stretch of a source that has none."""

    info: PageInfo | None = None
    records: list[Record] = field(default_factory=list)

    @property
    def is_proofread(self) -> bool:
        return self.info.proofread if self.info else all(r.proofread for r in self.records)

    def holds(self, place: Place) -> bool:
        return self.info is None or (place.file, place.page) == (self.info.file, self.info.page)


def pages_of(snapshot: Snapshot) -> list[ViewedPage]:
    pages = {(info.file, info.page): ViewedPage(info) for info in snapshot.document.pages}
    stretches: list[ViewedPage] = []
    latest: list[ViewedPage] = []
    length = 0
    printed = {record for record, _ in snapshot.printed()}  # a rule that errata add is on no page
    for record in (record for record in snapshot.document.records if record.id in printed):
        keys = dict.fromkeys((place.file, place.page or 0) for place in record.places)
        own = [pages[key] for key in keys if key in pages]
        if not own and (record.places or not latest):
            if not stretches or length > _STRETCH_LENGTH:
                stretches.append(ViewedPage())
                length = 0
            own = stretches[-1:]
            length += sum((place.end or 0) - (place.start or 0) for place in record.places)
        latest = own or latest[-1:]
        for page in latest:
            page.records.append(record)
    return [*pages.values(), *stretches]


def page_at(snapshot: Snapshot, index: int) -> ViewedPage:
    pages = pages_of(snapshot)
    if not 0 <= index < len(pages):
        raise UsageError(snapshot.work, "it has no such page", RELOAD)
    return pages[index]


def page_view(snapshot: Snapshot, index: int) -> Json:
    page = page_at(snapshot, index)
    return {
        "version": snapshot.version,
        "picture": page.info and picture_view(snapshot, page.info),
        "source": [] if page.info else _source_words(snapshot, page),
        "records": records_on(page, snapshot),
    }


def picture_view(snapshot: Snapshot, info: PageInfo) -> Json:
    query = urlencode({"work": snapshot.work, "file": info.file, "page": info.page})
    return {"url": f"picture?{query}", "width": info.width, "height": info.height}


def _source_words(snapshot: Snapshot, page: ViewedPage) -> list[Json]:
    words: list[Json] = []
    places = [place for record in page.records for place in record.places]
    for file in dict.fromkeys(place.file for place in places):
        text = snapshot.source_text(file) or ""
        start = min(place.start or 0 for place in places if place.file == file)
        end = max(place.end or 0 for place in places if place.file == file)
        for match in re.compile(r"(\s*)(\S+)").finditer(text, start, end):
            place = {"file": file, "start": match.start(2), "end": match.end(2)}
            words.append({"gap": match[1], "text": match[2], **place})
    return words


def label_of(page: ViewedPage, snapshot: Snapshot) -> str:
    if page.info is None:
        return f"From {snapshot.name(page.records[0].id)[:_LONGEST_NAME]}"
    has_several = len(snapshot.document.work.sources) > 1
    return f"{page.info.file}, " * has_several + f"page {page.info.page}"


def records_on(page: ViewedPage, snapshot: Snapshot) -> list[Json]:
    parts: dict[str, list[Json]] = defaultdict(list)
    fixes: dict[tuple[str, Slot], list[Fix]] = defaultdict(list)
    for fix in snapshot.document.fixes:
        fixes[fix.record, Slot(fix.field, fix.row, fix.column)].append(fix)
    wanted = {record.id for record in page.records}
    for (record, slot), text in snapshot.printed().items():
        if record in wanted:
            words = list(_words(text, fixes[record, slot], page))
            parts[record].append({**slot._asdict(), "words": words})
    return [
        {
            **record.model_dump(include={"id", "kind", "parent", "amended"}),
            "name": snapshot.name(record.id),
            "parts": parts[record.id],
            "rulings": [
                f"{ruling.label} ({ruling.by}, {ruling.when}): {ruling.text}"
                for ruling in snapshot.document.rulings
                if ruling.record == record.id
            ],
        }
        for record in page.records
    ]


def _words(text: Traced, fixes: list[Fix], page: ViewedPage) -> Iterator[Json]:
    """Each word with its state. The text is cut here because JavaScript counts UTF-16 units."""
    misprints = [fix for fix in fixes if fix.kind == "misprint" and fix.status != "rejected"]
    previous = 0
    for start, end in _spans(text.text, misprints):
        own = [fix for fix in misprints if start <= fix.start and fix.end <= end]
        applied = [fix for fix in own if fix.status == "applied"]
        moved = (fix.model_copy(update={"start": fix.start - start}) for fix in applied)
        words = [mark.word for mark in text.marks_between(start, end)]
        mended = [w.repair for w in words if w.repair and w.repair.kind == "misreading"]
        states = {
            "doubtful": any(word.doubtful for word in words) and not page.is_proofread,
            "proposed": len(applied) < len(own),
            "fixed": bool(applied),
            "mended": bool(mended),
            "elsewhere": bool(words) and not any(page.holds(word.place) for word in words),
        }
        notes = [f"{fix.before} → {fix.after} ({fix.status}). {fix.reason}" for fix in own]
        yield {
            "start": start,
            "end": end,
            "gap": text.text[previous:start],
            "printed": text.text[start:end],
            "text": apply_fixes(text.text[start:end], moved),
            "states": [state for state, holds in states.items() if holds],
            "notes": notes + [f"Read as {repair.read}. {repair.reason}" for repair in mended],
            "places": [asdict(p) for p in text[start:end].word_places() if page.holds(p)],
            "scanned": any(word.confidence is not None for word in words),
        }
        previous = end


def _spans(text: str, fixes: list[Fix]) -> list[tuple[int, int]]:
    """Each word, or all the words of one fix."""
    spans: list[tuple[int, int]] = []
    words = (match.span() for match in re.finditer(r"\S+", text))
    for start, end in sorted([*words, *((fix.start, fix.end) for fix in fixes)]):
        if spans and start < spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans
