"""Pages that an editor has marked as not rules, or as a picture.

They leave the flow before the structure is found, so that none of their numbers opens a rule and
the rules on either side run on.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from rapidfuzz import fuzz

from rulebinder.decisions.apply.edited import StaleError
from rulebinder.decisions.notices import stale
from rulebinder.decisions.schema import PagesDecision
from rulebinder.model.block import Block
from rulebinder.model.finding import Finding
from rulebinder.model.page import PageInfo
from rulebinder.model.place import Place
from rulebinder.model.traced import Traced
from rulebinder.model.word import Word

PageKey = tuple[str, int]

_LIKENESS = 80  # per cent, of the quotation to the page's words; allows OCR one slip in five
# Findings that ask for a page's words to be checked, which no one needs once it is set aside.
_ABOUT_WORDS = ("unread-ink", "text-at-edge")
_WHOLE_PAGE = (0.0, 0.0, 1.0, 1.0)


def set_pages_aside(
    blocks: Sequence[Block],
    pages: Sequence[PageInfo],
    findings: Sequence[Finding],
    decisions: Sequence[PagesDecision],
) -> tuple[list[Block], list[Finding]]:
    """The blocks with one for each marked page, and the findings that still stand.

    A decision that does not match adds a finding.
    """
    words: dict[PageKey | None, list[Word]] = defaultdict(list)
    for word in (word for block in blocks for word in _words(block)):
        words[_page(word.place)].append(word)
    marked: dict[PageKey, Block] = {}
    unmatched = []
    for decision in decisions:
        try:
            keys = pages_named(decision, pages)
            _require_quotation(decision, (word for key in keys for word in words[key]))
        except StaleError as error:
            unmatched.append(stale(decision, None, str(error)))
        else:
            marked |= {key: _whole_page(key, words[key], decision) for key in keys}
    standing = [
        finding
        for finding in findings
        if not (finding.code in _ABOUT_WORDS and finding.place and _page(finding.place) in marked)
    ]
    order = [(info.file, info.page) for info in pages]
    return list(_replaced(blocks, marked, order)), standing + unmatched


def pages_named(decision: PagesDecision, pages: Sequence[PageInfo]) -> list[PageKey]:
    """The pages that a decision covers.

    A better scan has another name, so `file` only picks among the work's present files.
    """
    files = list(dict.fromkeys(info.file for info in pages))
    if not files:
        raise StaleError("The work's source has no pages.")
    if len(files) > 1 and decision.file not in files:
        raise StaleError(f"Give the pages' `file`: one of {', '.join(files)}.")
    file = decision.file if decision.file in files else files[0]
    keys = [(i.file, i.page) for i in pages if i.file == file and i.page in decision.numbers]
    if len(keys) < len(decision.numbers):
        raise StaleError(f"{file} has no page {decision.numbers[-1]}.")
    return keys


def _require_quotation(decision: PagesDecision, words: Iterable[Word]) -> None:
    text = " ".join(word.text for word in words)
    is_short = 2 * len(text) < len(decision.quote)
    if decision.quote and (is_short or fuzz.partial_ratio(decision.quote, text) < _LIKENESS):
        raise StaleError(f"Those pages no longer read “{decision.quote}”.")


def _whole_page(key: PageKey, words: Sequence[Word], decision: PagesDecision) -> Block:
    if decision.are == "picture":
        return Block("figure", Traced.of_words(words), place=Place(*key, _WHOLE_PAGE))
    return Block("furniture", Traced.of_words(words))


def _replaced(
    blocks: Sequence[Block], marked: Mapping[PageKey, Block], order: Sequence[PageKey]
) -> Iterator[Block]:
    places: dict[PageKey | None, int] = {key: at for at, key in enumerate(order)}
    waiting = [key for key in order if key in marked and (marked[key].text or marked[key].place)]
    for block in (part for whole in blocks for part in _outside(whole, marked)):
        first = next((word.place for word in _words(block)), block.place)
        while waiting and first and places.get(_page(first), -1) > places[waiting[0]]:
            yield marked[waiting.pop(0)]
        yield block
    yield from (marked[key] for key in waiting)


def _outside(block: Block, marked: Mapping[PageKey, Block]) -> Iterator[Block]:
    """What is left of a block, which may run from one page to the next."""

    def is_marked(word: Word) -> bool:
        return _page(word.place) in marked

    def kept(text: Traced) -> Traced:
        return Traced.of_words(word for word in text.words if not is_marked(word))

    if block.place and _page(block.place) in marked:
        return
    if not any(map(is_marked, _words(block))):
        yield block
    elif rows := [row for row in (tuple(map(kept, row)) for row in block.rows) if any(row)]:
        yield replace(block, text=kept(block.text), rows=tuple(rows))
    else:
        kind = "text" if block.rows else block.kind
        for gone, words in groupby(block.text.words, is_marked):
            if not gone:
                yield replace(block, kind=kind, text=Traced.of_words(words), rows=())


def _words(block: Block) -> Iterator[Word]:
    for text in (block.text, *(cell for row in block.rows for cell in row)):
        yield from text.words


def _page(place: Place) -> PageKey | None:
    return (place.file, place.page) if place.page else None
