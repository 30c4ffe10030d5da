"""Decides where an instruction's new wording ends, and whether it breaks off."""

import re
from typing import NamedTuple

from rulebinder.amend.edits import Edit
from rulebinder.amend.quotes import OPEN, QUOTE
from rulebinder.amend.vocabulary import term, terms
from rulebinder.errata.split.heads import after_marker
from rulebinder.errata.split.phrases import phrase
from rulebinder.text.sentences import sentence_spans

ELLIPSIS = re.compile(r"\[\s?(?:\.\.\.|…)\s?\]|\.(?:\s?\.){2,3}|…")
_CUT_OFF_NOTE = re.compile(rf"[(\[][^()\[\]]{{0,80}}{term('cut_off')}[^()\[\]]{{0,80}}[)\]]")
_UNFINISHED = re.compile(rf"(?:{term('unfinished')}|,)$")
_INSTRUCTS = re.compile(rf"{phrase('corrects')}|(?i:\b(?:sentences?|satz)\b)|:\s*{QUOTE}\W*$")
# "[12/94]" or "(Issue #31)" after the wording says where the erratum comes from.
_SOURCE = re.compile(
    r"(?<=[.!?])\s[(\[{][^()\[\]{}.]{0,20}(?:#\s?\d+|\d/\d\d+|(?:19|20)\d\d)[)\]}]$"
)
_AFTERWORD = re.compile(
    rf"(?<=[.!?])\s(?:[-–—\[{{])[^\n]{{0,80}}$|\((?:{term('not')}|was)\s[^()]{{1,60}}\)\.?$"
)
_UNCERTAIN_END = "It is not certain where the new wording ends."


class Wording(NamedTuple):
    text: str
    doubt: str | None = None


def without_cut_off_note(text: str) -> tuple[str, bool]:
    """An entry's words without a transcriber's remark, and whether they break off."""
    bare, notes = _CUT_OFF_NOTE.subn("", text)
    bare = bare.rstrip()
    return bare, bool(notes or bare.endswith(("...", "…")) or _UNFINISHED.search(bare[-12:]))


def read_wording(masked: str, text: str, edit: Edit) -> Wording:
    """The new wording at the start of this text, which runs to the next instruction."""
    if quote := re.match(QUOTE, masked):
        after = masked[quote.end() :]
        goes_on = (
            OPEN in after[:6]
            or re.match(r"\s*\n\s*[•*–-]\s", after)
            or re.match(r",?\s[a-z]", after)
        )
        words = re.sub(r'(?<=\n)["“]', "", text[1 : quote.end() - 1]).strip()
        if (
            after.startswith(".")
            and edit.old is None
            and words[-1:].isalnum()
            and words[0].isupper()
        ):
            words += "."
        return Wording(_tidy(words), _UNCERTAIN_END if goes_on else None)
    text = _SOURCE.sub("", _tidy(text.strip()))
    if re.match(r"[\"“„«]", text):
        return Wording(text[1:], "The quotation of the new wording is never closed.")
    wording = _unquoted(text, edit)
    if _INSTRUCTS.search(masked[: len(wording.text)]):
        return Wording(wording.text, "The new wording reads like an instruction itself.")
    return wording


def _tidy(text: str) -> str:
    return ELLIPSIS.sub("...", text)


def _unquoted(text: str, edit: Edit) -> Wording:
    spans = sentence_spans(text)
    expected = _sentences_expected(edit)
    for count, (start, _) in enumerate(spans[1:], 1):
        before, opening = text[:start].rstrip(), text[start : start + 60].lstrip("([")
        speaker = re.match(r"[A-Z]{2,12}:", opening) and not terms("beside").match(opening)
        if speaker or terms("remark").match(opening):
            return Wording(before, None if count == expected else _UNCERTAIN_END)
        new_paragraph = text[start - 2 : start] == "\n\n" and not after_marker(opening)
        if new_paragraph and not before.endswith(":"):
            return Wording(text, _UNCERTAIN_END)
    is_certain = (expected is None or len(spans) <= expected) and not _AFTERWORD.search(text)
    return Wording(text, None if is_certain else _UNCERTAIN_END)


def _sentences_expected(edit: Edit) -> int | None:
    if edit.verb == "insert":
        return 1 if edit.as_unit == "sentence" and "sentences" not in edit.context else None
    if edit.old is not None:
        return max(1, len(sentence_spans(edit.old)))
    if edit.place and edit.place[-1].unit == "sentence":
        return max(1, len(edit.place[-1].positions))
    return None
