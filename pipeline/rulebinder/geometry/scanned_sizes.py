"""OCR measures a lone cell badly: too small if it has few strokes, too large under a dark bar."""

from collections import Counter
from collections.abc import Sequence

from rulebinder.geometry.shapes import PlacedWord
from rulebinder.geometry.typography import (
    CAPTION_TYPE,
    DISPLAY_TYPE,
    HEADING_TYPE,
    LINE_WHITE,
    SMALL_TYPE,
)

_ROW_REACH = 30  # ems to another cell of the row
_LONGEST_VALUE = 5  # characters


def even_sizes(tokens: Sequence[PlacedWord], em: float) -> None:
    """Such a word takes the height of the cell beside it."""
    lengths = Counter(token.words[0].line for token in tokens)
    small = [
        token
        for token in tokens
        if token.size < CAPTION_TYPE * em and lengths[token.words[0].line] == 1
        if len(token.text) <= _LONGEST_VALUE and any(map(str.isdigit, token.text))
    ]
    large = [token for token in tokens if token.size > DISPLAY_TYPE * em]
    crowded = {token.words[0].line for token in large if _is_crowded(token, tokens, em)}
    usual = [token for token in tokens if SMALL_TYPE * em < token.size < HEADING_TYPE * em]
    for token in [*small, *(token for token in large if token.words[0].line in crowded)]:
        beside = (
            other
            for other in usual
            if other.shared_height(token) > min(other.height, token.height) / 2
            and 0 < -other.shared_width(token) < _ROW_REACH * em
        )
        if not token.words[0].angle and (cell := min(beside, key=token.distance, default=None)):
            token.top, token.bottom, token.size = cell.top, cell.bottom, cell.size


def _is_crowded(token: PlacedWord, tokens: Sequence[PlacedWord], em: float) -> bool:
    """Large type has more white between it and smaller type above."""
    return any(
        other.y < token.top < other.bottom + LINE_WHITE * em
        and other.shared_width(token) > 0
        and HEADING_TYPE * other.size < token.size
        for other in tokens
    )
