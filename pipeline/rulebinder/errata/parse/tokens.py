"""Cuts a sentence of an entry into cues, quotations, places, rule numbers and other words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from rulebinder.errata.parse.instructions import PlaceStep, Wording
from rulebinder.errata.vocabulary import RULE_WORD, names_in, pattern, phrase
from rulebinder.text.numbers import NUMBER, is_unmistakable
from rulebinder.text.quotes import QUOTE
from rulebinder.text.word_classes import AND, THROUGH, any_word
from rulebinder.text.words import value_of

_POSITION = phrase(*(f"position.{name}" for name in names_in("position")))
_UNIT = phrase(*(f"unit.{name}" for name in names_in("unit")))
_COUNT = r"(?i:two|three|four|five|[2-5])"
_AND = rf"(?:,?\s{any_word(AND | THROUGH)}\s|,\s|\s?[-–]\s?)"
_DIGITS = r"(?:\d{1,2}(?!\.?\d)|(?i:one|two|three|four|five|six)\b)"
_HAVING = rf",?\s\(?{phrase('place.having')}:?\s(?:the words?\s)?(?P<having>{QUOTE})\)?"
_PLACE = re.compile(
    rf"(?P<positions>{_POSITION}(?:{_AND}(?:the\s)?{_POSITION}){{0,4}})\s"
    rf"(?:(?P<count>{_COUNT})\s)?(?:(?:new|full|complete)\s)?(?P<unit>{_UNIT})"
    rf"|(?P<numbered>{_UNIT})\s?#?(?P<numbers>{_DIGITS}(?:{_AND}{_DIGITS}){{0,4}})(?!\)|\w)"
    rf"|(?:{phrase('unit.item', 'unit.paragraph')}|(?i:point|clause|part|case))\s"
    r"(?:\((?P<bracketed>\w{1,3})\)|(?P<label>\w(?=\))|[b-zA-Z](?![\w'’]|\.\d)|a(?=[,:;.]|\s(?:should|to|with|is)\b))\)?)"
    rf"|(?P<picked>{_UNIT}){_HAVING}"
)
_SKIPPED = " \n\t()[]/*•"
_LOOK_UP_DIGITS = 3  # "paragraph 2" counts within a rule, and "paragraph 021" names one


@dataclass(frozen=True, slots=True)
class Token:
    kind: str  # a list of [cue], or: quote name place unit position rule rule_word word , :
    start: int
    end: int
    text: str
    step: PlaceStep | None = None
    wording: Wording | None = None


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    """Each kind of token with its pattern. The longest match wins, and then the first."""
    return [
        ("quote", re.compile(QUOTE)),
        ("place", _PLACE),
        ("rule", re.compile(rf"(?:(?P<word>{RULE_WORD})\s?)?\[?(?P<number>{NUMBER})\]?")),
        *((name, pattern(f"cue.{name}")) for name in names_in("cue")),
        ("unit", re.compile(_UNIT)),
        ("rule_word", re.compile(RULE_WORD)),
        ("position", re.compile(_POSITION)),
        (":", re.compile(r":(?!\d)|\.\.\.|…")),
        (",", re.compile(r"[,;]|[-–—]+(?!\d)")),
        ("word", re.compile(r"[-+−–]?\w+(?:[-–.'’]\w+|[:/]\d\w*)*[%+]?|[<≤≥=]")),
    ]


def tokens_of(text: str, masked: str, start: int, end: int) -> list[Token]:
    """The tokens of a range of the text. `masked` is the text with its quotations hidden."""
    tokens = list(_scan(text, masked, start, end))
    for at, token in enumerate(tokens):
        if token.kind == "quote":
            tokens[at] = _quotation(token, tokens[at + 1 : at + 2], masked[start : token.start])
        elif token.kind != "place" and _is_named_word(tokens, at):
            tokens[at] = replace(token, kind="quote", wording=Wording(token.text))
    return tokens


def _scan(text: str, masked: str, start: int, end: int) -> Iterator[Token]:
    at = start
    while at < end:
        found = [] if masked[at] in _SKIPPED else list(_matches(masked, at, end))
        if not found:
            at += 1
            continue
        kind, match = max(found, key=lambda each: each[1].end())
        at = match.end()
        step = _step(match, text) if kind == "place" else None
        step = PlaceStep(_unit(match[0])) if kind == "unit" else step
        words = match["number"] if kind == "rule" else text[match.start() : at]
        yield Token(kind, match.start(), at, words, step)


def _matches(masked: str, at: int, end: int) -> Iterator[tuple[str, re.Match[str]]]:
    for kind, each in _patterns():
        match = each.match(masked, at, end)
        if match and (kind != "rule" or _names_a_rule(match)):
            yield kind, match


def _names_a_rule(match: re.Match[str]) -> bool:
    counts_a_paragraph = match["word"] and pattern("unit.paragraph").fullmatch(match["word"])
    is_cued = match["word"] and not (counts_a_paragraph and len(match["number"]) < _LOOK_UP_DIGITS)
    return bool(is_cued) or (is_unmistakable(match["number"]) and match["number"][0] != "v")


def _quotation(token: Token, following: list[Token], before: str) -> Token:
    """A quotation's token. A quoted name, as in `under "Retreats"`, is a place."""
    inner = token.text[1:-1].strip()
    next_word = following[0].text if following and following[0].start <= token.end + 1 else ""
    is_named = pattern("place.after_name").fullmatch(next_word) and inner[-1:] != "."
    if is_named or re.search(rf"{phrase('place.before_name')}\s$", before[-20:]):
        return replace(token, kind="name", text=inner)
    goes_on = following and following[0].kind in ("to", "after", "before", "becomes", "filler")
    wording = Wording(re.sub(r"(?<=\n)[\"“]", "", inner), ends_clause=not goes_on)
    return replace(token, wording=wording)


def _is_named_word(tokens: list[Token], at: int) -> bool:
    """Whether a word is quoted with no marks, as in "delete the word never"."""
    before = " ".join(token.text.casefold() for token in tokens[max(0, at - 2) : at])
    is_last = at + 1 == len(tokens) or tokens[at + 1].kind not in ("word", "quote")
    return before == "the word" and tokens[at].kind in ("word", "not") and is_last


def position_of(text: str) -> int:
    return next(int(n) for n in names_in("position") if pattern(f"position.{n}").fullmatch(text))


def _unit(text: str) -> str:
    units = (name for name in names_in("unit") if pattern(f"unit.{name}").fullmatch(text))
    return next(units, "sentence")  # French "phrase" needs the word before it


def _step(match: re.Match[str], text: str) -> PlaceStep:
    if label := match["bracketed"] or match["label"]:
        return PlaceStep("item", label=label)
    if match["picked"]:
        return PlaceStep(_unit(match["picked"]), having=text[slice(*match.span("having"))][1:-1])
    listed = match["positions"] or match["numbers"]
    if match["numbers"]:
        positions = [int(value_of(n.casefold()) or 0) for n in re.findall(_DIGITS, listed)]
    else:
        positions = [position_of(each) for each in re.findall(_POSITION, listed)]
    if len(positions) == 2 and positions[0] > 0 and re.search(r"[-–]|through| to ", listed):
        positions = list(range(positions[0], positions[1] + 1)) or positions
    if match["count"]:
        first, count = positions[0], int(value_of(match["count"].casefold()) or 0)
        positions = [*range(first, first + count)] if first > 0 else [*range(-count, 0)]
    unit = _unit(match["unit"] or match["numbered"])
    label = (
        str(positions[0]) if match["numbers"] and unit == "item" and len(positions) == 1 else None
    )
    return PlaceStep(unit, tuple(positions), label)
