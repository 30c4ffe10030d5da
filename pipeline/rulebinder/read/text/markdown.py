"""Markdown loses its markup and becomes lines, which are then read as any text's are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.read.pieces import PLAIN, Look, Piece, trace
from rulebinder.read.text.lines import LINE_END, Line, line_ranges

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_HASHES = re.compile(r" {0,3}(#{1,6})[ \t]+(?=\S)")
_PLAIN_HEADING = re.compile(r"(?:^|(?<=\r))(?:#{2,6} +\w|# +(?:[A-ZÄÖÜÉ*]|\d+\.))", re.MULTILINE)
_NUMBER_SIGN = re.compile(r"(?:^|(?<=\r))# ?(?:\d+(?![\d.])|of )", re.MULTILINE)
_INLINE = re.compile(r"(?<![\w*])\*\*\w[^*\n]{0,200}(?<! )\*\*(?!\*)|\]\((?:https?:|#)|~~\w+~~")
_FENCE = re.compile(r"```+\w*\s*|~~~\w*\s*")
_FRONT_MATTER = re.compile(r"---\r?\n\w+:.{0,2000}?\n---(?=\r?\n)", re.DOTALL)
_ADDRESS = re.compile(r"[/#:]|\.[a-z]{2,5}$")
_KNOWN_TAG = re.compile(r"<!--|</?(?:a|b|i|u|br|em|strong|span|sup|sub|img|div|p|center)[\s/>]")
_LOOKS = {"strong": "bold", "em": "italic", "s": "struck"}
_LONGEST_PASSAGE = 10_000  # the parser is slow on a longer one that is full of brackets


def is_markdown(text: str) -> bool:
    return _has_headings(text) or bool(_INLINE.search(text))


def _has_headings(text: str) -> bool:
    """A hash before a plain number is a number sign, as in a list of cards."""
    return len(_PLAIN_HEADING.findall(text)) > len(_NUMBER_SIGN.findall(text)) / 2


def markdown_lines(text: str, file: str) -> list[Line]:
    has_headings = _has_headings(text)
    front = _FRONT_MATTER.match(text)
    lines: list[Line] = []
    passage: list[tuple[int, int]] = []
    fenced = False
    for start, end in line_ranges(text):
        raw = text[start:end]
        hashes = _HASHES.match(raw) if has_headings else None
        is_front = front is not None and start < front.end()
        is_prose = not (fenced or is_front or hashes or _FENCE.fullmatch(raw)) and raw.strip()
        if passage and (not is_prose or end - passage[0][0] > _LONGEST_PASSAGE):
            lines += map(Line, _traced_lines(text, passage[0][0], passage[-1][1], file))
            passage = []
        if is_prose:
            passage.append((start, end))
        elif _FENCE.fullmatch(raw):
            fenced = not fenced
            lines.append(Line())
        elif hashes and not fenced:
            unclosed = raw.rstrip().rstrip("#")
            end = start + len(unclosed) if unclosed.endswith(" ") else end
            title = _traced_lines(text, start + hashes.end(), end, file)[0].words
            heading = Block("heading", Traced.of_words(title), len(hashes[1]))
            lines.append(Line(block=heading if title else None))
        else:
            source = trace([Piece(raw, PLAIN, start, end)], file)
            furniture = Block("furniture", Traced.of_words(source.words))
            lines.append(Line(block=furniture) if is_front and source.marks else Line(source))
    if passage:
        lines += map(Line, _traced_lines(text, passage[0][0], passage[-1][1], file))
    return lines


def _traced_lines(text: str, start: int, end: int, file: str) -> list[Traced]:
    lines: list[list[Piece]] = [[]]
    for piece in _pieces(text[start:end], start):
        for index, (left, right) in enumerate(line_ranges(piece.text)):
            lines += [[]] if index else []
            lines[-1].append(piece.cut(left, right))
    return [trace(pieces, file) for pieces in lines]


def _pieces(source: str, offset: int) -> Iterator[Piece]:
    if len(source) > _LONGEST_PASSAGE or not re.search(r"[*_~`\[\\&<]", source):
        yield Piece(source, PLAIN, offset, offset + len(source))
        return
    # One character for another, so that the parser's text can be found in the source.
    source = LINE_END.sub(lambda m: "\u200b" * (len(m[0]) - 1) + "\n", source).replace("\0", "�")
    tokens = _parser().parseInline(source)[0].children or []
    look, cursor = PLAIN, 0
    literal: list[bool] = []
    for token in _flattened(tokens):
        written = token.markup if token.type == "text_special" else token.content or token.markup
        if token.type == "link_close" and source.startswith("](", cursor):
            cursor = source.find(")", cursor) + 1
        if token.type in ("link_open", "link_close", "image"):
            continue
        found = source.find(written, cursor)
        start, cursor = (found, found + len(written)) if found >= 0 else (cursor, cursor)
        shown = _shown(token, source[start - 1 : start], literal)
        if shown:
            yield Piece(shown, look, offset + start, offset + cursor)
        elif token.tag in _LOOKS:
            look = _switched(look, _LOOKS[token.tag], token.nesting > 0)


def _flattened(tokens: Sequence["Token"]) -> Iterator["Token"]:
    for token in tokens:
        yield token
        yield from _flattened(token.children or [])


def _shown(token: "Token", before: str, literal: list[bool]) -> str:
    """A star that follows a letter or a digit multiplies or marks a note: it stays."""
    if token.tag in _LOOKS:
        if token.nesting > 0:
            literal.append(before.isalnum() or before == ")")
        return token.markup if (literal[-1] if token.nesting > 0 else literal.pop()) else ""
    if token.type == "html_inline" and _KNOWN_TAG.match(token.content):
        return " " if token.content.startswith("<br") else ""
    return token.content


def _switched(look: Look, name: str, on: bool) -> Look:
    return replace(
        look,
        bold=on if name == "bold" else look.bold,
        italic=on if name == "italic" else look.italic,
        struck=on if name == "struck" else look.struck,
    )


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:  # noqa: N802
            """What follows a bracketed number, as in [6.3](correction), is text."""
            return bool(_ADDRESS.search(url))

    rules = ["backticks", "emphasis", "entity", "escape", "html_inline", "image", "link"]
    return Parser("zero", {"html": True}).enable([*rules, "strikethrough"]).disable("text_join")
