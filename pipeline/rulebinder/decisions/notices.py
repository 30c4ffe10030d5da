"""The findings about decisions that do not match as they were written."""

from rulebinder.decisions.schema import Decision
from rulebinder.model.finding import Finding
from rulebinder.model.place import Place

STALE_CODES = ("stale-decision", "stale-dismissal")
_NOT_APPLIED = "does not match, and is not applied. "


def stale(decision: Decision, record: str | None, cause: str) -> Finding:
    return Finding(
        code="stale-decision",
        record=record,
        message=f"{_subject(decision)} {_NOT_APPLIED}{cause}",
        remedy="Decide it again if need be, and remove it with `rulebinder decide undo`.",
        place=None if record else Place("fixes.toml"),
        line=decision.line or None,
    )


def cause_of(finding: Finding) -> str:
    """Why a stale decision does not match, without its line in the file."""
    return finding.message.rpartition(_NOT_APPLIED)[2]


def moved(decision: Decision, record: str) -> Finding:
    named = getattr(decision, "record", "")
    return Finding(
        code="moved-decision",
        record=record,
        message=f"{_subject(decision)} names {named}, but its words are in {record} now.",
        remedy="It was applied there. If that is right, run `rulebinder decide follow`.",
        line=decision.line or None,
    )


def _subject(decision: Decision) -> str:
    where = f" at line {decision.line} of fixes.toml" if decision.line else ""
    return f"The [[{decision.table}]] decision{where}"
