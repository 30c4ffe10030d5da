"""How far a chart without a grid reaches: as far as its lines keep the same gaps open."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from rulebinder.geometry import text_cues
from rulebinder.geometry.shapes import Rect, TextLine
from rulebinder.geometry.typography import BREAK_WHITE, FLUSH, HALF, IN_LINE, SHORT_PHRASE, WIDE_GAP
from rulebinder.tables.cell_kinds import is_title, kind_of
from rulebinder.tables.grid.columns import CELL_GAP, starts_at
from rulebinder.text.line_breaks import has_leader
from rulebinder.text.lists import BULLETS

_White = tuple[float, float]

_WIDEST_ROW_GAP = 2.0  # ems of white; more parts a chart from what follows
_NARROWEST_GAP = 0.33  # ems; an ordinary space is narrower
_LONGEST_CELL = 12  # lines; it bounds the search for the next row
_SUBHEADING_WHITE = 1.3  # ems over a label that stands alone; more ends the chart
_EVEN = 1.3  # times the narrowest space; justification stretches all alike
_SHARE_WORDS = 0.4  # of a line of prose; the rest may be numbers and codes
_MOST_WHITE = 0.55  # of a line's width; no justified line is looser
_LABEL_GAP = 1.4  # times the spaces of a justified line, for the gap after its label


def find_extent(lines: Sequence[TextLine], seed: int, limit: int, measure: Rect) -> tuple[int, int]:
    """The range of lines round `seed`, none before `limit`, that share its gaps."""
    whites = _gaps(lines[seed], measure)
    if not whites or opens_rule(lines[seed]) or _opens_item(lines[seed]):
        return seed, seed + 1
    last, whites = _grow(lines, range(seed, len(lines)), whites, measure)
    first, _ = _grow(lines, range(seed, limit - 1, -1), whites, measure)
    return first, last + 1


def _grow(
    lines: Sequence[TextLine], way: range, whites: list[_White], measure: Rect
) -> tuple[int, list[_White]]:
    """The furthest line of the chart in one direction, and the gaps that are left open."""
    furthest = way[0]
    for previous, index in pairwise(way):
        line = lines[index]
        if opens_rule(line) or (line.left < whites[0][0] and _opens_item(line)):
            break
        gaps = _gaps(line, measure, whites)
        white = -line.shared_height(lines[previous]) / line.size
        if not gaps and is_title(line, lines[way[0]].size):
            break
        in_first_column = line.left < whites[0][0] - 1
        if (
            not gaps
            and in_first_column
            and len(line.tokens) > SHORT_PHRASE
            and _is_prose(line, measure)
        ):
            break
        if white > _WIDEST_ROW_GAP or (not gaps and white > _SUBHEADING_WHITE and in_first_column):
            break
        free = [(-1e9, line.left), *gaps, (line.right, 1e9)]
        narrowed = [_narrowed(white, free, line.size) for white in whites]
        if gaps and not narrowed[0] and kind_of(line.pieces(CELL_GAP)[0]) == "prose":
            break
        spans = gaps and narrowed[0] and way.step > 0  # over the columns after the first
        if sum(map(bool, narrowed)) < (HALF if gaps else 1) * len(whites) and not spans:
            break
        whites = [new or old for new, old in zip(narrowed, whites, strict=True)]
        wraps = not in_first_column or (way.step > 0 and text_cues.opens_lower(line.text))
        if way.step < 0 and not any(abs(line.left - right) < 1 for _, right in whites):
            wraps = False
        if gaps or (furthest == previous and white < BREAK_WHITE and wraps):
            furthest = index
        elif abs(index - furthest) > _LONGEST_CELL:
            break
    return furthest, whites


def opens_rule(line: TextLine) -> bool:
    """A rule's number may hang just where a chart above or below has its first column."""
    label, *rest = line.tokens
    if not (rest and text_cues.is_dotted_number(label.text)) or has_leader(line.text):
        return False
    gaps = line.gaps[1:] or [0.0]
    wordy = sum(token.text.islower() for token in rest) > 1
    spaced = max(gaps) < WIDE_GAP * line.size or (wordy and max(gaps) < _EVEN * min(gaps))
    return (len(rest) > SHORT_PHRASE or line.bold or wordy) and spaced


def _opens_item(line: TextLine) -> bool:
    return line.text[0] in BULLETS and max(line.gaps[1:], default=0) < line.size


def _is_prose(line: TextLine, measure: Rect) -> bool:
    """Justified type stretches all its spaces alike, and reaches the margin."""
    tokens, gaps = line.tokens, line.gaps
    if text_cues.is_label(tokens[0].text):
        tokens, gaps = tokens[1:], gaps[1:]
    if not gaps or abs(measure.right - line.right) > FLUSH * line.size:
        return False
    inner = [gap for gap, token in zip(gaps, tokens, strict=False) if token.text[-1].isalnum()]
    even = max(inner, default=0) < _EVEN * min(gaps) + IN_LINE * line.size
    wordy = sum(sum(map(str.islower, token.text)) > 1 for token in tokens) >= _SHARE_WORDS * len(
        tokens
    )
    wordy = wordy and any(token.text[0].islower() for token in tokens)
    return even and wordy and sum(gaps) < _MOST_WHITE * line.width


def _gaps(line: TextLine, measure: Rect, whites: Sequence[_White] = ()) -> list[_White]:
    """The wide gaps, and narrow ones before a word that lines up with the cells above."""
    gaps, size = line.gaps, line.size
    if max(gaps, default=0) < _NARROWEST_GAP * size:
        return []
    least = _LABEL_GAP * median(gaps) if _is_prose(line, measure) else 0.0
    return [
        (first.right, second.left)
        for (first, second), gap in zip(pairwise(line.tokens), gaps, strict=True)
        if gap > max(least, _NARROWEST_GAP * size) and (not least or first is line.tokens[0])
        if gap >= CELL_GAP * size or any(starts_at(second, x, gap / size) for _, x in whites)
    ]


def _narrowed(white: _White, free: list[_White], size: float) -> _White | None:
    shared = ((max(white[0], left), min(white[1], right)) for left, right in free)
    widest = max(shared, key=lambda span: span[1] - span[0])
    return widest if widest[1] - widest[0] > _NARROWEST_GAP * size else None
