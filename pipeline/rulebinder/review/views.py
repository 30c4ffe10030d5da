"""What the review page shows, as JSON: each item of the queue beside its evidence."""

import re
from collections import Counter, defaultdict
from urllib.parse import urlencode

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from rulebinder.export.alignment import Alignment
from rulebinder.model.erratum import Erratum
from rulebinder.model.finding import Finding
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.page import PageInfo
from rulebinder.model.place import Place
from rulebinder.review import errata_views, journal, queue
from rulebinder.review.desk import Desk
from rulebinder.review.history import history_view
from rulebinder.review.passages import BODY, passages_of
from rulebinder.review.proof import Proof, name_of
from rulebinder.review.sheets import Json, Sheet, label_of, records_on, sheets_of

_AROUND = 160  # characters on each side
_LONGEST_EXCERPT = 1500
_MOST_SUGGESTED = 4


def work_view(desk: Desk, proof: Proof) -> Json:
    sheets, items = sheets_of(proof), queue.waiting(proof)
    holding: dict[str | None, list[int]] = defaultdict(list)
    for index, sheet in enumerate(sheets):
        for record in sheet.records:
            holding[record.id].append(index)

    def sheet_of(item: queue.Item) -> int | None:
        own, place = holding[item.subject.record], item.place
        paged = (nth for nth, s in enumerate(sheets) if place and s.page and s.holds(place))
        return next(paged, own[0] if own else None)

    views = [{**_item_view(desk, proof, item), "sheet": sheet_of(item)} for item in items]
    counts = Counter(view["sheet"] for view in views)
    return {
        "id": proof.work,
        "title": proof.document.work.title,
        "version": proof.version,
        "proofread": proof.document.proofread.model_dump(),
        "items": views,
        "errata": errata_views.sheet_view(proof),
        "history": history_view(proof),
        "sheets": [
            {"label": label_of(s, proof), "proofread": s.is_proofread, "waiting": counts[nth]}
            for nth, s in enumerate(sheets)
        ],
        "records": [
            {"id": record.id, "name": name_of(record)}
            for record in proof.records.values()
            if record.kind != "furniture"
        ],
    }


def sheet_view(desk: Desk, proof: Proof, sheet: Sheet) -> Json:
    return {
        "version": proof.version,
        "picture": sheet.page and _picture(proof, sheet.page),
        "source": [] if sheet.page else _source_words(desk, proof, sheet),
        "records": records_on(sheet, proof),
    }


def _source_words(desk: Desk, proof: Proof, sheet: Sheet) -> list[Json]:
    words: list[Json] = []
    places = [place for record in sheet.records for place in record.places]
    for file in dict.fromkeys(place.file for place in places):
        text = desk.source_text(proof.work, file) or ""
        start = min(place.start or 0 for place in places if place.file == file)
        end = max(place.end or 0 for place in places if place.file == file)
        for match in re.compile(r"(\s*)(\S+)").finditer(text, start, end):
            place = {"file": file, "start": match.start(2), "end": match.end(2)}
            words.append({"gap": match[1], "text": match[2], **place})
    return words


def _item_view(desk: Desk, proof: Proof, item: queue.Item) -> Json:
    record = proof.records.get(item.subject.record or "")
    view: Json = {
        "id": item.id,
        "kind": item.kind,
        "summary": item.summary,
        "reason": item.reason,
        "likeness": item.likeness,
        "number": item.has_number,
        "record": record and record.id,
        "name": record and name_of(record),
        "evidence": item.place and _evidence(desk, proof, item.place),
    }
    match item.subject:
        case Fix() | Doubt() as subject:
            _, slot, start, end = proof.spot_of(subject)
            view["spot"] = {**slot._asdict(), "start": start}
            view["context"] = _excerpt(proof.text(subject.record, slot).text, start, end)
            view["other"] = subject.after if isinstance(subject, Fix) else subject.rival
        case Erratum() as erratum:
            proposed = errata_views.proposed_passages(proof, erratum)
            view["target"] = erratum.target
            view["can_apply"] = bool(
                erratum.target and (proposed or erratum.changes or erratum.action == "new_rule")
            )
            view["changes"] = [] if proposed else [c.model_dump() for c in erratum.changes]
            if erratum.target and not proposed:
                proposed = {(erratum.target, BODY): proof.rule(erratum.target).in_force}
            view["rule"] = [
                _changes(passages_of(proof.rule(name))[slot], text)
                for (name, slot), text in proposed.items()
            ]
        case Finding() as finding:
            decision = proof.decision_at(finding.line)
            view["code"] = finding.code
            view["decision"] = decision and journal.as_toml(decision)
            view |= _dangling_view(proof, finding)
    return view


def _dangling_view(proof: Proof, finding: Finding) -> Json:
    """The reference among its words, and the rules whose numbers are one slip away."""
    links = (
        link
        for link in proof.document.links
        if (link.record, link.status) == (finding.record, "dangling")
        and f" {link.number} " in finding.message
    )
    if finding.code != "dangling-reference" or not (link := next(links, None)):
        return {}
    record = proof.records[link.record]
    numbered = {r.number: r for document in proof.group for r in document.records if r.number}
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
    view: Json = {"suggested": [name_of(rule) for rule in rules[:_MOST_SUGGESTED]]}
    if text:
        view["context"] = _excerpt(text, link.start, link.end)
        view["spot"] = {"field": link.field, "row": None, "column": None, "start": link.start}
    return view


def _evidence(desk: Desk, proof: Proof, place: Place) -> Json | None:
    for info in proof.document.pages:
        if (info.file, info.page) == (place.file, place.page):
            caption = f"{place.file}, page {place.page}"
            return {**_picture(proof, info), "box": place.box, "caption": caption}
    text = desk.source_text(proof.work, place.file)
    if text is None or place.start is None or place.end is None:
        return None
    line = text.count("\n", 0, place.start) + 1
    end = min(place.end, place.start + _LONGEST_EXCERPT)
    return {"lines": _excerpt(text, place.start, end), "caption": f"{place.file}, line {line}"}


def _picture(proof: Proof, info: PageInfo) -> Json:
    query = urlencode({"work": proof.work, "file": info.file, "page": info.page})
    return {"url": f"picture?{query}", "width": info.width, "height": info.height}


def _excerpt(text: str, start: int, end: int) -> tuple[str, str, str]:
    left, right = text[max(0, start - _AROUND) : start], text[end : end + _AROUND]
    if start > _AROUND:
        left = "…" + re.sub(r"^\S*", "", left)
    if end + _AROUND < len(text):
        right = re.sub(r"\S*\Z", "", right) + "…"
    return left, text[start:end], right


def _changes(old: str, new: str) -> list[tuple[str, str]]:
    """Pieces of text, each with "", "del" or "ins"."""
    pieces, done = [], 0
    for start, end, first, last in Alignment.between(old, new).edits:
        pieces += [("", old[done:start]), ("del", old[start:end]), ("ins", new[first:last])]
        done = end
    return [piece for piece in [*pieces, ("", old[done:])] if piece[1]]
