"""Finds the sentences, paragraphs and items that an entry names."""

import re
from collections.abc import Sequence

from rulebinder.errata.locate.splices import TextRange
from rulebinder.errata.parse.instructions import PlaceStep
from rulebinder.errata.reasons import Reason, UnplacedError
from rulebinder.errata.vocabulary import pattern
from rulebinder.text.align import occurrences
from rulebinder.text.lists import list_mark
from rulebinder.text.sentences import FINAL_STOPS, sentence_spans
from rulebinder.text.words import stems, words_in

_OUTERMOST_FIRST = ["paragraph", "item", "sentence", "word"]
_RUN_IN = re.compile(
    r"(?:(?<=\n)|^|(?<=[.(\[]\s)|(?<=[(\[]))([A-Z][^.:\n(\[]{1,50}):\s|(?:(?<=\n)|^)([A-Z][^.:\n]{2,40})\.\s"
)
_SHORT_STOP = re.compile(r"(?:\b[A-Z][a-z]?|\b[A-Z]?[b-df-hj-np-tv-xz]{2,4})\.$")
_LONGEST_HEADING = 3  # words
_SHORTEST_CAPITALISED = 4  # letters; a heading leaves shorter words in lower case


def units(passage: TextRange, unit: str) -> list[TextRange]:
    text = passage.text
    if unit == "sentence":
        return [passage.part(*span) for span in sentence_spans(text)]
    if unit == "word":
        return [passage.part(word.start, word.end) for word in words_in(text)]
    if unit == "paragraph":
        return [passage.part(*found.span()) for found in re.finditer(r"\S(?:.|\n(?!\n))*", text)]
    lines = re.finditer(r"(?m)^ *(\S.*)", text)
    return [passage.part(*line.span(1)) for line in lines if list_mark(line[1])]


def without_mark(passage: TextRange) -> TextRange:
    return passage.part(len(list_mark(passage.text)), len(passage.text))


def sentence_around(place: TextRange) -> TextRange:
    sentences = units(place.at(0, len(place.whole)), "sentence")
    touched = [each for each in sentences if each.overlaps(place) or each.holds(place)] or [place]
    return place.at(touched[0].start, touched[-1].end)


def select(passage: TextRange, steps: Sequence[PlaceStep]) -> tuple[list[TextRange], bool]:
    """What the steps pick, and whether everyone would count as we did."""
    picked, is_sure = [passage], True
    counted = (step for step in steps if step.picks and step.unit != "line")
    for step in sorted(counted, key=lambda step: _OUTERMOST_FIRST.index(step.unit)):
        if len(picked) != 1:
            raise UnplacedError(Reason.PLACE_UNCLEAR)
        within = picked[0]
        if step.unit == "sentence" and within is not passage:
            within = without_mark(within)
        choices = units(within, step.unit)
        picked = _pick(choices, step)
        if not step.having and not step.label:
            is_sure = is_sure and _count_is_sure(within, choices, picked, step)
    return picked, is_sure


def _pick(choices: Sequence[TextRange], step: PlaceStep) -> list[TextRange]:
    found: list[TextRange] = []
    if step.having:
        found = [choice for choice in choices if occurrences(step.having, choice.text)]
        first = [
            c
            for c in found
            if occurrences(step.having, without_mark(c).text)[:1]
            == [(0, len(step.having.rstrip(" .…")))]
        ]
        found = first or found
    elif step.label:
        found = [
            c for c in choices if list_mark(c.text).strip("(). ").lower() == step.label.lower()
        ]
    if len(found) > 1:
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    if found:
        return found
    if not step.positions or not all(0 < abs(nth) <= len(choices) for nth in step.positions):
        raise UnplacedError(Reason.WORDS_MISSING)
    return [choices[position - (position > 0)] for position in step.positions]


def _count_is_sure(
    within: TextRange, choices: Sequence[TextRange], picked: Sequence[TextRange], step: PlaceStep
) -> bool:
    """Whether no list, example, run-in heading or abbreviation makes the count unclear."""
    if step.positions[0] > 0:
        passed = [choice for choice in choices if choice.start <= picked[-1].start]
    else:
        passed = [choice for choice in choices if choice.start >= picked[0].start]
    if step.unit == "item":
        marks = {re.sub(r"\w+", "1", list_mark(choice.text)) for choice in choices}
        indents = {choice.before.rpartition("\n")[2] for choice in choices}
        listed = within.at(choices[0].start, choices[-1].end).text
        return len(marks) == len(indents) == 1 and "\n\n" not in re.sub(
            r"\n\n(?=\W|\w{1,3}[.)])", "", listed
        )
    if any(list_mark(each.text) or pattern("harmless.example").match(each.text) for each in passed):
        return False
    if step.unit != "sentence":
        return True
    is_heading = passed[0] is choices[0] and _is_heading(choices[0].text) and step.positions[0] > 0
    ends = [each.text for each in passed if each is not choices[-1]]
    is_broken = any(
        _SHORT_STOP.search(text) or text[-1] not in f'{FINAL_STOPS}"”’):' for text in ends
    )
    return not (is_heading or is_broken)


def _is_heading(sentence: str) -> bool:
    words = sentence.split()
    return len(words) <= _LONGEST_HEADING and all(
        w[0].isupper() or len(w) < _SHORTEST_CAPITALISED for w in words
    )


def labelled(passage: TextRange) -> list[tuple[frozenset[str], TextRange, TextRange]]:
    """Each part that has a run-in heading: the heading's words, the part, and its body."""
    text, parts = passage.text, []
    for found in _RUN_IN.finditer(text):
        if found[1] or _is_heading(found[2]):
            in_brackets = text[: found.start()].endswith(("(", "["))
            stop = re.compile(
                r"[)\]]" if in_brackets else r"\n\n(?!\W|\w{1,3}[.)]\s)|\n(?=[A-Z]\w+.{0,30}:)"
            )
            end = closer.start() if (closer := stop.search(text, found.end())) else len(text)
            body = passage.part(found.end(), end)
            parts.append(
                (frozenset(stems(found[1] or found[2])), passage.part(found.start(), end), body)
            )
    return parts
