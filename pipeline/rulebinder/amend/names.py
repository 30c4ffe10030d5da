"""Finds the rules that an entry names, or quotes, and does not number."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import DamerauLevenshtein

from rulebinder.amend.books import Book, name_key
from rulebinder.amend.entries import Entry
from rulebinder.amend.quotes import QUOTE, mask_quotes, with_names_shown
from rulebinder.amend.vocabulary import terms
from rulebinder.amend.words import carries, words
from rulebinder.errata.split.heads import OPENING_PAGE, PAGE
from rulebinder.errata.split.phrases import pattern
from rulebinder.model.record import Record

Candidate = tuple[Book, Record]

_DECORATION = re.compile(r"^[A-Z]\s[-–]\s|\([^()]*\)|(?:[Cc]ard\s?)?#\s?\d+|\b[Cc]ard$|[*\"“”]")
_STEP = re.compile(r",\s|\s[-–—>]\s|:\s")
_LONGEST_NAME = 8  # words
_OPENING = 160  # characters


def bare_name(name: str) -> str:
    """Without a card's number, a page or an addendum's letter."""
    name = name[page.end() :] if (page := OPENING_PAGE.match(name)) else name
    return _DECORATION.sub(" ", PAGE.sub(" ", name)).strip(" ,–—-")


def titled(books: Sequence[Book], name: str) -> list[Candidate]:
    """The records with this title, or else with one that differs only in a letter."""
    key = name_key(name)
    found = [(book, record) for book in books for record in book.by_name.get(key, [])]
    found = found or [
        (book, record)
        for book in books
        for other, records in book.by_name.items()
        if len(other) == len(key) and all(map(_is_same_word, key, other))
        for record in records
    ]
    found = found or [
        (book, record)
        for book in books
        for records in book.by_name.values()
        for record in records
        if key in _chart_names(book, record)
    ]
    return [(book, record) for book, record in found if key and not _is_cover(book, record)]


def _chart_names(book: Book, record: Record) -> list[tuple[str, ...]]:
    """What else a chart is called: "Table 1", "Terrain Effects", "Terrain Effects Chart", "TEC"."""
    if not (record.table or any(child.table for child in book.children[record.id])):
        return []
    names = [name_key(part) for part in re.split(r"[:.]\s", record.title or "", maxsplit=1)]
    last = names[-1]
    bare = last[:-1] if last[-1:] in (("table",), ("chart",)) else last
    initials = ("".join(word[:1] for word in last),)
    return [*names, bare, (*bare, "table"), (*bare, "chart"), *[initials] * (len(last) > 2)]


def _is_same_word(ours: str, theirs: str) -> bool:
    if ours == theirs or {ours, theirs} == {"table", "chart"}:
        return True
    is_long = min(len(ours), len(theirs)) > 5 and ours.isalpha() and ours[:2] == theirs[:2]
    return is_long and DamerauLevenshtein.distance(ours, theirs) == 1


def _is_cover(book: Book, record: Record) -> bool:
    return not record.parent and not record.number and record.title == book.document.work.title


def by_path(books: Sequence[Book], name: str) -> tuple[list[Candidate], str | None]:
    """What "Captains, The Gull" leads to, and any last steps that are no record's title."""
    if found := titled(books, name):
        return found, None
    steps = [step for step in _STEP.split(name) if step.strip()]
    found = titled(books, steps[0]) if len(steps) > 1 else []
    for at, step in enumerate(steps[1:] if found else [], 1):
        below = {record.id for book, above in found for record in book.family(above)}
        inner = [pair for pair in titled(books, step) if pair[1].id in below]
        if not inner:
            return found, ", ".join(steps[at:])
        found = inner
    return found, None


def mentioned(books: Sequence[Book], entry: Entry) -> list[Candidate]:
    """The longest title in the opening words that something shows to be one."""
    body = entry.body[: 4 * _OPENING]
    shown = re.split(QUOTE, with_names_shown(mask_quotes(body), body))[0]
    if entry.edits and not entry.is_question:
        shown = shown.partition(":")[0] if entry.edits[0].old is None else shown
    said = f"{entry.name or ''} {shown[:_OPENING]}"
    opening = name_key(said)
    for length in range(_LONGEST_NAME, 0, -1):
        for start in range(len(opening) - length + 1):
            key = opening[start : start + length]
            found = [(b, r) for b in books for r in b.by_name.get(key, []) if not _is_cover(b, r)]
            if found and _is_cued(entry, said, opening, slice(start, start + length)):
                return found
    return []


def _is_cued(entry: Entry, said: str, opening: tuple[str, ...], span: slice) -> bool:
    key, before, after = opening[span], opening[: span.start][-1:], opening[span.stop :][:1]
    if len(key) > 1 and pattern("component").search(" ".join(key)):
        return True
    if entry.is_question:
        capitalised = " ".join(re.findall(r"\b[^\W\d_a-z]\w*", said))
        return len(key) > 1 and " ".join(key) in " ".join(name_key(capitalised))
    is_named = before in (("under",), ("in",)) or terms("after_name").fullmatch("".join(after))
    return bool(entry.edits and is_named)


def quoting(books: Sequence[Book], wording: str) -> list[Candidate]:
    longest = max(words(wording), key=len)  # a quick test, before the exact one
    return [
        (book, record)
        for book in books
        for record in book.records.values()
        if longest in record.in_force.casefold() and carries(record.in_force, wording)
    ]
