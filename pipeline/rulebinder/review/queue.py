"""What waits for an editor in one work, with numbers first."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rulebinder.check.errata import finding_on
from rulebinder.decisions.schema import Decision
from rulebinder.model.erratum import Erratum
from rulebinder.model.errors import UsageError
from rulebinder.model.finding import Finding
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.ids import digest
from rulebinder.model.place import Place
from rulebinder.model.tally import is_waiting
from rulebinder.review.pen import Pen
from rulebinder.review.proof import Proof, name_of
from rulebinder.review.rulings import require_own_row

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
    """Doubtful numbers, errata, proposed fixes from the likeliest, doubts, then findings."""
    fixes = [fix for fix in proof.document.fixes if fix.status == "proposed"]
    fixes.sort(key=lambda fix: -(fix.confidence or 0))
    findings = [finding for finding in proof.document.findings if finding.dismissed is None]
    # An entry stands in for its finding, and leaves the queue when that is dismissed.
    said = set(map(_gist, findings))
    rows = [r for r in proof.document.errata if is_waiting(r) and _gist(finding_on(r)) in said]
    covered = {_gist(finding_on(row)) for row in rows}
    items = [*(_erratum(proof, row) for row in rows), *map(_fix, fixes), *_doubts(proof)]
    items += [_finding(finding) for finding in findings if _gist(finding) not in covered]
    return sorted(items, key=lambda item: not item.has_number)


def find(proof: Proof, name: str) -> Item | None:
    """An item of the queue, any fix of the log, or any open finding."""
    items = [_fix(fix) for fix in proof.document.fixes if fix.id == name]
    items += [_finding(f) for f in proof.document.findings if f.id == name and not f.dismissed]
    return next((item for item in items or waiting(proof) if item.id == name), None)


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
            if doubt.glyphs:
                return pen.glyphs(doubt, reading)
            made = pen.change(pen.proof.spot_of(doubt), reading, "misreading", scope)
            like = {"rival": doubt.rival or ""} if scope == "like" else {}
            return [decision.model_copy(update=like) for decision in made]
        case Erratum() as erratum:
            ruling = "apply" if verdict == "accept" else "hold" if erratum.target else "attach"
            entry = pen.proof.rows_of(erratum.record)
            require_own_row(entry, erratum.target)
            target = erratum.target if len(entry) > 1 else None
            return [pen.erratum(erratum.record, ruling, target=target)]
        case finding:
            assert isinstance(finding, Finding)
            if scope != "everywhere":
                return [pen.dismiss(finding, scope)]
            kin = (other.subject for other in waiting(pen.proof))
            return [
                pen.dismiss(f) for f in kin if isinstance(f, Finding) and f.code == finding.code
            ]


def _fix(fix: Fix) -> Item:
    changed = Counter(fix.before) - Counter(fix.after) | Counter(fix.after) - Counter(fix.before)
    has_number = _has_digit("".join(changed)) or fix.field == "number"
    summary = f"{fix.before} → {fix.after}"
    return Item(fix.id, fix, summary, fix.reason, fix.place, f"fix {summary}", has_number)


def _doubts(proof: Proof) -> Iterator[Item]:
    uses = Counter(glyph for doubt in proof.document.doubts for glyph in doubt.glyphs if glyph)
    for doubt in _one_for_each_glyph(proof.document.doubts):
        name = f"doubt-{digest(doubt.record, doubt.word, doubt.place, length=10)}"
        summary = doubt.word + (f" or {doubt.rival}" if doubt.rival else "")
        reason = "The OCR engines disagree." if doubt.rival else "OCR is unsure of this word."
        if doubt.glyphs:
            count = sum(uses[glyph] for glyph in set(doubt.glyphs))
            reason = f"Its font names no character. Its right reading settles all {count} uses."
        likeness = name if doubt.glyphs else f"doubt {summary}"
        yield Item(name, doubt, summary, reason, doubt.place, likeness, _has_digit(summary))


def _one_for_each_glyph(doubts: list[Doubt]) -> list[Doubt]:
    """A glyph that its font leaves unnamed is asked about once, in its shortest word."""
    asked: set[str] = {""}
    chosen = set()
    for doubt in sorted(doubts, key=lambda doubt: len(doubt.word)):
        if not doubt.glyphs or not asked.issuperset(doubt.glyphs):
            chosen.add(id(doubt))
            asked.update(doubt.glyphs)
    return [doubt for doubt in doubts if id(doubt) in chosen]


def _erratum(proof: Proof, row: Erratum) -> Item:
    name = f"erratum-{digest(row.record, row.number, row.target, length=10)}"
    record = proof.records[row.record]
    summary = (
        f"Erratum to {proof.name(row.target)}"
        if row.target
        else f"Unplaced: {name_of(record).removeprefix('erratum: ')}"
    )
    return Item(name, row, summary, row.reason, next(iter(record.places), None), name)


def _gist(finding: Finding) -> object:
    return finding.code, finding.record, finding.message


def _finding(finding: Finding) -> Item:
    likeness = f"{finding.code} {finding.message}"
    is_number = finding.code == "doubtful-number"
    return Item(
        finding.id, finding, finding.message, finding.remedy, finding.place, likeness, is_number
    )


def _has_digit(text: str) -> bool:
    return any(map(str.isnumeric, text))
