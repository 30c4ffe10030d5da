"""The lines of the cover, and the heading that is the title of the whole work."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from rulebinder.model.block import Block
from rulebinder.structure import conventions
from rulebinder.structure.elements import Element, RecordOpener
from rulebinder.structure.identity import imprint
from rulebinder.structure.line_kinds import could_be_title, is_imprint, is_prose, is_short, words_of
from rulebinder.structure.prominence import SIZE_STEP, is_large
from rulebinder.text.capitals import in_capitals, in_title_case

_NUMBERED = re.compile(r"\W?(?:(?:[A-Za-z]-?)?\d[\d.]*|[IVX]+\.|[A-Z]\.)(?:\W|$)")
CREDIT = re.compile(r"^(?:\w+ )?\w+ by |^[Bb]y ")
_COVER_LINE = re.compile(
    rf"(?i:\b(?:{'|'.join(conventions.COVER_PHRASES)})\b)"
    r"|©|\bv\d"
)
_LONGEST_COVER = 20  # blocks; a longer run of short lines is a list


def find_title_heading(elements: Sequence[Element]) -> RecordOpener | None:
    """The first heading, unless it is only the first of a row of equal sections."""
    flow = _flow(elements)
    if not flow or not isinstance(first := flow[0], RecordOpener) or first.scheme:
        return None
    if first.prominence.listed or first.prominence.division:
        return None
    words = words_of(first.record.title.text.casefold())
    if conventions.OPENING_WORDS.intersection(words[:1]):
        return None
    if conventions.BOOK_WORDS.intersection(words):
        return first
    peers = [
        p
        for p in flow[1:]
        if isinstance(p, RecordOpener) and p.prominence.over(first.prominence) >= 0
    ]
    shown = first.prominence.level or first.prominence.bold or first.prominence.capitals
    under = list(takewhile(lambda element: element not in peers[:1], flow[1:]))
    on_cover = under and isinstance(under[0], Block) and is_short(under[0].text.text)
    has_body = under and (first.prominence.level or not on_cover or _is_sentence(under[0]))
    return (
        None
        if shown and has_body and any(not p.prominence.over(first.prominence) for p in peers)
        else first
    )


def opens_with_heading(elements: Sequence[Element]) -> bool:
    return any(isinstance(element, RecordOpener) for element in _flow(elements)[:1])


def _flow(elements: Sequence[Element]) -> list[Element]:
    return [p for p in elements if not (isinstance(p, Block) and p.kind in ("furniture", "figure"))]


def _is_sentence(element: Element) -> bool:
    return isinstance(element, Block) and is_prose(element.text.text)


def with_cover(blocks: Sequence[Block]) -> tuple[list[Block], str | None]:
    """The blocks with one heading for the cover's lines, and the title in its largest type.

    The cover is the short lines at the front: all of them if a contents list follows, and else
    those before the heading that opens the text.
    """
    cover: list[int] = []
    for at, block in enumerate(blocks[:_LONGEST_COVER]):
        if is_contents_list(block):
            break
        if block.kind not in ("furniture", "figure") and not block.aside:
            if block.rows or not is_short(block.text.text) or _NUMBERED.match(block.text.text):
                cover = _before_first_section(cover, blocks)
                break
            cover.append(at)
    else:
        cover = _before_first_section(cover, blocks)
    marked = list(blocks)
    names = [blocks[at] for at in cover if _could_name_book(blocks[at])]
    if not names or len(blocks) < 2:
        return marked, None
    largest = max(names, key=lambda block: (not CREDIT.search(block.text.text), block.scale))
    # Smaller lettering above the title, such as a series' name, heads nothing.
    is_title = SIZE_STEP * names[0].scale >= largest.scale
    for at in cover:
        leads = at == cover[0] and blocks[at] is names[0] and is_title
        marked[at] = replace(blocks[at], kind="heading" if leads else "text")
    alike = [blocks[at].text.text for at in cover if blocks[at].scale == largest.scale]
    return marked, " ".join(alike[:2]) if is_large(largest) else largest.text.text


def _before_first_section(lines: Sequence[int], blocks: Sequence[Block]) -> list[int]:
    """The first line, and those after it that markup or wording does not make a section."""
    title = max(lines, key=lambda at: blocks[at].scale, default=0)
    if lines and any(
        SIZE_STEP * block.scale > blocks[title].scale for block in blocks[lines[-1] + 1 :]
    ):
        title = lines[0]  # the text has type as large, so it is no title's
    headings = (at for at in lines if at > title and blocks[at].kind == "heading")
    opening = (at for at in headings if not _COVER_LINE.search(blocks[at].text.text))
    end = next(opening, None)
    return [at for at in lines if end is None or at < end]


def _could_name_book(block: Block) -> bool:
    text = block.text.text
    if is_imprint(text) or imprint.names_a_firm(text) or imprint.edition([block]) == text:
        return False
    worded = could_be_title(text) and (in_title_case(text) or in_capitals(text) or is_large(block))
    return block.kind == "heading" or (block.kind == "text" and worded and text[0].isalpha())


def is_contents_list(block: Block) -> bool:
    return block.kind == "furniture" and "\n" in block.text.text
