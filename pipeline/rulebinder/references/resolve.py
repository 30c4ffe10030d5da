"""Works out which record a reference means, and says so when it cannot."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from rulebinder.model.ids import work_of
from rulebinder.model.record import Record
from rulebinder.references import cues, number_forms
from rulebinder.references.mentions import Mention
from rulebinder.references.names import NameMention, as_name, names_of, part_words, telling_words
from rulebinder.references.record_index import MOST_CANDIDATES, RecordIndex
from rulebinder.references.scheme import is_titled
from rulebinder.text.numbers import key as number_key

_POINTER = 50  # characters in a text such as "(see the back page)"


class Resolution(NamedTuple):
    status: Literal["resolved", "outside", "ambiguous", "dangling"]
    target: str | None = None
    candidates: Sequence[str] = ()


class Resolver:
    """Resolves the references of one work."""

    def __init__(self, own: RecordIndex, others: Sequence[RecordIndex]) -> None:
        self._own, self._others = own, others
        self._books = {book.document.work.id: book for book in (own, *others)}
        self._entries: dict[str, list[tuple[frozenset[str], str]]] = defaultdict(list)
        self._entry_parts: dict[str, frozenset[str]] = {}
        self._entry_targets: dict[str, Record] = {}
        for erratum in own.document.errata:
            part = telling_words((erratum.part or "").split())
            self._entry_parts[erratum.record] = part
            if erratum.number:
                self._entries[number_key(erratum.number)].append((part, erratum.record))
            book = self._books.get(work_of(erratum.target or ""))
            if book and erratum.target in book.records:
                self._entry_targets.setdefault(erratum.record, book.records[erratum.target])
        self._sheet_parts = frozenset().union(*self._entry_parts.values())
        self._part_names = frozenset(
            word for book in self._books.values() for word in _part_names(book)
        )

    def number(self, holder: Record, mention: Mention) -> Resolution | None:
        """Resolves a number. None if it names a table that the book does not number."""
        origin = self._origin(holder)
        tiers = self._named_books(mention) or self._tiers(holder, origin)
        if mention.lead == "page":
            return self._page(mention, tiers[0])
        found = _first_found(tiers, lambda book: _look_up(book, mention))
        if found and self._names_another_book(mention, found):
            return Resolution("outside")
        if found:
            return self._choose(found, origin, mention)
        if mention.lead in ("table", "division"):
            return None
        books = [book for tier in tiers for book in tier if not book.is_sheet]
        complete = set(self._own.document.work.amends) <= set(self._books)
        number = mention.number
        if complete and any(b.could_have(number) and not b.begins_after(number) for b in books):
            alike = (book.repunctuated(mention.number) for book in books if "." in mention.number)
            return Resolution("dangling", None, [record for found in alike for record in found])
        return Resolution("outside", None, self._entries_on(holder, mention))

    def name(self, holder: Record, mention: NameMention) -> Resolution | None:
        """Resolves a name. None if a section names itself, or a passing name fits several."""
        origin = self._origin(holder)
        found = _first_found(
            self._tiers(holder, origin),
            lambda book: book.named(mention.name),
        )
        if not mention.called_a_rule:
            found = [record for record in found if mention.name in names_of(record)]
        if not (mention.directed or mention.called_a_rule):
            found = [record for record in found if self._is_chart(record)]
        here = {record.id for record in self._lineage(holder)}
        elsewhere = [record for record in found if record.id not in here]
        if not elsewhere or (not mention.directed and len(found) > 1):
            return None
        return _outcome(elsewhere)

    def _names_another_book(self, mention: Mention, found: Sequence[Record]) -> bool:
        """Whether it names a book that is not here, as "SSR 2.3" or "2.1 of Convoy Raid" may."""
        name = _foreign_name(mention)
        if not name:
            return False
        titles = [
            f"{b.document.work.title} {b.document.work.game_title or ''}"
            for b in self._books.values()
        ]
        titles += [above.title or "" for record in found for above in self._lineage(record)]
        said = " ".join([*titles, *(r.text for r in found), *self._books, *self._part_names])
        known = set(re.findall(r"[^\W\d_]+", said.casefold()))
        initials = " ".join(map(_initials, titles))
        return not all(
            word in known or word.removesuffix("s") in known or word in initials for word in name
        )

    def _is_chart(self, record: Record) -> bool:
        """Whether the record shows a chart, or only says where one is."""
        book = self._books[work_of(record.id)]
        return book.shows_table(record) or 0 < len(record.text) < _POINTER

    def _lineage(self, record: Record) -> list[Record]:
        return [record, *self._books[work_of(record.id)].ancestors(record)]

    def _origin(self, holder: Record) -> Record:
        """The record that a reference is resolved from: for an erratum, the rule that it amends."""
        targets = (self._entry_targets.get(record.id) for record in self._lineage(holder))
        return next(filter(None, targets), holder)

    def _tiers(self, holder: Record, origin: Record) -> list[list[RecordIndex]]:
        """The works to look in, likeliest first. Works in one tier are equally likely."""
        rulebooks = [book for book in self._others if not book.is_sheet]
        if origin is not holder:
            return [[self._books[work_of(origin.id)]], rulebooks, [self._own]]
        if rulebooks and (self._own.is_sheet or holder.kind == "erratum"):
            return [rulebooks, [self._own]]
        return [[self._own], rulebooks]

    def _named_books(self, mention: Mention) -> list[list[RecordIndex]]:
        """The one tier that "of the scenario booklet" names; it is empty if that is absent."""
        phrase = _book_phrase(mention)
        if not phrase:
            return self._named_set(mention)
        if any(word in cues.THIS for word in phrase):
            return [[self._own]]
        words = telling_words(phrase)
        if not words and (own_name := phrase[-1].casefold()) in cues.BOOKLETS:
            return [[book for book in self._books.values() if own_name in _called(book)]]
        if not words or words <= self._part_names:
            rulebooks = [b for b in self._books.values() if b.document.work.kind == "rulebook"]
            return [rulebooks] if rulebooks and self._own not in rulebooks else []
        return [[book for book in self._books.values() if words <= _title_words(book)]]

    def _named_set(self, mention: Mention) -> list[list[RecordIndex]]:
        """The booklets that a phrase such as "Series rule 4.2" names, other than this one."""
        words = frozenset(word for word in _part_phrase(mention) if word in cues.SETS)
        if not words or self._own.is_sheet or words & (self._part_names | _title_words(self._own)):
            return []
        named = [book for book in self._others if words & _title_words(book)]
        return [named or [book for book in self._others if not book.is_sheet]]

    def _page(self, mention: Mention, books: Sequence[RecordIndex]) -> Resolution:
        found = [
            record for book in books if not book.is_sheet for record in book.page(mention.number)
        ]
        return _outcome(found) if found else Resolution("outside")

    def _choose(self, found: list[Record], origin: Record, mention: Mention) -> Resolution:
        book = self._books[work_of(found[0].id)]
        restarts = book.restarts(found[0].number or "")
        part = _part_phrase(mention) & self._part_names
        if part and (restarts or len(found) > 1):
            inside = [r for r in found if self._books[work_of(r.id)].is_in_part(r, part)]
            if not inside and restarts:
                return Resolution("dangling", None, [record.id for record in found])
            found = inside or found
        found = [r for r in found if is_titled(mention, r) or _follows_title(mention, r)] or found
        if mention.lead == "rule" and "." not in mention.number:  # a chapter, not a list's item
            tops = {record.id for record in book.outermost(mention.number)}
            found = [r for r in found if r.id in tops or "." in (r.number or "")] or found
        if len(found) > 1 and restarts:
            found = self._nearest(found, origin)
        return _outcome(found)

    def _nearest(self, found: list[Record], origin: Record) -> list[Record]:
        """The candidates in the smallest part that also holds the reference."""
        scopes = [{above.id for above in self._lineage(record)[1:]} for record in found]
        for above in self._lineage(origin):
            if inside := [r for r, scope in zip(found, scopes, strict=True) if above.id in scope]:
                return inside
        # The first part often has no heading but the book's title.
        in_first = self._lineage(origin)[-1].kind == "rule"
        return [r for r in found if in_first and self._lineage(r)[-1].kind == "rule"] or found

    def _entries_on(self, holder: Record, mention: Mention) -> list[str]:
        """The sheet's own entries on a rule of an absent book."""
        keys = number_forms.spellings(mention.number)
        entries = [entry for key in keys for entry in self._entries.get(key, [])[:MOST_CANDIDATES]]
        if named := _part_phrase(mention) & self._sheet_parts:
            entries = [(part, record) for part, record in entries if part & named]
        else:
            own = self._entry_parts.get(holder.id)
            entries = [(part, record) for part, record in entries if part == own] or entries
        return list(dict.fromkeys(record for _, record in entries if record != holder.id))


def _outcome(found: Sequence[Record]) -> Resolution:
    if len(found) == 1:
        return Resolution("resolved", found[0].id)
    return Resolution("ambiguous", None, [record.id for record in found])


def _first_found(
    tiers: Sequence[Sequence[RecordIndex]], look_up: Callable[[RecordIndex], list[Record]]
) -> list[Record]:
    found = ([record for book in tier for record in look_up(book)] for tier in tiers)
    return next(filter(None, found), [])


def _look_up(book: RecordIndex, mention: Mention) -> list[Record]:
    if mention.lead == "table":
        tables = [table for table in book.table(mention.number) if _has_its_tag(mention, table)]
        # A decimal book numbers a chart like a rule.
        return tables or (book.numbered(mention.number) if "." in mention.number else [])
    divisions = book.division(mention.before[-1], mention.number) if mention.before else []
    if divisions or mention.lead == "division":
        return divisions
    lettered = mention.chapter and book.numbered(mention.chapter + mention.number)
    return lettered or book.numbered(mention.number)


def _has_its_tag(mention: Mention, table: Record) -> bool:
    """Whether the mention has the table's tag, if any. A variant's "B-2 [N]" is not B-2."""
    tag = re.match(r"\S+ \[(\w+)\]", table.title or "")
    return not tag or mention.after[:2] == ("[", tag[1])


def _follows_title(mention: Mention, record: Record) -> bool:
    """Whether the record's title comes just before, as in "the Loss Table (4.2)"."""
    title = as_name(record.title or "")
    return bool(title) and as_name(" ".join(mention.before))[-len(title) :] == title


def _part_names(book: RecordIndex) -> set[str]:
    """The words in the headings under which numbering starts."""
    tops = (
        r
        for r in book.document.records
        if r.number
        and r.kind in ("section", "rule")
        and ("." in r.number or book.restarts(r.number))
    )
    parts = {above.id: above for record in tops for above in book.ancestors(record)}
    return {word for part in parts.values() for word in part_words(part)}


def _title_words(book: RecordIndex) -> frozenset[str]:
    work = book.document.work
    return telling_words(f"{work.title} {work.id} {work.kind or ''}".replace("-", " ").split())


def _called(book: RecordIndex) -> str:
    work = book.document.work
    return re.sub(r"[\W_]", "", f"{work.title} {work.id}").casefold()


def _initials(title: str) -> str:
    """A title's initials, with its small words and without them, as ZOC and TEC are made."""
    words = re.findall(r"[^\W\d_]+", title.casefold())
    return " ".join("".join(w[0] for w in words if len(w) > least) for least in (0, 2, 3))


def _foreign_name(mention: Mention) -> frozenset[str]:
    """Initials just before a rule's number, or the capitalised words after its "of"."""
    last = "".join(mention.before[-1:])
    is_alone = not "".join(mention.before[-2:-1]).isupper()
    if re.fullmatch(r"[A-Z]{3,4}", last) and is_alone and not mention.lead and not mention.bracket:
        return telling_words([last])
    if mention.after[:1] == ("of",) and mention.lead in ("rule", "see"):
        name = takewhile(lambda word: word[0].isupper(), mention.after[1:5])
        return telling_words(list(name))
    return frozenset()


def _owner_phrase(mention: Mention) -> list[str]:
    """The words after "of the", as far as one such as Rules or Booklet."""
    if not mention.after or mention.after[0] not in cues.OF:
        return []
    words = [word.rstrip(".") for word in takewhile(lambda w: w[0].isalnum(), mention.after[1:6])]
    ends = (
        nth
        for nth, word in enumerate(words)
        if word in cues.BOOK or word in cues.RULE or word.lower() == "game"
    )
    return words[: next(ends, -1) + 1]


def _name_before(mention: Mention) -> list[str]:
    """The capitalised words before the lead, as in "Advanced Rule 4.0"."""
    words = list(mention.before[:-1] if mention.lead in ("rule", "page") else mention.before)
    if words[-1:] in ([","], ["!"]) and mention.lead in ("page", "rule"):
        words.pop()
    name = takewhile(
        lambda w: not w.endswith(".") and (w[0].isupper() or w in cues.BOOK), words[::-1]
    )
    return list(name)[::-1]


def _book_phrase(mention: Mention) -> list[str]:
    phrases = (_owner_phrase(mention), _name_before(mention))
    return next((phrase for phrase in phrases if phrase and phrase[-1] in cues.BOOK), [])


def _part_phrase(mention: Mention) -> frozenset[str]:
    adjective = mention.before[-2:-1] if mention.lead == "rule" else ()
    return telling_words([*_owner_phrase(mention), *_name_before(mention), *adjective])
