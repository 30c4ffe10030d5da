"""Making each work's document, redoing only what has changed."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache, partial

from rulebinder import read
from rulebinder.archive import stages
from rulebinder.archive.cache import Cache, cache_key
from rulebinder.archive.report import Report, unread_pages
from rulebinder.archive.versions import program_version
from rulebinder.archive.workers import CachedPages, Workers, rare_collections
from rulebinder.archive.works.plan import Planned
from rulebinder.correct.usage import count_words
from rulebinder.decisions.schema import Decisions
from rulebinder.editions.recognising import name_change_list, recognise_change_lists
from rulebinder.export.data.ocr_words import word_rows
from rulebinder.model.document import Document, Work
from rulebinder.model.draft import Draft
from rulebinder.model.errors import SourceError
from rulebinder.model.faults import explaining
from rulebinder.model.page import PageInfo

_Summary = tuple[dict[str, int], list[list[str]]]
_LEAST_BYTES_TO_SHARE = 500_000  # fewer bytes are built before a worker has started


class Documents:
    def __init__(
        self,
        works: dict[str, Planned],
        cache: Cache,
        workers: Workers,
        fast: bool,
        report: Report,
        read_file: stages.FileReader = read.read_file,
    ) -> None:
        self._read_file = read_file
        self._cache, self._workers, self._fast, self._report = cache, workers, fast, report
        self._by_game: dict[str, list[Planned]] = defaultdict(list)
        for planned in works.values():
            self._by_game[planned.work.game].append(planned)
        self._incomplete: dict[str, tuple[Draft, list[PageInfo]]] = {}
        self._just_read: dict[str, tuple[Draft, list[PageInfo]]] = {}
        self._game_usage = lru_cache(2)(self._count_game)
        self._game_key = lru_cache(2)(self._key_game)
        self.keys: list[object] = []

    @cached_property
    def version(self) -> object:
        """The version of our code, its libraries, the converters and the OCR engines."""
        return program_version(), read.versions(), self._workers.version

    def draft_key(self, planned: Planned) -> str:
        return cache_key(*_draft_inputs(planned), self._fast, self.version)

    def prepare(self, planned: Planned) -> None:
        """Read the work unless it is cached, and note any trouble on it."""
        with self._guarding([planned]):
            self._summary(planned)
            self.keys.append(self.draft_key(planned))

    def is_alone(self, planned: Planned) -> bool:
        """Whether no other work of its game needs its words."""
        return len(self._by_game[planned.work.game]) == 1

    def make_ahead(self, groups: list[list[Planned]], *, whole: bool) -> None:
        """Has workers fill the cache side by side, with the groups' drafts or `whole` documents.

        What they leave undone, such as a scan or a bad file, is done or reported in its turn.
        """
        ready = (group for group in groups if not any(planned.trouble for planned in group))
        wanted = sorted(
            (g for g in ready if not self._is_cached(g, whole)), key=_size, reverse=True
        )
        if len(wanted) > 1 and sum(map(_size, wanted[1:])) >= _LEAST_BYTES_TO_SHARE:
            make = partial(_make_in_worker, self._cache, self._workers.version, self._fast, whole)
            jobs = [
                partial(make, group, self._of_same_games(group) if whole else [])
                for group in wanted
            ]
            self._workers.run_all("Building works" if whole else "Reading works", jobs)

    def _of_same_games(self, group: list[Planned]) -> list[Planned]:
        games = dict.fromkeys(planned.work.game for planned in group)
        return [planned for game in games for planned in self._by_game[game]]

    def _is_cached(self, group: list[Planned], whole: bool) -> bool:
        if whole:
            path = self._cache.path("documents", self._group_key(group, []))
        else:
            path = self._cache.path("summaries", self.draft_key(group[0]))
        return path is None or path.exists()

    def words(self, planned: Planned) -> list[list[str]]:
        return self._summary(planned)[1]

    def usage(self, planned: Planned) -> Counter[str]:
        """How often the other works of its game use each word."""
        return self._game_usage(planned.work.game) - Counter(self._summary(planned)[0])

    def finish(self, group: list[Planned], earlier: list[Document]) -> list[Document]:
        """The group's documents. `earlier` stands in for members that cannot be built now."""
        ready = [planned for planned in group if not planned.trouble]
        key = self._group_key(group, earlier)
        self.keys.append(key)
        complete = not any(p.work.id in self._incomplete for p in ready)
        documents: list[Document] | None = self._cache.get("documents", key) if complete else None
        if documents is None:
            documents = self._made(group, earlier)
            if complete and len(documents) == len(ready) + len(earlier):
                self._cache.put("documents", key, documents)
        return documents

    def as_built(self, group: list[Planned]) -> list[Document] | None:
        """The group's documents, if a build has made them from these very inputs."""
        documents: list[Document] | None = self._cache.get("documents", self._group_key(group, []))
        return documents

    def _group_key(self, group: list[Planned], earlier: list[Document]) -> str:
        inputs = [
            (p.work, p.decisions, self._game_key(p.work.game)) for p in group if not p.trouble
        ]
        kept = [(p.work, p.decisions) for p in group if p.trouble]
        return cache_key(inputs, kept, earlier, program_version())

    def _made(self, group: list[Planned], earlier: list[Document]) -> list[Document]:
        documents = []
        for planned in (planned for planned in group if not planned.trouble):
            with self._guarding([planned]):
                usage = self.usage(planned)
                draft, pages = self.draft(planned)
                work, decisions = planned.work, planned.decisions
                documents.append(stages.correct_work(draft, pages, work, decisions, usage))
        retied = [_untied(document) for document in earlier]
        members = sorted([*documents, *retied], key=lambda d: d.work.id)
        with self._guarding([planned for planned in group if not planned.trouble]):
            tie(members, group)
            for document, old in zip(retied, earlier, strict=True):
                ids = {None, *(record.id for record in document.records)}
                document.findings = [found for found in old.findings if found.record in ids]
            return [*documents, *retied]
        return []

    def draft(self, planned: Planned) -> tuple[Draft, list[PageInfo]]:
        key, (work, decisions) = self.draft_key(planned), _draft_inputs(planned)
        # Later stages change a draft, so the one in memory is handed out only once.
        drafted = self._just_read.pop(key, None) or self._incomplete.get(work.id)
        drafted = drafted or self._cache.get("drafts", key)
        if drafted is None:
            read_pages = self._workers.read_pages
            content = stages.read_work(
                planned.sources,
                work.language,
                self._fast,
                read_pages,
                decisions.glyph,
                self._read_file,
            )
            stages.mark_pages(content, decisions)
            drafted = stages.draft_work(content, work), content.pages
            if unread := unread_pages(content.findings):
                self._incomplete[work.id] = drafted  # not cached, so the next build retries
                self._report.failures += unread
            else:
                self._cache.put("drafts", key, drafted)
        return drafted

    def _summary(self, planned: Planned) -> _Summary:
        """The draft's word counts and OCR words, which load faster than the draft."""
        key = self.draft_key(planned)
        summary: _Summary | None = self._cache.get("summaries", key)
        if summary is None:
            self._just_read.clear()
            draft, _ = self._just_read[key] = self.draft(planned)
            summary = dict(count_words(draft)), word_rows(draft)
            if planned.work.id not in self._incomplete:
                self._cache.put("summaries", key, summary)
        return summary

    def _count_game(self, game: str) -> Counter[str]:
        usage: Counter[str] = Counter()
        for planned in (planned for planned in self._by_game[game] if not planned.trouble):
            usage.update(self._summary(planned)[0])
        return usage

    def _key_game(self, game: str) -> str:
        ready = (planned for planned in self._by_game[game] if not planned.trouble)
        keys = [(self.draft_key(p), p.work.id in self._incomplete) for p in ready]
        return cache_key(keys)

    @contextmanager
    def _guarding(self, works: list[Planned]) -> Iterator[None]:
        names = ", ".join(source.file for planned in works for source in planned.work.sources)
        try:
            with explaining(names):
                yield
        except SourceError as error:
            # Readers know only the file's name, and many works have a rules.pdf.
            paths = {source.file: path for p in works for source, path in p.sources}
            subject = str(paths.get(error.subject, error.subject))
            message = str(SourceError(subject, error.cause, error.remedy))
            self._report.failures.append(message)
            for planned in works:
                planned.trouble = message


def tie(documents: list[Document], group: list[Planned]) -> None:
    recognise_lists(documents, group)
    stages.tie_together(documents, {p.work.id: p.decisions for p in group})


def recognise_lists(documents: list[Document], works: list[Planned]) -> None:
    """Finds and titles change lists. A work with a stated kind or settled errata keeps its kind."""
    undeclared = {p.work.id for p in works if not (p.work.kind or p.decisions.erratum)}
    known = [*(document.work for document in documents), *(planned.work for planned in works)]
    recognise_change_lists(documents, undeclared, known)
    untitled = {planned.work.id for planned in works if not planned.work.title}
    for document in (each for each in documents if each.work.id in untitled):
        name_change_list(document)


def _draft_inputs(planned: Planned) -> tuple[Work, Decisions]:
    """All that a draft depends on. A change to anything else reuses the cached draft."""
    keys = {"id", "title", "kind", "language", "amends", "sources"}
    early = Decisions(pages=planned.decisions.pages, glyph=planned.decisions.glyph)
    return Work(**planned.work.model_dump(include=keys)), early


def _size(group: list[Planned]) -> int:
    return sum(path.stat().st_size for p in group for _, path in p.sources if path.exists())


@rare_collections()
def _make_in_worker(
    cache: Cache,
    version: object,
    fast: bool,
    whole: bool,
    group: list[Planned],
    same_games: list[Planned],
) -> None:
    works = {planned.work.id: planned for planned in (*same_games, *group)}
    documents = Documents(works, cache, CachedPages(cache, version), fast, Report())
    for planned in group:
        documents.prepare(planned)
    if whole and not any(planned.trouble for planned in group):
        documents.finish(group, [])


def _untied(document: Document) -> Document:
    """A copy as it was before errata and links, as the rest of its group may have changed."""
    cleared = dict.fromkeys(["amended", "amended_title", "amended_table"])
    records = [
        record.model_copy(
            update={**cleared, "history": [], "held_errata": [], "cited_by": []}, deep=True
        )
        for record in document.records
        if record.text or record.table or not record.amended
    ]
    tied: dict[str, list[object]] = {"links": [], "errata": [], "terms": [], "findings": []}
    return document.model_copy(update={**tied, "records": records})
