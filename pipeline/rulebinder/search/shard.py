"""What search knows about one game: the same entries for the browser and the terminal."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulebinder.export.cautions import SUPERSEDED
from rulebinder.export.in_force import live_text, table_in_force
from rulebinder.model.document import Document
from rulebinder.model.editions import outdated
from rulebinder.model.record import Record
from rulebinder.search.doubts import Doubts
from rulebinder.search.settings import OPTIONAL_WORDS, POINTER_WORDS
from rulebinder.search.words import WORD, fold, has_digit, loose_key, number_key, telling_terms

_KIND_WEIGHTS = {"erratum": 0.6, "note": 0.5, "footnote": 0.6, "figure": 0.6}
# Factors of a score; the last is for each doubling of children and citations.
_REPLACED_WEIGHT, _UNNUMBERED_WEIGHT, _PROMINENCE = 0.5, 0.5, 0.08
_SHEET_WEIGHT = 0.7  # for all of a sheet of errata or answers: the rule itself comes first
_OUTDATED_WEIGHT = 0.3  # a superseded edition leads only with what the current one lacks
_STUB_WEIGHT = 0.15  # low, since a stub is all name and a chart is mostly cells
_STUB_TERMS = 8  # beside a chart's name: room for "see the separate sheet", but not for a rule
_LENGTH_EFFECT = 0.03  # a power of the count of words: a longer rule answers a little more often
_RIVAL_OF_BASIC = 3  # times as optional: its few words on the subject must not beat the rule
_MOST_NAMESAKES = 2  # a title that more rules have, such as Procedure, names no subject
_TRAIL_LENGTH = 2  # headings shown above a result
_OPENING_WORDS = 40  # of a section's first rule, shown when it has no text of its own
_CAPITALS = re.compile(r"\b([A-Z]{3,5})s?\b")

# How directly a typed number names a record; a higher rank comes first.
_OWN, _SHORTENED, _SECOND_HAND = 3, 2, 1
_SECTIONS_PER_RULE = 3  # a book with more than so many is not a numbered one


@dataclass(frozen=True, slots=True)
class SearchEntry:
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
    """Its standing, whatever the query: 1 for a plain rule."""
    optional: int
    """1 among optional or solitaire rules, and more if a basic rule has the same title."""
    caution: str
    """Why the text may not be the rule in force, or nothing."""
    rule: str
    """The id of the numbered rule that it is, stands in or corrects, or nothing."""
    rule_number: str


@dataclass(frozen=True, slots=True)
class Shard:
    game: str
    works: dict[str, str]
    """Titles by id."""
    entries: list[SearchEntry]
    aliases: list[tuple[list[str], list[str]]]
    """The terms of an abbreviation and of its long form, both ways round."""
    english: bool
    """Whether any of its works is in the language of the model and the synonyms."""


@dataclass(frozen=True, slots=True)
class _Opening:
    text: str
    way: list[str]
    """The records from the heading's child down to the one that has the words."""


def make_shard(documents: Sequence[Document]) -> Shard:
    entries = [entry for document in documents for entry in _entries(document)]
    stubs = _stubs(documents, entries)
    basic = Counter(_subject(e.title) for e in entries if e.title and not e.optional)
    old = outdated(document.work for document in documents)
    entries = [_outdated(entry) if entry.work in old else entry for entry in entries]
    for nth, entry in enumerate(entries):
        if entry.id in stubs:
            entries[nth] = replace(entry, weight=round(entry.weight * _STUB_WEIGHT, 2))
        elif entry.optional and 0 < basic[_subject(entry.title)] <= _MOST_NAMESAKES:
            entries[nth] = replace(entry, optional=_RIVAL_OF_BASIC)
    return Shard(
        game=documents[0].work.game,
        works={document.work.id: document.work.title for document in documents},
        entries=entries,
        aliases=_aliases(documents),
        english=any(document.work.language in (None, "eng") for document in documents),
    )


def _outdated(entry: SearchEntry) -> SearchEntry:
    keys = dict.fromkeys(entry.keys, _SECOND_HAND)
    weight = max(round(entry.weight * _OUTDATED_WEIGHT, 2), 0.01)  # its logarithm is taken
    caution = entry.caution if SUPERSEDED in entry.caution else f"{SUPERSEDED} {entry.caution}"
    return replace(entry, keys=keys, weight=weight, caution=caution.strip())


def _entries(document: Document) -> Iterator[SearchEntry]:
    variants = _variants(document)
    amended_numbers = defaultdict(list)
    for erratum in document.errata:
        if erratum.number:
            amended_numbers[erratum.record].append(erratum.number)
    children = Counter(record.parent for record in document.records)
    kinds = Counter(record.kind for record in document.records)
    numbered = _SECTIONS_PER_RULE * kinds["rule"] > kinds["section"]
    openings = _openings(document)
    doubts, rules = Doubts(document), _numbered_rules(document)
    optional: dict[str | None, bool] = {None: _says_optional(document.work.title)}
    trails: dict[str | None, list[str]] = {}
    paths: dict[str | None, list[str]] = {}
    for record in document.records:
        title = record.amended_title or record.title or ""
        trail, path = trails.get(record.parent, []), paths.get(record.parent, [])
        trails[record.id] = [*trail, title][-_TRAIL_LENGTH:] if title else trail
        paths[record.id] = [*path, record.number] if record.number else path
        optional[record.id] = optional.get(record.parent, False) or _says_optional(title)
        own = _wording(record)
        opening = openings.get(record.id) if title and not own else None
        text = opening.text if opening else own
        if record.kind == "furniture" or not (text or title or record.number):
            continue
        rule, rule_number = rules.get(record.id, ("", ""))
        weight = _weight(record, children[record.id], numbered and not record.number)
        keys = dict.fromkeys(map(number_key, amended_numbers[record.id]), _SECOND_HAND)
        weight *= _SHEET_WEIGHT if document.work.amends else 1
        yield SearchEntry(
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
            weight=round(weight * (1 + len(text.split())) ** _LENGTH_EFFECT, 2),
            optional=int(optional[record.id]),
            caution=" ".join(doubts.about(record, quoted=opening.way if opening else [])),
            rule=rule,
            rule_number=rule_number,
        )


def _says_optional(title: str) -> bool:
    return any(fold(word) in OPTIONAL_WORDS for word in WORD.findall(title))


def _subject(title: str) -> tuple[str, ...]:
    """A title's terms, less those that mark an option: "Movement" for "Solitaire Movement"."""
    words = (word for word in WORD.findall(title) if fold(word) not in OPTIONAL_WORDS)
    return tuple(telling_terms(" ".join(words)))


def _numbered_rules(document: Document) -> dict[str | None, tuple[str, str]]:
    """For each record, the id and number of the nearest numbered rule that is it or holds it."""
    corrected = {row.record: (row.target, row.number or "") for row in reversed(document.errata)}
    rules: dict[str | None, tuple[str, str]] = {}
    for record in document.records:
        target, number = corrected.get(record.id, (None, ""))
        if target:
            rules[record.id] = target, number
        elif record.number and record.kind in ("rule", "section", "paragraph"):
            rules[record.id] = record.id, record.number
        elif record.parent in rules and record.kind != "erratum":
            rules[record.id] = rules[record.parent]
    return rules


def _stubs(documents: Sequence[Document], entries: Sequence[SearchEntry]) -> set[str]:
    """Entries that only name a chart that the game has, and perhaps say where it is."""
    records = [record for document in documents for record in document.records]
    tables = [record for record in records if table_in_force(record)]
    charts = {table.id if table.title else table.parent for table in tables}
    titles = (telling_terms(entry.title) for entry in entries if entry.id in charts)
    names = [[term for term in title if not has_digit(term)] for title in titles]  # "[6.7] Terrain"
    phrases = {f" {' '.join(name)} " for name in names if len(name) > 1}
    pointers = set(telling_terms(POINTER_WORDS))
    spared = {record.parent for record in records} | {table.id for table in tables}

    def is_stub(entry: SearchEntry) -> bool:
        title, text = telling_terms(entry.title), telling_terms(entry.text)
        said = f" {' '.join([*title, *text])} "
        rests = (said.replace(name, " ").split() for name in phrases if name in said)
        return any(
            len(rest) <= _STUB_TERMS and (not text or not pointers.isdisjoint(rest))
            for rest in rests
        )

    return {e.id for e in entries if phrases and e.id not in spared and is_stub(e)}


def _weight(record: Record, children: int, outside_the_rules: bool) -> float:
    """A record's weight in ranking, which grows with its children and its backlinks."""
    weight = _REPLACED_WEIGHT if record.replaced_by else _KIND_WEIGHTS.get(record.kind, 1)
    if outside_the_rules and record.kind == "section":  # examples of play, history, credits
        weight *= _UNNUMBERED_WEIGHT
    return weight * (1 + _PROMINENCE * math.log2(1 + children + len(record.cited_by)))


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
    shortened = (key.removesuffix(".0"), loose_key(key), re.sub(r"^[a-z]\.(?=[0-9])", "", key))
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
    words = {word for record in document.records for word in record.in_force.split()}
    for title in filter(None, (record.title for record in document.records)):
        short = "".join(word[0] for word in title.split()).upper()
        if short in used and short.lower() not in words:
            yield short, title
