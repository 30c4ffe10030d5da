"""Gathers a run of errata blocks into entries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.model.traced import Traced
from rulebinder.structure.errata.heads import (
    ANSWER,
    BULLET,
    COUNTER,
    NUMBER,
    ORDINAL,
    QUESTION,
    RULE_WORD,
    Head,
    after_marker,
    read_head,
    title_end,
)
from rulebinder.structure.errata.phrases import LABEL, pattern, phrase
from rulebinder.structure.errata.tables import is_errata_table, table_of_entries

Opening = Literal["head", "question", "item", "plain"]

_CITES = re.compile(rf"{RULE_WORD}\s?{NUMBER}|(?=\w{{1,4}}\.\d){NUMBER}")
_NEW_RULE = re.compile(phrase("new", "labels"))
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
    def adds_rule(self) -> bool:
        opening = self.lines[0][0].text[:60] if self.lines else ""
        return bool(_NEW_RULE.search(f"{self.record.title.text} {opening}"))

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
        self.heads = _heads(blocks)
        self.next_numbers = _next_numbers(self.heads)
        self.found: list[Block | DraftRecord] = []
        self.entries: list[_Entry] = []
        self.entry: _Entry | None = None
        self.topic: DraftRecord | None = None  # a rule or card that questions stand under
        self.new_rule: _Entry | None = None
        self.in_preamble = True

    def read(self, is_whole_work: bool) -> list[Block | DraftRecord]:
        for at, block in enumerate(self.blocks):
            head = self.heads[at]
            if block.kind == "table":
                self._table(block)
            elif block.kind in ("furniture", "figure", "footnote"):
                self.found.append(block)
            elif at == 0 and not is_whole_work:
                self.found.append(replace(block, kind="heading"))
            elif head:
                self._headed(block, head, self.next_numbers[at])
            elif block.kind == "heading" and not self._is_inside_entry(at):
                self.found.append(block)
                self.entry = self.topic = self.new_rule = None
                if not is_whole_work or pattern("component").search(block.text.text):
                    self.in_preamble = False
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
        elif self.entry:
            lines = len(self.entry.lines)
            table = DraftRecord("table", title=block.text, rows=block.rows, follows_line=lines)
            self.entry.record.children.append(table)
        else:
            self.found.append(block)

    def _is_inside_entry(self, at: int) -> bool:
        """A caption in a long entry looks like a heading, but no entry follows it."""
        entry, text = self.entry, self.blocks[at].text.text
        if QUESTION.match(text) or ANSWER.match(text):
            return True
        if not entry or at + 1 == len(self.blocks) or pattern("component").search(text):
            return False
        if pattern("sheet").search(text) or entry.opening == "question":
            return False
        if entry.lines and entry.awaits_wording and not self.heads[at + 1]:
            return True
        following = self.blocks[at + 1]
        if not entry.numbers or self.heads[at + 1] or QUESTION.match(following.text.text):
            return False
        if following.kind == "heading" and at + 2 < len(self.blocks) and self.heads[at + 2]:
            return False
        return _order(self.next_numbers[at]) > _order(entry.numbers)

    def _headed(self, block: Block, head: Head, next_numbers: str) -> None:
        text, entry = block.text, self.entry
        is_sub_rule = self._is_sub_rule(text.text, head, next_numbers)
        restates = entry and entry.numbers and entry.awaits_wording and not is_sub_rule
        if entry and restates and _order(head.numbers) == _order(entry.numbers):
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
        entry.numbers, entry.marker = head.numbers, _marker(text.text)
        entry.add(text[head.body :])
        self.topic = None
        if not is_sub_rule:
            self.new_rule = entry if entry.adds_rule else None

    def _is_sub_rule(self, text: str, head: Head, next_numbers: str) -> bool:
        """Whether a numbered block is the wording of the new rule that an entry announced."""
        if not self.new_rule or not head.number or LABEL.match(text, head.body):
            return False
        if pattern("corrects").search(text, head.body, head.body + 160):
            return False
        if not self.new_rule.numbers:
            return self.new_rule.awaits_wording or bool(self.new_rule.record.children)
        stem = self.new_rule.numbers.removesuffix(".0")
        if head.numbers == self.new_rule.numbers or _descends(head.numbers, stem):
            return True
        # One with a misprinted number still stands between its siblings.
        return bool(self.new_rule.record.children) and _descends(next_numbers, stem)

    def _rule_above(self, number: str) -> DraftRecord:
        assert self.new_rule
        parent = self.new_rule.record
        while parent.children and parent.children[-1].kind == "rule":
            last = parent.children[-1]
            stem = last.number.text.removesuffix(".0")
            tails = (number.partition(".")[2], stem.partition(".")[2])
            if not _descends(number, stem) and not (
                last.children and tails[0].startswith(tails[1])
            ):
                break
            parent = last
        return parent

    def _unheaded(self, block: Block) -> None:
        text, entry = block.text, self.entry
        start = after_marker(text.text)
        if QUESTION.match(text.text, start):
            self._question(text)
        elif entry and self._goes_on(entry, text.text):
            entry.add(text)
        elif self.in_preamble and not (start or _is_correction(text.text)):
            self.found.append(block)
        else:
            self._plain(text)

    def _question(self, text: Traced) -> None:
        entry = self.entry
        if entry and entry.opening == "head" and not entry.lines:
            entry.record.kind, self.topic = "section", entry.record
        elif entry and entry.opening == "head" and not entry.marker and not entry.numbers:
            self.topic = entry.record
        self._open(DraftRecord("erratum"), "question", self.topic).add(text)

    def _plain(self, text: Traced) -> None:
        marker = _marker(text.text)
        if bullet := BULLET.match(text.text):
            text = text[bullet.end() :]
        entry = self._open(DraftRecord("erratum"), "item" if marker else "plain", None)
        entry.marker, self.topic = marker, None
        end = title_end(text.text, 0)
        if end and (gap := re.match(r"\s?:\s+|\s[-–—]+\s+|\s(?=\()", text.text[end : end + 9])):
            entry.record.title, text = text[:end], text[end + gap.end() :]
        entry.add(text)
        self.new_rule = entry if entry.adds_rule else None

    def _goes_on(self, entry: _Entry, text: str) -> bool:
        marker = _marker(text)
        if ANSWER.match(text, after_marker(text)) and not (marker and marker == entry.marker):
            return True
        if marker and marker == entry.marker:
            return False
        if entry.awaits_wording or entry.record.kind == "rule" or text[:1].islower():
            return True
        if entry.opening == "question":
            return not _stands_alone(text)
        if entry.opening == "head":
            return bool(marker) or not _stands_alone(text)
        return bool(entry.marker and marker) or (len(entry.lines) > 1 and not _stands_alone(text))


def gather(blocks: Sequence[Block], is_whole_work: bool) -> list[Block | DraftRecord]:
    return _Sheet(blocks).read(is_whole_work)


def _stands_alone(text: str) -> bool:
    """Whether a block that opens with no number still says what it corrects."""
    opening = text[:160]
    counter = COUNTER.match(opening)
    if counter and counter["values"]:
        return True
    names_target = _CITES.search(opening) or pattern("component").search(opening[:50])
    return bool(names_target and (pattern("corrects").search(opening) or LABEL.search(opening)))


def _is_correction(text: str) -> bool:
    """Whether a block at the top of a sheet is an entry, rather than its introduction."""
    opening = text[:160]
    names_target = _CITES.search(opening) or pattern("component").search(opening[:50])
    instructs = pattern("instruction").search(opening) or re.search(r"\bshould\b", opening)
    return bool(
        _stands_alone(text) or pattern("corrects").search(opening) or (names_target and instructs)
    )


def _marker(text: str) -> str:
    if BULLET.match(text):
        return text[0]
    return "1" if ORDINAL.match(text) else ""


def _heads(blocks: Sequence[Block]) -> list[Head | None]:
    """A leading "2." counts the entries when a "1." comes before it; otherwise it is a rule."""
    ordinals = [
        (at, int(found[1]))
        for at, block in enumerate(blocks)
        if (found := ORDINAL.match(block.text.text))
    ]
    listed: set[int] = set()
    for nth, (at, value) in enumerate(ordinals):
        follows = nth > 0 and ordinals[nth - 1][0] in listed and ordinals[nth - 1][1] == value - 1
        if value == 1 or follows or ")" in blocks[at].text.text[:5]:
            listed.add(at)
    return [
        read_head(block.text.text, at in listed, _bold_end(block.text))
        if block.kind in ("text", "item", "heading")
        else None
        for at, block in enumerate(blocks)
    ]


def _bold_end(text: Traced) -> int:
    end = 0
    for mark in text.marks:
        if not mark.word.bold:
            break
        end = mark.end
    return end


def _next_numbers(heads: Sequence[Head | None]) -> list[str]:
    """For each block, the numbers that open the next numbered one."""
    following, numbers = [], ""
    for head in reversed(heads):
        following.append(numbers)
        numbers = head.numbers if head and head.numbers else numbers
    return following[::-1]


def _order(numbers: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", numbers)]


def _descends(number: str, stem: str) -> bool:
    return number != stem and number.startswith(stem if "." in stem else f"{stem}.")
