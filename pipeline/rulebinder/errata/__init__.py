"""Errata, in five steps: split a sheet, parse each entry, locate it, judge it, and apply it."""

from collections.abc import Mapping, Sequence

from rulebinder.decisions.schema import Decisions
from rulebinder.model.document import Document
from rulebinder.model.editions import explains_editions


def amend(group: Sequence[Document], decisions: Mapping[str, Decisions]) -> None:
    """Fill in `errata` and the amended layer of works tied by `amends` or `companions`."""
    decided = {work: own.erratum for work, own in decisions.items()}
    works = [document.work for document in group]
    sheets = [
        document
        for document in group
        if decided.get(document.work.id) or any(r.kind == "erratum" for r in document.records)
        if not explains_editions(document.work, works)
    ]
    if sheets:
        # Compiling the phrases takes a moment, which a work without errata is spared.
        from rulebinder.errata.apply import apply_sheets

        apply_sheets(sheets, group, decided)
