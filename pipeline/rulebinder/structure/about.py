"""What a work says of itself: its title, kind, date and language."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rulebinder.model.block import Block
from rulebinder.model.draft import Draft
from rulebinder.structure import conventions
from rulebinder.structure.opener import Opener, Piece, is_large
from rulebinder.structure.wording import (
    could_be_title,
    in_capitals,
    in_title_case,
    is_short,
    words_of,
)

_MONTHS = {
    name: number
    for names in conventions.MONTHS.values()
    for number, month in enumerate(names, 1)
    for name in (month, month[:3])
}
_DATE = re.compile(
    r"\b(?:(?P<iso>(?:19[5-9]|20\d)\d-[01]\d-[0-3]\d)"
    r"|(?:(?P<before>[0-3]?\d)(?:\.|st|nd|rd|th|er)? )?(?P<month>[^\W\d]{3,9})\.?,? "
    r"(?:(?P<after>[0-3]?\d)(?:st|nd|rd|th)?,? )?(?P<year>(?:19[5-9]|20\d)\d))\b"
)
_COPYRIGHT = re.compile(r"(?:©|\(c\)|copyright)[ ,©]{0,3}((?:19[5-9]|20\d)\d)\b", re.IGNORECASE)
_FRONT = 8  # blocks among which the title and date are looked for


def find_title(pieces: Sequence[Piece]) -> Opener | None:
    """The first heading, unless it is only the first of a row of equal sections."""
    flow = [p for p in pieces if not (isinstance(p, Block) and p.kind in ("furniture", "figure"))]
    if not flow or not isinstance(first := flow[0], Opener) or first.scheme:
        return None
    if first.look.listed or first.look.division or " by " in first.record.title.text:
        return None
    peers = [p for p in flow[1:] if isinstance(p, Opener) and p.look.over(first.look) >= 0]
    if conventions.BOOK_WORDS & set(words_of(first.record.title.text.casefold())):
        return first
    if first.look.level and any(p.look.level == first.look.level for p in peers) and len(flow) > 1:
        return first if isinstance(flow[1], Opener) and flow[1] in peers else None
    return first


def with_title_marked(blocks: Sequence[Block]) -> list[Block]:
    """A short first line is a title, whatever follows it."""
    marked = list(blocks)
    for at, block in enumerate(blocks[:-1]):
        if block.kind not in ("furniture", "figure"):
            text = block.text.text
            named = could_be_title(text) and (
                in_title_case(text) or in_capitals(text) or is_large(block)
            )
            if (
                block.kind == "text"
                and named
                and text[0].isalpha()
                and not re.match(r"\S{1,5}[.)\d]\s", text)
            ):
                marked[at] = replace(block, kind="heading")
            break
    return marked


def describe(draft: Draft, blocks: Sequence[Block], title: str | None) -> None:
    front = [block for block in blocks if block.kind not in ("figure", "furniture")][:_FRONT]
    headings = [
        block for block in front if block.kind == "heading" and could_be_title(block.text.text)
    ]
    largest = max(headings, key=lambda block: block.scale, default=None)
    if largest and is_large(largest) and title and largest.scale > 1.2 * front[0].scale:
        title = largest.text.text
    draft.title = (title or "").rstrip(": ") or None
    draft.kind = _kind(draft)
    draft.date = _date(front, blocks)
    draft.language = _language(blocks)


def _kind(draft: Draft) -> str:
    sizes: Counter[str] = Counter()
    for record in draft.walk():
        sizes[record.kind] += sum(len(text.marks) for _, text in record.texts())
    total = sizes.total() - sizes["furniture"]
    named = not conventions.ERRATA_TITLES.isdisjoint(words_of((draft.title or "").casefold()))
    if 2 * sizes["erratum"] > total or (named and 2 * sizes["rule"] < total):
        return "errata"
    return "paragraph-booklet" if 2 * sizes["paragraph"] > total else "rulebook"


def _date(front: Sequence[Block], blocks: Sequence[Block]) -> str | None:
    """A date line at the head, else the latest copyright year. Dates in prose are history."""
    for block in front:
        for match in _DATE.finditer(block.text.text if is_short(block.text.text) else ""):
            if match["iso"]:
                return match["iso"]
            if month := _MONTHS.get(match["month"].casefold()):
                day = int(match["before"] or match["after"] or 0)
                return f"{match['year']}-{month:02}" + (f"-{day:02}" if 1 <= day <= 31 else "")
    return max((year for b in blocks for year in _COPYRIGHT.findall(b.text.text)), default=None)


def _language(blocks: Sequence[Block]) -> str | None:
    words = Counter(
        word for block in blocks[:400] for word in block.text.text[:2000].lower().split()
    )
    counts = {name: sum(words[w] for w in common) for name, common in conventions.LANGUAGES.items()}
    best = max(counts, key=lambda name: counts[name])
    return best if counts[best] and 30 * counts[best] >= words.total() else None
