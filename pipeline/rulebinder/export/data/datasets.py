"""The corpus's tables: their columns, keys and rows."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from rulebinder.export.data import die_rolls
from rulebinder.export.entry_text import entry_wordings
from rulebinder.model.document import Document, Work
from rulebinder.model.erratum import Counter, Erratum
from rulebinder.model.finding import Finding
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.link import Link, Term
from rulebinder.model.place import Place
from rulebinder.model.record import Record

Row = Mapping[str, object]


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    description: str
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Dataset:
    name: str
    description: str
    columns: list[Column]
    key: list[str]
    rows: Callable[[Document], Iterator[Row]]
    record_ids: list[str] = field(default_factory=list)  # columns that name a record

    def cells(self, document: Document) -> Iterator[list[object]]:
        for position, row in enumerate(self.rows(document), 1):
            values = {"work": document.work.id, "position": position, **row}
            yield [_flat(values.get(column.name)) for column in self.columns]


def _flat(value: object) -> object:
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)
    return value


def _columns(model: type[BaseModel], *left_out: str) -> list[Column]:
    """A column for each field of the model, so that the two cannot drift apart."""
    return [
        _column(name, info.annotation, info.description or "")
        for name, info in model.model_fields.items()
        if name not in left_out
    ]


def _column(name: str, annotation: Any, description: str) -> Column:
    if type(None) in get_args(annotation):
        annotation = get_args(annotation)[0]
    if get_origin(annotation) is Literal:
        return Column(name, "string", description, get_args(annotation))
    if get_origin(annotation) is list:
        return Column(name, "array", description)
    types = {int: "integer", float: "number", bool: "boolean"}
    return Column(name, types.get(annotation, "string"), description)


_OWNER = [
    Column("work", "string", "The work that the row belongs to."),
    Column("position", "integer", "The row's position within that work, from 1."),
]
_PLACE = [
    Column("source_file", "string", "The source file."),
    Column("source_page", "integer", "The page of that file, from 1."),
    Column("source_box", "array", "Left, top, right and bottom, as fractions of the page."),
    Column("source_start", "integer", "Offset into the decoded source."),
    Column("source_end", "integer", "Offset of the end in the decoded source."),
]
_ENTRY = [
    Column("wording", "string", "The entry's own words, with its heading."),
    Column("before", "string", "The words that it changed or, if held, would: a line a change."),
    Column("after", "string", "The words that take their place, line for line."),
    Column("settled_by", "string", "Who signed it off, if they gave a name."),
    Column("settled_when", "string", "When it was signed off. Empty if it was not."),
    Column("settled_why", "string", "Their reason."),
]
_NESTED = ("table", "printed_table", "amended_table", "places", "styles", "cell_styles", "history")
_BY_POSITION = ["work", "position"]


def _placed(place: Place | None) -> Row:
    if place is None:
        return {}
    values = (place.file, place.page, place.box and list(place.box), place.start, place.end)
    return {column.name: value for column, value in zip(_PLACE, values, strict=True)}


def _listed(name: str) -> Callable[[Document], Iterator[Row]]:
    def rows(document: Document) -> Iterator[Row]:
        for item in getattr(document, name):
            yield {**vars(item), **_placed(getattr(item, "place", None))}

    return rows


def _works(document: Document) -> Iterator[Row]:
    yield document.work.model_dump()


def _records(document: Document) -> Iterator[Row]:
    for record in document.records:
        yield {**vars(record), **_placed(next(iter(record.places), None))}


def _errata(document: Document) -> Iterator[Row]:
    wordings = entry_wordings(document)
    for erratum in document.errata:
        values = erratum.model_dump()
        yield {
            **values,
            "wording": wordings.get(erratum.record),
            "before": "\n".join(" ".join(change.before.split()) for change in erratum.changes),
            "after": "\n".join(" ".join(change.after.split()) for change in erratum.changes),
            **{f"settled_{key}": value for key, value in (values["settled"] or {}).items()},
        }


def _counters(document: Document) -> Iterator[Row]:
    for erratum in document.errata:
        if erratum.counter:
            yield {"record": erratum.record, **vars(erratum.counter)}


DATASETS = [
    Dataset(
        "works",
        "The books, booklets and sheets.",
        _columns(Work, "turn_words", "numbered_terms"),
        ["id"],
        _works,
    ),
    Dataset(
        "records",
        "Every rule, section and other record in reading order, with where it begins.",
        [*_OWNER, *_columns(Record, *_NESTED), *_PLACE],
        ["id"],
        _records,
    ),
    Dataset(
        "links",
        "References from one record to another.",
        [*_OWNER, *_columns(Link)],
        _BY_POSITION,
        _listed("links"),
        ["record"],
    ),
    Dataset(
        "errata",
        "One row for each errata entry and target.",
        [*_OWNER, *_columns(Erratum, "counter", "settled"), *_ENTRY],
        _BY_POSITION,
        _errata,
        ["record"],
    ),
    Dataset(
        "fixes",
        "The provenance log: every change between a source and the text that is shown.",
        [*_OWNER, *_columns(Fix, "place"), *_PLACE],
        ["id"],
        _listed("fixes"),
        ["record"],
    ),
    Dataset(
        "findings",
        "Faults and doubts for a person to look at.",
        [*_OWNER, *_columns(Finding, "place"), *_PLACE],
        _BY_POSITION,
        _listed("findings"),
    ),
    Dataset(
        "doubts",
        "Words that OCR may have misread.",
        [*_OWNER, *_columns(Doubt, "place", "glyphs"), *_PLACE],
        _BY_POSITION,
        _listed("doubts"),
        ["record"],
    ),
    Dataset(
        "terms",
        "Mentions of hexes, units and other game terms.",
        [*_OWNER, *_columns(Term)],
        _BY_POSITION,
        _listed("terms"),
        ["record"],
    ),
    Dataset(
        "counters",
        "Corrections to playing pieces.",
        [*_OWNER, Column("record", "string", "The errata entry."), *_columns(Counter)],
        _BY_POSITION,
        _counters,
        ["record"],
    ),
    Dataset(
        "die_rolls",
        "Die rolls in force, as ranges with their outcomes and the records that those lead to.",
        [*_OWNER, *(Column(name, *details) for name, details in die_rolls.COLUMNS.items())],
        _BY_POSITION,
        die_rolls.die_roll_rows,
        ["record"],
    ),
]
