"""Reads a sheet's records as entries: what each names, and what it says."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rulebinder.errata.parse import parse
from rulebinder.errata.parse.instructions import ELLIPSES, Command, ParsedEntry, Wording
from rulebinder.errata.parse.tokens import tokens_of
from rulebinder.errata.reasons import Reason
from rulebinder.errata.split.heads import ANSWER, COUNTER, QUESTION, read_head, title_end
from rulebinder.errata.split.regions import SHEET_KINDS
from rulebinder.errata.split.table_entries import errata_columns
from rulebinder.errata.vocabulary import (
    BRACKETED_LABEL,
    LABEL,
    RULE_WORD,
    label_names,
    pattern,
    phrase,
    says,
)
from rulebinder.model.document import Document
from rulebinder.model.erratum import Counter
from rulebinder.model.record import Record
from rulebinder.text.lists import list_mark
from rulebinder.text.numbers import NUMBER, NUMBERS, is_unmistakable, split_numbers
from rulebinder.text.quotes import mask_quotes
from rulebinder.text.sentences import FINAL_STOPS, SENTENCE_END

_ANNOUNCES_RULE = re.compile(
    rf"(?:{phrase('label.new')}\s(?:{RULE_WORD}\s?)?|{phrase('label.addition')}\s(?:a\s)?"
    rf"{RULE_WORD}\s?)\[?(?P<number>{NUMBER})\]?"
    r"|(?i:add|insert)\s(?:\w+\s){0,3}new\s(?:rule|case|section)(?:[^.:]{0,30}:|\s[\"“‘])"
)
_TARGET_AT_END = re.compile(
    rf"\s?[(\[](?:{RULE_WORD}\s?)?(?P<bracketed>{NUMBERS})[)\]]$"
    rf"|(?:^|\s){phrase('sheet.about')}\s(?:{RULE_WORD}\s?)?(?P<numbers>{NUMBERS})$"
)
_ANSWER = re.compile(rf"(?<!\S){ANSWER.pattern}\s*")
_ASKS = re.compile(rf"(?:[^{FINAL_STOPS}:\n]|\.\d){{0,400}}\?")
_CUT_OFF_NOTE = re.compile(
    rf"[(\[][^()\[\]]{{0,80}}{phrase('sheet.cut_off')}[^()\[\]]{{0,80}}[)\]]"
)
_UNFINISHED = re.compile(rf"(?:{phrase('sheet.unfinished')}|,)$")
_NOTHING = re.compile(
    r"(?i)\W*(?:none|nothing|missing|omitted|n/a|blank|add|new|deleted?|removed?)?\W*"
)
_HEAD_GAP = " \n:,;.–—-"
_LABEL_REACH = 100  # characters; a bracket that comes later belongs to the wording
_ANNOUNCEMENT_REACH = 40  # characters; a later "new rule" is only mentioned


@dataclass(slots=True, eq=False)
class Entry:
    record: Record
    sheet: Document
    headings: list[Record]  # above it, nearest first
    children: list[Record]  # all below it
    numbers: list[str] = field(default_factory=list)  # the rules that it opens with
    name: str | None = None  # its title, or the name that it opens with
    mark: str = ""  # a number that may count the entries, or be a paragraph's or a card's
    body: str = ""  # after its head and labels
    labels: list[str] = field(default_factory=list)
    reading: ParsedEntry = field(default_factory=ParsedEntry)
    struck: str = ""  # its words that are struck through
    limit: Reason | None = None  # what the sheet says of all its entries
    cut_off: bool = False
    counter: Counter | None = None

    @property
    def titles(self) -> list[str]:
        """The titles of the headings above it, without the sheet's own title."""
        titles = (record.title for record in self.headings if record.title)
        return [title for title in titles if title != self.sheet.work.title]

    @property
    def part(self) -> str | None:
        return next((record.title for record in self.headings if record.title), None)


def read_entries(sheet: Document) -> list[Entry]:
    records = {record.id: record for record in sheet.records}
    entries: list[Entry] = []
    below: dict[str, list[Record]] = defaultdict(list)
    for record in sheet.records:
        above = list(_above(record, records))
        if record.kind == "erratum":
            entries.append(Entry(record, sheet, _own_headings(above, sheet), below[record.id]))
        elif holder := next((other for other in above if other.kind == "erratum"), None):
            below[holder.id].append(record)
    limits = [found for record in sheet.records if (found := _limit_on_all(record))]
    for entry in entries:
        _read(entry)
        headed = {None, *(record.id for record in entry.headings)}
        entry.limit = next((reason for under, reason in limits if under in headed), None)
    return entries


def _above(record: Record, records: dict[str, Record]) -> Iterator[Record]:
    while parent := records.get(record.parent or ""):
        yield (record := parent)


def _limit_on_all(record: Record) -> tuple[str | None, Reason] | None:
    """The heading whose entries a preface makes optional or limits to one case, and which."""
    for sentence in re.split(
        rf"{SENTENCE_END}\s", record.text if record.kind in ("section", "erratum", "note") else ""
    ):
        if found := pattern("remark.several").search(sentence):
            rest = sentence[found.end() :]
            is_optional = re.match(
                rf"[^.]{{0,40}}?\b(?:are|is)\s(?:\w+\s)?{phrase('heading.not_binding')}", rest
            )
            if is_optional or (
                says(rest, "remark.only") and says(rest, "remark.variant", "heading.cases")
            ):
                under = (
                    record.parent
                    if record.kind != "section"
                    else record.id
                    if record.parent
                    else None
                )
                return under, Reason.OPTIONAL if is_optional else Reason.OTHER_TEXT
    return None


def _own_headings(above: list[Record], sheet: Document) -> list[Record]:
    """The headings above an entry, without a chapter that bound-in errata merely follow."""
    announcing = [
        at
        for at, r in enumerate(above)
        if says(r.title or "", "sheet.title", "sheet.title_if_alone")
    ]
    return (
        above if sheet.work.kind in SHEET_KINDS or not announcing else above[: announcing[-1] + 1]
    )


def _read(entry: Entry) -> None:
    text, notes = _CUT_OFF_NOTE.subn("", _without_struck_words(entry))
    text = _read_labels(entry, _read_head(entry, text.rstrip()))
    entry.body = text = text.strip()
    entry.cut_off = bool(notes or text.endswith(ELLIPSES) or _UNFINISHED.search(text[-12:]))
    table = entry.headings[0].table if entry.headings else None
    if table and errata_columns(table.header):
        entry.reading, entry.cut_off = _read_row(table.header, entry), False
    elif QUESTION.match(text) or _ASKS.match(mask_quotes(text)):
        entry.reading = _read_answer(text)
    else:
        _read_new_rule(entry)
        entry.counter = _counter(entry)
        if "new" not in entry.labels and not entry.counter:
            entry.reading = parse(_with_place(entry), entry.labels)
    claims = entry.reading.claims
    if entry.struck and len(claims) == 1 and not claims[0].old:
        claims[0].old = entry.struck.strip()


def _without_struck_words(entry: Entry) -> str:
    """The entry's text without its struck words, which are kept as its old wording."""
    text = entry.record.text
    spans = [style for style in entry.record.styles if style.style == "struck"]
    if 2 * sum(span.end - span.start for span in spans) > len(text):
        entry.struck = text
        return text
    for span in reversed(spans):
        entry.struck = f"{text[span.start : span.end]} {entry.struck}"
        text = text[: span.start] + text[span.end :].removeprefix(
            " " * text[: span.start].endswith(" ")
        )
    return text


def _read_answer(text: str) -> ParsedEntry:
    answer = _ANSWER.search(text, 2) or re.search(rf"\?\W*?(?:\s+|$)(?![^{FINAL_STOPS}]*\?)", text)
    question, said = (text[: answer.start() + 1], text[answer.end() :]) if answer else (text, "")
    reply = re.match(rf"{phrase('remark.yes', 'remark.no')}(?:[.,;:!]|\s[-–—]+|$)\s*", said)
    reading = parse(said[reply.end() :] if reply else said)
    reading.question = question
    reading.reply = "" if not reply else "no" if says(reply[0], "remark.no") else "yes"
    return reading


def _with_place(entry: Entry) -> str:
    """The entry's body, after any place that ends its title, as in "Ships, second paragraph"."""
    name = entry.name or ""
    tokens = tokens_of(name, mask_quotes(name), 0, len(name))
    first = next((token.start for token in tokens if token.kind == "place"), None)
    if first is None or not re.search(r"(?:^|[,–—(-]\s?|\bthe\s)$", name[:first]):
        return entry.body
    entry.name = name[:first].rstrip(f"{_HEAD_GAP}(") or None
    return f"{name[first:].rstrip(')')}: {entry.body}"


def _read_head(entry: Entry, text: str) -> str:
    record = entry.record
    if mark := re.match(r"[(#]?(\d{1,4})[.):]?(?:\s|$)", record.title or text):
        entry.mark = mark[1]
    if record.number:
        entry.numbers, entry.name = split_numbers(record.number), record.title
    elif record.title:
        entry.numbers, entry.name = numbers_and_name(record.title)
    else:
        head = read_head(text, listed=True)
        entry.numbers = split_numbers(head.numbers) if head else []
        text = text[len(list_mark(text)) :] if not QUESTION.match(text) else text
        if head:
            return _without_head(text, head.numbers)
        end = title_end(text, 0)
        if end and re.match(r"\s?:|\s*[-–—]+\s|\.\s", text[end : end + 4]):
            entry.numbers, entry.name = numbers_and_name(text[:end].strip())
            return text[end:].lstrip(_HEAD_GAP)
    return text


def _without_head(text: str, numbers: str) -> str:
    """The text without a head such as "2. Rule 3D.", unless that is a sentence's subject."""
    head = re.match(
        rf".{{0,40}}?{re.escape(numbers)}[\])]?(?:[.:]|\s[-–—]+|(?=\s[(A-Z\"“]))\s+", text
    )
    return text[head.end() :] if numbers and head else text


def numbers_and_name(title: str) -> tuple[list[str], str | None]:
    """The numbers and the name in a title such as "Page 4, Rule 5.2 Stacking"."""
    head = read_head(f"{title}:", listed=True)
    if head and head.numbers:
        name = title.partition(head.numbers)[2].lstrip(f"{_HEAD_GAP}])")
        return split_numbers(head.numbers), name or None
    last = _TARGET_AT_END.search(title)
    numbers = last["bracketed"] or last["numbers"] if last else ""
    if last and is_unmistakable(numbers) and not says(title, "sheet.version"):
        return split_numbers(numbers), (title[: last.start()] or None) if last[
            "bracketed"
        ] else None
    return [], title


def _read_labels(entry: Entry, text: str) -> str:
    """Takes out the labels. "Add:" stays, as it is an instruction too."""
    if entry.name and (labels := list(BRACKETED_LABEL.finditer(entry.name))):
        entry.labels = label_names(labels[0][0])
        entry.name = BRACKETED_LABEL.sub("", entry.name).strip() or None
    found = list(BRACKETED_LABEL.finditer(mask_quotes(text)))
    found = [
        label for label in found if label.start() < _LABEL_REACH or label.end() >= len(text) - 1
    ]
    if not any(label.start() == 0 for label in found) and (opening := LABEL.match(text)):
        found.insert(0, opening)
    for label in reversed(found):
        entry.labels[:0] = label_names(label[0])
        if label[0].lower() not in ("add", "new", "corrected", "revised"):
            rest = text[label.end() :]
            rest = rest if label.start() else re.sub(r"^\s?(?:[:–—-]+|\.(?!\.))?\s*", "", rest)
            text = text[: label.start()] + rest
    if text.lower().startswith("new:") and re.search(r"(?i)\b(?:old|was):", text):
        entry.labels.remove("new")
    entry.labels = list(dict.fromkeys(entry.labels))
    return text


def _read_new_rule(entry: Entry) -> None:
    opening = f"{entry.record.title or ''}: {entry.body[:120]}"
    announced = _ANNOUNCES_RULE.search(opening, 0)
    if announced and announced.start() >= _ANNOUNCEMENT_REACH + len(entry.record.title or ""):
        announced = None
    if announced and announced["number"]:
        entry.numbers = [announced["number"]]
    if announced or any(child.kind == "rule" for child in entry.children):
        entry.labels += ["new"] * ("new" not in entry.labels)
        entry.numbers = entry.numbers or [c.number for c in entry.children if c.number][:1]
    if "new" in entry.labels and not entry.numbers:
        entry.labels.remove("new")


def _read_row(header: Sequence[str], entry: Entry) -> ParsedEntry:
    """One row of a table of errata, whose body has a line for each other cell."""
    columns = errata_columns(header)
    assert columns
    row = [cell.strip() for cell in entry.record.text.split("\n")]
    row.insert(columns.target, "")
    row += [""] * (len(header) - len(row))
    others = [
        cell
        for at, (title, cell) in enumerate(zip(header, row, strict=False))
        if at not in columns and cell and not pattern("column.bookkeeping").fullmatch(title.strip())
    ]
    for title, cell in zip(header, row, strict=False):
        is_subject = pattern("column.subject").fullmatch(title.strip()) and cell in others
        if is_subject and not entry.name and title_end(cell, 0) == len(cell):
            entry.name = cell
            others.remove(cell)
    labels = [cell for cell in others if LABEL.fullmatch(f"({cell})")]
    entry.labels += label_names(" ".join(labels))
    old, new = "" if columns.old is None else row[columns.old], row[columns.new]
    entry.body = new
    if _NOTHING.fullmatch(old) or parse(new).commands:
        adds = columns.old is not None and "clarification" not in entry.labels
        reading = parse(_read_labels(entry, new), [*entry.labels, *["addition"] * adds])
        for command in reading.commands[:1] if not _NOTHING.fullmatch(old) else []:
            command.verb = (
                "replace" if command.verb == "insert" and command.is_implied else command.verb
            )
            command.old = command.old or (_cell(old) if command.verb != "insert" else None)
    elif _NOTHING.fullmatch(new):
        doubt = None if re.search(r"(?i)delete|remove|nothing", new) else Reason.WORDING_UNCLEAR
        reading = ParsedEntry([Command("delete", _cell(old), doubt=doubt)])
    elif pattern("column.no_wording").match(new.strip("([ ")) and new[0] not in '"“':
        reading = parse(new)
    else:
        reading = ParsedEntry([Command("replace", _cell(old), _cell(new))])
    name = entry.name or ""
    for command in reading.commands:
        command.place += [
            t.step
            for t in tokens_of(name, mask_quotes(name), 0, len(name))
            if t.kind == "place" and t.step
        ]
    for cell in (cell for cell in others if cell not in labels):
        note = parse(cell)
        reading.claims += note.claims
        reading.remarks += note.remarks
        reading.commands += note.commands
    return reading


def _cell(text: str) -> Wording:
    return Wording(text.strip('"“”„«» '))


def _counter(entry: Entry) -> Counter | None:
    titles = entry.titles[:2]
    is_listed = any(says(title, "about.counter") for title in titles)
    record = entry.record
    text = f"{record.title}: {record.text}".replace(": (", " (", 1) if record.title else record.text
    found = COUNTER.match(text, len(list_mark(text)))
    if entry.numbers or not found:
        return None
    has_values = found["values"] and (is_listed or len(re.findall(r"[-–/]", found["values"])) > 1)
    if not (has_values or (is_listed and re.search(r"\d", found["unit"]))):
        return None
    has_side = is_listed and not says(titles[0], "about.counter")
    entry.name = found["unit"]
    return Counter(
        side=titles[0].rstrip(":") if has_side else None,
        unit=found["unit"],
        values=found["values"],
        change=text[found.end() :],
    )
