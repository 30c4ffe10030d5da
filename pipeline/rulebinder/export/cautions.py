"""What a reader must be told before trusting a record's words."""

from collections import defaultdict
from collections.abc import Callable

from rulebinder.model.document import Document
from rulebinder.model.erratum import Erratum
from rulebinder.model.ids import work_of
from rulebinder.model.record import Record
from rulebinder.model.tally import LAPSED, standing_of

# In `held_errata` on the site, this stands for the entries of a sheet that is not published.
WITHHELD = "withheld"
HELD = "A correction is not applied, so this wording may be wrong."
SUPERSEDED = "This belongs to a superseded edition."
DELETED = "Errata deleted this wording."
UNCHECKED = "This table is unchecked, and may be misread. Compare it with the source."

_INSET = ("table", "footnote")


def held_entries(document: Document) -> dict[str, list[str]]:
    """The held entries on each record, with those on the tables and footnotes that it holds."""
    held: dict[str, list[str]] = defaultdict(list)
    for record in reversed(document.records):
        held[record.id] = list(dict.fromkeys([*record.held_errata, *held[record.id]]))
        if record.parent and is_inset(record):
            held[record.parent] += held[record.id]
    return held


def held_rows(read: Callable[[str], Document], record: Record) -> list[Erratum]:
    """The held rows of those entries, from their sheets."""
    entries = held_entries(read(work_of(record.id)))[record.id]
    sheets = map(read, dict.fromkeys(work_of(name) for name in entries if name != WITHHELD))
    rows = (row for sheet in sheets for row in sheet.errata if row.record in entries)
    held = [row for row in rows if row.status == "held"]
    here = {row.record for row in held if row.target == record.id}
    return [row for row in held if row.target == record.id or row.record not in here]


def is_inset(record: Record) -> bool:
    """Whether it is read as a part of its parent."""
    return record.kind in _INSET


def lapsed_entries(document: Document) -> dict[str, str]:
    """A warning for each entry that a later one has replaced or withdrawn."""
    return {
        row.record: f"This entry has been {standing}, so do not go by its wording."
        for row in document.errata
        if (standing := standing_of(row)) in LAPSED
    }
