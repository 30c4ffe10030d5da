"""What the review page shows of a work, as JSON: each item of its queue beside the evidence."""

import re
from collections import Counter, defaultdict

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from rulebinder import QueueItem, Snapshot
from rulebinder.model.erratum import Erratum
from rulebinder.model.finding import Finding
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.place import Place
from rulebinder.review.errata_views import entries_view
from rulebinder.review.page_views import Json, label_of, pages_of, picture_view

_AROUND = 160  # characters on each side; about two lines of the card
_LONGEST_EXCERPT = 1500  # characters of the source; more would push the buttons off the screen
_MOST_SUGGESTED = 4  # rules for a dangling reference; as many as fit a line


def work_view(snapshot: Snapshot) -> Json:
    pages, decisions = pages_of(snapshot), snapshot.decisions()
    holding: dict[str | None, list[int]] = defaultdict(list)
    for index, page in enumerate(pages):
        for record in page.records:
            holding[record.id].append(index)

    def page_of(item: QueueItem) -> int | None:
        own, place = holding[item.record], item.place
        paged = (nth for nth, p in enumerate(pages) if place and p.info and p.holds(place))
        return next(paged, own[0] if own else None)

    stored = {decision.line: decision.toml for decision in decisions if decision.line}
    items = [{**_item_view(snapshot, i, stored), "sheet": page_of(i)} for i in snapshot.queue()]
    counts = Counter(item["sheet"] for item in items)
    return {
        "id": snapshot.work,
        "title": snapshot.document.work.title,
        "version": snapshot.version,
        "proofread": snapshot.document.proofread.model_dump(),
        "items": items,
        "errata": entries_view(snapshot),
        "history": [
            {"says": d.summary, "line": d.line, "by": d.by, "when": d.when, "why": d.why}
            for d in reversed(decisions)
        ],
        "sheets": [
            {"label": label_of(p, snapshot), "proofread": p.is_proofread, "waiting": counts[nth]}
            for nth, p in enumerate(pages)
        ],
        "records": [
            {"id": record.id, "name": snapshot.name(record.id)}
            for record in snapshot.records.values()
            if record.kind != "furniture"
        ],
    }


def _item_view(snapshot: Snapshot, item: QueueItem, stored: dict[int, str]) -> Json:
    """`stored` is each decision's TOML, by its line."""
    record = snapshot.records.get(item.record or "")
    view: Json = {
        "id": item.id,
        "kind": item.kind,
        "summary": item.summary,
        "reason": item.reason,
        "likeness": item.likeness,
        "number": item.has_number,
        "record": record and record.id,
        "name": record and snapshot.name(record.id),
        "evidence": item.place and _evidence(snapshot, item.place),
    }
    match item.subject:
        case Fix() | Doubt() as subject if item.spot:
            name, slot, start, end = item.spot
            view["spot"] = {**slot._asdict(), "start": start}
            view["context"] = _excerpt(snapshot.printed()[name, slot].text, start, end)
            view["other"] = subject.after if isinstance(subject, Fix) else subject.rival
        case Erratum() as row:
            redline, target = snapshot.redline(row), snapshot.records.get(row.target or "")
            view["target"] = row.target
            view["can_apply"] = bool(
                target and (redline or row.changes or row.action == "new_rule")
            )
            view["is_partial"] = item.is_partly_read
            view["changes"] = [] if redline else [change.model_dump() for change in row.changes]
            view["rule"] = redline or ([[("", target.in_force)]] if target else [])
        case Finding() as finding:
            view["code"], view["decision"] = finding.code, stored.get(finding.line or 0)
            view |= _dangling_view(snapshot, finding)
    return view


def _dangling_view(snapshot: Snapshot, finding: Finding) -> Json:
    """The reference among its words, and the rules whose numbers differ by one character."""
    links = (
        link
        for link in snapshot.document.links
        if (link.record, link.status) == (finding.record, "dangling")
        and f" {link.number} " in finding.message
    )
    if finding.code != "dangling-reference" or not (link := next(links, None)):
        return {}
    record = snapshot.records[link.record]
    numbered = {r.number: r for r in snapshot.records.values() if r.number}
    near = process.extract(
        link.number, list(numbered), scorer=DamerauLevenshtein.distance, score_cutoff=1, limit=None
    )
    text = getattr(record, link.field, None)
    text = text if isinstance(text, str) else ""
    said = set(
        re.findall(r"\w{4,}", text[max(0, link.start - _AROUND) : link.end + _AROUND].lower())
    )
    rules = sorted(
        (numbered[number] for number, *_ in near),
        key=lambda rule: -len(said.intersection((rule.title or "").lower().split())),
    )
    view: Json = {"suggested": [snapshot.name(rule.id) for rule in rules[:_MOST_SUGGESTED]]}
    if text:
        view["context"] = _excerpt(text, link.start, link.end)
        view["spot"] = {"field": link.field, "row": None, "column": None, "start": link.start}
    return view


def _evidence(snapshot: Snapshot, place: Place) -> Json | None:
    for info in snapshot.document.pages:
        if (info.file, info.page) == (place.file, place.page):
            caption = f"{place.file}, page {place.page}"
            return {**picture_view(snapshot, info), "box": place.box, "caption": caption}
    text = snapshot.source_text(place.file)
    if text is None or place.start is None or place.end is None:
        return None
    line = text.count("\n", 0, place.start) + 1
    end = min(place.end, place.start + _LONGEST_EXCERPT)
    return {"lines": _excerpt(text, place.start, end), "caption": f"{place.file}, line {line}"}


def _excerpt(text: str, start: int, end: int) -> tuple[str, str, str]:
    left, right = text[max(0, start - _AROUND) : start], text[end : end + _AROUND]
    if start > _AROUND:
        left = "…" + re.sub(r"^\S*", "", left)
    if end + _AROUND < len(text):
        right = re.sub(r"\S*\Z", "", right) + "…"
    return left, text[start:end], right
