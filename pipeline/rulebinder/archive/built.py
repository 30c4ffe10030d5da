"""Reading the last build: all of it, or only what its site may show."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from rulebinder.archive.cache import Cache, cache_key
from rulebinder.archive.files import checksum
from rulebinder.archive.folders import Folders
from rulebinder.archive.versions import program_version
from rulebinder.export import corpus
from rulebinder.model.document import Document
from rulebinder.model.errors import UsageError

if TYPE_CHECKING:
    from rulebinder.search.results import SearchableGame


class Built:
    """Made anew for each question, so that a program that stays running sees each new build."""

    def __init__(self, folders: Folders, published_only: bool) -> None:
        self._folders, self._published_only = folders, published_only

    def document(self, work: str) -> Document:
        if not self._published_only:
            return corpus.read_document(self._folders.corpus, work)
        from rulebinder.export.display.tied_works import tied_works
        from rulebinder.publish.withhold import publishable

        # A disk that ignores case would open a withheld work by another name.
        shown = {each.id for each in self._works}
        if work not in shown:
            raise corpus.no_such_work(work)
        document = corpus.read_document(self._folders.corpus, work)
        tied = sorted(tied_works(document) & shown) if self._withheld else []
        others = [corpus.read_document(self._folders.corpus, name) for name in tied]
        if not publishable([document, *others], self._withheld) or not document.work.publish:
            raise corpus.no_such_work(work)
        return document

    def with_its_sheets(self, work: str) -> list[Document]:
        """A work, then the rest of its game and any sheet in another game that amends it."""
        document = self.document(work)
        near = (w.id for w in self._works if w.game == document.work.game or work in w.amends)
        return [document, *(self.document(name) for name in near if name != work)]

    def with_its_editions(self, work: str) -> dict[str, Document]:
        """By id: a work, its other editions, and the sheets that amend any of them."""
        shown = {each.id for each in self._works}
        found, waiting = {}, [work]
        while waiting:
            if (name := waiting.pop()) not in found:
                found[name] = document = self.document(name)
                waiting += sorted(shown & {*document.work.supersedes, *document.work.superseded_by})
        sheets = (each.id for each in self._works if found.keys() & each.amends)
        return {name: self.document(name) for name in sheets} | found

    def games(self, game: str | None = None, work: str | None = None) -> dict[str, list[str]]:
        """The ids of each game's works: of all games, of one, or of the one that has a work."""
        games: dict[str, list[str]] = {}
        for each in self._works:
            games.setdefault(each.game, []).append(each.id)
        if game is not None and game not in games:
            raise UsageError(game, "the corpus has no such game", f"Try: {', '.join(games)}.")
        chosen = {name: works for name, works in games.items() if game in (None, name)}
        if work is None:
            return chosen
        if having := {name: works for name, works in chosen.items() if work in works}:
            return having
        if game is None:
            raise corpus.no_such_work(work)
        raise UsageError(work, f"{game} has no such work", f"Try: {', '.join(games[game])}.")

    def searchable(self, game: str, works: Sequence[str]) -> "SearchableGame":
        from rulebinder.search.results import SearchableGame

        amended = {name for each in self._works if each.id in works for name in each.amends}
        paths = [corpus.document_path(self._folders.corpus, w) for w in (*works, *sorted(amended))]
        contents = [checksum(path) for path in paths if path.is_file()]
        stamp = cache_key(works, contents, sorted(self._withheld), program_version())
        return SearchableGame((game, bool(self._withheld)), stamp, partial(self._documents, works))

    def store(self) -> Cache:
        """The cache of search's indexes. It keeps nothing in an archive that cannot be written."""
        try:
            self._folders.make_private()
        except OSError:
            return Cache(None)
        return Cache(self._folders.private)

    def _documents(self, works: Sequence[str]) -> list[Document]:
        return [self.document(work) for work in works]

    @cached_property
    def _listed(self) -> list[corpus.ListedWork]:
        return corpus.listed_works(self._folders.corpus)

    @cached_property
    def _works(self) -> list[corpus.ListedWork]:
        return [each for each in self._listed if each.id not in self._withheld]

    @cached_property
    def _withheld(self) -> set[str]:
        """The works that the last build withheld, and those whose manifests do now."""
        if not self._published_only:
            return set()
        from rulebinder.archive.building.withheld import works_now

        now = works_now(self._folders) if self._folders.raw.is_dir() else ()
        built = {each.id for each in self._listed if not each.publish}
        return built | {work.id for work in now if not work.publish}
