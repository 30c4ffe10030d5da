"""Parses an entry's words into edits. No rule is looked at here."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import get_args

from rulebinder.amend.clauses import ONLY_POINTS, blank, described, leftover
from rulebinder.amend.edits import Edit, Step, Unit
from rulebinder.amend.locators import PLACE, UNITS, read_place
from rulebinder.amend.quotes import OPEN, QUOTE, mask_quotes, with_names_shown
from rulebinder.amend.templates import BREAK, Phrase, find_phrases
from rulebinder.amend.vocabulary import term, terms
from rulebinder.amend.wording import read_wording
from rulebinder.errata.split.heads import NUMBER, RULE_WORD

_PAIR_LABEL = re.compile(
    rf"(?:^|(?<=[\s(]))(?:(?P<old>{term('old_wording')})|{term('new_wording')})\s?:\s*"
)
_ITEM = re.compile(r"\(?(\d{1,2}|[A-Za-z])\)\s(?=[A-Z\d])")
_OPENING_WITH = re.compile(rf"{UNITS.pattern}\s{term('opening_with')}:?\s$")
_POINTS = re.compile(rf"{term('pointing')}\s(?:{term('filler')}\s){{0,2}}$")
_STRAY_MARK = re.compile(r'(?<!\d)["“”„«»]')
_OPENING_PLACE = re.compile(
    rf"(?:(?:{RULE_WORD}\s?)?{NUMBER},\s)?(?:(?i:in\s)?(?i:the\s)?)\(?(?P<place>{PLACE})\)?\s?(?P<stop>[:.])"
)
_PRONOUN = re.compile(r"(?i)(?:\w{1,12}\s)?(?:it|they|them|(?:this|these)(?= should| must| now))\b")
_ESSAY = 400  # characters; figures in a longer entry are its argument, and not an instruction
_LONGEST_ENTRY = 20_000  # characters; anything longer is an essay
_LONGEST_CLAUSE = 400


def parse_edits(text: str, labels: Sequence[str] = ()) -> list[Edit]:
    """The edits that an entry's body asks for, or that its labels imply."""
    if len(text) > _LONGEST_ENTRY:
        return []
    masked = with_names_shown(mask_quotes(text), text)
    edits = _labelled_pairs(masked, text) or _Entry(masked, text).edits()
    if all(edit.verb == "set" for edit in edits):
        edits = _implied(masked.strip(), text.strip(), labels) or edits
    if any(edit.old is None and edit.verb == "replace" and not edit.reported for edit in edits):
        edits = [edit for edit in edits if not edit.reported]  # they only sum the new wording up
    edits = [*edits[:1], *(_after(*pair) for pair in pairwise(edits))]
    if _STRAY_MARK.search(masked):
        doubt = "Its quotation marks do not pair up."
        edits = [replace(edit, doubt=edit.doubt or doubt) for edit in edits]
    if retracted := terms("retracts").search(masked):
        doubt = f"It may not be meant for everyone: it says “{retracted[0]}”."
        edits = [replace(edit, doubt=doubt) for edit in edits]
    return _in_opening_place(edits, masked, text)


def _after(earlier: Edit, edit: Edit) -> Edit:
    is_loose = edit.verb == "insert" and not (edit.place or edit.side or edit.old or edit.rules)
    at_end = earlier.place and all(step.positions == (-1,) for step in earlier.place)
    if is_loose and earlier.verb == "delete" and not at_end:
        return replace(edit, doubt="The new wording may belong where the old is deleted.")
    return edit


def _in_opening_place(edits: list[Edit], masked: str, text: str) -> list[Edit]:
    """In "Second paragraph: do this. Do that", both instructions are for that paragraph."""
    opening = _OPENING_PLACE.match(masked)
    if not opening or (len(edits) < 2 and opening["stop"] == ":"):
        return edits
    if not (place := read_place(opening[0], text)[0]):
        return edits
    rank = get_args(Unit).index
    return [
        replace(edit, place=(*place, *edit.place))
        if not edit.place or rank(edit.place[0].unit) > rank(place[-1].unit)
        else edit
        for edit in edits
    ]


def _labelled_pairs(masked: str, text: str) -> list[Edit]:
    """Old and new wording under labels of their own, in either order."""
    labels = list(_PAIR_LABEL.finditer(masked))
    edits, start = [], 0
    for nth in range(0, len(labels) - 1, 2):
        first, second = labels[nth : nth + 2]
        if bool(first["old"]) == bool(second["old"]):
            return []
        end = labels[nth + 2].start() if nth + 2 < len(labels) else len(text)
        spans = [slice(first.end(), second.start()), slice(second.end(), end)]
        old, new = spans if first["old"] else spans[::-1]
        printed = read_wording(masked[old], text[old].rstrip(" \n,;(/"), Edit("replace"))
        edit = Edit(
            "replace", old=printed.text.rstrip(")") if old.start > new.start else printed.text
        )
        wording = read_wording(masked[new], text[new].rstrip(" \n,;(/"), edit)
        lead = slice(start, max(start, first.start()))
        edit = replace(edit, new=wording.text, doubt=wording.doubt or printed.doubt)
        edits.append(described(edit, masked[lead], text[lead]))
        start = end
    return edits if len(labels) % 2 == 0 else []


class _Entry:
    """Cuts an entry into clauses, one for each instruction."""

    def __init__(self, masked: str, text: str) -> None:
        self.masked, self.text = masked, text
        self.starts = [0, *(found.end() for found in BREAK.finditer(masked)), len(masked) + 1]

    def edits(self) -> list[Edit]:
        phrases = self._instructions()
        preamble = self.masked[: self._clause_start(phrases[0])] if phrases else ""
        return [replace(edit, preamble=preamble) for edit in self._edits(phrases)]

    def _edits(self, phrases: list[Phrase]) -> Iterator[Edit]:
        done = 0
        for phrase, following in zip(phrases, [*phrases[1:], None], strict=False):
            start = max(done, self._clause_start(phrase))
            limit = self._clause_start(following) if following else len(self.text)
            if "wording" in phrase.match.groupdict():
                at = phrase.match.end()
                quote = re.compile(QUOTE).match(self.masked, at)
                done = quote.end() if quote else limit
                edit = self._edit(phrase, start, at)
                yield self._worded(phrase, edit, slice(at, max(done, limit)))
            else:
                end = min(self._sentence_end(phrase), len(self.text))
                done = phrase.match.end() if limit < end else end
                if following and limit < end:
                    parted = re.compile(r"[;,]|\b(?:and|while)\b").search(self.masked, done, end)
                    done = min(parted.start() if parted else done, following.match.start())
                yield self._edit(phrase, start, done)

    def _instructions(self) -> list[Phrase]:
        """Leaves out look-alikes, and whatever stands in the first sentence of new wording."""
        kept: list[Phrase] = []
        for phrase in find_phrases(self.masked):
            if kept and "wording" in kept[-1].match.groupdict():
                at = kept[-1].match.end()
                unquoted = self.masked[at : at + 1] != OPEN
                in_wording = self._sentence_start(phrase) <= at
                if kept[-1].kind == "implied" and in_wording and self._is_explicit(phrase):
                    kept.pop()
                elif unquoted and (in_wording or phrase.kind == "set"):
                    continue
            if self._is_instruction(phrase):
                kept.append(phrase)
        return kept

    def _is_explicit(self, phrase: Phrase) -> bool:
        """Whether a phrase that follows a bare place is its instruction, and not its wording."""
        return phrase.kind not in ("set", "implied") and self._is_instruction(phrase)

    def _is_instruction(self, phrase: Phrase) -> bool:
        old = phrase.match.groupdict().get("old")
        if old and old[0] != OPEN and len(self.text) > _ESSAY and self._sentence_start(phrase):
            return False
        if phrase.kind not in ("delete", "insert", "replace"):
            return True
        end = phrase.match.end() if phrase.kind != "delete" else self._sentence_end(phrase)
        edit = self._edit(phrase, self._clause_start(phrase), end)
        if phrase.kind == "replace" and terms("reads").match(phrase.match[0]):
            return True
        counted = any(step.positions for step in edit.place)
        if counted or edit.old is not None or not leftover(edit.context):
            return True
        everyday = terms("everyday").search(phrase.match[0])
        if not everyday and (phrase.kind == "delete" or self.masked[end : end + 1] == OPEN):
            return True
        names_text = edit.place or edit.whole or re.search(r"(?i)following|sentence", edit.context)
        return bool(names_text and not everyday)

    def _sentence_start(self, phrase: Phrase) -> int:
        return self.starts[bisect_right(self.starts, phrase.match.start()) - 1]

    def _sentence_end(self, phrase: Phrase) -> int:
        return self.starts[bisect_left(self.starts, phrase.match.end())]

    def _clause_start(self, phrase: Phrase) -> int:
        """In "The first paragraph is wrong. It should read", the clause has two sentences."""
        start = self._sentence_start(phrase)
        if start and _PRONOUN.match(self.masked, start):
            start = self.starts[bisect_left(self.starts, start) - 1]
        return max(start, phrase.match.start() - _LONGEST_CLAUSE)

    def _edit(self, phrase: Phrase, start: int, end: int) -> Edit:
        match = phrase.match
        start = min(start, match.start())
        end = min(max(end, match.end()), match.end() + _LONGEST_CLAUSE)
        masked, words = self.masked[start:end], {}
        if phrase.kind in ("begin", "end"):
            masked = blank(masked, match.start() - start, match.end() - start)
        for name in ("old", "new", "ahead"):
            if found := match.groupdict().get(name):
                said = self.text[slice(*match.span(name))]
                words[name] = said[1:-1].strip() if found[0] == OPEN else said
                masked = blank(masked, match.start(name) - start, match.end(name) - start)
        edit = replace(
            _KINDS[phrase.kind],
            old=words.get("old"),
            new=words.get("new", ""),
            ahead=words.get("ahead", ""),
            quoted="old" not in words or match["old"][0] == OPEN,
            reported=bool(terms("reported").search(self.masked, match.start(), match.end() + 2)),
        )
        if edit.old and _OPENING_WITH.search(self.masked, start, match.start("old")):
            opening = slice(match.start("old") - start, match.end("old") - start)
            masked = masked[: opening.start] + match["old"] + masked[opening.stop :]
            edit = replace(edit, old=None)
        elif (
            edit.old
            and edit.verb != "insert"
            and _POINTS.search(self.masked[start : match.start("old")])
        ):
            edit = replace(edit, doubt=ONLY_POINTS)
        is_short = edit.old and len(edit.old.split()) < 3 and "word" not in match[0].lower()
        if is_short and edit.verb == "delete" and terms("in_play").search(match[0]):
            edit = replace(edit, doubt="It may mean the thing in play, and not its name.")
        return described(edit, masked, self.text[start:end])

    def _worded(self, phrase: Phrase, edit: Edit, span: slice) -> Edit:
        new, doubt = read_wording(self.masked[span], self.text[span], edit)
        if phrase.kind == "begin" and not new.endswith("..."):
            new += "..."
        if phrase.kind == "end" and not new.startswith("..."):
            new = f"...{new}"
        is_bare = self.masked[span.start : span.start + 1] != OPEN
        if is_bare and new[:1].islower() and terms("describes").match(new):
            doubt = "It describes the new wording, and may not give it."
        if not new:
            doubt = "The new wording is not in the entry's text."
        if not edit.place and not edit.whole and edit.old is None:
            earlier = slice(max(0, span.start - _LONGEST_CLAUSE), self._sentence_start(phrase))
            if edit.verb == "replace" and read_place(self.masked[earlier], self.text[earlier])[0]:
                doubt = "It is not certain which part of the rule is meant."
        return replace(edit, new=new, doubt=edit.doubt or doubt)


_KINDS = {
    "swap": Edit("replace", doubt="It asks for two things to change places."),
    "replace_words": Edit("replace"),
    "substitute": Edit("replace"),
    "by_hand": Edit("replace", doubt="It asks for a change that only a person can make."),
    "insert_between": Edit("insert", side="after"),
    "insert_words": Edit("insert"),
    "delete_words": Edit("delete"),
    "insert": Edit("insert"),
    "begin": Edit("replace"),
    "end": Edit("replace"),
    "replace": Edit("replace"),
    "delete": Edit("delete"),
    "implied": Edit("replace", implied=True),
    "set": Edit("set"),
}


def _implied(masked: str, text: str, labels: Sequence[str]) -> list[Edit]:
    """The edit that a label or an opening "..." stands for, when no verb asks for one."""
    if {"omission", "addition"} & set(labels):
        edit = Edit("insert", implied="addition" not in labels)
    elif "deletion" in labels:
        return [Edit("delete", doubt="It does not say what to delete." if text else None)]
    elif item := _ITEM.match(text):
        if re.search(r"\s\(?(?:2|[bB])\)\s", text):
            return []
        edit = Edit("replace", place=(Step("item", label=item[1]),), implied=True)
    elif re.match(rf"{OPEN}?(?:\.\.\.|…)", masked[:1] + text[1:4]) or text.endswith(("...", "…")):
        edit = Edit("replace", implied=True)
    else:
        return []
    new, doubt = read_wording(masked, text, edit)
    if edit.verb == "insert" and masked[:1] != OPEN and terms("about_the_book").search(new):
        doubt = "It describes what is missing, and may not be the wording to add."
    return [replace(edit, new=new, doubt=doubt)] if new else []
