"""The panels of a scanned player aid, which has no order of painting to tell them apart.

The page is cut along white that no word, rule or tint crosses, where each side has a title of its
own. The gaps between a chart's columns are as white, so the titles must also fit their sides.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from rulebinder.geometry import text_cues
from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine, around, clusters, rows
from rulebinder.geometry.typography import FEWEST_IN_LINE, FLUSH, MOST, SHORT_PHRASE
from rulebinder.tables.captions.titles import is_numbered, stands_out
from rulebinder.tables.cell_kinds import could_be_title, is_terse, is_title, kind_of
from rulebinder.tables.find.aligned_cells import are_level
from rulebinder.tables.find.paint_order import PhraseGroup

# In ems.
_NARROWEST_GUTTER = 0.6  # a tint is measured to about half of this
_SHORTEST_MARK = 4.0  # a shorter stroke or blot may be part of a word
_WHITE_ABOVE = 0.6  # over a title; rows stand closer
_WHITE_BELOW = 1.2  # under panels, before a remark or a foot that runs across their gutter
_MOST_ASTRAY = 3.0  # from a title's middle to that of its words, whose margins do not show
_PAGE_HEADING = 1.5  # type; a chart's own title is smaller
_LONGEST_MARK = 0.8  # of the page's height; a longer rule or tint is its border or its paper


class _Side(NamedTuple):
    title: TextLine
    box: Rect
    astray: float  # ems by which the title is neither flush nor centred
    is_drawn: bool  # a rule or a tint has most of its width
    is_plain: bool  # its title is large, names a chart or heads prose, so it heads no columns


class _Piece(NamedTuple):
    items: list[Rect]
    is_side: bool  # it was cut from what stands beside it


def titled_panels(page: MeasuredPage) -> list[PhraseGroup]:
    """The page's phrases, parted only where panels stand side by side."""
    marks = [
        mark
        for mark in [*page.across, *page.down, *page.fills.tints]
        if max(mark.width, mark.height) > _SHORTEST_MARK * page.em
        and mark.height < _LONGEST_MARK * page.box.height
    ]
    pieces = _cut(_Piece([*page.phrases, *marks], False), page.em)
    return [PhraseGroup(own, is_side) for items, is_side in pieces if (own := _phrases(items))]


def _cut(piece: _Piece, em: float) -> list[_Piece]:
    if sides := _abreast(piece.items, em):
        return [part for side in sides for part in _cut(_Piece(side, True), em)]
    bands = list(_bands(piece.items, em))
    if len(bands) < 2:
        return [piece]
    cuts = (_cut(_Piece(band, piece.is_side), em) for band in bands)
    pieces: list[_Piece] = []
    # What only stands one under another stays together: the title may be a chart's subheading.
    for is_whole, run in groupby(cuts, lambda cut: len(cut) == 1):
        parts = [part for cut in run for part in cut]
        items = [item for part in parts for item in part.items]
        pieces += [_Piece(items, piece.is_side)] if is_whole else parts
    return pieces


def _bands(items: list[Rect], em: float) -> Iterator[list[Rect]]:
    """From the top, each opening with a line of titles, or with a lone line after much white."""
    strips = sorted(clusters(items, 0.0, across=inf), key=lambda strip: around(strip).top)
    band: list[Rect] = []
    for nth, strip in enumerate(strips):
        above = _phrases(band)
        # A frame or a rule over the titles goes with them.
        own = next((found for later in strips[nth:] if (found := _phrases(later))), [])
        if above and own and _opens_band(above, own, em) and not _closes(strip, above, own):
            yield band
            band = []
        band += strip
    yield band


def _closes(strip: list[Rect], above: list[TextLine], below: list[TextLine]) -> bool:
    y = around(strip).y
    return not _phrases(strip) and y - around(above).bottom < around(below).top - y


def _opens_band(above: list[TextLine], below: list[TextLine], em: float) -> bool:
    first = _first_line(below)
    is_headed = len(above) > FEWEST_IN_LINE or any(p.size > _PAGE_HEADING * em for p in above)
    white = (around(first).top - around(above).bottom) / em
    is_titled = white > _WHITE_ABOVE and all(_is_title(phrase, em) for phrase in first)
    return is_headed and (is_titled or (white > _WHITE_BELOW and len(first) == 1))


def _abreast(items: list[Rect], em: float) -> tuple[list[Rect], list[Rect]] | None:
    """The first panel or column of panels, and all that stands on its right."""
    strips = clusters(items, inf, across=_NARROWEST_GUTTER * em)
    strips.sort(key=lambda strip: around(strip).left)
    fits = []
    for cut in range(1, len(strips)):
        first = _side(strips[:cut], em)
        if not first or _heads_values(first, strips[:cut], em):
            continue
        for end in range(cut + 1, len(strips) + 1):
            second, rest = _side(strips[cut:end], em), _phrases(_joined(strips[end:]))
            is_whole = not rest or all(_is_title(phrase, em) for phrase in _first_line(rest))
            if second and is_whole:
                error = _misfit(first, second) + _MOST_ASTRAY * _in_step(*strips[cut - 1 : cut + 1])
                fits.append((error, first.box.right - second.box.left, cut))
    error, _, cut = min(fits, default=(inf, 0, 0))
    return (_joined(strips[:cut]), _joined(strips[cut:])) if error < inf else None


def _side(strips: list[list[Rect]], em: float) -> _Side | None:
    items = _joined(strips)
    phrases = _phrases(items)
    first = _first_line(phrases) if len(phrases) >= FEWEST_IN_LINE else []
    if len(first) != 1 or not _is_title(title := first[0], em):
        return None
    rest = [phrase for phrase in phrases if phrase is not title]
    is_one_column = sum(len(row) > 1 for row in rows(rest)) < 2
    if is_one_column and 2 * sum(len(phrase.tokens) < SHORT_PHRASE for phrase in rest) > len(rest):
        return None  # a chart's column under its heading
    box = around(items)
    is_drawn = any(not isinstance(i, TextLine) and i.width > MOST * box.width for i in items)
    is_plain = is_title(title, em) or (is_one_column and kind_of(rest[0]) == "prose")
    return _Side(title, box, _astray(title, box, em), is_drawn, is_plain)


def _heads_values(side: _Side, strips: list[list[Rect]], em: float) -> bool:
    """A heading over a group of columns fits better without the rows' labels."""
    if len(strips) < FEWEST_IN_LINE or side.is_plain or side.is_drawn:
        return False
    return _astray(side.title, around(_joined(strips[1:])), em) < min(side.astray - FLUSH, FLUSH)


def _astray(title: TextLine, box: Rect, em: float) -> float:
    return min(abs(title.left - box.left), abs(title.x - box.x)) / em


def _misfit(first: _Side, second: _Side) -> float:
    """In ems. Titles that fit badly count alike, so that the widest gutter settles the cut."""
    sides = first, second
    are_drawn = all(side.is_drawn for side in sides)
    is_level = abs(first.title.y - second.title.y) < first.title.size
    is_sure = all(side.astray < _MOST_ASTRAY or side.is_plain or side.is_drawn for side in sides)
    if not (are_drawn or (is_level and is_sure)):
        return inf
    return sum(min(side.astray, _MOST_ASTRAY) for side in sides)


def _in_step(left: list[Rect], right: list[Rect]) -> float:
    """The share of two strips' phrases that stand level, as those of one chart's columns do."""
    ours, theirs = _phrases(left), _phrases(right)
    paired = sum(any(are_level(phrase, other) for other in theirs) for phrase in ours)
    return paired / max(len(ours), len(theirs), 1)


def _joined(strips: Sequence[list[Rect]]) -> list[Rect]:
    return [item for strip in strips for item in strip]


def _first_line(phrases: Sequence[TextLine]) -> list[TextLine]:
    top = min(phrases, key=lambda phrase: phrase.y)
    return [phrase for phrase in phrases if phrase.top < top.y]


def _is_title(phrase: TextLine, em: float) -> bool:
    is_set_off = stands_out(phrase, em) or text_cues.names_chart(phrase.text)
    has_number = len(phrase.tokens) > 1 and is_numbered(phrase)
    words = TextLine.of(phrase.tokens[1:]) if has_number else phrase
    return is_set_off and could_be_title(words) and not is_terse(words)


def _phrases(items: Sequence[Rect]) -> list[TextLine]:
    return [item for item in items if isinstance(item, TextLine)]
