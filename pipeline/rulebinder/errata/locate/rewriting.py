"""Compares a new wording with the passages of a rule, and fits it into one."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rulebinder.errata.locate.scope import Scope
from rulebinder.errata.locate.splices import (
    Plan,
    TextRange,
    replacement,
)
from rulebinder.errata.locate.text_units import units, without_mark
from rulebinder.errata.reasons import Reason, UnplacedError
from rulebinder.text.align import likeness
from rulebinder.text.lists import BULLET, list_mark
from rulebinder.text.sentences import ends_sentence, sentence_spans
from rulebinder.text.words import forms

ALIKE = 0.5  # likeness from which a wording is a new version of a passage
NEARLY_THE_SAME = 0.7  # likeness, above which one wording is a revision of the other
_LONGEST_LABEL = 50  # characters; a later colon is part of a sentence
_LABEL = re.compile(
    r"(?:[A-Z][\w'’-]*\s?){1,4}:\s+(?=[A-Z])|(?:[A-Z]{2,}\s)*[A-Z]{5,}\s(?=[A-Z][a-z])"
)

_LONGEST_PHRASE = 4  # words; more are a sentence even with no full stop


def most_alike(new: str, scope: Scope) -> tuple[TextRange | None, float, float]:
    """The run of sentences that is most like a wording, its likeness, and its lead over others."""
    longest = len(sentence_spans(new)) + 1
    runs = [
        (likeness(new, run.text), -size, run)
        for text in scope.texts()
        for sentences in [units(text, "sentence")]
        for size in range(1, longest + 1)
        for first, last in zip(sentences, sentences[size - 1 :], strict=False)
        for run in [text.at(first.start, last.end)]
    ]
    if not runs:
        return None, 0.0, 0.0
    score, _, best = max(runs, key=lambda each: each[:2])
    rival = max((other for other, _, run in runs if not run.overlaps(best)), default=0.0)
    return best, score, score - rival


def rewrite(place: TextRange, new: str) -> Plan:
    """Replaces a passage, keeping its bullet, label and last stop if the wording has none."""
    if list_mark(place.text) and (not list_mark(new) or BULLET.match(new)):
        place, new = without_mark(place), new[len(list_mark(new)) :]
    place = without_label(place, new)
    if not ends_sentence(new) and new[-1:] != ":" and place.text[-1:] in (".", ";", ",", ":"):
        place, new = place.part(0, len(place.text) - 1), new.rstrip(",;")
    if not ends_sentence(place.text) and list_mark(place.before.rpartition("\n")[2]):
        new = new.removesuffix(".")
    return replacement(place, new)


def without_label(place: TextRange, new: str) -> TextRange:
    """A passage without its run-in heading, unless the new wording has one too."""
    label = _LABEL.match(place.text)
    return (
        place.part(label.end(), len(place.text))
        if label and not _LABEL.match(new) and ":" not in new[:_LONGEST_LABEL]
        else place
    )


def is_sentence(text: str) -> bool:
    first = text[len(list_mark(text)) :].lstrip("(\"“‘'[")[:1]
    return first.isupper() and bool(ends_sentence(text) or len(forms(text)) > _LONGEST_PHRASE)


def joined(picked: Sequence[TextRange]) -> TextRange:
    if has_gaps(picked):
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    return picked[0].at(picked[0].start, picked[-1].end)


def has_gaps(picked: Sequence[TextRange]) -> bool:
    return any(forms(a.at(a.end, b.start).text) for a, b in pairwise(picked))
