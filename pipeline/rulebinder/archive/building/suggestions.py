"""Describing newly added works, and suggesting the ties that their manifests lack."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain

from rulebinder.archive import stages
from rulebinder.archive.building.documents import Documents, recognise_lists
from rulebinder.archive.cache import Cache
from rulebinder.archive.first_readings import FirstReadings
from rulebinder.archive.folders import Folders
from rulebinder.archive.report import Progress, Report, Suggestion
from rulebinder.archive.versions import program_version
from rulebinder.archive.workers import NeedsOcrError, Workers
from rulebinder.archive.works.plan import Planned, load_settings, plan
from rulebinder.archive.works.sources import Sources
from rulebinder.errata.ties import Outline, Tie, likely_ties, may_tie, outline_of
from rulebinder.export.corpus import document_path, read_document
from rulebinder.model.document import Document, Work
from rulebinder.model.errors import RulebinderError, SourceError
from rulebinder.model.faults import explaining
from rulebinder.model.page import Page, ScanJob

# Each new work is compared with every other, so a bulk import gets no suggestions.
MOST_NEW_WORKS = 25


def after_adding(
    folders: Folders, report: Report, readings: FirstReadings, progress: Progress, ties: bool
) -> None:
    """Describes the added works, and suggests their `ties`.

    What is read here is cached for the build. Scans wait for it, so that adding stays quick.
    """
    added = report.works
    if not 0 < len(added) <= MOST_NEW_WORKS:
        return
    cache = Cache(folders.cache)
    try:
        works = plan(folders, Sources(folders, load_settings(folders), cache), Report())
    except SourceError:
        return  # a build reports it
    documents = Documents(works, cache, _WithoutOcr(cache), False, Report(), readings.take)
    unbuilt = [name for name in works if not document_path(folders.corpus, name).exists()]
    unbuilt.sort(key=lambda name: works[name].work.game not in _games(works, added))
    to_read = list(dict.fromkeys([*added, *unbuilt[: 2 * MOST_NEW_WORKS]]))

    def load(planned: Planned) -> Document:
        work = planned.work
        if work.id not in to_read or planned.trouble:
            return _built(folders, planned)
        progress("Reading", to_read.index(work.id), len(to_read))
        try:
            return stages.correct_work(*documents.draft(planned), work, planned.decisions, {})
        except SourceError as error:
            if work.id in added and not isinstance(error, NeedsOcrError):
                report.failures.append(str(error))
            raise

    new = list(_loaded(works, added, load))
    recognise_lists(new, list(works.values()))
    report.described = {document.work.id: document.work for document in new}
    for document in new:
        unsure = (found for found in document.findings if found.code == "title-unsure")
        name = document.work.id
        report.suggest(*(Suggestion(name, f"{name}: {f.message}.", f.remedy or "") for f in unsure))
    if ties:
        report.suggest(*_suggestions(works, new, load, cache))


def after_building(
    folders: Folders, works: dict[str, Planned], new: Sequence[str], report: Report
) -> None:
    """Suggests ties for new scans, which `add` does not read."""
    if len(works) < 2 or len(new) > MOST_NEW_WORKS:
        return
    load = partial(_built, folders)
    documents = _loaded(works, new, load)
    scans = [each for each in documents if any(page.read_by != "text" for page in each.pages)]
    report.suggest(*_suggestions(works, scans, load, Cache(folders.cache)))


class _WithoutOcr(Workers):
    def _start(self, job: ScanJob) -> Page:
        raise NeedsOcrError(job.file)


def _games(works: dict[str, Planned], names: Iterable[str]) -> set[str]:
    return {works[name].work.game for name in names if name in works}


def _built(folders: Folders, planned: Planned) -> Document:
    """The last build's document, with the ties that its manifest has now."""
    document = read_document(folders.corpus, planned.work.id)
    ties = planned.work.model_dump(include={"game", "amends", "companions", "supersedes"})
    document.work = document.work.model_copy(update=ties)
    return document


def _loaded(
    works: dict[str, Planned], names: Iterable[str], load: Callable[[Planned], Document]
) -> Iterator[Document]:
    for name in (name for name in names if name in works):
        with suppress(RulebinderError), explaining(name):  # a build reports it
            yield load(works[name])


def _outline(planned: Planned, load: Callable[[Planned], Document], cache: Cache) -> Outline | None:
    """What a work may be tied by. It is cached, so that each work is opened only once."""
    with suppress(RulebinderError), explaining(planned.work.id):
        key = _outline_key(planned)
        return Outline._make(
            cache.remember("outlines", key, lambda: tuple(outline_of(load(planned))))
        )
    return None


def _outline_key(planned: Planned) -> object:
    return planned.work, planned.decisions, program_version()


def _suggestions(
    works: dict[str, Planned],
    new: Sequence[Document],
    load: Callable[[Planned], Document],
    cache: Cache,
) -> list[Suggestion]:
    if not new or len(works) < 2:
        return []
    names, outlines = [document.work.id for document in new], list(map(outline_of, new))
    for name, outline in zip(names, outlines, strict=True):
        cache.put("outlines", _outline_key(works[name]), tuple(outline))
    others = ((name, _outline(works[name], load, cache)) for name in works if name not in names)
    near = [
        name
        for name, other in others
        if other and any(may_tie(own, other) or may_tie(other, own) for own in outlines)
    ]
    ties: dict[str, list[Tie]] = defaultdict(list)
    for other in chain(new, _loaded(works, near, load)):
        for document in new:
            if _is_untied(document.work):
                ties[document.work.id] += likely_ties(document, [other])
        if other.work.id not in names and _is_untied(other.work):
            ties[other.work.id] += likely_ties(other, new)
    messages: dict[frozenset[str], Suggestion] = {}
    for name, found in ties.items():
        if best := max(found, key=lambda tie: tie.score, default=None):
            messages.setdefault(frozenset([name, best.work]), _suggestion(name, best))
    return list(messages.values())


def _is_untied(work: Work) -> bool:
    return not (work.amends or work.companions)


def _suggestion(name: str, tie: Tie) -> Suggestion:
    relation, key = (
        ("amends", "amends") if tie.kind == "amends" else ("is a companion of", "companions")
    )
    remedy = (
        f"If so, add its file again with `--{tie.kind} {tie.work}`, or put "
        f'`{key} = ["{tie.work}"]` in raw/{name}/work.toml.'
    )
    return Suggestion(name, f"{name} probably {relation} {tie.work}: {tie.reason}.", remedy)
