"""What speaks against applying an entry, wherever its edits would fall."""

import re
from collections import defaultdict
from collections.abc import Sequence

from rulebinder.amend.books import part_words
from rulebinder.amend.changes import BODY, Splice
from rulebinder.amend.edits import Edit
from rulebinder.amend.entries import Entry
from rulebinder.amend.names import titled
from rulebinder.amend.quotes import mask_quotes
from rulebinder.amend.targets import Target
from rulebinder.amend.vocabulary import terms
from rulebinder.amend.words import Span, carries, occurrences, words
from rulebinder.errata.split.heads import OPENING_PAGE
from rulebinder.errata.split.phrases import pattern
from rulebinder.model.document import Document
from rulebinder.model.record import Record

_CHOICES = {"optional": "It is optional.", "alternative": "It is an alternative."}


class Objections:
    def __init__(self, sheet: Document, entries: Sequence[Entry]) -> None:
        self._headings = {entry.part for entry in entries if entry.numbers and entry.part}
        self._headings.discard(sheet.work.title)
        self._doubted: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for doubt in sheet.doubts:
            self._doubted[doubt.record].append((doubt.field, doubt.word))

    def to(self, entry: Entry, edits: Sequence[Edit], target: Target) -> str | None:
        if entry.cut_off:
            return "The entry breaks off, so its full wording is not known."
        if choice := next((label for label in entry.labels if label in _CHOICES), None):
            return _CHOICES[choice]
        if _has_struck_words(entry.record):
            return "Some of the entry is struck through."
        if _has_struck_words(target.record) and any(edit.place for edit in edits):
            return "Some of the rule is struck through, and the entry may not count that."
        if vouches(entry) and edits and not any(record.table for record in target.family):
            return "It says that the rule is correct, so the change may be for something else."
        if edits and (stray := _stray_under(target)):
            return f"Rule {stray} stands inside this one, so the book's text may be out of order."
        if tentative := terms("tentative").search(entry.sheet.work.title):
            return f"Its sheet is called “{tentative[0]}”."
        doubt = _heading(entry, target) or self._other_game(entry, target)
        return doubt or self._misread(entry, edits)

    def _other_game(self, entry: Entry, target: Target) -> str | None:
        """A magazine's column gives errata for several games, each under its name."""
        book = target.book
        game = part_words(book.document.work.game_title or book.document.work.title)
        if not game or not any(game <= part_words(heading) for heading in self._headings):
            return None
        own = part_words(entry.part or "")
        if not own or own in book.parts or pattern("component").search(entry.part or ""):
            return None
        titles = [title for title in entry.titles if title != entry.sheet.work.title]
        if any(game <= part_words(title) or titled([book], title) for title in titles):
            return None
        return f"It stands under “{entry.part}”, which may be another game."

    def _misread(self, entry: Entry, edits: Sequence[Edit]) -> str | None:
        used = {word for edit in edits for word in words(f"{edit.new} {edit.old or ''}")}
        used.update(word for number in entry.numbers for word in words(number))
        for record in (entry.record, *entry.children):
            for field, word in self._doubted.get(record.id, []):
                counts = any(map(str.isdigit, word))
                if field == "number" or counts or entry.adds_rule or used & set(words(word)):
                    return f"OCR is unsure of “{word}”."
        return None


def vouches(entry: Entry) -> bool:
    """Whether the entry calls the rule correct. "The reference to 4.2 is correct" does not."""
    text = mask_quotes(f"{entry.record.number or ''} {entry.record.text}")
    return any(
        not re.search(r"(?i)\bto\s(?:\w+\s)?$", text[: found.start()])
        for found in terms("vouches").finditer(text)
    )


def _stray_under(target: Target) -> str | None:
    """A rule of another chapter, as pasted columns that interleave leave behind."""
    chapter, dot, _ = (target.record.number or "").partition(".")
    for record in target.family[1:] if dot else []:
        theirs, is_dotted, _ = (record.number or "").partition(".")
        if is_dotted and theirs != chapter:
            return record.number
    return None


def struck_doubt(splices: Sequence[Splice]) -> str | None:
    """Struck words may go with a longer passage. Any other edit of them would revive some."""
    for splice in (splice for splice in splices if splice.slot == BODY):
        for start, end in _struck_spans(splice.record):
            struck = splice.record.in_force[start:end]
            goes = splice.start <= start and end <= splice.end and not carries(splice.new, struck)
            goes = goes and (not splice.new or words(splice.old) != words(struck))
            if splice.start < end and start < splice.end and not goes:
                return "It changes words that are struck through in the rule."
    return None


def _struck_spans(record: Record) -> list[Span]:
    """Once errata have moved them, every place that has the same words."""
    spans = [(style.start, style.end) for style in record.styles if style.style == "struck"]
    if record.amended is None:
        return spans
    return [found for a, b in spans for found in occurrences(record.text[a:b], record.amended)]


def _has_struck_words(record: Record) -> bool:
    return any(style.style == "struck" for style in record.styles)


def _heading(entry: Entry, target: Target) -> str | None:
    """A heading such as "Optional Rules" is no objection when the rule stands under one too."""
    book = target.book
    above = [record.title or "" for record in book.lineage(target.record)]
    own = " ".join([book.document.work.title, book.document.work.id, *above]).casefold()
    page = OPENING_PAGE.match(entry.record.title or entry.record.text)
    for title in [*entry.titles, page[0] if page else ""]:
        if title == entry.sheet.work.title:
            continue
        for kind in ("not_binding", "other_item", "narrows"):
            found = terms(kind).search(title)
            if found and found[0].casefold().removesuffix("s") not in own:
                return f"It stands under “{title}”, and may not be meant for this rule as such."
    return None
