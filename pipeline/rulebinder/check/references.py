"""References that lead nowhere, or to more than one place."""

import re
from collections.abc import Iterator

from rulebinder.check.absent_numbers import disowned
from rulebinder.check.naming import listing
from rulebinder.model.document import Document
from rulebinder.model.finding import Finding

_PLACEHOLDER = re.compile(r"\D*00+")  # it stands for a series, or for any number
_IN_FORCE = {"text": "amended", "title": "amended_title", "table": "amended_table"}


def check_references(document: Document) -> Iterator[Finding]:
    """Reports dangling and ambiguous references in the wording in force."""
    records = {record.id: record for record in document.records}
    absent = disowned(document)
    seen: set[tuple[str, str]] = set()
    for link in document.links:
        record = records[link.record]
        amended = link.field in _IN_FORCE and getattr(record, _IN_FORCE[link.field]) is not None
        is_fault = link.status in ("dangling", "ambiguous") and not (amended or record.replaced_by)
        if (
            not is_fault
            or link.number in absent
            or _PLACEHOLDER.fullmatch(link.number)
            or (link.record, link.number) in seen
        ):
            continue
        seen.add((link.record, link.number))
        if link.status == "dangling":
            yield Finding(
                code="dangling-reference",
                record=link.record,
                message=f"The reference to {link.number} leads nowhere",
                remedy="Fix the number, or add the booklet that has it as a companion.",
            )
        else:
            yield Finding(
                code="ambiguous-reference",
                record=link.record,
                message=f"The reference to {link.number} may mean {listing(link.candidates)}",
                remedy="Fix a number that is printed twice. Otherwise readers see each candidate.",
            )
