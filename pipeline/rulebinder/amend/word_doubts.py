"""Reasons not to trust an edit whose quoted words have been found."""

import re

from rulebinder.amend.cell_edits import cell_doubt
from rulebinder.amend.changes import Splice, in_force
from rulebinder.amend.clauses import leftover, other_subject
from rulebinder.amend.edits import Edit
from rulebinder.amend.passages import units
from rulebinder.amend.targets import Target
from rulebinder.amend.vocabulary import terms
from rulebinder.amend.words import carries, stems, words

_TELLING = 3  # words: a quotation this long shows its place by itself


def word_doubt(edit: Edit, splice: Splice, target: Target) -> str | None:
    doubt = _elsewhere(edit, splice, target)
    if _is_cell(splice):
        doubt = doubt or cell_doubt(edit, splice, target)
    if edit.verb == "insert":
        return doubt
    if not edit.quoted:
        doubt = doubt or _unquoted_doubt(edit, splice)
    return doubt or _misfit(edit, splice)


def _is_cell(splice: Splice) -> bool:
    return splice.slot.field == "table"


def _elsewhere(edit: Edit, splice: Splice, target: Target) -> str | None:
    """The entry speaks of something, such as an example or a scenario, that is not this text."""
    said = f"{target.subtitle or ''} {leftover(edit.context)}"
    titles = " ".join(record.title or "" for record in target.book.lineage(splice.record))
    text = in_force(splice.record, splice.slot)
    before = f"{titles} {text[: splice.end]}"
    for found in (*terms("setting").finditer(said), *terms("attachment").finditer(said)):
        is_its_table = _is_cell(splice) and found[0].lower() in ("table", "chart")
        if not is_its_table and not re.search(
            rf"(?i)\b{re.escape(found[0].rstrip('s'))}(?:s|ample)?\b", before
        ):
            return f"It is meant for the “{found[0]}”, which these words may not belong to."
    if not _is_cell(splice) and (thing := other_subject(edit, before)):
        return f"It is meant for the “{thing}”, which these words may not belong to."
    if not _is_cell(splice) and any(not carries(titles, quote) for quote in edit.spare):
        return f"It quotes “{edit.spare[0]}” too, and what for is not clear."
    narrowed = terms("only_for").search(leftover(edit.context))
    if (
        narrowed
        and edit.quoted
        and not _is_cell(splice)
        and (rest := narrowed.string[narrowed.end() :])
    ):
        return f"It may hold only “{narrowed[0]}{rest}”."
    if len(words(edit.old or "")) >= _TELLING or _is_cell(splice) or not edit.quoted:
        return None
    ours = stems(said)
    if 2 * len(ours & stems(f"{titles} {text}")) < len(ours):
        is_quotable = said.strip() in f"{target.subtitle or ''} {edit.context}"
        subject = f"“{said.strip()}”" if is_quotable else "what the entry speaks of"
        return f"Nothing in the rule answers to {subject}."
    return None


def _misfit(edit: Edit, splice: Splice) -> str | None:
    """The quoted words may be only a part of what is to go."""
    text = in_force(splice.record, splice.slot)
    old, new = words(splice.old), words(splice.new)
    before, after = words(text[: splice.start]), words(text[splice.end :])
    for size in range(1, min(len(new), 6) + 1):
        repeats_after = new[-size:] == after[:size] != old[-size:]
        if repeats_after or new[:size] == before[-size:] != old[:size]:
            return "The new words would repeat those next to them."
    if _is_cell(splice):
        return None
    sentences = units(text, "sentence", (0, len(text)))
    opens = any(not words(text[a : splice.start]) for a, _ in sentences if a <= splice.start)
    closes = any(not words(text[splice.end : b]) for _, b in sentences if splice.end <= b)
    says_sentence = re.search(r"(?i)\b(?:the|this) sentence\b", edit.context) and not edit.place
    if says_sentence and not (opens and closes):
        return "It speaks of a sentence, and quotes only a part of one."
    is_sentence = edit.new[:1].isupper() and edit.new.endswith(".") and len(new) > len(old) + 3
    if is_sentence and not closes:
        return "It would put a sentence inside another."
    if (
        edit.verb == "delete"
        and re.search(r"(?i)\breferences?\b", edit.context)
        and splice.old[-1:].isalpha()
    ):
        return "More than the quoted words may have to go."
    return None


def _unquoted_doubt(edit: Edit, splice: Splice) -> str | None:
    old, new = words(edit.old or ""), words(edit.new)
    if len(old) != len(new) and not (old and new and old[0] == new[0] and old[-1] == new[-1]):
        return "No quotation marks show where the old and the new words end."
    subject = stems(leftover(edit.context))
    if len(old) > 1 or not subject or _is_cell(splice) or re.search(r"\d\.\d|\d{3}", old[0]):
        return None
    text = in_force(splice.record, splice.slot)
    sentences = units(text, "sentence", (0, len(text)))
    around = next(text[start:end] for start, end in sentences if splice.start < end)
    shared = subject & stems(around)
    return None if 2 * len(shared) >= len(subject) else f"The rule's “{edit.old}” may be another."
