"""What search knows about one game: the same data for the browser and the terminal."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulebinder.export.cautions import DELETED, HELD, UNCHECKED, held_entries, lapsed_entries
from rulebinder.export.in_force import is_deleted, live_text, table_in_force
from rulebinder.model.document import Document
from rulebinder.model.record import Record
from rulebinder.publish.search.words import number_key, telling_terms

_KIND_WEIGHTS = {"erratum": 0.7, "note": 0.5, "footnote": 0.6, "figure": 0.6}
_REPLACED_WEIGHT, _UNNUMBERED_WEIGHT, _PROMINENCE = 0.5, 0.5, 0.08
_TRAIL_LENGTH = 2
_OPENING_WORDS = 40
_CAPITALS = re.compile(r"\b([A-Z]{3,5})s?\b")

# How directly a typed number names a record; a higher rank comes first.
_OWN, _SHORTENED, _SECOND_HAND = 3, 2, 1


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    kind: str
    work: str
    number: str
    title: str
    trail: str
    """The titles above it."""
    text: str
    """The wording in force, with a table's cells."""
    borrowed: bool
    """Whether the text is only the opening of what stands under a bare heading."""
    variants: list[tuple[str, str]]
    """A misprint or its correction, with the form that the text shows."""
    keys: dict[str, int]
    """The numbers that lead straight to it, with their ranks."""
    weight: float
    caution: str
    """Why the text may not be the rule in force, or nothing."""


@dataclass(frozen=True, slots=True)
class Shard:
    game: str
    works: dict[str, str]
    """Titles by id."""
    entries: list[Entry]
    aliases: list[tuple[list[str], list[str]]]
    """The terms of an abbreviation and of its long form, both ways round."""


@dataclass(frozen=True, slots=True)
class _Opening:
    text: str
    way: list[str]
    """The records from the heading's child down to the one that has the words."""


def make_shard(documents: Sequence[Document]) -> Shard:
    return Shard(
        game=documents[0].work.game,
        works={document.work.id: document.work.title for document in documents},
        entries=[entry for document in documents for entry in _entries(document)],
        aliases=_aliases(documents),
    )


def _entries(document: Document) -> Iterator[Entry]:
    variants = _variants(document)
    amended_numbers = defaultdict(list)
    for erratum in document.errata:
        if erratum.number:
            amended_numbers[erratum.record].append(erratum.number)
    children = Counter(record.parent for record in document.records)
    kinds = Counter(record.kind for record in document.records)
    numbered = 3 * kinds["rule"] > kinds["section"]
    openings = _openings(document)
    held, lapsed = held_entries(document), lapsed_entries(document)
    unchecked = {record.id for record in document.records if record.unchecked}
    trails: dict[str | None, list[str]] = {}
    paths: dict[str | None, list[str]] = {}
    for record in document.records:
        title = record.amended_title or record.title or ""
        trail, path = trails.get(record.parent, []), paths.get(record.parent, [])
        trails[record.id] = [*trail, title][-_TRAIL_LENGTH:] if title else trail
        paths[record.id] = [*path, record.number] if record.number else path
        own = _wording(record)
        opening = openings.get(record.id) if title and not own else None
        text = opening.text if opening else own
        is_doubtful = held[record.id] or (opening and any(held[name] for name in opening.way))
        is_unchecked = record.unchecked or (opening and unchecked.intersection(opening.way))
        if record.kind == "furniture" or not (text or title or record.number):
            continue
        gone = DELETED if is_deleted(record) and not text else lapsed.get(record.id, "")
        keys = dict.fromkeys(map(number_key, amended_numbers[record.id]), _SECOND_HAND)
        yield Entry(
            id=record.id,
            kind=record.kind,
            work=document.work.id,
            number=record.number or "",
            title=title,
            trail=" › ".join(trail),
            text=text,
            borrowed=bool(opening),
            variants=variants[record.id],
            keys=keys | _keys(record, path),
            weight=_weight(record, children[record.id], numbered and not record.number),
            caution=HELD if is_doubtful else gone or (UNCHECKED if is_unchecked else ""),
        )


def _weight(record: Record, children: int, outside_the_rules: bool) -> float:
    """A rule that others stand under or refer to outranks one that only mentions the subject."""
    weight = _REPLACED_WEIGHT if record.replaced_by else _KIND_WEIGHTS.get(record.kind, 1)
    if outside_the_rules and record.kind == "section":  # examples of play, history, credits
        weight *= _UNNUMBERED_WEIGHT
    return round(weight * (1 + _PROMINENCE * math.log2(1 + children + len(record.cited_by))), 2)


def _wording(record: Record) -> str:
    table = table_in_force(record)
    rows = [" · ".join(filter(None, row)) for row in table.grid] if table else []
    return " ".join(" ".join([live_text(record), *rows]).split())


def _openings(document: Document) -> dict[str | None, _Opening]:
    """The first words under each heading, which speak for one that has no body of its own."""
    openings: dict[str | None, _Opening] = {}
    for record in reversed(document.records):
        if record.kind in ("rule", "section", "table") and not record.replaced_by:
            if words := _wording(record).split():
                text = " ".join(words[:_OPENING_WORDS]) + " …" * (len(words) > _OPENING_WORDS)
                openings[record.parent] = _Opening(text, [record.id])
            elif below := openings.get(record.id):
                openings[record.parent] = _Opening(below.text, [record.id, *below.way])
    return openings


def _keys(record: Record, path: list[str]) -> dict[str, int]:
    if not record.number or record.kind == "footnote":
        return {}
    key = number_key(record.number)
    shortened = (key.removesuffix(".0"), re.sub(r"^[a-z]\.(?=[0-9])", "", key))
    keys = dict.fromkeys(shortened, _SHORTENED) | {key: _OWN}
    if path and key.isalnum() and record.kind != "paragraph":
        # In an outline, many records are numbered 2, and only the path tells them apart.
        keys = {key: _SECOND_HAND, number_key(".".join([*path, record.number])): _OWN}
    if record.printed_number:
        keys.setdefault(number_key(record.printed_number), _SECOND_HAND)
    if record.replaced_by or record.kind == "erratum":
        return dict.fromkeys(keys, _SECOND_HAND)
    return keys


def _variants(document: Document) -> dict[str, list[tuple[str, str]]]:
    variants: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for fix in document.fixes:
        if fix.kind == "misprint" and fix.status != "rejected" and fix.before != fix.after:
            applied = fix.status == "applied"
            variants[fix.record].append(
                (fix.before, fix.after) if applied else (fix.after, fix.before)
            )
    return variants


def _aliases(documents: Sequence[Document]) -> list[tuple[list[str], list[str]]]:
    pairs: dict[tuple[str, str], None] = {}
    for document in documents:
        records = {record.id: record for record in document.records}
        for term in document.terms:
            if term.kind == "abbreviation" and term.defines:
                pairs[term.quote(records[term.record]), term.term] = None
        pairs |= dict.fromkeys(_initials(document))
    aliases = [(telling_terms(short), telling_terms(long)) for short, long in pairs]
    return [
        pair for short, long in aliases if short and long for pair in ((short, long), (long, short))
    ]


def _initials(document: Document) -> Iterator[tuple[str, str]]:
    """Capitals that a book uses without defining them, and the heading that they spell."""
    used = {short for r in document.records for short in _CAPITALS.findall(r.in_force)}
    for title in filter(None, (record.title for record in document.records)):
        if (short := "".join(word[0] for word in title.split()).upper()) in used:
            is_a_word = any(short.lower() in r.in_force.split() for r in document.records)
            if not is_a_word:
                yield short, title
