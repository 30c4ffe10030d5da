"""Turns lines into paragraphs, list items, headings, tables and furniture."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import is_

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.model.word import Word
from rulebinder.read.lines.columns import in_reading_order
from rulebinder.read.lines.flattened.breaks import longest_paragraph, recover_breaks
from rulebinder.read.lines.furniture import find_furniture
from rulebinder.read.lines.line import SourceLine
from rulebinder.read.lines.tables.aligned import aligned_table
from rulebinder.read.lines.tables.separated import (
    TableSearch,
    barred_table,
    cell_per_line_table,
    is_rule,
    may_open_table,
    tabbed_table,
)
from rulebinder.read.lines.titles import is_title
from rulebinder.read.lines.typewriting import framed_title, is_ornament, unboxed, with_typing_mended
from rulebinder.read.lines.wrapping import Wrapping, sentence_runs_on, single_spaced
from rulebinder.read.margins import Margin
from rulebinder.text.hyphens import Hyphens
from rulebinder.text.line_breaks import leads_on
from rulebinder.text.lists import BULLETS, is_bullet, is_enumerator, is_marker

_TABLE_FINDERS = (cell_per_line_table, barred_table, tabbed_table, aligned_table)
_EMS_PER_COLUMN = 0.5  # ems; the usual width of a typed character
_TITLE_REACH = 12  # words; enough to tell a title from a paragraph
_SPACED_SHARE = 1 / 3  # blank lines for each line of furniture; more show that they part paragraphs
_SHORTEST_UNDERLINE = 3  # characters; fewer are a dash
_UNDERLINE_SLACK = 2  # characters; an underline this near a line's length belongs to it
_LONGEST_OVERHANG = 10  # characters; a rule that is longer by more only parts two sections


def blocks_of_lines(lines: Sequence[SourceLine]) -> list[Block]:
    lines = single_spaced(unboxed(lines))
    found_first = find_furniture(lines)
    mended = [with_typing_mended(line) for line in in_reading_order(lines, found_first)]
    is_same = len(mended) == len(lines) and all(map(is_, mended, lines))
    body, furniture = _without_furniture(mended, found_first if is_same else find_furniture(mended))
    blocks: list[Block] = []
    done = 0
    for end, found in _BlockBuilder(body).blocks():
        # Furniture inside a paragraph waits for its end.
        blocks += furniture.pop(done, [])
        blocks += found
        blocks += [each for index in range(done + 1, end) for each in furniture.pop(index, [])]
        done = end
    return _with_labels_attached(blocks + furniture.pop(done, []))


def _with_labels_attached(blocks: Sequence[Block]) -> list[Block]:
    """Joins a number or bullet on a line of its own, as copied from a PDF, to its text."""
    attached: list[Block] = []
    for block in blocks:
        alone = [each.kind == "text" and is_marker(each.text.text) for each in attached[-2:]]
        if alone in ([True], [False, True]) and _is_label_of(attached[-1].text.text, block):
            label = attached.pop().text
            block = replace(block, text=Traced.join(" ", [label, block.text]))
            block = replace(block, kind="item", level=1) if is_bullet(label.text) else block
        attached.append(block)
    return attached


def _is_label_of(label: str, block: Block) -> bool:
    """Whether the label belongs to the block. A plain number above prose heads a paragraph."""
    words = block.text.text.split(maxsplit=_TITLE_REACH)
    if block.kind != "text" or not words or is_marker(words[0]) or " " in label:
        return False
    if is_bullet(label):
        return label in BULLETS
    if is_enumerator(label) and not label[0].isdecimal():
        return True
    return ("." in label or label.endswith(")")) and is_title(words)


def _without_furniture(
    lines: Sequence[SourceLine], indexes: set[int]
) -> tuple[list[SourceLine], dict[int, list[Block]]]:
    """The body, closed up where a page break cuts a sentence, and what stood before each line."""
    body: list[SourceLine] = []
    furniture: dict[int, list[Block]] = {}
    blanks: list[SourceLine] = []
    waiting: list[Block] = []
    margin = Margin()
    # The blank lines round a page break mean nothing, unless blank lines part the paragraphs.
    is_spaced = _SPACED_SHARE * len(indexes) < sum(
        bool(a.words and c.words and not b.words and not c.starts_page)
        and indexes.isdisjoint((index, index + 2))
        for index, (a, b, c) in enumerate(zip(lines, lines[1:], lines[2:], strict=False))
    )
    for index, line in enumerate(lines):
        if index in indexes:
            waiting.append(margin.block(Traced.of_words(line.words)))
        elif not (line.words or line.block):
            blanks.append(line)
        else:
            is_break = bool(body and (waiting or line.starts_page))
            if not (is_break and (_is_cut(body[-1], line) or not is_spaced)):
                body += blanks[:1]
            if waiting:
                furniture[len(body)] = waiting
            body.append(line)
            blanks, waiting = [], []
    furniture[len(body)] = waiting
    return body, furniture


def _is_cut(line: SourceLine, following: SourceLine) -> bool:
    return sentence_runs_on(line, following) or any(leads_on(word.text) for word in line.words[-1:])


class _BlockBuilder:
    def __init__(self, lines: Sequence[SourceLine]) -> None:
        self.lines = lines
        self.hyphens = Hyphens([word.text for line in lines for word in line.words])
        self.tables = _find_tables(lines)
        self.wrapping = Wrapping.of(lines)
        self.longest = longest_paragraph(lines)
        self.ranks: dict[str, int] = {}  # of the ways to mark a heading, in the order met
        self.item_indents: list[int] = []

    def blocks(self) -> Iterator[tuple[int, list[Block]]]:
        """The blocks of each run of lines, with the index of the line after it."""
        index = 0
        while index < len(self.lines):
            block: Block | None = None
            line = self.lines[index]
            if index in self.tables:
                index, block = self.tables[index]
            elif not line.words:
                index, block = index + 1, line.block
            elif is_rule(line) or is_ornament(line):
                index, block = index + 1, Block("furniture", Traced.of_words(line.words))
            elif self._is_underlined(index):
                index, block = index + 2, self._heading(line.words, self.lines[index + 1].text[0])
            elif framed := framed_title(line):
                index, block = index + 1, self._heading(*framed)
            else:
                start, index = index, self._paragraph_end(index)
                block = self._paragraph(self.lines[start:index])
                if len(block.text) > self.longest and not block.aside:
                    typed = line.source if index == start + 1 else block.text
                    found = recover_breaks(typed)
                    yield index, found if len(found) > 1 else [block]
                    continue
            yield index, [block] if block else []

    def _is_underlined(self, index: int) -> bool:
        if index + 1 == len(self.lines) or index + 1 in self.tables:
            return False
        title, under = self.lines[index].text, self.lines[index + 1].text
        if len(under) < _SHORTEST_UNDERLINE or under[0] not in "=-~_*^─═" or under.strip(under[0]):
            return False
        apart = index == 0 or not self.lines[index - 1].words or is_rule(self.lines[index - 1])
        titled = is_title(title.split()) and (apart or len(under) < len(title) + _LONGEST_OVERHANG)
        return abs(len(title) - len(under)) <= _UNDERLINE_SLACK or titled

    def _heading(self, words: Sequence[Word], marking: str) -> Block:
        level = self.ranks.setdefault(marking, len(self.ranks) + 1)
        return Block("heading", Traced.of_words(words), level)

    def _paragraph_end(self, start: int) -> int:
        end = start + 1
        while (
            end < len(self.lines)
            and self.lines[end].words
            and not self.lines[end].starts_block
            and end not in self.tables
            and not (is_rule(self.lines[end]) or is_ornament(self.lines[end]))
            and not framed_title(self.lines[end])
            and not self._is_underlined(end)
            and self.wrapping.continues(self.lines, end, self.lines[start])
        ):
            end += 1
        return end

    def _paragraph(self, lines: Sequence[SourceLine]) -> Block:
        text = self.hyphens.join(line.words for line in lines)
        indent = lines[0].indent
        block = replace(lines[0].form or Block("text", indent=indent * _EMS_PER_COLUMN), text=text)
        if block.kind != "text":
            return block
        first = lines[0].words[0].text
        if not is_bullet(first) or len(text) < 2:
            self.item_indents = [each for each in self.item_indents if each < indent]
            return block
        self.item_indents = [*(each for each in self.item_indents if each < indent), indent]
        return replace(block, kind="item", level=len(self.item_indents))


def _find_tables(lines: Sequence[SourceLine]) -> dict[int, TableSearch]:
    """Tables by their first line. No finder looks at a line twice."""
    tables: dict[int, TableSearch] = {}
    resume = dict.fromkeys(_TABLE_FINDERS, 0)
    index = 0
    while index < len(lines):
        for finder in _TABLE_FINDERS if may_open_table(lines[index]) else ():
            if lines[index].words and index >= resume[finder]:
                found = finder(lines, index)
                resume[finder] = found.end
                if found.table:
                    tables[index], index = found, found.end - 1
                    break
        index += 1
    return tables
