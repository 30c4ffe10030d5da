"""Where the text that a parser gives stands in its source."""

import re
from collections.abc import Iterator
from html import unescape

from rulebinder.read.lines.styled_text import StyledText, TextStyle

_UNIT = re.compile(r"[A-Za-z0-9]+|.", re.DOTALL)
_MARKUP = re.compile(r"(?:<[/!?a-zA-Z][^<>]*>|\]\([^()]*\))*+")
_ENTITY = re.compile(r"&#?\w{1,32};?")
_LONGEST_ENTITY = 35  # characters; the longest that HTML names
_REACH = 2_000  # characters; more markup seldom stands between two words


class Places:
    """Finds a parser's text in its source, from `cursor` on. Give it the text in order."""

    def __init__(self, source: str | None) -> None:
        self._source = source
        self.cursor = 0

    def pieces(self, text: str, look: TextStyle) -> Iterator[StyledText]:
        if self._source is None:
            yield StyledText(text, look)
        elif self._source.startswith(text, self.cursor):
            start, self.cursor = self.cursor, self.cursor + len(text)
            yield StyledText(text, look, start, self.cursor)
        else:
            for unit in _UNIT.findall(text):
                start, self.cursor = self._find(self._source, unit)
                yield StyledText(unit, look, start, self.cursor)

    def added(self, text: str, look: TextStyle) -> StyledText:
        """Words that markup stands for, such as a counter."""
        return (
            StyledText(text, look)
            if self._source is None
            else StyledText(text, look, self.cursor, self.cursor)
        )

    def _find(self, source: str, unit: str) -> tuple[int, int]:
        start = self.cursor
        if unit != "&" and source.startswith(unit, start):
            return start, start + len(unit)
        if unit.isascii() and unit.isspace():
            return start, start + (source[start : start + 1].isspace())
        if unit not in "<]" and (markup := _MARKUP.match(source, start)):
            start = markup.end()
        found = source.find(unit, start, start + _REACH + len(unit))
        for entity in _ENTITY.finditer(
            source, start, (start + _REACH if found < 0 else found) + _LONGEST_ENTITY
        ):
            if (found < 0 or entity.start() <= found) and unescape(entity[0]).startswith(unit):
                return entity.span()
        return (found, found + len(unit)) if found >= 0 else (self.cursor, self.cursor)
