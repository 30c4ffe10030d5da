"""What a reader is told of our own reading: the words in doubt, and what the text may lack."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from rulebinder.model.document import Document
from rulebinder.model.fix import Fix
from rulebinder.model.place import Place

# A typed text with this many suspects was itself made by OCR. An author leaves a tenth as many.
_GARBLED = 0.01  # share of its words
_FEWEST_GARBLED = 20  # suspects; fewer can be chance in a short text
_LACKING_WORDS = ("unread-ink", "text-at-edge")
_READ_ONCE = ("missing-tesseract", "missing-language-pack", "tesseract-failed")
_BY_FILE = {
    "pictures-left-out": "The pictures of {} are not shown here.",
    "list-numbers-lost": "The numbers of rules and lists in {} may be wrong or missing.",
}


def spelling_guesses(document: Document) -> list[Fix]:
    """The proposed fixes that only guess at what the author meant, and that are often false.

    The others concern a player: the word may be misread, or a number is at stake.
    """
    proposed = [fix for fix in document.fixes if fix.status == "proposed"]
    if len(proposed) >= _FEWEST_GARBLED:
        words = sum(len(record.printed.split()) for record in document.records)
        if len(proposed) > _GARBLED * words:
            return []
    scanned = {(p.file, p.page) for p in document.pages if p.read_by != "text" and not p.proofread}

    def may_be_misread(fix: Fix) -> bool:
        is_scanned = (fix.place.file, fix.place.page) in scanned if fix.place else bool(scanned)
        return fix.changes_reading or is_scanned

    return [f for f in proposed if not may_be_misread(f) and _digits(f.before) == _digits(f.after)]


def telling_fixes(document: Document) -> list[Fix]:
    """All the fixes but the guesses at spelling."""
    guesses = set(map(id, spelling_guesses(document)))
    return [fix for fix in document.fixes if id(fix) not in guesses]


def doubted_words(document: Document) -> dict[str, list[str]]:
    """By record."""
    words: dict[str, list[str]] = defaultdict(list)
    for doubt in document.doubts:
        words[doubt.record].append(doubt.word)
    for fix in telling_fixes(document):
        if fix.status == "proposed":
            words[fix.record].append(fix.before or fix.after)
    return words


def shortfalls(document: Document) -> Iterator[str]:
    """A sentence for each way in which the text may be less than its source."""
    if unread := [Place(p.file, p.page) for p in document.pages if p.read_by == "unread"]:
        yield f"The text is incomplete: {_named(unread)} could not be read."
    proofread = {(page.file, page.page) for page in document.pages if page.proofread}
    found = [
        (finding, place)
        for finding in document.findings
        if not finding.dismissed and (place := finding.place)
        if (place.file, place.page) not in proofread
    ]
    if places := [place for finding, place in found if finding.code in _LACKING_WORDS]:
        yield f"Words may be missing from {_named(places)}."
    if places := [place for finding, place in found if finding.code in _READ_ONCE]:
        yield f"The numbers in {_named(places)} were read only once, and may be misread."
    for code, sentence in _BY_FILE.items():
        if places := [Place(place.file) for finding, place in found if finding.code == code]:
            yield sentence.format(_named(places))
    yield from (f"{finding.message}." for finding, _ in found if finding.code == "struck-text")


def _digits(words: str) -> list[str]:
    return re.findall(r"\d+", words)


def _named(places: Iterable[Place]) -> str:
    pages: dict[str, set[int]] = {}
    for place in places:
        pages.setdefault(place.file, set()).update(filter(None, [place.page]))
    return "; ".join(
        f"page{'s' * (len(own) > 1)} {', '.join(map(str, sorted(own)))} of {file}" if own else file
        for file, own in pages.items()
    )
