"""Pages of charts that are bound in among the text, such as a pull-out at the centre.

They leave the flow while the structure is found, so that the text on either side runs on and none
of their lines opens a rule. They return as sections of their own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.elements import Element, RecordOpener
from rulebinder.structure.headings.unnumbered import with_table_titles
from rulebinder.structure.labels import compound_number
from rulebinder.structure.line_kinds import breaks_off, could_be_title, key_of
from rulebinder.structure.prominence import SIZE_STEP, Prominence, division_of, is_large
from rulebinder.text.numbers import is_unmistakable

_FEWEST_PAGES = 2  # pages; a chart on one page belongs to the rule beside it
_SHORTEST_PARAGRAPH = 20  # words; a chart's instructions are shorter

_PageKey = tuple[str, int]


@dataclass(slots=True)
class _PageBlocks:
    key: _PageKey | None
    blocks: list[Block]

    @property
    def has_running_text(self) -> bool:
        flow = (block for block in self.blocks if block.kind not in ("furniture", "figure"))
        return any(map(_is_running_text, flow))

    @property
    def title(self) -> Block | None:
        """The line at its head that names a chart. Layout takes a repeated one for furniture."""
        for block in self.blocks:
            if _is_chart_title(block):
                return block
            if block.kind != "furniture":
                break
        return None


@dataclass(frozen=True, slots=True)
class ChartInsert:
    pages: list[_PageBlocks]
    later: frozenset[_PageKey | None]  # the pages after it


def take_inserts(blocks: Sequence[Block]) -> tuple[list[Block], list[ChartInsert]]:
    """The blocks without the pages of charts that stand between pages of text, and those pages."""
    if not any(map(_is_chart_title, blocks)):
        return list(blocks), []
    pages = [_PageBlocks(key, list(group)) for key, group in groupby(blocks, _page_of)]
    kept: list[Block] = []
    inserts: list[ChartInsert] = []
    at = 0
    while at < len(pages):
        end = _end_of_charts(pages, at)
        inside = 0 < at <= end - _FEWEST_PAGES and end < len(pages)
        if inside and _has_text(pages[at - 1]) and _has_text(pages[end]):
            inserts.append(ChartInsert(pages[at:end], frozenset(page.key for page in pages[end:])))
            _run_on(kept, pages[end].blocks)
            at = end
        else:
            kept += pages[at].blocks
            at += 1
    return kept, inserts


def with_inserts(elements: Sequence[Element], inserts: Sequence[ChartInsert]) -> list[Element]:
    """Puts each insert after the text that it interrupted, at the next heading's rank."""
    placed: list[Element] = []
    waiting = list(inserts)
    for element in elements:
        while (
            waiting
            and isinstance(element, RecordOpener)
            and _page_of_opener(element) in waiting[0].later
        ):
            placed += with_table_titles(list(_sections(waiting.pop(0), element.prominence)), ())
        placed.append(element)
    last = next(
        (element.prominence for element in reversed(elements) if isinstance(element, RecordOpener)),
        Prominence(),
    )
    rest = [element for insert in waiting for element in _sections(insert, last)]
    return placed + with_table_titles(rest, ())


def _end_of_charts(pages: Sequence[_PageBlocks], start: int) -> int:
    """The index after the chart pages. An untitled page continues the chart before it."""
    title = pages[start].title
    if not title:
        return start
    for at in range(start, len(pages)):
        page = pages[at]
        lines = (block for block in page.blocks if block.kind == "text")
        is_headed = any(
            is_large(line) if title.rows else SIZE_STEP * line.scale > title.scale for line in lines
        )
        if page.has_running_text or (is_headed and not page.title):
            return at
    return len(pages)


def _has_text(page: _PageBlocks) -> bool:
    return any(block.kind == "text" and _is_running_text(block) for block in page.blocks)


def _run_on(before: list[Block], after: list[Block]) -> None:
    """Joins the halves of a sentence that the charts parted."""
    ends = (at for at in reversed(range(len(before))) if before[at].kind != "furniture")
    starts = (at for at, block in enumerate(after) if block.kind != "furniture")
    end, start = next(ends, None), next(starts, None)
    if end is None or start is None or not before[end].kind == after[start].kind == "text":
        return
    first, second = before[end].text, after[start].text
    if breaks_off(first.text) and second.text[:1].islower():
        before[end] = replace(before[end], text=Traced.join(" ", [first, second]))
        del after[start]


def _sections(insert: ChartInsert, prominence: Prominence) -> Iterator[Element]:
    """A section for each title. A title that a later page repeats is a running head."""
    current = ""
    for page in insert.pages:
        title = page.title
        name = key_of(title.text.text) if title else current
        is_line = title and not title.rows  # a table keeps its own title
        opens = is_line and not (current and (name.startswith(current) or current.startswith(name)))
        if title and opens:
            current = name
            yield RecordOpener(
                DraftRecord("section", title=title.text), prominence._replace(run_in=False)
            )
        for block in page.blocks:
            if not (opens and block is title):
                yield block


def _is_running_text(block: Block) -> bool:
    """Whether it is a paragraph, in a cell or not, or opens a rule or a part of the book."""
    number = compound_number(block.text.text)
    is_rule = is_unmistakable(number) and any(map(str.isdigit, number))  # initials have none
    if not block.rows and (is_rule or division_of(block.text.text)):
        return True
    texts = (block.text, *(cell for row in block.rows for cell in row))
    return any(len(t.marks) >= _SHORTEST_PARAGRAPH and _is_worded(t.text) for t in texts)


def _is_worded(text: str) -> bool:
    """Whether most words are in lower case, as in a sentence and not in a chart."""
    words = text.split()
    return 2 * sum(word[0].islower() for word in words) > len(words)


def _is_chart_title(block: Block) -> bool:
    """Whether it names a chart in large type, as a line of its own or as a table's title."""
    if not block.rows:
        return is_large(block) and _names_chart(block.text.text)
    sizes = [word.size or 0 for cell in block.rows[-1] for word in cell.words]
    size = block.text.words[0].size if block.text.marks else None
    return bool(size and size > SIZE_STEP * max(sizes, default=size)) and _names_chart(
        block.text.text
    )


def _names_chart(text: str) -> bool:
    named = could_be_title(text) and not conventions.TABLE_WORDS.isdisjoint(key_of(text).split())
    return named and key_of(text) not in conventions.CONTENTS_TITLES and not compound_number(text)


def _page_of(block: Block) -> _PageKey | None:
    texts = (block.text, *(cell for row in block.rows for cell in row))
    place = next((text.marks[0].word.place for text in texts if text.marks), block.place)
    return (place.file, place.page) if place and place.page else None


def _page_of_opener(opener: RecordOpener) -> _PageKey | None:
    return _page_of(Block("text", opener.record.number or opener.record.title))
