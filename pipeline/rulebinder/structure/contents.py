"""Printed contents lists and indexes: kept as furniture, and read for the levels of headings.

No reader sees furniture, so a list that may be a part of the rules stays in the body.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from operator import add
from typing import NamedTuple

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.structure import conventions, locators
from rulebinder.structure.labels import NUMBERED, compound_number, opening_number
from rulebinder.structure.line_kinds import indented, is_prose, is_short, key_of, lines_of
from rulebinder.text.line_breaks import LEADER
from rulebinder.text.sentences import ends_sentence

_PAGE = re.compile(r"\s\d{1,3}$")
_NEXT_COLUMN = re.compile(r"(?<=[.·…_]{2}) ?\d{1,3} (?=\S)")
_REMARK = re.compile(r" \([^()]*\)")
# Without spaces, because such a heading is often letter-spaced.
_LIST_HEADINGS = {name.replace(" ", ""): "contents" for name in conventions.CONTENTS} | {
    name.replace(" ", ""): "index" for name in conventions.INDEX
}
_LONGEST_HEADING = 40  # characters; a longer line does not head a list
_LONGEST_LAPSE = 4  # blocks; if more in a row are no entries, the list has ended
_FRONT_MATTER = 12  # paragraphs; a list after more needs a heading or leaders
_LONGEST_ENTRY = 8  # words; a longer numbered sentence is a rule
_FEWEST_ENTRIES = 4  # lines; fewer are no list unless "Contents" heads them
_MANY_ENTRIES = 20  # lines; more than a sequence of play has
_RECURRING_IN_FRONT = 1 / 3  # of the lines with leaders; so many must recur as headings
_RECURRING_ELSEWHERE = 2 / 3  # the same, for a list that is not at the front
_RECURRING_PLAIN = 0.75  # the same, for a list with no leaders
_HEADING_TEXT = 0.6  # of a bare list's lines; so many must recur just above a paragraph
_HEADING_REACH = 3  # blocks: a heading, a subheading and their paragraph


class ContentsEntry(NamedTuple):
    key: str
    depth: int | None  # None when the list does not show levels
    number: str


@lru_cache(8192)
def title_key(line: str) -> str:
    """A heading's words without its number, and an entry's without its leader and page."""
    if leader := LEADER.search(line):
        line = line[: leader.start()]
    marker = NUMBERED.match(line)
    return key_of(line[marker.end() :] if marker else line) or key_of(line)


def mark_contents(blocks: Sequence[Block]) -> tuple[list[Block], list[ContentsEntry]]:
    """The blocks with each printed list as one block of furniture, and the contents' entries."""
    finder = _ListFinder(blocks)
    marked: list[Block] = []
    entries: list[ContentsEntry] = []
    at = searched = paragraphs = 0
    while at < len(blocks):
        heading, tally = _heading_of_list(blocks[at]), _EntryCounts()
        if at >= searched or heading:
            tally, searched = finder.list_at(at, heading)
        kind = _kind_of_list(tally, heading, in_front=paragraphs <= _FRONT_MATTER)
        if kind and finder.points_into_book(at, searched, tally, heading):
            marked.append(_as_furniture(blocks[at:searched]))
            entries += _entries(blocks[at:searched]) if kind == "contents" else []
            at = searched
        else:
            marked.append(blocks[at])
            paragraphs += not is_short(blocks[at].text.text)
            at += 1
    return marked, entries


def _heading_of_list(block: Block) -> str | None:
    if block.kind == "furniture" or not block.text.text:
        return None
    breaks = (start for start, word in block.text.marks[1:_LONGEST_HEADING] if word.starts_line)
    line = block.text.text[: next(breaks, None)]
    return (
        _LIST_HEADINGS.get(key_of(line).replace(" ", "")) if len(line) <= _LONGEST_HEADING else None
    )


def _lines(block: Block) -> list[str]:
    if block.kind in ("furniture", "figure"):
        return []
    rows = [" ".join(cell.text for cell in row).strip() for row in block.rows]
    return [line for line in lines_of(block.text) + rows if line]


class _EntryCounts(NamedTuple):
    lines: int = 0
    hits: int = 0
    leaders: int = 0
    recurring: int = 0

    def plus(self, other: "_EntryCounts") -> "_EntryCounts":
        return _EntryCounts(*map(add, self, other))


class _ListFinder:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks
        self.lines = [_lines(block) for block in blocks]
        self.last_seen: dict[str, int] = {}
        self.numbers: set[str] = set()
        for index, (block, lines) in enumerate(zip(blocks, self.lines, strict=True)):
            openings = [line for line in lines[1:] if not line[0].islower()]
            for line in [] if block.rows else {block.text.text, *lines[:1], *openings}:
                if number := compound_number(line):
                    self.last_seen[number] = index
                    self.numbers.add(number)
                if is_short(line):
                    self.last_seen[title_key(line)] = index

    def list_at(self, start: int, heading: str | None) -> tuple[_EntryCounts, int]:
        """The run of entry-like blocks that begins here, and where it ends."""
        total = accepted = _EntryCounts()
        end, lapse, first = start, 0, ""
        for at in range(start, len(self.blocks)):
            lines = self.lines[at]
            if not lines or (len(lines) == 1 and _heading_of_list(self.blocks[at])):
                lapse += bool(lines)
                if (heading or first) and lapse <= _LONGEST_LAPSE:
                    continue
                break
            if first and self._begins_body(at, first):
                break
            tally = self._tally(at, heading)
            total = total.plus(tally)
            if 2 * tally.hits >= tally.lines:
                end, lapse, accepted = at + 1, 0, total
                first = first or lines[bool(at == start and heading)]
                continue
            lapse += 1
            if lapse > _LONGEST_LAPSE or not (heading or first) or self._is_paragraph(at):
                break
        return accepted, end

    def points_into_book(
        self, start: int, end: int, tally: _EntryCounts, heading: str | None
    ) -> bool:
        """Tells a contents list from a list of phases, forces, prices or parts, which recur too."""
        lines = [line for block in self.lines[start:end] for line in block]
        has_leaders = tally.leaders >= _FEWEST_ENTRIES
        is_numbered = locators.are_rule_titles(lines)
        recurs = tally.recurring >= _RECURRING_IN_FRONT * tally.leaders
        if heading == "index" or (is_numbered and heading):
            return True
        if has_leaders and ((is_numbered and recurs) or locators.cite_rules(lines, self.numbers)):
            return True
        if not is_numbered and locators.have_quantities(lines):
            return False
        if heading:
            return True
        before = [block for block in self.lines[:start] if block]
        if any(block[-1].endswith(":") for block in [*before[-1:], lines[:1]]):
            return False
        if has_leaders:
            counted = 2 * sum(bool(NUMBERED.match(line)) for line in lines) >= tally.leaders
            return (recurs or counted) and locators.lead_to_pages(lines)
        if is_numbered or locators.have_pages(lines):
            return True
        on_cover = all(key_of(block[0]) in conventions.COVER_PHRASES for block in before[1:])
        heads = sum(self._heads_text(line, end) for line in lines)
        return (on_cover or len(lines) >= _MANY_ENTRIES) and heads > _HEADING_TEXT * len(lines)

    def _heads_text(self, line: str, after: int) -> bool:
        at = self.last_seen.get(title_key(line), 0)
        return at >= after and any(map(self._is_paragraph, range(at, at + _HEADING_REACH)))

    def _is_paragraph(self, at: int) -> bool:
        text = self.blocks[at].text.text if at < len(self.blocks) else ""
        is_closed = ends_sentence(text) and not text.endswith("..")
        if not (is_closed and is_prose(text)) or LEADER.search(text):
            return False
        return not (
            len(text.split(maxsplit=_LONGEST_ENTRY)) <= _LONGEST_ENTRY and compound_number(text)
        )

    def _begins_body(self, at: int, first_entry: str) -> bool:
        """Whether the list ends here: at its first entry's heading, or one over a paragraph."""
        block, line = self.blocks[at], self.lines[at][0]
        if LEADER.search(block.text.text) or block.rows:
            return False
        if title_key(line) in (title_key(first_entry), title_key(_PAGE.sub("", first_entry))):
            return True
        if block.kind == "item" or _PAGE.search(line) or not self._is_paragraph(at + 1):
            return False
        return block.kind == "heading" or not self._recurs(line, at)

    def _tally(self, at: int, heading: str | None) -> _EntryCounts:
        tally = _EntryCounts()
        sentences = self._is_paragraph(at)
        if sentences and heading != "index":
            return _EntryCounts(lines=len(self.lines[at]))
        for line in self.lines[at]:
            leader = bool(LEADER.search(line))
            title = not sentences and is_short(line)
            recurs = (title or leader) and self._recurs(line, at)
            numbered = heading and title and (_PAGE.search(line) or compound_number(line))
            cited = heading == "index" and re.search(r"\d\W{0,2}$|\bsee\b", line)
            hit = bool(leader or recurs or numbered or cited)
            tally = tally.plus(_EntryCounts(1, hit, leader, recurs))
        return tally

    def _recurs(self, line: str, at: int) -> bool:
        keys = [title_key(line), title_key(_PAGE.sub("", line))]
        if number := compound_number(line):
            keys.append(number)
        return any(key and self.last_seen.get(key, 0) > at for key in keys)


def _kind_of_list(tally: _EntryCounts, heading: str | None, in_front: bool) -> str | None:
    """ "contents", "index" or None. A parts list may be headed "Contents" too."""
    if 2 * tally.hits < tally.lines or tally.hits < 2:
        return None
    if heading == "index":
        return heading if tally.hits >= _FEWEST_ENTRIES else None
    if heading:
        return heading if tally.recurring or tally.leaders else None
    share = tally.recurring / tally.leaders if tally.leaders >= _FEWEST_ENTRIES else 0
    if in_front and share >= _RECURRING_IN_FRONT:
        return "contents"
    if tally.leaders >= _MANY_ENTRIES or share >= _RECURRING_ELSEWHERE:
        return "index"
    repeated = tally.recurring >= max(_FEWEST_ENTRIES, _RECURRING_PLAIN * tally.lines)
    return "contents" if in_front and repeated else None


def _as_furniture(blocks: Sequence[Block]) -> Block:
    lines = []
    for block in blocks:
        lines.append(indented(block.text, block.level) if block.kind == "item" else block.text)
        lines += [Traced.join(" ", row) for row in block.rows]
    return Block("furniture", Traced.join("\n", lines))


def _entries(blocks: Sequence[Block]) -> list[ContentsEntry]:
    placed = [
        (line, block.level or round(block.indent))
        for block in blocks
        if not _heading_of_list(block) or len(_lines(block)) > 1
        for row in _lines(block)
        for line in _NEXT_COLUMN.split(row)
    ]
    depths = sorted({depth for _, depth in placed})
    return [
        ContentsEntry(
            key, depths.index(depth) + 1 if len(depths) > 1 else None, opening_number(line)
        )
        for line, depth in placed
        for key in dict.fromkeys(map(title_key, [line, _PAGE.sub("", line), _REMARK.sub("", line)]))
    ]
