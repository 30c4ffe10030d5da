"""Running heads and page numbers: what repeats at the edges of pages, or stands alone there."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from rulebinder.geometry import text_cues
from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.typography import (
    FEWEST_IN_LINE,
    FLUSH,
    MOST,
    SAME_TYPE,
    SMALL_TYPE,
    WIDE_GAP,
)
from rulebinder.layout.lookalikes import without_text
from rulebinder.layout.page_edges import (
    EDGE,
    NEARBY_PAGES,
    PART_GAP,
    RUNNING,
    Edge,
    counts_on,
    depth_of,
    edges_of,
    is_level,
)
from rulebinder.layout.parts import Prose
from rulebinder.layout.side_margins import take_tabs
from rulebinder.read.margins import Margin
from rulebinder.text.page_numbers import names_page, page_number
from rulebinder.text.sentences import ends_clause

# As shares of the page's height.
_MARGIN = 0.16  # of the page's height; the deepest that usual margins go
_OUTER_MARGIN = 0.09  # of the page's height; text seldom starts so near the edge
_IMPRINT = re.compile(r"©|\(c\) ?\d{4}|\bcopyright\b|https?://|\bwww\.|\bpage \d+$|^page \d+", re.I)
_TITLE_TYPE = 1.2  # times the text's size; running heads are no larger
_MOST_PARTS = 4  # of a running head; a chart's row has more
_LEAST_WHITE = 0.45  # ems; a paragraph's own lines have less between them
_FEWEST_LETTERS = 3  # letters; fewer match on many pages by chance
_SET_APART = 0.8  # ems of white; about a blank line
_MOST_REPEATED = 3  # parts: left, middle and right
_FEW_PAGES = 4  # pages; in a shorter work one repeat must do
_YEAR_DIGITS = 4  # digits; a page number has fewer
_ALIKE = 85  # per cent; OCR misreads a letter or two of a running head
_FOLIO_MARGIN = 0.12  # of the page's height; a number further in may be the text's
_LONGEST_ROMAN = 5  # characters; a longer page number has a word such as "Page"
_LARGEST_HEAD = 1.25  # times the text's size; larger type at the top is a title
_LARGEST_FOOT = 1.6  # times the text's size; a page number at the foot may be large
_ALONE = 0.9  # ems of white, for a line that no other page repeats
_UNDER_TEXT = 0.95  # times the text's size; any smaller type sets a head apart
_NEAR_EDGE = 0.055  # of the page's height; the first line of text stands further in


def take_furniture(pages: Sequence[MeasuredPage]) -> list[tuple[list[Prose], list[Prose]]]:
    """For each page, its heads and its feet. Sets each page's folio."""
    tabs = take_tabs(pages)
    sides = [[edges_of(s, index, top) for top in (True, False)] for index, s in enumerate(pages)]
    uses = Counter(edge.key for pair in sides for edge in pair[0])
    for pair, page in zip(sides, pages, strict=True):
        pair[0] = _above_a_title(pair[0], page, uses, len(pages))
    by_page = [[edge for side in pair for edge in side] for pair in sides]
    offsets = Counter(
        offset for edges in by_page for offset in {n - e.page for e in edges for n in e.numbers}
    )
    sure = []
    for index, page in enumerate(pages):
        nearby = by_page[max(0, index - NEARBY_PAGES) : index + NEARBY_PAGES + 1]
        others = [edge for edges in nearby for edge in edges if edge.page != index]
        sure.append([_outermost(side, others, page, len(pages)) for side in sides[index]])
    known: dict[str, list[Edge]] = defaultdict(list)
    for edge in (edge for pair in sure for side in pair for edge in side):
        known[edge.key].append(edge)
    suspects = [
        [
            taken + list(takewhile(partial(_is_known, known, page), side[len(taken) :]))
            for side, taken in zip(sides[index], sure[index], strict=True)
        ]
        for index, page in enumerate(pages)
    ]
    found, margin = [], Margin()
    for page, (heads, feet), own_tabs in zip(
        pages, without_text(suspects, pages), tabs, strict=True
    ):
        feet = [
            edge
            for edge in reversed(feet)
            if all(edge.phrases[0] is not h.phrases[0] for h in heads)
        ]
        _set_folio(page, heads + feet, offsets)
        page.take(phrase for edge in heads + feet for phrase in edge.phrases)
        found.append(([*_parts(heads, page, margin)], [*_parts(feet, page, margin), *own_tabs]))
    return found


def _above_a_title(
    side: list[Edge], page: MeasuredPage, uses: Counter[str], count: int
) -> list[Edge]:
    """Large type under a running head is a page's title, though a few pages in a row share it."""
    for nth, edge in enumerate(side[1:], 1):
        is_large = edge.line.size > max(_TITLE_TYPE * page.em, SAME_TYPE * side[0].line.size)
        if is_large and edge.key and uses[edge.key] < RUNNING * count:
            if uses[edge.key] > 1 and len(edge.phrases) > 1:  # its parts belong together
                page.take(edge.phrases)
                page.phrases.append(edge.line)
            return side[:nth]
    return side


def _outermost(side: list[Edge], others: list[Edge], page: MeasuredPage, count: int) -> list[Edge]:
    """Furniture runs from the edge inwards, and white parts it from the text."""
    taken = 0
    for depth, edge in enumerate(side, 1):
        if (
            len(edge.line.pieces(_SET_APART)) > _MOST_PARTS and edge.white < WIDE_GAP
        ):  # a chart's row
            break
        if not (_repeats(edge, others, page, count) or _stands_alone(edge, others, page, count)):
            break
        if edge.white > _LEAST_WHITE or _is_ruled_off(edge, page) or page_number(edge.line.text):
            taken = depth
        if _is_ruled_off(edge, page):
            break
    return side[:taken]


def _is_known(known: dict[str, list[Edge]], page: MeasuredPage, edge: Edge) -> bool:
    """What is furniture on other pages is so here too, even if the text crowds it."""
    twins = [other for other in known.get(edge.key, ()) if is_level(edge, other, page)]
    if len(edge.key) < _FEWEST_LETTERS:
        return sum(counts_on(edge, other) for other in twins) > 1
    return any(_same_wording(edge, other, page.scanned) for other in twins)


def _repeats(edge: Edge, others: list[Edge], page: MeasuredPage, count: int) -> bool:
    level = [other for other in others if is_level(edge, other, page)]
    counted = {other.page for other in level if counts_on(edge, other)}
    same = {other.page for other in level if _same_wording(edge, other, page.scanned)}
    depth = depth_of(edge.line, page, edge.at_top)
    if _is_numbered_title(edge, level, page):
        return False
    if depth > _MARGIN:
        return edge.white > _SET_APART and len(same | counted) >= max(
            2, min(count - 1, NEARBY_PAGES)
        )
    if counted and (
        counted & same or not edge.key or (len(counted) > 1 and edge.white > _SET_APART)
    ):
        return True
    if (
        len(edge.line.pieces(WIDE_GAP)) > _MOST_REPEATED
    ):  # a chart's header, repeated where the chart goes on
        return False
    return len(same) >= (
        1
        if (depth < _OUTER_MARGIN and edge.white > _SET_APART) or count < _FEW_PAGES
        else FEWEST_IN_LINE
    )


def _is_numbered_title(edge: Edge, level: list[Edge], page: MeasuredPage) -> bool:
    """Scenario 1, Scenario 2: a title that opens each page counts on as a page number does."""
    line = edge.line
    prominent = line.size > _TITLE_TYPE * page.em or (line.bold and line.size > SAME_TYPE * page.em)
    if not (edge.at_top and edge.key and prominent) or len(line.pieces(WIDE_GAP)) > 1:
        return False
    changes = all(other.line.text != line.text for other in level)
    return changes and not page.scanned and not names_page(line.text)


def _same_wording(edge: Edge, other: Edge, scanned: bool) -> bool:
    if len(edge.key) < _FEWEST_LETTERS:
        own, theirs = (
            [t.text for t in e.line.tokens if not t.text.strip(".").isdecimal()] or [e.line.text]
            for e in (edge, other)
        )
        return own == theirs and len("".join(own)) > 2
    if not scanned:
        own_digits, digits = (Counter(re.findall(r"\d+", e.line.text)) for e in (edge, other))
        changed = [int(n) for n in own_digits - digits if len(n) < _YEAR_DIGITS]
        step = other.page - edge.page
        return edge.key == other.key and all(
            str(n + step) in other.line.text or n + 2 * step in other.numbers for n in changed
        )
    from rapidfuzz.fuzz import ratio

    return ratio(edge.key, other.key) > _ALIKE


def _stands_alone(edge: Edge, others: list[Edge], page: MeasuredPage, count: int) -> bool:
    """With few pages to compare, a line is furniture by its wording, its type and its place."""
    line, depth = edge.line, depth_of(edge.line, page, edge.at_top)
    if page_number(line.text):
        if depth > _MARGIN:
            return False
        clear = edge.white > (WIDE_GAP if edge.at_top else _SET_APART)
        return (
            (clear and depth < _FOLIO_MARGIN)
            or depth < EDGE
            or (line.text[0].isalpha() and len(line.text) > _LONGEST_ROMAN)
        )
    if (
        depth > _OUTER_MARGIN
        or line.size > (_LARGEST_HEAD if edge.at_top else _LARGEST_FOOT) * page.em
    ):
        return False
    ruled = _is_ruled_off(edge, page)
    if edge.white < _ALONE and not ruled:
        return False
    pieces = line.pieces(PART_GAP)
    if _IMPRINT.search(line.text) or (
        len(pieces) > 1 and any(page_number(p.text) for p in (pieces[0], pieces[-1]))
    ):
        return True
    first = line.tokens[0].text
    if text_cues.is_label(first) or text_cues.opens_note(first) or ends_clause(line.text):
        return False
    in_slot = [
        o for o in others if o.at_top == edge.at_top and abs(o.line.y - line.y) < FLUSH * page.em
    ]
    if count > 2:  # a head that names its chapter: every page has a line there, set apart
        return (
            len(in_slot) > 1
            and all(o.white > _ALONE for o in in_slot)
            and (ruled or line.size < _UNDER_TEXT * page.em or bool(edge.numbers))
        )
    small = line.size < SMALL_TYPE * page.em
    return ruled or (
        edge.white > WIDE_GAP
        and (small or bool(edge.numbers) or (depth < _NEAR_EDGE and not line.bold))
    )


def _is_ruled_off(edge: Edge, page: MeasuredPage) -> bool:
    line, inwards = edge.line, 1 if edge.at_top else -1
    return any(
        rule.width > MOST * page.box.width
        and 0 < (rule.y - line.y) * inwards < line.height / 2 + min(edge.white, 2) * page.em
        and not any(wall.is_near(rule, 2) and wall.top < line.y < wall.bottom for wall in page.down)
        for rule in page.across
    )


def _set_folio(page: MeasuredPage, edges: list[Edge], offsets: Counter[int]) -> None:
    pieces = (piece for edge in edges for piece in edge.line.pieces(WIDE_GAP))
    folio = next(filter(None, (page_number(piece.text) for piece in pieces)), None)
    counted = [(offsets[n - edge.page], n) for edge in edges for n in edge.numbers]
    if counted and (max(counted)[0] > 1 or (not folio and len(offsets) == 1)):
        folio = str(max(counted)[1])
    if folio and not page.source.info.folio:
        page.source.info.folio = folio


def _parts(edges: list[Edge], page: MeasuredPage, margin: Margin) -> Iterator[Prose]:
    for edge in edges:
        for piece in edge.line.pieces(PART_GAP):
            is_shown = margin.is_new_rule(piece.text)
            yield Prose([piece], page.box, "text" if is_shown else "furniture", aside=is_shown)
