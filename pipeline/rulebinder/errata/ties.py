"""Suggests which works a sheet amends, and which booklets came in one box."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rulebinder.errata.entries import Entry, read_entries
from rulebinder.errata.locate.rulebook import Rulebook, part_words
from rulebinder.errata.locate.targets import TargetFinder, citations
from rulebinder.errata.vocabulary import pattern
from rulebinder.model.document import Document
from rulebinder.model.record import Record
from rulebinder.text.align import likeness
from rulebinder.text.numbers import key as number_key
from rulebinder.text.words import forms, value_of

_NO_NAME = pattern(
    "sheet.title",
    "sheet.title_if_alone",
    "sheet.heading_filler",
    "sheet.serial",
    "sheet.version",
    "sheet.unnamed",
)
_LIKELY = 0.5  # score, from 0 to 1, at which a tie is suggested
# Parts of the score: for having the named rules, and for sharing their titles or words. The first
# is under `_LIKELY`, because games of one series share numbers.
_FOR_NUMBERS, _FOR_WORDING = 0.3, 0.7
_ENOUGH_FOUND = 0.25  # share of the named rules; with fewer, their wording counts for less
_ENOUGH_CITATIONS = 5  # fewer may resolve in another booklet by chance
_SAME_TITLE = 0.85  # likeness; a sheet may change a title's endings
_STEM = 6  # letters that are compared, so that endings do not count
_SMALL_WORD = 4  # letters; such words are in every rule
_SAME_SUBJECT = 0.3  # share of the shorter text's words that the other has
_CHANCE_OVERLAP = 0.05  # share of numbers that two booklets of one box may both use


@dataclass(frozen=True, slots=True)
class Tie:
    work: str
    kind: Literal["amends", "companion"]
    reason: str  # a clause, such as "it has 9 of the 10 rules that the sheet names"
    score: float  # only for ranking


class Outline(NamedTuple):
    """Enough of a work to rule most ties out without opening it."""

    game: str
    name: frozenset[str]  # the words of its title that name a game
    is_sheet: bool
    has: frozenset[str]  # its rules' numbers
    wants: frozenset[str]  # the numbers that it cites and lacks


def outline_of(document: Document) -> Outline:
    work, book = document.work, Rulebook(document)
    entries = [record for record in document.records if record.kind == "erratum"]
    is_sheet = len(entries) > sum(map(len, book.by_number.values()))
    title = work.game_title or work.title
    words = [] if title.startswith("Untitled") else forms(_NO_NAME.sub(" ", title))
    name = part_words(" ".join(word for word in words if not value_of(word)))
    wants = frozenset(() if is_sheet else _unanswered(book))
    return Outline(work.game, name, is_sheet, frozenset(book.by_number), wants)


def may_tie(own: Outline, other: Outline) -> bool:
    """Whether two works could be tied. Games of one series share numbers, but not names."""
    if own.game != other.game and own.name and other.name and not own.name & other.name:
        return not own.is_sheet and bool(own.wants & other.has or other.wants & own.has)
    if own.is_sheet:
        return not other.is_sheet
    return bool(own.wants & other.has or other.wants & own.has)


def likely_ties(document: Document, others: Sequence[Document]) -> list[Tie]:
    """The ties that the manifests lack, best first. Shared numbers alone never make one."""
    own, work, outline = Rulebook(document), document.work, outline_of(document)
    entries, is_sheet = read_entries(document), outline.is_sheet
    ties = []
    for other in others:
        tied = other.work.id in (work.id, *work.amends, *work.companions, *work.supersedes)
        if tied or work.id in (*other.work.amends, *other.work.companions, *other.work.supersedes):
            continue
        book = Rulebook(other)
        if (book.by_number or book.by_name) and may_tie(outline, outline_of(other)):
            ties.append(_amends(entries, own, book) if is_sheet else _companion(own, book))
    likely = [tie for tie in ties if tie.score >= _LIKELY]
    return sorted(likely, key=lambda tie: (-tie.score, tie.work))


def _amends(entries: Sequence[Entry], own: Rulebook, book: Rulebook) -> Tie:
    finder = TargetFinder(entries, own, [book])
    aims = [(entry, aim) for entry in entries for aim in finder.targets(entry) if aim.name]
    aims = [(entry, aim) for entry, aim in aims if aim.is_numbered or aim.record]
    found = [(entry, aim.record) for entry, aim in aims if aim.record and aim.book is book]
    agreeing = sum(_agrees(entry, rule, book) for entry, rule in found)
    kinship, reasons = _kinship(own.document, book.document)
    if found:
        reasons.insert(0, f"it has {len(found)} of the {len(aims)} rules that the sheet names")
    if agreeing:
        reasons.insert(1, f"{agreeing} of them share their entry's title or words")
    share = len(found) / max(len(aims), 1)
    for_wording = _FOR_WORDING * agreeing / max(len(found), 1) * min(1.0, share / _ENOUGH_FOUND)
    evidence = _FOR_NUMBERS * share + for_wording
    score = evidence + kinship if found or not aims else 0.0
    return Tie(book.document.work.id, "amends", "; ".join(reasons), round(score, 3))


def _agrees(entry: Entry, rule: Record, book: Rulebook) -> bool:
    if entry.name and rule.title and likeness(entry.name, rule.title) >= _SAME_TITLE:
        return True
    text = " ".join(f"{record.title or ''} {record.text}" for record in book.family(rule)[:20])
    ours, theirs = (
        {word[:_STEM] for word in forms(t) if len(word) > _SMALL_WORD} for t in (entry.body, text)
    )
    shared = len(ours & theirs)
    return shared >= 2 and shared >= _SAME_SUBJECT * min(len(ours), len(theirs))


def _companion(own: Rulebook, book: Rulebook) -> Tie:
    """Scores a book as a companion: it cites this one's numbers and does not repeat them."""
    ours, theirs = set(own.by_number), set(book.by_number)
    kinship, reasons = _kinship(own.document, book.document)
    score = 0.0
    for citing, numbers in ((own, theirs), (book, ours)):
        wanted = _unanswered(citing)
        if not kinship:  # every paragraph booklet has a 001
            wanted = {number for number in wanted if not number.isdigit()}
        if met := len(wanted & numbers):
            has, cites = ("it", "this work") if citing is own else ("this work", "it")
            reasons.insert(
                0, f"{has} has {met} of the {len(wanted)} rules that {cites} cites and lacks"
            )
            score = max(score, met / len(wanted) * min(1.0, met / _ENOUGH_CITATIONS))
    dotted = [{number for number in numbers if len(number) > 2} for numbers in (ours, theirs)]
    overlap = len(dotted[0] & dotted[1]) / max(1, min(map(len, dotted)))
    score = score + kinship if score and overlap < _CHANCE_OVERLAP else 0.0
    return Tie(book.document.work.id, "companion", "; ".join(reasons), round(score, 3))


def _unanswered(book: Rulebook) -> set[str]:
    """The numbers that a work cites, and that neither it nor a work tied to it has."""
    answered = {number_key(link.number) for link in book.document.links if link.target}
    cited = [link.number for link in book.document.links if link.target not in book.records]
    for record in book.records.values():
        cited += [number for number, is_cued in citations(record.text) if is_cued]
    numbers = {number_key(number) for number in cited if any(map(str.isdigit, number))}
    return numbers - answered - set(book.by_number)


def _kinship(document: Document, other: Document) -> tuple[float, list[str]]:
    if document.work.game and document.work.game == other.work.game:
        return 0.5, ["it belongs to the same game"]
    name = part_words(other.work.game_title or other.work.title)
    opening = " ".join(f"{r.title or ''} {r.text[:120]}" for r in document.records[:1])
    if name and name <= part_words(f"{document.work.title} {opening}"):
        return 0.5, [f"“{other.work.title}” is named in the title or the opening"]
    return 0.0, []
