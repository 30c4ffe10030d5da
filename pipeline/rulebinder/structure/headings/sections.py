"""Opens a section at each unnumbered heading that has something under it."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.structure.contents import ContentsEntry, title_key
from rulebinder.structure.elements import Element, RecordOpener
from rulebinder.structure.headings.run_in import with_run_in_heads
from rulebinder.structure.prominence import Prominence, is_large
from rulebinder.structure.tree.nesting import find_parents


def open_sections(elements: Sequence[Element], entries: Sequence[ContentsEntry]) -> list[Element]:
    opened = [_opened(element) for element in elements]
    _note_listed(opened, entries)
    titles = {title_key(p.record.title.text) for p in opened if isinstance(p, RecordOpener)}
    empty = _empty_sections(opened)
    return with_run_in_heads(
        [
            replace(block, kind="text")
            if isinstance(block, Block) and isinstance(element, RecordOpener) and element in empty
            else element
            for block, element in zip(elements, opened, strict=True)
        ],
        {entry.key for entry in entries if not entry.number} - titles,
    )


def _opened(element: Element) -> Element:
    if (
        not isinstance(element, Block)
        or element.kind != "heading"
        or element.aside
        or not element.text
    ):
        return element
    title = element.text[: len(element.text.text.rstrip(": "))] or element.text
    return RecordOpener(DraftRecord("section", title=title), Prominence.of(element, title))


def _note_listed(elements: Sequence[Element], entries: Sequence[ContentsEntry]) -> None:
    """Records on each opener whether the contents list has it, and at what level."""
    depths: dict[tuple[str, bool], deque[int | None]] = defaultdict(deque)
    for entry in entries:
        depths[entry.key, bool(entry.number)].append(entry.depth)
    openers = [element for element in elements if isinstance(element, RecordOpener)]
    bearers = {(title_key(opener.record.title.text), bool(opener.scheme)) for opener in openers}
    for opener in openers:
        key = title_key(opener.record.title.text)
        # One of the two may lack the number, unless another heading fits the entry better.
        own = bool(opener.scheme)
        order = (own,) if (key, not own) in bearers else (own, not own)
        if listed := next(filter(None, (depths.get((key, kind)) for kind in order)), None):
            opener.prominence = opener.prominence._replace(listed=True, depth=listed.popleft())


def _is_figure(element: Element) -> bool:
    return isinstance(element, Block) and element.kind == "figure"


def _empty_sections(elements: Sequence[Element]) -> set[RecordOpener]:
    """Headings with nothing under them, which are a diagram's labels or names on a cover."""
    parents = find_parents([replace(p) if isinstance(p, RecordOpener) else p for p in elements])
    openers = [element for element in elements if isinstance(element, RecordOpener)]
    above = {id(o.record): id(parent.record) if parent else None for o, parent in parents.items()}
    filled: set[int | None] = {id(opener.record) for opener in openers[:1]}
    has_body = False
    lone = {
        element
        for above_it, element, below in zip(elements, elements[1:], elements[2:], strict=False)
        if isinstance(element, RecordOpener) and isinstance(below, RecordOpener) and below.scheme
        if not isinstance(above_it, RecordOpener)
        if not _is_figure(above_it)
        or element.prominence.bold
        or is_large(element.prominence)  # else its label
    }
    for element in reversed(elements):
        if isinstance(element, RecordOpener):
            prominence, own = element.prominence, id(element.record)
            vouched = element.scheme or prominence.level or prominence.listed or prominence.division
            if vouched or element in lone or has_body or own in filled:
                filled |= {own, above[own]}
            has_body = False
        elif not (isinstance(element, Block) and element.kind in ("figure", "furniture")):
            has_body = True
    return {opener for opener in openers if id(opener.record) not in filled}
