"""Where each errata entry stands, and how many of a sheet's stand there."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rulebinder.model.erratum import Erratum

Outcome = Literal["applied", "held", "attached", "components", "unplaced"]

# The words for each standing, on the site, in the terminal and on the review page.
STANDINGS = {
    "applied": "Applied",
    "already_applied": "Already in this printing",
    "superseded": "Superseded, not in force",
    "withdrawn": "Withdrawn, not in force",
    "attached": "No edit needed",
    "held": "Held, not applied",
    "components": "Corrects a component",
    "unplaced": "Rule not found",
}
LAPSED = ("superseded", "withdrawn")

_MOST_PRESSING_FIRST: tuple[Outcome, ...] = (
    "held", "unplaced", "applied", "components", "attached",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Tally:
    """A sheet's entries, each counted once."""

    applied: int = 0
    held: int = 0
    attached: int = 0
    components: int = 0
    unplaced: int = 0
    signed_off: int = 0
    waiting: int = 0  # held or unplaced, and not signed off

    @property
    def entries(self) -> int:
        return self.applied + self.held + self.attached + self.components + self.unplaced


def outcome_of(row: Erratum) -> Outcome:
    if row.status == "no_target":
        return "unplaced" if row.about == "rule" else "components"
    return "applied" if row.status == "already_applied" else row.status


def standing_of(row: Erratum) -> str:
    """A key of `STANDINGS`. The status alone would pass off lapsed wording as in force."""
    if row.code in LAPSED:
        return row.code
    return outcome_of(row) if row.status == "no_target" else row.status


def is_waiting(row: Erratum) -> bool:
    return row.settled is None and outcome_of(row) in ("held", "unplaced")


def tally(rows: Iterable[Erratum]) -> Tally:
    """An entry with several targets counts by the row that most needs attention."""
    entries: dict[str, list[Erratum]] = {}
    for row in rows:
        entries.setdefault(row.record, []).append(row)
    counts = Counter[str](
        min(map(outcome_of, own), key=_MOST_PRESSING_FIRST.index) for own in entries.values()
    )
    counts["signed_off"] = sum(all(row.settled for row in own) for own in entries.values())
    counts["waiting"] = sum(any(map(is_waiting, own)) for own in entries.values())
    return Tally(**counts)
