"""Hides quoted words, so that nothing in them is taken for an instruction."""

import re

from rulebinder.amend.vocabulary import term

OPEN, HIDDEN, CLOSE = "\x01", "\x02", "\x03"
QUOTE = f"{OPEN}{HIDDEN}*{CLOSE}"

_OPENER = re.compile(r"(?<![\w.!?)])[\"“”„«»'‘`](?=\S)|[“„«]")
_DOUBLE = re.compile(r"[\"“”«»]")
_SINGLE = re.compile(r"(?<=\S)['’](?!\w)")
_LONGEST_SINGLE = 600  # an apostrophe is not paired with one that far away
_NAME = re.compile(
    rf"{term('before_name')}\s(?P<cued>{QUOTE})|(?<!\bto\s)(?P<name>{QUOTE})(?=\s{term('after_name')})"
)
_LONGEST_NAME = 60


def with_names_shown(masked: str, text: str) -> str:
    """Quoted names, as in `under "Retreats"` or `the "2-1" column`, are words like any other."""
    for found in _NAME.finditer(masked):
        start, end = found.span("cued" if found["cued"] else "name")
        name = text[start + 1 : end - 1]
        if len(name) <= _LONGEST_NAME:
            masked = f"{masked[:start]} {name} {masked[end:]}"
    return masked


def mask_quotes(text: str) -> str:
    """The text, of the same length, with each closed quotation hidden."""
    text = re.sub(f"[{OPEN}{HIDDEN}{CLOSE}]", " ", text)
    pieces, end = [], 0
    for opener in _OPENER.finditer(text):
        if opener.start() >= end and (closer := _closer(text, opener)):
            pieces += [text[end : opener.start()], OPEN, HIDDEN * (closer - opener.end()), CLOSE]
            end = closer + 1
    return "".join(pieces) + text[end:]


def _closer(text: str, opener: re.Match[str]) -> int | None:
    if opener[0] in "'‘`":
        return _single_closer(text, opener.end())
    depth = 0
    for count, mark in enumerate(_DOUBLE.finditer(text, opener.end())):
        at = mark.start()
        if text[at - 1] == "\n":
            continue  # each paragraph of a quotation may open it anew
        if text[at - 1] in " (" and text[at + 1 : at + 2].isalnum():
            depth += 1
        elif depth:
            depth -= 1
        else:
            return at
        if count > 20:
            break
    return None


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
