"""What the home page says of a game: what each book is, and which to open first."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulebinder.export.display.player_words import counted, kind_of_work, spoken_date
from rulebinder.model.document import Document
from rulebinder.publish.views.game import GameView
from rulebinder.publish.views.work import WorkView

_READING_ORDER = ("rulebook", "paragraph-booklet", "charts")
_CORRECTING = ("errata", "faq", "addendum", "change-list")


@dataclass(frozen=True, slots=True)
class ListedBook:
    id: str
    title: str
    page: str
    summary: str
    is_first: bool


@dataclass(frozen=True, slots=True)
class Listing:
    """A game's entry on the home page. It holds no document, so memory stays flat."""

    id: str
    title: str
    works: list[ListedBook]


def reading_order(document: Document) -> tuple[object, ...]:
    """The fullest rulebook first, and errata last in the order that they apply."""
    work = document.work
    if _corrects(document):
        return True, work.date or ""
    rank = _READING_ORDER.index(work.kind) if work.kind in _READING_ORDER else len(_READING_ORDER)
    has_rules = any(record.kind == "rule" for record in document.records)
    return False, rank, not has_rules, -len(document.records)


def list_game(game: GameView, books: Sequence[WorkView]) -> Listing:
    """A game's entry on the home page, from its books in reading order."""
    first = books[0] if len(books) > 1 and not _corrects(books[0].document) else None
    if first and first.work.superseded_by:
        first = None
    works = [
        ListedBook(book.work.id, book.work.title, _page(book), _summary(book), book is first)
        for book in books
    ]
    return Listing(game.id, game.title, works)


def _corrects(document: Document) -> bool:
    return bool(document.work.amends) or document.work.kind in _CORRECTING


def _page(book: WorkView) -> str:
    """The page at which a book opens. A booklet's is its look-up, which spoils no story."""
    is_booklet = book.work.kind == "paragraph-booklet" and "lookup.html" in book.tabs
    return "lookup.html" if is_booklet else "index.html"


def _summary(book: WorkView) -> str:
    work = book.work
    facts = ", ".join(filter(None, [kind_of_work(work.kind), work.edition, spoken_date(work.date)]))
    standing = "Superseded" if work.id in book.game.editions.outdated else ""
    return " ".join(f"{sentence}." for sentence in (standing, facts, _use(book)) if sentence)


def _use(book: WorkView) -> str:
    if _corrects(book.document) and book.errata_given.entries:
        entries = counted(book.errata_given.entries, "entry", "entries")
        if book.lacks_rulebook:
            return f"{entries}, to keep beside your own rulebook"
        return f"{entries}; those on a rule also stand beside it"
    if _page(book) == "lookup.html":
        return f"{counted(len(book.paragraphs), 'paragraph')}, to look up one at a time in play"
    sizes = {"rule": "numbered rule", "table": "table"}
    held = [counted(book.kinds[kind], name) for kind, name in sizes.items() if book.kinds[kind]]
    if received := book.errata_received.entries:
        held.append(counted(received, "erratum", "errata"))
    return ", ".join(held)
