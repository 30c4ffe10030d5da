"""Finds the ends of new wording that has no quotation marks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulebinder.errata.parse.instructions import ELLIPSES, Wording
from rulebinder.errata.parse.remarks import is_harmless
from rulebinder.errata.parse.tokens import Token
from rulebinder.errata.vocabulary import phrase, says
from rulebinder.text.align import Span
from rulebinder.text.lists import list_mark
from rulebinder.text.numbers import NUMBER
from rulebinder.text.sentences import FINAL_STOPS

_LEADS_ON = {"becomes", "to", "add", "substitute", "change", "delete", "says", "place"}
_BETWEEN = {"filler", "unit", "rule", "rule_word", "whole", "end", "start", "title", ",", "name"}
_NEXT_INSTRUCTION = re.compile(
    rf"{phrase('cue.becomes', 'cue.says', 'cue.to', 'cue.add')}\s?:"
    rf"|{NUMBER}\W{{1,3}}{phrase('sheet.imperative')}"
)
_NAMES_THE_OLD = re.compile(rf"\({phrase('contrast.denies', 'contrast.formerly')}[^()]*\)\W*$")
_SHORTEST_UNQUOTED = 4  # tokens; fewer may be a name, not new wording


@dataclass(frozen=True, slots=True)
class UnquotedWording:
    wording: Wording
    end: int  # the first sentence that is no part of it
    is_doubtful: bool


def wording_start(tokens: Sequence[Token], text: str) -> tuple[int, int] | None:
    """How many tokens lead up to unquoted wording, and where it begins."""
    for at, token in enumerate(tokens[:-1]):
        following = tokens[at + 1]
        if token.kind == ":" and _leads_on(tokens[:at]):
            is_gap = token.text in ELLIPSES and token.start > tokens[at - 1].end
            start = token.start if is_gap else token.end
        elif (
            following.kind != ":"
            and "\n" in text[token.end : following.start]
            and _leads_on(tokens[: at + 1])
        ):
            start = token.end + text[token.end :].index("\n")
        elif re.search(r"(?i)reads?$", token.text) or (
            token.text == "with" and at and tokens[at - 1].kind == "place"
        ):
            if not following.text.istitle() or len(tokens) - at < _SHORTEST_UNQUOTED:
                continue
            start = token.end
        else:
            continue
        if not _is_quoted(tokens[at + 1 :]) and not _instructs(tokens[at + 1 :], token):
            return at + 1, len(text) - len(text[start:].lstrip(" \n>"))
    return None


def _leads_on(tokens: Sequence[Token]) -> bool:
    kinds = [token.kind for token in tokens]
    last = next((kind for kind in reversed(kinds) if kind not in _BETWEEN), "")
    announces = "add" in kinds[:1] or ("add" in kinds and "unit" in kinds)
    return last in _LEADS_ON or announces or (last in ("quote", "after") and "add" in kinds)


def _is_quoted(tokens: Sequence[Token]) -> bool:
    """Whether the wording is one quotation, and does not merely begin with a quoted word."""
    first, *rest = (token for token in tokens if token.kind != ":" or token is tokens[-1])
    return first.kind == "quote" and (
        not rest or rest[0].kind != "word" or first.text[-2] in FINAL_STOPS
    )


def _instructs(tokens: Sequence[Token], opener: Token) -> bool:
    """Whether an instruction follows, as it does after "Second paragraph:"."""
    kinds = [token.kind for token in tokens if token.kind not in ("filler", ",")]
    has_object = any(kind in ("quote", "place", ":") for kind in kinds[1:3])
    leads = kinds[:1] in (["change"], ["delete"], ["add"], ["becomes"], ["after"], ["place"])
    return opener.kind == ":" and ((leads and has_object) or kinds[:2] == ["place", "becomes"])


def take(
    text: str,
    masked: str,
    start: int,
    sentences: Sequence[Span],
    count: int | None,
    is_whole: bool = False,
) -> UnquotedWording:
    """The wording from `start`, in the first of the sentences. `count` are asked for, if any."""
    stands_apart = text[:start].rstrip("> ").endswith("\n")
    end = 1
    for left, right in sentences[1:]:
        gap, words = text[sentences[end - 1][1] : left], masked[left:right]
        lists = list_mark(words) or text[:left].rstrip().endswith(":")
        goes_on = lists or (
            is_whole and stands_apart and not (is_harmless(words) or says(words, "remark.comments"))
        )
        if ("\n" in gap and not goes_on) or _is_no_wording(words):
            break
        if count and end >= count and not stands_apart and is_harmless(words):
            break
        end += 1
    stop = sentences[end - 1][1]
    shown = masked[start:stop]
    is_doubtful = bool(_NAMES_THE_OLD.search(shown) or re.search(r"(?<!\d)[\"“”]", shown))
    is_doubtful = is_doubtful or says(shown, "harmless.aside")
    if not stands_apart:
        later = masked[sentences[0][1] : stop]
        comments = says(shown, "remark.comments") or says(
            later, "harmless.comment", "harmless.hindsight"
        )
        is_doubtful = is_doubtful or comments
    return UnquotedWording(Wording(text[start:stop], has_marks=stands_apart), end, is_doubtful)


def _is_no_wording(words: str) -> bool:
    if says(words, "harmless.aside", "sheet.corrects") or _NEXT_INSTRUCTION.match(words):
        return True
    return bool(re.fullmatch(r"[(\[{][\d/.-]+[)\]}]", words)) or says(words, "remark.earlier")
