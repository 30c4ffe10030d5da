"""Gaps and kept wordings: remarks that are logged, and change nothing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from rulebinder.correct.declared.changes import TRANSCRIBER
from rulebinder.correct.declared.notes import (
    BRACKETED,
    QUOTED,
    has_phrase,
    phrases,
    quoted_form,
    sentences,
    whole_phrases,
)
from rulebinder.model.draft import Slot
from rulebinder.model.fix import Fix
from rulebinder.model.passage import Passage, Span

_Kind = Literal["gap", "kept"]
_REASONS: dict[_Kind, str] = {
    "gap": "The transcriber says that something is left out.",
    "kept": "The transcriber says that this is kept as printed.",
}
_WORDS_BEFORE = re.compile(r"\S+\s*$")
_LONGEST_REMARK = 400  # characters; bounds the search in a long record


@dataclass(slots=True)
class Kept:
    """What the transcriber chose to leave as printed, which no automatic fix may change."""

    spellings: bool = False  # all of them
    words: set[str] = field(default_factory=set)
    spans: dict[tuple[str, Slot], list[Span]] = field(default_factory=lambda: defaultdict(list))

    def covers(self, fix: Fix) -> bool:
        spans = self.spans.get((fix.record, Slot(fix.field, fix.row, fix.column)), [])
        return (
            self.spellings
            or fix.before.lower() in self.words
            or any(start < fix.end and fix.start < end for start, end in spans)
        )


def log_remarks(passage: Passage, notes: list[Span], kept: Kept) -> Iterator[Fix]:
    """Logs a passage's gaps and kept wordings, and adds the latter to `kept`."""
    remarks = [*_bracketed(passage, kept), *_in_sentences(passage, notes, kept)]
    logged = dict.fromkeys(_REASONS, 0)
    for start, end, kind in sorted(remarks):
        if start >= logged[kind]:
            logged[kind] = end
            wording = passage.text[start:end]
            yield passage.fix(
                start, end, wording, _REASONS[kind], kind=kind, origin="declared", by=TRANSCRIBER
            )


def _bracketed(passage: Passage, kept: Kept) -> Iterator[tuple[int, int, _Kind]]:
    text = passage.text
    for remark in BRACKETED.finditer(text):
        words, (start, end) = remark[0][1:-1].strip(), remark.span()
        square = remark[0][0] == "["
        if whole_phrases("gap").search(words) or (
            square and phrases("gap_in_brackets").fullmatch(words)
        ):
            yield start, end, "gap"
        if phrases("kept_in_brackets").fullmatch(words):
            reach = max(0, start - _LONGEST_REMARK)
            if words.lower().startswith("sic"):
                word = _WORDS_BEFORE.search(text, reach, start)
                first = start = word.start() if word else start
            else:
                first = max(reach, text.rfind("\n", reach, start))
            kept.spans[passage.address].append((first, end))
            yield start, end, "kept"


def _in_sentences(
    passage: Passage, notes: list[Span], kept: Kept
) -> Iterator[tuple[int, int, _Kind]]:
    """Remarks made in whole sentences. Outside a note, only unmistakable phrases count."""
    text = passage.text
    parts = [(note, ["", "_in_note"]) for note in notes]
    if any(has_phrase(text, kind) for kind in _REASONS):
        parts.append(((0, len(text)), [""]))
    for part, lists in parts:
        for start, end in sentences(text, *part):
            sentence = BRACKETED.sub("", text[start:end])
            for kind in _REASONS:
                if any(whole_phrases(kind + name).search(sentence) for name in lists):
                    if kind == "kept":
                        _keep(text[start:end], kept)
                    yield start, end, kind


def _keep(sentence: str, kept: Kept) -> None:
    for clause in sentence.split(";"):
        if whole_phrases("kept").search(clause) or whole_phrases("kept_in_note").search(clause):
            forms = [quoted_form(quotation) for quotation in QUOTED.finditer(clause)]
            kept.words.update(word for form in forms for word in re.findall(r"\w+", form.lower()))
            kept.spellings |= not forms and bool(whole_phrases("all_spellings").search(clause))
