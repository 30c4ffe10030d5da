"""Errata that are cut off, or whose rule is not in the archive."""

from collections.abc import Iterator

from rulebinder.model.document import Document
from rulebinder.model.finding import Finding

_TARGET_MISSING = "erratum-target-missing"


def check_errata(document: Document) -> Iterator[Finding]:
    for record, number in dict.fromkeys((e.record, e.number) for e in document.errata if e.cut_off):
        yield Finding(
            code="erratum-cut-off",
            record=record,
            message=f"The entry{f' for {number}' if number else ''} breaks off",
            remedy="Find a whole copy of the sheet, or settle the entry in fixes.toml.",
        )
    waiting = [each for each in document.errata if each.status == "no_target"]
    if waiting and not document.work.amends and not any(each.target for each in document.errata):
        yield Finding(
            code="rulebook-absent",
            message="The rulebook that these errata correct is not in the archive",
            remedy="Add the rulebook, and name it under `amends` in this work's work.toml.",
        )
        return
    reported = {each.record for each in document.findings if each.code == _TARGET_MISSING}
    for erratum in waiting:
        # A map, a counter or a card is a fair target, and is in no rulebook.
        number = erratum.number or ""
        is_rule = any(map(str.isdigit, number)) and " " not in number and not erratum.counter
        if is_rule and erratum.record not in reported:
            yield Finding(
                code=_TARGET_MISSING,
                record=erratum.record,
                message=f"The entry is for {number}, which no work that it amends has",
                remedy="Name its target in fixes.toml, or add the booklet that has the rule.",
            )
