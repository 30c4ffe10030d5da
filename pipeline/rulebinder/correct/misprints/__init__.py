"""Finds misprints. The certain ones are fixed, and the rest are proposed."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from rulebinder.correct.declared import Declared
from rulebinder.correct.declared.notes import QUOTED, quoted_form
from rulebinder.correct.declared.remarks import Kept
from rulebinder.correct.misprints import (
    accents,
    apostrophes,
    codes_and_numbers,
    context,
    grammar,
    spelling,
    typing_slips,
)
from rulebinder.correct.misprints.book_tokens import BookTokens, Suspect
from rulebinder.model.draft import Draft, Slot
from rulebinder.model.fix import Fix
from rulebinder.model.passage import Passage, body_passages

_Finder = Callable[[BookTokens], Iterator[Suspect]]
_ANY_LANGUAGE: list[_Finder] = [
    codes_and_numbers.misshapen_codes,
    codes_and_numbers.numbers_out_of_sequence,
]
_WITH_WORD_LIST: list[_Finder] = [
    spelling.misspellings,
    context.slips_in_context,
    typing_slips.stray_capitals,
    typing_slips.missing_capitals,
    typing_slips.stray_marks,
    typing_slips.broken_words,
    typing_slips.missing_spaces,
]
_ENGLISH: list[_Finder] = [
    grammar.confused_words,
    grammar.wrong_articles,
    grammar.doubled_words,
    grammar.singulars_after_numbers,
    grammar.endings_after_modals,
    grammar.plural_verbs_for_one,
    apostrophes.lost_apostrophes,
    accents.lost_letters,
]


def find_misprints(
    draft: Draft, language: str | None, usage: Mapping[str, int], declared: Declared
) -> list[Fix]:
    """Fixes that overlap neither one another nor a declared change."""
    book = BookTokens(body_passages(draft), language, usage)
    finders = (
        _ANY_LANGUAGE + _WITH_WORD_LIST * book.has_word_list + _ENGLISH * (book.language == "eng")
    )
    by_passage: dict[tuple[str, Slot], list[Suspect]] = defaultdict(list)
    for suspect in (suspect for find in finders for suspect in find(book)):
        by_passage[_address(suspect.fix)].append(suspect)
    taken: dict[tuple[str, Slot], set[int]] = defaultdict(set)
    for fix in declared.fixes:
        if fix.kind == "misprint":
            taken[_address(fix)].update(range(fix.start, fix.end))
    for address, notes in declared.notes.items():
        taken[address].update(offset for note in notes for offset in range(*note))
    cited = {quoted_form(q).lower() for p in book.passages for q in QUOTED.finditer(p.text)}
    kept = replace(declared.kept, words=declared.kept.words | cited)
    return [
        fix
        for passage in book.passages
        if (suspects := by_passage.get(passage.address))
        for fix in _settled(passage, suspects, taken[passage.address], kept)
    ]


def _address(fix: Fix) -> tuple[str, Slot]:
    return fix.record, Slot(fix.field, fix.row, fix.column)


def _settled(
    passage: Passage, suspects: list[Suspect], taken: set[int], kept: Kept
) -> Iterator[Fix]:
    """A fix for the likeliest suspect at each place. In a quotation it is only proposed."""
    quotations = list(QUOTED.finditer(passage.text))
    quoted = {offset for quotation in quotations for offset in range(*quotation.span())}
    if passage.record.kind in ("erratum", "note"):
        forms = (quotation for quotation in quotations if " " not in quotation[0])
        taken.update(offset for form in forms for offset in range(*form.span()))
    for fix, certain in sorted(suspects, key=lambda suspect: -(suspect.fix.confidence or 0)):
        offsets = range(fix.start, fix.end)
        if taken.isdisjoint(offsets):
            taken.update(offsets)
            safe = certain and fix.start not in quoted and not kept.covers(fix)
            yield fix.model_copy(update={"status": "applied" if safe else "proposed"})
