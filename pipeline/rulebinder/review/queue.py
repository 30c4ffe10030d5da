"""What waits for an editor in one work, with numbers first."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rulebinder.model.decisions import Decision
from rulebinder.model.erratum import Erratum
from rulebinder.model.errors import UsageError
from rulebinder.model.finding import Finding
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.ids import digest
from rulebinder.model.place import Place
from rulebinder.review.pen import Pen
from rulebinder.review.proof import Proof

Subject = Fix | Doubt | Erratum | Finding
_KINDS = {Fix: "fix", Doubt: "doubt", Erratum: "erratum", Finding: "finding"}


@dataclass(frozen=True)
class Item:
    id: str
    subject: Subject
    summary: str
    reason: str
    place: Place | None
    likeness: str  # the same for cases that one decision can cover
    has_number: bool = False

    @property
    def kind(self) -> str:
        return _KINDS[type(self.subject)]


def waiting(proof: Proof) -> list[Item]:
    """Doubtful numbers, held errata, proposed fixes from the likeliest, doubts, then findings."""
    fixes = [fix for fix in proof.document.fixes if fix.status == "proposed"]
    fixes.sort(key=lambda fix: -(fix.confidence or 0))
    findings = [_finding(f) for f in proof.document.findings if f.dismissed is None]
    items = [*_errata(proof), *map(_fix, fixes), *_doubts(proof), *findings]
    return sorted(items, key=lambda item: not item.has_number)


def find(proof: Proof, name: str) -> Item | None:
    """An item of the queue, or any fix of the log."""
    fixes = (_fix(fix) for fix in proof.document.fixes if fix.id == name)
    return next(fixes, None) or next((item for item in waiting(proof) if item.id == name), None)


def decide(
    pen: Pen, item: Item, verdict: str, scope: str = "here", words: str | None = None
) -> list[Decision]:
    """Accepts or rejects an item, or gives other `words` for it."""
    match item.subject:
        case Fix() as fix if words is None:
            return pen.verdict(fix, verdict, scope)
        case Fix() as fix:
            kind = "misreading" if fix.changes_reading else "misprint"
            return pen.change(pen.proof.spot_of(fix), words or "", kind, scope)
        case Doubt() as doubt:
            reading = doubt.word if verdict == "accept" else doubt.rival
            if (reading := reading if words is None else words) is None:
                raise UsageError(item.id, "it has no other reading", "Give the right words.")
            return pen.change(pen.proof.spot_of(doubt), reading, "misreading", scope)
        case Erratum() as erratum:
            ruling = "apply" if verdict == "accept" else "hold"
            entry = [row for row in pen.proof.document.errata if row.record == erratum.record]
            target = erratum.target if len(entry) > 1 else None
            return [pen.erratum(erratum.record, ruling, target=target)]
        case finding:
            assert isinstance(finding, Finding)
            return [pen.dismiss(finding, scope)]


def _fix(fix: Fix) -> Item:
    changed = Counter(fix.before) - Counter(fix.after) | Counter(fix.after) - Counter(fix.before)
    has_number = _has_digit("".join(changed)) or fix.field == "number"
    summary = f"{fix.before} → {fix.after}"
    return Item(fix.id, fix, summary, fix.reason, fix.place, f"fix {summary}", has_number)


def _doubts(proof: Proof) -> Iterator[Item]:
    for doubt in proof.document.doubts:
        name = f"doubt-{digest(doubt.record, doubt.word, doubt.place, length=10)}"
        summary = doubt.word + (f" or {doubt.rival}" if doubt.rival else "")
        reason = "The OCR engines disagree." if doubt.rival else "OCR is unsure of this word."
        likeness = f"doubt {doubt.word}"
        yield Item(name, doubt, summary, reason, doubt.place, likeness, _has_digit(summary))


def _errata(proof: Proof) -> Iterator[Item]:
    stale = {f.record for f in proof.document.findings if f.code == "stale-decision"}
    settled = {(d.record, d.target) for d in proof.decisions.erratum if d.record not in stale}
    for row in proof.document.errata:
        if row.status == "held" and settled.isdisjoint(
            {(row.record, None), (row.record, row.target)}
        ):
            name = f"erratum-{digest(row.record, row.number, row.target, length=10)}"
            place = next(iter(proof.records[row.record].places), None)
            yield Item(name, row, f"Erratum to {row.number or row.target}", row.reason, place, name)


def _finding(finding: Finding) -> Item:
    likeness = f"{finding.code} {finding.message}"
    is_number = finding.code == "doubtful-number"
    return Item(
        finding.id, finding, finding.message, finding.remedy, finding.place, likeness, is_number
    )


def _has_digit(text: str) -> bool:
    return any(map(str.isnumeric, text))
