"""Errata that wait for an editor: held, without their rule, or cut off."""

from collections.abc import Iterator, Sequence

from rulebinder.model.document import Document
from rulebinder.model.erratum import Erratum
from rulebinder.model.finding import Finding
from rulebinder.model.tally import is_waiting
from rulebinder.model.ties import reachable


def check_errata(document: Document, group: Sequence[Document]) -> Iterator[Finding]:
    for record, number in dict.fromkeys((e.record, e.number) for e in document.errata if e.cut_off):
        yield Finding(
            code="erratum-cut-off",
            record=record,
            message=f"The entry{f' for {number}' if number else ''} breaks off",
            remedy="Find a whole copy of the sheet, or settle the entry in fixes.toml.",
        )
    waiting = list(filter(is_waiting, document.errata))
    if any(row.target is None for row in waiting) and not _has_rulebook(document, group):
        waiting = [row for row in waiting if row.target]
        yield Finding(
            code="rulebook-absent",
            message="The rulebook that these errata correct is not in the archive",
            remedy="Add the rulebook, and name it under `amends` in this work's work.toml.",
        )
    yield from map(finding_on, waiting)


def finding_on(row: Erratum) -> Finding:
    """The finding for an erratum that is held or unplaced."""
    if row.status == "held":
        return Finding(
            code="erratum-held",
            record=row.record,
            message=f"The correction to {row.target} is not applied",
            remedy=f"{row.reason} Settle it with `rulebinder review`.".lstrip(),
        )
    # Stored dismissals quote these words.
    if row.code == "rule-missing" and (row.number or "")[:1].isdigit():
        message = f"The rulebook has no rule {row.number}."
    else:
        message = f"The entry{f' for {row.number}' if row.number else ''} has no rule. {row.reason}"
    return Finding(
        code="erratum-target-missing",
        record=row.record,
        message=message.rstrip(),
        remedy="Find its rule with `rulebinder review`, or add the booklet that has it.",
    )


def _has_rulebook(document: Document, group: Sequence[Document]) -> bool:
    """Whether the group has a rulebook. A rule that a sheet adds to itself does not count."""
    return (
        document.work.kind not in (None, "errata")
        or any(other.work.kind != "errata" for other in reachable(document, group))
        or any(row.target and row.action != "new_rule" for row in document.errata)
    )
