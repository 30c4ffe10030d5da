"""A transcriber's changes are undone in the draft, and logged as fixes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rulebinder.correct.declared.locate import Locator, Occurrence, says, within
from rulebinder.correct.declared.notes import (
    BRACKETED,
    DeclaredChange,
    changes_in,
    printed_form_in,
)
from rulebinder.model.draft import Draft, Slot
from rulebinder.model.finding import Finding
from rulebinder.model.fix import Fix
from rulebinder.model.passage import Passage, Span, cased_like
from rulebinder.model.traced import Traced

TRANSCRIBER = "The transcriber"
_WORD_BEFORE = re.compile(r"(\w[\w'’-]*)\W{0,3}$")
_LOOK_BACK = 60  # characters; more than any word has
_LETTERS_PER_SLIP = 5  # a longer word may differ by more and still be the same word


class _Undoing(NamedTuple):
    at: Occurrence
    printed: str
    reason: str


def undo_changes(draft: Draft, noted: list[tuple[Passage, list[Span]]]) -> list[Fix]:
    undoings = [one for passage, notes in noted if not notes for one in _beside_their_word(passage)]
    declared = [
        (passage, change)
        for passage, notes in noted
        for start, end in notes
        for change in dict.fromkeys(changes_in(passage.text[start:end]))
    ]
    if declared:
        locator = Locator(draft, noted)
        for note, change in declared:
            undoings += _located(change, note, locator, draft.findings)
    by_passage: dict[tuple[str, Slot], list[_Undoing]] = defaultdict(list)
    for undoing in undoings:
        by_passage[undoing.at.passage.address].append(undoing)
    return [fix for together in by_passage.values() for fix in _undo(together)]


def _beside_their_word(passage: Passage) -> Iterator[_Undoing]:
    """The changes that bracketed remarks declare for the like word just before them."""
    for remark in BRACKETED.finditer(passage.text):
        printed = printed_form_in(remark[0])
        if not printed:
            continue
        from rapidfuzz.distance import OSA

        word = _WORD_BEFORE.search(
            passage.text, max(0, remark.start() - _LOOK_BACK), remark.start()
        )
        if word and 0 < OSA.distance(word[1], printed) <= 1 + len(printed) // _LETTERS_PER_SLIP:
            reason = f"The remark beside it says so: {remark[0]}"
            yield _Undoing(Occurrence(passage, *word.span(1)), printed, reason)


def _located(
    change: DeclaredChange, note: Passage, locator: Locator, findings: list[Finding]
) -> list[_Undoing]:
    scope = locator.scope(change)
    any_case = change.printed.lower() != change.corrected.lower()
    found, unchanged = (
        [at for at in locator.occurrences(form, any_case) if not scope or scope.holds(at)]
        for form in (change.corrected, change.printed)
    )
    everywhere = says(change, "everywhere")
    claim = f'"{change.printed}" was changed to "{change.corrected}"'
    claim += " throughout" * everywhere + (f" in {scope.name}" if scope else "")
    if everywhere or not found:
        covered = {(at.passage.address, at.start) for at in found}
        still = [at for at in unchanged if (at.passage.address, at.start) not in covered]
        findings += [_contradiction(claim, at) for at in still]
    chosen, evidence = _chosen(found, change, None if scope else note, locator)
    if not chosen and (found or not unchanged):
        findings.append(_unplaced(claim, note, len(found)))
    reason = f"A note says that {claim}. {evidence}"
    return [_narrowed(at, change, reason) for at in chosen]


def _chosen(
    found: list[Occurrence], change: DeclaredChange, note: Passage | None, locator: Locator
) -> tuple[list[Occurrence], str]:
    """The words meant, with the evidence. `note` is given when it names no place."""
    if says(change, "everywhere"):
        return found, "It does not list the places, so this one may have been printed correctly."
    if len(found) == 1:
        return found, "No other word fits."
    if len(found) == 2 and says(change, "twice"):
        return found, "It counts two places, and two words fit."
    if note:
        record = note.record
        holder = locator.parents.get(record.id) if record.kind == "note" else record
        beside = list(filter(within([holder]).holds, found)) if holder else []
        if len(beside) == 1:
            return beside, f"Of {len(found)} words that fit, only this is in the note's section."
    return [], ""


def _narrowed(at: Occurrence, change: DeclaredChange, reason: str) -> _Undoing:
    """The change without the words that both forms share."""
    shown = at.passage.text[at.start : at.end]
    printed = change.printed
    if shown[0] != change.corrected[0] or shown.isupper():
        printed = cased_like(printed, shown) if shown[0].isupper() else printed.lower()
    old, new = re.split(r"(\s+)", printed), re.split(r"(\s+)", shown)
    spare = min(len(old), len(new)) - 1
    head = min(_shared(old, new), spare) // 2 * 2
    tail = min(_shared(old[::-1], new[::-1]), spare - head) // 2 * 2
    start = at.start + len("".join(new[:head]))
    end = at.end - len("".join(new[len(new) - tail :]))
    printed = "".join(old[head : len(old) - tail])
    return _Undoing(Occurrence(at.passage, start, end), printed, reason)


def _shared(old: list[str], new: list[str]) -> int:
    differences = (nth for nth, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differences, min(len(old), len(new)))


def _undo(undoings: list[_Undoing]) -> Iterator[Fix]:
    """Rewrites one passage as it was printed. A word that is declared twice is undone once."""
    passage = undoings[0].at.passage
    pieces: list[Traced] = []
    done = shift = 0
    for (_, start, end), printed, reason in sorted(undoings, key=lambda one: one.at.start):
        if start < done:
            continue
        shown = passage.traced[start:end]
        pieces += [passage.traced[done:start], _as_printed(shown, printed)]
        fix = passage.fix(start, end, shown.text, reason, origin="declared", by=TRANSCRIBER)
        yield fix.model_copy(update={"start": start + shift, "before": printed})
        done, shift = end, shift + len(printed) - len(shown)
    passage.record.put(passage.slot, Traced.join("", [*pieces, passage.traced[done:]]))


def _as_printed(shown: Traced, printed: str) -> Traced:
    """A word as it was printed. It gains no repair, since the declared fix logs the change."""
    [word] = shown.repaired(printed, "normalisation", "").words
    earlier = next((word.repair for word in shown.words if word.repair), None)
    repair = replace(earlier, read=shown.read()) if earlier else None
    return Traced.of_words([replace(word, repair=repair)])


def _contradiction(claim: str, at: Occurrence) -> Finding:
    words = at.passage.traced[at.start : at.end]
    return Finding(
        code="declared-fix-contradicted",
        record=at.passage.record.id,
        message=f'A note says that {claim}, but the text still reads "{words.text}".',
        remedy="Compare the word with the original, then fix it or dismiss this finding.",
        place=words.places()[0],
    )


def _unplaced(claim: str, note: Passage, fitting: int) -> Finding:
    doubt = f"{fitting} words could be meant" if fitting else "no such word is there"
    return Finding(
        code="declared-fix-unplaced",
        record=note.record.id,
        message=f"A note says that {claim}, but {doubt}.",
        remedy="Find the word in the original, and record what was printed in fixes.toml.",
        place=next(iter(note.traced.places()), None),
    )
