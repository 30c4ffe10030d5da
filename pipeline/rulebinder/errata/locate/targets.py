"""Finds the records that an entry concerns."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

from rulebinder.errata.entries import Entry, numbers_and_name
from rulebinder.errata.locate import names
from rulebinder.errata.locate.names import Candidate
from rulebinder.errata.locate.rulebook import Rulebook, digits, part_words
from rulebinder.errata.parse.instructions import Instruction, PlaceStep
from rulebinder.errata.reasons import Reason
from rulebinder.errata.split.heads import PAGE, SHEET_PREFIX
from rulebinder.errata.vocabulary import RULE_WORD, first_name, phrase, says
from rulebinder.model.erratum import About
from rulebinder.model.record import Record
from rulebinder.text import numbers
from rulebinder.text.align import likeness, occurrences
from rulebinder.text.quotes import mask_quotes
from rulebinder.text.words import forms

_CLAUSE = re.compile(r"(.*\d)(?:\.?([A-Za-z])|\s?\((\w)\))")
_CITATION = re.compile(
    rf"(?:(?P<cue>{RULE_WORD}\s?|{phrase('sheet.see')}\s)|(?P<version>{phrase('sheet.version')})\s?)?"
    rf"(?P<open>[(\[])?(?P<numbers>{numbers.NUMBERS})(?!\s{phrase('sheet.measure')})"
)
_SPREADSHEET = re.compile(r"(?i)\.(?:xlsx|ods|csv|tsv)$")
_SAME_TITLE = 0.8  # likeness; a sheet may shorten a title or change its endings
_SAME_TEXT = 0.5  # likeness; a new wording keeps about half of the old


@dataclass(frozen=True, slots=True)
class Target:
    """A rule or a thing that an entry names, and what was found for it."""

    name: str | None  # its number, or its name
    book: Rulebook | None = None
    record: Record | None = None
    reason: Reason | None = None  # why there is no record, or why it may be the wrong one
    about: About = "rule"
    place: tuple[PlaceStep, ...] = ()  # the clause that the entry's number ends in
    is_numbered: bool = False


class TargetFinder:
    """Looks one sheet's entries up in its own work, and then in the works that it reaches."""

    def __init__(self, entries: Sequence[Entry], own: Rulebook, others: Sequence[Rulebook]) -> None:
        self.books = [own, *others]
        self.has_rulebook = bool(others or own.by_number or own.document.work.kind != "errata")
        self.has_parts = _reuses_numbers(entries)
        # A spreadsheet stores a typed 2.10 as 2.1, unless the column is text.
        keeps_zeros = any(re.search(r"\.\d+0$", n) for entry in entries for n in entry.numbers)
        files = (place.file for entry in entries[:1] for place in entry.record.places)
        self.drops_zeros = not keeps_zeros and any(map(_SPREADSHEET.search, files))

    def targets(self, entry: Entry) -> list[Target]:
        name = names.bare_name(entry.name or "")
        is_card = first_name(entry.name or "", "about") != first_name(name, "about")
        is_a_heading = not (is_card or says(name, "about.chart")) and names.titled(self.books, name)
        about = _about(entry, bool(is_a_heading))
        if named := numbers_of(entry):
            return [self._of_component(self.by_number(n, entry), about, entry) for n in named]
        if (
            not entry.reading.question
            and says(entry.body, "remark.faults_the_rule")
            and first_name(f"{entry.name or ''} {entry.body}", "about")
        ):
            return self._faulted(entry)
        if entry.counter:
            return [Target(entry.name, reason=Reason.COMPONENT, about="counter")]
        if about in ("rule", "card") and (marked := self._marked(entry)):
            return [marked]
        if about == "rule" and (listed := self._listed(entry)):
            return listed
        by_name = self._by_name(entry, about)
        edits = entry.reading.commands or any(claim.old for claim in entry.reading.claims)
        refers_on = re.match(rf"\({phrase('sheet.see')}", entry.body)
        is_settled = by_name.about != "rule" or (edits and not refers_on)
        if by_name.record and is_settled and not entry.reading.question:
            return [by_name]
        cited = self._cited(entry) if about == "rule" or entry.reading.question else []
        if cited:
            is_own = by_name.record and all(by_name.record is not each.record for each in cited)
            return [by_name] * bool(by_name.about == "card" or (is_own and not entry.name)) + cited
        return [by_name if by_name.record else self._by_wording(entry, by_name)]

    def _of_component(self, target: Target, about: About, entry: Entry) -> Target:
        """The target under a heading such as Cards.

        A number there is a card's, unless it can only be a rule's.
        """
        if about == "rule":
            return target
        if target.record and numbers.is_unmistakable(target.name or ""):
            is_chart = (
                about == "chart" and any(r.table for r in target.book.family(target.record))
                if target.book
                else False
            )
            return replace(
                target, about=about, reason=target.reason if is_chart else Reason.OTHER_TEXT
            )
        return Target(target.name, reason=Reason.COMPONENT, about=about)

    def by_number(self, number: str, entry: Entry) -> Target:
        found = self._numbered(number, exact=True)
        if not found and SHEET_PREFIX.match(number):
            number = SHEET_PREFIX.sub("", number)
        found, place = found or self._numbered(number), cast(tuple[PlaceStep, ...], ())
        if not found and (clause := _CLAUSE.fullmatch(number)):
            found, place = (
                self._numbered(clause[1]),
                (PlaceStep("item", label=clause[2] or clause[3]),),
            )
            found = [pair for pair in found if not _has_lettered_rules(*pair)]
        if self.drops_zeros and re.fullmatch(r"\d+\.\d+", number):
            found = [*found, *self._numbered(f"{number}0", exact=True)]
        found = self._best(self.in_part(found, entry), entry)
        if len(found) != 1:
            reason = Reason.RULE_AMBIGUOUS if found else self._absent(Reason.RULE_MISSING)
            return Target(number, reason=reason, is_numbered=True)
        book, record = found[0]
        record = book.records.get(record.replaced_by or "", record)
        return Target(number, book, record, None, _about_record(record), place, True)

    def by_id(self, record_id: str) -> Candidate | None:
        return next(((b, b.records[record_id]) for b in self.books if record_id in b.records), None)

    def _absent(self, reason: Reason) -> Reason:
        return reason if self.has_rulebook else Reason.NO_RULEBOOK

    def _numbered(self, number: str, exact: bool = False) -> list[Candidate]:
        for books in (self.books[:1], self.books[1:]):
            if found := [(b, r) for b in books for r in b.by_number.get(numbers.key(number), [])]:
                return found
        return [
            (book, record)
            for book in (self.books if not exact else ())
            for record in book.by_digits.get(digits(number), [])
            if not (number[0].isalpha() and (record.number or "")[0].isalpha())
        ]

    def in_part(self, found: list[Candidate], entry: Entry) -> list[Candidate]:
        """The candidates in the part or booklet that a heading above the entry names."""
        for title in entry.titles:
            key = part_words(title)
            if inside := [(book, record) for book, record in found if _is_in(book, record, key)]:
                return inside
            if self.has_parts and any(key in book.parts for book in self.books):
                return []
        if self.has_parts and entry.name:
            return [pair for pair in found if _title_fit(*pair, entry.name) >= _SAME_TITLE]
        return found

    def _best(self, found: list[Candidate], entry: Entry) -> list[Candidate]:
        """Narrows the candidates by the entry's title, and then by the words that it quotes."""
        found = [pair for pair in found if not pair[1].replaced_by] or found
        if len(found) > 1 and entry.name:
            found = [p for p in found if _title_fit(*p, entry.name) >= _SAME_TITLE] or found
        quoted = [command.old.text for command in entry.reading.commands if command.old]
        if len(found) > 1 and quoted:
            found = [pair for pair in found if occurrences(quoted[0], pair[1].text)] or found
        return found

    def _marked(self, entry: Entry) -> Target | None:
        """The look-up paragraph that an opening "(2)" or "#7" names, if the book has it."""
        target = self.by_number(entry.mark, entry) if entry.mark else None
        is_paragraph = target and target.record and target.record.kind == "paragraph"
        return target if is_paragraph and not says(entry.part or "", "about.card") else None

    def _faulted(self, entry: Entry) -> list[Target]:
        """The rules that an entry on a component says are wrong too."""
        found = self._cited(entry)
        held = [replace(target, reason=target.reason or Reason.OTHER_TEXT) for target in found]
        return held or [Target(entry.name, reason=self._absent(Reason.NO_RULE_NAMED))]

    def _listed(self, entry: Entry) -> list[Target]:
        """The targets of a title that lists several headings."""
        name = names.bare_name(entry.name or "")
        found = [
            names.titled(self.books, part) for part in re.split(r",?\s(?:and|&)\s|\s?[,/]\s", name)
        ]
        is_list = re.search(r"\sand\s|[&/]", name) and not names.titled(self.books, name)
        if not is_list or any(len(each) != 1 for each in found):
            return []
        commands = entry.reading.commands
        doubt = (
            Reason.PLACE_UNCLEAR
            if any(c.verb == "replace" and not c.old for c in commands)
            else None
        )
        return [Target(record.title, book, record, doubt) for [(book, record)] in found]

    def _cited(self, entry: Entry) -> list[Target]:
        """The rules that it mentions. It may change one only if it mentions no other."""
        changed = {claim.old for claim in entry.reading.claims}
        cited: dict[str | None, Target] = {}
        for number, is_cued in citations(
            mask_quotes(f"{entry.record.title or ''} {entry.record.text}")
        ):
            target = self.by_number(number, entry)
            if number not in changed and (target.record or is_cued):
                cited.setdefault(target.name, target)
        is_one = len(cited) == 1
        return [
            t if is_one or t.reason else replace(t, reason=Reason.OTHER_TEXT)
            for t in cited.values()
        ]

    def _by_name(self, entry: Entry, about: About) -> Target:
        own = (
            names.bare_name(entry.name)
            if entry.name and not says(entry.name, "sheet.aside")
            else ""
        )
        said = " ".join([entry.name or "", *_naming_words(entry)])
        found = names.by_path(self.books, own) or names.mentioned(self.books, said)
        topics = (names.by_path(self.books, names.bare_name(title)) for title in entry.titles[:1])
        above = next(topics, [])
        is_topic = not found and not (
            own and about != "rule" and not any(e.table for b, r in above for e in b.family(r))
        )
        if own and any(re.search(rf"(?i)\b{re.escape(own)}:", record.text) for _, record in above):
            found = above
        found = self.in_part(found, entry) or found or (above if is_topic else [])
        if len(found) > 1:
            found = [pair for pair in found if pair[1].table] or self._best(found, entry)
        name = entry.name or (
            entry.part
            if about != "rule" and re.search(r"#\s?\d|(?i:table|chart|track)$", entry.part or "")
            else None
        )
        above_it = [r for b, own in found for r in b.lineage(own) if r is not own]
        if entry.mark and any(says(record.title or "", "heading.of_cards") for record in above_it):
            about = "card"
        if len(found) == 1 and (about in ("rule", "chart") or _is_printed_in(found[0][1], entry)):
            book, record = found[0]
            is_chart = about == "chart" and not any(each.table for each in book.family(record))
            doubt = Reason.OTHER_TEXT if is_chart else None
            about = _about_record(record) if about == "rule" else about
            return Target(name or record.title, book, record, doubt, about)
        if about == "chart" and name and (citing := names.rule_of_chart(self.books, own or name)):
            return Target(name, *citing, Reason.OTHER_TEXT, about)
        if about != "rule":
            return Target(name, reason=Reason.COMPONENT, about=about)
        reason = (
            Reason.RULE_AMBIGUOUS if found else Reason.RULE_MISSING if own else Reason.NO_RULE_NAMED
        )
        return Target(name, reason=self._absent(reason))

    def _by_wording(self, entry: Entry, unfound: Target) -> Target:
        """An entry that gives a page at most is placed by the words that it shares with a rule.

        One that only mentions a component may still correct a rule that has the words it replaces.
        """
        if _about(entry, is_a_heading=True) != "rule":
            return unfound
        reading = entry.reading
        quoted = [w.text for c in reading.commands if (w := c.old or c.after or c.before)][:1]
        found = self._on_page(names.quoting(self.books, quoted[0]), entry) if quoted else []
        denied = [*quoted, *(claim.old for claim in reading.claims if claim.old)]
        best = found[0] if len(found) == 1 else names.restated(self.books, entry)
        holders = names.quoting(self.books, denied[0]) if denied and " " in denied[0] else []
        is_guess = best is None and len(holders) == 1
        best = holders[0] if is_guess else best
        thing = first_name(mask_quotes(f"{entry.name or ''} {entry.body[:200]}"), "about")
        if thing and not (best and any(occurrences(old, best[1].text) for old in denied)):
            return replace(unfound, reason=Reason.COMPONENT, about=cast(About, thing))
        if best is None:
            return unfound
        is_sure = (
            (len(found) == 1 and len(forms(quoted[0])) > 2) or _page_of(entry) or denied != quoted
        )
        book, record = best
        doubt = None if is_sure and not is_guess and unfound.about == "rule" else Reason.OTHER_TEXT
        return Target(record.number or record.title, book, record, doubt, _about_record(record))

    def _on_page(self, found: list[Candidate], entry: Entry) -> list[Candidate]:
        page = _page_of(entry)
        return [
            pair for pair in found if any(p.page == page for p in pair[1].places if page)
        ] or found


def citations(text: str) -> Iterator[tuple[str, bool]]:
    """The rule numbers in a text, and whether a bracket or a word such as "see" shows each."""
    for found in _CITATION.finditer(text):
        is_rule = found["cue"] and not re.match(r"(?i)para|see|per", found["cue"])
        for number in numbers.split_numbers(found["numbers"]) if not found["version"] else ():
            if numbers.is_unmistakable(number) or is_rule or (found["cue"] and len(number) > 2):
                yield number, bool(found["cue"] or found["open"])


def _page_of(entry: Entry) -> int | None:
    page = PAGE.search(f"{entry.record.title or ''} {entry.record.text[:60]}")
    return int(re.findall(r"\d+", page[0])[0]) if page else None


def _naming_words(entry: Entry) -> list[str]:
    """The words of an entry that may name a heading: not its new wording."""
    reading = entry.reading
    said = [reading.question, *(command.context for command in reading.commands)]
    quotes = any(command.old or command.new for command in reading.commands)
    lead = re.split(r":\s|(?<=read)\s", entry.body)[0] if quotes else entry.body[:200]
    return [
        *said,
        lead
        if not quotes
        or not any(w and w.text in lead for c in reading.commands for w in (c.old, c.new))
        else mask_quotes(lead),
    ]


def _about(entry: Entry, is_a_heading: bool) -> About:
    """What an entry corrects, by its title, unless that is a rule's heading, or its headings."""
    for title in [*([] if entry.numbers or is_a_heading else [entry.name or ""]), *entry.titles]:
        if thing := first_name(title, "about"):
            return (
                "rule"
                if says(title, "heading.rules") and title != entry.name
                else cast(About, thing)
            )
        if says(title, "heading.rules") and title != entry.name:
            break
    topic = next(iter(entry.titles), "")
    is_card = re.search(r"#\s?\d", topic) and not says(topic, "sheet.title", "sheet.serial")
    return "card" if is_card else "rule"


def _about_record(record: Record) -> About:
    return "chart" if record.table else "rule"


def _has_lettered_rules(book: Rulebook, record: Record) -> bool:
    """Whether its children are rules such as 3.1a. If so, a missing 3.1d is no item of 3.1."""
    return any(_CLAUSE.fullmatch(child.number or "") for child in book.children[record.id])


def _is_printed_in(record: Record, entry: Entry) -> bool:
    """Whether the record has the entry's wording, and does not merely share a card's name."""
    commands = entry.reading.commands
    return any(
        occurrences(c.old.text, record.text)
        if c.old
        else c.new and likeness(c.new.text, record.text) >= _SAME_TEXT
        for c in commands
    )


def numbers_of(entry: Entry) -> list[str]:
    """The rule numbers that open or head an entry, and those that its instructions name."""
    named = [n for each in entry.reading.commands for n in each.rules]
    opening = entry.numbers or ([] if named else _topic_numbers(entry))
    named += [
        n for claim in entry.reading.claims if claim.old or claim.has_cue for n in claim.rules
    ]
    known = set(map(digits, opening))
    return [*opening, *(n for n in dict.fromkeys(named) if digits(n) not in known)]


def instructions_for(entry: Entry, target: Target) -> list[Instruction]:
    """The instructions that bear on one of an entry's targets."""
    own, opening = digits(target.name or ""), set(map(digits, entry.numbers))
    several = target.is_numbered and len(numbers_of(entry)) > 1
    found: list[Instruction] = []
    topic = names.bare_name(entry.name or "")
    unclear = next(
        (c.doubt for c in entry.reading.commands if c.doubt is Reason.UNCLEAR_REMARK), None
    )
    for nth, command in enumerate(entry.reading.commands):
        named = set(map(digits, command.rules))
        doubt = command.doubt or unclear
        if several and nth == 0 and opening and not named <= opening:
            doubt = doubt or Reason.OTHER_TEXT
        elif several and own not in (named or opening or {own}):
            continue
        elif (
            several and len(named or opening) > 1 and command.verb == "replace" and not command.old
        ):
            doubt = doubt or Reason.PLACE_UNCLEAR
        place = [*target.place, *command.place]
        found.append(replace(command, place=place, topic=f"{topic} {command.topic}", doubt=doubt))
    for claim in entry.reading.claims:
        named = set(map(digits, claim.rules)) if claim.old or claim.has_cue else set()
        is_first = claim is entry.reading.claims[0] and not entry.reading.commands
        if not several or own in (named or opening or {own}) or (is_first and own in opening):
            found.append(replace(claim, topic=f"{topic} {claim.topic}"))
    return found


def _topic_numbers(entry: Entry) -> list[str]:
    """The rule that heads a run of questions."""
    if not entry.headings or entry.headings[0].kind == "table":
        return []
    topic = entry.headings[0]
    if topic.number and (
        numbers.is_unmistakable(topic.number) or re.search(r"\d\.\d|\d{3}", topic.number)
    ):
        return numbers.split_numbers(topic.number)
    return numbers_and_name(topic.title or "")[0] if topic.title != entry.sheet.work.title else []


def _reuses_numbers(entries: Sequence[Entry]) -> bool:
    """Whether numbers have unlike titles under different headings, more often than by a slip."""
    seen: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.numbers and entry.name:
            seen[entry.numbers[0]].append(entry)
    return any(
        part_words(first.part or "") != part_words(other.part or "")
        and not likeness(first.name or "", other.name or "")
        for first, *others in seen.values()
        for other in others
    )


def _is_in(book: Rulebook, record: Record, key: frozenset[str]) -> bool:
    titles = [each.title or "" for each in book.lineage(record) if "." not in (each.number or "")]
    titles += [book.document.work.title, book.document.work.id]
    return bool(key) and any(key <= part_words(title) for title in titles)


def _title_fit(book: Rulebook, record: Record, name: str) -> float:
    titles = [member.title for member in (record, *book.children[record.id]) if member.title]
    titles += re.findall(r"(?m)^([^.:\n]{3,70})[.:]", record.text)
    return max((likeness(title, name) for title in titles), default=0.0)
