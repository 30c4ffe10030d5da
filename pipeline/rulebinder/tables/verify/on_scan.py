"""OCR may misread a lone sign or pass over it, and in a chart no sentence shows that it did."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine
from rulebinder.geometry.text_cues import is_modifier
from rulebinder.tables.cell_kinds import is_terse
from rulebinder.tables.chart import Chart, ChartCell

_SURE = 0.9  # OCR's confidence in a short cell, which has no context to confirm it
_FEWEST_ALIKE = 3  # cells that show what a column holds
_SHARE_ALIKE = 0.6  # of a column's cells, for the rest to be unlike them
_LIKE_DIGITS = frozenset("BDGIJOQSTZbgiloqsz")
_LIKE_LETTERS = frozenset("012568")
_STROKES = "—–_|"  # not a hyphen, which may be a minus
_ROMAN = re.compile(r"I{2,3}|IV")
_LIKE_ROMAN = re.compile(r"[1l]{1,3}|I*[1l]I+|I+[1l]")
_SPECK = re.compile(r"""^[.,;:'"‘’“”_·|]|[.,;:'"‘’“”_·|]$""")


def scan_faults(chart: Chart, page: MeasuredPage) -> Iterator[str]:
    cells = [cell for row in chart.rows for cell in row]
    if unsure := [cell for cell in cells if any(map(_is_unsure, cell.lines))]:
        yield f"OCR is not sure of {len(unsure)} of its cells, such as “{unsure[0].quoted}”"
    if page.source.info.read_by != "ocr":
        return
    if stroked := next((cell for cell in cells if _has_stray_stroke(cell)), None):
        yield f"a stroke in “{stroked.quoted}” may be part of a rule"
    if any(_covers(picture, chart) for picture in page.pictures):
        yield "OCR took part of it for a picture, and may have passed over cells there"
    rows = [row for row in chart.body if not _is_subheading(row)]
    covered = sum(cell.rows * cell.columns - 1 for row in rows for cell in row)
    if (blank := sum(not cell.lines for row in rows for cell in row) - covered) > 0:
        yield f"{blank} of its cells look empty, and OCR may have passed over a mark"
    if wide := next((cell for row in rows for cell in row if _fills_columns(cell)), None):
        yield f"“{wide.quoted}” may be the cells of several columns"
    columns = list(zip(*chart.body, strict=True))
    are_modifiers = any(all(is_modifier(cell.text) for cell in column) for column in columns)
    if not (chart.header_rows or (are_modifiers and len(columns) == 2)):
        yield "it has no headings, which OCR may have passed over"
    yield from _lost_strokes(chart)
    for column in columns:
        if odd := _look_alike(column) or _specked(column):
            yield f"“{odd.quoted}” is unlike the rest of its column"
            return


def _is_unsure(line: TextLine) -> bool:
    """A word that is in doubt counts in the check of tables instead, until an editor settles it."""
    words = (word for word in line.words if not word.doubtful)
    return is_terse(line) and any((word.confidence or 1.0) < _SURE for word in words)


def _lost_strokes(chart: Chart) -> Iterator[str]:
    """OCR miscounts the strokes of a Roman numeral, and reads a dagger as a plus or a t."""
    headings = [cell.text for row in chart.rows[: chart.header_rows][-1:] for cell in row]
    labels = [row[0].text for row in chart.body]
    for texts in (headings, labels):
        is_doubled = any(a == b and _ROMAN.fullmatch(a) for a, b in pairwise(texts))
        is_mixed = any(map(_ROMAN.fullmatch, texts)) and any(map(_LIKE_ROMAN.fullmatch, texts))
        if is_doubled or is_mixed:
            yield "its Roman numerals may be misread"
    called = " ".join(line.text for line in chart.lines if line not in chart.notes)
    for mark in (note.text[0] for note in chart.notes):
        if mark in "†‡" and mark not in called:
            yield f"no cell has the {mark} of its note"


def _fills_columns(cell: ChartCell) -> bool:
    """A merged cell with a number for each of its columns."""
    numbers = sum(any(map(str.isdigit, word)) for word in cell.text.split())
    return numbers == cell.columns > 1 and not any(map(str.islower, cell.text.split()))


def _covers(picture: Rect, chart: Chart) -> bool:
    """A picture in one cell, as in a key to terrain, is narrower."""
    is_wide = picture.shared_width(chart) > chart.width / 2
    return is_wide and picture.shared_height(chart) > chart.size


def _has_stray_stroke(cell: ChartCell) -> bool:
    """A dash between words is punctuation. One at either end, or over a word, is not."""
    if cell.text.strip("|") != cell.text:
        return True
    tokens = [token for line in cell.lines for token in line.tokens]
    return len(tokens) > 1 and any(
        not token.text.strip(_STROKES) for token in (tokens[0], tokens[-1])
    )


def _is_subheading(row: Sequence[ChartCell]) -> bool:
    """OCR does not pass over all the cells of a row whose label is set apart."""
    label, *rest = row
    if not label.lines or label.rows > 1 or len(rest) < 2 or any(cell.lines for cell in rest):
        return False
    return not is_terse(label.lines[0]) and (label.text.isupper() or label.lines[0].italic)


def _look_alike(column: Sequence[ChartCell]) -> ChartCell | None:
    """A short cell whose letters may be digits, among numbers; or the reverse."""
    filled = [cell for cell in column if any(map(str.isalnum, cell.text)) and cell.columns == 1]

    def shape(cell: ChartCell) -> tuple[bool, bool]:
        return any(map(str.isalpha, cell.text)), any(map(str.isdigit, cell.text))

    shapes = Counter(map(shape, filled))
    [(usual, count)] = shapes.most_common(1) or [((False, False), 0)]
    if count < max(_FEWEST_ALIKE, _SHARE_ALIKE * len(filled)):
        return None
    for cell in (c for c in filled if shapes[shape(c)] == 1 and is_terse(c.lines[0])):
        letters, digits = (set(filter(test, cell.text)) for test in (str.isalpha, str.isdigit))
        if usual == (True, False):
            is_suspect = bool(digits) and digits <= _LIKE_LETTERS
        elif usual == (False, True):
            is_suspect = bool(letters) and letters <= _LIKE_DIGITS
        else:  # among codes such as D1 and D2
            is_suspect = cell.text[-1] in "Il" or (not letters and cell.text[0] in "08")
        if is_suspect and (len(cell.text) > 1 or usual != (True, True)):
            return cell
    return None


def _specked(column: Sequence[ChartCell]) -> ChartCell | None:
    """A short cell with a stop or a stroke at one end, which no other in its column has."""
    marked = [cell for cell in column if _SPECK.search(cell.text)]
    return marked[0] if len(marked) == 1 and is_terse(marked[0].lines[0]) else None
