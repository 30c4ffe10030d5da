"""A record's kind, number and title, taken from the words that it opens with."""

import re
from dataclasses import replace

from rulebinder.decisions.anchors import occurrences
from rulebinder.decisions.apply.cut_and_join import count_lines, cut, joined
from rulebinder.decisions.apply.edited import StaleError
from rulebinder.decisions.schema import StructureDecision
from rulebinder.model.draft import DraftRecord
from rulebinder.model.traced import Mark, Traced

_AFTER_NUMBER = re.compile(r"[\])*.:]*")
_CLOSING = re.compile(r"[.:]+")
_AFTER_TITLE = re.compile(r"[.:]*(?=\s|$)|")


def whole_text(record: DraftRecord) -> Traced:
    """All its own words as running text, with a line for each row."""
    head = joined(" ", [_number_as_set(record), _title_as_set(record)])
    stands_alone = record.kind == "section" and bool(record.title.text)
    rows = joined("\n", (joined(" ", cells) for cells in record.rows))
    return joined("\n\n", [joined("\n\n" if stands_alone else " ", [head, record.body]), rows])


def _title_as_set(record: DraftRecord) -> Traced:
    """The title as printed, with the colon or full stop that closed it."""
    words = record.title.words
    mark = _CLOSING.match(words[-1].cut) if words else None
    if not mark or record.body.text.startswith(mark[0]):
        return record.title
    closing = replace(words[-1], text=mark[0], repair=None, doubtful=False, cut="")
    return Traced.join("", [record.title, Traced.of_words([closing])])


def _number_as_set(record: DraftRecord) -> Traced:
    left, found, right = (record.label or "").partition(record.number.text or "\0")
    if not found or not record.number.marks:
        return record.number
    place = record.number.marks[0].word.place

    def marks(text: str) -> Traced:
        plain = Traced.of_source(text, place.file)
        return Traced(text, tuple(Mark(s, replace(w, place=place)) for s, w in plain.marks))

    return Traced.join("", [marks(left), record.number, marks(right)])


def set_head(record: DraftRecord, decision: StructureDecision) -> None:
    """Words that leave the number or title go back to the body, and new ones come from it."""
    kind = decision.kind or record.kind
    if kind == "table" and not record.rows:
        raise StaleError('The record has no cells. Give them with action = "table".')
    new = replace(record, kind=kind)
    if record.kind == "table" and kind not in ("table", "figure", "furniture"):
        new.body, new.rows = whole_text(replace(record, number=Traced(), title=Traced())), ()
    number = record.number.text if decision.number is None else decision.number
    title = record.title.text if decision.title is None else decision.title
    if (number.split(), title.split()) != (record.number.text.split(), record.title.text.split()):
        _recut(new, number, title if decision.title is not None else None)
    lost_lines = count_lines(record.body.text) - count_lines(new.body.text)
    for child in record.children:
        if child.follows_line:
            child.follows_line = max(0, child.follows_line - lost_lines)
    record.kind, record.label, record.rows = new.kind, new.label, new.rows
    record.number, record.title, record.body = new.number, new.title, new.body


def _recut(record: DraftRecord, number: str, title: str | None) -> None:
    """Cuts a new number and title from the record's words. With no `title`, the old one's rest."""
    old_title = record.title.text
    if number.split() == record.number.text.split():
        rest = whole_text(replace(record, number=Traced(), rows=()))
    else:
        rest = whole_text(replace(record, rows=()))
        record.number, record.label = Traced(), None
        if number.strip():
            start, end = _opening(rest, number, "number", r"[\[(*§#\s]*")
            closing = _AFTER_NUMBER.match(rest.text, end)
            label = rest.text[: closing.end() if closing else end]
            _, record.number, _, rest = cut(rest, start, end, len(label))
            record.label = label if label.rstrip(".:") != record.number.text else None
    if title is None:
        endings = (old_title[word.start() :] for word in re.finditer(r"\S+", old_title))
        title = next((ending for ending in endings if rest.text.startswith(ending)), "")
    record.title = Traced()
    if title.strip():
        _, end = _opening(rest, title, "title", "")
        closing = _AFTER_TITLE.match(rest.text, end)
        record.title, _, rest = cut(rest, end, closing.end() if closing else end)
    if record.kind == "table" and rest.text:
        raise StaleError(f"A table has no body to take “{rest.text[:40]}”.")
    record.body = rest


def _opening(text: Traced, words: str, name: str, lead: str) -> tuple[int, int]:
    span = next(occurrences(words, text.text), None)
    if span and re.fullmatch(lead, text.text[: span[0]]):
        return span
    opens = " ".join(text.text.split()[:6])
    raise StaleError(
        f"The {name} must be the record's next words, which are “{opens}”, not “{words}”. "
        "To change a word, use a fix."
    )
