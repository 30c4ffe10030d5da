"""Markdown loses its markup and becomes lines, which are then read as any text's are.

A Markdown parser's blocks would renumber the rules, and take each indented one for code.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.read.html import html_lines
from rulebinder.read.markdown.inline import LONGEST_PASSAGE, pieces_of
from rulebinder.read.pieces import PLAIN, Piece
from rulebinder.read.text.lines import Line, line_ranges, traced_lines

_HASHES = re.compile(r" {0,3}(#{1,6})[ \t\xa0]+(?=\S)")
_HEADING_END = re.compile(r"(?: #{1,20}| \{[#.][^{}]{1,80}\})$")
_PLAIN_HEADING = re.compile(
    r"(?:^|(?<=\r))(?:#{2,6}[ \xa0]+\w|#[ \xa0]+(?:[A-ZÄÖÜÉ*]|\d+\.))", re.MULTILINE
)
_NUMBER_SIGN = re.compile(r"(?:^|(?<=\r))#[ \xa0]?(?:\d+(?![\d.])|of )", re.MULTILINE)
_INLINE = re.compile(r"(?<![\w*])\*\*\w[^*\n]{0,200}(?<! )\*\*(?!\*)|\]\((?:https?:|#)|~~\w+~~")
_FENCE = re.compile(r"\s*+(?:```+|~~~)\w*+\s*+")
_FRONT_MATTER = re.compile(r"---\s+\w+:.{0,2000}?[\r\n]--- *(?=[\r\n])", re.DOTALL)
_LINK_DEFINITION = re.compile(
    r"(?:^|(?<=\r)) {0,3}\[(?!\^)([^][\r\n]{1,100})\]: +<?(?:\w+:/|#|[\w./-]{1,200}\.[a-z]{2,5}\b)",
    re.MULTILINE,
)
_OPENS_MARKUP = re.compile(r" {0,3}<(?:(!--)|(table|ul|ol|dl|h[1-6])[\s>])", re.IGNORECASE)
_COUNTED_ITEM = re.compile(r"\d{1,3}[.)]")


def is_markdown(text: str) -> bool:
    return _has_headings(text) or bool(_INLINE.search(text))


def _has_headings(text: str) -> bool:
    """A hash before a plain number is a number sign, as in a list of cards."""
    return len(_PLAIN_HEADING.findall(text)) > len(_NUMBER_SIGN.findall(text)) / 2


def markdown_lines(text: str, file: str) -> list[Line]:
    return _counted(list(_Reader(text, file).lines()))


class _Reader:
    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = text, file
        self.has_headings = _has_headings(text)
        self.labels = {label.upper() for label in _LINK_DEFINITION.findall(text)}
        front = _FRONT_MATTER.match(text)
        self.done = front.end() if front else 0  # the lines before this offset have been given
        self.fenced = False
        self.unclosed: set[str] = set()

    def lines(self) -> Iterator[Line]:
        yield from self._furniture(0, self.done)
        passage: list[tuple[int, int]] = []
        for start, end in line_ranges(self.text):
            if start < self.done:
                continue
            settled = self._settled(start, end)
            if passage and (settled is not None or end - passage[0][0] > LONGEST_PASSAGE):
                yield from map(Line, self._prose(passage[0][0], passage[-1][1]))
                passage = []
            if settled is None:
                passage.append((start, end))
            yield from settled or []
        if passage:
            yield from map(Line, self._prose(passage[0][0], passage[-1][1]))

    def _settled(self, start: int, end: int) -> list[Line] | None:
        """What begins on this line, unless that is prose."""
        raw = self.text[start:end]
        if _FENCE.fullmatch(raw):
            self.fenced = not self.fenced
            language = self._furniture(start, end) if raw.strip("`~ \t") else []
            return [*language, Line()]
        if self.fenced or not raw.strip():
            return [Line(source) for source in self._verbatim(start, end)]
        if self.has_headings and (hashes := _HASHES.match(raw)):
            end = start + len(_HEADING_END.sub("", raw.rstrip()))
            title = Traced.of_words(self._prose(start + hashes.end(), end)[0].words)
            return [Line(block=Block("heading", title, len(hashes[1])) if title else None)]
        if _LINK_DEFINITION.match(raw):
            return self._furniture(start, end)
        opening = _OPENS_MARKUP.match(raw)
        return self._markup(start, opening[2]) if opening else None

    def _markup(self, start: int, tag: str | None) -> list[Line] | None:
        """A comment or an element, to the end of the line on which it closes."""
        closing = f"</{tag.lower()}>" if tag else "-->"
        if closing in self.unclosed:
            return None
        found = re.compile(rf"(?i){closing}[^\r\n]*").search(self.text, start)
        if not found:
            self.unclosed.add(closing)
            return None
        self.done = found.end()
        if tag:
            return html_lines(self.text[start : self.done], self.file, start)
        comment_end = found.start() + len(closing)
        rest = self._prose(comment_end, self.done)
        return [*self._furniture(start, comment_end), *map(Line, rest)]

    def _prose(self, start: int, end: int) -> list[Traced]:
        return traced_lines(pieces_of(self.text[start:end], start, self.labels), self.file)

    def _verbatim(self, start: int, end: int) -> list[Traced]:
        return traced_lines([Piece(self.text[start:end], PLAIN, start, end)], self.file)

    def _furniture(self, start: int, end: int) -> list[Line]:
        words = [word for source in self._verbatim(start, end) for word in source.words]
        return [Line(block=Block("furniture", Traced.of_words(words)))] if words else []


def _counted(lines: list[Line]) -> list[Line]:
    """Authors number every item 1, and leave the counting to Markdown."""
    counts: dict[int, int] = {}  # by indent, while each item has been numbered 1
    for index, line in enumerate(lines):
        if line.block or (line.words and not line.indent and not lines[index - 1].words):
            first = line.words[0].text if line.words else ""
            counts = counts if _COUNTED_ITEM.fullmatch(first) else {}
        if not line.words or not _COUNTED_ITEM.fullmatch(line.words[0].text):
            continue
        marker, indent = line.words[0], line.indent
        count = counts.get(indent, 0) + 1 if marker.text[:-1] == "1" else 0
        counts = {each: n for each, n in counts.items() if each < indent} | {indent: count}
        if count > 1:
            number = marker.repaired(f"{count}{marker.text[-1]}", "normalisation", "list number")
            rest = line.source[line.source.marks[0].end :]
            margin = line.source[: line.source.marks[0].start]
            source = Traced.join("", [margin, Traced.of_words([number]), rest])
            lines[index] = replace(line, source=source)
    return lines
