"""Reasons not to trust the passage that an instruction's count leads to."""

import re
from itertools import pairwise

from rulebinder.amend.clauses import other_subject
from rulebinder.amend.edits import Edit
from rulebinder.amend.locators import read_place
from rulebinder.amend.passages import MARKER, under_heading, units
from rulebinder.amend.targets import Target
from rulebinder.amend.vocabulary import terms
from rulebinder.amend.words import Span, carries, likeness
from rulebinder.errata.split.heads import is_title_case

_RESEMBLES = 0.5
_UNRELATED = 0.3
_ABBREVIATED = re.compile(r"(?<![^\s(])[A-Z][b-df-hj-np-tv-xz]{0,4}\.$")
_RUN_IN_NAME = re.compile(r"(?m)^([A-Z][^.:\n]{1,40})[.:] ")
_A_PART = re.compile(r"(?i)\b(?:sentence|bullet|item|words?|phrase|line|references?|satz)\b")


def replaced_passage(edit: Edit, text: str, span: Span, scope: Span) -> tuple[Span, str | None]:
    """Sheets miscount, and say "should read" of one sentence as well as of a whole rule.

    A passage that fits the new wording better is proposed in place of the named one.
    """
    old = text[slice(*span)]
    fit = likeness(old, edit.new)
    if edit.implied and fit < _RESEMBLES:
        return (
            span,
            "It names a place but gives no instruction, and its words are unlike those there.",
        )
    if edit.new[:1].islower() and old[:1].isupper() and fit < _RESEMBLES:
        return span, "The new wording is not a sentence, and is unlike the old."
    if edit.whole and not edit.place:
        return span, None
    sentences = units(text, "sentence", scope)
    count = len(units(edit.new, "sentence", (0, len(edit.new))))
    rivals = [(a[0], b[1]) for a, b in zip(sentences, sentences[count - 1 :], strict=False)]
    rivals += units(text, "paragraph", scope)
    if edit.place:
        rivals = [(start, end) for start, end in rivals if start < span[0] or span[1] < end]
    best, rival = max(
        ((likeness(text[a:b], edit.new), (a, b)) for a, b in rivals), default=(0, span)
    )
    if best >= _RESEMBLES and best > fit + 0.1:
        return rival, "The new wording is more like another passage than the one that it names."
    if (
        not edit.place
        and count < len(sentences)
        and (2 * len(edit.new) < len(old) or fit < _UNRELATED)
    ):
        return span, "The new wording is shorter than the rule, and may replace only a part."
    return span, None


def partial_doubt(edit: Edit, target: Target, scope: Span) -> str | None:
    """An instruction that speaks of a sentence or a paragraph, and does not say which."""
    if edit.place:
        return "It may mean more than that one place." if edit.every else None
    text = target.record.in_force
    if "paragraph" in edit.context.lower() and target.record.kind != "paragraph":
        many = len(units(text, "paragraph", scope)) > 1
        if many or (edit.verb == "delete" and target.has_sub_rules):
            return "It does not say which of the rule's paragraphs it means."
    part = _A_PART.search(edit.context)
    if part and (len(units(text, "sentence", scope)) != 1 or part[0].lower() != "sentence"):
        return f"It does not say which {part[0].lower()} it means."
    return None


def preamble_doubt(edit: Edit, target: Target, span: Span) -> str | None:
    """An earlier sentence may say which part of the rule the instruction counts in."""
    text, said = target.record.in_force, edit.preamble
    if not said:
        return None
    place = read_place(said, said)[0]
    if place and place != edit.place[: len(place)]:
        return "It speaks of another place before it gives its instruction."
    for name in _RUN_IN_NAME.findall(text):
        part = under_heading(text, name, (0, len(text))) if carries(said, name) else None
        if part and not (part[0] <= span[0] and span[1] <= part[1]):
            return f"It may mean only what the rule has under “{name}”."
    if thing := other_subject(edit, f"{target.record.title or ''} {text[: span[1]]}"):
        return f"It is meant for the “{thing}”, which this passage may not belong to."
    return None


def count_doubt(edit: Edit, target: Target, span: Span, wary: bool) -> str | None:
    """Where people count differently, only wording like the old proves the place."""
    text = target.record.in_force
    if edit.verb == "replace" and likeness(text[slice(*span)], edit.new) >= _RESEMBLES:
        return None
    positions = edit.place[0].positions if edit.place else ()
    from_end = any(at < 0 for at in positions)
    if edit.verb != "insert" and target.has_sub_rules and (from_end or not edit.place):
        return "The rule has sub-rules, which the entry may mean too."
    if not positions or edit.place[0].unit not in ("sentence", "paragraph") or target.subtitle:
        return None
    if (
        wary
        and edit.verb == "replace"
        and "..." not in edit.new
        and likeness(text[slice(*span)], edit.new) < _UNRELATED
    ):
        return "The book carries other corrections, and may not be the edition that it counts in."
    return _counted_oddly(text, span, from_end, edit.place[0].unit == "sentence")


def _breaks_off(sentence: str) -> bool:
    is_open = sentence[-1].isalpha() or sentence[-1] in ",;0123456789"
    return is_open and len(sentence.split()) > 5 and not MARKER.match(sentence)


def _counted_oddly(text: str, span: Span, from_end: bool, by_sentence: bool) -> str | None:
    passed = text[text.rfind("\n", 0, span[0]) + 1 :] if from_end else text[: span[1]]
    for line in filter(None, passed.split("\n")):
        aside = terms("beside").match(line.lstrip("(["))
        if aside and re.match(r"[^.:]{0,12}[.:]", line.lstrip("([")[aside.end() :]):
            return f"The entry may not count the rule's “{aside[0]}”."
        if MARKER.match(line) and not MARKER.match(text):
            return "The rule has a list, which the entry may count in another way."
    sentences = units(text, "sentence", (0, len(text)))
    for (start, end), (following, _) in pairwise(sentences if by_sentence else []):
        is_passed = following >= span[0] if from_end else end <= span[1]
        if is_passed and _breaks_off(text[start:end]):
            return "A sentence of the rule is broken in two, which may upset the count."
        short = _ABBREVIATED.search(text, start, end)
        if short and is_passed and "\n" not in text[end:following]:
            return f"“{short[0]}” may be an abbreviation, and end no sentence."
    first = text[slice(*sentences[0])]
    is_heading = first.count(" ") < 6 and is_title_case(first)
    if not from_end and is_heading and (by_sentence or text.startswith(f"{first}\n")):
        return f"The entry may not count the heading “{first}”."
    return None
