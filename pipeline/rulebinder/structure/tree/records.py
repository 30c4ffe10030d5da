"""Gathers the blocks under each opener into its record."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.elements import Element, RecordOpener
from rulebinder.structure.line_kinds import awaits_number, breaks_off, could_be_title, indented
from rulebinder.structure.tree.headed_charts import with_charts_raised
from rulebinder.structure.tree.nesting import find_parents
from rulebinder.structure.tree.notes import as_footnote, describes_paper, is_note
from rulebinder.text.lists import BULLET
from rulebinder.text.numbers import WRITTEN

_NUMBER_FIRST = re.compile(rf"[(\[]?(?=\w?\d)(?P<number>{WRITTEN})")
_LONGEST_JOIN = 5000  # characters; a bound on the copying


@dataclass(slots=True)
class _RecordBody:
    """The record that is being filled."""

    record: DraftRecord
    paragraphs: list[list[Traced]] = field(default_factory=list)
    lines: int = 0
    in_list: bool = False
    table: DraftRecord | None = None  # the one just above, which footnotes may follow
    aside: list[Block] = field(default_factory=list)

    def add(self, block: Block) -> None:
        if block.aside and block.kind in ("text", "heading", "item"):
            if block.kind == "heading":
                self._close_aside()
            self.aside.append(block)
            return
        self._close_aside()
        if block.kind in ("furniture", "figure"):
            self.add_child(
                DraftRecord(block.kind, body=block.text, rows=block.rows, place=block.place)
            )
        elif block.rows:
            self.table = DraftRecord("table", title=block.text, rows=block.rows)
            self.add_child(self.table)
        elif footnote := as_footnote(block, self.table, self._last_line()):
            self.table.children.append(footnote) if self.table else self.add_child(footnote)
        elif is_note(block.text.text) or self._explains_replacement(block):
            self.add_child(DraftRecord("note", body=block.text))
        elif block.text.text:
            self.add_text(block)

    def add_text(self, block: Block) -> None:
        is_item = block.kind == "item" or bool(BULLET.match(block.text.text))
        if not is_item and _goes_on(self._last_line(), block.text.text):
            self.paragraphs[-1][-1] = Traced.join(" ", [self.paragraphs[-1][-1], block.text])
            return
        if not (is_item and self.in_list):
            self.paragraphs.append([])
        self.paragraphs[-1].append(indented(block.text, block.level) if is_item else block.text)
        self.lines += sum(bool(line.strip()) for line in block.text.text.split("\n"))
        self.in_list, self.table = is_item, None

    def add_child(self, child: DraftRecord) -> None:
        self._close_aside()
        child.follows_line = self.lines
        self.record.children.append(child)

    def close(self) -> None:
        self._close_aside()
        self.record.body = _joined("\n\n", [_joined("\n", lines) for lines in self.paragraphs])
        for child in self.record.children:
            if child.follows_line == self.lines:
                child.follows_line = None

    def _last_line(self) -> str:
        return self.paragraphs[-1][-1].text if self.paragraphs else ""

    def _explains_replacement(self, block: Block) -> bool:
        return not self.lines and is_replacement(self.record) and describes_paper(block.text.text)

    def _close_aside(self) -> None:
        blocks, self.aside = self.aside, []
        if not blocks:
            return
        note = _RecordBody(DraftRecord("note"))
        if blocks[0].kind == "heading" or (len(blocks) > 1 and could_be_title(blocks[0].text.text)):
            note.record.title = blocks.pop(0).text
        for block in blocks:
            note.add_text(block)
        note.close()
        self.add_child(note.record)


def _joined(separator: str, parts: Sequence[Traced]) -> Traced:
    return parts[0] if len(parts) == 1 else Traced.join(separator, parts)


def _goes_on(above: str, text: str) -> bool:
    """Whether a reader broke a sentence at a number that has turned out to open no rule."""
    number = _NUMBER_FIRST.match(text) if len(above) < _LONGEST_JOIN else None
    return bool(
        number and (awaits_number(above) or ("." in number["number"] and breaks_off(above)))
    )


def is_replacement(record: DraftRecord) -> bool:
    """Whether a numbered record says that it is a second printing, as in "021 (paste-over)"."""
    remark = record.title.text.casefold().partition("(")[2]
    return bool(record.number.text) and any(word in remark for word in conventions.REPLACEMENTS)


def gather(elements: Sequence[Element], opening: DraftRecord) -> list[DraftRecord]:
    """The top of the outline. What comes before the first opener goes into `opening`."""
    parents = find_parents(elements)
    top: list[DraftRecord] = []
    body = _RecordBody(opening)
    for element in elements:
        if isinstance(element, RecordOpener):
            body.close()
            parent = parents[element]
            (parent.record.children if parent else top).append(element.record)
            body = _RecordBody(element.record)
        elif isinstance(element, DraftRecord):
            body.add_child(element)
        else:
            body.add(element)
    body.close()
    top = with_charts_raised(top)
    return [opening, *top] if opening.title.text or opening.body.text else opening.children + top
