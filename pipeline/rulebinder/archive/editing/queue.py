"""The queue of one work: what an editor has yet to decide, doubtful numbers first."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rulebinder.archive.editing.settling import require_own_row
from rulebinder.archive.editing.workspace import Workspace
from rulebinder.archive.report import Progress
from rulebinder.check.errata import finding_on
from rulebinder.decisions.anchors import Spot
from rulebinder.decisions.make.maker import DecisionMaker
from rulebinder.decisions.make.proof import Proof, name_of
from rulebinder.decisions.schema import Decision, Scope
from rulebinder.errata.reasons import PARTLY_READ
from rulebinder.export.corpus import document_path
from rulebinder.model.erratum import Erratum
from rulebinder.model.errors import UsageError
from rulebinder.model.finding import Finding
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.ids import digest
from rulebinder.model.place import Place
from rulebinder.model.tally import is_waiting

Subject = Fix | Doubt | Erratum | Finding
Kind = Literal["fix", "doubt", "erratum", "finding"]
Verdict = Literal["accept", "reject", "edit", "dismiss"]

_KINDS: dict[type, Kind] = {Fix: "fix", Doubt: "doubt", Erratum: "erratum", Finding: "finding"}
_VERDICTS = {
    "fix": ("accept", "reject", "edit"),
    "doubt": ("accept", "reject", "edit"),
    "erratum": ("accept", "reject"),
    "finding": ("dismiss",),
}
_CONTEXT = 30  # characters on each side of the words; the line then fits a terminal


@dataclass(frozen=True)
class QueueItem:
    """A proposed fix, a doubtful word, a held or unplaced erratum, or a finding."""

    id: str
    work: str
    subject: Subject
    summary: str
    reason: str
    place: Place | None  # in the source
    likeness: str  # the same for items that one decision can cover
    has_number: bool = False
    spot: Spot | None = None  # of a fix's or a doubt's words, in the printed layer
    context: str = ""  # those words in brackets, among their neighbours

    @property
    def kind(self) -> Kind:
        return _KINDS[type(self.subject)]

    @property
    def record(self) -> str | None:
        return self.subject.record

    @property
    def is_partly_read(self) -> bool:
        """Whether it is an erratum whose proposal covers only a part of the entry.

        It cannot be accepted: the rule would lose its caution, and lack the rest.
        """
        row = self.subject
        if not isinstance(row, Erratum) or row.action == "new_rule":
            return False
        return bool(row.changes) and any(row.code == reason.code for reason in PARTLY_READ)

    def reading(self, verdict: Verdict) -> str | None:
        """What a fix's or a doubt's words read after it is accepted or rejected."""
        if isinstance(self.subject, Fix):
            return self.subject.after if verdict == "accept" else self.subject.before
        if isinstance(self.subject, Doubt):
            return self.subject.word if verdict == "accept" else self.subject.rival
        return None


def waiting(proof: Proof) -> list[QueueItem]:
    """Doubtful numbers, errata, proposed fixes from the likeliest, doubts, then findings."""
    fixes = [fix for fix in proof.document.fixes if fix.status == "proposed"]
    fixes.sort(key=lambda fix: -(fix.confidence or 0))
    findings = [finding for finding in proof.document.findings if finding.dismissed is None]
    # An erratum is listed instead of its finding, and not at all once that is dismissed.
    open_keys = set(map(_key, findings))
    rows = [r for r in proof.document.errata if is_waiting(r) and _key(finding_on(r)) in open_keys]
    covered = {_key(finding_on(row)) for row in rows}
    items = [
        *(_erratum(proof, row) for row in rows),
        *(_fix(proof, fix) for fix in fixes),
        *_doubts(proof),
    ]
    items += [_finding(proof, finding) for finding in findings if _key(finding) not in covered]
    return sorted(items, key=lambda item: not item.has_number)


def find(proof: Proof, name: str) -> QueueItem | None:
    """An item of the queue, any fix of the log, or any open finding."""
    items = [_fix(proof, fix) for fix in proof.document.fixes if fix.id == name]
    items += [
        _finding(proof, f) for f in proof.document.findings if f.id == name and not f.dismissed
    ]
    return next((item for item in items or waiting(proof) if item.id == name), None)


def find_in_archive(workspace: Workspace, name: str, progress: Progress) -> QueueItem:
    """Works whose built document has the id are tried first, since making a proof is slow."""

    def is_built_with_it(work: str) -> bool:
        path = document_path(workspace.folders.corpus, work)
        return path.is_file() and name.encode(errors="replace") in path.read_bytes()

    works = workspace.works()
    readable = (work for work, planned in works.items() if not planned.trouble)
    for work in sorted(readable, key=is_built_with_it, reverse=True):
        if item := find(workspace.proof(work, progress=progress), name):
            return item
    raise no_such_item(name, *(planned.trouble for planned in works.values() if planned.trouble))


def no_such_item(name: str, *notes: str) -> UsageError:
    remedy = " ".join(["Run `rulebinder decide list` for the ids.", *notes])
    return UsageError(name, "nothing with this id waits for a decision", remedy)


def decide(
    maker: DecisionMaker, item: QueueItem, verdict: Verdict, scope: Scope, words: str | None = None
) -> list[Decision]:
    """The decisions that answer an item. `words` go with the verdict "edit"."""
    if verdict not in _VERDICTS[item.kind]:
        remedy = f"Use `decide {'` or `decide '.join(_VERDICTS[item.kind])}`."
        raise UsageError(item.id, f"`decide {verdict}` does not settle it", remedy)
    match item.subject:
        case Fix() as fix if words is None:
            return maker.verdict(fix, verdict, scope)
        case Fix() as fix:
            kind = "misreading" if fix.changes_reading else "misprint"
            if scope != "like" or fix.changes_reading:
                return maker.change(maker.proof.spot_of(fix), words or "", kind, scope)
            # In the file, `like` covers only places where these same words are proposed.
            like_items = (o for o in waiting(maker.proof) if o.likeness == item.likeness)
            spots = dict.fromkeys(o.spot for o in (item, *like_items) if o.spot)
            return [made for spot in spots for made in maker.change(spot, words or "", kind)]
        case Doubt() as doubt:
            if (reading := item.reading(verdict) if words is None else words) is None:
                raise UsageError(item.id, "it has no other reading", "Give the right words.")
            if doubt.glyphs:
                return maker.glyphs(doubt, reading)
            made = maker.change(maker.proof.spot_of(doubt), reading, "misreading", scope)
            like = {"rival": doubt.rival or ""} if scope == "like" else {}
            return [decision.model_copy(update=like) for decision in made]
        case Erratum() as erratum:
            if verdict == "accept" and item.is_partly_read:
                cause = "only a part of the entry was understood, so its proposal is a guess"
                command = f"decide erratum {erratum.record} apply --old WORDS --new WORDS"
                raise UsageError(item.id, cause, f"Give its edits with `{command}`.")
            settled = "apply" if verdict == "accept" else "hold" if erratum.target else "attach"
            entry = maker.proof.rows_of(erratum.record)
            require_own_row(entry, erratum.target)
            target = erratum.target if len(entry) > 1 else None
            return [maker.erratum(erratum.record, settled, target=target)]
        case finding:
            assert isinstance(finding, Finding)
            if scope != "everywhere":
                return [maker.dismiss(finding, scope)]
            kin = (other.subject for other in waiting(maker.proof))
            return [
                maker.dismiss(f) for f in kin if isinstance(f, Finding) and f.code == finding.code
            ]


def _fix(proof: Proof, fix: Fix) -> QueueItem:
    changed = Counter(fix.before) - Counter(fix.after) | Counter(fix.after) - Counter(fix.before)
    has_number = _has_digit("".join(changed)) or fix.field == "number"
    summary = f"{fix.before} → {fix.after}"
    item = QueueItem(
        fix.id, proof.work, fix, summary, fix.reason, fix.place, f"fix {summary}", has_number
    )
    return _located(item, proof, proof.spot_of(fix))


def _doubts(proof: Proof) -> Iterator[QueueItem]:
    uses = Counter(glyph for doubt in proof.document.doubts for glyph in doubt.glyphs if glyph)
    for doubt in _one_for_each_glyph(proof.document.doubts):
        name = f"doubt-{digest(doubt.record, doubt.word, doubt.place, length=10)}"
        summary = doubt.word + (f" or {doubt.rival}" if doubt.rival else "")
        reason = "The OCR engines disagree." if doubt.rival else "OCR is unsure of this word."
        if doubt.glyphs:
            count = sum(uses[glyph] for glyph in set(doubt.glyphs))
            reason = f"Its font names no character. Its right reading settles all {count} uses."
        likeness = name if doubt.glyphs else f"doubt {summary}"
        item = QueueItem(
            name, proof.work, doubt, summary, reason, doubt.place, likeness, _has_digit(summary)
        )
        yield _located(item, proof, proof.spot_of(doubt))


def _located(item: QueueItem, proof: Proof, spot: Spot) -> QueueItem:
    text, start, end = proof.text(spot.record, spot.slot).text, spot.start, spot.end
    left = text[max(0, start - _CONTEXT) : start].split(" ")[start > _CONTEXT :]
    right = text[end : end + _CONTEXT].split(" ")[: -1 if end + _CONTEXT < len(text) else None]
    context = " ".join(f"{' '.join(left)}[{text[start:end]}]{' '.join(right)}".split())
    return replace(item, spot=spot, context=context)


def _one_for_each_glyph(doubts: list[Doubt]) -> list[Doubt]:
    """A glyph that its font leaves unnamed is asked about once, in its shortest word."""
    asked: set[str] = {""}
    chosen = set()
    for doubt in sorted(doubts, key=lambda doubt: len(doubt.word)):
        if not doubt.glyphs or not asked.issuperset(doubt.glyphs):
            chosen.add(id(doubt))
            asked.update(doubt.glyphs)
    return [doubt for doubt in doubts if id(doubt) in chosen]


def _erratum(proof: Proof, row: Erratum) -> QueueItem:
    name = f"erratum-{digest(row.record, row.number, row.target, length=10)}"
    record = proof.records[row.record]
    summary = (
        f"Erratum to {proof.name(row.target)}"
        if row.target
        else f"Unplaced: {name_of(record).removeprefix('erratum: ')}"
    )
    return QueueItem(
        name, proof.work, row, summary, row.reason, next(iter(record.places), None), name
    )


def _key(finding: Finding) -> object:
    return finding.code, finding.record, finding.message


def _finding(proof: Proof, finding: Finding) -> QueueItem:
    likeness = f"{finding.code} {finding.message}"
    is_number = finding.code == "doubtful-number"
    return QueueItem(
        finding.id,
        proof.work,
        finding,
        finding.message,
        finding.remedy,
        finding.place,
        likeness,
        is_number,
    )


def _has_digit(text: str) -> bool:
    return any(map(str.isnumeric, text))
