"""Charts that stand side by side with their rows level, which only their titles tell apart."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from math import inf
from statistics import median

from rulebinder.geometry import text_cues
from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine, around, clusters, rows
from rulebinder.geometry.typography import DISPLAY_TYPE, FLUSH
from rulebinder.tables.captions.titles import stands_out
from rulebinder.tables.cell_kinds import could_be_title, is_title
from rulebinder.tables.ruling import ChartRuling

# In ems.
_TITLE_REACH = 6.0  # over the cells, which leaves room for rows of headings
_MOST_ASTRAY = 3.0  # from the edge or the middle of the cells, which have margins
_UNLIKE = 1.0  # counts against titles of which some are flush and some centred

_WHITE_ABOVE = 1.0  # ems; headings over groups of columns stand closer to their title
_MOST_ABREAST = 4  # charts; it bounds the cuts that are tried
_MOST_COLUMNS = 40  # it bounds the cuts that are tried
_FEWEST_COLUMNS = 4  # two charts of two
_BRIDGED = 0.95  # of a gap; a rule across so much joins the columns


def parted_by_titles(
    cells: list[TextLine], phrases: Sequence[TextLine], page: MeasuredPage
) -> list[list[TextLine]]:
    """The cells of each chart, if several titles share out all the columns between them."""
    size = median(cell.size for cell in cells)
    captions = _captions(phrases, page)
    own = [cell for cell in cells if not (is_title(cell, size) or cell in captions)]
    columns = sorted(clusters(own, inf, across=0.0), key=lambda column: column[0].x)
    if not _FEWEST_COLUMNS <= len(columns) <= _MOST_COLUMNS:
        return [cells]
    boxes = list(map(around, columns))
    titles = _titles_over(boxes, [p for p in phrases if p in captions or is_title(p, size)], size)
    if not 1 < len(titles) <= _MOST_ABREAST:
        return [cells]
    error, cuts = _best_cuts(titles, boxes, page, size)
    if error == inf:
        return [cells]
    # Headings over groups of columns leave out the rows' labels.
    is_named = any(text_cues.names_chart(title.text) for title in titles)
    if not is_named and _best_cuts(titles, boxes[1:], page, size)[0] < error - FLUSH:
        return [cells]
    return [[cell for column in columns[a:b] for cell in column] for a, b in pairwise(cuts)]


def _captions(phrases: Sequence[TextLine], page: MeasuredPage) -> set[TextLine]:
    """On a player aid, emphasised phrases with white above that head a line of more cells."""
    found: set[TextLine] = set()
    table = list(rows(phrases)) if page.is_aid else []
    for above, row, under in zip([[], *table], table, table[1:], strict=False):
        size = under[0].size
        is_apart = not above or around(row).top - around(above).bottom > _WHITE_ABOVE * size
        are_titles = all(stands_out(p, size) and could_be_title(p) for p in row)
        if is_apart and are_titles and 1 < len(row) <= len(under) / 2:
            found.update(row)
    return found


def _titles_over(columns: list[Rect], phrases: Sequence[TextLine], size: float) -> list[TextLine]:
    """From left to right. Of several that stand one over another, the lowest."""
    found: list[TextLine] = []
    for phrase in sorted(phrases, key=lambda phrase: -phrase.y):
        nearest = max(columns, key=phrase.shared_width)
        is_over = 0 < nearest.top - phrase.y < _TITLE_REACH * size
        if not is_over or phrase.shared_width(around(columns)) < 0:
            continue
        if all(phrase.shared_width(other) < 0 for other in found):
            found.append(phrase)
    # The page's own heading is larger than its charts' titles.
    least = min((title.size for title in found), default=0.0)
    return sorted((t for t in found if t.size < DISPLAY_TYPE * least), key=lambda title: title.x)


def _best_cuts(
    titles: list[TextLine], columns: list[Rect], page: MeasuredPage, size: float
) -> tuple[float, list[int]]:
    """How badly the titles fit at best, in ems, and the columns at which their charts start."""
    gaps = [n for n in range(2, len(columns) - 1) if _is_open(columns[n - 1], columns[n], page)]
    best: tuple[float, list[int]] = inf, []
    for inner in combinations(gaps, len(titles) - 1):
        cuts = [0, *inner, len(columns)]
        if all(end - start > 1 for start, end in pairwise(cuts)):
            parts = [around(columns[start:end]) for start, end in pairwise(cuts)]
            best = min(best, (_misfit(titles, parts, size), cuts))
    return best


def _is_open(left: Rect, right: Rect, page: MeasuredPage) -> bool:
    rules = ChartRuling(around([left, right]), page).levels
    return not any(level.share(left.right, right.left) > _BRIDGED for level in rules)


def _misfit(titles: list[TextLine], parts: list[Rect], size: float) -> float:
    pairs = list(zip(titles, parts, strict=True))
    if any(
        a.right > right.left or b.left < left.right for (a, left), (b, right) in pairwise(pairs)
    ):
        return inf
    flush = [abs(title.left - part.left) / size for title, part in pairs]
    centred = [abs(title.x - part.x) / size for title, part in pairs]
    either = list(map(min, flush, centred))
    if max(either) > _MOST_ASTRAY:
        return inf
    return min(sum(flush), sum(centred), sum(either) + _UNLIKE)
