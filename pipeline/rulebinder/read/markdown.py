"""Markdown: CommonMark with GitHub's tables and strokes, read as the page that it makes.

Where that page would change or lose a number that was typed, the typed one stays.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from rulebinder.model.block import Content
from rulebinder.read import omissions
from rulebinder.read.html import html_lines
from rulebinder.read.html.boxes import OFFSET
from rulebinder.read.html.furniture import UNSHOWN_ROLE
from rulebinder.read.lines.blocks import blocks_of_lines
from rulebinder.read.markup import flow

_FRONT_MATTER = re.compile(r"---\s+\w+:.{0,2000}?[\r\n]--- *(?=[\r\n])", re.DOTALL)
# A line of settings. One such as "Turns: 8" between two rules across the page is text.
_SETTING = re.compile(r"[a-z_][\w-]*:|(?:Title|Author|Date|Tags):|[\s#-]|$")
_PLACE = re.compile(r"\w+://|mailto:|data:|[#/.]|.*\.[a-z]{2,5}(?:[#?]|$)")
_LANGUAGE = re.compile(r"\S*|.*[{=].*")  # of a fenced block, with any options
_LINE_END = re.compile(r"\r\n?|\n")
_HEADING_ID = re.compile(r" \{[#.][^{}]{1,80}\}$")
_ADDRESS = re.compile(r"[/#:]|\.[a-z]{2,5}$")
_WORDS_IN_BRACKETS = re.compile(r"<(?!\w+ hidden>)\w+(?: [\w ]+)>")  # such as <a leader>
_DEEPEST = 100  # levels; the parser drops what is nested further
_ATTRIBUTES = {
    "p": ' style="white-space:pre-wrap"',  # its lines and columns are then read as in plain text
    "table": ' role="table"',  # it never merely lays a page out
}


class _RulesMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """Whether it is an address. In [6.3](correction) it is not, so that stays text."""
        return bool(_ADDRESS.search(url))


@cache
def _parser() -> MarkdownIt:
    options = {"linkify": False, "tasklists": False, "alerts": False, "inline_definitions": True}
    parser = _RulesMarkdown("gfm-like2", {**options, "maxNesting": _DEEPEST})
    parser.parse("*a*")  # it finishes setting itself up on first use, which threads must not share
    return parser


def read_markdown(text: str, name: str) -> Content:
    front = found[0] if (found := _FRONT_MATTER.match(text)) else ""
    rest = text[len(front) :]
    if not all(map(_SETTING.match, _LINE_END.split(front))):
        # Dashes under the last line would make a heading of it.
        front, rest = "", f"{front.rstrip()[:-3]}***{front[len(front.rstrip()) :]}{rest}"
    body = re.sub(r"[^\r\n]", " ", front) + rest.replace("#\xa0", "# ").replace("\0", " ")
    tokens = _parser().parse(body)
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        raise flow.too_deep(name, _DEEPEST)
    page = _furniture(front, 0) + "".join(_html(tokens, text))
    omitted = omissions.Omitted()
    lines = html_lines(page, name, omitted, origin=text)
    return Content(blocks_of_lines(lines), decoded=text, findings=omitted.findings(name))


def _html(tokens: Sequence[Token], text: str) -> Iterator[str]:
    starts = [0, *(match.end() for match in _LINE_END.finditer(text)), len(text)]
    markers = dict(_markers(tokens))
    marker, start, source = "", 0, ""
    for index, token in enumerate(tokens):
        if token.map and token.type != "inline":
            start = starts[token.map[0]]
            source = text[start : starts[min(token.map[1], len(starts) - 1)]]
        if marker and token.type not in ("paragraph_open", "heading_open", "inline"):
            yield f"<p {OFFSET}={start}>{marker}</p>"
            marker = ""
        if token.type == "list_item_open":
            marker = markers[index]
        elif token.type == "inline":
            yield marker + _inline(token, is_heading=tokens[index - 1].type == "heading_open")
            marker = ""
        elif token.type == "tr_close":
            yield _cells_beyond_header(tokens, index, source) + "</tr>"
        else:
            yield _block(token, start, source)


def _block(token: Token, start: int, source: str) -> str:
    is_comment = token.type == "html_block" and re.fullmatch(
        r"(?s)<!--((?!-->).)*-->\s*", token.content
    )
    if token.type == "definition" and not _PLACE.match(token.meta["url"]):  # "[Odds]: 2:1"
        return f"<p {OFFSET}={start}>{escape(source, False)}</p>"
    if token.type in ("definition", "hr") or is_comment:
        return _furniture(source, start)
    if token.type == "html_block":
        return f"<wbr {OFFSET}={start}>{token.content}"
    if token.type in ("fence", "code_block"):
        code = source if token.type == "code_block" and not token.level else token.content
        info = token.info.strip()
        if not _LANGUAGE.fullmatch(info):  # the writer began on the fence's own line
            return f"<pre {OFFSET}={start}>\n{escape(info, False)}\n{escape(code, False)}</pre>"
        return f"{_furniture(info, start)}<pre>\n{escape(code, False)}</pre>"
    tag = "div" if token.tag in ("ul", "ol", "li", "blockquote") else token.tag
    if token.nesting < 0:
        return f"</{tag}>"
    place = f" {OFFSET}={start}" if token.map else ""
    return f"<{tag}{place}{_ATTRIBUTES.get(tag, '')}>"


def _furniture(text: str, start: int) -> str:
    return f"<div role={UNSHOWN_ROLE} {OFFSET}={start}>{escape(text, False)}</div>"


def _markers(tokens: Sequence[Token]) -> Iterator[tuple[int, str]]:
    """Each list item's marker. Typed numbers are kept, unless all in the list are the same."""
    lists: list[list[int]] = []
    for index, token in enumerate(tokens):
        if token.type.endswith("list_open"):
            lists.append([])
        elif token.type == "list_item_open":
            lists[-1].append(index)
        elif token.type.endswith("list_close"):
            items = lists.pop()
            is_counted = {tokens[item].info for item in items} == {"1"}
            for count, item in enumerate(items, 1):
                number = count if is_counted else tokens[item].info
                yield item, f"{'  ' * len(lists)}{number}{tokens[item].markup} "


def _inline(token: Token, is_heading: bool) -> str:
    children = token.children or []
    literal: list[bool] = []
    for before, child in pairwise([Token("text", "", 0), *children]):
        if child.tag in ("em", "strong", "s"):
            if child.nesting > 0:
                literal.append(
                    _is_sign(before.content[-1:] if before.type == "text" else "", child.markup)
                )
            if literal[-1] if child.nesting > 0 else literal.pop():
                child.type, child.content = "text", child.markup
        elif child.type == "html_inline" and _WORDS_IN_BRACKETS.fullmatch(child.content):
            child.type = "text"
        elif child.type == "hardbreak":
            child.type = "softbreak"
    if is_heading and children:
        children[-1].content = _HEADING_ID.sub("", children[-1].content)
    parser = _parser()
    return str(parser.renderer.render([token], parser.options, {}))


def _is_sign(before: str, mark: str) -> bool:
    """Whether a mark is a sign and not emphasis, as in 2*3 and 1~3."""
    return before.isdigit() if len(mark) > 1 else before.isalnum() or before == ")"


def _cells_beyond_header(tokens: Sequence[Token], row_end: int, source: str) -> str:
    """The HTML of the cells for which the header has no column, which GitHub drops."""
    row_start = next(at for at in range(row_end, -1, -1) if tokens[at].type == "tr_open")
    width = sum(token.type == "inline" for token in tokens[row_start:row_end])
    cells = escapedSplit(source.lstrip("> \t").strip().removeprefix("|"))[width:]
    return "".join(f"<td>{_parser().renderInline(cell)}</td>" for cell in cells if cell.strip())
