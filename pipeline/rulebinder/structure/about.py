"""What a work says of itself: its title, kind, date and language."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile

from rulebinder.model.block import Block
from rulebinder.model.document import Work
from rulebinder.model.draft import Draft
from rulebinder.model.finding import Finding
from rulebinder.structure import conventions, imprint
from rulebinder.structure.opener import SIZE_STEP, Opener, Piece, is_large
from rulebinder.structure.title import PHRASES, Title, find_name, names_a_firm
from rulebinder.structure.wording import could_be_title, is_imprint, is_prose, is_short, words_of
from rulebinder.text.capitals import in_capitals, in_title_case
from rulebinder.text.dates import date_in
from rulebinder.text.language import SUPPORTED, evident_language

_COPYRIGHT = re.compile(
    r"(?:©|\(c\)|copyright)[ ,©]{0,3}(?:\d{4} ?[-–,] ?)*((?:19[5-9]|20\d)\d)\b", re.IGNORECASE
)
_EDITION_YEAR = re.compile(r"(?i)\b(?:edition|printing)[ ,(–-]+((?:19[5-9]|20\d)\d)\b")
_NUMBERED = re.compile(r"\W?(?:(?:[A-Za-z]-?)?\d[\d.]*|[IVX]+\.|[A-Z]\.)(?:\W|$)")
_CREDIT = re.compile(r"^(?:\w+ )?\w+ by |^[Bb]y ")
_COVER_LINE = re.compile(
    rf"(?i:\b(?:{'|'.join(conventions.COVER_PHRASES)})\b)"
    r"|©|\bv\d"
)
_CHARTS = re.compile(rf"(?i)\b(?:{'|'.join(PHRASES['words']['charts'])})\b")
_MOSTLY_CHARTS, _NAMED_CHARTS = 0.5, 0.2  # share of a player aid's words that are in its tables
_A_NOTE = 300  # words; no one expects a title of anything shorter
_LONGEST_COVER = 20  # blocks
_FRONT = 8  # blocks among which the title and date are looked for


def find_title(pieces: Sequence[Piece]) -> Opener | None:
    """The first heading, unless it is only the first of a row of equal sections."""
    flow = _flow(pieces)
    if not flow or not isinstance(first := flow[0], Opener) or first.scheme:
        return None
    if first.look.listed or first.look.division:
        return None
    words = words_of(first.record.title.text.casefold())
    if conventions.OPENING_WORDS.intersection(words[:1]):
        return None
    if conventions.BOOK_WORDS.intersection(words):
        return first
    peers = [p for p in flow[1:] if isinstance(p, Opener) and p.look.over(first.look) >= 0]
    shown = first.look.level or first.look.bold or first.look.capitals
    under = list(takewhile(lambda piece: piece not in peers[:1], flow[1:]))
    on_cover = under and isinstance(under[0], Block) and is_short(under[0].text.text)
    has_body = under and (first.look.level or not on_cover or _is_sentence(under[0]))
    return None if shown and has_body and any(not p.look.over(first.look) for p in peers) else first


def opens_with_heading(pieces: Sequence[Piece]) -> bool:
    return any(isinstance(piece, Opener) for piece in _flow(pieces)[:1])


def _flow(pieces: Sequence[Piece]) -> list[Piece]:
    return [p for p in pieces if not (isinstance(p, Block) and p.kind in ("furniture", "figure"))]


def _is_sentence(piece: Piece) -> bool:
    return isinstance(piece, Block) and is_prose(piece.text.text)


def with_cover(blocks: Sequence[Block]) -> tuple[list[Block], str | None]:
    """The blocks with one heading for the cover's lines, and the title in its largest type.

    The cover is the short lines at the front: all of them if a contents list follows, and else
    those before the heading that opens the text.
    """
    cover: list[int] = []
    for at, block in enumerate(blocks[:_LONGEST_COVER]):
        if _is_contents(block):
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
    largest = max(names, key=lambda block: (not _CREDIT.search(block.text.text), block.scale))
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
    if is_imprint(text) or names_a_firm(text) or imprint.edition([block]) == text:
        return False
    worded = could_be_title(text) and (in_title_case(text) or in_capitals(text) or is_large(block))
    return block.kind == "heading" or (block.kind == "text" and worded and text[0].isalpha())


def describe(
    draft: Draft, blocks: Sequence[Block], heading: str | None, work: Work, stated: str
) -> None:
    """`heading` opens the work, and `stated` is the title in its file's properties."""
    front = takewhile(lambda block: not _is_contents(block), blocks)
    flow = (b for b in front if b.kind not in ("figure", "furniture") and not b.aside)
    heading = heading.rstrip(": ") if heading and not _CREDIT.match(heading) else None
    file = work.sources[0].file if len(work.sources) == 1 else ""
    short = (block.text.text for block in blocks[:_FRONT] if is_short(block.text.text))
    draft.kind = _kind(draft, heading or "", " / ".join([file, *short]))
    title = _title(draft, blocks, heading, file, stated)
    draft.title, draft.game_title = title.title, title.game
    if not (title.is_sure or work.title) and _words(blocks) > _A_NOTE:
        message = f"The title “{title.title}” is a guess"
        remedy = "Give the work its `title` in work.toml, or add it again with --title."
        draft.findings.append(Finding(code="title-unsure", message=message, remedy=remedy))
    draft.date = _date(list(islice(flow, _FRONT)), blocks)
    draft.language = _language(blocks)
    draft.edition, draft.publisher = imprint.edition(blocks), imprint.publisher(blocks)
    draft.designer = imprint.designer(blocks)


def _title(
    draft: Draft, blocks: Sequence[Block], heading: str | None, file: str, stated: str
) -> Title:
    """A sheet's first line says what it is, even where it names no game."""
    if draft.kind == "errata":
        opening = (block.text.text for block in blocks[:1] if could_be_title(block.text.text))
        if named := next(filter(_names_errata, [heading or "", *opening]), None):
            return Title(named, None, is_sure=True)
    found = find_name(blocks, heading, file, stated)
    if found and draft.kind == "errata":
        title = (
            found.title
            if _names_errata(found.title) or found.title == heading
            else f"{found.title} errata"
        )
        return Title(title, None, found.is_sure)
    if found:
        return found
    is_note = heading and _words(blocks) <= _A_NOTE
    untitled = f"Untitled {(draft.kind or 'work').replace('-', ' ')}"
    return Title(heading if heading and is_note else untitled, None, is_sure=False)


def _words(blocks: Sequence[Block]) -> int:
    return sum(len(block.text.marks) for block in blocks)


def _names_errata(title: str) -> bool:
    return not conventions.ERRATA_TITLES.isdisjoint(words_of(title.casefold()))


def _is_contents(block: Block) -> bool:
    return block.kind == "furniture" and "\n" in block.text.text


def _kind(draft: Draft, heading: str, names: str) -> str:
    """`names` are the file's name and the short lines at the top."""
    sizes: Counter[str] = Counter()
    for record in draft.walk():
        sizes[record.kind] += sum(len(text.marks) for _, text in record.texts())
    total = sizes.total() - sizes["furniture"]
    if 2 * sizes["erratum"] > total or (_names_errata(heading) and 2 * sizes["rule"] < total):
        return "errata"
    is_named = _CHARTS.search(re.sub(r"[_-]", " ", f"{heading} {names}"))
    charts = sizes["table"] + sizes["footnote"] + sizes["figure"]
    if sizes["table"] and charts > (_NAMED_CHARTS if is_named else _MOSTLY_CHARTS) * total:
        return "charts"
    return "paragraph-booklet" if 2 * sizes["paragraph"] > total else "rulebook"


def _date(front: Sequence[Block], blocks: Sequence[Block]) -> str | None:
    """A date line at the head, else the latest copyright year. Dates in prose are history."""
    for block in front:
        text = block.text.text
        if date := date_in("" if is_prose(text) and len(text.split()) > 4 else text):
            return date
        if (dated := _EDITION_YEAR.search(text)) and is_short(text):
            return dated[1]
    return max((year for b in blocks for year in _COPYRIGHT.findall(b.text.text)), default=None)


def _language(blocks: Sequence[Block]) -> str | None:
    words = (word for block in blocks[:400] for word in block.text.text[:2000].split())
    language = evident_language(words, least_share=0.04)
    return language if language in SUPPORTED else None
