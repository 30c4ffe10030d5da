"""A build: `raw/` becomes `corpus/` and `site/`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from rulebinder.archive.building import output, withheld
from rulebinder.archive.building.documents import Documents
from rulebinder.archive.building.originals import ArchiveOriginals
from rulebinder.archive.building.suggestions import after_building
from rulebinder.archive.cache import Cache, cache_key
from rulebinder.archive.files import checksum
from rulebinder.archive.folders import Folders, shared_cache
from rulebinder.archive.lock import locked
from rulebinder.archive.report import Progress, Report, engine_notices
from rulebinder.archive.versions import program_version
from rulebinder.archive.workers import Workers, rare_collections
from rulebinder.archive.works import git
from rulebinder.archive.works.plan import Planned, groups, load_settings, plan, remember_decisions
from rulebinder.archive.works.sources import Sources
from rulebinder.export.corpus import document_path, read_document
from rulebinder.export.data.ocr_words import read_words
from rulebinder.model.document import Document
from rulebinder.model.errors import RulebinderError
from rulebinder.model.faults import explaining
from rulebinder.model.finding import Finding
from rulebinder.model.ids import digest, is_safe_id
from rulebinder.model.settings import Settings
from rulebinder.model.tally import tally
from rulebinder.search.model_files import NoModelError, find_model


def build(
    folders: Folders,
    *,
    site: bool,
    jobs: int | None,
    fast: bool,
    scheduler: str | None,
    progress: Progress,
) -> Report:
    folders.require_archive()
    report, cache = Report(), Cache(folders.cache)
    with locked(folders, progress), withheld.taken_down_on_failure(folders):
        report.notices += git.write_rules(folders)
        settings = load_settings(folders)
        works = plan(folders, Sources(folders, settings, cache), report)
        with Workers(cache, jobs, scheduler, progress) as workers:
            documents = Documents(works, cache, workers, fast, report)
            inputs = [(p.work, p.decisions, p.trouble) for p in works.values()]
            key = cache_key(inputs, settings, fast, documents.version)
            if not _is_current(folders, folders.corpus, key):
                new = [name for name in works if not document_path(folders.corpus, name).exists()]
                try:
                    _build_corpus(folders, settings, works, documents, report, progress)
                except output.HeldOpenError as error:
                    if any(name.startswith("works") for name in error.names):
                        raise  # the site is made from these
                    report.failures.append(str(error))
                remember_decisions(folders, works)
                Cache(folders.private).put("built", "tallies", report.tallies)
                after_building(folders, works, new, report)
                _mark_current(folders, folders.corpus, None if report.failures else key)
        Cache(folders.private).put("built", "fast", fast)
        report.tallies = Cache(folders.private).get("built", "tallies") or {}
        report.works = [name for name, planned in works.items() if not planned.trouble]
        shown = [] if site else withheld.still_shown(folders.site, (p.work for p in works.values()))
        if shown:
            report.notices.append(f"The site is built too, to withhold {', '.join(shown)}.")
        if site or shown:
            _build_site(folders, settings, report, progress)
        if documents.keys and not report.failures and not shared_cache():
            for section in ("drafts", "summaries", "documents"):
                cache.keep_only(section, documents.keys)
    return report


def was_built_fast(folders: Folders) -> bool:
    """Whether the last build read its scans with `--fast`."""
    return bool(Cache(folders.private).get("built", "fast"))


def _is_current(folders: Folders, folder: Path, key: object) -> bool:
    output.recover(folder.resolve())
    return bool(Cache(folders.private).get("built", folder.name) == (key, output.state_of(folder)))


def _mark_current(folders: Folders, folder: Path, key: object) -> None:
    Cache(folders.private).put("built", folder.name, (key, output.state_of(folder)))


def _build_corpus(
    folders: Folders,
    settings: Settings,
    works: dict[str, Planned],
    documents: Documents,
    report: Report,
    progress: Progress,
) -> None:
    from rulebinder.export.data.writer import CorpusWriter
    from rulebinder.export.figures import keep_figures, write_figures

    all_groups = sorted(groups(works), key=lambda group: group[0].work.game)
    # A work that stands alone is read in its turn, and goes on without a trip through the cache.
    lone = {g[0].work.id for g in all_groups if len(g) == 1 and documents.is_alone(g[0])}
    shared = [planned for name, planned in works.items() if not (planned.trouble or name in lone)]
    documents.make_ahead([[planned] for planned in shared], whole=False)
    for done, planned in enumerate(shared):
        progress(f"Reading {planned.work.id}", done, len(shared))
        with rare_collections():
            documents.prepare(planned)
    documents.make_ahead(all_groups, whole=True)
    originals = ArchiveOriginals(folders)
    with (
        output.rebuilding(folders.corpus, folders.private, report.notices) as fresh,
        CorpusWriter(fresh, settings) as writer,
    ):
        for done, group in enumerate(all_groups):
            with rare_collections():
                if group[0].work.id in lone and not group[0].trouble:
                    progress(f"Reading {group[0].work.id}", done, len(all_groups))
                    documents.prepare(group[0])
                if ready := [planned.work.id for planned in group if not planned.trouble]:
                    progress(f"Linking {ready[0]}", done, len(all_groups))
                finished, kept = _finish(folders, group, documents)
            by_id = {document.work.id: document for document in finished}
            for document in (d for d in finished if not works[d.work.id].trouble):
                write_figures(document, fresh, originals.picture)
                writer.add(document, documents.words(works[document.work.id]))
                report.notices += engine_notices(document)
                if document.errata:
                    report.tallies[document.work.id] = tally(document.errata)
            for document in kept:
                name = document.work.id
                report.notices.append(f"{name} keeps the records of its last build.")
                keep_figures(document, folders.corpus, fresh)
                stale = _marked_stale(by_id.get(name, document), works[name])
                writer.add(stale, read_words(folders.corpus, name))


def _finish(
    folders: Folders, group: list[Planned], documents: Documents
) -> tuple[list[Document], list[Document]]:
    """The group's documents, and the last good ones that stand in for members in trouble."""
    kept = _last_good(folders, group)
    while True:
        ready = [planned for planned in group if not planned.trouble]
        finished = documents.finish(group, kept)
        kept = sorted([*kept, *_last_good(folders, ready)], key=lambda d: d.work.id)
        # When a sheet fails only now, the rules that it amends are made again with its stand-in.
        if sum(bool(planned.trouble) for planned in ready) in (0, len(ready)):
            return finished, kept


def _last_good(folders: Folders, group: list[Planned]) -> list[Document]:
    kept = []
    for planned in (p for p in group if p.trouble and is_safe_id(p.work.id)):
        try:
            kept.append(read_document(folders.corpus, planned.work.id))
        except RulebinderError:
            continue  # it has never been built
    return kept


def _marked_stale(document: Document, planned: Planned) -> Document:
    stale = Finding(
        id=f"stale-work-{digest(document.work.id)}",
        code="stale-work",
        message="These records are from an earlier build, as the work cannot be read now.",
        remedy="Run `rulebinder build` and follow its message about this work.",
    )
    document.findings = [*(f for f in document.findings if f.code != stale.code), stale]
    document.work.supersedes = planned.work.supersedes
    document.work.superseded_by = planned.work.superseded_by
    document.work.publish = planned.work.publish
    document.work.publish_scans = planned.work.publish_scans
    return document


def _build_site(folders: Folders, settings: Settings, report: Report, progress: Progress) -> None:
    theme = folders.theme
    model = None
    with _noting_no_model(report):
        model = find_model()
    state = (output.state_of(folders.corpus), settings, _theme_state(theme), model and model.stamp)
    key = cache_key(*state, program_version())
    if _is_current(folders, folders.site, key):
        return
    from rulebinder.publish.site import publish
    from rulebinder.search.vectors import WordVectors

    vectors = None
    if model:
        progress("Preparing the search, which is slow only the first time", 0, 1)
        with _noting_no_model(report):
            vectors = WordVectors.of(model)
    progress("Publishing the site", 0, 1)
    project = folders.private / "site"
    project.mkdir(exist_ok=True)
    sift = partial(withheld.sift_site, folders, report.notices)
    try:
        with (
            explaining(str(folders.site)),
            output.rebuilding(folders.site, folders.private, report.notices, sift) as fresh,
        ):
            originals = ArchiveOriginals(folders)
            report.notices += publish(
                folders.corpus, fresh, project, settings, originals, theme, vectors
            )
    except output.HeldOpenError as error:
        report.failures.append(str(error))
    else:
        _mark_current(folders, folders.site, key)


@contextmanager
def _noting_no_model(report: Report) -> Iterator[None]:
    try:
        yield
    except NoModelError as error:
        report.notices.append(str(error))


def _theme_state(theme: Path) -> list[str]:
    """Changes when `mkdocs.yml` does, or a file that it names."""
    if not theme.is_file():
        return []
    from rulebinder.publish.overrides import own_files

    with explaining(str(theme)):
        return [checksum(file) for file in (theme, *own_files(theme).values())]
