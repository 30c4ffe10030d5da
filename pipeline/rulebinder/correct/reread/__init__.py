"""Lets a scanned book check itself: its own evidence chooses between OCR's readings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from rulebinder.correct.code_shapes import Shapes
from rulebinder.correct.reread.ranges import judge_ranges
from rulebinder.correct.reread.readings import ScannedWord, Verdict, readings_in
from rulebinder.correct.reread.references import judge_references
from rulebinder.correct.reread.repeated_phrases import judge_phrases
from rulebinder.correct.reread.words_and_codes import doubt_letter_pairs, judge_codes, judge_words
from rulebinder.correct.word_list import LANGUAGES, word_list
from rulebinder.model.draft import Draft, Slot
from rulebinder.model.passage import body_passages
from rulebinder.model.word import Word
from rulebinder.text.language import likeliest_language


def reread(draft: Draft, language: str | None, usage: Mapping[str, int]) -> None:
    """Repairs misread words in the draft, and sets or clears their doubt.

    Records' own numbers are left to the structure stage, which knows their sequence.
    """
    readings = list(readings_in(p for p in body_passages(draft) if p.slot.field != "number"))
    if not readings:
        return
    by_passage: dict[tuple[str, Slot], dict[int, Verdict]] = defaultdict(dict)
    for verdict in _verdicts(readings, draft, language, usage):
        by_passage[verdict.reading.passage.address].setdefault(verdict.reading.start, verdict)
    for verdicts in by_passage.values():
        _carry_out(verdicts)


def _verdicts(
    readings: list[ScannedWord], draft: Draft, language: str | None, usage: Mapping[str, int]
) -> Iterator[Verdict]:
    """The verdicts of every check, from the strongest evidence to the weakest."""
    yield from judge_ranges(readings)
    yield from judge_references(readings, draft)
    shapes = Shapes(body_passages(draft))
    yield from judge_codes(readings, shapes)
    yield from doubt_letter_pairs(readings, shapes)
    language = language or likeliest_language([reading.core for reading in readings])
    if language in LANGUAGES:
        yield from judge_words(readings, word_list(language), usage)
    yield from judge_phrases(readings)


def _carry_out(verdicts: dict[int, Verdict]) -> None:
    """Applies one passage's verdicts, which are keyed by their word's offset."""
    record, slot, traced = next(iter(verdicts.values())).reading.passage
    in_order = (verdicts.get(mark.start) for mark in traced.marks)
    record.put(slot, traced.map_words(lambda word: _judged(word, next(in_order))))


def _judged(word: Word, verdict: Verdict | None) -> Word:
    if verdict is None:
        return word
    text = word.text.replace(verdict.reading.core, verdict.core, 1)
    rival = word.rival if text == word.text else word.text
    repaired = word.repaired(text, "misreading", verdict.evidence)
    return replace(repaired, rival=rival, doubtful=verdict.doubtful)
