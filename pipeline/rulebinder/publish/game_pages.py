"""Writes the folder of one game: its page and its index of terms."""

from collections.abc import Sequence
from typing import NamedTuple

from rulebinder.export.display.player_words import COMPONENTS
from rulebinder.export.display.tied_works import grouped
from rulebinder.export.urls import game_url
from rulebinder.model.erratum import Erratum
from rulebinder.model.link import Term
from rulebinder.publish.downloads import Download
from rulebinder.publish.project import Project
from rulebinder.publish.templating import natural_key, render
from rulebinder.publish.views.game import GameView
from rulebinder.publish.views.work import WorkView

_PREVIEWS = ("panel", "preview")


class IndexHeading(NamedTuple):
    """A term of the index, with the records that mention it and those that define it."""

    term: str
    records: list[str]
    defined_in: set[str]


def write_game(
    project: Project, game: GameView, books: Sequence[WorkView], downloads: list[Download]
) -> None:
    terms = _terms(game, books)
    errata = [(book, book.errata_beside) for book in books if book.errata_beside]
    sheets = [book for book in books if book.document.errata]
    context = {"game": game, "books": books, "terms": terms}
    named = (game.id, game.title)
    lists = {"errata": errata, "sheets": sheets, "components": _components(books)}
    html = render("game.html", downloads=downloads, **lists, **context)
    project.write_page(game_url(game.id), html, game.title, _PREVIEWS, game=named)
    if terms:
        url, html = game_url(game.id, "terms.html"), render("terms.html", **context)
        project.write_page(url, html, f"Index · {game.title}", _PREVIEWS, game=named)


def _components(books: Sequence[WorkView]) -> dict[str, list[tuple[WorkView, Erratum]]]:
    """The corrections to what is in the box besides the books, each entry once under a heading."""
    found = {(row.about, row.record): (book, row) for book in books for row in book.document.errata}
    by_kind = grouped(found.values(), lambda pair: pair[1].about)
    return {heading: by_kind[about] for about, heading in COMPONENTS.items() if by_kind[about]}


def _terms(game: GameView, books: Sequence[WorkView]) -> dict[str, list[IndexHeading]]:
    mentions = (term for book in books for term in book.document.terms)
    by_kind = grouped(filter(game.tied.is_in_force, mentions), lambda term: term.kind)
    index = {}
    for kind in sorted(by_kind, key=lambda kind: (kind != "term", kind)):
        by_term = grouped(by_kind[kind], lambda term: term.term)
        index[kind] = [
            IndexHeading(
                term,
                list(
                    dict.fromkeys(m.record for m in sorted(by_term[term], key=_definitions_first))
                ),
                {mention.record for mention in by_term[term] if mention.defines},
            )
            for term in sorted(by_term, key=natural_key)
        ]
    return index


def _definitions_first(mention: Term) -> bool:
    return not mention.defines
