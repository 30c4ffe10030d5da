"""Decisions on errata follow an entry whose id, or whose reading, has changed a little."""

from rulebinder.decisions.anchors import WORDS_TO_FOLLOW, JoinedText, printed_parts
from rulebinder.decisions.notices import moved
from rulebinder.decisions.schema import Decisions, ErratumDecision
from rulebinder.model.document import Document


def follow_errata(document: Document, decisions: Decisions) -> Decisions:
    """The decisions, with those on errata matched to the entries as they are read now.

    One that cannot be followed is left as it is, for the errata stage to report.
    """
    followed = [_followed(decision, document) for decision in decisions.erratum]
    return decisions.model_copy(update={"erratum": followed})


def _followed(decision: ErratumDecision, document: Document) -> ErratumDecision:
    names = (decision.record, f"{document.work.id}/{decision.record}")
    entries = [record for record in document.records if record.kind == "erratum"]
    named = [record for record in entries if record.id in names]
    if not named and len(decision.quote.split()) < WORDS_TO_FOLLOW:
        return decision
    joined = JoinedText(printed_parts(named or entries))
    spans = joined.openings(decision.quote, loosely=False)
    spans = spans or joined.openings(decision.quote, loosely=True)
    holders = {spot.record for span in spans if (spot := joined.spot(span))}
    if len(holders) != 1:
        return decision.model_copy(update={"record": named[0].id}) if named else decision
    [record] = holders
    if not named:
        document.findings.append(moved(decision, record))
    return decision.model_copy(update={"record": record, "quote": ""})
