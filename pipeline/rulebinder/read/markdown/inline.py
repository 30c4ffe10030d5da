"""Emphasis, links and escapes in Markdown, taken off with each word's offsets kept."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from rulebinder.read.pieces import PLAIN, Look, Piece
from rulebinder.read.text.lines import LINE_END

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

LONGEST_PASSAGE = 10_000  # the parser is slow on a longer one that is full of brackets
_ADDRESS = re.compile(r"[/#:]|\.[a-z]{2,5}$")
_KNOWN_TAG = re.compile(r"<!--|</?(?:a|b|i|u|br|em|strong|span|sup|sub|img|div|p|center)[\s/>]")
_LOOKS = {"strong": "bold", "em": "italic", "s": "struck"}
_LINK_TAIL = re.compile(r"\]\((?:[^()]|\([^()]*\))*+\)|\](?:\[[^\]]*\])?")


def pieces_of(source: str, offset: int, labels: Collection[str]) -> Iterator[Piece]:
    """`labels` are those of the links that the file defines."""
    if len(source) > LONGEST_PASSAGE or not re.search(r"[*_~`\[\\&<]", source):
        yield Piece(source, PLAIN, offset, offset + len(source))
        return
    # One character for another, so that the parser's text can be found in the source.
    source = LINE_END.sub(lambda m: "\u200b" * (len(m[0]) - 1) + "\n", source).replace("\0", "�")
    named = (label.upper() for label in re.findall(r"\[([^][]+)\]", source))
    links = {label: {"href": "#", "title": ""} for label in named if label in labels}
    tokens = _parser().parseInline(source, {"references": links})[0].children or []
    look, cursor = PLAIN, 0
    literal: list[bool] = []
    for token in _flattened(tokens):
        written = token.markup if token.type == "text_special" else token.content or token.markup
        if token.type == "link_close" and (tail := _LINK_TAIL.match(source, cursor)):
            cursor = tail.end()
        if token.type in ("link_open", "link_close", "image"):
            continue
        if token.type == "code_inline":  # the parser's copy has lost its line ends
            start = source.find(token.markup, cursor) + len(token.markup)
            closing = re.compile(f"(?<!`){token.markup}(?!`)").search(source, start)
            end, cursor = closing.span() if closing else (start, start)
            yield Piece(source[start:end], look, offset + start, offset + end)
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
    return token.markup if token.markup == "\\|" else token.content  # tables undo this escape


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
