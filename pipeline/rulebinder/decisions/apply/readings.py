"""What an editor saw on the page: misreadings mended, and doubtful readings confirmed."""

from collections.abc import Set
from dataclasses import replace

from rulebinder.decisions.anchors import Span, occurrences
from rulebinder.decisions.apply.cut_and_join import count_lines
from rulebinder.decisions.apply.edited import EditedDraft, StaleError, text_at
from rulebinder.decisions.apply.proofread import PageKey
from rulebinder.decisions.schema import Confirmation, Decision, FixDecision
from rulebinder.model.draft import Slot
from rulebinder.model.passage import Passage, passages
from rulebinder.model.place import Place
from rulebinder.model.traced import Mark, Traced
from rulebinder.model.word import Repair, Word

# The words that an editor has confirmed, by where they stand in the source.
Confirmed = dict[Place, Decision]


def confirm(
    edited: EditedDraft, decision: Confirmation, confirmed: Confirmed, proofread: Set[PageKey]
) -> None:
    for passage, span, _ in _cases(edited, decision, decision.word, "", proofread):
        _confirm_words(passage, span, decision, confirmed)


def mend(
    edited: EditedDraft, decision: FixDecision, confirmed: Confirmed, proofread: Set[PageKey]
) -> None:
    if not decision.before.strip():
        _fill(edited, decision)
        return
    cases = _cases(edited, decision, decision.before, decision.after, proofread)
    for (record, slot, _), span, is_right in reversed(cases):
        passage = Passage(record, slot, text_at(record, slot) or Traced())
        if is_right:  # a better reading has done what the editor did
            _confirm_words(passage, span, decision, confirmed)
            continue
        mended = _mended(passage.traced, span, decision)
        record.put(slot, mended)
        if slot.field == "text":
            _keep_insets_in_place(passage, span, mended)
        elif slot.field != "table":
            edited.rename(record)


def _cases(
    edited: EditedDraft,
    decision: Confirmation | FixDecision,
    words: str,
    instead: str,
    proofread: Set[PageKey],
) -> list[tuple[Passage, Span, bool]]:
    """Each place that the decision covers, in reading order, and whether it reads `instead`.

    A word on a page that is `proofread` is no longer in doubt, so it is no like case.
    """
    cases = []
    if decision.scope != "here":
        for passage in passages(edited.draft):
            end = 0
            for span in occurrences(words, passage.text):
                doubted = any(
                    mark.word.doubtful and decision.rival in (None, mark.word.rival or "")
                    for mark in passage.traced.marks_between(*span)
                    if (mark.word.place.file, mark.word.place.page) not in proofread
                )
                if span[0] >= end and (doubted or decision.scope == "everywhere"):
                    cases.append((passage, span, False))
                    end = span[1]
    try:
        spot, is_right = edited.find_words(decision, words, instead)
    except StaleError:
        if cases:
            return cases
        raise
    own = edited.passage(spot)
    others = [
        (passage, span, False)
        for passage, span, _ in cases
        if passage.address != own.address or span[1] <= spot.start or spot.end <= span[0]
    ]
    return sorted([*others, (own, (spot.start, spot.end), is_right)], key=lambda case: case[1])


def _confirm_words(passage: Passage, span: Span, decision: Decision, confirmed: Confirmed) -> None:
    text = text_at(passage.record, passage.slot) or Traced()
    seen = {mark.start for mark in text.marks_between(*span)}
    marks = [Mark(s, replace(w, doubtful=False) if s in seen else w) for s, w in text.marks]
    confirmed.update((word.place, decision) for start, word in marks if start in seen)
    passage.record.put(passage.slot, Traced(text.text, tuple(marks)))


def _mended(text: Traced, span: Span, decision: FixDecision) -> Traced:
    """The words that the span touches become one, whose repair holds all that was read."""
    touched = text.marks_between(*span)
    start, end = touched[0].start, touched[-1].end
    new = (text.text[start : span[0]] + decision.after + text.text[span[1] : end]).strip()
    earlier = [mark for mark in text.marks if mark.start < start]
    later = [mark for mark in text.marks if mark.start >= end]
    # A word that is struck out is logged with a neighbour: the next one, if it opened its line.
    if not new and later and (not earlier or "\n" in text.text[earlier[-1].end : start]):
        new, end = later[0].word.text, later[0].end
    elif not new and earlier:
        new, start = earlier[-1].word.text, earlier[-1].start
    old = text[start:end]
    [word] = old.repaired(new, "misreading", decision.why).words
    repair = Repair(old.read(), "misreading", decision.why, decision.by, decision.when)
    word = replace(word, repair=repair, doubtful=False)
    if not new:
        return Traced("", (Mark(0, word),))
    return Traced.join("", [text[:start], Traced.of_words([word]), text[end:]])


def _keep_insets_in_place(old: Passage, span: Span, mended: Traced) -> None:
    gained = count_lines(mended.text) - count_lines(old.text)
    line = count_lines(old.text[: span[0] + 1])
    for child in old.record.children:
        if child.follows_line is not None and child.follows_line >= line:
            child.follows_line = max(0, child.follows_line + gained)


def empty_place(edited: EditedDraft, decision: FixDecision) -> Passage:
    """The field or cell that a fix with no `before` names."""
    record = edited.find_record(decision)
    slot = Slot(decision.field or "text", decision.row, decision.column)
    text = text_at(record, slot)
    if text is None:
        raise StaleError(f"{record.id} has no row {slot.row}, column {slot.column}.")
    if text.text and (decision.kind, text.text) != ("misreading", decision.after.strip()):
        raise StaleError(f"That place in {record.id} is not empty: it reads “{text.text[:40]}”.")
    return Passage(record, slot, text)


def _fill(edited: EditedDraft, decision: FixDecision) -> None:
    record, slot, old = empty_place(edited, decision)
    if old.text:
        return
    row = record.rows[slot.row] if slot.row is not None else ()
    beside = [*row, *(text for _, text in record.texts())]
    place = next((text.places()[0] for text in beside if text.marks), record.place)
    place = place or Place("fixes.toml")  # for a record that had no word at all
    read = " ".join(word.read for word in old.words)
    repair = Repair(read, "misreading", decision.why, decision.by, decision.when)
    record.put(slot, Traced.of_words([Word(decision.after.strip(), place, repair=repair)]))
    if slot.field in ("number", "title"):
        edited.rename(record)
