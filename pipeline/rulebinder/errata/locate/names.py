"""Finds the rule that an entry does not number: by its heading, or by its wording."""

import re
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import DamerauLevenshtein

from rulebinder.errata.entries import Entry
from rulebinder.errata.locate.rulebook import Rulebook, name_key
from rulebinder.errata.split.heads import OPENING_PAGE, PAGE
from rulebinder.errata.vocabulary import phrase, says, stems_of
from rulebinder.model.record import Record
from rulebinder.text.align import occurrences
from rulebinder.text.words import stems, value_of

Candidate = tuple[Rulebook, Record]

_DECORATION = re.compile(
    r"^\(?\d{1,3}[.)]\s|^[A-Z]\s[-–]\s|(?:[Cc]ard\s?)?#\s?\d+|\b[Cc]ard$|[*\"“”]"
)
_STEP = re.compile(r"[,.]\s|\s[-–—>/]\s|:\s|\s?[()]")
_CUE_BEFORE = re.compile(
    rf"(?:{phrase('sheet.about', 'sheet.see', 'place.before_name')}\s(?:the\s)?|\()[\"“‘']?$"
)
_CUE_AFTER = re.compile(rf"[\"”’']?\s?(?:{phrase('place.after_name', 'sheet.rule')}|[:(,]|[-–—]\s)")
_MOST_WORDS = 0.6  # of an entry's, that a rule must have to be the one that it restates
_SHORT_WORD = 5  # letters; in a shorter word, one slip makes another word


def bare_name(name: str) -> str:
    """A name without a card's number, a page or an addendum's letter."""
    name = name[page.end() :] if (page := OPENING_PAGE.match(name)) else name
    return _DECORATION.sub(" ", PAGE.sub(" ", name)).strip(" ,–—-")


def titled(books: Sequence[Rulebook], name: str) -> list[Candidate]:
    """The records with this title; else with one a letter away; else a chart known by it."""
    key = name_key(name)
    named = [(b, other, r) for b in books for other, rs in b.by_name.items() for r in rs if key]
    return (
        [(b, r) for b, other, r in named if other == key]
        or [
            (b, r)
            for b, other, r in named
            if len(other) == len(key) and all(map(_is_same, key, other))
        ]
        or [(b, r) for b, _, r in named if key in _chart_names(b, r)]
    )


def _chart_names(book: Rulebook, record: Record) -> list[tuple[str, ...]]:
    """What else a chart is called: "Table 1", "Terrain Effects", "Terrain Effects Chart", "TEC"."""
    if not (record.table or any(child.table for child in book.children[record.id])):
        return []
    parts = re.split(r"[:.]\s|\s?\(", record.title or "", maxsplit=1)
    names = [name_key(part) for part in parts]
    bare = [name[:-1] if name[-1:] == ("table",) else name for name in names]
    initials = [
        name_key("".join(word[0] for word in part.split())) for part in parts if part.count(" ") > 1
    ]
    return [*names, *bare, *((*name, "table") for name in bare), *initials]


def _is_same(ours: str, theirs: str) -> bool:
    is_long = (
        min(len(ours), len(theirs)) > _SHORT_WORD and ours.isalpha() and ours[:2] == theirs[:2]
    )
    return ours == theirs or (is_long and DamerauLevenshtein.distance(ours, theirs) == 1)


def by_path(books: Sequence[Rulebook], name: str) -> list[Candidate]:
    """What "Captains, The Gull" leads to, as far as its steps are titles."""
    if found := titled(books, name):
        return found
    for step in filter(None, _STEP.split(name)):
        below = {record.id for book, above in found for record in book.family(above)}
        found = [pair for pair in titled(books, step) if not found or pair[1].id in below] or found
    return found


def mentioned(books: Sequence[Rulebook], said: str) -> list[Candidate]:
    """The longest title in these words that capitals or a cue show to be one."""
    found: list[tuple[int, int, Candidate]] = []
    known = set(name_key(said))
    for book in books:
        for key, records in book.by_name.items():
            for record in records if known.issuperset(key) else ():
                for start, end in occurrences(record.title or "", said):
                    is_cued = bool(_CUE_BEFORE.search(said[:start]) or _CUE_AFTER.match(said, end))
                    is_cued = is_cued or (not said[:start].strip() and said[end : end + 1] == ".")
                    is_plain = says(said[start:end], "about.chart") or (start and len(key) > 1)
                    if (said[start].isupper() and (is_cued or is_plain)) or says(
                        said[end : end + 9], "sheet.rule"
                    ):
                        found.append((len(key), -start, (book, record)))
        for record in (record for record in book.records.values() if record.table or record.title):
            for name in (n for n in _chart_names(book, record) if len(n) == 1):
                if re.search(rf"\b{re.escape(name[0].upper())}\b", said):
                    found.append((1, 0, (book, record)))
    best = max((each[:2] for each in found), default=None)
    return [candidate for *rank, candidate in found if tuple(rank) == best]


def quoting(books: Sequence[Rulebook], words: str) -> list[Candidate]:
    return [
        (book, record)
        for book in books
        for record in min(map(book.using, stems(words)), key=len, default=[])
        if occurrences(words, record.text)
    ]


def restated(books: Sequence[Rulebook], entry: Entry) -> Candidate | None:
    """The one record that has most of the entry's words, and clearly more than any other."""
    reading = entry.reading
    given = [w.text for c in reading.commands for w in (c.old, c.after, c.before, c.new) if w]
    prose = [f"{claim.text} {claim.old or ''}" for claim in reading.claims[:1]]
    said = {w for w in stems(" ".join(given or prose)) if not value_of(w)} - stems_of(
        "contrast.general"
    )
    candidates = {
        record.id: (book, record) for book in books for w in said for record in book.using(w)
    }
    counts = Counter(record.id for book in books for word in said for record in book.using(word))
    (best, most), (_, second) = [*counts.most_common(2), ("", 0), ("", 0)][:2]
    return candidates[best] if most >= max(2, _MOST_WORDS * len(said)) and most > second else None


def rule_of_chart(books: Sequence[Rulebook], name: str) -> Candidate | None:
    """The rule that has an unprinted chart's name, or else the first to cite it."""
    subject = set(name_key(name)) - {"table"}
    citing = quoting(books, name)
    headed = [pair for pair in citing if subject <= set(name_key(pair[1].title or ""))]
    return (
        next(iter(headed or [pair for pair in citing if pair[1].number]), None) if subject else None
    )
