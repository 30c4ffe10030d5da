"""The die rolls of the rules in force, a row for each range and outcome."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rulebinder.check.dice import RollResult, die_rolls
from rulebinder.export.in_force import in_force, struck_spans, table_in_force
from rulebinder.model.document import Document
from rulebinder.model.link import Link
from rulebinder.model.record import Record

COLUMNS = {
    "record": ("string", "The rule, paragraph or table that calls for the roll."),
    "roll": ("integer", "Which of that record's rolls this is, from 1."),
    "dice": ("string", "The dice as printed, such as 2d6. Empty if they are not named."),
    "label": ("string", "The results as printed, such as 1-3."),
    "low": ("integer", "The lowest result. Empty for 'or less'."),
    "high": ("integer", "The highest result. Empty for 'or more'."),
    "heading": ("string", "The table's column or row that the outcome stands in."),
    "outcome": ("string", "What happens."),
    "targets": ("array", "The ids of the records that the outcome leads to."),
    "held_errata": ("array", "The ids of the entries that may correct it, and are not applied."),
    "unchecked": ("boolean", "Whether it comes from a table that may be misread."),
}


def die_roll_rows(document: Document) -> Iterator[Mapping[str, object]]:
    links: dict[str, list[Link]] = defaultdict(list)
    for link in document.links:
        links[link.record].append(link)
    for record in (record for record in in_force(document) if record.kind != "erratum"):
        table = table_in_force(record)
        current = record.model_copy(update={"text": _struck_blanked(record), "table": table})
        for nth, roll in enumerate(die_rolls(current), 1):
            yield from (
                {
                    "record": record.id,
                    "roll": nth,
                    "dice": roll.dice,
                    "label": outcome.label,
                    "low": low,
                    "high": high,
                    "heading": result.heading,
                    "outcome": re.sub(" {3,}", " ", result.text),
                    "targets": _targets(record, result, links[record.id]),
                    "held_errata": record.held_errata,
                    "unchecked": record.unchecked,
                }
                for outcome in roll.outcomes
                for low, high in outcome.ranges
                for result in outcome.results
            )


def _struck_blanked(record: Record) -> str:
    """The wording with spaces for struck words, so that links keep their offsets."""
    text = record.in_force
    for start, end in struck_spans(record):
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _targets(record: Record, result: RollResult, links: Sequence[Link]) -> list[str]:
    if result.row is None:
        field = "text" if record.amended is None else "amended"
    else:
        field = "amended_table" if record.amended_table else "table"
    inside = (
        link.target
        for link in links
        if (link.field, link.row, link.column) == (field, result.row, result.column)
        and (result.row is not None or result.start <= link.start < result.end)
    )
    return list(dict.fromkeys(filter(None, inside)))
