"""A chart's other cells bear out a reading that OCR is sure of, and only its second engine denies.

Tesseract has no context in a lone cell, so it often drops a dash or takes a digit for a letter.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rulebinder.geometry.shapes import PlacedWord
from rulebinder.tables.chart import Chart, ChartCell
from rulebinder.tables.die_ranges import ranges_of

_SURE = 0.98  # OCR's confidence; in photocopied charts, wrong readings with a rival had less
_FEWEST_RANGES = 4  # cells; fewer follow one another by chance
_DIGIT = re.compile(r"[0-9]")
_NUMBER = re.compile(r"[0-9]+(?:[-–,][0-9]+)?\+?")


def clear_borne_out(chart: Chart) -> None:
    """No word is changed. A rival that would fit as well, such as 1 for 7, stays in doubt."""
    sure = [t for row in chart.rows for t in _tokens(row) if not t.words[0].doubtful]
    shapes = {_shape(token.text) for token in sure}
    for cells in [*chart.rows[: chart.header_rows], *zip(*chart.body, strict=True)]:
        tokens = list(_tokens(cells))
        near = {_shape(token.text) for token in tokens if not token.words[0].doubtful}
        run = next((part for part in (cells, cells[1:]) if _is_run(part)), ())
        counted = set(_tokens(run))
        for token in tokens:
            word = token.words[0]
            if not word.doubtful or word.repair or (word.confidence or 0) < _SURE:
                continue
            is_counted = token in counted and _NUMBER.fullmatch(word.text)
            fits = _DIGIT.search(word.text) and _shape(word.text) in shapes
            if is_counted or (fits and word.rival and _shape(word.rival) not in near):
                token.words[0] = replace(word, doubtful=False, rival=None)


def _tokens(cells: Sequence[ChartCell]) -> Iterator[PlacedWord]:
    return (token for cell in cells for line in cell.lines for token in line.tokens)


def _shape(text: str) -> str:
    return _DIGIT.sub("9", text).replace("–", "-")


def _is_run(cells: Sequence[ChartCell]) -> bool:
    """Whether each range starts where its neighbour ends, which a wrong digit would break."""
    ranges = [ranges_of(cell.text) for cell in cells]
    if len(ranges) < _FEWEST_RANGES or any(len(each) != 1 for each in ranges):
        return False
    return any(
        all(high is not None and low == high + 1 for [(_, high)], [(low, _)] in pairwise(order))
        for order in (ranges, ranges[::-1])
    )
