"""Charts without a grid, found as lines of one column whose white gaps line up."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from rulebinder.layout import wording
from rulebinder.layout.cells import CELL_GAP, find_rows, slots_of, white_dividers
from rulebinder.layout.geometry import Line, Rect, around, edges
from rulebinder.layout.paragraphs import Setting, find_paragraphs, setting_of
from rulebinder.layout.parts import Cell, Chart, Paragraph, Part
from rulebinder.layout.sheet import Sheet

_White = tuple[float, float]

_WIDEST_ROW_GAP = 2.0  # ems


def read_lines(lines: Sequence[Line], setting: Setting, sheet: Sheet) -> Iterator[Part]:
    """The charts among these lines, and paragraphs for the rest."""
    done = index = 0
    while index < len(lines):
        end = _extent(lines, index, setting.measure)
        start = _with_header(lines, index, end, done) if end > index + 1 else index
        parts = _read_aligned(lines[start:end], setting, sheet) if end > index + 1 else None
        if parts:
            yield from find_paragraphs(lines[done:start], setting)
            yield from parts
            done = index = end
        else:
            index += 1
    yield from find_paragraphs(lines[done:], setting)


def _is_prose(line: Line, measure: Rect) -> bool:
    """Justified type stretches all its spaces alike."""
    gaps = line.gaps
    if not gaps or abs(measure.right - line.right) > 0.5 * line.size:
        return False
    inner = [gap for gap, token in zip(gaps, line.tokens, strict=False) if token.text[-1].isalnum()]
    even = max(inner, default=0) < 1.3 * min(gaps) + 0.25 * line.size
    wordy = sum(wording.opens_lower(token.text) for token in line.tokens) >= 0.4 * len(line.tokens)
    return (
        even and wordy and not (wording.is_label(line.tokens[0].text) and gaps[0] > 1.5 * min(gaps))
    )


def _gaps(line: Line, measure: Rect) -> list[_White]:
    if _is_prose(line, measure):
        return []
    return [(first.right, second.left) for first, second in pairwise(line.pieces(CELL_GAP))]


def _extent(lines: Sequence[Line], start: int, measure: Rect) -> int:
    """The end of the lines that keep the first one's gaps open."""
    whites = _gaps(lines[start], measure)
    end = start + 1
    for index in range(start + 1, len(lines) if whites else 0):
        line, above = lines[index], lines[index - 1]
        gaps = _gaps(line, measure)
        white = (line.top - above.bottom) / line.size
        if white > _WIDEST_ROW_GAP or (not gaps and white > 0.9 and line.left < whites[0][0]):
            break
        free = [(-1e9, line.left), *gaps, (line.right, 1e9)]
        narrowed = [_narrowed(white, free, line.size) for white in whites]
        kept = sum(white is not None for white in narrowed)
        if kept < (0.5 if gaps else 1) * len(whites):
            break
        whites = [new or old for new, old in zip(narrowed, whites, strict=True)]
        if gaps or (
            end == index
            and white < 0.6
            and (line.left > whites[0][0] or wording.opens_lower(line.text))
        ):
            end = index + 1
        elif index - end > 12:
            break
    return end


def _narrowed(white: _White, free: list[_White], size: float) -> _White | None:
    shared = ((max(white[0], left), min(white[1], right)) for left, right in free)
    widest = max(shared, key=lambda span: span[1] - span[0])
    return widest if widest[1] - widest[0] > 0.45 * size else None


def _with_header(lines: Sequence[Line], start: int, end: int, limit: int) -> int:
    """A header's cells may be too wide, or too few, for its gaps to match those below."""
    if start == limit:
        return start
    above, first = lines[start - 1], lines[start]
    box = around(lines[start:end])
    close = first.top - above.bottom < 1.2 * first.size and above.left > box.left - 4 * first.size
    if not close or wording.ends_sentence(above.text) or wording.is_label(above.tokens[0].text):
        return start
    pieces = above.pieces(1.0)
    return start - 1 if len(pieces) > 1 and all(len(p.tokens) < 5 for p in pieces) else start


def _read_aligned(lines: Sequence[Line], setting: Setting, sheet: Sheet) -> list[Part] | None:
    dividers = white_dividers(lines)
    split = [slots for line in lines if len(slots := slots_of(line, dividers)) > 1]
    if len(split) < 2 or not _lines_up(split):
        return None
    box = around(lines)
    rows = find_rows(lines, dividers, levels_in(box, sheet))
    if len(rows) < 2 or _is_list(rows):
        return None
    if _is_contents(rows):
        return [Paragraph([line], setting.measure) for line in lines]
    if _has_side_headings(rows):
        return [part for row in rows for part in _headed(row, setting, sheet)]
    return [Chart(*edges(lines), rows)]


def levels_in(box: Rect, sheet: Sheet) -> list[float]:
    """The heights at which rules and the edges of shades cross most of the box."""
    marks = [(rule.y, rule) for rule in sheet.across]
    marks += [(y, shade) for shade in sheet.shades for y in (shade.top, shade.bottom)]
    widths: dict[int, float] = {}
    for y, rect in marks:
        if box.top < y < box.bottom and rect.shared_width(box) > 0:
            widths[round(y)] = widths.get(round(y), 0) + rect.shared_width(box)
    return [y for y, width in widths.items() if width > 0.6 * box.width]


def _lines_up(split: list[dict[int, Line]]) -> bool:
    """Chance gaps in prose are narrow, and the words after them start anywhere."""
    size = next(iter(split[0].values())).size
    gaps = [b.left - a.right for slots in split for a, b in pairwise(slots.values())]
    if len(split) == 2 and median(gaps) < 1.5 * size:
        return False
    aligned = columns = 0
    for column in {column for slots in split for column in slots} - {0}:
        cells = [slots[column] for slots in split if column in slots]
        sides = ([c.left for c in cells], [c.x for c in cells], [c.right for c in cells])
        best = max(
            sum(abs(x - median(xs)) < 0.3 * size for x in xs)
            for xs in sides[: 3 if median(len(c.tokens) for c in cells) < 3 else 2]
        )
        columns += 1
        aligned += best >= max(2, 0.6 * len(cells))
    return aligned >= columns / 2 or median(gaps) > 2.5 * size


def _text(cell: Cell) -> str:
    return " ".join(line.text for line in cell)


def _is_list(rows: list[list[Cell]]) -> bool:
    """Numbers that hang beside their text."""
    labels = [_text(row[0]) for row in rows if row[0]]
    if len(rows[0]) > 2:
        return (
            all(map(wording.is_bullet, labels))
            or _is_list([row[1:] for row in rows])
            and all(map(wording.is_label, labels))
        )
    marked = sum(wording.is_label(label) or wording.opens_note(label) for label in labels)
    if marked >= 0.7 * len(labels):
        return marked == len(labels) or wording.is_label(labels[0]) or marked < 2
    return all(map(str.isdigit, labels)) and median(len(_text(row[-1])) for row in rows) > 200


def _is_contents(rows: list[list[Cell]]) -> bool:
    if sum(wording.has_leader(" ".join(map(_text, row))) for row in rows) > len(rows) / 2:
        return True
    last = [_text(row[-1]) for row in rows if row[-1]]
    pages = [int(text) for text in last if text.isdecimal() and len(text) < 4]
    if len(rows[0]) > 3 or len(pages) < max(3, len(last) - 1) or pages != sorted(pages):
        return False
    numbered = sum(wording.is_label(_text(row[0]).partition(" ")[0]) for row in rows)
    return numbered > len(rows) / 2 or (
        len(pages) == len(last) > 5
        and len(rows[0]) == 2
        and not any(_text(row[0])[:1].isdigit() for row in rows)
    )


def _has_side_headings(rows: list[list[Cell]]) -> bool:
    if len(rows[0]) != 2 or len(_text(rows[0][1])) < 60:
        return False
    entries = sum(bool(row[0]) for row in rows)
    wordy = all(any(map(str.isalpha, _text(row[0]))) for row in rows if row[0])
    return wordy and sum(len(row[1]) for row in rows) >= 2.5 * entries


def _headed(row: list[Cell], setting: Setting, sheet: Sheet) -> Iterator[Paragraph]:
    heading, text = row
    if heading:
        yield Paragraph(heading, setting.measure, kind="heading")
    if text:
        yield from find_paragraphs(text, setting_of(text, sheet.scanned))
