"""Gathers a run of errata blocks into entries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from rulebinder.errata.split.evidence import (
    bold_end,
    descends,
    is_bare_heading,
    is_correction,
    is_labelled_only,
    is_lead_in,
    is_question,
    marker_of,
    names_target,
    order,
    read_heads,
    title_of,
)
from rulebinder.errata.split.heads import ANSWER, QUESTION, Head, after_marker, title_end
from rulebinder.errata.split.table_entries import (
    headerless_entries,
    is_errata_table,
    table_of_entries,
)
from rulebinder.errata.vocabulary import LABEL, first_name, pattern, says
from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.model.traced import Traced
from rulebinder.text.dates import is_date_line
from rulebinder.text.lists import BULLET

Opening = Literal["head", "question", "item", "plain"]

_LONGEST_LEAD_IN = 20  # characters before a colon, as in "For example:"
_FRONT = 3  # blocks
_AWAITS_WORDING = re.compile(r"(?i)(?::|\bread|\bfollows\.?|\bfollowing\.?)$")


@dataclass(slots=True)
class _Entry:
    record: DraftRecord
    opening: Opening
    numbers: str = ""
    marker: str = ""  # how the list that it is an item of is marked
    lines: list[tuple[Traced, bool]] = field(default_factory=list)  # and whether each is an item

    @property
    def last_line(self) -> str:
        return self.lines[-1][0].text if self.lines else ""

    @property
    def awaits_wording(self) -> bool:
        return not self.lines or bool(_AWAITS_WORDING.search(self.last_line[-12:]))

    @property
    def awaits_answer(self) -> bool:
        return self.last_line.endswith("?")

    @property
    def adds_rule(self) -> bool:
        opening = self.lines[0][0].text[:60] if self.lines else ""
        return says(f"{self.record.title.text} {opening}", "label.new") or (
            (not self.lines or bool(re.fullmatch(r"\(\w+\)", opening)))
            and says(f"{self.record.title.text} {opening}", "label.addition")
        )

    @property
    def is_listing(self) -> bool:
        """Whether a colon has led into paragraphs, so that more with titles may be its own."""
        return any(text.text.endswith(":") for text, _ in self.lines[:-1])

    def add(self, text: Traced) -> None:
        if text.text:
            self.lines.append((text, after_marker(text.text) > 0))

    def finish(self) -> None:
        parts: list[Traced] = []
        for at, (text, is_item) in enumerate(self.lines):
            if at:
                parts.append(Traced("\n" if is_item else "\n\n"))
            parts.append(text)
        self.record.body = Traced.join("", parts)


class _Sheet:
    """Reads blocks in order. A block opens an entry, goes on with one, or is passed through."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks
        self.heads = read_heads(blocks)
        self.next_numbers = _following_numbers(self.heads)
        self.found: list[Block | DraftRecord] = []
        self.entries: list[_Entry] = []
        self.entry: _Entry | None = None
        self.topic: DraftRecord | None = None  # a rule or card that questions stand under
        self.new_rule: _Entry | None = None
        self.in_preamble = True
        self.has_topics = False  # a heading stands below the sheet's title

    def read(self, is_whole_work: bool) -> list[Block | DraftRecord]:
        for at, block in enumerate(self.blocks):
            head = self.heads[at]
            if block.kind == "table":
                self._table(block)
            elif block.kind in ("furniture", "figure", "footnote"):
                self.found.append(block)
            elif at == 0 and not is_whole_work:
                self.found.append(replace(block, kind="heading"))
            elif self._dates_the_sheet(at):
                self.found.append(replace(block, kind="text", level=None))
            elif head:
                self._headed(block, head, self.next_numbers[at])
            elif self._is_heading(at):
                self.found.append(replace(block, kind="heading"))
                self.entry = self.topic = self.new_rule = None
                if not is_whole_work or first_name(block.text.text, "about"):
                    self.in_preamble = False
                self.has_topics = self.has_topics or at > 0
            else:
                self._unheaded(block)
        for entry in self.entries:
            entry.finish()
        return self.found

    def _open(self, record: DraftRecord, opening: Opening, parent: DraftRecord | None) -> _Entry:
        if parent:
            parent.children.append(record)
        else:
            self.found.append(record)
        self.entry, self.in_preamble = _Entry(record, opening), False
        self.entries.append(self.entry)
        return self.entry

    def _table(self, block: Block) -> None:
        if is_errata_table(block) and not (self.entry and self.entry.last_line.endswith(":")):
            self.found.append(table_of_entries(block))
            self.entry, self.in_preamble = None, False
        elif not (self.entry and self.entry.awaits_wording) and (rows := headerless_entries(block)):
            self.found += rows
            self.entry, self.in_preamble = None, False
        elif self.entry:
            lines = len(self.entry.lines)
            table = DraftRecord("table", title=block.text, rows=block.rows, follows_line=lines)
            self.entry.record.children.append(table)
        else:
            self.found.append(block)

    def _dates_the_sheet(self, at: int) -> bool:
        """Whether this is the sheet's only date line, and stands under its title."""
        if not (0 < at <= _FRONT and self.in_preamble) or self.heads[at]:
            return False
        return [n for n, block in enumerate(self.blocks) if is_date_line(block.text.text)] == [at]

    def _is_heading(self, at: int) -> bool:
        block = self.blocks[at]
        if block.kind == "heading":
            return not self._is_inside_entry(at)
        if block.kind != "text" or at + 1 == len(self.blocks):
            return False
        if self.entry and self.entry.awaits_wording:
            return False
        text, following = block.text.text, self.blocks[at + 1].text.text
        return is_bare_heading(text, following) or (
            is_lead_in(text) and not self.new_rule and self._opens_entry(at + 1)
        )

    def _opens_entry(self, at: int) -> bool:
        text = self.blocks[at].text.text
        marker = marker_of(text)
        is_sibling = marker and (not self.entry or marker == self.entry.marker)
        return bool(self.heads[at] or is_sibling or is_correction(text))

    def _is_inside_entry(self, at: int) -> bool:
        """Whether a seeming heading is a caption or a question within an entry."""
        entry, text = self.entry, self.blocks[at].text.text
        if QUESTION.match(text) or ANSWER.match(text) or is_question(text):
            return True
        if not entry or at + 1 == len(self.blocks) or first_name(text, "about"):
            return False
        if says(text, "sheet.title", "sheet.title_if_alone") or entry.opening == "question":
            return False
        following = self.blocks[at + 1]
        if not entry.numbers or self.heads[at + 1] or QUESTION.match(following.text.text):
            return False
        if following.kind == "heading" and at + 2 < len(self.blocks) and self.heads[at + 2]:
            return False
        return order(self.next_numbers[at]) > order(entry.numbers)

    def _headed(self, block: Block, head: Head, next_numbers: str) -> None:
        text, entry = block.text, self.entry
        is_sub_rule = self._is_sub_rule(text.text, head, next_numbers)
        restates = entry and entry.numbers and entry.awaits_wording and not is_sub_rule
        breaks_off = entry and re.search(r"(?i)\b(?:see|in|of|to|rule|case)$", entry.last_line[-6:])
        if entry and breaks_off and text.text[head.body :][:1].islower():
            entry.add(text)
            return
        if entry and restates and order(head.numbers) == order(entry.numbers):
            entry.add(text)
            return
        record = DraftRecord(
            "rule" if is_sub_rule else "erratum",
            number=text[head.number] if head.number else Traced(),
            title=text[head.title] if head.title else Traced(),
            label=head.label,
        )
        parent = self._rule_above(head.numbers) if is_sub_rule else None
        entry = self._open(record, "head", parent)
        entry.numbers, entry.marker = head.numbers, marker_of(text.text)
        entry.add(text[head.body :])
        self.topic = None
        if not is_sub_rule:
            self.new_rule = entry if entry.adds_rule else None

    def _is_sub_rule(self, text: str, head: Head, next_numbers: str) -> bool:
        """Whether a numbered block is the wording of the new rule that an entry announced."""
        if not self.new_rule or not head.number or LABEL.match(text, head.body):
            return False
        if pattern("sheet.corrects").search(text, head.body, head.body + 160):
            return False
        if not self.new_rule.numbers:
            return self.new_rule.awaits_wording or bool(self.new_rule.record.children)
        stem = self.new_rule.numbers.removesuffix(".0")
        if head.numbers == self.new_rule.numbers or descends(head.numbers, stem):
            return True
        # One with a misprinted number still stands between its siblings.
        return bool(self.new_rule.record.children) and descends(next_numbers, stem)

    def _rule_above(self, number: str) -> DraftRecord:
        assert self.new_rule
        parent = self.new_rule.record
        while parent.children and parent.children[-1].kind == "rule":
            last = parent.children[-1]
            stem = last.number.text.removesuffix(".0")
            tails = (number.partition(".")[2], stem.partition(".")[2])
            if not descends(number, stem) and not (last.children and tails[0].startswith(tails[1])):
                break
            parent = last
        return parent

    def _unheaded(self, block: Block) -> None:
        text, entry = block.text, self.entry
        start = after_marker(text.text)
        if (
            QUESTION.match(text.text, start)
            or self._asks(text.text)
            or (block.kind == "heading" and is_question(text.text))
        ):
            self._question(text)
        elif (
            entry and entry.lines and (entry.numbers or self.topic) and is_labelled_only(text.text)
        ):
            self.topic = self.topic or entry.record  # one more entry on the same rule
            self._open(DraftRecord("erratum"), "plain", self.topic).add(text)
        elif entry and entry.lines and entry.opening == "plain" and is_labelled_only(text.text):
            self._plain(text)
        elif entry and self._goes_on(entry, text):
            entry.add(text)
        elif self.in_preamble and not (start or _stands_alone(text) or is_correction(text.text)):
            self.found.append(block)
        else:
            self._plain(text)

    def _asks(self, text: str) -> bool:
        """Whether a block with no "Q." is a question that opens an entry."""
        entry = self.entry
        if not is_question(text):
            return False
        if entry is None:
            return self.has_topics or not self.in_preamble
        if entry.opening == "head" and entry.lines:
            return "?" in entry.lines[0][0].text and not entry.awaits_answer
        return entry.opening != "head" and not entry.awaits_wording and not entry.awaits_answer

    def _question(self, text: Traced) -> None:
        entry = self.entry
        if entry and entry.opening == "head" and not entry.lines:
            entry.record.kind, self.topic = "section", entry.record
        elif entry and entry.opening == "head" and not entry.marker and not entry.numbers:
            self.topic = entry.record
        self._open(DraftRecord("erratum"), "question", self.topic).add(text)

    def _plain(self, text: Traced) -> None:
        marker = marker_of(text.text)
        if bullet := BULLET.match(text.text):
            text = text[bullet.end() :]
        entry = self._open(DraftRecord("erratum"), "item" if marker else "plain", None)
        entry.marker, self.topic = marker, None
        end = title_end(text.text, 0)
        if end and (gap := re.match(r"\s?:\s+|\s[-–—]+\s+|\s(?=\()", text.text[end : end + 9])):
            entry.record.title, text = text[:end], text[end + gap.end() :]
        entry.add(text)
        self.new_rule = entry if entry.adds_rule else None

    def _goes_on(self, entry: _Entry, block: Traced) -> bool:
        """Whether a block continues the entry: it names no target, or the entry announced it."""
        text, marker = block.text, marker_of(block.text)
        is_asked = entry.opening == "question" or any("?" in line.text for line, _ in entry.lines)
        is_sibling = marker and marker == entry.marker
        if ANSWER.match(text, after_marker(text)) and is_asked and not is_sibling:
            return True
        if is_sibling:
            return False
        if entry.awaits_wording or entry.record.kind == "rule" or text[:1].islower():
            return True
        if entry.awaits_answer and not marker:
            return True
        rest = block[after_marker(text) :]
        has_items = entry.is_listing or any(is_item for _, is_item in entry.lines)
        if marker == "1" and not has_items and says(rest.text[:80], "sheet.corrects"):
            return False
        if _stands_alone(rest) and (is_correction(rest.text) or not (entry.is_listing or marker)):
            return False
        if entry.opening in ("question", "head") or text[0] in '"“‘(':
            return True
        leads_on = pattern("sheet.lead_in").match(text) and ":" in text[:_LONGEST_LEAD_IN]
        return bool(entry.marker or len(entry.lines) > 1 or leads_on)


def _stands_alone(text: Traced) -> bool:
    """Whether a block that opens with no number says what it is about."""
    if title_of(text.text, bold_end(text)):
        return True
    if pattern("sheet.lead_in").fullmatch(text.text.partition(":")[0]):
        return False
    finds_fault = is_correction(text.text) or says(text.text[:160], "remark.corrects")
    finds_fault = finds_fault or bool(pattern("sheet.imperative").match(text.text))
    return names_target(text.text) and (
        finds_fault or bool(LABEL.search(text.text[:160])) or " should " in text.text
    )


def _following_numbers(heads: Sequence[Head | None]) -> list[str]:
    """For each block, the numbers that open the next numbered one."""
    following, numbers = [], ""
    for head in reversed(heads):
        following.append(numbers)
        numbers = head.numbers if head and head.numbers else numbers
    return following[::-1]


def gather(blocks: Sequence[Block], is_whole_work: bool) -> list[Block | DraftRecord]:
    return _Sheet(blocks).read(is_whole_work)
