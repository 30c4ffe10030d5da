"""Sets a club's rulings beside their rules, while those open with the quoted words."""

from collections.abc import Sequence

from rulebinder.decisions.anchors import WORDS_TO_FOLLOW, JoinedText, printed_parts
from rulebinder.decisions.notices import moved, stale
from rulebinder.decisions.schema import RulingDecision
from rulebinder.model.document import Document
from rulebinder.model.ruling import ClubRuling


def add_rulings(document: Document, decisions: Sequence[RulingDecision]) -> None:
    document.rulings = []
    for decision in decisions:
        record = _holder(decision, document)
        if record is None:
            cause = "No one rule has its quotation."
            document.findings.append(stale(decision, None, cause))
            continue
        if decision.record not in (record, record.partition("/")[2]):
            document.findings.append(moved(decision, record))
        said = decision.model_dump(include={"kind", "text", "by", "when"})
        document.rulings.append(ClubRuling(record=record, **said))


def _holder(decision: RulingDecision, document: Document) -> str | None:
    names = (decision.record, f"{document.work.id}/{decision.record}")
    records = [record for record in document.records if record.kind != "furniture"]
    named = [record for record in records if record.id in names]
    if not decision.quote.strip():
        return named[0].id if named else None
    can_follow = len(decision.quote.split()) >= WORDS_TO_FOLLOW
    for candidates in (named, records)[: 1 + can_follow]:
        joined = JoinedText(printed_parts(candidates))
        spans = joined.openings(decision.quote, loosely=False)
        spans = spans or joined.openings(decision.quote, loosely=True)
        if holders := {spot.record for span in spans if (spot := joined.spot(span))}:
            return holders.pop() if len(holders) == 1 else None
    return None
