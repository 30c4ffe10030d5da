"""Printed contents lists and indexes: kept as furniture, and read for the levels of headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.wording import (
    ends_with_stop,
    indented,
    is_prose,
    is_short,
    key_of,
    lines_of,
)

_LEADER = re.compile(r"(?:[.·…_] ?){4}")
_MARKER = re.compile(r"\W{0,3}(?:[A-Z]?\d[\d.]{0,12}|[IVX]{1,5}[.)]|[A-Za-z][.)])[\])]?(?:\s+|$)")
_PAGE = re.compile(r"\s\d{1,3}$")
_DOTTED = re.compile(r"\W{0,2}([A-Z]?\d{1,3}\.\d[\d.]{0,9})")
_LONGEST_LAPSE = 4  # blocks in a row that may fail to look like entries
_FRONT_MATTER = 12  # paragraphs that may stand before a list with no heading or leaders


class Entry(NamedTuple):
    key: str
    depth: int | None  # None when the list does not show levels


def title_key(line: str) -> str:
    """A heading's words without its number, and an entry's without its leader and page."""
    if leader := _LEADER.search(line):
        line = line[: leader.start()]
    marker = _MARKER.match(line)
    return key_of(line[marker.end() :] if marker else line) or key_of(line)


def mark_contents(blocks: Sequence[Block]) -> tuple[list[Block], list[Entry]]:
    """The blocks with each printed list as one block of furniture, and the lists' entries."""
    book = _Book(blocks)
    marked: list[Block] = []
    entries: list[Entry] = []
    at = tried = paragraphs = 0
    while at < len(blocks):
        end = at
        if at >= tried or _heading_of_list(blocks[at]):
            end, tried = book.list_at(at, in_front=paragraphs <= _FRONT_MATTER)
        if end > at:
            marked.append(_as_furniture(blocks[at:end]))
            if _heading_of_list(blocks[at]) != "index":
                entries += _entries(blocks[at:end])
        else:
            marked.append(blocks[at])
            paragraphs += not is_short(blocks[at].text.text)
        at = max(end, at + 1)
    return marked, entries


def _heading_of_list(block: Block) -> str | None:
    if block.kind == "furniture" or not block.text.text:
        return None
    key = key_of(lines_of(block.text)[0][:40])
    return (
        "contents" if key in conventions.CONTENTS else "index" if key in conventions.INDEX else None
    )


def _lines(block: Block) -> list[str]:
    if block.kind in ("furniture", "figure"):
        return []
    rows = [" ".join(cell.text for cell in row).strip() for row in block.rows]
    return [line for line in lines_of(block.text) + rows if line]


@dataclass(slots=True)
class _Tally:
    lines: int = 0
    hits: int = 0
    leaders: int = 0
    recurring: int = 0


class _Book:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks
        self.lines = [_lines(block) for block in blocks]
        self.last_seen: dict[str, int] = {}
        for index, (block, lines) in enumerate(zip(blocks, self.lines, strict=True)):
            for line in [] if block.rows else [block.text.text, *lines]:
                if number := _DOTTED.match(line):
                    self.last_seen[number[1]] = index
                if is_short(line):
                    self.last_seen[title_key(line)] = index

    def list_at(self, start: int, in_front: bool) -> tuple[int, int]:
        """Where a list that begins here ends, or `start`; and how far the search went."""
        heading = _heading_of_list(self.blocks[start])
        total, end, lapse, first = _Tally(), start, 0, None
        accepted = _Tally()
        for at in range(start, len(self.blocks)):
            if not self.lines[at] or (
                _heading_of_list(self.blocks[at]) and len(self.lines[at]) < 2
            ):
                if heading or at > start:
                    continue
                break
            if first and self._begins_body(at, first):
                break
            tally = self._tally(at, heading)
            for name in _Tally.__slots__:
                setattr(total, name, getattr(total, name) + getattr(tally, name))
            if 2 * tally.hits >= tally.lines:
                end, lapse, accepted = at + 1, 0, replace(total)
                first = first or self.lines[at][bool(at == start and heading)]
                continue
            lapse += 1
            if lapse > _LONGEST_LAPSE or not (heading or first) or self._is_paragraph(at):
                break
        return (end if _is_list(accepted, heading, in_front) else start), end

    def _is_paragraph(self, at: int) -> bool:
        return is_prose(self.blocks[at].text.text) and ends_with_stop(self.blocks[at].text.text)

    def _begins_body(self, at: int, first_entry: str) -> bool:
        """The list is over at its first entry's own heading, or at a heading over a paragraph."""
        line = self.lines[at][0]
        if _LEADER.search(self.blocks[at].text.text) or self.blocks[at].rows:
            return False
        if title_key(line) in (title_key(first_entry), title_key(_PAGE.sub("", first_entry))):
            return True
        return (
            self.blocks[at].kind == "heading"
            and at + 1 < len(self.blocks)
            and (self._is_paragraph(at + 1) and not self._tally(at + 1, None).leaders)
        )

    def _tally(self, at: int, heading: str | None) -> _Tally:
        tally = _Tally()
        sentences = self._is_paragraph(at)
        for line in self.lines[at]:
            leader = bool(_LEADER.search(line))
            recurs = not sentences and is_short(line) and self._recurs(line, at)
            paged = bool(heading) and not sentences and is_short(line) and bool(_PAGE.search(line))
            cited = heading == "index" and bool(re.search(r"\d\W{0,2}$|\bsee\b", line))
            tally.lines += 1
            tally.hits += leader or recurs or paged or cited
            tally.leaders += leader
            tally.recurring += recurs
        return tally

    def _recurs(self, line: str, at: int) -> bool:
        keys = [title_key(line), title_key(_PAGE.sub("", line))]
        if number := _DOTTED.match(line):
            keys.append(number[1])
        return any(key and self.last_seen.get(key, 0) > at for key in keys)


def _is_list(tally: _Tally, heading: str | None, in_front: bool) -> bool:
    """A parts list may be headed "Contents" too, and a chart may have leaders."""
    if 2 * tally.hits < tally.lines:
        return False
    if heading:
        return tally.hits >= (4 if heading == "index" else 2)
    if tally.leaders >= 4:
        return 3 * tally.recurring >= tally.leaders
    return in_front and tally.recurring >= 5 and 4 * tally.recurring >= 3 * tally.lines


def _as_furniture(blocks: Sequence[Block]) -> Block:
    lines = []
    for block in blocks:
        lines.append(indented(block.text, block.level) if block.kind == "item" else block.text)
        lines += [Traced.join(" ", row) for row in block.rows]
    return Block("furniture", Traced.join("\n", lines))


def _entries(blocks: Sequence[Block]) -> list[Entry]:
    placed = [
        (title_key(_PAGE.sub("", line)), title_key(line), block.level or round(block.indent))
        for block in blocks
        if not _heading_of_list(block) or len(_lines(block)) > 1
        for line in _lines(block)
    ]
    depths = sorted({depth for _, _, depth in placed})
    return [
        Entry(key, depths.index(depth) + 1 if len(depths) > 1 else None)
        for unpaged, whole, depth in placed
        for key in dict.fromkeys([whole, unpaged])
    ]
