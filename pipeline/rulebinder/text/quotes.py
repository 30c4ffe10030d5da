"""Finds quotations, so that nothing in one is taken for the writer's own words."""

import re
from collections.abc import Iterator

from rulebinder.text.align import Span

OPEN, HIDDEN, CLOSE = "\x01", "\x02", "\x03"
QUOTE = f"{OPEN}{HIDDEN}*{CLOSE}"

_OPENER = re.compile(r"(?<![\w.!?)])[\"“”„«»'‘`](?=\S)|[“„«]")
_DOUBLE = re.compile(r"[\"“”«»]")
_SINGLE = re.compile(r"(?<=\S)['’](?!\w)")
_LONGEST_SINGLE = 600  # characters; an apostrophe is not paired with one that far away
_MOST_INNER_MARKS = 20  # quotation marks; a closer is not sought past more, for speed


def quotations(text: str) -> Iterator[Span]:
    """Each closed quotation, with its marks. One inside another is a part of it."""
    end = 0
    for opener in _OPENER.finditer(text):
        if opener.start() >= end and (closer := _closer(text, opener)):
            end = closer + 1
            yield opener.start(), end


def mask_quotes(text: str) -> str:
    """The text, of the same length, with each quotation hidden."""
    text = re.sub(f"[{OPEN}{HIDDEN}{CLOSE}]", " ", text)
    pieces, at = [], 0
    for start, end in quotations(text):
        pieces += [text[at:start], OPEN, HIDDEN * (end - start - 2), CLOSE]
        at = end
    return "".join(pieces) + text[at:]


def _closer(text: str, opener: re.Match[str]) -> int | None:
    if opener[0] in "'‘`":
        return _single_closer(text, opener.end())
    depth = 0
    for count, mark in enumerate(_DOUBLE.finditer(text, opener.end())):
        at = mark.start()
        if text[at - 1] == "\n":
            continue  # each paragraph of a quotation may open it anew
        if text[at - 1].isdigit() and mark[0] == '"' and _is_inch(text, at, opener[0]):
            continue
        if text[at - 1] in " (" and text[at + 1 : at + 2].isalnum():
            depth += 1
        elif depth:
            depth -= 1
        else:
            return at
        if count > _MOST_INNER_MARKS:
            break
    return None


def _is_inch(text: str, at: int, opener: str) -> bool:
    """A mark after a digit is inches when the next mark closes a quotation too."""
    following = _DOUBLE.search(text, at + 1)
    return opener != '"' or bool(following and text[following.start() - 1] not in " \n([")


def _single_closer(text: str, start: int) -> int | None:
    """A plural's apostrophe closes the quotation only if no later mark does."""
    reach = start + _LONGEST_SINGLE
    closer = None
    for mark in _SINGLE.finditer(text, start, reach):
        if closer and _OPENER.search(text, closer + 1, mark.start()):
            break
        closer = mark.start()
        if text[closer - 1] != "s":
            break
    return closer
