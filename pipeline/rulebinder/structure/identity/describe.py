"""Finds a work's title, kind, date and language."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, takewhile

from rulebinder.model.block import Block
from rulebinder.model.document import Work
from rulebinder.model.draft import Draft
from rulebinder.model.finding import Finding
from rulebinder.structure import conventions
from rulebinder.structure.identity import imprint
from rulebinder.structure.identity.cover import CREDIT, is_contents_list
from rulebinder.structure.identity.phrases import PHRASES
from rulebinder.structure.identity.work_title import WorkTitle, find_work_title
from rulebinder.structure.line_kinds import could_be_title, is_prose, is_short, words_of
from rulebinder.text.dates import YEAR, copyright_years, date_in
from rulebinder.text.language import SUPPORTED, evident_language

_EDITION_YEAR = re.compile(rf"(?i)\b(?:edition|printing)[ ,(–-]+({YEAR})\b")
_CHARTS = re.compile(rf"(?i)\b(?:{PHRASES['charts']})\b")
_MOSTLY_CHARTS = 0.5  # of the words; a work with more in tables is a player aid
_NAMED_CHARTS = 0.2  # of the words; enough if the work also calls itself charts
_LONGEST_NOTE = 300  # words; no one expects a title of anything shorter
_FRONT = 8  # blocks; a sheet's name and a date line stand within these
_LONGEST_DATE = 4  # words; a date in a longer sentence is history
# Blocks, and characters of each; enough for a language.
_SAMPLED_BLOCKS, _SAMPLED_LENGTH = 400, 2000
_COMMONEST_SHARE = 0.04  # of the words; a text with fewer of a language's commonest is not in it
_SHEET_HEAD = 20  # blocks; a sheet names its game within these


def describe(
    draft: Draft, blocks: Sequence[Block], heading: str | None, work: Work, stated: str
) -> None:
    """Sets what the draft says of the work.

    `heading` opens the work, and `stated` is the title in its file's properties.
    """
    front = takewhile(lambda block: not is_contents_list(block), blocks)
    flow = (b for b in front if b.kind not in ("figure", "furniture") and not b.aside)
    heading = heading.rstrip(": ") if heading and not CREDIT.match(heading) else None
    file = work.sources[0].file if len(work.sources) == 1 else ""
    short = (block.text.text for block in blocks[:_FRONT] if is_short(block.text.text))
    draft.kind = _kind(draft, heading or "", " / ".join([file, *short]))
    title = _title(draft, blocks, heading, file, stated)
    draft.title, draft.game_title = title.title, title.game
    if not (title.is_sure or work.title) and _words(blocks) > _LONGEST_NOTE:
        message = f"The title “{title.title}” is a guess"
        remedy = "Give the work its `title` in work.toml, or add it again with --title."
        draft.findings.append(Finding(code="title-unsure", message=message, remedy=remedy))
    draft.date = _date(list(islice(flow, _FRONT)), blocks)
    draft.language = _language(blocks)
    draft.edition, draft.publisher = imprint.edition(blocks), imprint.publisher(blocks)
    draft.designer = imprint.designer(blocks)


def _title(
    draft: Draft, blocks: Sequence[Block], heading: str | None, file: str, stated: str
) -> WorkTitle:
    """The work's title. An errata sheet keeps its own heading, even if that names no game."""
    if draft.kind == "errata":
        opening = (block.text.text for block in blocks[:1] if could_be_title(block.text.text))
        if named := next(filter(_names_errata, [heading or "", *opening]), None):
            return WorkTitle(named, None, is_sure=True)
        # Further down, a sheet quotes the names of rules far more often than that of the game.
        blocks = [b for at, b in enumerate(blocks) if at < _SHEET_HEAD or b.kind == "furniture"]
    found = find_work_title(blocks, heading, file, stated)
    if found and draft.kind == "errata":
        title = (
            found.title
            if _names_errata(found.title) or found.title == heading
            else f"{found.title} errata"
        )
        return WorkTitle(title, None, found.is_sure)
    if found:
        return found
    is_note = heading and _words(blocks) <= _LONGEST_NOTE
    untitled = f"Untitled {(draft.kind or 'work').replace('-', ' ')}"
    return WorkTitle(heading if heading and is_note else untitled, None, is_sure=False)


def _words(blocks: Sequence[Block]) -> int:
    return sum(len(block.text.marks) for block in blocks)


def _names_errata(title: str) -> bool:
    return not conventions.ERRATA_TITLES.isdisjoint(words_of(title.casefold()))


def _kind(draft: Draft, heading: str, names: str) -> str:
    """The kind that holds most of the words. `names` are the file's name and the top lines."""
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
        if date := date_in("" if is_prose(text) and len(text.split()) > _LONGEST_DATE else text):
            return date
        if (dated := _EDITION_YEAR.search(text)) and is_short(text):
            return dated[1]
    return max((year for b in blocks for year in copyright_years(b.text.text)), default=None)


def _language(blocks: Sequence[Block]) -> str | None:
    words = (
        word
        for block in blocks[:_SAMPLED_BLOCKS]
        for word in block.text.text[:_SAMPLED_LENGTH].split()
    )
    language = evident_language(words, _COMMONEST_SHARE)
    return language if language in SUPPORTED else None
