"""Writes every page and file of the site, one game at a time."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from rulebinder.export.corpus import read_document, read_games
from rulebinder.export.display.tied_works import TiedWorks, tied_works
from rulebinder.export.urls import game_url, work_url
from rulebinder.model.document import Document
from rulebinder.model.editions import outdated
from rulebinder.model.settings import Originals, Settings
from rulebinder.publish.downloads import offer_downloads
from rulebinder.publish.game_pages import write_game
from rulebinder.publish.handouts import Handouts
from rulebinder.publish.offline import Packs
from rulebinder.publish.project import Project
from rulebinder.publish.templating import natural_key, render
from rulebinder.publish.views.editions import Editions
from rulebinder.publish.views.game import GameView
from rulebinder.publish.views.listing import Listing, list_game, reading_order
from rulebinder.publish.views.parts import split
from rulebinder.publish.views.sources import Evidence
from rulebinder.publish.views.work import WorkView
from rulebinder.publish.withhold import publishable
from rulebinder.publish.work_pages import write_work
from rulebinder.search.site import SiteIndex

if TYPE_CHECKING:
    from rulebinder.search.vectors import WordVectors


def publish(
    corpus: Path,
    destination: Path,
    workshop: Path,
    settings: Settings,
    originals: Originals,
    overrides: Path | None = None,
    vectors: "WordVectors | None" = None,
) -> list[str]:
    """Builds the site, and gives its notices. `overrides` is the archive's own `mkdocs.yml`."""
    project = Project(workshop, settings, overrides)
    shared, packs, listings = list(project.root.iterdir()), Packs(project), []
    search = SiteIndex(project.root, vectors)
    handouts = Handouts(workshop / "handouts", corpus)
    for documents, neighbours in _published_games(corpus):
        game = _game(documents, neighbours)
        for record in (record for document in documents for record in document.records):
            if record.image and not (corpus / record.image).is_file():
                record.image = None
        offered = offer_downloads(project, game, documents, corpus, handouts)
        books = [
            WorkView(
                document, game, Evidence(document, originals), offered.of_work[document.work.id]
            )
            for document in documents
        ]
        for book in books:
            write_work(project, book, corpus)
        write_game(project, game, books, offered.of_game)
        listings.append(list_game(game, books))
        folders = [game_url(game.id, ""), *(work_url(book.work.id, "") for book in books)]
        index = search.add_game(documents)
        packs.add_game(game.id, game.title, [*map(project.path, folders), *index])
    packs.finish([*shared, *_write_front(project, listings, search)])
    handouts.drop_unused()
    project.build(destination)
    return handouts.notices


def _published_games(corpus: Path) -> Iterator[tuple[list[Document], list[Document]]]:
    """Each game's works that may be shown, and those of other games that are tied to them."""
    published: dict[str, bool] = {}
    ties: dict[str, set[str]] = defaultdict(set)
    for document in (document for documents in read_games(corpus) for document in documents):
        published[document.work.id] = document.work.publish
        for other in tied_works(document):
            ties[other].add(document.work.id)
            ties[document.work.id].add(other)
    withheld = {work for work, is_published in published.items() if not is_published}
    for documents in read_games(corpus):
        own = {document.work.id for document in documents}
        others = {other for work in own for other in ties[work] if other in published} - own
        neighbours = [read_document(corpus, work) for work in sorted(others)]
        shown = publishable([*documents, *neighbours], withheld)
        if own - withheld:
            yield [d for d in shown if d.work.id in own], [d for d in shown if d.work.id in others]


def _game(documents: list[Document], neighbours: list[Document]) -> GameView:
    old = outdated(document.work for document in (*documents, *neighbours))
    documents.sort(key=lambda d: (d.work.id in old, len(d.work.superseded_by), reading_order(d)))
    works, every = [document.work for document in documents], [*documents, *neighbours]
    game = works[0].game or works[0].id
    titles = [work.game_title for work in works] + [w.title for w in works if w.id == game]
    parts = {document.work.id: split(document) for document in every}
    page_of = {
        record.id: part.page
        for work_parts in parts.values()
        for part in work_parts
        for entry in part.entries
        for record in entry.records()
    }
    title = next(filter(None, titles), game.replace("-", " ").title())
    tied = TiedWorks(every)
    return GameView(game, title, tied, parts, page_of, Editions(tied.documents))


def _write_front(project: Project, listings: list[Listing], search: SiteIndex) -> list[Path]:
    listings.sort(key=lambda listing: natural_key(listing.title))
    home = render("home.html", title=project.title, listings=listings)
    return [
        project.write_page("index.html", home),
        project.write_page("search.html", render("search.html"), "Search"),
        project.write_page("unsaved.html", render("unsaved.html"), "Not saved"),
        *search.finish({each.id: each.title for each in listings}),
    ]
