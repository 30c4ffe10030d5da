"""Reads a sheet's records as entries: what each is about, and what it asks for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rulebinder.amend.citations import citations, split_numbers
from rulebinder.amend.edits import Edit
from rulebinder.amend.instructions import parse_edits
from rulebinder.amend.locators import PLACE
from rulebinder.amend.quotes import mask_quotes
from rulebinder.amend.vocabulary import terms
from rulebinder.amend.wording import without_cut_off_note
from rulebinder.errata.split.heads import (
    ANSWER,
    COUNTER,
    NUMBER,
    NUMBERS,
    QUESTION,
    RULE_WORD,
    after_marker,
    read_head,
    title_end,
)
from rulebinder.errata.split.phrases import (
    BRACKETED_LABEL,
    LABEL,
    label_names,
    pattern,
    phrase,
)
from rulebinder.errata.split.tables import errata_columns
from rulebinder.model.document import Document
from rulebinder.model.erratum import Counter
from rulebinder.model.record import Record

_ANNOUNCES_RULE = re.compile(
    rf"(?:{phrase('new', 'labels')}\s(?:{RULE_WORD}\s?)?|{phrase('addition', 'labels')}\s(?:a\s)?"
    rf"{RULE_WORD}\s?)\[?(?P<number>{NUMBER})\]?"
)
_BRACKETED_TARGET = re.compile(rf"\s?[(\[](?:{RULE_WORD}\s?)?(?P<numbers>{NUMBERS})[)\]]$")
_CALLS_ITSELF_NEW = re.compile(
    r"(?i)(?:add|insert)\s(?:\w+\s){0,3}new\s(?:rule|case|section)(?:[^.:]{0,30}:|\s[\"“‘])"
)
_ANSWER = re.compile(rf"(?<![^\s]){ANSWER.pattern}\s*")
_ASKS = re.compile(r"[^.!?:\n]{0,300}(?:\.\d[^.!?:\n]{0,300}){0,4}\?")
_PLACE_IN_TITLE = re.compile(rf"(?:^|[,–-]\s|\s\()(?P<place>{PLACE}(?:,\s{PLACE})?)\)?$")
_ENDS_IN_TARGET = re.compile(
    rf"(?:^|\s){phrase('about')}\s(?:{RULE_WORD}\s?)?(?=\w+\.\w)(?P<numbers>{NUMBERS})$"
)
_HEAD_GAP = " \n:,;.–—-"


@dataclass(slots=True)
class Entry:
    record: Record
    sheet: Document
    headings: list[Record]  # above it, nearest first
    numbers: list[str] = field(default_factory=list)  # the rules that it opens with
    name: str | None = None  # its title, or the name that it opens with
    body: str = ""  # after its head and labels
    labels: list[str] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    children: list[Record] = field(default_factory=list)  # all below it
    cut_off: bool = False
    is_question: bool = False
    counter: Counter | None = None

    @property
    def titles(self) -> list[str]:
        return [record.title for record in self.headings if record.title]

    @property
    def part(self) -> str | None:
        return next(iter(self.titles), None)

    @property
    def adds_rule(self) -> bool:
        return "new" in self.labels


def read_entries(sheet: Document) -> list[Entry]:
    records = {record.id: record for record in sheet.records}
    entries: list[Entry] = []
    below: dict[str, list[Record]] = defaultdict(list)
    for record in sheet.records:
        above = _above(record, records)
        if record.kind == "erratum":
            entries.append(Entry(record, sheet, above, children=below[record.id]))
        elif holder := next((other for other in above if other.kind == "erratum"), None):
            below[holder.id].append(record)
    for entry in entries:
        _read(entry)
    return entries


def _above(record: Record, records: dict[str, Record]) -> list[Record]:
    above = []
    while parent := records.get(record.parent or ""):
        above.append(record := parent)
    return above


def _read(entry: Entry) -> None:
    text, entry.cut_off = without_cut_off_note(entry.record.text)
    text = _read_labels(entry, _read_head(entry, text))
    entry.body = text.strip()
    table = entry.headings[0].table if entry.headings else None
    if table and (edits := _row_edits(table.header, entry)) is not None:
        entry.edits = edits
    elif QUESTION.match(text) or _ASKS.match(mask_quotes(text)):
        entry.is_question, entry.edits = True, _answer_edits(text)
    else:
        _read_new_rule(entry)
        entry.counter = _counter(entry)
        if not entry.adds_rule and not entry.counter:
            entry.edits = _run_together(entry, _body_edits(entry))


def _answer_edits(text: str) -> list[Edit]:
    """An answer's instructions. Its "ignore" may hold only for the case that was asked about."""
    answer = _ANSWER.search(text, 2) or re.search(r"\?\s+", text)
    said = text[answer.end() :] if answer else ""
    edits = [edit for edit in parse_edits(said) if edit.place or (edit.quoted and edit.old)]
    if terms("everyday").search(mask_quotes(said)) or terms("setting").search(text):
        doubt = "The answer may hold only for the case that the question puts."
        return [replace(edit, doubt=edit.doubt or doubt) for edit in edits]
    return edits


def _run_together(entry: Entry, edits: list[Edit]) -> list[Edit]:
    """Entries in one paragraph: each instruction is for the rule that was named last."""
    if not entry.numbers or not any(edit.opens_with_rule and edit.rules for edit in edits[1:]):
        return edits
    rules, named = tuple(entry.numbers), []
    for edit in edits:
        rules = edit.rules if edit.opens_with_rule and edit.rules else rules
        doubt = None if edit.rules in ((), rules) else f"It names {edit.rules[0]} as its place."
        named.append(replace(edit, rules=rules, doubt=edit.doubt or doubt))
    return named


def _body_edits(entry: Entry) -> list[Edit]:
    """A title may end in a place, as "Ships, second paragraph" does."""
    placed = _PLACE_IN_TITLE.search(entry.name or "")
    if not entry.name or not placed:
        return parse_edits(entry.body, entry.labels)
    entry.name = entry.name[: placed.start()] or None
    return parse_edits(f"{placed['place']}: {entry.body}", entry.labels)


def _read_head(entry: Entry, text: str) -> str:
    record = entry.record
    if record.number:
        entry.numbers, entry.name = split_numbers(record.number), record.title
    elif record.title:
        entry.numbers, entry.name = numbers_and_name(record.title)
    elif head := read_head(text, listed=True):
        entry.numbers = split_numbers(head.numbers)
        if head.title:
            entry.name = numbers_and_name(text[head.title])[1]
        return text[head.body if head.title else after_marker(text) :]
    else:
        text = text[after_marker(text) :]
        end = title_end(text, 0)
        if end and re.match(r"\s?:|\s*[-–—]+\s", text[end : end + 4]):
            entry.numbers, entry.name = numbers_and_name(text[:end].strip())
            return text[end:].lstrip(_HEAD_GAP)
    return text


def numbers_and_name(title: str) -> tuple[list[str], str | None]:
    """A title such as "Page 4, Rule 5.2 Stacking" in its parts."""
    head = read_head(f"{title}:", listed=True)
    if not head or not head.numbers:
        after = _BRACKETED_TARGET.search(title)
        if after and re.search(r"\w\.\w", after["numbers"]):
            return split_numbers(after["numbers"]), title[: after.start()] or None
        last = _ENDS_IN_TARGET.search(title)
        if last and not terms("version").search(title):
            return split_numbers(last["numbers"]), None
        return [], title
    name = title.partition(head.numbers)[2].lstrip(f"{_HEAD_GAP}])")
    return split_numbers(head.numbers), name or None


def _read_labels(entry: Entry, text: str) -> str:
    """Takes out the labels. "Add:" stays, as it is an instruction too."""
    found = list(BRACKETED_LABEL.finditer(text))
    found = [label for label in found if label.start() < 100 or label.end() >= len(text) - 1]
    if not any(label.start() == 0 for label in found) and (opening := LABEL.match(text)):
        found.insert(0, opening)
    for label in reversed(found):
        entry.labels[:0] = label_names(label[0])
        if label[0].lower() not in ("add", "new"):
            rest = text[label.end() :]
            text = text[: label.start()] + (
                rest if label.start() else re.sub(r"^\s?(?:[:–—-]+|\.(?!\.))?\s*", "", rest)
            )
    if text.lower().startswith("new:") and re.search(r"(?i)\b(?:old|was):", text):
        entry.labels.remove("new")
    entry.labels = list(dict.fromkeys(entry.labels))
    return text


def _read_new_rule(entry: Entry) -> None:
    opening = f"{entry.record.title or ''}: {entry.body[:120]}"
    if announced := _ANNOUNCES_RULE.search(opening):
        if announced.start() < 40 + len(entry.record.title or "") and not re.match(
            r"(?i)add\s\w+\s?\d$", announced[0]
        ):
            entry.numbers = [announced["number"]]
        else:
            return
    elif not _CALLS_ITSELF_NEW.search(opening) and not any(
        c.kind == "rule" for c in entry.children
    ):
        return
    if not entry.adds_rule:
        entry.labels.append("new")
    entry.numbers = entry.numbers or [c.number for c in entry.children if c.number][:1]


def _row_edits(header: Sequence[str], entry: Entry) -> list[Edit] | None:
    """The edits of one row of a table of errata, whose body has a line for each other cell."""
    columns = errata_columns(header)
    if columns is None:
        return None
    row = [cell.strip() for cell in entry.record.text.split("\n")]
    row.insert(columns.target, "")
    row += [""] * (len(header) - len(row))
    old = "" if columns.old is None else row[columns.old]
    new = row[columns.new]
    others = [cell for at, cell in enumerate(row) if at not in columns and not cell.isdigit()]
    entry.labels += [
        name for cell in others if LABEL.match(f"{cell}:") for name in label_names(cell)
    ]
    if not re.search(r"\w", old):
        return parse_edits(new, entry.labels)
    if not re.search(r"\w", new) or re.fullmatch(r"(?i)\(?deleted?\)?\.?", new):
        return parse_edits(f"Delete “{old.strip(_MARKS)}”")
    return parse_edits(f"Change “{old.strip(_MARKS)}” to “{new.strip(_MARKS)}”")


_MARKS = '"“”„«» '


def _counter(entry: Entry) -> Counter | None:
    titles = entry.titles[:2]
    is_listed = any(pattern("counters").search(title) for title in titles)
    record = entry.record
    text = f"{record.title}: {record.text}" if record.title else record.text
    text = text.replace(": (", " (", 1) if record.title else text
    found = COUNTER.match(text, after_marker(text))
    if (
        entry.numbers
        or not found
        or not (found["values"] or (is_listed and re.search(r"\d", found["unit"])))
    ):
        return None
    if found["values"] and not is_listed and len(re.findall(r"[-–/]", found["values"])) < 2:
        return None
    has_side = is_listed and not pattern("counters").search(titles[0])
    entry.name = found["unit"]
    return Counter(
        side=titles[0].rstrip(":") if has_side else None,
        unit=found["unit"],
        values=found["values"],
        change=text[found.end() :],
    )


def cited_numbers(entry: Entry) -> list[tuple[str, bool]]:
    """The rules that an entry mentions, and whether a word such as "see" introduces each."""
    text = f"{entry.record.title or ''} {entry.record.text}"
    return [(number, found.cued) for found in citations(text) for number in found.numbers]
