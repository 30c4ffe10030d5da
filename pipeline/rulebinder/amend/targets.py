"""Finds the records that an entry concerns."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rulebinder.amend.books import Book, digits, name_key, part_words, spelling
from rulebinder.amend.citations import split_numbers
from rulebinder.amend.edits import Step
from rulebinder.amend.entries import Entry, cited_numbers, numbers_and_name
from rulebinder.amend.words import same_name, words
from rulebinder.model.record import Record
from rulebinder.structure.errata.heads import PAGE, SHEET_PREFIX
from rulebinder.structure.errata.phrases import pattern

_CLAUSE = re.compile(r"(.*\d)(?:\.?([A-Za-z])|\s?\((\w)\))")
_SAME_TITLE = 0.85
_LONGEST_NAME = 8  # words

_Candidate = tuple[Book, Record]


@dataclass(frozen=True, slots=True)
class Target:
    book: Book
    record: Record
    subtitle: str | None = None  # the entry's title, when it is not the rule's
    place: tuple[Step, ...] = ()  # the clause that the entry's number ends in
    doubt: str | None = None

    @property
    def family(self) -> list[Record]:
        return self.book.family(self.record)

    @property
    def has_sub_rules(self) -> bool:
        return any(
            child.kind in ("rule", "section") for child in self.book.children[self.record.id]
        )


@dataclass(frozen=True, slots=True)
class Aim:
    """A rule or a thing that an entry names, and what was found for it."""

    number: str | None
    target: Target | None = None
    missing: str = ""  # why there is no target
    is_numbered: bool = False
    is_cited: bool = False  # the entry only mentions it


class Finder:
    """Looks one sheet's entries up in its own work, and then in the works that it reaches."""

    def __init__(self, entries: Sequence[Entry], own: Book, others: Sequence[Book]) -> None:
        self.books = [own, *others]
        self.has_rulebook = any(book.by_spelling for book in self.books)
        self.leads_with_numbers = 2 * sum(bool(e.numbers) for e in entries) > len(entries) / 1.5
        self.has_parts = _reuses_numbers(entries)

    def aims(self, entry: Entry) -> list[Aim]:
        numbers = entry.numbers or _topic_numbers(entry)
        numbers = numbers or list(dict.fromkeys(n for edit in entry.edits for n in edit.rules))
        if numbers:
            return [self.by_number(number, entry) for number in numbers]
        named = self._by_name(entry)
        if entry.counter or (named.target and entry.edits) or self.leads_with_numbers:
            return [named]
        cited = {}
        for number, cued in cited_numbers(entry):
            aim = self.by_number(number, entry)
            if (cued or aim.target) and aim.number not in cited:
                cited[aim.number] = Aim(aim.number, aim.target, aim.missing, True, is_cited=True)
        is_about_a_piece = named.number and (entry.name is None or "#" in named.number)
        return [named] * bool(is_about_a_piece or not cited) + list(cited.values())

    def by_number(self, number: str, entry: Entry) -> Aim:
        found = self._numbered(number, exact=True)
        if not found and SHEET_PREFIX.match(number):
            number = SHEET_PREFIX.sub("", number)
        found = found or self._numbered(number)
        place: tuple[Step, ...] = ()
        if not found and (clause := _CLAUSE.fullmatch(number)):
            found, place = self._numbered(clause[1]), (Step("item", label=clause[2] or clause[3]),)
        doubt = None
        if not found and (found := self._respaced(number)):
            doubt = f"The rulebook has no {number}; {found[0][1].number} is the nearest spelling."
        if not found:
            absent = f"The rulebook has no rule {number}."
            return Aim(number, None, absent if self.has_rulebook else _NO_RULEBOOK, True)
        found = self._best(self.in_part(found, entry), entry)
        if len(found) != 1:
            missing = f"{len(found)} rules are numbered {number}, and nothing tells them apart."
            elsewhere = f"No rule {number} was found in a part like “{entry.part}”."
            return Aim(number, None, missing if found else elsewhere, True)
        book, record = found[0]
        record, subtitle = _titled(book, book.records.get(record.replaced_by or "", record), entry)
        return Aim(number, Target(book, record, subtitle, place, doubt), is_numbered=True)

    def by_id(self, record_id: str) -> Target | None:
        book = next((book for book in self.books if record_id in book.records), None)
        return Target(book, book.records[record_id]) if book else None

    def _numbered(self, number: str, exact: bool = False) -> list[_Candidate]:
        for books in (self.books[:1], self.books[1:]):
            if found := [(b, r) for b in books for r in b.by_spelling.get(spelling(number), [])]:
                return found
        if exact:
            return []
        prefixed = number[0].isalpha()
        return [
            (book, record)
            for book in self.books
            for record in book.by_digits.get(digits(number), [])
            if not (prefixed and (record.number or "")[0].isalpha())
        ]

    def _respaced(self, number: str) -> list[_Candidate]:
        """6.3.3 for the case system's 6.33, and the reverse."""
        section, _, rest = number.partition(".")
        other = rest.replace(".", "") if "." in rest else ".".join(rest)
        return self._numbered(f"{section}.{other}", exact=True) if len(rest) > 1 else []

    def in_part(self, found: list[_Candidate], entry: Entry) -> list[_Candidate]:
        """Those in the part or booklet that a heading above the entry names."""
        for title in entry.titles:
            key = part_words(title)
            inside = [(book, record) for book, record in found if _is_in(book, record, key)]
            if inside:
                return inside
            if self.has_parts and any(key in book.parts for book in self.books):
                return []
        if self.has_parts and entry.name:
            return [pair for pair in found if _title_fit(*pair, entry.name) >= _SAME_TITLE]
        return found

    def _best(self, found: list[_Candidate], entry: Entry) -> list[_Candidate]:
        found = [pair for pair in found if not pair[1].replaced_by] or found
        if len(found) > 1 and entry.name:
            fits = [_title_fit(book, record, entry.name) for book, record in found]
            if max(fits) >= _SAME_TITLE:
                return [pair for pair, fit in zip(found, fits, strict=True) if fit == max(fits)]
        return found

    def _by_name(self, entry: Entry) -> Aim:
        own = _bare_name(entry.name) if entry.name else None
        topic = _bare_name(entry.part) if entry.part else None
        if own and (entry.name or "").lower() == "note":
            own = None
        found = self._titled(own) or self._mentioned(entry) or (not own and self._titled(topic))
        if found and len(found := self.in_part(found, entry) or found) > 1:
            found = [pair for pair in found if pair[1].table] or found
        if found and len(found) == 1 and not entry.counter:
            book, record = found[0]
            return Aim(entry.name if own else record.title, Target(book, record))
        is_topic = topic and re.search(r"#\s?\d|\s(?:Table|Chart|Track|List)$", entry.part or "")
        name = entry.name if own else entry.part if is_topic else None
        if name is None:
            return Aim(None, None, "It names no rule.")
        return Aim(name, None, f"No one rule or table is called “{name}”.")

    def _titled(self, name: str | None) -> list[_Candidate]:
        key = name_key(name or "")
        return [
            (book, record) for book in self.books for record in book.by_name.get(key, []) if key
        ]

    def _mentioned(self, entry: Entry) -> list[_Candidate]:
        """The longest title of a table, or of a rule under an instruction, in the opening words."""
        unquoted = re.split('["“]', entry.body[:120])[0]
        opening = name_key(f"{entry.name or ''} {unquoted}")
        for length in range(_LONGEST_NAME, 0, -1):
            for start in range(len(opening) - length + 1):
                key = opening[start : start + length]
                cued = start and opening[start - 1] in ("under", "in") and entry.edits
                is_name = cued or (length > 1 and pattern("component").search(" ".join(key)))
                if is_name and (found := self._titled(" ".join(key))):
                    return found
        return []


_NO_RULEBOOK = "The rulebook is not in the archive, or is not tied to this sheet."


def _bare_name(name: str) -> str:
    """Without a card's number, a page or an addendum's letter."""
    return re.sub(
        r"^[A-Z]\s[-–]\s|\([^()]*\)|(?:[Cc]ard\s?)?#\s?\d+|\b[Cc]ard$", " ", PAGE.sub(" ", name)
    )


def _topic_numbers(entry: Entry) -> list[str]:
    """The rule that heads a run of questions."""
    if not entry.headings or entry.headings[0].kind == "table":
        return []
    topic = entry.headings[0]
    if topic.number and re.search(r"\d\.\d|\d{3}", topic.number):
        return split_numbers(topic.number)
    return numbers_and_name(topic.title or "")[0]


def _reuses_numbers(entries: Sequence[Entry]) -> bool:
    """Whether a number has unlike titles under different headings."""
    seen: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.numbers and entry.name:
            seen[entry.numbers[0]].append(entry)
    return any(
        part_words(first.part or "") != part_words(other.part or "")
        and same_name(first.name or "", other.name or "") < 0.6
        for first, *others in seen.values()
        for other in others
    )


def _is_in(book: Book, record: Record, key: frozenset[str]) -> bool:
    titles = [
        above.title or "" for above in book.lineage(record) if "." not in (above.number or "")
    ]
    titles += [book.document.work.title, book.document.work.id]
    return bool(key) and any(key <= part_words(title) for title in titles)


def _title_fit(book: Book, record: Record, name: str) -> float:
    titles = [member.title for member in (record, *book.children[record.id]) if member.title]
    titles += re.findall(r"(?m)^([^.:\n]{3,70})[.:]", record.in_force)
    return max((same_name(title, name) for title in titles), default=0.0)


def _titled(book: Book, record: Record, entry: Entry) -> tuple[Record, str | None]:
    """The rule, or its part that has the entry's title; else that title, still to be found."""
    name = entry.name if len(entry.numbers) == 1 else None
    if not name or same_name(record.title or "", name) >= _SAME_TITLE:
        return record, None
    parts = [r for r in book.family(record)[1:] if same_name(r.title or "", name) >= _SAME_TITLE]
    if len(parts) == 1:
        return parts[0], None
    ours, theirs = set(words(name)), set(words(record.title or ""))
    is_label_only = not record.title and ":" not in record.in_force and not book.children[record.id]
    return record, None if ours <= theirs or is_label_only else name
