"""Records are checked, and their faults become findings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rulebinder.check.contents import check_contents
from rulebinder.check.errata import check_errata
from rulebinder.check.numbering import check_numbering
from rulebinder.check.references import check_references
from rulebinder.check.rolls import check_rolls
from rulebinder.check.tables import check_footnotes, check_tables, is_from_page, mark_unchecked
from rulebinder.decisions.schema import Decisions, Dismissal
from rulebinder.model.document import Document
from rulebinder.model.finding import Finding
from rulebinder.model.ids import digest
from rulebinder.model.place import Place, enclosing

_CHECKS = (
    check_references,
    check_numbering,
    check_rolls,
    check_tables,
    check_footnotes,
    check_contents,
)


def check(document: Document, decisions: Decisions, group: Sequence[Document] = ()) -> None:
    """Add to the earlier stages' findings, give each an id, and mark the dismissed ones."""
    earlier = [found for found in document.findings if not is_from_page(found)]
    findings = [*earlier, *(found for each in _CHECKS for found in each(document))]
    findings = _merged([*findings, *check_errata(document, group)])
    findings += list(_dismiss(findings, decisions.dismiss))
    order = {record.id: index for index, record in enumerate(document.records)}
    findings.sort(key=lambda finding: order.get(finding.record or "", -1))
    places = _places(document)
    seen: Counter[tuple[str | None, ...]] = Counter()
    for finding in findings:
        key = (document.work.id, finding.code, finding.record, finding.message)
        seen[key] += 1
        finding.id = f"finding-{digest(*key, seen[key], length=10)}"
        finding.place = finding.place or places.get(finding.record) or places.get(None)
    document.findings = findings
    mark_unchecked(document)


def _merged(findings: Sequence[Finding]) -> list[Finding]:
    """Joins findings that say the same, since no dismissal could tell them apart."""
    merged: dict[tuple[object, ...], Finding] = {}
    for finding in findings:
        place = finding.place or Place("")
        key = (finding.code, finding.record, finding.message, finding.line, place.file, place.page)
        first = merged.setdefault(key, finding)
        if first is not finding and first.place and first.place.box and place.box:
            first.place = Place(place.file, place.page, enclosing([first.place.box, place.box]))
    return list(merged.values())


def _quotes(dismissal: Dismissal, finding: Finding) -> bool:
    """Whether the message has the dismissal's quotation. 1.7 is not in 11.7 or 1.72."""
    before = r"(?<!\d)(?<!\d\.)" if dismissal.quote[:1].isdigit() else ""
    after = r"(?!\.?\d)" if dismissal.quote[-1:].isdigit() else ""
    return bool(re.search(before + re.escape(dismissal.quote) + after, finding.message))


def _dismiss(findings: Sequence[Finding], dismissals: Sequence[Dismissal]) -> Iterator[Finding]:
    """Marks what is dismissed, and reports each dismissal that matches nothing."""
    by_subject: dict[tuple[str, str | None], list[Finding]] = defaultdict(list)
    for finding in findings:
        for record in {finding.record, None}:
            by_subject[finding.code, record].append(finding)
    stale = []
    for dismissal in dismissals:
        candidates = by_subject[dismissal.code, dismissal.record]
        matched = [finding for finding in candidates if _quotes(dismissal, finding)]
        for finding in matched:
            finding.dismissed = dismissal.why or "no reason given"
        stale += [] if matched else [dismissal]
    for dismissal in stale:
        where = f" in {dismissal.record}" if dismissal.record else ""
        quoted = f" that says “{dismissal.quote}”" if dismissal.quote else ""
        yield Finding(
            code="stale-dismissal",
            message=f"A dismissal matches no {dismissal.code} finding{where}{quoted}",
            remedy="Delete it from fixes.toml if the fault is gone, or correct what it quotes.",
            place=Place("fixes.toml"),
            line=dismissal.line or None,
        )


def _places(document: Document) -> dict[str | None, Place]:
    """Each record's first place, or its parent's. None stands for the whole work."""
    sources = document.work.sources
    places: dict[str | None, Place] = {None: Place(sources[0].file)} if sources else {}
    for record in document.records:
        if place := next(iter(record.places), places.get(record.parent)):
            places[record.id] = place
    return places
