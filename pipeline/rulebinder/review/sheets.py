"""The page view: a page of a scan, or a stretch of a text, with its records word by word."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from rulebinder.model.fix import Fix, apply_fixes
from rulebinder.model.page import PageInfo
from rulebinder.model.place import Place
from rulebinder.model.record import Record
from rulebinder.model.traced import Traced
from rulebinder.review.proof import Proof, name_of

Json = dict[str, Any]

_SHEET_LENGTH = 3000  # characters of a source that has no pages


@dataclass
class Sheet:
    page: PageInfo | None = None
    records: list[Record] = field(default_factory=list)

    @property
    def is_proofread(self) -> bool:
        return self.page.proofread if self.page else all(r.proofread for r in self.records)

    def holds(self, place: Place) -> bool:
        return self.page is None or (place.file, place.page) == (self.page.file, self.page.page)


def sheets_of(proof: Proof) -> list[Sheet]:
    pages = {(info.file, info.page): Sheet(info) for info in proof.document.pages}
    stretches: list[Sheet] = []
    latest: list[Sheet] = []
    length = 0
    printed = {record for record, _ in proof.texts}  # a rule that errata add is on no page
    for record in (record for record in proof.document.records if record.id in printed):
        keys = dict.fromkeys((place.file, place.page or 0) for place in record.places)
        own = [pages[key] for key in keys if key in pages]
        if not own and (record.places or not latest):
            if not stretches or length > _SHEET_LENGTH:
                stretches.append(Sheet())
                length = 0
            own = stretches[-1:]
            length += sum((place.end or 0) - (place.start or 0) for place in record.places)
        latest = own or latest[-1:]
        for sheet in latest:
            sheet.records.append(record)
    return [*pages.values(), *stretches]


def label_of(sheet: Sheet, proof: Proof) -> str:
    if sheet.page is None:
        return f"From {name_of(sheet.records[0])[:40]}"
    has_several = len(proof.document.work.sources) > 1
    return f"{sheet.page.file}, " * has_several + f"page {sheet.page.page}"


def records_on(sheet: Sheet, proof: Proof) -> list[Json]:
    parts: dict[str, list[Json]] = defaultdict(list)
    wanted = {record.id for record in sheet.records}
    for (record, slot), text in proof.texts.items():
        if record in wanted:
            words = list(_words(text, proof.fixes[record, slot], sheet))
            parts[record].append({**slot._asdict(), "words": words})
    return [
        {
            **record.model_dump(include={"id", "kind", "parent", "amended"}),
            "name": name_of(record),
            "parts": parts[record.id],
        }
        for record in sheet.records
    ]


def _words(text: Traced, fixes: list[Fix], sheet: Sheet) -> Iterator[Json]:
    """Offsets count code points, which a script does not, so the text is cut here."""
    misprints = [fix for fix in fixes if fix.kind == "misprint" and fix.status != "rejected"]
    previous = 0
    for start, end in _spans(text.text, misprints):
        own = [fix for fix in misprints if start <= fix.start and fix.end <= end]
        applied = [fix for fix in own if fix.status == "applied"]
        moved = (fix.model_copy(update={"start": fix.start - start}) for fix in applied)
        words = [mark.word for mark in text.marks_between(start, end)]
        mended = [w.repair for w in words if w.repair and w.repair.kind == "misreading"]
        states = {
            "doubtful": any(word.doubtful for word in words) and not sheet.is_proofread,
            "proposed": len(applied) < len(own),
            "fixed": bool(applied),
            "mended": bool(mended),
            "elsewhere": bool(words) and not any(sheet.holds(word.place) for word in words),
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
            "places": [asdict(p) for p in text[start:end].word_places() if sheet.holds(p)],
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
