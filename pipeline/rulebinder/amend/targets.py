"""Finds the records that an entry concerns."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulebinder.amend.books import Book, digits, part_words, spelling
from rulebinder.amend.citations import split_numbers
from rulebinder.amend.edits import Step
from rulebinder.amend.entries import Entry, cited_numbers, numbers_and_name
from rulebinder.amend.names import Candidate, bare_name, by_path, mentioned, quoting
from rulebinder.amend.vocabulary import terms
from rulebinder.amend.words import likeness, same_name, words
from rulebinder.errata.split.heads import PAGE, RULE_WORD, SHEET_PREFIX
from rulebinder.errata.split.phrases import pattern
from rulebinder.model.record import Record

_CLAUSE = re.compile(r"(.*\d)(?:\.?([A-Za-z])|\s?\((\w)\))")
_SUB_RULE = re.compile(rf"(?:{RULE_WORD}|(?i:part|sub-?section))\s([A-Z]|\d{{1,2}})")
_SAME_TITLE = 0.85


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
        if numbers := numbers_of(entry):
            return [self.by_number(number, entry) for number in numbers]
        named = self._by_name(entry)
        is_settled = named.target and entry.edits and not entry.is_question
        cited = [] if entry.counter or is_settled else self._cited(entry)
        if self.leads_with_numbers and not entry.is_question:
            cited = [aim for aim in cited if aim.target and not named.target]
        if not cited:
            return [named if named.target else self._by_wording(entry) or named]
        is_about_a_piece = named.number and (entry.name is None or "#" in named.number)
        return [named] * bool(is_about_a_piece and not (named.target and entry.edits)) + cited

    def _cited(self, entry: Entry) -> list[Aim]:
        cited: dict[str | None, Aim] = {}
        changed = {said for edit in entry.edits for said in (edit.old, edit.new)}
        for number, cued in cited_numbers(entry):
            if number in changed:
                continue  # a reference that it corrects
            aim = self.by_number(number, entry)
            if cued or aim.target:
                cited.setdefault(aim.number, replace(aim, is_cited=True))
        return list(cited.values())

    def by_number(self, number: str, entry: Entry) -> Aim:
        found, is_opening = self._numbered(number, exact=True), number in entry.numbers
        if not found and SHEET_PREFIX.match(number):
            number = SHEET_PREFIX.sub("", number)
        found = found or self._numbered(number)
        place: tuple[Step, ...] = ()
        if not found and (clause := _CLAUSE.fullmatch(number)):
            found, place = self._numbered(clause[1]), (Step("item", label=clause[2] or clause[3]),)
            found = [pair for pair in found if not _has_lettered_rules(*pair)]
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
        record = book.records.get(record.replaced_by or "", record)
        record, subtitle = _titled(book, record, entry, is_opening)
        return Aim(number, Target(book, record, subtitle, place, doubt), is_numbered=True)

    def by_id(self, record_id: str) -> Target | None:
        book = next((book for book in self.books if record_id in book.records), None)
        return Target(book, book.records[record_id]) if book else None

    def _numbered(self, number: str, exact: bool = False) -> list[Candidate]:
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

    def _respaced(self, number: str) -> list[Candidate]:
        """6.3.3 for the case system's 6.33, and the reverse."""
        section, _, rest = number.partition(".")
        other = rest.replace(".", "") if "." in rest else ".".join(rest)
        return self._numbered(f"{section}.{other}", exact=True) if len(rest) > 1 else []

    def in_part(self, found: list[Candidate], entry: Entry) -> list[Candidate]:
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

    def _best(self, found: list[Candidate], entry: Entry) -> list[Candidate]:
        found = [pair for pair in found if not pair[1].replaced_by] or found
        if len(found) > 1 and entry.name:
            fits = [_title_fit(book, record, entry.name) for book, record in found]
            if max(fits) >= _SAME_TITLE:
                return [pair for pair, fit in zip(found, fits, strict=True) if fit == max(fits)]
        return found

    def _by_name(self, entry: Entry) -> Aim:
        own = bare_name(entry.name) if entry.name and entry.name.lower() != "note" else ""
        topic = bare_name(entry.part or "")
        is_piece = bool(not own and re.search(r"#\s?\d", entry.part or ""))
        found, subtitle = by_path(self.books, own)
        name = entry.name if own else None
        if not found and not is_piece:
            found = mentioned(self.books, entry)
        if not found and (not own or entry.edits or entry.labels):
            found, subtitle = by_path(self.books, topic)
            subtitle = own or subtitle
        if found and len(found := self.in_part(found, entry) or found) > 1:
            found = [pair for pair in found if pair[1].table] or found
        if len(found) == 1 and not entry.counter:
            book, record = found[0]
            name = name or (entry.part if is_piece else record.title)
            if _only_shares_a_name(entry, book, record):
                return Aim(name, None, "It is for a card whose text the rulebook does not print.")
            return Aim(name, Target(book, record, subtitle))
        if is_piece or (not own and re.search(r"\s(?:Table|Chart|Track|List)$", entry.part or "")):
            name = entry.part
        if name is None:
            return Aim(None, None, "It names no rule.")
        return Aim(name, None, f"No one rule or table is called “{name}”.")

    def _by_wording(self, entry: Entry) -> Aim | None:
        """An entry that gives only a page is placed by the words that it quotes."""
        if len(entry.edits) != 1 or entry.counter or not entry.edits[0].quoted:
            return None
        old = entry.edits[0].old or ""
        found = quoting(self.books, old) if len(words(old)) > 1 else []
        if len(found) != 1:
            return None
        book, record = found[0]
        on_a_page = PAGE.search(f"{entry.record.title or ''} {entry.record.text[:40]}")
        about_a_piece = any(map(pattern("component").search, [entry.name or "", entry.part or ""]))
        is_sure = on_a_page and len(words(old)) > 2 and not about_a_piece
        doubt = None if is_sure else "It names no rule, but only this one has the quoted words."
        return Aim(record.number or record.title, Target(book, record, doubt=doubt))


_NO_RULEBOOK = "The rulebook is not in the archive, or is not tied to this sheet."


def _has_lettered_rules(book: Book, record: Record) -> bool:
    """Where 3.1a is a rule of its own, a missing 3.1d is no item of 3.1."""
    return any(_CLAUSE.fullmatch(child.number or "") for child in book.children[record.id])


def _only_shares_a_name(entry: Entry, book: Book, record: Record) -> bool:
    """What a book prints under a card's name may be its history, or a rule of the same name."""
    if not terms("card").search(f"{entry.name or ''} {entry.part or ''}"):
        return False
    above = [other.title or "" for other in book.lineage(record)][1:]
    if any(map(terms("commentary").search, above)):
        return True
    text = record.in_force
    return not all(edit.old or likeness(edit.new, text) >= 0.5 for edit in entry.edits)


def numbers_of(entry: Entry) -> list[str]:
    """Those that open it or, when each instruction names its rule and they agree, all of those."""
    opening = entry.numbers or _topic_numbers(entry)
    named = list(dict.fromkeys(number for edit in entry.edits for number in edit.rules))
    agree = all(edit.rules for edit in entry.edits) and set(opening) <= set(named)
    return named if not opening or agree else opening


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


def _titled(
    book: Book, record: Record, entry: Entry, is_opening: bool
) -> tuple[Record, str | None]:
    """The rule, or its part that has the entry's title; else that title, still to be found."""
    name = entry.name if len(entry.numbers) == 1 and is_opening else None
    if not name or same_name(record.title or "", name) >= _SAME_TITLE:
        return record, None
    if step := _SUB_RULE.fullmatch(name):
        for child in book.children[record.id]:
            if child.number == step[1]:
                return child, None
    parts = [r for r in book.family(record)[1:] if same_name(r.title or "", name) >= _SAME_TITLE]
    if len(parts) == 1:
        return parts[0], None
    ours, theirs = set(words(name)), set(words(record.title or ""))
    is_label_only = not record.title and ":" not in record.in_force and not book.children[record.id]
    is_label_only = is_label_only and not terms("attachment").fullmatch(name)
    return record, None if ours <= theirs or is_label_only else name
